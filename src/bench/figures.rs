//! What a request for a turtle task gets: how surely, how fast, and with how many different figures.

use std::time::Instant;

use itertools::{Itertools, iproduct};

use super::requests::Answer;
use super::statistics::{median, milliseconds_since, quantile};
use crate::api::synthesize::{SynthesizeReply, SynthesizeRequest};
use crate::blocks::idea::Concept;
use crate::blocks::{Amount, Domain, Program, Statement, Task};
use crate::budget::Budget;
use crate::generate::Level;
use crate::generate::menu::Recipe;
use crate::models::Models;
use crate::prove::prove_or_refute;

pub fn report(seeds: u64, models: &mut Models) {
    println!("| Concept | Level | Proved | Median ms | p99 ms | Last proof, ms | Figures | Patterns |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let is_drawn = |concept: &Concept| Recipe::for_concept(*concept).any(|recipe| recipe.domain == Domain::Turtle);
    for (concept, level) in iproduct!(Concept::ALL.into_iter().filter(is_drawn), Level::ALL) {
        let request = SynthesizeRequest::for_concept(concept.into(), Some(Domain::Turtle.into()));
        let request = SynthesizeRequest { level: Some(level.into()), ..request };
        let answers = (0..seeds).map(|seed| Answer::to(&request, seed, models)).collect_vec();
        let times = || answers.iter().map(|answer| answer.milliseconds);
        let replies = || answers.iter().filter_map(|answer| answer.reply.as_ref());
        let made = replies().filter_map(read).collect_vec();
        let figures = replies().unique_by(|reply| &reply.fingerprint).collect_vec();
        println!(
            "| {concept:?} | {level:?} | {}/{seeds} | {:.1} | {:.0} | {:.1} | {} | {} |",
            answers.iter().filter(|answer| answer.is_proved()).count(),
            median(times()),
            quantile(times(), 0.99),
            median(made.iter().map(|(task, solution)| time_to_prove(task, solution))),
            figures.len(),
            figures.iter().filter_map(|reply| read(reply)).map(|(_, solution)| pattern(&solution)).unique().count(),
        );
    }
    println!("\nNo way to propose solutions can save the last proof. Patterns differ in more than their lengths.");
}

fn read(reply: &SynthesizeReply) -> Option<(Task, Program)> {
    let task = reply.task.read().ok()?;
    let solution = Program::parse_with(&reply.solution.code, task.domain, &task.toolbox.given).ok()?;
    Some((task, solution))
}

fn time_to_prove(task: &Task, solution: &Program) -> f64 {
    let started = Instant::now();
    prove_or_refute(task, solution, &mut Budget::unlimited());
    milliseconds_since(started)
}

/// The same for solutions that differ only in their lengths, or as mirror images.
fn pattern(solution: &Program) -> String {
    let bare = solution.written_out().with_leaves(&|leaf| match *leaf {
        Statement::Draw(pen, _) if !pen.is_turn() => vec![Statement::Draw(pen, Amount::Hole)],
        _ => vec![leaf.clone()],
    });
    bare.one_line().min(bare.mirrored().one_line())
}

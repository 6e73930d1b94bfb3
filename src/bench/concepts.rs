//! What a request for a concept gets: how surely, how fast, and with how many ideas.

use itertools::{Itertools, iproduct};

use super::requests::Answer;
use super::statistics::{mean, median, quantile};
use crate::api::synthesize::{EngineJson, SynthesizeRequest};
use crate::blocks::Domain;
use crate::blocks::idea::Concept;
use crate::generate::Level;
use crate::generate::menu::Recipe;
use crate::models::Models;

/// Some concepts have no end of ideas.
const MOST_IDEAS: usize = 100;

/// A request, and what the networks and the dice made of it.
struct Race {
    domain: Domain,
    answers: [Answer; 2],
}

/// Each concept in each world and at each level.
pub fn report(seeds: u64, models: &mut Models) {
    println!(
        "| Requests | Proved | Median ms | p99 ms | Dice: proved | Median | p99 | Lead in total time | Ideas made | Dice | Difficulty | Dice | Ideas to exclude |"
    );
    println!("|---|{}", "--:|".repeat(12));
    let mut all = Vec::new();
    for concept in Concept::ALL {
        let worlds = Recipe::for_concept(concept).map(|recipe| recipe.domain).unique().collect_vec();
        // The first request lists the recipes.
        Answer::to(&SynthesizeRequest::for_concept(concept.into(), None), 0, models);
        let race = |(&domain, level, seed): (_, Level, _)| {
            let request = SynthesizeRequest::for_concept(concept.into(), Some(Domain::into(domain)));
            let request =
                |engine| SynthesizeRequest { level: Some(level.into()), engine: Some(engine), ..request.clone() };
            let answers =
                [EngineJson::Neural, EngineJson::Random].map(|engine| Answer::to(&request(engine), seed, models));
            Race { domain, answers }
        };
        let races = iproduct!(&worlds, Level::ALL, 0..seeds).map(race).collect_vec();
        let grid_worlds = worlds.into_iter().filter(|&domain| domain != Domain::Turtle).collect_vec();
        println!("| {concept:?} | {} | {} |", row(races.iter()), ideas(concept, &grid_worlds, models));
        all.extend(races);
    }
    for domain in Domain::EVERY {
        println!("| {} | {} | |", domain.name(), row(all.iter().filter(|race| race.domain == domain)));
    }
    println!("| Jobs | {} | |", row(all.iter().filter(|race| ![Domain::Maze, Domain::Turtle].contains(&race.domain))));
    println!("| All | {} | |", row(all.iter()));
}

fn row<'a>(races: impl Iterator<Item = &'a Race> + Clone) -> String {
    let answers = |engine: usize| races.clone().map(move |race| &race.answers[engine]);
    let times = |engine| answers(engine).map(|answer| answer.milliseconds);
    let replies = |engine| answers(engine).filter_map(|answer| answer.reply.as_ref());
    let speeds = [0, 1].map(|engine| {
        let proved = answers(engine).filter(|answer| answer.is_proved()).count();
        let (all, p99) = (answers(engine).count(), quantile(times(engine), 0.99));
        format!("{proved}/{all} | {:.2} | {p99:.1}", median(times(engine)))
    });
    let ideas = [0, 1].map(|engine| replies(engine).map(|reply| &reply.idea).unique().count());
    let difficulties = [0, 1].map(|engine| mean(replies(engine).map(|reply| reply.difficulty)));
    format!(
        "{} | {:.2} | {} | {:.2}",
        speeds.join(" | "),
        mean(times(1)) / mean(times(0)),
        ideas.iter().format(" | "),
        difficulties.iter().format(" | "),
    )
}

/// Those that a student gets who excludes each one, and goes on to the next world when none is left.
fn ideas(concept: Concept, worlds: &[Domain], models: &mut Models) -> usize {
    let mut seen = Vec::new();
    for &domain in worlds.iter().rev() {
        let request = SynthesizeRequest::for_concept(concept.into(), Some(domain.into()));
        while seen.len() < MOST_IDEAS {
            let request = SynthesizeRequest { exclude: Some(seen.clone()), ..request.clone() };
            let Some(reply) = Answer::to(&request, seen.len() as u64, models).reply else { break };
            seen.push(reply.idea);
        }
    }
    seen.len()
}

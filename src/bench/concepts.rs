//! What a request for a concept gets: how surely, how fast, and with how many ideas.

use itertools::{Itertools, iproduct};

use super::requests::Answer;
use super::statistics::{geometric_mean, median, quantile};
use crate::api::synthesize::{EngineJson, Recipe, SynthesizeRequest};
use crate::blocks::Domain;
use crate::blocks::idea::Concept;
use crate::generate::Level;
use crate::models::Models;

/// Some concepts have no end of ideas.
const MOST_IDEAS: usize = 100;

/// Each concept in each grid world and at each level.
pub fn report(seeds: u64, models: &mut Models) {
    println!(
        "| Concept | Proved | Median ms | p99 ms | Ideas | Lead of `neural` | On jobs |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for concept in Concept::ALL {
        let worlds = Recipe::for_concept(concept).map(|recipe| recipe.domain).unique();
        let worlds = worlds.filter(|domain| Domain::ALL.contains(domain)).collect_vec();
        let (mut answers, mut leads) = (Vec::new(), Vec::new());
        for (&domain, level, seed) in iproduct!(&worlds, Level::ALL, 0..seeds) {
            let request = SynthesizeRequest::for_concept(concept.into(), Some(domain.into()));
            let request = SynthesizeRequest { level: Some(level.into()), ..request };
            let neural = Answer::to(&request, seed, models);
            let dice = Answer::to(&SynthesizeRequest { engine: Some(EngineJson::Random), ..request }, seed, models);
            leads.push((domain, dice.milliseconds / neural.milliseconds));
            answers.push(neural);
        }
        let times = || answers.iter().map(|answer| answer.milliseconds);
        let on_jobs = leads.iter().filter(|(domain, _)| *domain != Domain::Maze);
        if !answers.is_empty() {
            println!(
                "| {concept:?} | {}/{} | {:.1} | {:.0} | {} | {:.2} | {:.2} |",
                answers.iter().filter(|answer| answer.is_proved()).count(),
                answers.len(),
                median(times()),
                quantile(times(), 0.99),
                ideas(concept, &worlds, models),
                geometric_mean(leads.iter().map(|(_, lead)| *lead)),
                geometric_mean(on_jobs.map(|(_, lead)| *lead)),
            );
        }
    }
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

//! The paper's figure 5c: given an expert's code, the rollouts and time to come near the expert's score.

use std::time::Instant;

use anyhow::Result;
use rand::SeedableRng;

use super::requests::Case;
use super::statistics::{mean, milliseconds_since};
use crate::api::synthesize::SynthesizeRequest;
use crate::blocks::Flaw;
use crate::budget::{Budget, Stop};
use crate::generate::puzzle::drafter::Drafter;
use crate::generate::puzzle::explorer::{Effort, Explorer, Prospect};
use crate::generate::puzzle::solution::Solution;
use crate::generate::puzzle::stage::Leeway;
use crate::generate::schedule::PHASES;
use crate::generate::{Engine, Guide, Random, Spec};

const SHARES: [f64; 3] = [0.9, 0.95, 0.99];
const MOST_ROLLOUTS: u64 = 100_000;

/// For each share, the rollouts and milliseconds that it took.
type Climb = [(f64, f64); SHARES.len()];

pub fn report(cases: &[Case], seeds: std::ops::Range<u64>, guide: &mut dyn Guide) -> Result<()> {
    println!(
        "| Engine | Codes | Rollouts to 90% | 95% | 99% | ms to 90% | 95% | 99% |\n|---|---|--:|--:|--:|--:|--:|--:|"
    );
    for engine in Engine::ALL {
        let mut climbs: Vec<(bool, Climb)> = Vec::new();
        for case in cases {
            let (Some(sketch), Some(score)) = (case.expert_code.clone(), case.expert_score) else { continue };
            let spec = SynthesizeRequest {
                sketch: Some(sketch),
                engine: Some(engine.into()),
                allow_shortcuts: Some(true),
                ..case.request.clone()
            }
            .read()?;
            let is_hard = spec.sketch.program().depth() >= 3;
            climbs.extend(seeds.clone().filter_map(|seed| Some((is_hard, climb(&spec, score, seed, guide).ok()?))));
        }
        for (segment, only_hard) in [("all", false), ("hard", true)] {
            let column = |share: usize| {
                climbs.iter().filter(move |(is_hard, _)| *is_hard || !only_hard).map(move |(_, climb)| climb[share])
            };
            let rollouts = [0, 1, 2].map(|share| format!("{:.1}", mean(column(share).map(|(rollouts, _)| rollouts))));
            let times = [0, 1, 2].map(|share| format!("{:.2}", mean(column(share).map(|(_, time)| time))));
            println!("| {} | {segment} | {} | {} |", engine.name(), rollouts.join(" | "), times.join(" | "));
        }
    }
    println!();
    Ok(())
}

/// Plays one rollout at a time. A share that is never reached counts as reached at the last rollout.
fn climb(spec: &Spec, expert_score: f64, seed: u64, guide: &mut dyn Guide) -> Result<Climb, Stop> {
    let (started, random, budget) = (Instant::now(), &mut Random::seed_from_u64(seed), &mut Budget::unlimited());
    let mut prospects = Vec::from_iter(Solution::new(spec.sketch.program().clone(), spec).map(Prospect::new));
    let (mut explorer, mut drafter) = (Explorer::new(spec, PHASES[0]), Drafter::default());
    let mut reached = Vec::new();
    let mut found_any = false;
    while reached.len() < SHARES.len() && explorer.played < MOST_ROLLOUTS {
        // An expert's code may have to cross its own route. Those first rollouts count against every engine alike.
        let tolerated = (!found_any && explorer.played >= 200)
            .then_some(Flaw::Crossing)
            .into_iter()
            .chain(spec.forced_flaws().iter())
            .collect();
        let effort = Effort { rollouts: 1, exact: true, leeway: Leeway { tolerated, ..Leeway::default() } };
        explorer.explore(&mut prospects, effort, guide, random, budget)?;
        for find in prospects[0].finds.take() {
            found_any |= !find.flaws.contains(Flaw::Crossing);
            let earns =
                |reached: usize| SHARES.get(reached).is_some_and(|share| f64::from(find.worth) >= share * expert_score);
            if earns(reached.len())
                && drafter.draft(&find, &prospects[0].solution, spec, &explorer.stage, random, budget)?.is_ok()
            {
                while earns(reached.len()) {
                    reached.push((explorer.played as f64, milliseconds_since(started)));
                }
            }
        }
    }
    Ok(std::array::from_fn(|share| {
        reached.get(share).copied().unwrap_or((MOST_ROLLOUTS as f64, milliseconds_since(started)))
    }))
}

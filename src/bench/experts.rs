//! The paper's figure 5c: given an expert's code, the rollouts and time to come near the expert's score.

use std::time::Instant;

use anyhow::Result;

use super::requests::Case;
use super::statistics::{mean, milliseconds_since};
use crate::api::synthesize::SynthesizeRequest;
use crate::blocks::Flaw;
use crate::budget::{Budget, Stop};
use crate::generate::repair::draft;
use crate::generate::rollout::{Pass, Plan, Prospect, Stage};
use crate::generate::{Engine, Guide, Phase, Spec, Workshop};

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
            .read()?
            .spec;
            let is_hard = spec.sketch.program.depth() >= 3;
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
    let (started, budget) = (Instant::now(), &mut Budget::unlimited());
    let shop = &mut Workshop::new(seed, guide, budget);
    let mut prospects = Vec::from_iter(Plan::new(spec.sketch.program.clone(), spec).map(Prospect::new));
    let (stage, mut policy) = (Stage::new(spec, Phase::FIRST), spec.wishes.engine.policy());
    let mut reached = Vec::new();
    let mut found_any = false;
    while reached.len() < SHARES.len() && shop.puzzle_rollouts < MOST_ROLLOUTS {
        // An expert's code may have to cross its own route. Those first rollouts count against every engine alike.
        let tolerated = (!found_any && shop.puzzle_rollouts >= 200)
            .then_some(Flaw::Crossing)
            .into_iter()
            .chain(spec.unavoidable_flaws().iter())
            .collect();
        let pass = Pass { rollouts: 1, tolerated, ..Pass::default() };
        stage.explore(&mut prospects, pass, &mut *policy, shop)?;
        for find in prospects[0].finds.take() {
            let score = find.score();
            found_any |= !find.flaws.contains(Flaw::Crossing);
            let earns = |reached: usize| SHARES.get(reached).is_some_and(|share| score >= share * expert_score);
            if earns(reached.len()) && draft(find, &prospects[0].plan, spec, &stage, shop)?.is_ok() {
                while earns(reached.len()) {
                    reached.push((shop.puzzle_rollouts as f64, milliseconds_since(started)));
                }
            }
        }
    }
    Ok(std::array::from_fn(|share| {
        reached.get(share).copied().unwrap_or((MOST_ROLLOUTS as f64, milliseconds_since(started)))
    }))
}

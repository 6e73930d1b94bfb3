//! The paper's success metric (its figure 20): at 5 codes and 10 puzzles each, does the task score over 90% of what
//! TaskOracle finds for the same code?

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::statistics::mean;
use crate::blocks::{Domain, Program};
use crate::budget::Budget;
use crate::generate::propose::could_work;
use crate::generate::propose::sampler::draw_at_random;
use crate::generate::{Engine, Ranking, Spec, TRAINED, Wishes, Workshop, synthesize};
use crate::models::ModelSettings;
use crate::train::curriculum::{is_held_out, sketch_of, structures};
use crate::train::oracle::task_oracle;
use crate::train::parallel::in_parallel;

const SIDE: usize = 16;
const SHARE_OF_ORACLE: f64 = 0.9;
const LARGEST_CODE: usize = 12;
/// Depth and constructs, with the paper's counts for maze and Karel (its figure 17c). Depth 3 is the hard segment.
const MIX: [(usize, usize, [f64; 2]); 5] =
    [(1, 0, [183., 300.]), (2, 1, [69., 155.]), (2, 2, [47., 277.]), (3, 2, [136., 295.]), (3, 3, [581., 0.])];

struct Trial {
    is_hard: bool,
    /// By engine: the task's score, 0 for none, and whether it is a success.
    results: [(f64, bool); Engine::ALL.len()],
}

pub fn report(specifications: usize, oracle_rollouts: usize, settings: &ModelSettings) -> Result<()> {
    println!(
        "| Domain | Engine | Success, all | Easy | Hard | Valid tasks | Mean score |\n|---|---|--:|--:|--:|--:|--:|"
    );
    for domain in TRAINED {
        let total: f64 = MIX.iter().map(|(.., counts)| counts[domain as usize]).sum();
        let segment_of = |index: usize| {
            let mut left = (index as f64 + 0.5) / specifications as f64 * total;
            let segment = MIX.iter().find(|(.., counts)| {
                left -= counts[domain as usize];
                left < 0.0
            });
            segment.unwrap_or(&MIX[0])
        };
        let trials = in_parallel((0..specifications).collect(), settings, |index, guide| {
            let &(depth, constructs, _) = segment_of(index);
            let budget = &mut Budget::unlimited();
            let shop = &mut Workshop::new(index as u64, guide, budget);
            let spec = held_out_spec(domain, depth, constructs, shop);
            let results = Engine::ALL.map(|engine| attempt(&spec, engine, oracle_rollouts, shop));
            Trial { is_hard: depth >= 3, results }
        })?;
        for engine in Engine::ALL {
            let results = |wanted: fn(&Trial) -> bool| {
                trials.iter().filter(move |trial| wanted(trial)).map(|trial| trial.results[engine as usize])
            };
            let success = |wanted| 100.0 * mean(results(wanted).map(|(_, success)| f64::from(success)));
            println!(
                "| {} | {} | {:.1}% | {:.1}% | {:.1}% | {:.1}% | {:.3} |",
                domain.name(),
                engine.name(),
                success(|_| true),
                success(|trial| !trial.is_hard),
                success(|trial| trial.is_hard),
                100.0 * mean(results(|_| true).map(|(score, _)| f64::from(score > 0.0))),
                mean(results(|_| true).map(|(score, _)| score)),
            );
        }
    }
    println!();
    Ok(())
}

fn attempt(spec: &Spec, engine: Engine, oracle_rollouts: usize, shop: &mut Workshop) -> (f64, bool) {
    let mut limited = spec.clone();
    limited.wishes = Wishes { engine, code_rollouts: Some(5), puzzle_rollouts: Some(10), ..limited.wishes };
    let Ok(exercise) = synthesize(&limited, shop.random.random(), shop.guide, shop.budget).result else {
        return (0.0, false);
    };
    let score = exercise.assessment.score;
    // No oracle scores over 1, and none need go on once it has decided the matter.
    let bar = score / SHARE_OF_ORACLE;
    let mut oracle = || task_oracle(&exercise.solution, spec, oracle_rollouts, bar, shop).ok().flatten();
    (score, bar > 1.0 || oracle().is_none_or(|best| best.assessment.score < bar))
}

/// As in Algorithm 1: a specification is taken from a code that has a valid task, here one of those never trained on.
/// It keeps the code's structure, its size as the limit, and a quarter of its conditions and counts.
fn held_out_spec(domain: Domain, depth: usize, constructs: usize, shop: &mut Workshop) -> Spec {
    let spec_of = |sketch: Program, max_blocks| {
        let (rows, cols, max_blocks) = (Some(SIDE), Some(SIDE), Some(max_blocks));
        let wishes =
            Wishes { rows, cols, max_blocks, ranking: Ranking::Score, engine: Engine::Random, ..Wishes::default() };
        Spec::new(domain, sketch, wishes).ok()
    };
    let in_segment =
        structures(domain).filter(|structure| (structure.depth(), structure.constructs()) == (depth, constructs));
    // The paper's tasks have one grid.
    let open: Vec<Spec> = in_segment
        .filter_map(|structure| spec_of(structure, LARGEST_CODE))
        .filter(|spec| spec.grid_count() == 1)
        .collect();
    loop {
        let spec = open.choose(&mut shop.random).expect("every segment has a structure");
        for _ in 0..2000 {
            let Some(code) = draw_at_random(spec, &mut shop.random)
                .filter(|code| could_work(code, spec, spec.unavoidable_flaws()) && is_held_out(code))
            else {
                continue;
            };
            let task = task_oracle(&code, spec, 500, 0.5, shop).ok().flatten();
            if task.is_some_and(|task| task.flaws.iter().all(|&flaw| spec.unavoidable_flaws().contains(flaw)))
                && let Some(spec) = spec_of(sketch_of(&code, 0.25, &mut shop.random), code.blocks())
            {
                return spec;
            }
        }
    }
}

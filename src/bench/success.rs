//! The paper's success metric (its figure 20): at 5 codes and 10 puzzles each, does the task score over 90% of what
//! TaskOracle finds for the same code?

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::statistics::mean;
use crate::blocks::{Domain, Program};
use crate::budget::Budget;
use crate::generate::code::sampler::draw_at_random;
use crate::generate::open_search::could_work;
use crate::generate::{Engine, Guide, Random, Spec, TRAINED, Wishes, synthesize};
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
            let mut random = Random::seed_from_u64(index as u64);
            let spec = held_out_spec(domain, depth, constructs, &mut random);
            let results = Engine::ALL.map(|engine| attempt(&spec, engine, oracle_rollouts, guide, &mut random));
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

fn attempt(
    spec: &Spec,
    engine: Engine,
    oracle_rollouts: usize,
    guide: &mut dyn Guide,
    random: &mut Random,
) -> (f64, bool) {
    let mut limited = spec.clone();
    (limited.engine, limited.code_rollouts, limited.puzzle_rollouts) = (engine, Some(5), Some(10));
    let budget = &mut Budget::unlimited();
    let Ok(exercise) = synthesize(&limited, random.random(), guide, budget).result else { return (0.0, false) };
    let score = exercise.assessment.score;
    // No oracle scores over 1, and none need go on once it has decided the matter.
    let bar = score / SHARE_OF_ORACLE;
    let mut oracle = || task_oracle(&exercise.solution, spec, oracle_rollouts, bar, random, budget).ok().flatten();
    (score, bar > 1.0 || oracle().is_none_or(|best| best.assessment.score < bar))
}

/// As in Algorithm 1: a specification is taken from a code that has a valid task, here one of those never trained on.
/// It keeps the code's structure, its size as the limit, and a quarter of its conditions and counts.
fn held_out_spec(domain: Domain, depth: usize, constructs: usize, random: &mut Random) -> Spec {
    let spec_of = |sketch: Program, max_blocks| {
        let (rows, cols, max_blocks) = (Some(SIDE), Some(SIDE), Some(max_blocks));
        let wishes =
            Wishes { rows, cols, max_blocks, allow_shortcuts: true, engine: Engine::Random, ..Wishes::default() };
        Spec::new(domain, sketch, wishes).ok()
    };
    let in_segment =
        structures(domain).filter(|structure| (structure.depth(), structure.constructs()) == (depth, constructs));
    // The paper's tasks have one grid.
    let open: Vec<Spec> = in_segment
        .filter_map(|structure| spec_of(structure, LARGEST_CODE))
        .filter(|spec| spec.grid_count == 1)
        .collect();
    loop {
        let spec = open.choose(random).expect("every segment has a structure");
        for _ in 0..2000 {
            let Some(code) = draw_at_random(spec, random)
                .filter(|code| could_work(code, spec, spec.forced_flaws()) && is_held_out(code))
            else {
                continue;
            };
            let task = task_oracle(&code, spec, 500, 0.5, random, &mut Budget::unlimited()).ok().flatten();
            if task.is_some_and(|task| task.flaws.iter().all(|&flaw| spec.forced_flaws().contains(flaw)))
                && let Some(spec) = spec_of(sketch_of(&code, 0.25, random), code.blocks())
            {
                return spec;
            }
        }
    }
}

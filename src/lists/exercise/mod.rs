//! Makes exercises: draws a solution, then adds examples until they are proved to pin it down.

mod draw;
mod examples;
mod peel;
mod sketch;

pub use peel::{Peeled, peel};
pub use sketch::{Sketch, SketchError};

use std::hash::BuildHasher;

use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHashSet};

use self::examples::Pool;
use super::mutate::{Score, cuts, mutants, survivors};
use super::op::Type;
use super::program::Expr;
use super::prove::{Proof, prove};
use super::task::{Example, Task};
use crate::budget::{Budget, Stop};

/// Drawn solutions stay at or below this weight if the sketch lets them, where a proof takes milliseconds.
pub const DEFAULT_MAX_WEIGHT: u32 = 11;
pub const MAX_WEIGHT: u32 = 40;
const MAX_SHOWN: usize = 10;
/// The work for one proof: about half a second.
const PROOF_WORK: u64 = 50_000_000;
/// Where another solution can be drawn, one whose proof needs over about 50 ms is put aside. The allowance then grows.
const FIRST_PROOF_WORK: u64 = 5_000_000;
/// Draws are cheap and mostly rejected at a glance; trials need examples and a proof.
const MAX_DRAWS: u32 = 40_000;
const MAX_TRIALS: u32 = 200;

#[derive(Clone, Debug)]
pub struct Spec {
    pub sketch: Sketch,
    pub min_weight: u32,
    pub max_weight: u32,
    /// Fingerprints that must not come back.
    pub exclude: FxHashSet<String>,
    /// Solutions on which to give up at once, so that the caller can try another seed.
    pub stale: FxHashSet<Expr>,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub task: Task,
    pub hidden: Vec<Example>,
    pub solution: Expr,
    pub proof: Proof,
    pub score: Score,
    pub fingerprint: String,
    /// How many solutions were tried.
    pub trials: u32,
}

/// What stood in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No drawn solution was natural and within the weights.
    NoSolution,
    /// The solution fails on most small inputs, or gives huge or constant outputs.
    Dull(Expr),
    /// A lighter program does the same as the solution on every input tried.
    Redundant {
        solution: Expr,
        rival: Expr,
    },
    /// Ten examples were not enough to rule out this rival.
    Unpinned {
        solution: Expr,
        rival: Expr,
    },
    Excluded,
    Stale,
    Stopped(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Obstacle::Stopped(stop)
    }
}

/// Makes one exercise. Its proof is partial only if the spec forces a solution too heavy to prove.
pub fn generate(spec: &Spec, rng: &mut impl Rng, budget: &mut Budget) -> Result<Exercise, Obstacle> {
    let sketch = &spec.sketch;
    let least = sketch.least_weight().max(spec.min_weight);
    let mut obstacle = Obstacle::NoSolution;
    let (mut trials, mut failed) = (0, FxHashSet::default());
    let mut proof_work = FIRST_PROOF_WORK;
    for draw in 0..MAX_DRAWS {
        // The limit rises slowly, so that solutions light enough to prove come first.
        let heaviest = spec.max_weight.min(least.max(DEFAULT_MAX_WEIGHT) + draw / 1500);
        let size = 2 + draw % 2 + (heaviest.saturating_sub(sketch.least_weight()) / 4).min(draw % 11);
        let solution = draw::fill(sketch, size, rng);
        budget.spend(60 + 10 * u64::from(solution.weight()))?;
        let wanted = (spec.min_weight..=heaviest).contains(&solution.weight())
            && solution.inputs().count_ones() as usize == sketch.inputs.len()
            && (sketch.expr != Expr::Hole || solution.weight() >= 4.min(heaviest))
            && draw::is_natural(&sketch.expr, &solution)
            && !failed.contains(&solution);
        if !wanted {
            continue;
        }
        if spec.stale.contains(&solution) {
            return Err(Obstacle::Stale);
        }
        trials += 1;
        let may_be_partial = heaviest > DEFAULT_MAX_WEIGHT || !sketch.expr.has_hole();
        match trial(spec, &solution, (!may_be_partial).then_some(proof_work), rng, budget) {
            Ok(exercise) if !spec.exclude.contains(&exercise.fingerprint) => {
                return Ok(Exercise { trials, ..exercise });
            }
            Ok(_) => obstacle = Obstacle::Excluded,
            Err(Obstacle::Stopped(_)) => {
                budget.poll()?;
                proof_work = PROOF_WORK.min(2 * proof_work);
                failed.insert(solution);
            }
            Err(found) => {
                // Other random inputs may go better, which matters when the sketch leaves no other solution.
                if sketch.expr.has_hole() || trials >= 8 {
                    failed.insert(solution);
                }
                obstacle = found;
            }
        }
        if trials == MAX_TRIALS || !(sketch.expr.has_hole() || failed.is_empty()) {
            break;
        }
    }
    Err(obstacle)
}

/// With `prove_within`, a proof that needs more work fails the trial. Without, it may stay partial.
fn trial(
    spec: &Spec,
    solution: &Expr,
    prove_within: Option<u64>,
    rng: &mut impl Rng,
    budget: &mut Budget,
) -> Result<Exercise, Obstacle> {
    let types = &spec.sketch.inputs;
    let pool = Pool::draw(solution, types, rng, budget)?;
    if !pool.is_lively() {
        return Err(Obstacle::Dull(solution.clone()));
    }
    let mut shown = pool.opening();
    let refute = |rival: Expr, shown: &mut Vec<Example>, budget: &mut Budget| {
        let solution = solution.clone();
        match pool.against(std::slice::from_ref(&rival), budget)? {
            None => Err(Obstacle::Redundant { solution, rival }),
            Some(_) if shown.len() == MAX_SHOWN => Err(Obstacle::Unpinned { solution, rival }),
            Some(example) => {
                shown.push(example.clone());
                Ok(())
            }
        }
    };
    // Near misses are cheap to find, and each that falls here saves a round of proof.
    let mut near = survivors(mutants(solution, types), &shown, budget)?;
    while let Some(example) = pool.against(&near, budget)?.filter(|_| shown.len() < 5) {
        shown.push(example.clone());
        near = survivors(near, &shown[shown.len() - 1..], budget)?;
    }
    while let Some(cut) = survivors(cuts(solution, types), &shown, budget)?.pop() {
        refute(cut, &mut shown, budget)?;
    }
    // Rivals of equal weight must pass the whole pool, and so whichever part of it ends up hidden.
    let all: Vec<Example> = pool.all().cloned().collect();
    let proof = loop {
        match budget.capped(prove_within.unwrap_or(PROOF_WORK), |budget| prove(solution, &shown, &all, budget)) {
            Proof::Lighter(rival) | Proof::Ambiguous(rival) => refute(rival, &mut shown, budget)?,
            Proof::Partial { .. } if prove_within.is_some() => return Err(Stop::WorkLimit.into()),
            proof => break proof,
        }
    };
    // The deadline may have cut the proof short, and this is microseconds of work.
    let score = Score::of(solution, types, &shown, &mut Budget::unlimited())?;
    let hidden = pool.hidden(&shown);
    let fingerprint = fingerprint(&shown);
    let task = Task::new(spec.sketch.names.clone(), shown).map_err(|_| Obstacle::Dull(solution.clone()))?;
    Ok(Exercise { task, hidden, solution: solution.clone(), proof, score, fingerprint, trials: 1 })
}

/// Covers the examples, in any order and under any names.
fn fingerprint(examples: &[Example]) -> String {
    let hashes = examples.iter().map(|example| FxBuildHasher.hash_one((&example.inputs, &example.output)));
    format!("{:016x}", hashes.fold(0, u64::wrapping_add))
}

/// Fills the holes of `shape`, as practice for a solver. `None` if the draw was a poor one.
pub fn random_program(shape: &Expr, inputs: &[Type], size: u32, rng: &mut impl Rng) -> Option<Expr> {
    let sketch = Sketch { expr: shape.clone(), names: Vec::new(), inputs: inputs.to_vec() };
    Some(draw::fill(&sketch, size, rng)).filter(|program| program.op().is_some() && draw::is_natural(shape, program))
}

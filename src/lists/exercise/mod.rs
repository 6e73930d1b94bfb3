//! Makes exercises: draws a natural solution, then adds examples until they catch its near misses and are proved to
//! pin it down.

mod examples;
mod fingerprint;
mod forms;
mod gather;
mod inputs;
pub mod lesson;
mod sketch;
mod statement;
mod trial;

pub use examples::Candidates;
pub use fingerprint::fingerprint;
pub use inputs::ANY_VALUE;
pub use sketch::{Sketch, SketchError};
pub use statement::{Statement, statement};

use std::ops::RangeInclusive;

use rand::Rng;
use rustc_hash::FxHashSet;

use self::forms::{Style, with_readable_names};
use self::trial::{Concessions, trial};
use super::fill;
use super::library::Library;
use super::mutate::Score;
use super::op::Type;
use super::program::Expr;
use super::prove::Proof;
use super::python::effort;
use super::task::{Example, Task};
use super::types::{input_types, type_of};
use crate::budget::{Budget, Stop};
use crate::level::Level;
use crate::messages::Message;

pub const MAX_WEIGHT: u32 = 40;
/// The work for one proof: about half a second.
const PROOF_WORK: u64 = 50_000_000;
/// Where another solution can be drawn, one whose proof needs over about 50 ms is put aside. The allowance then grows.
const FIRST_PROOF_WORK: u64 = 5_000_000;
/// After so many are put aside, the request evidently allows nothing lighter, and a partial proof will do.
const MOST_SLOW_PROOFS: u32 = 4;
/// Draws are cheap and mostly rejected at a glance; trials need examples and a proof.
const MAX_TRIALS: u32 = 200;
/// If the first so many solutions all have a lighter spelling, it is the sketch itself that has one.
const MOST_REDUNDANT: u32 = 4;
/// After each so many draws, solutions may be heavier by one.
const DRAWS_PER_WEIGHT: u32 = 400;
/// If so many draws from the natural forms give nothing that the request allows, holes are filled with anything.
const NATURAL_DRAWS: u32 = 4000;
const MAX_DRAWS: u32 = 40_000;

/// By level. An exercise has the easiest, the middle or the hardest loop of so many drawn solutions.
const SAMPLE_SIZES: [usize; 3] = [8, 3, 8];

#[derive(Clone, Debug)]
pub struct Spec {
    pub sketch: Sketch,
    pub weights: RangeInclusive<u32>,
    pub level: Level,
    /// The numbers that inputs may hold.
    pub values: RangeInclusive<i64>,
    /// Fingerprints that must not come back.
    pub exclude: FxHashSet<u64>,
    /// Fingerprints on which to give up at once, so that the caller can try another seed.
    pub stale: FxHashSet<u64>,
}

impl Spec {
    pub fn of(sketch: Sketch) -> Self {
        let (exclude, stale) = Default::default();
        Self { sketch, weights: 1..=MAX_WEIGHT, level: Level::Medium, values: ANY_VALUE, exclude, stale }
    }
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub task: Task,
    pub statement: Message,
    pub hidden: Vec<Example>,
    pub solution: Expr,
    pub proof: Proof,
    pub score: Score,
    pub fingerprint: u64,
    /// How many solutions were tried.
    pub trials: u32,
}

/// What stood in the way. A solution comes with the names of its inputs.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// No drawn solution was within the weights and used every input.
    NoSolution,
    /// The solution fails on most small inputs, or gives huge or constant outputs.
    Dull(Sketch),
    /// A lighter program does the same as the solution on every input tried.
    Redundant {
        solution: Sketch,
        rival: Expr,
    },
    /// The most examples that a task shows were not enough to rule out its rivals.
    Unpinned(Sketch),
    /// Its proof needs more work than is worth spending while another solution can be drawn.
    SlowProof,
    Excluded,
    Stale,
    Stopped(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Obstacle::Stopped(stop)
    }
}

/// The heaviest solution of this kind whose proof mostly takes some milliseconds.
fn quickly_proved(Sketch { expr, inputs, .. }: &Sketch) -> u32 {
    match type_of(expr, inputs) {
        Type::Int if inputs.len() == 1 => 8,
        Type::Bool | Type::Int => 7,
        Type::List => 9,
    }
}

/// Makes one exercise. It is proved, unless the spec forces a solution that is too heavy, or that a trick makes lighter.
pub fn generate(spec: &Spec, library: &Library, rng: &mut impl Rng, budget: &mut Budget) -> Result<Exercise, Obstacle> {
    let is_fixed = !spec.sketch.expr.has_hole();
    let mut draws = Draws { spec, style: Style::new(library), count: 0, rejected: FxHashSet::default() };
    let (mut obstacle, mut slow_proofs, mut redundant) = (Obstacle::NoSolution, 0, 0);
    let mut proof_work = if spec.level == Level::Hard { PROOF_WORK } else { FIRST_PROOF_WORK };
    // Other random inputs may go better, which matters when the sketch leaves no other solution.
    for trials in 1..=if is_fixed { 8 } else { MAX_TRIALS } {
        let Some(solution) = (if is_fixed { Some(spec.sketch.clone()) } else { draws.next(rng, budget)? }) else {
            break;
        };
        let fingerprint = fingerprint(&solution.expr, &solution.inputs);
        budget.spend(fingerprint::WORK)?;
        if spec.stale.contains(&fingerprint) {
            return Err(Obstacle::Stale);
        }
        let is_forced =
            is_fixed || draws.least_weight() > quickly_proved(&solution) + 1 || slow_proofs == MOST_SLOW_PROOFS;
        let concessions = Concessions {
            prove_within: (!is_forced).then_some(proof_work),
            may_respell: is_fixed || redundant == MOST_REDUNDANT,
        };
        let outcome = match spec.exclude.contains(&fingerprint) {
            true => Err(Obstacle::Excluded),
            false => trial(&solution, spec, concessions, rng, budget),
        };
        redundant += u32::from(trials <= MOST_REDUNDANT && matches!(outcome, Err(Obstacle::Redundant { .. })));
        match outcome {
            Ok(exercise) => return Ok(Exercise { fingerprint, trials, ..exercise }),
            Err(Obstacle::Stopped(stop)) => return Err(stop.into()),
            Err(Obstacle::SlowProof) => {
                budget.poll()?;
                (proof_work, slow_proofs) = (PROOF_WORK.min(2 * proof_work), slow_proofs + 1);
            }
            // That some were excluded says more than why the rest failed.
            Err(found) if !matches!(obstacle, Obstacle::Excluded) => obstacle = found,
            Err(_) => {}
        }
        draws.rejected.insert(solution.expr);
    }
    Err(obstacle)
}

/// The solutions of a sketch with holes, those that are quick to prove first.
struct Draws<'a> {
    spec: &'a Spec,
    style: Style,
    count: u32,
    rejected: FxHashSet<Expr>,
}

impl Draws<'_> {
    fn least_weight(&self) -> u32 {
        self.spec.sketch.least_weight().max(*self.spec.weights.start())
    }

    fn next(&mut self, rng: &mut impl Rng, budget: &mut Budget) -> Result<Option<Sketch>, Stop> {
        // Filling holes with anything is for a request that rules the natural solutions out, not one that used them up.
        let most_draws = if self.rejected.is_empty() || self.count > NATURAL_DRAWS || self.spec.exclude.is_empty() {
            MAX_DRAWS
        } else {
            NATURAL_DRAWS
        };
        let mut sample = Vec::new();
        while self.count < most_draws && sample.len() < self.spec.level.pick(SAMPLE_SIZES) {
            self.count += 1;
            budget.spend(400)?;
            sample.extend(self.draw(rng).filter(|solution| self.allows(solution)));
        }
        sample.sort_by_cached_key(|solution| effort(&solution.expr, &solution.names));
        let place = self.spec.level.pick([0, sample.len() / 2, sample.len().saturating_sub(1)]);
        Ok(sample.into_iter().nth(place))
    }

    fn draw(&self, rng: &mut impl Rng) -> Option<Sketch> {
        let sketch = &self.spec.sketch;
        if self.count <= NATURAL_DRAWS {
            let is_clear = |solution: &Sketch| {
                sketch.expr != Expr::Hole || statement(&solution.expr, &solution.names, &solution.inputs).is_in_words
            };
            return self.style.draw(sketch, rng).filter(is_clear);
        }
        let size = 2 + self.count % (2 + self.spec.weights.end().saturating_sub(sketch.least_weight()) / 3);
        if sketch.names.is_empty() {
            return Some(with_readable_names(&fill::random_program(&sketch.expr, &[Type::List], size, rng)?));
        }
        Some(Sketch { expr: fill::random_program(&sketch.expr, &sketch.inputs, size, rng)?, ..sketch.clone() })
    }

    fn allows(&self, solution: &Sketch) -> bool {
        let Sketch { expr, inputs, .. } = solution;
        let patience = u32::from(self.spec.level == Level::Hard) + self.count % (NATURAL_DRAWS + 1) / DRAWS_PER_WEIGHT;
        let heaviest = quickly_proved(solution).max(self.least_weight()) + patience;
        let uses_variables = |node: &Expr| node.op().is_none_or(|op| op.binds() == 0 || node.args()[0].vars() & 1 == 1);
        self.spec.weights.contains(&expr.weight())
            && expr.weight() <= heaviest
            && !inputs.is_empty()
            && expr.inputs().count_ones() as usize == inputs.len()
            && input_types(expr, inputs.len()).is_ok()
            && (self.count > NATURAL_DRAWS || expr.nodes().all(uses_variables))
            && !self.rejected.contains(expr)
    }
}

//! Tries specifications in turn until one gives a proved task.

use rand::{RngExt, SeedableRng};

use super::fit::fitted;
use super::original::{Difficulty, Original};
use super::rungs::{Size, reduced};
use crate::blocks::score::assess;
use crate::blocks::{Action, Block, Bytecode, Program, Statement};
use crate::budget::{Budget, Stop};
use crate::generate::{Exercise, Guide, Random, Spec, synthesize};
use crate::prove::Proof;

/// The work for each specification of a group, first about 5 ms and then, if none gave a task, 60 ms. Nothing
/// tells a specification that has no task from a hard one but the time that it takes.
const WORK_PER_PASS: [u64; 2] = [500_000, 6_000_000];

/// A simpler task, and why it was made.
pub struct Lesson {
    pub exercise: Exercise,
    /// The block that it practises.
    pub focus: Block,
    /// Its grids were then fitted to their routes.
    pub spec: Spec,
    /// The effort since the lesson before it.
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
}

impl Lesson {
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of(&self.exercise.solution, &self.exercise.assessment.routes)
    }
}

pub struct Teacher<'a> {
    pub(super) original: &'a Original,
    guide: &'a mut dyn Guide,
    budget: &'a mut Budget,
    seeds: Random,
    rollouts: (u64, u64),
}

impl<'a> Teacher<'a> {
    pub fn new(original: &'a Original, seed: u64, guide: &'a mut dyn Guide, budget: &'a mut Budget) -> Self {
        Self { original, guide, budget, seeds: Random::seed_from_u64(seed), rollouts: (0, 0) }
    }

    /// A simpler task that practises the block, or failing that the next level down. `None` if nothing is simpler.
    pub fn practise(&mut self, focus: Block) -> Result<Option<Lesson>, Stop> {
        let sketches = self.original.sketches_for(focus);
        match self.simpler_than(self.original.difficulty, &sketches, &[Size::Smaller, Size::Equal])? {
            Some(lesson) => Ok(Some(Lesson { focus, ..lesson })),
            None => self.step_down(),
        }
    }

    /// One construct fewer. A lone construct stays for as long as its solution can lose a block.
    pub fn step_down(&mut self) -> Result<Option<Lesson>, Stop> {
        let Original { solution, difficulty, .. } = self.original;
        let highest = if difficulty.constructs > 1 { difficulty.constructs - 1 } else { difficulty.constructs };
        let mut sketches: Vec<Vec<Program>> = (0..=highest).rev().map(|most| reduced(solution, most)).collect();
        sketches.dedup();
        for sizes in [[Size::Smaller], [Size::Equal]] {
            for sketches in &sketches {
                if let Some(lesson) = self.simpler_than(*difficulty, sketches, &sizes)? {
                    return Ok(Some(lesson));
                }
            }
        }
        Ok(None)
    }

    /// Gives up on each size before it tries the next.
    pub(super) fn simpler_than(
        &mut self,
        above: Difficulty,
        sketches: &[Program],
        sizes: &[Size],
    ) -> Result<Option<Lesson>, Stop> {
        for &size in sizes {
            let rungs: Vec<Spec> =
                sketches.iter().flat_map(|sketch| self.original.rungs(sketch, above, size)).collect();
            for (work, spec) in itertools::iproduct!(WORK_PER_PASS, &rungs) {
                if let Some(lesson) = self.make(spec, work)? {
                    return Ok(Some(lesson));
                }
            }
        }
        Ok(None)
    }

    fn make(&mut self, spec: &Spec, work: u64) -> Result<Option<Lesson>, Stop> {
        let seed = self.seeds.random();
        let synthesis = self.budget.capped(work, |budget| synthesize(spec, seed, self.guide, budget));
        self.rollouts = (self.rollouts.0 + synthesis.code_rollouts, self.rollouts.1 + synthesis.puzzle_rollouts);
        self.budget.poll()?;
        let Some(exercise) = synthesis.result.ok().filter(|exercise| exercise.proof == Proof::Proved) else {
            return Ok(None);
        };
        let Some(code) = Bytecode::compile(&exercise.solution) else { return Ok(None) };
        let task = fitted(&exercise.task);
        let assessment = assess(&task, &exercise.solution, &code, self.budget)?;
        let (code_rollouts, puzzle_rollouts) = std::mem::take(&mut self.rollouts);
        let focus = hardest_block(&exercise.solution);
        let exercise = Exercise { task, assessment, ..exercise };
        Ok(Some(Lesson { exercise, focus, spec: spec.clone(), code_rollouts, puzzle_rollouts }))
    }
}

/// The last construct, or else a marker action, a turn or a move, in that order.
fn hardest_block(solution: &Program) -> Block {
    let rank = |block: &Block| match block {
        Block::Action(action) => u8::from(action.is_turn()) + 2 * u8::from(action.is_work()),
        _ => 3,
    };
    solution.statements().filter_map(Statement::block).max_by_key(rank).unwrap_or(Block::Action(Action::Move))
}

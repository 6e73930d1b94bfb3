//! Tries excerpts of the solution in turn, until one gives a proved task.

use itertools::Itertools;
use rand::RngExt;

use super::excerpts::{Excerpt, excerpts, outer_conditionals};
use super::focus::Focus;
use super::order::Order;
use super::original::{Original, Size};
use crate::blocks::{Action, Block, Program};
use crate::budget::{Budget, Stop};
use crate::generate::{Exercise, Workshop, synthesize_where};
use crate::prove::Proof;
use crate::tutor::passing::passes;

/// The work for one call of the generator: about 10 ms. Nothing tells an excerpt that has no task from a hard one but the
/// time that it takes.
const WORK_PER_TRY: u64 = 1_000_000;
const MOST_EXCERPTS: usize = 24;
/// The actions that the easiest task of a level would best have, and how many more each further task.
const PLAIN_ACTIONS: usize = 3;
const ACTIONS_BESIDE_CONSTRUCTS: usize = 2;
const ACTIONS_PER_STEP: usize = 2;

/// A simpler task, and why it was made.
pub struct Lesson {
    pub exercise: Exercise,
    /// The block that it practises.
    pub focus: Block,
    /// The generator's effort for it.
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
}

pub struct Teacher<'a> {
    pub(super) original: &'a Original,
    excerpts: Vec<Excerpt>,
    shop: Workshop<'a>,
}

impl<'a> Teacher<'a> {
    pub fn new(original: &'a Original, shop: Workshop<'a>) -> Self {
        Self { original, excerpts: excerpts(original), shop }
    }

    /// The least task on which the mistake would fail again, or failing that the next level down.
    pub fn practise(&mut self, focus: &Focus) -> Result<Option<Lesson>, Stop> {
        let fitting = self.excerpts.iter().filter(|excerpt| focus.is_in(&excerpt.program));
        let ranked = fitting.sorted_by_key(|excerpt| {
            (excerpt.program.constructs(), excerpt.program.depth(), excerpt.drawbacks(focus.ideal_actions()))
        });
        let suits = |exercise: &Exercise, budget: &mut Budget| focus.fails_again(exercise, budget);
        let Some(mut lesson) = first_lesson(self.original, ranked, self.original.size, &suits, &mut self.shop)? else {
            return self.step_down(Some(&focus.attempt));
        };
        let Exercise { task, solution, .. } = &mut lesson.exercise;
        *task = task.changed(|setup| setup.starter = focus.starter(solution)).expect("any starter will do");
        Ok(Some(Lesson { focus: focus.block().unwrap_or(lesson.focus), ..lesson }))
    }

    /// One construct fewer. A lone construct stays for as long as its solution can lose a block.
    pub fn step_down(&mut self, attempt: Option<&Program>) -> Result<Option<Lesson>, Stop> {
        let size = self.original.size;
        let highest = if size.constructs > 1 { size.constructs - 1 } else { size.constructs };
        let smaller = (0..=highest).rev().map(|level| (level, Size { blocks: size.blocks - 1, ..size }));
        // The same solution on a shorter route is the last resort.
        let mut tries = smaller.chain([(highest, size)]);
        tries.find_map(|(level, above)| self.at_level(level, 0, above, attempt).transpose()).transpose()
    }

    /// A task with so many constructs that is simpler than `above`, and leaves room below it for so many more of its level.
    pub(super) fn at_level(
        &mut self,
        constructs: usize,
        room: usize,
        above: Size,
        attempt: Option<&Program>,
    ) -> Result<Option<Lesson>, Stop> {
        let ideal_actions =
            if constructs == 0 { PLAIN_ACTIONS } else { ACTIONS_BESIDE_CONSTRUCTS } + room * ACTIONS_PER_STEP;
        let fitting = self.excerpts.iter().filter(|excerpt| excerpt.program.constructs() == constructs);
        // Courses bring in loops before conditionals.
        let ranked =
            fitting.sorted_by_key(|excerpt| (outer_conditionals(&excerpt.program), excerpt.drawbacks(ideal_actions)));
        let suits =
            |exercise: &Exercise, _: &mut Budget| attempt.is_none_or(|attempt| !passes(&exercise.task, attempt));
        first_lesson(self.original, ranked, above, &suits, &mut self.shop)
    }
}

/// From the first of the excerpts that gives a proved task.
fn first_lesson<'a>(
    original: &Original,
    excerpts: impl Iterator<Item = &'a Excerpt>,
    above: Size,
    suits: &dyn Fn(&Exercise, &mut Budget) -> bool,
    Workshop { guide, random, budget, .. }: &mut Workshop,
) -> Result<Option<Lesson>, Stop> {
    let (mut code_rollouts, mut puzzle_rollouts) = (0, 0);
    let possible = excerpts.map(|excerpt| &excerpt.program).filter(|excerpt| above.bound_for(excerpt).is_some());
    for order in possible.take(MOST_EXCERPTS).flat_map(|excerpt| Order::for_excerpt(original, excerpt, above)) {
        let suits = |made: &Exercise, budget: &mut Budget| {
            (order.is_met_by(made) && suits(made, budget)).then_some(()).ok_or_else(String::new)
        };
        for spec in order.specs() {
            let make =
                |part: &mut Budget| synthesize_where(&spec, &suits, Workshop::new(random.random(), *guide, part));
            let made = budget.capped(WORK_PER_TRY, make);
            (code_rollouts, puzzle_rollouts) =
                (code_rollouts + made.code_rollouts, puzzle_rollouts + made.puzzle_rollouts);
            if let Some(exercise) = made.result.ok().filter(|exercise| exercise.proof == Proof::Proved) {
                let focus = hardest_block(&exercise.solution);
                return Ok(Some(Lesson { exercise, focus, code_rollouts, puzzle_rollouts }));
            }
            budget.poll()?;
        }
    }
    Ok(None)
}

/// The last construct, or else work, a turn or a move, in that order.
fn hardest_block(solution: &Program) -> Block {
    let last_construct = solution.each_construct().last().map(|construct| construct.head.block());
    let action = solution.actions().max_by_key(|action| (action.is_work(), action.is_turn()));
    last_construct.unwrap_or(Block::Action(action.unwrap_or(Action::Move)))
}

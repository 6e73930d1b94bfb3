//! Tries sources in turn, until one gives a proved task.

use itertools::Itertools;
use rand::RngExt;

use super::focus::Focus;
use super::order::Order;
use super::original::{Original, Size};
use super::sources::{Source, sources};
use crate::blocks::idea::Concept;
use crate::blocks::{Action, Block, Program};
use crate::budget::{Budget, Stop};
use crate::generate::{Exercise, Workshop, synthesize_where};
use crate::prove::Proof;
use crate::tutor::align::unlikeness;
use crate::tutor::passing::passes;

/// The work for one call of the generator: about 10 ms, or 50 for a job, which also gets hidden grids. Nothing tells a
/// source that has no task from a hard one but the time that it takes.
const WORK_PER_EXCERPT: u64 = 1_000_000;
const WORK_PER_JOB: u64 = 5_000_000;
const MOST_JOBS: usize = 8;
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
    sources: Vec<Source>,
    shop: Workshop<'a>,
}

impl<'a> Teacher<'a> {
    pub fn new(original: &'a Original, shop: Workshop<'a>) -> Self {
        Self { original, sources: sources(original), shop }
    }

    /// The least task of the story on which the mistake would fail again, or failing that the next level down.
    pub fn practise(&mut self, focus: &Focus) -> Result<Option<Lesson>, Stop> {
        let (original, above) = (self.original, self.original.size);
        let needs_starter = |solution: &Program| !above.is_plainly_above(solution);
        let fitting = self.sources.iter().filter(|source| focus.is_in(&source.program));
        let ranked = fitting.sorted_by_key(|source @ Source { program, job, kinship }| {
            let Size { constructs, depth, .. } = Size::of_code(program);
            let strangeness = job.filter(|_| constructs > 0).map(|_| unlikeness(program, &original.solution));
            let drawbacks = source.drawbacks(focus.ideal_actions());
            let is_a_leap = !needs_starter(program) && constructs > Size::of_code(&focus.attempt).constructs + 1;
            (job.is_none(), needs_starter(program), is_a_leap, *kinship, constructs, depth, strangeness, drawbacks)
        });
        let orders =
            ranked.map(|source| Order { original, source, above, has_starter: needs_starter(&source.program) });
        let suits = |exercise: &Exercise, budget: &mut Budget| focus.fails_again(exercise, budget);
        let Some(mut lesson) = first_lesson(orders, &suits, &mut self.shop)? else {
            return self.step_down(Some(&focus.attempt));
        };
        let Exercise { task, solution, .. } = &mut lesson.exercise;
        let starter = needs_starter(solution).then(|| focus.starter(solution));
        *task = task.changed(|setup| setup.starter = starter).expect("any starter will do");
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
        let (original, concept) = (self.original, Concept::of(&self.original.solution));
        let fitting = self.sources.iter().filter(|source| Size::of_code(&source.program).constructs == constructs);
        let ranked = fitting.sorted_by_key(|source| {
            let drops_function = concept == Concept::Function && Concept::of(&source.program) != concept;
            // Courses bring in loops before conditionals.
            (drops_function, source.outer_conditionals(), source.kinship, source.drawbacks(ideal_actions))
        });
        let orders = ranked.map(|source| Order { original, source, above, has_starter: false });
        let suits =
            |exercise: &Exercise, _: &mut Budget| attempt.is_none_or(|attempt| !passes(&exercise.task, attempt));
        first_lesson(orders, &suits, &mut self.shop)
    }
}

/// From the first of the orders that gives a proved task.
fn first_lesson<'a>(
    orders: impl Iterator<Item = Order<'a>>,
    suits: &dyn Fn(&Exercise, &mut Budget) -> bool,
    Workshop { guide, random, budget, .. }: &mut Workshop,
) -> Result<Option<Lesson>, Stop> {
    let (mut code_rollouts, mut puzzle_rollouts) = (0, 0);
    let (mut jobs, mut excerpts) = (0..MOST_JOBS, 0..MOST_EXCERPTS);
    for order in orders.filter(|order| order.bound_for(&order.source.program).is_some()) {
        let (tries, work) =
            if order.source.job.is_some() { (&mut jobs, WORK_PER_JOB) } else { (&mut excerpts, WORK_PER_EXCERPT) };
        if tries.next().is_none() {
            continue;
        }
        let suits = |made: &Exercise, budget: &mut Budget| {
            (order.is_met_by(made) && suits(made, budget)).then_some(()).ok_or_else(String::new)
        };
        for spec in order.specs() {
            let make =
                |part: &mut Budget| synthesize_where(&spec, &suits, Workshop::new(random.random(), *guide, part));
            let made = budget.capped(work, make);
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

/// A function, the last construct, or else work, a turn or a move, in that order.
fn hardest_block(solution: &Program) -> Block {
    let function = (solution.uses(Block::Call) > 0).then_some(Block::Define);
    let last_construct = function.or(solution.each_construct().last().map(|construct| construct.head.block()));
    let action = solution.actions().max_by_key(|action| (action.is_work(), action.is_turn()));
    last_construct.unwrap_or(Block::Action(action.unwrap_or(Action::Move)))
}

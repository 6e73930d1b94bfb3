//! Tries excerpts of the solution in turn, until one gives a proved task.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::cut::{Order, cut};
use super::excerpts::{Excerpt, excerpts, outer_conditionals};
use super::focus::Focus;
use super::original::{Margin, Original, Size};
use super::windows::trimmed;
use crate::blocks::edits::Edit;
use crate::blocks::route::Route;
use crate::blocks::{Action, Block, Head, Program, Setup};
use crate::budget::{Budget, Stop};
use crate::generate::catalog::{Job, Scene, recognise};
use crate::generate::{Exercise, Guide, Level, Random, Spec, Wishes, synthesize};
use crate::prove::Proof;
use crate::tutor::passing::passes;

/// The work for one cut, and for one call of the generator: about 10 ms. Nothing tells an excerpt that has no task
/// from a hard one but the time that it takes.
const WORK_PER_TRY: u64 = 1_000_000;
/// So many excerpts are cut, and so many sketches go to the generator, for each margin.
const MOST_CUTS: usize = 16;
const MOST_SKETCHES: usize = 3;
/// The actions that the easiest task of a level would best have, and how many more each further task.
const PLAIN_ACTIONS: usize = 3;
const ACTIONS_BESIDE_CONSTRUCTS: usize = 2;
const ACTIONS_PER_STEP: usize = 2;
/// In a maze whose solution is no part of the original's.
const MOST_INVENTED_ACTIONS: usize = 3;

/// A simpler task, and why it was made.
pub struct Lesson {
    pub exercise: Exercise,
    /// The block that it practises.
    pub focus: Block,
    /// The original's, where that is in the catalog.
    pub scene: Option<&'static Scene>,
    /// The generator's effort since the lesson before it.
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
}

pub(super) fn size_of(exercise: &Exercise) -> Size {
    Size::new(&exercise.solution, exercise.assessment.routes.iter().map(Route::moves))
}

pub struct Teacher<'a> {
    pub(super) original: &'a Original,
    excerpts: Vec<Excerpt>,
    guide: &'a mut dyn Guide,
    budget: &'a mut Budget,
    random: Random,
    code_rollouts: u64,
    puzzle_rollouts: u64,
}

/// What is looked for, the best first.
struct Wanted<'a> {
    excerpts: Vec<Program>,
    sketches: Vec<Program>,
    above: Size,
    suits: &'a dyn Fn(&Exercise, &mut Budget) -> bool,
}

impl<'a> Teacher<'a> {
    pub fn new(original: &'a Original, seed: u64, guide: &'a mut dyn Guide, budget: &'a mut Budget) -> Self {
        let random = Random::seed_from_u64(seed);
        Self { original, excerpts: excerpts(original), guide, budget, random, code_rollouts: 0, puzzle_rollouts: 0 }
    }

    /// The least task on which the mistake would fail again, or failing that the next level down.
    pub fn practise(&mut self, focus: &Focus) -> Result<Option<Lesson>, Stop> {
        let fitting = self.excerpts.iter().filter(|excerpt| focus.is_in(&excerpt.program));
        let ranked = fitting.sorted_by_key(|excerpt| {
            (excerpt.program.constructs(), excerpt.program.depth(), excerpt.drawbacks(focus.ideal_actions()))
        });
        let excerpts: Vec<Program> = ranked.map(|excerpt| excerpt.program.clone()).collect();
        let same_code = excerpts.iter().filter(|excerpt| excerpt.constructs() > 0).take(1).map(with_open_counts);
        let sketches = focus.sketches(self.original).into_iter().chain(same_code).collect();
        let suits = |exercise: &Exercise, budget: &mut Budget| focus.fails_again(exercise, budget);
        let wanted = Wanted { excerpts, sketches, above: self.original.size, suits: &suits };
        for margin in [Margin::Plain, Margin::Any] {
            if let Some(mut lesson) = self.find(&wanted, margin)? {
                let starter = focus.starter(&lesson.exercise.solution);
                lesson.exercise.task =
                    lesson.exercise.task.changed(|setup| setup.starter = starter).expect("any starter will do");
                return Ok(Some(Lesson { focus: focus.block().unwrap_or(lesson.focus), ..lesson }));
            }
        }
        self.step_down(Some(&focus.attempt))
    }

    /// One construct fewer. A lone construct stays for as long as its solution can lose a block.
    pub fn step_down(&mut self, attempt: Option<&Program>) -> Result<Option<Lesson>, Stop> {
        let size = self.original.size;
        let highest = if size.constructs > 1 { size.constructs - 1 } else { size.constructs };
        let with_fewer_blocks = Size { blocks: size.blocks - 1, ..size };
        let levels = (0..=highest).rev().cartesian_product([Margin::Plain, Margin::Any]);
        let smaller = levels.filter(|&(level, margin)| level < size.constructs || margin == Margin::Plain);
        let tries = smaller.map(|(level, margin)| (level, with_fewer_blocks, margin));
        // The same solution on a shorter route is the last resort.
        for (level, above, margin) in tries.chain([(highest, size, Margin::Any)]) {
            if let Some(lesson) = self.at_level(level, 0, above, margin, attempt)? {
                return Ok(Some(lesson));
            }
        }
        Ok(None)
    }

    /// A task with so many constructs that is simpler than `above`, and leaves room below it for so many more of its level.
    pub(super) fn at_level(
        &mut self,
        constructs: usize,
        room: usize,
        above: Size,
        margin: Margin,
        attempt: Option<&Program>,
    ) -> Result<Option<Lesson>, Stop> {
        let ideal_actions =
            if constructs == 0 { PLAIN_ACTIONS } else { ACTIONS_BESIDE_CONSTRUCTS } + room * ACTIONS_PER_STEP;
        let fitting = self.excerpts.iter().filter(|excerpt| excerpt.program.constructs() == constructs);
        // Courses bring in loops before conditionals.
        let ranked =
            fitting.sorted_by_key(|excerpt| (outer_conditionals(&excerpt.program), excerpt.drawbacks(ideal_actions)));
        let excerpts: Vec<Program> = ranked.map(|excerpt| excerpt.program.clone()).collect();
        let same_code = excerpts.iter().take(1).map(with_open_counts);
        let sketches =
            excerpts.iter().map(Program::structure).unique().take(MOST_SKETCHES - 1).chain(same_code).collect();
        let suits =
            |exercise: &Exercise, _: &mut Budget| attempt.is_none_or(|attempt| !passes(&exercise.task, attempt));
        self.find(&Wanted { excerpts, sketches, above, suits: &suits }, margin)
    }

    fn find(&mut self, wanted: &Wanted, margin: Margin) -> Result<Option<Lesson>, Stop> {
        let (original, suits) = (self.original, wanted.suits);
        let possible = wanted.excerpts.iter().filter(|excerpt| wanted.above.bound_for(excerpt, margin).is_some());
        for excerpt in possible.take(MOST_CUTS) {
            let order = Order { excerpt, above: wanted.above, margin, suits };
            // A job has a statement and hidden grids, which a cut lacks.
            let is_in_scene = |job: &&Job| original.scene.is_some_and(|scene| scene.name == job.scene.name);
            let job = recognise(original.task.domain, excerpt).filter(is_in_scene);
            let made = job.and_then(|job| self.generate(&order, Some(job))).or_else(|| {
                self.budget.capped(WORK_PER_TRY, |budget| cut(original, &order, &mut self.random, budget)).ok()?
            });
            if let Some(lesson) = self.lesson(made)? {
                return Ok(Some(lesson));
            }
        }
        // One maze is much like another. Any other world would lose its scene, unless the catalog has it.
        let may_start_afresh = original.is_maze() || original.scene.is_some() && margin == Margin::Any;
        for sketch in wanted.sketches.iter().take(if may_start_afresh { MOST_SKETCHES } else { 0 }) {
            let made = self.generate(&Order { excerpt: sketch, above: wanted.above, margin, suits }, None);
            if let Some(lesson) = self.lesson(made)? {
                return Ok(Some(lesson));
            }
        }
        Ok(None)
    }

    /// Takes the order's excerpt as a sketch.
    fn generate(&mut self, order: &Order, job: Option<&'static Job>) -> Option<Exercise> {
        let (Order { excerpt: sketch, above, margin, suits }, task) = (*order, &self.original.task);
        let bound = above.bound_for(sketch, margin)?;
        let is_same_level = (bound.constructs, bound.depth) == (above.constructs, above.depth);
        let is_open = sketch.has_holes() || sketch.actions().next().is_none();
        let mut most_blocks =
            above.blocks.min(self.original.size.blocks).checked_sub(usize::from(is_open && is_same_level))?;
        if is_open && self.original.is_maze() {
            most_blocks = most_blocks.min(bound.constructs + MOST_INVENTED_ACTIONS);
        }
        // With one action, a conditional in a loop only ever shortens the loop.
        if sketch.depth() > 2 && most_blocks < bound.constructs + ACTIONS_BESIDE_CONSTRUCTS {
            return None;
        }
        let is_offered = |block: &Block| block.as_action().is_some() || sketch.uses(*block) > 0;
        let wishes = |grids: usize| Wishes {
            level: Level::Easy,
            scene: self.original.scene,
            chore: job.map(|job| job.chore),
            max_blocks: Some(most_blocks),
            max_moves: Some(bound.most_moves.min(bound.all_moves / grids)),
            grid_count: Some(grids),
            allowed_blocks: Some(task.toolbox.blocks.iter().copied().filter(is_offered).collect()),
            allowed_conditions: Some(task.toolbox.conditions.clone()),
            ..Wishes::default()
        };
        let grids = if job.is_some() { vec![task.grids.len().min(2)] } else { (1..=task.grids.len().min(2)).collect() };
        let spec = grids.into_iter().find_map(|grids| Spec::new(task.domain, sketch.clone(), wishes(grids)).ok())?;
        let seed = self.random.random();
        let synthesis = self.budget.capped(WORK_PER_TRY, |budget| synthesize(&spec, seed, self.guide, budget));
        self.code_rollouts += synthesis.code_rollouts;
        self.puzzle_rollouts += synthesis.puzzle_rollouts;
        let mut exercise = synthesis.result.ok()?;
        if self.original.is_maze() {
            let setup =
                Setup { grids: exercise.task.grids.iter().map(trimmed).collect(), ..exercise.task.into_setup() };
            let smaller = Exercise::examine(setup, &exercise.solution, None, self.budget).ok()?.ok()?;
            exercise = Exercise { proof: exercise.proof, hidden: exercise.hidden, ..smaller };
        }
        Some(exercise).filter(|exercise| {
            exercise.proof == Proof::Proved
                && task.toolbox.admits(&exercise.solution)
                && (exercise.solution.blocks() < above.blocks || largest_area(&exercise.task) <= largest_area(task))
                && size_of(exercise).is_simpler(&exercise.solution, above, margin)
                && suits(exercise, self.budget)
        })
    }

    fn lesson(&mut self, made: Option<Exercise>) -> Result<Option<Lesson>, Stop> {
        let Some(exercise) = made else { return self.budget.poll().map(|()| None) };
        Ok(Some(Lesson {
            focus: hardest_block(&exercise.solution),
            scene: exercise.job.map(|job| job.scene).or(self.original.scene),
            exercise,
            code_rollouts: std::mem::take(&mut self.code_rollouts),
            puzzle_rollouts: std::mem::take(&mut self.puzzle_rollouts),
        }))
    }
}

/// The same solution among more side paths is no easier, however short its route.
fn largest_area(task: &Setup) -> usize {
    task.grids.iter().map(|grid| grid.start.board.free_cells().count()).max().unwrap_or(0)
}

fn with_open_counts(program: &Program) -> Program {
    let counted = program.sites().into_iter().filter(|site| site.statement.block() == Some(Block::Repeat));
    counted.fold(program.clone(), |open, site| {
        Edit::ChangeHead { at: site.place, head: Head::Repeat(None), adopts: 0 }.applied_to(&open)
    })
}

/// The last construct, or else work, a turn or a move, in that order.
fn hardest_block(solution: &Program) -> Block {
    let last_construct = solution.each_construct().last().map(|construct| construct.head.block());
    let action = solution.actions().max_by_key(|action| (action.is_work(), action.is_turn()));
    last_construct.unwrap_or(Block::Action(action.unwrap_or(Action::Move)))
}

//! What a task is asked to be.

mod bounds;
mod flaws;
mod like;
mod wishes;

use std::ops::RangeInclusive;

use itertools::Itertools;

pub use bounds::{MAX_MOVES, MAX_SOLUTION_BLOCKS, MOST_GRIDS, SIDES, USUAL_SIDE};
pub use like::Example;
pub use wishes::{Exclusions, Refusal, Wishes};
use wishes::{bounded, contradiction};

use super::catalog::{Catalog, Job};
use super::exercise::Exercise;
use super::figures::Brief;
use super::ranking::Ranking;
use super::sketch::Sketch;
use super::taste::Taste;
use crate::blocks::flaws::FlawSet;
use crate::blocks::validity::is_wasteful;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Bytecode, Domain, Given, InputError, Layout, Program, Statement, Toolbox};

const MAX_CODE_ROLLOUTS: usize = 100_000;
const MAX_PUZZLE_ROLLOUTS: usize = 1_000_000;
/// A task with a `While` shows this many worlds.
const GRIDS_FOR_WHILE: usize = 3;
const NO_JOB: &str = "it lacks a block of it, or the solution would be too large to prove; GET /catalog lists the jobs";

/// A checked specification.
#[derive(Clone)]
#[non_exhaustive]
pub struct Spec {
    pub domain: Domain,
    /// What solves a grid. A farmer that is to reach a goal has `Goal`.
    pub aim: Aim,
    /// Empty unless `has_sketch`. Only a request that names a job can do without one.
    pub sketch: Sketch,
    pub has_sketch: bool,
    pub blocks: RangeInclusive<usize>,
    pub moves: RangeInclusive<usize>,
    /// Where the request gives a size or a layout.
    pub layout: Option<Layout>,
    /// Without a limit: each task takes its solution's size.
    pub toolbox: Toolbox,
    pub taste: Taste,
    pub ranking: Ranking,
    /// The jobs that may fit.
    pub jobs: Vec<&'static Job>,
    /// For the turtle. Of the other fields, only `wishes` then counts.
    pub figures: Option<Brief>,
    /// A solution of which each proposal is to be a variation, and the flaws that come with it.
    pub example: Option<(Program, FlawSet)>,
    /// The rest of the request, as it was made.
    pub wishes: Wishes,
}

impl Spec {
    /// Fills in the defaults, and refuses wishes that contradict each other.
    pub fn new(domain: Domain, sketch: impl Into<Option<Program>>, wishes: Wishes) -> Result<Self, Refusal> {
        let sketch = sketch.into();
        if domain == Domain::Turtle {
            let figures = Some(Brief::new(sketch.as_ref(), &wishes)?);
            return Ok(Self {
                domain,
                figures,
                wishes,
                ..Self::new(Domain::Maze, Program::default(), Wishes::default())?
            });
        }
        let (has_sketch, names_a_job) = (sketch.is_some(), wishes.names_a_job());
        let sketch = Sketch::new(sketch.unwrap_or_default()).map_err(|error| error.within("sketch"))?;
        let layout = bounds::layout(&wishes)?;
        let has_goal = layout.as_ref().is_some_and(|layout| layout.goal.is_some());
        let aim = if has_goal || sketch.program.uses(Block::RepeatUntil) > 0 { Aim::Goal } else { domain.rules().aim };
        let toolbox = bounds::toolbox(domain, &sketch.program, &wishes);
        bounds::check_toolbox(&toolbox, aim, &sketch)?;
        if is_wasteful(&sketch.program, &toolbox) {
            let detail = "no valid task has this code: it has actions that undo each other, three equal turns, \
                          a Repeat of turns alone, or an IfElse with equal branches; take those out";
            return Err(InputError::at("sketch", detail).into());
        }
        bounds::check_grid_count(&sketch, &wishes)?;
        let blocks = bounds::blocks(&sketch, if names_a_job { MAX_SOLUTION_BLOCKS } else { 0 }, &wishes)?;
        let repeats = sketch.program.has_loop() || sketch.has_function() || !has_sketch;
        let moves = bounds::moves(aim, (!repeats).then_some(*blocks.end()), layout.as_ref(), &wishes)?;
        bounded("code_rollouts", wishes.code_rollouts, 1..=MAX_CODE_ROLLOUTS)?;
        bounded("puzzle_rollouts", wishes.puzzle_rollouts, 1..=MAX_PUZZLE_ROLLOUTS)?;
        let (taste, ranking, jobs) = (Taste::of(wishes.level, &sketch).within(&moves), wishes.ranking, Vec::new());
        let mut spec = Self {
            domain,
            aim,
            sketch,
            has_sketch,
            blocks,
            moves,
            layout,
            toolbox,
            taste,
            ranking,
            jobs,
            figures: None,
            example: None,
            wishes,
        };
        // Whoever names a scene wants it, even if its shortest walk is long for the level.
        if spec.wishes.scene.is_some() && spec.wishes.job.is_none() {
            spec.taste.most_moves = *spec.moves.end();
        }
        spec.jobs = spec.fitting_jobs()?;
        Ok(spec)
    }

    /// For tasks of just this job.
    pub fn of_job(job: &'static Job, wishes: Wishes) -> Result<Self, Refusal> {
        let mut spec = Self::new(job.domain, job.outline.structure(), Wishes { job: Some(job), ..wishes })?;
        // With functions that walk, a short program goes a long way.
        let walks = |given: &Given| given.written_out().actions().any(Action::is_move);
        if job.scene.is_step || job.outline.given_calls().any(walks) {
            spec.taste.most_moves = *spec.moves.end();
        }
        Ok(spec)
    }

    fn fitting_jobs(&self) -> Result<Vec<&'static Job>, Refusal> {
        let Wishes { scene, chore, .. } = self.wishes;
        let field = if scene.is_some() { "scene" } else { "chore" };
        let conflicts = [
            ("layout", self.has_layout()),
            ("allow_shortcuts", self.ranking == Ranking::Score),
            ("code_rollouts", self.wishes.code_rollouts.is_some()),
            ("puzzle_rollouts", self.wishes.puzzle_rollouts.is_some()),
        ];
        match conflicts.into_iter().find(|(_, is_given)| *is_given) {
            Some((other, _)) if self.names_a_job() => {
                return contradiction(other, format!("a job does not take it; leave out this or `{field}`"));
            }
            Some(_) => return Ok(Vec::new()),
            None => {}
        }
        let is_named = |job: &&Job| {
            scene.is_none_or(|scene| scene == job.scene.name) && chore.is_none_or(|chore| chore == job.chore.name)
        };
        let all = Catalog::in_use();
        let named = || all.jobs(self.domain).iter().filter(is_named);
        let structure = self.sketch.program.short_form();
        let has_structure = |job: &&Job| {
            !self.has_sketch
                || (job.structure == structure && (!job.form.has_loops() || self.sketch.admits(&job.outline)))
        };
        let has_tools = |job: &&Job| self.toolbox_for(&job.outline).admits(&job.outline);
        let has_size = |job: &&Job| {
            let blocks = job.outline.blocks();
            blocks <= *self.blocks.end() && (blocks >= *self.blocks.start() || !job.form.has_loops())
        };
        // A conditional outside a loop is tested once a grid.
        let has_grids = |job: &&Job| {
            self.wishes.grid_count != Some(1)
                || !job.outline.0.iter().filter_map(Statement::block).any(Block::is_conditional)
        };
        let sketches = || named().map(|job| format!("`{}`", job.structure)).unique().join(", ");
        let mut jobs = match self.wishes.job {
            Some(job) => vec![job],
            None if self.has_sketch => all.jobs(self.domain).iter().collect_vec(),
            None => {
                let mut choices = all.usual_jobs(self.domain).map(|jobs| jobs.filter(is_named).collect_vec());
                choices.find(|jobs| !jobs.is_empty()).unwrap_or_default()
            }
        };
        let mut sift = |keeps: &dyn Fn(&&Job) -> bool, complaint: &dyn Fn() -> String| {
            jobs.retain(keeps);
            if self.names_a_job() && jobs.is_empty() { contradiction(field, complaint()) } else { Ok(()) }
        };
        sift(&is_named, &|| format!("the {} world has no such job: {NO_JOB}", self.domain.name()))?;
        sift(&has_structure, &|| format!("no such job fits the sketch; its sketches are {}", sketches()))?;
        sift(&has_size, &|| "no such job with this sketch fits min_blocks and max_blocks".into())?;
        sift(&has_tools, &|| "such a job needs what allowed_blocks or allowed_conditions leaves out".into())?;
        sift(&has_grids, &|| "such a job needs a grid_count of 2 or more".into())?;
        Ok(jobs)
    }

    /// Whether the code is well-formed, and fits the sketch and the bounds on its size.
    pub fn admits(&self, code: &Program) -> bool {
        let fits_sketch = || !self.has_sketch || self.sketch.admits(code);
        self.blocks.contains(&code.blocks()) && fits_sketch() && code.malformation().is_none()
    }

    /// Whether the request names a scene or a chore, so that nothing but a job will do.
    pub fn names_a_job(&self) -> bool {
        self.wishes.names_a_job()
    }

    /// The toolbox of a task with this solution. Unless it is named, a job brings no condition into it.
    pub fn toolbox_for(&self, solution: &Program) -> Toolbox {
        let toolbox = if self.names_a_job() {
            bounds::toolbox(self.domain, solution, &self.wishes)
        } else {
            self.toolbox.clone()
        };
        let given = solution.given_needed();
        Toolbox { max_blocks: Some(solution.blocks()), given, ..toolbox }
    }

    /// For a task that is no job. A maze that one grid can serve keeps one grid, and a layout is about one grid too.
    pub fn grid_count(&self) -> usize {
        let has_worlds = self.aim != Aim::Goal && self.ranking == Ranking::Teaching && !self.has_layout();
        let in_example = self.example.iter().any(|(example, _)| example.written_out().uses(Block::While) > 0);
        let has_while = in_example || self.sketch.program.uses(Block::While) > 0;
        let usual = if has_worlds && has_while { GRIDS_FOR_WHILE } else { 1 };
        self.wishes.grid_count.unwrap_or_else(|| usual.max(self.sketch.fewest_grids()))
    }

    /// The rows and columns that every grid must have.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.layout.as_ref().map(|layout| (layout.board.rows(), layout.board.cols()))
    }

    /// Whether any cell is fixed.
    pub fn has_layout(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| !layout.fixes_nothing())
    }

    pub fn bounds_moves(&self) -> bool {
        self.moves != (0..=MAX_MOVES)
    }

    /// Whether a job's usual lengths may not do.
    pub fn has_bounds(&self) -> bool {
        self.bounds_moves() || self.layout.is_some() || self.taste.follows_example || self.sketch.fixes_details
    }

    /// The code model sees neither a layout, nor bounds on the moves, nor the toolbox.
    pub fn is_unlike_training(&self) -> bool {
        self.bounds_moves() || self.has_layout() || self.has_odd_toolbox()
    }

    fn has_odd_toolbox(&self) -> bool {
        !self.toolbox.actions().eq(self.domain.default_actions())
            || !self.toolbox.conditions.iter().copied().eq(self.domain.default_conditions().sorted())
    }

    /// Keeps a later task from repeating this one, and from having flaws that this one could do without.
    pub fn follow(&mut self, made: &Exercise, with_another_answer: bool) {
        self.wishes.exclusions.marks.insert(made.fingerprint);
        self.wishes.excused_flaws.get_or_insert_with(|| made.flaws.iter().copied().collect());
        let code = Bytecode::compile(&made.solution).filter(|_| with_another_answer);
        self.wishes.exclusions.answers.extend(code.map(|code| (made.task.clone(), code)));
    }
}

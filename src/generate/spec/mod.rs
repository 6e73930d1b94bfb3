//! What a task is asked to be.

mod bounds;
mod wishes;

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use bounds::{MAX_MOVES, MAX_SOLUTION_BLOCKS, MOST_GRIDS, SIDES, USUAL_SIDE};
pub use wishes::{Engine, Refusal, Wishes};
use wishes::{bounded, contradiction};

use super::catalog::{self, Form, Job};
use super::exercise::{Exercise, Rejection, Verdict};
use super::sketch::Sketch;
use super::taste::Taste;
use crate::blocks::difficulty::difficulty;
use crate::blocks::fingerprint::fingerprint;
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::program::statements_in;
use crate::blocks::route::Route;
use crate::blocks::validity::is_wasteful;
use crate::blocks::worlds::Aim;
use crate::blocks::{
    Action, Block, Bytecode, Domain, Flaw, GoalRule, InputError, Layout, Program, Statement, Task, Toolbox,
};

pub const MAX_CODE_ROLLOUTS: usize = 100_000;
pub const MAX_PUZZLE_ROLLOUTS: usize = 1_000_000;
/// A task with a `While` shows this many worlds.
const GRIDS_FOR_WHILE: usize = 3;
const BLOCKS_OF_A_LONG_JOB: usize = 8;
/// A grid or a block limit this large forces no flaw.
const AMPLE_SIDE: usize = 12;
const AMPLE_SPARE_BLOCKS: usize = 5;

/// A checked specification.
#[derive(Clone)]
#[non_exhaustive]
pub struct Spec {
    pub domain: Domain,
    /// What solves a grid. A farmer that is to reach a goal has `Goal`.
    pub aim: Aim,
    pub sketch: Sketch,
    pub blocks: RangeInclusive<usize>,
    /// Where the request gives a size or a layout.
    pub layout: Option<Layout>,
    /// For the open search. A job has its own, unless `asked_grids` is given.
    pub grid_count: usize,
    pub asked_grids: Option<usize>,
    pub moves: RangeInclusive<usize>,
    pub taste: Taste,
    /// The moves of the longest route, where the task is to be like another.
    pub example_moves: Option<RangeInclusive<usize>>,
    /// Where it is also to be easier or harder.
    pub difficulty: RangeInclusive<f64>,
    /// Without a limit: each task takes its solution's size.
    pub toolbox: Toolbox,
    /// The jobs that may fit.
    pub jobs: Vec<&'static Job>,
    /// Whether the request names a scene or a chore, so that nothing but a job will do.
    pub needs_job: bool,
    /// Whether it then gives no sketch.
    pub takes_any_structure: bool,
    /// Fingerprints that must not come back.
    pub exclude: FxHashSet<u64>,
    /// Tasks whose solutions must not solve the new one, and which its solution must not solve.
    answers: Vec<(Task, Bytecode)>,
    /// The flaws that the request forces, where an earlier search has found that out.
    pub excused_flaws: Option<FlawSet>,
    pub allow_shortcuts: bool,
    pub engine: Engine,
    pub code_rollouts: Option<usize>,
    pub puzzle_rollouts: Option<usize>,
    wishes: Wishes,
}

impl Spec {
    /// Fills in the defaults, and refuses wishes that contradict each other. Only a named job needs no sketch.
    pub fn new(domain: Domain, sketch: impl Into<Option<Program>>, mut wishes: Wishes) -> Result<Self, Refusal> {
        let (sketch, needs_job) = (sketch.into(), wishes.scene.is_some() || wishes.chore.is_some());
        let takes_any_structure = sketch.is_none();
        let sketch = Sketch::new(sketch.unwrap_or_default()).map_err(|error| error.within("sketch"))?;
        let layout = bounds::layout(&wishes)?;
        let has_goal = layout.as_ref().is_some_and(|layout| layout.goal.is_some());
        let aim =
            if has_goal || sketch.program().uses(Block::RepeatUntil) > 0 { Aim::Goal } else { domain.rules().aim };
        let toolbox = bounds::toolbox(domain, sketch.program(), &wishes);
        bounds::check_toolbox(&toolbox, aim, &sketch)?;
        if is_wasteful(sketch.program(), &toolbox) {
            let detail = "no valid task has this code: it has actions that undo each other, three equal turns, \
                          a Repeat of turns alone, or an IfElse with equal branches; take those out";
            return Err(InputError::at("sketch", detail).into());
        }
        let asked_grids = bounds::grid_count(&sketch, &wishes)?;
        let blocks = bounds::blocks(&sketch, if needs_job { MAX_SOLUTION_BLOCKS } else { 0 }, &wishes)?;
        let repeats = sketch.has_loop() || sketch.has_function() || takes_any_structure;
        let moves = bounds::moves(aim, (!repeats).then_some(*blocks.end()), layout.as_ref(), &wishes)?;
        let mut spec = Self {
            domain,
            aim,
            grid_count: sketch.fewest_grids(),
            asked_grids,
            taste: Taste::of(wishes.level, &sketch).within(&moves),
            example_moves: None,
            difficulty: 0.0..=f64::MAX,
            code_rollouts: bounded("code_rollouts", wishes.code_rollouts, 1..=MAX_CODE_ROLLOUTS)?,
            puzzle_rollouts: bounded("puzzle_rollouts", wishes.puzzle_rollouts, 1..=MAX_PUZZLE_ROLLOUTS)?,
            jobs: Vec::new(),
            answers: Vec::new(),
            excused_flaws: None,
            exclude: std::mem::take(&mut wishes.exclude),
            allow_shortcuts: wishes.allow_shortcuts,
            engine: wishes.engine,
            sketch,
            blocks,
            moves,
            layout,
            toolbox,
            needs_job,
            takes_any_structure,
            wishes,
        };
        let usual_grids = if spec.wants_hidden_grids() { GRIDS_FOR_WHILE } else { 1 };
        spec.grid_count = asked_grids.unwrap_or(usual_grids.max(spec.grid_count));
        spec.jobs = spec.fitting_jobs()?;
        Ok(spec)
    }

    /// For more tasks of the kind of this one. The solution has no holes.
    pub fn like(task: &Task, solution: &Program, code: &Bytecode, mut wishes: Wishes) -> Result<Self, Refusal> {
        let routes = Route::on_each_grid(code, task);
        let used = solution.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
        let tested = solution.conditions();
        wishes.allowed_blocks.get_or_insert_with(|| task.toolbox.actions().map(Block::Action).chain(used).collect());
        wishes
            .allowed_conditions
            .get_or_insert_with(|| task.toolbox.conditions.iter().copied().chain(tested).collect());
        wishes.exclude.insert(fingerprint(task, &routes));
        let taste = Taste::like(wishes.level, solution, routes.iter().map(Route::moves).max().unwrap_or(0));
        let room = (taste.blocks.end() + 1).max(wishes.min_blocks.unwrap_or(0));
        wishes.max_blocks.get_or_insert(room.min(MAX_SOLUTION_BLOCKS));
        let mut spec = Self::new(task.domain, solution.structure(), wishes)?;
        spec.taste = taste.within(&spec.moves);
        spec.example_moves = Some(spec.taste.moves.clone());
        let own = difficulty(solution, &routes);
        spec.difficulty = spec.taste.level.pick([0.0..=own.next_down(), 0.0..=f64::MAX, own.next_up()..=f64::MAX]);
        if let Some(own) = catalog::recognise(task.domain, solution) {
            let is_akin = |job: &&Job| job.scene.name == own.scene.name || job.chore.name == own.chore.name;
            spec.jobs = Some(spec.jobs.iter().copied().filter(is_akin).collect_vec())
                .filter(|akin| !akin.is_empty())
                .unwrap_or(spec.jobs);
        }
        Ok(spec)
    }

    fn fitting_jobs(&self) -> Result<Vec<&'static Job>, Refusal> {
        let Wishes { scene, chore, .. } = self.wishes;
        let field = if scene.is_some() { "scene" } else { "chore" };
        let conflicts = [
            ("layout", self.has_layout()),
            ("allow_shortcuts", self.allow_shortcuts),
            ("code_rollouts", self.code_rollouts.is_some()),
            ("puzzle_rollouts", self.puzzle_rollouts.is_some()),
        ];
        match conflicts.into_iter().find(|(_, is_given)| *is_given) {
            Some((other, _)) if self.needs_job => {
                return contradiction(
                    other,
                    format!("it belongs to the open search, not to a job; leave out this or `{field}`"),
                );
            }
            Some(_) => return Ok(Vec::new()),
            None => {}
        }
        let is_named = |job: &&Job| {
            scene.is_none_or(|scene| scene.name == job.scene.name)
                && chore.is_none_or(|chore| chore.name == job.chore.name)
        };
        let named = || catalog::jobs(self.domain).iter().filter(is_named);
        let structure = self.sketch.program().short_form();
        let has_structure = |job: &&Job| match job.form {
            _ if self.takes_any_structure => job.is_usual,
            Form::Loops { .. } => job.structure == structure && self.sketch.admits(&job.outline),
            Form::Spelt | Form::Function => job.structure == structure,
        };
        // Unless it is named, a job brings no condition into the toolbox.
        let has_tools = |job: &&Job| match self.needs_job {
            true => bounds::toolbox(self.domain, &job.outline, &self.wishes).admits(&job.outline),
            false => self.toolbox.admits(&job.outline),
        };
        let has_size = |job: &&Job| {
            let blocks = job.blocks;
            blocks <= *self.blocks.end() && (blocks >= *self.blocks.start() || !matches!(job.form, Form::Loops { .. }))
        };
        let has_grids = |job: &&Job| self.asked_grids.is_none_or(|asked| asked > 1 || !job.needs_several_grids());
        let sketches = || named().map(|job| format!("`{}`", job.structure)).unique().join(", ");
        let mut jobs = catalog::jobs(self.domain).iter().collect_vec();
        let mut sift = |keeps: &dyn Fn(&&Job) -> bool, complaint: &dyn Fn() -> String| {
            jobs.retain(keeps);
            if self.needs_job && jobs.is_empty() { contradiction(field, complaint()) } else { Ok(()) }
        };
        sift(&is_named, &|| format!("the {} world has no such job; GET /catalog lists them", self.domain.name()))?;
        sift(&has_structure, &|| format!("no such job fits the sketch; its sketches are {}", sketches()))?;
        sift(&has_size, &|| "no such job with this sketch fits min_blocks and max_blocks".into())?;
        sift(&has_tools, &|| "such a job needs what allowed_blocks or allowed_conditions leaves out".into())?;
        sift(&has_grids, &|| "such a job needs a grid_count of 2 or more".into())?;
        Ok(jobs)
    }

    /// The toolbox of a task with this solution.
    pub fn toolbox_for(&self, solution: &Program) -> Toolbox {
        let mut toolbox =
            if self.needs_job { bounds::toolbox(self.domain, solution, &self.wishes) } else { self.toolbox.clone() };
        // A long job offers no work that it does not use, which also keeps its proof short.
        if self.needs_job && self.wishes.allowed_blocks.is_none() && solution.blocks() >= BLOCKS_OF_A_LONG_JOB {
            toolbox.blocks.retain(|&block| !block.as_action().is_some_and(Action::is_work) || solution.uses(block) > 0);
        }
        Toolbox { max_blocks: Some(solution.blocks()), ..toolbox }
    }

    /// The size of the smallest solution that could meet the request.
    pub fn fewest_blocks(&self) -> usize {
        let of_jobs = self.jobs.iter().filter(|_| self.needs_job).map(|job| job.blocks).min();
        of_jobs.unwrap_or(0).max(*self.blocks.start())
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
        self.bounds_moves() || self.layout.is_some() || self.example_moves.is_some() || self.sketch.fixes_details()
    }

    /// A maze that one grid can serve keeps one grid, and a layout is about one grid too.
    pub fn wants_hidden_grids(&self) -> bool {
        self.sketch.program().uses(Block::While) > 0
            && self.aim != Aim::Goal
            && !self.allow_shortcuts
            && !self.has_layout()
    }

    /// The code model sees neither a layout, nor bounds on the moves, nor the toolbox.
    pub fn is_unlike_training(&self) -> bool {
        self.bounds_moves() || self.has_layout() || self.has_odd_toolbox()
    }

    fn has_odd_toolbox(&self) -> bool {
        !self.toolbox.actions().eq(self.domain.default_actions())
            || !self.toolbox.conditions.iter().copied().eq(self.domain.default_conditions().sorted())
    }

    /// The flaws that no task of this request can be without. The paper's mode does not look for the newer two.
    pub fn forced_flaws(&self) -> FlawSet {
        let program = self.sketch.program();
        let can_work = program.actions().any(Action::is_work)
            || (self.sketch.has_action_holes() && self.toolbox.actions().any(Action::is_work));
        // A loop that does not move is of no use in a maze, so one beside a conditional is a stride.
        let holds = |body: &[Statement], wanted: fn(Block) -> bool| {
            statements_in(body).filter_map(Statement::block).any(wanted)
        };
        let mut loops = program.each_construct().filter(|construct| construct.head.block().is_loop());
        let nests_a_stride =
            loops.any(|outer| holds(&outer.body, Block::is_loop) && holds(&outer.body, Block::is_conditional));
        let is_maze = self.aim == Aim::Goal;
        [
            (Flaw::NoMarkers, self.aim == Aim::End && !can_work),
            (Flaw::Stride, is_maze && (self.allow_shortcuts || nests_a_stride || has_stride(program))),
            (Flaw::WastedTurn, self.allow_shortcuts),
        ]
        .into_iter()
        .filter_map(|(flaw, is_forced)| is_forced.then_some(flaw))
        .collect()
    }

    /// The flaws that the sketch, the layout or the toolbox may leave no way round.
    pub fn excusable_flaws(&self) -> FlawSet {
        if self.sketch.fixes_details() || self.has_layout() || self.has_odd_toolbox() {
            return Flaw::ALL.into_iter().collect();
        }
        // With three constructs, every flawless rule may be one that two can say.
        let is_crowded = self.sketch.program().constructs() > 2;
        [Flaw::Stride, Flaw::WastedTurn].into_iter().filter(|_| is_crowded).collect()
    }

    /// Whether anything but the sketch, the layout and the toolbox could be what rules out a flawless task.
    pub fn has_tight_bounds(&self) -> bool {
        let is_cramped = !self.has_layout() && self.size().is_some_and(|(rows, cols)| rows.min(cols) < AMPLE_SIDE);
        let has_few_blocks =
            self.wishes.max_blocks.is_some_and(|most| most < self.sketch.fewest_blocks() + AMPLE_SPARE_BLOCKS);
        is_cramped
            || (self.sketch.has_action_holes() && (has_few_blocks || self.wishes.min_blocks.is_some()))
            || self.bounds_moves()
            || !self.exclude.is_empty()
            || !self.answers.is_empty()
    }

    pub fn for_teaching(&self) -> Self {
        Self { allow_shortcuts: false, ..self.clone() }
    }

    /// The same sketch, layout and toolbox, with room to spare and no flaw excused.
    pub fn without_bounds(&self) -> Self {
        let layout = self.layout.clone().filter(|_| self.has_layout());
        let Wishes { allowed_blocks, allowed_conditions, allow_shortcuts, engine, .. } = self.wishes.clone();
        let layout = layout.or_else(|| Some(Layout::open(AMPLE_SIDE, AMPLE_SIDE)));
        let wishes =
            Wishes { layout, allowed_blocks, allowed_conditions, allow_shortcuts, engine, ..Wishes::default() };
        let unbounded = Self::new(self.domain, self.sketch.program().clone(), wishes);
        Self { excused_flaws: Some(FlawSet::default()), ..unbounded.expect("fewer bounds contradict less") }
    }

    /// Keeps a later task from repeating this one, and from having flaws that this one could do without.
    pub fn follow(&mut self, made: &Exercise, with_another_answer: bool) {
        self.exclude.insert(made.fingerprint);
        self.excused_flaws.get_or_insert_with(|| made.flaws.iter().copied().collect());
        let code = Bytecode::compile(&made.solution).filter(|_| with_another_answer);
        self.answers.extend(code.map(|code| (made.task.clone(), code)));
    }

    /// Whether the code solves a task that it must not.
    pub fn repeats_an_answer(&self, code: &Bytecode) -> bool {
        self.answers.iter().any(|(task, _)| code.solves(task, GoalRule::Touch))
    }

    pub fn unless_excluded(&self, exercise: Exercise) -> Verdict {
        let is_answered = self.answers.iter().any(|(_, code)| code.solves(&exercise.task, GoalRule::Touch));
        if is_answered || self.exclude.contains(&exercise.fingerprint) {
            Err(Rejection::Excluded)
        } else {
            Ok(exercise)
        }
    }
}

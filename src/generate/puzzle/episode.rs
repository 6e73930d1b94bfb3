//! One rollout: a walk on each grid of the task, as a series of two-way choices.
//!
//! Each answer to a test is tried up to the next test first. Only where both survive is there a choice to make.

use rand::RngExt;

use super::canvas::{Canvas, FREE};
use super::outlook::Outlook;
use super::solution::Solution;
use super::stage::{Leeway, Stage, Start, Starts};
use super::walk::{Carried, Ending, Pause, Walk};
use crate::blocks::flaws::FlawSet;
use crate::blocks::worlds::Aim;
use crate::blocks::{Board, Cell, Condition, Grid, MustMatch, Pose, Target, World};
use crate::generate::Random;
use crate::generate::plane::Point;

const MAX_CHOICES: usize = 1024;

/// All that is needed to play a rollout again. Candidates are kept in this form, and only the best become grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Script {
    starts: Starts,
    choices: [u64; MAX_CHOICES / 64],
    length: usize,
}

impl Script {
    pub fn has_choices(&self) -> bool {
        self.length > 0
    }

    /// Whether two scripts make the same puzzle, turned or not, when all starts are alike.
    pub fn same_choices(&self, other: &Self) -> bool {
        self.length == other.length && self.choices == other.choices
    }
}

/// A rollout that ended well.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    pub script: Script,
    /// The mean appeal of its routes. In the paper's mode, the score if the task proves valid and its markers change.
    pub worth: f32,
    pub flaws: FlawSet,
}

impl Find {
    /// The flaws that the rollout was allowed.
    pub fn tolerated(&self) -> FlawSet {
        self.script.starts[0].tolerated
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Choosing { condition: Condition, block: usize },
    Found,
    Failed,
}

#[derive(Clone)]
pub struct Episode {
    pub(super) walk: Walk,
    pub(super) canvas: Canvas,
    pub(super) grid: usize,
    pub(super) worth_sum: f32,
    /// For a model that is to choose: where finding leads, and where not finding does.
    pub(super) outlooks: Option<[Outlook; 2]>,
    script: Script,
    status: Status,
    teaches: bool,
    /// Steps taken, trials included, since [`Episode::take_work`].
    work: u64,
}

/// Hears of each grid as its walk ends.
type OnGrid<'a> = &'a mut dyn FnMut(&Canvas, Start, Ending);

impl Episode {
    /// An episode to be reused by [`Episode::restart`], so that rollouts allocate nothing.
    pub fn new(stage: &Stage, random: &mut Random) -> Self {
        let starts = stage.draw_starts(Leeway::default(), false, random);
        let mut canvas = Canvas::new(&stage.layout);
        let walk = Walk::begin(starts[0], Carried::default(), true, stage, &mut canvas);
        let script = Script { starts, choices: Default::default(), length: 0 };
        let (status, teaches) = (Status::Failed, stage.teaches);
        Self { walk, canvas, grid: 0, worth_sum: 0.0, outlooks: None, script, status, work: 0, teaches }
    }

    /// Has each later choice record what a model needs to see.
    pub fn watch(&mut self) {
        self.outlooks = Some([Outlook { walk: self.walk, pause: Pause::Over, rays: [0; 3] }; 2]);
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn find(&self) -> Option<Find> {
        let ending = self.walk.ending.filter(|_| self.status == Status::Found)?;
        let mean = self.worth_sum / (self.grid + 1) as f32;
        Some(Find {
            script: self.script,
            worth: if self.teaches { mean } else { mean.midpoint(1.0) },
            flaws: ending.flaws,
        })
    }

    /// The share of the needed branches that were taken: how near a failed rollout came.
    pub fn progress(&self, solution: &Solution) -> f32 {
        let all = super::solution::Branches::default().short_of(solution.needed);
        1.0 - self.walk.branches.short_of(solution.needed) as f32 / all.max(1) as f32
    }

    pub fn restart(&mut self, starts: Starts, solution: &Solution, stage: &Stage) {
        self.restart_with(starts, solution, stage, &mut |_, _, _| {});
    }

    /// Answers the pending test: whether it finds its path or marker.
    pub fn choose(&mut self, finds: bool, solution: &Solution, stage: &Stage) {
        self.choose_with(finds, solution, stage, &mut |_, _, _| {});
    }

    /// Plays on to the end by the toss of a coin.
    pub fn finish_at_random(&mut self, solution: &Solution, stage: &Stage, random: &mut Random) {
        while let Status::Choosing { condition, .. } = self.status {
            // A test that holds keeps a loop going, and a path ahead keeps a route straight: both score better.
            let is_loop_test = self.walk.cursor.is_at_loop(&solution.code);
            let holds = random.random_bool(if is_loop_test { 0.85 } else { 0.5 });
            self.choose(holds != condition.negated, solution, stage);
        }
    }

    /// Takes one answer as far as the next test, and back. Says whether it survives.
    #[inline]
    fn try_out(&mut self, condition: Condition, finds: bool, solution: &Solution, stage: &Stage) -> bool {
        let (mut trial, mark) = (self.walk, self.canvas.mark());
        let pause = trial.decide(condition, finds, solution, stage, &mut self.canvas);
        self.work += 3 + u64::from(trial.cursor.steps() - self.walk.cursor.steps());
        let worth = |walk: &Walk| walk.ending.map(|ending| ending.worth);
        let survives = pause != Pause::Over || worth(&trial) > worth(&self.walk);
        if let Some(outlooks) = self.outlooks.as_mut().filter(|_| survives) {
            outlooks[usize::from(!finds)] = Outlook::new(trial, pause, &self.canvas, stage);
        }
        self.canvas.rewind(mark);
        survives
    }

    fn restart_with(&mut self, starts: Starts, solution: &Solution, stage: &Stage, on_grid: OnGrid) {
        self.script = Script { starts, choices: Default::default(), length: 0 };
        (self.grid, self.worth_sum) = (0, 0.0);
        let carried = Carried { flaws: solution.flaws, has_bag: solution.tests_bag, ..Carried::default() };
        let pause = self.begin_grid(carried, solution, stage);
        self.settle(pause, solution, stage, on_grid);
    }

    fn choose_with(&mut self, finds: bool, solution: &Solution, stage: &Stage, on_grid: OnGrid) {
        let Status::Choosing { condition, .. } = self.status else { return };
        self.script.choices[self.script.length / 64] |= u64::from(finds) << (self.script.length % 64);
        self.script.length += 1;
        let pause = self.walk.decide(condition, finds, solution, stage, &mut self.canvas);
        self.settle(pause, solution, stage, on_grid);
    }

    fn begin_grid(&mut self, carried: Carried, solution: &Solution, stage: &Stage) -> Pause {
        let is_last = self.grid + 1 == stage.grid_count;
        self.walk = Walk::begin(self.script.starts[self.grid], carried, is_last, stage, &mut self.canvas);
        self.walk.advance(solution, stage, &mut self.canvas)
    }

    /// Goes on through forced answers and finished grids, to the next real choice or the end.
    fn settle(&mut self, mut pause: Pause, solution: &Solution, stage: &Stage, on_grid: OnGrid) {
        self.status = loop {
            if let Pause::Undecided { condition, block } = pause
                && self.script.length < MAX_CHOICES
            {
                let finds = self.try_out(condition, true, solution, stage);
                if finds && self.try_out(condition, false, solution, stage) {
                    break Status::Choosing { condition, block };
                }
                pause = self.walk.decide(condition, finds, solution, stage, &mut self.canvas);
                continue;
            }
            self.work += 20 + u64::from(self.walk.cursor.steps());
            let Some(ending) = self.walk.ending else { break Status::Failed };
            self.canvas.rewind(ending.mark);
            on_grid(&self.canvas, self.script.starts[self.grid], ending);
            self.worth_sum += ending.worth;
            if self.walk.is_last_grid {
                break Status::Found;
            }
            self.grid += 1;
            let Ending { branches, flaws, has_worked, bag, .. } = ending;
            pause = self.begin_grid(Carried { branches, flaws, has_worked, has_bag: bag.is_some() }, solution, stage);
        };
    }

    /// Plays a script again and makes its grids. `place` is given the rows or columns to spare around a route, and
    /// says how many go before it.
    pub fn grids(
        &mut self,
        script: &Script,
        solution: &Solution,
        stage: &Stage,
        mut place: impl FnMut(i8) -> i8,
    ) -> Vec<Grid> {
        let mut grids = Vec::with_capacity(stage.grid_count);
        let mut on_grid =
            |canvas: &Canvas, start, ending| grids.push(grid_of(canvas, start, ending, stage, &mut place));
        self.restart_with(script.starts, solution, stage, &mut on_grid);
        for index in 0..script.length {
            self.choose_with(script.choices[index / 64] >> (index % 64) & 1 == 1, solution, stage, &mut on_grid);
        }
        grids
    }
}

/// Whatever is still undecided becomes wall.
fn grid_of(canvas: &Canvas, start: Start, ending: Ending, stage: &Stage, place: &mut impl FnMut(i8) -> i8) -> Grid {
    let (board, bounds) = (&stage.layout.board, ending.bounds);
    let (rows, cols) = if stage.crops { (bounds.rows(), bounds.cols()) } else { (board.rows(), board.cols()) };
    let (first, last) = (bounds.first, bounds.last);
    let top = first.row - place(rows as i8 - 1 - (last.row - first.row));
    let left = first.col - place(cols as i8 - 1 - (last.col - first.col));
    let cell_of = |point: Point| Cell::new((point.row - top) as usize, (point.col - left) as usize);
    let mut before = Board::walled(rows, cols);
    let mut after = before.clone();
    for point in bounds.points().filter(|&point| canvas.has(point, FREE)) {
        let contents = canvas.contents(point);
        before.set_pile(cell_of(point), contents.at_start);
        after.set_pile(cell_of(point), contents.now);
    }
    let end = Pose { cell: cell_of(ending.at), facing: ending.facing };
    let target = match stage.aim {
        Aim::Goal => Target::Goal(end.cell),
        Aim::End => Target::End(World::new(after, end), MustMatch::ALL),
        Aim::Clearing | Aim::GoalOrClearing => Target::Cleared,
    };
    let avatar = Pose { cell: cell_of(start.at), facing: start.facing };
    Grid { start: World { board: before, avatar, bag: ending.bag }, target }
}

//! The record of one run on one grid.

use crate::blocks::bytecode::Test;
use crate::blocks::{Action, Bag, Block, Bytecode, Cell, GoalRule, Grid, Observer, Outcome, Pose, Program, World};

/// An action that succeeded, and what it left.
#[derive(Clone, Copy, Debug)]
pub struct TracedAction {
    pub block: usize,
    pub action: Action,
    pub pose: Pose,
    /// On the avatar's cell.
    pub amount: i16,
    pub bag: Bag,
}

#[derive(Clone, Debug)]
pub struct Trace {
    /// An endless run names the loop or call to blame, not the block at which the interpreter noticed.
    pub outcome: Outcome,
    pub start: Pose,
    pub steps: Vec<TracedAction>,
    pub last_world: World,
}

impl Trace {
    /// `code` is the compiled `program`.
    pub fn of(program: &Program, code: &Bytecode, grid: &Grid, rule: GoalRule) -> Self {
        let constructs = vec![Activity::default(); code.blocks()];
        let mut recorder = Recorder { steps: Vec::new(), clock: 0, constructs, last_call: None };
        let mut last_world = grid.start.clone();
        let outcome = match code.run_in(&mut last_world, grid, rule, &mut recorder) {
            Outcome::Endless { block } => Outcome::Endless { block: recorder.stuck_block(program).unwrap_or(block) },
            outcome => outcome,
        };
        Self { outcome, start: grid.start.avatar, steps: recorder.steps, last_world }
    }

    /// Under the end rule. A program with holes has none.
    pub fn on_grid(program: &Program, grid: &Grid) -> Option<Self> {
        Some(Self::of(program, &Bytecode::compile(program)?, grid, GoalRule::End))
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> + Clone + '_ {
        self.steps.iter().map(|step| step.action)
    }

    pub fn moves(&self) -> usize {
        self.actions().filter(|action| action.is_move()).count()
    }

    /// The start cell, then the cell after each move.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let moves = self.steps.iter().filter(|step| step.action.is_move());
        std::iter::once(self.start.cell).chain(moves.map(|step| step.pose.cell))
    }

    /// Where the avatar is after this many steps.
    pub fn pose_after(&self, steps: usize) -> Pose {
        self.steps[..steps].last().map_or(self.start, |step| step.pose)
    }

    /// How many steps the two runs take alike.
    pub fn agreement(&self, other: &Self) -> usize {
        self.actions().zip(other.actions()).take_while(|(own, other)| own == other).count()
    }

    /// The cells that are left with the wrong amount: those passed in their order, then the others, the nearest first.
    pub fn undone(&self, grid: &Grid) -> Vec<Cell> {
        let World { board, avatar, .. } = &self.last_world;
        let is_wrong = |&cell: &Cell| grid.wanted_amount(cell).is_some_and(|wanted| wanted != board.amount(cell));
        let mut first_visits = vec![usize::MAX; Cell::COUNT];
        for (visit, cell) in self.cells().enumerate() {
            first_visits[cell.index()] = first_visits[cell.index()].min(visit);
        }
        let distances = board.distances(avatar.cell);
        let ahead = board.step(avatar.cell, avatar.facing).unwrap_or(avatar.cell);
        let mut cells: Vec<Cell> = board.free_cells().filter(is_wrong).collect();
        cells.sort_by_key(|cell| (first_visits[cell.index()], distances[cell.index()], cell.distance(ahead)));
        cells
    }
}

struct Recorder {
    steps: Vec<TracedAction>,
    /// The steps of the run so far, tests included.
    clock: usize,
    constructs: Vec<Activity>,
    last_call: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Activity {
    is_running: bool,
    last_ended_at: usize,
}

impl Recorder {
    /// The innermost loop with a test that has not ended in the second half of the run.
    /// Failing that, a call where the program recurses, or else the outermost loop.
    fn stuck_block(&self, program: &Program) -> Option<usize> {
        let blocks: Vec<Block> = program.statements().filter_map(|statement| statement.block()).collect();
        let mut running =
            (0..blocks.len()).filter(|&index| self.constructs[index].is_running && blocks[index].is_loop());
        let is_stuck =
            |&index: &usize| blocks[index] != Block::Repeat && self.constructs[index].last_ended_at <= self.clock / 2;
        running.clone().rfind(is_stuck).or(self.last_call.filter(|_| program.recurses())).or(running.next())
    }
}

impl Observer for Recorder {
    fn acted(&mut self, block: usize, action: Action, world: &World) {
        self.clock += 1;
        let amount = world.board.amount(world.avatar.cell);
        self.steps.push(TracedAction { block, action, pose: world.avatar, amount, bag: world.bag });
    }

    fn branched(&mut self, block: usize, _test: Test, taken: bool, _world: &World) {
        self.clock += 1;
        self.constructs[block].is_running = taken;
        if !taken {
            self.constructs[block].last_ended_at = self.clock;
        }
    }

    fn called(&mut self, block: usize, _definition: usize) {
        self.last_call = Some(block);
    }
}

//! What one run did on one grid: the record behind the score, the flaws and the fingerprint.

use super::bytecode::{Bytecode, Test};
use super::geometry::{Cell, Direction, MAX_SIDE};
use super::grid::{Grid, World};
use super::interpreter::{GoalRule, Observer, Outcome};
use super::task::Setup;
use super::vocabulary::Action;

/// The counts that quality is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub moves: u16,
    pub turns: u16,
    pub segments: u16,
    pub long_segments: u16,
    pub spins: u16,
    /// The latest move or turn, and how often it has come in a row.
    streak: Option<(Action, u16)>,
}

impl Counters {
    #[inline]
    pub fn count(&mut self, action: Action) {
        if action.is_work() {
            return;
        }
        let length = self.streak.filter(|(last, _)| *last == action).map_or(1, |(_, length)| length + 1);
        self.streak = Some((action, length));
        self.moves += u16::from(action.is_move());
        self.turns += u16::from(action.is_turn());
        self.spins += u16::from(action.is_turn() && length == 3);
    }

    /// Counts a newly visited cell that joins runs of `before` and `after` visited cells in its row or column.
    #[inline]
    pub fn join_runs(&mut self, before: u32, after: u32) {
        let joined = |count: u16, least: u32| {
            count + u16::from(before + 1 + after >= least) - u16::from(before >= least) - u16::from(after >= least)
        };
        self.segments = joined(self.segments, 3);
        self.long_segments = joined(self.long_segments, 5);
    }

    /// Moves, turns, segments, long segments and spins, each as a share of what counts in full on this size of grid.
    pub fn shares(&self, longer_side: usize) -> [f64; 5] {
        let n = longer_side as f64;
        let share = |count: u16, full: f64| (f64::from(count) / full).min(1.0);
        [
            share(self.moves, 2.0 * n),
            share(self.turns, n),
            share(self.segments, n / 2.0),
            share(self.long_segments, n / 3.0),
            share(self.spins, n / 2.0),
        ]
    }

    pub fn quality(&self, longer_side: usize) -> f64 {
        let [moves, turns, segments, long_segments, spins] = self.shares(longer_side);
        3.0 / 16.0 * (moves + turns + segments + long_segments) + (1.0 - spins) / 4.0
    }
}

/// The directions, as bits, in which tests have found a free cell since the last move.
#[derive(Clone, Copy, Debug, Default)]
pub struct FoundPaths(u8);

impl FoundPaths {
    #[inline]
    pub fn add(&mut self, direction: Direction) {
        self.0 |= 1 << direction as u8;
    }

    /// Adds what a test found. A negated test finds the cell too.
    #[inline]
    pub fn note(&mut self, test: Test, taken: bool, world: &World) {
        if let Test::Condition(condition) = test
            && taken != condition.negated
            && let Some(direction) = condition.sensor.side(world.avatar.facing)
        {
            self.add(direction);
        }
    }

    /// Whether a move in this direction would enter none of the cells found.
    #[inline]
    pub fn ignored_by(self, direction: Direction) -> bool {
        self.0 != 0 && self.0 & (1 << direction as u8) == 0
    }
}

/// The turns since the last move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turning {
    count: u8,
    left: bool,
    right: bool,
}

impl Turning {
    #[inline]
    pub fn add(&mut self, turn: Action) {
        self.count = self.count.saturating_add(1);
        self.left |= turn == Action::TurnLeft;
        self.right |= turn == Action::TurnRight;
    }

    /// Whether they go both ways, or are more than any turn takes.
    #[inline]
    pub fn is_wasteful(self, has_one_turn: bool) -> bool {
        (self.left && self.right) || self.count > 2 + u8::from(has_one_turn)
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    pub outcome: Outcome,
    /// The start cell, then the cell after each move.
    pub cells: Vec<Cell>,
    pub counters: Counters,
    pub crosses: bool,
    pub ignores_test: bool,
    /// The most wasteful turning on any one cell.
    pub worst_turning: Turning,
    turning: Turning,
    /// For each block, whether it ran.
    pub ran: Vec<bool>,
    found: FoundPaths,
    visited_in_row: [u64; MAX_SIDE],
    visited_in_col: [u64; MAX_SIDE],
}

impl Route {
    /// Runs the code under the end rule.
    pub fn of(code: &Bytecode, grid: &Grid) -> Self {
        let mut route = Self::starting_at(grid.start.avatar.cell, code.blocks());
        route.outcome = code.run(grid, GoalRule::End, &mut route);
        if let Outcome::Crashed { block, .. } = route.outcome {
            route.ran[block] = true;
        }
        route
    }

    pub fn on_each_grid(code: &Bytecode, task: &Setup) -> Vec<Self> {
        task.grids.iter().map(|grid| Self::of(code, grid)).collect()
    }

    pub(super) fn starting_at(start: Cell, blocks: usize) -> Self {
        let mut route = Self {
            outcome: Outcome::WrongResult,
            cells: Vec::with_capacity(64),
            counters: Counters::default(),
            crosses: false,
            ignores_test: false,
            worst_turning: Turning::default(),
            turning: Turning::default(),
            ran: vec![false; blocks],
            found: FoundPaths::default(),
            visited_in_row: [0; MAX_SIDE],
            visited_in_col: [0; MAX_SIDE],
        };
        route.enter(start);
        route
    }

    pub fn moves(&self) -> usize {
        self.cells.len() - 1
    }

    fn enter(&mut self, cell: Cell) {
        self.cells.push(cell);
        let (row, col) = (cell.row(), cell.col());
        if self.visited_in_row[row] >> col & 1 == 1 {
            self.crosses = true;
            return;
        }
        for (line, place) in [(&mut self.visited_in_row[row], col), (&mut self.visited_in_col[col], row)] {
            let before = (*line << 1 << (63 - place)).leading_ones();
            self.counters.join_runs(before, (*line >> (place + 1)).trailing_ones());
            *line |= 1 << place;
        }
    }
}

impl Observer for Route {
    fn acted(&mut self, block: usize, action: Action, world: &World) {
        self.ran[block] = true;
        self.counters.count(action);
        if let Some(direction) = self.cells.last().and_then(|cell| cell.direction_to(world.avatar.cell)) {
            self.ignores_test |= std::mem::take(&mut self.found).ignored_by(direction);
            self.turning = Turning::default();
            self.enter(world.avatar.cell);
        } else if action.is_turn() {
            self.turning.add(action);
            let waste = |turning: &Turning| (turning.is_wasteful(true), turning.count);
            self.worst_turning = std::cmp::max_by_key(self.worst_turning, self.turning, waste);
        }
    }

    fn called(&mut self, block: usize, definition: usize) {
        (self.ran[block], self.ran[definition]) = (true, true);
    }

    fn branched(&mut self, block: usize, test: Test, taken: bool, world: &World) {
        self.ran[block] = true;
        self.found.note(test, taken, world);
    }
}

//! Symbolic execution on one grid. It runs until a test meets something undecided, and refuses flaws as they arise.

use super::canvas::{Bounds, Canvas, FREE, Mark, NOT_GOAL, Pile, Point, VISITED, WALL};
use super::solution::{Branches, Solution};
use super::stage::{Stage, Start};
use crate::blocks::bytecode::{Cursor, Instruction, MAX_STEPS, Test};
use crate::blocks::flaws::FlawSet;
const MAX_MARKERS: u8 = 99;
use crate::blocks::route::{Counters, FoundPaths};
use crate::blocks::{Action, Condition, Direction, Domain, Flaw};

/// More turns than this on one cell is a loop that spins for ever.
const MAX_TURNS_IN_PLACE: u8 = 8;
/// Enough for a `Repeat(10)` whose tests all fail.
const MAX_TESTS_WITHOUT_ACTION: u8 = 48;
/// Tests stop finding more markers at one digit.
const MAX_TESTED_PILE: u8 = 9;

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A test must be told what it finds.
    Undecided { condition: Condition, block: usize },
    /// It ended, crashed or broke a rule. [`Walk::ending`] holds the best place at which it could have ended well.
    Over,
}

/// A place at which the grid can end.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub at: Point,
    pub facing: Direction,
    pub bounds: Bounds,
    pub mark: Mark,
    pub branches: Branches,
    pub flaws: FlawSet,
    pub changed_markers: bool,
    pub quality: f32,
}

/// What a grid takes over from the grids before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carried {
    pub branches: Branches,
    pub flaws: FlawSet,
    pub changed_markers: bool,
}

/// Small enough to copy, so that a copy and a [`Mark`] undo any number of steps.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub cursor: Cursor,
    pub at: Point,
    pub facing: Direction,
    /// Around every free cell.
    pub bounds: Bounds,
    pub counters: Counters,
    pub branches: Branches,
    pub ending: Option<Ending>,
    pub found: FoundPaths,
    pub is_last_grid: bool,
    start: Start,
    /// The touch rule ends a maze's run at its last move.
    branches_at_move: Branches,
    flaws: FlawSet,
    changed_piles: u16,
    turns_in_place: u8,
    idle_tests: u8,
}

/// The walk cannot go on.
struct Dead;

impl Walk {
    pub fn begin(start: Start, carried: Carried, is_last_grid: bool, stage: &Stage, canvas: &mut Canvas) -> Self {
        canvas.clear();
        canvas.add(start.at, FREE | VISITED);
        Self {
            cursor: Cursor::default(),
            at: start.at,
            facing: start.facing,
            bounds: stage.anchor.unwrap_or(Bounds { first: start.at, last: start.at }),
            counters: Counters::default(),
            branches: carried.branches,
            ending: None,
            found: FoundPaths::default(),
            is_last_grid,
            start,
            branches_at_move: carried.branches,
            flaws: carried.flaws,
            changed_piles: carried.changed_markers.into(),
            turns_in_place: 0,
            idle_tests: 0,
        }
    }

    /// The points that may still be made free.
    #[inline]
    pub fn reach(&self) -> Bounds {
        self.bounds.reach(self.start.rows, self.start.cols)
    }

    pub fn origin(&self) -> Point {
        self.start.at
    }

    pub fn has_changed_markers(&self) -> bool {
        self.changed_piles > 0
    }

    pub fn advance(&mut self, solution: &Solution, stage: &Stage, canvas: &mut Canvas) -> Pause {
        self.run(solution, stage, canvas).unwrap_or(Pause::Over)
    }

    /// Decides whether the pending test finds its path or marker, and advances.
    pub fn decide(
        &mut self,
        condition: Condition,
        finds: bool,
        solution: &Solution,
        stage: &Stage,
        canvas: &mut Canvas,
    ) -> Pause {
        match condition.sensor.side(self.facing).map(|direction| self.at.step(direction, 1)) {
            Some(point) if !finds => canvas.add(point, WALL),
            Some(point) => {
                if self.open(point, stage, canvas).is_err() {
                    return Pause::Over;
                }
            }
            None => {
                let pile = canvas.pile(self.at);
                canvas.set_pile(
                    self.at,
                    Pile { at_start: pile.at_start + u8::from(finds), now: finds.into(), settled: !finds },
                );
            }
        }
        self.advance(solution, stage, canvas)
    }

    fn run(&mut self, solution: &Solution, stage: &Stage, canvas: &mut Canvas) -> Result<Pause, Dead> {
        while self.cursor.steps() < MAX_STEPS && self.idle_tests < MAX_TESTS_WITHOUT_ACTION {
            match self.cursor.next(&solution.code) {
                Instruction::Act { action, .. } => {
                    self.act(action, stage, canvas)?;
                    self.cursor.acted();
                }
                Instruction::Branch { test, block } => {
                    let taken = match test {
                        Test::RoundsLeft(slot) => self.cursor.rounds_left(slot) > 0,
                        Test::AwayFromGoal => self.goes_on(solution, stage, canvas)?,
                        Test::Condition(condition) => match self.sense(condition, canvas) {
                            Some(finds) => finds != condition.negated,
                            None => return Ok(Pause::Undecided { condition, block }),
                        },
                    };
                    self.cursor.branch(&solution.code, taken);
                    self.branches.take(block, taken);
                    self.idle_tests += 1;
                }
                _ => {
                    self.offer_ending(solution, stage, canvas);
                    break;
                }
            }
        }
        Ok(Pause::Over)
    }

    /// An open goal is no decision: the walk goes on while it can gain, and the goal is put at its best round.
    fn goes_on(&mut self, solution: &Solution, stage: &Stage, canvas: &mut Canvas) -> Result<bool, Dead> {
        if let Some(goal) = stage.goal {
            return Ok(self.at != goal);
        }
        if !canvas.has(self.at, NOT_GOAL) {
            self.offer_ending(solution, stage, canvas);
            canvas.add(self.at, NOT_GOAL);
        }
        let sated = |ending: Ending| ending.quality >= 1.0 || usize::from(self.counters.moves) >= stage.ample_moves;
        // A route that goes round in a circle finds no new place for the goal.
        let is_circling = usize::from(self.counters.moves) >= 4 * stage.ample_moves;
        if self.ending.is_some_and(sated) || is_circling { Err(Dead) } else { Ok(true) }
    }

    fn offer_ending(&mut self, solution: &Solution, stage: &Stage, canvas: &Canvas) {
        let is_maze = stage.domain == Domain::Maze;
        let branches = if is_maze && stage.for_proof { self.branches_at_move } else { self.branches };
        let mut flaws = self.flaws;
        if self.is_last_grid && !is_maze && !self.has_changed_markers() {
            flaws.insert(Flaw::NoMarkers);
        }
        let acceptable = usize::from(self.counters.moves) >= stage.min_moves
            && (!is_maze || (self.at != self.start.at && stage.goal.is_none_or(|goal| goal == self.at)))
            && (!self.is_last_grid || branches.short_of(solution.needed) == 0)
            && flaws.is_within(self.start.tolerated);
        if !acceptable {
            return;
        }
        let quality = self.counters.quality(stage.side) as f32;
        if self.ending.is_none_or(|ending| quality > ending.quality) {
            let (Self { at, facing, bounds, .. }, mark, changed_markers) =
                (*self, canvas.mark(), self.has_changed_markers());
            self.ending = Some(Ending { at, facing, bounds, mark, branches, flaws, changed_markers, quality });
        }
    }

    /// What a test finds, if that is decided.
    #[inline]
    fn sense(&mut self, condition: Condition, canvas: &mut Canvas) -> Option<bool> {
        let Some(direction) = condition.sensor.side(self.facing) else {
            let pile = canvas.pile(self.at);
            if pile.now == 0 && !pile.settled && pile.at_start >= MAX_TESTED_PILE {
                canvas.set_pile(self.at, Pile { settled: true, ..pile });
                return Some(false);
            }
            return (pile.now > 0 || pile.settled).then_some(pile.now > 0);
        };
        let point = self.at.step(direction, 1);
        if canvas.has(point, FREE) {
            self.found.add(direction);
            return Some(true);
        }
        (canvas.has(point, WALL) || !self.reach().contains(point)).then_some(false)
    }

    #[inline]
    fn act(&mut self, action: Action, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        self.idle_tests = 0;
        self.counters.count(action);
        match action {
            Action::Move => self.step(stage, canvas),
            Action::PickMarker | Action::PutMarker => self.change_pile(action, canvas),
            _ => {
                self.facing = if action == Action::TurnLeft { self.facing.left() } else { self.facing.right() };
                self.turns_in_place += 1;
                if self.turns_in_place > MAX_TURNS_IN_PLACE { Err(Dead) } else { Ok(()) }
            }
        }
    }

    fn step(&mut self, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        let point = self.at.step(self.facing, 1);
        if usize::from(self.counters.moves) > stage.max_moves || stage.goal == Some(self.at) {
            return Err(Dead);
        }
        if std::mem::take(&mut self.found).ignored_by(self.facing) {
            self.incur(Flaw::IgnoredTest)?;
        }
        if !canvas.has(point, FREE) {
            if canvas.has(point, WALL) || !self.reach().contains(point) {
                return Err(Dead);
            }
            self.open(point, stage, canvas)?;
        } else if stage.domain == Domain::Maze && self.touches_route(point, canvas) {
            self.incur(Flaw::Detour)?;
        }
        if canvas.has(point, VISITED) {
            self.incur(Flaw::Crossing)?;
        } else {
            for direction in [Direction::North, Direction::East] {
                let run = |direction| canvas.run_length(point, direction, VISITED);
                self.counters.join_runs(run(direction), run(direction.turned(2)));
            }
            canvas.add(point, VISITED);
        }
        self.at = point;
        self.branches_at_move = self.branches;
        self.turns_in_place = 0;
        Ok(())
    }

    /// Makes an undecided neighbour of the avatar free.
    fn open(&mut self, point: Point, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        if stage.domain == Domain::Maze {
            let in_square = |direction: Direction| {
                let (side, next_side) = (point.step(direction, 1), point.step(direction.right(), 1));
                canvas.has(side, FREE)
                    && canvas.has(next_side, FREE)
                    && canvas.has(side.step(direction.right(), 1), FREE)
            };
            if Direction::ALL.into_iter().any(in_square) {
                self.incur(Flaw::OpenArea)?;
            } else if self.touches_route(point, canvas) {
                self.incur(Flaw::Detour)?;
            }
        }
        canvas.add(point, FREE);
        self.bounds = self.bounds.including(point);
        Ok(())
    }

    /// Whether a neighbour of the avatar also borders an earlier cell of the route.
    #[inline]
    fn touches_route(&self, point: Point, canvas: &Canvas) -> bool {
        Direction::ALL.into_iter().filter(|&direction| canvas.has(point.step(direction, 1), VISITED)).count() > 1
    }

    fn change_pile(&mut self, action: Action, canvas: &mut Canvas) -> Result<(), Dead> {
        let before = canvas.pile(self.at);
        let mut pile = before;
        match action {
            Action::PutMarker if pile.now < MAX_MARKERS => pile.now += 1,
            Action::PickMarker if pile.now > 0 => pile.now -= 1,
            // The marker turns out to have been there from the start.
            Action::PickMarker if !pile.settled && pile.at_start < MAX_MARKERS => pile.at_start += 1,
            _ => return Err(Dead),
        }
        self.changed_piles += u16::from(pile.now != pile.at_start);
        self.changed_piles -= u16::from(before.now != before.at_start);
        canvas.set_pile(self.at, pile);
        Ok(())
    }

    #[inline]
    fn incur(&mut self, flaw: Flaw) -> Result<(), Dead> {
        self.flaws.insert(flaw);
        if self.start.tolerated.contains(flaw) { Ok(()) } else { Err(Dead) }
    }
}

//! Symbolic execution on one grid. It runs until a test meets something undecided, and refuses flaws as they arise.

use super::canvas::{Canvas, Contents, FREE, Mark, NOT_GOAL, VISITED, WALL};
use super::solution::{Branches, Solution};
use super::stage::{Stage, Start};
use crate::blocks::bytecode::{Cursor, Instruction, MAX_STEPS, Test};
use crate::blocks::flaws::FlawSet;
use crate::blocks::route::{Counters, FoundPaths, Turning};
use crate::blocks::things::{Bag, MAX_AMOUNT};
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Condition, Direction, Flaw, Look, Pile, Sensor, Work};
use crate::generate::plane::{Bounds, Point};
use crate::generate::taste::Silhouette;

/// More turns than this on one cell is a loop that spins for ever.
const MAX_TURNS_IN_PLACE: u8 = 8;
/// Enough for a `Repeat(10)` whose tests all fail.
const MAX_TESTS_WITHOUT_ACTION: u8 = 48;
/// On a grid with fewer, a loop that walks has nothing to show.
const FEWEST_MOVES_OF_A_WALK: usize = 2;
/// What a route loses where a loop goes round only twice.
const COST_OF_NO_PATTERN: f32 = 0.3;
/// For each move that a route lacks before its loops pay.
const COST_OF_A_MISSING_MOVE: f32 = 0.2;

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
    /// At the start.
    pub bag: Bag,
    pub branches: Branches,
    pub flaws: FlawSet,
    pub has_worked: bool,
    /// Its appeal, or in the paper's mode its quality.
    pub worth: f32,
}

/// What is decided so far of a bag that the solution tests.
#[derive(Clone, Copy, Debug, Default)]
struct Supplies {
    at_start: u32,
    now: u32,
    /// Whether a test has found it empty, so that nothing more can have been in it from the start.
    is_barred: bool,
}

impl Supplies {
    fn with_one_more(self) -> Self {
        Self { at_start: self.at_start + 1, now: self.now + 1, ..self }
    }
}

/// What a grid takes over from the grids before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carried {
    pub branches: Branches,
    pub flaws: FlawSet,
    pub has_worked: bool,
    pub has_bag: bool,
}

/// Small enough to copy, so that a copy and a [`Mark`] undo any number of steps.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub cursor: Cursor,
    /// Where the function in hand was called. A generated function calls no other.
    caller: Cursor,
    pub at: Point,
    pub facing: Direction,
    /// Around every free cell.
    pub bounds: Bounds,
    pub counters: Counters,
    pub branches: Branches,
    pub ending: Option<Ending>,
    pub found: FoundPaths,
    pub is_last_grid: bool,
    pub start: Start,
    pub silhouette: Silhouette,
    /// The touch rule ends a maze's run at its last move.
    branches_at_move: Branches,
    flaws: FlawSet,
    changed_piles: u16,
    /// The cells that hold something now.
    uncleared: i16,
    /// `None` for an endless bag.
    bag: Option<Supplies>,
    turning: Turning,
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
            bounds: stage.anchor.unwrap_or(Bounds::of(start.at)),
            counters: Counters::default(),
            branches: carried.branches,
            ending: None,
            found: FoundPaths::default(),
            is_last_grid,
            start,
            branches_at_move: carried.branches,
            flaws: carried.flaws,
            changed_piles: carried.has_worked.into(),
            uncleared: stage.fixed_piles,
            bag: carried.has_bag.then(Supplies::default),
            turning: Turning::default(),
            silhouette: Silhouette::default(),
            caller: Cursor::default(),
            idle_tests: 0,
        }
    }

    /// The points that may still be made free.
    #[inline]
    pub fn reach(&self) -> Bounds {
        self.bounds.reach(self.start.rows, self.start.cols)
    }

    /// How the route so far would rank.
    pub fn worth(&self, solution: &Solution, stage: &Stage) -> f32 {
        if !stage.teaches {
            return self.counters.quality(stage.side) as f32;
        }
        let lacks_pattern = self.is_last_grid && self.branches_at_move.lacks_a_pattern(solution.needed);
        self.silhouette.appeal(self.start.ideal_moves.into(), solution.is_steered)
            - COST_OF_NO_PATTERN * f32::from(lacks_pattern)
            - COST_OF_A_MISSING_MOVE * f32::from(solution.moves_for_its_loops.saturating_sub(self.counters.moves))
    }

    pub fn has_worked(&self) -> bool {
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
        match (condition.sensor, condition.sensor.side(self.facing).map(|side| self.at.step(side, 1))) {
            (_, Some(point)) if !finds => canvas.add(point, WALL),
            (_, Some(point)) if self.open(point, stage, canvas).is_err() => return Pause::Over,
            (Sensor::Look(look), _) => {
                let contents = canvas.contents(self.at);
                let stocked = self.stocked_for(look, contents, stage).filter(|_| finds);
                self.set_contents(contents, stocked.unwrap_or_else(|| barred_from(look, contents, stage)), canvas);
            }
            (Sensor::Bag, _) if finds => self.bag = self.bag.map(Supplies::with_one_more),
            (Sensor::Bag, _) => self.bag = self.bag.map(|bag| Supplies { is_barred: true, ..bag }),
            _ => {}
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
                        Test::Condition(condition) => match self.sense(condition.sensor, stage, canvas) {
                            Some(finds) => finds != condition.negated,
                            None => return Ok(Pause::Undecided { condition, block }),
                        },
                    };
                    self.cursor.branch(&solution.code, taken);
                    self.branches.take(block, taken);
                    self.idle_tests += 1;
                }
                Instruction::Call { .. } => {
                    self.caller = self.cursor;
                    self.cursor.call(&solution.code);
                }
                Instruction::Return => self.cursor.resume(self.caller),
                Instruction::End => {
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
        let (moves, ample) = (usize::from(self.counters.moves), stage.ample_moves(self.start));
        let sated = |ending: Ending| ending.worth >= 1.0 || moves >= ample;
        // A route that goes round in a circle finds no new place for the goal.
        let is_circling = moves >= 4 * ample.max(stage.side);
        if self.ending.is_some_and(sated) || is_circling { Err(Dead) } else { Ok(true) }
    }

    fn offer_ending(&mut self, solution: &Solution, stage: &Stage, canvas: &Canvas) {
        let has_goal = stage.aim == Aim::Goal;
        let branches = if has_goal && stage.teaches { self.branches_at_move } else { self.branches };
        let mut flaws = self.flaws;
        let is_idle = self.is_last_grid && !self.has_worked();
        if is_idle && stage.aim == Aim::End {
            flaws.insert(Flaw::NoMarkers);
        }
        let is_solved = match stage.aim {
            Aim::Goal => self.at != self.start.at && stage.goal.is_none_or(|goal| goal == self.at),
            Aim::End => true,
            Aim::Clearing | Aim::GoalOrClearing => self.uncleared == 0 && !is_idle,
        };
        let to_be_seen = if solution.roams && !stage.takes_poor_grids { FEWEST_MOVES_OF_A_WALK } else { 0 };
        let acceptable = is_solved
            && usize::from(self.counters.moves) >= to_be_seen.min(stage.max_moves).max(stage.min_moves)
            && (!self.is_last_grid || branches.short_of(solution.needed) == 0)
            && flaws.is_within(self.start.tolerated);
        if !acceptable {
            return;
        }
        let worth = self.worth(solution, stage);
        if self.ending.is_none_or(|ending| worth > ending.worth) {
            let (Self { at, facing, bounds, .. }, mark, has_worked) = (*self, canvas.mark(), self.has_worked());
            let bag = self.bag.map(|bag| bag.at_start);
            self.ending = Some(Ending { at, facing, bounds, mark, bag, branches, flaws, has_worked, worth });
        }
    }

    /// What a test finds, if that is decided.
    #[inline]
    fn sense(&mut self, sensor: Sensor, stage: &Stage, canvas: &mut Canvas) -> Option<bool> {
        let direction = match (sensor, sensor.side(self.facing)) {
            (_, Some(direction)) => direction,
            (Sensor::Look(look), _) => {
                let contents = canvas.contents(self.at);
                if look.sees(contents.now) {
                    return Some(true);
                }
                let is_open = self.stocked_for(look, contents, stage).is_some();
                return (!is_open)
                    .then(|| canvas.set_contents(self.at, barred_from(look, contents, stage)))
                    .map(|()| false);
            }
            (Sensor::Facing(direction), _) => return Some(direction == self.facing),
            _ => return self.bag.map_or(Some(true), |bag| (bag.now > 0 || bag.is_barred).then_some(bag.now > 0)),
        };
        let point = self.at.step(direction, 1);
        if canvas.has(point, FREE) {
            self.found.add(direction);
            return Some(true);
        }
        (canvas.has(point, WALL) || !self.reach().contains(point)).then_some(false)
    }

    /// The cell with one more thing on it from the start, such that the test finds it.
    fn stocked_for(&self, look: &Look, contents: Contents, stage: &Stage) -> Option<Contents> {
        let stocked = (0..stage.things.len()).filter_map(|thing| stocked(contents, thing, stage));
        stocked.filter(|more| more.at_start.amount.abs() <= self.start.largest_pile).find(|more| look.sees(more.now))
    }

    #[inline]
    fn act(&mut self, action: Action, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        self.idle_tests = 0;
        self.counters.count(action);
        self.silhouette.add(action);
        let motion = action.motion(self.facing);
        self.facing = motion.facing;
        match (action.work(), motion.step) {
            (Some(work), _) => self.work(work, stage, canvas),
            (_, Some(direction)) => self.step(direction, stage, canvas),
            _ if self.turning.count() == MAX_TURNS_IN_PLACE => Err(Dead),
            _ => {
                self.turning.add(action);
                if self.turning.is_wasteful(stage.has_one_turn) { self.incur(Flaw::WastedTurn) } else { Ok(()) }
            }
        }
    }

    fn step(&mut self, direction: Direction, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        let point = self.at.step(direction, 1);
        if usize::from(self.counters.moves) > stage.max_moves || stage.goal == Some(self.at) {
            return Err(Dead);
        }
        if std::mem::take(&mut self.found).ignored_by(direction) {
            self.incur(Flaw::IgnoredTest)?;
        }
        if !canvas.has(point, FREE) {
            if canvas.has(point, WALL) || !self.reach().contains(point) {
                return Err(Dead);
            }
            self.open(point, stage, canvas)?;
        } else if stage.is_maze() && self.touches_route(point, canvas) {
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
        self.turning = Turning::default();
        Ok(())
    }

    /// Makes an undecided neighbour of the avatar free.
    fn open(&mut self, point: Point, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        if stage.is_maze() {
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

    fn work(&mut self, work: &Work, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        let before = canvas.contents(self.at);
        // What the work clears away turns out to have been there from the start.
        let is_missing = |&(unit, own): &(Pile, &Work)| own == work && before.now.amount * unit.amount <= 0;
        let ready =
            stage.things.iter().position(is_missing).and_then(|thing| stocked(before, thing, stage)).unwrap_or(before);
        let is_short = |bag: Supplies| bag.now == 0 && work.change > 0 && !bag.is_barred;
        let bag = self.bag.map(|bag| if is_short(bag) { bag.with_one_more() } else { bag });
        let (now, held) = work.apply(ready.now, bag.map(|bag| bag.now)).map_err(|_| Dead)?;
        self.bag = bag.zip(held).map(|(bag, now)| Supplies { now, ..bag });
        self.set_contents(before, Contents { now, ..ready }, canvas);
        Ok(())
    }

    fn set_contents(&mut self, before: Contents, after: Contents, canvas: &mut Canvas) {
        self.changed_piles += u16::from(after.now != after.at_start);
        self.changed_piles -= u16::from(before.now != before.at_start);
        self.uncleared += i16::from(after.now.amount != 0) - i16::from(before.now.amount != 0);
        canvas.set_contents(self.at, after);
    }

    #[inline]
    fn incur(&mut self, flaw: Flaw) -> Result<(), Dead> {
        self.flaws.insert(flaw);
        if self.start.tolerated.contains(flaw) { Ok(()) } else { Err(Dead) }
    }
}

/// The cell with one more of a thing on it from the start, unless a test or another thing has ruled that out.
fn stocked(contents: Contents, thing: usize, stage: &Stage) -> Option<Contents> {
    let (Contents { at_start, now, barred }, (unit, _)) = (contents, stage.things[thing]);
    let is_alike = at_start.amount == 0 || (at_start.kind == unit.kind && at_start.amount.signum() == unit.amount);
    let more = |pile: Pile| Pile { amount: pile.amount + unit.amount, ..unit };
    (barred >> thing & 1 == 0 && is_alike && at_start.amount.abs() < MAX_AMOUNT).then(|| Contents {
        at_start: more(at_start),
        now: more(now),
        barred,
    })
}

/// The cell once the test has found nothing on it.
fn barred_from(look: &Look, contents: Contents, stage: &Stage) -> Contents {
    let seen = stage.things.iter().enumerate().filter(|(_, (unit, _))| look.sees(*unit));
    Contents { barred: seen.fold(contents.barred, |barred, (thing, _)| barred | 1 << thing), ..contents }
}

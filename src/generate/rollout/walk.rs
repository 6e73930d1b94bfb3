//! Symbolic execution on one grid. It runs until a test meets something undecided, and refuses flaws as they arise.

use super::canvas::{Canvas, Contents, FREE, Mark, NOT_GOAL, VISITED, WALL};
use super::cues::Progress;
use super::plan::{Branches, Plan};
use super::plane::{Bounds, Point};
use super::stage::{Stage, Start};
use crate::blocks::bytecode::{Cursor, Instruction, MAX_STEPS, Test};
use crate::blocks::flaws::FlawSet;
use crate::blocks::route::{Counters, FoundPaths, Turning};
use crate::blocks::things::{Bag, MAX_AMOUNT};
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Condition, Direction, Flaw, Look, Pile, Sensor, Work};
use crate::generate::ranking::{Ranking, Silhouette};

/// More tests and turns than this on one cell is a loop that goes on for ever. A `Repeat(10)` whose tests all fail has fewer.
const MAX_IDLE_STEPS: u8 = 48;
/// What a route loses where a loop goes round only twice.
const COST_OF_NO_PATTERN: f32 = 0.3;
/// For each move that a route lacks before its loops pay.
const COST_OF_A_MISSING_MOVE: f32 = 0.2;
/// What a job's grid loses for each time that a branch is not taken on it.
const COST_OF_AN_IDLE_BRANCH: f32 = 0.1;

/// A test that must be told whether it finds its path or thing.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub condition: Condition,
    pub block: usize,
    /// That it does, where a job has a say.
    pub odds: Option<f32>,
}

impl Question {
    /// The answer, where the job leaves no choice.
    pub fn settled(self) -> Option<bool> {
        self.odds.filter(|odds| odds.fract() == 0.0).map(|odds| odds == 1.0)
    }

    pub fn prior_logit(self) -> f32 {
        self.odds.map_or(0.0, |odds| (odds / (1.0 - odds)).ln())
    }
}

/// A place at which the grid can end.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub at: Point,
    pub facing: Direction,
    pub bounds: Bounds,
    pub mark: Mark,
    pub carried: Carried,
    pub worth: f32,
}

/// What a grid takes over from the grids before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carried {
    pub branches: Branches,
    pub flaws: FlawSet,
    pub has_worked: bool,
}

/// Small enough to copy, so that a copy and a [`Mark`] undo any number of steps.
#[derive(Clone, Copy, Debug, Default)]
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
    /// The best place so far at which it could end well.
    pub ending: Option<Ending>,
    pub found: FoundPaths,
    pub start: Start,
    pub silhouette: Silhouette,
    /// The touch rule ends a maze's run at its last move.
    branches_at_move: Branches,
    flaws: FlawSet,
    changed_piles: u16,
    /// The cells that hold something now.
    uncleared: i16,
    bag: Bag,
    progress: Progress,
    turning: Turning,
    idle_steps: u8,
}

/// The walk cannot go on.
struct Dead;

impl Walk {
    pub fn begin(start: Start, carried: Carried, stage: &Stage, canvas: &mut Canvas) -> Self {
        *canvas = stage.blank.clone();
        canvas.add(start.at, FREE | VISITED);
        Self {
            at: start.at,
            facing: start.facing,
            bounds: stage.anchor.unwrap_or(Bounds::of(start.at)),
            branches: carried.branches,
            start,
            branches_at_move: carried.branches,
            flaws: carried.flaws,
            changed_piles: carried.has_worked.into(),
            uncleared: stage.fixed_piles,
            bag: start.bag,
            ..Self::default()
        }
    }

    /// The points that may still be made free.
    #[inline]
    pub fn reach(&self) -> Bounds {
        self.bounds.reach(self.start.rows, self.start.cols)
    }

    /// How the grid so far would rank. A job's route is good by its making, so its grid only has to show each branch.
    pub fn worth(&self, plan: &Plan, stage: &Stage) -> f32 {
        match stage.ranking {
            Ranking::Score => self.counters.quality(stage.side) as f32,
            Ranking::Teaching if plan.job.is_some() => {
                1.0 - COST_OF_AN_IDLE_BRANCH * self.branches.short_of(plan.needed) as f32
            }
            Ranking::Teaching => {
                let lacks_pattern = self.start.completes_the_task && self.branches_at_move.lacks_a_pattern(plan.needed);
                self.silhouette.appeal(self.start.ideal_moves.into(), plan.is_steered)
                    - COST_OF_NO_PATTERN * f32::from(lacks_pattern)
                    - COST_OF_A_MISSING_MOVE * f32::from(plan.moves_for_its_loops.saturating_sub(self.counters.moves))
            }
        }
    }

    pub fn has_worked(&self) -> bool {
        self.changed_piles > 0
    }

    /// Runs up to the next question. `None` once it has ended, crashed or broken a rule.
    pub fn advance(&mut self, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Option<Question> {
        self.run(plan, stage, canvas).ok()?
    }

    /// Takes the answer to a question, and advances.
    pub fn decide(
        &mut self,
        Question { condition, .. }: Question,
        finds: bool,
        plan: &Plan,
        stage: &Stage,
        canvas: &mut Canvas,
    ) -> Option<Question> {
        match (condition.sensor, condition.sensor.side(self.facing)) {
            (_, Some(side)) if finds => self.open(self.at.step(side, 1), plan, canvas).ok()?,
            (_, Some(side)) => self.wall(side, plan, canvas),
            (Sensor::Look(look), _) => {
                let contents = canvas.contents(self.at);
                let stocked = self.stocked_for(look, contents, stage).filter(|_| finds);
                self.set_contents(contents, stocked.unwrap_or_else(|| barred_from(look, contents, stage)), canvas);
            }
            _ => {}
        }
        self.advance(plan, stage, canvas)
    }

    fn run(&mut self, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Result<Option<Question>, Dead> {
        while self.cursor.steps() < MAX_STEPS && self.idle_steps < MAX_IDLE_STEPS {
            match self.cursor.next(&plan.script) {
                Instruction::Act { action, .. } => {
                    self.act(action, plan, stage, canvas)?;
                    self.cursor.acted();
                }
                Instruction::Branch { test, block } => {
                    let taken = match test {
                        Test::RoundsLeft(slot) => self.cursor.rounds_left(slot) > 0,
                        Test::AwayFromGoal => self.goes_on(plan, stage, canvas)?,
                        Test::Condition(condition) => match self.sense(condition.sensor, plan, stage, canvas)? {
                            Some(finds) => finds != condition.negated,
                            None => return Ok(Some(self.question(condition, block, plan))),
                        },
                    };
                    self.cursor.branch(&plan.script, taken);
                    self.branches.take(block, taken);
                    self.idle_steps += 1;
                    if let Some((index, cue)) = plan.cue(block) {
                        self.progress.note(index, cue, self.start.brief, taken);
                    }
                }
                Instruction::Call { .. } => {
                    self.caller = self.cursor;
                    self.cursor.call(&plan.script);
                }
                Instruction::Draw { .. } => unreachable!("no grid world has the turtle's blocks"),
                Instruction::Return => self.cursor.resume(self.caller),
                Instruction::End => {
                    self.offer_ending(plan, stage, canvas);
                    break;
                }
            }
        }
        Ok(None)
    }

    fn question(&self, condition: Condition, block: usize, plan: &Plan) -> Question {
        let holds = plan.cue(block).map(|(index, cue)| self.progress.odds(index, cue, self.start.brief));
        Question { condition, block, odds: holds.map(|holds| if condition.negated { 1.0 - holds } else { holds }) }
    }

    /// An open goal is no decision: the walk goes on while it can gain, and the goal is put at its best round.
    fn goes_on(&mut self, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Result<bool, Dead> {
        if let Some(goal) = stage.goal {
            return Ok(self.at != goal);
        }
        if !canvas.has(self.at, NOT_GOAL) {
            self.offer_ending(plan, stage, canvas);
            canvas.add(self.at, NOT_GOAL);
        }
        let (moves, ample) = (usize::from(self.counters.moves), stage.ranking.ample_moves(&self.start, stage.side));
        let sated = |ending: Ending| ending.worth >= 1.0 || moves >= ample;
        // A route that goes round in a circle finds no new place for the goal.
        let is_circling = moves >= 4 * ample.max(stage.side);
        if self.ending.is_some_and(sated) || is_circling { Err(Dead) } else { Ok(true) }
    }

    fn offer_ending(&mut self, plan: &Plan, stage: &Stage, canvas: &Canvas) {
        let is_proved_maze = stage.aim == Aim::Goal && stage.ranking == Ranking::Teaching;
        let branches = if is_proved_maze { self.branches_at_move } else { self.branches };
        let mut flaws = self.flaws;
        let is_idle = self.start.completes_the_task && !self.has_worked();
        if is_idle && stage.aim == Aim::End && !plan.called_for.contains(Flaw::NoMarkers) {
            flaws.insert(Flaw::NoMarkers);
        }
        let is_solved = match stage.aim {
            Aim::Goal => self.at != self.start.at && stage.goal.is_none_or(|goal| goal == self.at),
            Aim::End => true,
            Aim::Clearing | Aim::GoalOrClearing => self.uncleared == 0 && !is_idle,
        };
        // A job's script is not its solution, so there the branches only count towards each grid's worth.
        let must_cover = self.start.completes_the_task && plan.job.is_none();
        let acceptable = is_solved
            && self.counters.moves >= self.start.fewest_moves
            && !(must_cover && branches.short_of(plan.needed) > 0)
            && flaws.is_within(self.start.tolerated);
        if !acceptable {
            return;
        }
        let worth = self.worth(plan, stage);
        if self.ending.is_none_or(|ending| worth > ending.worth) {
            let Self { at, facing, bounds, .. } = *self;
            let branches = if plan.job.is_none() { branches } else { Branches::default() };
            let carried = Carried { branches, flaws, has_worked: self.has_worked() };
            self.ending = Some(Ending { at, facing, bounds, mark: canvas.mark(), carried, worth });
        }
    }

    /// What a test finds, if that is decided.
    #[inline]
    fn sense(&mut self, sensor: Sensor, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Result<Option<bool>, Dead> {
        let Some(direction) = sensor.side(self.facing) else { return Ok(self.sense_here(sensor, stage, canvas)) };
        let point = self.at.step(direction, 1);
        if plan.terrain.is_rectangle() && self.bounds.contains(point) && !canvas.has(point, FREE) {
            self.open(point, plan, canvas)?;
        }
        if canvas.has(point, FREE) {
            self.found.add(direction);
            return Ok(Some(true));
        }
        Ok((canvas.has(point, WALL) || !self.reach().contains(point)).then_some(false))
    }

    fn sense_here(&self, sensor: Sensor, stage: &Stage, canvas: &mut Canvas) -> Option<bool> {
        match sensor {
            Sensor::Look(look) => {
                let contents = canvas.contents(self.at);
                if look.sees(contents.now) {
                    return Some(true);
                }
                self.stocked_for(look, contents, stage).is_none().then_some(())?;
                canvas.set_contents(self.at, barred_from(look, contents, stage));
                Some(false)
            }
            Sensor::Facing(direction) => Some(direction == self.facing),
            _ => Some(self.bag != Some(0)),
        }
    }

    /// The cell with one more thing on it from the start, such that the test finds it.
    fn stocked_for(&self, look: &Look, contents: Contents, stage: &Stage) -> Option<Contents> {
        let stocked = (0..stage.things.len()).filter_map(|thing| stocked(contents, thing, stage));
        let largest = if stage.phase.is_for_jobs { MAX_AMOUNT } else { stage.ranking.largest_pile(&self.start) };
        stocked.filter(|more| more.at_start.amount.abs() <= largest).find(|more| look.sees(more.now))
    }

    #[inline]
    fn act(&mut self, action: Action, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        self.idle_steps = if action.is_turn() { self.idle_steps + 1 } else { 0 };
        self.counters.count(action);
        self.silhouette.add(action);
        let motion = action.motion(self.facing);
        self.facing = motion.facing;
        match (action.work(), motion.step) {
            (Some(work), _) => self.work(work, stage, canvas),
            (_, Some(direction)) => self.step(direction, plan, stage, canvas),
            _ => {
                self.turning.add(action);
                if self.turning.is_wasteful(stage.has_one_turn) { self.incur(Flaw::WastedTurn, plan) } else { Ok(()) }
            }
        }
    }

    fn step(&mut self, direction: Direction, plan: &Plan, stage: &Stage, canvas: &mut Canvas) -> Result<(), Dead> {
        let point = self.at.step(direction, 1);
        if self.counters.moves > self.start.most_moves || stage.goal == Some(self.at) {
            return Err(Dead);
        }
        if std::mem::take(&mut self.found).ignored_by(direction) {
            self.incur(Flaw::IgnoredTest, plan)?;
        }
        if !canvas.has(point, FREE) {
            if canvas.has(point, WALL) || !self.reach().contains(point) {
                return Err(Dead);
            }
            self.open(point, plan, canvas)?;
        } else if plan.terrain.is_narrow() && self.touches_route(point, canvas) {
            self.incur(Flaw::Detour, plan)?;
        }
        if canvas.has(point, VISITED) {
            self.incur(Flaw::Crossing, plan)?;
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
    fn open(&mut self, point: Point, plan: &Plan, canvas: &mut Canvas) -> Result<(), Dead> {
        if plan.terrain.is_narrow() {
            let in_square = |direction: Direction| {
                let (side, next_side) = (point.step(direction, 1), point.step(direction.right(), 1));
                canvas.has(side, FREE)
                    && canvas.has(next_side, FREE)
                    && canvas.has(side.step(direction.right(), 1), FREE)
            };
            if Direction::ALL.into_iter().any(in_square) {
                self.incur(Flaw::OpenArea, plan)?;
            } else if self.touches_route(point, canvas) {
                self.incur(Flaw::Detour, plan)?;
            }
        }
        canvas.add(point, FREE);
        self.bounds = self.bounds.including(point);
        Ok(())
    }

    /// Makes an undecided neighbour a wall. In a rectangle, that settles how far the grid reaches both that way and back.
    fn wall(&mut self, side: Direction, plan: &Plan, canvas: &mut Canvas) {
        canvas.add(self.at.step(side, 1), WALL);
        match side {
            _ if !plan.terrain.is_rectangle() => {}
            Direction::North | Direction::South => self.start.rows = self.bounds.rows() as i8,
            Direction::East | Direction::West => self.start.cols = self.bounds.cols() as i8,
        }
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
        let (now, bag) = work.apply(ready.now, self.bag).map_err(|_| Dead)?;
        self.bag = bag;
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
    fn incur(&mut self, flaw: Flaw, plan: &Plan) -> Result<(), Dead> {
        if plan.called_for.contains(flaw) {
            return Ok(());
        }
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

//! The plain interpreter: the reference for what a program does.

use super::bytecode::{Bytecode, Cursor, Instruction, MAX_STEPS, Test};
use super::grid::{Grid, MAX_MARKERS, Target, World};
use super::task::Task;
use super::vocabulary::{Action, Condition};

/// When a maze counts as solved. Karel is always judged at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalRule {
    /// The program must end on the goal.
    End,
    /// The run stops, solved, when a move reaches the goal.
    Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Wall,
    NoMarker,
    TooManyMarkers,
}

/// How a run ended. `block` is a pre-order index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved,
    Crashed {
        block: usize,
        crash: Crash,
    },
    WrongResult,
    /// The run came back to an earlier state, or passed the step limit, at this block.
    Endless {
        block: usize,
    },
}

/// Watches a run.
pub trait Observer {
    /// An action succeeded, and left this world.
    fn acted(&mut self, _block: usize, _action: Action, _world: &World) {}
    /// A construct entered its body (`taken`), or went the other way.
    fn branched(&mut self, _block: usize, _test: Test, _taken: bool, _world: &World) {}
}

impl Observer for () {}

impl World {
    #[inline]
    pub fn holds(&self, condition: Condition) -> bool {
        let cell = self.avatar.cell;
        let sensed = match self.avatar.facing.sensed(condition.sensor) {
            Some(direction) => self.board.is_free(cell.towards(direction)),
            None => self.board.markers(cell) > 0,
        };
        sensed != condition.negated
    }

    /// Does the action, or leaves the world as it is.
    #[inline]
    pub fn act(&mut self, action: Action) -> Result<(), Crash> {
        let cell = self.avatar.cell;
        match action {
            Action::Move if self.board.is_free(self.avatar.ahead()) => self.avatar.cell = self.avatar.ahead(),
            Action::Move => return Err(Crash::Wall),
            Action::TurnLeft => self.avatar.facing = self.avatar.facing.left(),
            Action::TurnRight => self.avatar.facing = self.avatar.facing.right(),
            Action::PickMarker => {
                self.board.set_free(cell, self.board.markers(cell).checked_sub(1).ok_or(Crash::NoMarker)?);
            }
            Action::PutMarker if self.board.markers(cell) == MAX_MARKERS => return Err(Crash::TooManyMarkers),
            Action::PutMarker => self.board.set_free(cell, self.board.markers(cell) + 1),
        }
        Ok(())
    }
}

impl Bytecode {
    pub fn run(&self, grid: &Grid, rule: GoalRule, observer: &mut impl Observer) -> Outcome {
        let mut world = grid.start.clone();
        let goal = grid.goal();
        let mut cursor = Cursor::default();
        // Brent's cycle test: compare with a state saved at ever longer intervals. A marker action drops the state.
        let mut saved = None;
        let mut save_at = 16;
        loop {
            match cursor.next(self) {
                Instruction::Act { action, block } => {
                    cursor.acted();
                    if cursor.steps() > MAX_STEPS {
                        return Outcome::Endless { block };
                    }
                    if let Err(crash) = world.act(action) {
                        return Outcome::Crashed { block, crash };
                    }
                    observer.acted(block, action, &world);
                    if rule == GoalRule::Touch && goal == Some(world.avatar.cell) {
                        return Outcome::Solved;
                    }
                    if action.is_marker() {
                        saved = None;
                    }
                }
                Instruction::Branch { test, block } => {
                    if saved.as_ref().is_some_and(|(pose, place)| *pose == world.avatar && cursor.same_place(place)) {
                        return Outcome::Endless { block };
                    }
                    if cursor.steps() >= save_at {
                        saved = Some((world.avatar, cursor));
                        save_at = cursor.steps() * 2;
                    }
                    let taken = match test {
                        Test::Condition(condition) => world.holds(condition),
                        Test::AwayFromGoal => goal != Some(world.avatar.cell),
                        Test::RoundsLeft(slot) => cursor.rounds_left(slot) > 0,
                    };
                    cursor.branch(self, taken);
                    if cursor.steps() > MAX_STEPS {
                        return Outcome::Endless { block };
                    }
                    observer.branched(block, test, taken, &world);
                }
                Instruction::End => {
                    let solved = match &grid.target {
                        Target::Goal(goal) => world.avatar.cell == *goal,
                        Target::End(end) => world == **end,
                    };
                    return if solved { Outcome::Solved } else { Outcome::WrongResult };
                }
            }
        }
    }

    /// Whether the program solves every grid. The toolbox plays no part.
    pub fn solves(&self, task: &Task, rule: GoalRule) -> bool {
        task.grids.iter().all(|grid| self.run(grid, rule, &mut ()) == Outcome::Solved)
    }
}

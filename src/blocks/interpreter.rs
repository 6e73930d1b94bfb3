//! The plain interpreter: the reference for what a program does.
//!
//! Every instruction is charged to the [meter](crate::budget::meter). A run's steps are few enough to be charged at
//! its end, which keeps the meter out of the usual path. A call and the end of a `Repeat` are no steps, and there can be
//! hundreds of them between two steps, so they are charged as they come.

use super::bytecode::{Bytecode, Cursor, Instruction, MAX_STEPS, Test};
use super::geometry::Pose;
use super::grid::{Grid, World};
use super::task::Setup;
use super::things::Crash;
use super::vocabulary::Action;
use crate::budget::meter::charge;

/// When a grid counts as solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalRule {
    /// The program must end on the goal, or with the work done.
    End,
    /// The run stops, solved, when a move reaches the goal. A grid with no goal is judged at the end.
    Touch,
    /// The run stops, solved, at the first move after which the grid is solved. On a grid with a goal this is `Touch`.
    /// Code.org ends a Farmer, Bee or Harvester level with one fixed map so.
    EachMove,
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
    /// A call entered the function that the block `definition` defines.
    fn called(&mut self, _block: usize, _definition: usize) {}
}

impl Observer for () {}

impl Bytecode {
    pub fn run(&self, grid: &Grid, rule: GoalRule, observer: &mut impl Observer) -> Outcome {
        self.run_in(&mut grid.start.clone(), grid, rule, observer)
    }

    /// Runs from `world` in place of the grid's start, and leaves it as the run does.
    pub fn run_in(&self, world: &mut World, grid: &Grid, rule: GoalRule, observer: &mut impl Observer) -> Outcome {
        let mut cursor = Cursor::default();
        let outcome = self.follow(&mut cursor, world, grid, rule, observer);
        charge(board_units(grid) + u64::from(cursor.steps()));
        outcome
    }

    #[inline(always)]
    fn follow(
        &self,
        cursor: &mut Cursor,
        world: &mut World,
        grid: &Grid,
        rule: GoalRule,
        observer: &mut impl Observer,
    ) -> Outcome {
        let goal = grid.goal();
        let mut callers = Vec::new();
        // Brent's cycle test: compare with a state saved at ever longer intervals. A return from the function that it
        // was saved in drops the state, and so does work that leaves two cells changed.
        let mut saved = None;
        let mut save_at = 16;
        let (mut changed_cell, mut change) = (world.avatar.cell, 0);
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
                    observer.acted(block, action, world);
                    let stops = match rule {
                        GoalRule::End => false,
                        GoalRule::Touch => goal == Some(world.avatar.cell),
                        GoalRule::EachMove => {
                            charge(board_units(grid));
                            action.is_move() && grid.is_solved_by(world)
                        }
                    };
                    if stops {
                        return Outcome::Solved;
                    }
                    if let Some(work) = action.work() {
                        saved.take_if(|_| change != 0 && changed_cell != world.avatar.cell);
                        (changed_cell, change) = (world.avatar.cell, change + work.change);
                    }
                }
                Instruction::Branch { test, block } => {
                    let is_here =
                        |(pose, place, _): &(Pose, Cursor, _)| *pose == world.avatar && cursor.same_place(place);
                    if change == 0 && saved.as_ref().is_some_and(is_here) {
                        return Outcome::Endless { block };
                    }
                    if cursor.steps() >= save_at {
                        saved = Some((world.avatar, *cursor, callers.len()));
                        (save_at, change) = (cursor.steps() * 2, 0);
                    }
                    let taken = match test {
                        Test::Condition(condition) => world.holds(condition),
                        Test::AwayFromGoal => goal != Some(world.avatar.cell),
                        Test::RoundsLeft(slot) if cursor.rounds_left(slot) > 0 => true,
                        Test::RoundsLeft(_) => {
                            charge(1);
                            false
                        }
                    };
                    cursor.branch(self, taken);
                    if cursor.steps() > MAX_STEPS {
                        return Outcome::Endless { block };
                    }
                    observer.branched(block, test, taken, world);
                }
                // Calls are no steps, so only their depth ends a function that does nothing but call itself.
                Instruction::Call { block, .. } if callers.len() > MAX_STEPS.into() => {
                    return Outcome::Endless { block };
                }
                Instruction::Call { block, definition } => {
                    charge(2);
                    callers.push(*cursor);
                    cursor.call(self);
                    observer.called(block, definition);
                }
                Instruction::Return => {
                    cursor.resume(callers.pop().expect("only a call enters a function"));
                    saved = saved.filter(|&(.., depth)| depth <= callers.len());
                }
                Instruction::Draw { .. } => unreachable!("no grid world has the turtle's blocks"),
                Instruction::End if grid.is_solved_by(world) => return Outcome::Solved,
                Instruction::End => return Outcome::WrongResult,
            }
        }
    }

    /// Whether the program solves every grid, or draws the figure. The toolbox plays no part.
    pub fn solves(&self, task: &Setup, rule: GoalRule) -> bool {
        match &task.figure {
            Some(figure) => self.draw(figure.start).mismatch(figure).is_none(),
            None => task.grids.iter().all(|grid| self.run(grid, rule, &mut ()) == Outcome::Solved),
        }
    }
}

/// What it takes to copy the board, or to compare it with the target.
fn board_units(grid: &Grid) -> u64 {
    grid.start.board.rows() as u64
}

//! Records one run for the reply and the message.

use super::Step;
use crate::blocks::bytecode::Test;
use crate::blocks::{Action, Block, Bytecode, GoalRule, Grid, Observer, Outcome, Statement, World};

pub struct Trace {
    /// An endless run names the loop to blame, not the block at which the interpreter noticed.
    pub outcome: Outcome,
    pub steps: Vec<Step>,
    pub moves: usize,
    pub last_world: World,
}

impl Trace {
    /// `statements` are the program's, in pre-order.
    pub fn of(code: &Bytecode, statements: &[&Statement], grid: &Grid, rule: GoalRule) -> Self {
        let trace = Self { outcome: Outcome::Solved, steps: Vec::new(), moves: 0, last_world: grid.start.clone() };
        let mut recorder = Recorder { trace, clock: 0, constructs: vec![Activity::default(); statements.len()] };
        recorder.trace.outcome = match code.run(grid, rule, &mut recorder) {
            Outcome::Endless { block } => Outcome::Endless { block: recorder.stuck_loop(statements).unwrap_or(block) },
            outcome => outcome,
        };
        recorder.trace
    }
}

struct Recorder {
    trace: Trace,
    /// The steps of the run so far, tests included.
    clock: usize,
    constructs: Vec<Activity>,
}

#[derive(Clone, Copy, Default)]
struct Activity {
    is_running: bool,
    last_ended_at: usize,
}

impl Recorder {
    /// The innermost loop with a test that has not ended in the second half of the run, or else the outermost loop.
    fn stuck_loop(&self, statements: &[&Statement]) -> Option<usize> {
        let block_at = |index: usize| statements[index].block();
        let mut running = (0..statements.len())
            .filter(|&index| self.constructs[index].is_running && block_at(index).is_some_and(Block::is_loop));
        let is_stuck = |&index: &usize| {
            block_at(index) != Some(Block::Repeat) && self.constructs[index].last_ended_at <= self.clock / 2
        };
        running.clone().rfind(is_stuck).or(running.next())
    }
}

impl Observer for Recorder {
    fn acted(&mut self, block: usize, action: Action, world: &World) {
        let (cell, markers) = (world.avatar.cell, world.board.markers(world.avatar.cell));
        self.clock += 1;
        self.trace.moves += usize::from(action == Action::Move);
        self.trace.last_world.avatar = world.avatar;
        self.trace.last_world.board.set_markers(cell, markers);
        let facing = world.avatar.facing.name();
        self.trace.steps.push(Step {
            block: block as u8,
            row: cell.row() as u8,
            col: cell.col() as u8,
            facing,
            markers,
        });
    }

    fn branched(&mut self, block: usize, _test: Test, taken: bool, _world: &World) {
        self.clock += 1;
        self.constructs[block].is_running = taken;
        if !taken {
            self.constructs[block].last_ended_at = self.clock;
        }
    }
}

//! How far a program gets with a task, which guides the searches that cannot try everything.

use crate::blocks::bytecode::Test;
use crate::blocks::geometry::MAX_SIDE;
use crate::blocks::{Action, Bytecode, GoalRule, Grid, Observer, Outcome, World};

/// Watches a run on one grid.
pub struct Headway<'a> {
    grid: &'a Grid,
    /// The work that brought a cell nearer to what is wanted, less the work that took it further.
    pub work: i32,
    /// The most that `work` has been.
    pub most_work: i32,
    pub did_wrong_work: bool,
    /// As bits, the cells that the avatar has entered, by row.
    visited: [u64; MAX_SIDE],
    /// For each block, whether it has started.
    pub started: [bool; u8::MAX as usize + 1],
}

/// Better runs are greater. The first field matters most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    solved: usize,
    most_work: i32,
    cells: u32,
    work: i32,
    blocks_started: usize,
}

impl<'a> Headway<'a> {
    pub fn on(grid: &'a Grid) -> Self {
        let (visited, started) = ([0; _], [false; _]);
        Self { grid, work: 0, most_work: 0, did_wrong_work: false, visited, started }
    }

    pub fn of(code: &Bytecode, grid: &'a Grid) -> (Self, Outcome) {
        let mut headway = Self::on(grid);
        let outcome = code.run(grid, GoalRule::End, &mut headway);
        if let Outcome::Crashed { block, .. } = outcome {
            headway.started[block] = true;
        }
        (headway, outcome)
    }
}

impl Standing {
    pub fn of(code: &Bytecode, grids: &[Grid]) -> Self {
        grids.iter().map(|grid| Headway::of(code, grid)).fold(Self::default(), |sum, (run, outcome)| Self {
            solved: sum.solved + usize::from(outcome == Outcome::Solved),
            most_work: sum.most_work + run.most_work,
            cells: sum.cells + run.visited.iter().map(|row| row.count_ones()).sum::<u32>(),
            work: sum.work + run.work,
            blocks_started: sum.blocks_started + run.started[..code.blocks()].iter().filter(|&&own| own).count(),
        })
    }
}

impl Observer for Headway<'_> {
    fn acted(&mut self, block: usize, action: Action, world: &World) {
        let cell = world.avatar.cell;
        self.started[block] = true;
        self.visited[cell.row()] |= 1 << cell.col();
        if let Some((work, wanted)) = action.work().zip(self.grid.wanted_amount(cell)) {
            let gap = i32::from(wanted - world.board.amount(cell));
            let gain = (gap + i32::from(work.change)).abs() - gap.abs();
            self.work += gain;
            self.most_work = self.most_work.max(self.work);
            self.did_wrong_work |= gain < 0;
        }
    }

    fn branched(&mut self, block: usize, _: Test, _: bool, _: &World) {
        self.started[block] = true;
    }

    fn called(&mut self, block: usize, _: usize) {
        self.started[block] = true;
    }
}

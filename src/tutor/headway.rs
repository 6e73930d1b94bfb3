//! How far a program gets with a task, which guides the searches that cannot try everything.

use crate::blocks::bytecode::Test;
use crate::blocks::geometry::MAX_SIDE;
use crate::blocks::{Action, Bytecode, GoalRule, Grid, Observer, Outcome, World};

/// So many grids tell how far a program gets.
pub const GRIDS_WATCHED: usize = 3;

/// Watches a run on one grid.
pub struct Headway<'a> {
    grid: &'a Grid,
    /// The work that brought a cell nearer to what is wanted, less the work that spoilt one.
    pub work: i32,
    most_work: i32,
    /// The work and the cells when it first spoilt a cell. What comes after that is mostly chance.
    pub when_spoilt: Option<[i32; 2]>,
    /// As bits, the cells that the avatar has entered, by row.
    visited: [u64; MAX_SIDE],
    /// For each block, whether it has started.
    pub started: [bool; u8::MAX as usize + 1],
}

/// Two ways to say how far a program gets, each as numbers of which more is better. Each is misled by other programs.
pub fn standings(code: &Bytecode, grids: &[Grid]) -> [[i32; 4]; 2] {
    let mut sums = [[0; 4]; 2];
    for (run, outcome) in grids.iter().map(|grid| Headway::of(code, grid)) {
        let (solved, started) = (
            i32::from(outcome == Outcome::Solved),
            run.started.iter().map(|&own| i32::from(own)).take(code.blocks()).sum(),
        );
        let [clean_work, clean_cells] = run.when_spoilt.unwrap_or([run.work, run.cells()]);
        let own = [[solved, clean_work, clean_cells, started], [started, run.most_work, run.cells(), run.work]];
        sums.as_flattened_mut().iter_mut().zip(own.as_flattened()).for_each(|(sum, own)| *sum += own);
    }
    sums
}

impl<'a> Headway<'a> {
    pub fn on(grid: &'a Grid) -> Self {
        Self { grid, work: 0, most_work: 0, when_spoilt: None, visited: [0; _], started: [false; _] }
    }

    pub fn of(code: &Bytecode, grid: &'a Grid) -> (Self, Outcome) {
        let mut headway = Self::on(grid);
        let outcome = code.run(grid, GoalRule::End, &mut headway);
        if let Outcome::Crashed { block, .. } = outcome {
            headway.started[block] = true;
        }
        (headway, outcome)
    }

    fn cells(&self) -> i32 {
        self.visited.iter().map(|row| row.count_ones() as i32).sum()
    }
}

impl Observer for Headway<'_> {
    fn acted(&mut self, block: usize, action: Action, world: &World) {
        let cell = world.avatar.cell;
        self.started[block] = true;
        self.visited[cell.row()] |= 1 << cell.col();
        if let Some((work, wanted)) = action.work().zip(self.grid.wanted_amount(cell)) {
            let spoils = (wanted - world.board.amount(cell)) * work.change < 0;
            if spoils && self.when_spoilt.is_none() {
                self.when_spoilt = Some([self.work, self.cells()]);
            }
            self.work += if spoils { -1 } else { 1 };
            self.most_work = self.most_work.max(self.work);
        }
    }

    fn branched(&mut self, block: usize, _: Test, _: bool, _: &World) {
        self.started[block] = true;
    }

    fn called(&mut self, block: usize, _: usize) {
        self.started[block] = true;
    }
}

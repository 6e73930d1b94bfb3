//! Keeps hidden grids fair: a program one edit from the solution that passes the shown grids passes them too.

use crate::blocks::edits::Palette;
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::{Bytecode, GoalRule, Grid, Outcome, Program, Setup};
use crate::budget::{Budget, Stop};

/// What a task with a `While` gets, where its size leaves room for so many.
pub const HIDDEN_GRIDS: usize = 8;
/// The work of one short run.
const RUN_WORK: u64 = 50;

/// The programs one edit from the solution that pass every shown grid, whatever the limits on blocks.
pub struct Sieve(Vec<Bytecode>);

impl Sieve {
    pub fn new(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Self, Stop> {
        let edits: Vec<_> = Palette::new(&task.toolbox, solution, COUNTS).edits(solution, MAX_BLOCKS).collect();
        budget.spend(RUN_WORK * edits.len() as u64)?;
        let mut program = solution.clone();
        let codes = edits.into_iter().filter_map(|edit| {
            let undo = edit.apply(&mut program);
            let code = Bytecode::compile(&program);
            undo.apply(&mut program);
            code
        });
        let mut sieve = Self(codes.collect());
        // The last grid is the smallest, and so the quickest to fail on.
        task.grids.iter().rev().for_each(|grid| sieve.show(grid));
        Ok(sieve)
    }

    pub fn is_fair(&self, grid: &Grid, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(RUN_WORK * self.0.len() as u64)?;
        Ok(self.0.iter().all(passes(grid)))
    }

    /// Takes in one more grid that is shown.
    pub fn show(&mut self, grid: &Grid) {
        self.0.retain(passes(grid));
    }
}

/// Most runs are shorter than the making of a board, so they all use one.
fn passes(grid: &Grid) -> impl FnMut(&Bytecode) -> bool {
    let mut world = grid.start.clone();
    move |code| {
        world.board.copy_from(&grid.start.board);
        (world.avatar, world.bag) = (grid.start.avatar, grid.start.bag);
        code.run_in(&mut world, grid, GoalRule::End, &mut ()) == Outcome::Solved
    }
}

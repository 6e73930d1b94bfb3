//! Keeps hidden grids fair: a program one edit from the solution that passes the shown grids passes them too.

use crate::blocks::edits::Palette;
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::{Action, Bytecode, Cell, GoalRule, Grid, Observer, Outcome, Program, Setup, World};
use crate::budget::{Budget, Stop};

/// What a task with a `While` gets, where its size leaves room for so many.
pub const HIDDEN_GRIDS: usize = 8;
/// The work of one short run.
const RUN_WORK: u64 = 50;

/// The programs one edit from the solution that pass every shown grid, whatever the limits on blocks.
pub struct Sieve(Vec<Bytecode>);

impl Sieve {
    pub fn new(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Self, Stop> {
        // The last grid is the smallest, and so the quickest to fail on.
        let mut trials = task.grids.iter().rev().map(Trial::new).collect::<Vec<_>>();
        let (mut program, mut survivors) = (solution.clone(), Vec::new());
        for edit in Palette::new(&task.toolbox, solution, COUNTS).edits(solution, MAX_BLOCKS) {
            budget.spend(RUN_WORK)?;
            let undo = edit.apply(&mut program);
            let code = Bytecode::compile(&program);
            survivors.extend(code.filter(|code| trials.iter_mut().all(|trial| trial.passes(code))));
            undo.apply(&mut program);
        }
        Ok(Self(survivors))
    }

    pub fn is_fair(&self, grid: &Grid, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(RUN_WORK * self.0.len() as u64)?;
        let mut trial = Trial::new(grid);
        Ok(self.0.iter().all(|code| trial.passes(code)))
    }

    /// Takes in one more grid that is shown.
    pub fn show(&mut self, grid: &Grid) {
        let mut trial = Trial::new(grid);
        self.0.retain(|code| trial.passes(code));
    }
}

/// Most runs are shorter than the copying of a board, so they all use one, and put back what they changed.
struct Trial<'a> {
    grid: &'a Grid,
    world: World,
    worked: WorkedCells,
}

impl<'a> Trial<'a> {
    fn new(grid: &'a Grid) -> Self {
        Self { grid, world: grid.start.clone(), worked: WorkedCells(Vec::new()) }
    }

    fn passes(&mut self, code: &Bytecode) -> bool {
        let outcome = code.run_in(&mut self.world, self.grid, GoalRule::End, &mut self.worked);
        let start = &self.grid.start;
        self.worked.0.drain(..).for_each(|cell| self.world.board.set_pile(cell, start.board.pile(cell)));
        (self.world.avatar, self.world.bag) = (start.avatar, start.bag);
        outcome == Outcome::Solved
    }
}

struct WorkedCells(Vec<Cell>);

impl Observer for WorkedCells {
    fn acted(&mut self, _: usize, action: Action, world: &World) {
        if action.is_work() && self.0.last() != Some(&world.avatar.cell) {
            self.0.push(world.avatar.cell);
        }
    }
}

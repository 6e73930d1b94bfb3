//! The exact search: every program within a few edits of an attempt is run.

use std::collections::HashSet;

use super::words::is_hole;
use crate::blocks::edits::{Edit, Palette};
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::{Bytecode, GoalRule, Outcome, Program, Statement, Task, Toolbox};
use crate::budget::{Budget, Stop};
use crate::prove::guessed;

/// The work of editing and compiling a program, for each of its blocks.
const WORK_PER_BLOCK: u64 = 3;
const MOST_LINES_COUNTED: usize = 36;

/// A program that passes, and the first of the edits that lead to it.
pub struct Find {
    pub target: Program,
    pub first: Edit,
}

pub struct Nearby<'a> {
    pub(super) task: &'a Task,
    pub(super) palette: Palette,
    pub(super) work_per_edit: u64,
    /// The grids, with the one that failed last in front, since it is likely to fail the next program too.
    grid_order: Vec<usize>,
    /// The programs whose edits have been tried, each with the edits that were left.
    expanded: HashSet<(Program, usize)>,
    first: Option<Edit>,
    finds: Vec<Find>,
}

impl<'a> Nearby<'a> {
    pub fn new(task: &'a Task, attempt: &Program) -> Self {
        let (palette, grid_order) = (palette(task, attempt), (0..task.grids.len()).collect());
        let work_per_edit = WORK_PER_BLOCK * (attempt.statements().count() as u64 + 4);
        Self { task, palette, work_per_edit, grid_order, expanded: HashSet::new(), first: None, finds: Vec::new() }
    }

    /// No repair has fewer edits: an edit drops at most one block, and mends at most one that is a hole or not allowed.
    pub fn fewest_edits(&self, program: &Program) -> usize {
        let toolbox = &self.task.toolbox;
        let is_unfit = |statement: &&Statement| {
            let head = statement.as_construct().map(|construct| construct.head);
            let is_given = matches!(statement, Statement::Given(_));
            is_hole(statement)
                || statement.block().is_some_and(|block| !is_given && !toolbox.has(block))
                || head.is_some_and(|head| head.condition().is_some_and(|used| !toolbox.takes(head.block(), used)))
        };
        let excess = program.statements().count().saturating_sub(self.most_blocks());
        excess.max(program.statements().filter(is_unfit).count())
    }

    /// About how many programs the search of this depth runs.
    pub fn breadth(&self, attempt: &Program, depth: usize) -> usize {
        let choices = |left: usize| self.palette.edits(attempt, self.most_blocks() + left).take(1 << 12).count();
        let (first, last) = (choices(depth - 1), choices(0).max(attempt.blocks()));
        first.saturating_pow(depth as u32 - 1).saturating_mul(last)
    }

    /// The programs that pass after so many edits, and whether the search got to its end.
    pub fn at_depth(&mut self, attempt: &Program, depth: usize, budget: &mut Budget) -> (Vec<Find>, Result<(), Stop>) {
        self.expanded.clear();
        self.first = None;
        let ending = self.expand(attempt, depth, budget);
        (std::mem::take(&mut self.finds), ending)
    }

    pub(super) fn most_blocks(&self) -> usize {
        self.task.toolbox.max_blocks.unwrap_or(MAX_BLOCKS)
    }

    fn expand(&mut self, program: &Program, left: usize, budget: &mut Budget) -> Result<(), Stop> {
        let is_root = self.first.is_none();
        let (palette, mut edited) = (self.palette.clone(), program.clone());
        for edit in palette.edits(program, self.most_blocks() + left - 1) {
            budget.spend(self.work_per_edit)?;
            if is_root {
                self.first = Some(edit.clone());
            }
            let undo = edit.apply(&mut edited);
            if left == 1 {
                if self.passes(&edited, budget)? {
                    self.finds.extend(self.first.clone().map(|first| Find { target: edited.clone(), first }));
                }
            } else if self.fewest_edits(&edited) < left && self.expanded.insert((edited.clone(), left)) {
                self.expand(&edited, left - 1, budget)?;
            }
            undo.apply(&mut edited);
        }
        Ok(())
    }

    pub(super) fn passes(&mut self, program: &Program, budget: &mut Budget) -> Result<bool, Stop> {
        let Some(code) = Bytecode::compile(program) else { return Ok(false) };
        if self.task.figure.is_some() {
            return Ok(self.task.toolbox.admits(program) && budget.pay_for(|| code.solves(self.task, GoalRule::End))?);
        }
        for place in 0..self.grid_order.len() {
            let grid = &self.task.grids[self.grid_order[place]];
            if budget.pay_for(|| code.run(grid, GoalRule::End, &mut ()))? != Outcome::Solved {
                self.grid_order[..=place].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(self.task.toolbox.admits(program))
    }
}

/// Its counts go as far as there is something to count: the side of a grid, the things on one cell, or lines.
pub fn palette(task: &Task, program: &Program) -> Palette {
    let boards =
        task.grids.iter().flat_map(|grid| std::iter::once(&grid.start).chain(grid.end())).map(|world| &world.board);
    let countable = boards.flat_map(|board| {
        let amounts = board.cells().map(|cell| u32::from(board.amount(cell).unsigned_abs()));
        amounts.chain([board.longer_side() as u32])
    });
    let lines = task.figure.iter().map(|figure| figure.lines().len().min(MOST_LINES_COUNTED) as u32);
    let counts = *COUNTS.start()..=countable.chain(lines).fold(*COUNTS.end(), u32::max);
    match task.figure.as_ref().filter(|_| !task.toolbox.lists_its_numbers()) {
        None => Palette::new(&task.toolbox, program, counts),
        Some(figure) => {
            let menus = task.toolbox.menus.clone().or(guessed(figure).with_those_of(program));
            Palette::new(&Toolbox { menus, ..task.toolbox.clone() }, program, counts)
        }
    }
}

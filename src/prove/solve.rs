//! The smallest solution of a task, under the end rule.

use std::cell::RefCell;

use super::filter::{Bounds, Filter, Structure};
use super::grower::{Judge, Unfinished};
use super::rival::Rival;
use super::rules::Pruning;
use super::search::Searcher;
use super::sweep::Sweep;
use super::tour::tour;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{Block, GoalRule, Grid, Program, Setup};
use crate::budget::{Budget, Stop, meter};

/// Work that the full search does alone. Most course levels need no more.
const HEAD_START: u64 = 100_000;
/// The full search gets this many times the work of each narrow one.
const FULL_SHARE: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    /// Like a rival, it need not be well-formed where that saves a block.
    pub program: Option<Program>,
    /// Whether nothing smaller exists, or nothing at all.
    pub exhaustive: bool,
}

pub fn solve(task: &Setup, budget: &mut Budget) -> Solved {
    if budget.poll().is_err() {
        return Solved { program: None, exhaustive: false };
    }
    if let Some(figure) = &task.figure {
        return super::figures::solve(task, figure, budget);
    }
    if task.toolbox.reaches(Block::For) {
        let mut plainer = task.clone();
        plainer.toolbox.blocks.retain(|&block| block != Block::For);
        plainer.toolbox.given.retain(|given| given.written_out().uses(Block::For) == 0);
        return Solved { exhaustive: false, ..solve(&plainer, budget) };
    }
    let limit = task.toolbox.max_blocks.unwrap_or(MAX_BLOCKS);
    let pruning = Pruning::all();
    let mut searcher = Searcher::new(task, GoalRule::End, limit, &pruning);
    if !searcher.has_needed_actions() || !task.grids.iter().all(is_connected) {
        return Solved { program: None, exhaustive: true };
    }
    let spent_before = budget.spent();
    let mut best = tour(task, budget).filter(|program| program.blocks() <= limit);
    let judge = |program: &Program, budget: &mut Budget| passes(program, task, budget);
    let exhaustive = shrink(&mut searcher, &mut best, limit, &judge, budget).is_ok();
    if let Some(program) = best.as_mut().filter(|_| exhaustive) {
        let allowance = HEAD_START + budget.spent() - spent_before;
        if let Some(plainer) = budget.capped(allowance, |budget| plainer(&mut searcher, program, &judge, budget)) {
            *program = plainer;
        }
    }
    Solved { program: best, exhaustive }
}

/// Shows `found` solutions with this program's structure, or with any, by rising size, until the budget or the block limit ends.
///
/// Of programs that differ only in how they spell a turn, or in a count or a condition that makes no difference, it
/// gives one. Different routes to the same end are all given.
pub fn each_solution(task: &Setup, structure: Option<&Program>, budget: &mut Budget, found: &mut dyn FnMut(&Program)) {
    let filter = match structure.map(|program| Structure::of(program, task, GoalRule::End)) {
        None => Filter::Within(Bounds::NONE),
        Some(Some(structure)) => Filter::Shaped(Structure { watched: 0, ..structure }),
        Some(None) => return,
    };
    let limit = task.toolbox.max_blocks.unwrap_or(MAX_BLOCKS);
    let pruning = Pruning::all();
    let mut searcher = Searcher::new(task, GoalRule::End, limit, &pruning);
    let mut sweep = Sweep::from_size(filter, 0);
    let found = RefCell::new(found);
    while sweep.size <= limit {
        let size = sweep.size;
        // The search goes on past a program that is turned down, and merges no beginning that led to one.
        let judge = |program: &Program, budget: &mut Budget| {
            if program.blocks() == size && passes(program, task, budget)? {
                found.borrow_mut()(program);
            }
            Ok(false)
        };
        if searcher.deepen(&mut sweep, &judge, budget).is_err() {
            return;
        }
    }
}

fn passes(program: &Program, task: &Setup, budget: &mut Budget) -> Result<bool, Stop> {
    Ok(task.toolbox.admits(program) && Rival::new(program.clone()).solves(GoalRule::End, task, budget)?)
}

/// Whether the avatar can reach every cell that it must.
fn is_connected(grid: &Grid) -> bool {
    meter::charge(grid.start.board.cells().count() as u64);
    let distances = grid.start.board.distances(grid.start.avatar.cell);
    let changed = grid.start.board.cells().filter(|&cell| grid.wanted_change(cell) != 0);
    let mut stops = changed.chain(grid.wanted_cell());
    stops.all(|cell| distances[cell.index()] != u16::MAX)
}

/// Lowers `best` until nothing is smaller. Only the full search can establish that. The narrow ones share the work
/// with it because they get several blocks further, and so find solutions that it would never reach.
fn shrink(
    searcher: &mut Searcher,
    best: &mut Option<Program>,
    limit: usize,
    judge: &Judge,
    budget: &mut Budget,
) -> Result<(), Unfinished> {
    let sweep = |bounds| Sweep::from_size(Filter::Within(bounds), 0);
    let with = |most| Bounds { constructs: Some(most), ..Bounds::NONE };
    let mut full = sweep(Bounds::NONE);
    let mut narrow = vec![sweep(with(1)), sweep(Bounds { nesting: 1, ..Bounds::NONE }), sweep(with(2))];
    narrow.extend(
        searcher.has_unusual_counts().then(|| sweep(Bounds { most_rounds: Bounds::USUAL_ROUNDS, ..Bounds::NONE })),
    );
    loop {
        let wanted_below = best.as_ref().map_or(limit + 1, Program::blocks);
        if full.size >= wanted_below {
            return Ok(());
        }
        narrow.retain(|sweep| sweep.size < wanted_below);
        narrow.sort_by_key(|sweep| sweep.forecast);
        let is_due = |sweep: &&mut Sweep| HEAD_START + FULL_SHARE * sweep.forecast < full.forecast;
        let found = match narrow.first_mut().filter(is_due).map(|sweep| searcher.take_turn(sweep, judge, budget)) {
            None => searcher.take_turn(&mut full, judge, budget)?,
            Some(Ok(found)) => found,
            // The full search may still finish.
            Some(Err(Unfinished::TooLarge)) => {
                narrow.remove(0);
                None
            }
            Some(Err(stopped)) => return Err(stopped),
        };
        *best = found.or(best.take());
    }
}

/// A well-formed solution of the same size with as few constructs as can be, given that none is smaller.
fn plainer(searcher: &mut Searcher, smallest: &Program, judge: &Judge, budget: &mut Budget) -> Option<Program> {
    let constructs = smallest.constructs() + usize::from(smallest.malformation().is_some());
    (0..constructs).find_map(|most| {
        let bounds = Bounds { constructs: Some(most as u8), empty_branches: false, ..Bounds::NONE };
        let is_no_worse = |program: &Program| {
            program.constructs() <= most && (program.malformation().is_none() || most < smallest.constructs())
        };
        let mut sweep = Sweep::from_size(Filter::Within(bounds), smallest.blocks());
        searcher
            .deepen(&mut sweep, &|program, budget| Ok(is_no_worse(program) && judge(program, budget)?), budget)
            .ok()?
    })
}

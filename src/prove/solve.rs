//! The smallest solution of a task, under the end rule.

use super::filter::{Bounds, Filter};
use super::search::{Quest, Searcher};
use super::tour::tour;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{GoalRule, Grid, Program, Task};
use crate::budget::{Budget, Stop};

/// Work that the full search does alone. Most course levels need no more.
const HEAD_START: u64 = 50_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    /// Like a rival, it may leave a branch of an `IfElse` empty where that saves a block.
    pub program: Option<Program>,
    /// Whether nothing smaller exists, or nothing at all.
    pub exhaustive: bool,
}

pub fn solve(task: &Task, budget: &mut Budget) -> Solved {
    let limit = task.toolbox.max_blocks.unwrap_or(MAX_BLOCKS);
    let mut searcher = Searcher::new(task, GoalRule::End, limit);
    if !searcher.has_needed_actions() || !task.grids.iter().all(is_connected) {
        return Solved { program: None, exhaustive: true };
    }
    let spent_before = budget.spent();
    let mut best = tour(task, budget).filter(|program| program.blocks() <= limit);
    let exhaustive = shrink(&mut searcher, &mut best, limit, budget).is_ok();
    if let Some(program) = best.as_mut().filter(|_| exhaustive) {
        let allowance = HEAD_START + budget.spent() - spent_before;
        if let Some(plainer) = budget.capped(allowance, |budget| plainer(&mut searcher, program, budget)) {
            *program = plainer;
        }
    }
    Solved { program: best, exhaustive }
}

/// Whether the avatar can reach every cell that it must.
fn is_connected(grid: &Grid) -> bool {
    let distances = grid.start.board.distances(grid.start.avatar.cell);
    let changed = grid.start.board.cells().filter(|&cell| grid.wanted_change(cell) != 0);
    let mut stops = changed.chain(grid.goal()).chain(grid.end().map(|end| end.avatar.cell));
    stops.all(|cell| distances[cell.index()] != u16::MAX)
}

/// Lowers `best` until nothing is smaller. Only the full search can establish that. The narrow ones share the work
/// with it because they get several blocks further, and so find solutions that it would never reach.
fn shrink(searcher: &mut Searcher, best: &mut Option<Program>, limit: usize, budget: &mut Budget) -> Result<(), Stop> {
    let (flat, with) =
        (Bounds { nesting: 1, ..Bounds::NONE }, |most| Bounds { constructs: Some(most), ..Bounds::NONE });
    let narrow = [with(1), flat, with(2)].map(|bounds| (Quest::new(Filter::Within(bounds)), HEAD_START, 3));
    // Each search with its work so far, and the weight at which that counts against it.
    let mut quests = vec![(Quest::new(Filter::Within(Bounds::NONE)), 0, 1)];
    quests.extend(narrow);
    loop {
        let wanted_below = best.as_ref().map_or(limit + 1, Program::blocks);
        if quests[0].0.size() >= wanted_below {
            return Ok(());
        }
        let unfinished = quests.iter_mut().filter(|(quest, ..)| quest.size() < wanted_below);
        let Some((quest, work, weight)) = unfinished.min_by_key(|(_, work, _)| *work) else { return Ok(()) };
        let spent_before = budget.spent();
        if let Some(program) = searcher.deepen(quest, budget)? {
            *best = Some(program);
        }
        *work += *weight * (budget.spent() - spent_before);
    }
}

/// A well-formed solution of the same size with as few constructs as can be, given that none is smaller.
fn plainer(searcher: &mut Searcher, smallest: &Program, budget: &mut Budget) -> Option<Program> {
    let constructs = smallest.constructs() + usize::from(smallest.malformation().is_some());
    (0..constructs).find_map(|most| {
        let bounds = Bounds { constructs: Some(most as u8), empty_branches: false, ..Bounds::NONE };
        searcher.deepen(&mut Quest::from_size(Filter::Within(bounds), smallest.blocks()), budget).ok()?
    })
}

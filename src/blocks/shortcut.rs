//! The shortest sequence of plain actions that solves a task.

use rustc_hash::FxHashSet;

use super::geometry::{Cell, Pose};
use super::grid::Grid;
use super::things::{Bag, Pile};
use super::vocabulary::Action;
use crate::budget::{Budget, Stop};

/// Bounds the search's memory to about 50 MB.
const MAX_GRID_STATES: usize = 150_000;

/// Where the run on one grid stands.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    avatar: Pose,
    bag: Bag,
    /// The cells that are not as they must end, in order, with what is on them.
    undone: Vec<(Cell, i16)>,
}

/// `None` for a grid whose goal has been touched.
type State = Vec<Option<Progress>>;

/// Finds the shortest solving sequence of at most `limit` actions, under the touch rule. Among equals, it is the
/// first in the order of `actions`.
pub fn shortest_sequence(
    grids: &[Grid],
    actions: &[Action],
    limit: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Action>>, Stop> {
    let start: State = grids.iter().map(|grid| Some(Progress::at_start(grid))).collect();
    // Without a bag to fill, and while all avatars walk alike, each cell may as well be set right on the first visit.
    let works_at_once =
        grids.iter().all(|grid| grid.start.bag.is_none() && grid.goal().is_some() == grids[0].goal().is_some())
            && (grids.len() == 1 || !actions.iter().any(|action| matches!(action, Action::MoveTowards(_))));
    let fewest_left = |state: &State| {
        let running = grids.iter().zip(state).filter_map(|(grid, progress)| Some(progress.as_ref()?.fewest_left(grid)));
        running.max().unwrap_or(0)
    };
    let mut seen = FxHashSet::from_iter([start.clone()]);
    // Each entry is a state, its depth, the entry that it came from and the action that led there.
    let mut queue = vec![(start, 0, 0, Action::Move)];
    let mut next = 0;
    while let Some((state, depth, ..)) = queue.get_mut(next) {
        let (state, depth) = (std::mem::take(state), *depth);
        let left = fewest_left(&state);
        if left == 0 {
            let chain = std::iter::successors(Some(next), |&entry| Some(queue[entry].2)).take(depth);
            return Ok(Some(chain.map(|entry| queue[entry].3).collect::<Vec<_>>().into_iter().rev().collect()));
        }
        let size: usize = state.iter().flatten().map(|progress| 1 + progress.undone.len() / 16).sum();
        budget.spend(30 * size as u64)?;
        if queue.len() * size > MAX_GRID_STATES {
            return Err(Stop::OutOfRoom);
        }
        let due = state[0].as_ref().map_or(0, |progress| progress.due(&grids[0]));
        let is_useful =
            |action: &&Action| !works_at_once || action.work().map_or(0, |work| work.change) == due.signum();
        for &action in actions.iter().filter(|_| depth + left <= limit).filter(is_useful) {
            let step = |(grid, progress): (&Grid, &Option<Progress>)| match progress {
                Some(progress) => progress.after(action, grid).map(|after| after.unless_on_goal(grid)),
                None => Some(None),
            };
            if let Some(after) = grids.iter().zip(&state).map(step).collect::<Option<State>>()
                && depth + 1 + fewest_left(&after) <= limit
                && seen.insert(after.clone())
            {
                queue.push((after, depth + 1, next, action));
            }
        }
        next += 1;
    }
    Ok(None)
}

impl Progress {
    fn at_start(grid: &Grid) -> Self {
        let board = &grid.start.board;
        let cells = grid.has_work().then(|| board.cells()).into_iter().flatten();
        let undone = cells.filter(|&cell| grid.wanted_change(cell) != 0).map(|cell| (cell, board.amount(cell)));
        Self { avatar: grid.start.avatar, bag: grid.start.bag, undone: undone.collect() }
    }

    /// What a cell holds unless it is listed as undone.
    fn settled_amount(grid: &Grid, cell: Cell) -> i16 {
        grid.wanted_amount(cell).unwrap_or(grid.start.board.amount(cell))
    }

    fn amount(&self, grid: &Grid, cell: Cell) -> i16 {
        let listed = self.undone.iter().find(|(undone, _)| *undone == cell);
        listed.map_or_else(|| Self::settled_amount(grid, cell), |&(_, amount)| amount)
    }

    /// What the avatar's cell must still gain.
    fn due(&self, grid: &Grid) -> i16 {
        grid.wanted_amount(self.avatar.cell).map_or(0, |wanted| wanted - self.amount(grid, self.avatar.cell))
    }

    /// `None` for a crash.
    fn after(&self, action: Action, grid: &Grid) -> Option<Self> {
        let (Pose { cell, facing }, board) = (self.avatar, &grid.start.board);
        let motion = action.motion(facing);
        let reached = motion.step.map_or(Some(cell), |direction| board.step(cell, direction))?;
        let mut after = Self { avatar: Pose { cell: reached, facing: motion.facing }, ..self.clone() };
        if let Some(work) = action.work() {
            let (pile, bag) =
                work.apply(Pile { amount: self.amount(grid, cell), ..board.pile(cell) }, self.bag).ok()?;
            after.bag = bag;
            after.undone.retain(|(undone, _)| *undone != cell);
            after.undone.extend((pile.amount != Self::settled_amount(grid, cell)).then_some((cell, pile.amount)));
            after.undone.sort_unstable();
        }
        Some(after)
    }

    fn unless_on_goal(self, grid: &Grid) -> Option<Self> {
        (grid.goal() != Some(self.avatar.cell)).then_some(self)
    }

    /// A lower bound on the actions to come, which is 0 only on a solved grid.
    fn fewest_left(&self, grid: &Grid) -> usize {
        let to_end = |cell: Cell| grid.wanted_cell().map_or(0, |end| cell.distance(end));
        let (mut work, mut moves) = (0, to_end(self.avatar.cell));
        for &(cell, amount) in &self.undone {
            let Some(wanted) = grid.wanted_amount(cell) else { break };
            work += usize::from(wanted.abs_diff(amount));
            moves = moves.max(self.avatar.cell.distance(cell) + to_end(cell));
        }
        work + moves.max(grid.wanted_facing().is_some_and(|facing| facing != self.avatar.facing).into())
    }
}

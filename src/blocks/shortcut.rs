//! The shortest sequence of plain actions that solves a task.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::grid::{Cell, Direction, Grid, Pose};
use super::task::MAX_GRIDS;
use super::vocabulary::Action;
use crate::budget::{Budget, Stop};

/// Bounds the search's memory to about 50 MB.
const MAX_STATES: usize = 300_000;

/// Plain actions move the avatar alike on every grid, so a state is little more than one pose and the stops to make.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    poses: ArrayVec<Pose, MAX_GRIDS>,
    /// Maze: the grids whose goal is untouched. Karel: the cells whose markers are still to change.
    pending: u128,
}

/// Finds the shortest solving sequence of at most `limit` actions, under the touch rule. Among equals, it is the
/// first in the order move, turnLeft, turnRight. `limit` is at most 255 where markers change.
pub fn shortest_sequence(
    grids: &[Grid],
    actions: &[Action],
    limit: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Action>>, Stop> {
    let Some(search) = Search::new(grids, actions, limit) else { return Ok(None) };
    let pending = if grids[0].goal().is_some() { grids.len() } else { search.stops.len() };
    let poses = grids.iter().map(|grid| grid.start.avatar).collect();
    let start = search.arrive(State { poses, pending: u128::MAX.checked_shr(128 - pending as u32).unwrap_or(0) });
    let mut seen = FxHashSet::from_iter([start.clone()]);
    // Each entry is a state, its depth, the entry that it came from and the action that led there.
    let mut queue = vec![(start, 0, 0, Action::Move)];
    let mut next = 0;
    while let Some((state, depth, ..)) = queue.get(next).cloned() {
        if search.is_solved(&state) {
            let chain = std::iter::successors(Some(next), |&entry| Some(queue[entry].2)).take(depth);
            let mut walk: Vec<Action> = chain.map(|entry| queue[entry].3).collect();
            walk.reverse();
            return Ok(Some(search.with_marker_actions(walk)));
        }
        budget.spend(10 + search.stops.len() as u64)?;
        if queue.len() > MAX_STATES {
            return Err(Stop::WorkLimit);
        }
        for &action in actions.iter().filter(|action| !action.is_marker()) {
            if let Some(after) = search.after(&state, action)
                && depth + 1 + search.fewest_moves_left(&after) <= search.walk_limit
                && seen.insert(after.clone())
            {
                queue.push((after, depth + 1, next, action));
            }
        }
        next += 1;
    }
    Ok(None)
}

struct Search<'a> {
    grids: &'a [Grid],
    /// The cells of the first grid whose markers change.
    stops: Vec<Cell>,
    /// The limit less the marker actions, whose number the grids fix.
    walk_limit: usize,
}

impl<'a> Search<'a> {
    /// Gives `None` where the marker changes alone rule out every sequence.
    fn new(grids: &'a [Grid], actions: &[Action], limit: usize) -> Option<Self> {
        let first = &grids[0];
        let stops: Vec<Cell> = changed_cells(first).collect();
        let changes = || stops.iter().map(|&cell| first.marker_change(cell));
        let walk_limit = limit.checked_sub(changes().map(|change| usize::from(change.unsigned_abs())).sum())?;
        let possible = stops.len() <= (walk_limit + 1).min(128)
            && changes().all(|change| actions.contains(&marker_action(change)))
            && grids[1..].iter().all(|grid| changes_from_start(grid) == changes_from_start(first));
        possible.then_some(Self { grids, stops, walk_limit })
    }

    fn after(&self, state: &State, action: Action) -> Option<State> {
        let mut state = state.clone();
        for (index, (grid, pose)) in self.grids.iter().zip(&mut state.poses).enumerate() {
            match action {
                _ if grid.goal().is_some() && state.pending >> index & 1 == 0 => {}
                Action::TurnLeft => pose.facing = pose.facing.left(),
                Action::TurnRight => pose.facing = pose.facing.right(),
                _ if grid.start.board.is_free(pose.ahead()) => pose.cell = pose.ahead(),
                _ => return None,
            }
        }
        Some(self.arrive(state))
    }

    fn arrive(&self, mut state: State) -> State {
        for (index, (grid, pose)) in self.grids.iter().zip(&mut state.poses).enumerate() {
            if grid.goal() == Some(pose.cell) {
                state.pending &= !(1 << index);
                pose.facing = Direction::North;
            }
        }
        if let Some(stop) = self.stops.iter().position(|&cell| cell == state.poses[0].cell) {
            state.pending &= !(1 << stop);
        }
        state
    }

    fn is_solved(&self, state: &State) -> bool {
        let mut ends = self.grids.iter().zip(&state.poses);
        state.pending == 0 && ends.all(|(grid, pose)| grid.end().is_none_or(|end| end.avatar == *pose))
    }

    fn fewest_moves_left(&self, state: &State) -> usize {
        let (first, here) = (&self.grids[0], state.poses[0].cell);
        let Some(end) = first.end() else { return first.goal().map_or(0, |goal| here.distance(goal)) };
        let pending = self.stops.iter().enumerate().filter(|(index, _)| state.pending >> index & 1 == 1);
        let by_way_of = pending.map(|(_, stop)| here.distance(*stop) + stop.distance(end.avatar.cell));
        by_way_of.fold(here.distance(end.avatar.cell), usize::max).max(state.pending.count_ones() as usize)
    }

    /// Changes the markers of each cell on the first visit.
    fn with_marker_actions(&self, walk: Vec<Action>) -> Vec<Action> {
        let grid = &self.grids[0];
        let Some(end) = grid.end() else { return walk };
        let mut world = grid.start.clone();
        let mut sequence = Vec::new();
        for step in walk.into_iter().map(Some).chain([None]) {
            let cell = world.avatar.cell;
            let change = i16::from(end.board.markers(cell)) - i16::from(world.board.markers(cell));
            for action in std::iter::repeat_n(marker_action(change), change.unsigned_abs().into()).chain(step) {
                sequence.extend(world.act(action).is_ok().then_some(action));
            }
        }
        sequence
    }
}

fn marker_action(change: i16) -> Action {
    if change < 0 { Action::PickMarker } else { Action::PutMarker }
}

fn changed_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let cells = grid.changes_markers().then(|| grid.start.board.cells());
    cells.into_iter().flatten().filter(|&cell| grid.marker_change(cell) != 0)
}

/// Each change with its place as the avatar sees it at the start: so far ahead, so far to the right.
fn changes_from_start(grid: &Grid) -> Vec<(isize, isize, i16)> {
    let Pose { cell: origin, facing } = grid.start.avatar;
    let mut changes: Vec<_> = changed_cells(grid)
        .map(|cell| {
            let (down, across) =
                (cell.row() as isize - origin.row() as isize, cell.col() as isize - origin.col() as isize);
            let along = |direction: Direction| direction.offset().0 * down + direction.offset().1 * across;
            (along(facing), along(facing.right()), grid.marker_change(cell))
        })
        .collect();
    changes.sort_unstable();
    changes
}

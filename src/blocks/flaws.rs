//! Habits of real course levels that the score does not enforce.

use super::grid::{Board, Cell, Direction, Grid};
use super::route::Route;
use super::task::Task;
use super::vocabulary::Domain;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    Crossing,
    OpenArea,
    Detour,
    IgnoredTest,
    Clutter,
    NoMarkers,
}

impl Flaw {
    pub const ALL: [Self; 6] =
        [Self::Crossing, Self::OpenArea, Self::Detour, Self::IgnoredTest, Self::Clutter, Self::NoMarkers];

    pub fn name(self) -> &'static str {
        ["crossing", "open_area", "detour", "ignored_test", "clutter", "no_markers"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FlawSet(u8);

impl FlawSet {
    pub fn insert(&mut self, flaw: Flaw) {
        self.0 |= 1 << flaw as u8;
    }

    pub fn contains(self, flaw: Flaw) -> bool {
        self.0 >> flaw as u8 & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<Flaw> for FlawSet {
    fn from_iter<I: IntoIterator<Item = Flaw>>(flaws: I) -> Self {
        let mut set = Self::default();
        flaws.into_iter().for_each(|flaw| set.insert(flaw));
        set
    }
}

/// The flaws of a task, given its solution's routes, and the board of the request's layout if it had one.
pub fn flaws(task: &Task, routes: &[Route], layout: Option<&Board>) -> Vec<Flaw> {
    let mut found = [false; Flaw::ALL.len()];
    for (grid, route) in task.grids.iter().zip(routes) {
        found[Flaw::Crossing as usize] |= route.crosses;
        found[Flaw::IgnoredTest as usize] |= route.ignores_test;
        let Some(goal) = grid.goal() else { continue };
        let board = &grid.start.board;
        let distances = board.distances(grid.start.avatar.cell);
        found[Flaw::Detour as usize] |= route.moves() > usize::from(distances[goal.index()]);
        for cell in board.cells().filter(|&cell| board.is_free(cell)) {
            if layout.is_none_or(|layout| layout.is_unknown(cell)) {
                found[Flaw::OpenArea as usize] |= completes_square(board, cell);
                found[Flaw::Clutter as usize] |= distances[cell.index()] == u16::MAX;
            }
        }
    }
    found[Flaw::NoMarkers as usize] = task.domain == Domain::Karel && !task.grids.iter().any(Grid::changes_markers);
    Flaw::ALL.into_iter().filter(|&flaw| found[flaw as usize]).collect()
}

/// Whether the cell, when free, is a corner of a free 2×2 square.
pub fn completes_square(board: &Board, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|direction| {
        let (side, next_side) = (cell.towards(direction), cell.towards(direction.right()));
        board.is_free(side) && board.is_free(next_side) && board.is_free(side.towards(direction.right()))
    })
}

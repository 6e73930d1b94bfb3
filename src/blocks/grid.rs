//! Cells, poses and boards. A border of wall surrounds every board, so a neighbour needs no bounds test.

use super::vocabulary::Sensor;

/// The most rows or columns of any grid.
pub const MAX_SIDE: usize = 32;
/// The most markers on a cell.
pub const MAX_MARKERS: u8 = 99;

const STRIDE: usize = MAX_SIDE + 2;
const WALL: u8 = u8::MAX;
const UNKNOWN: u8 = u8::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction after this many quarter turns to the right.
    #[inline]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    #[inline]
    pub fn left(self) -> Self {
        self.turned(3)
    }

    #[inline]
    pub fn right(self) -> Self {
        self.turned(1)
    }

    /// The quarter turns to the right that lead from `from` to this direction.
    pub fn quarters_from(self, from: Self) -> usize {
        (4 + self as usize - from as usize) % 4
    }

    /// Where a path sensor looks when the avatar faces this way.
    #[inline]
    pub fn sensed(self, sensor: Sensor) -> Option<Self> {
        match sensor {
            Sensor::Ahead => Some(self),
            Sensor::Left => Some(self.left()),
            Sensor::Right => Some(self.right()),
            Sensor::Marker => None,
        }
    }

    /// The change of row and column that a move makes.
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A place on a board or on its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// One more than the largest [`Cell::index`].
    pub const COUNT: usize = STRIDE * STRIDE;

    pub fn new(row: usize, col: usize) -> Self {
        debug_assert!(row < MAX_SIDE && col < MAX_SIDE);
        Self(((row + 1) * STRIDE + col + 1) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn row(self) -> usize {
        (self.index() / STRIDE).wrapping_sub(1)
    }

    pub fn col(self) -> usize {
        (self.index() % STRIDE).wrapping_sub(1)
    }

    /// The neighbour of a cell that is on the board.
    #[inline]
    pub fn towards(self, direction: Direction) -> Self {
        const STEPS: [i16; 4] = [-(STRIDE as i16), 1, STRIDE as i16, -1];
        Self(self.0.wrapping_add_signed(STEPS[direction as usize]))
    }

    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.towards(direction))
    }

    /// The moves between two cells if no wall stood in the way.
    pub fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub cell: Cell,
    pub facing: Direction,
}

impl Pose {
    #[inline]
    pub fn ahead(self) -> Cell {
        self.cell.towards(self.facing)
    }
}

/// Walls and markers. Only the board of a [`super::Layout`] has unknown cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    cols: u8,
    cells: [u8; Cell::COUNT],
}

impl Board {
    /// A board that is all wall. Each side is from 1 to [`MAX_SIDE`].
    pub fn walled(rows: usize, cols: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&cols));
        Self { rows: rows as u8, cols: cols as u8, cells: [WALL; Cell::COUNT] }
    }

    pub fn rows(&self) -> usize {
        usize::from(self.rows)
    }

    pub fn cols(&self) -> usize {
        usize::from(self.cols)
    }

    pub fn longer_side(&self) -> usize {
        self.rows().max(self.cols())
    }

    /// Every cell, row by row from the top.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cells[cell.index()] < UNKNOWN
    }

    #[inline]
    pub fn is_unknown(&self, cell: Cell) -> bool {
        self.cells[cell.index()] == UNKNOWN
    }

    /// The markers on a cell; none on a wall.
    #[inline]
    pub fn markers(&self, cell: Cell) -> u8 {
        if self.is_free(cell) { self.cells[cell.index()] } else { 0 }
    }

    /// Makes a cell free, with at most [`MAX_MARKERS`] on it.
    #[inline]
    pub fn set_free(&mut self, cell: Cell, markers: u8) {
        debug_assert!(self.contains(cell) && markers <= MAX_MARKERS);
        self.cells[cell.index()] = markers;
    }

    pub fn set_wall(&mut self, cell: Cell) {
        self.cells[cell.index()] = WALL;
    }

    pub fn set_unknown(&mut self, cell: Cell) {
        self.cells[cell.index()] = UNKNOWN;
    }

    /// The fewest moves from `origin` to each cell, by [`Cell::index`]; `u16::MAX` where there is no way.
    pub fn distances(&self, origin: Cell) -> [u16; Cell::COUNT] {
        let mut distances = [u16::MAX; Cell::COUNT];
        let mut queue = arrayvec::ArrayVec::<Cell, { Cell::COUNT }>::new();
        distances[origin.index()] = 0;
        queue.push(origin);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for neighbour in cell.neighbours() {
                if self.is_free(neighbour) && distances[neighbour.index()] == u16::MAX {
                    distances[neighbour.index()] = distances[cell.index()] + 1;
                    queue.push(neighbour);
                }
            }
        }
        distances
    }
}

/// A board with the avatar on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub board: Board,
    pub avatar: Pose,
}

/// What solves a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// Maze: the goal, which is never the start cell.
    Goal(Cell),
    /// Karel: the world at the end, with the same walls as at the start.
    End(Box<World>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub start: World,
    pub target: Target,
}

impl Grid {
    pub fn goal(&self) -> Option<Cell> {
        if let Target::Goal(goal) = self.target { Some(goal) } else { None }
    }

    pub fn end(&self) -> Option<&World> {
        if let Target::End(end) = &self.target { Some(end) } else { None }
    }

    /// The markers that a cell has gained at the end.
    pub fn marker_change(&self, cell: Cell) -> i16 {
        self.end().map_or(0, |end| i16::from(end.board.markers(cell)) - i16::from(self.start.board.markers(cell)))
    }

    pub fn changes_markers(&self) -> bool {
        self.end().is_some_and(|end| end.board != self.start.board)
    }
}

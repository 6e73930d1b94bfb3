//! Directions, cells and poses. A border surrounds every board, so a neighbour needs no bounds test.

/// The most rows or columns of any grid.
pub const MAX_SIDE: usize = 50;

const STRIDE: usize = MAX_SIDE + 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    North,
    #[default]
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

    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// East for west, and west for east.
    pub fn mirrored(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }

    /// The quarter turns to the right that lead from `from` to this direction.
    pub fn quarters_from(self, from: Self) -> usize {
        (4 + self as usize - from as usize) % 4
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

    /// One more than the largest index on a board of this many rows, or on its border.
    pub fn span(rows: usize) -> usize {
        (rows + 2) * STRIDE
    }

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

    /// The direction in which a neighbour lies.
    pub fn direction_to(self, neighbour: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.towards(direction) == neighbour)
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

//! The cells of a grid: walls, thin walls and piles.

use super::geometry::{Cell, Direction, MAX_SIDE};
use super::things::Pile;

// A cell is one word, so that boards are copied and compared as plain memory. From the top: the amount (16 bits),
// the kind (8 bits), two spare bits, these two flags, and a thin wall for each direction.
const SOLID: u32 = 1 << 4;
const UNKNOWN: u32 = 1 << 5;
const THIN_WALLS: u32 = 0xf;
const KIND_SHIFT: u32 = 8;
const AMOUNT_SHIFT: u32 = 16;
const _: () = assert!(1 << Direction::ALL.len() <= SOLID && UNKNOWN < 1 << KIND_SHIFT);

/// Only the board of a [`super::Layout`] has unknown cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    cols: u8,
    cells: Box<[u32]>,
}

impl Board {
    /// A board that is all wall. Each side is from 1 to [`MAX_SIDE`].
    pub fn walled(rows: usize, cols: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&cols));
        Self { rows: rows as u8, cols: cols as u8, cells: vec![SOLID; Cell::span(rows)].into() }
    }

    /// A board with no wall on it.
    pub fn open(rows: usize, cols: usize) -> Self {
        let mut board = Self::walled(rows, cols);
        board.cells().for_each(|cell| board.set_free(cell));
        board
    }

    /// The same with every unknown cell free.
    pub fn opened(&self) -> Self {
        let mut open = self.clone();
        self.cells().filter(|&cell| self.is_unknown(cell)).for_each(|cell| open.set_free(cell));
        open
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

    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|&cell| self.is_free(cell))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    /// For a cell on the board or on its border.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cells[cell.index()] & (SOLID | UNKNOWN) == 0
    }

    #[inline]
    pub fn is_unknown(&self, cell: Cell) -> bool {
        self.cells[cell.index()] & UNKNOWN != 0
    }

    /// Where a step from a cell leads, unless a wall of either kind is in the way.
    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let next = from.towards(direction);
        let obstacles = SOLID | UNKNOWN | 1 << direction.opposite() as u32;
        (self.cells[next.index()] & obstacles == 0).then_some(next)
    }

    /// Nothing on a wall.
    #[inline]
    pub fn pile(&self, cell: Cell) -> Pile {
        let word = self.cells[cell.index()];
        Pile { kind: (word >> KIND_SHIFT) as u8, amount: (word >> AMOUNT_SHIFT) as i16 }
    }

    #[inline]
    pub fn amount(&self, cell: Cell) -> i16 {
        self.pile(cell).amount
    }

    /// Makes a cell free, with this on it.
    #[inline]
    pub fn set_pile(&mut self, cell: Cell, Pile { kind, amount }: Pile) {
        self.set(cell, u32::from(kind) << KIND_SHIFT | u32::from(amount as u16) << AMOUNT_SHIFT);
    }

    /// Makes a cell free and bare.
    pub fn set_free(&mut self, cell: Cell) {
        self.set(cell, 0);
    }

    pub fn set_wall(&mut self, cell: Cell) {
        self.set(cell, SOLID);
    }

    pub fn set_unknown(&mut self, cell: Cell) {
        self.set(cell, UNKNOWN);
    }

    #[inline]
    fn set(&mut self, cell: Cell, content: u32) {
        debug_assert!(self.contains(cell));
        let word = &mut self.cells[cell.index()];
        *word = *word & THIN_WALLS | content;
    }

    pub fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell.index()] >> side as u32 & 1 == 1
    }

    pub fn add_thin_wall(&mut self, cell: Cell, side: Direction) {
        self.cells[cell.index()] |= 1 << side as u32;
        self.cells[cell.towards(side).index()] |= 1 << side.opposite() as u32;
    }

    /// Each thin wall once: as an east or a south side, unless it is on the board's north or west edge.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Cell, Direction)> + '_ {
        let is_listed = |&(cell, side): &(Cell, Direction)| {
            self.has_thin_wall(cell, side)
                && (matches!(side, Direction::East | Direction::South) || !self.contains(cell.towards(side)))
        };
        let fenced = self.cells().filter(|cell| self.cells[cell.index()] & THIN_WALLS != 0);
        fenced.flat_map(|cell| Direction::ALL.map(|side| (cell, side))).filter(is_listed)
    }

    /// Whether no cell holds any amount.
    pub fn is_cleared(&self) -> bool {
        self.cells.iter().fold(0, |all, word| all | word) >> AMOUNT_SHIFT == 0
    }

    /// All that lies on the cells, and all that holes lack.
    pub fn things(&self) -> usize {
        self.cells.iter().map(|word| usize::from(((word >> AMOUNT_SHIFT) as i16).unsigned_abs())).sum()
    }

    /// The fewest moves from `origin` to each cell, by [`Cell::index`]; `u16::MAX` where there is no way.
    pub fn distances(&self, origin: Cell) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.cells.len()];
        let mut queue = Vec::with_capacity(self.rows() * self.cols());
        distances[origin.index()] = 0;
        queue.push(origin);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for neighbour in Direction::ALL.into_iter().filter_map(|direction| self.step(cell, direction)) {
                if distances[neighbour.index()] == u16::MAX {
                    distances[neighbour.index()] = distances[cell.index()] + 1;
                    queue.push(neighbour);
                }
            }
        }
        distances
    }
}

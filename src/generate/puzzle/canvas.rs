//! The partly decided grid of a symbolic run, with an undo log.
//!
//! With no layout the run starts in the middle, and the grid is put around its route afterwards. So one run stands
//! for every start cell at once.

use crate::blocks::{Direction, Layout};

/// Twice the longest side, so that no two cells of a grid, nor of a window around it, share a spot.
const SPAN: usize = 64;

pub const FREE: u8 = 1;
pub const WALL: u8 = 2;
pub const VISITED: u8 = 4;
const HAS_PILE: u8 = 8;
/// `RepeatUntil` has looked for the goal here, and gone on.
pub const NOT_GOAL: u8 = 16;

/// A place on the canvas. With a layout these are the grid's own rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub row: i8,
    pub col: i8,
}

impl Point {
    pub fn of(cell: crate::blocks::Cell) -> Self {
        Self { row: cell.row() as i8, col: cell.col() as i8 }
    }

    #[inline]
    pub fn step(self, direction: Direction, count: i8) -> Self {
        let (down, across) = direction.offset();
        Self { row: self.row + down as i8 * count, col: self.col + across as i8 * count }
    }

    /// How far `other` lies in a direction.
    #[inline]
    pub fn along(self, direction: Direction, other: Self) -> i8 {
        let (down, across) = direction.offset();
        down as i8 * (other.row - self.row) + across as i8 * (other.col - self.col)
    }

    #[inline]
    fn spot(self) -> usize {
        (self.row as usize % SPAN) * SPAN + self.col as usize % SPAN
    }
}

/// A rectangle, with both corners in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub first: Point,
    pub last: Point,
}

impl Bounds {
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.first.row..=self.last.row).contains(&point.row) && (self.first.col..=self.last.col).contains(&point.col)
    }

    #[inline]
    pub fn including(self, point: Point) -> Self {
        Self {
            first: Point { row: self.first.row.min(point.row), col: self.first.col.min(point.col) },
            last: Point { row: self.last.row.max(point.row), col: self.last.col.max(point.col) },
        }
    }

    /// Every point that can join these bounds without taking them past `rows` by `cols`.
    #[inline]
    pub fn reach(self, rows: i8, cols: i8) -> Self {
        Self {
            first: Point { row: self.last.row - rows + 1, col: self.last.col - cols + 1 },
            last: Point { row: self.first.row + rows - 1, col: self.first.col + cols - 1 },
        }
    }

    /// The steps from a point to the edge in a direction.
    pub fn margin(self, point: Point, direction: Direction) -> i8 {
        point.along(direction, self.first).max(point.along(direction, self.last))
    }
}

/// The markers of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pile {
    pub at_start: u8,
    pub now: u8,
    /// Once a test has found the cell empty, or the layout has fixed it, no more can be added at the start.
    pub settled: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    changes: u32,
    piles: u32,
}

#[derive(Clone)]
pub struct Canvas {
    spots: Box<[u8; SPAN * SPAN]>,
    /// Each changed spot with its earlier value.
    changes: Vec<(u16, u8)>,
    /// The latest entry for a point holds.
    piles: Vec<(Point, Pile)>,
    blank: Mark,
}

impl Canvas {
    pub fn new(layout: &Layout) -> Self {
        let (changes, piles) = (Vec::with_capacity(512), Vec::with_capacity(128));
        let mut canvas = Self { spots: Box::new([0; SPAN * SPAN]), changes, piles, blank: Mark::default() };
        let board = &layout.board;
        for cell in board.cells().filter(|&cell| !board.is_unknown(cell)) {
            canvas.add(Point::of(cell), if board.is_free(cell) { FREE } else { WALL });
            if board.is_free(cell) {
                let markers = board.markers(cell);
                canvas.set_pile(Point::of(cell), Pile { at_start: markers, now: markers, settled: true });
            }
        }
        canvas.blank = canvas.mark();
        canvas
    }

    #[inline]
    pub fn flags(&self, point: Point) -> u8 {
        self.spots[point.spot()]
    }

    /// Whether the point has any of these flags.
    #[inline]
    pub fn has(&self, point: Point, flags: u8) -> bool {
        self.flags(point) & flags != 0
    }

    #[inline]
    pub fn add(&mut self, point: Point, flags: u8) {
        let spot = &mut self.spots[point.spot()];
        self.changes.push((point.spot() as u16, *spot));
        *spot |= flags;
    }

    /// The cells in a row with these flags, from the point's neighbour onwards.
    #[inline]
    pub fn run_length(&self, point: Point, direction: Direction, flags: u8) -> u32 {
        (1..=5).take_while(|&count| self.has(point.step(direction, count), flags)).count() as u32
    }

    #[inline]
    pub fn pile(&self, point: Point) -> Pile {
        let latest = || self.piles.iter().rev().find(|(place, _)| *place == point).map(|(_, pile)| *pile);
        self.has(point, HAS_PILE).then(latest).flatten().unwrap_or_default()
    }

    pub fn set_pile(&mut self, point: Point, pile: Pile) {
        self.add(point, HAS_PILE);
        self.piles.push((point, pile));
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { changes: self.changes.len() as u32, piles: self.piles.len() as u32 }
    }

    #[inline]
    pub fn rewind(&mut self, mark: Mark) {
        for (spot, earlier) in self.changes.drain(mark.changes as usize..).rev() {
            self.spots[usize::from(spot)] = earlier;
        }
        self.piles.truncate(mark.piles as usize);
    }

    /// Goes back to the layout alone.
    pub fn clear(&mut self) {
        self.rewind(self.blank);
    }
}

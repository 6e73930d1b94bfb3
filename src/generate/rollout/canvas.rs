//! The partly decided grid of a symbolic run, with an undo log.
//!
//! With no layout the run starts in the middle, and the grid is put around its route afterwards. So one run stands
//! for every start cell at once.

use super::plane::Point;
use crate::blocks::{Direction, Layout, Pile};

/// Twice the longest side, so that no two cells of a grid, nor of a window around it, share a spot.
const SPAN: usize = 64;

pub const FREE: u8 = 1;
pub const WALL: u8 = 2;
pub const VISITED: u8 = 4;
const HAS_PILE: u8 = 8;
/// `RepeatUntil` has looked for the goal here, and gone on.
pub const NOT_GOAL: u8 = 16;

#[inline]
fn spot_of(point: Point) -> usize {
    (point.row as usize % SPAN) * SPAN + point.col as usize % SPAN
}

/// What is decided so far of the things on one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    pub at_start: Pile,
    pub now: Pile,
    /// The world's things, as bits, of which no more can be added at the start: a test has found none, or the
    /// layout has fixed the cell.
    pub barred: u8,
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
    piles: Vec<(Point, Contents)>,
}

impl Canvas {
    pub fn new(layout: &Layout) -> Self {
        let mut canvas = Self { spots: Box::new([0; SPAN * SPAN]), changes: vec![], piles: vec![] };
        let board = &layout.board;
        for cell in board.cells().filter(|&cell| !board.is_unknown(cell)) {
            canvas.add(Point::of(cell), if board.is_free(cell) { FREE } else { WALL });
            if board.is_free(cell) {
                let pile = board.pile(cell);
                canvas.set_contents(Point::of(cell), Contents { at_start: pile, now: pile, barred: u8::MAX });
            }
        }
        canvas.changes.clear();
        canvas
    }

    #[inline]
    pub fn flags(&self, point: Point) -> u8 {
        self.spots[spot_of(point)]
    }

    /// Whether the point has any of these flags.
    #[inline]
    pub fn has(&self, point: Point, flags: u8) -> bool {
        self.flags(point) & flags != 0
    }

    #[inline]
    pub fn add(&mut self, point: Point, flags: u8) {
        let spot = &mut self.spots[spot_of(point)];
        self.changes.push((spot_of(point) as u16, *spot));
        *spot |= flags;
    }

    /// The cells in a row with these flags, from the point's neighbour onwards.
    #[inline]
    pub fn run_length(&self, point: Point, direction: Direction, flags: u8) -> u32 {
        (1..=5).take_while(|&count| self.has(point.step(direction, count), flags)).count() as u32
    }

    #[inline]
    pub fn contents(&self, point: Point) -> Contents {
        let latest = || self.piles.iter().rev().find(|(place, _)| *place == point).map(|(_, pile)| *pile);
        self.has(point, HAS_PILE).then(latest).flatten().unwrap_or_default()
    }

    pub fn set_contents(&mut self, point: Point, contents: Contents) {
        self.add(point, HAS_PILE);
        self.piles.push((point, contents));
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
}

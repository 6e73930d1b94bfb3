//! Places on a plane with no edges, on which a route is drawn before a grid is put around it.

use crate::blocks::{Cell, Direction};

/// A place on the plane. With a layout these are the grid's own rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub row: i8,
    pub col: i8,
}

impl Point {
    pub fn of(cell: Cell) -> Self {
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
}

/// A rectangle, with both corners in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub first: Point,
    pub last: Point,
}

impl Bounds {
    pub fn of(point: Point) -> Self {
        Self { first: point, last: point }
    }

    pub fn rows(self) -> usize {
        usize::from(self.last.row.abs_diff(self.first.row)) + 1
    }

    pub fn cols(self) -> usize {
        usize::from(self.last.col.abs_diff(self.first.col)) + 1
    }

    /// Row by row from the top.
    pub fn points(self) -> impl Iterator<Item = Point> {
        itertools::iproduct!(self.first.row..=self.last.row, self.first.col..=self.last.col)
            .map(|(row, col)| Point { row, col })
    }

    /// Where each point lies on a board of `rows` by `cols` that has these bounds in its middle.
    pub fn centred_on(self, rows: usize, cols: usize) -> impl Fn(Point) -> Cell {
        let (top, left) = ((rows - self.rows()) / 2, (cols - self.cols()) / 2);
        move |point| {
            Cell::new(top + (point.row - self.first.row) as usize, left + (point.col - self.first.col) as usize)
        }
    }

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

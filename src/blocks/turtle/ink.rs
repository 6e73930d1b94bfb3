//! Lines sorted into square cells, to tell quickly whether a point or a line lies on them.

use itertools::Itertools;

use super::plane::{Line, Point};
use crate::budget::meter::charge;

/// How far a drawing may be from its figure, and the figure from the drawing.
pub const TOLERANCE: f64 = 2.0;
/// So that rounding does not fail a point that is exactly as far as it may be.
const ROUNDING: f64 = 1e-6;
const SMALLEST_CELL: f64 = 8.0;
const MOST_CELLS_A_SIDE: f64 = 256.0;
/// Where more lines than this pass a point, one of the most nearly parallel takes a walk along a line far enough.
const LINES_COMPARED: usize = 4;

/// All points within `reach` of some lines.
#[derive(Clone, Debug)]
pub struct Ink {
    lines: Vec<Line>,
    /// Of each line.
    slants: Vec<f64>,
    reach: f64,
    corner: Point,
    cell: f64,
    cols: usize,
    /// Where each cell's part of `members` starts, and after the last cell's, where that ends.
    starts: Vec<u32>,
    /// For each cell in turn, the lines that reach into it, by their slant.
    members: Vec<u32>,
}

impl Ink {
    pub fn new(lines: Vec<Line>, reach: f64) -> Self {
        let reach = reach + ROUNDING;
        let bounds = Line::bounds(lines.iter().copied()).unwrap_or(Line::new([0.0; 4]));
        let margin = Point { x: reach, y: reach };
        let (corner, size) = (bounds.from - margin, bounds.span() + margin * 2.0);
        let cell = (size.x.max(size.y) / MOST_CELLS_A_SIDE).max(SMALLEST_CELL);
        let (cols, rows) = ((size.x / cell) as usize + 1, (size.y / cell) as usize + 1);
        let (slants, starts) = (lines.iter().copied().map(slant).collect(), vec![0; rows * cols + 1]);
        let mut ink = Self { lines, slants, reach, corner, cell, cols, starts, members: Vec::new() };
        // A counting sort: each cell's start first counts its lines, and then steps back over them.
        let mut starts = ink.starts.clone();
        ink.lines.iter().flat_map(|&line| ink.cells_near(line)).for_each(|cell| starts[cell] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        charge(u64::from(total) + starts.len() as u64 / 8);
        let mut members = vec![0; total as usize];
        for index in (0..ink.lines.len()).sorted_by(|&a, &b| ink.slants[b].total_cmp(&ink.slants[a])) {
            for cell in ink.cells_near(ink.lines[index]) {
                starts[cell] -= 1;
                members[starts[cell] as usize] = index as u32;
            }
        }
        (ink.starts, ink.members) = (starts, members);
        ink
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Row by row, the cells that the line reaches into.
    fn cells_near(&self, line: Line) -> impl Iterator<Item = usize> {
        let (from, span, rows) = (line.from - self.corner, line.span(), (self.starts.len() - 1) / self.cols);
        let indices = move |a: f64, b: f64, count: usize| {
            let index = |value: f64| ((value / self.cell) as usize).min(count - 1);
            index(a.min(b) - self.reach)..=index(a.max(b) + self.reach)
        };
        indices(from.y, from.y + span.y, rows).flat_map(move |row| {
            let x_at = |y: f64, if_level: f64| {
                from.x + span.x * if span.y == 0.0 { if_level } else { ((y - from.y) / span.y).clamp(0.0, 1.0) }
            };
            let (top, bottom) = (row as f64 * self.cell - self.reach, (row + 1) as f64 * self.cell + self.reach);
            indices(x_at(top, 0.0), x_at(bottom, 1.0), self.cols).map(move |col| row * self.cols + col)
        })
    }

    fn members_near(&self, point: Point) -> &[u32] {
        let offset = (point - self.corner) * self.cell.recip();
        let is_inside = offset.x >= 0.0 && offset.y >= 0.0 && offset.x < self.cols as f64;
        let cell = (offset.y as usize).saturating_mul(self.cols).saturating_add(offset.x as usize);
        match self.starts.get(cell..).filter(|_| is_inside) {
            Some(&[start, end, ..]) => &self.members[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn holds(&self, point: Point) -> bool {
        self.members_near(point).iter().any(|&index| self.lines[index as usize].is_within(self.reach, point))
    }

    /// The share of the way along the line at which it first leaves the ink, if it does.
    pub fn leaves_at(&self, line: Line) -> Option<f64> {
        let (mut covered, slant) = (0.0, slant(line));
        while covered < 1.0 {
            // A hair past what is covered, so that the line that covered it is no longer found.
            let probe = (covered + ROUNDING / line.length()).min(1.0);
            let (point, mut looked_at) = (line.at(probe), 0);
            let members = self.members_near(point);
            let (below, above) = members.split_at(members.partition_point(|&own| self.slants[own as usize] < slant));
            let holders = above.iter().interleave(below.iter().rev()).inspect(|_| looked_at += 1);
            let holders = holders.map(|&index| self.lines[index as usize]);
            let holders = holders.filter(|holder| holder.is_within(self.reach, point)).take(LINES_COMPARED);
            let exits = holders.map(|holder| exit(line, holder, self.reach));
            let furthest = exits.take_while_inclusive(|&share| share < 1.0).reduce(f64::max);
            charge(4 + looked_at);
            let Some(furthest) = furthest else { return Some(covered) };
            covered = furthest.max(probe);
        }
        None
    }
}

/// Near for lines that are nearly parallel. The odd shift keeps upright ones away from where it starts again.
fn slant(line: Line) -> f64 {
    (line.span().heading() + 0.123) % 180.0
}

/// The last share of the way along `line`, or past its end, that is within `reach` of `other`.
/// That region is a disc at each end of `other`, and a strip between them.
fn exit(line: Line, other: Line, reach: f64) -> f64 {
    let span = line.span();
    let from_disc = |centre: Point| {
        let offset = centre - line.from;
        let room = reach * reach * span.dot(span) - span.cross(offset).powi(2);
        // Where the line misses the disc this is NaN, which `max` passes over.
        (span.dot(offset) + room.sqrt()) / span.dot(span)
    };
    let (axis, offset) = (other.span() * other.length().recip(), line.from - other.from);
    let between = |start: f64, rate: f64, low: f64, high: f64| {
        let (a, b) = ((low - start) / rate, (high - start) / rate);
        match rate == 0.0 {
            true if (low..=high).contains(&start) => (f64::MIN, f64::MAX),
            true => (f64::MAX, f64::MIN),
            false => (a.min(b), a.max(b)),
        }
    };
    let along = between(offset.dot(axis), span.dot(axis), 0.0, other.length());
    let across = between(axis.cross(offset), axis.cross(span), -reach, reach);
    let (enters, leaves) = (along.0.max(across.0), along.1.min(across.1));
    from_disc(other.from).max(from_disc(other.to)).max(if enters <= leaves { leaves } else { f64::MIN })
}

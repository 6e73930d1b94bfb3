//! The lines that a turtle must draw, and where it starts.

use itertools::Itertools;

use super::ink::{Ink, TOLERANCE};
use super::plane::{Line, Point, Turtle};
use crate::blocks::InputError;

/// The side of the square that made figures fit.
pub const CANVAS: f64 = 400.0;
pub const MAX_LINES: usize = 5000;
/// No coordinate is further from 0 than this.
pub const FARTHEST: f64 = 2000.0;
/// Of all lines together.
const MAX_LENGTH: f64 = 500_000.0;

#[derive(Clone, Debug)]
pub struct Figure {
    pub start: Turtle,
    ink: Ink,
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.lines() == other.lines()
    }
}

/// Every number in it is finite.
impl Eq for Figure {}

impl Figure {
    pub fn new(start: Turtle, lines: Vec<Line>) -> Result<Self, InputError> {
        let is_near = |number: &f64| number.abs() <= FARTHEST;
        let too_far = |field| InputError::at(field, format!("coordinates must be from -{FARTHEST} to {FARTHEST}"));
        if !(1..=MAX_LINES).contains(&lines.len()) {
            return Err(InputError::at("lines", format!("a figure has 1 to {MAX_LINES} lines, not {}", lines.len())));
        }
        if let Some(index) = lines.iter().position(|line| !line.numbers().iter().all(is_near)) {
            return Err(too_far(format!("lines[{index}]")));
        }
        if lines.iter().map(|line| line.length()).sum::<f64>() > MAX_LENGTH {
            return Err(InputError::at("lines", format!("together they may be at most {MAX_LENGTH} long")));
        }
        if ![start.at.x, start.at.y].iter().all(is_near) {
            return Err(too_far("start".to_owned()));
        }
        if !(-360.0..=360.0).contains(&start.heading) {
            return Err(InputError::at("start.heading", "must be from -360 to 360 degrees"));
        }
        let start = Turtle { heading: start.heading.rem_euclid(360.0), ..start };
        Ok(Self { start, ink: Ink::new(lines, TOLERANCE) })
    }

    /// The figure that these strokes leave. Its lines tell neither their order, nor their direction, nor where one
    /// stroke ended and the next went straight on.
    pub fn drawn(start: Turtle, strokes: impl IntoIterator<Item = Line>) -> Result<Self, InputError> {
        let lines = joined(strokes).into_iter().map(Line::rounded);
        Self::new(start, lines.sorted_by(|a, b| a.numbers().map(order).cmp(&b.numbers().map(order))).collect())
    }

    pub fn lines(&self) -> &[Line] {
        self.ink.lines()
    }

    pub fn ink(&self) -> &Ink {
        &self.ink
    }

    /// The top left and the bottom right corner of a box around the lines and the start.
    pub fn bounds(&self) -> Line {
        let start = Line { from: self.start.at, to: self.start.at };
        Line::bounds(self.lines().iter().copied().chain([start])).unwrap_or(start)
    }

    /// Equal for figures that differ only in place, size, turning and mirroring.
    pub fn fingerprint(&self) -> u64 {
        let total = |of: &dyn Fn(&Line) -> f64| self.lines().iter().map(|line| of(line) * line.length()).sum::<f64>();
        let ink = total(&|_| 1.0);
        let centre = Point { x: total(&|line| line.at(0.5).x), y: total(&|line| line.at(0.5).y) } * ink.recip();
        let spread = |line: &Line| ((line.from - centre).length() + (line.to - centre).length()) / 2.0;
        let radius = self.lines().iter().map(spread).fold(0.0, f64::max);
        // Sums are steadier under rounding than the lines' own numbers.
        let count = self.lines().len() as f64;
        let measures =
            [count, ink / radius, total(&spread) / ink / radius, total(&|line| line.length()) / ink / radius];
        let coarse = measures.map(|measure| (measure.ln() * 100.0).round() as i64);
        xxhash_rust::xxh3::xxh3_64(&coarse.map(i64::to_le_bytes).concat())
    }
}

fn order(coordinate: f64) -> i64 {
    (coordinate * 100.0).round() as i64
}

/// Makes one line of strokes that overlap or go straight on.
fn joined(strokes: impl IntoIterator<Item = Line>) -> Vec<Line> {
    const FINE: f64 = 1e5;
    let placed = strokes.into_iter().map(|stroke| {
        let direction = (stroke.span().heading() * FINE).round() as i64 % (180 * FINE as i64);
        let axis = Point::towards(direction as f64 / FINE);
        let line = if stroke.span().dot(axis) < 0.0 { Line { from: stroke.to, to: stroke.from } } else { stroke };
        // The odd shift keeps round coordinates away from the edge between two tracks.
        let track = (direction, order(axis.cross(line.from) + 0.001_234));
        (track, line.from.dot(axis), line.to.dot(axis), line)
    });
    let (mut lines, mut last) = (Vec::<Line>::new(), None);
    for (track, start, end, line) in placed.sorted_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))) {
        match (last.filter(|&(own, reached)| own == track && start <= reached + 0.01), lines.last_mut()) {
            (Some((_, reached)), _) if end <= reached => continue,
            (Some(_), Some(joined)) => joined.to = line.to,
            _ => lines.push(line),
        }
        last = Some((track, end));
    }
    lines
}

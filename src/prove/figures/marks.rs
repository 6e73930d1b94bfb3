//! Some points of the figure, as bits, to tell cheaply how much of it is drawn.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::blocks::turtle::{Figure, Ink, Line, Point, TOLERANCE};
use crate::budget::{Budget, Stop};

/// A little more than grading allows, so that no rounding here loses a rival.
const REACH: f64 = TOLERANCE + 0.01;
const MOST_LINES_SAMPLED: usize = 96;
const MOST_LONERS: usize = 96;
const MOST_STROKES_REMEMBERED: usize = 1 << 16;

pub type MarkSet = u128;

pub struct Marks {
    pub ink: Ink,
    /// Of a circle around all the ink.
    pub middle: Point,
    pub radius: f64,
    points: Vec<Point>,
    pub all: MarkSet,
    /// No stroke on the figure passes two of these.
    pub loners: MarkSet,
    strokes: FxHashMap<[i32; 4], Option<MarkSet>>,
}

impl Marks {
    /// No stroke is longer than `longest`.
    pub fn new(figure: &Figure, longest: f64) -> Self {
        let lines = figure.lines().iter().step_by(figure.lines().len().div_ceil(MOST_LINES_SAMPLED)).collect_vec();
        let at = |shares: &'static [f64]| iproduct!(shares, &lines).map(|(&share, line)| line.at(share));
        // The straight way between two points near a stroke is near that stroke, which is near the figure.
        let wide = Ink::new(figure.lines().to_vec(), 2.0 * REACH + 0.01);
        let can_share = |from: Point, to: Point| {
            let way = Line { from, to };
            way.length() <= longest + 2.0 * REACH + 0.01 && wide.holds(way.at(0.5)) && wide.leaves_at(way).is_none()
        };
        let apart = |shares| {
            let mut points = Vec::new();
            for point in at(shares) {
                if points.len() < MOST_LONERS && points.iter().all(|&other| !can_share(point, other)) {
                    points.push(point);
                }
            }
            points
        };
        // The sides of a shape meet at their ends, and rays in their middles.
        let mut points = std::cmp::max_by_key(apart(&[0.5, 0.25, 0.75]), apart(&[0.02, 0.98, 0.3, 0.7]), Vec::len);
        let first = |count: usize| MarkSet::MAX >> (MarkSet::BITS as usize - count);
        let loners = first(points.len());
        points.extend(at(&[0.1, 0.9, 0.6, 0.4]).take(MarkSet::BITS as usize - points.len()));
        let ink = Ink::new(figure.lines().to_vec(), REACH);
        let bounds = figure.bounds();
        let (middle, radius) = (bounds.at(0.5), bounds.length() / 2.0 + 2.0 * REACH);
        Self { ink, middle, radius, all: first(points.len()), points, loners, strokes: FxHashMap::default() }
    }

    /// Those that a stroke passes, or `None` if it leaves the figure.
    #[inline]
    pub fn passed_by(&mut self, stroke: Line, budget: &mut Budget) -> Result<Option<MarkSet>, Stop> {
        if !self.ink.holds(stroke.to) || !self.ink.holds(stroke.from) {
            return Ok(None);
        }
        let key = stroke.numbers().map(|number| (number * 1000.0 + 0.5) as i32);
        if let Some(&known) = self.strokes.get(&key) {
            return Ok(known);
        }
        if self.strokes.len() >= MOST_STROKES_REMEMBERED {
            self.strokes.clear();
        }
        let is_on_figure = budget.pay_for(|| self.ink.leaves_at(stroke))?.is_none();
        budget.spend(if is_on_figure { self.points.len() as u64 / 2 } else { 0 })?;
        let passed = self.points.iter().positions(|&point| stroke.is_within(REACH, point));
        let marks = is_on_figure.then(|| passed.map(|index| 1 << index).sum());
        self.strokes.insert(key, marks);
        Ok(marks)
    }
}

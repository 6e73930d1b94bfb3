//! How far the search with one filter has come, and what it is likely to cost from there.

use std::ops::RangeInclusive;

use super::filter::Filter;
use super::grower::DeadEnds;
use super::palette::Spared;

/// The factors by which a size is expected to cost more than the one before.
const GROWTH: RangeInclusive<u64> = 2..=12;

/// Goes through the sizes in rising order.
pub struct Sweep {
    pub filter: Filter,
    pub spared: Spared,
    pub dead_ends: DeadEnds,
    /// Whether folding has failed to settle a size. It would then fail at every larger one.
    pub has_doubts: bool,
    /// The smallest size that is not exhausted, and the work that it is likely to take.
    pub size: usize,
    pub forecast: u64,
    /// What the last size cost.
    work: u64,
}

impl Sweep {
    /// For a filter that is known to admit no solution of fewer blocks.
    pub fn from_size(filter: Filter, size: usize) -> Self {
        let (spared, dead_ends) = Default::default();
        Self { filter, spared, dead_ends, has_doubts: false, size, forecast: 0, work: 0 }
    }

    /// Passes over sizes that are known to have no solution, with what the next is likely to cost.
    pub fn skip_to(&mut self, size: usize, forecast: u64) {
        (self.size, self.forecast) = (self.size.max(size), self.forecast.max(forecast));
    }

    /// Records a size that had no solution.
    pub fn advance(&mut self, work: u64) {
        let work = work.max(self.work);
        self.forecast = work * (work / self.work.max(1)).clamp(*GROWTH.start(), *GROWTH.end());
        (self.size, self.work) = (self.size + 1, work);
    }
}

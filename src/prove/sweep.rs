//! How far the search with one filter has come, and what it is likely to cost from there.

use std::ops::RangeInclusive;

use super::alphabet::Spared;
use super::filter::Filter;
use super::grower::DeadEnds;

/// The factors by which a size is expected to cost more than the one before.
const GROWTH: RangeInclusive<u64> = 2..=12;

/// Goes through the sizes in rising order.
pub struct Sweep {
    pub filter: Filter,
    pub spared: Spared,
    pub dead_ends: DeadEnds,
    pub has_stopped_folding: bool,
    /// The smallest size that is not exhausted, and the units that it is likely to take.
    pub size: usize,
    pub forecast: u64,
    last_cost: u64,
}

impl Sweep {
    /// For a filter that is known to admit no solution of fewer blocks.
    pub fn from_size(filter: Filter, size: usize) -> Self {
        let (spared, dead_ends) = Default::default();
        Self { filter, spared, dead_ends, has_stopped_folding: false, size, forecast: 0, last_cost: 0 }
    }

    /// Passes over sizes that are known to have no solution, with what the next is likely to cost.
    pub fn skip_to(&mut self, size: usize, forecast: u64) {
        (self.size, self.forecast) = (self.size.max(size), self.forecast.max(forecast));
    }

    /// Once folding has failed to settle a size, it would fail at every larger one.
    pub fn stop_folding(&mut self) {
        (self.has_stopped_folding, self.dead_ends) = (true, DeadEnds::default());
    }

    /// Records a size that had no solution.
    pub fn advance(&mut self, cost: u64) {
        let cost = cost.max(self.last_cost);
        self.forecast = cost * (cost / self.last_cost.max(1)).clamp(*GROWTH.start(), *GROWTH.end());
        (self.size, self.last_cost) = (self.size + 1, cost);
    }
}

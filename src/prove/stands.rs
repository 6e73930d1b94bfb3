//! Where each top-level statement finds the avatar of each grid.

use super::atlas::Avatar;

pub struct Stands {
    grids: usize,
    /// A row for each top-level statement, and one for the end of the last. `None` on a grid whose run is over.
    rows: Vec<Option<Avatar>>,
}

impl Stands {
    pub fn new(starts: &[Avatar]) -> Self {
        let mut rows = Vec::with_capacity(8 * starts.len());
        rows.extend(starts.iter().copied().map(Some));
        Self { grids: starts.len(), rows }
    }

    /// The grids on which the statement of this number runs, each with its avatar.
    #[inline]
    pub fn running(&self, statement: usize) -> impl Iterator<Item = (usize, Avatar)> {
        let row = self.rows[statement * self.grids..][..self.grids].iter().enumerate();
        row.filter_map(|(grid, stand)| Some((grid, (*stand)?)))
    }

    /// The grid on which the statement runs after this one.
    #[inline]
    pub fn next_running(&self, statement: usize, grid: usize) -> Option<(usize, Avatar)> {
        (grid + 1..self.grids).find_map(|next| Some((next, self.rows[statement * self.grids + next]?)))
    }

    /// Makes this statement the last.
    #[inline]
    pub fn begin(&mut self, statement: usize) {
        self.rows.truncate((statement + 1) * self.grids);
        self.rows.extend_from_within(statement * self.grids..);
    }

    #[inline]
    pub fn record_end(&mut self, statement: usize, grid: usize, stand: Option<Avatar>) {
        self.rows[(statement + 1) * self.grids + grid] = stand;
    }
}

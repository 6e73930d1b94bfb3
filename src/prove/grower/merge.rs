//! Searches on from each state between top-level statements just once.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Flow, Grower, Run};
use crate::prove::alphabet::MAX_BLOCK_KINDS;
use crate::prove::filter::{Filter, ShapeId};
use crate::prove::folding::Tariff;
use crate::prove::heads::ones;
use crate::prove::rules::Rule;
use crate::prove::slots::MAX_SLOTS;

/// Keeps a sweep's table under 15 MB. Once it is full, further states are searched without merging.
const MAX_STATES: usize = 450_000;
/// With fewer blocks left, searching a state again costs less than looking it up.
const FEWEST_BLOCKS_TO_MERGE: u8 = 3;

/// A random signature of 128 bits, in halves so that an entry of the table needs no padding to 32 bytes.
type Key = (u64, u64);

/// For each state, the most blocks with which nothing was found from it.
#[derive(Default)]
pub struct DeadEnds(FxHashMap<Key, u8>);

impl DeadEnds {
    fn contains(&self, key: Key, blocks: u8) -> bool {
        self.0.get(&key).is_some_and(|&most| most >= blocks)
    }

    fn insert(&mut self, key: Key, blocks: u8) {
        if self.0.len() < MAX_STATES || self.0.contains_key(&key) {
            self.0.insert(key, blocks);
        }
    }
}

impl Grower<'_> {
    pub(super) fn add_statement_unless_dead_end(&mut self, pending: Option<ShapeId>, run: &Run) -> Flow {
        // What can follow a beginning depends only on what the key holds. Once there is a function it depends on that
        // function's body too.
        let left = self.supply.left;
        if left < FEWEST_BLOCKS_TO_MERGE || self.supply.has_function || !self.tables.pruning.applies(Rule::SameState) {
            let opening = self.draft.last_end().map_or_else(|| self.top_level_opening(pending), |end| end.opening);
            return self.add_statement(opening, run);
        }
        self.budget.spend(6)?;
        let key = self.key(pending, run);
        if self.dead_ends.contains(key, left) {
            self.consulted |= run.labour.slots.undecided;
            return Ok(());
        }
        // The opening is a fresh one, since other beginnings with this key may end in other actions.
        let rejections = self.jury.rejections;
        self.add_statement(self.top_level_opening(pending), run)?;
        // What the judge turned down might pass behind another beginning.
        if self.jury.rejections == rejections {
            self.dead_ends.insert(key, left);
        }
        Ok(())
    }

    /// Of the grids, the undecided slots, the limited blocks that are left, and how far the filter is met.
    fn key(&self, pending: Option<ShapeId>, run: &Run) -> Key {
        let (tables, slots, supply) = (&self.tables, &run.labour.slots, self.supply);
        let mut footprints = [0; MAX_SLOTS];
        let grids = self
            .still_running()
            .map(|(grid, avatar)| tables.piles.signature(grid, avatar, slots, tables.atlas, &mut footprints))
            .fold(0, u128::wrapping_add);

        let counts_constructs = matches!(self.menu.filter, Filter::Within(bounds) if bounds.constructs.is_some());
        let mut limits = [0; 4 + MAX_BLOCK_KINDS];
        limits[..4].copy_from_slice(&[
            pending.unwrap_or(ShapeId::MAX),
            supply.constructs_owed,
            supply.contents_owed,
            if counts_constructs { supply.constructs_used } else { 0 },
        ]);
        ones(tables.alphabet.limited).for_each(|number| limits[4 + number] = self.uses_left[number]);
        let idle = if self.menu.structure().is_some_and(|structure| structure.watched != 0) { run.idle } else { 0 };

        let of_slot = |slot: usize| {
            let is_cheap = matches!(self.tariff(slot), Tariff::Folded { has_half_turn: true, .. });
            let options =
                4 * u64::from(slots.options(slot)) + 2 * u64::from(is_cheap) + u64::from(slots.is_prepaid(slot));
            xxh3_128_with_seed(&footprints[slot].to_le_bytes(), options)
        };
        let parts = ones(slots.undecided).map(of_slot).chain([xxh3_128_with_seed(&limits, idle)]);
        let key = parts.fold(grids, u128::wrapping_add);
        (key as u64, (key >> 64) as u64)
    }
}

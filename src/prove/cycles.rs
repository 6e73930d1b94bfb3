//! Finds loops that will never end, at the first state that comes again.

use super::field::{Spot, Tally};

const SLOTS: usize = 4096;

/// The test of a loop, with all that decides what follows it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub spot: Spot,
    pub node: u16,
    /// The round counters of the loops around this one.
    pub outer_rounds: u64,
    pub tally: Tally,
}

/// The visits of the run in hand. A run carries their number, so backtracking needs no undoing here.
pub struct Cycles {
    visits: Vec<Visit>,
    /// A guess at where in `visits` a spot and loop were seen. A stale guess is harmless, as it is checked.
    guesses: Box<[u16; SLOTS]>,
}

impl Cycles {
    pub fn new() -> Self {
        Self { visits: Vec::with_capacity(256), guesses: Box::new([0; SLOTS]) }
    }

    /// Says whether the run since an earlier visit must now repeat until it crashes, or else records this one.
    ///
    /// It must if the markers are as they were, or have only grown on cells that had some, which no test can tell.
    #[inline]
    pub fn repeats(&mut self, recorded: &mut u32, visit: Visit) -> bool {
        self.visits.truncate(*recorded as usize);
        let guess = &mut self.guesses[(visit.spot as usize + usize::from(visit.node) * 1237) % SLOTS];
        let same_place = |earlier: &&Visit| {
            (earlier.spot, earlier.node, earlier.outer_rounds) == (visit.spot, visit.node, visit.outer_rounds)
        };
        if let Some(earlier) = self.visits.get(usize::from(*guess)).filter(same_place) {
            if earlier.tally.upsets == visit.tally.upsets || earlier.tally.signature == visit.tally.signature {
                return true;
            }
            // Keeping the older visit for ever longer finds markers that come round only after several laps.
            if *recorded < 2 * u32::from(*guess) {
                return false;
            }
        }
        *guess = *recorded as u16;
        *recorded += 1;
        self.visits.push(visit);
        false
    }
}

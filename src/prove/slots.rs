//! Work that is not yet chosen.
//!
//! Work never moves the avatar, so most programs can be discarded by their moves alone. Wherever a loop or a function
//! could hold work, the search therefore leaves a *slot*, and only counts how often the run passes it on each cell.
//! A slot holds some number of one work, since all the work between two moves or tests comes to that. A cell's amount
//! is then a sum over the slots passed on it. A slot is narrowed when a test depends on it, and decided when the program
//! ends.

use super::alphabet::{Actions, Kinds, MAX_WORKS};

/// Slots by their numbers, as bits.
pub type SlotSet = u32;

pub const MAX_SLOTS: usize = SlotSet::BITS as usize;
pub const NO_SLOT: u8 = MAX_SLOTS as u8;

/// What is known of the slots.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots {
    /// For each work, the undecided slots that may hold it. None may hold [`super::alphabet::NO_WORK`].
    may_hold: [SlotSet; MAX_WORKS + 1],
    pub undecided: SlotSet,
    /// The undecided slots whose work is known, but not how much of it. Their first block is paid for.
    pub prepaid: SlotSet,
    /// The decided slots that hold work.
    pub filled: SlotSet,
    /// Those that a run has come to. Only these may be decided.
    pub passed: SlotSet,
    pub count: u8,
}

impl Slots {
    /// Adds a slot that may hold any of the works.
    #[inline]
    pub fn add(&mut self, works: Actions) -> u8 {
        for (work, slots) in self.may_hold.iter_mut().enumerate() {
            *slots |= SlotSet::from(works >> work & 1) << self.count;
        }
        self.undecided |= 1 << self.count;
        self.count += 1;
        self.count - 1
    }

    /// The works that a slot may hold.
    #[inline]
    pub fn options(&self, slot: usize) -> Actions {
        (0..MAX_WORKS).map(|work| (self.may_hold[work] >> slot & 1) << work).sum::<u32>() as Actions
    }

    #[inline]
    pub fn decide(&mut self, slot: usize, is_filled: bool) {
        self.keep(slot, 0);
        self.prepaid &= self.undecided;
        self.filled |= SlotSet::from(is_filled) << slot;
    }

    #[inline]
    pub fn prepay(&mut self, slot: usize, work: usize) {
        self.keep(slot, 1 << work);
        self.prepaid |= 1 << slot;
    }

    #[inline]
    pub fn exclude(&mut self, slot: usize, work: usize) {
        self.keep(slot, !(1 << work));
    }

    #[inline]
    pub fn is_prepaid(&self, slot: usize) -> bool {
        self.prepaid >> slot & 1 == 1
    }

    /// A slot that is left with no option is empty.
    #[inline]
    pub fn keep(&mut self, slot: usize, works: Actions) {
        for (work, slots) in self.may_hold.iter_mut().enumerate() {
            *slots &= !(SlotSet::from(!works >> work & 1) << slot);
        }
        self.undecided = self.may_hold.iter().fold(0, |all, slots| all | slots);
    }

    /// The undecided slots that may hold a work.
    #[inline]
    pub fn holders(&self, work: u8) -> SlotSet {
        self.may_hold[usize::from(work) % (MAX_WORKS + 1)]
    }
}

/// An amount of one work, and the blocks that it is charged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filling {
    pub work: u8,
    pub blocks: u8,
    pub change: i16,
}

impl Filling {
    /// Whether it takes a `Repeat` to write it in its blocks.
    pub fn is_folded(&self) -> bool {
        self.change.unsigned_abs() > self.blocks.into()
    }
}

/// Totals along a run. Their differences tell what happened in a lap of a loop.
#[derive(Clone, Copy, Debug, Default)]
pub struct LapCounters {
    /// The sum of each cell's random weight times the decided work on it.
    pub signature: u64,
    /// Tests of any condition.
    pub tests: u32,
    /// Tests of an amount or of the bag.
    pub reads: u32,
    /// First passes of an undecided slot on a cell, fillings of a slot, and first starts of a body.
    pub firsts: u32,
    /// All passes of undecided slots.
    pub open_passes: u32,
}

impl LapCounters {
    #[inline(always)]
    pub fn count_test(&mut self, is_read: bool) {
        self.tests += 1;
        self.reads += u32::from(is_read);
    }
}

/// The part of a run that work changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Labour {
    pub slots: Slots,
    pub counters: LapCounters,
    /// The kinds of action that this top-level statement, a later one or an undecided slot must have.
    pub needed: Kinds,
}

//! One cell's pile, and how far it is from the amount that is wanted there.

use super::alphabet::{Actions, Kinds, blocks_for};
use super::rules::{Pruning, Rule};
use super::slots::{Labour, SlotSet, Slots};
use crate::blocks::things::MAX_AMOUNT;

#[derive(Clone, Copy, Default)]
pub struct CellPile {
    /// Without the work of slots.
    pub amount: i32,
    pub first_amount: i16,
    /// Scratch space for a lap's net work.
    pub drift: i32,
    /// The slots that have been passed here.
    pub passed: SlotSet,
    /// The trail's entries for this cell, and one more if it starts wrong. It is listed while there are any.
    pub entries: u32,
    pub wanted: Option<i16>,
    pub kind: u8,
    /// The works that lower and raise this pile.
    pub lowering: u8,
    pub raising: u8,
    pub is_bounded: bool,
    pub grid: u8,
    pub row: u8,
    pub col: u8,
    /// The fewest actions from here to the target, whichever way the avatar faces.
    pub distance: u8,
}

/// A cell whose amount is wrong.
#[derive(Clone, Copy)]
pub struct Gap {
    pub cell: usize,
    /// What it must gain, and the work for that.
    pub change: i32,
    pub work: u8,
    /// The undecided slots that were passed on it, and whether one of them may hold the work.
    pub slots: SlotSet,
    pub can_close: bool,
}

/// What is left for work.
#[derive(Clone, Copy)]
pub struct Spare {
    pub blocks: u32,
    /// The kinds that have a block already.
    pub placed: Kinds,
    /// Those that can have none.
    pub lacking: Kinds,
}

impl CellPile {
    /// The works that an undecided slot may hold, now that it is passed here for this many times.
    #[inline]
    pub fn viable_works(
        &self,
        slot: usize,
        passes: i32,
        amount: i32,
        spare: Spare,
        pruning: &Pruning,
        labour: &Labour,
    ) -> Actions {
        let (slots, mut works) = (&labour.slots, 0);
        for (work, undoing, sign, bound) in
            [(self.raising, self.lowering, 1, MAX_AMOUNT), (self.lowering, self.raising, -1, 0)]
        {
            if slots.holders(work) >> slot & 1 == 0 {
                continue;
            }
            // Each pass does at least one unit of the work, and only another slot that was passed here can have made
            // room for more.
            let goes_past = |limit: i16| passes > sign * (i32::from(limit) - amount);
            let undoers = self.passed & !(1 << slot) & slots.holders(undoing);
            let crashes = self.is_bounded && goes_past(bound) && undoers == 0 && pruning.applies(Rule::SlotCrash);
            // Work that goes past what is wanted must be undone, and that takes a block too.
            let unpaid = Kinds::from(!slots.is_prepaid(slot)) << work;
            let is_too_dear = || {
                self.wanted.is_some_and(goes_past)
                    && undoers & slots.prepaid == 0
                    && (spare.lacking >> undoing & 1 == 1
                        || blocks_for((labour.needed | 1 << undoing) & !spare.placed | unpaid) > spare.blocks)
                    && pruning.applies(Rule::SlotOvershoot)
            };
            works |= Actions::from(!crashes && !is_too_dear()) << work;
        }
        works
    }

    #[inline]
    pub fn gap(&self, cell: usize, change: i32, slots: &Slots) -> Option<Gap> {
        let work = if change < 0 { self.lowering } else { self.raising };
        let can_close = self.passed & slots.holders(work) != 0;
        (change != 0).then_some(Gap { cell, change, work, slots: self.passed & slots.undecided, can_close })
    }

    /// The least that the cell must gain, apart from what prepaid slots could do for it.
    #[inline]
    pub fn unpaid_change(&self, amount: i32, slots: &Slots) -> i32 {
        let Some(wanted) = self.wanted else { return 0 };
        let (change, prepaid) = (i32::from(wanted) - amount, self.passed & slots.prepaid);
        if prepaid == 0 {
            return change;
        }
        match [self.lowering, self.raising].map(|work| prepaid & slots.holders(work) != 0) {
            [true, true] => 0,
            [true, false] => (change + 1).max(0),
            _ => (change - 1).min(0),
        }
    }

    /// Records decided work, and says whether the run may have survived it.
    #[inline]
    pub fn change(&self, before: i32, change: i32, weight: u128, labour: &mut Labour) -> bool {
        let counters = &mut labour.counters;
        counters.signature = counters.signature.wrapping_add((weight as u64).wrapping_mul(change as u64));
        self.notice(before + change, labour)
    }

    /// Records the work that an amount calls for, and says whether the undecided slots could make it a legal one.
    #[inline]
    pub fn notice(&self, amount: i32, labour: &mut Labour) -> bool {
        let change = self.unpaid_change(amount, &labour.slots);
        labour.needed |= u8::from(change < 0) << self.lowering | u8::from(change > 0) << self.raising;
        let remedy = if amount < 0 { self.raising } else { self.lowering };
        !self.is_bounded || (0..=MAX_AMOUNT.into()).contains(&amount) || self.passed & labour.slots.holders(remedy) != 0
    }
}

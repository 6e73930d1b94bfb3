//! What follows from a *lap*: the rounds between two tests of a loop on the same spot.
//!
//! A run is deterministic. After a lap the avatar is back where it was, so the loop will make the same lap again,
//! unless the work done on the way changes what a test sees.

use super::alphabet::Alphabet;
use super::heads::{Heads, Tests};
use super::piles::Piles;
use super::rounds::{Round, Visit};
use super::rules::{Pruning, Rule};
use super::slots::{Labour, SlotSet};
use crate::blocks::bytecode::MAX_STEPS;
use crate::budget::Budget;

/// See [`Rule::DecideInCircles`].
const MOST_UNDECIDED_ROUNDS: u16 = 10;

pub struct Lap<'a> {
    pub start: Visit,
    /// At its end.
    pub labour: &'a Labour,
    pub piles: &'a mut Piles,
    pub alphabet: &'a Alphabet,
    pub pruning: &'a Pruning,
    pub budget: &'a mut Budget,
}

/// How often a loop's test can be reached from outside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    TopLevelOfOnlyGrid,
    TopLevel,
    Nested,
}

/// What a lap says of the counts that a `Repeat` has not yet tried.
pub enum HigherCounts {
    Unknown,
    AllFail,
    /// Those that are this far apart leave the same state.
    Periodic(u16),
    /// It may show once these slots are decided.
    AwaitSlots(SlotSet),
}

impl Lap<'_> {
    /// Of the conditions of a `While` that all held throughout the lap, those that might yet end it.
    #[inline]
    pub fn tests_that_may_fail(&mut self, tests: Tests) -> Tests {
        // A loop that never ends solves nothing that it has not solved in this lap.
        if self.repeats_every_test(tests) && self.pruning.applies(Rule::EndlessLoop) {
            return 0;
        }
        // The body takes the same way for ever, and walls do not change.
        if self.is_blind() && self.pruning.applies(Rule::BlindLoop) {
            tests & self.alphabet.changeable()
        } else {
            tests
        }
    }

    #[inline]
    pub fn higher_counts(&mut self, heads: Heads, round: Round, position: Position) -> HigherCounts {
        if self.is_stranded(round, position) || self.is_barren(heads, round, position) {
            return HigherCounts::AllFail;
        }
        // What follows the loop depends only on the state that it leaves. If the loop runs again, the set of counts is
        // split there as needed. This is what makes "any count" finite.
        if self.leaves_the_same_state() && self.pruning.applies(Rule::WholeLaps) {
            return HigherCounts::Periodic(common_multiple(heads.stride, round.number - self.start.round));
        }
        // Every content of the slots is tried, so nothing is lost. Decided work is seen to crash or to cancel out.
        let slots = self.labour.slots.undecided & self.labour.slots.passed;
        if slots != 0 && round.number > MOST_UNDECIDED_ROUNDS && self.pruning.applies(Rule::DecideInCircles) {
            return HigherCounts::AwaitSlots(slots);
        }
        HigherCounts::Unknown
    }

    /// The target was out of reach after every round of the lap, and later rounds end on the same spots.
    #[inline]
    fn is_stranded(&mut self, round: Round, position: Position) -> bool {
        position != Position::Nested
            && round.stranded_from <= self.start.round
            && (self.is_blind() || self.repeats_every_test(0))
            && self.pruning.applies(Rule::StrandedRepeat)
    }

    /// Every count in the lap failed, whatever the body's slots might hold. A count that is whole laps higher differs
    /// only in how often those slots are passed, so it fails too.
    #[inline]
    fn is_barren(&self, heads: Heads, round: Round, position: Position) -> bool {
        let rounds = round.number - self.start.round;
        // A loop that runs again does so from another spot, where its laps could be longer. They are not if every
        // round makes the same motion, and the loop had made a whole lap before, so that no cell is new to it.
        let is_rigid = || {
            self.start.counters.tests == self.labour.counters.tests
                && !self.alphabet.has_compass
                && self.start.round >= rounds
                && self.pruning.applies(Rule::RigidLap)
        };
        round.barren_from <= self.start.round
            && rounds.is_multiple_of(heads.stride)
            && self.changes_no_amount()
            && !self.has_firsts()
            && (position == Position::TopLevelOfOnlyGrid || is_rigid())
            && self.pruning.applies(Rule::BarrenRepeat)
    }

    /// Whether each test in the body, and these of the loop's own, will go as they did in every later lap.
    #[inline]
    fn repeats_every_test(&mut self, own_tests: Tests) -> bool {
        if self.has_firsts() {
            return false;
        }
        // A test sees only the sign of an amount, and work that takes it further from 0 keeps that. It may empty the bag.
        let looks = !self.is_blind() || own_tests & self.alphabet.on_amounts != 0;
        self.changes_no_amount()
            || (looks && self.alphabet.on_bag == 0 && self.drifts_unseen() && self.pruning.applies(Rule::UnseenDrift))
    }

    fn drifts_unseen(&mut self) -> bool {
        let since = self.start.trail_length as usize;
        // If this uses up the budget, the run stops at its next pause.
        self.budget.spend((self.piles.trail_length() - since) as u64 / 4).ok();
        self.piles.drift_goes_unseen(since, &self.labour.slots)
    }

    /// Whether no test in the body looked at an amount or at the bag.
    fn is_blind(&self) -> bool {
        self.start.counters.reads == self.labour.counters.reads
    }

    /// Whether the decided work cancelled out. Undecided slots may have been passed.
    fn changes_no_amount(&self) -> bool {
        self.start.counters.signature == self.labour.counters.signature
    }

    fn leaves_the_same_state(&self) -> bool {
        self.changes_no_amount() && self.start.counters.open_passes == self.labour.counters.open_passes
    }

    /// Whether something happened for the first time, so that the lap was not like those to come.
    fn has_firsts(&self) -> bool {
        self.start.counters.firsts != self.labour.counters.firsts
    }

    /// Whether a grid that is checked after each move might become solved in a later lap, if all are like this one.
    #[cold]
    pub fn may_get_the_work_done(&self, grid: usize) -> bool {
        !self.changes_no_amount() && !self.piles.stays_wrong(grid, self.start.trail_length as usize)
    }
}

/// The least one, or else a number past every count.
fn common_multiple(first: u16, second: u16) -> u16 {
    (first..=MAX_STEPS).step_by(first.into()).find(|multiple| multiple % second == 0).unwrap_or(MAX_STEPS + 1)
}

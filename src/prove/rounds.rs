//! The loops and calls that a run is inside, and the laps that it has made.
//!
//! Both lists only grow along a run, which carries their lengths. So backtracking needs no undoing here.

use super::atlas::Spot;
use super::slots::LapCounters;

const GUESSES: usize = 1024;

/// The innermost loop or call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    /// Differs each time that a loop or a function is entered.
    frame: u32,
    /// The rounds that have started.
    pub number: u16,
    /// Not 0 once counts this far apart are known to leave the same state.
    pub period: u16,
    /// Every higher count is then one of those up to this, plus whole periods.
    pub last: u16,
    /// From this round on, the target was out of reach wherever the loop could have ended.
    pub stranded_from: u16,
    /// From this round on, each count was tried, and failed whatever the body's slots might hold.
    pub barren_from: u16,
}

impl Round {
    pub fn set_period(&mut self, period: u16, least_count: u16) {
        (self.period, self.last) = (period, least_count.saturating_add(period - 1));
    }
}

/// A run's place in [`Rounds`].
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopStack {
    pub round: Round,
    frames: u32,
    visits: u32,
}

impl LoopStack {
    pub fn records(&self) -> u32 {
        self.frames + self.visits
    }
}

/// Where a run goes on when a loop or a call is over.
#[derive(Clone, Copy)]
struct Suspended {
    outer: Round,
    /// The node behind it.
    sequel: u16,
}

/// A test of a loop.
#[derive(Clone, Copy)]
pub struct Visit {
    pub counters: LapCounters,
    pub round: u16,
    pub trail_length: u32,
    spot: Spot,
    frame: u32,
}

pub struct Rounds {
    frames: Vec<Suspended>,
    visits: Vec<Visit>,
    /// A guess at where in `visits` a spot and frame were seen. A stale guess is harmless, as it is checked.
    guesses: [u32; GUESSES],
}

impl Rounds {
    pub fn new() -> Self {
        Self { frames: Vec::with_capacity(64), visits: Vec::with_capacity(128), guesses: [0; GUESSES] }
    }

    #[inline]
    pub fn enter(&mut self, stack: &mut LoopStack, sequel: u16) {
        self.frames.truncate(stack.frames as usize);
        self.frames.push(Suspended { outer: stack.round, sequel });
        stack.round = Round { frame: stack.frames, last: u16::MAX, ..Round::default() };
        stack.frames += 1;
    }

    /// Gives the node at which the run goes on.
    #[inline]
    pub fn leave(&self, stack: &mut LoopStack) -> usize {
        let Suspended { outer, sequel } = self.frames[stack.round.frame as usize];
        stack.round = outer;
        sequel.into()
    }

    /// Records a test of the innermost loop, and gives an earlier one on the same spot since the loop was entered.
    #[inline]
    pub fn visit(
        &mut self,
        stack: &mut LoopStack,
        spot: Spot,
        counters: &LapCounters,
        trail_length: u32,
    ) -> Option<Visit> {
        let Round { frame, number: round, .. } = stack.round;
        self.visits.truncate(stack.visits as usize);
        let guess = &mut self.guesses[(spot as usize + frame as usize * 389) % GUESSES];
        let is_earlier = |visit: &Visit| visit.spot == spot && visit.frame == frame && visit.round < round;
        let earlier = self.visits.get(*guess as usize).copied().filter(is_earlier);
        // The amounts may repeat only after several laps. So, as in Brent's cycle test, the older visit is kept until the
        // number of rounds has doubled.
        if earlier.is_none_or(|earlier| earlier.counters.firsts != counters.firsts || round >= 2 * earlier.round) {
            *guess = stack.visits;
            stack.visits += 1;
            self.visits.push(Visit { counters: *counters, round, trail_length, spot, frame });
        }
        earlier
    }
}

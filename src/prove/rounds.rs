//! The loops and calls that a run is inside, and the laps that it has made.
//!
//! Both lists only grow along a run, which carries their lengths. So backtracking needs no undoing here.

use super::field::Spot;
use super::slots::Tally;

const GUESSES: usize = 1024;

/// The innermost loop or call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    /// Names this entry into it.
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

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub round: Round,
    frames: u32,
    visits: u32,
}

impl Progress {
    pub fn records(&self) -> u32 {
        self.frames + self.visits
    }
}

#[derive(Clone, Copy)]
struct Frame {
    outer: Round,
    /// The node behind it.
    sequel: u16,
}

/// A test of a loop.
#[derive(Clone, Copy)]
pub struct Visit {
    pub tally: Tally,
    pub round: u16,
    /// The length of the piles' trail.
    pub touches: u32,
    spot: Spot,
    frame: u32,
}

pub struct Rounds {
    frames: Vec<Frame>,
    visits: Vec<Visit>,
    /// A guess at where in `visits` a spot and frame were seen. A stale guess is harmless, as it is checked.
    guesses: [u32; GUESSES],
}

impl Rounds {
    pub fn new() -> Self {
        Self { frames: Vec::with_capacity(64), visits: Vec::with_capacity(128), guesses: [0; GUESSES] }
    }

    #[inline]
    pub fn enter(&mut self, progress: &mut Progress, sequel: u16) {
        self.frames.truncate(progress.frames as usize);
        self.frames.push(Frame { outer: progress.round, sequel });
        progress.round = Round { frame: progress.frames, last: u16::MAX, ..Round::default() };
        progress.frames += 1;
    }

    /// Gives the node at which the run goes on.
    #[inline]
    pub fn leave(&self, progress: &mut Progress) -> usize {
        let Frame { outer, sequel } = self.frames[progress.round.frame as usize];
        progress.round = outer;
        sequel.into()
    }

    /// Records a test of the innermost loop, and gives an earlier one on the same spot since the loop was entered.
    #[inline]
    pub fn visit(&mut self, progress: &mut Progress, spot: Spot, tally: &Tally, touches: u32) -> Option<Visit> {
        let Round { frame, number: round, .. } = progress.round;
        self.visits.truncate(progress.visits as usize);
        let guess = &mut self.guesses[(spot as usize + frame as usize * 389) % GUESSES];
        let is_earlier = |visit: &Visit| visit.spot == spot && visit.frame == frame && visit.round < round;
        let earlier = self.visits.get(*guess as usize).copied().filter(is_earlier);
        // Keeping the older visit for ever longer finds amounts that come round only after several laps.
        if earlier.is_none_or(|earlier| earlier.tally.news != tally.news || round >= 2 * earlier.round) {
            *guess = progress.visits;
            progress.visits += 1;
            self.visits.push(Visit { tally: *tally, round, touches, spot, frame });
        }
        earlier
    }
}

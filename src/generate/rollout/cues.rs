//! What a job asks of the tests in its rollouts: how long its loops are, and how often there is something to find.
//!
//! A cue gives the odds that a test holds. At 0 or 1 the job has settled it, and anything between goes to the policy.

use std::ops::RangeInclusive;

/// The most constructs in the script of a job.
pub const MOST_CUES: usize = 8;
pub const FEATURE_ODDS: f32 = 0.45;
const THING_ODDS: f32 = 0.55;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A loop whose length tells one world from another: a row, say, or a lone pile. It has a number among those
    /// that can differ in length.
    Stretch { rounds: RangeInclusive<usize>, number: usize, walks: bool },
    /// A loop that goes round as often as the last stretch that walked.
    Back,
    /// A loop over one of many piles, with the most that it holds.
    Pile(usize),
    /// A conditional of the scene. It looks for a bend, a hole or a hurdle, which an `IfElse` meets in its second branch.
    Feature { in_else: bool },
    /// A conditional of the chore. At a lone place it holds unless the pattern says otherwise.
    Thing { is_alone: bool },
    /// A test that always holds.
    Sign,
}

/// Which of the places along a stretch have a thing or a feature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    #[default]
    Any,
    NotTheEnds,
    BothEnds,
    None,
    All,
}

/// A hidden grid: the rounds of its first open loop, and its pattern.
pub type EdgeCase = (usize, Pattern);

/// What one grid is to be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brief {
    Shown { grid: usize, of: usize, pattern: Pattern },
    Hidden(EdgeCase),
}

impl Default for Brief {
    fn default() -> Self {
        Self::Hidden(EdgeCase::default())
    }
}

impl Brief {
    /// The least and the most rounds of a loop when it first runs.
    pub fn rounds(self, cue: &Cue) -> [usize; 2] {
        match (cue, self) {
            (Cue::Stretch { rounds, .. }, _) if rounds.start() == rounds.end() => [*rounds.end(); 2],
            // Each loop is longest on another grid, and the first on the first.
            (Cue::Stretch { rounds, number, .. }, Self::Shown { grid, of, .. }) => {
                let [above, below] = [0, 1].map(|edge| rounds.clone().count() * ((grid + number) % of + edge) / of);
                [rounds.end() - below.saturating_sub(1).max(above), rounds.end() - above]
            }
            (Cue::Stretch { number, .. }, Self::Hidden((rounds, _))) => [rounds.div_ceil(number + 1); 2],
            (Cue::Pile(most), _) => [1, *most],
            _ => [1, 1],
        }
    }
}

/// How far the run on one grid has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Of each loop, in the run that is under way.
    rounds: [u8; MOST_CUES],
    /// As bits, the loops that have ended before and the conditionals that have been tested before.
    has_run: u8,
    /// In a stretch, the rounds that are sure to follow this one.
    rounds_ahead: Option<u8>,
    /// Of the last stretch that walked, and has ended.
    rounds_back: u8,
    features: u8,
    /// Two features side by side would run together, so one blocks its own round and the next.
    blocked_rounds: u8,
}

impl Progress {
    /// That the test of the cue with this index holds.
    pub fn odds(&self, index: usize, cue: &Cue, brief: Brief) -> f32 {
        // One bend or hurdle does not yet call for a rule, so the first grid has two.
        let (pattern, fewest_features) = match brief {
            Brief::Shown { grid, pattern, .. } => (pattern, 1 + u8::from(grid == 0)),
            Brief::Hidden((_, pattern)) => (pattern, 0),
        };
        let is_end = self.has_run >> index & 1 == 0 || self.rounds_ahead == Some(0);
        let by_pattern = |otherwise| match pattern {
            Pattern::All => 1.0,
            Pattern::None => 0.0,
            Pattern::BothEnds if is_end => 1.0,
            Pattern::NotTheEnds if is_end => 0.0,
            _ => otherwise,
        };
        match *cue {
            Cue::Stretch { .. } | Cue::Back | Cue::Pile(_) => {
                let (round, [least, most]) = (self.rounds[index], self.range(index, cue, brief));
                // These odds make each length from the least to the most equally likely.
                let left = f32::from(most.saturating_sub(round));
                if round < least { 1.0 } else { left / (left + 1.0) }
            }
            Cue::Feature { in_else } => {
                let owed = fewest_features.saturating_sub(self.features);
                let is_due = self.rounds_ahead.is_some_and(|ahead| ahead < 2 * owed);
                let odds =
                    if self.blocked_rounds > 0 { 0.0 } else { by_pattern(if is_due { 1.0 } else { FEATURE_ODDS }) };
                if in_else { 1.0 - odds } else { odds }
            }
            Cue::Thing { is_alone } => by_pattern(if is_alone { 1.0 } else { THING_ODDS }),
            Cue::Sign => 1.0,
        }
    }

    /// Takes in how a test came out, whether it was asked or already decided.
    pub fn note(&mut self, index: usize, cue: &Cue, brief: Brief, holds: bool) {
        let is_loop = matches!(cue, Cue::Stretch { .. } | Cue::Back | Cue::Pile(_));
        if !holds && matches!(cue, Cue::Stretch { walks: true, .. }) {
            self.rounds_back = self.rounds[index];
        }
        self.rounds[index] = if is_loop && holds { self.rounds[index].saturating_add(1) } else { 0 };
        match *cue {
            Cue::Stretch { .. } => {
                self.rounds_ahead = holds.then(|| self.range(index, cue, brief)[0].saturating_sub(self.rounds[index]));
                self.blocked_rounds = self.blocked_rounds.saturating_sub(1);
            }
            Cue::Feature { in_else } if holds != in_else => {
                (self.features, self.blocked_rounds) = (self.features.saturating_add(1), 2);
            }
            _ => {}
        }
        self.has_run |= u8::from(!(is_loop && holds)) << index;
    }

    fn range(&self, index: usize, cue: &Cue, brief: Brief) -> [u8; 2] {
        match cue {
            Cue::Stretch { rounds, .. } if self.has_run >> index & 1 == 1 => {
                [*rounds.start() as u8, *rounds.end() as u8]
            }
            Cue::Back => [self.rounds_back; 2],
            _ => brief.rounds(cue).map(|rounds| rounds as u8),
        }
    }
}

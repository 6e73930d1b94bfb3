//! What makes one task better than another: how well it teaches, or the paper's score.

use std::cmp::Reverse;

use super::exercise::Exercise;
use super::rollout::{Find, Plan, Start};
use crate::blocks::flaws::FlawSet;
use crate::blocks::{Action, Flaw};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    /// The proved task that a teacher would like best.
    #[default]
    Teaching,
    /// The paper's mode: the valid task with the best score, whatever its proof says.
    Score,
}

/// Fewer flaws first, then more worth.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Merit {
    pub flaws: Reverse<usize>,
    pub worth: f64,
}

impl Ranking {
    /// The paper knows nothing of these.
    pub fn ignored_flaws(self) -> FlawSet {
        [Flaw::WastedTurn, Flaw::Stride].into_iter().filter(|_| self == Self::Score).collect()
    }

    pub fn count(self, flaws: FlawSet) -> usize {
        flaws.iter().filter(|&flaw| !self.ignored_flaws().contains(flaw)).count()
    }

    /// A find's worth less the cost of its solution. The score leaves that cost only to decide between equals.
    pub fn merit(self, find: &Find, plan: &Plan) -> Merit {
        let worth = match self {
            Self::Teaching => f64::from(find.worth) - plan.cost,
            Self::Score => find.score() - 0.001 * plan.cost,
        };
        Merit { flaws: Reverse(self.count(find.flaws)), worth }
    }

    /// The plain interpreter has the last word on the flaws and on the score.
    pub fn confirmed(self, Merit { worth, .. }: Merit, exercise: &Exercise) -> Merit {
        let worth = if self == Self::Score { worth.min(exercise.assessment.score) } else { worth };
        Merit { flaws: Reverse(self.count(exercise.flaws.iter().copied().collect())), worth }
    }

    /// A route this long has had every chance to rank well.
    pub fn ample_moves(self, start: &Start, side: usize) -> usize {
        match self {
            Self::Teaching => usize::from(start.ideal_moves) + 3,
            Self::Score => (4 * side).max(usize::from(start.fewest_moves) + side),
        }
    }

    /// Tests stop finding more on a pile of this size.
    pub fn largest_pile(self, start: &Start) -> i16 {
        match self {
            Self::Teaching => 2 + start.ideal_moves as i16 / 2,
            Self::Score => 9,
        }
    }

    /// Scales the puzzle model's logits. Short routes are few, so at full strength every seed would get its favourites.
    pub fn decisiveness(self) -> f32 {
        if self == Self::Teaching { 0.75 } else { 1.0 }
    }
}

/// What a child sees of a route at a glance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silhouette {
    moves: u16,
    bends: u8,
    turns_left: bool,
    turns_right: bool,
    /// The cells of the straight stretch in hand, and the finished stretches of just one.
    stretch: u8,
    stubs: u8,
    starts_with_turn: bool,
}

impl Silhouette {
    #[inline]
    pub fn add(&mut self, action: Action) {
        if action.is_move() {
            (self.moves, self.stretch) = (self.moves + 1, self.stretch.saturating_add(1));
        } else if action.is_turn() {
            self.starts_with_turn |= self.moves == 0;
            self.bends = self.bends.saturating_add(u8::from(self.stretch > 0));
            self.stubs = self.stubs.saturating_add(u8::from(self.stretch == 1));
            self.turns_left |= action == Action::TurnLeft;
            self.turns_right |= action == Action::TurnRight;
            self.stretch = 0;
        }
    }

    /// The bends so far and the length of the stretch in hand, for the puzzle model.
    pub fn features(&self) -> [f32; 2] {
        [f32::from(self.bends) / 3.0, f32::from(self.stretch.min(8)) / 3.0]
    }

    /// At most 1. A route that a conditional steers has no pattern to lean on, so it must be simple.
    pub fn appeal(&self, ideal_moves: usize, is_steered: bool) -> f32 {
        let (moves, ideal) = (f32::from(self.moves), ideal_moves.max(1) as f32);
        let mut appeal = 1.0 - 0.5 * ((moves - ideal).abs() / ideal).min(1.0) - 0.35 * f32::from(self.starts_with_turn);
        if is_steered {
            // More than a full circle one way is a spiral.
            let (most, cells_a_bend) = if self.turns_left && self.turns_right { (7.0, 2.6) } else { (4.0, 3.8) };
            let wanted = (ideal / cells_a_bend).clamp(2.0, most + f32::from(ideal > 20.0));
            appeal -= 0.05 * ((f32::from(self.bends) - wanted).abs() - 0.5).max(0.0);
            // Like a pattern, a rule shows once it has been used three times.
            appeal -= 0.1 * f32::from(wanted >= 3.0 && self.bends < 3);
            appeal -= 0.05 * f32::from(self.stubs.saturating_add(u8::from(self.stretch == 1)));
        }
        appeal.max(0.0)
    }
}

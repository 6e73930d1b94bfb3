//! How large a task should be for its level, and how well a route reads. This is the default ranking.

use std::ops::RangeInclusive;

use super::sketch::Sketch;
use super::style::awkwardness;
use crate::blocks::{Action, Program};
use crate::level::Level;

/// What each habit that a teacher would mark costs, where a route's appeal is at most 1.
pub const COST_OF_A_HABIT: f64 = 0.06;

/// What a request prefers, within its bounds.
#[derive(Clone, Debug)]
pub struct Taste {
    pub level: Level,
    /// Each round of the search aims at one of these lengths of route.
    pub moves: RangeInclusive<usize>,
    /// No route is longer, unless the sketch cannot be proved in so few moves.
    pub most_moves: usize,
    /// The sizes of solution that cost nothing.
    pub blocks: RangeInclusive<usize>,
}

impl Taste {
    /// The lengths are those of course levels. An unrolled loop or a further construct needs a longer route.
    pub fn of(level: Level, sketch: &Sketch) -> Self {
        let (constructs, fewest) = (sketch.program().constructs(), sketch.fewest_blocks());
        let (moves, blocks) = match (sketch.has_loop() || sketch.has_function(), sketch.has_conditional()) {
            (false, _) => (level.pick([2..=3, 3..=5, 6..=8]), level.pick([1..=3, 3..=7, 7..=10])),
            (true, false) if sketch.has_function() => {
                (level.pick([5..=8, 8..=13, 13..=18]), level.pick([0..=7, 0..=9, 0..=12]))
            }
            (true, false) => (level.pick([4..=6, 4..=15, 13..=19]), level.pick([0..=1, 0..=4, 3..=6])),
            // Courses use the same few rules on many grids.
            (true, true) => (level.pick([6..=8, 12..=17, 18..=22]), 0..=1),
        };
        let further = 3 * constructs.saturating_sub(1 + usize::from(sketch.has_conditional()));
        let most_moves = level.pick([16, 24, 32]);
        let longer = |moves: &usize| (moves + further).min(most_moves);
        Self {
            level,
            moves: longer(moves.start())..=longer(moves.end()),
            most_moves,
            blocks: fewest + blocks.start()..=fewest + blocks.end(),
        }
    }

    /// For tasks like one of this size, or a step easier or harder.
    pub fn like(level: Level, solution: &Program, moves: usize) -> Self {
        let [least, most] =
            level.pick([[45, 70], [85, 115], [135, 170]]).map(|percent| (moves * percent).div_ceil(100));
        // With no construct, each further move takes a block.
        let (blocks, more) =
            (solution.blocks(), if solution.constructs() == 0 { least.saturating_sub(moves) } else { 0 });
        let blocks =
            level.pick([blocks.saturating_sub(2)..=blocks, blocks..=blocks, blocks + more..=blocks + more + 2]);
        Self { level, moves: least..=most, most_moves: most + most / 4 + 2, blocks }
    }

    /// Gives way to explicit bounds on the moves.
    pub fn within(mut self, bounds: &RangeInclusive<usize>) -> Self {
        let spread = self.moves.end() - self.moves.start();
        let least = (*self.moves.start()).min(bounds.end().saturating_sub(spread)).max(*bounds.start());
        self.moves = least..=(least + spread).min(*bounds.end());
        self.most_moves = self.most_moves.max(self.moves.end() + 4).min(*bounds.end());
        self
    }

    /// What a solution's size and habits cost it.
    pub fn cost(&self, solution: &Program) -> f64 {
        self.size_cost(solution.blocks()) + COST_OF_A_HABIT * f64::from(awkwardness(solution))
    }

    pub fn size_cost(&self, blocks: usize) -> f64 {
        0.08 * blocks.saturating_sub(*self.blocks.end()) as f64
            + 0.05 * self.blocks.start().saturating_sub(blocks) as f64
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

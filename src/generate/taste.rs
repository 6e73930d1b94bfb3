//! How large a task should be for its level.

use std::ops::RangeInclusive;

use super::habits::awkwardness;
use super::sketch::Sketch;
use crate::blocks::Program;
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
    /// Whether the sizes are an example's, which a job keeps to as well.
    pub follows_example: bool,
    /// Whether a grid shows its route and nothing else: no wall around it, and no side path that no proof needs.
    pub is_bare: bool,
}

impl Taste {
    /// The lengths are those of course levels. An unrolled loop or a further construct needs a longer route.
    pub fn of(level: Level, sketch: &Sketch) -> Self {
        let (constructs, fewest) = (sketch.program.constructs(), sketch.fewest_blocks);
        let (moves, blocks) =
            match (sketch.program.has_loop() || sketch.has_function(), sketch.program.conditionals() > 0) {
                (false, _) => (level.pick([2..=3, 3..=5, 6..=8]), level.pick([1..=3, 3..=7, 7..=10])),
                (true, false) if sketch.has_function() => {
                    (level.pick([5..=8, 8..=13, 13..=18]), level.pick([0..=7, 0..=9, 0..=12]))
                }
                (true, false) => (level.pick([4..=6, 4..=15, 13..=19]), level.pick([0..=1, 0..=4, 3..=6])),
                // Courses use the same few rules on many grids.
                (true, true) => (level.pick([6..=8, 12..=17, 18..=22]), 0..=1),
            };
        let further = 3 * constructs.saturating_sub(1 + usize::from(sketch.program.conditionals() > 0));
        let most_moves = level.pick([16, 24, 32]);
        let longer = |moves: &usize| (moves + further).min(most_moves);
        Self {
            level,
            moves: longer(moves.start())..=longer(moves.end()),
            most_moves,
            blocks: fewest + blocks.start()..=fewest + blocks.end(),
            follows_example: false,
            is_bare: false,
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
        Self {
            level,
            moves: least..=most,
            most_moves: most + most / 4 + 2,
            blocks,
            follows_example: true,
            is_bare: false,
        }
    }

    /// For the least task that a sketch has.
    pub fn bare(sketch: &Sketch) -> Self {
        let easy = Self::of(Level::Easy, sketch);
        Self { moves: easy.moves.start() - 1..=*easy.moves.start(), is_bare: true, ..easy }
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

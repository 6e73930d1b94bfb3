//! What every step of a search draws on.

use rand::SeedableRng;

use super::Random;
use super::guide::Guide;
use crate::budget::Budget;

pub struct Workshop<'a> {
    pub guide: &'a mut dyn Guide,
    pub random: Random,
    pub budget: &'a mut Budget,
    /// Those begun so far.
    pub puzzle_rollouts: u64,
}

impl<'a> Workshop<'a> {
    pub fn new(seed: u64, guide: &'a mut dyn Guide, budget: &'a mut Budget) -> Self {
        Self { guide, random: Random::seed_from_u64(seed), budget, puzzle_rollouts: 0 }
    }
}

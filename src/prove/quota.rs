//! A lower bound for structures whose only loops are `Repeat`s.
//!
//! A block then runs at most `max_repeat` times for each loop around it. So a long route, or much work, takes several
//! blocks of one kind.

use super::alphabet::{Kinds, STEP};

/// The works and the moves, by the places of their bits in [`Kinds`].
const KINDS: usize = MOVES + 1;
pub const MOVES: usize = STEP.ilog2() as usize;
const MOST_OF_A_KIND: u32 = u8::MAX as u32 / KINDS as u32;

/// How often each kind of action must still run, at the least.
pub type Demands = [u32; KINDS];

/// The blocks that must still be written behind the first of their kind.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    each: [u8; KINDS],
    pub total: u8,
}

impl Quota {
    /// Meets these demands too, with blocks that run at most so often.
    pub fn meeting(self, demands: Demands, most_runs: u32) -> Self {
        let further = demands.map(|demand| (demand.saturating_sub(1) / most_runs).min(MOST_OF_A_KIND) as u8);
        let each: [u8; KINDS] = std::array::from_fn(|kind| self.each[kind].max(further[kind]));
        Self { each, total: each.iter().sum() }
    }

    #[inline]
    pub fn less(mut self, blocks: u8, kind: Kinds) -> Self {
        if let Some(owed) = self.each.get_mut(kind.trailing_zeros() as usize).filter(|_| self.total > 0) {
            let paid = blocks.min(*owed);
            (*owed, self.total) = (*owed - paid, self.total - paid);
        }
        self
    }
}

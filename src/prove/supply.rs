//! The blocks that a draft may still take, and whether they can be enough.

use super::alphabet::{Kinds, WORKS, blocks_for};
use super::atlas::View;
use super::cell_pile::Spare;
use super::quota::Quota;
use super::rules::{Pruning, Rule};

/// The blocks that are left, and what they are already promised to.
#[derive(Clone, Copy, Default)]
pub struct Supply {
    pub left: u8,
    pub constructs_used: u8,
    /// The constructs that a structure demands, and that are not yet written.
    pub constructs_owed: u8,
    /// One for each body that cannot stay empty, and is so far.
    pub contents_owed: u8,
    pub calls_owed: u8,
    /// The kinds of action among the blocks that may still run.
    pub placed: Kinds,
    /// Those of them in the given functions that may be called.
    pub given: Kinds,
    pub quota: Quota,
    /// The works of which there is no block at all.
    pub lacking: Kinds,
    /// Whether later top-level statements can run a block twice.
    pub may_repeat: bool,
    /// Whether some function has a body.
    pub has_function: bool,
    /// Whether this top-level statement runs on just one grid.
    pub is_alone: bool,
}

impl Supply {
    #[inline]
    pub fn spare(self) -> Spare {
        let blocks = self.left.saturating_sub(self.constructs_owed).into();
        Spare { blocks, placed: self.placed, lacking: self.lacking }
    }

    /// The kinds of action that a later top-level statement might run without a new block.
    #[inline]
    pub fn callable(self) -> Kinds {
        if self.has_function { self.placed } else { self.given }
    }

    /// With so many blocks of one kind of action written.
    #[inline]
    pub fn spending(self, blocks: u8, kind: Kinds) -> Self {
        let quota = self.quota.less(blocks.saturating_sub(u8::from(self.placed & kind == 0)), kind);
        Self { left: self.left - blocks, placed: self.placed | kind, quota, ..self }
    }

    /// The blocks that are left once each work that is needed has one.
    #[inline]
    pub fn left_beside_works(self, needed: Kinds) -> u8 {
        u32::from(self.left).saturating_sub(blocks_for(needed & WORKS & !self.placed)) as u8
    }

    /// Whether there are blocks for all that is owed, and for the kinds of action that the grids still need.
    #[inline]
    pub fn suffices(self, needed: Kinds, pruning: &Pruning) -> bool {
        // An action can only run if a block that may still run is of its kind. The same block may also be the one that
        // a body is owed.
        let has_blocks_for = |needed: Kinds| {
            let missing = blocks_for(needed & !self.placed) + u32::from(self.quota.total) + u32::from(self.calls_owed);
            needed & self.lacking == 0
                && u32::from(self.constructs_owed) + missing.max(self.contents_owed.into()) <= self.left.into()
        };
        has_blocks_for(needed) || (has_blocks_for(0) && !pruning.applies(Rule::NeededKinds))
    }

    /// Whether further top-level statements might solve a grid that takes so many plain actions, of these kinds.
    #[inline]
    pub fn may_finish(self, plain_blocks: u32, needed: Kinds, pruning: &Pruning) -> bool {
        // Either each action has a block of its own, or there is a loop or a call beside a block for each kind.
        plain_blocks + u32::from(self.constructs_owed) <= self.left.into()
            || (self.may_repeat && blocks_for(needed & !self.callable()) < self.left.into())
            || !pruning.applies(Rule::PlainBlocks)
    }

    /// Whether further top-level statements might get to the target from here, and do the works that are needed.
    #[inline]
    pub fn may_reach_target(self, view: View, needed: Kinds, pruning: &Pruning) -> bool {
        // As in `may_finish`, with only what is known without a look at the cells.
        let works = blocks_for(needed & WORKS & !self.placed);
        u32::from(view.distance) + works <= self.left.into()
            || (self.may_repeat && blocks_for(view.needs & !self.callable()) + works < self.left.into())
            || !pruning.applies(Rule::ExitOutOfReach)
    }
}

//! The four claims of a proof.

use crate::blocks::Block;

/// A claim, in the order in which they are examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Objective {
    /// No rival has fewer constructs, or less depth.
    Concepts,
    /// No rival of the same structure leaves a body idle.
    Trace,
    /// Every rival uses each kind of construct that the solution uses.
    Needs,
    /// No rival of the same structure has fewer blocks.
    Tight,
}

impl Objective {
    pub const ALL: [Self; 4] = [Self::Concepts, Self::Trace, Self::Needs, Self::Tight];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claims(u8);

impl Claims {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Objective::ALL.len()) - 1);

    pub fn those(test: impl Fn(Objective) -> bool) -> Self {
        Self(Objective::ALL.into_iter().map(|claim| u8::from(test(claim)) << claim as u8).sum())
    }

    pub fn contains(self, claim: Objective) -> bool {
        self.0 >> claim as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Objective> {
        Objective::ALL.into_iter().filter(move |&claim| self.contains(claim))
    }
}

/// How often `trace` wants each body of a construct to start, summed over the grids.
pub fn starts_wanted(block: Block, in_loop: bool) -> u8 {
    if in_loop || block.is_loop() { 2 } else { 1 }
}

/// Whether `needs` counts a block as a use of a kind of construct.
pub fn is_use_of(block: Block, kind: Block) -> bool {
    block == kind || (block, kind) == (Block::IfElse, Block::If)
}

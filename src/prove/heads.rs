//! Sets of construct heads, as bits.
//!
//! The search never picks a condition or a count. A construct keeps every head that agrees with its run so far, and
//! the set is split only at a test on which its members disagree.

use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Condition, Head, Toolbox};

/// Bits 0 to 7 are the conditions by [`Condition::index`]. Bit 8 is `RepeatUntil`, and the rest are `Repeat` counts.
pub type Heads = u32;

pub const CONDITIONS: Heads = 0xff;
pub const UNTIL: Heads = 1 << 8;
pub const ALL_COUNTS: Heads = counts_above(0);

const COUNT_OFFSET: u32 = 9 - *COUNTS.start();
const PLAIN_CONDITIONS: Heads = 0x55;

pub const fn count(count: u32) -> Heads {
    1 << (count + COUNT_OFFSET)
}

/// The counts that go on after this many rounds.
#[inline]
pub const fn counts_above(rounds: u32) -> Heads {
    let all = count(*COUNTS.end() + 1) - count(*COUNTS.start());
    all & !(count(rounds + 1) - 1)
}

pub fn condition(condition: Condition) -> Heads {
    1 << condition.index()
}

pub fn negations(conditions: Heads) -> Heads {
    (conditions & PLAIN_CONDITIONS) << 1 | (conditions >> 1) & PLAIN_CONDITIONS
}

pub fn conditions_of(toolbox: &Toolbox) -> Heads {
    toolbox.conditions.iter().fold(0, |heads, &allowed| heads | condition(allowed))
}

/// Every head that the toolbox offers for this block.
pub fn offered(toolbox: &Toolbox, block: Block) -> Heads {
    match block {
        _ if !toolbox.has(block) => 0,
        Block::Action(_) | Block::Define | Block::Call => 0,
        Block::Repeat => ALL_COUNTS,
        Block::RepeatUntil => UNTIL,
        Block::While | Block::If | Block::IfElse => conditions_of(toolbox),
    }
}

/// The first condition of a set that has one.
pub fn first_condition(heads: Heads) -> Condition {
    Condition::ALL[heads.trailing_zeros() as usize]
}

/// The first loop of a set that has one: a `While`, then `RepeatUntil`, then the lowest count.
pub fn first_loop(heads: Heads) -> Head {
    if heads & CONDITIONS != 0 {
        Head::While(Some(first_condition(heads)))
    } else if heads & UNTIL != 0 {
        Head::RepeatUntil
    } else {
        Head::Repeat(Some(heads.trailing_zeros() - COUNT_OFFSET))
    }
}

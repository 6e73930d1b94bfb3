//! Leaves to the slots what a `Repeat` can do on one cell.
//!
//! Most programs with several `Repeat`s have some that neither move nor test. Whatever those hold, they come to an
//! amount of one work and a turn. So inside a loop a search that *folds* writes none of them, and lets a slot hold any
//! amount, for no more blocks than any spelling of it takes. If that finds nothing, there is nothing. If it finds a
//! program that the judge turns down, another spelling might pass, and the size is searched again without folding.

use super::alphabet::Alphabet;
use super::filter::Filter;
use crate::blocks::Block;
use crate::blocks::things::MAX_AMOUNT;

/// Whether a filter admits so many `Repeat`s that folding pays, and nothing counts the blocks that it leaves unwritten.
pub fn is_possible(alphabet: &Alphabet, filter: &Filter) -> bool {
    let Filter::Within(bounds) = filter else { return false };
    let repeat = Alphabet::number(Block::Repeat);
    let has_repeats = alphabet.has(Block::Repeat) && alphabet.tests(Block::Repeat) != 0;
    let is_free = !alphabet.is_limited(repeat) && alphabet.limited & u32::from(alphabet.works) == 0;
    let is_admitted = bounds.without != Some(Block::Repeat) && bounds.constructs.is_none() && bounds.nesting > 1;
    // A slot would have thousands of amounts to try for a work that no amount makes crash.
    let is_bounded = alphabet.actions.iter().filter_map(|action| action.work()).all(|work| work.is_bounded);
    has_repeats && is_free && is_admitted && is_bounded && alphabet.defers_work && alphabet.turns_freely
}

/// What the work in one slot costs.
#[derive(Clone, Copy)]
pub enum Tariff {
    /// A block for each unit.
    Plain,
    /// If two turns follow the slot, a `Repeat` of the work and one turn may stand for all three.
    Folded { most_rounds: u32, has_half_turn: bool },
}

impl Tariff {
    /// No more than the blocks that an amount adds to the program.
    #[inline]
    pub fn blocks(self, amount: u32) -> u32 {
        let Self::Folded { most_rounds, has_half_turn } = self else { return amount };
        let is_a_count = amount <= most_rounds;
        match amount {
            1 => 1,
            _ if has_half_turn && is_a_count && amount % 4 == 2 => 1,
            _ if has_half_turn || is_a_count => 2,
            _ => 3,
        }
    }

    /// No less than the largest amount that so many blocks can add without a crash.
    #[inline]
    pub fn most(self, blocks: u32) -> u32 {
        match self {
            Self::Folded { most_rounds, has_half_turn } if blocks > 0 => {
                most_rounds.saturating_pow(blocks - 1 + u32::from(has_half_turn)).min(MAX_AMOUNT as u32)
            }
            _ => blocks,
        }
    }
}

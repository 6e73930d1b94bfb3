//! What the search of one size may write: a filter, as it applies to a toolbox.

use arrayvec::ArrayVec;

use super::alphabet::{Alphabet, CONSTRUCTS, Spared, Uses};
use super::claims::is_use_of;
use super::filter::{Filter, ShapeId, Structure};
use super::heads::Tests;
use super::supply::Supply;
use crate::blocks::Block;

pub struct Menu<'a> {
    pub filter: &'a Filter,
    /// The most blocks in all.
    pub size: usize,
    /// The kinds of construct that may be written anywhere. A structure leaves none.
    pub offers: ArrayVec<Block, { CONSTRUCTS.len() }>,
    pub spared: Spared,
    /// Whether there are given functions that may be called. One block can then do any amount of what they do.
    pub calls_given: bool,
    pub empty_branches: bool,
    /// Whether a `Repeat` that only works and turns is left to the slot before it. See [`super::folding`].
    pub folds: bool,
    pub most_rounds: u16,
}

impl<'a> Menu<'a> {
    pub fn new(alphabet: &Alphabet, filter: &'a Filter, size: usize, spared: Spared, folds: bool) -> Self {
        let (empty_branches, most_rounds) = (alphabet.empty_bodies, alphabet.most_rounds);
        let (offers, calls_given) = (ArrayVec::new(), !alphabet.given.is_empty());
        let mut menu = Self { filter, size, offers, spared, calls_given, empty_branches, folds, most_rounds };
        if let Filter::Within(bounds) = filter {
            let is_usable = |&block: &Block| {
                let is_barred = bounds.without.is_some_and(|kind| is_use_of(block, kind));
                alphabet.has(block) && !is_barred && (block == Block::Define || alphabet.tests(block) != 0)
            };
            menu.offers.extend(CONSTRUCTS.into_iter().filter(is_usable));
            menu.calls_given &= bounds.without != Some(Block::Call);
            menu.empty_branches &= bounds.empty_branches;
            menu.most_rounds = most_rounds.min(bounds.most_rounds);
        }
        menu
    }

    #[inline]
    pub fn structure(&self) -> Option<&'a Structure> {
        if let Filter::Shaped(structure) = self.filter { Some(structure) } else { None }
    }

    /// The heads that a kind of construct may have.
    #[inline]
    pub fn tests(&self, block: Block, alphabet: &Alphabet) -> Tests {
        alphabet.tests(block) & !self.spared.tests
    }

    /// Whether one of the offers may be written inside so many constructs.
    #[inline]
    pub fn may_construct(&self, nesting: u8, supply: Supply) -> bool {
        let Filter::Within(bounds) = self.filter else { return false };
        nesting < bounds.nesting && bounds.constructs.is_none_or(|most| supply.constructs_used < most)
    }

    /// Whether a call, or one of the offers, may still make a block run twice.
    pub fn may_write_repetition(&self, supply: Supply, uses_left: &Uses) -> bool {
        let repeats = |&block: &Block| !block.is_conditional() && uses_left[Alphabet::number(block)] > 0;
        supply.has_function || self.calls_given || (self.may_construct(0, supply) && self.offers.iter().any(repeats))
    }

    /// The same, once only the structure's constructs from this one on are left to write.
    pub fn repeats_from(&self, structure: &Structure, from: Option<ShapeId>) -> bool {
        self.calls_given || structure.repeats_from(from)
    }

    /// Whether no further construct can hold another, and no function can be called.
    pub fn is_rest_flat(&self, pending: Option<ShapeId>, supply: Supply) -> bool {
        match self.filter {
            _ if self.calls_given => false,
            Filter::Shaped(structure) => pending.is_some_and(|pending| structure.is_flat_from(pending)),
            Filter::Within(bounds) => {
                let has_one_left = bounds.constructs.is_some_and(|most| most <= supply.constructs_used + 1);
                (bounds.nesting <= 1 || has_one_left) && !self.offers.contains(&Block::Define)
            }
        }
    }

    pub fn has_only_repeats(&self) -> bool {
        let shapes = self.structure().into_iter().flat_map(|structure| &structure.shapes);
        let mut blocks = shapes.map(|shape| shape.block).chain(self.offers.iter().copied());
        !self.calls_given && blocks.all(|block| block == Block::Repeat)
    }
}

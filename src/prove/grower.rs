//! The state of the depth-first search of one size.
//!
//! Its methods are in a file for each level: `sequence` goes from one top-level statement to the next, `grow` writes a
//! statement, `execute` runs it, `laps` stops loops that go round in circles, and `settle` fills the slots.

use rustc_hash::FxHashMap;

use super::claims::is_use_of;
use super::cover::Cover;
use super::draft::Draft;
use super::field::{Avatar, Field};
use super::filter::{Bodies, Filter, Structure};
use super::heads::{self, Heads, Tests};
use super::homing::Homing;
use super::palette::{Kinds, MAX_BLOCK_KINDS, Palette, WORKS, blocks_for};
use super::piles::Piles;
use super::quota::Quota;
use super::rounds::{Progress, Rounds};
use super::site::Spare;
use super::slots::{Labour, SlotSet};
use crate::blocks::{Block, Program};
use crate::budget::{Budget, Stop};

/// Why the search of a size ended before it was exhausted. It then leaves the draft as it stands.
pub enum Halt {
    Found,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub type Judge<'a> = dyn Fn(&Program, &mut Budget) -> Result<bool, Stop> + 'a;

pub type Flow = Result<(), Halt>;

/// For each state between top-level statements, the most blocks with which nothing was found from it.
pub type DeadEnds = FxHashMap<(u64, u64), u8>;

/// The blocks that are left, and what they are already promised to.
#[derive(Clone, Copy, Default)]
pub struct Supply {
    pub left: u8,
    pub constructs_used: u8,
    /// The constructs that the filter demands, and that are not yet written.
    pub constructs_owed: u8,
    /// One for each construct that cannot do without a block inside it.
    pub contents_owed: u8,
    pub calls_owed: u8,
    /// The kinds of action among the blocks that may still run.
    pub placed: Kinds,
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
        Spare {
            blocks: self.left.saturating_sub(self.constructs_owed).into(),
            placed: self.placed,
            lacking: self.lacking,
        }
    }

    /// The kinds of action that a later top-level statement might run without a new block.
    #[inline]
    pub fn callable(self) -> Kinds {
        if self.has_function { self.placed } else { 0 }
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

    #[inline]
    pub fn suffices(self, needed: Kinds) -> bool {
        let missing = blocks_for(needed & !self.placed) + u32::from(self.quota.total) + u32::from(self.calls_owed);
        needed & self.lacking == 0
            && u32::from(self.constructs_owed) + missing.max(self.contents_owed.into()) <= self.left.into()
    }
}

/// All that a run changes, but for the amounts and the heads. Each way out of a decision gets a copy.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub avatar: Avatar,
    pub grid: u32,
    /// The grid's entry in [`Field::finishes`].
    pub finish: u32,
    /// Never more than the steps that this top-level statement has taken on this grid.
    pub steps: u32,
    pub labour: Labour,
    pub progress: Progress,
    pub unstarted: Bodies,
    /// The watched bodies that have not started twice.
    pub idle: Bodies,
}

/// A construct that may be written freely. One offer stands for all the loops that have no limit.
#[derive(Clone, Copy)]
pub struct Offer {
    pub block: Block,
    pub tests: Tests,
    /// Its place in [`Grower::uses_left`].
    pub number: usize,
}

/// A task as tables, with room to search it in.
pub struct Workshop {
    pub palette: Palette,
    pub field: Field,
    pub piles: Piles,
    pub rounds: Rounds,
    /// For the first few grids, once a search has grown large enough to want them.
    pub covers: Vec<Cover>,
    pub draft: Draft,
    /// For each top-level statement, and for the end, where it finds each grid. `None` once the goal is touched.
    pub stands: Vec<Option<Avatar>>,
    /// Each construct whose heads a run has narrowed, with those that it had.
    pub narrowings: Vec<(u32, Heads)>,
}

pub struct Grower<'a> {
    pub shop: &'a mut Workshop,
    pub budget: &'a mut Budget,
    pub filter: &'a Filter,
    pub dead_ends: &'a mut DeadEnds,
    /// Has the last word on each program. The search overlooks some crashes, and some steps.
    pub judge: &'a Judge<'a>,
    pub offers: Vec<Offer>,
    /// For a large search of programs that test nothing.
    pub homing: Option<&'a mut Homing>,
    /// The heads that a construct may have.
    pub tests: Tests,
    /// The most blocks in all.
    pub size: usize,
    pub supply: Supply,
    /// Whether this size is likely to take enough work for costlier bounds to pay.
    pub is_large: bool,
    /// Whether a `Repeat` that only works and turns is left to the slot before it. See [`super::folding`].
    pub folds: bool,
    /// Whether the judge has turned down a program with such a slot.
    pub has_doubts: bool,
    pub uses_left: [u8; MAX_BLOCK_KINDS],
    /// The slots whose values have mattered since the start of this top-level statement.
    pub consulted: SlotSet,
    /// The programs that the judge has turned down.
    pub rejections: u64,
    pub found: Option<Program>,
}

impl<'a> Grower<'a> {
    pub fn structure(&self) -> Option<&'a Structure> {
        if let Filter::Shaped(structure) = self.filter { Some(structure) } else { None }
    }

    #[inline]
    pub fn allows_empty_branches(&self) -> bool {
        self.shop.palette.empty_bodies && !matches!(self.filter, Filter::Within(bounds) if !bounds.empty_branches)
    }

    /// Whether a construct of the search's own choice may be written inside so many others.
    #[inline]
    pub fn may_construct(&self, nesting: u8) -> bool {
        let Filter::Within(bounds) = self.filter else { return false };
        nesting < bounds.nesting && bounds.constructs.is_none_or(|most| self.supply.constructs_used < most)
    }

    /// Whether a loop or a function of the search's own choice may still be written.
    pub fn may_write_repetition(&self) -> bool {
        let repeats = |offer: &Offer| !offer.block.is_conditional() && self.uses_left[offer.number] > 0;
        self.supply.has_function || (self.may_construct(0) && self.offers.iter().any(repeats))
    }
}

/// The constructs that a filter lets the search choose from.
pub fn offers(palette: &Palette, filter: &Filter) -> Vec<Offer> {
    let Filter::Within(bounds) = filter else { return Vec::new() };
    let offer = |block| {
        let (tests, number) = (palette.tests(block), Palette::number(block));
        let is_barred = palette.uses[number] == 0 || bounds.without.is_some_and(|kind| is_use_of(block, kind));
        (!is_barred && (tests != 0 || block == Block::Define)).then_some(Offer { block, tests, number })
    };
    let is_free = |offer: &Offer| {
        !palette.is_limited(offer.number) || bounds.constructs.is_some_and(|most| most <= palette.uses[offer.number])
    };
    let loops = [Block::RepeatUntil, Block::While, Block::Repeat].into_iter().filter_map(offer);
    let free_loops = loops.clone().filter(is_free).reduce(|all, one| Offer { tests: all.tests | one.tests, ..all });
    let if_else = offer(Block::IfElse);
    // An `IfElse` that may leave either branch empty can do all that an `If` can with its conditions or their negations.
    let stand_in = if_else.filter(|offer| palette.empty_bodies && bounds.empty_branches && is_free(offer));
    let covered = stand_in.map_or(0, |offer| offer.tests | heads::negations(offer.tests));
    let plain_if =
        offer(Block::If).map(|offer| Offer { tests: offer.tests & !covered, ..offer }).filter(|offer| offer.tests != 0);
    let others = [plain_if, if_else, offer(Block::Define)].into_iter().flatten();
    free_loops.into_iter().chain(loops.filter(|offer| !is_free(offer))).chain(others).collect()
}

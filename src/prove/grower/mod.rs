//! The depth-first search of one size.
//!
//! It is one recursion, with a file for each of its stages:
//!
//! - `top_level` adds a top-level statement, once the last has run on every grid. `merge` skips states that it has seen.
//! - `write` tries each statement at an open end of the draft, and `close` ends the body there instead.
//! - `execute` runs the draft until it comes to the next open end, or to a test that needs a decision.
//! - `settle` decides slots, and hands a finished program to the `jury`.
//!
//! Each stage undoes its changes before it returns, unless the search halts.

mod close;
mod execute;
mod jury;
mod merge;
mod settle;
mod top_level;
mod write;

use jury::Jury;
pub use jury::{Finding, Judge};
pub use merge::DeadEnds;

use super::alphabet::{Alphabet, Kinds, Uses};
use super::atlas::{Atlas, Avatar};
use super::cover::Cover;
use super::draft::Draft;
use super::filter::Bodies;
use super::given::GivenCode;
use super::heads::ones;
use super::homing::Homing;
use super::menu::Menu;
use super::piles::Piles;
use super::rounds::{LoopStack, Rounds};
use super::rules::Pruning;
use super::slots::{Labour, SlotSet};
use super::stands::Stands;
use super::supply::Supply;
use crate::budget::{Budget, Stop};

/// What all searches of a task share.
pub struct Tables<'a> {
    pub alphabet: &'a Alphabet,
    pub atlas: &'a Atlas,
    pub given: &'a GivenCode,
    pub piles: &'a mut Piles,
    pub rounds: &'a mut Rounds,
    /// For the first few grids, in a large search.
    pub covers: &'a mut [Cover],
    /// For a large search of programs that test nothing.
    pub homing: Option<&'a mut Homing>,
    pub pruning: &'a Pruning,
}

/// Why a size was not settled.
pub enum Unfinished {
    /// A program had more constructs, nesting or slots than a draft can hold, or a run too long to record.
    TooLarge,
    Stopped(Stop),
}

impl From<Stop> for Unfinished {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Goes through the programs on the menu, until the judge accepts one.
pub fn search<'a>(
    tables: Tables<'a>,
    menu: Menu<'a>,
    dead_ends: &'a mut DeadEnds,
    judge: &'a Judge<'a>,
    budget: &'a mut Budget,
) -> Result<Finding, Unfinished> {
    let mut uses_left = tables.alphabet.uses;
    ones(menu.spared.works).for_each(|work| uses_left[work] = 0);
    let unwritable: Kinds =
        ones(tables.alphabet.works).filter(|&work| uses_left[work] == 0).map(|work| 1 << work).sum();
    let given = if menu.calls_given { tables.given.kinds } else { 0 };
    let mut grower = Grower {
        draft: Draft::new(&tables.given.nodes),
        supply: Supply {
            left: menu.size as u8,
            lacking: unwritable & !given,
            placed: given,
            given,
            ..Supply::default()
        },
        uses_left,
        stands: Stands::new(&tables.atlas.starts),
        consulted: 0,
        jury: Jury::new(judge),
        tables,
        menu,
        dead_ends,
        budget,
    };
    match grower.start() {
        Ok(()) | Err(Halt::Found) => Ok(grower.jury.finding()),
        Err(Halt::TooLarge) => Err(Unfinished::TooLarge),
        Err(Halt::Stopped(stop)) => Err(stop.into()),
    }
}

struct Grower<'a> {
    tables: Tables<'a>,
    menu: Menu<'a>,
    draft: Draft,
    supply: Supply,
    uses_left: Uses,
    stands: Stands,
    /// The slots whose contents have mattered since a `Repeat` last tried to end.
    consulted: SlotSet,
    dead_ends: &'a mut DeadEnds,
    jury: Jury<'a>,
    budget: &'a mut Budget,
}

impl Grower<'_> {
    /// Whether the blocks that are left might be enough for this run.
    #[inline]
    fn has_blocks_for(&self, run: &Run) -> bool {
        self.supply.suffices(run.labour.needed, self.tables.pruning)
    }

    /// The grids on which a further top-level statement would run.
    #[inline]
    fn still_running(&self) -> impl Iterator<Item = (usize, Avatar)> {
        self.stands.running(self.draft.statements.len())
    }
}

/// Why the search of a size ended before it was exhausted.
enum Halt {
    Found,
    TooLarge,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

type Flow = Result<(), Halt>;

/// All that a run changes, but for the amounts and the heads. Each way out of a decision gets a copy.
#[derive(Clone, Copy, Default)]
struct Run {
    avatar: Avatar,
    grid: u32,
    /// The grid's entry in [`Atlas::finishes`].
    finish: u32,
    /// Never more than the steps that this top-level statement has taken on this grid.
    steps: u32,
    labour: Labour,
    loops: LoopStack,
    unstarted: Bodies,
    /// The watched bodies that have not started twice. Every bit, in a search that watches none.
    idle: Bodies,
}

impl Run {
    #[inline]
    fn enter_grid(&mut self, grid: usize, avatar: Avatar, atlas: &Atlas) {
        (self.grid, self.avatar, self.finish, self.steps) = (grid as u32, avatar, atlas.finishes[grid], 0);
    }

    /// With a slot decided to be empty. It may be no slot at all.
    #[inline]
    fn with_empty(mut self, slot: usize) -> Self {
        if slot < super::slots::MAX_SLOTS {
            self.labour.slots.decide(slot, false);
        }
        self
    }
}

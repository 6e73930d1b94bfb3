//! Terms, with the value that each has in every lane.

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::grammar::Class;
use crate::lists::machine::Cell;
use crate::lists::op::Op;

/// A position in one table.
pub type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// Closed terms, with a lane for each example.
    Root,
    /// Lambda bodies that may meet any argument. In a complete search they have no lanes, and so all are kept.
    Bodies,
    /// Bodies for the one lambda that is being inverted, with a lane for each call that it gets.
    Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Int(i64),
    Input(u8),
    Var(u8),
    /// A term of the root table, seen from another.
    Closed(Id),
    /// A lambda is an id among the bodies; other arguments are in the term's own table.
    Call(Op, [Id; 3]),
    /// A call of the grammar's abstraction at this position.
    Learned(u8, [Id; 3]),
}

impl Term {
    #[inline]
    pub fn op(self) -> Option<Op> {
        if let Term::Call(op, _) = self { Some(op) } else { None }
    }
}

/// One situation in which terms are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane {
    pub example: usize,
    /// Outermost first, so a lambda of one variable has it last.
    pub vars: [i64; 2],
}

/// The part of a class that a level holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    All,
    /// Scalars that are not arithmetic, and so cannot be searched backwards. Most come straight from a list.
    Reductions,
    /// Lists from which the output can be had by selecting, reordering, counting, summing or multiplying.
    Promising,
}

pub struct Entry {
    pub term: Term,
    pub class: Class,
    pub part: Part,
    /// The head of a chain in `twins`.
    pub twin: Option<NonZeroU32>,
}

pub struct Level {
    pub ids: Vec<Id>,
    /// For each of the first lanes, the ids ordered by their value there.
    pub by_value: [OnceCell<Vec<(Cell, Id)>>; 6],
}

/// A level that a budget interrupted.
#[derive(Default)]
pub struct Unfinished {
    /// How many of its terms or productions are done.
    pub done: usize,
    pub ids: Vec<Id>,
}

#[derive(Default)]
pub struct Table {
    pub lanes: Vec<Lane>,
    pub entries: Vec<Entry>,
    /// A row for each entry.
    pub cells: Vec<Cell>,
    /// Terms of the same weight and values as an entry. They may differ from it on other inputs.
    pub twins: Vec<(Term, Option<NonZeroU32>)>,
    pub by_hash: FxHashMap<u64, Id>,
    pub levels: FxHashMap<(Class, Part), Rc<Level>>,
    pub unfinished: FxHashMap<(Class, Part), Unfinished>,
}

impl Table {
    #[inline]
    pub fn cell(&self, id: Id, lane: usize) -> Cell {
        self.cells[id as usize * self.lanes.len() + lane]
    }

    #[inline]
    pub fn row(&self, id: Id) -> &[Cell] {
        &self.cells[id as usize * self.lanes.len()..][..self.lanes.len()]
    }

    #[inline]
    pub fn term(&self, id: Id) -> Term {
        self.entries[id as usize].term
    }

    pub fn class(&self, id: Id) -> Class {
        self.entries[id as usize].class
    }

    pub fn add_twin(&mut self, id: Id, term: Term) {
        let entry = &mut self.entries[id as usize];
        self.twins.push((term, entry.twin));
        entry.twin = NonZeroU32::new(self.twins.len() as u32);
    }

    pub fn term_and_twins(&self, id: Id) -> impl Iterator<Item = Term> {
        let entry = &self.entries[id as usize];
        let follow = |(_, next): &(Term, Option<NonZeroU32>)| Some(self.twins[(*next)?.get() as usize - 1]);
        std::iter::successors(Some((entry.term, entry.twin)), follow).map(|(term, _)| term)
    }

    pub fn clear(&mut self) {
        self.lanes.clear();
        self.entries.clear();
        self.cells.clear();
        self.twins.clear();
        self.by_hash.clear();
        self.levels.clear();
        self.unfinished.clear();
    }

    pub fn bytes(&self) -> usize {
        // An entry also stands in a level, and perhaps in that level's indexes.
        self.entries.len() * (size_of::<Entry>() + 36)
            + self.cells.len() * size_of::<Cell>()
            + self.twins.len() * 20
            + self.by_hash.capacity() * 20
    }
}

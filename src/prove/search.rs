//! The one search. It grows a program only where its run arrives, so one crash discards every program that begins so.
//!
//! A [`Searcher`] holds a task, and a [`Quest`] a filter. One size of one quest is a [`Walk`], whose three parts call
//! each other: `walk` goes from one top-level statement to the next, `execute` runs a statement, and `grow` writes it.

use rustc_hash::FxHashMap;

use super::cycles::Cycles;
use super::draft::Node;
use super::field::{Field, kind};
use super::filter::Filter;
use super::walk::{Halt, Walk};
use crate::blocks::{GoalRule, Program, Task};
use crate::budget::{Budget, Stop};

/// A task, ready to be searched with any number of filters.
pub struct Searcher<'a> {
    pub task: &'a Task,
    pub rule: GoalRule,
    pub field: Field,
    pub cycles: Cycles,
    pub nodes: Vec<Node>,
}

/// A search with one filter, which goes through the sizes in rising order.
pub struct Quest {
    pub filter: Filter,
    /// The filter admits no solution of fewer blocks.
    size: usize,
    /// The most blocks with which each state between top-level statements has been searched.
    pub searched: FxHashMap<(u64, u64), u8>,
    /// Merging may swap a beginning for one that takes more steps. It stops when that has cost a solution.
    pub merges: bool,
}

impl Quest {
    pub fn new(filter: Filter) -> Self {
        Self::from_size(filter, 0)
    }

    /// For a filter that is known to admit no smaller solution.
    pub fn from_size(filter: Filter, size: usize) -> Self {
        Self { filter, size, searched: FxHashMap::default(), merges: true }
    }

    /// The smallest size that is not exhausted.
    pub fn size(&self) -> usize {
        self.size
    }
}

impl<'a> Searcher<'a> {
    pub fn new(task: &'a Task, rule: GoalRule, limit: usize) -> Self {
        Self { task, rule, field: Field::new(&task.grids, limit), cycles: Cycles::new(), nodes: Vec::with_capacity(64) }
    }

    /// Searches the quest's next size. A quest that has found a program, or was stopped, is over.
    pub fn deepen(&mut self, quest: &mut Quest, budget: &mut Budget) -> Result<Option<Program>, Stop> {
        loop {
            let mut walk = Walk::new(self, quest, budget);
            match walk.start() {
                Ok(()) => break,
                Err(Halt::Found) => return Ok(walk.found),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::TooManySteps) => quest.merges = false,
            }
        }
        quest.size += 1;
        Ok(None)
    }

    /// Whether the toolbox has every kind of action that the grids need.
    pub fn has_needed_actions(&self) -> bool {
        let offered = self.task.toolbox.actions().fold(0, |kinds, action| kinds | kind(action));
        self.field.starts.iter().enumerate().all(|(grid, &avatar)| self.field.needs(grid, avatar) & !offered == 0)
    }
}

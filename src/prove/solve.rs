//! The smallest solution of a task, under the end rule.

use super::filter::{Bounds, Filter};
use super::search::{Quest, Searcher};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{GoalRule, Program, Task};
use crate::budget::Budget;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub program: Option<Program>,
    /// Whether nothing smaller exists, or nothing at all.
    pub exhaustive: bool,
}

pub fn solve(task: &Task, budget: &mut Budget) -> Solved {
    let limit = task.toolbox.max_blocks.unwrap_or(MAX_BLOCKS);
    let mut searcher = Searcher::new(task, GoalRule::End, limit);
    let mut quest = Quest::new(Filter::Within(Bounds::NONE));
    while quest.size() <= limit && searcher.has_needed_actions() {
        match searcher.deepen(&mut quest, budget) {
            Ok(None) => {}
            Ok(program) => return Solved { program, exhaustive: true },
            Err(_) => return Solved { program: None, exhaustive: false },
        }
    }
    Solved { program: None, exhaustive: true }
}

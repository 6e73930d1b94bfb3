//! Quizzes about a task. Their bugs and wrong choices are named mistakes, and every key is checked by running.

mod choices;
mod drawings;
mod fill;
mod predict;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

pub use choices::Choice;
pub use fill::Fill;
pub use predict::Predict;

use super::bugs::{Bug, bugs};
use super::misconception::Misconception;
use super::passing::reaches_the_goal;
use super::words::emptied;
use crate::blocks::{Block, Program, Statement, Task};
use crate::budget::Budget;
use crate::generate::Random;

/// All but a solution of equal blocks has an order that fails, and most orders do.
const MOST_SHUFFLES: usize = 64;

/// What a quiz is about, as far as it can be.
#[derive(Clone, Copy, Default)]
pub struct Topic {
    pub mistake: Option<Misconception>,
    /// The bug or the blank is in a block of this kind.
    pub block: Option<Block>,
}

pub struct QuizMaker<'a> {
    task: &'a Task,
    /// It passes.
    solution: &'a Program,
    aim: Option<Misconception>,
    focus: Option<Block>,
    random: Random,
    budget: &'a mut Budget,
}

impl<'a> QuizMaker<'a> {
    pub fn new(task: &'a Task, solution: &'a Program, topic: Topic, seed: u64, budget: &'a mut Budget) -> Self {
        let aim = topic.mistake.map(Misconception::smallest_form);
        Self { task, solution, aim, focus: topic.block, random: Random::seed_from_u64(seed), budget }
    }

    /// A program with one bug.
    pub fn debug(mut self) -> Option<Bug> {
        self.shuffled_bugs().into_iter().next()
    }

    /// The solution's blocks, each with nothing in it, in an order that fails.
    pub fn order(mut self) -> Option<Program> {
        let written: Vec<Statement> = self.solution.statements().map(emptied).collect();
        let mut pieces = Program(written.clone());
        for _ in 0..MOST_SHUFFLES {
            self.budget.poll().ok()?;
            pieces.0.shuffle(&mut self.random);
            if pieces.0 != written && !reaches_the_goal(self.task, &pieces) {
                return Some(pieces);
            }
        }
        None
    }

    fn is_in_focus(&self, statement: &Statement) -> bool {
        self.focus.is_some() && statement.block() == self.focus
    }

    fn differs_in_focus(&self, program: &Program) -> bool {
        let is_in_focus = |statement: &&Statement| self.is_in_focus(statement);
        program.statements().filter(is_in_focus).ne(self.solution.statements().filter(is_in_focus))
    }

    /// Those of one misconception come first, and among them those within limits. It is the aim, or else drawn by name,
    /// so that a misconception that can be made in many places is drawn no more often than another.
    fn shuffled_bugs(&mut self) -> Vec<Bug> {
        let mut bugs = bugs(self.task, self.solution, self.budget);
        bugs.retain(|bug| !reaches_the_goal(self.task, &bug.program));
        if bugs.iter().any(|bug| self.differs_in_focus(&bug.program)) {
            bugs.retain(|bug| self.differs_in_focus(&bug.program));
        }
        bugs.shuffle(&mut self.random);
        let is_admitted = |bug: &Bug| self.task.toolbox.admits(&bug.program);
        let kinds: Vec<Misconception> =
            bugs.iter().filter(|bug| is_admitted(bug)).map(|bug| bug.misconception).unique().collect();
        let aim = self.aim.filter(|aim| bugs.iter().any(|bug| bug.misconception == *aim));
        let drawn = aim.or_else(|| kinds.choose(&mut self.random).copied());
        bugs.sort_by_cached_key(|bug| (Some(bug.misconception) != drawn, !is_admitted(bug)));
        bugs
    }
}

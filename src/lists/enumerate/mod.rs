//! Finds the programs of a given weight that fit some examples.
//!
//! A bank of light terms grows bottom-up, one for each behaviour, and a top-down search meets it in the middle.

mod bank;
mod code;
mod descend;
mod grammar;
mod interval;
mod invert;
mod lists;
mod spell;
mod table;

pub use grammar::Reach;
pub(super) use interval::Interval;

use self::bank::Bank;
use self::descend::Descent;
use super::program::Expr;
use super::task::{Example, first_failure};
use crate::budget::{Budget, Stop};

/// Why a weight was not searched to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Budget(Stop),
    /// The search has outgrown its memory, or met a term too slow to run. It cannot go on.
    Full,
    /// Whoever was given a program has asked for no more.
    ByCaller,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Budget(stop)
    }
}

pub struct Enumerator {
    bank: Bank,
    examples: Vec<Example>,
}

impl Enumerator {
    pub fn new(examples: &[Example], constants: &[i64], reach: Reach) -> Self {
        // Candidates are tried on the first example first, so it should be the one that rejects the most.
        let mut examples = examples.to_vec();
        examples.sort_by_key(|example| {
            let output = example.output.items();
            std::cmp::Reverse((output.len().min(4), output.iter().any(|item| item.abs() > 4), example.size().min(8)))
        });
        Self { bank: Bank::new(&examples, constants, reach), examples }
    }

    /// Reports at most `limit` of the programs that differ only in parts that the examples cannot tell apart.
    pub fn with_spelling_limit(mut self, limit: usize) -> Self {
        self.bank.spelling_limit = Some(limit);
        self
    }

    /// Reports programs of this weight that fit, each checked by the plain interpreter.
    ///
    /// If the reach is complete and no lighter program fits, these are all of them, up to the order of the
    /// arguments of symmetric operations. A call that was halted can be repeated, and keeps its bank.
    pub fn each_fit(
        &mut self,
        weight: u32,
        budget: &mut Budget,
        mut report: impl FnMut(Expr, &mut Budget) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let sink = &mut |program, budget: &mut Budget| {
            if first_failure(&program, &self.examples, budget)?.is_none() { report(program, budget) } else { Ok(()) }
        };
        Descent::run(&mut self.bank, weight, budget, sink)
    }
}

//! Finds the programs of a given cost that fit some examples.
//!
//! A bank of cheap terms grows bottom-up, one for each behaviour, and a top-down search meets it in the middle.
//! With weights as costs this is the prover, and with learned costs it reaches much further.

mod assemble;
mod bank;
mod code;
mod descend;
mod grammar;
mod interval;
mod invert;
mod join;
mod lists;
mod spell;
mod table;

pub use grammar::Reach;

use itertools::Itertools;

use self::assemble::Assembly;
use self::bank::Bank;
use self::descend::Descent;
use self::grammar::Grammar;
use self::join::{LONGEST_OUTPUT, MAX_EXAMPLES};
use super::library::{Cost, Prior};
use super::op::Type;
use super::program::Expr;
use super::task::{Example, first_failure};
use crate::budget::{Budget, Stop};

/// Why a cost was not searched to its end.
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
    assembly: Option<Assembly>,
    /// The cost of the cheapest program found. Before that, the cost past which one may well fit by chance.
    limit: Cost,
    examples: Vec<Example>,
}

impl Enumerator {
    /// Over all programs, each of which costs its weight.
    pub fn complete(examples: &[Example], constants: &[i64]) -> Self {
        Self::new(examples, Grammar::by_weight(examples, constants, Reach::Complete))
    }

    pub fn common(examples: &[Example], constants: &[i64]) -> Self {
        Self::new(examples, Grammar::by_weight(examples, constants, Reach::Common))
    }

    /// Works on the first few examples that are short, or else on the first alone. `only_constants` rules out all others.
    pub fn learned(examples: &[Example], only_constants: Option<&[i64]>, prior: &Prior) -> Self {
        let is_short = |example: &&Example| {
            example.inputs.iter().chain([&example.output]).all(|value| value.items().len() <= LONGEST_OUTPUT)
        };
        let short = examples.iter().filter(is_short).take(MAX_EXAMPLES).cloned().collect_vec();
        let examples = if short.is_empty() { &examples[..1] } else { &short };
        let mut this = Self::new(examples, Grammar::learned(examples, only_constants, prior));
        this.assembly = (this.bank.output == Type::List && !short.is_empty()).then(|| Assembly::new(&mut this.bank));
        this
    }

    fn new(examples: &[Example], grammar: Grammar) -> Self {
        // Candidates are tried on the first example first, so it should be the one that rejects the most.
        let mut examples = examples.to_vec();
        examples.sort_by_key(|example| {
            let output = example.output.items();
            std::cmp::Reverse((output.len().min(4), output.iter().any(|item| item.abs() > 4), example.size().min(8)))
        });
        Self { bank: Bank::new(&examples, grammar), assembly: None, limit: information(&examples), examples }
    }

    /// Reports at most `limit` of the programs that differ only in parts that the examples cannot tell apart.
    pub fn with_spelling_limit(mut self, limit: usize) -> Self {
        self.bank.spelling_limit = Some(limit);
        self
    }

    /// Whether a learned search could still find a likelier program at this cost.
    pub fn may_improve_at(&self, cost: Cost) -> bool {
        cost <= self.limit
    }

    /// Reports programs of this cost that fit, each checked by the plain interpreter. A learned search must be given
    /// each cost in turn, and also reports dearer programs.
    ///
    /// If the reach is complete and no lighter program fits, these are all of them, up to the order of the
    /// arguments of symmetric operations. A call that was halted can be repeated, and keeps its bank.
    pub fn each_fit(
        &mut self,
        cost: Cost,
        budget: &mut Budget,
        mut report: impl FnMut(Expr, &mut Budget) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let sink = &mut |program, budget: &mut Budget| {
            if first_failure(&program, &self.examples, budget)?.is_none() { report(program, budget) } else { Ok(()) }
        };
        if let Some(assembly) = &mut self.assembly {
            assembly.advance(&mut self.bank, cost, &mut self.limit, budget, sink)?;
        }
        let targets = self.bank.targets.clone();
        Descent::run(&mut self.bank, cost, &mut self.limit, &targets, budget, sink)
    }
}

/// About how many bits it takes to guess the outputs, knowing which numbers they hold.
fn information(examples: &[Example]) -> Cost {
    /// Costs overstate how many programs there are, since many programs do the same.
    const SLACK: Cost = 12;
    let items = examples.iter().flat_map(|example| example.output.items());
    let choices = items.clone().count() + if examples[0].output.kind() == Type::List { examples.len() } else { 0 };
    (choices as f64 * (1.0 + items.unique().count() as f64).log2()) as Cost + SLACK
}

//! Runs a solution on drawn inputs, and keeps the examples that are fit to be chosen from.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::examples::{Candidates, Set, members};
use super::inputs::{InputDrawer, InputSize, LARGEST_VALUE};
use crate::budget::{Budget, Stop};
use crate::lists::interpret::{Interpreter, Value};
use crate::lists::mutate::survivors;
use crate::lists::op::Type;
use crate::lists::program::Expr;
use crate::lists::slips::{Slip, slips};
use crate::lists::task::Example;
use crate::lists::types::type_of;

/// An output that a student can check by hand is at most this many times the size of the inputs, or the
/// product of the solution's constants times, and this long.
const LARGEST_GROWTH: i64 = 111;
const LONGEST_SHOWN: usize = 40;
const LONGEST_HIDDEN: usize = 200;
const PLAIN: usize = 70;
const NEIGHBOURS: usize = 18;
const EDGES: usize = 28;
const LARGE: usize = 22;
/// Room for examples that catch a slip which no other does, and how many inputs are tried for them.
const WITNESSES: usize = 8;
const DRAWS_FOR_WITNESSES: usize = 150;
const _: () = assert!(PLAIN + EDGES + LARGE + WITNESSES <= Set::BITS as usize);

struct Gatherer<'a> {
    solution: &'a Expr,
    patience: usize,
    interpreter: Interpreter,
    all: Vec<Example>,
    budget: &'a mut Budget,
}

impl Gatherer<'_> {
    /// Up to `count` new examples whose outputs keep to a size and a length. Neither True nor False may crowd out the other.
    fn gather(
        &mut self,
        count: usize,
        limits: (i64, usize),
        mut draw: impl FnMut() -> Vec<Value>,
    ) -> Result<Set, Stop> {
        let first = self.all.len();
        for _ in 0..count * self.patience {
            let Some(example) = self.example(draw(), limits)? else { continue };
            let alike = self.all[first..].iter().filter(|own| own.output == example.output).count();
            if example.output.kind() != Type::Bool || 3 * alike < 2 * count {
                self.all.push(example);
            }
            if self.all.len() == first + count {
                break;
            }
        }
        Ok((first..self.all.len()).map(|position| 1 << position).sum())
    }

    /// Examples a small change away from those with the rarer of True and False, and those of them that have the other.
    fn gather_neighbours(&mut self, drawer: &InputDrawer, rng: &mut impl Rng) -> Result<[Set; 2], Stop> {
        let (yes, no): (Vec<_>, Vec<_>) = self.all.iter().cloned().partition(|own| own.output == Value::Bool(true));
        let rare = std::cmp::min_by_key(yes, no, Vec::len);
        let Some(sample) = rare.first() else { return Ok([0, 0]) };
        let draw = || drawer.nudged(&rare[rng.random_range(0..rare.len())].inputs, 1, rng);
        let near = self.gather(NEIGHBOURS, (0, 0), draw)?;
        Ok([near, members(near).filter(|&one| self.all[one].output != sample.output).map(|one| 1 << one).sum()])
    }

    /// Some slips show only on rare inputs, as a loop that stops one short does on a list that is sorted but for its end.
    fn gather_witnesses(
        &mut self,
        mut uncaught: Vec<Expr>,
        limits: (i64, usize),
        mut draw: impl FnMut(&[Example]) -> Vec<Value>,
    ) -> Result<Set, Stop> {
        uncaught = survivors(uncaught, &self.all, self.budget)?;
        let first = self.all.len();
        for _ in 0..DRAWS_FOR_WITNESSES {
            if uncaught.is_empty() || self.all.len() == first + WITNESSES {
                break;
            }
            let (inputs, before) = (draw(&self.all), uncaught.len());
            let Some(example) = self.example(inputs, limits)? else { continue };
            uncaught = survivors(uncaught, std::slice::from_ref(&example), self.budget)?;
            self.all.extend((uncaught.len() < before).then_some(example));
        }
        Ok((first..self.all.len()).map(|position| 1 << position).sum())
    }

    /// `None` if the inputs are not new, or if the output is missing or past a size and a length.
    fn example(&mut self, inputs: Vec<Value>, (largest, longest): (i64, usize)) -> Result<Option<Example>, Stop> {
        let result = self.interpreter.run(self.solution, &inputs);
        self.budget.spend(60 + self.interpreter.work())?;
        let is_small = |output: &Value| {
            output.kind() == Type::Bool
                || output.items().len() <= longest && output.items().iter().all(|item| item.abs() <= largest)
        };
        let output =
            result.ok().filter(|output| is_small(output) && self.all.iter().all(|known| known.inputs != inputs));
        Ok(output.map(|output| Example { inputs, output }))
    }
}

impl Candidates {
    pub fn draw(
        solution: &Expr,
        types: &[Type],
        values: RangeInclusive<i64>,
        patience: usize,
        rng: &mut impl Rng,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let drawer = InputDrawer::new(solution, types, values);
        let growth = solution
            .constants()
            .map(|own| own.saturating_abs().max(1))
            .fold(1, i64::saturating_mul)
            .max(LARGEST_GROWTH);
        let readable = (drawer.scale().saturating_mul(growth).min(LARGEST_VALUE), LONGEST_SHOWN);
        let mut gatherer =
            Gatherer { solution, patience, interpreter: Interpreter::default(), all: Vec::new(), budget };
        let has_neighbours = type_of(solution, types) == Type::Bool && types.contains(&Type::List);
        let count = if has_neighbours { PLAIN - NEIGHBOURS } else { PLAIN };
        let plain = gatherer.gather(count, readable, || drawer.draw(InputSize::Plain, rng))?;
        let [near, close_calls] = if has_neighbours { gatherer.gather_neighbours(&drawer, rng)? } else { [0, 0] };
        let edges = gatherer.gather(EDGES, readable, || drawer.draw(InputSize::Edge, rng))?;
        let large = gatherer.gather(LARGE, (LARGEST_VALUE, LONGEST_HIDDEN), || drawer.draw(InputSize::Large, rng))?;
        let nudged = |known: &[Example]| {
            let model = known[..plain.count_ones() as usize].choose(rng).map(|model| model.inputs.clone());
            drawer.nudged(&model.unwrap_or_else(|| drawer.draw(InputSize::Plain, rng)), 0, rng)
        };
        let named_slips = slips(solution, types).into_iter().filter(|(slip, _)| *slip <= Slip::KeepsOnlyLast);
        let witnesses =
            gatherer.gather_witnesses(named_slips.map(|(_, program)| program).collect(), readable, nudged)?;
        Ok(Self { all: gatherer.all, plain: plain | near | witnesses, close_calls, edges, large })
    }
}

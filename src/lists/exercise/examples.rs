//! Draws inputs for a solution, and picks examples from them.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::budget::{Budget, Stop};
use crate::lists::interpret::{Interpreter, Value};
use crate::lists::op::Type;
use crate::lists::program::Expr;
use crate::lists::task::{Example, first_failure};

/// Outputs that a student can still check by hand.
const LARGEST_SHOWN: i64 = 999;
/// Outputs that JavaScript reads exactly.
const LARGEST_HIDDEN: i64 = 1 << 53;
const HIDDEN_EXAMPLES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Three to six small numbers.
    Plain,
    /// Empty, one item, all equal, all negative, zeros, or lists of different lengths.
    Edge,
    /// Longer lists of larger numbers.
    Large,
}

fn draw_inputs(types: &[Type], style: Style, rng: &mut impl Rng) -> Vec<Value> {
    let (len, low, high) = match style {
        Style::Plain => (rng.random_range(3..=6), *[1, 0, -3, -5, -9].choose(rng).unwrap_or(&0), 9),
        Style::Large => (rng.random_range(5..=10), *[1, -12, -30].choose(rng).unwrap_or(&0), 30),
        Style::Edge => {
            let same = rng.random_range(-3..=5);
            [(0, -3, 9), (0, -3, 9), (1, -5, 9), (1, 0, 9), (3, same, same), (3, -9, -1), (2, 0, 0)]
                [rng.random_range(0..7)]
        }
    };
    let only_integers = !types.contains(&Type::List);
    let draw = |(position, kind): (usize, &Type)| match kind {
        Type::List => {
            let uneven = style != Style::Plain && position > 0 && rng.random_bool(0.3);
            let len = if uneven { len + rng.random_range(1..=2) } else { len };
            Value::List((0..len).map(|_| rng.random_range(low..=high)).collect())
        }
        _ if only_integers => Value::Int(rng.random_range(low..=high) * rng.random_range(1..=2)),
        _ if style == Style::Edge => Value::Int(rng.random_range(-1..=1)),
        // Next to a list, an integer is often a position or a count.
        _ => Value::Int(rng.random_range(low.max(-2)..=len)),
    };
    types.iter().enumerate().map(draw).collect()
}

/// Random examples of one solution.
pub struct Pool {
    plain: Vec<Example>,
    edges: Vec<Example>,
    large: Vec<Example>,
}

impl Pool {
    pub fn draw(solution: &Expr, types: &[Type], rng: &mut impl Rng, budget: &mut Budget) -> Result<Self, Stop> {
        let mut draw = |style, count, largest: i64| {
            let mut examples: Vec<Example> = Vec::new();
            for _ in 0..count * 4 {
                let inputs = draw_inputs(types, style, rng);
                let mut interpreter = Interpreter::new(&inputs);
                let result = interpreter.run(solution, &[]);
                budget.spend(30 + interpreter.steps())?;
                let output = result.ok().filter(|output| output.items().iter().all(|item| item.abs() <= largest));
                if let Some(output) = output.filter(|_| examples.iter().all(|known| known.inputs != inputs)) {
                    examples.push(Example { inputs, output });
                }
                if examples.len() == count {
                    break;
                }
            }
            Ok(examples)
        };
        Ok(Self {
            plain: draw(Style::Plain, 60, LARGEST_SHOWN)?,
            edges: draw(Style::Edge, 14, LARGEST_SHOWN)?,
            large: draw(Style::Large, 40, LARGEST_HIDDEN)?,
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Example> {
        self.plain.iter().chain(&self.edges).chain(&self.large)
    }

    /// Whether the solution has enough readable examples, and no one output for nearly all of them.
    pub fn is_lively(&self) -> bool {
        let share = |output: &Value| self.plain.iter().filter(|example| example.output == *output).count();
        self.plain.len() >= 8
            && self.plain.iter().take(5).all(|example| share(&example.output) * 10 <= self.plain.len() * 8)
    }

    /// Two plain examples with different outputs, and an edge case.
    pub fn opening(&self) -> Vec<Example> {
        let telling = |example: &&Example| {
            example.output.items().iter().any(|&item| item != 0) && !example.inputs.contains(&example.output)
        };
        let first = self.plain.iter().find(telling).or(self.plain.first());
        let second = self.plain.iter().rev().find(|example| first.is_some_and(|first| first.output != example.output));
        let mut opening: Vec<Example> = first.into_iter().chain(second).cloned().collect();
        opening.extend(self.edges.iter().find(|edge| !opening.contains(edge)).cloned());
        opening
    }

    /// The readable example that the most `rivals` fail; failing that, any example that one fails.
    pub fn against(&self, rivals: &[Expr], budget: &mut Budget) -> Result<Option<&Example>, Stop> {
        let mut best = (0, None);
        for (position, example) in self.all().enumerate() {
            if best.0 == rivals.len() || (best.0 > 0 && position >= self.plain.len() + self.edges.len()) {
                break;
            }
            let mut failures = 0;
            for rival in rivals {
                failures += usize::from(first_failure(rival, std::slice::from_ref(example), budget)?.is_some());
            }
            if failures > best.0 {
                best = (failures, Some(example));
            }
        }
        Ok(best.1)
    }

    /// Examples for grading: edge cases, plain ones and large ones, none of them shown.
    pub fn hidden(&self, shown: &[Example]) -> Vec<Example> {
        let mut hidden: Vec<Example> = Vec::new();
        for (examples, until) in
            [(&self.edges, 3), (&self.plain, 5), (&self.large, HIDDEN_EXAMPLES), (&self.plain, HIDDEN_EXAMPLES)]
        {
            for example in examples.iter().rev() {
                if hidden.len() < until && !shown.contains(example) && !hidden.contains(example) {
                    hidden.push(example.clone());
                }
            }
        }
        hidden
    }
}

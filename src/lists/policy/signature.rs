//! Property signatures: what the network sees of a value.
//!
//! Each property is a number from 0 to 1, averaged over the examples. A scalar counts as a list of one item.

use crate::lists::op::{CONSTANTS, Op, Type};
use crate::lists::program::Expr;

const OWN: usize = 14;
const PAIRED: usize = 22;
const SHAPE: usize = 3 + 2 + CONSTANTS.len() + 3 + Op::PAPER.len() + 3;
/// The output by itself, and the first list input against it.
const TASK: usize = OWN + PAIRED;
/// The value by itself, against the output, and against the first list input.
const BEHAVIOUR: usize = OWN + 2 * PAIRED;
pub const SIGNATURE: usize = TASK + BEHAVIOUR + SHAPE;

/// What values are compared with in one example.
pub struct Landmarks {
    pub input: Vec<i64>,
    pub output: Vec<i64>,
}

pub struct Signer {
    pub examples: Vec<Landmarks>,
    task: [f32; TASK],
}

impl Signer {
    pub fn new(examples: Vec<Landmarks>) -> Self {
        let task = mean(
            examples.iter().map(|Landmarks { input, output }| own(output).into_iter().chain(paired(input, output))),
        );
        Self { examples, task }
    }

    /// `results` has the value in each example, and `steps` counts the operators that built it.
    pub fn sign(&self, expr: &Expr, kind: Type, steps: u32, results: &[Vec<i64>], signatures: &mut Vec<f32>) {
        signatures.extend(self.task);
        signatures.extend(mean::<BEHAVIOUR>(results.iter().zip(&self.examples).map(
            |(items, Landmarks { input, output })| {
                own(items).into_iter().chain(paired(items, output)).chain(paired(items, input))
            },
        )));
        let vars = expr.vars();
        let kinds = [Type::Int, Type::Bool, Type::List]
            .map(|other| kind == other)
            .into_iter()
            .chain([vars & 1 != 0, vars & 2 != 0]);
        let leaves = CONSTANTS.map(Expr::Int).into_iter().chain((0..3).map(Expr::Input)).map(|leaf| *expr == leaf);
        signatures.extend(kinds.chain(leaves).chain(Op::PAPER.map(|op| expr.op() == Some(op))).map(f32::from));
        let is_fixed = results.iter().all(|items| *items == results[0]);
        signatures.extend([steps.min(3) as f32 / 3.0, steps.min(12) as f32 / 12.0, is_fixed.into()]);
    }
}

fn mean<const N: usize>(rows: impl ExactSizeIterator<Item = impl Iterator<Item = f32>>) -> [f32; N] {
    let (mut totals, count) = ([0.0; N], rows.len() as f32);
    rows.for_each(|row| row.enumerate().for_each(|(at, value)| totals[at] += value));
    totals.map(|total| total / count)
}

fn own(items: &[i64]) -> [f32; OWN] {
    let (least, most) = (items.iter().min().map_or(0, |&item| item), items.iter().max().map_or(0, |&item| item));
    let (odd, size) = (items.iter().filter(|&&item| item & 1 == 1).count(), most.max(-least));
    [
        items.is_empty(),
        items.len() == 1,
        items.is_sorted(),
        items.iter().rev().is_sorted(),
        least == most,
        least > 0,
        least >= 0,
        most < 0,
        odd == 0,
        odd == items.len(),
        items.contains(&0),
        size <= 4,
        size <= 25,
        size > 200,
    ]
    .map(f32::from)
}

fn paired(a: &[i64], b: &[i64]) -> [f32; PAIRED] {
    let share = |count: usize, of: usize| count as f32 / of.max(1) as f32;
    let len = a.len().min(b.len());
    let pointwise = |holds: fn(i64, i64) -> bool| share(a.iter().zip(b).filter(|(a, b)| holds(**a, **b)).count(), len);
    let stepwise = |holds: fn(i64, i64) -> bool| {
        let steps = (1..len).filter(|&at| holds(a[at].saturating_sub(a[at - 1]), b[at].saturating_sub(b[at - 1])));
        share(steps.count(), len.saturating_sub(1))
    };
    let within = |some: &[i64], all: &[i64]| share(some.iter().filter(|item| all.contains(item)).count(), some.len());
    let [sum_a, sum_b] = [a, b].map(|items| Op::Sum.reduce(0, items));
    [
        (a == b).into(),
        (a.len() == b.len()).into(),
        (a.len() < b.len()).into(),
        (b == [a.len() as i64]).into(),
        (a.first() == b.first()).into(),
        (a.last() == b.last()).into(),
        (sum_a == sum_b).into(),
        (sum_a < sum_b).into(),
        (a.iter().max() == b.iter().max()).into(),
        (a.iter().min() == b.iter().min()).into(),
        pointwise(|a, b| a == b),
        pointwise(|a, b| a < b),
        pointwise(|a, b| a.signum() == b.signum()),
        pointwise(|a, b| (a ^ b) & 1 == 0),
        pointwise(|a, b| a.abs_diff(b) <= 4),
        pointwise(|a, b| b.checked_rem(a) == Some(0)),
        stepwise(|a, b| a == b),
        stepwise(|a, b| a.signum() == b.signum()),
        stepwise(|a, b| a.signum() == -b.signum()),
        share(a.iter().rev().zip(b).filter(|(a, b)| a == b).count(), len),
        within(a, b),
        within(b, a),
    ]
}

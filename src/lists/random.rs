//! Examples on random inputs, for a corpus and for training the policy.

use rand::{Rng, RngExt};

use super::interpret::{Value, run};
use super::op::Type;
use super::program::Expr;
use super::task::Example;

const LARGEST_OUTPUT: i64 = 999;

/// Examples of a program on random inputs. `None` if it often fails, or if its outputs are huge or say little.
pub fn examples(program: &Expr, inputs: &[Type], count: usize, rng: &mut impl Rng) -> Option<Vec<Example>> {
    let draw = |_| {
        let len = rng.random_range(5..=10);
        let value = |kind: &Type| match kind {
            Type::List => Value::List((0..len).map(|_| rng.random_range(-15..=20)).collect()),
            _ => Value::Int(rng.random_range(2..=9)),
        };
        let inputs: Vec<Value> = inputs.iter().map(value).collect();
        let output = run(program, &inputs).ok()?;
        output.items().iter().all(|item| item.abs() <= LARGEST_OUTPUT).then_some(Example { inputs, output })
    };
    let examples: Vec<Example> = (0..2 * count).filter_map(draw).take(count).collect();
    let is_new = |at: &usize| examples[..*at].iter().all(|earlier| earlier.output != examples[*at].output);
    let is_changed = |example: &Example| !example.inputs.contains(&example.output);
    let telling = (0..examples.len()).filter(is_new).count() * 2 > count && examples.iter().any(is_changed);
    (examples.len() == count && telling).then_some(examples)
}

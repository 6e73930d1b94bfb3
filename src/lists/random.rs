//! Random tasks, for training the policy and for measuring the pipeline search.
//!
//! The pipelines drawn here have the very shape that that search was built for. They test its speed, and say nothing
//! about tasks of other shapes.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::interpret::{Value, run};
use super::op::{Op, Type};
use super::program::Expr;
use super::task::Example;

pub const DEEP_NAMES: [&str; 3] = ["x", "y", "n"];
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

/// A pipeline of `stages` higher-order operations over [`DEEP_NAMES`], with sorts, reversals and sums mixed in.
pub fn pipeline(stages: usize, rng: &mut impl Rng) -> Expr {
    let mut list = Expr::Input(0);
    for _ in 0..stages {
        if rng.random_bool(0.35) {
            list = Expr::call(pick(&[Op::Sort, Op::Reverse], rng), [list]);
        }
        list = match pick(&[Op::Map, Op::Filter, Op::ZipWith, Op::Scanl1], rng) {
            Op::Filter => Expr::call(Op::Filter, [test(rng), list]),
            Op::ZipWith => Expr::call(Op::ZipWith, [arithmetic(2, rng), list, Expr::Input(1)]),
            op => Expr::call(op, [arithmetic(op.binds(), rng), list]),
        };
    }
    if rng.random_bool(0.25) { Expr::call(Op::Sum, [list]) } else { list }
}

fn pick<T: Clone>(options: &[T], rng: &mut impl Rng) -> T {
    options.choose(rng).expect("there is an option").clone()
}

fn test(rng: &mut impl Rng) -> Expr {
    let op = pick(&[Op::IsEven, Op::IsOdd, Op::Greater, Op::Less], rng);
    let bound = pick(&[Expr::Int(0), Expr::Input(2)], rng);
    Expr::Call(op, [Expr::Var(0), bound].into_iter().take(op.params().len()).collect())
}

/// One or two operations that use all `arity` variables.
fn arithmetic(arity: u8, rng: &mut impl Rng) -> Expr {
    let operands = [Expr::Int(1), Expr::Int(2), Expr::Int(3), Expr::Input(2)];
    let leaves: Vec<Expr> = (0..arity).chain(0..arity).map(Expr::Var).chain(operands).collect();
    let operations = rng.random_range(1..=3).min(2);
    loop {
        let mut body = pick(&leaves, rng);
        for _ in 0..operations {
            let mut args = [body, pick(&leaves, rng)];
            args.rotate_left(rng.random_range(0..2));
            body = Expr::call(pick(&[Op::Add, Op::Subtract, Op::Multiply, Op::IntDivide, Op::Min, Op::Max], rng), args);
        }
        if body.vars() == (1 << arity) - 1 {
            return body;
        }
    }
}

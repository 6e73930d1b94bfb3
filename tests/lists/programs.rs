//! Random and exhaustive programs, made with no regard for what the searches prefer.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use tasksmith::lists::interpret::{Value, run};
use tasksmith::lists::op::{CONSTANTS, Op, Type};
use tasksmith::lists::parse::parse_program;
use tasksmith::lists::program::Expr;
use tasksmith::lists::task::Example;

pub fn names() -> Vec<String> {
    ["x", "k", "y"].map(String::from).into()
}

/// The types of [`names`].
pub const TYPES: [Type; 3] = [Type::List, Type::Int, Type::List];

pub fn program(text: &str) -> Expr {
    parse_program(text, &names()).unwrap()
}

fn leaves(kind: Type, inputs: usize, bound: u8) -> Vec<Expr> {
    let mut leaves: Vec<_> = (0..inputs).filter(|&at| TYPES[at] == kind).map(|at| Expr::Input(at as u8)).collect();
    if kind == Type::Int {
        leaves.extend(CONSTANTS.map(Expr::Int).into_iter().chain((0..bound).map(Expr::Var)));
    }
    leaves.extend((kind == Type::List).then(|| Expr::call(Op::Empty, [])));
    leaves
}

fn signatures(kind: Type) -> Vec<(Op, Vec<Type>)> {
    let all = Op::ALL.into_iter().flat_map(|op| op.signatures().map(move |signature| (op, signature)));
    all.filter(|(op, signature)| signature.result == kind && *op != Op::Empty)
        .map(|(op, signature)| (op, signature.params.to_vec()))
        .collect()
}

/// A well-typed program over the first `inputs` names, with about `calls` calls.
pub fn random(kind: Type, inputs: usize, bound: u8, calls: u32, rng: &mut impl Rng) -> Expr {
    if calls == 0 && kind == Type::Int && bound > 0 && rng.random_bool(0.5) {
        return Expr::Var(rng.random_range(0..bound));
    }
    let likelihood = |leaf: &Expr| if leaf.op().is_some() { 1 } else { 6 };
    if let Some(leaf) = leaves(kind, inputs, bound).choose_weighted(rng, likelihood).ok().filter(|_| calls == 0) {
        return leaf.clone();
    }
    let mut signatures = signatures(kind);
    signatures.retain(|(_, params)| calls > 0 || !params.contains(&Type::Bool));
    let (op, params) = signatures.choose(rng).unwrap().clone();
    let mut shares = [0; 3];
    (1..calls).for_each(|_| shares[rng.random_range(0..params.len())] += 1);
    let args = (0..params.len()).map(|at| random(params[at], inputs, bound + op.binds_at(at), shares[at], rng));
    Expr::Call(op, args.collect())
}

/// Every well-typed program over `x` with this many nodes.
pub fn all(kind: Type, bound: u8, nodes: usize) -> Vec<Expr> {
    fn arguments(op: Op, params: &[Type], at: usize, bound: u8, nodes: usize) -> Vec<Vec<Expr>> {
        if at == params.len() {
            return if nodes == 0 { vec![vec![]] } else { vec![] };
        }
        let mut found = Vec::new();
        for size in 1..=nodes {
            let rests = arguments(op, params, at + 1, bound, nodes - size);
            for arg in if rests.is_empty() { vec![] } else { all(params[at], bound + op.binds_at(at), size) } {
                found.extend(rests.iter().map(|rest| [std::slice::from_ref(&arg), rest].concat()));
            }
        }
        found
    }
    if nodes == 1 {
        return leaves(kind, 1, bound);
    }
    let calls = |(op, params): (Op, Vec<Type>)| {
        arguments(op, &params, 0, bound, nodes - 1).into_iter().map(move |args| Expr::Call(op, args))
    };
    signatures(kind).into_iter().flat_map(calls).collect()
}

/// Values for the first `inputs` names. Empty and one-item lists are common, since lambdas may go uncalled there.
pub fn random_inputs(inputs: usize, rng: &mut impl Rng) -> Vec<Value> {
    let value = |kind: &Type| match kind {
        Type::List => Value::List((0..rng.random_range(0..=6)).map(|_| rng.random_range(-6..=9)).collect()),
        _ => Value::Int(rng.random_range(-3..=7)),
    };
    TYPES[..inputs].iter().map(value).collect()
}

pub fn examples_of(program: &Expr, inputs: usize, count: usize, rng: &mut impl Rng) -> Vec<Example> {
    let draw = |_| {
        let inputs = random_inputs(inputs, rng);
        run(program, &inputs).ok().map(|output| Example { inputs, output })
    };
    (0..count * 8).filter_map(draw).take(count).collect()
}

//! Programs one edit away from a solution: the mutants behind the score, the cuts that expose a redundant part, and
//! the slips that students make.

use std::sync::LazyLock;

use super::op::{CONSTANTS, Op, Type};
use super::program::Expr;
use super::task::{Example, first_failure};
use super::template::Template;
use super::types::type_of;
use crate::budget::{Budget, Stop};

/// What was meant, and what students write instead. Both name their parameters in the same order.
const SLIPS: [(&str, &str); 15] = [
    // The best so far starts from 0.
    ("Maximum(a)", "Max(0, Maximum(a))"),
    ("Minimum(a)", "Min(0, Minimum(a))"),
    ("Accumulate(lambda t, u: Max(t, u), a)", "Accumulate(lambda t, u: Max(t, u), Map(lambda u: Max(u, 0), a))"),
    ("Accumulate(lambda t, u: Min(t, u), a)", "Accumulate(lambda t, u: Min(t, u), Map(lambda u: Min(u, 0), a))"),
    // Negative numbers are forgotten, or division rounds towards zero.
    ("IsOdd(k)", "And(IsOdd(k), Greater(k, 0))"),
    ("IsEven(k)", "And(IsEven(k), NotEqual(k, 0))"),
    ("IntDivide(k, m)", "Choose(Less(k, 0), Subtract(0, IntDivide(Abs(k), m)), IntDivide(k, m))"),
    ("Subtract(k, m)", "Abs(Subtract(k, m))"),
    ("Subtract(k, m)", "Subtract(0, Subtract(k, m))"),
    ("Square(k)", "Multiply(k, 2)"),
    // The loop returns after one round, or keeps only its last verdict.
    ("All(?, a)", "All(?, Take(1, a))"),
    ("Any(?, a)", "Any(?, Take(1, a))"),
    ("All(?, a)", "All(?, Drop(-1, a))"),
    ("Any(?, a)", "Any(?, Drop(-1, a))"),
    // The search goes on to the last match.
    ("Index(k, a)", "Subtract(Subtract(-1, Index(k, Reverse(a))), Subtract(0, Length(a)))"),
];

/// Ways to get a whole list wrong: the loop misses an end, or takes the items to be distinct or in order.
const LIST_SLIPS: [&str; 4] = ["Drop(1, a)", "Take(-1, a)", "Unique(a)", "Sort(a)"];

/// Every program that differs in one node: another leaf of the same type, or an operation of the same signature.
pub fn mutants(solution: &Expr, inputs: &[Type]) -> Vec<Expr> {
    solution.edits(&|node, bound| {
        let mut options: Vec<Expr> = match *node {
            Expr::Call(op, ref args) => {
                let signature = |op: Op| (op.params(), op.binds(), op.result());
                let on_booleans = op == Op::Equal && type_of(&args[0], inputs) == Type::Bool;
                let is_alike = |other: &Op| signature(*other) == signature(op) && other.lenient() != op.lenient();
                let alike = Op::ALL.into_iter().filter(|other| is_alike(other) && !on_booleans);
                alike.map(|other| Expr::Call(other, args.clone())).collect()
            }
            _ => {
                let names = (0..inputs.len() as u8).map(Expr::Input).chain((0..bound).map(Expr::Var));
                let neighbours = node
                    .constants()
                    .flat_map(|value| [value.saturating_sub(1).max(-i64::MAX), value.saturating_add(1)]);
                let constants = CONSTANTS.into_iter().chain(neighbours.filter(|value| !CONSTANTS.contains(value)));
                let leaves = names.chain(constants.map(Expr::Int));
                leaves.filter(|leaf| type_of(leaf, inputs) == type_of(node, inputs)).collect()
            }
        };
        options.retain(|option| option != node);
        options
    })
}

/// Every program in which one call is replaced by one of its own arguments, of the same type.
pub fn cuts(solution: &Expr, inputs: &[Type]) -> Vec<Expr> {
    solution.edits(&|node, _| {
        let operands = node.args().iter().skip(node.op().map_or(0, |op| usize::from(op.binds() > 0)));
        operands.filter(|arg| type_of(arg, inputs) == type_of(node, inputs)).cloned().collect()
    })
}

/// The mutants, the cuts and the usual slips. Some of them do just what the solution does.
pub fn near_misses(solution: &Expr, inputs: &[Type]) -> Vec<Expr> {
    static REWRITES: LazyLock<[[Template; 2]; SLIPS.len()]> =
        LazyLock::new(|| SLIPS.map(|(meant, written)| [meant, written].map(Template::built_in)));
    static WRAPPERS: LazyLock<[Template; LIST_SLIPS.len()]> = LazyLock::new(|| LIST_SLIPS.map(Template::built_in));
    let slips = solution.edits(&|node, _| match (node, type_of(node, inputs)) {
        (Expr::Input(_), Type::List) => WRAPPERS.iter().map(|wrapper| wrapper.apply(&[node])).collect(),
        (_, kind) => {
            let rewrite = |[meant, written]: &[Template; 2]| {
                Some(written.apply(&meant.unapply(node)?.iter().collect::<Vec<_>>()))
            };
            let off_by_one = [Op::Add, Op::Subtract].map(|op| Expr::call(op, [node.clone(), Expr::Int(1)]));
            let is_computed_number = kind == Type::Int && !matches!(node, Expr::Int(_));
            REWRITES.iter().filter_map(rewrite).chain(off_by_one.into_iter().filter(|_| is_computed_number)).collect()
        }
    });
    [slips, mutants(solution, inputs), cuts(solution, inputs)].concat()
}

/// Those of `programs` that pass every example.
pub fn survivors(programs: Vec<Expr>, examples: &[Example], budget: &mut Budget) -> Result<Vec<Expr>, Stop> {
    let mut alive = Vec::new();
    for program in programs {
        if first_failure(&program, examples, budget)?.is_none() {
            alive.push(program);
        }
    }
    Ok(alive)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub mutants: usize,
    pub rejected: usize,
}

impl Score {
    pub fn of(solution: &Expr, inputs: &[Type], examples: &[Example], budget: &mut Budget) -> Result<Self, Stop> {
        let all = mutants(solution, inputs);
        let mutants = all.len();
        Ok(Self { mutants, rejected: mutants - survivors(all, examples, budget)?.len() })
    }

    /// The share of mutants that the examples reject.
    pub fn value(self) -> f64 {
        if self.mutants == 0 { 1.0 } else { self.rejected as f64 / self.mutants as f64 }
    }
}

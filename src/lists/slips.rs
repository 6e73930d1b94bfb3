//! The slips that beginners make, as programs that do what the slipped loop does.

use itertools::Itertools;

use super::mutate::{cuts, mutants};
use super::op::{Op, Type};
use super::program::Expr;
use super::python::spelled_out;
use super::template::Rewrites;
use super::types::type_of;
use crate::messages::Message;

/// What is wrong with an attempt. Where two would explain it, the earlier one is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ListMisconception)]
pub enum Slip {
    /// `<` for `<=`, or a bound that is off by one.
    WrongBound,
    /// A maximum, a minimum or a product that starts from 0.
    StartsFromZero,
    SkipsLast,
    SkipsFirst,
    /// A `return` inside the loop.
    EarlyReturn,
    /// Each round overwrites what the rounds before it found.
    KeepsOnlyLast,
    WrongCondition,
    /// A test or another step is left out.
    MissingStep,
    OffByOne,
    /// Right only for positive numbers.
    Negatives,
    /// It loses repeated items, or their order.
    ChangesItems,
    WrongOperation,
    // The rest show in how a run ends.
    NoReturn,
    WrongType,
    PastTheEnd,
    Crash,
    Endless,
    /// A variable outside the function keeps its value from call to call.
    KeptState,
    Unknown,
}

impl Slip {
    /// `part` is `ask` for a question about it, `mend` for what to change, or `if` for a clause that supposes it.
    pub fn message(self, part: &str) -> Message {
        let name = serde_json::to_value(self).expect("it is a name");
        Message::new(format!("lists-{part}-{}", name.as_str().unwrap_or_default().replace('_', "-")))
    }
}

/// What was meant, and what students write instead.
static SLIPS: [(Slip, Rewrites); 6] = [
    (
        Slip::StartsFromZero,
        Rewrites::new(&[
            ("Maximum(a)", "Max(0, Maximum(a))"),
            ("Minimum(a)", "Min(0, Minimum(a))"),
            ("Product(a)", "Multiply(0, Product(a))"),
            ("Index(Maximum(a), a)", "Choose(Greater(Maximum(a), 0), Index(Maximum(a), a), 0)"),
            ("Index(Minimum(a), a)", "Choose(Less(Minimum(a), 0), Index(Minimum(a), a), 0)"),
            (
                "Accumulate(lambda t, u: Max(t, u), a)",
                "Accumulate(lambda t, u: Max(t, u), Map(lambda u: Max(u, 0), a))",
            ),
            (
                "Accumulate(lambda t, u: Min(t, u), a)",
                "Accumulate(lambda t, u: Min(t, u), Map(lambda u: Min(u, 0), a))",
            ),
        ]),
    ),
    (
        Slip::EarlyReturn,
        Rewrites::new(&[
            ("All(?, a)", "Any(?, a)"),
            ("Any(?, a)", "All(?, a)"),
            ("Filter(?, a)", "Take(1, Filter(?, a))"),
            ("Unique(a)", "Take(1, Unique(a))"),
        ]),
    ),
    (Slip::KeepsOnlyLast, Rewrites::new(&[("Filter(?, a)", "Drop(-1, Filter(?, a))")])),
    (
        Slip::Negatives,
        Rewrites::new(&[
            ("IsOdd(k)", "And(IsOdd(k), Greater(k, 0))"),
            ("IsEven(k)", "And(IsEven(k), NotEqual(k, 0))"),
            ("IntDivide(k, m)", "Choose(Less(k, 0), Subtract(0, IntDivide(Abs(k), m)), IntDivide(k, m))"),
        ]),
    ),
    (
        Slip::WrongOperation,
        Rewrites::new(&[
            ("Subtract(k, m)", "Abs(Subtract(k, m))"),
            ("Subtract(k, m)", "Subtract(0, Subtract(k, m))"),
            ("Square(k)", "Multiply(k, 2)"),
        ]),
    ),
    (Slip::MissingStep, Rewrites::new(&[("Square(k)", "Add(k, 0)"), ("Abs(k)", "Add(k, 0)")])),
];

/// Ways to walk through the wrong part of a list.
const WRONG_WALKS: [(Slip, Op, i64); 5] = [
    (Slip::SkipsLast, Op::Take, -1),
    (Slip::SkipsFirst, Op::Drop, 1),
    (Slip::EarlyReturn, Op::Take, 1),
    (Slip::EarlyReturn, Op::Take, 2),
    (Slip::KeepsOnlyLast, Op::Drop, -1),
];

/// The slips of a solution and of its loop. Some of them do just what the solution does.
pub fn slips(solution: &Expr, inputs: &[Type]) -> Vec<(Slip, Expr)> {
    let mut found = Vec::new();
    for program in [solution.clone(), spelled_out(solution)].into_iter().dedup() {
        let mut add = |slip, options: &dyn Fn(&Expr) -> Vec<Expr>| {
            found.extend(program.edits(&|node, _| options(node)).into_iter().map(|edited| (slip, edited)));
        };
        let is_input_list = |node: &Expr| node.op().is_none() && type_of(node, inputs) == Type::List;
        let is_walked =
            |node: &Expr| is_input_list(node) || matches!(node.op(), Some(Op::Range | Op::ZipWith | Op::Take));
        for (slip, op, count) in WRONG_WALKS {
            add(slip, &|node| {
                Vec::from_iter(is_walked(node).then(|| Expr::call(op, [Expr::Int(count), node.clone()])))
            });
        }
        for op in [Op::Unique, Op::Sort] {
            add(Slip::ChangesItems, &|node| {
                Vec::from_iter(is_input_list(node).then(|| Expr::call(op, [node.clone()])))
            });
        }
        for (slip, rewrites) in &SLIPS {
            add(*slip, &|node| rewrites.of(node).collect());
        }
        let with_op = |node: &Expr, op: Option<Op>| Vec::from_iter(op.map(|op| Expr::Call(op, node.args().to_vec())));
        add(Slip::WrongBound, &|node| {
            with_op(node, node.op().and_then(|op| op.opposite()?.mirrored()).filter(|op| !op.is_commutative()))
        });
        add(Slip::WrongCondition, &|node| with_op(node, node.op().and_then(Op::opposite)));
    }
    let off_by_one = |node: &Expr, _| match type_of(node, inputs) == Type::Int && !matches!(node, Expr::Int(_)) {
        true => [Op::Add, Op::Subtract].map(|op| Expr::call(op, [node.clone(), Expr::Int(1)])).into(),
        false => Vec::new(),
    };
    found.extend(solution.edits(&off_by_one).into_iter().map(|edited| (Slip::OffByOne, edited)));
    found.extend(cuts(solution, inputs).into_iter().map(|cut| (Slip::MissingStep, cut)));
    found.extend(mutants(solution, inputs).into_iter().map(|mutant| (kind_of_change(solution, &mutant), mutant)));
    found.into_iter().sorted().unique_by(|(_, program)| program.clone()).collect()
}

/// The slip that a change of one node stands for.
fn kind_of_change(meant: &Expr, written: &Expr) -> Slip {
    let differs = |(meant, written): &(&Expr, &Expr)| meant != written;
    let is_test = |expr: &Expr| expr.op().is_some_and(|op| op.is_scalar() && op.result() == Type::Bool);
    let changed_arg = meant.args().iter().zip(written.args()).find(differs);
    match changed_arg.filter(|_| meant.op() == written.op()) {
        Some((Expr::Int(meant_number), Expr::Int(number))) if meant_number.abs_diff(*number) == 1 => {
            if is_test(meant) {
                Slip::WrongBound
            } else {
                Slip::OffByOne
            }
        }
        Some((inner, written)) if inner.op().is_some() => kind_of_change(inner, written),
        _ if is_test(meant) || matches!(meant.op(), Some(Op::Minimum | Op::Maximum)) => Slip::WrongCondition,
        _ => Slip::WrongOperation,
    }
}

/// The programs that a task's examples should tell from its solution.
pub fn near_misses(solution: &Expr, inputs: &[Type]) -> Vec<Expr> {
    slips(solution, inputs).into_iter().map(|(_, program)| program).collect()
}

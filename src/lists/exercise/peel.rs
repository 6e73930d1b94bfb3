//! Makes a solution simpler by taking one stage off it.

use crate::lists::mutate::{cuts, type_of};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

pub struct Peeled {
    pub program: Expr,
    /// The operation that the simpler program practises.
    pub focus: Op,
}

/// The lighter programs that one cut leaves, best first.
///
/// Best is one that keeps an operation which the student's `attempt` lacks, then one that lost a whole stage
/// rather than part of a lambda, then the one that keeps the most.
pub fn peel(solution: &Expr, inputs: &[Type], attempt: Option<&Expr>) -> Vec<Peeled> {
    // The outermost stage can go whatever it leaves behind.
    let operands = solution.args().iter().skip(solution.op().map_or(0, |op| usize::from(op.binds() > 0)));
    let mut programs: Vec<Expr> = operands.cloned().chain(cuts(solution, inputs)).collect();
    programs.retain(|program| program.inputs() != 0 && !has_idle_lambda(program));

    let operations = |program: &Expr| program.nodes().filter_map(Expr::op).collect::<Vec<_>>();
    let used = attempt.map(operations);
    let is_missing = |op: &Op| used.as_ref().is_some_and(|used| !used.contains(op));
    let stages = |program: &Expr| operations(program).iter().filter(|op| !op.is_scalar()).count();
    let mut peeled: Vec<Peeled> = programs
        .into_iter()
        .filter_map(|program| {
            let focus = operations(&program).into_iter().min_by_key(|op| (!is_missing(op), op.binds() == 0))?;
            Some(Peeled { program, focus })
        })
        .collect();
    peeled.sort_by_key(|Peeled { program, focus }| {
        let changes_type = type_of(program, inputs) != type_of(solution, inputs);
        (!is_missing(focus), stages(program) == stages(solution), std::cmp::Reverse(program.weight()), changes_type)
    });
    peeled.dedup_by(|a, b| a.program == b.program);
    peeled
}

/// A cut inside a lambda may leave it without an operation, or without one of its variables.
fn has_idle_lambda(program: &Expr) -> bool {
    program.nodes().any(|node| {
        node.op().is_some_and(|op| {
            let (body, own) = (&node.args()[0], (1 << op.binds()) - 1);
            op.binds() > 0 && *body != Expr::Int(1) && (body.op().is_none() || body.vars() & own != own)
        })
    })
}

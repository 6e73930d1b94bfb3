//! Programs one edit away from a solution: the mutants behind the score, and the cuts that expose a redundant part.

use super::op::{CONSTANTS, Op, Type};
use super::program::Expr;
use super::task::{Example, first_failure};
use super::types::type_of;
use crate::budget::{Budget, Stop};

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

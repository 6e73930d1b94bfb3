//! Fills holes with any well-typed mix of the paper's operations: practice for the policy, and the last resort for a
//! request that no natural exercise meets.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::op::{Op, Type};
use super::program::Expr;
use super::types::signature_of;

/// How often each operation is written, among those of its type.
fn frequency(op: Op, in_lambda: bool) -> u32 {
    match op {
        Op::Add | Op::Subtract | Op::Multiply | Op::Greater | Op::Less => 8,
        Op::IntDivide | Op::Min | Op::Max | Op::IsEven | Op::IsOdd => 4,
        Op::Square | Op::Equal | Op::If => 3,
        Op::Head | Op::Last | Op::Minimum | Op::Maximum => 2 + 3 * u32::from(!in_lambda),
        Op::Sum if in_lambda => 1,
        _ if in_lambda => 0,
        Op::Sum | Op::Map | Op::Filter => 16,
        Op::Count | Op::ZipWith | Op::Scanl1 | Op::Sort => 9,
        _ => 5,
    }
}

/// `size` is the most operations to put into one hole. `None` if the draw was a poor one.
pub fn random_program(sketch: &Expr, inputs: &[Type], size: u32, rng: &mut impl Rng) -> Option<Expr> {
    let kind = if rng.random_bool(0.6) { Type::List } else { Type::Int };
    let program = Filler { inputs, size, rng }.fill(sketch, kind, 0);
    (program.op().is_some() && is_sensible(sketch, &program)).then_some(program)
}

struct Filler<'a, R> {
    inputs: &'a [Type],
    size: u32,
    rng: &'a mut R,
}

impl<R: Rng> Filler<'_, R> {
    fn fill(&mut self, expr: &Expr, kind: Type, bound: u8) -> Expr {
        match expr {
            Expr::Hole => {
                let operations = self.rng.random_range(0..=self.size);
                self.draw(kind, bound, operations).tidied()
            }
            Expr::Call(op, args) => {
                let known: Vec<_> = self.inputs.iter().copied().map(Some).collect();
                let params = signature_of(*op, args, Some(kind), &known).params;
                let filled = (0..args.len()).map(|at| self.fill(&args[at], params[at], bound + op.binds_at(at)));
                Expr::Call(*op, filled.collect())
            }
            _ => expr.clone(),
        }
    }

    fn draw(&mut self, kind: Type, bound: u8, operations: u32) -> Expr {
        if operations == 0 && kind != Type::Bool {
            return self.leaf(kind, bound);
        }
        let has_lists = self.inputs.contains(&Type::List);
        let chance =
            |op: &Op| u32::from(op.result() == kind && (has_lists || op.is_scalar())) * frequency(*op, bound > 0);
        let Ok(&op) = Op::PAPER.choose_weighted(self.rng, chance) else { return self.leaf(kind, bound) };
        let mut shares = [u32::from(op.binds() > 0), 0, 0];
        for _ in 1 + shares[0]..operations {
            shares[self.rng.random_range(0..op.params().len())] += 1;
        }
        let args =
            op.params().iter().enumerate().map(|(at, &kind)| self.draw(kind, bound + op.binds_at(at), shares[at]));
        Expr::Call(op, args.collect())
    }

    fn leaf(&mut self, kind: Type, bound: u8) -> Expr {
        let inputs =
            (0..).zip(self.inputs).filter(|(_, input)| **input == kind).map(|(index, _)| (Expr::Input(index), 14));
        let mut leaves: Vec<(Expr, u32)> = inputs.collect();
        if kind == Type::Int {
            leaves.extend(
                [(0, 3), (1, 4), (2, 5), (3, 3), (4, 2), (-1, 1)].map(|(value, chance)| (Expr::Int(value), chance)),
            );
            leaves.extend((0..bound).map(|index| (Expr::Var(index), 20)));
        }
        leaves.choose_weighted(self.rng, |(_, chance)| *chance).map_or(Expr::Int(0), |(leaf, _)| leaf.clone())
    }
}

/// Whether what was put into the holes does something. The sketch's own parts are its author's choice.
fn is_sensible(sketch: &Expr, program: &Expr) -> bool {
    let Expr::Call(op, args) = program else { return true };
    let drawn = *sketch == Expr::Hole;
    if sketch.has_hole() && op.binds() > 0 && (drawn || sketch.args()[0].has_hole()) {
        let own = (1 << op.binds()) - 1;
        if args[0].vars() & own != own || args[0].op().is_none() {
            return false;
        }
    }
    let is_constant = program.vars() == 0 && program.inputs() == 0;
    let repeats = args.len() > 1 && args[args.len() - 1] == args[args.len() - 2];
    let odd_constant = matches!(op, Op::Add | Op::Subtract | Op::IntDivide) && args.contains(&Expr::Int(-1));
    !(drawn && (is_constant || repeats || odd_constant))
        && args.iter().enumerate().all(|(at, arg)| is_sensible(if drawn { sketch } else { &sketch.args()[at] }, arg))
}

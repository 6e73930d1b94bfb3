//! Runs the bank's terms on the machine.

use super::table::{Id, Table, Term};
use crate::lists::machine::{Cell, Machine, compute};
use crate::lists::op::Op;

/// What a lambda's body is read from.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub root: &'a Table,
    pub bodies: &'a Table,
    pub example: usize,
}

/// Applies a scalar operation in every lane. Each common operation gets a loop of its own.
pub fn compute_row(op: Op, [a, b, c]: [&[Cell]; 3], row: &mut Vec<Cell>) {
    macro_rules! lanes {
        ($($op:ident)*) => {
            match op {
                $(Op::$op => row.extend(a.iter().zip(b).map(|(&a, &b)| compute(Op::$op, [a, b, 0]))),)*
                _ => row.extend(a.iter().zip(b).zip(c).map(|((&a, &b), &c)| compute(op, [a, b, c]))),
            }
        };
    }
    lanes!(Add Subtract Multiply Min Max Less LessEqual Equal NotEqual);
}

impl Code<'_> {
    #[inline(always)]
    pub fn eval(self, machine: &mut Machine, body: Id) -> Cell {
        match self.bodies.term(body) {
            Term::Var(index) => machine.var(index),
            Term::Closed(id) => self.root.cell(id, self.example),
            Term::Call(op, args) => self.eval_call(machine, op, args),
            Term::Int(_) | Term::Input(_) => unreachable!("a body takes its closed parts from the root"),
        }
    }

    fn eval_call(self, machine: &mut Machine, op: Op, args: [Id; 3]) -> Cell {
        machine.steps += 2;
        let mut cells = [Cell::from(args[0]), 0, 0];
        for position in usize::from(op.binds() > 0)..op.params().len() {
            cells[position] = self.eval(machine, args[position]);
        }
        self.apply(machine, op, cells)
    }

    /// Applies any operation. The cell of a lambda is the id of its body.
    #[inline]
    pub fn apply(self, machine: &mut Machine, op: Op, cells: [Cell; 3]) -> Cell {
        if op.binds() == 0 {
            return machine.apply(op, cells);
        }
        machine.traverse(op, cells[1], cells[2], |machine| self.eval(machine, cells[0] as Id))
    }
}

//! Runs the bank's terms on the machine.

use super::table::{Id, Table, TableKind, Term};
use crate::lists::machine::{Cell, Machine, compute};
use crate::lists::op::Op;
use crate::lists::template::Template;

/// What a lambda's body is read from.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub tables: &'a [Table; 3],
    pub abstractions: &'a [Template],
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
        match self.tables[TableKind::Bodies as usize].term(body) {
            Term::Var(index) => machine.var(index),
            Term::Closed(id) => self.tables[TableKind::Root as usize].cell(id, self.example),
            Term::Call(op, args) => self.eval_call(machine, op, args),
            Term::Learned(index, args) => self.eval_learned(machine, index, args, |machine, id| self.eval(machine, id)),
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

    /// `value` gives the value of each argument other than a lambda.
    pub fn eval_learned(
        self,
        machine: &mut Machine,
        index: u8,
        args: [Id; 3],
        value: impl Fn(&mut Machine, Id) -> Cell,
    ) -> Cell {
        let (template, mut cells) = (&self.abstractions[usize::from(index)], [0; 3]);
        for (cell, &arg) in cells.iter_mut().zip(&args[usize::from(template.takes_lambda())..template.params.len()]) {
            *cell = value(machine, arg);
        }
        machine.eval_filled(&template.body, &cells, &|machine| self.eval(machine, args[0]))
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

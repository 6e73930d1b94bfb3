//! Evaluates terms on cells, without allocating. A property test holds it to the plain interpreter.

use std::ops::Range;

use super::table::{Cell, ERROR, Id, Lane, Table, Term};
use crate::lists::interpret::Value;
use crate::lists::op::Op;

/// Nested lambdas on long lists could run past a deadline. Beyond this the machine gives up, and so must its search.
pub const MAX_UNPAID_STEPS: u64 = 2_000_000;

/// What a lambda's body is read from.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub root: &'a Table,
    pub bodies: &'a Table,
}

#[derive(Default)]
pub struct Machine {
    /// The items of all lists. Whoever rejects a value truncates it again.
    pub heap: Vec<i64>,
    /// Items and terms handled since the bank last charged for them.
    pub steps: u64,
    vars: Vec<i64>,
}

fn list_cell(span: Range<usize>) -> Cell {
    (span.start << 16 | span.len()) as Cell
}

fn span(list: Cell) -> Range<usize> {
    let start = list as usize >> 16;
    start..start + (list as usize & 0xffff)
}

#[inline(always)]
pub fn compute(op: Op, [a, b, c]: [Cell; 3]) -> Cell {
    if a == ERROR || b == ERROR || c == ERROR { ERROR } else { op.compute(a, b, c).unwrap_or(ERROR) }
}

/// Applies a scalar operation in every lane. Each common operation gets a loop of its own.
pub fn compute_row(op: Op, [a, b, c]: [&[Cell]; 3], row: &mut Vec<Cell>) {
    macro_rules! lanes {
        ($op:expr) => {
            row.extend(a.iter().zip(b).zip(c).map(|((&a, &b), &c)| compute($op, [a, b, c])))
        };
    }
    match op {
        Op::Add => lanes!(Op::Add),
        Op::Subtract => lanes!(Op::Subtract),
        Op::Multiply => lanes!(Op::Multiply),
        Op::Min => lanes!(Op::Min),
        Op::Max => lanes!(Op::Max),
        Op::Less => lanes!(Op::Less),
        Op::Equal => lanes!(Op::Equal),
        _ => lanes!(op),
    }
}

impl Machine {
    pub fn store(&mut self, value: &Value) -> Cell {
        let Value::List(items) = value else { return value.items()[0] };
        self.heap.extend(items);
        list_cell(self.heap.len() - items.len()..self.heap.len())
    }

    #[inline]
    pub fn items(&self, list: Cell) -> &[i64] {
        &self.heap[span(list)]
    }

    #[inline]
    pub fn enter(&mut self, lane: &Lane) {
        self.vars.clear();
        self.vars.extend(lane.vars);
    }

    #[inline(always)]
    pub fn eval(&mut self, code: Code, example: usize, body: Id) -> Cell {
        match code.bodies.term(body) {
            Term::Var(index) => self.vars[self.vars.len() - 1 - usize::from(index)],
            Term::Closed(id) => code.root.cell(id, example),
            Term::Call(op, args) => self.eval_call(code, example, op, args),
            Term::Int(_) | Term::Input(_) => unreachable!("a body takes its closed parts from the root"),
        }
    }

    fn eval_call(&mut self, code: Code, example: usize, op: Op, args: [Id; 3]) -> Cell {
        self.steps += 2;
        let mut cells = [Cell::from(args[0]), 0, 0];
        for position in usize::from(op.binds() > 0)..op.params().len() {
            cells[position] = self.eval(code, example, args[position]);
        }
        if op.is_scalar() { compute(op, cells) } else { self.apply(code, example, op, cells) }
    }

    /// Applies any operation. The cell of a lambda is the id of its body.
    pub fn apply(&mut self, code: Code, example: usize, op: Op, args: [Cell; 3]) -> Cell {
        if op.is_scalar() || args.contains(&ERROR) {
            return compute(op, args);
        }
        let list = span(args[op.params().len().min(2) - 1]);
        self.steps += 2 + list.len() as u64;
        match op {
            Op::Take | Op::Drop => {
                let kept = op.slice(args[0], list.len());
                list_cell(list.start + kept.start..list.start + kept.end)
            }
            Op::Reverse | Op::Sort => {
                let start = self.heap.len();
                self.heap.extend_from_within(list);
                let copy = &mut self.heap[start..];
                if op == Op::Sort {
                    copy.sort_unstable()
                } else {
                    copy.reverse()
                }
                list_cell(start..self.heap.len())
            }
            _ if op.binds() > 0 => {
                let outer = self.vars.len();
                self.vars.resize(outer + usize::from(op.binds()), 0);
                let result = self.traverse(code, example, op, args, outer);
                self.vars.truncate(outer);
                result
            }
            _ => op.reduce(args[0], &self.heap[list]).unwrap_or(ERROR),
        }
    }

    /// Runs a higher-order operation whose variables start at `slot`.
    fn traverse(&mut self, code: Code, example: usize, op: Op, args: [Cell; 3], slot: usize) -> Cell {
        let (mut list, other, start) = (span(args[1]), span(args[2]), self.heap.len());
        if op == Op::ZipWith {
            list.end = list.start + list.len().min(other.len());
        } else if op == Op::Scanl1 {
            let Some(first) = list.next() else { return ERROR };
            self.heap.push(self.heap[first]);
        }
        for (offset, position) in list.enumerate() {
            let (item, end) = (self.heap[position], self.heap.len());
            match op {
                Op::ZipWith => (self.vars[slot], self.vars[slot + 1]) = (item, self.heap[other.start + offset]),
                Op::Scanl1 => (self.vars[slot], self.vars[slot + 1]) = (self.heap[end - 1], item),
                _ => self.vars[slot] = item,
            }
            let value = self.eval(code, example, args[0] as Id);
            // Lists that the body made would break up the result.
            self.heap.truncate(end);
            match (op, value) {
                (_, ERROR) => return ERROR,
                _ if self.steps > MAX_UNPAID_STEPS => return ERROR,
                (Op::Filter | Op::Count, 0) => {}
                (Op::Filter | Op::Count, _) => self.heap.push(item),
                _ => self.heap.push(value),
            }
        }
        let made = start..self.heap.len();
        if op != Op::Count {
            return list_cell(made);
        }
        self.heap.truncate(start);
        made.len() as Cell
    }
}

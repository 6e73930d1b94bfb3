//! What each operation does to lists. The interpreter and all the searches run on this one machine.
//!
//! A value is one word, and the items of all lists lie in one heap, so nothing is allocated for a call.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::op::Op;
use super::program::Expr;

/// An integer, a boolean as 0 or 1, a list as its place in the heap, or `ERROR`.
pub type Cell = i64;
pub const ERROR: Cell = i64::MIN;

/// Making a longer list is an error, as overflow is.
pub const MAX_MADE_LEN: usize = 10_000;
const LEN_BITS: u32 = 16;
const _: () = assert!(MAX_MADE_LEN < 1 << LEN_BITS);

/// The cell of the empty list.
pub const EMPTY: Cell = 0;

/// A call that had no value, though its arguments had.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub op: Op,
    pub args: [Cell; 3],
}

pub struct Machine {
    /// Whoever rejects a value truncates this again.
    pub heap: Vec<i64>,
    /// The lambda variables in scope, outermost first.
    pub vars: Vec<i64>,
    /// Calls made and items handled.
    pub steps: u64,
    /// Nested lambdas multiply their work, so past this many steps every lambda fails.
    pub max_steps: u64,
    /// Searches lower this, since `Range` makes long lists from light programs.
    pub max_len: usize,
    /// Why [`Self::eval`] last failed, unless it ran out of steps.
    pub failure: Option<Failure>,
}

fn list_cell(span: Range<usize>) -> Cell {
    (span.start << LEN_BITS | span.len()) as Cell
}

fn span(list: Cell) -> Range<usize> {
    let start = list as usize >> LEN_BITS;
    start..start + len(list)
}

pub fn len(list: Cell) -> usize {
    list as usize & ((1 << LEN_BITS) - 1)
}

/// Applies a scalar operation.
#[inline(always)]
pub fn compute(op: Op, [a, b, c]: [Cell; 3]) -> Cell {
    let fails = a == ERROR || (b == ERROR && !op.skips(1, a)) || (c == ERROR && !op.skips(2, a));
    if fails { ERROR } else { op.compute(a, b, c).unwrap_or(ERROR) }
}

impl Machine {
    pub fn new(max_steps: u64) -> Self {
        Self { heap: Vec::new(), vars: Vec::new(), steps: 0, max_steps, max_len: MAX_MADE_LEN, failure: None }
    }

    #[inline]
    pub fn store(&mut self, items: &[i64]) -> Cell {
        self.make(|heap| heap.extend_from_slice(items))
    }

    #[inline]
    pub fn items(&self, list: Cell) -> &[i64] {
        &self.heap[span(list)]
    }

    #[inline]
    pub fn var(&self, index: u8) -> i64 {
        self.vars[self.vars.len() - 1 - usize::from(index)]
    }

    /// The list that `fill` appends to the heap.
    #[inline]
    pub fn make(&mut self, fill: impl FnOnce(&mut Vec<i64>)) -> Cell {
        let start = self.heap.len();
        fill(&mut self.heap);
        if self.heap.len() - start > self.max_len { ERROR } else { list_cell(start..self.heap.len()) }
    }

    /// Runs a well-typed program.
    pub fn eval(&mut self, expr: &Expr, inputs: &[Cell]) -> Cell {
        self.eval_filled(expr, inputs, &|_| ERROR)
    }

    /// Runs a template, with `hole` as the body of its lambda.
    pub fn eval_filled(&mut self, expr: &Expr, inputs: &[Cell], hole: &dyn Fn(&mut Self) -> Cell) -> Cell {
        let (op, args) = match *expr {
            Expr::Int(value) => return value,
            Expr::Input(index) => return inputs[usize::from(index)],
            Expr::Var(index) => return self.var(index),
            Expr::Hole => return hole(self),
            Expr::Call(op, ref args) => (op, args),
        };
        self.steps += 2;
        let mut cells = [0; 3];
        for (position, arg) in args.iter().enumerate().skip(usize::from(op.binds() > 0)) {
            if !op.skips(position, cells[0]) {
                cells[position] = self.eval_filled(arg, inputs, hole);
                if cells[position] == ERROR {
                    return ERROR;
                }
            }
        }
        let mut body_failed = false;
        let result = match op.binds() {
            0 => self.apply(op, cells),
            _ => self.traverse(op, cells[1], cells[2], |machine| {
                let value = machine.eval_filled(&args[0], inputs, hole);
                body_failed = value == ERROR;
                value
            }),
        };
        if result == ERROR && !body_failed {
            self.failure = Some(Failure { op, args: cells });
        }
        result
    }

    /// Applies an operation that takes no lambda. Arguments that it does not have must not be `ERROR`.
    #[inline]
    pub fn apply(&mut self, op: Op, args: [Cell; 3]) -> Cell {
        if op.is_scalar() {
            compute(op, args)
        } else if args.contains(&ERROR) {
            ERROR
        } else {
            self.apply_to_lists(op, args)
        }
    }

    fn apply_to_lists(&mut self, op: Op, [a, b, _]: [Cell; 3]) -> Cell {
        let list = if op.params().len() == 1 { a } else { b };
        let (result, handled) = match op {
            Op::Empty => (EMPTY, 0),
            Op::Singleton => (self.store(&[a]), 1),
            Op::Range if b.saturating_sub(a) > self.max_len as i64 => (ERROR, 0),
            Op::Range => (self.make(|heap| heap.extend(a..b)), b.saturating_sub(a).max(0) as usize),
            Op::Concat => {
                let join =
                    |heap: &mut Vec<i64>| [a, b].into_iter().for_each(|part| heap.extend_from_within(span(part)));
                (self.make(join), len(a) + len(b))
            }
            Op::EqualLists => ((self.items(a) == self.items(b)).into(), len(a).min(len(b))),
            Op::Take | Op::Drop => {
                let (start, kept) = (span(list).start, op.slice(a, len(list)));
                (list_cell(start + kept.start..start + kept.end), 0)
            }
            Op::Every if a == 0 => (ERROR, 0),
            Op::Every => {
                let (all, stride) = (span(list), a.unsigned_abs() as usize);
                let place = |offset| if a > 0 { all.start + offset } else { all.end - 1 - offset };
                (self.make(|heap| (0..all.len()).step_by(stride).for_each(|at| heap.push(heap[place(at)]))), all.len())
            }
            Op::Reverse | Op::Sort => {
                let copy = self.make(|heap| heap.extend_from_within(span(list)));
                let items = &mut self.heap[span(copy)];
                if op == Op::Sort {
                    items.sort_unstable()
                } else {
                    items.reverse()
                }
                (copy, if op == Op::Sort { 8 } else { 1 } * len(list))
            }
            Op::Unique => (self.make(|heap| append_unique(heap, span(list))), 12 * len(list)),
            Op::Head | Op::Last | Op::Access | Op::Length => (op.reduce(a, self.items(list)).unwrap_or(ERROR), 0),
            _ => (op.reduce(a, self.items(list)).unwrap_or(ERROR), len(list)),
        };
        self.steps += 3 + handled as u64 / 4;
        result
    }

    /// Applies a higher-order operation. `body` finds its variables at the end of `vars`. Only `ZipWith` reads `other`.
    #[inline]
    pub fn traverse(&mut self, op: Op, list: Cell, other: Cell, body: impl FnMut(&mut Self) -> Cell) -> Cell {
        if list == ERROR || other == ERROR || (op == Op::Scanl1 && len(list) == 0) {
            return ERROR;
        }
        let slot = self.vars.len();
        self.vars.extend_from_slice(&[0; 2][..usize::from(op.binds())]);
        let result = self.visit_items(op.lenient(), span(list), span(other), slot, body);
        self.vars.truncate(slot);
        result
    }

    #[inline]
    fn visit_items(
        &mut self,
        op: Op,
        mut list: Range<usize>,
        other: Range<usize>,
        slot: usize,
        mut body: impl FnMut(&mut Self) -> Cell,
    ) -> Cell {
        let start = self.heap.len();
        match op {
            Op::ZipWith => list.end = list.start + list.len().min(other.len()),
            Op::Accumulate => self.heap.extend(list.next().map(|first| self.heap[first])),
            _ => {}
        }
        self.steps += 3 + list.len() as u64;
        for (offset, position) in list.enumerate() {
            let (item, end) = (self.heap[position], self.heap.len());
            match op {
                Op::ZipWith => (self.vars[slot], self.vars[slot + 1]) = (item, self.heap[other.start + offset]),
                Op::Accumulate => (self.vars[slot], self.vars[slot + 1]) = (self.heap[end - 1], item),
                _ => self.vars[slot] = item,
            }
            let value = body(self);
            if value == ERROR || self.steps > self.max_steps {
                return ERROR;
            }
            // Lists that the body made would break up the result.
            if op == Op::FlatMap {
                self.steps += len(value) as u64 / 4;
                self.heap.extend_from_within(span(value));
                self.heap.drain(end..self.heap.len() - len(value));
                if self.heap.len() - start > self.max_len {
                    return ERROR;
                }
                continue;
            }
            self.heap.truncate(end);
            match (op, value) {
                (Op::All, 0) | (Op::Any, 1) => return value,
                (Op::All | Op::Any, _) | (Op::Filter | Op::Count, 0) => {}
                (Op::Filter | Op::Count, _) => self.heap.push(item),
                _ => self.heap.push(value),
            }
        }
        let made = start..self.heap.len();
        match op {
            Op::All | Op::Any => (op == Op::All).into(),
            Op::Count => self.heap.drain(made).len() as Cell,
            _ => list_cell(made),
        }
    }
}

fn append_unique(heap: &mut Vec<i64>, list: Range<usize>) {
    /// Up to this length, scanning what is kept beats hashing.
    const SHORT: usize = 32;
    let (start, is_short, mut seen) = (heap.len(), list.len() <= SHORT, FxHashSet::default());
    for position in list {
        let item = heap[position];
        if if is_short { !heap[start..].contains(&item) } else { seen.insert(item) } {
            heap.push(item);
        }
    }
}

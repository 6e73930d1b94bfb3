//! Runs a program on values, and says why it fails.

use std::fmt;

use arrayvec::ArrayVec;

use super::machine::{Cell, ERROR, Failure, MAX_MADE_LEN, Machine, len};
use super::op::{Op, Type};
use super::program::Expr;
use super::types::{Mismatch, infer};

/// The limit on one run: about 50 ms, or a few operations for each pair of items in the longest list.
pub const MAX_STEPS: u64 = 16_000_000;
/// A step takes about half of a budget's unit.
const STEPS_PER_UNIT: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
pub enum Value {
    Int(i64),
    Bool(bool),
    List(Vec<i64>),
}

impl Value {
    pub fn kind(&self) -> Type {
        match self {
            Value::Int(_) => Type::Int,
            Value::Bool(_) => Type::Bool,
            Value::List(_) => Type::List,
        }
    }

    /// The items of a list, or a scalar as one item.
    pub fn items(&self) -> &[i64] {
        match self {
            Value::Int(value) => std::slice::from_ref(value),
            Value::Bool(true) => &[1],
            Value::Bool(false) => &[0],
            Value::List(items) => items,
        }
    }

    /// Short enough for a message.
    pub fn abridged(&self) -> String {
        const SHOWN: usize = 12;
        match self {
            Value::List(items) if items.len() > SHOWN => format!("[{}, …]", itertools::join(&items[..SHOWN], ", ")),
            _ => self.to_string(),
        }
    }

    pub fn store(&self, machine: &mut Machine) -> Cell {
        if let Value::List(items) = self { machine.store(items) } else { self.items()[0] }
    }
}

/// As Python writes it.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Int(value) => write!(out, "{value}"),
            Value::Bool(value) => out.write_str(if *value { "True" } else { "False" }),
            Value::List(items) => write!(out, "{items:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    WrongType(#[from] Mismatch),
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("it takes a step of zero")]
    ZeroStep,
    #[error("it asks for position {index} of a list of length {len}")]
    OutOfRange { index: i64, len: usize },
    #[error("it looks for {0} in a list that does not hold it")]
    NotFound(i64),
    #[error("{} got an empty list", .0.name())]
    EmptyList(Op),
    #[error("the result of {} is too large for 64 bits", .0.name())]
    Overflow(Op),
    #[error("it makes a list of over {MAX_MADE_LEN} items")]
    TooLong,
    #[error("it needs over {MAX_STEPS} steps")]
    TooSlow,
    #[error("it still has a hole")]
    Hole,
}

impl From<Failure> for RunError {
    fn from(Failure { op, args: [first, second, _] }: Failure) -> Self {
        match op {
            Op::IntDivide | Op::Modulo => Self::DivisionByZero,
            Op::Every => Self::ZeroStep,
            Op::Access => Self::OutOfRange { index: first, len: len(second) },
            Op::Index => Self::NotFound(first),
            Op::Head | Op::Last | Op::Minimum | Op::Maximum | Op::Scanl1 => Self::EmptyList(op),
            Op::Concat | Op::Range | Op::FlatMap => Self::TooLong,
            _ => Self::Overflow(op),
        }
    }
}

pub fn run(program: &Expr, inputs: &[Value]) -> Result<Value, RunError> {
    Interpreter::default().run(program, inputs)
}

/// Keeps its memory from one run to the next.
pub struct Interpreter {
    machine: Machine,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::with_limit(MAX_STEPS)
    }
}

impl Interpreter {
    pub fn with_limit(max_steps: u64) -> Self {
        Self { machine: Machine::new(max_steps) }
    }

    /// One for which making a list of over `max_len` items is an error, as it is for a search.
    pub fn with_longest_list(max_len: usize) -> Self {
        Self { machine: Machine { max_len, ..Machine::new(MAX_STEPS) } }
    }

    pub fn run(&mut self, program: &Expr, inputs: &[Value]) -> Result<Value, RunError> {
        self.run_body(program, inputs, &[])
    }

    /// Runs an expression whose free variables have the values `vars`, outermost first.
    pub fn run_body(&mut self, expr: &Expr, inputs: &[Value], vars: &[i64]) -> Result<Value, RunError> {
        let machine = &mut self.machine;
        (machine.steps, machine.failure) = (0, None);
        let mut types: ArrayVec<_, 3> = inputs.iter().map(|input| Some(input.kind())).collect();
        let kind = infer(expr, None, &mut types)?.ok_or(RunError::Hole)?;
        machine.heap.clear();
        machine.vars.clear();
        machine.vars.extend_from_slice(vars);
        let cells: ArrayVec<Cell, 3> = inputs.iter().map(|input| input.store(machine)).collect();
        machine.steps += machine.heap.len() as u64 / 8;
        match (machine.eval(expr, &cells), kind) {
            (ERROR, _) if machine.steps > machine.max_steps => Err(RunError::TooSlow),
            (ERROR, _) => Err(machine.failure.map_or(RunError::Hole, RunError::from)),
            (cell, Type::Int) => Ok(Value::Int(cell)),
            (cell, Type::Bool) => Ok(Value::Bool(cell != 0)),
            (cell, Type::List) => Ok(Value::List(machine.items(cell).to_vec())),
        }
    }

    /// The work of the last run, in a budget's units.
    pub fn work(&self) -> u64 {
        10 + self.machine.steps / STEPS_PER_UNIT
    }
}

//! The plain interpreter. It defines what a program means, and checks whatever the searches find.

use std::borrow::Cow;
use std::fmt;

use super::op::{Op, Type};
use super::program::Expr;

/// Nested lambdas multiply their work, so one run is capped, at a few milliseconds.
pub const MAX_STEPS: u64 = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Int(value) => write!(out, "{value}"),
            Value::Bool(value) => write!(out, "{value}"),
            Value::List(items) => write!(out, "{items:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("{} needs {}, but got {}", op.name(), wanted.described(), got.described())]
    WrongType { op: Op, wanted: Type, got: Type },
    #[error("IntDivide divides by zero")]
    DivisionByZero,
    #[error("Access asks for position {index} of a list of length {len}")]
    OutOfRange { index: i64, len: usize },
    #[error("{} got an empty list", .0.name())]
    EmptyList(Op),
    #[error("the result of {} is too large for 64 bits", .0.name())]
    Overflow(Op),
    #[error("the program needs over {MAX_STEPS} steps")]
    TooSlow,
    #[error("the program still has a hole")]
    Hole,
}

pub fn run(program: &Expr, inputs: &[Value]) -> Result<Value, RunError> {
    Interpreter::new(inputs).run(program, &[])
}

pub struct Interpreter<'a> {
    inputs: &'a [Value],
    vars: Vec<i64>,
    steps: u64,
}

impl<'a> Interpreter<'a> {
    pub fn new(inputs: &'a [Value]) -> Self {
        Self { inputs, vars: Vec::new(), steps: 0 }
    }

    /// Runs an expression whose free variables have the values `vars`, outermost first.
    pub fn run(&mut self, expr: &Expr, vars: &[i64]) -> Result<Value, RunError> {
        self.vars.clear();
        self.vars.extend_from_slice(vars);
        self.eval(expr).map(Cow::into_owned)
    }

    /// The work so far, at about one unit of a budget each.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    fn eval(&mut self, expr: &Expr) -> Result<Cow<'a, Value>, RunError> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(RunError::TooSlow);
        }
        Ok(Cow::Owned(match expr {
            Expr::Int(value) => Value::Int(*value),
            Expr::Input(index) => return Ok(Cow::Borrowed(&self.inputs[usize::from(*index)])),
            Expr::Var(index) => Value::Int(self.vars[self.vars.len() - 1 - usize::from(*index)]),
            Expr::Hole => return Err(RunError::Hole),
            Expr::Call(op, args) if op.is_scalar() => self.scalar_call(*op, args)?,
            Expr::Call(op, args) => self.list_call(*op, args)?,
        }))
    }

    fn typed(&mut self, op: Op, wanted: Type, arg: &Expr) -> Result<Cow<'a, Value>, RunError> {
        let value = self.eval(arg)?;
        if value.kind() == wanted { Ok(value) } else { Err(RunError::WrongType { op, wanted, got: value.kind() }) }
    }

    fn scalar_call(&mut self, op: Op, args: &[Expr]) -> Result<Value, RunError> {
        let mut values = [0; 3];
        let mut params = op.params();
        for (position, arg) in args.iter().enumerate() {
            let value = self.eval(arg)?;
            if op == Op::Equal && position == 0 && value.kind() == Type::Bool {
                params = &[Type::Bool, Type::Bool];
            }
            if value.kind() != params[position] {
                return Err(RunError::WrongType { op, wanted: params[position], got: value.kind() });
            }
            values[position] = value.items()[0];
        }
        let failure = if op == Op::IntDivide { RunError::DivisionByZero } else { RunError::Overflow(op) };
        let result = op.compute(values[0], values[1], values[2]).ok_or(failure)?;
        Ok(if op.result() == Type::Bool { Value::Bool(result != 0) } else { Value::Int(result) })
    }

    fn apply(&mut self, op: Op, body: &Expr, vars: &[i64]) -> Result<i64, RunError> {
        self.vars.extend_from_slice(vars);
        let value = self.typed(op, op.params()[0], body)?;
        self.vars.truncate(self.vars.len() - vars.len());
        Ok(value.items()[0])
    }

    fn list_call(&mut self, op: Op, args: &[Expr]) -> Result<Value, RunError> {
        let indexed = matches!(op, Op::Take | Op::Drop | Op::Access);
        let index = if indexed { self.typed(op, Type::Int, &args[0])?.items()[0] } else { 0 };
        let list = self.typed(op, Type::List, &args[args.len().min(2) - 1])?;
        let (body, items) = (&args[0], list.items());
        self.steps += items.len() as u64 / if op == Op::Sort { 1 } else { 8 };
        let mut result = Vec::with_capacity(if op.result() == Type::List { items.len() } else { 0 });
        match op {
            Op::Take | Op::Drop => result.extend(&items[op.slice(index, items.len())]),
            Op::Reverse => result.extend(items.iter().rev()),
            Op::Sort => {
                result.extend(items);
                result.sort_unstable();
            }
            Op::Map => {
                for &item in items {
                    result.push(self.apply(op, body, &[item])?);
                }
            }
            Op::Filter | Op::Count => {
                for &item in items {
                    if self.apply(op, body, &[item])? != 0 {
                        result.push(item);
                    }
                }
            }
            Op::ZipWith => {
                for (&left, &right) in items.iter().zip(self.typed(op, Type::List, &args[2])?.items()) {
                    result.push(self.apply(op, body, &[left, right])?);
                }
            }
            Op::Scanl1 => {
                result.push(*items.first().ok_or(RunError::EmptyList(op))?);
                for (previous, &item) in items[1..].iter().enumerate() {
                    result.push(self.apply(op, body, &[result[previous], item])?);
                }
            }
            _ => {
                return op.reduce(index, items).map(Value::Int).ok_or(match op {
                    Op::Access => RunError::OutOfRange { index, len: items.len() },
                    Op::Sum => RunError::Overflow(op),
                    _ => RunError::EmptyList(op),
                });
            }
        }
        Ok(if op == Op::Count { Value::Int(result.len() as i64) } else { Value::List(result) })
    }
}

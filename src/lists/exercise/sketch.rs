//! A sketch whose types have been worked out.

use crate::lists::op::{Op, Type};
use crate::lists::parse::{ParseError, parse_sketch};
use crate::lists::program::Expr;
use crate::lists::task::MAX_INPUTS;

#[derive(Clone, Debug)]
pub struct Sketch {
    pub expr: Expr,
    pub names: Vec<String>,
    pub inputs: Vec<Type>,
}

#[derive(Debug, thiserror::Error)]
pub enum SketchError {
    #[error(transparent)]
    Text(#[from] ParseError),
    #[error("{0}")]
    Meaning(String),
}

impl Sketch {
    /// A name takes its type from its use. A sketch that needs a list and names none gets one, `x` if that is free.
    pub fn parse(text: &str) -> Result<Self, SketchError> {
        let (expr, mut names) = parse_sketch(text)?;
        let mut inputs = Self::input_types(&expr, &names)?;
        let wants_list = |call: &Expr| {
            call.op()
                .is_some_and(|op| call.args().iter().zip(op.params()).any(|pair| pair == (&Expr::Hole, &Type::List)))
        };
        if (expr.nodes().any(wants_list) && !inputs.contains(&Type::List)) || (names.is_empty() && expr.has_hole()) {
            if names.len() == MAX_INPUTS {
                return Err(SketchError::Meaning(
                    "a `?` needs a list, but all three inputs are integers; drop one".into(),
                ));
            }
            names.extend(["x", "y", "z"].map(String::from).into_iter().find(|name| !names.contains(name)));
            inputs.push(Type::List);
        }
        if names.is_empty() {
            return Err(SketchError::Meaning("the sketch has no input; use a name such as `x`, or a `?`".into()));
        }
        Ok(Self { expr, names, inputs })
    }

    pub fn input_types(expr: &Expr, names: &[String]) -> Result<Vec<Type>, SketchError> {
        let mut checker = Checker { names, types: vec![None; names.len()] };
        checker.check(expr, None).map_err(SketchError::Meaning)?;
        Ok(checker.types.iter().map(|kind| kind.unwrap_or(Type::List)).collect())
    }

    /// The weight of its lightest filling in which each open lambda uses its variables in some operation.
    pub fn least_weight(&self) -> u32 {
        fn filled(expr: &Expr) -> Expr {
            let Expr::Call(op, args) = expr else { return expr.clone() };
            let fill = |(position, arg): (usize, &Expr)| match (arg, op.binds_at(position), op.params()[position]) {
                (Expr::Hole, 2, _) => Expr::call(Op::Add, [Expr::Var(1), Expr::Var(0)]),
                (Expr::Hole, 1, _) => Expr::call(Op::Square, [Expr::Var(0)]),
                (Expr::Hole, _, Type::Bool) => Expr::call(Op::IsOdd, [Expr::Hole]),
                _ => filled(arg),
            };
            Expr::Call(*op, args.iter().enumerate().map(fill).collect())
        }
        filled(&self.expr).weight()
    }
}

struct Checker<'a> {
    names: &'a [String],
    types: Vec<Option<Type>>,
}

impl Checker<'_> {
    /// `wanted` is the operation that takes the expression, and the type that it needs.
    fn check(&mut self, expr: &Expr, wanted: Option<(Op, Type)>) -> Result<(), String> {
        let got = match (expr, wanted) {
            (Expr::Hole, _) | (Expr::Input(_), None) => return Ok(()),
            (&Expr::Input(index), Some((op, kind))) => {
                let name = &self.names[usize::from(index)];
                if kind == Type::Bool {
                    return Err(format!(
                        "{} needs a boolean, which the input `{name}` cannot be; use a test",
                        op.name()
                    ));
                }
                let known = *self.types[usize::from(index)].get_or_insert(kind);
                if known != kind {
                    return Err(format!("`{name}` is used both as an integer and as a list; use two names"));
                }
                kind
            }
            (Expr::Call(op, args), _) => {
                for (position, arg) in args.iter().enumerate() {
                    self.check(arg, Some((*op, param_type(*op, args, position))))?;
                }
                op.result()
            }
            _ => Type::Int,
        };
        match wanted {
            Some((op, kind)) if kind != got => Err(format!(
                "{} needs {}, but gets {}; change that argument",
                op.name(),
                kind.described(),
                got.described()
            )),
            _ => Ok(()),
        }
    }
}

/// `Equal` compares booleans if either side is one.
pub fn param_type(op: Op, args: &[Expr], position: usize) -> Type {
    let is_test = |arg: &Expr| arg.op().is_some_and(|op| op.result() == Type::Bool);
    if op == Op::Equal && args.iter().any(is_test) { Type::Bool } else { op.params()[position] }
}

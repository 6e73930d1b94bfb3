//! The types of programs, and of the names in a sketch.

use super::op::{Op, Signature, Type};
use super::program::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} needs {}, but gets {}", op.name(), wanted.described(), got.described())]
pub struct Mismatch {
    pub op: Op,
    pub wanted: Type,
    pub got: Type,
    /// The input that stands there, if one does.
    pub input: Option<u8>,
}

/// The type of a well-typed program.
pub fn type_of(expr: &Expr, inputs: &[Type]) -> Type {
    evident(expr, &|index| Some(inputs[usize::from(index)])).unwrap_or(Type::Int)
}

/// The type that an expression shows by itself. A hole shows none, nor does a name of unknown type.
fn evident(expr: &Expr, input: &impl Fn(u8) -> Option<Type>) -> Option<Type> {
    match expr {
        Expr::Hole => None,
        Expr::Input(index) => input(*index),
        Expr::Call(op, args) if op.is_conditional() => args[1..].iter().find_map(|branch| evident(branch, input)),
        Expr::Call(op, _) => Some(op.result()),
        Expr::Int(_) | Expr::Var(_) => Some(Type::Int),
    }
}

/// The signature that a call has, in a place that wants the type `wanted`.
pub fn signature_of(op: Op, args: &[Expr], wanted: Option<Type>, inputs: &[Option<Type>]) -> Signature {
    let shown = |args: &[Expr]| args.iter().find_map(|arg| evident(arg, &|index| inputs[usize::from(index)]));
    let kind = match op {
        Op::Equal => shown(args),
        Op::If | Op::Choose => shown(&args[1..]).or(wanted),
        _ => None,
    };
    op.signature(kind.unwrap_or(Type::Int))
}

/// Checks an expression, and gives each input of unknown type the type of its first use.
pub fn infer(expr: &Expr, wanted: Option<Type>, inputs: &mut [Option<Type>]) -> Result<Option<Type>, Mismatch> {
    let (op, args) = match expr {
        Expr::Hole => return Ok(wanted),
        Expr::Int(_) | Expr::Var(_) => return Ok(Some(Type::Int)),
        Expr::Input(index) => {
            let known = &mut inputs[usize::from(*index)];
            *known = known.or(wanted);
            return Ok(*known);
        }
        Expr::Call(op, args) => (*op, args),
    };
    let signature = signature_of(op, args, wanted, inputs);
    for (arg, &wanted) in args.iter().zip(&signature.params) {
        if let Some(got) = infer(arg, Some(wanted), inputs)?.filter(|&got| got != wanted) {
            let input = if let Expr::Input(index) = arg { Some(*index) } else { None };
            return Err(Mismatch { op, wanted, got, input });
        }
    }
    Ok(Some(signature.result))
}

/// The types of the `count` names in a sketch. One that is all the sketch holds is a list.
pub fn input_types(expr: &Expr, count: usize) -> Result<Vec<Type>, Mismatch> {
    let mut inputs = vec![None; count];
    infer(expr, None, &mut inputs)?;
    Ok(inputs.into_iter().map(|kind| kind.unwrap_or(Type::List)).collect())
}

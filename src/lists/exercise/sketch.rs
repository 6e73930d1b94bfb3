//! A sketch whose types have been worked out.

use crate::lists::op::{Op, Type};
use crate::lists::parse::{ParseError, parse_sketch};
use crate::lists::program::Expr;
use crate::lists::task::MAX_INPUTS;
use crate::lists::types::{Mismatch, input_types};

#[derive(Clone, Debug)]
pub struct Sketch {
    pub expr: Expr,
    /// None at all leaves the inputs and their names to the drawn solution.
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
    /// Any exercise at all.
    pub fn open() -> Self {
        Self { expr: Expr::Hole, names: Vec::new(), inputs: Vec::new() }
    }

    /// A name takes its type from its use. A sketch that names only integers and needs a list gets one.
    pub fn parse(text: &str) -> Result<Self, SketchError> {
        let refuse = |detail: String| Err(SketchError::Meaning(detail));
        let (expr, mut names) = parse_sketch(text)?;
        let mut inputs = match input_types(&expr, names.len()) {
            Ok(inputs) => inputs,
            Err(Mismatch { input: Some(index), wanted, got, .. }) => {
                let (name, wanted, got) = (&names[usize::from(index)], wanted.described(), got.described());
                return refuse(format!("`{name}` is used both as {got} and as {wanted}; use two names"));
            }
            Err(mismatch) => return refuse(format!("{mismatch}; change that argument")),
        };
        if let Some(index) = inputs.iter().position(|&kind| kind == Type::Bool) {
            return refuse(format!("`{}` stands for a boolean, which an input cannot be; use a test", names[index]));
        }
        if names.is_empty() && !expr.has_hole() {
            return refuse("the sketch has no input; use a name such as `x`, or a `?`".into());
        }
        let wants_list = |call: &Expr| {
            call.op()
                .is_some_and(|op| call.args().iter().zip(op.params()).any(|pair| pair == (&Expr::Hole, &Type::List)))
        };
        if !names.is_empty() && !inputs.contains(&Type::List) && expr.nodes().any(wants_list) {
            if names.len() == MAX_INPUTS {
                return refuse("a `?` needs a list, but all three inputs are integers; drop one".into());
            }
            names.extend(["x", "y", "z"].map(String::from).into_iter().find(|name| !names.contains(name)));
            inputs.push(Type::List);
        }
        Ok(Self { expr, names, inputs })
    }

    /// The program with only the inputs that it reads.
    pub fn fixed(program: &Expr, names: &[String], types: &[Type]) -> Self {
        let used: Vec<usize> = (0..names.len()).filter(|index| program.inputs() >> index & 1 == 1).collect();
        let expr = program.map_leaves(&mut |leaf, _| match *leaf {
            Expr::Input(index) => Expr::Input(used.partition_point(|&kept| kept < usize::from(index)) as u8),
            _ => leaf.clone(),
        });
        let names = used.iter().map(|&index| names[index].clone()).collect();
        Self { expr, names, inputs: used.iter().map(|&index| types[index]).collect() }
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

//! A piece of a program with parameters: filled in to build programs, and matched to recognise them.

use std::sync::OnceLock;

use super::op::{Op, Type};
use super::parse::parse_sketch;
use super::program::Expr;
use super::types::{input_types, type_of};

#[derive(Clone, Debug)]
pub struct Param {
    /// `?` for the lambda.
    pub name: String,
    pub kind: Type,
    /// The variables of a lambda; 0 for a plain value.
    pub binds: u8,
}

#[derive(Clone, Debug)]
pub struct Template {
    /// A hole stands for the lambda, which is the first parameter, and inputs for the other parameters.
    pub body: Expr,
    pub params: Vec<Param>,
    pub result: Type,
}

impl Template {
    fn new(body: Expr, names: &[String], types: &[Type]) -> Option<Self> {
        let takes_hole = |node: &&Expr| node.args().first() == Some(&Expr::Hole);
        let lambdas = body.nodes().filter(takes_hole).filter_map(Expr::op).filter(|op| op.binds() > 0);
        let mut params: Vec<Param> =
            lambdas.map(|op| Param { name: "?".into(), kind: op.params()[0], binds: op.binds() }).collect();
        let holes = body.nodes().filter(|node| **node == Expr::Hole).count();
        let is_plain = holes == params.len() && holes <= 1 && body.op().is_some();
        params.extend(names.iter().zip(types).map(|(name, &kind)| Param { name: name.clone(), kind, binds: 0 }));
        is_plain.then(|| Self { result: type_of(&body, types), body, params })
    }

    /// One operation, applied to its parameters.
    pub fn of(op: Op) -> Self {
        let lambdas = usize::from(op.binds() > 0);
        let arg = |position: usize| position.checked_sub(lambdas).map_or(Expr::Hole, |index| Expr::Input(index as u8));
        let body = Expr::Call(op, (0..op.params().len()).map(arg).collect());
        Self::new(body, &["a", "b", "c"].map(String::from), &op.params()[lambdas..]).expect("it is one call")
    }

    /// The names in `code` are its parameters, and a `?` takes a lambda.
    pub fn parse(code: &str) -> Result<Self, String> {
        let (body, names) = parse_sketch(code).map_err(|error| error.to_string())?;
        let types = input_types(&body, names.len()).map_err(|error| error.to_string())?;
        Self::new(body, &names, &types)
            .ok_or_else(|| "it must be a call, with at most one `?`, in place of a lambda".into())
    }

    /// # Panics
    /// If `code`, which is in the source, is no template.
    pub fn built_in(code: &str) -> Self {
        Self::parse(code).unwrap_or_else(|cause| panic!("{code}: {cause}"))
    }

    pub fn takes_lambda(&self) -> bool {
        self.params.first().is_some_and(|param| param.binds > 0)
    }

    /// A lambda among `args` must use no variables but its own.
    pub fn apply(&self, args: &[&Expr]) -> Expr {
        self.body.map_leaves(&mut |leaf, bound| match *leaf {
            Expr::Hole => args[0].clone(),
            Expr::Input(index) => args[usize::from(index) + usize::from(self.takes_lambda())].shifted(bound),
            _ => leaf.clone(),
        })
    }

    /// The arguments from which [`Self::apply`] makes `expr`, if there are any. `If` matches `Choose`, and so on.
    pub fn unapply(&self, expr: &Expr) -> Option<Vec<Expr>> {
        if self.body.op().map(Op::lenient) != expr.op().map(Op::lenient) {
            return None;
        }
        let mut args = vec![None; self.params.len()];
        self.matches(&self.body, expr, 0, &mut args).then(|| args.into_iter().collect()).flatten()
    }

    fn matches(&self, pattern: &Expr, expr: &Expr, bound: u8, args: &mut [Option<Expr>]) -> bool {
        let (param, arg) = match (pattern, expr) {
            (Expr::Call(op, patterns), Expr::Call(found, parts)) if op.lenient() == found.lenient() => {
                return (0..parts.len())
                    .all(|at| self.matches(&patterns[at], &parts[at], bound + op.binds_at(at), args));
            }
            (Expr::Hole, _) if expr.vars() >> self.params[0].binds == 0 => (0, expr.clone()),
            (&Expr::Input(index), _) if expr.vars().trailing_zeros() >= u32::from(bound) => {
                let outside = expr.map_leaves(&mut |leaf, inner| match *leaf {
                    Expr::Var(index) if index >= inner => Expr::Var(index - bound),
                    _ => leaf.clone(),
                });
                (usize::from(index) + usize::from(self.takes_lambda()), outside)
            }
            (Expr::Int(_) | Expr::Var(_), _) => return pattern == expr,
            _ => return false,
        };
        *args[param].get_or_insert_with(|| arg.clone()) == arg
    }

    /// How many operations and constants it fixes.
    pub fn size(&self) -> usize {
        self.body.nodes().filter(|node| matches!(node, Expr::Call(..) | Expr::Int(_))).count()
    }
}

/// Pairs of a pattern and what may be written in its place. Both have the same parameters.
pub struct Rewrites {
    texts: &'static [(&'static str, &'static str)],
    parsed: OnceLock<Vec<[Template; 2]>>,
}

impl Rewrites {
    pub const fn new(texts: &'static [(&'static str, &'static str)]) -> Self {
        Self { texts, parsed: OnceLock::new() }
    }

    /// For each pattern that `expr` matches: the replacement, and its arguments.
    pub fn matching(&self, expr: &Expr) -> impl Iterator<Item = (&Template, Vec<Expr>)> {
        let parse = || self.texts.iter().map(|&(from, to)| [from, to].map(Template::built_in)).collect();
        self.parsed.get_or_init(parse).iter().filter_map(|[from, to]| {
            let args = from.unapply(expr)?;
            let arg = |param: &Param| Some(args[from.params.iter().position(|own| own.name == param.name)?].clone());
            Some((to, to.params.iter().map(arg).collect::<Option<_>>()?))
        })
    }

    pub fn of(&self, expr: &Expr) -> impl Iterator<Item = Expr> {
        self.matching(expr).map(|(to, args)| to.apply(&args.iter().collect::<Vec<_>>()))
    }
}

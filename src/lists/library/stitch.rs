//! Translates programs into Stitch's curried notation, and its abstractions back.

use serde::Deserialize;

use super::MAX_PARAMS;
use crate::lists::op::Op;
use crate::lists::program::Expr;

/// An abstraction as Stitch prints it. It may call earlier ones.
#[derive(Clone, Debug, Deserialize)]
pub struct Proposal {
    pub name: String,
    pub arity: usize,
    pub body: String,
}

/// Inputs are named after their task, so an abstraction that two tasks share has to take them as parameters.
pub fn to_stitch(expr: &Expr, task: usize) -> String {
    match expr {
        Expr::Int(value) => value.to_string(),
        Expr::Input(index) => format!("input{index}_{task}"),
        Expr::Var(index) => format!("${index}"),
        Expr::Hole => "hole".into(),
        Expr::Call(op, args) if args.is_empty() => op.name().into(),
        Expr::Call(op, args) => {
            let arg = |(position, arg)| {
                (0..op.binds_at(position)).fold(to_stitch(arg, task), |body, _| format!("(lam {body})"))
            };
            format!("({} {})", op.name(), args.iter().enumerate().map(arg).collect::<Vec<_>>().join(" "))
        }
    }
}

#[derive(Clone)]
enum Term {
    Param(usize),
    Var(u8),
    Lambda(Box<Term>),
    /// A name with as many of its arguments as it has been given.
    Apply(String, Vec<Term>),
}

impl Term {
    fn map_leaves(&self, bound: u8, replace: &impl Fn(&Term, u8) -> Term) -> Term {
        match self {
            Term::Lambda(body) => Term::Lambda(Box::new(body.map_leaves(bound + 1, replace))),
            Term::Apply(name, args) => {
                Term::Apply(name.clone(), args.iter().map(|arg| arg.map_leaves(bound, replace)).collect())
            }
            leaf => replace(leaf, bound),
        }
    }

    fn shifted(&self, count: u8) -> Term {
        self.map_leaves(0, &|leaf, bound| match *leaf {
            Term::Var(index) if index >= bound => Term::Var(index + count),
            _ => leaf.clone(),
        })
    }

    fn applied_to(self, more: Vec<Term>) -> Option<Term> {
        match self {
            _ if more.is_empty() => Some(self),
            Term::Apply(name, args) => Some(Term::Apply(name, [args, more].concat())),
            _ => None,
        }
    }
}

/// The proposals that a bottom-up search can run: earlier abstractions written out, and missing arguments and the
/// variables of a bare lambda turned into parameters.
pub fn templates(proposals: &[Proposal]) -> Vec<Expr> {
    let mut known = Vec::new();
    let mut templates = Vec::new();
    for proposal in proposals {
        let spaced = proposal.body.replace('(', " ( ").replace(')', " ) ");
        if let Some(term) = read(&mut spaced.split_whitespace().peekable(), &known) {
            templates.extend(saturated(term.clone(), proposal.arity).and_then(|term| to_expr(&term, &mut Vec::new())));
            known.push((proposal, term));
        }
    }
    templates
}

fn read<'a>(
    tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    known: &[(&Proposal, Term)],
) -> Option<Term> {
    let mut head = tokens.next()?;
    let mut args = Vec::new();
    if head == "(" {
        head = tokens.next()?;
        while tokens.next_if_eq(&")").is_none() {
            args.push(read(tokens, known)?);
        }
    }
    let term = if head == "lam" {
        Term::Lambda(Box::new(args.pop()?))
    } else if let Some(index) = head.strip_prefix('#') {
        Term::Param(index.parse().ok()?)
    } else if let Some(index) = head.strip_prefix('$') {
        Term::Var(index.parse().ok()?)
    } else if let Some((proposal, body)) = known.iter().find(|(proposal, _)| proposal.name == head) {
        let own: Vec<Term> = (args.len() >= proposal.arity).then(|| args.drain(..proposal.arity))?.collect();
        body.map_leaves(0, &|leaf, bound| match *leaf {
            Term::Param(index) => own.get(index).map_or(leaf.clone(), |arg| arg.shifted(bound)),
            _ => leaf.clone(),
        })
    } else {
        Term::Apply(head.into(), Vec::new())
    };
    term.applied_to(args)
}

fn saturated(term: Term, arity: usize) -> Option<Term> {
    match &term {
        Term::Lambda(body) => {
            let as_param = |leaf: &Term, bound| {
                if matches!(leaf, Term::Var(index) if *index == bound) { Term::Param(arity) } else { leaf.clone() }
            };
            saturated(body.map_leaves(0, &as_param), arity + 1)
        }
        Term::Apply(name, args) => {
            let missing = Op::named(name)?.params().len().checked_sub(args.len())?;
            term.applied_to((arity..arity + missing).map(Term::Param).collect())
        }
        _ => None,
    }
}

/// `params` collects the plain parameters in order of first use.
fn to_expr(term: &Term, params: &mut Vec<usize>) -> Option<Expr> {
    match term {
        Term::Var(index) => Some(Expr::Var(*index)),
        Term::Param(param) => {
            if !params.contains(param) {
                params.push(*param);
            }
            params.iter().position(|known| known == param).filter(|&at| at < MAX_PARAMS).map(|at| Expr::Input(at as u8))
        }
        Term::Apply(name, args) if args.is_empty() && Op::named(name).is_none() => name.parse().ok().map(Expr::Int),
        Term::Apply(name, args) => {
            let op = Op::named(name).filter(|op| op.params().len() == args.len())?;
            let arg = |(position, mut arg): (usize, &Term)| {
                if op.binds_at(position) > 0 && matches!(arg, Term::Param(_)) {
                    return Some(Expr::Hole);
                }
                for _ in 0..op.binds_at(position) {
                    let Term::Lambda(body) = arg else { return None };
                    arg = body;
                }
                to_expr(arg, params)
            };
            Some(Expr::Call(op, args.iter().enumerate().map(arg).collect::<Option<_>>()?))
        }
        Term::Lambda(_) => None,
    }
}

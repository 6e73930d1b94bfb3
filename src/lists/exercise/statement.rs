//! Says in one sentence what a program returns.
//!
//! Each kind of phrase has a table of patterns, most particular first, and the sentences are in lists.ftl. In a pattern
//! `a` and `b` are lists, `k`, `m` and `n` numbers, `p`, `q` and `r` tests, `u` a lambda's item and `t` the variable before it.

use std::sync::LazyLock;

use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;
use crate::lists::python::formula;
use crate::lists::template::{Param, Template};
use crate::lists::types::type_of;
use crate::messages::{Arg, Message};

/// The line that opens each table in phrases.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
enum Kind {
    Sentence,
    Number,
    Items,
    Claim,
    Test,
    Change,
    Pair,
    Running,
}

struct Phrase {
    kind: Kind,
    id: String,
    pattern: Template,
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let (mut phrases, mut kind) = (Vec::new(), Kind::Sentence);
    for line in include_str!("phrases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(": ") {
            Some((id, code)) => {
                phrases.push(Phrase { kind, id: format!("lists-{id}"), pattern: Template::built_in(code) })
            }
            None => kind = serde_json::from_value(line.into()).expect("a line without a colon names a kind"),
        }
    }
    phrases
});

#[derive(Clone, Debug)]
pub struct Statement {
    pub message: Message,
    /// False if it quotes Python other than arithmetic, for a part that has no words.
    pub is_in_words: bool,
}

pub fn statement(solution: &Expr, names: &[String], types: &[Type]) -> Statement {
    let mut writer = Writer { names, types, is_in_words: true };
    let message = writer.matching(Kind::Sentence, solution).unwrap_or_else(|| {
        let has = |wanted: &[Op]| solution.operations().any(|op| wanted.contains(&op));
        let (id, name, kind) = match type_of(solution, types) {
            Type::Int => ("lists-return-number", "k", Kind::Number),
            Type::Bool => ("lists-return-whether", "p", Kind::Claim),
            Type::List if has(&[Op::Filter]) && !has(&[Op::Sort, Op::Reverse]) => {
                ("lists-return-kept", "a", Kind::Items)
            }
            Type::List => ("lists-return-list", "a", Kind::Items),
        };
        Message::new(id).with(name, writer.phrase(kind, solution))
    });
    Statement { message, is_in_words: writer.is_in_words }
}

struct Writer<'a> {
    names: &'a [String],
    types: &'a [Type],
    is_in_words: bool,
}

impl Writer<'_> {
    fn name(&self, input: &Expr) -> String {
        format!("`{}`", formula(input, self.names, &[]).text)
    }

    fn phrase(&mut self, kind: Kind, expr: &Expr) -> Arg {
        match (kind, expr) {
            (Kind::Number, &Expr::Int(value)) if i32::try_from(value).is_ok() => value.into(),
            (Kind::Number, Expr::Int(value)) => value.to_string().into(),
            (Kind::Number, Expr::Input(_)) => self.name(expr).into(),
            (Kind::Items, Expr::Input(_)) => Message::new("lists-input").with("name", self.name(expr)).into(),
            _ => self.matching(kind, expr).unwrap_or_else(|| self.quotation(kind, expr)).into(),
        }
    }

    fn has_words_for(&self, kind: Kind, expr: &Expr) -> bool {
        Self { ..*self }.matching(kind, expr).is_some()
    }

    fn matching(&mut self, kind: Kind, expr: &Expr) -> Option<Message> {
        let (phrase, args) = PHRASES.iter().filter(|phrase| phrase.kind == kind).find_map(|phrase| {
            let args = phrase.pattern.unapply(expr)?;
            let suits = |(param, arg): (&Param, &Expr)| match param.name.as_str() {
                "u" => *arg == Expr::Var(0),
                "t" => *arg == Expr::Var(1),
                // Half of a test in words and half as a formula reads worse than either.
                "p" | "q" if kind == Kind::Test => self.has_words_for(kind, arg),
                "?" | "p" | "q" | "r" => true,
                // The words for a count or an index are wrong for one that counts from the end, or is a length.
                _ if is_placing(&phrase.pattern.body) && matches!(arg, Expr::Int(..0) | Expr::Call(Op::Length, _)) => {
                    false
                }
                // Words have no brackets, so arithmetic within these is clearer as a formula.
                _ if computes(&phrase.pattern.body) && is_arithmetic(arg) => false,
                name => {
                    arg.vars() == 0
                        && type_of(arg, self.types) == if ["a", "b"].contains(&name) { Type::List } else { Type::Int }
                }
            };
            phrase.pattern.params.iter().zip(&args).all(suits).then_some((phrase, args))
        })?;
        let mut message = Message::new(phrase.id.clone());
        for (param, arg) in phrase.pattern.params.iter().zip(&args) {
            let test = if matches!(kind, Kind::Test | Kind::Change) { Kind::Test } else { Kind::Claim };
            let (name, kind) = match (param.name.as_str(), param.kind, param.binds) {
                ("u" | "t", ..) => continue,
                ("?", Type::Bool, _) => ("test", Kind::Test),
                ("?", _, 1) => ("change", Kind::Change),
                ("?", ..) if expr.operations().find(|op| op.binds() == 2) == Some(Op::ZipWith) => ("pair", Kind::Pair),
                ("?", ..) => ("running", Kind::Running),
                ("a", ..) => ("a", Kind::Items),
                ("b", ..) => ("b", Kind::Items),
                ("p", ..) => ("p", test),
                ("q", ..) => ("q", test),
                ("r", ..) => ("r", test),
                ("k", ..) => ("k", Kind::Number),
                ("m", ..) => ("m", Kind::Number),
                _ => ("n", Kind::Number),
            };
            message = message.with(name, self.phrase(kind, arg));
            // A sentence can say "in `values`" of an input, and must say "among the …" of any other list.
            if kind == Kind::Items {
                let [shape, input] = if name == "a" { ["a_shape", "a_name"] } else { ["b_shape", "b_name"] };
                message = message.with(shape, arg.op().map_or("Input", Op::name)).with(input, self.name(arg));
            }
        }
        Some(message)
    }

    fn quotation(&mut self, kind: Kind, expr: &Expr) -> Message {
        self.is_in_words &= expr.operations().all(|op| op.is_scalar() && !op.is_conditional());
        let (id, variables): (_, &[&str]) = match kind {
            Kind::Sentence | Kind::Number => ("lists-number-formula", &[]),
            Kind::Items => ("lists-items-formula", &[]),
            Kind::Claim => ("lists-claim-formula", &[]),
            Kind::Test => ("lists-test-formula", &["v"]),
            Kind::Change => ("lists-change-formula", &["v"]),
            Kind::Pair => ("lists-pair-formula", &["v", "w"]),
            Kind::Running => ("lists-running-formula", &["v", "w"]),
        };
        let formula = formula(expr, self.names, variables);
        Message::new(id).with("formula", formula.text).with("variables", formula.variables)
    }
}

fn is_placing(pattern: &Expr) -> bool {
    pattern.operations().any(|op| matches!(op, Op::Take | Op::Drop | Op::Every | Op::Access))
}

fn computes(pattern: &Expr) -> bool {
    is_placing(pattern) || is_arithmetic(pattern) || pattern.operations().any(|op| op == Op::Modulo)
}

fn is_arithmetic(expr: &Expr) -> bool {
    expr.op().is_some_and(|op| op.is_scalar() && op.result() == Type::Int)
}

//! Sorts terms into classes by type, free variables and cost, and says how each class is built.
//!
//! The searches differ in their grammar alone. In two, a term costs its weight. In the learned one it costs bits: one
//! more means half as likely.

use std::rc::Rc;

use arrayvec::ArrayVec;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::table::{Id, Term};
use crate::lists::constants;
use crate::lists::library::{Cost, Prior};
use crate::lists::op::{Op, Signature, Type};
use crate::lists::program::Expr;
use crate::lists::task::Example;
use crate::lists::template::Template;

/// What a number costs that the examples point to, and one that they merely hold.
const EVIDENT_CONSTANT: Cost = 6;
const SEEN_CONSTANT: Cost = 10;
const MOST_SEEN_CONSTANTS: usize = 40;
/// What a lambda pays in the learned grammar for each variable that it ignores.
const IDLE_VARIABLE: Cost = 4;
/// Hardly any dearer class is empty, and finding out takes long.
const DEAREST_EMPTY_CLASS: Cost = 12;
/// An outermost call whose lambda or count is read off the outputs takes little work. So a learned search tries such
/// calls when they cost this much more than the rest.
const LAMBDA_LEAD: Cost = 9;
const COUNT_LEAD: Cost = 13;

/// Which programs a search considers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of them. Only this supports a proof.
    Complete,
    /// Those with only the commonest operations, which is about two weights cheaper.
    Common,
    /// The likely ones, with a library's abstractions as single steps.
    Learned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Class {
    pub cost: Cost,
    /// A bit for each free lambda variable, all of which the term uses.
    pub vars: u32,
    pub kind: Type,
}

impl Class {
    pub fn closed(kind: Type, cost: Cost) -> Self {
        Self { cost, vars: 0, kind }
    }
}

/// A leaf, an operation or an abstraction.
struct Rule {
    head: Term,
    signature: Signature,
    /// The variables of its lambda, which is the first argument.
    binds: u8,
    cost: Cost,
}

impl Rule {
    fn leaf(head: Term, result: Type, cost: Cost) -> Self {
        Self { head, signature: Signature { params: ArrayVec::new(), result }, binds: 0, cost }
    }
}

/// A rule, with a class for each argument.
#[derive(Clone)]
pub struct Production {
    pub head: Term,
    pub binds: u8,
    pub args: ArrayVec<Class, 3>,
}

impl Production {
    #[inline]
    pub fn term(&self, args: [Id; 3]) -> Term {
        match self.head {
            Term::Call(op, _) => Term::Call(op, args),
            Term::Learned(index, _) => Term::Learned(index, args),
            leaf => leaf,
        }
    }

    /// The position of the last argument, if swapping it with the one before gives nothing new.
    /// Swapping the lists of a `ZipWith` only swaps the variables of its lambda.
    pub fn symmetric(&self) -> Option<usize> {
        self.head.op().filter(|&op| op.is_commutative() || op == Op::ZipWith).map(|_| self.args.len() - 1)
    }

    /// An upper bound on the distinct values in the list that it makes.
    pub fn most_distinct(&self) -> usize {
        match (self.head.op(), self.args.first()) {
            (Some(Op::Singleton), _) | (Some(Op::Map | Op::ZipWith), Some(Class { vars: 0, .. })) => 1,
            (Some(Op::Accumulate), Some(Class { vars: 0, .. })) => 2,
            (Some(Op::Accumulate), Some(Class { cost: 1, .. })) => 1,
            _ => usize::MAX,
        }
    }

    fn is_redundant(&self) -> bool {
        let is_mirrored = self.symmetric().is_some_and(|last| self.args[last - 1] > self.args[last]);
        // A lambda that returns its item leaves the list as it is.
        let maps = matches!(self.head.op(), Some(Op::Map | Op::Accumulate));
        is_mirrored || (maps && self.args[0].cost == 1 && self.args[0].vars == 1)
    }
}

pub struct Grammar {
    pub reach: Reach,
    pub abstractions: Vec<Template>,
    rules: Rc<[Rule]>,
    productions: FxHashMap<Class, Rc<[Production]>>,
    outermost: FxHashMap<Class, Rc<[(Cost, Production)]>>,
}

impl Grammar {
    fn new(reach: Reach, rules: impl Iterator<Item = Rule>, abstractions: Vec<Template>) -> Self {
        Self {
            reach,
            abstractions,
            rules: rules.collect(),
            productions: Default::default(),
            outermost: Default::default(),
        }
    }

    pub fn by_weight(examples: &[Example], constants: &[i64], reach: Reach) -> Self {
        let constants = constants.iter().map(|&value| Rule::leaf(Term::Int(value), Type::Int, 1));
        let is_common =
            |rule: &Rule| rule.head.op().is_some_and(|op| op.is_common() && op.result() == rule.signature.result);
        let operations = operations(|_| 1).filter(|rule| reach == Reach::Complete || is_common(rule));
        Self::new(reach, chain!(constants, inputs(examples, |_| 1), operations), Vec::new())
    }

    /// `only_constants` rules out all others.
    pub fn learned(examples: &[Example], only_constants: Option<&[i64]>, prior: &Prior) -> Self {
        let evident = constants::evident(examples).into_iter().map(|value| (value, EVIDENT_CONSTANT));
        let seen = constants::seen(examples).into_iter().take(MOST_SEEN_CONSTANTS).map(|value| (value, SEEN_CONSTANT));
        let constants = chain!(prior.constants(), evident, seen)
            .filter(|(value, _)| only_constants.is_none_or(|only| only.contains(value)))
            .map(|(value, cost)| Rule::leaf(Term::Int(value), Type::Int, cost));
        let abstractions = prior.abstractions().filter(|(template, _)| !is_short_lambda(template)).collect_vec();
        let learned = (0..).zip(&abstractions).map(|(index, &(template, cost))| Rule {
            head: Term::Learned(index, [0; 3]),
            signature: Signature {
                params: template.params.iter().map(|param| param.kind).collect(),
                result: template.result,
            },
            binds: template.params.first().map_or(0, |param| param.binds),
            cost,
        });
        let inputs = inputs(examples, |kind| if kind == Type::List { 1 } else { 2 });
        let rules = chain!(inputs, constants, operations(|op| prior.operation(op)), learned);
        Self::new(Reach::Learned, rules, abstractions.iter().map(|&(template, _)| template.clone()).collect())
    }

    pub fn productions(&mut self, class: Class) -> Rc<[Production]> {
        if let Some(known) = self.productions.get(&class) {
            return known.clone();
        }
        let mut found = Vec::new();
        if class.cost == 1 && class.kind == Type::Int && class.vars.is_power_of_two() {
            found.push(Production {
                head: Term::Var(class.vars.trailing_zeros() as u8),
                binds: 0,
                args: ArrayVec::new(),
            });
        }
        // A call weighs 1 more for each variable below it. A learned grammar nests lambdas only in abstractions.
        let (surcharge, may_bind) =
            if self.reach == Reach::Learned { (0, class.vars == 0) } else { (class.vars.count_ones(), true) };
        for Rule { head, signature, binds, cost } in self.rules.clone().iter() {
            if let Some(left) = class.cost.checked_sub(cost + surcharge)
                && signature.result == class.kind
                && (may_bind || *binds == 0)
            {
                let begun = Production { head: *head, binds: *binds, args: ArrayVec::new() };
                self.split(class.vars, begun, &signature.params, left, &mut found);
            }
        }
        self.productions.entry(class).or_insert(found.into()).clone()
    }

    /// The calls to try for a list goal of this class, each with how much more it costs. A learned search goes ahead
    /// with some, as far as their lists allow.
    pub fn outermost(&mut self, class: Class) -> Rc<[(Cost, Production)]> {
        if let Some(known) = self.outermost.get(&class) {
            return known.clone();
        }
        let (mut found, is_learned) = (Vec::new(), self.reach == Reach::Learned);
        for further in 0..=if is_learned { COUNT_LEAD } else { 0 } {
            let cost = class.cost + further;
            let is_due = |production: &&Production| {
                let lead = match production.head.op().filter(|_| is_learned) {
                    Some(Op::Take | Op::Drop) => COUNT_LEAD,
                    Some(Op::Map | Op::Filter | Op::ZipWith | Op::Accumulate | Op::Sort | Op::Unique) => LAMBDA_LEAD,
                    _ => 0,
                };
                let lists = production.args.iter().filter(|arg| arg.kind == Type::List);
                lists.map(|list| list.cost).fold(cost.saturating_sub(lead), Cost::max) == class.cost
            };
            let productions = self.productions(Class { cost, ..class });
            found.extend(productions.iter().filter(is_due).map(|production| (further, production.clone())));
        }
        self.outermost.entry(class).or_insert(found.into()).clone()
    }

    /// Shares `cost` and the free variables among the remaining parameters in every way.
    fn split(&mut self, vars: u32, begun: Production, params: &[Type], cost: Cost, found: &mut Vec<Production>) {
        let binds_at = |position| if position == 0 { begun.binds } else { 0 };
        let Some((&kind, later)) = params.split_first() else {
            let used = begun.args.iter().enumerate().fold(0, |all, (at, arg)| all | arg.vars >> binds_at(at));
            found.extend((cost == 0 && used == vars && !begun.is_redundant()).then_some(begun));
            return;
        };
        let binds = binds_at(begun.args.len());
        let (own, cheapest) = ((1 << binds) - 1, if later.is_empty() { cost.max(1) } else { 1 });
        let in_scope = vars << binds | own;
        for share in cheapest..=cost.saturating_sub(later.len() as Cost) {
            let subsets = std::iter::successors(Some(in_scope), |&vars| (vars > 0).then(|| (vars - 1) & in_scope));
            for arg in subsets.map(|vars| Class { cost: share, vars, kind }) {
                let idle =
                    if self.reach == Reach::Learned { IDLE_VARIABLE * (own & !arg.vars).count_ones() } else { 0 };
                if let Some(left) = cost.checked_sub(share + idle)
                    && (share > DEAREST_EMPTY_CLASS || !self.productions(arg).is_empty())
                {
                    let mut longer = begun.clone();
                    longer.args.push(arg);
                    self.split(vars, longer, later, left, found);
                }
            }
        }
    }
}

/// The search finds a short lambda of a `Map` or a `Filter` by itself, and would only make each such list twice.
fn is_short_lambda(template: &Template) -> bool {
    let Expr::Call(Op::Map | Op::Filter, args) = &template.body else { return false };
    (1..=2).contains(&args[0].operations().count()) && args[1].op().is_none()
}

fn inputs(examples: &[Example], cost: fn(Type) -> Cost) -> impl Iterator<Item = Rule> {
    (0..).zip(&examples[0].inputs).map(move |(at, input)| Rule::leaf(Term::Input(at), input.kind(), cost(input.kind())))
}

/// An operation with a stand-in is left out, since each use has a counterpart of the same cost.
fn operations(cost: impl Fn(Op) -> Cost) -> impl Iterator<Item = Rule> {
    Op::ALL.into_iter().filter(|op| !op.has_stand_in()).flat_map(move |op| {
        let (head, cost) = (Term::Call(op, [0; 3]), cost(op));
        op.signatures().map(move |signature| Rule { head, signature, binds: op.binds(), cost })
    })
}

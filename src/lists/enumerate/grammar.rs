//! Sorts terms into classes by type, free variables and weight, and says how each class is built.

use std::rc::Rc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::lists::op::{Op, Type};

/// Which programs a search considers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of them. Only this supports a proof.
    Complete,
    /// All of those with only the commonest operations, which is about two weights cheaper.
    Common,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Class {
    pub weight: u32,
    /// A bit for each free lambda variable, all of which the term uses.
    pub vars: u32,
    pub kind: Type,
}

impl Class {
    pub fn closed(kind: Type, weight: u32) -> Self {
        Self { weight, vars: 0, kind }
    }
}

pub struct Production {
    pub op: Op,
    pub args: ArrayVec<Class, 3>,
}

impl Production {
    /// The position of the last argument, if swapping it with the one before gives nothing new.
    /// Swapping the lists of a `ZipWith` only swaps the variables of its lambda.
    pub fn symmetric(&self) -> Option<usize> {
        (self.op.is_commutative() || self.op == Op::ZipWith).then_some(self.args.len() - 1)
    }

    /// An upper bound on the distinct values in the list that it makes.
    pub fn most_distinct(&self) -> usize {
        let body = self.args[0];
        match self.op {
            Op::Singleton => 1,
            Op::Map | Op::ZipWith if body.vars == 0 => 1,
            Op::Accumulate if body.vars == 0 => 2,
            Op::Accumulate if body.weight == 1 => 1,
            _ => usize::MAX,
        }
    }
}

pub struct Grammar {
    reach: Reach,
    has_lists: bool,
    productions: FxHashMap<Class, Rc<[Production]>>,
}

impl Grammar {
    pub fn new(reach: Reach, has_lists: bool) -> Self {
        Self { reach, has_lists, productions: FxHashMap::default() }
    }

    /// An operation with a stand-in is left out, since each use has a counterpart of the same weight. `Empty` is a leaf.
    pub fn productions(&mut self, class: Class) -> Rc<[Production]> {
        if let Some(known) = self.productions.get(&class) {
            return known.clone();
        }
        let mut found = Vec::new();
        if let Some(weight) = class.weight.checked_sub(1 + class.vars.count_ones()) {
            for op in Op::ALL.into_iter().filter(|&op| !op.has_stand_in() && op != Op::Empty) {
                for signature in op.signatures().filter(|signature| signature.result == class.kind) {
                    self.split(class, Production { op, args: ArrayVec::new() }, &signature.params, weight, &mut found);
                }
            }
        }
        self.productions.entry(class).or_insert(found.into()).clone()
    }

    /// Shares `weight` and the variables of `class` among the remaining parameters in every way.
    fn split(&mut self, class: Class, begun: Production, params: &[Type], weight: u32, found: &mut Vec<Production>) {
        let Some((&kind, later)) = params.split_first() else {
            let free = |(position, arg): (usize, &Class)| arg.vars >> begun.op.binds_at(position);
            let vars = begun.args.iter().enumerate().map(free).fold(0, |all, vars| all | vars);
            if vars == class.vars && self.admits(class, &begun) {
                found.push(begun);
            }
            return;
        };
        let binds = begun.op.binds_at(begun.args.len());
        let in_scope = class.vars << binds | ((1 << binds) - 1);
        let lightest = if later.is_empty() { weight.max(1) } else { 1 };
        for share in lightest..=weight.saturating_sub(later.len() as u32) {
            let subsets = std::iter::successors(Some(in_scope), |&vars| (vars > 0).then(|| (vars - 1) & in_scope));
            for arg in subsets.map(|vars| Class { weight: share, vars, kind }) {
                if self.is_inhabited(arg) {
                    let mut args = begun.args.clone();
                    args.push(arg);
                    self.split(class, Production { op: begun.op, args }, later, weight - share, found);
                }
            }
        }
    }

    fn is_inhabited(&mut self, class: Class) -> bool {
        match (class.weight, class.kind) {
            (1, Type::Int) => class.vars.count_ones() <= 1,
            (1, Type::List) => class.vars == 0 && (self.has_lists || self.reach == Reach::Complete),
            _ => class.weight > 2 * class.vars.count_ones() && !self.productions(class).is_empty(),
        }
    }

    fn admits(&self, class: Class, production: &Production) -> bool {
        let (op, args) = (production.op, &production.args);
        let mirrored = production.symmetric().is_some_and(|last| args[last - 1] > args[last]);
        // A lambda that returns its element leaves the list as it is.
        let identity = matches!(op, Op::Map | Op::Accumulate) && args[0].weight == 1 && args[0].vars == 1;
        let is_common = op.is_common() && (op != Op::Choose || class.kind == Type::Int);
        !mirrored && !identity && (is_common || self.reach == Reach::Complete)
    }
}

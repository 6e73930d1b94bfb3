//! Terms that have a value for each item of a list: the bodies of lambdas.
//!
//! One table serves all the lists that have the same lengths. Its leaves are the item of each, and the position.

use super::moves::Move;
use super::terms::{Entry, Id, Leaf, Origin, Terms, Workspace};
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, Machine, len};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

const POSITION: Cost = 3;
/// A lambda seldom holds much that ignores its item. Such a part costs this much more, and may cost at most that much.
const WHOLE_SURCHARGE: Cost = 1;
const DEAREST_WHOLE: Cost = 12;

pub struct ByItem {
    pub terms: Terms,
    /// The length in each example.
    lens: Vec<usize>,
    positions: Vec<usize>,
    /// The cheapest whole term that is a list of these lengths, or their number.
    pub anchor: Option<Id>,
    /// For the lambda of an `Accumulate` over the input list, what its two variables are in each lane.
    running: Option<[Vec<Cell>; 2]>,
}

impl ByItem {
    pub fn new(lens: Vec<usize>) -> Self {
        let (lanes, positions) =
            lens.iter().enumerate().flat_map(|(example, &len)| (0..len).map(move |at| (example, at))).unzip();
        Self { terms: Terms::new(lanes, true), lens, positions, anchor: None, running: None }
    }

    /// The table in which each output item but the first follows from the one before it and the input's item.
    pub fn running(lists: &[&[i64]], outputs: &[Vec<i64>]) -> Self {
        let previous = outputs.iter().flat_map(|output| output.iter().rev().skip(1).rev()).copied().collect();
        let items = lists.iter().flat_map(|list| list.iter().skip(1)).copied().collect();
        Self {
            running: Some([previous, items]),
            ..Self::new(lists.iter().map(|list| list.len().saturating_sub(1)).collect())
        }
    }

    /// The operation that applies a lambda of this type.
    pub fn operation(&self, body: Type) -> Op {
        if self.running.is_some() { Op::Accumulate } else { gatherer(body) }
    }

    pub fn lens(&self) -> &[usize] {
        &self.lens
    }

    /// Adds the leaves of one cost.
    pub fn add_leaves(&mut self, cost: Cost, whole: &Terms, space: &mut Workspace) {
        let (positions, lens) = (&self.positions, &self.lens);
        let entry = |leaf, kind, varies| Entry { origin: Origin::Leaf(leaf), kind, cost, varies };
        let is_plain = self.running.is_none();
        let has_lens = |id: &Id, count: fn(Cell) -> i64| {
            is_plain && whole.row(*id).iter().zip(lens).all(|(&cell, &len)| cell != ERROR && count(cell) == len as i64)
        };
        let is_own = |id: &Id| matches!(whole.entry(*id).origin, Origin::Leaf(Leaf::Gathered(_)));
        if let Some(rows) = self.running.as_ref().filter(|_| cost == 1) {
            self.anchor = whole.level(Type::List, cost).first().copied();
            for (leaf, row) in [Leaf::Previous].into_iter().chain(self.anchor.map(Leaf::ItemOf)).zip(rows) {
                self.terms.offer(entry(leaf, Type::Int, true), space, |_, lane, _| row[lane]);
            }
        }
        for &list in
            whole.level(Type::List, cost).iter().filter(|id| has_lens(id, |list| len(list) as i64) && !is_own(id))
        {
            self.anchor.get_or_insert(list);
            self.terms.offer(entry(Leaf::ItemOf(list), Type::Int, true), space, |terms, lane, machine| {
                machine.items(whole.row(list)[terms.lanes[lane]])[positions[lane]]
            });
        }
        self.anchor =
            self.anchor.or_else(|| whole.level(Type::Int, cost).iter().copied().find(|id| has_lens(id, |count| count)));
        if cost == POSITION && is_plain {
            self.terms.offer(entry(Leaf::Position, Type::Int, true), space, |_, lane, _| positions[lane] as Cell);
        }
        for kind in [Type::Int, Type::List].into_iter().filter(|_| cost <= DEAREST_WHOLE) {
            let is_given = |id: &&Id| matches!(whole.entry(**id).origin, Origin::Leaf(Leaf::Int(_) | Leaf::Input(_)));
            let computed = whole.level(kind, cost.saturating_sub(WHOLE_SURCHARGE)).iter().filter(|id| !is_given(id));
            for &id in whole.level(kind, cost).iter().filter(is_given).chain(computed) {
                self.terms.offer(entry(Leaf::Whole(id), kind, false), space, |terms, lane, _| {
                    whole.row(id)[terms.lanes[lane]]
                });
            }
        }
    }

    /// What `Map`, `Filter` or `FlatMap`, by the type of `body`, makes of `list` in one example.
    pub fn gather(&self, body: Id, example: usize, list: Cell, machine: &mut Machine) -> Cell {
        let first = self.terms.lanes.partition_point(|&lane| lane < example);
        let mut results = self.terms.row(body)[first..].iter();
        machine.traverse(gatherer(self.terms.entry(body).kind), list, 0, |_| results.next().copied().unwrap_or(ERROR))
    }

    /// The leaves that vary, each once.
    pub fn variables(&self, bodies: &[Id], moves: &[Move]) -> Vec<Leaf> {
        let mut found = Vec::new();
        for &body in bodies {
            self.terms.spell(body, moves, &mut |leaf| {
                found.extend((!matches!(leaf, Leaf::Whole(_)) && !found.contains(&leaf)).then_some(leaf));
                Expr::Hole
            });
        }
        found
    }

    /// A body, in which each of `variables` is a lambda's variable. With none, the position is the only one.
    pub fn spell_body(&self, body: Id, variables: &[Leaf], moves: &[Move], whole: &dyn Fn(Id) -> Expr) -> Expr {
        self.terms.spell(body, moves, &mut |leaf| match (variables.iter().rev().position(|&known| known == leaf), leaf)
        {
            (Some(index), _) => Expr::Var(index as u8),
            (None, Leaf::ItemOf(list)) => Expr::call(Op::Access, [Expr::Var(0), whole(list)]),
            (None, Leaf::Whole(id)) => whole(id),
            (None, _) => Expr::Var(0),
        })
    }

    /// The list that has the results of `bodies` for each item. One test filters the anchor instead.
    pub fn spell(
        &self,
        bodies: &[Id],
        whole_terms: &Terms,
        moves: &[Move],
        whole: &dyn Fn(Id) -> Expr,
    ) -> Option<Expr> {
        let anchor = self.anchor?;
        if self.running.is_some() {
            let step = self.spell_body(bodies[0], &[Leaf::Previous, Leaf::ItemOf(anchor)], moves, whole);
            return Some(Expr::call(Op::Accumulate, [step, whole(anchor)]));
        }
        let op = if bodies.len() > 1 { Op::FlatMap } else { gatherer(self.terms.entry(bodies[0]).kind) };
        let lambda = |variables: &[Leaf]| {
            let mut spelled = bodies.iter().map(|&body| self.spell_body(body, variables, moves, whole));
            if bodies.len() > 1 { Some(Expr::list(spelled)) } else { spelled.next() }
        };
        let is_list = whole_terms.entry(anchor).kind == Type::List;
        let count = if is_list { Expr::call(Op::Length, [whole(anchor)]) } else { whole(anchor) };
        let variables = self.variables(bodies, moves);
        let positions = Expr::call(Op::Range, [Expr::Int(0), count]);
        let source = |leaf| if let Leaf::ItemOf(list) = leaf { whole(list) } else { positions.clone() };
        Some(match (op, &variables[..]) {
            (_, []) if is_list => Expr::call(op, [lambda(&[])?, whole(anchor)]),
            (_, &[only]) if op != Op::Filter || only == Leaf::ItemOf(anchor) => {
                Expr::call(op, [lambda(&variables)?, source(only)])
            }
            (Op::Map, &[left, right]) => Expr::call(Op::ZipWith, [lambda(&variables)?, source(left), source(right)]),
            (Op::Filter, _) => {
                let item = Expr::call(Op::Access, [Expr::Var(0), whole(anchor)]);
                Expr::call(Op::Map, [item, Expr::call(op, [lambda(&[])?, positions])])
            }
            _ => Expr::call(op, [lambda(&[])?, positions]),
        })
    }
}

fn gatherer(body: Type) -> Op {
    match body {
        Type::Int => Op::Map,
        Type::Bool => Op::Filter,
        Type::List => Op::FlatMap,
    }
}

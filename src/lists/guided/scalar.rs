//! Reaches a row of integers or booleans with calls on top of the table, which about doubles the cost in reach.
//!
//! Operations are run backwards by the rules that the prover uses.

use super::moves::Moves;
use super::terms::{Id, Lanes, Terms, row_hash};
use crate::budget::{Budget, Stop};
use crate::lists::enumerate::Interval;
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, Machine, compute};
use crate::lists::op::{Op, Type};

/// How many of the cheapest terms are tried as the known side of a call: where the other side can be looked up, where
/// it may be one more such call, and where the table must be scanned for it.
const OPERANDS: usize = 3000;
const OUTER_OPERANDS: usize = 150;
const SCANNED_OPERANDS: usize = 60;
/// The same, for the inner one of two calls.
const INNER_OPERANDS: usize = 24;
/// How many are tried as tests, and as branches.
const TESTS: usize = 2000;
const PARTIAL_FITS: usize = 120;

#[derive(Clone, Copy)]
struct Call {
    op: Op,
    args: [Id; 3],
}

/// What the search for a row works with.
pub struct Reaching<'a> {
    pub moves: &'a Moves,
    pub machine: &'a Machine,
    pub budget: &'a mut Budget,
}

impl Terms {
    /// The cheapest term found with the values `goal`. One that is put together must cost less than `limit`.
    pub fn reach(&mut self, kind: Type, goal: &[Cell], limit: Cost, with: &mut Reaching) -> Result<Option<Id>, Stop> {
        if let Some(known) = self.with_hash(row_hash(kind, goal.iter().copied(), with.machine)) {
            return Ok(Some(known));
        }
        with.budget.spend(self.entries.len() as u64 * (8 + goal.len() as u64) / 8)?;
        let mut calls = if kind == Type::Int { self.choices(goal) } else { self.logic(goal) };
        calls.extend(self.reductions(kind, goal, with.machine));
        calls.extend(self.arithmetic(kind, goal, true, limit, with)?);
        Ok(self.cheapest_of(calls, goal, limit, with.moves))
    }

    fn cheapest_of(&mut self, calls: Vec<Call>, goal: &[Cell], limit: Cost, moves: &Moves) -> Option<Id> {
        let cost = |call: &Call| {
            moves.cost(call.op)
                + call.args[..call.op.params().len()].iter().map(|&arg| self.entry(arg).cost).sum::<Cost>()
        };
        let best = calls.iter().map(|call| (cost(call), *call)).min_by_key(|(cost, _)| *cost);
        best.filter(|(cost, _)| *cost < limit).map(|(cost, call)| self.assemble(call.op, call.args, cost, goal))
    }

    /// Sums, maxima and the like of the lists that are too dear for the table to have them yet.
    fn reductions(&self, kind: Type, goal: &[Cell], machine: &Machine) -> Vec<Call> {
        let reduction = |op: Op| {
            let gives =
                |(&list, &wanted): (&Cell, &Cell)| list != ERROR && op.reduce(0, machine.items(list)) == Some(wanted);
            let list = self.cheapest(Type::List).find(|&list| self.row(list).iter().zip(goal).all(gives))?;
            Some(Call { op, args: [list, 0, 0] })
        };
        Op::ALL
            .into_iter()
            .filter(|op| op.params() == [Type::List] && op.result() == kind)
            .filter_map(reduction)
            .collect()
    }

    /// Calls on two integers. Given one of them, the goal tells where the other must lie.
    fn arithmetic(
        &mut self,
        kind: Type,
        goal: &[Cell],
        is_outer: bool,
        mut limit: Cost,
        with: &mut Reaching,
    ) -> Result<Vec<Call>, Stop> {
        let ops =
            Op::ALL.into_iter().filter(|op| op.params() == [Type::Int; 2] && op.result() == kind && !op.has_stand_in());
        let ways: Vec<_> =
            ops.flat_map(|op| (0..2 - usize::from(op.is_commutative())).map(move |hole| (op, hole))).collect();
        let operands: Vec<Id> =
            self.cheapest(Type::Int).take(if is_outer { OPERANDS } else { INNER_OPERANDS }).collect();
        let (mut calls, mut wanted) = (Vec::new(), Vec::new());
        for ((rank, &known), &(op, hole)) in itertools::iproduct!(operands.iter().enumerate(), &ways) {
            let (price, may_scan) = (with.moves.cost(op) + self.entry(known).cost, is_outer && rank < SCANNED_OPERANDS);
            let Some(left) = limit.checked_sub(price) else { continue };
            let before = |(&result, &given): (&Cell, &Cell)| Interval::exactly(result).before(op, hole, [given; 3]);
            let intervals = goal.iter().zip(self.row(known)).map_while(before);
            wanted.clear();
            wanted.extend(intervals.take_while(|interval| may_scan || interval.width() == 0));
            with.budget.spend(2 + wanted.len() as u64 / 2)?;
            let other = if wanted.len() < goal.len() {
                None
            } else if wanted.iter().all(|interval| interval.width() == 0) {
                let row: Vec<Cell> = wanted.iter().map(|interval| interval.low).collect();
                match self.with_hash(row_hash(Type::Int, row.iter().copied(), with.machine)) {
                    None if is_outer && rank < OUTER_OPERANDS => {
                        let inner = self.arithmetic(Type::Int, &row, false, left, with)?;
                        self.cheapest_of(inner, &row, left, with.moves)
                    }
                    found => found,
                }
            } else {
                let fits = |&other: &Id| {
                    let pairs = self.row(other).iter().zip(self.row(known));
                    let call = |(&other, &known): (&Cell, &Cell)| {
                        if hole == 0 { [other, known, 0] } else { [known, other, 0] }
                    };
                    pairs.map(call).zip(goal).all(|(args, &result)| compute(op, args) == result)
                };
                let mut scanned = 0;
                let found = self
                    .cheapest(Type::Int)
                    .take_while(|&id| self.entry(id).cost < left)
                    .inspect(|_| scanned += 1)
                    .find(fits);
                with.budget.spend(scanned)?;
                found
            };
            if let Some(other) = other {
                calls.push(Call { op, args: if hole == 0 { [other, known, 0] } else { [known, other, 0] } });
                limit = limit.min(price + self.entry(other).cost);
            }
        }
        Ok(calls)
    }

    /// The tests that never fail, cheapest first, with the lanes in which each holds.
    pub fn tests(&self) -> impl Iterator<Item = (Id, Lanes)> {
        let sound = self.cheapest(Type::Bool).filter(|&id| !self.row(id).contains(&ERROR));
        sound
            .map(|id| (id, self.lanes_where(id, |_, cell| cell != 0)))
            .filter(|&(_, holds)| holds != 0 && holds != self.all_lanes())
    }

    fn choices(&self, goal: &[Cell]) -> Vec<Call> {
        let mut branches: Vec<(Id, Lanes)> = Vec::new();
        for id in self.cheapest(Type::Int) {
            let right = self.lanes_where(id, |lane, cell| cell == goal[lane]);
            // Being right in few lanes is chance, unless the term is among the cheapest.
            let is_telling = branches.len() < PARTIAL_FITS / 2 || 2 * right.count_ones() as usize >= goal.len();
            if right != 0
                && is_telling
                && branches.len() < PARTIAL_FITS
                && branches.iter().all(|(_, known)| right & !known != 0)
            {
                branches.push((id, right));
            }
        }
        let branch = |lanes: Lanes| branches.iter().find(|(_, right)| lanes & !right == 0).map(|&(id, _)| id);
        let choice = |(test, holds): (Id, Lanes)| {
            Some(Call { op: Op::Choose, args: [test, branch(holds)?, branch(self.all_lanes() & !holds)?] })
        };
        self.tests().take(TESTS).filter_map(choice).collect()
    }

    fn logic(&self, goal: &[Cell]) -> Vec<Call> {
        let wanted = goal.iter().rev().fold(0, |lanes, &cell| lanes << 1 | cell as Lanes);
        let mut calls = Vec::new();
        for op in [Op::And, Op::Or] {
            let join = |a: Lanes, b: Lanes| if op == Op::And { a & b } else { a | b };
            let sides: Vec<_> =
                self.tests().filter(|&(_, holds)| join(holds, wanted) == wanted).take(PARTIAL_FITS).collect();
            let pairs = itertools::iproduct!(&sides, &sides).filter(|(a, b)| a.0 < b.0 && join(a.1, b.1) == wanted);
            calls.extend(pairs.map(|(a, b)| Call { op, args: [a.0, b.0, 0] }));
        }
        calls
    }
}

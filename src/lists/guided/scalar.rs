//! Reaches a row of integers or booleans with one call on top of the table, which about doubles the cost in reach.

use super::moves::{Cost, Moves};
use super::terms::{Id, Lanes, Terms, row_hash};
use crate::budget::{Budget, Stop};
use crate::lists::machine::{Cell, ERROR, Machine};
use crate::lists::op::{Op, Type};

/// How many of the cheapest terms are tried as the known side of a call, and as tests and branches.
const OPERANDS: usize = 3000;
const TESTS: usize = 2000;
const PARTIAL_FITS: usize = 120;

#[derive(Clone, Copy)]
struct Call {
    op: Op,
    args: [Id; 3],
}

impl Terms {
    /// The cheapest term found with the values `goal`. One that is put together must cost less than `limit`.
    pub fn reach(
        &mut self,
        kind: Type,
        goal: &[Cell],
        limit: Cost,
        moves: &Moves,
        machine: &Machine,
        budget: &mut Budget,
    ) -> Result<Option<Id>, Stop> {
        if let Some(known) = self.with_hash(row_hash(kind, goal.iter().copied(), machine)) {
            return Ok(Some(known));
        }
        budget
            .spend((self.entries.len() + 2 * self.entries.len().min(OPERANDS)) as u64 * (4 + goal.len() as u64) / 8)?;
        let calls = match kind {
            Type::Int => [self.arithmetic(goal, machine), self.choices(goal)].concat(),
            _ => self.logic(goal),
        };
        let cost = |call: &Call| {
            moves.cost(call.op)
                + call.args[..call.op.params().len()].iter().map(|&arg| self.entry(arg).cost).sum::<Cost>()
        };
        let best = calls.iter().map(|call| (cost(call), *call)).min_by_key(|(cost, _)| *cost);
        Ok(best.filter(|(cost, _)| *cost < limit).map(|(cost, call)| self.assemble(call.op, call.args, cost, goal)))
    }

    /// Given one operand, the goal fixes the other.
    fn arithmetic(&self, goal: &[Cell], machine: &Machine) -> Vec<Call> {
        type Undo = fn(i64, i64) -> Option<i64>;
        let ways: [(Op, bool, Undo); 4] = [
            (Op::Add, false, |goal, known| goal.checked_sub(known)),
            (Op::Subtract, false, |goal, known| goal.checked_add(known)),
            (Op::Subtract, true, |goal, known| known.checked_sub(goal)),
            (Op::Multiply, false, |goal, known| goal.checked_div(known).filter(|other| other * known == goal)),
        ];
        let (mut calls, mut row) = (Vec::new(), Vec::new());
        for known in self.cheapest(Type::Int).take(OPERANDS).filter(|&id| !self.row(id).contains(&ERROR)) {
            for (op, is_known_first, undo) in ways {
                row.clear();
                row.extend(goal.iter().zip(self.row(known)).map_while(|(&goal, &known)| undo(goal, known)));
                if row.len() == goal.len()
                    && let Some(other) = self.with_hash(row_hash(Type::Int, row.iter().copied(), machine))
                {
                    calls.push(Call { op, args: if is_known_first { [known, other, 0] } else { [other, known, 0] } });
                }
            }
        }
        calls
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

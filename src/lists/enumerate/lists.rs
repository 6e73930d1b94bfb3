//! The top-down search where the goal is a list: each operation is undone, or tried only if it could give the goal.

use super::Halt;
use super::bank::Bank;
use super::descend::{Descent, Frame, Goal};
use super::grammar::{Production, Reach};
use super::table::{Part, TableKind, Term};
use crate::budget::Budget;
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, len};
use crate::lists::op::Op;

/// Up to this cost, trying each known body takes less work than building a table for one lambda's calls.
const SCANNED_WEIGHT: Cost = 6;
const SCANNED_BITS: Cost = 14;

impl Descent<'_> {
    pub(super) fn list(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        production: &Production,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        // What is promising for the whole output, in any order, says nothing about a piece of it.
        let is_whole = self.spine.iter().all(|frame| frame.op == Op::Reverse);
        let Some(part) = bank.source(if is_whole { self.part } else { Part::All }, production) else {
            return Ok(());
        };
        let (Some(op), Some(&inner)) = (production.head.op(), production.args.first()) else {
            return self.attempt_each(bank, goal, production, part, budget);
        };
        let each_target = |holds: fn(&[i64]) -> bool| goal.targets.iter().all(|&list| holds(bank.machine.items(list)));
        let is_possible = match op {
            Op::Sort => each_target(<[i64]>::is_sorted),
            Op::Unique => each_target(|items| (0..items.len().min(64)).all(|at| !items[..at].contains(&items[at]))),
            Op::Range => each_target(|items| items.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))),
            Op::Singleton => each_target(|items| items.len() == 1),
            // A second `Reverse` would undo the first.
            Op::Reverse => self.spine.last().is_none_or(|frame| frame.op != Op::Reverse),
            _ => true,
        };
        match op {
            _ if !is_possible => {}
            Op::Take | Op::Drop => self.position(bank, goal, op, production, part, budget)?,
            Op::Reverse | Op::Singleton => {
                let undo = if op == Op::Reverse { op } else { Op::Head };
                let targets: Vec<Cell> =
                    goal.targets.iter().map(|&list| bank.machine.apply(undo, [list, 0, 0])).collect();
                let frame = Frame { place: TableKind::Root, op, args: [0; 3], hole: 0 };
                self.within(frame, |this| this.solve(bank, TableKind::Root, inner, &targets, budget))?;
            }
            Op::Concat => self.concatenation(bank, goal, production, budget)?,
            Op::FlatMap if inner.vars == 0 => self.repetition(bank, goal, production, budget)?,
            Op::Map | Op::Filter | Op::ZipWith | Op::Accumulate => {
                self.invert(bank, goal, op, production, part, budget)?
            }
            _ => self.attempt_each(bank, goal, production, part, budget)?,
        }
        Ok(())
    }

    /// The lighter side must be one end of the goal, and the rest is the other side's goal.
    fn concatenation(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        production: &Production,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let hole = usize::from(production.args[1].cost >= production.args[0].cost);
        bank.each_call(TableKind::Root, production, Part::All, Some(hole), budget, |bank, args, budget| {
            bank.charge(2, budget)?;
            let sides = bank.table(TableKind::Root).row(args[1 - hole]);
            let is_end = |(&side, &target): (&Cell, &Cell)| {
                let whole = bank.machine.items(target);
                side != ERROR
                    && if hole == 1 {
                        whole.starts_with(bank.machine.items(side))
                    } else {
                        whole.ends_with(bank.machine.items(side))
                    }
            };
            // A side that is always empty is redundant.
            if !sides.iter().zip(goal.targets).all(is_end) || sides.iter().all(|&side| len(side) == 0) {
                return Ok(());
            }
            let cuts: Vec<[Cell; 3]> = (sides.iter().zip(goal.targets))
                .map(|(&side, &target)| {
                    [if hole == 1 { len(side) } else { len(target) - len(side) } as Cell, target, 0]
                })
                .collect();
            let rests: Vec<Cell> =
                cuts.into_iter().map(|cut| bank.machine.apply([Op::Take, Op::Drop][hole], cut)).collect();
            self.within(Frame { place: TableKind::Root, op: Op::Concat, args, hole }, |this| {
                this.solve(bank, TableKind::Root, production.args[hole], &rests, budget)
            })
        })
    }

    /// A `FlatMap` whose lambda ignores its item repeats one list, once for each item.
    fn repetition(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        production: &Production,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        // The lighter of the two is looked at first, since it seldom leaves a reason to build the other.
        if production.args[0].cost < production.args[1].cost {
            let parts = bank.level(TableKind::Root, production.args[0], Part::All, budget)?;
            bank.charge(2 * parts.ids.len() as u64, budget)?;
            let fills = |(&part, &target): (&Cell, &Cell)| {
                len(target) == 0
                    || (len(part) > 0
                        && bank.machine.items(target).chunks(len(part)).all(|chunk| chunk == bank.machine.items(part)))
            };
            if !parts.ids.iter().any(|&part| bank.table(TableKind::Root).row(part).iter().zip(goal.targets).all(fills))
            {
                return Ok(());
            }
        }
        bank.each_call(TableKind::Root, production, Part::All, Some(0), budget, |bank, [_, list, _], budget| {
            let repeats = |(&cell, &target): (&Cell, &Cell)| {
                let items = bank.machine.items(target);
                let period = items.len().checked_div(len(cell)).unwrap_or(0);
                cell != ERROR && period * len(cell) == items.len() && items[period..] == items[..items.len() - period]
            };
            if bank.table(TableKind::Root).row(list).iter().zip(goal.targets).all(repeats) {
                for &body in &bank.level(TableKind::Bodies, production.args[0], Part::All, budget)?.ids {
                    self.attempt(bank, goal, Term::Call(Op::FlatMap, [body, list, 0]), None, budget)?;
                }
            }
            bank.charge(2, budget)
        })
    }

    /// Given its lists, the output tells every call that a lambda gets and what it must return.
    fn invert(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        op: Op,
        production: &Production,
        part: Part,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let body = production.args[0];
        let scanned = if bank.grammar.reach == Reach::Learned { SCANNED_BITS } else { SCANNED_WEIGHT };
        let mut calls = Vec::new();
        bank.each_call(TableKind::Root, production, part, Some(0), budget, |bank, args, budget| {
            let possible = bank.calls(op, args, goal.targets, &mut calls);
            bank.charge(2 + calls.len() as u64 / 2, budget)?;
            if !possible {
                return Ok(());
            }
            self.within(Frame { place: TableKind::Root, op, args, hole: 0 }, |this| {
                if body.cost <= scanned {
                    for &id in &bank.level(TableKind::Bodies, body, Part::All, budget)?.ids {
                        if calls.iter().all(|(lane, result)| bank.eval_body(id, *lane) == *result) {
                            this.report(bank, bank.spellings(TableKind::Bodies, id)?, budget)?;
                        }
                        bank.charge(1, budget)?;
                    }
                    return Ok(());
                }
                bank.charge(10 + 3 * calls.len() as u64, budget)?;
                match bank.open_scope(body.vars, &mut calls) {
                    Some(results) => this.solve(bank, TableKind::Scope, body, &results, budget),
                    None => Ok(()),
                }
            })
        })
    }
}

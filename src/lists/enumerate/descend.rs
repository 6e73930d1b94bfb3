//! The top-down half: works back from the outputs until the bank can supply what is missing.
//!
//! Of each call, all arguments but one come from the bank, and the last gets a goal of its own. The calls
//! chosen so far form the spine.

use super::Halt;
use super::bank::Bank;
use super::grammar::{Class, Production, Reach};
use super::interval::Interval;
use super::table::{Id, Part, TableKind, Term};
use crate::budget::Budget;
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, len};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

const SMALLEST_INDEXED_LEVEL: usize = 24;
const LARGEST_INDEXED_LEVEL: usize = 300_000;
/// Running arithmetic backwards takes far less work than building terms, so a learned search takes it this much further.
const ARITHMETIC_PERCENT: Cost = 140;
/// Reductions inside that arithmetic have to be built and stored, so they stay this far behind.
const REDUCTION_LAG: Cost = 6;

pub type Sink<'a> = &'a mut dyn FnMut(Expr, &mut Budget) -> Result<(), Halt>;

/// A call with one argument still open.
#[derive(Clone, Copy)]
pub struct Frame {
    pub place: TableKind,
    pub op: Op,
    pub args: [Id; 3],
    pub hole: usize,
}

/// What the part of the spine from `base` on must compute, in each lane of `place`.
pub struct Goal<'a> {
    place: TableKind,
    kind: Type,
    pub targets: &'a [Cell],
    base: usize,
    /// Classes up to this cost are looked up; dearer ones are taken apart.
    banked: Cost,
    /// The cost that was asked for. Only arithmetic is taken further.
    horizon: Cost,
}

pub struct Descent<'a> {
    pub spine: Vec<Frame>,
    /// Where lists come from while the goal is the whole of the targets.
    pub part: Part,
    /// What the programs under this spine cost.
    cost: Cost,
    /// A learned search goes ahead only up to this cost, which falls to that of each program found.
    limit: &'a mut Cost,
    spare: Vec<Vec<Interval>>,
    sink: Sink<'a>,
}

impl<'a> Descent<'a> {
    pub fn run(
        bank: &mut Bank,
        cost: Cost,
        limit: &'a mut Cost,
        targets: &[Cell],
        budget: &mut Budget,
        sink: Sink<'a>,
    ) -> Result<(), Halt> {
        let part = if targets == bank.targets { Part::Promising } else { Part::All };
        let mut this = Self { spine: Vec::new(), part, cost, limit, spare: Vec::new(), sink };
        this.solve(bank, TableKind::Root, Class::closed(bank.output, cost), targets, budget)
    }

    pub(super) fn ahead(
        &mut self,
        further: Cost,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.cost += further;
        let result = if further == 0 || self.cost <= *self.limit { search(self) } else { Ok(()) };
        self.cost -= further;
        result
    }

    pub(super) fn solve(
        &mut self,
        bank: &mut Bank,
        place: TableKind,
        class: Class,
        targets: &[Cell],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (kind, base, horizon) = (class.kind, self.spine.len(), class.cost);
        let goal = |cost: Cost| Goal { place, kind, targets, base, banked: cost / 2 + 1, horizon };
        if class.kind == Type::List {
            return bank.grammar.outermost(class).iter().try_for_each(|(further, production)| {
                self.ahead(*further, |this| this.list(bank, &goal(horizon), production, budget))
            });
        }
        let wanted: Vec<_> = targets.iter().map(|&target| Interval::exactly(target)).collect();
        let dearest = if bank.grammar.reach == Reach::Learned { horizon * ARITHMETIC_PERCENT / 100 } else { horizon };
        (horizon..=dearest).try_for_each(|cost| {
            self.ahead(cost - horizon, |this| this.scalar(bank, &goal(cost), Class { cost, ..class }, &wanted, budget))
        })
    }

    pub(super) fn within(
        &mut self,
        frame: Frame,
        search: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.spine.push(frame);
        let result = search(self);
        self.spine.pop();
        result
    }

    /// Whether the spine reaches its target in one lane, given the value of its open argument.
    fn reaches(&self, bank: &mut Bank, goal: &Goal, lane: usize, mut cell: Cell) -> bool {
        for frame in self.spine[goal.base..].iter().rev() {
            let mut cells = bank.arguments(goal.place, lane, frame.op, frame.args, frame.hole);
            cells[frame.hole] = cell;
            cell = bank.apply(goal.place, lane, frame.op, cells);
        }
        match goal.kind {
            Type::List => cell != ERROR && bank.machine.items(cell) == bank.machine.items(goal.targets[lane]),
            _ => cell == goal.targets[lane],
        }
    }

    /// Closes the spine with a term, and reports the programs if they fit.
    pub(super) fn attempt(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        term: Term,
        id: Option<Id>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mark = bank.machine.heap.len();
        let fits = (0..goal.targets.len()).all(|lane| {
            let cell = match id {
                Some(id) => bank.table(goal.place).cell(id, lane),
                None => bank.value(goal.place, lane, term),
            };
            self.reaches(bank, goal, lane, cell)
        });
        bank.machine.heap.truncate(mark);
        bank.charge(3, budget)?;
        match id {
            _ if !fits => Ok(()),
            Some(id) => self.report(bank, bank.spellings(goal.place, id)?, budget),
            None => self.report(bank, bank.spellings_of(goal.place, term, None)?, budget),
        }
    }

    pub(super) fn report(&mut self, bank: &Bank, mut programs: Vec<Expr>, budget: &mut Budget) -> Result<(), Halt> {
        for frame in self.spine.iter().rev() {
            programs =
                bank.spellings_of(frame.place, Term::Call(frame.op, frame.args), Some((frame.hole, &programs)))?;
        }
        *self.limit = self.cost.min(*self.limit);
        budget.spend(50 * programs.len() as u64)?;
        programs.into_iter().try_for_each(|program| (self.sink)(program, budget))
    }

    pub(super) fn attempt_each(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        production: &Production,
        part: Part,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        bank.each_call(goal.place, production, part, None, budget, |bank, args, budget| {
            self.attempt(bank, goal, production.term(args), None, budget)
        })
    }

    pub(super) fn scalar(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        class: Class,
        wanted: &[Interval],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if class.cost <= goal.banked {
            return self.look_up(bank, goal, class, Part::All, wanted, budget);
        }
        // Many goals share a level of reductions, but the heaviest would serve one alone: it is not stored.
        let outermost = self.spine.is_empty();
        let lag = if bank.grammar.reach == Reach::Learned { REDUCTION_LAG } else { 0 };
        if !outermost && class.cost + lag <= goal.horizon {
            self.look_up(bank, goal, class, Part::Reductions, wanted, budget)?;
        }
        for production in bank.grammar.productions(class).iter() {
            match production.head.op() {
                Some(op) if op.is_scalar() => self.arithmetic(bank, goal, op, production, wanted, budget)?,
                _ if !outermost || class.cost > goal.horizon => {}
                Some(op @ Op::Access) => self.position(bank, goal, op, production, Part::Promising, budget)?,
                Some(Op::Index | Op::Length | Op::Count) if goal.targets.iter().any(|&target| target < 0) => {}
                None | Some(Op::Index | Op::Count) => self.attempt_each(bank, goal, production, Part::All, budget)?,
                _ if class.kind == Type::Bool => self.attempt_each(bank, goal, production, Part::All, budget)?,
                _ => self.attempt_each(bank, goal, production, Part::Promising, budget)?,
            }
        }
        Ok(())
    }

    fn look_up(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        class: Class,
        part: Part,
        wanted: &[Interval],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let level = bank.level(goal.place, class, part, budget)?;
        let mut consider = |bank: &mut Bank, id: Id, budget: &mut Budget| {
            let table = bank.table(goal.place);
            if table.row(id).iter().zip(wanted).all(|(&cell, wanted)| wanted.contains(cell)) {
                self.attempt(bank, goal, table.term(id), Some(id), budget)?;
            }
            bank.charge(1, budget)
        };
        let indexed = (SMALLEST_INDEXED_LEVEL..=LARGEST_INDEXED_LEVEL).contains(&level.ids.len());
        // Small numbers are the commonest, so of two equally narrow lanes the one far from zero is better.
        let selectivity = |&lane: &usize| (wanted[lane].width(), std::cmp::Reverse(wanted[lane].low.unsigned_abs()));
        let Some(lane) = (0..wanted.len().min(level.by_value.len())).min_by_key(selectivity).filter(|_| indexed) else {
            return level.ids.iter().try_for_each(|&id| consider(bank, id, budget));
        };
        bank.charge(if level.by_value[lane].get().is_none() { 2 * level.ids.len() as u64 } else { 5 }, budget)?;
        let index = level.by_value[lane].get_or_init(|| {
            let mut index: Vec<_> = level.ids.iter().map(|&id| (bank.table(goal.place).cell(id, lane), id)).collect();
            index.sort_unstable_by_key(|&(cell, _)| cell);
            index
        });
        let from = index.partition_point(|&(cell, _)| cell < wanted[lane].low);
        let within = index[from..].iter().take_while(|&&(cell, _)| cell <= wanted[lane].high);
        within.into_iter().try_for_each(|&(_, id)| consider(bank, id, budget))
    }

    fn arithmetic(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        op: Op,
        production: &Production,
        wanted: &[Interval],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let place = goal.place;
        let hole = (0..production.args.len()).max_by_key(|&position| production.args[position].cost).unwrap_or(0);
        let mut inner = self.spare.pop().unwrap_or_default();
        bank.each_call(place, production, Part::All, Some(hole), budget, |bank, args, budget| {
            inner.clear();
            let mut redundant = [true; 2];
            for (lane, wanted) in wanted.iter().enumerate() {
                let cells = bank.arguments(place, lane, op, args, hole);
                let Some(before) = wanted.before(op, hole, cells) else { break };
                let [keeps_hole, keeps_other] = wanted.passes_through(op, hole, cells);
                redundant = [redundant[0] && keeps_hole, redundant[1] && keeps_other];
                inner.push(before);
            }
            bank.charge(1 + inner.len() as u64, budget)?;
            if inner.len() < wanted.len() || redundant.contains(&true) {
                return Ok(());
            }
            self.within(Frame { place, op, args, hole }, |this| {
                this.scalar(bank, goal, production.args[hole], &inner, budget)
            })
        })?;
        self.spare.push(inner);
        Ok(())
    }

    /// `Take`, `Drop` and `Access`: a list has few positions, so each is tried, and the good ones become the goal.
    pub(super) fn position(
        &mut self,
        bank: &mut Bank,
        goal: &Goal,
        op: Op,
        production: &Production,
        part: Part,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if production.args[0].cost == 1 {
            return self.attempt_each(bank, goal, production, part, budget);
        }
        bank.each_call(TableKind::Root, production, part, Some(0), budget, |bank, args, budget| {
            self.within(Frame { place: TableKind::Root, op, args, hole: 0 }, |this| {
                let mut wanted = Vec::new();
                for lane in 0..goal.targets.len() {
                    let beyond = len(bank.table(TableKind::Root).cell(args[1], lane)) as i64 + 1;
                    bank.charge(3 * beyond as u64, budget)?;
                    let mut good = (-beyond..=beyond).filter(|&position| this.reaches(bank, goal, lane, position));
                    let Some(low) = good.next() else { return Ok(()) };
                    let unbounded = |end: i64| if end.abs() == beyond { end.signum() * i64::MAX } else { end };
                    wanted.push(Interval { low: unbounded(low), high: unbounded(good.next_back().unwrap_or(low)) });
                }
                this.scalar(bank, goal, production.args[0], &wanted, budget)
            })
        })
    }
}

//! Puts a list output together from parts that are found one by one: pieces laid end to end, strands that alternate,
//! or two branches. So it reaches programs that cost several times as much as any term in the bank.

use itertools::Itertools;

use super::Halt;
use super::bank::Bank;
use super::descend::{Descent, Sink};
use super::grammar::Class;
use super::join::{Join, Lanes, Piece, Pieces};
use super::table::{Id, Part, TableKind};
use crate::budget::Budget;
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR};
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

/// How many places a join tries: for all the examples, and for a branch.
const PLACES: usize = 250;
const BRANCH_PLACES: usize = 40;
/// Splitting the examples by a test is slow, so it is tried with this many tests, from this cost on, at every third.
const MOST_TESTS: usize = 128;
const FIRST_BRANCHING: Cost = 15;
const BRANCHING: Cost = 6;
const MOST_STRANDS: usize = 3;

pub struct Assembly {
    pieces: Pieces,
    /// The cheapest test for each way to split the examples, and the examples in which it holds.
    tests: Vec<(Id, Lanes)>,
    /// The ways to deal the output's items out in turn.
    braids: Vec<Vec<Strand>>,
}

struct Strand {
    targets: Vec<Cell>,
    searched: Cost,
    program: Option<Expr>,
}

impl Assembly {
    /// The outputs must be lists that a join can take.
    pub fn new(bank: &mut Bank) -> Self {
        let outputs = bank.targets.iter().map(|&target| bank.machine.items(target).to_vec()).collect_vec();
        let mut strand = |count: usize, first: usize| {
            let dealt = outputs.iter().map(|output| output.iter().skip(first).step_by(count).copied().collect_vec());
            Strand { targets: dealt.map(|items| bank.machine.store(&items)).collect(), searched: 0, program: None }
        };
        let counts = (2..=MOST_STRANDS).filter(|count| outputs.iter().all(|output| output.len() % count == 0));
        let braids = counts.map(|count| (0..count).map(|first| strand(count, first)).collect()).collect();
        Self { pieces: Pieces::new(outputs), tests: Vec::new(), braids }
    }

    /// Takes in the terms of one more cost, and reports the programs that they make possible. A join must cost less
    /// than `limit`, which falls to its cost.
    pub fn advance(
        &mut self,
        bank: &mut Bank,
        cost: Cost,
        limit: &mut Cost,
        budget: &mut Budget,
        sink: Sink,
    ) -> Result<(), Halt> {
        for kind in [Type::List, Type::Int] {
            let level = bank.level(TableKind::Root, Class::closed(kind, cost), Part::All, budget)?;
            self.pieces.extend(bank, &level.ids, budget)?;
        }
        if let Some(join) = self.pieces.join(self.pieces.all(), *limit, PLACES, budget)? {
            *limit = join.cost;
            sink(joined(bank, &join)?, budget)?;
        }
        for braid in &mut self.braids {
            // Once one strand is missing, the others need not be looked for.
            let strands = braid.iter_mut().map(|strand| strand.find(bank, cost, budget));
            if let Some(strands) = strands.collect::<Result<Option<_>, _>>()? {
                sink(interleaved(strands), budget)?;
            }
        }
        self.add_tests(bank, cost, budget)?;
        if cost >= FIRST_BRANCHING && (cost - FIRST_BRANCHING).is_multiple_of(3) {
            self.branch(bank, limit, budget, sink)?;
        }
        Ok(())
    }

    fn add_tests(&mut self, bank: &mut Bank, cost: Cost, budget: &mut Budget) -> Result<(), Halt> {
        let all = self.pieces.all();
        for &test in &bank.level(TableKind::Root, Class::closed(Type::Bool, cost), Part::All, budget)?.ids {
            let row = bank.table(TableKind::Root).row(test);
            let holds = row.iter().rev().fold(0, |lanes: Lanes, &cell| lanes << 1 | Lanes::from(cell == 1));
            let is_new = |known: Lanes| holds != known && holds != all & !known;
            if self.tests.len() < MOST_TESTS
                && !row.contains(&ERROR)
                && is_new(0)
                && self.tests.iter().all(|test| is_new(test.1))
            {
                self.tests.push((test, holds));
            }
        }
        Ok(())
    }

    /// Looks for a test for which the examples on each side have a join.
    fn branch(&mut self, bank: &Bank, limit: &mut Cost, budget: &mut Budget, sink: Sink) -> Result<(), Halt> {
        for &(test, holds) in &self.tests {
            let mut cost = BRANCHING + bank.table(TableKind::Root).class(test).cost;
            let mut branches = [None, None];
            let sides = branches.iter_mut().zip([holds, self.pieces.all() & !holds]);
            // The side with more examples fails sooner.
            for (branch, side) in sides.sorted_by_key(|(_, side)| side.count_zeros()) {
                let left = limit.saturating_sub(cost);
                let Some(join) = self.pieces.join(side, left, BRANCH_PLACES, budget)? else { break };
                cost += join.cost;
                *branch = Some(joined(bank, &join)?);
            }
            if let [Some(then), Some(otherwise)] = branches {
                *limit = cost;
                sink(Expr::call(Op::Choose, [spelled(bank, test)?, then, otherwise]), budget)?;
            }
        }
        Ok(())
    }
}

impl Strand {
    fn find(&mut self, bank: &mut Bank, dearest: Cost, budget: &mut Budget) -> Result<Option<Expr>, Halt> {
        while self.program.is_none() && self.searched < dearest {
            Descent::run(bank, self.searched + 1, &mut { Cost::MAX }, &self.targets, budget, &mut |program, _| {
                self.program = self.program.take().into_iter().chain([program]).min_by_key(Expr::weight);
                Ok(())
            })?;
            self.searched += 1;
        }
        Ok(self.program.clone())
    }
}

fn spelled(bank: &Bank, id: Id) -> Result<Expr, Halt> {
    bank.spellings(TableKind::Root, id)?.into_iter().min_by_key(Expr::weight).ok_or(Halt::Full)
}

fn joined(bank: &Bank, join: &Join) -> Result<Expr, Halt> {
    let piece = |piece: &Piece| match *piece {
        Piece::Term(id) if bank.table(TableKind::Root).class(id).kind == Type::List => spelled(bank, id),
        Piece::Term(id) => Ok(Expr::call(Op::Singleton, [spelled(bank, id)?])),
        Piece::Literal(item) => Ok(Expr::call(Op::Singleton, [Expr::Int(item)])),
    };
    let pieces: Vec<Expr> = join.pieces.iter().map(piece).try_collect()?;
    let joined = pieces.into_iter().rev().reduce(|rest, first| Expr::call(Op::Concat, [first, rest]));
    Ok(joined.unwrap_or(Expr::call(Op::Empty, [])))
}

/// The first item of each strand, then the second, and so on: item by item if all map one list, or else by position.
fn interleaved(strands: Vec<Expr>) -> Expr {
    let as_map = |strand: &Expr| match strand {
        Expr::Call(Op::Map, args) => (args[0].clone(), args[1].clone()),
        _ => (Expr::Var(0), strand.clone()),
    };
    let (bodies, sources): (Vec<_>, Vec<_>) = strands.iter().map(as_map).unzip();
    if sources.iter().all_equal() {
        return Expr::call(Op::FlatMap, [Expr::list(bodies.into_iter()), sources[0].clone()]);
    }
    let positions = Expr::call(Op::Range, [Expr::Int(0), Expr::call(Op::Length, [sources[0].clone()])]);
    let items = strands.into_iter().map(|strand| Expr::call(Op::Access, [Expr::Var(0), strand]));
    Expr::call(Op::FlatMap, [Expr::list(items), positions])
}

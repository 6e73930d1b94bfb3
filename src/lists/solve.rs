//! Finds a light program that fits a task.
//!
//! One search runs with three grammars: the complete one knows when nothing lighter exists, the common one gets a little
//! further, and the learned one much further. They take turns, which are dealt by work units so that the answer does
//! not depend on the load.

use std::time::{Duration, Instant};

use itertools::{Itertools, chain};

use super::constants;
use super::enumerate::{Enumerator, Halt, Reach};
use super::interpret::{Value, run};
use super::library::{Cost, Prior};
use super::mutate::{cuts, survivors};
use super::op::{CONSTANTS, Op, Type};
use super::parse::{MAX_NODES, parse_program};
use super::policy::{Policy, PolicySearch};
use super::program::Expr;
use super::task::{Example, Task, first_failure, longest_list_searched};
use crate::budget::{Budget, Stop};

/// A search by weight runs on this many examples, and gets another whenever a program fails it.
const FIRST_EXAMPLES: usize = 6;
/// Examples of about this many numbers go first: short ones are quick to run, but the very shortest tell too little.
const HANDIEST_SIZE: usize = 16;
/// The work spent looking for a lighter program after the first: about 0.15 s, or more if that may fit by chance.
const POLISHING: u64 = 15_000_000;
const POLISHING_IN_DOUBT: u64 = 5 * POLISHING;
/// How many programs of one weight are compared, and how many spellings of each.
const TIES: usize = 300;
const SPELLINGS: usize = 16;
/// Where searching ends, by weight and by learned cost.
const HEAVIEST: Cost = 22;
const DEAREST: Cost = 48;
/// About where searching by weight runs out of time.
const WITHIN_REACH: u32 = 14;
/// The work that a first turn is expected to take.
const SHORTEST_TURN: u64 = 2000;
/// A turn that takes this many times what was expected is paused.
const OVERRUN: u64 = 3;

#[derive(Default)]
pub struct Solver<'a> {
    /// If given, no other constant is tried.
    pub only_constants: Option<&'a [i64]>,
    pub prior: Prior<'a>,
    pub policy: Option<Policy<'a>>,
    /// The policy's part of the work. At 100 it runs alone.
    pub policy_percent: u64,
}

#[derive(Debug, Default)]
pub struct Solved {
    /// Programs that fit, best first.
    pub programs: Vec<Expr>,
    ranks: Vec<Rank>,
    /// No program of up to this weight fits, of those that hold only `constants` and make no list over `longest_list`.
    pub checked_weight: u32,
    pub constants: Vec<i64>,
    pub longest_list: usize,
    /// The time to the first program.
    pub first_after: Option<Duration>,
    pub stopped: Option<Stop>,
}

impl Solved {
    /// Whether no lighter program than the best one exists.
    pub fn is_lightest(&self) -> bool {
        self.programs.first().is_some_and(|best| best.weight() <= self.checked_weight + 1)
    }

    fn add(&mut self, program: &Expr, stated: &[i64]) {
        let plain = folded(program).tidied();
        let rank = Rank::of(program, stated).min(Rank::of(&plain, stated));
        if !self.programs.contains(&plain) {
            let place = self.ranks.partition_point(|&known| known <= rank);
            self.programs.insert(place, plain);
            self.ranks.insert(place, rank);
            self.programs.truncate(TIES);
            self.ranks.truncate(TIES);
        }
    }
}

/// Orders the programs that fit, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The weight, with a surcharge on what is uncommon: there is so much of that, that some fits by chance.
    unlikelihood: u32,
    /// An exercise seldom has an input that does not matter.
    unused_inputs: u32,
    surcharge: u32,
    /// Of two bounds that fit, the one nearer to zero is likelier meant.
    constants: u64,
}

impl Rank {
    fn of(program: &Expr, stated: &[i64]) -> Self {
        let rarity = |value: i64| match value {
            _ if CONSTANTS.contains(&value) || stated.contains(&value) => 0,
            5..=10 | 20 | 50 | 100 => 1,
            _ => value.unsigned_abs().ilog2().div_ceil(2).max(3),
        };
        // A further test adds few programs, and so does `Abs`. The rest of the wider language adds many.
        let is_prolific = |op: &Op| !op.is_common() && op.result() != Type::Bool && *op != Op::Abs;
        let operations = program.operations().filter(is_prolific).unique().count() as u32;
        // A running result that ignores its item, or the result so far, only repeats a number. Whoever
        // has the wider language writes that out.
        let is_trick =
            |node: &&Expr| node.op().map(Op::lenient) == Some(Op::Accumulate) && node.args()[0].vars() & 3 != 3;
        let tricks = program.nodes().filter(is_trick).filter(|_| operations > 0).count() as u32;
        let surcharge = operations + 4 * tricks + program.constants().unique().map(rarity).sum::<u32>();
        Self {
            unlikelihood: program.weight() + surcharge,
            unused_inputs: program.inputs().count_zeros(),
            surcharge,
            constants: program.constants().map(i64::unsigned_abs).fold(0, u64::saturating_add),
        }
    }
}

/// One search, as the dealer of turns sees it.
struct Contender {
    search: Search,
    /// Its part of the work, relative to the others.
    share: u64,
    spent: u64,
    /// What its next turn is expected to cost.
    next_turn: u64,
}

/// Each is set up on its first turn, which an easy task never gets to.
enum Search {
    /// With the cost that comes next.
    Enumerating(Reach, Option<Box<Enumerator>>, Cost),
    Policy(Option<Box<PolicySearch>>),
}

impl Solver<'_> {
    pub fn solve(&mut self, task: &Task, budget: &mut Budget) -> Solved {
        let mut examples = task.examples().to_vec();
        examples.sort_by_key(|example| example.size().abs_diff(HANDIEST_SIZE));
        let constants = match self.only_constants {
            Some(only) => only.to_vec(),
            None => chain!(CONSTANTS, task.stated.clone(), constants::evident(&examples)).unique().collect(),
        };
        let used = FIRST_EXAMPLES.min(examples.len());
        let solved = Solved { constants, longest_list: longest_list_searched(&examples[..used]), ..Solved::default() };
        let mut judge = Judge { task, examples, used, started: Instant::now(), solved };
        let stopped = self.take_turns(&mut judge, budget).err();
        Solved { stopped, ..judge.solved }
    }

    fn contenders(&self, task: &Task) -> Vec<Contender> {
        let len = |value: &Value| (value.kind() == Type::List).then(|| value.items().len());
        // No common operation makes a list longer.
        let lengthens = task.examples().iter().any(|each| len(&each.output) > each.inputs.iter().filter_map(len).max());
        let percent = if self.policy.is_some() { self.policy_percent.min(100) } else { 0 };
        // A search that starts in debt lets the first settle an easy task alone.
        let contender = |search, share, spent| Contender { search, share, spent, next_turn: SHORTEST_TURN };
        let all = [
            contender(Search::Enumerating(Reach::Complete, None, 1), 100 - percent, 0),
            contender(
                Search::Enumerating(Reach::Common, None, 1),
                if lengthens { 0 } else { 4 * (100 - percent) },
                50_000,
            ),
            contender(Search::Enumerating(Reach::Learned, None, 1), 10 * (100 - percent), 100_000),
            contender(Search::Policy(None), 15 * percent, 0),
        ];
        all.into_iter().filter(|contender| contender.share > 0).collect()
    }

    /// Runs until the best program is settled.
    fn take_turns(&mut self, judge: &mut Judge, budget: &mut Budget) -> Result<(), Stop> {
        let (mut contenders, mut polish_from) = (self.contenders(judge.task), None);
        loop {
            if let Some(best) = judge.solved.ranks.first().map(|rank| rank.unlikelihood) {
                let allowance = if judge.may_be_chance(best) { POLISHING_IN_DOUBT } else { POLISHING };
                let left = (*polish_from.get_or_insert(budget.spent()) + allowance).saturating_sub(budget.spent());
                contenders.retain(|each| each.next_turn <= left && each.search.can_improve_on(best, &judge.solved));
            }
            // Whose turn would end first, if each search ran all the time at a speed set by its share.
            let ends_at = |each: &Contender| (each.spent + each.next_turn) * 100 / each.share;
            let Some(next) = contenders.iter().position_min_by_key(ends_at) else { return Ok(()) };
            let (before, examples_used) = (budget.spent(), judge.used);
            let outcome = self.take_turn(&mut contenders[next], judge, budget);
            contenders[next].spent += budget.spent() - before;
            if judge.used > examples_used {
                for (index, contender) in contenders.iter_mut().enumerate() {
                    contender.start_again(index == next);
                }
            }
            match outcome {
                Ok(()) | Err(Halt::ByCaller) => {}
                Err(Halt::Budget(_)) => budget.poll()?,
                Err(Halt::Full) => drop(contenders.remove(next)),
            }
        }
    }

    fn take_turn(&mut self, contender: &mut Contender, judge: &mut Judge, budget: &mut Budget) -> Result<(), Halt> {
        let Search::Enumerating(reach, enumerator, cost) = &mut contender.search else {
            return self.take_policy_turn(contender, judge, budget);
        };
        let enumerator = enumerator.get_or_insert_with(|| Box::new(self.enumerator(*reach, judge)));
        let (before, mut fits) = (budget.spent(), 0);
        let searched = budget.capped(OVERRUN * contender.next_turn, |budget| {
            enumerator.each_fit(*cost, budget, |program, budget| {
                fits += 1;
                judge.hear(program, budget)?;
                if fits < TIES { Ok(()) } else { Err(Halt::Full) }
            })
        });
        // Each weight takes about four times the work of the one before, and each bit twice.
        let (growth, last) = if *reach == Reach::Learned { (2, DEAREST) } else { (4, HEAVIEST) };
        contender.next_turn = (budget.spent() - before).max(SHORTEST_TURN) * if searched.is_ok() { growth } else { 1 };
        searched?;
        if *reach == Reach::Complete && fits == 0 {
            judge.solved.checked_weight = judge.solved.checked_weight.max(*cost);
        }
        *cost += 1;
        if *cost <= last { Ok(()) } else { Err(Halt::Full) }
    }

    fn enumerator(&self, reach: Reach, judge: &Judge) -> Enumerator {
        let (used, rest) = judge.examples.split_at(judge.used);
        let enumerator = match reach {
            Reach::Complete => Enumerator::complete(used, &judge.solved.constants),
            Reach::Common => Enumerator::common(used, self.only_constants.unwrap_or(&CONSTANTS)),
            // It takes only the first few, so those that a program has failed go first.
            Reach::Learned => {
                let examples = used.iter().rev().chain(rest).cloned().collect_vec();
                Enumerator::learned(&examples, self.only_constants, &self.prior)
            }
        };
        enumerator.with_spelling_limit(SPELLINGS)
    }

    fn take_policy_turn(
        &mut self,
        contender: &mut Contender,
        judge: &mut Judge,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (Search::Policy(search), Some(policy)) = (&mut contender.search, &mut self.policy) else {
            return Err(Halt::Full);
        };
        let (examples, constants) = (&judge.examples[..judge.used], self.only_constants.unwrap_or(&CONSTANTS));
        let search = match search {
            Some(search) => search,
            None => search.insert(Box::new(PolicySearch::new(examples, constants, policy.library, 0, budget)?)),
        };
        search.round(policy, budget)?.into_iter().try_for_each(|program| judge.hear(program, budget))
    }
}

impl Contender {
    /// With one more example. The learned search has more of them, and starts again only for its own failures.
    fn start_again(&mut self, has_failed: bool) {
        self.search = match self.search {
            Search::Enumerating(Reach::Learned, ..) if !has_failed => return,
            Search::Enumerating(reach, ..) => Search::Enumerating(reach, None, 1),
            Search::Policy(_) => Search::Policy(None),
        };
        self.next_turn = SHORTEST_TURN;
    }
}

impl Search {
    fn can_improve_on(&self, best: u32, solved: &Solved) -> bool {
        match self {
            // A light program with rare constants may still lose to the first that this search finds.
            Self::Enumerating(Reach::Complete, _, weight) => {
                *weight <= solved.programs[0].weight().max(best.min(solved.checked_weight + 1))
            }
            Self::Enumerating(Reach::Common, _, weight) => *weight <= best && best > solved.checked_weight + 1,
            Self::Enumerating(Reach::Learned, search, cost) => {
                !solved.is_lightest() && search.as_ref().is_none_or(|search| search.may_improve_at(*cost))
            }
            Self::Policy(_) => false,
        }
    }
}

/// Holds programs that fit the examples in use to the rest.
struct Judge<'a> {
    task: &'a Task,
    examples: Vec<Example>,
    used: usize,
    started: Instant,
    solved: Solved,
}

impl Judge<'_> {
    /// Whether the best program, of this unlikelihood, is large for the numbers that it had to get right.
    fn may_be_chance(&self, best: u32) -> bool {
        /// Below the reach of the searches by weight, one number vouches for about this much weight.
        const WEIGHT_PER_NUMBER: u32 = 3;
        let numbers = self.examples.iter().map(|example| example.output.items().len() as u32).sum::<u32>();
        // Each branch has to fit only some of the examples.
        let branches = self.solved.programs[0].op().is_some_and(Op::is_conditional);
        best > WITHIN_REACH.min(WEIGHT_PER_NUMBER * numbers).max(if branches { 0 } else { numbers })
    }

    /// Keeps the program if it can be used. If it fails an example that the searches did not have, that one comes
    /// into use, and the search is halted.
    fn hear(&mut self, mut program: Expr, budget: &mut Budget) -> Result<(), Halt> {
        if let Some(failed) = first_failure(&program, &self.examples, budget)? {
            // The searches may pass a program that the interpreter finds too slow.
            if failed < self.used {
                return Ok(());
            }
            self.examples.swap(self.used, failed);
            self.used += 1;
            return Err(Halt::ByCaller);
        }
        // `/run` must take whatever is returned.
        let names = self.task.names();
        if program.weight() > HEAVIEST
            && (program.nodes().count() > MAX_NODES || parse_program(&program.text(names), names).is_err())
        {
            return Ok(());
        }
        self.solved.first_after.get_or_insert_with(|| self.started.elapsed());
        loop {
            self.solved.add(&program, &self.task.stated);
            // Only the complete search never leaves in a part that does nothing.
            let may_be_padded = program.weight() > self.solved.checked_weight + 1;
            let cuts = if may_be_padded { cuts(&program, &self.task.input_types()) } else { Vec::new() };
            match survivors(cuts, &self.examples, budget)?.into_iter().min_by_key(Expr::weight) {
                Some(lighter) => program = lighter,
                None => return Ok(()),
            }
        }
    }
}

/// Writes each integer that is computed from constants alone as one constant.
fn folded(program: &Expr) -> Expr {
    let Expr::Call(op, args) = program else { return program.clone() };
    match (program.inputs() == 0 && program.vars() == 0).then(|| run(program, &[])) {
        Some(Ok(Value::Int(value))) => Expr::Int(value),
        _ => Expr::Call(*op, args.iter().map(folded).collect()),
    }
}

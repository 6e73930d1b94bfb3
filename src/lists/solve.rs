//! Finds a light program that fits a task, sharing the work among several searches.
//!
//! Turns are dealt by work units, so the answer does not depend on the load.

use std::time::{Duration, Instant};

use itertools::{Itertools, chain};

use super::constants;
use super::enumerate::{Enumerator, Halt, Reach};
use super::guided::Guided;
use super::interpret::{Value, run};
use super::library::Library;
use super::mutate::{cuts, survivors};
use super::op::{CONSTANTS, Op, Type};
use super::parse::{MAX_NODES, parse_program};
use super::pipeline::Pipelines;
use super::policy::{Policy, PolicySearch};
use super::program::Expr;
use super::task::{Example, Task, first_failure, longest_list_searched};
use crate::budget::{Budget, Stop};

/// Most searches run on this many examples, and get another whenever a program fails it.
const FIRST_EXAMPLES: usize = 6;
/// Examples of about this many numbers go first: short ones are quick to run, but the very shortest tell too little.
const HANDIEST_SIZE: usize = 16;
/// The work spent looking for a lighter program after the first: about 0.15 s, or more if that may fit by chance.
const POLISHING: u64 = 15_000_000;
const POLISHING_IN_DOUBT: u64 = 5 * POLISHING;
/// How many programs of one weight are compared, and how many spellings of each.
const TIES: usize = 300;
const SPELLINGS: usize = 16;
const HEAVIEST: u32 = 22;
/// About where searching by weight runs out of time.
const WITHIN_REACH: u32 = 14;
/// The work of a search's first turn, and of any turn of one that can pause anywhere.
const SHORTEST_TURN: u64 = 2000;
const FIXED_TURN: u64 = 400_000;
/// How many times the work of a turn by weight, and of a guided turn, exceeds that of the one before.
const GROWTH_BY_WEIGHT: u64 = 4;
const GROWTH_BY_COST: u64 = 2;
/// A turn by weight that takes this many times what was expected is paused.
const OVERRUN: u64 = 3;
/// The policy's lists that are likelier than this start pipelines, with their chance scaled to the pipelines' own.
const ADOPTED_FROM: f32 = 0.1;
const ADOPTED_SCALE: f32 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    ByWeight(Reach),
    Guided,
    Pipelines,
    Policy,
}

struct Allotment {
    method: Method,
    /// Its part of the work, relative to the others.
    share: u64,
    /// Work that it is charged at the start, so that the others settle an easy task before it is set up.
    handicap: u64,
}

const ALLOTMENTS: [Allotment; 6] = [
    Allotment { method: Method::ByWeight(Reach::Complete), share: 1, handicap: 0 },
    Allotment { method: Method::ByWeight(Reach::Common), share: 5, handicap: 50_000 },
    Allotment { method: Method::ByWeight(Reach::Natural), share: 3, handicap: 100_000 },
    Allotment { method: Method::ByWeight(Reach::Conditional), share: 1, handicap: 300_000 },
    Allotment { method: Method::Guided, share: 6, handicap: 100_000 },
    Allotment { method: Method::Pipelines, share: 5, handicap: 900_000 },
];

pub struct Solver<'a> {
    /// If given, no other constant is tried.
    pub only_constants: Option<&'a [i64]>,
    pub library: &'a Library,
    pub policy: Option<Policy<'a>>,
    /// The policy's part of the work. At 100 it runs alone.
    pub policy_percent: u64,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self { only_constants: None, library: Library::empty(), policy: None, policy_percent: 0 }
    }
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
        let surcharge = operations + program.constants().unique().map(rarity).sum::<u32>();
        Self {
            unlikelihood: program.weight() + surcharge,
            unused_inputs: program.inputs().count_zeros(),
            surcharge,
            constants: program.constants().map(i64::unsigned_abs).fold(0, u64::saturating_add),
        }
    }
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

    /// Runs until the best program is settled.
    fn take_turns(&mut self, judge: &mut Judge, budget: &mut Budget) -> Result<(), Stop> {
        let (mut contenders, mut state, mut polish_from) = (self.contenders(judge.task), State::default(), None);
        loop {
            if let Some(best) = judge.solved.ranks.first().map(|rank| rank.unlikelihood) {
                let allowance = if judge.may_be_chance(best) { POLISHING_IN_DOUBT } else { POLISHING };
                let left = (*polish_from.get_or_insert(budget.spent()) + allowance).saturating_sub(budget.spent());
                contenders.retain(|each| each.next_turn <= left && each.can_improve_on(best, &judge.solved, &state));
            }
            let Some(next) = (0..contenders.len()).min_by_key(|&at| contenders[at].turn_ends_at()) else {
                return Ok(());
            };
            let (contender, before) = (&mut contenders[next], budget.spent());
            let outcome = self.take_turn(contender, &mut state, judge, budget);
            contender.spent += budget.spent() - before;
            match outcome {
                Ok(()) => {}
                Err(Halt::Budget(_)) => budget.poll()?,
                Err(Halt::Full) => drop(contenders.remove(next)),
                // The judge has brought in another example. The guided search starts again only for its own failures.
                Err(Halt::Satisfied) => {
                    (state.pipelines, state.policy) = (None, None);
                    contenders.iter_mut().for_each(Contender::start_again);
                }
            }
        }
    }

    fn contenders(&self, task: &Task) -> Vec<Contender> {
        let len = |value: &Value| (value.kind() == Type::List).then(|| value.items().len());
        let lengthens = task.examples().iter().any(|each| len(&each.output) > each.inputs.iter().filter_map(len).max());
        let can_fit = |method| match method {
            Method::ByWeight(Reach::Complete) | Method::Guided => true,
            // The others have no operation that makes a list longer.
            _ if lengthens => false,
            Method::ByWeight(Reach::Conditional) => task.output_type() == Type::List,
            _ => true,
        };
        let percent = if self.policy.is_some() { self.policy_percent.min(100) } else { 0 };
        let others = ALLOTMENTS.map(|each| Allotment { share: each.share * (100 - percent), ..each });
        let policy = Allotment {
            method: Method::Policy,
            share: ALLOTMENTS.iter().map(|each| each.share * percent).sum(),
            handicap: 0,
        };
        others
            .into_iter()
            .chain([policy])
            .filter(|each| each.share > 0 && can_fit(each.method))
            .map(Contender::new)
            .collect()
    }

    fn take_turn(
        &mut self,
        contender: &mut Contender,
        state: &mut State,
        judge: &mut Judge,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (before, examples) = (budget.spent(), &judge.examples[..judge.used]);
        let common_constants = self.only_constants.unwrap_or(&CONSTANTS);
        match contender.method {
            Method::ByWeight(reach) => {
                let constants = if reach == Reach::Complete { &judge.solved.constants } else { common_constants };
                let new = || Box::new(Enumerator::new(examples, constants, reach).with_spelling_limit(SPELLINGS));
                let (enumerator, weight, mut fits) =
                    (contender.enumerator.get_or_insert_with(new), contender.weight, 0);
                let searched = budget.capped(OVERRUN * contender.next_turn, |budget| {
                    enumerator.each_fit(weight, budget, |program, budget| {
                        judge.accept(program, budget)?;
                        fits += 1;
                        if fits < TIES { Ok(()) } else { Err(Halt::Full) }
                    })
                });
                contender.next_turn = (budget.spent() - before).max(SHORTEST_TURN);
                searched?;
                if reach == Reach::Complete && fits == 0 {
                    judge.solved.checked_weight = judge.solved.checked_weight.max(weight);
                }
                (contender.weight, contender.next_turn) = (weight + 1, contender.next_turn * GROWTH_BY_WEIGHT);
                if weight < HEAVIEST { Ok(()) } else { Err(Halt::Full) }
            }
            Method::Guided => {
                if state.guided.is_none() {
                    // It takes only the first few, so those that a program has failed go first.
                    let mut examples = judge.examples.clone();
                    examples[..judge.used].reverse();
                    state.guided = Guided::new(&examples, self.only_constants, self.library);
                }
                let programs = state.guided.as_mut().ok_or(Halt::Full)?.advance(budget)?;
                contender.next_turn = (budget.spent() - before).max(SHORTEST_TURN) * GROWTH_BY_COST;
                let accepted = programs.into_iter().try_for_each(|program| judge.accept(program, budget));
                if accepted == Err(Halt::Satisfied) {
                    (state.guided, contender.next_turn) = (None, SHORTEST_TURN);
                }
                accepted
            }
            Method::Pipelines => {
                if state.pipelines.is_none() {
                    state.pipelines = Pipelines::new(examples, common_constants);
                    budget.spend(FIXED_TURN / 2)?;
                }
                let pipelines = state.pipelines.as_mut().ok_or(Halt::Full)?;
                let program = budget.capped(FIXED_TURN, |budget| pipelines.next_fit(budget))?.ok_or(Halt::Full)?;
                judge.accept(program, budget)
            }
            Method::Policy => {
                let policy = self.policy.as_mut().ok_or(Halt::Full)?;
                let explorer = match &mut state.policy {
                    Some(explorer) => explorer,
                    none => none.insert(PolicySearch::new(examples, common_constants, policy.library, 0, budget)?),
                };
                let finds = explorer.round(policy, budget)?;
                // The policy is slow but sees the output, and the pipelines are fast but blind to it.
                for (list, chance) in finds.lists.into_iter().filter(|&(_, chance)| chance > ADOPTED_FROM) {
                    state
                        .pipelines
                        .iter_mut()
                        .for_each(|pipelines| pipelines.adopt(list.clone(), chance * ADOPTED_SCALE));
                    budget.spend(10 * examples.iter().map(Example::size).sum::<usize>() as u64)?;
                }
                finds.fits.into_iter().try_for_each(|program| judge.accept(program, budget))
            }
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

    fn accept(&mut self, mut program: Expr, budget: &mut Budget) -> Result<(), Halt> {
        if let Some(failed) = first_failure(&program, &self.examples, budget)? {
            // The searches may pass a program that the interpreter finds too slow.
            if failed < self.used {
                return Ok(());
            }
            self.examples.swap(self.used, failed);
            self.used += 1;
            return Err(Halt::Satisfied);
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

/// Each search is set up on its first turn, which an easy task never gets to.
#[derive(Default)]
struct State {
    guided: Option<Guided>,
    pipelines: Option<Pipelines>,
    policy: Option<PolicySearch>,
}

/// One search, as the dealer of turns sees it.
struct Contender {
    method: Method,
    share: u64,
    spent: u64,
    /// What its next turn is expected to cost.
    next_turn: u64,
    /// For a search by weight: its bank, and the next weight.
    enumerator: Option<Box<Enumerator>>,
    weight: u32,
}

impl Contender {
    fn new(Allotment { method, share, handicap }: Allotment) -> Self {
        let next_turn = if matches!(method, Method::Pipelines | Method::Policy) { FIXED_TURN } else { SHORTEST_TURN };
        Self { method, share, spent: handicap, next_turn, enumerator: None, weight: 1 }
    }

    fn start_again(&mut self) {
        if self.enumerator.take().is_some() {
            (self.weight, self.next_turn) = (1, SHORTEST_TURN);
        }
    }

    /// When its next turn would end, if each search ran all the time at a speed set by its share.
    fn turn_ends_at(&self) -> u64 {
        (self.spent + self.next_turn) * 100 / self.share
    }

    fn can_improve_on(&self, best: u32, solved: &Solved, state: &State) -> bool {
        match self.method {
            Method::ByWeight(Reach::Complete) => self.weight <= solved.programs[0].weight(),
            Method::ByWeight(_) => self.weight <= best && best > solved.checked_weight + 1,
            _ if solved.is_lightest() => false,
            Method::Guided => state.guided.as_ref().is_none_or(Guided::may_improve),
            Method::Pipelines => best > WITHIN_REACH,
            Method::Policy => false,
        }
    }
}

//! Finds a light program that fits a task, sharing the work among several searches.
//!
//! Turns are dealt by work units, so the answer does not depend on the load.

use std::time::{Duration, Instant};

use super::enumerate::{Enumerator, Halt, Reach};
use super::mutate::{cuts, survivors};
use super::op::{CONSTANTS, Type};
use super::pipeline::Pipelines;
use super::policy::{Policy, PolicySearch};
use super::program::Expr;
use super::task::{Example, Task, first_failure};
use crate::budget::{Budget, Stop};

/// The searches run on this many examples, and get another whenever a program fails it.
const FIRST_EXAMPLES: usize = 6;
/// The work spent looking for a lighter program after the first: about 0.15 s.
const POLISHING: u64 = 15_000_000;
/// How many programs of one weight are compared.
const TIES: usize = 300;
const HEAVIEST: u32 = 22;
/// About where searching by weight runs out of time.
const WITHIN_REACH: u32 = 14;
const TURN: u64 = 400_000;

pub struct Solver<'a> {
    pub constants: &'a [i64],
    pub policy: Option<Policy<'a>>,
    /// The policy's part of the work. At 100 it runs alone.
    pub policy_percent: u64,
}

impl Default for Solver<'_> {
    /// Enumeration alone.
    fn default() -> Self {
        Self { constants: &CONSTANTS, policy: None, policy_percent: 0 }
    }
}

#[derive(Debug, Default)]
pub struct Solved {
    /// Programs that fit, best first.
    pub programs: Vec<Expr>,
    /// No program of up to this weight fits.
    pub checked_weight: u32,
    /// The time to the first program.
    pub first_after: Option<Duration>,
    pub stopped: Option<Stop>,
}

impl Solved {
    /// Whether no lighter program than the best one exists.
    pub fn is_lightest(&self) -> bool {
        self.programs.first().is_some_and(|best| best.weight() <= self.checked_weight + 1)
    }

    /// Lighter is better. Of equals, an exercise more likely means the one that ignores fewer of its inputs.
    fn add(&mut self, program: Expr) {
        let rank = |program: &Expr| (program.weight(), program.inputs().count_zeros());
        if !self.programs.contains(&program) {
            self.programs.insert(self.programs.partition_point(|known| rank(known) <= rank(&program)), program);
            self.programs.truncate(TIES);
        }
    }
}

impl Solver<'_> {
    pub fn solve(&mut self, task: &Task, budget: &mut Budget) -> Solved {
        let mut examples = task.examples().to_vec();
        // Short examples are quick to run, but the very shortest tell too little.
        examples.sort_by_key(|example| example.size().abs_diff(16));
        let used = FIRST_EXAMPLES.min(examples.len());
        let mut judge =
            Judge { types: task.input_types(), examples, used, started: Instant::now(), solved: Solved::default() };
        let mut searched = Ok(());
        let mut used = 0;
        while searched.is_ok() && used < judge.used && !task.is_unsolvable() {
            used = judge.used;
            searched = self.search(&mut judge, budget);
        }
        Solved { stopped: searched.err(), ..judge.solved }
    }

    /// Runs until the best program is settled, or the judge brings in another example.
    fn search(&mut self, judge: &mut Judge, budget: &mut Budget) -> Result<(), Stop> {
        let examples = judge.examples[..judge.used].to_vec();
        let evidence: usize = examples.iter().map(|example| example.output.items().len()).sum();
        let mut searches = self.searches(&examples);
        let mut shared = Shared { examples, pipelines: None, policy: None };
        let mut polish_from = None;
        loop {
            if let Some(best) = judge.solved.programs.first().map(Expr::weight) {
                // A program with more parts than the outputs have numbers may well fit by chance.
                let allowance = if best > WITHIN_REACH.max(evidence as u32) { 5 * POLISHING } else { POLISHING };
                let left = (*polish_from.get_or_insert(budget.spent()) + allowance).saturating_sub(budget.spent());
                searches.retain(|search| search.next_turn <= left && search.can_improve_on(best, &judge.solved));
            }
            let Some(next) = (0..searches.len()).min_by_key(|&at| searches[at].turn_ends_at()) else { return Ok(()) };
            let (search, before) = (&mut searches[next], budget.spent());
            let outcome =
                budget.capped(3 * search.next_turn, |budget| self.take_turn(search, &mut shared, judge, budget));
            search.spent += budget.spent() - before;
            match outcome {
                Ok(()) => {}
                Err(Halt::Budget(_)) => budget.poll()?,
                Err(Halt::Full) => drop(searches.remove(next)),
                Err(Halt::Satisfied) => return Ok(()),
            }
        }
    }

    fn searches(&self, examples: &[Example]) -> Vec<Search> {
        let guided = if self.policy.is_some() { self.policy_percent.min(100) } else { 0 };
        let by_weight = |reach| {
            let enumerator = Box::new(Enumerator::new(examples, self.constants, reach).with_spelling_limit(16));
            Method::ByWeight { enumerator, weight: 1, reach }
        };
        let gives_lists = examples[0].output.kind() == Type::List;
        // Each has a share of the work, and a head start that it gives the others, who settle an easy task sooner.
        let methods = [
            (by_weight(Reach::Complete), 3 * (100 - guided), 0),
            (by_weight(Reach::Natural), 3 * (100 - guided), 100_000),
            (by_weight(Reach::Conditional), u64::from(gives_lists) * (100 - guided), 300_000),
            (Method::Pipelines, 6 * (100 - guided), 900_000),
            (Method::Policy, 13 * guided, 0),
        ];
        let search = |(method, share, spent)| {
            let next_turn = if matches!(method, Method::ByWeight { .. }) { 2000 } else { TURN };
            (share > 0).then_some(Search { method, share, spent, next_turn })
        };
        methods.into_iter().filter_map(search).collect()
    }

    fn take_turn(
        &mut self,
        search: &mut Search,
        shared: &mut Shared,
        judge: &mut Judge,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let before = budget.spent();
        match &mut search.method {
            Method::ByWeight { enumerator, weight, reach } => {
                let mut fits = 0;
                let searched = enumerator.each_fit(*weight, budget, |program, budget| {
                    judge.accept(program, budget)?;
                    fits += 1;
                    if fits < TIES { Ok(()) } else { Err(Halt::Full) }
                });
                // Each weight costs about four times the one before.
                search.next_turn = (budget.spent() - before).max(2000) * if searched.is_ok() { 4 } else { 1 };
                searched?;
                if *reach == Reach::Complete && fits == 0 {
                    judge.solved.checked_weight = judge.solved.checked_weight.max(*weight);
                }
                *weight += 1;
                if *weight > HEAVIEST { Err(Halt::Full) } else { Ok(()) }
            }
            Method::Pipelines => {
                if shared.pipelines.is_none() {
                    shared.pipelines = Pipelines::new(&shared.examples, self.constants);
                    budget.spend(TURN / 2)?;
                }
                let pipelines = shared.pipelines.as_mut().ok_or(Halt::Full)?;
                let program = budget.capped(TURN, |budget| pipelines.next_fit(budget))?.ok_or(Halt::Full)?;
                judge.accept(program, budget)
            }
            Method::Policy => {
                let policy = self.policy.as_mut().ok_or(Halt::Full)?;
                let explorer = match &mut shared.policy {
                    Some(explorer) => explorer,
                    none => {
                        none.insert(PolicySearch::new(&shared.examples, self.constants, policy.library, 0, budget)?)
                    }
                };
                let finds = explorer.round(policy, budget)?;
                // The policy is slow but sees the output, and the pipelines are fast but blind to it.
                for (list, chance) in finds.lists.into_iter().filter(|&(_, chance)| chance > ADOPTED_FROM) {
                    shared
                        .pipelines
                        .iter_mut()
                        .for_each(|pipelines| pipelines.adopt(list.clone(), chance * ADOPTED_SCALE));
                    budget.spend(10 * shared.examples.iter().map(Example::size).sum::<usize>() as u64)?;
                }
                finds.fits.into_iter().try_for_each(|program| judge.accept(program, budget))
            }
        }
    }
}

const ADOPTED_FROM: f32 = 0.1;
const ADOPTED_SCALE: f32 = 0.01;

/// Holds programs that fit the examples in use to the rest.
struct Judge {
    types: Vec<Type>,
    examples: Vec<Example>,
    used: usize,
    started: Instant,
    solved: Solved,
}

impl Judge {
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
        self.solved.first_after.get_or_insert_with(|| self.started.elapsed());
        loop {
            self.solved.add(program.tidied());
            // Pipelines and the policy may leave in a part that does nothing.
            let cuts = if program.weight() > self.solved.checked_weight + 1 {
                cuts(&program, &self.types)
            } else {
                Vec::new()
            };
            match survivors(cuts, &self.examples, budget)?.into_iter().min_by_key(Expr::weight) {
                Some(lighter) => program = lighter,
                None => return Ok(()),
            }
        }
    }
}

/// The searches that feed one another. Each is set up on its first turn, which an easy task never gets to.
struct Shared {
    examples: Vec<Example>,
    pipelines: Option<Pipelines>,
    policy: Option<PolicySearch>,
}

enum Method {
    /// `weight` is the next one to search.
    ByWeight {
        enumerator: Box<Enumerator>,
        weight: u32,
        reach: Reach,
    },
    Pipelines,
    Policy,
}

struct Search {
    method: Method,
    /// Its part of the work, relative to the others.
    share: u64,
    spent: u64,
    /// What its next turn is expected to cost.
    next_turn: u64,
}

impl Search {
    fn turn_ends_at(&self) -> u64 {
        (self.spent + self.next_turn) * 100 / self.share
    }

    fn can_improve_on(&self, best: u32, solved: &Solved) -> bool {
        match self.method {
            Method::ByWeight { weight, reach: Reach::Complete, .. } => weight <= best,
            Method::ByWeight { weight, .. } => weight <= best && !solved.is_lightest(),
            Method::Pipelines => best > WITHIN_REACH,
            Method::Policy => false,
        }
    }
}

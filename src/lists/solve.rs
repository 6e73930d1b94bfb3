//! Finds a light program that fits a task, sharing the work among several searches.
//!
//! Turns are dealt by work units, so the answer does not depend on the load.

use std::time::{Duration, Instant};

use super::enumerate::{Enumerator, Halt, Reach};
use super::op::{CONSTANTS, Type};
use super::pipeline::Pipelines;
use super::program::Expr;
use super::task::{Example, Task, first_failure};
use crate::budget::{Budget, Stop};

/// The searches run on this many examples, and get another when a program fails it.
const FIRST_EXAMPLES: usize = 6;
/// The work spent looking for a lighter program after the first: about 0.15 s.
const POLISHING: u64 = 15_000_000;
/// How many programs of one weight are compared.
const TIES: usize = 300;
const HEAVIEST: u32 = 22;
const TURN: u64 = 400_000;

pub struct Solver<'a> {
    pub constants: &'a [i64],
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self { constants: &CONSTANTS }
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
        if task.is_unsolvable() {
            return Solved::default();
        }
        let started = Instant::now();
        let mut examples = task.examples().to_vec();
        // Short examples are quick to run, but the very shortest tell too little.
        examples.sort_by_key(|example| example.size().abs_diff(16));
        let mut solved = Solved::default();
        for used in FIRST_EXAMPLES.min(examples.len())..=examples.len() {
            let (seen, unseen) = examples.split_at(used);
            let mut failed = None;
            let searched = self.search(seen, &mut solved, budget, &mut |program, solved, budget| {
                match first_failure(&program, unseen, budget)? {
                    Some(position) => {
                        failed = Some(used + position);
                        return Err(Halt::Satisfied);
                    }
                    None => solved.add(program.tidied()),
                }
                solved.first_after.get_or_insert_with(|| started.elapsed());
                Ok(())
            });
            solved.stopped = searched.err();
            match failed.filter(|_| solved.stopped.is_none()) {
                Some(position) => examples.swap(used, position),
                None => break,
            }
        }
        solved
    }

    /// Runs until the best program is settled, or `accept` halts it.
    fn search(
        &mut self,
        examples: &[Example],
        solved: &mut Solved,
        budget: &mut Budget,
        accept: Accept,
    ) -> Result<(), Stop> {
        let by_weight = |reach| Method::ByWeight {
            enumerator: Box::new(Enumerator::new(examples, self.constants, reach).with_spelling_limit(16)),
            weight: 1,
            reach,
        };
        let mut searches = vec![
            Search::new(by_weight(Reach::Complete), 3, 0),
            Search::new(by_weight(Reach::Natural), 3, 30_000),
            Search::new(Method::Pipelines(None), 6, 150_000),
        ];
        if examples[0].output.kind() == Type::List {
            searches.push(Search::new(by_weight(Reach::Conditional), 1, 300_000));
        }
        let evidence: usize = examples.iter().map(|example| example.output.items().len()).sum();
        let mut polish_from = None;
        loop {
            if let Some(best) = solved.programs.first() {
                // A program with more parts than the outputs have numbers may well fit by chance.
                let allowance = if best.weight() as usize > evidence.max(14) { 5 * POLISHING } else { POLISHING };
                let left = (*polish_from.get_or_insert(budget.spent()) + allowance).saturating_sub(budget.spent());
                searches.retain(|search| search.next_turn <= left && search.can_improve_on(best.weight(), solved));
            }
            let Some(next) = (0..searches.len()).min_by_key(|&at| searches[at].turn_ends_at()) else { return Ok(()) };
            let search = &mut searches[next];
            let before = budget.spent();
            let outcome =
                budget.capped(3 * search.next_turn, |budget| self.take_turn(search, examples, solved, budget, accept));
            search.spent += budget.spent() - before;
            match outcome {
                Ok(()) => {}
                Err(Halt::Budget(_)) => budget.poll()?,
                Err(Halt::Full) => drop(searches.remove(next)),
                Err(Halt::Satisfied) => return Ok(()),
            }
        }
    }

    fn take_turn(
        &mut self,
        search: &mut Search,
        examples: &[Example],
        solved: &mut Solved,
        budget: &mut Budget,
        accept: Accept,
    ) -> Result<(), Halt> {
        let before = budget.spent();
        match &mut search.method {
            Method::ByWeight { enumerator, weight, reach } => {
                let mut fits = 0;
                let searched = enumerator.each_fit(*weight, budget, |program, budget| {
                    accept(program, solved, budget)?;
                    fits += 1;
                    if fits < TIES { Ok(()) } else { Err(Halt::Full) }
                });
                // Each weight costs about four times the one before.
                search.next_turn = (budget.spent() - before).max(2000) * if searched.is_ok() { 4 } else { 1 };
                searched?;
                if *reach == Reach::Complete && fits == 0 {
                    solved.checked_weight = solved.checked_weight.max(*weight);
                }
                *weight += 1;
                if *weight > HEAVIEST { Err(Halt::Full) } else { Ok(()) }
            }
            Method::Pipelines(pipelines) => {
                if pipelines.is_none() {
                    *pipelines = Pipelines::new(examples, self.constants).map(Box::new);
                    budget.spend(TURN / 2)?;
                }
                let pipelines = pipelines.as_mut().ok_or(Halt::Full)?;
                let program = budget.capped(TURN, |budget| pipelines.next_fit(budget))?.ok_or(Halt::Full)?;
                accept(program, solved, budget)
            }
        }
    }
}

type Accept<'a> = &'a mut dyn FnMut(Expr, &mut Solved, &mut Budget) -> Result<(), Halt>;

enum Method {
    /// `weight` is the next one to search.
    ByWeight { enumerator: Box<Enumerator>, weight: u32, reach: Reach },
    /// Set up on its first turn, which an easy task never gets to.
    Pipelines(Option<Box<Pipelines>>),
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
    /// A `handicap` of work lets the others go first.
    fn new(method: Method, share: u64, handicap: u64) -> Self {
        let next_turn = if matches!(method, Method::ByWeight { .. }) { 2000 } else { TURN };
        Self { method, share, spent: handicap * share, next_turn }
    }

    fn turn_ends_at(&self) -> u64 {
        (self.spent + self.next_turn) / self.share
    }

    fn can_improve_on(&self, best: u32, solved: &Solved) -> bool {
        match self.method {
            Method::ByWeight { weight, reach: Reach::Complete, .. } => weight <= best,
            Method::ByWeight { weight, .. } => weight <= best && !solved.is_lightest(),
            // Its first finds are its likeliest, and light programs are the enumerator's to beat.
            Method::Pipelines(_) => best > 14,
        }
    }
}

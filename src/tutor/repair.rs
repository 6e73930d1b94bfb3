//! The program that passes to which an attempt is led: the nearest, unless it would teach the wrong thing.
//!
//! It is found by running the programs nearby, or it is a way to write the model answer. Those do not depend on the
//! attempt, and a shallower search gets more work than a deeper one, so each step leaves a shorter repair.

use std::cmp::Reverse;

use itertools::Itertools;

use super::align::{distance, first_edits, unlikeness};
use super::assembly::finished;
use super::model::{Model, is_doubtful, surcharge};
use super::nearby::{Find, Nearby};
use super::passing::Oddness;
use super::solution::{NoSolution, Solutions};
use super::steps::{Offer, loses_construct, offers};
use super::trace::Trace;
use super::words::{emptied, is_definition};
use crate::blocks::edits::{Edit, Place};
use crate::blocks::{Head, Name, Program, Statement, Task};
use crate::budget::Budget;

/// The work for the search of one edit, about 300 ms, and how many times less each further edit gets.
const WORK_FOR_ONE_EDIT: u64 = 32_000_000;
const DIVISOR_PER_EDIT: u64 = 8;
/// A search of several edits is not begun where it would have less work than this for each program.
const LEAST_WORK_PER_PROGRAM: u64 = 30;
/// The blocks of the largest made task.
const LONGEST_MODEL: usize = 16;
/// About 0.6 s, which few searches use.
const WORK_FOR_TWO_SLIPS: u64 = 64_000_000;
/// About 40 ms.
const WORK_FOR_AN_ENDING: u64 = 4_000_000;
/// The alignment counts a moved block twice, so two slips may look like this many.
const NEARLY_THE_MODEL: usize = 4;
/// Of the programs that pass after equally many edits, so many are compared.
const MOST_FINDS_COMPARED: usize = 64;

pub struct Repair {
    /// A program that passes.
    pub target: Program,
    pub edits: usize,
    /// Whether fewer edits were ruled out.
    pub exact: bool,
    /// The edits that can come first, where the search found the repair.
    found_first: Vec<Edit>,
}

impl Repair {
    /// For an attempt that one known edit mends.
    pub fn by(edit: Edit, target: Program) -> Self {
        Self { target, edits: 1, exact: true, found_first: vec![edit] }
    }

    /// The way to a program that passes, with its functions named and placed as the student has them.
    pub fn towards(target: &Program, attempt: &Program) -> Self {
        let (mut functions, main): (Vec<_>, Vec<_>) =
            with_names_of(attempt, &target.counting_with(attempt.variables().next().unwrap_or_default()))
                .0
                .into_iter()
                .partition(is_definition);
        let written: Vec<Statement> = attempt.0.iter().map(emptied).collect();
        // Those that the student has written take each other's places, and those still to come keep theirs.
        let rank = |function: &Statement| written.iter().position(|own| *own == emptied(function));
        let mut in_order = functions.clone().into_iter().filter(|own| rank(own).is_some()).sorted_by_key(rank);
        for function in functions.iter_mut().filter(|own| rank(own).is_some()) {
            *function = in_order.next().expect("there is one for each place");
        }
        let arrangements =
            [[&functions[..], &main].concat(), [&main[..], &functions].concat()].into_iter().dedup().map(Program);
        let repairs = arrangements.map(|target| Self::to(target, attempt));
        repairs.min_by_key(|repair| repair.edits).expect("there is an arrangement")
    }

    fn to(target: Program, attempt: &Program) -> Self {
        Self { edits: distance(attempt, &target), target, exact: false, found_first: Vec::new() }
    }

    /// The steps with which it can begin. There is at least one.
    pub fn offers(&self, task: &Task, attempt: &Program) -> Vec<Offer> {
        offers(&task.toolbox, attempt, &self.target, &self.found_first, self.edits)
    }

    /// The edits with which it can begin. There is at least one.
    pub fn first_edits<'a>(&'a self, attempt: &'a Program) -> impl Iterator<Item = Edit> + 'a {
        let is_aligned = self.found_first.is_empty() || self.edits > 1 && distance(attempt, &self.target) == self.edits;
        let aligned = is_aligned.then(|| first_edits(attempt, &self.target));
        aligned.into_iter().flatten().chain(self.found_first.first().cloned())
    }
}

/// For an attempt that does not pass.
pub fn repair(
    task: &Task,
    attempt: &Program,
    solutions: &mut Solutions,
    budget: &mut Budget,
) -> Result<Repair, NoSolution> {
    let mut search = Search { task, attempt, solutions, nearby: Nearby::new(task, attempt), best: None, model: None };
    // No repair has fewer edits than this.
    let mut fewest = search.nearby.fewest_edits(attempt).max(1);
    for depth in fewest.. {
        // One edit needs no model answer, which may be slow to find.
        if depth > 1 {
            search.look_for_model(Solutions::at_once, budget);
            search.consider_model(budget);
        }
        let is_too_far = depth > attempt.statements().count() + task.toolbox.limit_for(attempt);
        if search.cost() <= depth || is_too_far {
            break;
        }
        let (finds, is_complete) = search.finds_at(depth, budget);
        fewest += usize::from(fewest == depth && is_complete && finds.is_empty());
        search.consider_finds(finds, depth, budget);
        if !is_complete || search.cost() <= depth {
            break;
        }
    }
    if search.cost() > fewest.max(2) {
        search.solutions.quick(task, budget);
        search.consider_model(budget);
        search.consider_ending(budget);
    }
    if search.best.is_none() {
        search.solutions.model(task, budget)?;
        search.consider_model(budget);
    }
    let (_, repair) = search.best.expect("the model answer is a target");
    Ok(Repair { exact: repair.edits <= if task.toolbox.lists_its_numbers() { fewest } else { 1 }, ..repair })
}

struct Search<'a> {
    task: &'a Task,
    attempt: &'a Program,
    solutions: &'a mut Solutions,
    nearby: Nearby<'a>,
    /// With its edits and its target's surcharge.
    best: Option<(usize, Repair)>,
    model: Option<Model>,
}

impl Search<'_> {
    fn cost(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |(cost, _)| *cost)
    }

    fn consider(&mut self, repair: Repair) {
        if repair.edits < self.cost() {
            let cost = repair.edits + surcharge(self.task, self.attempt, &repair.target, self.model.as_ref());
            if cost < self.cost() {
                self.best = Some((cost, repair));
            }
        }
    }

    /// No search finds a long program, and a short one that it finds says nothing of the student's.
    fn look_for_model(
        &mut self,
        search: for<'s> fn(&'s mut Solutions, &Task, &mut Budget) -> Option<&'s Program>,
        budget: &mut Budget,
    ) {
        if self.attempt.constructs() == 0 || self.attempt.blocks().min(self.nearby.most_blocks()) <= LONGEST_MODEL {
            search(self.solutions, self.task, budget);
        }
    }

    /// The model answer as far as it is known, and the other ways to write it.
    fn consider_model(&mut self, budget: &mut Budget) {
        let known = self.solutions.known().filter(|&known| self.model.as_ref().is_none_or(|old| old.program != *known));
        let Some(program) = known else { return };
        let model = Model::new(self.task, program, self.solutions.is_meant());
        let targets = model.ways_to_write(self.task, self.attempt, budget);
        self.model = Some(model);
        // What the best target costs depends on the model.
        if let Some((_, earlier)) = self.best.take() {
            self.consider(earlier);
        }
        let repairs = targets.iter().map(|target| Repair::towards(target, self.attempt));
        // Of equally near ones, that which has the most use for the student's blocks.
        let foreignness = |repair: &Repair| {
            let mut own = self.attempt.statements().map(emptied).collect_vec();
            let mut takes =
                |wanted| own.iter().position(|own| *own == emptied(wanted)).map(|index| own.swap_remove(index));
            (
                repair.target.statements().filter(|&wanted| takes(wanted).is_none()).count(),
                unlikeness(self.attempt, &repair.target),
            )
        };
        for repair in repairs.sorted_by_cached_key(|repair| (repair.edits, foreignness(repair))).collect_vec() {
            self.consider(repair);
        }
    }

    /// The programs that pass after so many edits, and whether all were run.
    fn finds_at(&mut self, depth: usize, budget: &mut Budget) -> (Vec<Find>, bool) {
        let (attempt, work) = (self.attempt, WORK_FOR_ONE_EDIT / DIVISOR_PER_EDIT.saturating_pow(depth as u32 - 1));
        if depth == 1 || self.nearby.breadth(attempt, depth) as u64 <= work / LEAST_WORK_PER_PROGRAM {
            let (finds, ending) = budget.capped(work, |budget| self.nearby.at_depth(attempt, depth, budget));
            return (finds, ending.is_ok());
        }
        // A program that is nearly the model answer, or has no construct, is mended well by the way to that.
        let is_own_design = self.task.figure.is_none() && attempt.constructs() > 0 && self.cost() > NEARLY_THE_MODEL;
        let search = |budget: &mut Budget| self.nearby.two_slips(attempt, budget).ok();
        (
            (depth == 2 && is_own_design)
                .then(|| budget.capped(WORK_FOR_TWO_SLIPS, search))
                .flatten()
                .unwrap_or_default(),
            false,
        )
    }

    fn consider_finds(&mut self, mut finds: Vec<Find>, edits: usize, budget: &mut Budget) {
        let (task, attempt) = (self.task, self.attempt);
        if finds.len() > 1 && task.toolbox.max_blocks.is_some() {
            self.look_for_model(Solutions::at_once, budget);
        }
        let is_meant = |target: &Program| self.solutions.is_meant() && self.solutions.known() == Some(target);
        finds.sort_by_cached_key(|find| !is_meant(&find.target));
        let mut best = finds.iter().unique_by(|find| &find.target).take(MOST_FINDS_COMPARED).collect_vec();
        let run = |program: &Program| Trace::on_grid(program, task.grids.first()?);
        let own_run = run(attempt);
        best.sort_by_cached_key(|Find { target, first }| {
            // A function's name says what it does, so it is left alone where a change beside its call does as well.
            let in_functions: usize = target.definitions().map(|(_, body)| body.len()).sum();
            // In Python, a call must come after its definition.
            let is_early = first.at() == Place { body: 0, index: 0 } && attempt.0.first().is_some_and(is_definition);
            let oddness = Oddness::of(task, target, Some(attempt));
            let kept = Reverse(own_run.as_ref().zip(run(target)).map(|(own, other)| own.agreement(&other)));
            (!is_meant(target), loses_construct(attempt, target, attempt), oddness, is_early, in_functions, kept)
        });
        let is_clear =
            best.first().is_none_or(|find| is_meant(&find.target) || !is_doubtful(task, attempt, &find.target));
        if !is_clear {
            self.look_for_model(Solutions::quick, budget);
            self.consider_model(budget);
        }
        for Find { target, .. } in best {
            // In a plain route with several slips, a block that would do elsewhere is there by chance.
            let is_chance = edits > 1 && attempt.constructs() == 0 && distance(attempt, target) > edits;
            let firsts = finds.iter().filter(|find| find.target == *target).map(|find| find.first.clone());
            self.consider(match is_chance {
                true => Repair::to(target.clone(), attempt),
                false => Repair { target: target.clone(), edits, exact: false, found_first: firsts.dedup().collect() },
            });
        }
    }

    /// An attempt of the student's own design that only stops short keeps all that it has.
    fn consider_ending(&mut self, budget: &mut Budget) {
        let (task, attempt) = (self.task, self.attempt);
        if task.figure.is_none()
            && attempt.constructs() > 0
            && !self.model.as_ref().is_some_and(|model| model.fills_the_limit(task))
        {
            let ended = budget.capped(WORK_FOR_AN_ENDING, |budget| finished(task, attempt, budget));
            ended.into_iter().for_each(|target| self.consider(Repair::to(target, attempt)));
        }
    }
}

/// The solution, with the student's names for those of its functions that they have named otherwise.
fn with_names_of(attempt: &Program, solution: &Program) -> Program {
    let only_in = |program: &Program, other: &Program| -> Vec<Name> {
        let names = program.definitions().map(|(name, _)| name);
        names.filter(|&name| name != Name::default() && other.definitions().all(|(other, _)| other != name)).collect()
    };
    let mut renamed = solution.clone();
    for (old, new) in only_in(solution, attempt).into_iter().zip(only_in(attempt, solution)) {
        for site in solution.sites() {
            match &mut renamed.body_mut(site.place.body)[site.place.index] {
                Statement::Call(name) if *name == old => *name = new,
                Statement::Construct(construct) if construct.head == Head::Define(old) => {
                    construct.head = Head::Define(new)
                }
                _ => {}
            }
        }
    }
    renamed
}

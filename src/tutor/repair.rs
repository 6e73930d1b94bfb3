//! The fewest edits that make an attempt pass.
//!
//! A repair is either found by running every program nearby, or is the way to a model answer. No model answer depends on
//! the attempt, and a shallower search gets more work than a deeper one, so the first edit always leaves a shorter repair.

use itertools::Itertools;

use super::align::{distance, first_edits};
use super::nearby::{Find, Nearby};
use super::passing::{Oddness, passes};
use super::solution::{NoSolution, Solutions};
use super::trace::Trace;
use super::words::{emptied, is_definition};
use crate::blocks::edits::Edit;
use crate::blocks::{Head, Name, Program, Statement, Task};
use crate::budget::Budget;

/// The work for the search of one edit, about 300 ms, and how many times less each further edit gets.
const WORK_FOR_ONE_EDIT: u64 = 32_000_000;
const DIVISOR_PER_EDIT: u64 = 8;
/// A search of several edits is not begun where it would have less work than this for each program.
const LEAST_WORK_PER_PROGRAM: u64 = 30;
/// Of the programs that pass after equally many edits, so many are compared.
const MOST_FINDS_COMPARED: usize = 64;

pub struct Repair {
    /// A program that passes.
    pub target: Program,
    pub edits: usize,
    /// Whether fewer edits were ruled out.
    pub exact: bool,
    /// The first edit, where the search found the repair.
    found_first: Option<Edit>,
}

impl Repair {
    /// For an attempt that one known edit mends.
    pub fn by(edit: Edit, target: Program) -> Self {
        Self { target, edits: 1, exact: true, found_first: Some(edit) }
    }

    /// The way to a program that passes, with its functions named and placed as the student has them.
    pub fn towards(target: &Program, attempt: &Program) -> Self {
        let (mut functions, main): (Vec<_>, Vec<_>) =
            with_names_of(attempt, target).0.into_iter().partition(is_definition);
        let written: Vec<Statement> = attempt.0.iter().map(emptied).collect();
        functions
            .sort_by_key(|function| written.iter().position(|own| *own == emptied(function)).unwrap_or(usize::MAX));
        let arrangements =
            [[&functions[..], &main].concat(), [&main[..], &functions].concat()].into_iter().dedup().map(Program);
        let repairs = arrangements.map(|target| Self {
            edits: distance(attempt, &target),
            target,
            exact: false,
            found_first: None,
        });
        repairs.min_by_key(|repair| repair.edits).expect("there is an arrangement")
    }

    /// The edits with which it can begin. There is at least one.
    pub fn first_edits<'a>(&'a self, attempt: &'a Program) -> impl Iterator<Item = Edit> + 'a {
        let is_aligned = self.found_first.is_none() || self.edits > 1 && distance(attempt, &self.target) == self.edits;
        let aligned = is_aligned.then(|| first_edits(attempt, &self.target));
        aligned.into_iter().flatten().chain(self.found_first.clone())
    }
}

/// For an attempt that does not pass.
pub fn repair(
    task: &Task,
    attempt: &Program,
    solutions: &mut Solutions,
    budget: &mut Budget,
) -> Result<Repair, NoSolution> {
    let mut nearby = Nearby::new(task, attempt);
    // No repair has fewer edits than this.
    let mut depth = nearby.fewest_edits(attempt).max(1);
    let mut aligned = None;
    loop {
        // One edit needs no model answer, which may be slow to find.
        if depth > 1 && aligned.is_none() {
            aligned = solutions.quick(task, budget).map(|solution| align(task, attempt, solution));
        }
        let work = WORK_FOR_ONE_EDIT / DIVISOR_PER_EDIT.saturating_pow(depth as u32 - 1);
        let is_settled = aligned.as_ref().is_some_and(|aligned: &Repair| aligned.edits <= depth);
        if is_settled || depth > 1 && nearby.breadth(attempt, depth) as u64 > work / LEAST_WORK_PER_PROGRAM {
            break;
        }
        let (finds, ending) = budget.capped(work, |budget| nearby.at_depth(attempt, depth, budget));
        if let Some(Find { target, first }) = most_natural(task, attempt, finds, solutions.given()) {
            return Ok(Repair { target, edits: depth, exact: true, found_first: Some(first) });
        }
        if ending.is_err() || depth > attempt.statements().count() + task.toolbox.limit_for(attempt) {
            break;
        }
        depth += 1;
    }
    let repair = match aligned {
        Some(repair) => repair,
        None => align(task, attempt, solutions.model(task, budget)?),
    };
    Ok(Repair { exact: repair.edits <= depth, ..repair })
}

/// The way to the solution, or to its actions spelled out if the task allows that and it is nearer.
fn align(task: &Task, attempt: &Program, solution: &Program) -> Repair {
    let trace = Trace::on_grid(solution, &task.grids[0]);
    let spelled_out = trace.map(|trace| Program(trace.actions().map(Statement::Action).collect()));
    let other = spelled_out.filter(|plain| passes(task, plain)).map(|plain| Repair::towards(&plain, attempt));
    let repair = Repair::towards(solution, attempt);
    other.filter(|other| other.edits < repair.edits).unwrap_or(repair)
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

fn most_natural(task: &Task, attempt: &Program, mut finds: Vec<Find>, solution: Option<&Program>) -> Option<Find> {
    if let Some(index) = finds.iter().position(|find| solution == Some(&find.target)) {
        return Some(finds.swap_remove(index));
    }
    finds.into_iter().take(MOST_FINDS_COMPARED).min_by_key(|find| Oddness::of(task, &find.target, Some(attempt)))
}

//! The proof that a task needs its solution's concepts.

use super::filter::{Bounds, Filter, Structure};
use super::rival::Rival;
use super::search::{Quest, Searcher};
use crate::blocks::{GoalRule, Program, Task};
use crate::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Objective {
    /// No rival has fewer constructs, or less depth.
    Concepts,
    /// No rival of the same structure leaves a body idle.
    Trace,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Proved,
    Refuted {
        objective: Objective,
        rival: Program,
    },
    /// The budget ran out, with no offending rival of up to this size.
    Partial {
        checked_blocks: usize,
    },
}

/// Proves or refutes a task with a solution that solves it.
///
/// A rival for `trace` is reported once `concepts` is known to hold, or when the budget ends before that is settled.
pub fn prove(task: &Task, solution: &Program, budget: &mut Budget) -> Proof {
    search(task, solution, true, budget)
}

/// Like [`prove`], but stops at the first offending rival, although an earlier objective may fail too.
pub fn prove_or_refute(task: &Task, solution: &Program, budget: &mut Budget) -> Proof {
    search(task, solution, false, budget)
}

fn search(task: &Task, solution: &Program, in_order: bool, budget: &mut Budget) -> Proof {
    if solution.constructs() == 0 {
        return Proof::Proved;
    }
    let limit = task.toolbox.limit_for(solution);
    let own = Rival::new(solution.clone());
    let mut idler = own.offends(task, &own).map(|_| solution.clone());
    let mut searcher = Searcher::new(task, GoalRule::Touch, limit);
    let mut concepts: Vec<Quest> = simpler_than(solution).map(|bounds| Quest::new(Filter::Within(bounds))).collect();
    let mut trace = Structure::to_watch(task, solution).map(|found| found.map(Filter::Idling).map(Quest::new));
    let mut unfinished = None;
    'sizes: for size in 0..=limit {
        if idler.is_some() && !in_order {
            break;
        }
        for quest in &mut concepts {
            match searcher.deepen(quest, budget) {
                Ok(None) => {}
                Ok(Some(rival)) => return Proof::Refuted { objective: Objective::Concepts, rival },
                Err(_) => {
                    unfinished = Some(size);
                    break 'sizes;
                }
            }
        }
        // The search for `trace` relies on `concepts` holding up to this size.
        let outcome = match &mut trace {
            _ if idler.is_some() => continue,
            Ok(None) => continue,
            Ok(Some(quest)) => searcher.deepen(quest, budget).ok(),
            Err(_) => (size < solution.constructs()).then_some(None),
        };
        let Some(found) = outcome else {
            unfinished = Some(size);
            break;
        };
        idler = found;
    }
    match (idler, unfinished) {
        (Some(rival), _) => Proof::Refuted { objective: Objective::Trace, rival },
        (None, Some(size)) => Proof::Partial { checked_blocks: size.saturating_sub(1) },
        (None, None) => Proof::Proved,
    }
}

/// Bounds that between them admit just the programs with fewer constructs or less depth.
fn simpler_than(solution: &Program) -> impl Iterator<Item = Bounds> {
    let (constructs, nesting) = (solution.constructs() as u8 - 1, solution.depth() as u8 - 2);
    let shallower = (nesting > 0).then_some(Bounds { nesting, ..Bounds::NONE });
    let fewer =
        (nesting == 0 || constructs > nesting).then_some(Bounds { constructs: Some(constructs), ..Bounds::NONE });
    shallower.into_iter().chain(fewer)
}

//! The proof that a task needs its solution's concepts.

use super::claims::{Claims, Objective};
use super::filter::{Bounds, Filter, Structure};
use super::rival::Rival;
use super::search::{Searcher, Sweep};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{GoalRule, Program, Setup};
use crate::budget::Budget;

/// Where the claims are to be examined in order, `concepts` gets this many times the work of each other claim.
const CONCEPTS_SHARE: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Proved,
    Refuted {
        objective: Objective,
        rival: Program,
        claims: Claims,
    },
    /// The search did not finish, and found no offending rival of up to `checked_blocks` blocks.
    Partial {
        checked_blocks: usize,
        claims: Claims,
    },
}

impl Proof {
    /// Of a task that has not been searched.
    pub const UNCHECKED: Self = Self::Partial { checked_blocks: 0, claims: Claims::NONE };

    /// The claims that were established.
    pub fn claims(&self) -> Claims {
        match self {
            Self::Proved => Claims::ALL,
            Self::Refuted { claims, .. } | Self::Partial { claims, .. } => *claims,
        }
    }
}

/// Proves or refutes a task with a solution that solves it.
///
/// A rival is reported once the earlier claims are known to hold, or when the budget ends before that is settled.
pub fn prove(task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    search(task, solution, true, budget)
}

/// Like [`prove`], but stops at the first offending rival, although an earlier claim may fail too.
pub fn prove_or_refute(task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    search(task, solution, false, budget)
}

/// A search for rivals that offend one claim.
struct Check {
    claim: Objective,
    sweep: Sweep,
    /// The largest size that matters.
    limit: usize,
    /// Whether it met a bound of the search itself.
    is_stuck: bool,
}

impl Check {
    fn is_done(&self) -> bool {
        self.sweep.size() > self.limit
    }
}

fn search(task: &Setup, solution: &Program, in_order: bool, budget: &mut Budget) -> Proof {
    let own = Rival::new(solution.clone());
    let mut offender = own.offends(task, &own).map(|claim| (claim, solution.clone()));
    let limit = task.toolbox.limit_for(solution).min(MAX_BLOCKS);
    let mut searcher = Searcher::new(task, GoalRule::Touch, limit);
    let mut checks = checks(task, &own, limit, &searcher);
    while in_order || offender.is_none() {
        let matters = |claim| offender.as_ref().is_none_or(|(failed, _)| claim < *failed);
        let open = checks.iter_mut().filter(|check| !check.is_done() && !check.is_stuck && matters(check.claim));
        // The cheapest size comes first, so that no easy refutation or claim waits for a hard one.
        let share = |claim| if in_order && claim == Objective::Concepts { CONCEPTS_SHARE } else { 1 };
        let Some(check) = open.min_by_key(|check| check.sweep.work() / share(check.claim)) else { break };
        let claim = check.claim;
        let judge = |program: &Program| Rival::new(program.clone()).offences(task, &own).contains(claim);
        match searcher.deepen(&mut check.sweep, &judge, budget) {
            Ok(None) => {}
            Ok(Some(rival)) => offender = Some((Rival::new(rival.clone()).offends(task, &own).unwrap_or(claim), rival)),
            Err(_) if budget.poll().is_ok() => check.is_stuck = true,
            Err(_) => break,
        }
    }
    let is_exhausted = |claim| checks.iter().all(|check| check.claim != claim || check.is_done());
    let has_failed = |claim| offender.as_ref().is_some_and(|(failed, _)| claim == *failed);
    let holds = |claim| is_exhausted(claim) && !has_failed(claim);
    // The other checks leave out rivals that the one for `concepts` would show up, but for a full set for `needs`.
    let needs_stand_alone = checks.iter().filter(|check| check.claim == Objective::Needs).count() == own.kinds().len();
    let stands = |claim| holds(Objective::Concepts) || (claim == Objective::Needs && needs_stand_alone);
    let claims = Claims::those(|claim| holds(claim) && stands(claim));
    let unfinished = checks.iter().filter(|check| !check.is_done()).map(|check| check.sweep.size()).min();
    match (offender, unfinished) {
        (Some((objective, rival)), _) => Proof::Refuted { objective, rival, claims },
        (None, Some(size)) => Proof::Partial { checked_blocks: size.saturating_sub(1), claims },
        (None, None) => Proof::Proved,
    }
}

fn checks(task: &Setup, own: &Rival, limit: usize, searcher: &Searcher) -> Vec<Check> {
    let solution = own.program();
    let check =
        |claim, filter, first, limit| Check { claim, sweep: Sweep::from_size(filter, first), limit, is_stuck: false };
    let constructs = solution.constructs();
    let mut checks: Vec<Check> =
        simpler_than(solution).map(|bounds| check(Objective::Concepts, Filter::Within(bounds), 0, limit)).collect();
    for &kind in own.kinds() {
        let filter = Filter::Within(Bounds { without: Some(kind), ..Bounds::NONE });
        // A rival with fewer constructs offends `concepts`.
        if searcher.most_constructs(&filter) >= constructs {
            checks.push(check(Objective::Needs, filter, 0, limit));
        }
    }
    let smaller = solution.blocks().checked_sub(1).map(|blocks| blocks.min(limit));
    let Some(structure) = Structure::of(solution, task.grids.len() > 1) else {
        let stuck = |claim| Check { is_stuck: true, ..check(claim, Filter::Within(Bounds::NONE), constructs, limit) };
        checks.extend([Objective::Trace, Objective::Tight].map(stuck));
        return checks;
    };
    if searcher.can_build(&structure) {
        let unwatched = Filter::Shaped(Structure { watched: 0, ..structure.clone() });
        checks.extend(smaller.map(|smaller| check(Objective::Tight, unwatched, constructs, smaller)));
        if structure.watched != 0 {
            checks.push(check(Objective::Trace, Filter::Shaped(structure), constructs, limit));
        }
    }
    checks
}

/// Bounds that between them admit just the programs with fewer constructs or less depth.
fn simpler_than(solution: &Program) -> impl Iterator<Item = Bounds> {
    let bounds = solution.constructs().checked_sub(1).map(|constructs| {
        let (constructs, nesting) = (constructs as u8, solution.depth() as u8 - 2);
        let shallower = (nesting > 0).then_some(Bounds { nesting, ..Bounds::NONE });
        let fewer =
            (nesting == 0 || constructs > nesting).then_some(Bounds { constructs: Some(constructs), ..Bounds::NONE });
        [shallower, fewer]
    });
    bounds.into_iter().flatten().flatten()
}

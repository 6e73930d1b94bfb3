//! The proof that a task needs its solution's concepts.

use super::claims::{Claims, Objective};
use super::filter::{Bounds, Filter, Structure};
use super::palette::Spared;
use super::rival::Rival;
use super::search::Searcher;
use super::sweep::Sweep;
use crate::blocks::edits::{self, Edit};
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::{Block, GoalRule, Program, Setup};
use crate::budget::Budget;

/// Where the claims are to be examined in order, `concepts` gets this many times the work of each other claim.
const CONCEPTS_SHARE: u64 = 8;
/// A deciding check gets this many times the work of a scout.
const DECIDING_SHARE: u64 = 2;
/// A check that is further from its last size than this is held back no further.
const MOST_SIZES_AHEAD: usize = 4;
/// Scouts start once the other checks have become this costly.
const SCOUTS_WAIT: u64 = 200_000;
/// They stop once the deciding checks have no more sizes than this to go.
const SCOUTS_LEAD: usize = 1;
/// Edits of the solution are tried after this much work, and for no more.
const EDITS_WAIT: u64 = 1_000_000;
const UNITS_PER_EDIT: u64 = 300;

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
    Prover::USUAL.prove(task, solution, budget)
}

/// Like [`prove`], but stops at the first offending rival, although an earlier claim may fail too.
pub fn prove_or_refute(task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    prove_under(GoalRule::Touch, task, solution, budget)
}

/// Like [`prove_or_refute`], where a rival need only pass under this rule. `trace` counts starts under it too.
///
/// What is proved under [`GoalRule::EachMove`] holds under the other rules as well: their rivals pass under it, and
/// start no body more often.
pub fn prove_under(rule: GoalRule, task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    Prover { rule, thoroughness: Thoroughness::FirstRival }.prove(task, solution, budget)
}

/// Examines `concepts` alone. Where that holds, the proof is partial, with that claim.
pub fn prove_concepts(task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    Prover { thoroughness: Thoroughness::ConceptsOnly, ..Prover::USUAL }.prove(task, solution, budget)
}

/// How a proof is made.
#[derive(Clone, Copy)]
pub struct Prover {
    /// The rule under which a rival must pass.
    pub rule: GoalRule,
    pub thoroughness: Thoroughness,
}

impl Prover {
    pub const USUAL: Self = Self { rule: GoalRule::Touch, thoroughness: Thoroughness::InOrder };

    pub fn prove(self, task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
        search(self.rule, task, solution, self.thoroughness, budget)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    InOrder,
    FirstRival,
    ConceptsOnly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The claim holds once all such checks of it are done.
    Deciding,
    /// Searches a small part of what a deciding check does, and so gets to large rivals much sooner.
    Scouting,
}

/// A search for rivals that offend one claim.
struct Check {
    claim: Objective,
    role: Role,
    sweep: Sweep,
    /// The largest size that matters.
    limit: usize,
    /// Whether it met a bound of the search itself.
    is_stuck: bool,
}

impl Check {
    fn new(claim: Objective, role: Role, filter: Filter, limit: usize) -> Self {
        Self { claim, role, sweep: Sweep::from_size(filter, 0), limit, is_stuck: false }
    }

    fn is_unfinished(&self) -> bool {
        self.role == Role::Deciding && self.sweep.size <= self.limit
    }

    /// The check with the lowest goes next, so that no easy refutation or claim waits for a hard one.
    fn priority(&self, thoroughness: Thoroughness) -> u64 {
        let is_favoured = thoroughness == Thoroughness::InOrder && self.claim == Objective::Concepts;
        let sizes_to_go = (self.limit + 1 - self.sweep.size).min(MOST_SIZES_AHEAD) as u64;
        let work = self.sweep.forecast * sizes_to_go;
        let work = if self.role == Role::Scouting { SCOUTS_WAIT + work * DECIDING_SHARE } else { work };
        work / if is_favoured { CONCEPTS_SHARE } else { 1 }
    }
}

fn search(rule: GoalRule, task: &Setup, solution: &Program, thoroughness: Thoroughness, budget: &mut Budget) -> Proof {
    let own = Rival::new(solution.clone());
    let is_examined = |claim| thoroughness != Thoroughness::ConceptsOnly || claim == Objective::Concepts;
    let Ok(own_offences) = own.offences(rule, task, &own, budget) else { return Proof::UNCHECKED };
    let mut offender = own_offences.iter().find(|&claim| is_examined(claim)).map(|claim| (claim, solution.clone()));
    let limit = task.toolbox.limit_for(solution).min(MAX_BLOCKS);
    let mut searcher = Searcher::new(task, rule, limit);
    let mut checks = checks(rule, task, &own, limit, &searcher);
    let mut edits_due = Some(budget.spent() + EDITS_WAIT);
    while thoroughness == Thoroughness::InOrder || offender.is_none() {
        if edits_due.take_if(|due| budget.spent() > *due).is_some() {
            let edited = budget.capped(EDITS_WAIT, |budget| offending_edits(rule, task, &own, budget));
            let offenders = offender.into_iter().chain(edited.into_iter().filter(|&(claim, _)| is_examined(claim)));
            offender = offenders.min_by_key(|&(claim, _)| claim);
            continue;
        }
        let needed = Claims::those(|claim| {
            let is_before_failure = offender.as_ref().is_none_or(|(failed, _)| claim < *failed);
            let is_open = |check: &Check| check.claim == claim && check.is_unfinished() && !check.is_stuck;
            is_examined(claim) && is_before_failure && checks.iter().any(is_open)
        });
        let is_far_from_done = Claims::those(|claim| {
            let is_far = |check: &Check| check.sweep.size + SCOUTS_LEAD <= check.limit;
            checks.iter().any(|check| check.claim == claim && check.role == Role::Deciding && is_far(check))
        });
        let open = checks.iter_mut().filter(|check| {
            let is_of_use = check.role == Role::Deciding || is_far_from_done.contains(check.claim);
            needed.contains(check.claim) && is_of_use && check.sweep.size <= check.limit && !check.is_stuck
        });
        let Some(check) = open.min_by_key(|check| check.priority(thoroughness)) else { break };
        let claim = check.claim;
        let judge = |program: &Program, budget: &mut Budget| {
            Ok(Rival::new(program.clone()).offences(rule, task, &own, budget)?.contains(claim))
        };
        match searcher.take_turn(&mut check.sweep, &judge, budget) {
            Ok(Some(rival)) => {
                offender = Some((Rival::new(rival.clone()).offends_under(rule, task, &own).unwrap_or(claim), rival))
            }
            // A size that no program of the structure has, no idle one has.
            Ok(None) if claim == Objective::Tight && check.role == Role::Deciding => {
                let (size, forecast) = (check.sweep.size, check.sweep.forecast);
                let traces = checks.iter_mut().filter(|check| check.claim == Objective::Trace);
                traces.for_each(|check| check.sweep.skip_to(size, forecast + 1));
            }
            Ok(None) => {}
            Err(_) if budget.poll().is_ok() => check.is_stuck = true,
            Err(_) => break,
        }
    }
    let holds = |claim| {
        let has_failed = offender.as_ref().is_some_and(|(failed, _)| claim == *failed);
        !has_failed && !checks.iter().any(|check| check.claim == claim && check.is_unfinished())
    };
    let stands = |claim| holds(Objective::Concepts) || (claim == Objective::Needs && proves_needs_alone(task));
    let claims = Claims::those(|claim| is_examined(claim) && holds(claim) && stands(claim));
    let unfinished = checks.iter().filter(|check| check.is_unfinished()).map(|check| check.sweep.size).min();
    match offender {
        Some((objective, rival)) => Proof::Refuted { objective, rival, claims },
        None if claims == Claims::ALL => Proof::Proved,
        None => Proof::Partial { checked_blocks: unfinished.unwrap_or(0).saturating_sub(1), claims },
    }
}

/// The rivals that one edit makes of the solution. They are as large as it is, so the search gets to them last.
fn offending_edits(rule: GoalRule, task: &Setup, own: &Rival, budget: &mut Budget) -> Vec<(Objective, Program)> {
    let solution = own.program();
    let palette = edits::Palette::new(&task.toolbox, solution, COUNTS);
    let edits = palette.edits(solution, solution.blocks()).filter(|edit| !matches!(edit, Edit::Move { .. }));
    let judged = edits.map_while(|edit| {
        budget.spend(UNITS_PER_EDIT).ok()?;
        let edited = edit.applied_to(solution);
        Some((Rival::new(edited.clone()).offences(rule, task, own, budget).ok()?, edited))
    });
    judged.filter_map(|(offences, edited)| Some((offences.iter().next()?, edited))).collect()
}

/// The other checks leave out the rivals that offend `concepts`. Where functions may put that claim out of reach, the
/// check of `needs` does not.
fn proves_needs_alone(task: &Setup) -> bool {
    task.toolbox.has(Block::Define)
}

fn checks(rule: GoalRule, task: &Setup, own: &Rival, limit: usize, searcher: &Searcher) -> Vec<Check> {
    let (solution, mut checks) = (own.program(), Vec::new());
    let (constructs, nesting) = (solution.constructs(), solution.depth() as u8 - 1);
    let mut add = |claim, role, bounds| checks.push(Check::new(claim, role, Filter::Within(bounds), limit));
    for bounds in simpler_than(solution) {
        add(Objective::Concepts, Role::Deciding, bounds);
        if searcher.has_unusual_counts() {
            add(Objective::Concepts, Role::Scouting, Bounds { most_rounds: Bounds::USUAL_ROUNDS, ..bounds });
        }
    }
    if nesting > 2 {
        add(Objective::Concepts, Role::Scouting, Bounds { nesting: 1, ..Bounds::NONE });
        add(Objective::Concepts, Role::Scouting, Bounds { constructs: Some(2), ..Bounds::NONE });
    }
    for &kind in own.kinds() {
        let fewest_constructs = if proves_needs_alone(task) { 0 } else { constructs as u8 };
        let bounds = Bounds { without: Some(kind), fewest_constructs, ..Bounds::NONE };
        let most_constructs = searcher.most_constructs_without(kind);
        if most_constructs >= fewest_constructs.into() {
            add(Objective::Needs, Role::Deciding, bounds);
        }
        if most_constructs > constructs {
            let constructs = (nesting > 1).then_some(constructs as u8);
            add(Objective::Needs, Role::Scouting, Bounds { constructs, nesting, ..bounds });
        }
    }
    let Some(structure) = Structure::of(solution, task, rule) else {
        // A rival with fewer blocks than the solution has constructs is not of its structure.
        let stuck = |claim| Check {
            sweep: Sweep::from_size(Filter::Within(Bounds::NONE), constructs),
            is_stuck: true,
            ..Check::new(claim, Role::Deciding, Filter::Within(Bounds::NONE), limit)
        };
        checks.extend([Objective::Trace, Objective::Tight].map(stuck));
        return checks;
    };
    if searcher.can_build(&structure) {
        if let Some(smaller) = solution.blocks().checked_sub(1).map(|blocks| blocks.min(limit)) {
            let unwatched = || Filter::Shaped(Structure { watched: 0, ..structure.clone() });
            checks.push(Check::new(Objective::Tight, Role::Deciding, unwatched(), smaller));
            // A shorter rival seldom needs a work or a condition that the solution does not, while nearly all of the
            // search goes on programs that have one.
            let mut scout = Check::new(Objective::Tight, Role::Scouting, unwatched(), smaller);
            scout.sweep.spared = searcher.unused_by(solution);
            checks.extend((scout.sweep.spared != Spared::default()).then_some(scout));
        }
        if structure.watched != 0 {
            checks.push(Check::new(Objective::Trace, Role::Deciding, Filter::Shaped(structure), limit));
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

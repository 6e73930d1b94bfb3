//! The searches that a proof is made of. Each looks for rivals that offend one claim.
//!
//! The search leaves out programs from which a construct can go. For `concepts` and `needs` that loses nothing, since
//! the smaller program offends too. For `trace` and `tight` it has another structure, but it breaks `concepts`. So those
//! two count only once `concepts` holds.

use super::alphabet::Spared;
use super::claims::Objective;
use super::filter::{Bounds, Filter, Structure};
use super::rival::Rival;
use super::search::Searcher;
use super::sweep::Sweep;
use crate::blocks::{Block, GoalRule, Program, Setup};

/// A deciding check gets this many times the work of a scout.
const DECIDING_SHARE: u64 = 2;
/// A check that is further from its last size than this is held back no further.
const MOST_SIZES_AHEAD: usize = 4;
/// Scouts start once the other checks have become this costly.
const SCOUTS_WAIT: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The claim holds once all such checks of it are done.
    Deciding,
    /// Searches a small part of what a deciding check does, and so gets to large rivals much sooner.
    Scouting,
}

pub struct Check {
    pub claim: Objective,
    pub role: Role,
    pub sweep: Sweep,
    /// The largest size that matters.
    limit: usize,
    /// Whether it met a bound of the search itself, such as the most constructs.
    pub is_stuck: bool,
}

impl Check {
    fn new(claim: Objective, role: Role, filter: Filter, limit: usize) -> Self {
        Self { claim, role, sweep: Sweep::from_size(filter, 0), limit, is_stuck: false }
    }

    pub fn sizes_to_go(&self) -> usize {
        (self.limit + 1).saturating_sub(self.sweep.size)
    }

    pub fn is_open(&self) -> bool {
        self.sizes_to_go() > 0 && !self.is_stuck
    }

    /// The work that it is likely to take, with a scout's counted as dearer.
    pub fn likely_cost(&self) -> u64 {
        let work = self.sweep.forecast * self.sizes_to_go().min(MOST_SIZES_AHEAD) as u64;
        if self.role == Role::Scouting { SCOUTS_WAIT + work * DECIDING_SHARE } else { work }
    }
}

pub fn checks(goal_rule: GoalRule, task: &Setup, own: &Rival, limit: usize, searcher: &Searcher) -> Vec<Check> {
    let solution = own.program();
    let within = |claim| move |(role, bounds)| Check::new(claim, role, Filter::Within(bounds), limit);
    let concepts = simpler_than(solution, searcher).into_iter().map(within(Objective::Concepts));
    let needs = own.kinds().iter().flat_map(|&kind| without(kind, solution, searcher));
    let alike = shaped_like(solution, Structure::of(solution, task, goal_rule), limit, searcher);
    concepts.chain(needs.map(within(Objective::Needs))).chain(alike).collect()
}

/// The deciding bounds between them admit just the programs with fewer constructs or less depth.
fn simpler_than(solution: &Program, searcher: &Searcher) -> Vec<(Role, Bounds)> {
    let Some(constructs) = (solution.constructs() as u8).checked_sub(1) else { return Vec::new() };
    let nesting = solution.depth() as u8 - 2;
    let shallower = (nesting > 0).then_some(Bounds { nesting, ..Bounds::NONE });
    let fewer =
        (nesting == 0 || constructs > nesting).then_some(Bounds { constructs: Some(constructs), ..Bounds::NONE });
    let mut searches = Vec::new();
    for bounds in shallower.into_iter().chain(fewer) {
        searches.push((Role::Deciding, bounds));
        if searcher.has_unusual_counts() {
            searches.push((Role::Scouting, Bounds { most_rounds: Bounds::USUAL_ROUNDS, ..bounds }));
        }
    }
    if nesting > 1 {
        searches.push((Role::Scouting, Bounds { nesting: 1, ..Bounds::NONE }));
        searches.push((Role::Scouting, Bounds { constructs: Some(2), ..Bounds::NONE }));
    }
    searches
}

/// The programs with no use of a kind of construct.
fn without(kind: Block, solution: &Program, searcher: &Searcher) -> Vec<(Role, Bounds)> {
    let (constructs, nesting) = (solution.constructs() as u8, solution.depth() as u8 - 1);
    let bounds = Bounds { without: Some(kind), ..Bounds::NONE };
    let no_larger = Bounds { constructs: (nesting > 1).then_some(constructs), nesting, ..bounds };
    let scout = (searcher.most_constructs_without(kind) > constructs.into()).then_some((Role::Scouting, no_larger));
    [(Role::Deciding, bounds)].into_iter().chain(scout).collect()
}

/// The checks of `tight` and `trace`. The structure is `None` if it is too large to search.
fn shaped_like(solution: &Program, structure: Option<Structure>, limit: usize, searcher: &Searcher) -> Vec<Check> {
    let Some(structure) = structure else {
        // A rival with fewer blocks than the solution has constructs is not of its structure.
        let sweep = || Sweep::from_size(Filter::Within(Bounds::NONE), solution.constructs());
        let stuck = |claim| Check { claim, role: Role::Deciding, sweep: sweep(), limit, is_stuck: true };
        return [Objective::Trace, Objective::Tight].map(stuck).into();
    };
    let mut checks = Vec::new();
    if !searcher.can_build(&structure) {
        return checks;
    }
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
    checks
}

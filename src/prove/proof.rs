//! The proof that a task needs its solution's concepts.

use super::checks::{Check, Role, checks};
use super::claims::{Claims, Objective};
use super::grower::Unfinished;
use super::rival::Rival;
use super::rules::{Pruning, Rule};
use super::search::Searcher;
use crate::blocks::edits::{self, Edit};
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::{Block, GoalRule, Program, Setup};
use crate::budget::{Budget, Stop};

/// Where the claims are to be examined in order, `concepts` gets this many times the work of each other claim.
const CONCEPTS_SHARE: u64 = 8;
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
pub fn prove_under(goal_rule: GoalRule, task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    Prover { goal_rule, keeps_order: false, ..Prover::USUAL }.prove(task, solution, budget)
}

/// Examines `concepts` alone. Where that holds, the proof is partial, with that claim.
pub fn prove_concepts(task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
    Prover { examined: Claims::those(|claim| claim == Objective::Concepts), ..Prover::USUAL }
        .prove(task, solution, budget)
}

/// How a proof is made.
#[derive(Clone, Copy)]
pub struct Prover {
    /// The rule under which a rival must pass.
    pub goal_rule: GoalRule,
    /// Unless these are all four, the proof is at best partial, with these claims. `trace` and `tight` are
    /// established only together with `concepts`.
    pub examined: Claims,
    /// Whether the search goes on past a rival until it is known to offend the first claim that fails.
    pub keeps_order: bool,
}

impl Prover {
    pub const USUAL: Self = Self { goal_rule: GoalRule::Touch, examined: Claims::ALL, keeps_order: true };

    pub fn prove(self, task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
        self.prove_with(&Pruning::all(), task, solution, budget)
    }

    /// For tests and benchmarks of the pruning rules.
    pub fn prove_with(self, pruning: &Pruning, task: &Setup, solution: &Program, budget: &mut Budget) -> Proof {
        if let Some(figure) = &task.figure {
            return super::figures::prove(self, task, figure, solution, budget);
        }
        let Ok(mut inquiry) = Inquiry::new(self, pruning, task, solution, budget) else { return Proof::UNCHECKED };
        inquiry.pursue(budget);
        inquiry.verdict()
    }
}

/// A rival, with the first of the examined claims that it offends.
struct Offender {
    claim: Objective,
    rival: Program,
}

/// Judges single programs.
struct Referee<'a> {
    prover: Prover,
    task: &'a Setup,
    own: Rival,
}

impl Referee<'_> {
    fn offences(&self, program: &Program, budget: &mut Budget) -> Result<Claims, Stop> {
        Rival::new(program.clone()).offences(self.prover.goal_rule, self.task, &self.own, budget)
    }

    fn offender(&self, program: &Program, budget: &mut Budget) -> Result<Option<Offender>, Stop> {
        let first = self.offences(program, budget)?.iter().find(|&claim| self.prover.examined.contains(claim));
        Ok(first.map(|claim| Offender { claim, rival: program.clone() }))
    }

    /// The rivals that one edit makes of the solution. They are as large as it is, so the search gets to them last.
    fn offending_edits(&self, budget: &mut Budget) -> Vec<Offender> {
        let solution = self.own.program();
        let palette = edits::Palette::new(&self.task.toolbox, solution, COUNTS);
        let edits = palette.edits(solution, solution.blocks()).filter(|edit| !matches!(edit, Edit::Move { .. }));
        let judged = edits.map_while(|edit| {
            budget.spend(UNITS_PER_EDIT).ok()?;
            self.offender(&edit.applied_to(solution), budget).ok()
        });
        judged.flatten().collect()
    }
}

/// A proof in the making.
pub struct Inquiry<'a> {
    referee: Referee<'a>,
    searcher: Searcher<'a>,
    checks: Vec<Check>,
    /// Of those found so far, one that offends the earliest claim.
    offender: Option<Offender>,
    /// The budget's reading at which to try the edits of the solution, unless that is done.
    edits_due: Option<u64>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        prover: Prover,
        pruning: &'a Pruning,
        task: &'a Setup,
        solution: &Program,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.poll()?;
        // No amount of work would do, since the search writes no `For`.
        if task.toolbox.reaches(Block::For) || solution.uses(Block::For) > 0 {
            return Err(Stop::WorkLimit);
        }
        let referee = Referee { prover, task, own: Rival::new(solution.clone()) };
        let offender = referee.offender(solution, budget)?;
        let limit = task.toolbox.limit_for(solution).min(MAX_BLOCKS);
        let searcher = Searcher::new(task, prover.goal_rule, limit, pruning);
        let mut checks = checks(prover.goal_rule, task, &referee.own, limit, &searcher);
        checks.retain(|check| prover.examined.contains(check.claim));
        Ok(Self { referee, searcher, checks, offender, edits_due: Some(budget.spent() + EDITS_WAIT) })
    }

    /// Lets the checks take turns, until none is left or the budget ends. A later call goes on from there.
    pub fn pursue(&mut self, budget: &mut Budget) {
        while let Some(next) = self.next_check() {
            if self.edits_due.take_if(|due| budget.spent() > *due).is_some() {
                let edited = budget.capped(EDITS_WAIT, |budget| self.referee.offending_edits(budget));
                self.offender = self.offender.take().into_iter().chain(edited).min_by_key(|offender| offender.claim);
                continue;
            }
            match self.take_turn(next, budget) {
                Ok(()) => {}
                Err(Unfinished::TooLarge) => self.checks[next].is_stuck = true,
                Err(Unfinished::Stopped(_)) => return,
            }
        }
    }

    /// The one that is likely to cost least, so that no easy refutation or claim waits for a hard one.
    fn next_check(&self) -> Option<usize> {
        let keeps_order = self.referee.prover.keeps_order;
        let is_needed = |check: &Check| {
            let matters = self.offender.as_ref().is_none_or(|offender| keeps_order && check.claim < offender.claim);
            let mut deciding = self.deciding(check.claim);
            // A scout is of no use once the deciding checks are at their last size.
            let has_lead = |deciding: &Check| deciding.is_open() && deciding.sizes_to_go() > 1;
            matters && check.is_open() && (check.role == Role::Deciding || deciding.any(has_lead))
        };
        let share = |check: &Check| if keeps_order && check.claim == Objective::Concepts { CONCEPTS_SHARE } else { 1 };
        let needed = self.checks.iter().enumerate().filter(|(_, check)| is_needed(check));
        needed.min_by_key(|(_, check)| check.likely_cost() / share(check)).map(|(index, _)| index)
    }

    fn deciding(&self, claim: Objective) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(move |check| check.claim == claim && check.role == Role::Deciding)
    }

    fn take_turn(&mut self, index: usize, budget: &mut Budget) -> Result<(), Unfinished> {
        let (referee, Check { claim, role, sweep, .. }) = (&self.referee, &mut self.checks[index]);
        let judge = |program: &Program, budget: &mut Budget| Ok(referee.offences(program, budget)?.contains(*claim));
        if let Some(rival) = self.searcher.take_turn(sweep, &judge, budget)? {
            self.offender = referee.offender(&rival, &mut Budget::unlimited())?;
        } else if (*claim, *role) == (Objective::Tight, Role::Deciding)
            && self.searcher.pruning.applies(Rule::TraceAfterTight)
        {
            // Where no program of the structure solves the task, none does so with an idle body.
            let (size, forecast) = (sweep.size, sweep.forecast);
            let traces = self.checks.iter_mut().filter(|check| check.claim == Objective::Trace);
            traces.for_each(|check| check.sweep.skip_to(size, forecast + 1));
        }
        Ok(())
    }

    pub fn verdict(&self) -> Proof {
        let holds = |claim| {
            let has_failed = self.offender.as_ref().is_some_and(|offender| offender.claim == claim);
            let is_searched = self.deciding(claim).all(|check| check.sizes_to_go() == 0);
            self.referee.prover.examined.contains(claim) && is_searched && !has_failed
        };
        let claims = Claims::those(|claim| holds(claim) && (claim == Objective::Needs || holds(Objective::Concepts)));
        let unfinished = self.checks.iter().filter(|check| check.role == Role::Deciding && check.sizes_to_go() > 0);
        let checked_blocks = unfinished.map(|check| check.sweep.size).min().unwrap_or(0).saturating_sub(1);
        match &self.offender {
            Some(Offender { claim, rival }) => Proof::Refuted { objective: *claim, rival: rival.clone(), claims },
            None if claims == Claims::ALL => Proof::Proved,
            None => Proof::Partial { checked_blocks, claims },
        }
    }
}

//! Repairs a draft against the rivals that beat it, until it is proved.

mod decoys;
mod draft;

use itertools::Itertools;

use decoys::Carver;
pub use draft::draft;

use super::exercise::{Exercise, Rejection, Verdict};
use super::rollout::{Plan, Stage};
use super::workshop::Workshop;
use crate::blocks::{Block, GoalRule, Program, Setup, Target, Toolbox};
use crate::budget::Stop;
use crate::prove::{Proof, Rival, prove_under};

const MAX_KNOWN_RIVALS: usize = 48;
/// Proofs and repairs that one draft may have before it is given up.
const MAX_STEPS: usize = 20;
/// A proof of a large solution is only quick with its loops limited to the solution's number, and of a larger one with
/// its conditionals too, and with no work that it does not use. The size counts each construct twice.
const SIZE_FOR_LIMITED_LOOPS: usize = 9;
const SIZE_FOR_LIMITED_CONDITIONALS: usize = 12;

/// How far a proof and its repairs may go.
#[derive(Clone, Copy, Debug)]
pub struct ProofTerms {
    /// The work of one proof.
    pub work: u64,
    /// Whether a construct of the toolbox that the solution does not use may be limited to none.
    pub may_withdraw_blocks: bool,
    /// Whether a proof may stay `partial`.
    pub accepts_partial: bool,
}

#[derive(Default)]
pub struct Certifier {
    /// The rivals met in this request, the latest first. Running them costs far less than the search that found them.
    rivals: Vec<Rival>,
}

impl Certifier {
    /// A known rival is beaten by a dead end that misleads it, by a limit on a block that it uses more often than the
    /// solution does, or else by a ring. Once all are beaten, the prover either finds a new one or proves the task.
    pub fn certify(
        &mut self,
        draft: Exercise,
        plan: &Plan,
        stage: &Stage,
        terms: ProofTerms,
        shop: &mut Workshop,
    ) -> Result<Verdict, Stop> {
        let (solution, own, rule) = (&plan.solution, Rival::new(plan.solution.clone()), strictest_rule(&draft));
        let mut carver = Carver::new(draft.task.clone().into_setup(), plan, stage);
        limit_if_large(&mut carver.task.toolbox, solution);
        let offends = |rival: &Rival, task: &Setup| rival.offends_under(rule, task, &own).is_some();
        self.rivals.truncate(MAX_KNOWN_RIVALS);
        for _ in 0..MAX_STEPS {
            shop.budget.spend(30 * self.rivals.len() as u64)?;
            let Some(index) = self.rivals.iter().position(|rival| offends(rival, &carver.task)) else {
                let exercise = match draft.clone().with_task(carver.task.clone(), carver.layout, shop.budget)? {
                    Ok(exercise) => exercise,
                    rejected => return Ok(rejected),
                };
                match shop.budget.capped(terms.work, |budget| prove_under(rule, &exercise.task, solution, budget)) {
                    Proof::Refuted { rival, .. } => self.rivals.insert(0, Rival::new(rival)),
                    Proof::Partial { .. } if !terms.accepts_partial => {
                        return shop.budget.poll().map(|()| Err(Rejection::Unproved));
                    }
                    proof => return Ok(Ok(Exercise { proof, ..exercise })),
                }
                continue;
            };
            self.rivals[..=index].rotate_right(1);
            let (rival, tried) = (&self.rivals[0], &self.rivals[..=index]);
            let beats_them = |task: &Setup| tried.iter().chain([&own]).all(|rival| !offends(rival, task));
            if carver.mislead(rival.code().expect("a rival runs"), &beats_them, shop)? {
                continue;
            }
            if let Some(block) = overused(rival.program(), solution, terms) {
                carver.task.toolbox.block_limits.insert(block, solution.uses(block));
            } else if !carver.enclose(&beats_them, shop)? {
                break;
            }
        }
        Ok(Err(Rejection::Refuted(self.rivals[0].program().clone())))
    }
}

/// On one grid, Code.org ends a run at the first move after the work is done, which a loop that tests can make use of.
fn strictest_rule(Exercise { task, solution, .. }: &Exercise) -> GoalRule {
    let can_end_early =
        matches!(&task.grids[..], [grid] if grid.target == Target::Cleared) && solution.written_out().has_conditions();
    if can_end_early { GoalRule::EachMove } else { GoalRule::Touch }
}

/// A construct, or failing that a turn. A wall follower needs more turns than most rules, and than a given function leaves.
fn overused(rival: &Program, solution: &Program, terms: ProofTerms) -> Option<Block> {
    let may_limit = |block: &Block| terms.may_withdraw_blocks || solution.uses(*block) > 0;
    let constructs = rival.each_construct().map(|construct| construct.head.block()).filter(may_limit);
    let may_limit_turns = solution.constructs() > 2 || solution.given_calls().count() > 0;
    let turns = rival.actions().filter(|action| may_limit_turns && action.is_turn()).map(Block::Action);
    constructs.chain(turns).find(|&block| rival.uses(block) > solution.uses(block))
}

/// With one kind of construct there is nothing that could stand in for it.
fn limit_if_large(toolbox: &mut Toolbox, solution: &Program) {
    let size = solution.blocks() + solution.constructs();
    let kinds = solution.each_construct().map(|construct| construct.head.block()).unique().collect_vec();
    let is_limited = |block: &Block| match block {
        Block::Repeat | Block::While => size >= SIZE_FOR_LIMITED_LOOPS,
        Block::RepeatUntil => false,
        _ if solution.uses(Block::Define) > 0 => true,
        _ => size >= SIZE_FOR_LIMITED_CONDITIONALS,
    };
    let works = toolbox.actions().filter(|action| action.is_work()).map(Block::Action);
    let unused = works.filter(|&work| solution.uses(work) == 0).collect_vec();
    if kinds.len() > 1 {
        toolbox
            .block_limits
            .extend(kinds.into_iter().chain(unused).filter(is_limited).map(|own| (own, solution.uses(own))));
    }
}

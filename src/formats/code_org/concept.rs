//! Whether a level still needs the concept that its task does.

use crate::blocks::{Block, GoalRule, Program, Task, Toolbox};
use crate::budget::Budget;
use crate::formats::Posed;
use crate::prove::{Claims, Objective, Proof, Prover, Rival};

pub enum Finding {
    /// No program passes the level that is simpler than those that pass the task.
    Kept,
    /// This one does.
    Lost(Program),
    /// The budget ended. None of up to this many blocks does.
    Unsettled(usize),
}

/// The task that the levels are made of.
pub struct Original<'a> {
    task: &'a Task,
    pub solution: &'a Program,
    /// Made when first needed.
    proof: Option<Proof>,
}

impl<'a> Original<'a> {
    pub fn new(task: &'a Task, solution: &'a Program) -> Self {
        Self { task, solution, proof: None }
    }

    pub fn compare(&mut self, level: &Posed, budget: &mut Budget) -> Finding {
        match prove(level.rule, &level.task, self.solution, budget) {
            Proof::Refuted { objective, rival, .. } if !self.fails_too(objective, &rival, budget) => {
                Finding::Lost(rival)
            }
            Proof::Partial { checked_blocks, claims } if claims != examined() => Finding::Unsettled(checked_blocks),
            _ => Finding::Kept,
        }
    }

    /// A level cannot lose what its task never had.
    fn fails_too(&mut self, claim: Objective, rival: &Program, budget: &mut Budget) -> bool {
        let Self { task, solution, .. } = *self;
        Rival::new(rival.clone()).offends(task, &Rival::new(solution.clone())).is_some_and(|own| own <= claim)
            || matches!(
                self.proof.get_or_insert_with(|| prove(GoalRule::Touch, task, solution, budget)),
                Proof::Refuted { objective, .. } if *objective <= claim
            )
    }
}

/// A body that seldom starts takes nothing from the concept, and one grid alone often has one.
fn examined() -> Claims {
    Claims::those(|claim| claim != Objective::Trace)
}

fn prove(rule: GoalRule, task: &Task, solution: &Program, budget: &mut Budget) -> Proof {
    Prover { goal_rule: rule, examined: examined(), ..Prover::USUAL }.prove(task, solution, budget)
}

/// Whether a level that has all of the task's grids needs no search, because it lets no more programs pass.
pub fn is_no_easier(level: &Posed, task: &Task) -> bool {
    let (own, theirs) = (&task.toolbox, &level.task.toolbox);
    // With no limit, a student can write out every step of one fixed map, here as there.
    if own.max_blocks.is_none() {
        return true;
    }
    let takes_no_more = |&block: &Block| {
        theirs.conditions.iter().all(|&condition| own.takes(block, condition) || !theirs.takes(block, condition))
    };
    let limits = |toolbox: &Toolbox| (toolbox.blocks.clone(), toolbox.max_repeat, toolbox.block_limits.clone());
    level.rule == GoalRule::Touch
        && limits(theirs) == limits(own)
        && theirs.blocks.iter().filter(|block| block.takes_condition()).all(takes_no_more)
}

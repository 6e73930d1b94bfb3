//! What a simpler task must have, so that a student's mistake would fail on it again.

use itertools::Itertools;

use super::gaps::{Gaps, are_alike, holds_a_loop};
use super::original::Original;
use crate::blocks::edits::Edit;
use crate::blocks::{Action, Block, Head, Program, Statement};
use crate::budget::Budget;
use crate::generate::Exercise;
use crate::tutor::bugs::bugs;
use crate::tutor::diagnosis::Diagnosis;
use crate::tutor::misconception::Misconception::{self, *};
use crate::tutor::passing::{passes, solves};
use crate::tutor::places::owner;
use crate::tutor::repair::Repair;
use crate::tutor::words::{bare, emptied};

pub struct Focus {
    pub misconception: Misconception,
    pub(super) attempt: Program,
    /// The solution's statements that the mistake is about, without what they hold. The main one is first.
    needs: Vec<Statement>,
    gaps: Gaps,
    /// Whether a loop must hold a loop.
    is_nested: bool,
    /// Whether one edit to the original's solution can make this mistake.
    is_slip: bool,
    /// Whether there must be several moves in a row to count.
    needs_stretch: bool,
    /// The student's condition, with the right one.
    confusion: Option<[Head; 2]>,
}

impl Focus {
    pub fn new(original: &Original, attempt: &Program, diagnosis: &Diagnosis, budget: &mut Budget) -> Self {
        let (Original { task, solution, .. }, misconception) = (original, diagnosis.misconception);
        let repair = Repair::towards(solution, attempt);
        let own = diagnosis.step.edit().filter(|_| diagnosis.repair.target == *solution);
        let edit = own.or_else(|| repair.first_edits(attempt).next()).expect("a repair has an edit");
        let sites = attempt.sites();
        let written = sites.iter().find(|site| site.place == edit.at()).map(|site| emptied(site.statement));
        let edited = match edit {
            Edit::Add { ref leaf, .. } | Edit::Replace { ref leaf, .. } => Some(leaf.clone()),
            Edit::ChangeHead { head, .. } | Edit::Wrap { head, .. } => Some(bare(head)),
            _ => written.clone(),
        };
        let is_about: fn(Block) -> bool = match misconception {
            PlainActions | WrittenOut => |block| block.is_loop() || matches!(block, Block::Call | Block::Define),
            NeverCalled => |block| block == Block::Call,
            NoLoop | LoopCount | IfForWhile | Fencepost => Block::is_loop,
            SameBranches | NoConditional | WrongRoute | SwappedBranches | UnguardedAction => Block::is_conditional,
            MisplacedBlock => |block| block.is_loop() || block.is_conditional(),
            ExtraTurns | MissingTurn => |block| block.as_action().is_some_and(Action::is_turn),
            _ => |_| true,
        };
        let own: Vec<Statement> = solution.statements().map(emptied).collect();
        let edited = edited.filter(|edited| own.contains(edited));
        let crossed = match edit {
            Edit::Move { at, to } if at.body != to.body => {
                owner(&sites, at.body.max(to.body)).map(|block| emptied(sites[block].statement))
            }
            _ => None,
        };
        let is_about = |statement: &&Statement| statement.block().is_some_and(is_about);
        // A construct or a call that the student has not thought of matters more than any slip.
        let mut lacking = lacking(solution, attempt);
        lacking.retain(|wanted| diagnosis.repair.target.statements().any(|own| are_alike(own, wanted)));
        let slipped =
            || crossed.iter().filter(|crossed| own.contains(crossed)).chain(&edited).chain(&own).find(is_about);
        let main = lacking.iter().find(is_about).or(lacking.first()).or_else(slipped).cloned();
        let is_outer = |main: &Statement| solution.statements().any(|own| holds_a_loop(own) && are_alike(own, main));
        let is_nested = attempt.has_loop() && main.as_ref().is_some_and(is_outer);
        let edited = edited.filter(|_| lacking.is_empty());
        let heads = [written, edited.clone()].map(|statement| Some(statement?.as_construct()?.head));
        let confusion = match (edit, heads) {
            (Edit::ChangeHead { .. }, [Some(old), Some(new)]) if old.condition().is_some() => Some([old, new]),
            _ => None,
        };
        Self {
            misconception,
            attempt: attempt.clone(),
            needs: main.into_iter().chain(edited).unique().collect(),
            gaps: Gaps::new(attempt, solution),
            is_nested,
            is_slip: lacking.is_empty()
                && bugs(task, solution, budget).iter().any(|bug| bug.misconception == misconception),
            needs_stretch: misconception == MoveCount
                && solution.constructs() == 0
                && (original.is_maze() || has_stretch(solution)),
            confusion,
        }
    }

    /// The block that is practised.
    pub fn block(&self) -> Option<Block> {
        self.needs.first()?.block().map(|block| if block == Block::Call { Block::Define } else { block })
    }

    /// How many actions the solution would best have.
    pub fn ideal_actions(&self) -> usize {
        match self.misconception {
            // One thing to get right, and the step that shows it.
            ExtraTurns | Guessing | MissingAction => 2,
            // Enough of a way to lose count on, or to stop too early.
            MoveCount | StopsShort => 4,
            _ => 3,
        }
    }

    /// Whether a solution has the statements that the mistake is about.
    pub fn is_in(&self, solution: &Program) -> bool {
        let has_needs = self.needs.iter().all(|need| solution.statements().any(|own| are_alike(own, need)));
        has_needs
            && (has_stretch(solution) || !self.needs_stretch)
            // A route that is written out has all its actions in the wrong place, and lacks only the construct.
            && (self.attempt.constructs() == 0 && solution.constructs() > 0 || self.gaps.are_all_in(solution))
            && (!self.is_nested || solution.statements().any(holds_a_loop))
            // Any other grid has other steps to count.
            && (self.misconception == MoveCount || self.gaps.recur_in(solution))
    }

    /// The solution, with blanks for the part that is practised.
    pub fn starter(&self, solution: &Program) -> Program {
        self.gaps.starter(solution, self.needs.first())
    }

    /// Whether the attempt fails the task, and the same mistake made in its solution does too.
    pub fn fails_again(&self, Exercise { task, solution, .. }: &Exercise, budget: &mut Budget) -> bool {
        let is_still_confusing = |[written, right]: [Head; 2]| {
            let sites = solution.sites().into_iter().filter(|site| emptied(site.statement) == bare(right));
            let mut confused =
                sites.map(|site| Edit::ChangeHead { at: site.place, head: written, adopts: 0 }.applied_to(solution));
            confused.any(|program| !solves(task, &program))
        };
        // For these mistakes it is the limit that the attempt breaks.
        let may_solve = matches!(self.misconception, PlainActions | WrittenOut | ExtraTurns | Other);
        self.is_in(solution)
            && (may_solve || !solves(task, &self.attempt))
            && !passes(task, &self.attempt)
            && self.confusion.is_none_or(is_still_confusing)
            && (!self.is_slip || bugs(task, solution, budget).iter().any(|bug| bug.misconception == self.misconception))
    }
}

/// The solution's constructs and calls that the attempt does not have, without what they hold.
fn lacking(solution: &Program, attempt: &Program) -> Vec<Statement> {
    let mut written = attempt.statements().collect_vec();
    let mut takes =
        |wanted| written.iter().position(|own| are_alike(own, wanted)).map(|index| written.swap_remove(index));
    let is_short_of = |block: Block| match block {
        Block::Action(_) => false,
        Block::Call => attempt.uses(block) == 0,
        _ => true,
    };
    solution
        .statements()
        .filter(|&own| takes(own).is_none() && own.block().is_some_and(is_short_of))
        .map(emptied)
        .collect()
}

fn has_stretch(program: &Program) -> bool {
    program.actions().tuple_windows().any(|(a, b)| a == b && a.is_move())
}

//! What a simpler task must have, so that a student's mistake would fail on it again.

use itertools::Itertools;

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
            PlainActions | NoLoop | LoopCount | IfForWhile | Fencepost => Block::is_loop,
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
        let main = crossed
            .iter()
            .filter(|crossed| own.contains(crossed))
            .chain(&edited)
            .chain(&own)
            .find(|statement| statement.block().is_some_and(is_about))
            .cloned();
        let heads = [written, edited.clone()].map(|statement| Some(statement?.as_construct()?.head));
        let confusion = match (edit, heads) {
            (Edit::ChangeHead { .. }, [Some(old), Some(new)]) if old.condition().is_some() => Some([old, new]),
            _ => None,
        };
        Self {
            misconception,
            attempt: attempt.clone(),
            needs: main.into_iter().chain(edited).unique().collect(),
            is_slip: bugs(task, solution, budget).iter().any(|bug| bug.misconception == misconception),
            needs_stretch: misconception == MoveCount && original.is_maze() && solution.constructs() == 0,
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
        let same = |a: &Statement, b: &Statement| a == b || [a, b].iter().all(|own| own.block() == Some(Block::Repeat));
        let has_needs = self.needs.iter().all(|need| solution.statements().any(|own| same(&emptied(own), need)));
        let has_stretch = solution.actions().tuple_windows().any(|(a, b)| a == b && a.is_move());
        has_needs && (has_stretch || !self.needs_stretch)
    }

    /// A student who has all but the branches right starts from the rest, so that the branches are all that is asked.
    pub fn starter(&self, solution: &Program) -> Option<Program> {
        let is_about_branches = matches!(self.misconception, SwappedBranches | SameBranches);
        let site = solution.sites().into_iter().find(|site| self.needs.first() == Some(&emptied(site.statement)))?;
        let head = site.statement.as_construct()?.head;
        let mut starter = solution.clone();
        let blank = || vec![Statement::AnyActions];
        starter.body_mut(site.place.body)[site.place.index] = Statement::construct(head, blank(), blank());
        let is_known = starter
            .statements()
            .all(|own| own.block().is_none() || self.attempt.statements().map(emptied).contains(&emptied(own)));
        (is_about_branches && head.block() == Block::IfElse && is_known).then_some(starter)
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
        let may_solve = matches!(self.misconception, PlainActions | ExtraTurns | Other);
        self.is_in(solution)
            && (may_solve || !solves(task, &self.attempt))
            && !passes(task, &self.attempt)
            && self.confusion.is_none_or(is_still_confusing)
            && (!self.is_slip || bugs(task, solution, budget).iter().any(|bug| bug.misconception == self.misconception))
    }
}

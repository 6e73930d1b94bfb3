//! The one-edit mistakes that students really make, as changes to a solution.

use super::misconception::{Misconception, name_mistake};
use super::nearby::palette;
use super::passing::solves;
use super::repair::Repair;
use super::words::{emptied, empty_bodies};
use crate::blocks::edits::{Edit, Palette};
use crate::blocks::{Block, Head, Program, Statement, Task};
use crate::budget::Budget;

/// A slip moves a block at most this far in pre-order, and misses a count by at most this much.
const FARTHEST_SLIP: usize = 2;

/// A program that fails, and that one edit makes into the solution.
pub struct Bug {
    pub program: Program,
    pub misconception: Misconception,
}

/// Those that have a name. The budget can only cut the list short.
pub fn bugs(task: &Task, solution: &Program, budget: &mut Budget) -> Vec<Bug> {
    let slips = slips(task, solution).into_iter().take_while(|_| budget.poll().is_ok());
    let bugs = slips.filter_map(|slip| {
        let mut program = solution.clone();
        let repair = Repair::by(slip.apply(&mut program), solution.clone());
        let is_finished =
            !program.0.is_empty() && !program.has_holes() && empty_bodies(&program) <= empty_bodies(solution);
        let misconception = (is_finished && !solves(task, &program)).then(|| name_mistake(task, &program, &repair))?;
        Some(Bug { program, misconception })
    });
    bugs.filter(|bug| bug.misconception != Misconception::Other).collect()
}

/// Every edit, apart from those that put in a construct.
pub fn small_edits(task: &Task, program: &Program) -> Vec<Edit> {
    let (palette, size) = (palette(task, program), program.statements().count());
    let leaves = Palette { heads: Vec::new(), ..palette.clone() };
    let additions = leaves.edits(program, size + 1).filter(|edit| matches!(edit, Edit::Add { .. }));
    let is_near = |edit: &Edit| match *edit {
        Edit::Move { at, to } => at.body != to.body || at.index.abs_diff(to.index) <= FARTHEST_SLIP,
        _ => true,
    };
    palette.edits(program, size).filter(is_near).chain(additions).collect()
}

/// The edits that a confusion makes, and not chance.
pub fn slips(task: &Task, program: &Program) -> Vec<Edit> {
    let bodies: Vec<&Vec<Statement>> = program.bodies().collect();
    let is_slip = |edit: &Edit| {
        let (before, after) = bodies[edit.at().body].split_at(edit.at().index);
        let head = after.first().and_then(Statement::as_construct).map(|construct| construct.head);
        match edit {
            Edit::Remove { .. } | Edit::SwapBranches { .. } => true,
            Edit::Add { leaf, .. } => before.last() == Some(leaf),
            Edit::Replace { leaf: Statement::Draw(pen, amount), .. } => match after[0] {
                Statement::Draw(old, written) => old == *pen || (old.is_turn() == pen.is_turn() && written == *amount),
                _ => false,
            },
            Edit::Replace { leaf, .. } => {
                after[0].as_action().is_some_and(|old| Statement::Action(old.mirrored()) == *leaf)
            }
            // Across bodies, only a brace has slipped.
            Edit::Move { at, to } => {
                at.body == to.body
                    || edit.applied_to(program).statements().map(emptied).eq(program.statements().map(emptied))
            }
            Edit::ChangeHead { head: new, .. } => match (head, *new) {
                (Some(Head::Repeat(Some(old))), Head::Repeat(Some(new))) => old.abs_diff(new) as usize <= FARTHEST_SLIP,
                (Some(Head::While(_)), Head::If(_)) => true,
                (old, new) => old.map(Head::block) == Some(new.block()),
            },
            Edit::Unwrap { .. } => head.map(Head::block) != Some(Block::IfElse),
            Edit::Wrap { .. } => false,
        }
    };
    small_edits(task, program).into_iter().filter(is_slip).collect()
}

//! The conditions without which a task scores 0.

use super::bytecode::Bytecode;
use super::interpreter::{GoalRule, Outcome};
use super::program::{Construct, Head, Program, Statement};
use super::shortcut::shortest_sequence;
use super::task::Setup;
use super::toolbox::Toolbox;
use super::vocabulary::{Action, Block};
use crate::budget::{Budget, Stop};

/// The first validity condition that a task breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Invalid {
    #[error("the solution does not solve the task")]
    Unsolved,
    #[error("the solution does not fit the toolbox and the block limit")]
    OutsideToolbox,
    #[error("a block of the solution never runs")]
    DeadBlock,
    #[error("plain actions solve the task within the block limit")]
    Shortcut,
    #[error("the solution still works with a block taken out")]
    RemovableBlock,
    #[error("the solution has actions that undo each other, a Repeat of turns alone, or equal branches")]
    WastefulCode,
}

/// Checks the conditions that remain for a solution that solves its task with every block running.
pub fn redundancy(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Option<Invalid>, Stop> {
    if is_wasteful(solution, &task.toolbox) {
        return Ok(Some(Invalid::WastefulCode));
    }
    if working_reduction(task, solution, budget)?.is_some() {
        return Ok(Some(Invalid::RemovableBlock));
    }
    // For a figure, the proof's first claim rules out plain actions.
    if task.figure.is_some() || solution.constructs() == 0 {
        return Ok(None);
    }
    let actions: Vec<Action> = task.toolbox.actions().collect();
    let shortcut = shortest_sequence(&task.grids, &actions, task.toolbox.limit_for(solution), budget)?;
    Ok(shortcut.map(|_| Invalid::Shortcut))
}

/// The solution with a block taken out, if that still solves the task.
pub fn working_reduction(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Option<Bytecode>, Stop> {
    'reductions: for reduced in reductions(&solution.0) {
        let Some(code) = budget.pay_for(|| Bytecode::compile(&Program(reduced)))? else { continue };
        if task.figure.is_some() && !budget.pay_for(|| code.solves(task, GoalRule::End))? {
            continue;
        }
        for grid in &task.grids {
            if budget.pay_for(|| code.run(grid, GoalRule::End, &mut ()))? != Outcome::Solved {
                continue 'reductions;
            }
        }
        return Ok(Some(code));
    }
    Ok(None)
}

/// Every body that comes of deleting one action, or of replacing one construct by one of its bodies.
fn reductions(body: &[Statement]) -> Vec<Vec<Statement>> {
    let mut reduced = Vec::new();
    for (index, statement) in body.iter().enumerate() {
        let mut replace = |with: &[Statement]| reduced.push([&body[..index], with, &body[index + 1..]].concat());
        let Statement::Construct(construct) = statement else {
            replace(&[]);
            continue;
        };
        for (branch, inner) in construct.bodies().enumerate() {
            replace(inner);
            for smaller in reductions(inner) {
                let (body, otherwise) = if branch == 0 {
                    (smaller, construct.otherwise.clone())
                } else {
                    (construct.body.clone(), smaller)
                };
                if body.is_empty() && otherwise.is_empty() {
                    replace(&[]);
                } else {
                    replace(&[Statement::construct(construct.head, body, otherwise)]);
                }
            }
        }
    }
    reduced
}

/// Whether the code is wasteful as written, on any grid.
pub fn is_wasteful(program: &Program, toolbox: &Toolbox) -> bool {
    let one_turn = toolbox.has_one_turn();
    let wasteful_run = |run: &[Statement]| {
        let actions: Vec<Action> = run.iter().filter_map(Statement::as_action).collect();
        (0..actions.len()).any(|index| wastes(&actions[..index], actions[index], one_turn))
    };
    program.bodies().flat_map(|body| body.split(|statement| statement.as_action().is_none())).any(wasteful_run)
        || program.each_construct().any(|construct| is_pointless(construct, one_turn))
}

/// Whether `next` undoes, or needlessly repeats, the neighbouring actions before it.
pub fn wastes(before: &[Action], next: Action, one_turn: bool) -> bool {
    let latest = || before.iter().rev().copied();
    if next.is_turn() {
        let equal = latest().take_while(|&action| action == next).count();
        latest().next().is_some_and(|last| next.undoes(last)) || equal >= if one_turn { 3 } else { 2 }
    } else {
        latest().find(|action| !action.is_turn()).is_some_and(|last| next.undoes(last))
    }
}

fn is_pointless(construct: &Construct, one_turn: bool) -> bool {
    match construct.head {
        Head::Repeat(count) => {
            let only_turns = construct.body.iter().all(|statement| statement.as_action().is_some_and(Action::is_turn));
            only_turns && !(one_turn && count.is_none_or(|count| count == 3) && construct.body.len() == 1)
        }
        // Branches with holes in them may still be filled differently.
        head => {
            head.block() == Block::IfElse
                && construct.body == construct.otherwise
                && !Program(construct.body.clone()).has_holes()
        }
    }
}

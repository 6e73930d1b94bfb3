//! What is wrong with an attempt: its repair, and the name of its mistake.

use super::misconception::{Misconception, name_mistake};
use super::repair::{Repair, repair};
use super::solution::{NoSolution, Solutions, passes};
use super::words::mirrored;
use crate::blocks::edits::Edit;
use crate::blocks::route::Route;
use crate::blocks::{Bytecode, Program, Task};
use crate::budget::Budget;

pub struct Diagnosis {
    pub misconception: Misconception,
    pub repair: Repair,
    /// The first edit of the repair.
    pub edit: Edit,
    /// What that edit is about. It is the misconception, unless the repair works by luck.
    pub topic: Misconception,
}

/// For an attempt that does not pass.
pub fn diagnose(
    task: &Task,
    attempt: &Program,
    solutions: &mut Solutions,
    budget: &mut Budget,
) -> Result<Diagnosis, NoSolution> {
    let repair = repair(task, attempt, solutions, budget)?;
    let (topic, edit) = name_mistake(task, attempt, &repair);
    let mut misconception = topic;
    // The nearest program that passes may only stumble onto the goal, which says nothing of what the student meant.
    if solutions.given() != Some(&repair.target) && stumbles(task, &repair.target) {
        let mirror_image = Some(mirrored(attempt)).filter(|image| passes(task, image));
        let meant = mirror_image.or_else(|| solutions.quick(task, budget).cloned());
        if let Some(meant) = meant.filter(|meant| actions_run(task, meant) < actions_run(task, &repair.target)) {
            misconception = name_mistake(task, attempt, &Repair::towards(meant, attempt)).0;
        }
    }
    Ok(Diagnosis { misconception, repair, edit, topic })
}

fn routes(task: &Task, program: &Program) -> Vec<Route> {
    Route::on_each_grid(&Bytecode::compile(program).expect("it passes"), task)
}

/// Whether it turns back and forth, or retraces its steps in a maze.
fn stumbles(task: &Task, program: &Program) -> bool {
    routes(task, program).iter().zip(&task.grids).any(|(route, grid)| {
        route.worst_turning.is_wasteful(task.toolbox.has_one_turn()) || route.crosses && grid.goal().is_some()
    })
}

fn actions_run(task: &Task, program: &Program) -> usize {
    routes(task, program).iter().map(|route| route.moves() + usize::from(route.counters.turns)).sum()
}

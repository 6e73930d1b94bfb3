//! What is wrong with an attempt: its repair, and the name of its mistake.

use super::misconception::{Misconception, name_mistake};
use super::passing::{Oddness, passes};
use super::repair::{Repair, repair};
use super::solution::{NoSolution, Solutions};
use crate::blocks::edits::Edit;
use crate::blocks::{Program, Task};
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
    let oddness = Oddness::of(task, &repair.target, None);
    if solutions.given() != Some(&repair.target) && oddness.stumbles {
        let mirror_image = Some(attempt.mirrored()).filter(|image| passes(task, image));
        let meant = mirror_image.or_else(|| solutions.quick(task, budget).cloned());
        if let Some(meant) = meant.filter(|meant| Oddness::of(task, meant, None).actions_run < oddness.actions_run) {
            misconception = name_mistake(task, attempt, &Repair::towards(&meant, attempt)).0;
        }
    }
    Ok(Diagnosis { misconception, repair, edit, topic })
}

//! Turns a find into a draft: a task that the plain interpreter has checked, with no proof yet.

use itertools::Itertools;

use super::MAX_STEPS;
use super::decoys::Carver;
use crate::blocks::fingerprint::shape;
use crate::blocks::validity::working_reduction;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, GoalRule, Sensor, Setup, Toolbox};
use crate::budget::Stop;
use crate::generate::exercise::{Exercise, Rejection, Verdict};
use crate::generate::rollout::{Find, Plan, Stage};
use crate::generate::{Ranking, Spec, Workshop};

/// The draft is valid, and has no flaw that the rollout was not allowed.
pub fn draft(find: Find, plan: &Plan, spec: &Spec, stage: &Stage, shop: &mut Workshop) -> Result<Verdict, Stop> {
    let (Find { grids, tolerated, .. }, solution) = (find, &plan.solution);
    if !stage.takes_poor_grids() && grids.iter().array_combinations().any(|[one, other]| one == other) {
        return Ok(Err(Rejection::SameGrids));
    }
    let toolbox = Toolbox { given: plan.given.clone(), ..spec.toolbox_for(solution) };
    let mut carver = Carver::new(Setup::new(spec.domain, grids, toolbox), plan, stage);
    if spec.aim == Aim::Goal && spec.has_layout() {
        carver.connect_fixed_cells(shop)?;
    }
    // Without a dead end a block may be spare, as one of the moves in `move move If(pathLeft) { turnLeft }` is.
    for _ in 0..if carver.layout.is_some() { MAX_STEPS } else { 0 } {
        let Some(reduced) = working_reduction(&carver.task, solution, shop.budget)? else { break };
        if !carver.mislead(&reduced, &|task| !reduced.solves(task, GoalRule::End), shop)? {
            break;
        }
    }
    if spec.aim == Aim::Goal && solution.conditionals() > 0 && !spec.taste.is_bare {
        carver.add_side_paths(spec.taste.level.pick([1, 2, 3]), shop)?;
    }
    // Where a loop asks which way the avatar faces, the same shape turned round is another grid.
    let faces = solution.conditions().any(|condition| matches!(condition.sensor, Sensor::Facing(_)));
    let only_turns = solution.written_out().actions().all(Action::is_turn);
    let may_be_alike = faces
        || spec.ranking == Ranking::Score
        || spec.has_layout()
        || solution.written_out().uses(Block::While) == 0
        || only_turns;
    Ok(Exercise::examine(carver.task, solution, plan.job, carver.layout, shop.budget)?.and_then(|exercise| {
        let runs = exercise.task.grids.iter().zip(&exercise.assessment.routes);
        match exercise.flaws.iter().find(|&&flaw| !tolerated.contains(flaw)) {
            Some(&flaw) => Err(Rejection::Flawed(flaw)),
            None if may_be_alike || runs.map(|(grid, route)| shape(grid, route)).all_unique() => Ok(exercise),
            None => Err(Rejection::SameGrids),
        }
    }))
}

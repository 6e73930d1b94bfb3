//! More grids of a job, for grading. They are fair: a program one edit from the solution that passes the shown grids
//! passes them too.

use std::rc::Rc;

use itertools::Itertools;

use super::exercise::{Exercise, Verdict};
use super::rollout::{EdgeCase, Pattern, Plan, Policy, Prospect, Stage};
use super::spec::{MOST_GRIDS, Spec};
use super::workshop::Workshop;
use crate::blocks::edits::Palette;
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::route::Route;
use crate::blocks::{Bytecode, GoalRule, Grid, Outcome, Program, Setup};
use crate::budget::{Budget, Stop};

/// What a job that tests anything gets, where it has so many different worlds.
const HIDDEN_GRIDS: usize = 8;
/// The smallest world, nothing to find, everything to find, and each end. Worlds of other lengths make up the number.
const EDGE_CASES: [EdgeCase; 5] =
    [(1, Pattern::All), (4, Pattern::None), (6, Pattern::All), (2, Pattern::BothEnds), (9, Pattern::NotTheEnds)];
const OTHER_LENGTHS: [usize; 8] = [11, 7, 10, 3, 12, 5, 8, 13];
const TRIES_OF_EACH: usize = 6;

/// A task that is no job states no rule that other grids could be held to, and gets none.
///
/// A grid that would be unfair is shown instead, where there is room. That keeps the proof, since no program that
/// failed before can pass with one more grid, and no body starts less often.
pub fn with_hidden_grids(
    exercise: Exercise,
    plan: &Rc<Plan>,
    spec: &Spec,
    stage: &Stage,
    policy: &mut dyn Policy,
    shop: &mut Workshop,
) -> Result<Verdict, Stop> {
    if plan.job.is_none() || !plan.solution.written_out().has_conditions() {
        return Ok(Ok(exercise));
    }
    let (mut task, mut hidden) = (exercise.task.clone().into_setup(), Vec::new());
    let mut near_misses = near_misses(&task, &plan.solution, shop.budget)?;
    let cases = EDGE_CASES.into_iter().chain(OTHER_LENGTHS.map(|rounds| (rounds, Pattern::Any)));
    let mut cases = std::iter::repeat_n(cases, TRIES_OF_EACH).flatten().peekable();
    while hidden.len() < HIDDEN_GRIDS && cases.peek().is_some() {
        let missing = cases.by_ref().take(HIDDEN_GRIDS - hidden.len());
        let mut prospects =
            missing.map(|case| Prospect { edge_case: Some(case), ..Prospect::new(Rc::clone(plan)) }).collect_vec();
        let pass = stage.draw_pass(1, &mut shop.random);
        stage.explore(&mut prospects, pass, policy, shop)?;
        for grid in prospects.into_iter().flat_map(|prospect| prospect.finds).flat_map(|find| find.grids) {
            if hidden.contains(&grid) || task.grids.contains(&grid) || !passes(&plan.code, &grid) {
                continue;
            }
            let has_room = spec.wishes.grid_count.is_none() && task.grids.len() < MOST_GRIDS;
            if shop.budget.pay_for(|| near_misses.iter().all(|code| passes(code, &grid)))? {
                hidden.push(grid);
            } else if has_room && stage.moves.contains(&Route::of(&plan.code, &grid).moves()) {
                near_misses.retain(|code| passes(code, &grid));
                task.grids.push(grid);
            }
        }
    }
    Ok(exercise.with_task(task, None, shop.budget)?.map(|exercise| Exercise { hidden, ..exercise }))
}

/// The programs one edit from the solution that pass every shown grid, whatever the limits on blocks.
fn near_misses(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Vec<Bytecode>, Stop> {
    let (palette, mut program) = (Palette::new(&task.toolbox, solution, COUNTS), solution.clone());
    let edited = palette.edits(solution, MAX_BLOCKS).filter_map(|edit| {
        let undo = edit.apply(&mut program);
        let code = Bytecode::compile(&program);
        undo.apply(&mut program);
        code
    });
    // The last grid is the smallest, and so the quickest to fail on.
    budget.pay_for(|| edited.filter(|code| task.grids.iter().rev().all(|grid| passes(code, grid))).collect())
}

fn passes(code: &Bytecode, grid: &Grid) -> bool {
    code.run(grid, GoalRule::End, &mut ()) == Outcome::Solved
}

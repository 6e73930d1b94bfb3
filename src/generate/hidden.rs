//! More grids of a job, for grading. They are fair: a program near the solution that passes the shown grids passes them too.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::exercise::{Exercise, Verdict};
use super::rollout::{EdgeCase, Pattern, Plan, Policy, Prospect, Stage};
use super::schedule::MS;
use super::spec::{MOST_GRIDS, Spec};
use super::workshop::Workshop;
use crate::blocks::edits::Palette;
use crate::blocks::program::{COUNTS, MAX_BLOCKS};
use crate::blocks::route::Route;
use crate::blocks::{Bytecode, GoalRule, Grid, Outcome, Program, Setup};
use crate::budget::{Budget, Stop};
use crate::prove::each_solution;

/// What a job that tests anything gets, where it has so many different worlds.
const HIDDEN_GRIDS: usize = 8;
/// A small world, nothing to find, everything to find, and each end. Worlds of other lengths make up the number.
/// In a world of one round, a program that was right on all shown grids may fail for its first step alone.
const EDGE_CASES: [EdgeCase; 5] =
    [(2, Pattern::All), (4, Pattern::None), (6, Pattern::All), (3, Pattern::BothEnds), (9, Pattern::NotTheEnds)];
const OTHER_LENGTHS: [usize; 8] = [11, 7, 10, 3, 12, 5, 8, 13];
const TRIES_OF_EACH: usize = 6;
/// For listing the programs that call given functions.
const SEARCH_WORK: u64 = 2 * MS;
/// Of the programs that pass, the solution included.
const MOST_EDITED: usize = 32;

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

/// Programs that pass every shown grid: those one edit from the solution whatever their size, and those within the
/// limits that further edits lead to. Listing all programs within the limits would take ten times as long as the task,
/// except with given functions, which keep them short.
fn near_misses(task: &Setup, solution: &Program, budget: &mut Budget) -> Result<Vec<Bytecode>, Stop> {
    let mut found = vec![solution.clone()];
    if !task.toolbox.given.is_empty() {
        budget.capped(SEARCH_WORK, |budget| each_solution(task, None, budget, &mut |other| found.push(other.clone())));
    }
    let mut known: FxHashSet<Program> = found.iter().cloned().collect();
    for next in 0..MOST_EDITED {
        let Some(program) = found.get(next).cloned() else { break };
        let most_blocks = if next == 0 { MAX_BLOCKS } else { task.toolbox.limit_for(solution) };
        let passing = budget.pay_for(|| edited(task, &program, most_blocks))?;
        let new = passing.into_iter().filter(|other| known.insert(other.clone()));
        found.extend(new.filter(|other| task.toolbox.admits(other)));
    }
    Ok(known.iter().filter_map(Bytecode::compile).collect())
}

/// The programs that pass every shown grid, of those one edit away and those that begin a body with its last statement.
fn edited(task: &Setup, program: &Program, most_blocks: usize) -> Vec<Program> {
    // The last grid is the smallest, and so the quickest to fail on.
    let is_passing = |other: &Program| {
        Bytecode::compile(other).is_some_and(|code| task.grids.iter().rev().all(|grid| passes(&code, grid)))
    };
    let (palette, mut edited) = (Palette::new(&task.toolbox, program, COUNTS), program.clone());
    let passing = palette.edits(program, most_blocks).filter_map(|edit| {
        let undo = edit.apply(&mut edited);
        let passing = is_passing(&edited).then(|| edited.clone());
        undo.apply(&mut edited);
        passing
    });
    let rotated = program.bodies().positions(|body| body.len() > 2).map(|body| {
        let mut rotated = program.clone();
        rotated.body_mut(body).rotate_right(1);
        rotated
    });
    passing.chain(rotated.filter(is_passing)).collect()
}

fn passes(code: &Bytecode, grid: &Grid) -> bool {
    code.run(grid, GoalRule::End, &mut ()) == Outcome::Solved
}

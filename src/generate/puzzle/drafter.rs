//! Turns a rollout into a draft: real grids, checked by the plain core, with no proof yet.

use itertools::Itertools;
use rand::RngExt;

use super::episode::{Episode, Find};
use super::solution::{Branches, Solution};
use super::stage::{Leeway, Stage};
use crate::blocks::fingerprint::shape;
use crate::blocks::route::Route;
use crate::blocks::validity::working_reduction;
use crate::blocks::{Block, Flaw, GoalRule, Grid, Outcome, Sensor, Setup};
use crate::budget::{Budget, Stop};
use crate::generate::Random;
use crate::generate::certifier::MAX_REPAIRS;
use crate::generate::decoys::Carver;
use crate::generate::exercise::{Exercise, Rejection, Verdict};
use crate::generate::hidden::{HIDDEN_GRIDS, Sieve};
use crate::generate::schedule::Schedule;
use crate::generate::spec::Spec;

/// Rollouts that may be spent on hidden grids.
const HIDDEN_ROLLOUTS: usize = 600;

#[derive(Default)]
pub struct Drafter {
    /// Plays finds again. It belongs to one stage.
    player: Option<Episode>,
}

impl Drafter {
    /// The draft is valid, and has no flaw that the rollout was not allowed.
    pub fn draft(
        &mut self,
        find: &Find,
        solution: &Solution,
        spec: &Spec,
        stage: &Stage,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let player = self.player.get_or_insert_with(|| Episode::new(stage, random));
        let grids = player.grids(&find.script, solution, stage, |spare| (spare + random.random_range(0..=1)) / 2);
        budget.spend(player.take_work())?;
        let mut task = Setup::new(spec.domain, grids, spec.toolbox_for(&solution.program));
        if !stage.takes_poor_grids && task.grids.iter().array_combinations().any(|[one, other]| one == other) {
            return Ok(Err(Rejection::SameGrids));
        }
        // Where the code is free, another costs less than a repair, unless their number is set.
        if spec.sketch.fixes_details() || spec.has_layout() || spec.code_rollouts.is_some() {
            let (routes, layout) = (&Route::on_each_grid(&solution.code, &task)[..], &stage.layout.board);
            let mut carver = Carver { task: &mut task, solution: &solution.code, routes, layout, random, budget };
            if stage.is_maze() {
                carver.connect_fixed_cells()?;
            }
            make_blocks_needed(&mut carver, solution)?;
        }
        // Where a loop asks which way the avatar faces, the same shape turned round is another grid.
        let faces = solution.program.conditions().any(|condition| matches!(condition.sensor, Sensor::Facing(_)));
        let counts = stage.teaches && !spec.has_layout() && solution.program.uses(Block::While) > 0 && !faces;
        Ok(Exercise::examine(task, &solution.program, Some(&stage.layout.board), budget)?.and_then(|exercise| {
            let mut shapes =
                exercise.task.grids.iter().zip(&exercise.assessment.routes).map(|(grid, route)| shape(grid, route));
            match exercise.flaws.iter().find(|&&flaw| !find.tolerated().contains(flaw)) {
                Some(&flaw) => Err(Rejection::Flawed(flaw)),
                None if counts && !shapes.all_unique() => Err(Rejection::SameGrids),
                None if spec.exclude.contains(&exercise.fingerprint) => Err(Rejection::Excluded),
                None => Ok(exercise),
            }
        }))
    }

    /// More grids that the exercise's solution solves, of other lengths, and with no demand on what runs.
    pub fn hidden_grids(
        exercise: &Exercise,
        spec: &Spec,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Grid>, Stop> {
        let Some(mut solution) = Solution::new(exercise.solution.clone(), spec) else { return Ok(Vec::new()) };
        solution.needed = Branches::default();
        let mut stage = Stage::new(spec, Schedule::last_phase());
        (stage.grid_count, stage.min_moves) = (1, 0);
        let sieve = Sieve::new(&exercise.task, &exercise.solution, budget)?;
        let tolerated = exercise.flaws.iter().copied().chain([Flaw::NoMarkers]).collect();
        let (mut episode, mut hidden) = (Episode::new(&stage, random), Vec::new());
        for ideal_moves in 0..HIDDEN_ROLLOUTS {
            let leeway =
                Leeway { tolerated, ideal_moves: ideal_moves % spec.taste.most_moves.max(1), ..Leeway::default() };
            episode.restart(stage.draw_starts(leeway, false, random), &solution, &stage);
            episode.finish_at_random(&solution, &stage, random);
            budget.spend(episode.take_work())?;
            let Some(find) = episode.find() else { continue };
            for grid in episode.grids(&find.script, &solution, &stage, |spare| spare / 2) {
                let is_new = !hidden.contains(&grid) && !exercise.task.grids.contains(&grid);
                if is_new
                    && solution.code.run(&grid, GoalRule::End, &mut ()) == Outcome::Solved
                    && sieve.is_fair(&grid, budget)?
                {
                    hidden.push(grid);
                }
            }
            if hidden.len() == HIDDEN_GRIDS {
                break;
            }
        }
        Ok(hidden)
    }
}

/// Adds the decoys without which a block could go, as one of the moves in `move move If(pathLeft) { turnLeft }` can.
fn make_blocks_needed(carver: &mut Carver, solution: &Solution) -> Result<(), Stop> {
    for _ in 0..MAX_REPAIRS {
        let Some(reduced) = working_reduction(carver.task, &solution.program, carver.budget)? else { break };
        if !carver.mislead(&reduced, &|task| !reduced.solves(task, GoalRule::End))? {
            break;
        }
    }
    Ok(())
}

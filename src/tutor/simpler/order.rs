//! What the generator is asked for, when a task is to be simpler than the original and still look like it.

use itertools::Itertools;

use super::original::{Original, Size};
use crate::blocks::fingerprint::shape;
use crate::blocks::{Block, Flaw, Program, Setup};
use crate::generate::catalog::{Catalog, Job};
use crate::generate::taste::Taste;
use crate::generate::{Exercise, Level, Spec, Wishes};

/// Rollouts of a solution that is given whole. It has few small puzzles, so more would find nothing new.
const ROLLOUTS_OF_AN_EXCERPT: usize = 32;

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub original: &'a Original,
    pub excerpt: &'a Program,
    /// Where it is to be made as this job, with its statement and hidden grids.
    pub job: Option<&'static Job>,
    /// What the task must be simpler than.
    pub above: Size,
}

impl<'a> Order<'a> {
    /// First as a job, where the excerpt is the solution of one in the original's scene.
    pub fn for_excerpt(original: &'a Original, excerpt: &'a Program, above: Size) -> impl Iterator<Item = Self> {
        let is_in_scene = |job: &&Job| original.scene.is_some_and(|scene| scene.name == job.scene.name);
        let job = Catalog::in_use().recognise(original.task.domain, excerpt).filter(is_in_scene);
        [job, None].into_iter().skip(usize::from(job.is_none())).map(move |job| Self { original, excerpt, job, above })
    }

    /// One for each number of grids to try. A test that does not steer to a goal means more where a second grid answers
    /// it otherwise.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        let counts: &[usize] = match (self.excerpt.has_conditions(), self.excerpt.uses(Block::RepeatUntil)) {
            (false, _) => &[1],
            (true, 0) => &[2, 3, 1],
            (true, _) => &[1, 2],
        };
        counts.iter().filter(|&&grids| grids <= self.original.task.grids.len()).filter_map(|&grids| self.spec(grids))
    }

    fn spec(&self, grids: usize) -> Option<Spec> {
        let (Self { original, excerpt, job, above, .. }, toolbox) = (*self, &self.original.task.toolbox);
        let bound = above.bound_for(excerpt)?;
        let is_offered = |block: &Block| block.as_action().is_some() || excerpt.uses(*block) > 0;
        let wishes = Wishes {
            level: Level::Easy,
            scene: job.map(|job| job.scene.name.as_str()),
            chore: job.map(|job| job.chore.name.as_str()),
            max_blocks: Some(excerpt.blocks()),
            max_moves: Some(bound.most_moves.min(bound.all_moves.saturating_sub(grids - 1))),
            grid_count: Some(grids),
            allowed_blocks: Some(toolbox.blocks.iter().copied().filter(is_offered).collect()),
            allowed_conditions: Some(toolbox.conditions.clone()),
            code_rollouts: job.is_none().then_some(1),
            puzzle_rollouts: job.is_none().then_some(ROLLOUTS_OF_AN_EXCERPT),
            excused_flaws: Some(original.flaws),
            terrain: Some(original.terrain()),
            graded: original.task.must_match(),
            ..Wishes::default()
        };
        let mut spec = Spec::new(original.task.domain, excerpt.clone(), wishes).ok()?;
        spec.taste = Taste::bare(&spec.sketch).within(&spec.moves);
        Some(spec)
    }

    /// Whether the task is simpler, and no worse than the original. It may be asked before the proof.
    pub fn is_met_by(&self, exercise: &Exercise) -> bool {
        let (Exercise { task, solution, assessment, .. }, original) = (exercise, self.original);
        // Where all the work is inside a conditional, the loop alone just walks.
        let may_just_walk = solution.has_loop();
        let is_excused = |&flaw: &Flaw| original.flaws.contains(flaw) || (flaw == Flaw::NoMarkers && may_just_walk);
        // The same solution among more side paths is no easier, however short its route.
        let area = |task: &Setup| task.grids.iter().map(|grid| grid.start.board.free_cells().count()).max();
        Size::of(exercise).is_simpler(solution, self.above)
            && (solution.blocks() < self.above.blocks || area(task) <= area(&original.task))
            && original.task.toolbox.admits(solution)
            && exercise.flaws.iter().all(is_excused)
            && task.grids.iter().zip(&assessment.routes).map(|(grid, route)| shape(grid, route)).all_unique()
    }
}

//! What the generator is asked for, when a task is to be simpler than the original and still look like it.

use itertools::Itertools;

use super::original::{Original, Size};
use super::sources::Source;
use crate::blocks::fingerprint::shape;
use crate::blocks::{Block, Flaw, Program, Setup};
use crate::generate::taste::Taste;
use crate::generate::{Exercise, Level, Spec, Wishes};

/// Rollouts of a solution that is given whole. It has few small puzzles, so more would find nothing new.
const ROLLOUTS_OF_AN_EXCERPT: usize = 32;

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub original: &'a Original,
    pub source: &'a Source,
    /// What the task must be simpler than.
    pub above: Size,
    /// Whether the student will start from all but one part of the solution.
    pub has_starter: bool,
}

impl Order<'_> {
    /// One for each number of grids to try. A test that does not steer to a goal means more where a second grid answers
    /// it otherwise.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        let program = self.source.program.written_out();
        let counts: &[usize] = match (program.has_conditions(), program.uses(Block::RepeatUntil)) {
            (false, _) => &[1],
            (true, 0) => &[2, 3, 1],
            (true, _) => &[1, 2],
        };
        counts.iter().filter(|&&grids| grids <= self.original.task.grids.len()).filter_map(|&grids| self.spec(grids))
    }

    pub fn bound_for(&self, solution: &Program) -> Option<Size> {
        self.above.bound_for(solution, self.has_starter)
    }

    fn spec(&self, grids: usize) -> Option<Spec> {
        let (Self { original, source: Source { program, job, .. }, .. }, toolbox) = (self, &self.original.task.toolbox);
        let bound = self.bound_for(program)?;
        let is_offered = |block: &Block| block.as_action().is_some() || program.uses(*block) > 0;
        let wishes = Wishes {
            level: Level::Easy,
            max_moves: Some(bound.most_moves.min(bound.all_moves.saturating_sub(grids - 1))),
            grid_count: Some(grids),
            allowed_blocks: Some(toolbox.blocks.iter().copied().filter(is_offered).collect()),
            allowed_conditions: Some(toolbox.conditions.clone()),
            ..Wishes::default()
        };
        if let Some(job) = job {
            return Spec::of_job(job, wishes).ok();
        }
        let wishes = Wishes {
            max_blocks: Some(program.blocks()),
            code_rollouts: Some(1),
            puzzle_rollouts: Some(ROLLOUTS_OF_AN_EXCERPT),
            excused_flaws: Some(original.flaws),
            terrain: Some(original.terrain()),
            graded: original.task.must_match(),
            ..wishes
        };
        // A sketch cannot call a given function, and an example can.
        let example = program.given_calls().next().map(|_| (program.clone(), original.flaws));
        let sketch = if example.is_some() { program.structure() } else { program.clone() };
        let spec = Spec::new(original.task.domain, sketch, wishes).ok()?;
        Some(Spec { taste: Taste::bare(&spec.sketch).within(&spec.moves), example, ..spec })
    }

    /// Whether the task is simpler, and no worse than the original. It may be asked before the proof.
    pub fn is_met_by(&self, exercise: &Exercise) -> bool {
        let (Exercise { task, solution, assessment, .. }, original) = (exercise, self.original);
        // Where all the work is inside a conditional, the loop alone just walks.
        let may_just_walk = solution.has_loop() || original.story.is_some_and(|job| job.calls_for(Flaw::NoMarkers));
        let is_excused = |&flaw: &Flaw| original.flaws.contains(flaw) || (flaw == Flaw::NoMarkers && may_just_walk);
        // The same solution among more side paths is no easier, however short its route.
        let area = |task: &Setup| task.grids.iter().map(|grid| grid.start.board.free_cells().count()).max();
        let own = Size::of(exercise);
        self.bound_for(solution)
            .is_some_and(|most| own.all_moves <= most.all_moves && own.most_moves <= most.most_moves)
            && (self.above.has_more_code_than(solution) || area(task) <= area(&original.task))
            && exercise.flaws.iter().all(is_excused)
            // A job may show mirror images on purpose.
            && (self.source.job.is_some() || task.grids.iter().zip(&assessment.routes).map(|(grid, route)| shape(grid, route)).all_unique())
    }
}

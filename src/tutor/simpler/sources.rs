//! What a simpler task can be made from, and how much of the original's story each keeps.

use itertools::{Itertools, chain};

use super::excerpts::{fragments, parts};
use super::original::Original;
use crate::blocks::program::actions_in;
use crate::blocks::{Action, Block, Program, Statement};
use crate::generate::catalog::{Catalog, Job, Scene};

pub struct Source {
    /// The solution, or as much of it as a job fixes.
    pub program: Program,
    pub job: Option<&'static Job>,
    pub kinship: Kinship,
}

/// The closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    SameScene,
    /// The scenes have a part in common, as stairs and a mountain do, or they are steps of one project.
    SharedPart,
    SameChore,
    /// A part of the solution. It is no job, so its statement tells no story.
    Part,
    /// A few actions from the middle of a round, which may show only half a stair or a hurdle.
    Fragment,
}

impl Source {
    /// What makes it less of a task of its own, the worst first.
    pub fn drawbacks(&self, ideal_actions: usize) -> impl Ord + use<> {
        let program = &self.program;
        let ends_with_turn = program.0.last().and_then(Statement::as_action).is_some_and(Action::is_turn);
        let rounds: u64 = program.each_construct().filter_map(|construct| construct.head.count()).map(u64::from).sum();
        let only_walks = program.each_construct().any(|construct| !actions_in(&construct.body).any(Action::is_work));
        (ends_with_turn, only_walks, program.actions().count().abs_diff(ideal_actions), rounds)
    }

    /// Each is tested only once on a grid.
    pub fn outer_conditionals(&self) -> usize {
        self.program.0.iter().filter(|statement| statement.block().is_some_and(Block::is_conditional)).count()
    }
}

/// The original's own job and its own solution are among them.
pub fn sources(original: &Original) -> Vec<Source> {
    let excerpt = |kinship| move |program| Source { program, job: None, kinship };
    // Any stretch of a maze's route is a maze.
    let of_fragment = if original.is_maze() { Kinship::Part } else { Kinship::Fragment };
    let excerpts = chain(
        parts(original).into_iter().map(excerpt(Kinship::Part)),
        fragments(original).into_iter().map(excerpt(of_fragment)),
    );
    let moves = |program: &Program| program.written_out().actions().any(Action::is_move);
    let is_sound = |Source { program, .. }: &Source| {
        program.malformation().is_none() && !program.0.is_empty() && moves(program) == moves(&original.solution)
    };
    let all = chain(jobs(original), excerpts.filter(is_sound).unique_by(|source| source.program.clone()));
    all.filter(|source| original.task.grids.len() > 1 || source.outer_conditionals() == 0).collect()
}

/// Those of the story that call for nothing that the original does not.
fn jobs(Original { task, solution, story, steps, .. }: &Original) -> Vec<Source> {
    let Some(story) = *story else { return Vec::new() };
    let (catalog, in_full) = (Catalog::in_use(), solution.written_out());
    let with_given = if solution.uses(Block::Call) > 0 { catalog.jobs_with_given(task.domain) } else { &[] };
    let all = if story.scene.is_step { [steps, &[][..]] } else { [catalog.jobs(task.domain), with_given] };
    let is_part_of = |part: &Scene, whole: &Scene| whole.parts.iter().any(|own| own.name == part.name);
    let source = |job: &'static Job| {
        let shares = |part| is_part_of(part, story.scene);
        let kinship = match job.scene {
            scene if scene.name == story.scene.name => Kinship::SameScene,
            scene if scene.is_step || shares(scene) || scene.parts.iter().any(shares) => Kinship::SharedPart,
            _ if job.chore.name == story.chore.name => Kinship::SameChore,
            _ => return None,
        };
        // A walk that is written step by step has no fixed length, so one round stands for it.
        let program = match job.outline.0[..] {
            [Statement::AnyActions] => {
                Program(chain(job.walk.program.actions(), job.work.actions()).map(Statement::Action).collect())
            }
            _ => job.outline.clone(),
        };
        let is_known = program.statements().filter_map(Statement::block).all(|block| match block.as_action() {
            Some(action) if !action.is_work() => task.toolbox.has(block),
            _ => in_full.uses(block) + solution.uses(block) > 0,
        });
        let has_its_things = job.work.actions().all(|work| in_full.actions().contains(&work));
        let names = |job: &Job| job.functions.iter().map(|function| function.name).collect_vec();
        let has_its_functions = story.functions.is_empty() || names(job).iter().all(|name| names(story).contains(name));
        (is_known && has_its_functions && (has_its_things || job.scene.is_step)).then_some(Source {
            program,
            job: Some(job),
            kinship,
        })
    };
    all.into_iter().flatten().filter_map(source).collect()
}

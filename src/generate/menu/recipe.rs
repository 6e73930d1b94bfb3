//! The ways to make a task for a concept: every job and figure that teaches it, and the sketches of mazes that do.

use std::sync::LazyLock;

use rand::RngExt;

use crate::blocks::idea::{Concept, idea};
use crate::blocks::{Action, Block, Domain, InputError, Program, Statement};
use crate::budget::Budget;
use crate::generate::catalog::{Catalog, Function, Job};
use crate::generate::figures::Design;
use crate::generate::habits::{Habit, habits};
use crate::generate::spec::Refusal;
use crate::generate::{Exercise, Level, Spec, Wishes, Workshop, synthesize_where};
use crate::prove::Proof;

/// A plain maze has few natural rules. Larger structures give puzzles that nobody would set, and a function has
/// nothing there to be named after.
const MAZE_SKETCHES: [&str; 9] = [
    "",
    "Repeat",
    "Repeat;Repeat",
    "Repeat{Repeat}",
    "RepeatUntil",
    "RepeatUntil{Repeat}",
    "RepeatUntil{If}",
    "RepeatUntil{If;If}",
    "RepeatUntil{IfElse}",
];
/// A figure that does not suit the level counts as missing it by so many blocks.
const FIGURE_OFF_LEVEL: usize = 10;

static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let mazes = MAZE_SKETCHES.map(|sketch| Program::parse(sketch, Domain::Maze).expect("it is a sketch"));
    let jobs = Domain::ALL.into_iter().flat_map(|domain| Catalog::in_use().jobs(domain)).filter_map(Recipe::of_job);
    let figures = Design::all().iter().map(|design| Recipe {
        design: Some(design),
        blocks: design.outline.blocks(),
        ..Recipe::new(Domain::Turtle, &design.outline, None)
    });
    mazes.iter().map(|sketch| Recipe::new(Domain::Maze, sketch, None)).chain(jobs).chain(figures).collect()
});
/// Apart from the others, as they take long to list.
static RECIPES_WITH_GIVEN: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let jobs = Domain::ALL.into_iter().flat_map(|domain| Catalog::in_use().jobs_with_given(domain));
    jobs.filter_map(Recipe::of_job).collect()
});

pub struct Recipe {
    pub domain: Domain,
    pub concept: Concept,
    pub job: Option<&'static Job>,
    pub writes_a_function: bool,
    pub(super) counts_needlessly: bool,
    pub(super) design: Option<&'static Design>,
    pub(super) structure: Program,
    /// The fewest that its solution has.
    pub(super) blocks: usize,
    /// Of its outline. That is its solution's too where only counts are left open.
    pub idea: u64,
    /// Which actions of its job's walk are turns.
    pub(super) route: Option<Vec<bool>>,
}

impl Recipe {
    fn new(domain: Domain, outline: &Program, job: Option<&'static Job>) -> Self {
        // A maze needs a move and a turn beside its constructs.
        let blocks = outline.blocks() + if job.is_none() { 2 } else { 0 };
        Self {
            domain,
            concept: Concept::of(outline),
            job,
            counts_needlessly: job.is_some_and(super::appeal::counts_needlessly),
            design: None,
            writes_a_function: outline.uses(Block::Define) > 0,
            structure: outline.structure(),
            blocks,
            idea: idea(outline),
            route: job.map(|job| job.walk.program.actions().map(Action::is_turn).collect()),
        }
    }

    /// Where the calls come one after another, a student who knows `Repeat` has no use for a function.
    fn of_job(job: &'static Job) -> Option<Self> {
        let is_natural = job.form.has_loops() || job.functions.is_empty() || job.walk.program.conditionals() > 0;
        is_natural.then(|| Self::new(job.domain, &job.outline, Some(job)))
    }

    pub fn for_concept(concept: Concept) -> impl Iterator<Item = &'static Self> {
        let with_given = if concept == Concept::Function { &RECIPES_WITH_GIVEN[..] } else { &[] };
        RECIPES.iter().filter(move |recipe| recipe.concept == concept).chain(with_given)
    }

    /// Its solution, as far as that is known beforehand.
    pub fn outline(&self) -> &Program {
        let known = self.job.map(|job| &job.outline).or(self.design.map(|design| &design.outline));
        known.unwrap_or(&self.structure)
    }

    /// If not, its walk is written out anew for each task.
    pub(super) fn is_outlined(&self) -> bool {
        self.design.is_some() || self.job.is_some_and(|job| job.form.has_loops())
    }

    /// Beside a construct, the steps of a walk are no part of the idea.
    pub fn has_one_idea(&self) -> bool {
        self.is_outlined() || self.job.is_some_and(|job| job.outline.constructs() > 0 && job.functions.is_empty())
    }

    pub fn spec(&self, wishes: &Wishes) -> Result<Spec, Refusal> {
        if let Some(job) = self.job {
            return Spec::of_job(job, wishes.clone());
        }
        let mut spec = Spec::new(self.domain, self.design.is_none().then(|| self.structure.clone()), wishes.clone())?;
        if let Some((brief, design)) = spec.figures.take().zip(self.design) {
            let misfit = || Refusal::Contradictory(InputError::at("concept", "this figure does not fit the request"));
            spec.figures = Some(brief.narrowed(design).ok_or_else(misfit)?);
        }
        Ok(spec)
    }

    /// Whether it gives a proved task within so much work, and if not, why.
    pub fn trial(&self, wishes: &Wishes, work: u64, shop: &mut Workshop) -> Result<(), String> {
        let (spec, seed) = (self.spec(wishes).map_err(|_| "refused")?, shop.random.random());
        let search = |part: &mut Budget| {
            synthesize_where(&spec, &|made, _| is_natural(made), Workshop::new(seed, shop.guide, part))
        };
        let made = shop.budget.capped(work, search).result?;
        if made.proof == Proof::Proved { Ok(()) } else { Err("unproved".into()) }
    }

    pub(super) fn blocks_off(&self, level: Level) -> usize {
        match self.design {
            Some(design) if design.suits(level) => 0,
            Some(_) => FIGURE_OFF_LEVEL,
            None => self.blocks.abs_diff(level.pick([self.blocks.min(3), self.blocks.clamp(4, 7), self.blocks.max(8)])),
        }
    }
}

/// A concept has other recipes to turn to, so it need not take a task that is only new because it is odd. A job's scene
/// vouches for its walk, but not for how a function cuts it up.
pub fn is_natural(Exercise { flaws, job, solution, task, .. }: &Exercise) -> Result<(), String> {
    let counts = |habit: &Habit| {
        job.is_none_or(|(job, _)| !job.form.has_loops() && matches!(habit.name, "few_calls" | "evenly_spaced_calls"))
    };
    let is_padded = job.is_some_and(|(job, _)| !job.form.has_loops() && pads_its_function(job, solution));
    let is_odd = task.figure.is_none() && (!flaws.is_empty() || is_padded || habits(solution).iter().any(counts));
    if is_odd { Err("no natural task is left".into()) } else { Ok(()) }
}

/// A function is the stair or the hole that it is named after, with at most the step up to it. Moves that only happen
/// to stand around every call make it hard to see.
fn pads_its_function(job: &Job, solution: &Program) -> bool {
    let written = job.functions.iter().filter(|function| !function.is_given);
    written.zip(solution.definitions()).any(|(Function { code, .. }, (_, body))| {
        body.len() > code.len() + 1 || body.last().map(Statement::block) != code.last().map(Statement::block)
    })
}

//! The ways to make a task for a concept: every job that teaches it, and the sketches of mazes that do.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::blocks::idea::{Concept, idea};
use crate::blocks::{Action, Block, Domain, InputError, Program, Statement};
use crate::generate::catalog::{Catalog, Form, Job};
use crate::generate::figures::Design;
use crate::generate::spec::Refusal;
use crate::generate::{Level, Random, Spec, Wishes};

/// A plain maze has few natural rules. Larger structures give puzzles that nobody would set.
const MAZE_SKETCHES: [&str; 10] = [
    "",
    "Repeat",
    "Repeat;Repeat",
    "Repeat{Repeat}",
    "RepeatUntil",
    "RepeatUntil{Repeat}",
    "RepeatUntil{If}",
    "RepeatUntil{If;If}",
    "RepeatUntil{IfElse}",
    "Define",
];
/// How much less likely a recipe is for each block by which it misses each level. The easy ideas are the fewest.
const ODDS_PER_BLOCK: [f64; 3] = [0.2, 0.5, 0.5];
const ODDS_PER_DRAWBACK: f64 = 0.6;
const STRONG_DRAWBACK: usize = 6;
/// A figure that does not suit the level counts as missing it by so many blocks.
const FIGURE_OFF_LEVEL: usize = 10;

/// How often each level asks for a function to be finished or written, where one that is given could be called instead.
const SHARE_OF_WRITING: [f64; 3] = [0.0, 0.25, 0.5];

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
    design: Option<&'static Design>,
    structure: Program,
    /// The fewest that its solution has.
    blocks: usize,
    /// Of its outline. That is its solution's too where only counts are left open.
    pub idea: u64,
    /// The idea of its job's walk, with no chore.
    route: Option<u64>,
}

impl Recipe {
    fn new(domain: Domain, outline: &Program, job: Option<&'static Job>) -> Self {
        // A maze needs a move and a turn beside its constructs.
        let blocks = outline.blocks() + if job.is_none() { 2 } else { 0 };
        Self {
            domain,
            concept: Concept::of(outline),
            job,
            design: None,
            writes_a_function: outline.uses(Block::Define) > 0,
            structure: outline.structure(),
            blocks,
            idea: idea(outline),
            route: job.map(|job| idea(&job.walk.program.with_leaves(&without_place))),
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

    /// If not, its walk is written out anew for each task.
    fn is_outlined(&self) -> bool {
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

    /// Whether they differ only as mirror images, or in the things that lie about.
    fn is_twin_of(&self, other: &Self) -> bool {
        let parts = |job: &Job| (job.domain, &job.scene.name, &job.chore.name, job.form);
        self.idea == other.idea && self.job.zip(other.job).is_some_and(|(own, other)| parts(own) == parts(other))
    }

    /// How much a task of this recipe would look like one of the other.
    fn likeness(&self, other: &Self) -> usize {
        let Some((job, other_job)) = self.job.zip(other.job) else {
            return if self.design.is_some() && std::ptr::eq(self, other) { STRONG_DRAWBACK } else { 0 };
        };
        let shares_a_name =
            job.functions.iter().any(|own| other_job.functions.iter().any(|each| each.name == own.name));
        // Many jobs go along a row, but the more a route has to it, the more a second one looks like a copy.
        let of_route = if self.route == other.route { 2 * job.walk.program.blocks().saturating_sub(3) } else { 0 };
        4 * usize::from(job.scene.name == other_job.scene.name)
            + usize::from(job.chore.name == other_job.chore.name)
            + STRONG_DRAWBACK * usize::from(shares_a_name)
            + of_route
    }

    fn blocks_off(&self, level: Level) -> usize {
        match self.design {
            Some(design) if design.suits(level) => 0,
            Some(_) => FIGURE_OFF_LEVEL,
            None => self.blocks.abs_diff(level.pick([self.blocks.min(3), self.blocks.clamp(4, 7), self.blocks.max(8)])),
        }
    }
}

fn without_place(leaf: &Statement) -> Vec<Statement> {
    Vec::from_iter((*leaf != Statement::AnyActions).then(|| leaf.clone()))
}

/// Whether a student who knows `While` is made to count what they would rather test for.
fn counts_needlessly(job: &Job) -> bool {
    let (is_counted, has_while) = (job.form == Form::Counted, job.outline.uses(Block::While) > 0);
    let tests_on_the_way =
        (job.counted.count_ones() as usize) < job.walk.rounds.len() || job.walk.program.conditionals() > 0;
    is_counted && (has_while || tests_on_the_way) || has_while && job.work.uses(Block::Repeat) > 0
}

#[derive(Clone)]
pub struct Menu {
    /// Those that have not failed for this request.
    recipes: Vec<&'static Recipe>,
    /// Those that have given its tasks so far.
    served: Vec<&'static Recipe>,
}

impl Menu {
    pub fn new(concept: Concept, domain: Option<Domain>, Wishes { scene, chore, .. }: &Wishes) -> Self {
        let is_asked = |recipe: &&Recipe| {
            let (own_scene, own_chore) = recipe.job.map(|job| (&*job.scene.name, &*job.chore.name)).unzip();
            domain.is_none_or(|domain| domain == recipe.domain)
                && (scene.is_none() || *scene == own_scene)
                && (chore.is_none() || *chore == own_chore)
        };
        Self { recipes: Recipe::for_concept(concept).filter(is_asked).collect(), served: Vec::new() }
    }

    /// One recipe of each structure in each world, and every figure, the smallest first. If none of these suits a
    /// request, none will.
    pub fn samples(&self) -> impl Iterator<Item = &'static Recipe> {
        let by_size = self.recipes.iter().copied().sorted_by_key(|recipe| recipe.blocks);
        by_size.unique_by(|recipe| (recipe.domain, &recipe.structure, recipe.design.map(std::ptr::from_ref)))
    }

    /// Does `work` with only the recipes whose solutions are as wanted, or may be once their walk is written out.
    pub fn narrowed<T>(&mut self, is_wanted: &dyn Fn(&Program) -> bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_likely = |recipe: &Recipe| {
            let outline = recipe.job.map(|job| &job.outline).or(recipe.design.map(|design| &design.outline));
            let outline = outline.unwrap_or(&recipe.structure);
            let with_walk = || {
                let any_walk = || vec![Action::Move, Action::TurnLeft];
                let walk = recipe.job.map_or_else(any_walk, |job| job.walk.program.actions().collect());
                Program(outline.0.iter().cloned().chain(walk.into_iter().map(Statement::Action)).collect())
            };
            is_wanted(outline) || !recipe.is_outlined() && is_wanted(&with_walk())
        };
        let others = self.recipes.extract_if(.., |recipe| !is_likely(recipe)).collect_vec();
        let result = work(self);
        self.recipes.extend(others);
        result
    }

    /// For a recipe that has given a task.
    pub fn put_back(&mut self, recipe: &'static Recipe) {
        self.recipes.push(recipe);
        self.served.push(recipe);
    }

    /// Offers all of these recipes again, and remembers those that it has served.
    pub fn refill(&mut self, full: &Self) {
        self.recipes.clone_from(&full.recipes);
    }

    /// For a recipe that has given none. Its twins would fare no better.
    pub fn give_up(&mut self, recipe: &Recipe) {
        self.recipes.retain(|other| !recipe.has_one_idea() || !recipe.is_twin_of(other));
    }

    /// Below 1 for a recipe that looks like an earlier one, or whose solution is not the natural one.
    fn appeal(&self, recipe: &Recipe) -> f64 {
        let likeness: usize = self.served.iter().map(|earlier| recipe.likeness(earlier)).sum();
        let drawbacks = likeness + 2 * STRONG_DRAWBACK * usize::from(recipe.job.is_some_and(counts_needlessly));
        ODDS_PER_DRAWBACK.powi(drawbacks as i32)
    }

    /// Takes a recipe off the menu. Ideas are about equally likely, however many recipes each has.
    pub fn draw(&mut self, wishes: &Wishes, random: &mut Random) -> Option<&'static Recipe> {
        self.recipes.retain(|recipe| !recipe.has_one_idea() || !wishes.exclusions.marks.contains(&recipe.idea));
        let alike = self.recipes.iter().counts_by(|recipe| recipe.idea);
        // A child sees no likeness between a star and a circle, though they have one idea. So figures are equally likely.
        let figures = self.recipes.iter().filter(|recipe| recipe.design.is_some()).counts_by(|recipe| recipe.idea);
        let figures_per_idea = figures.values().sum::<usize>() as f64 / figures.len() as f64;
        let odds = wishes.level.pick(ODDS_PER_BLOCK);
        let weight = |recipe: &&Recipe| {
            let alike = if recipe.design.is_some() { figures_per_idea } else { alike[&recipe.idea] as f64 };
            self.appeal(recipe) * odds.powi(recipe.blocks_off(wishes.level) as i32) / alike
        };
        let (written, others): (Vec<_>, Vec<_>) = self.recipes.iter().partition(|recipe| recipe.writes_a_function);
        let writes =
            others.is_empty() || (!written.is_empty() && random.random_bool(wishes.level.pick(SHARE_OF_WRITING)));
        let drawn = *if writes { written } else { others }.choose_weighted(random, weight).ok()?;
        self.recipes.retain(|recipe| !std::ptr::eq(*recipe, drawn));
        Some(drawn)
    }
}

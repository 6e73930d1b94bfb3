//! Chooses among the recipes that teach a concept. Dice say what suits the level, and the recipe model what is quick.

mod appeal;
mod features;
mod recipe;

use itertools::Itertools;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

pub use features::RECIPE_FEATURES;
pub use recipe::{Recipe, is_natural};

use super::{Engine, Level, Wishes, Workshop};
use crate::blocks::idea::Concept;
use crate::blocks::{Action, Domain, Program, Statement};

/// How much less likely a recipe is for each block by which it misses each level. The easy ideas are the fewest.
const ODDS_PER_BLOCK: [f64; 3] = [0.2, 0.5, 0.5];
/// How often each level asks for a function to be finished or written, where one that is given could be called instead.
const SHARE_OF_WRITING: [f64; 3] = [0.0, 0.25, 0.5];
/// The recipes that the dice put before the model.
const CANDIDATES: usize = 8;
/// Recipes that are quicker than this are about equally likely. With less, a few easy ones would crowd out the others.
const QUICK_ENOUGH_MS: f32 = 2.0;
/// The richest figures are the slowest to prove, and are worth the wait.
const QUICK_ENOUGH_MS_OF_A_FIGURE: f32 = 10.0;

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
            let outline = recipe.outline();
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

    /// Takes a recipe off the menu. Ideas are about equally likely, however many recipes each has.
    pub fn draw(&mut self, wishes: &Wishes, shop: &mut Workshop) -> Option<&'static Recipe> {
        self.recipes.retain(|recipe| !recipe.has_one_idea() || !wishes.exclusions.marks.contains(&recipe.idea));
        let alike = self.recipes.iter().counts_by(|recipe| recipe.idea);
        // A child sees no likeness between a star and a circle, though they have one idea. So figures are equally likely.
        let figures = self.recipes.iter().filter(|recipe| recipe.design.is_some()).counts_by(|recipe| recipe.idea);
        let figures_per_idea = figures.values().sum::<usize>() as f64 / figures.len() as f64;
        let odds = wishes.level.pick(ODDS_PER_BLOCK);
        let weight = |recipe: &&Recipe| {
            let alike = if recipe.design.is_some() { figures_per_idea } else { alike[&recipe.idea] as f64 };
            recipe.appeal(&self.served) * odds.powi(recipe.blocks_off(wishes.level) as i32) / alike
        };
        let (written, others): (Vec<_>, Vec<_>) = self.recipes.iter().partition(|recipe| recipe.writes_a_function);
        let writes =
            others.is_empty() || (!written.is_empty() && shop.random.random_bool(wishes.level.pick(SHARE_OF_WRITING)));
        let recipes = if writes { written } else { others };
        let dice = WeightedIndex::new(recipes.iter().map(weight)).ok()?;
        let candidates = [(); CANDIDATES].map(|()| recipes[shop.random.sample(&dice)]);
        let drawn =
            if wishes.engine == Engine::Neural { quick_one(candidates, wishes.level, shop) } else { candidates[0] };
        self.recipes.retain(|recipe| !std::ptr::eq(*recipe, drawn));
        Some(drawn)
    }
}

fn quick_one(candidates: [&'static Recipe; CANDIDATES], level: Level, shop: &mut Workshop) -> &'static Recipe {
    let mut features = Vec::new();
    candidates.iter().for_each(|recipe| recipe.encode(level, &mut features));
    let odds = shop.guide.foresee(&features).iter().zip(candidates).map(|(log_time, recipe)| {
        let enough = if recipe.design.is_some() { QUICK_ENOUGH_MS_OF_A_FIGURE } else { QUICK_ENOUGH_MS };
        1.0 / (1.0 + (log_time.exp() / enough).powi(2))
    });
    candidates[WeightedIndex::new(odds).map_or(0, |odds| shop.random.sample(odds))]
}

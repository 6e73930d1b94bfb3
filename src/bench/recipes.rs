//! What each way to make a task for a concept costs, so that a slow or hopeless one can be found.

use itertools::Itertools;

use crate::api::synthesize::ConceptJson;
use crate::blocks::idea::Concept;
use crate::budget::Budget;
use crate::generate::menu::Recipe;
use crate::generate::{Guide, Level, Wishes, Workshop};

/// About 50 ms.
const MOST_WORK: u64 = 5_000_000;

/// Recipes that differ only in their world, their things or their mirror image get one row.
pub fn report(concepts: &[ConceptJson], scenes: &[String], guide: &mut dyn Guide) {
    let is_asked =
        |recipe: &&Recipe| scenes.is_empty() || recipe.job.is_some_and(|job| scenes.contains(&job.scene.name));
    let concepts = Concept::ALL.into_iter().filter(|&own| concepts.is_empty() || concepts.contains(&own.into()));
    let kind = |recipe: &&Recipe| {
        recipe
            .job
            .map(|job| (&job.scene.name, &job.chore.name, job.counted, job.on_start, job.domain.rules().aim as u8))
    };
    println!("| Concept | World | Scene | Chore | Solution | Idea | Easy | Medium | Hard |\n|{}", "---|".repeat(9));
    for recipe in
        concepts.flat_map(Recipe::for_concept).filter(is_asked).unique_by(|recipe| (kind(recipe), recipe.idea))
    {
        let cost = |level| {
            let budget = &mut Budget::unlimited();
            let trial =
                recipe.trial(&Wishes { level, ..Wishes::default() }, MOST_WORK, &mut Workshop::new(0, guide, budget));
            trial.map_or_else(|cause| cause, |()| (budget.spent() / 1000).to_string())
        };
        let costs = Level::ALL.map(cost).join(" | ");
        let (scene, chore, solution) = recipe
            .job
            .map_or_else(Default::default, |job| (&*job.scene.name, &*job.chore.name, job.outline.one_line()));
        let (concept, world, idea) = (recipe.concept, recipe.domain.name(), recipe.idea);
        println!("| {concept:?} | {world} | {scene} | {chore} | `{solution}` | {idea:016x} | {costs} |");
    }
    println!("\nThousands of work units to a proved task, or why there is none.");
}

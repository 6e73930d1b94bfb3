//! Examples for the recipe model: recipes drawn as the service draws them by dice, and what came of each.

use std::path::Path;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::parallel::in_parallel;
use super::tensors::{self, Table};
use crate::blocks::idea::Concept;
use crate::budget::Budget;
use crate::generate::menu::{Menu, RECIPE_FEATURES, Recipe};
use crate::generate::{Engine, Level, MS, Wishes, Workshop};
use crate::models::ModelSettings;

/// A trial that is cut short still shows that its recipe is slow.
const MOST_WORK: u64 = 25 * MS;

/// Writes about `count` trials, as many for each concept in each world at each level.
pub fn write_trials(count: usize, seed: u64, settings: &ModelSettings, path: &Path) -> Result<()> {
    let kinds = Concept::ALL.into_iter().flat_map(Recipe::for_concept).map(|recipe| (recipe.concept, recipe.domain));
    let requests = iproduct!(kinds.unique(), Level::ALL).zip(0..).collect_vec();
    let of_each = count.div_ceil(requests.len());
    let parts = in_parallel(requests, settings, |(((concept, domain), level), index), guide| {
        let (wishes, budget) = (Wishes { level, ..Wishes::default() }, &mut Budget::unlimited());
        let by_dice = Wishes { engine: Engine::Random, ..wishes.clone() };
        let (menu, shop) =
            (Menu::new(concept, Some(domain), &wishes), &mut Workshop::new(seed << 20 | index, guide, budget));
        let (mut features, mut labels) = (Vec::new(), Vec::new());
        for recipe in (0..of_each).filter_map(|_| menu.clone().draw(&by_dice, shop)).collect_vec() {
            let spent = shop.budget.spent();
            let is_proved = recipe.trial(&wishes, MOST_WORK, shop).is_ok();
            recipe.encode(level, &mut features);
            labels.extend([f32::from(is_proved), (shop.budget.spent() - spent) as f32 / MS as f32]);
        }
        (features, labels)
    })?;
    let (features, labels): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    // A label is whether a task was proved, and the work in milliseconds.
    let (features, labels) = (features.concat(), labels.concat());
    tensors::write(path, &[Table::Floats("features", &features, RECIPE_FEATURES), Table::Floats("labels", &labels, 2)])
}

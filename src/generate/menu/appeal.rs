//! What makes a recipe less welcome: looking like one that was served before, or a solution that is not the natural one.

use super::Recipe;
use crate::blocks::Block;
use crate::generate::catalog::{Form, Job};

const ODDS_PER_DRAWBACK: f64 = 0.6;
const STRONG_DRAWBACK: usize = 6;

impl Recipe {
    /// At most 1.
    pub(super) fn appeal(&self, served: &[&Self]) -> f64 {
        let likeness: usize = served.iter().map(|earlier| self.likeness(earlier)).sum();
        let drawbacks = likeness + 2 * STRONG_DRAWBACK * usize::from(self.counts_needlessly);
        ODDS_PER_DRAWBACK.powi(drawbacks as i32)
    }

    /// Whether they differ only as mirror images, or in the things that lie about.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        let parts = |job: &Job| (job.domain, &job.scene.name, &job.chore.name, job.form);
        self.idea == other.idea && self.job.zip(other.job).is_some_and(|(own, other)| parts(own) == parts(other))
    }

    /// How much a task of this recipe would look like one of the other.
    fn likeness(&self, other: &Self) -> usize {
        let Some((job, other_job)) = self.job.zip(other.job) else {
            let is_arranged_alike = self.design.zip(other.design).is_some_and(|(own, other)| own.is_arranged_as(other));
            return STRONG_DRAWBACK * usize::from(is_arranged_alike) * (1 + usize::from(std::ptr::eq(self, other)));
        };
        let shares_a_name =
            job.functions.iter().any(|own| other_job.functions.iter().any(|each| each.name == own.name));
        // Many jobs go along a row, but the more a route has to it, the more a second one looks like a copy.
        let of_route = if self.route == other.route { 2 * job.walk.program.blocks().saturating_sub(3) } else { 0 };
        let shares_a_chore = job.chore.name == other_job.chore.name;
        let is_one_picture =
            shares_a_chore && self.route == other.route && job.has_one_place() == other_job.has_one_place();
        4 * usize::from(job.scene.name == other_job.scene.name)
            + usize::from(shares_a_chore)
            + STRONG_DRAWBACK * (usize::from(shares_a_name) + usize::from(is_one_picture))
            + of_route
    }
}

/// Whether a student who knows `While` is made to count what they would rather test for.
pub fn counts_needlessly(job: &Job) -> bool {
    let (is_counted, has_while) = (job.form == Form::Counted, job.outline.uses(Block::While) > 0);
    let tests_on_the_way =
        (job.counted.count_ones() as usize) < job.walk.rounds.len() || job.walk.program.conditionals() > 0;
    is_counted && (has_while || tests_on_the_way) || has_while && job.work.uses(Block::Repeat) > 0
}

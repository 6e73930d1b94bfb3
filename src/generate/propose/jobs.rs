//! Chooses among the jobs that fit a request, and draws counts for one until its solution fits too.

use itertools::Itertools;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::forms::draw_plan;
use crate::blocks::Block;
use crate::budget::Stop;
use crate::generate::catalog::{Form, Job};
use crate::generate::habits::{SPELT_OUT_LOOP, habits};
use crate::generate::rollout::Plan;
use crate::generate::sketch::FEWEST_CALLS;
use crate::generate::spec::Spec;
use crate::generate::{Level, Workshop};

/// So many jobs are held to their level's sizes. After that, any size does that the request's bounds allow.
const TRIES_AT_THE_LEVEL: usize = 24;
/// Draws of a job's counts before it is given up for another, and the work of one.
const MOST_DRAWS: usize = 16;
const DRAW_WORK: u64 = 300;
/// Solutions that the medium level leaves alone.
const COMFORTABLE_BLOCKS: usize = 8;
/// A longer solution, which only a walk written step by step can have, is slow to prove. By its number of constructs.
const MOST_BLOCKS_AT_EASE: [usize; 2] = [14, 10];

pub struct JobPicker<'a> {
    spec: &'a Spec,
    /// How likely each of the request's jobs is to be tried next.
    weights: Vec<f64>,
    tries: usize,
}

impl<'a> JobPicker<'a> {
    /// Scenes are about equally likely, however many jobs each has, unless their solutions are the wrong size.
    pub fn new(spec: &'a Spec) -> Self {
        let (fewest, most) =
            spec.jobs.iter().map(|job| job.outline.blocks()).minmax().into_option().unwrap_or_default();
        let weight = |Job { form, outline, walk, functions, .. }: &Job| {
            let blocks = outline.blocks();
            let misfit = match (form, spec.taste.level) {
                // A walk with no loop is the odd one out among those that have one.
                (Form::Spelt, _) if functions.is_empty() => usize::from(outline.constructs() > 0),
                // A function earns its place where a loop would not do, as between potholes that are unevenly spaced.
                (Form::Spelt, Level::Medium | Level::Hard) => 2 * usize::from(walk.program.conditionals() == 0),
                _ if spec.taste.follows_example => {
                    2 * blocks.abs_diff(blocks.clamp(*spec.taste.blocks.start(), *spec.taste.blocks.end()))
                }
                (_, Level::Easy) => 2 * (blocks - fewest),
                (_, Level::Medium) => blocks.saturating_sub(COMFORTABLE_BLOCKS.max(fewest)),
                (_, Level::Hard) => most.min(fewest + 4).saturating_sub(blocks),
            };
            0.4_f64.powi(misfit as i32)
        };
        let scenes = spec.jobs.chunk_by(|a, b| std::ptr::eq(a.scene, b.scene));
        let weights = scenes.flat_map(|jobs| jobs.iter().map(|job| weight(job) / (jobs.len() as f64).powf(0.7)));
        Self { spec, weights: weights.collect(), tries: 0 }
    }

    /// A job that has been tried is less likely to be tried again.
    pub fn propose(&mut self, shop: &mut Workshop) -> Result<Option<Plan>, Stop> {
        let (spec, Workshop { random, budget, .. }) = (self.spec, shop);
        budget.spend(self.weights.len() as u64)?;
        let Ok(weights) = WeightedIndex::new(&self.weights) else { return Ok(None) };
        let index = random.sample(weights);
        self.weights[index] = (self.weights[index] / 4.0).max(1e-9);
        self.tries += 1;
        let keeps_level = self.tries <= TRIES_AT_THE_LEVEL;
        for draw in 0..MOST_DRAWS {
            budget.spend(DRAW_WORK)?;
            let is_usual = keeps_level && (self.tries + draw <= 2 || !spec.has_bounds());
            let stretch = if is_usual { 1.0 } else { 4.0_f64.powf(random.random_range(-0.7..1.0)) };
            let plan = draw_plan(spec.jobs[index], spec, stretch, random);
            if let Some(plan) = plan.filter(|plan| fits(plan, spec.jobs[index], keeps_level, spec)) {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }
}

fn fits(plan @ Plan { solution, code, .. }: &Plan, job: &Job, keeps_level: bool, spec: &Spec) -> bool {
    let at_ease = MOST_BLOCKS_AT_EASE[usize::from(job.has_written_function() && solution.constructs() > 1)];
    let has_usual_size = match job.form {
        Form::Spelt if job.functions.is_empty() => spec.taste.blocks.contains(&code.blocks()),
        _ => code.blocks() <= at_ease.max(*spec.blocks.start()),
    };
    spec.admits(solution)
        && (has_usual_size || !keeps_level)
        && (job.form.has_loops() || job.functions.is_empty() || solution.uses(Block::Call) >= FEWEST_CALLS)
        && (spec.sketch.is_fixed()
            || job.scene.is_step
            || habits(solution).iter().all(|habit| habit.name != SPELT_OUT_LOOP))
        && !spec.wishes.exclusions.rule_out(plan)
}

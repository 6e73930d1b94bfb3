//! Makes a task of a job: picks one that fits the request, draws its worlds, and has it proved.

mod blueprint;
mod trip;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use blueprint::{Blueprint, Size};
use trip::Pattern;

use super::catalog::scenes::Course;
use super::catalog::{Form, Job};
use super::certifier::{Certifier, Licence};
use super::code::sampler::draw_guided;
use super::exercise::{Exercise, Rejection, most_things};
use super::guide::Guide;
use super::hidden::{HIDDEN_GRIDS, Sieve};
use super::obstacles::Obstacles;
use super::sketch::{FEWEST_CALLS, roles_of};
use super::spec::{MOST_GRIDS, Spec};
use super::{Level, Random};
use crate::blocks::{Block, Flaw, Grid, Setup};
use crate::budget::{Budget, Stop};

/// Draws of a job's counts, and of each world, before the job is given up for another.
const BLUEPRINT_TRIES: usize = 16;
const WORLD_TRIES: usize = 24;
/// So many jobs are held to the level's own sizes. After that, anything goes that the request's bounds allow.
const STRICT_JOBS: usize = 24;
/// The work of one draw of either.
const DRAW_WORK: u64 = 300;
/// Solutions that the level's own taste in size leaves alone.
const COMFORTABLE_BLOCKS: usize = 8;
/// A longer solution, which only a walk written step by step can have, is slow to prove.
const MOST_BLOCKS_AT_EASE: usize = 14;
/// With a construct inside a function, proofs grow faster.
const MOST_NESTED_BLOCKS_AT_EASE: usize = 10;
/// The codes that the model writes, and how many times as likely that makes their jobs.
const CODES_CONSULTED: usize = 2;
const FAVOUR: f64 = 3.0;
const SHOWN: [Pattern; MOST_GRIDS] = [Pattern::Mixed, Pattern::NotTheEnds, Pattern::BothEnds, Pattern::Mixed];
/// The edge cases come first: the smallest world, nothing to find, everything to find, and each end.
const HIDDEN: [(usize, Pattern); 14] = [
    (1, Pattern::All),
    (4, Pattern::None),
    (6, Pattern::All),
    (2, Pattern::BothEnds),
    (9, Pattern::NotTheEnds),
    (11, Pattern::Mixed),
    (7, Pattern::BothEnds),
    (10, Pattern::Mixed),
    (3, Pattern::Mixed),
    (12, Pattern::Mixed),
    (5, Pattern::Mixed),
    (8, Pattern::Mixed),
    (4, Pattern::Mixed),
    (13, Pattern::Mixed),
];

/// The search among the jobs that fit one request.
pub struct JobSearch<'a> {
    spec: &'a Spec,
    /// How likely each of the request's jobs is to be tried next.
    weights: Vec<f64>,
    certifier: Certifier,
    pub tries: u64,
    pub worlds: u64,
}

impl<'a> JobSearch<'a> {
    /// Scenes are equally likely, however many jobs each has, unless their solutions are the wrong size for the level.
    pub fn new(spec: &'a Spec) -> Self {
        let sizes = || spec.jobs.iter().map(|job| job.blocks);
        let (fewest, most) = sizes().minmax().into_option().unwrap_or_default();
        let weight = |job: &&Job| {
            let blocks = job.blocks;
            let misfit = match spec.taste.level {
                _ if job.form == Form::Spelt => 0,
                _ if spec.example_moves.is_some() && job.form != Form::Function => {
                    2 * blocks.abs_diff(blocks.clamp(*spec.taste.blocks.start(), *spec.taste.blocks.end()))
                }
                // A function earns its place where a loop would not do, as between potholes that are unevenly spaced.
                Level::Medium | Level::Hard if job.form == Form::Function => 2 * usize::from(!job.has_features()),
                Level::Easy => 2 * (blocks - fewest),
                Level::Medium => blocks.saturating_sub(COMFORTABLE_BLOCKS.max(fewest)),
                Level::Hard => most.min(fewest + 4).saturating_sub(blocks),
            };
            // A walk with no loop is the odd one out among those that have one.
            let is_spelt_beside_loops = job.form == Form::Spelt && job.outline.constructs() > 0;
            0.4_f64.powi(misfit as i32 + i32::from(is_spelt_beside_loops))
        };
        let scenes = spec.jobs.chunk_by(|a, b| a.scene.name == b.scene.name);
        let weights = scenes.flat_map(|jobs| {
            let crowding = (jobs.len() as f64).powf(0.7);
            jobs.iter().map(move |job| weight(job) / crowding)
        });
        Self { spec, weights: weights.collect(), certifier: Certifier::default(), tries: 0, worlds: 0 }
    }

    /// Favours the jobs whose solutions the code model writes for this request.
    pub fn consult(&mut self, guide: &mut dyn Guide, random: &mut Random, budget: &mut Budget) -> Result<(), Stop> {
        let written =
            draw_guided(self.spec, CODES_CONSULTED, 1.0, guide, random, budget)?.iter().map(roles_of).collect_vec();
        let favoured = self.spec.jobs.iter().zip(&mut self.weights).filter(|(job, _)| written.contains(&job.roles));
        favoured.for_each(|(_, weight)| *weight *= FAVOUR);
        Ok(())
    }

    /// Tries one job. One that fails is less likely to be tried again.
    pub fn attempt(
        &mut self,
        licence: Licence,
        obstacles: &mut Obstacles,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Exercise>, Stop> {
        budget.spend(DRAW_WORK + self.weights.len() as u64)?;
        let Ok(weights) = WeightedIndex::new(&self.weights) else { return Ok(None) };
        let index = random.sample(weights);
        self.tries += 1;
        self.weights[index] = (self.weights[index] / 8.0).max(1e-9);
        let Some((blueprint, grids)) = self.draw(self.spec.jobs[index], random, budget)? else { return Ok(None) };
        let verdict = match self.draft(&blueprint, grids, random, budget)? {
            Ok(draft) => self.certifier.certify(draft, None, licence, random, budget)?,
            rejected => rejected,
        };
        Ok(verdict.map_err(|rejection| obstacles.note(rejection, budget.spent())).ok())
    }

    /// A solution that fits the request, and the worlds to show.
    fn draw(
        &mut self,
        job: &'static Job,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<(Blueprint, Vec<Grid>)>, Stop> {
        let spec = self.spec;
        let strictness =
            [true, false].into_iter().take(if self.tries > STRICT_JOBS.min(spec.jobs.len()) as u64 { 2 } else { 1 });
        for (is_strict, tried) in iproduct!(strictness, 0..BLUEPRINT_TRIES) {
            budget.spend(DRAW_WORK)?;
            let is_usual = is_strict && (tried < 2 || !spec.has_bounds());
            let stretch = if is_usual { 1.0 } else { 4.0_f64.powf(random.random_range(-0.7..1.0)) };
            let Some(blueprint) = Blueprint::draw(job, spec.taste.level, stretch, random) else { continue };
            let (solution, blocks) = (&blueprint.solution, blueprint.solution.blocks());
            let at_ease = if job.nests_in_function() { MOST_NESTED_BLOCKS_AT_EASE } else { MOST_BLOCKS_AT_EASE };
            let fits = spec.blocks.contains(&blocks)
                && (spec.takes_any_structure || spec.sketch.admits(solution))
                && (!is_strict || job.form != Form::Spelt || spec.taste.blocks.contains(&blocks))
                && (job.form != Form::Function || solution.uses(Block::Call) >= FEWEST_CALLS)
                && (!is_strict || blocks <= at_ease.max(*spec.blocks.start()))
                && !spec.repeats_an_answer(&blueprint.code);
            if fits && let Some(grids) = self.shown_worlds(&blueprint, is_strict, random, budget)? {
                return Ok(Some((blueprint, grids)));
            }
        }
        Ok(None)
    }

    fn shown_worlds(
        &mut self,
        blueprint: &Blueprint,
        is_strict: bool,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Grid>>, Stop> {
        let (spec, job) = (self.spec, blueprint.job);
        let has_tests = blueprint.solution.has_conditions();
        let usual = match (job.has_open_loop(), has_tests) {
            (true, _) => 3,
            // One place either has its thing or not.
            (false, true) => 3 - usize::from(job.has_one_place() || spec.taste.level == Level::Easy),
            (false, false) => 1,
        };
        let count = spec.asked_grids.unwrap_or(usual);
        let mut grids: Vec<Grid> = Vec::new();
        for (world, pattern) in SHOWN.into_iter().enumerate().take(count) {
            let moves = match &spec.example_moves {
                Some(moves) if world == 0 && is_strict => moves.clone(),
                _ => *spec.moves.start()..=spec.taste.most_moves,
            };
            let is_new = |(grid, own): &(Grid, usize)| moves.contains(own) && !grids.contains(grid);
            let found = (0..WORLD_TRIES).find_map(|tried| {
                self.worlds += 1;
                // Not every scene can have its feature at an end.
                let pattern = if tried < WORLD_TRIES / 4 { pattern } else { Pattern::Mixed };
                let drawn = budget
                    .spend(DRAW_WORK)
                    .map(|()| blueprint.world(Size::Shown(world, count), pattern, spec.size(), random));
                drawn.map(|world| world.filter(is_new)).transpose()
            });
            let Some((grid, _)) = found.transpose()? else { return Ok(None) };
            grids.push(grid);
        }
        Ok(Some(grids))
    }

    /// Adds the hidden worlds, and checks the task with the plain core.
    fn draft(
        &mut self,
        blueprint: &Blueprint,
        grids: Vec<Grid>,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Result<Exercise, Rejection>, Stop> {
        let (spec, job, solution) = (self.spec, blueprint.job, &blueprint.solution);
        let mut setup = Setup::new(spec.domain, grids, spec.toolbox_for(solution));
        let mut hidden = Vec::new();
        if solution.has_conditions() {
            let mut sieve = Sieve::new(&setup, solution, budget)?;
            for (rounds, pattern) in HIDDEN.into_iter().cycle().take(4 * HIDDEN.len()) {
                let mut draw = |_| blueprint.world(Size::Exactly(rounds), pattern, spec.size(), random);
                let Some((grid, moves)) = (0..4).find_map(&mut draw) else { continue };
                budget.spend(2 * DRAW_WORK)?;
                if hidden.contains(&grid) || setup.grids.contains(&grid) {
                    continue;
                }
                let may_show = spec.asked_grids.is_none()
                    && setup.grids.len() < MOST_GRIDS
                    && (*spec.moves.start()..=spec.taste.most_moves).contains(&moves);
                if sieve.is_fair(&grid, budget)? {
                    hidden.push(grid);
                } else if may_show {
                    sieve.show(&grid);
                    setup.grids.push(grid);
                }
                if hidden.len() == HIDDEN_GRIDS {
                    break;
                }
            }
        }
        let most_things = most_things(setup.grids.iter().chain(&hidden));
        let statement = job.statement(blueprint.count, most_things, setup.grids.len());
        let excused = Vec::from_iter((job.scene.course != Course::Onward).then_some(Flaw::Crossing));
        Ok(Exercise::examine(setup, solution, None, budget)?.and_then(|mut exercise| {
            exercise.flaws.retain(|flaw| !excused.contains(flaw));
            match exercise.flaws.first() {
                Some(&flaw) => Err(Rejection::Flawed(flaw)),
                None => spec.unless_excluded(Exercise { job: Some(job), statement, hidden, ..exercise }),
            }
        }))
    }
}

//! Proposes solutions: a job's from the catalog, or else any that fit the sketch, from the code model or by dice.

mod forms;
mod jobs;
pub mod prefix;
mod routes;
pub mod sampler;
mod variations;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

pub use jobs::JobPicker;
use sampler::{draw_at_random, draw_guided};

use super::ranking::Ranking;
use super::rollout::{Engine, Plan};
use super::schedule::Phase;
use super::sketch::FEWEST_CALLS;
use super::spec::Spec;
use super::workshop::Workshop;
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::validity::is_wasteful;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Flaw, Program, Statement};
use crate::budget::Stop;

/// Each code's cost is raised by up to this much at random, or else every seed would choose the same few.
const JITTER: f64 = 0.15;
/// Without a test, all the variety of the routes must come from the codes, so these stray further. Many then
/// fail, which a set number of codes cannot afford.
const TEMPERATURE_FOR_VARIETY: f32 = 2.4;
const JITTER_FOR_VARIETY: f64 = 0.35;
const MOST_DRAWS: usize = 32;
/// Where the code model fails, the request may be unlike its training, so every so many rounds are left to chance.
const ROUNDS_PER_RANDOM_ROUND: usize = 3;

pub struct Proposer<'a> {
    spec: &'a Spec,
    jobs: JobPicker<'a>,
    /// The codes that lead to a fixed goal, once chance has been asked for any.
    listed: Option<Vec<Program>>,
    /// Since the last job.
    pub rounds: usize,
    pub codes_drawn: usize,
    /// Those of them that could work.
    pub plans: usize,
}

impl<'a> Proposer<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self { spec, jobs: JobPicker::new(spec), listed: None, rounds: 0, codes_drawn: 0, plans: 0 }
    }

    /// Whether the request set a number of codes, and all have been drawn.
    pub fn is_spent(&self) -> bool {
        self.spec.wishes.code_rollouts.is_some_and(|wanted| self.codes_drawn >= wanted)
    }

    /// One round's solutions: about `usual`, unless the request sets their number or the first rounds have failed.
    pub fn propose(
        &mut self,
        phase: Phase,
        usual: usize,
        tolerated: FlawSet,
        has_task: bool,
        shop: &mut Workshop,
    ) -> Result<Vec<Plan>, Stop> {
        let spec = self.spec;
        if phase.is_for_jobs {
            let plan = self.jobs.propose(shop)?;
            self.codes_drawn += usize::from(plan.is_some());
            self.plans = self.codes_drawn;
            return Ok(plan.into_iter().collect());
        }
        let is_open = !spec.sketch.is_fixed() && spec.example.is_none();
        let (set, is_neural) = (spec.wishes.code_rollouts, spec.wishes.engine == Engine::Neural && is_open);
        let is_guided = is_neural && !(self.rounds + 1).is_multiple_of(ROUNDS_PER_RANDOM_ROUND);
        let count = match set {
            // Half at most, so that a later round can learn from a failure.
            Some(wanted) => (wanted - self.codes_drawn).min(wanted / 2).clamp(1, 16 * shop.guide.batch_factor()),
            // A request that the first few codes do not suit needs many.
            None if is_guided => usual.max(4 * self.rounds.min(4)),
            None if is_neural && spec.sketch.has_tests() => 32,
            None if is_neural => 256,
            None => usual,
        };
        // The codes that would score most often have no task. A teacher's seldom fail.
        let is_stuck = spec.ranking == Ranking::Score && self.rounds > 0 && !has_task;
        let modest = is_stuck.then(|| Spec { ranking: Ranking::Teaching, ..spec.clone() });
        let mut programs: Vec<Program> = Vec::with_capacity(count);
        // A set number of codes must all be played, so those that could not work are drawn again. So are the model's
        // repeats for a while, since it has strong favourites.
        for draw in 0..if set.is_some() { MOST_DRAWS } else { 1 } {
            let (missing, temperature) = (count - programs.len(), self.temperature() + 0.1 * draw as f32);
            let drawn = match is_guided {
                true => draw_guided(modest.as_ref().unwrap_or(spec), missing, temperature, shop)?,
                false => self.draw_unguided(missing, shop)?,
            };
            let wants_new = set.is_some() && is_guided && draw < MOST_DRAWS / 2;
            for program in drawn {
                if could_work(&program, spec, tolerated) && !(wants_new && programs.contains(&program)) {
                    programs.push(program);
                }
            }
        }
        (self.rounds, self.codes_drawn) = (self.rounds + 1, self.codes_drawn + count);
        let jitter = self.jitter();
        let plans = programs.into_iter().filter_map(|program| Plan::new(program, spec));
        let plans = plans.filter(|plan| !spec.wishes.exclusions.rule_out(plan)).inspect(|_| self.plans += 1);
        Ok(plans.map(|plan| Plan { cost: plan.cost + shop.random.random_range(0.0..jitter), ..plan }).collect())
    }

    pub fn jitter(&self) -> f64 {
        if self.needs_variety() { JITTER_FOR_VARIETY } else { JITTER }
    }

    /// The model's favourites come first. If they fail, it strays further in three rounds of four.
    fn temperature(&self) -> f32 {
        let straying = (1.0 + 0.04 * self.rounds as f32).min(1.0 + (self.rounds % 4) as f32 / 2.0);
        straying.max(if self.needs_variety() { TEMPERATURE_FOR_VARIETY } else { 1.0 })
    }

    fn needs_variety(&self) -> bool {
        !self.spec.sketch.has_tests() && self.spec.wishes.code_rollouts.is_none()
    }

    fn draw_unguided(&mut self, count: usize, shop: &mut Workshop) -> Result<Vec<Program>, Stop> {
        if let Some((example, _)) = &self.spec.example {
            let varied = (0..count).map(|_| variations::vary(example, self.spec.taste.level, &mut shop.random));
            let varied = varied.unique().filter(|program| self.spec.admits(program)).collect();
            return shop.budget.spend(150 * count as u64).map(|()| varied);
        }
        let listed =
            self.listed.get_or_insert_with(|| routes::codes_for_layout(self.spec, shop.budget).unwrap_or_default());
        shop.budget.spend(150 * count as u64)?;
        // Those have no flaws, so chance keeps a share for a request that forces some.
        let mut programs: Vec<Program> = listed.sample(&mut shop.random, count / 4).cloned().collect();
        programs.extend((programs.len()..count).filter_map(|_| draw_at_random(self.spec, &mut shop.random)));
        Ok(programs)
    }
}

/// Throws out, before any rollout, code that no grid could make valid and free of flaws that are not tolerated.
pub fn could_work(program: &Program, spec: &Spec, tolerated: FlawSet) -> bool {
    let ends_in_turn = program.0.last().and_then(Statement::as_action).is_some_and(Action::is_turn);
    let has = |kind: fn(Action) -> bool| {
        program.actions().chain(program.given_calls().flat_map(|given| given.written_out().actions())).any(kind)
    };
    let is_promising = match spec.aim {
        Aim::Goal => has(Action::is_move) && !ends_in_turn,
        Aim::End => has(Action::is_work) || tolerated.contains(Flaw::NoMarkers),
        Aim::Clearing | Aim::GoalOrClearing => has(Action::is_work) && !ends_in_turn,
    };
    (is_promising || spec.sketch.is_fixed())
        && (!spec.sketch.has_function() || (program.uses(Block::Call) >= FEWEST_CALLS && !program.recurses()))
        && (spec.aim != Aim::Goal || tolerated.contains(Flaw::Stride) || !has_stride(program))
        && !is_wasteful(program, &spec.toolbox)
}

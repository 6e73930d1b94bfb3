//! NeurTaskSyn's pipeline: draw codes, play their puzzles, and certify the best, a round at a time.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::certifier::{Certifier, Licence};
use super::code::sampler::{draw_at_random, draw_guided, stretch};
use super::code::tracer::trace;
use super::exercise::Exercise;
use super::guide::Guide;
use super::obstacles::Obstacles;
use super::puzzle::drafter::Drafter;
use super::puzzle::episode::Find;
use super::puzzle::explorer::{Effort, Explorer, Prospect};
use super::puzzle::solution::Solution;
use super::puzzle::stage::Leeway;
use super::schedule::{FIRST_PROOF_WORK, LAST_PROOF_WORK, PROBE_WORK, Phase, Schedule, TRACING_WORK};
use super::sketch::FEWEST_CALLS;
use super::spec::{Engine, Spec};
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::validity::is_wasteful;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Flaw, Program, Statement};
use crate::budget::{Budget, Stop};

/// Candidates that one round may try to prove, and those of them that may share a solution.
const CERTIFIED_PER_ROUND: usize = 8;
const CERTIFIED_PER_SOLUTION: usize = 3;
/// Each code's merit is lowered by up to this much at random, or else every seed would choose the same few.
const JITTER: f64 = 0.15;
/// A candidate waits if it is worse than the best so far by more than the jitter and this, so that a fine code that lost
/// to a rival gets another puzzle before an odd code gets its turn. It grows with each round and excluded task.
const SLACK: f64 = 0.01;
const SLACK_PER_ROUND: f64 = 0.03;
/// Where the model's first codes may all be poor, a candidate also waits if it is that much below this.
const DECENT_WORTH: f64 = 0.75;
/// Without a test, all the variety of the routes must come from the codes, so these stray further. Many then
/// fail, which a set number of codes cannot afford.
const TEMPERATURE_FOR_VARIETY: f32 = 2.4;
const JITTER_FOR_VARIETY: f64 = 0.35;
const MOST_DRAWS: usize = 32;
/// Flaws are drawn at random, so it takes some rounds to find the fewest.
const ROUNDS_TO_SHED_FLAWS: usize = 4;
/// A set effort is played in parts that double from the first size to the last, so that a task is ready early.
const FIRST_PART: usize = 4;
const LAST_PART: usize = 2048;
/// Where the code model fails, the request may be unlike its training, so every so many rounds are left to chance.
const ROUNDS_PER_RANDOM_ROUND: usize = 8;
const ROUNDS_PER_RANDOM_ROUND_IF_BLIND: usize = 3;

/// The effort of one round. Every code gets `screening` rollouts, and the best few get `deep` more.
#[derive(Clone, Copy)]
struct Plan {
    codes: usize,
    screening: usize,
    finalists: usize,
    deep: usize,
}

impl Plan {
    /// `width` is the guide's batch factor.
    fn of(spec: &Spec, width: usize) -> Self {
        let plan = match (spec.engine, spec.sketch.conditionals()) {
            // Without a conditional a code has few routes.
            (Engine::Neural, 0) => Self { codes: 5, screening: 3, finalists: 0, deep: 0 },
            // With one, nearly every rollout of the model's first few codes can be proved.
            (Engine::Neural, 1) => Self { codes: 3 * width, screening: 3, finalists: 0, deep: 0 },
            (Engine::Neural, _) => Self { codes: 6 * width, screening: 4, finalists: 0, deep: 0 },
            (Engine::Random | Engine::Mcts, _) => Self { codes: 256, screening: 4, finalists: 8, deep: 64 },
        };
        if spec.sketch.is_fixed() { Self { codes: 1, screening: plan.screening * plan.codes, ..plan } } else { plan }
    }
}

/// How good an exercise is: fewer flaws first, then its route's worth less the cost of its solution.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Merit(Reverse<usize>, f64);

pub struct OpenSearch<'a> {
    spec: &'a Spec,
    obstacles: &'a mut Obstacles,
    random: &'a mut Random,
    phase: Phase,
    explorer: Explorer,
    drafter: Drafter,
    certifier: Certifier,
    best: Option<(Merit, Exercise)>,
    /// The highest worth of any candidate so far.
    highest_worth: f64,
    /// The flaws that a rollout may be allowed, once the search has found that the request forces some.
    excused: Option<FlawSet>,
    /// The codes that lead to a fixed goal, once chance has been asked for any.
    traced: Option<Vec<Program>>,
    rounds: usize,
    rounds_with_a_task: usize,
    pub codes_drawn: usize,
}

impl<'a> OpenSearch<'a> {
    pub fn new(spec: &'a Spec, obstacles: &'a mut Obstacles, random: &'a mut Random) -> Self {
        let phase = Schedule::first_phase();
        Self {
            spec,
            obstacles,
            random,
            phase,
            explorer: Explorer::new(spec, phase),
            drafter: Drafter::default(),
            certifier: Certifier::default(),
            best: None,
            highest_worth: f64::MIN,
            excused: spec.excused_flaws,
            traced: None,
            rounds: 0,
            rounds_with_a_task: 0,
            codes_drawn: 0,
        }
    }

    pub fn puzzles_played(&self) -> u64 {
        self.explorer.played
    }

    pub fn run(&mut self, guide: &mut dyn Guide, budget: &mut Budget) -> Result<(), Stop> {
        let schedule = Schedule::new(self.spec, budget.spent());
        while !self.is_done(&schedule, budget.spent()) {
            if self.best.is_none() {
                self.enter(schedule.phase(budget.spent()), guide, budget)?;
            }
            self.round(guide, budget)?;
            self.rounds_with_a_task += usize::from(self.best.is_some());
        }
        Ok(())
    }

    /// The best exercise, with its hidden grids. In the paper's mode it is only now given its proof.
    pub fn finish(mut self, budget: &mut Budget) -> Option<Exercise> {
        let (_, mut exercise) = self.best.take()?;
        if self.spec.allow_shortcuts {
            let licence = Licence { proof_work: LAST_PROOF_WORK / 8, ..self.licence() };
            return Some(Certifier::finish_unrepaired(
                exercise,
                self.explorer.stage.carving(),
                licence,
                self.random,
                budget,
            ));
        }
        if self.spec.wants_hidden_grids() {
            exercise.hidden = Drafter::hidden_grids(&exercise, self.spec, self.random, budget).unwrap_or_default();
        }
        Some(exercise)
    }

    fn is_done(&self, schedule: &Schedule, spent: u64) -> bool {
        match (self.spec.code_rollouts, &self.best) {
            (Some(wanted), _) => self.codes_drawn >= wanted,
            (None, Some((Merit(Reverse(flaws), _), _))) => {
                *flaws <= self.counted(self.spec.forced_flaws()) || self.rounds_with_a_task > ROUNDS_TO_SHED_FLAWS
            }
            (None, None) => schedule.is_exhausted(spent, self.obstacles),
        }
    }

    fn enter(&mut self, phase: Phase, guide: &mut dyn Guide, budget: &mut Budget) -> Result<(), Stop> {
        if phase.tries_flaws && self.excused.is_none() {
            self.excused = Some(self.find_excuses(guide, budget)?);
        }
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.explorer.move_to(self.spec, phase);
            self.drafter = Drafter::default();
        }
        Ok(())
    }

    /// Only the sketch, the layout or the toolbox can excuse a flaw. So where the request has other bounds too, a
    /// short search without them finds out which is the cause.
    fn find_excuses(&mut self, guide: &mut dyn Guide, budget: &mut Budget) -> Result<FlawSet, Stop> {
        let excusable = self.spec.excusable_flaws();
        if excusable.count() == 0 || !self.spec.has_tight_bounds() {
            return Ok(excusable);
        }
        let (unbounded, mut obstacles) = (self.spec.without_bounds(), Obstacles::default());
        let mut probe = OpenSearch::new(&unbounded, &mut obstacles, self.random);
        let _ = budget.capped(PROBE_WORK, |budget| probe.run(guide, budget));
        budget.poll()?;
        Ok(if probe.best.is_some() { FlawSet::default() } else { excusable })
    }

    fn licence(&self) -> Licence {
        Schedule::licence(self.spec, FIRST_PROOF_WORK, self.phase, self.obstacles)
    }

    fn round(&mut self, guide: &mut dyn Guide, budget: &mut Budget) -> Result<(), Stop> {
        let plan = Plan::of(self.spec, guide.batch_factor());
        let mut prospects = self.draw_prospects(plan, guide, budget)?;
        self.rounds += 1;
        let Some(rollouts) = self.spec.puzzle_rollouts else {
            let mut effort = Effort { rollouts: plan.screening, exact: false, leeway: self.leeway() };
            self.explorer.explore(&mut prospects, effort, guide, self.random, budget)?;
            prospects.retain(|prospect| !prospect.finds.is_empty());
            let merit = |prospect: &Prospect| self.merit(&prospect.finds[0], &prospect.solution);
            prospects.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("merits are numbers"));
            effort.rollouts = plan.deep;
            let finalists = plan.finalists.min(prospects.len());
            self.explorer.explore(&mut prospects[..finalists], effort, guide, self.random, budget)?;
            return self.certify(&mut prospects, budget);
        };
        let is_last_round = self.spec.code_rollouts.is_some_and(|wanted| self.codes_drawn >= wanted);
        let (mut played, mut part) = (0, FIRST_PART);
        while played < rollouts {
            // No later round will loosen anything, so the second half does if the first found nothing.
            if is_last_round && played >= rollouts.div_ceil(2) && self.best.is_none() {
                self.enter(Schedule::last_phase(), guide, budget)?;
            }
            let size = part.min(rollouts.div_ceil(2)).min(rollouts - played);
            let effort = Effort { rollouts: size, exact: true, leeway: self.leeway() };
            self.explorer.explore(&mut prospects, effort, guide, self.random, budget)?;
            self.certify(&mut prospects, budget)?;
            (played, part) = (played + size, LAST_PART.min(2 * part));
        }
        Ok(())
    }

    fn draw_prospects(
        &mut self,
        plan: Plan,
        guide: &mut dyn Guide,
        budget: &mut Budget,
    ) -> Result<Vec<Prospect>, Stop> {
        let spec = self.spec;
        let is_neural = spec.engine == Engine::Neural && !spec.sketch.is_fixed();
        let period = if spec.is_unlike_training() { ROUNDS_PER_RANDOM_ROUND_IF_BLIND } else { ROUNDS_PER_RANDOM_ROUND };
        let is_guided = is_neural && !(self.rounds + 1).is_multiple_of(period);
        let count = match spec.code_rollouts {
            // Half at most, so that a later round can learn from a failure.
            Some(wanted) => (wanted - self.codes_drawn).min(wanted / 2).clamp(1, 16 * guide.batch_factor()),
            // A request that the first few codes do not suit needs many.
            None if is_guided => plan.codes.max(4 * self.rounds.min(4)),
            None if is_neural && spec.sketch.has_tests() => 32,
            None if is_neural => 256,
            None => plan.codes,
        };
        // The codes that would score most in the paper's mode often have no task. A teacher's seldom fail.
        let modest = (spec.allow_shortcuts && self.rounds > 0 && self.best.is_none()).then(|| spec.for_teaching());
        let tolerated = self.tolerated();
        let mut programs: Vec<Program> = Vec::with_capacity(count);
        // A set number of codes must all be played, so those that the sampler itself throws out are drawn again.
        // So are the model's repeats for a while, since it has strong favourites.
        for draw in 0..if spec.code_rollouts.is_some() { MOST_DRAWS } else { 1 } {
            let missing = count - programs.len();
            let drawn = if is_guided {
                let temperature = self.temperature() + 0.1 * draw as f32;
                draw_guided(modest.as_ref().unwrap_or(spec), missing, temperature, guide, self.random, budget)?
            } else {
                self.draw_unguided(missing, budget)?
            };
            let wants_new = spec.code_rollouts.is_some() && is_guided && draw < MOST_DRAWS / 2;
            for program in drawn {
                if could_work(&program, spec, tolerated) && !(wants_new && programs.contains(&program)) {
                    programs.push(program);
                }
            }
        }
        if is_guided && self.needs_variety() {
            let stretched = programs.iter().filter_map(|program| stretch(program, spec, self.random)).collect_vec();
            programs.extend(stretched.into_iter().filter(|program| could_work(program, spec, tolerated)));
        }
        self.codes_drawn += count;
        self.obstacles.codes += programs.len() as u64;
        let solutions = programs.into_iter().filter_map(|program| Solution::new(program, spec));
        let jitter = self.jitter();
        let with_jitter = |mut solution: Solution| {
            solution.cost += self.random.random_range(0.0..jitter);
            Prospect::new(solution)
        };
        Ok(solutions.filter(|solution| !spec.repeats_an_answer(&solution.code)).map(with_jitter).collect())
    }

    /// The model's favourites come first. If they fail, it strays further in three rounds of four.
    fn temperature(&self) -> f32 {
        let straying = (1.0 + 0.04 * self.rounds as f32).min(1.0 + (self.rounds % 4) as f32 / 2.0);
        straying.max(if self.needs_variety() { TEMPERATURE_FOR_VARIETY } else { 1.0 })
    }

    fn needs_variety(&self) -> bool {
        let Spec { sketch, code_rollouts, .. } = self.spec;
        !sketch.has_tests() && code_rollouts.is_none()
    }

    fn jitter(&self) -> f64 {
        if self.needs_variety() { JITTER_FOR_VARIETY } else { JITTER }
    }

    fn draw_unguided(&mut self, count: usize, budget: &mut Budget) -> Result<Vec<Program>, Stop> {
        budget.spend(150 * count as u64)?;
        let traced = match &mut self.traced {
            Some(traced) => traced,
            none => none.insert(trace(self.spec, TRACING_WORK, budget)?),
        };
        // Traced codes have no flaws, so chance keeps a share for a request that forces some.
        let mut programs: Vec<Program> = traced.sample(self.random, count / 4).cloned().collect();
        programs.extend((programs.len()..count).filter_map(|_| draw_at_random(self.spec, self.random)));
        Ok(programs)
    }

    /// The flaws that every rollout may have. A stride is in the code, so it cannot be left to a rollout's chance.
    fn tolerated(&self) -> FlawSet {
        let stride = self.excused.filter(|excused| excused.contains(Flaw::Stride)).map(|_| Flaw::Stride);
        self.spec.forced_flaws().iter().chain(stride).collect()
    }

    fn leeway(&mut self) -> Leeway {
        let mut leeway = self.explorer.stage.draw_leeway(self.random);
        // Short routes are few, so where they are taken the search aims longer.
        let longer = self.random.random_range(0..=self.obstacles.excluded());
        leeway.ideal_moves = (leeway.ideal_moves + longer).min(self.spec.taste.most_moves);
        Leeway { tolerated: self.tolerated(), tried: self.excused.unwrap_or_default(), ..leeway }
    }

    /// The paper knows nothing of wasted turns and strides, so its mode does not count them.
    fn counted(&self, flaws: FlawSet) -> usize {
        flaws
            .iter()
            .filter(|flaw| !self.spec.allow_shortcuts || !matches!(flaw, Flaw::WastedTurn | Flaw::Stride))
            .count()
    }

    /// The paper's mode goes by the score, and by the solution's cost only between equals.
    fn merit(&self, find: &Find, solution: &Solution) -> Merit {
        let weight = if self.spec.allow_shortcuts { 0.001 } else { 1.0 };
        Merit(Reverse(self.counted(find.flaws)), f64::from(find.worth) - weight * solution.cost)
    }

    /// Tries the finds that would beat the best exercise so far, best first, until one holds. Uses them up.
    fn certify(&mut self, prospects: &mut [Prospect], budget: &mut Budget) -> Result<(), Stop> {
        let mut candidates: Vec<(Merit, usize, Find)> = Vec::new();
        for (index, prospect) in prospects.iter_mut().enumerate() {
            let finds = prospect.finds.take().into_iter();
            candidates.extend(finds.map(|find| (self.merit(&find, &prospect.solution), index, find)));
        }
        candidates.sort_by(|a, b| b.0.partial_cmp(&a.0).expect("merits are numbers"));
        self.highest_worth = candidates.iter().map(|(merit, ..)| merit.1).fold(self.highest_worth, f64::max);
        // A set effort has no later round to wait for.
        let can_wait = self.spec.code_rollouts.is_none() && !self.spec.allow_shortcuts;
        let slack = SLACK + SLACK_PER_ROUND * (self.rounds - 1 + self.obstacles.excluded()) as f64;
        let is_doubtful = self.spec.is_unlike_training() || self.spec.sketch.fixes_details();
        let decent = if is_doubtful { DECENT_WORTH } else { f64::MIN };
        let least_worth = decent.max(self.highest_worth - self.jitter()) - slack;
        let mut tried: Vec<&Program> = Vec::new();
        for (merit, index, find) in candidates {
            let solution = &prospects[index].solution;
            let is_beaten = self.best.as_ref().is_some_and(|(best, _)| Merit(best.0, best.1 + 1e-6) >= merit);
            if is_beaten || (can_wait && tried.len() >= CERTIFIED_PER_ROUND) {
                break;
            }
            let has_had_its_turn = !self.spec.sketch.is_fixed()
                && tried.iter().filter(|&&program| *program == solution.program).count() >= CERTIFIED_PER_SOLUTION;
            if can_wait && (has_had_its_turn || merit.1 < least_worth) {
                continue;
            }
            let mut verdict =
                self.drafter.draft(&find, solution, self.spec, &self.explorer.stage, self.random, budget)?;
            if let Ok(draft) = verdict.as_ref().cloned()
                && !self.spec.allow_shortcuts
            {
                tried.push(&solution.program);
                let fingerprint = draft.fingerprint;
                let (carving, licence) = (Some(self.explorer.stage.carving()), self.licence());
                let certified = self.certifier.certify(draft, carving, licence, self.random, budget)?;
                self.obstacles.note_draft(fingerprint, budget.spent());
                verdict = certified.and_then(|exercise| self.spec.unless_excluded(exercise));
            }
            match verdict {
                Ok(exercise) => self.keep(exercise, merit),
                Err(rejection) => self.obstacles.note(rejection, budget.spent()),
            }
        }
        Ok(())
    }

    /// The plain core has the last word on the flaws, and in the paper's mode on the score.
    fn keep(&mut self, exercise: Exercise, Merit(_, foreseen): Merit) {
        let worth = if self.spec.allow_shortcuts { foreseen.min(exercise.assessment.score) } else { foreseen };
        let merit = Merit(Reverse(self.counted(exercise.flaws.iter().copied().collect())), worth);
        if self.best.as_ref().is_none_or(|(best, _)| merit > *best) {
            self.best = Some((merit, exercise));
        }
    }
}

/// Throws out, before any rollout, code that no grid could make valid and free of flaws that are not tolerated.
pub fn could_work(program: &Program, spec: &Spec, tolerated: FlawSet) -> bool {
    let ends_in_turn = program.0.last().and_then(Statement::as_action).is_some_and(Action::is_turn);
    let is_promising = match spec.aim {
        Aim::Goal => program.actions().any(Action::is_move) && !ends_in_turn,
        Aim::End => program.actions().any(Action::is_work) || tolerated.contains(Flaw::NoMarkers),
        Aim::Clearing | Aim::GoalOrClearing => program.actions().any(Action::is_work) && !ends_in_turn,
    };
    (is_promising || spec.sketch.is_fixed())
        && (!spec.sketch.has_function() || (program.uses(Block::Call) >= FEWEST_CALLS && !program.recurses()))
        && (spec.aim != Aim::Goal || tolerated.contains(Flaw::Stride) || !has_stride(program))
        && !is_wasteful(program, &spec.toolbox)
}

//! The pipeline: draw codes, play their puzzles, and certify the best, a round at a time.

use rand::{RngExt, SeedableRng};

use super::Random;
use super::certifier::{Certifier, Exercise, Rejection};
use super::code::sampler::{draw_at_random, draw_guided};
use super::code::style::worth_of_score;
use super::guide::Guide;
use super::obstacles::Obstacles;
use super::puzzle::episode::Find;
use super::puzzle::explorer::{Effort, Explorer, Prospect};
use super::puzzle::solution::Solution;
use super::puzzle::stage::Leeway;
use super::spec::{Engine, Spec};
use crate::blocks::flaws::FlawSet;
use crate::blocks::validity::is_wasteful;
use crate::blocks::{Action, Domain, Flaw, Program, Statement};
use crate::budget::{Budget, Stop};
use crate::prove::Proof;

/// A proof that needs more than this (about 4 ms) is put off, since another candidate is likely to be cheaper.
const FIRST_PROOF_WORK: u64 = 400_000;
/// The most for a proof that may stay `partial`.
const LAST_PROOF_WORK: u64 = 40_000_000;
/// Only a request that forces a solution of this size may get a partial proof.
const BLOCKS_FOR_PARTIAL: usize = 10;
/// Candidates that one round may try to prove, and those of them that may share a solution.
const CERTIFIED_PER_ROUND: usize = 8;
const CERTIFIED_PER_SOLUTION: usize = 2;
/// Each code's merit is lowered by up to this much at random, or else every seed would choose the same few.
const WHIM: f64 = 0.06;
/// A long search is split into parts of this many rollouts a code, so that a deadline finds a task ready.
const ROLLOUTS_PER_PART: usize = 2048;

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
        let plan = match spec.engine {
            // Without a conditional a code has few routes, and the best of many codes would mostly be the same one.
            Engine::Neural if !spec.sketch.has_conditional() && !spec.sketch.is_fixed() => {
                // Loops in a row multiply their routes.
                let in_a_row = spec.sketch.program().0.iter().filter_map(Statement::as_construct).count() > 1;
                Self { codes: if in_a_row { 5 } else { 2 }, screening: 4, finalists: 0, deep: 0 }
            }
            Engine::Neural => Self { codes: 8 * width, screening: 3, finalists: 0, deep: 0 },
            Engine::Random | Engine::Mcts => Self { codes: 256, screening: 4, finalists: 8, deep: 64 },
        };
        if spec.sketch.is_fixed() { Self { codes: 1, screening: plan.screening * plan.codes, ..plan } } else { plan }
    }
}

/// How good an exercise is: fewer flaws first, then the score less the cost of the solution's style.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Merit(std::cmp::Reverse<usize>, f64);

pub struct Search<'a> {
    spec: &'a Spec,
    random: Random,
    explorer: Explorer,
    certifier: Certifier,
    obstacles: Obstacles,
    best: Option<(Merit, Exercise)>,
    /// The best exercise whose proof is partial, where the request allows one.
    unproved: Option<Exercise>,
    proof_work: u64,
    rounds: usize,
    code_rollouts: usize,
    /// The round in which flaws were first let in.
    flaws_since: Option<usize>,
    /// Candidates that score less are passed over.
    pub least_score: f64,
}

/// What a search came to.
pub struct Synthesis {
    /// The exercise, or why there is none.
    pub result: Result<Exercise, String>,
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
    /// Set where the budget cut the search short.
    pub stop: Option<Stop>,
}

/// Makes the best task that the specification's effort and the budget allow.
pub fn synthesize(spec: &Spec, seed: u64, guide: &mut dyn Guide, budget: &mut Budget) -> Synthesis {
    Search::new(spec, seed).run(guide, budget)
}

impl<'a> Search<'a> {
    pub fn new(spec: &'a Spec, seed: u64) -> Self {
        Self {
            spec,
            random: Random::seed_from_u64(seed),
            explorer: Explorer::new(spec),
            certifier: Certifier::default(),
            obstacles: Obstacles::default(),
            best: None,
            unproved: None,
            proof_work: FIRST_PROOF_WORK,
            rounds: 0,
            code_rollouts: 0,
            flaws_since: None,
            least_score: 0.0,
        }
    }

    pub fn run(mut self, guide: &mut dyn Guide, budget: &mut Budget) -> Synthesis {
        let started = budget.spent();
        let mut stop = None;
        while stop.is_none() && !self.is_done(budget.spent() - started) {
            stop = self.round(budget.spent() - started, guide, budget).err();
        }
        let mut exercise = self.best.map(|(_, exercise)| exercise).or(self.unproved);
        if self.spec.allow_shortcuts {
            let work = LAST_PROOF_WORK / 8;
            exercise =
                exercise.map(|draft| Certifier::finish_unrepaired(draft, self.spec, work, &mut self.random, budget));
        }
        if exercise.as_ref().is_some_and(|exercise| matches!(exercise.proof, Proof::Partial { .. })) {
            stop = stop.or(budget.poll().err());
        }
        Synthesis {
            result: exercise.ok_or_else(|| self.obstacles.explain(self.spec, stop.is_some())),
            code_rollouts: self.code_rollouts as u64,
            puzzle_rollouts: self.explorer.played,
            stop,
        }
    }

    fn is_done(&self, work_so_far: u64) -> bool {
        if let Some(wanted) = self.spec.code_rollouts {
            return self.code_rollouts >= wanted;
        }
        // Flaws are drawn at random, so it takes some rounds to find the fewest.
        let settled = |Merit(flaws, _): &Merit| {
            flaws.0 <= self.unavoidable_flaws().count() || self.flaws_since.is_none_or(|round| self.rounds >= round + 6)
        };
        self.best.as_ref().is_some_and(|(merit, _)| settled(merit))
            || (self.unproved.is_some() && self.proof_work >= LAST_PROOF_WORK)
            || self.is_hopeless(work_so_far)
    }

    /// With one code or none to choose from, or a tiny grid, more rounds soon stop bringing anything new.
    fn is_hopeless(&self, work_so_far: u64) -> bool {
        let board = &self.spec.layout.board;
        // About 30 ms for 3×3, and more than the default deadline from 9×9.
        let patience = 40_000 * (board.rows() * board.cols()).pow(2) as u64;
        let has_tried_all =
            self.flaws_since.is_some_and(|round| self.rounds > 2 * round) || !self.spec.may_force_flaws();
        if has_tried_all && work_so_far > patience && !self.obstacles.saw_sound_task() {
            return true;
        }
        let has_one_outcome =
            self.spec.sketch.is_fixed() && !self.spec.sketch.has_tests() && self.explorer.stage.anchor.is_none();
        self.rounds >= 64 && (self.obstacles.codes == 0 || has_one_outcome)
    }

    fn round(&mut self, work_so_far: u64, guide: &mut dyn Guide, budget: &mut Budget) -> Result<(), Stop> {
        let plan = Plan::of(self.spec, guide.batch_factor());
        let mut prospects = self.draw_prospects(plan, guide, budget)?;
        let leeway = self.leeway(work_so_far);
        self.rounds += 1;
        let Some(rollouts) = self.spec.puzzle_rollouts else {
            let mut effort = Effort { rollouts: plan.screening, exact: false, leeway };
            self.explorer.explore(&mut prospects, effort, guide, &mut self.random, budget)?;
            prospects.retain(|prospect| !prospect.finds.is_empty());
            let merit = |prospect: &Prospect| self.merit_of(&prospect.finds[0], &prospect.solution);
            prospects.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("scores are numbers"));
            effort.rollouts = plan.deep;
            let finalists = plan.finalists.min(prospects.len());
            self.explorer.explore(&mut prospects[..finalists], effort, guide, &mut self.random, budget)?;
            return self.certify(&mut prospects, budget);
        };
        // A set effort leaves no later round for flaws, so its second half lets them in if the first found nothing.
        let mut effort = Effort { rollouts: 0, exact: true, leeway };
        let mut played = 0;
        while played < rollouts {
            let is_last_chance = self.spec.code_rollouts.is_some_and(|wanted| self.code_rollouts >= wanted)
                && played >= rollouts.div_ceil(2);
            effort.leeway.tries_flaws |= is_last_chance && self.may_let_flaws_in();
            effort.rollouts = ROLLOUTS_PER_PART.min(rollouts.div_ceil(2)).min(rollouts - played);
            self.explorer.explore(&mut prospects, effort, guide, &mut self.random, budget)?;
            self.certify(&mut prospects, budget)?;
            played += effort.rollouts;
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
        // The code model sees neither a layout nor bounds on the moves, so where they defeat it, chance does better.
        let is_blind = self.rounds >= 16 && (spec.bounds_moves() || !spec.layout.fixes_nothing());
        let is_guided = is_neural && !(self.rounds + 1).is_multiple_of(if is_blind { 2 } else { 8 });
        let count = match spec.code_rollouts {
            Some(wanted) => (wanted - self.code_rollouts).min(16 * guide.batch_factor()),
            // A request that the first few codes do not suit needs many.
            None if is_guided => plan.codes.max(4 * self.rounds.min(4)),
            None if is_neural && spec.sketch.has_tests() => 32,
            None if is_neural => 256,
            None => plan.codes,
        };
        let mut programs: Vec<Program> = Vec::with_capacity(count);
        // A set number of codes must all be played, so those that the sampler itself throws out are drawn again.
        for _ in 0..if spec.code_rollouts.is_some() { 32 } else { 1 } {
            let missing = count - programs.len();
            let drawn = if is_guided {
                // The model's favourites come first. If they fail, the request is unlike its training, so it strays.
                let temperature = (1.0 + 0.04 * self.rounds as f32).min(1.0 + (self.rounds % 4) as f32 / 2.0);
                draw_guided(spec, missing, temperature, guide, &mut self.random, budget)?
            } else {
                budget.spend(150 * missing as u64)?;
                (0..missing).filter_map(|_| draw_at_random(spec, &mut self.random)).collect()
            };
            programs.extend(drawn.into_iter().filter(|program| could_work(program, spec)));
        }
        self.code_rollouts += count;
        self.obstacles.codes += programs.len() as u64;
        let solutions = programs.into_iter().filter_map(|program| Solution::new(program, !spec.allow_shortcuts));
        let with_whim = |mut solution: Solution| {
            solution.style_cost += self.random.random_range(0.0..WHIM);
            Prospect::new(solution)
        };
        Ok(solutions.map(with_whim).collect())
    }

    fn unavoidable_flaws(&self) -> FlawSet {
        let no_markers = self.spec.domain == Domain::Karel && !self.spec.can_change_markers();
        no_markers.then_some(Flaw::NoMarkers).into_iter().collect()
    }

    fn may_let_flaws_in(&self) -> bool {
        self.spec.may_force_flaws() && self.best.is_none() && !self.obstacles.saw_sound_task()
    }

    fn leeway(&mut self, work_so_far: u64) -> Leeway {
        // About 5 ms for one code, and 150 ms for many. Long routes without a flaw are rare, and get 1 s.
        let patience = match (self.spec.sketch.is_fixed(), self.spec.moves.start()) {
            (true, _) => 500_000,
            (false, 0) => 15_000_000,
            (false, _) => 100_000_000,
        };
        // Flawless tasks may also exist, but fall to rivals.
        let refused_long = self.spec.may_force_flaws() && self.best.is_none() && work_so_far > patience.max(60_000_000);
        if refused_long || (self.may_let_flaws_in() && work_so_far > patience) {
            self.flaws_since.get_or_insert(self.rounds);
        }
        Leeway {
            margin: self.explorer.stage.draw_margin(&mut self.random),
            tolerated: self.unavoidable_flaws(),
            tries_flaws: self.flaws_since.is_some(),
        }
    }

    fn merit_of(&self, find: &Find, solution: &Solution) -> Merit {
        self.merit(find.flaws.count(), find.score.into(), solution)
    }

    /// The paper's mode goes by the score, and by style only between equals.
    fn merit(&self, flaws: usize, score: f64, solution: &Solution) -> Merit {
        let (worth, weight) = if self.spec.allow_shortcuts { (score, 0.001) } else { (worth_of_score(score), 1.0) };
        Merit(std::cmp::Reverse(flaws), worth - weight * solution.style_cost)
    }

    /// Tries the finds that would beat the best exercise so far, best first, until one holds. Uses them up.
    fn certify(&mut self, prospects: &mut [Prospect], budget: &mut Budget) -> Result<(), Stop> {
        let mut candidates: Vec<(Merit, usize, Find)> = Vec::new();
        for (index, prospect) in prospects.iter_mut().enumerate() {
            let finds =
                prospect.finds.take().into_iter().filter(|find| f64::from(find.score) + 1e-6 >= self.least_score);
            candidates.extend(finds.map(|find| (self.merit_of(&find, &prospect.solution), index, find)));
        }
        candidates.sort_by(|a, b| b.0.partial_cmp(&a.0).expect("scores are numbers"));
        let mut tried: Vec<&Program> = Vec::new();
        for (merit, index, find) in candidates {
            let solution = &prospects[index].solution;
            let is_spent = tried.len() >= CERTIFIED_PER_ROUND && self.spec.code_rollouts.is_none();
            if is_spent || self.best.as_ref().is_some_and(|(best, _)| Merit(best.0, best.1 + 1e-6) >= merit) {
                break;
            }
            let has_had_its_turn =
                tried.iter().filter(|&&program| *program == solution.program).count() >= CERTIFIED_PER_SOLUTION;
            if has_had_its_turn && !self.spec.sketch.is_fixed() && self.spec.code_rollouts.is_none() {
                continue;
            }
            match self.certifier.draft(&find, solution, self.spec, &self.explorer.stage, &mut self.random, budget)? {
                Ok(draft) if self.spec.allow_shortcuts => self.keep(draft, solution),
                Ok(draft) => {
                    tried.push(&solution.program);
                    self.prove(&draft, solution, budget)?;
                }
                Err(rejection) => self.obstacles.note(rejection),
            }
        }
        Ok(())
    }

    fn prove(&mut self, draft: &Exercise, solution: &Solution, budget: &mut Budget) -> Result<(), Stop> {
        // A set effort has no later round in which to come back with more.
        let work =
            if self.spec.code_rollouts.is_some() { LAST_PROOF_WORK.max(self.proof_work) } else { self.proof_work };
        match self.certifier.certify(draft, solution, self.spec, work, &mut self.random, budget)? {
            Ok(exercise) if exercise.proof == Proof::Proved => self.keep(exercise, solution),
            Ok(exercise) => {
                self.obstacles.note(Rejection::Unproved);
                self.proof_work = work + work / 2;
                if *self.spec.blocks.start() >= BLOCKS_FOR_PARTIAL {
                    self.unproved = Some(exercise);
                }
            }
            Err(rejection) => self.obstacles.note(rejection),
        }
        budget.spend(0)
    }

    fn keep(&mut self, exercise: Exercise, solution: &Solution) {
        let merit = self.merit(exercise.flaws.len(), exercise.assessment.score, solution);
        if self.best.as_ref().is_none_or(|(best, _)| merit > *best) {
            self.best = Some((merit, exercise));
        }
    }
}

/// Throws out, before any rollout, code that no grid could make valid and flawless.
pub fn could_work(program: &Program, spec: &Spec) -> bool {
    let has = |wanted: fn(Action) -> bool| program.statements().filter_map(Statement::as_action).any(wanted);
    let is_promising = match spec.domain {
        Domain::Maze => {
            has(|action| action == Action::Move)
                && !program.0.last().and_then(Statement::as_action).is_some_and(Action::is_turn)
        }
        _ => has(Action::is_work) || spec.may_force_flaws(),
    };
    (is_promising || spec.sketch.is_fixed()) && !is_wasteful(program, &spec.toolbox)
}

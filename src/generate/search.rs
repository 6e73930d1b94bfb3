//! One request from start to end. Each round proposes solutions, rolls out their grids, and repairs and proves the best.

use std::rc::Rc;

use itertools::Itertools;
use rand::RngExt;

use super::exercise::{Exercise, Rejection, Verdict};
use super::guide::Guide;
use super::habits::habits;
use super::hidden::with_hidden_grids;
use super::obstacles::Obstacles;
use super::propose::Proposer;
use super::ranking::{Merit, Ranking};
use super::repair::{Certifier, draft};
use super::rollout::{Find, Pass, Plan, Policy, Prospect, Stage};
use super::schedule::{Effort, LAST_PROOF_WORK, PROBE_WORK, Phase, Schedule, proof_terms};
use super::spec::Spec;
use super::workshop::Workshop;
use crate::blocks::Flaw;
use crate::blocks::flaws::FlawSet;
use crate::budget::{Budget, Stop};
use crate::prove::{Proof, prove};

/// Where a later round may bring better finds, one round tries no more than this.
const FINDS_PER_ROUND: usize = 12;
/// A find waits if it is much worse than the best so far, so that a fine code that lost to a rival gets another puzzle
/// before an odd code gets its turn. Each round and each excluded task lets in those that are worse by this much more.
const SLACK_PER_ROUND: f64 = 0.03;
/// Where the model's first codes may all be poor, it also waits if it is that much below this.
const DECENT_WORTH: f64 = 0.75;
/// Flaws are drawn at random, so it takes some rounds to find the fewest.
const ROUNDS_TO_SHED_FLAWS: usize = 4;

/// What a search came to.
pub struct Synthesis {
    /// The exercise, or why there is none.
    pub result: Result<Exercise, String>,
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
    /// Set where the budget cut the search short.
    pub stop: Option<Stop>,
}

/// Whether a task will do for the caller, and if not, why. It is asked before the proof, and again after.
pub type Suits<'a> = &'a dyn Fn(&Exercise, &mut Budget) -> Result<(), String>;

/// Makes the best task that the specification's effort and the budget allow.
pub fn synthesize(spec: &Spec, seed: u64, guide: &mut dyn Guide, budget: &mut Budget) -> Synthesis {
    synthesize_where(spec, &|_, _| Ok(()), Workshop::new(seed, guide, budget))
}

pub fn synthesize_where(spec: &Spec, suits: Suits, shop: Workshop) -> Synthesis {
    if let Some(brief) = &spec.figures {
        return super::figures::search(brief, &spec.wishes, suits, shop);
    }
    let mut search = Search::new(spec, suits, shop);
    let stop = search.run().err();
    let Search { best, shop: Workshop { budget, puzzle_rollouts, .. }, obstacles, proposer, .. } = search;
    let mut best = best.map(|(_, exercise)| exercise);
    if let Some(best) = best.as_mut().filter(|_| spec.ranking == Ranking::Score) {
        best.proof = budget.capped(LAST_PROOF_WORK / 8, |budget| prove(&best.task, &best.solution, budget));
    }
    let is_partial = best.as_ref().is_some_and(|best| matches!(best.proof, Proof::Partial { .. }));
    Synthesis {
        result: best.ok_or_else(|| obstacles.explain(spec, proposer.plans, stop.is_some())),
        code_rollouts: proposer.codes_drawn as u64,
        puzzle_rollouts,
        stop: stop.or(budget.poll().err().filter(|_| is_partial)),
    }
}

struct Search<'a, 'shop> {
    spec: &'a Spec,
    suits: Suits<'a>,
    shop: Workshop<'shop>,
    schedule: Schedule,
    proposer: Proposer<'a>,
    stage: Stage,
    policy: Box<dyn Policy>,
    certifier: Certifier,
    obstacles: Obstacles,
    /// The flaws that a rollout may be allowed, once it is known that the request leaves no way round some.
    excused: Option<FlawSet>,
    best: Option<(Merit, Exercise)>,
    /// Of any find so far.
    highest_worth: f64,
    rounds_with_a_task: usize,
}

impl<'a, 'shop> Search<'a, 'shop> {
    fn run(&mut self) -> Result<(), Stop> {
        while let Some(phase) = self.next_phase() {
            self.enter(phase);
            let effort = Effort::of(self.spec, phase, self.shop.guide.batch_factor());
            let (tolerated, has_task) = (self.tolerated(), self.best.is_some());
            let plans = self.proposer.propose(phase, effort.codes, tolerated, has_task, &mut self.shop)?;
            let mut prospects = plans.into_iter().map(Prospect::new).collect_vec();
            for (rollouts, is_late) in effort.passes() {
                // No later round will loosen anything, so the end of a set effort does.
                if is_late && self.proposer.is_spent() && self.best.is_none() {
                    self.enter(Phase::LAST);
                }
                self.roll_out(&mut prospects, rollouts)?;
                for (merit, plan, find) in self.shortlist(&mut prospects) {
                    if self.best.as_ref().is_some_and(|(best, _)| merit <= *best) {
                        break;
                    }
                    match self.finish(&plan, find)? {
                        Ok(exercise) => self.keep(exercise, merit),
                        Err(rejection) => self.obstacles.note(rejection, self.shop.budget.spent()),
                    }
                }
            }
            self.rounds_with_a_task += usize::from(self.best.is_some());
        }
        Ok(())
    }

    /// From a find to an exercise: its check, its repair and proof, and its hidden grids.
    fn finish(&mut self, plan: &Rc<Plan>, find: Find) -> Result<Verdict, Stop> {
        let verdict = draft(find, plan, self.spec, &self.stage, &mut self.shop)?;
        let draft = match self.sift(verdict) {
            Ok(draft) if self.spec.ranking == Ranking::Teaching => draft,
            finished => return Ok(finished),
        };
        let (shop, fingerprint) = (&mut self.shop, draft.fingerprint);
        let terms = proof_terms(self.spec, self.stage.phase, &self.obstacles);
        let mut verdict = self.certifier.certify(draft, plan, &self.stage, terms, shop)?;
        self.obstacles.note_draft(fingerprint, shop.budget.spent());
        if let Ok(proved) = verdict {
            verdict = with_hidden_grids(proved, plan, self.spec, &self.stage, &mut *self.policy, shop)?;
        }
        Ok(self.sift(verdict))
    }

    fn new(spec: &'a Spec, suits: Suits<'a>, shop: Workshop<'shop>) -> Self {
        let phase = if spec.jobs.is_empty() { Phase::FIRST } else { Phase::JOBS };
        Self {
            spec,
            suits,
            schedule: Schedule::new(spec, shop.budget.spent()),
            shop,
            proposer: Proposer::new(spec),
            stage: Stage::new(spec, phase),
            policy: spec.wishes.engine.policy(),
            certifier: Certifier::default(),
            obstacles: Obstacles::default(),
            excused: spec.wishes.excused_flaws,
            best: None,
            highest_worth: f64::MIN,
            rounds_with_a_task: 0,
        }
    }

    /// `None` once the search is over.
    fn next_phase(&mut self) -> Option<Phase> {
        let (spec, is_set) = (self.spec, self.spec.wishes.code_rollouts.is_some());
        let phase = match &self.best {
            Some((merit, _)) => {
                let has_spare_flaw = merit.flaws.0 > spec.ranking.count(spec.unavoidable_flaws());
                let goes_on = is_set || (has_spare_flaw && self.rounds_with_a_task <= ROUNDS_TO_SHED_FLAWS);
                goes_on.then_some(self.stage.phase)
            }
            None => self.schedule.next_phase(spec, &self.obstacles, self.shop.budget.spent()),
        };
        phase.or(is_set.then_some(Phase::LAST)).filter(|_| !self.proposer.is_spent())
    }

    fn enter(&mut self, phase: Phase) {
        if phase.tries_flaws && self.excused.is_none() {
            let Workshop { guide, random, budget, .. } = &mut self.shop;
            let mut probe =
                |loose: &Spec| budget.capped(PROBE_WORK, |part| synthesize(loose, random.random(), *guide, part));
            self.excused = Some(self.spec.excusable_flaws(|loose| probe(loose).result.is_ok()));
        }
        if self.stage.phase != phase {
            self.stage = Stage::new(self.spec, phase);
        }
    }

    /// The flaws that every rollout may have. A stride is in the code, so it cannot be left to a rollout's chance.
    fn tolerated(&self) -> FlawSet {
        let stride = self.excused.filter(|excused| excused.contains(Flaw::Stride)).map(|_| Flaw::Stride);
        self.spec.unavoidable_flaws().iter().chain(stride).collect()
    }

    fn roll_out(&mut self, prospects: &mut [Prospect], rollouts: usize) -> Result<(), Stop> {
        let mut pass = self.stage.draw_pass(rollouts, &mut self.shop.random);
        // Short routes are few, so where they are taken the search aims longer.
        let longer = self.shop.random.random_range(0..=self.obstacles.excluded());
        pass.ideal_moves = (pass.ideal_moves + longer).min(self.spec.taste.most_moves);
        let tried = self.excused.filter(|_| !self.stage.phase.is_for_jobs).unwrap_or_default();
        let pass = Pass { tolerated: self.tolerated(), tried, ..pass };
        self.stage.explore(prospects, pass, &mut *self.policy, &mut self.shop)
    }

    /// Takes the finds that are worth a try, the best first.
    fn shortlist(&mut self, prospects: &mut [Prospect]) -> Vec<(Merit, Rc<Plan>, Find)> {
        let (spec, mut finds) = (self.spec, Vec::new());
        for Prospect { plan, finds: own, .. } in prospects {
            finds.extend(own.drain(..).map(|find| (spec.ranking.merit(&find, plan), Rc::clone(plan), find)));
        }
        finds.sort_by(|a, b| b.0.partial_cmp(&a.0).expect("merits are numbers"));
        let can_wait = spec.wishes.code_rollouts.is_none() && spec.ranking == Ranking::Teaching;
        if can_wait && !self.stage.phase.is_for_jobs {
            self.highest_worth = finds.iter().map(|(merit, ..)| merit.worth).fold(self.highest_worth, f64::max);
            let slack = SLACK_PER_ROUND * (self.proposer.rounds - 1 + self.obstacles.excluded()) as f64;
            let decent = if spec.is_unlike_training() || spec.sketch.fixes_details { DECENT_WORTH } else { f64::MIN };
            finds.retain(|(merit, ..)| merit.worth >= decent.max(self.highest_worth - self.proposer.jitter()) - slack);
            finds.truncate(FINDS_PER_ROUND);
        }
        finds
    }

    /// Turns down a task that the request or the caller does not want.
    fn sift(&mut self, verdict: Verdict) -> Verdict {
        let exercise = verdict.and_then(|exercise| self.spec.wishes.exclusions.sift(exercise))?;
        (self.suits)(&exercise, self.shop.budget).map_err(Rejection::Unsuited).map(|()| exercise)
    }

    fn keep(&mut self, exercise: Exercise, foreseen: Merit) {
        let merit = self.spec.ranking.confirmed(foreseen, &exercise);
        let names = || habits(&exercise.solution).iter().map(|habit| habit.name).join(" ");
        tracing::debug!(
            scene = exercise.job.map(|(job, _)| &job.scene.name),
            worth = merit.worth,
            habits = names(),
            "made a task"
        );
        if self.best.as_ref().is_none_or(|(best, _)| merit > *best) {
            self.best = Some((merit, exercise));
        }
    }
}

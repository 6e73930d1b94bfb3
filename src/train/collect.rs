//! The paper's Algorithm 1: for each structure draw codes, make each one's best task, and keep the best that pass
//! inspection. Here the inspection is automatic: the task must be flawless and proved, and the code is marked down
//! for every habit that a teacher would reject.

use anyhow::Result;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{KEPT_PER_CONDITIONS, Pool, Record, Tally, conditions_of};
use super::mutation::{canonical, mutate};
use super::parallel::in_parallel;
use crate::blocks::flaws::FlawSet;
use crate::blocks::{Flaw, Program};
use crate::budget::{Budget, Stop};
use crate::generate::propose::could_work;
use crate::generate::propose::sampler::{draw_at_random, draw_guided};
use crate::generate::repair::{Certifier, ProofTerms, draft};
use crate::generate::rollout::{Network, Pass, Plan, Prospect, Stage};
use crate::generate::{Phase, Ranking, Rejection, Spec, Wishes, Workshop, synthesize};
use crate::models::ModelSettings;

const LARGEST_CODE: usize = 16;
const CODES_PER_BATCH: usize = 16;
const ROLLOUTS_PER_TRIAL: usize = 4;
/// Proofs take nearly all the time, so only so many new codes of a batch get one.
const NEW_TRIALS_PER_BATCH: usize = 12;
/// What counts for a success where no proof comes: enough to rank codes for a structure that is never proved.
const CREDIT_FOR_UNFINISHED: f64 = 0.1;
const CREDIT_FOR_REFUTED: f64 = 0.02;
/// What a task loses for each flaw that its sketch does not force, and for needing a later phase of the search.
const COST_OF_A_FLAW: f64 = 0.1;
const COST_OF_A_LATER_PHASE: f64 = 0.02;
/// A lesson with this many dependable codes needs no later phase, and no long proofs.
const ENOUGH_CODES: usize = 6;
/// One part in so many of a lesson's work goes to its jobs.
const SHARE_OF_JOBS: u64 = 3;
/// Earlier rounds were played with a weaker puzzle model.
const WEIGHT_OF_EARLIER_ROUNDS: f64 = 0.6;

/// Spends `work` units in all on finding better codes, and on trying the best known ones again.
pub fn collect(pools: &[Pool], work: u64, seed: u64, settings: &ModelSettings) -> Result<Vec<Pool>> {
    let total_weight: f64 = pools.iter().map(|pool| pool.lesson.weight).sum();
    let siblings = pools.chunk_by(|a, b| a.lesson.structure == b.lesson.structure);
    let jobs = siblings.flat_map(|siblings| siblings.iter().map(move |pool| (pool, siblings))).zip(0..).collect();
    in_parallel(jobs, settings, |((pool, siblings), index), guide| {
        let wishes = Wishes { max_blocks: Some(LARGEST_CODE), ..pool.lesson.wishes() };
        let Some(spec) = pool.lesson.spec(wishes) else { return pool.clone() };
        let mut collector = Collector {
            pool: pool.clone(),
            siblings,
            stage: Stage::new(&spec, Phase::FIRST),
            certifier: Certifier::default(),
            seen: pool.records.iter().map(|record| record.program.clone()).collect(),
            spec,
        };
        for record in &mut collector.pool.records {
            record.tally.add(record.tally, WEIGHT_OF_EARLIER_ROUNDS - 1.0);
        }
        let share = (work as f64 * pool.lesson.weight / total_weight) as u64;
        let budget = &mut Budget::unlimited();
        let shop = &mut Workshop::new(seed << 20 | index, guide, budget);
        collector.try_jobs(share / SHARE_OF_JOBS, shop);
        while shop.budget.spent() < share && collector.batch(share, shop).is_ok() {}
        collector.pool
    })
}

struct Collector<'a> {
    pool: Pool,
    /// The pools of the same structure in every setting.
    siblings: &'a [Pool],
    spec: Spec,
    stage: Stage,
    certifier: Certifier,
    seen: FxHashSet<Program>,
}

impl Collector<'_> {
    /// Takes in the solutions of the lesson's jobs. They are natural by their making, so only their work counts.
    fn try_jobs(&mut self, work: u64, Workshop { guide, random, budget, .. }: &mut Workshop) {
        let spec = &self.spec;
        while !spec.jobs.is_empty() && budget.spent() < work {
            let spent = budget.spent();
            let made = budget.capped(work, |part| synthesize(spec, random.random(), *guide, part)).result;
            let Some(made) = made.ok().filter(|made| made.job.is_some()) else { continue };
            let program = canonical(made.solution);
            if self.seen.insert(program.clone()) {
                let (worth, work) = (1.0 + spec.taste.cost(&program), (budget.spent() - spent) as f64);
                self.pool.records.push(Record::new(program, Tally { trials: 1.0, successes: 1.0, worth, work }, spec));
            }
        }
    }

    fn batch(&mut self, share: u64, shop: &mut Workshop) -> Result<(), Stop> {
        // As in the service, a structure that gives little in the first phase goes on to the others.
        let is_struggling = self.pool.lesson.teaches() && !self.has_enough_codes();
        let phase = *Phase::AFTER_JOBS.choose(&mut shop.random).filter(|_| is_struggling).unwrap_or(&Phase::FIRST);
        self.stage = Stage::new(&self.spec, phase);
        let tried = if phase.tries_flaws { self.spec.excusable_flaws(|_| false) } else { FlawSet::default() };
        let tolerated =
            self.spec.unavoidable_flaws().iter().chain(tried.iter().filter(|&flaw| flaw == Flaw::Stride)).collect();
        let mut programs = self.propose(tolerated, shop)?;
        programs
            .extend(self.due_for_retrial().into_iter().filter(|program| could_work(program, &self.spec, tolerated)));
        let solutions = programs.into_iter().filter_map(|program| Plan::new(program, &self.spec));
        let mut prospects: Vec<Prospect> = solutions.map(Prospect::new).collect();
        let pass = Pass { tolerated, tried, ..self.stage.draw_pass(ROLLOUTS_PER_TRIAL, &mut shop.random) };
        self.stage.explore(&mut prospects, pass, &mut Network::default(), shop)?;
        let places: FxHashMap<Program, usize> =
            self.pool.records.iter().map(|record| record.program.clone()).zip(0..).collect();
        // The plainest codes get their proofs first, since only so many do.
        prospects.shuffle(&mut shop.random);
        prospects.sort_by_key(|prospect| (prospect.plan.cost * 10.0) as i64);
        let mut new_trials = 0;
        for prospect in prospects {
            let place = places.get(&prospect.plan.solution).copied();
            if place.is_none() && (new_trials == NEW_TRIALS_PER_BATCH || !self.is_promising(&prospect)) {
                continue;
            }
            if new_trials > 0 && shop.budget.spent() >= share {
                break;
            }
            new_trials += usize::from(place.is_none());
            let tally = self.trial(&prospect, shop)?;
            let program = prospect.plan.solution.clone();
            match place {
                Some(place) => self.pool.records[place].tally.add(tally, 1.0),
                None => self.pool.records.push(Record::new(program, tally, &self.spec)),
            }
        }
        self.pool.prune();
        Ok(())
    }

    /// New codes: from the code model, at random, from other settings, and changed from good ones.
    fn propose(&mut self, tolerated: FlawSet, shop: &mut Workshop) -> Result<Vec<Program>, Stop> {
        let random = &mut shop.random;
        let mut bounded = self.spec.clone();
        let fewest = self.spec.sketch.fewest_blocks;
        let most = (fewest + random.random_range(1..=6)).max(random.random_range(4..=10)).min(LARGEST_CODE);
        bounded.blocks = if random.random_bool(0.05) {
            random.random_range(most..=LARGEST_CODE)..=LARGEST_CODE
        } else {
            fewest..=most
        };
        let temperature = random.random_range(1.0..1.8);
        let mut programs = draw_guided(&bounded, CODES_PER_BATCH, temperature, shop)?;
        let random = &mut shop.random;
        programs.extend((0..2 * CODES_PER_BATCH).filter_map(|_| draw_at_random(&bounded, random)));
        let sibling = self.siblings.choose(random).unwrap_or(&self.pool);
        for (pool, count, changed) in [(sibling, 4, false), (sibling, 4, true), (&self.pool, 2 * CODES_PER_BATCH, true)]
        {
            let Ok(weights) = WeightedIndex::new(pool.weights(4.0)) else { continue };
            for _ in 0..count {
                let program = &pool.records[random.sample(&weights)].program;
                programs.push(if changed { mutate(program, &self.spec, random) } else { program.clone() });
            }
        }
        shop.budget.spend(500 * programs.len() as u64 + 50 * self.pool.records.len() as u64)?;
        programs.retain(|program| {
            program.malformation().is_none()
                && self.spec.sketch.admits(program)
                && program.blocks() <= LARGEST_CODE
                && could_work(program, &self.spec, tolerated)
        });
        Ok(programs.into_iter().map(canonical).filter(|program| self.seen.insert(program.clone())).collect())
    }

    /// The codes that may be the best, given how seldom they have been tried.
    fn due_for_retrial(&self) -> Vec<Program> {
        let hope = |record: &Record| record.log_worth_with(0.5) - 1.5 * record.tally.trials.ln_1p();
        let mut records: Vec<&Record> = self.pool.records.iter().collect();
        records.sort_by_cached_key(|record| (-1000.0 * hope(record)) as i64);
        records.into_iter().take(6).map(|record| record.program.clone()).collect()
    }

    /// Proofs cost the most, so a new code gets one only if it could rank among those of its size or smaller.
    fn is_promising(&mut self, prospect: &Prospect) -> bool {
        let Some(find) = prospect.finds.first() else { return false };
        let blocks = prospect.plan.code.blocks();
        let is_rival = |record: &&Record| record.blocks <= blocks && record.is_dependable();
        let bar = self.pool.records.iter().filter(is_rival).nth(3).map_or(0.0, Record::mean_merit);
        let is_new_size = || self.pool.records.iter().filter(|record| record.blocks == blocks).count() < 4;
        let conditions = conditions_of(&prospect.plan.solution);
        let is_alike = |record: &&Record| record.blocks <= blocks && record.conditions == conditions;
        let has_new_conditions = || self.pool.records.iter().filter(is_alike).count() < KEPT_PER_CONDITIONS / 2;
        let worth = if self.spec.ranking == Ranking::Score { find.score() } else { find.worth.into() };
        let cost = Record::new(prospect.plan.solution.clone(), Tally::default(), &self.spec).cost;
        worth - cost > bar - 0.15 || is_new_size() || has_new_conditions()
    }

    fn has_enough_codes(&self) -> bool {
        self.pool.records.iter().filter(|record| record.is_dependable()).nth(ENOUGH_CODES - 1).is_some()
    }

    /// Little where no proof would finish anyway, and the most while a lesson is short of proved codes.
    fn proof_work(&self, blocks: usize) -> u64 {
        match blocks {
            12.. => 100_000,
            _ if self.has_enough_codes() => 400_000,
            _ => 1_500_000,
        }
    }

    /// Does with one code what the service would do with it.
    fn trial(&mut self, prospect: &Prospect, shop: &mut Workshop) -> Result<Tally, Stop> {
        let (plan, spent, spec) = (&prospect.plan, shop.budget.spent(), &self.spec);
        let terms = ProofTerms {
            work: self.proof_work(plan.code.blocks()),
            may_withdraw_blocks: false,
            accepts_partial: false,
        };
        let mut tally = Tally { trials: 1.0, ..Tally::default() };
        for find in prospect.finds.iter().take(2) {
            let Ok(draft) = draft(find.clone(), plan, spec, &self.stage, shop)? else {
                continue;
            };
            let unforced = draft.flaws.iter().filter(|&&flaw| !spec.unavoidable_flaws().contains(flaw)).count();
            let (credit, worth) = if spec.ranking == Ranking::Score {
                (1.0, draft.assessment.score)
            } else {
                let credit = match self.certifier.certify(draft, plan, &self.stage, terms, shop)? {
                    Ok(_) => 1.0,
                    Err(Rejection::Unproved) => CREDIT_FOR_UNFINISHED,
                    Err(_) => CREDIT_FOR_REFUTED,
                };
                let handicap = COST_OF_A_FLAW * unforced as f64
                    + COST_OF_A_LATER_PHASE * f64::from(self.stage.phase != Phase::FIRST);
                (credit, f64::from(find.worth) - handicap)
            };
            if credit > tally.successes {
                (tally.successes, tally.worth) = (credit, credit * worth);
            }
            if credit > CREDIT_FOR_REFUTED {
                break;
            }
        }
        Ok(Tally { work: (shop.budget.spent() - spent) as f64, ..tally })
    }
}

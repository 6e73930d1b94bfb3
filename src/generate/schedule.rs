//! How much a round tries, when a search loosens what it prefers, and when it gives up. All of it counts work, so a
//! seed repeats.

use super::obstacles::Obstacles;
use super::repair::ProofTerms;
use super::rollout::Engine;
use super::spec::{SIDES, Spec, USUAL_SIDE};

/// About a millisecond.
pub const MS: u64 = 100_000;
/// A job's round counts as no more than this against the patience for jobs, however long its proof took.
const LONGEST_ROUND_OF_A_JOB: u64 = 2 * MS;
/// A solution that is given whole has few puzzles, so its phases are this much shorter.
const HASTE_WHEN_FIXED: u64 = 8;
/// In its last phase a search is exhausted after this much work with no candidate that it had not seen.
const PATIENCE: u64 = 35 * MS;
/// The work of finding out whether it is only the request's bounds that force a flaw.
pub const PROBE_WORK: u64 = 25 * MS;
/// A proof that needs more is put off, since another candidate is likely to be cheaper. Each time, the next gets half
/// as much again.
const FIRST_PROOF_WORK: u64 = 6 * MS;
/// Jobs are few, and those that suit a level cost much alike, so little is gained by putting one off.
const FIRST_PROOF_WORK_OF_A_JOB: u64 = 80 * MS;
pub const LAST_PROOF_WORK: u64 = 400 * MS;
/// Only a request that names a job, or forces a solution of this size, may get a partial proof.
const BLOCKS_FOR_PARTIAL: usize = 10;
/// A set effort is played in passes that double from the first size to the last, so that a task is ready early.
const FIRST_PASS: usize = 4;
const LAST_PASS: usize = 2048;

/// What a search allows itself for a while. The request's own bounds hold throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    /// Whether solutions come from the catalog, or are any that fit the sketch.
    pub is_for_jobs: bool,
    /// The grid's side, where the request gives no size.
    pub side: usize,
    /// Whether routes keep to the level's length.
    pub keeps_level: bool,
    /// Whether flaws that the request may force are let in.
    pub tries_flaws: bool,
    /// The work since the last job, after which the next phase begins.
    ends_at: u64,
}

impl Phase {
    pub const JOBS: Self = Self { is_for_jobs: true, side: *SIDES.end(), ..Self::FIRST };
    pub const FIRST: Self =
        Self { is_for_jobs: false, side: USUAL_SIDE, keeps_level: true, tries_flaws: false, ends_at: 20 * MS };
    pub const LAST: Self = Self { side: 16, keeps_level: false, tries_flaws: true, ends_at: u64::MAX, ..Self::FIRST };
    pub const AFTER_JOBS: [Self; 5] = [
        Self::FIRST,
        Self { side: 10, ends_at: 35 * MS, ..Self::FIRST },
        Self { side: 12, keeps_level: false, ends_at: 55 * MS, ..Self::FIRST },
        Self { side: 10, tries_flaws: true, ends_at: 85 * MS, ..Self::FIRST },
        Self::LAST,
    ];
}

pub struct Schedule {
    /// The work that jobs may still take.
    patience_with_jobs: u64,
    /// The work spent when the latest round of jobs began, or when they were given up.
    since: u64,
}

impl Schedule {
    pub fn new(spec: &Spec, spent: u64) -> Self {
        let patience_with_jobs = match (spec.names_a_job(), spec.sketch.fixes_details) {
            _ if spec.jobs.is_empty() => 0,
            // There is nowhere else to go.
            (true, _) => 80 * MS,
            (false, false) => 20 * MS,
            // A walk that is drawn step by step seldom happens to be the one that the sketch spells out.
            (false, true) => 3 * MS,
        };
        Self { patience_with_jobs, since: spent }
    }

    /// For the next round of a search that has no task yet. `None` once it is exhausted.
    pub fn next_phase(&mut self, spec: &Spec, obstacles: &Obstacles, spent: u64) -> Option<Phase> {
        if self.patience_with_jobs > 0 {
            let round = spent - std::mem::replace(&mut self.since, spent);
            self.patience_with_jobs = self.patience_with_jobs.saturating_sub(round.min(LONGEST_ROUND_OF_A_JOB));
        }
        if self.patience_with_jobs > 0 {
            return Some(Phase::JOBS);
        }
        let haste = if spec.sketch.is_fixed() { HASTE_WHEN_FIXED } else { 1 };
        let [.., last_but_one, _] = Phase::AFTER_JOBS;
        let idle_since = obstacles.hopeful_at.max(self.since + last_but_one.ends_at / haste);
        let is_exhausted = spec.names_a_job() || spent > idle_since + PATIENCE / haste;
        Phase::AFTER_JOBS.into_iter().find(|phase| !is_exhausted && (spent - self.since) * haste < phase.ends_at)
    }
}

pub fn proof_terms(spec: &Spec, phase: Phase, obstacles: &Obstacles) -> ProofTerms {
    let first = match (spec.names_a_job(), phase.is_for_jobs) {
        // There is no cheaper candidate to turn to.
        (true, _) => LAST_PROOF_WORK,
        (false, true) => FIRST_PROOF_WORK_OF_A_JOB,
        (false, false) => FIRST_PROOF_WORK,
    };
    let work = (first as f64 * 1.5_f64.powi(obstacles.unproved.min(64) as i32)) as u64;
    let is_forced_large = spec.names_a_job() || *spec.blocks.start() >= BLOCKS_FOR_PARTIAL;
    ProofTerms {
        work: work.min(LAST_PROOF_WORK),
        may_withdraw_blocks: spec.sketch.is_fixed() || phase != Phase::FIRST,
        accepts_partial: work >= LAST_PROOF_WORK / 4 && is_forced_large,
    }
}

/// What one round tries: so many codes with so many rollouts each.
#[derive(Clone, Copy)]
pub struct Effort {
    pub codes: usize,
    rollouts: usize,
    /// Whether the request set the rollouts.
    is_set: bool,
}

impl Effort {
    /// `width` is the guide's batch factor.
    pub fn of(spec: &Spec, phase: Phase, width: usize) -> Self {
        let (codes, rollouts) = match (spec.wishes.engine, spec.sketch.program.conditionals()) {
            _ if phase.is_for_jobs => (1, 2),
            // Without a conditional a code has few routes.
            (Engine::Neural, 0) => (7, 3),
            // With one, nearly every rollout of the model's first few codes can be proved.
            (Engine::Neural, 1) => (3 * width, 3),
            (Engine::Neural, _) => (6 * width, 4),
            (Engine::Random | Engine::Mcts, _) => (256, 6),
        };
        let (codes, usual) = if spec.sketch.is_fixed() { (1, codes * rollouts) } else { (codes, rollouts) };
        let set = spec.wishes.puzzle_rollouts;
        Self { codes, rollouts: set.unwrap_or(usual), is_set: set.is_some() }
    }

    /// The rollouts of each pass, and whether it is in the second half of the round.
    pub fn passes(self) -> impl Iterator<Item = (usize, bool)> {
        let half = self.rollouts.div_ceil(2);
        let (mut played, mut size) = (0, if self.is_set { FIRST_PASS.min(half) } else { self.rollouts });
        std::iter::from_fn(move || {
            let pass = (size.min(self.rollouts - played), played >= half);
            (played, size) = (played + pass.0, (2 * size).min(half).min(LAST_PASS));
            Some(pass).filter(|&(rollouts, _)| rollouts > 0)
        })
    }
}

//! When a search loosens what it prefers, and when it gives up. All of it counts work, so a seed repeats.

use super::certifier::Licence;
use super::obstacles::Obstacles;
use super::spec::{Spec, USUAL_SIDE};

/// What a search allows itself for a while. The request's own bounds hold throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    /// The grid's side, where the request gives no size.
    pub side: usize,
    /// Whether routes keep to the level's length.
    pub keeps_level: bool,
    /// Whether flaws that the request may force are let in.
    pub tries_flaws: bool,
    /// The work after which the next phase begins.
    ends_at: u64,
}

/// About a millisecond.
const MS: u64 = 100_000;

pub const PHASES: [Phase; 5] = [
    Phase { side: USUAL_SIDE, keeps_level: true, tries_flaws: false, ends_at: 20 * MS },
    Phase { side: 10, keeps_level: true, tries_flaws: false, ends_at: 35 * MS },
    Phase { side: 12, keeps_level: false, tries_flaws: false, ends_at: 55 * MS },
    Phase { side: 10, keeps_level: true, tries_flaws: true, ends_at: 85 * MS },
    Phase { side: 16, keeps_level: false, tries_flaws: true, ends_at: u64::MAX },
];
/// A solution that is given whole has few puzzles, so its phases are this much shorter.
const HASTE_WHEN_FIXED: u64 = 8;
/// In its last phase a search is exhausted after this much work with no candidate that it had not seen,
const PATIENCE: u64 = 35 * MS;
/// or after this many different ones.
const MOST_DRAFTS: usize = 1500;
/// The work of going through the codes that lead to a fixed goal.
pub const TRACING_WORK: u64 = 70 * MS;
/// The work of finding out whether it is only the request's bounds that force a flaw.
pub const PROBE_WORK: u64 = 25 * MS;
/// A proof that needs more is put off, since another candidate is likely to be cheaper. Each time, the next gets half
/// as much again.
pub const FIRST_PROOF_WORK: u64 = 6 * MS;
/// Jobs are few, and those that suit a level cost much alike, so little is gained by putting one off.
const FIRST_PROOF_WORK_OF_A_JOB: u64 = 80 * MS;
pub const LAST_PROOF_WORK: u64 = 400 * MS;
/// Only a request that forces a solution of this size may get a partial proof.
const BLOCKS_FOR_PARTIAL: usize = 10;

pub struct Schedule {
    started_at: u64,
    haste: u64,
}

impl Schedule {
    pub fn new(spec: &Spec, started_at: u64) -> Self {
        Self { started_at, haste: if spec.sketch.is_fixed() { HASTE_WHEN_FIXED } else { 1 } }
    }

    pub fn first_phase() -> Phase {
        PHASES[0]
    }

    pub fn last_phase() -> Phase {
        PHASES[PHASES.len() - 1]
    }

    /// The work after which jobs that give nothing are given up.
    pub fn patience_with_jobs(spec: &Spec) -> u64 {
        match (spec.needs_job, spec.sketch.fixes_details()) {
            // There is nowhere else to go.
            (true, _) => 80 * MS,
            (false, false) => 20 * MS,
            // A walk that is drawn step by step seldom happens to be the one that the sketch spells out.
            (false, true) => 3 * MS,
        }
    }

    pub fn phase(&self, spent: u64) -> Phase {
        let work = (spent - self.started_at) * self.haste;
        PHASES.into_iter().find(|phase| work < phase.ends_at).unwrap_or(Self::last_phase())
    }

    pub fn is_exhausted(&self, spent: u64, obstacles: &Obstacles) -> bool {
        let last_phase_began = self.started_at + PHASES[PHASES.len() - 2].ends_at / self.haste;
        let idle_since = obstacles.news_at.max(last_phase_began);
        // Where proofs are long, so is the wait for a candidate that is worth one.
        let patience = PATIENCE + FIRST_PROOF_WORK * u64::from(obstacles.unproved).pow(2).min(100);
        spent > idle_since + patience / self.haste || obstacles.drafts() >= MOST_DRAFTS
    }

    /// A job that is named has no cheaper candidate to turn to.
    pub fn first_proof_work_of_jobs(spec: &Spec) -> u64 {
        if spec.needs_job { LAST_PROOF_WORK } else { FIRST_PROOF_WORK_OF_A_JOB }
    }

    /// A proof that was put off counts as news, until proofs get all the work that they can.
    pub fn licence(spec: &Spec, first_proof_work: u64, phase: Phase, obstacles: &Obstacles) -> Licence {
        let proof_work = (first_proof_work as f64 * 1.5_f64.powi(obstacles.unproved.min(64) as i32)) as u64;
        Licence {
            proof_work: proof_work.min(LAST_PROOF_WORK),
            may_withdraw_blocks: phase != Self::first_phase(),
            accepts_partial: proof_work >= LAST_PROOF_WORK / 4 && spec.fewest_blocks() >= BLOCKS_FOR_PARTIAL,
        }
    }
}

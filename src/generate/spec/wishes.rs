//! A request as it was made, and the ways in which it can be refused.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::blocks::flaws::FlawSet;
use crate::blocks::idea::idea;
use crate::blocks::{Block, Bytecode, Condition, GoalRule, InputError, Layout, MustMatch, Task};
use crate::generate::catalog::Job;
use crate::generate::exercise::{Exercise, Rejection, Verdict};
use crate::generate::rollout::{Plan, Terrain};
use crate::generate::{Engine, Level, Ranking};

/// The optional parts of a specification, before they are checked.
#[derive(Clone, Default)]
pub struct Wishes {
    pub level: Level,
    pub scene: Option<&'static str>,
    pub chore: Option<&'static str>,
    /// One of the jobs that `scene` and `chore` would name, or one that only this can: with given functions, or a step.
    pub job: Option<&'static Job>,
    pub min_blocks: Option<usize>,
    pub max_blocks: Option<usize>,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub layout: Option<Layout>,
    pub grid_count: Option<usize>,
    pub min_moves: Option<usize>,
    pub max_moves: Option<usize>,
    pub allowed_blocks: Option<Vec<Block>>,
    pub allowed_conditions: Option<Vec<Condition>>,
    pub exclusions: Exclusions,
    pub ranking: Ranking,
    pub engine: Engine,
    pub code_rollouts: Option<usize>,
    pub puzzle_rollouts: Option<usize>,
    /// The flaws that may be let in, where that is known already: from an earlier task of a batch, or from an original.
    pub excused_flaws: Option<FlawSet>,
    /// For a task that is no job, but is to look and be graded like another.
    pub terrain: Option<Terrain>,
    pub graded: Option<MustMatch>,
}

impl Wishes {
    /// Whether nothing but a job will do.
    pub fn names_a_job(&self) -> bool {
        self.scene.or(self.chore).is_some() || self.job.is_some()
    }
}

/// The tasks that a request must not get.
#[derive(Clone, Default)]
pub struct Exclusions {
    /// Fingerprints and ideas.
    pub marks: FxHashSet<u64>,
    /// Tasks whose solutions must not solve the new one, and which its solution must not solve.
    pub answers: Vec<(Task, Bytecode)>,
}

impl Exclusions {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.answers.is_empty()
    }

    /// Whether the solution has an idea that it must not, or solves a task that it must not.
    pub fn rule_out(&self, Plan { solution, code, .. }: &Plan) -> bool {
        let has_old_idea = !self.marks.is_empty() && self.marks.contains(&idea(solution));
        has_old_idea || self.answers.iter().any(|(task, _)| code.solves(task, GoalRule::Touch))
    }

    pub fn sift(&self, exercise: Exercise) -> Verdict {
        let is_answered = self.answers.iter().any(|(_, code)| code.solves(&exercise.task, GoalRule::Touch));
        let is_excluded = is_answered || self.marks.contains(&exercise.fingerprint);
        if is_excluded { Err(Rejection::Excluded) } else { Ok(exercise) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// One field is wrong by itself.
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// Each field is fine, but no task could meet them all.
    #[error(transparent)]
    Contradictory(InputError),
}

pub(super) fn contradiction<T>(field: &str, detail: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Contradictory(InputError::at(field, detail)))
}

pub(super) fn bounded(
    field: &str,
    value: Option<usize>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>, InputError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(InputError::at(field, format!("must be from {} to {}, not {value}", range.start(), range.end())))
        }
        _ => Ok(value),
    }
}

use serde::Serialize;
use utoipa::ToSchema;

use super::request::{EngineJson, fingerprint_text};
use crate::api::wire::{ProofJson, ScoreParts, Solution, TaskJson, flaw_names};
use crate::api::{Context, Error, ErrorCode, Result};
use crate::generate::{Engine, Synthesis};

/// A maze or Karel task with its solution, score and proof.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SynthesizeReply {
    #[schema(format = "uuid")]
    pub id: String,
    pub seed: u64,
    /// Equal for tasks with the same routes and marker changes, however they are turned, mirrored or decorated.
    pub fingerprint: String,
    pub task: TaskJson,
    pub solution: Solution,
    pub score: f64,
    pub score_parts: ScoreParts,
    /// Empty unless the request leaves no way round a flaw.
    pub flaws: Vec<&'static str>,
    pub proof: ProofJson,
    pub stats: Stats,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Stats {
    pub engine: EngineJson,
    pub code_rollouts: u64,
    /// Over all codes.
    pub puzzle_rollouts: u64,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

/// `deadline` means that the search was cut short, so that the same seed may give another reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stopped {
    Done,
    Deadline,
}

impl SynthesizeReply {
    /// The reply for a search, or its `no_task_found`. Either way, the context's figures are updated.
    pub fn new(synthesis: Synthesis, engine: Engine, seed: u64, context: &mut Context) -> Result<Self> {
        let Synthesis { result, code_rollouts, puzzle_rollouts, stop } = synthesis;
        context.figures.code_rollouts += code_rollouts;
        context.figures.puzzle_rollouts += puzzle_rollouts;
        let exercise = result.map_err(|explanation| Error::new(ErrorCode::NoTaskFound, explanation))?;
        let proof = ProofJson::from(&exercise.proof);
        context.figures.proofs.push(proof.status());
        context.figures.scores.push(exercise.assessment.score);
        let stopped = if stop.is_some() { Stopped::Deadline } else { Stopped::Done };
        Ok(Self {
            id: uuid::Uuid::new_v4().to_string(),
            seed,
            fingerprint: fingerprint_text(exercise.fingerprint),
            task: TaskJson::from(&exercise.task),
            solution: Solution::from(&exercise.solution),
            score: exercise.assessment.score,
            score_parts: ScoreParts::from(&exercise.assessment),
            flaws: flaw_names(&exercise.flaws),
            proof,
            stats: Stats {
                engine: engine.into(),
                code_rollouts,
                puzzle_rollouts,
                stopped,
                elapsed_ms: context.elapsed_ms(),
            },
        })
    }
}

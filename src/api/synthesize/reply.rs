use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::request::{ConceptJson, EngineJson, fingerprint_text};
use crate::api::wire::{
    ChoreName, DomainJson, FlawName, GridJson, ProofJson, SceneName, ScoreParts, Solution, TaskJson,
};
use crate::api::{Context, Error, ErrorCode, Result, Stopped};
use crate::blocks::idea::{Concept, idea};
use crate::generate::{Engine, Synthesis};
use crate::messages::Language;

/// A task with its solution, score and proof.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SynthesizeReply {
    pub domain: DomainJson,
    #[schema(format = "uuid")]
    pub id: String,
    pub seed: u64,
    /// Equal for tasks with the same routes and work, however they are turned, mirrored or decorated.
    pub fingerprint: String,
    /// The latest concept of a course that the solution uses.
    pub concept: ConceptJson,
    /// Equal for tasks whose solutions are the same but for size, mirroring and world.
    pub idea: String,
    pub task: TaskJson,
    /// More grids of the same job, for grading. Empty for a task that is no job, or whose solution tests nothing.
    pub hidden_grids: Vec<GridJson>,
    /// With `chore`, the job, where the task has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub scene: Option<SceneName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub chore: Option<ChoreName>,
    pub solution: Solution,
    /// Rises through a course.
    pub difficulty: f64,
    /// The paper's score, which only `allow_shortcuts` maximises.
    pub score: f64,
    pub score_parts: ScoreParts,
    /// Empty unless the sketch, the layout or the toolbox leaves no way round a flaw.
    pub flaws: Vec<FlawName>,
    pub proof: ProofJson,
    pub stats: Stats,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Stats {
    pub engine: EngineJson,
    /// The solutions drawn.
    pub code_rollouts: u64,
    /// The rollouts that the engine played, over all solutions and hidden grids.
    pub puzzle_rollouts: u64,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

impl SynthesizeReply {
    /// The reply for a search, or its `no_task_found`. Either way, the context's figures are updated.
    pub fn new(
        synthesis: Synthesis,
        engine: Engine,
        seed: u64,
        language: Language,
        context: &mut Context,
    ) -> Result<Self> {
        let Synthesis { result, code_rollouts, puzzle_rollouts, stop } = synthesis;
        context.figures.code_rollouts += code_rollouts;
        context.figures.puzzle_rollouts += puzzle_rollouts;
        let unless_cut_short = |ending| if stop.is_some() { Stopped::Deadline } else { ending };
        let exercise = result.map_err(|explanation| {
            Error::new(ErrorCode::NoTaskFound, explanation).stopped(unless_cut_short(Stopped::Exhausted))
        })?;
        let exercise = exercise.named_in(language);
        let listed_job = exercise.job.map(|(job, _)| job).filter(|job| !job.scene.is_step);
        let (proof, domain) = (ProofJson::from(&exercise.proof), exercise.task.domain);
        context.figures.proofs.push(proof.status());
        context.figures.scores.push(exercise.assessment.score);
        Ok(Self {
            domain: domain.into(),
            id: uuid::Uuid::new_v4().to_string(),
            seed,
            fingerprint: fingerprint_text(exercise.fingerprint),
            concept: Concept::of(&exercise.solution).into(),
            idea: fingerprint_text(idea(&exercise.solution)),
            task: TaskJson { statement: Some(language.say(&exercise.statement())), ..TaskJson::from(&exercise.task) },
            hidden_grids: exercise.hidden.iter().map(|grid| GridJson::new(grid, domain)).collect(),
            scene: listed_job.map(|job| job.scene.into()),
            chore: listed_job.map(|job| job.chore.into()),
            solution: Solution::from(&exercise.solution),
            difficulty: exercise.difficulty(),
            score: exercise.assessment.score,
            score_parts: ScoreParts::from(&exercise.assessment),
            flaws: exercise.flaws.iter().copied().map_into().collect(),
            proof,
            stats: Stats {
                engine: engine.into(),
                code_rollouts,
                puzzle_rollouts,
                stopped: unless_cut_short(Stopped::Done),
                elapsed_ms: context.elapsed_ms(),
            },
        })
    }
}

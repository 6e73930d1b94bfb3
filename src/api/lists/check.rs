//! `POST /check` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::run::run_program;
use super::wire::{ListCode, ListExample, ListProof, ListScoreParts, ListTask, read_further};
use crate::api::Work;
use crate::api::{DeadlineMs, Error, ErrorCode, Result};
use crate::lists::mutate::{Score, cuts, survivors};
use crate::lists::prove::prove;
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListCheckRequest {
    pub task: ListTask,
    pub code: ListCode,
    /// Without them, the proof is only that no lighter program fits.
    pub hidden_examples: Option<Vec<ListExample>>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListCheckReply {
    /// Whether the code fits the task's examples.
    pub solves: bool,
    pub message: String,
    pub weight: u32,
    pub python: Option<String>,
    /// The share of one-node mutants that the examples reject; 0 if the code does not solve the task.
    pub score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_parts: Option<ListScoreParts>,
    /// `unused_input`, and `redundant_part` if the examples still pass with one call cut out.
    pub flaws: Vec<&'static str>,
    /// Present whenever the code solves the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<ListProof>,
}

pub fn check(request: ListCheckRequest, _: Language) -> Result<Work<ListCheckReply>> {
    Ok(Work::queued(move |context| {
        let task = request.task.read()?;
        let program = request.code.read(&task, "code")?;
        let hidden = read_further(&request.hidden_examples.unwrap_or_default(), &task, "hidden_examples")?;
        let run = run_program(&task, &program);
        let mut reply = ListCheckReply {
            solves: run.solved,
            message: run.message,
            weight: run.weight,
            python: run.python,
            score: 0.0,
            score_parts: None,
            flaws: Vec::new(),
            proof: None,
        };
        if !reply.solves {
            return Ok(reply);
        }
        let (types, examples, budget) = (task.input_types(), task.examples(), &mut context.budget);
        let too_slow = |_| {
            let detail = "the deadline passed before the score was known; raise it, or shorten the examples";
            Error::new(ErrorCode::LimitExceeded, detail).in_field("deadline_ms")
        };
        let score = Score::of(&program, &types, examples, budget).map_err(too_slow)?;
        let is_redundant = !survivors(cuts(&program, &types), examples, budget).map_err(too_slow)?.is_empty();
        let flaws = [
            ("unused_input", (program.inputs().count_ones() as usize) < types.len()),
            ("redundant_part", is_redundant),
        ];
        reply.flaws.extend(flaws.into_iter().filter_map(|(name, present)| present.then_some(name)));
        (reply.score, reply.score_parts) = (score.value(), Some(score.into()));
        let proof = ListProof::new(&prove(&program, examples, &hidden, budget), task.names());
        context.figures.proofs.push(proof.status());
        Ok(ListCheckReply { proof: Some(proof), ..reply })
    }))
}

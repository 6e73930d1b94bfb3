//! `POST /check` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::run::{runner, ungraded};
use super::wire::{ListCode, ListDomain, ListExample, ListFlaw, ListProof, ListScoreParts, ListTask, read_further};
use crate::api::wire::MessageJson;
use crate::api::{DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result};
use crate::lists::grade::Attempt;
use crate::lists::mutate::{Score, cuts, survivors};
use crate::lists::prove::prove;
use crate::lists::python::to_python;
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListCheckRequest {
    pub task: ListTask,
    pub code: ListCode,
    /// Without them, the proof is only that no lighter program fits.
    pub hidden_examples: Option<Vec<ListExample>>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListCheckReply {
    pub domain: ListDomain,
    /// Whether the code fits the task's examples.
    pub solves: bool,
    #[serde(flatten)]
    pub message: MessageJson,
    pub weight: u32,
    /// Null if the program has a hole.
    #[schema(required)]
    pub python: Option<String>,
    /// The share of one-node mutants that the examples reject; 0 if the code does not solve the task.
    pub score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_parts: Option<ListScoreParts>,
    pub flaws: Vec<ListFlaw>,
    /// Present whenever the code solves the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<ListProof>,
}

pub fn check(request: ListCheckRequest, language: Language) -> Result<Handling<ListCheckReply>> {
    let task = request.task.read()?;
    let program = request.code.read(&task, "code")?;
    let hidden = read_further(&request.hidden_examples.unwrap_or_default(), &task, "hidden_examples")?;
    Ok(Handling::queued(move |context| {
        let grade = runner(&task, context).grade(&Attempt::Operations(program.clone()));
        let grade = grade.map_err(|cause| ungraded(cause, &task, "code", language))?;
        let (types, examples, budget) = (task.input_types(), task.examples(), &mut context.budget);
        let unsolved = ListCheckReply {
            domain: ListDomain::Lists,
            solves: false,
            message: MessageJson::new(&grade.message, language),
            weight: program.weight(),
            python: (!program.has_hole()).then(|| to_python(&program, task.names())),
            score: 0.0,
            score_parts: None,
            flaws: Vec::new(),
            proof: None,
        };
        if grade.first_failure.is_some() {
            return Ok(unsolved);
        }
        let too_slow = |_| {
            let detail = "the deadline passed before the score was known; raise it, or shorten the examples";
            Error::new(ErrorCode::LimitExceeded, detail).in_field("deadline_ms")
        };
        let score = Score::of(&program, &types, examples, budget).map_err(too_slow)?;
        let is_redundant = !survivors(cuts(&program, &types), examples, budget).map_err(too_slow)?.is_empty();
        let ignores_input = (program.inputs().count_ones() as usize) < types.len();
        let flaws = [ignores_input.then_some(ListFlaw::UnusedInput), is_redundant.then_some(ListFlaw::RedundantPart)];
        let proof = ListProof::new(&prove(&program, examples, &hidden, budget), &program, &task);
        context.figures.proofs.push(proof.status());
        Ok(ListCheckReply {
            solves: true,
            score: score.value(),
            score_parts: Some(score.into()),
            flaws: flaws.into_iter().flatten().collect(),
            proof: Some(proof),
            ..unsolved
        })
    }))
}

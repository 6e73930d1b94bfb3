//! `POST /solve`: the smallest program that solves a task.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{DomainJson, TaskJson};
use super::{DeadlineMs, Result};
use crate::api::Handling;
use crate::blocks::Program;
use crate::messages::Language;
use crate::prove;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    pub task: TaskJson,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct SolveReply {
    pub domain: DomainJson,
    /// The smallest solution found within the toolbox, under the end rule. Null if none was found.
    #[schema(required)]
    pub code: Option<String>,
    #[schema(required)]
    pub blocks: Option<usize>,
    /// True when nothing smaller exists, or nothing at all.
    pub exhaustive: bool,
}

pub fn solve(request: SolveRequest, _: Language) -> Result<Handling<SolveReply>> {
    let task = request.task.read()?;
    Ok(Handling::queued(move |context| {
        let solved = prove::solve(&task, &mut context.budget);
        let program = solved.program.as_ref();
        Ok(SolveReply {
            domain: task.domain.into(),
            code: program.map(Program::to_string),
            blocks: program.map(Program::blocks),
            exhaustive: solved.exhaustive,
        })
    }))
}

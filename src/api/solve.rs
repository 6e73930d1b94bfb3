//! `POST /solve`: the smallest program that solves a task.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::TaskJson;
use super::{Context, DeadlineMs, Result};
use crate::blocks::Program;
use crate::prove;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    pub task: TaskJson,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct SolveReply {
    /// The smallest solution found within the toolbox, under the end rule. Null if none was found.
    pub code: Option<String>,
    pub blocks: Option<usize>,
    /// True when nothing smaller exists, or nothing at all.
    pub exhaustive: bool,
}

pub fn solve(request: SolveRequest, context: &mut Context) -> Result<SolveReply> {
    let solved = prove::solve(&request.task.read()?, &mut context.budget);
    let program = solved.program.as_ref();
    Ok(SolveReply {
        code: program.map(Program::to_string),
        blocks: program.map(Program::blocks),
        exhaustive: solved.exhaustive,
    })
}

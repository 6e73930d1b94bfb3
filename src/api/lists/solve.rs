//! `POST /solve` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::ListTask;
use crate::api::Work;
use crate::api::synthesize::Stopped;
use crate::api::{Context, DeadlineMs, Result};
use crate::lists::python::to_python;
use crate::lists::solve::Solved;
use crate::lists::task::Task;
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSolveRequest {
    pub task: ListTask,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListSolveReply {
    /// Null if none was found.
    pub code: Option<String>,
    pub python: Option<String>,
    pub weight: Option<u32>,
    /// True if no lighter program exists.
    pub exhaustive: bool,
    /// No program of up to this weight fits.
    pub checked_weight: u32,
    /// Why there is no code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub stats: ListSolveStats,
}

#[derive(Serialize, ToSchema)]
pub struct ListSolveStats {
    /// The time from the start of the search to the first program that fitted.
    pub first_solution_ms: Option<f64>,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

pub fn solve(request: ListSolveRequest, _: Language) -> Result<Work<ListSolveReply>> {
    Ok(Work::queued(move |context| {
        let task = request.task.read()?;
        let solved = search(&task, context);
        let best = solved.programs.first();
        Ok(ListSolveReply {
            code: best.map(|program| program.text(task.names())),
            python: best.map(|program| to_python(program, task.names())),
            weight: best.map(|program| program.weight()),
            exhaustive: solved.is_lightest() || task.is_unsolvable(),
            checked_weight: solved.checked_weight,
            message: best.is_none().then(|| nothing_found(&task, &solved)),
            stats: ListSolveStats {
                first_solution_ms: solved.first_after.map(|time| time.as_micros() as f64 / 1000.0),
                stopped: if solved.stopped.is_some() { Stopped::Deadline } else { Stopped::Done },
                elapsed_ms: context.elapsed_ms(),
            },
        })
    }))
}

pub(super) fn search(task: &Task, context: &mut Context) -> Solved {
    context.models.lists.solver().solve(task, &mut context.budget)
}

pub(super) fn nothing_found(task: &Task, solved: &Solved) -> String {
    if task.is_unsolvable() {
        return "no program fits: none can make a list longer than its longest input list; check the outputs".into();
    }
    let mend = if solved.stopped.is_some() { "check the outputs, or raise `deadline_ms`" } else { "check the outputs" };
    format!("no program was found, and none of weight {} or less exists; {mend}", solved.checked_weight)
}

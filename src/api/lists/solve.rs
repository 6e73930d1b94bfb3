//! `POST /solve` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{Inputs, ListCoverage, ListDomain, ListTask, ListValue};
use crate::api::{Context, DeadlineMs, Handling, Result, Stopped};
use crate::lists::alternative::alternative;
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
    pub domain: ListDomain,
    /// Null if none was found.
    #[schema(required)]
    pub code: Option<String>,
    #[schema(required)]
    pub python: Option<String>,
    #[schema(required)]
    pub weight: Option<u32>,
    /// Null if none was found. Otherwise the examples leave the function open, and `code` may not be the one meant.
    #[schema(required)]
    pub alternative: Option<ListAlternative>,
    /// True if no lighter program exists, within `constants` and `longest_list`.
    pub exhaustive: bool,
    /// No program of up to this weight fits.
    pub checked_weight: u32,
    #[serde(flatten)]
    pub coverage: ListCoverage,
    /// Why there is no code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub stats: ListSolveStats,
}

/// Another light program that fits the examples.
#[derive(Serialize, ToSchema)]
pub struct ListAlternative {
    pub code: String,
    pub python: String,
    /// The two programs differ here, so an example with these inputs would settle it.
    #[schema(value_type = BTreeMap<String, ListValue>)]
    pub inputs: Inputs,
}

#[derive(Serialize, ToSchema)]
pub struct ListSolveStats {
    /// The time from the start of the search to the first program that fitted.
    #[schema(required)]
    pub first_solution_ms: Option<f64>,
    pub stopped: Stopped,
    pub elapsed_ms: f64,
}

pub fn solve(request: ListSolveRequest, _: Language) -> Result<Handling<ListSolveReply>> {
    let task = request.task.read()?;
    Ok(Handling::queued(move |context| {
        let (solved, names) = (search(&task, u64::MAX, context), task.names());
        let best = solved.programs.first();
        Ok(ListSolveReply {
            domain: ListDomain::Lists,
            code: best.map(|program| program.text(names)),
            python: best.map(|program| to_python(program, names)),
            weight: best.map(|program| program.weight()),
            alternative: alternative(&task, &solved).map(|other| ListAlternative {
                code: other.program.text(names),
                python: to_python(&other.program, names),
                inputs: Inputs::new(names, &other.inputs),
            }),
            exhaustive: solved.is_lightest(),
            checked_weight: solved.checked_weight,
            coverage: ListCoverage::new(&solved.constants, solved.longest_list),
            message: best.is_none().then(|| nothing_found(&solved)),
            stats: ListSolveStats {
                first_solution_ms: solved.first_after.map(|time| time.as_micros() as f64 / 1000.0),
                stopped: stopped(&solved),
                elapsed_ms: context.elapsed_ms(),
            },
        })
    }))
}

pub(super) fn search(task: &Task, most_work: u64, context: &mut Context) -> Solved {
    context.budget.capped(most_work, |budget| context.models.lists.solver().solve(task, budget))
}

pub(super) fn stopped(solved: &Solved) -> Stopped {
    match solved.stopped {
        Some(_) => Stopped::Deadline,
        None if solved.programs.is_empty() => Stopped::Exhausted,
        None => Stopped::Done,
    }
}

pub(super) fn nothing_found(solved: &Solved) -> String {
    let mend = if solved.stopped.is_some() { "check the outputs, or raise `deadline_ms`" } else { "check the outputs" };
    format!("no program was found, and none of weight {} or less exists; {mend}", solved.checked_weight)
}

//! `POST /run` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{ListCode, ListDomain, ListTask, ListValue};
use crate::api::wire::MessageJson;
use crate::api::{DeadlineMs, Error, ErrorCode, LanguageTag, Result, Work};
use crate::budget::Budget;
use crate::lists::grade::{Grade, cause, grade};
use crate::lists::interpret::{MAX_STEPS, RunError, Value};
use crate::lists::program::Expr;
use crate::lists::python::to_python;
use crate::lists::task::{Example, Task};
use crate::messages::Language;

/// A run that takes more steps on one example, or more work in all (about 5 ms), starts again on a worker.
const QUICK_STEPS: u64 = 200_000;
const QUICK_WORK: u64 = 500_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListRunRequest {
    pub task: ListTask,
    pub code: ListCode,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListRunReply {
    pub domain: ListDomain,
    pub solved: bool,
    /// That of the first example that fails.
    pub outcome: ListOutcome,
    /// Always true: a list task has no toolbox.
    pub within_limits: bool,
    pub weight: u32,
    /// Null if the program has a hole.
    #[schema(required)]
    pub python: Option<String>,
    #[serde(flatten)]
    pub message: MessageJson,
    pub examples: Vec<ListExampleRun>,
}

#[derive(Serialize, ToSchema)]
pub struct ListExampleRun {
    pub outcome: ListOutcome,
    /// Null if the program gave no result.
    #[schema(required)]
    pub output: Option<ListValue>,
    pub expected: ListValue,
    /// Why it gave none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListOutcome {
    Solved,
    Crashed,
    WrongResult,
    Incomplete,
}

pub fn run(request: ListRunRequest, language: Language) -> Result<Work<ListRunReply>> {
    let task = request.task.read()?;
    let program = request.code.read(&task, "code")?;
    Ok(match Budget::unlimited().capped(QUICK_WORK, |budget| grade(&task, &program, QUICK_STEPS, budget)) {
        Ok(grade) => Work::Done(ListRunReply::new(&task, &program, &grade, language)),
        Err(_) => Work::queued(move |context| {
            Ok(ListRunReply::new(&task, &program, &graded(&task, &program, "code", &mut context.budget)?, language))
        }),
    })
}

/// Refuses a program, from the request's `field`, that is too large to run.
pub(super) fn graded(task: &Task, program: &Expr, field: &str, budget: &mut Budget) -> Result<Grade> {
    grade(task, program, MAX_STEPS, budget).map_err(|cause| Error::new(ErrorCode::LimitExceeded, cause).in_field(field))
}

impl ListRunReply {
    fn new(task: &Task, program: &Expr, grade: &Grade, language: Language) -> Self {
        let example_run = |(result, example): (&std::result::Result<Value, RunError>, &Example)| ListExampleRun {
            outcome: match result {
                Ok(value) if *value == example.output => ListOutcome::Solved,
                Ok(_) => ListOutcome::WrongResult,
                Err(RunError::Hole) => ListOutcome::Incomplete,
                Err(_) => ListOutcome::Crashed,
            },
            output: result.as_ref().ok().map(ListValue::from),
            expected: (&example.output).into(),
            error: result.as_ref().err().map(|&error| language.say(&cause(error))),
        };
        let examples: Vec<_> = grade.results.iter().zip(task.examples()).map(example_run).collect();
        Self {
            domain: ListDomain::Lists,
            solved: grade.first_failure.is_none(),
            outcome: grade.first_failure.map_or(ListOutcome::Solved, |index| examples[index].outcome),
            within_limits: true,
            weight: program.weight(),
            python: (!program.has_hole()).then(|| to_python(program, task.names())),
            message: MessageJson::new(&grade.message, language),
            examples,
        }
    }
}

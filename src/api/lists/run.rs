//! `POST /run` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{ListCode, ListDomain, ListExample, ListTask, ListValue, read_further};
use crate::api::run::RunOutcome;
use crate::api::wire::MessageJson;
use crate::api::{Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result};
use crate::budget::Budget;
use crate::lists::grade::{Attempt, CrashKind, Grade, Run, Runner, Ungraded};
use crate::lists::interpret::MAX_STEPS;
use crate::lists::python::to_python;
use crate::lists::sandbox::{Reason, Refusal};
use crate::lists::task::{Example, Task};
use crate::messages::{Language, Message};

/// A run that takes more steps on one example, or more work in all (about 5 ms), starts again on a worker.
const QUICK_STEPS: u64 = 200_000;
const QUICK_WORK: u64 = 500_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListRunRequest {
    pub task: ListTask,
    pub code: ListCode,
    /// Only `passed` says anything about them.
    pub hidden_examples: Option<Vec<ListExample>>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListRunReply {
    pub domain: ListDomain,
    /// Whether it is right on the task's examples.
    pub solved: bool,
    /// Whether it is right on the hidden ones too.
    pub passed: bool,
    /// That of the first example that fails.
    pub outcome: RunOutcome,
    /// Always true: a list task has no toolbox.
    pub within_limits: bool,
    /// Null for Python that is not one expression of the list language.
    #[schema(required)]
    pub weight: Option<u32>,
    /// The program as one expression. Null if it is not one, or has a hole.
    #[schema(required)]
    pub python: Option<String>,
    #[serde(flatten)]
    pub message: MessageJson,
    pub examples: Vec<ListExampleRun>,
}

#[derive(Serialize, ToSchema)]
pub struct ListExampleRun {
    pub outcome: RunOutcome,
    /// Null if the program gave no integer, boolean or list of integers.
    #[schema(required)]
    pub output: Option<ListValue>,
    pub expected: ListValue,
    /// What it gave instead, as Python writes it, such as `None` or `(1, 2)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_output: Option<String>,
    /// Why it gave nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The same in Python's own words, such as `IndexError: list index out of range`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
    /// Where Python stopped, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_line: Option<usize>,
    /// The first 1,000 bytes that it printed.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schema(required = false)]
    pub printed: String,
}

pub fn run(request: ListRunRequest, language: Language) -> Result<Handling<ListRunReply>> {
    let task = request.task.read()?;
    let attempt = request.code.read_attempt(&task, "code")?;
    let hidden = read_further(&request.hidden_examples.unwrap_or_default(), &task, "hidden_examples")?;
    if let Attempt::Operations(_) = attempt {
        let quickly = |budget: &mut Budget| {
            reply(&attempt, &hidden, language, Runner { task: &task, sandbox: None, max_steps: QUICK_STEPS, budget })
        };
        if let Ok(reply) = Budget::unlimited().capped(QUICK_WORK, quickly) {
            return Ok(Handling::Done(reply));
        }
    }
    Ok(Handling::queued(move |context| {
        reply(&attempt, &hidden, language, runner(&task, context))
            .map_err(|cause| ungraded(cause, &task, "code", language))
    }))
}

fn reply(
    attempt: &Attempt,
    hidden: &[Example],
    language: Language,
    mut runner: Runner,
) -> std::result::Result<ListRunReply, Ungraded> {
    let (task, Grade { runs, first_failure, message }) = (runner.task, runner.grade(attempt)?);
    let mut passed = first_failure.is_none();
    if passed && !hidden.is_empty() {
        // A program could put a hidden input into the words of a refusal.
        let unworded = |cause| match cause {
            Ungraded::Refused(refusal) => Ungraded::Refused(Refusal { reason: Reason::Lacks("…".into()), ..refusal }),
            other => other,
        };
        passed =
            runner.run(attempt, hidden).map_err(unworded)?.iter().zip(hidden).all(|(run, example)| run.gives(example));
    }
    let examples: Vec<_> = runs
        .into_iter()
        .zip(task.examples())
        .map(|(run, example)| ListExampleRun::new(run, example, language))
        .collect();
    Ok(ListRunReply {
        domain: ListDomain::Lists,
        solved: first_failure.is_none(),
        passed,
        outcome: first_failure.map_or(RunOutcome::Solved, |index| examples[index].outcome),
        within_limits: true,
        weight: attempt.expr().map(|program| program.weight()),
        python: attempt.expr().filter(|program| !program.has_hole()).map(|program| to_python(program, task.names())),
        message: MessageJson::new(&message, language),
        examples,
    })
}

impl ListExampleRun {
    fn new(run: Run, example: &Example, language: Language) -> Self {
        let crash = run.result.as_ref().err();
        Self {
            outcome: match crash.map(|crash| crash.kind) {
                None if run.gives(example) => RunOutcome::Solved,
                None => RunOutcome::WrongResult,
                Some(CrashKind::Hole) => RunOutcome::Incomplete,
                Some(CrashKind::Endless) => RunOutcome::Endless,
                Some(CrashKind::OutOfRange | CrashKind::Other) => RunOutcome::Crashed,
            },
            output: run.value().map(ListValue::from),
            expected: (&example.output).into(),
            other_output: run
                .result
                .iter()
                .find(|returned| returned.value.is_none())
                .map(|returned| returned.shown.clone()),
            error: crash.map(|crash| language.say(&crash.cause)),
            exception: crash.and_then(|crash| crash.exception.clone()),
            failed_line: crash.and_then(|crash| crash.line),
            printed: run.printed,
        }
    }
}

pub(super) fn runner<'a>(task: &'a Task, context: &'a mut Context) -> Runner<'a> {
    Runner { task, sandbox: context.models.sandbox.as_mut(), max_steps: MAX_STEPS, budget: &mut context.budget }
}

/// The error for a program, from the request's `field`, that gets no grade. What a student can mend is in their language.
pub(super) fn ungraded(cause: Ungraded, task: &Task, field: &str, language: Language) -> Error {
    let Refusal { reason, line, column } = match cause {
        Ungraded::Refused(refusal) => refusal,
        Ungraded::NoSandbox => {
            return Error::new(ErrorCode::UnsupportedPython, language.say(&Message::new("lists-python-off")))
                .in_field(field);
        }
        Ungraded::NoWorker(_) => return Error::new(ErrorCode::InternalError, cause),
        _ => return Error::new(ErrorCode::LimitExceeded, cause).in_field(field),
    };
    let (code, message) = match reason {
        Reason::Syntax(detail) => (ErrorCode::InvalidCode, Message::new("lists-python-syntax").with("detail", detail)),
        Reason::MissingColon => (ErrorCode::InvalidCode, Message::new("lists-python-colon")),
        Reason::Indentation => (ErrorCode::InvalidCode, Message::new("lists-python-indentation")),
        Reason::NoFunction => {
            (ErrorCode::InvalidCode, Message::new("lists-python-no-function").with("inputs", task.names().join(", ")))
        }
        Reason::Lacks(part) => (ErrorCode::UnsupportedPython, Message::new("lists-python-lacks").with("part", part)),
    };
    Error::new(code, language.say(&message.with("line", line))).in_field(field).at(line, column)
}

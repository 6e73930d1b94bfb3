//! `POST /run` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{ListCode, ListTask, ListValue};
use crate::api::Result;
use crate::api::Work;
use crate::lists::interpret::{Interpreter, MAX_STEPS, RunError, Value};
use crate::lists::program::Expr;
use crate::lists::python::to_python;
use crate::lists::task::{Example, Task};
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListRunRequest {
    pub task: ListTask,
    pub code: ListCode,
}

#[derive(Serialize, ToSchema)]
pub struct ListRunReply {
    pub solved: bool,
    /// That of the first example that fails.
    pub outcome: ListOutcome,
    /// Always true: a list task has no toolbox.
    pub within_limits: bool,
    pub weight: u32,
    /// Null if the program has a hole.
    pub python: Option<String>,
    /// For the student.
    pub message: String,
    pub examples: Vec<ListExampleRun>,
}

#[derive(Serialize, ToSchema)]
pub struct ListExampleRun {
    pub outcome: ListOutcome,
    /// Null if the program gave no result.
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
    Endless,
    Incomplete,
}

pub fn run(request: ListRunRequest, _: Language) -> Result<Work<ListRunReply>> {
    let task = request.task.read()?;
    Ok(Work::Done(run_program(&task, &request.code.read(&task, "code")?)))
}

pub fn run_program(task: &Task, program: &Expr) -> ListRunReply {
    let (mut steps, mut failure) = (0, None);
    let mut examples = Vec::new();
    for (index, example) in task.examples().iter().enumerate() {
        let mut interpreter = Interpreter::new(&example.inputs);
        let result = match program.has_hole() {
            true => Err(RunError::Hole),
            // This runs outside the worker pool, so all examples together have a limit too.
            false if steps > 2 * MAX_STEPS => Err(RunError::TooSlow),
            false => interpreter.run(program, &[]),
        };
        steps += interpreter.steps();
        let outcome = match &result {
            Ok(value) if *value == example.output => ListOutcome::Solved,
            Ok(_) => ListOutcome::WrongResult,
            Err(RunError::Hole) => ListOutcome::Incomplete,
            Err(RunError::TooSlow) => ListOutcome::Endless,
            Err(_) => ListOutcome::Crashed,
        };
        if outcome != ListOutcome::Solved && failure.is_none() {
            failure = Some((outcome, explain(task, index, example, &result)));
        }
        let (output, error) = (result.as_ref().ok().map(ListValue::from), result.err().map(|error| error.to_string()));
        examples.push(ListExampleRun { outcome, output, expected: (&example.output).into(), error });
    }
    let (outcome, message) = failure.unwrap_or((ListOutcome::Solved, "Solved: every example is right.".into()));
    ListRunReply {
        solved: outcome == ListOutcome::Solved,
        outcome,
        within_limits: true,
        weight: program.weight(),
        python: (!program.has_hole()).then(|| to_python(program, task.names())),
        message,
        examples,
    }
}

fn explain(task: &Task, index: usize, example: &Example, result: &std::result::Result<Value, RunError>) -> String {
    let inputs: Vec<_> =
        task.names().iter().zip(&example.inputs).map(|(name, value)| format!("{name} = {value}")).collect();
    let place = format!("In example {} ({})", index + 1, inputs.join(", "));
    match result {
        Ok(value) => format!("{place} the program gives {value}, but the answer is {}.", example.output),
        Err(RunError::Hole) => "The program is not finished: replace each ? with an expression.".into(),
        Err(error) => format!("{place} the program stops, because {error}."),
    }
}

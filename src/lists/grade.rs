//! Grades a student's program, and says what went wrong.

use itertools::Itertools;

use super::interpret::{Interpreter, MAX_STEPS, RunError, Value};
use super::machine::MAX_MADE_LEN;
use super::op::Type;
use super::program::Expr;
use super::task::{Example, Task};
use crate::budget::Budget;
use crate::messages::{Arg, Message};

/// A program that is too large to run. That says nothing about whether it is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the program needs over {MAX_STEPS} steps on example {}; shorten the example, or use the `pytest` export", .0 + 1)]
    Steps(usize),
    #[error("the program makes a list of over {MAX_MADE_LEN} items on example {}; use the `pytest` export", .0 + 1)]
    List(usize),
    #[error("the deadline passed before every example had run; raise `deadline_ms`, or send fewer examples")]
    Deadline,
}

pub struct Grade {
    /// For each example.
    pub results: Vec<Result<Value, RunError>>,
    pub first_failure: Option<usize>,
    pub message: Message,
}

/// Each example may take `max_steps`.
pub fn grade(task: &Task, program: &Expr, max_steps: u64, budget: &mut Budget) -> Result<Grade, TooLarge> {
    let (mut interpreter, mut results) = (Interpreter::with_limit(max_steps), Vec::new());
    for (index, example) in task.examples().iter().enumerate() {
        budget.poll().map_err(|_| TooLarge::Deadline)?;
        let result = if program.has_hole() { Err(RunError::Hole) } else { interpreter.run(program, &example.inputs) };
        let _ = budget.spend(interpreter.work());
        match result {
            Err(RunError::TooSlow) => return Err(TooLarge::Steps(index)),
            Err(RunError::TooLong) => return Err(TooLarge::List(index)),
            result => results.push(result),
        }
    }
    let first_failure =
        results.iter().zip(task.examples()).position(|(result, example)| result.as_ref() != Ok(&example.output));
    let message = first_failure
        .map_or(Message::new("lists-solved"), |index| explain(task, index, &task.examples()[index], &results[index]));
    Ok(Grade { results, first_failure, message })
}

fn explain(task: &Task, index: usize, example: &Example, result: &Result<Value, RunError>) -> Message {
    let inputs = task
        .names()
        .iter()
        .zip(&example.inputs)
        .map(|(name, value)| format!("{name} = {}", value.abridged()))
        .join(", ");
    let about = |id| Message::new(id).with("example", Arg::Index(index)).with("inputs", inputs.as_str());
    match result {
        Ok(value) => {
            about("lists-wrong-result").with("output", value.abridged()).with("expected", example.output.abridged())
        }
        Err(RunError::Hole) => Message::new("lists-incomplete"),
        Err(error) => about("lists-crashed").with("cause", cause(*error)),
    }
}

/// Why a run gave no result, as the end of a sentence.
pub fn cause(error: RunError) -> Message {
    let described = |kind| {
        Message::new(match kind {
            Type::Int => "lists-type-integer",
            Type::Bool => "lists-type-boolean",
            Type::List => "lists-type-list",
        })
    };
    match error {
        RunError::WrongType(mismatch) => Message::new("lists-wrong-type")
            .with("operation", mismatch.op.name())
            .with("wanted", described(mismatch.wanted))
            .with("got", described(mismatch.got)),
        RunError::DivisionByZero => Message::new("lists-division-by-zero"),
        RunError::ZeroStep => Message::new("lists-zero-step"),
        RunError::OutOfRange { index, len } => {
            Message::new("lists-out-of-range").with("index", index).with("length", len)
        }
        RunError::NotFound(item) => Message::new("lists-not-found").with("item", item),
        RunError::EmptyList(op) => Message::new("lists-empty-list").with("operation", op.name()),
        RunError::Overflow(op) => Message::new("lists-overflow").with("operation", op.name()),
        RunError::Hole | RunError::TooLong | RunError::TooSlow => Message::new("lists-unfinished"),
    }
}

//! Grades a student's program, and says what went wrong.

use itertools::Itertools;

use super::interpret::{Interpreter, MAX_STEPS, RunError, Value};
use super::machine::MAX_MADE_LEN;
use super::op::Type;
use super::program::Expr;
use super::sandbox::{self, Cause, Returned, Sandbox};
use super::task::{Example, Task};
use crate::budget::{Budget, Stop};
use crate::messages::{Arg, Message};

/// Words for Python's exceptions: the first row with the exception's kind and a part of its message holds.
const EXCEPTIONS: [(&str, &str, &str); 17] = [
    ("ZeroDivisionError", "", "lists-division-by-zero"),
    ("IndexError", "", "lists-python-index"),
    ("KeyError", "", "lists-python-key"),
    ("NameError", "", "lists-python-name"),
    ("UnboundLocalError", "", "lists-python-unbound"),
    ("AttributeError", "NoneType", "lists-python-none"),
    ("AttributeError", "", "lists-python-attribute"),
    ("RecursionError", "", "lists-python-recursion"),
    ("TypeError", "NoneType", "lists-python-none"),
    ("TypeError", "not iterable", "lists-python-not-iterable"),
    ("TypeError", "not callable", "lists-python-not-callable"),
    ("TypeError", "not subscriptable", "lists-python-not-subscriptable"),
    ("TypeError", "argument", "lists-python-arguments"),
    ("TypeError", "", "lists-python-type"),
    ("ValueError", "empty", "lists-python-empty"),
    ("ValueError", "not in list", "lists-python-not-found"),
    ("ValueError", "", "lists-python-value"),
];

/// Why a program gets no grade. None of these says that it is wrong.
#[derive(Debug, thiserror::Error)]
pub enum Ungraded {
    #[error("the program needs over {MAX_STEPS} steps on example {}; shorten the example, or use the `pytest` export", .0 + 1)]
    Steps(usize),
    #[error("the program makes a list of over {MAX_MADE_LEN} items on example {}; use the `pytest` export", .0 + 1)]
    List(usize),
    #[error("the deadline passed before every example had run; raise `deadline_ms`, or send fewer examples")]
    Deadline,
    #[error("this service runs no Python, and reads only a function whose body is one `return`")]
    NoSandbox,
    #[error("the program cannot be run")]
    Refused(sandbox::Refusal),
    #[error("no worker for Python could be started: {0}")]
    NoWorker(std::io::Error),
}

impl From<Stop> for Ungraded {
    fn from(_: Stop) -> Self {
        Self::Deadline
    }
}

/// A student's program.
#[derive(Clone, Debug)]
pub enum Attempt {
    Operations(Expr),
    /// With its translation, if it is one expression of the language. That stands in for it where there is no sandbox.
    Python(String, Option<Expr>),
}

/// One call of a program.
#[derive(Clone, Debug)]
pub struct Run {
    pub result: Result<Returned, Crash>,
    pub printed: String,
}

#[derive(Clone, Debug)]
pub struct Crash {
    pub kind: CrashKind,
    /// As the end of a sentence.
    pub cause: Message,
    pub line: Option<usize>,
    /// Python's own words.
    pub exception: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    Hole,
    OutOfRange,
    /// It ran out of time or memory.
    Endless,
    Other,
}

impl Attempt {
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Operations(expr) => Some(expr),
            Self::Python(_, expr) => expr.as_ref(),
        }
    }
}

impl Run {
    pub fn value(&self) -> Option<&Value> {
        self.result.as_ref().ok()?.value.as_ref()
    }

    pub fn is_endless(&self) -> bool {
        self.result.as_ref().is_err_and(|crash| crash.kind == CrashKind::Endless)
    }

    pub fn gives(&self, example: &Example) -> bool {
        self.value() == Some(&example.output)
    }
}

/// Runs attempts at one task.
pub struct Runner<'a> {
    pub task: &'a Task,
    pub sandbox: Option<&'a mut Sandbox>,
    /// For each example, where the program is not Python.
    pub max_steps: u64,
    pub budget: &'a mut Budget,
}

pub struct Grade {
    /// For each example.
    pub runs: Vec<Run>,
    pub first_failure: Option<usize>,
    pub message: Message,
}

impl Runner<'_> {
    pub fn grade(&mut self, attempt: &Attempt) -> Result<Grade, Ungraded> {
        let (task, runs) = (self.task, self.run(attempt, self.task.examples())?);
        let first_failure = runs.iter().zip(task.examples()).position(|(run, example)| !run.gives(example));
        let message = first_failure.map_or(Message::new("lists-solved"), |index| explain(task, index, &runs[index]));
        Ok(Grade { runs, first_failure, message })
    }

    /// Calls the attempt on the inputs of each example in turn.
    pub fn run(&mut self, attempt: &Attempt, examples: &[Example]) -> Result<Vec<Run>, Ungraded> {
        match (attempt, &mut self.sandbox, attempt.expr()) {
            (Attempt::Python(source, _), Some(sandbox), expr) if !expr.is_some_and(Expr::has_hole) => {
                let calls = examples.iter().map(|example| example.inputs.clone()).collect();
                let calls = sandbox.run(source, self.task.names(), calls, self.budget)?.into_iter();
                Ok(calls.map(|call| Run { result: call.result.map_err(Crash::from), printed: call.printed }).collect())
            }
            (_, _, Some(program)) => self.interpret(program, examples),
            (_, _, None) => Err(Ungraded::NoSandbox),
        }
    }

    fn interpret(&mut self, program: &Expr, examples: &[Example]) -> Result<Vec<Run>, Ungraded> {
        let (mut interpreter, mut runs) = (Interpreter::with_limit(self.max_steps), Vec::new());
        for (index, example) in examples.iter().enumerate() {
            self.budget.poll()?;
            let result =
                if program.has_hole() { Err(RunError::Hole) } else { interpreter.run(program, &example.inputs) };
            let _ = self.budget.spend(interpreter.work());
            let result = match result {
                Err(RunError::TooSlow) => return Err(Ungraded::Steps(index)),
                Err(RunError::TooLong) => return Err(Ungraded::List(index)),
                Err(error) => Err(error.into()),
                Ok(value) => Ok(Returned { shown: value.abridged(), value: Some(value) }),
            };
            runs.push(Run { result, printed: String::new() });
        }
        Ok(runs)
    }
}

/// As in `x = [3, 1], k = 2`.
pub fn named_inputs(task: &Task, inputs: &[Value]) -> String {
    task.names().iter().zip(inputs).map(|(name, value)| format!("{name} = {}", value.abridged())).join(", ")
}

fn explain(task: &Task, index: usize, run: &Run) -> Message {
    let example = &task.examples()[index];
    let about =
        |id| Message::new(id).with("example", Arg::Index(index)).with("inputs", named_inputs(task, &example.inputs));
    match &run.result {
        Ok(Returned { shown, .. }) => about(if shown == "None" { "lists-no-result" } else { "lists-wrong-result" })
            .with("output", shown.as_str())
            .with("expected", example.output.abridged()),
        Err(Crash { kind: CrashKind::Hole, .. }) => Message::new("lists-incomplete"),
        Err(Crash { cause, line: None, .. }) => about("lists-crashed").with("cause", cause.clone()),
        Err(Crash { cause, line: Some(line), .. }) => {
            about("lists-crashed-at").with("cause", cause.clone()).with("line", *line)
        }
    }
}

impl From<sandbox::Failure> for Crash {
    fn from(sandbox::Failure { cause, line }: sandbox::Failure) -> Self {
        let endless = |id| Self { kind: CrashKind::Endless, cause: Message::new(id), line, exception: None };
        let (kind, message) = match cause {
            Cause::Time => return endless("lists-python-time"),
            Cause::Memory => return endless("lists-python-memory"),
            Cause::NotRun => return endless("lists-python-not-run"),
            Cause::Exception { kind, message } => (kind, message),
        };
        let row = EXCEPTIONS.iter().find(|(known, part, _)| *known == kind && message.contains(part));
        let last_quoted = message.rsplit('\'').nth(1).unwrap_or_default();
        Self {
            kind: if kind == "IndexError" { CrashKind::OutOfRange } else { CrashKind::Other },
            cause: Message::new(row.map_or("lists-python-raised", |row| row.2))
                .with("name", last_quoted)
                .with("exception", kind.as_str()),
            line,
            exception: Some(format!("{kind}: {message}")),
        }
    }
}

impl From<RunError> for Crash {
    fn from(error: RunError) -> Self {
        let described = |kind| {
            Message::new(match kind {
                Type::Int => "lists-type-integer",
                Type::Bool => "lists-type-boolean",
                Type::List => "lists-type-list",
            })
        };
        let cause = match error {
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
        };
        let kind = match error {
            RunError::Hole => CrashKind::Hole,
            RunError::OutOfRange { .. } => CrashKind::OutOfRange,
            _ => CrashKind::Other,
        };
        Self { kind, cause, line: None, exception: None }
    }
}

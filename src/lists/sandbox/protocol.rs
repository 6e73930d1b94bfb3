//! What the service and a worker process say to each other: one line of JSON for each message.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::lists::interpret::Value;

/// Loads a program once, as a test file's `import` does, and then calls its function on each of `calls`.
#[derive(Deserialize, Serialize)]
pub struct Request {
    pub source: String,
    /// The inputs' names, for a program that is one expression.
    pub names: Vec<String>,
    pub calls: Vec<Vec<Value>>,
    /// Processor time for all of it, so that a busy machine changes no grade.
    pub time: Duration,
}

/// First `Loaded` or a refusal. Then a `Called` for each call, up to one that ends the worker or is refused.
#[derive(Deserialize, Serialize)]
pub enum Report {
    Loaded,
    Called(Call),
    Refused(Refusal),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Call {
    pub result: Result<Returned, Failure>,
    /// The start of what it printed.
    pub printed: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Returned {
    /// The integer, boolean or list of integers that it equals, if any. `2.0` equals 2, and `[True]` equals `[1]`.
    pub value: Option<Value>,
    /// As Python writes it, cut short.
    pub shown: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Failure {
    pub cause: Cause,
    /// In the student's text, from 1.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Cause {
    Exception {
        kind: String,
        message: String,
    },
    Time,
    Memory,
    /// An earlier call used up the time or the memory.
    NotRun,
}

/// Why a program gets no grade.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Refusal {
    pub reason: Reason,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Reason {
    /// The parser's account, in English.
    Syntax(String),
    MissingColon,
    Indentation,
    /// No function takes the task's inputs.
    NoFunction,
    /// It may be right, but the sandbox lacks this.
    Lacks(String),
}

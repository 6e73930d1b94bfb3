//! The endpoints that help a stuck student in a world of blocks.

mod hint;
mod quiz;
mod simplify;

pub use hint::hint;
pub use quiz::{QuizKind, QuizQuestion, QuizReply, quiz};
use serde::{Deserialize, Serialize};
pub use simplify::{progression, read_steps, simplify};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::Schema;
use utoipa::{PartialSchema, ToSchema};

use super::wire::names::one_of;
use super::wire::{Code, Written};
use super::{Error, ErrorCode, Result, Stopped};
use crate::blocks::{Program, Task, Toolbox};
use crate::budget::Budget;
use crate::tutor::{Attempt, Misconception, NoSolution, Solutions, passes};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "&str")]
pub struct MisconceptionName(pub Misconception);

impl From<Misconception> for MisconceptionName {
    fn from(misconception: Misconception) -> Self {
        Self(misconception)
    }
}

impl From<MisconceptionName> for &str {
    fn from(name: MisconceptionName) -> Self {
        name.0.name()
    }
}

impl TryFrom<String> for MisconceptionName {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let known = Misconception::ALL.iter().find(|known| known.name() == name);
        known.copied().map(Self).ok_or_else(|| format!("unknown misconception `{name}`; give one that /hint names"))
    }
}

impl PartialSchema for MisconceptionName {
    fn schema() -> RefOr<Schema> {
        one_of(Misconception::ALL.iter().map(|misconception| misconception.name()))
    }
}

impl ToSchema for MisconceptionName {}

impl From<&Written> for Attempt {
    fn from(written: &Written) -> Self {
        let lines = (0..written.program.statements().count()).map(|block| written.line(block));
        Self { program: written.program.clone(), lines: written.syntax().and_then(|_| lines.collect()) }
    }
}

impl From<NoSolution> for Error {
    fn from(reason: NoSolution) -> Self {
        match reason {
            NoSolution::Exists => {
                let detail = "no program within the task's toolbox and limits solves it; mend the task";
                Self::new(ErrorCode::Unsolvable, detail).in_field("task")
            }
            NoSolution::Found => {
                let detail = "the task is too large for its solution to be searched for; give `solution`";
                Self::new(ErrorCode::NoTaskFound, detail).stopped(Stopped::Exhausted)
            }
            NoSolution::FoundInTime => {
                let detail = "no solution of the task was found in time; give `solution`";
                Self::new(ErrorCode::NoTaskFound, detail).stopped(Stopped::Deadline)
            }
        }
    }
}

fn read_solution(solution: Option<Code>, task: &Task) -> Result<Option<Program>> {
    solution.map(|code| Ok(code.read_for(task, "solution")?.program)).transpose()
}

/// The error says nothing of the solution's blocks, since a page may show it to the student.
fn check_solution(task: &mut Task, solution: Option<Program>, budget: &mut Budget) -> Result<Solutions> {
    Solutions::new(task, solution, budget).ok_or_else(|| {
        let detail =
            "the solution does not solve the task; correct it, or leave it out. POST /run shows where it fails";
        Error::new(ErrorCode::ContradictoryRequest, detail).in_field("solution")
    })
}

/// `limits` are those of the request, which `task` may have wider.
fn check_unsolved(task: &Task, limits: &Toolbox, attempt: &Program) -> Result<()> {
    if passes(task, attempt) && !limits.admits(attempt) {
        let detail = "the attempt does as well as `solution`, but both are over the task's limits, and no program \
                      within them was found; widen the limits";
        return Err(Error::new(ErrorCode::Unsolvable, detail).in_field("task"));
    }
    if passes(task, attempt) {
        let detail = "the attempt already solves the task within its limits; move on to a harder task";
        return Err(Error::new(ErrorCode::AlreadySolved, detail).in_field("attempt"));
    }
    Ok(())
}

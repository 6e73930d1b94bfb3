//! `POST /simplify` and `POST /progression` for lists.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::run::{runner, ungraded};
use super::solve::{nothing_found, search, stopped};
use super::synthesize::{ListExercise, ListSpec};
use super::wire::{ListCode, ListDomain, ListTask};
use crate::api::tutor::read_steps;
use crate::api::wire::MessageJson;
use crate::api::{Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, Stopped, seed_or_random};
use crate::budget::Stop;
use crate::lists::exercise::lesson::{self, SimplerExercise};
use crate::lists::grade::Attempt;
use crate::lists::op::Op;
use crate::lists::program::Expr;
use crate::lists::task::Task;
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSimplifyRequest {
    pub task: ListTask,
    /// Searched for if left out.
    pub solution: Option<ListCode>,
    /// The student's program. If it is one expression, the new exercise keeps an operation that it lacks.
    pub attempt: Option<ListCode>,
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListSimplifyReply {
    #[serde(flatten)]
    pub exercise: ListExercise,
    /// The operation that the exercise practises.
    pub focus: Op,
    /// The `/synthesize` request that makes it.
    pub spec: ListSpec,
    /// What is wrong with the attempt, as `/run` puts it to the student.
    #[serde(flatten)]
    pub message: Option<MessageJson>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListProgressionRequest {
    pub task: ListTask,
    /// Searched for if left out.
    pub solution: Option<ListCode>,
    /// The most exercises wanted: 3 if left out.
    #[schema(minimum = 1, maximum = 7)]
    pub steps: Option<usize>,
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListProgressionReply {
    pub domain: ListDomain,
    /// Each is simpler than the next, and the last is simpler than the given task.
    pub results: Vec<ListSimplifyReply>,
}

pub fn simplify(request: ListSimplifyRequest, language: Language) -> Result<Handling<ListSimplifyReply>> {
    let task = request.task.read()?;
    let given = request.solution.map(|code| code.read(&task, "solution")).transpose()?;
    let attempt = request.attempt.map(|code| code.read_attempt(&task, "attempt")).transpose()?;
    let seed = seed_or_random(request.seed);
    Ok(Handling::queued(move |context| {
        let grade = attempt.as_ref().map(|attempt| runner(&task, context).grade(attempt)).transpose();
        let grade = grade.map_err(|cause| ungraded(cause, &task, "attempt", language))?;
        if grade.as_ref().is_some_and(|grade| grade.first_failure.is_none()) {
            return Err(already_solved());
        }
        let solution = solution_of(&task, given, context)?;
        let lesson =
            lesson::simpler(&task, &solution, attempt.as_ref().and_then(Attempt::expr), seed, &mut context.budget);
        let lesson = lesson.map_err(out_of_time)?.ok_or_else(nothing_simpler)?;
        let message = grade.map(|grade| MessageJson::new(&grade.message, language));
        Ok(ListSimplifyReply { message, ..ListSimplifyReply::new(&lesson, seed, language, context) })
    }))
}

pub fn progression(request: ListProgressionRequest, language: Language) -> Result<Handling<ListProgressionReply>> {
    let steps = read_steps(request.steps)?;
    let task = request.task.read()?;
    let given = request.solution.map(|code| code.read(&task, "solution")).transpose()?;
    let seed = seed_or_random(request.seed);
    Ok(Handling::queued(move |context| {
        let solution = solution_of(&task, given, context)?;
        let lessons = lesson::progression(&task, &solution, steps, seed, &mut context.budget).map_err(out_of_time)?;
        if lessons.is_empty() {
            return Err(nothing_simpler());
        }
        let results = lessons.iter().map(|lesson| ListSimplifyReply::new(lesson, seed, language, context)).collect();
        Ok(ListProgressionReply { domain: ListDomain::Lists, results })
    }))
}

impl ListSimplifyReply {
    fn new(lesson: &SimplerExercise, seed: u64, language: Language, context: &mut Context) -> Self {
        let exercise = ListExercise::new(&lesson.exercise, seed, language, context);
        let spec = ListSpec::of_sketch(Some(exercise.solution.code.clone()), seed);
        Self { exercise, focus: lesson.focus, spec, message: None }
    }
}

pub(super) fn solution_of(task: &Task, given: Option<Expr>, context: &mut Context) -> Result<Expr> {
    let Some(solution) = given else {
        let solved = search(task, u64::MAX, context);
        let detail = format!("{}, or give `solution`", nothing_found(&solved));
        return solved
            .programs
            .first()
            .cloned()
            .ok_or_else(|| Error::new(ErrorCode::NoTaskFound, detail).stopped(stopped(&solved)));
    };
    checked_solution(task, solution, context)
}

pub(super) fn checked_solution(task: &Task, solution: Expr, context: &mut Context) -> Result<Expr> {
    let grade = runner(task, context).grade(&Attempt::Operations(solution.clone()));
    let grade = grade.map_err(|cause| ungraded(cause, task, "solution", Language::default()))?;
    if grade.first_failure.is_some() {
        let cause = Language::default().say(&grade.message);
        let detail = format!("the solution does not solve the task; correct it or leave it out. {cause}");
        return Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field("solution"));
    }
    Ok(solution)
}

pub(super) fn already_solved() -> Error {
    let detail = "the attempt already gives every output; move on to a harder task";
    Error::new(ErrorCode::AlreadySolved, detail).in_field("attempt")
}

/// Students see this, so it must say nothing of the solution.
fn nothing_simpler() -> Error {
    Error::new(ErrorCode::NothingSimpler, "this exercise has no stage that can go; practise it as it is")
}

fn out_of_time(_: Stop) -> Error {
    Error::new(ErrorCode::NoTaskFound, "no simpler exercise was proved in time; raise `deadline_ms`")
        .stopped(Stopped::Deadline)
}

//! `POST /simplify` for lists: a new exercise whose solution has one stage less.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::run::run_program;
use super::solve::{nothing_found, search};
use super::synthesize::{ListExercise, ListSpec, make, no_task_found};
use super::wire::{ListCode, ListTask};
use crate::api::Work;
use crate::api::{Context, DeadlineMs, Error, ErrorCode, Result, seed_or_random};
use crate::lists::exercise::{Obstacle, peel};
use crate::lists::program::Expr;
use crate::lists::task::Task;
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListSimplifyRequest {
    pub task: ListTask,
    /// Searched for if left out.
    pub solution: Option<ListCode>,
    /// The student's program. The new exercise keeps an operation that it lacks.
    pub attempt: Option<ListCode>,
    pub seed: Option<u64>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListSimplifyReply {
    #[serde(flatten)]
    pub exercise: ListExercise,
    /// The operation that the exercise practises.
    pub focus: &'static str,
    /// The `/synthesize` request that makes it.
    pub spec: ListSpec,
}

pub fn simplify(request: ListSimplifyRequest, _: Language) -> Result<Work<ListSimplifyReply>> {
    Ok(Work::queued(move |context| {
        let task = request.task.read()?;
        let given = request.solution.map(|code| code.read(&task, "solution")).transpose()?;
        let attempt = request.attempt.map(|code| code.read(&task, "attempt")).transpose()?;
        if attempt.as_ref().is_some_and(|attempt| run_program(&task, attempt).solved) {
            let detail = "the attempt already gives every output; move on to a harder task";
            return Err(Error::new(ErrorCode::AlreadySolved, detail).in_field("attempt"));
        }
        let solution = solution_of(&task, given, context)?;
        let seed = seed_or_random(request.seed);
        for peeled in peel(&solution, &task.input_types(), attempt.as_ref()) {
            let mut program = peeled.program;
            // Without its stage, what is left may have a lighter spelling, which then takes its place.
            loop {
                let request = ListSpec::of_sketch(program.text(task.names()), Some(seed));
                let Ok(spec) = request.read() else { break };
                match make(&spec, seed, context) {
                    Ok((exercise, _)) => {
                        return Ok(ListSimplifyReply { exercise, focus: peeled.focus.name(), spec: request });
                    }
                    Err(stop @ Obstacle::Stopped(_)) => return Err(no_task_found(&stop, &spec)),
                    Err(Obstacle::Redundant { rival, .. })
                        if rival.nodes().any(|node| node.op() == Some(peeled.focus)) =>
                    {
                        program = ListCode::Text(rival.text(&spec.sketch.names)).read(&task, "solution")?;
                    }
                    Err(_) => break,
                }
            }
        }
        let detail = format!("{} has no stage that can go; practise this task itself", solution.text(task.names()));
        Err(Error::new(ErrorCode::NothingSimpler, detail))
    }))
}

fn solution_of(task: &Task, given: Option<Expr>, context: &mut Context) -> Result<Expr> {
    let Some(solution) = given else {
        let solved = search(task, context);
        let failure =
            || Error::new(ErrorCode::NoTaskFound, format!("{}, or give `solution`", nothing_found(task, &solved)));
        return solved.programs.first().cloned().ok_or_else(failure);
    };
    let run = run_program(task, &solution);
    if !run.solved {
        let detail = format!("the solution does not solve the task; correct it or leave it out. {}", run.message);
        return Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field("solution"));
    }
    Ok(solution)
}

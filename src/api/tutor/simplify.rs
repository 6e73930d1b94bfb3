//! `POST /simplify` and `POST /progression` for mazes and Karel.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::Work;
use crate::api::synthesize::{SynthesizeReply, SynthesizeRequest};
use crate::api::wire::{Code, TaskJson};
use crate::api::{Context, DeadlineMs, Error, ErrorCode, Result, seed_or_random};
use crate::blocks::{GoalRule, Task};
use crate::budget::Stop;
use crate::generate::Synthesis;
use crate::messages::Language;
use crate::tutor::{Lesson, Original, Teacher, focus as diagnose, verdict::verdict};

const DEFAULT_STEPS: usize = 3;
const MAX_STEPS: usize = 7;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SimplifyRequest {
    pub task: TaskJson,
    /// Searched for if left out.
    pub solution: Option<Code>,
    /// The student's program, finished or not. Without one, the new task is one level down.
    pub attempt: Option<Code>,
    pub seed: Option<u64>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct SimplifyReply {
    #[serde(flatten)]
    pub exercise: SynthesizeReply,
    /// The block that the task practises.
    pub focus: &'static str,
    /// What the task was made from, with the size that it was then fitted to. `/synthesize` makes more like it.
    pub spec: SynthesizeRequest,
    /// What is wrong with the attempt, as `/run` puts it to the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgressionRequest {
    pub task: TaskJson,
    /// Searched for if left out.
    pub solution: Option<Code>,
    /// The most tasks wanted: 3 if left out.
    #[schema(minimum = 1, maximum = 7)]
    pub steps: Option<usize>,
    pub seed: Option<u64>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ProgressionReply {
    /// Each is simpler than the next, and the last is simpler than the given task.
    pub results: Vec<SimplifyReply>,
}

pub fn simplify(request: SimplifyRequest, _: Language) -> Result<Work<SimplifyReply>> {
    Ok(Work::queued(move |context| {
        let task = request.task.read()?;
        let attempt = request.attempt.map(|code| code.read(task.domain, "attempt")).transpose()?;
        let run =
            attempt.clone().map(|attempt| Language::default().say(&verdict(&task, &attempt.into(), GoalRule::End)));
        if attempt.as_ref().is_some_and(|attempt| crate::tutor::passes(&task, attempt)) {
            let detail = "the attempt already solves the task within its limits; move on to a harder task";
            return Err(Error::new(ErrorCode::AlreadySolved, detail).in_field("attempt"));
        }
        let original = original(task, request.solution, context)?;
        let seed = seed_or_random(request.seed);
        let mut teacher = Teacher::new(&original, seed, &mut context.models.blocks, &mut context.budget);
        // An empty workspace says nothing about what the student lacks.
        let focus = attempt.filter(|attempt| attempt.blocks() > 0).and_then(|attempt| diagnose(&original, &attempt));
        let lesson = match focus {
            Some(focus) => teacher.practise(focus),
            None => teacher.step_down(),
        };
        let lesson = lesson.map_err(out_of_time)?.ok_or_else(nothing_simpler)?;
        Ok(SimplifyReply { message: run, ..SimplifyReply::new(lesson, seed, context)? })
    }))
}

pub fn progression(request: ProgressionRequest, _: Language) -> Result<Work<ProgressionReply>> {
    Ok(Work::queued(move |context| {
        let steps = request.steps.unwrap_or(DEFAULT_STEPS);
        if !(1..=MAX_STEPS).contains(&steps) {
            return Err(Error::invalid("steps", format!("must be from 1 to {MAX_STEPS}, not {steps}")));
        }
        let original = original(request.task.read()?, request.solution, context)?;
        let seed = seed_or_random(request.seed);
        let mut teacher = Teacher::new(&original, seed, &mut context.models.blocks, &mut context.budget);
        let lessons = teacher.progression(steps).map_err(out_of_time)?;
        if lessons.is_empty() {
            return Err(nothing_simpler());
        }
        let results = lessons.into_iter().map(|lesson| SimplifyReply::new(lesson, seed, context));
        Ok(ProgressionReply { results: results.collect::<Result<_>>()? })
    }))
}

impl SimplifyReply {
    fn new(lesson: Lesson, seed: u64, context: &mut Context) -> Result<Self> {
        let Lesson { exercise, focus, spec, code_rollouts, puzzle_rollouts } = lesson;
        let board = &exercise.task.grids[0].start.board;
        let (rows, cols) = (Some(board.rows()), Some(board.cols()));
        let synthesis = Synthesis { result: Ok(exercise), code_rollouts, puzzle_rollouts, stop: None };
        let exercise = SynthesizeReply::new(synthesis, spec.engine, seed, Language::default(), context)?;
        let spec = SynthesizeRequest {
            max_blocks: Some(*spec.blocks.end()),
            max_moves: Some(*spec.moves.end()),
            rows,
            cols,
            allowed_blocks: exercise.task.allowed_blocks.clone(),
            allowed_conditions: exercise.task.allowed_conditions.clone(),
            ..SynthesizeRequest::new(spec.domain.into(), spec.sketch.text())
        };
        Ok(Self { exercise, focus: focus.name(), spec, message: None })
    }
}

fn original(task: Task, solution: Option<Code>, context: &mut Context) -> Result<Original> {
    let Some(solution) = solution else {
        return Original::solved(task, &mut context.budget).map_err(|has_none| {
            if has_none {
                let detail = "no program within the task's toolbox solves it; mend the task, or give `solution`";
                Error::new(ErrorCode::ContradictoryRequest, detail).in_field("task")
            } else {
                Error::new(ErrorCode::NoTaskFound, "no solution of the task was found in time; give `solution`")
            }
        });
    };
    let solution = solution.read(task.domain, "solution")?;
    Original::new(&task, &solution).ok_or_else(|| {
        let detail = format!("the solution does not solve the task; correct it or leave it out");
        Error::new(ErrorCode::ContradictoryRequest, detail).in_field("solution")
    })
}

fn out_of_time(_: Stop) -> Error {
    Error::new(ErrorCode::NoTaskFound, "the deadline passed before a simpler task was found; set a later deadline_ms")
}

fn nothing_simpler() -> Error {
    Error::new(ErrorCode::NothingSimpler, "no simpler task can be made with this toolbox; practise this task itself")
}

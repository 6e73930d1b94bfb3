//! `POST /simplify` and `POST /progression`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MisconceptionName, check_solution, check_unsolved, read_solution};
use crate::api::synthesize::{SynthesizeReply, SynthesizeRequest};
use crate::api::wire::{BlockName, Code, DomainJson, MessageJson, TaskJson};
use crate::api::{Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, Stopped, seed_or_random};
use crate::blocks::GoalRule;
use crate::budget::Stop;
use crate::generate::catalog::Scene;
use crate::generate::{Engine, Level, Synthesis, Workshop};
use crate::messages::Language;
use crate::tutor::simpler::{FigureTeacher, Focus, Lesson, Original, Teacher};
use crate::tutor::verdict::verdict;
use crate::tutor::{Attempt, diagnose};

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
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct SimplifyReply {
    #[serde(flatten)]
    pub exercise: SynthesizeReply,
    /// The block that the task practises.
    pub focus: BlockName,
    /// `/synthesize` makes more tasks of this kind from it.
    pub spec: SynthesizeRequest,
    /// The attempt's mistake, as `/hint` names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misconception: Option<MisconceptionName>,
    /// What is wrong with the attempt, as `/run` puts it to the student.
    #[serde(flatten)]
    pub message: Option<MessageJson>,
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
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ProgressionReply {
    pub domain: DomainJson,
    /// Each is simpler than the next, and the last is simpler than the given task.
    pub results: Vec<SimplifyReply>,
}

pub fn simplify(request: SimplifyRequest, language: Language) -> Result<Handling<SimplifyReply>> {
    let mut task = request.task.read()?;
    let attempt = request.attempt.map(|code| code.read_for(&task, "attempt")).transpose()?.as_ref().map(Attempt::from);
    let solution = read_solution(request.solution, &task)?;
    let seed = seed_or_random(request.seed);
    Ok(Handling::queued(move |context| {
        let budget = &mut context.budget;
        let limits = task.toolbox.clone();
        let mut solutions = check_solution(&mut task, solution, budget)?;
        attempt.iter().try_for_each(|attempt| check_unsolved(&task, &limits, &attempt.program))?;
        // An empty workspace says nothing about what the student lacks.
        let program = attempt.as_ref().map(|attempt| &attempt.program).filter(|program| program.blocks() > 0);
        let diagnosis = program.map(|program| diagnose(&task, program, &mut solutions, budget)).transpose()?;
        let misconception = diagnosis.as_ref().map(|diagnosis| diagnosis.misconception);
        let (lesson, scene, misconception) = if task.figure.is_some() {
            let solution = solutions.model(&task, budget)?;
            let mut teacher =
                FigureTeacher::new(&task, solution, Workshop::new(seed, &mut context.models.blocks, budget));
            let lesson = match program.zip(misconception) {
                Some((attempt, mistake)) => teacher.practise(attempt, mistake),
                None => teacher.step_down(),
            };
            (lesson, None, misconception)
        } else {
            let original = Original::new(task.clone(), &mut solutions, diagnosis.as_ref(), budget)?;
            let focus =
                program.zip(diagnosis).map(|(program, diagnosis)| Focus::new(&original, program, &diagnosis, budget));
            let mut teacher = Teacher::new(&original, Workshop::new(seed, &mut context.models.blocks, budget));
            let lesson = match &focus {
                Some(focus) => teacher.practise(focus),
                None => teacher.step_down(None),
            };
            (lesson, original.scene(), focus.map(|focus| focus.misconception))
        };
        let lesson = lesson.map_err(out_of_time)?.ok_or_else(nothing_simpler)?;
        let mut reply = SimplifyReply::new(lesson, scene, seed, language, context)?;
        reply.misconception = misconception.map(Into::into);
        reply.message = attempt.map(|attempt| MessageJson::new(&verdict(&task, &attempt, GoalRule::End), language));
        Ok(reply)
    }))
}

pub fn read_steps(steps: Option<usize>) -> Result<usize> {
    match steps.unwrap_or(DEFAULT_STEPS) {
        steps @ 1..=MAX_STEPS => Ok(steps),
        steps => Err(Error::invalid("steps", format!("must be from 1 to {MAX_STEPS}, not {steps}"))),
    }
}

pub fn progression(request: ProgressionRequest, language: Language) -> Result<Handling<ProgressionReply>> {
    let steps = read_steps(request.steps)?;
    let mut task = request.task.read()?;
    let solution = read_solution(request.solution, &task)?;
    let seed = seed_or_random(request.seed);
    Ok(Handling::queued(move |context| {
        let mut solutions = check_solution(&mut task, solution, &mut context.budget)?;
        let (domain, budget, guide) = (task.domain.into(), &mut context.budget, &mut context.models.blocks);
        let (lessons, scene) = if task.figure.is_some() {
            let solution = solutions.model(&task, budget)?;
            (FigureTeacher::new(&task, solution, Workshop::new(seed, guide, budget)).progression(steps), None)
        } else {
            let original = Original::new(task, &mut solutions, None, budget)?;
            (Teacher::new(&original, Workshop::new(seed, guide, budget)).progression(steps), original.scene())
        };
        let lessons = lessons.map_err(out_of_time)?;
        if lessons.is_empty() {
            return Err(nothing_simpler());
        }
        let results = lessons.into_iter().map(|lesson| SimplifyReply::new(lesson, scene, seed, language, context));
        Ok(ProgressionReply { domain, results: results.collect::<Result<_>>()? })
    }))
}

impl SimplifyReply {
    fn new(
        lesson: Lesson,
        scene: Option<&Scene>,
        seed: u64,
        language: Language,
        context: &mut Context,
    ) -> Result<Self> {
        let Lesson { exercise, focus, code_rollouts, puzzle_rollouts } = lesson;
        let (domain, solution) = (exercise.task.domain, exercise.solution.clone());
        let synthesis = Synthesis { result: Ok(exercise), code_rollouts, puzzle_rollouts, stop: None };
        let mut exercise = SynthesizeReply::new(synthesis, Engine::default(), seed, language, context)?;
        let of_its_job = SynthesizeRequest {
            level: Some(Level::Easy.into()),
            scene: exercise.scene.clone(),
            chore: exercise.chore.clone(),
            ..SynthesizeRequest::new(domain.into(), solution.short_form())
        };
        // No sketch asks for a function that is given.
        let spec = match solution.given_calls().next() {
            Some(_) => SynthesizeRequest { sketch: None, concept: Some(exercise.concept), ..of_its_job },
            None => SynthesizeRequest {
                allowed_blocks: exercise.task.allowed_blocks.clone(),
                allowed_conditions: exercise.task.allowed_conditions.clone(),
                ..of_its_job
            },
        };
        exercise.scene = exercise.scene.or(scene.map(Into::into));
        Ok(Self { exercise, focus: focus.into(), spec, misconception: None, message: None })
    }
}

fn out_of_time(_: Stop) -> Error {
    let detail = "the deadline passed before a simpler task was found; set a later deadline_ms";
    Error::new(ErrorCode::NoTaskFound, detail).stopped(Stopped::Deadline)
}

fn nothing_simpler() -> Error {
    Error::new(ErrorCode::NothingSimpler, "no simpler task can be made with this toolbox; practise this task itself")
}

//! `POST /run`: runs a student's program, for a platform to animate and explain.

mod message;
mod trace;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{Code, TaskJson};
use super::{Result, any_case};
use crate::api::Work;
use crate::blocks::{Bytecode, GoalRule, Outcome, Program, Statement, Task};
use crate::messages::Language;
use trace::Trace;

/// Enough to show a loop going round. The whole of an endless run could be half a megabyte.
const STEPS_SHOWN_IF_ENDLESS: usize = 200;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RunRequest {
    pub task: TaskJson,
    pub code: Code,
    #[serde(default, deserialize_with = "any_case")]
    pub goal_rule: Option<GoalRuleJson>,
}

/// `end` (the default): the program must end on the goal. `touch`: reaching the goal is enough.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = GoalRule)]
pub enum GoalRuleJson {
    End,
    Touch,
}

#[derive(Serialize, ToSchema)]
pub struct RunReply {
    /// Whether the program solves every grid, within the limits or not.
    pub solved: bool,
    /// That of the first grid that is not solved.
    pub outcome: RunOutcome,
    /// Whether the program keeps to the task's blocks, conditions and `max_blocks`.
    pub within_limits: bool,
    pub blocks: usize,
    /// Plain text for the student.
    pub message: String,
    pub grids: Vec<GridRun>,
}

/// `incomplete` is a program with holes, which cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunOutcome {
    Solved,
    Crashed,
    WrongResult,
    Endless,
    Incomplete,
}

#[derive(Serialize, ToSchema)]
pub struct GridRun {
    pub outcome: RunOutcome,
    /// One for each action that succeeded. Of an endless run, at most the first 200.
    pub steps: Vec<Step>,
    /// The pre-order index of the action that crashed, the loop that never ends, or the first hole.
    pub failed_block: Option<usize>,
}

/// The avatar after an action.
#[derive(Serialize, ToSchema)]
pub struct Step {
    /// The action's pre-order index.
    pub block: u8,
    pub row: u8,
    pub col: u8,
    /// `north`, `east`, `south` or `west`.
    pub facing: &'static str,
    /// The markers on the avatar's cell.
    pub markers: u8,
}

pub fn run(request: RunRequest, _: Language) -> Result<Work<RunReply>> {
    let task = request.task.read()?;
    let program = request.code.read(task.domain, "code")?;
    let rule = match request.goal_rule {
        None | Some(GoalRuleJson::End) => GoalRule::End,
        Some(GoalRuleJson::Touch) => GoalRule::Touch,
    };
    Ok(Work::Done(run_program(&task, &program, rule)))
}

pub fn run_program(task: &Task, program: &Program, rule: GoalRule) -> RunReply {
    let statements: Vec<&Statement> = program.statements().collect();
    let (message, grids): (_, Vec<_>) = match Bytecode::compile(program) {
        Some(code) => {
            let traces: Vec<_> = task.grids.iter().map(|grid| Trace::of(&code, &statements, grid, rule)).collect();
            (message::after_run(task, program, &statements, &traces), traces.into_iter().map(GridRun::from).collect())
        }
        None => {
            let hole = statements.iter().position(|statement| match statement.as_construct() {
                Some(construct) => construct.head.is_hole(),
                None => statement.block().is_none(),
            });
            let not_run = |_| GridRun { outcome: RunOutcome::Incomplete, steps: Vec::new(), failed_block: hole };
            (message::unfinished(&statements, hole.unwrap_or(0)), task.grids.iter().map(not_run).collect())
        }
    };
    let failure = grids.iter().map(|grid| grid.outcome).find(|&outcome| outcome != RunOutcome::Solved);
    RunReply {
        solved: failure.is_none(),
        outcome: failure.unwrap_or(RunOutcome::Solved),
        within_limits: task.toolbox.admits(program),
        blocks: program.blocks(),
        message,
        grids,
    }
}

impl From<Trace> for GridRun {
    fn from(Trace { outcome, mut steps, .. }: Trace) -> Self {
        let (outcome, failed_block) = match outcome {
            Outcome::Solved => (RunOutcome::Solved, None),
            Outcome::WrongResult => (RunOutcome::WrongResult, None),
            Outcome::Crashed { block, .. } => (RunOutcome::Crashed, Some(block)),
            Outcome::Endless { block } => {
                steps.truncate(STEPS_SHOWN_IF_ENDLESS);
                (RunOutcome::Endless, Some(block))
            }
        };
        Self { outcome, steps, failed_block }
    }
}

//! `POST /run`: runs a student's program, for a platform to animate and explain.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{Code, Decimal, DomainJson, GridJson, MessageJson, Side, TaskJson, TurtleJson, with_hidden};
use super::{DeadlineMs, Handling, LanguageTag, Result, any_case};
use crate::blocks::turtle::{Drawing, Figure, Mismatch, Movement, Turtle};
use crate::blocks::{Bytecode, Crash, GoalRule, Outcome, Task};
use crate::messages::Language;
use crate::tutor::{self, Attempt, Trace, verdict};

/// Enough to show a loop going round. The whole of an endless run could be half a megabyte.
const STEPS_SHOWN_IF_ENDLESS: usize = 200;
/// The grids share these equally, which keeps a reply under 4 MB. Four grids never need more.
const STEPS_SHOWN_IN_ALL: usize = 40_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RunRequest {
    pub task: TaskJson,
    pub code: Code,
    /// Only `passed` says anything about them.
    pub hidden_grids: Option<Vec<GridJson>>,
    #[serde(default, deserialize_with = "any_case")]
    pub goal_rule: Option<GoalRuleJson>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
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
    pub domain: DomainJson,
    /// Whether the program solves every grid, within the limits or not.
    pub solved: bool,
    /// Whether it is solved, within limits, and right on the hidden grids too.
    pub passed: bool,
    /// That of the first grid that is not solved.
    pub outcome: RunOutcome,
    /// Whether the program keeps to the task's blocks, conditions and limits, and does not recurse.
    pub within_limits: bool,
    pub blocks: usize,
    #[serde(flatten)]
    pub message: MessageJson,
    pub grids: Vec<GridRun>,
    /// Turtle only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing: Option<DrawingRun>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct DrawingRun {
    /// One for each action. Of an endless run, the first 200.
    pub steps: Vec<TurtleStep>,
    /// The index of the first step that draws off the figure.
    #[schema(required)]
    pub stray_step: Option<usize>,
    /// Where no step does, a part of the figure that was not drawn, as `[x1, y1, x2, y2]`.
    #[schema(required)]
    pub missing: Option<[Decimal; 4]>,
    /// The pre-order index of the stray step's action, the block at which the run took too long, or the first hole.
    #[schema(required)]
    pub failed_block: Option<usize>,
    /// Its line, from 1, in Python.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_line: Option<usize>,
}

/// The turtle after an action.
#[derive(Serialize, ToSchema)]
pub struct TurtleStep {
    /// The action's pre-order index.
    pub block: usize,
    pub x: Decimal,
    pub y: Decimal,
    pub heading: Decimal,
    /// Whether it drew a line from where it was before.
    pub draws: bool,
    /// The action's line, from 1, in Python.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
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

#[derive(Clone, Serialize, ToSchema)]
pub struct GridRun {
    pub outcome: RunOutcome,
    /// One for each action that succeeded. Of an endless run, at most the first 200.
    pub steps: Vec<Step>,
    /// The steps past this grid's share of 40,000. The first grid that fails loses none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps_left_out: Option<usize>,
    /// The pre-order index of the action that crashed, the loop that never ends, or the first hole.
    #[schema(required)]
    pub failed_block: Option<usize>,
    /// Its line, from 1, in Python or JavaScript.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<CrashJson>,
}

/// `empty` is a cell with nothing left to take, and `wrong_kind` one that is bare or holds something else.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Crash)]
pub enum CrashJson {
    Wall,
    Empty,
    WrongKind,
    Full,
    EmptyBag,
}

/// The avatar after an action.
#[derive(Clone, Serialize, ToSchema)]
pub struct Step {
    /// The action's pre-order index.
    pub block: u8,
    pub row: u8,
    pub col: u8,
    pub facing: Side,
    /// The amount on the avatar's cell, of whatever the world has. Below 0 in a hole.
    pub markers: i16,
    /// The markers in the bag, where the grid has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bag: Option<u32>,
    /// The action's line, from 1, in Python or JavaScript.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

pub fn run(request: RunRequest, language: Language) -> Result<Handling<RunReply>> {
    let task = request.task.read()?;
    let attempt = Attempt::from(&request.code.read_for(&task, "code")?);
    let rule = match request.goal_rule {
        None | Some(GoalRuleJson::End) => GoalRule::End,
        Some(GoalRuleJson::Touch) => GoalRule::Touch,
    };
    let whole = request.hidden_grids.map(|hidden| with_hidden(&task, &hidden)).transpose()?;
    let mut reply = reply(&task, &attempt, rule, language);
    let solves = |whole: Task| Bytecode::compile(&attempt.program).is_some_and(|code| code.solves(&whole, rule));
    reply.passed = reply.passed && whole.is_none_or(solves);
    Ok(Handling::Done(reply))
}

fn reply(task: &Task, attempt: &Attempt, rule: GoalRule, language: Language) -> RunReply {
    if let Some(figure) = &task.figure {
        return drawn_reply(task, figure, attempt, language);
    }
    let mut grids = Vec::with_capacity(task.grids.len());
    let mut failure = None;
    if let Some(code) = Bytecode::compile(&attempt.program) {
        for (index, grid) in task.grids.iter().enumerate() {
            let trace = Trace::of(&attempt.program, &code, grid, rule);
            let fails_first = failure.is_none() && trace.outcome != Outcome::Solved;
            let share = STEPS_SHOWN_IN_ALL / if fails_first { 1 } else { task.grids.len() };
            grids.push(GridRun::new(&trace, attempt, share));
            if fails_first {
                failure = Some(verdict::after_run(task, attempt, Some((index, &trace))));
            }
        }
    } else {
        grids.resize(task.grids.len(), GridRun::without_steps(RunOutcome::Incomplete, verdict::first_hole(attempt)));
        failure = Some(verdict::unfinished(attempt));
    }
    let outcome = grids.iter().map(|grid| grid.outcome).find(|&outcome| outcome != RunOutcome::Solved);
    let within_limits = task.toolbox.admits(&attempt.program);
    RunReply {
        domain: task.domain.into(),
        solved: outcome.is_none(),
        passed: outcome.is_none() && within_limits,
        outcome: outcome.unwrap_or(RunOutcome::Solved),
        within_limits,
        blocks: attempt.program.blocks(),
        message: MessageJson::new(&failure.unwrap_or_else(|| verdict::after_run(task, attempt, None)), language),
        grids,
        drawing: None,
    }
}

fn drawn_reply(task: &Task, figure: &Figure, attempt: &Attempt, language: Language) -> RunReply {
    let (outcome, message, run) = match Bytecode::compile(&attempt.program).map(|code| code.draw(figure.start)) {
        None => {
            let run = DrawingRun { failed_block: verdict::first_hole(attempt), ..DrawingRun::default() };
            (RunOutcome::Incomplete, verdict::unfinished(attempt), run)
        }
        Some(drawing) => {
            let mismatch = drawing.mismatch(figure);
            let outcome = match mismatch {
                None => RunOutcome::Solved,
                Some(Mismatch::Endless { .. }) => RunOutcome::Endless,
                Some(_) => RunOutcome::WrongResult,
            };
            let message = verdict::after_drawing(task, figure, attempt, &drawing, mismatch);
            (outcome, message, DrawingRun::new(&drawing, mismatch, attempt))
        }
    };
    let within_limits = task.toolbox.admits(&attempt.program);
    RunReply {
        domain: task.domain.into(),
        solved: outcome == RunOutcome::Solved,
        passed: outcome == RunOutcome::Solved && within_limits,
        outcome,
        within_limits,
        blocks: attempt.program.blocks(),
        message: MessageJson::new(&message, language),
        grids: Vec::new(),
        drawing: Some(DrawingRun { failed_line: run.failed_block.and_then(|block| attempt.line(block)), ..run }),
    }
}

impl DrawingRun {
    fn new(drawing: &Drawing, mismatch: Option<Mismatch>, attempt: &Attempt) -> Self {
        let step = |movement: &Movement| {
            let Turtle { at, heading } = movement.after;
            let TurtleJson { x, y, heading } =
                Turtle { at: at.rounded(), heading: (heading * 100.0).round() / 100.0 }.into();
            let (block, draws) = (movement.block, movement.stroke().is_some());
            TurtleStep { block, x, y, heading, draws, line: attempt.line(block) }
        };
        let most = if drawing.endless_at.is_some() { STEPS_SHOWN_IF_ENDLESS } else { usize::MAX };
        let run = Self { steps: drawing.movements.iter().take(most).map(step).collect(), ..Self::default() };
        match mismatch {
            None => run,
            Some(Mismatch::Endless { block }) => Self { failed_block: Some(block), ..run },
            Some(Mismatch::Stray { movement, .. }) => {
                Self { stray_step: Some(movement), failed_block: Some(drawing.movements[movement].block), ..run }
            }
            Some(Mismatch::Missing(line)) => Self { missing: Some(line.rounded().numbers().map(Decimal)), ..run },
        }
    }
}

impl GridRun {
    fn without_steps(outcome: RunOutcome, failed_block: Option<usize>) -> Self {
        Self { outcome, steps: Vec::new(), steps_left_out: None, failed_block, failed_line: None, crash: None }
    }

    fn new(trace: &Trace, attempt: &Attempt, most_steps: usize) -> Self {
        let mut steps = &trace.steps[..];
        let run = match trace.outcome {
            Outcome::Solved => Self::without_steps(RunOutcome::Solved, None),
            Outcome::WrongResult => Self::without_steps(RunOutcome::WrongResult, None),
            Outcome::Crashed { block, crash } => {
                Self { crash: Some(crash.into()), ..Self::without_steps(RunOutcome::Crashed, Some(block)) }
            }
            Outcome::Endless { block } => {
                steps = &steps[..steps.len().min(STEPS_SHOWN_IF_ENDLESS)];
                Self::without_steps(RunOutcome::Endless, Some(block))
            }
        };
        Self {
            steps: steps.iter().take(most_steps).map(|step| Step::new(step, attempt)).collect(),
            steps_left_out: (steps.len() > most_steps).then(|| steps.len() - most_steps),
            failed_line: run.failed_block.and_then(|block| attempt.line(block)),
            ..run
        }
    }
}

impl Step {
    fn new(step: &tutor::TracedAction, attempt: &Attempt) -> Self {
        Self {
            block: step.block as u8,
            row: step.pose.cell.row() as u8,
            col: step.pose.cell.col() as u8,
            facing: step.pose.facing.into(),
            markers: step.amount,
            bag: step.bag,
            line: attempt.line(step.block),
        }
    }
}

impl From<Crash> for CrashJson {
    fn from(crash: Crash) -> Self {
        match crash {
            Crash::Wall => Self::Wall,
            Crash::Empty => Self::Empty,
            Crash::WrongKind => Self::WrongKind,
            Crash::Full => Self::Full,
            Crash::EmptyBag => Self::EmptyBag,
        }
    }
}

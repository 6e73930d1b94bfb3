//! A task with its solution and all that is known about it.

use itertools::Itertools;

use super::catalog::Job;
use crate::blocks::difficulty::difficulty;
use crate::blocks::fingerprint::fingerprint;
use crate::blocks::flaws::flaws;
use crate::blocks::score::{Assessment, assess};
use crate::blocks::validity::Invalid;
use crate::blocks::{Action, Block, Board, Bytecode, Flaw, Grid, Program, Setup, Target, Task};
use crate::budget::{Budget, Stop};
use crate::messages::Message;
use crate::prove::Proof;

#[derive(Clone, Debug)]
pub struct Exercise {
    /// Without its statement, which takes words only at the edge.
    pub task: Task,
    pub solution: Program,
    /// More grids of the same job, for grading.
    pub hidden: Vec<Grid>,
    /// With the count of its chore.
    pub job: Option<(&'static Job, u32)>,
    /// The statement of a figure.
    pub wording: Option<Message>,
    pub assessment: Assessment,
    /// Without those that the layout fixes or the job calls for.
    pub flaws: Vec<Flaw>,
    pub proof: Proof,
    pub fingerprint: u64,
}

/// Why a candidate gave no exercise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rejection {
    Invalid(Invalid),
    /// It has a flaw that was not foreseen.
    Flawed(Flaw),
    /// Its grids do not differ in what a `While` counts.
    SameGrids,
    Excluded,
    /// It is not what the caller wants, for this reason.
    Unsuited(String),
    /// This rival survived every repair.
    Refuted(Program),
    /// The proof ran out of work.
    Unproved,
}

pub type Verdict = Result<Exercise, Rejection>;

impl Exercise {
    /// Checks a task with the plain interpreter. The result is valid, and has no proof yet.
    ///
    /// # Panics
    /// If the setup is no task, or the solution has holes.
    pub fn examine(
        setup: Setup,
        solution: &Program,
        job: Option<(&'static Job, u32)>,
        layout: Option<&Board>,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        budget.spend(500 * setup.grids.len() as u64)?;
        let task = setup.check().expect("its parts come from checked ones");
        let code = Bytecode::compile(solution).expect("a solution has no holes");
        let Ok(assessment) = assess(&task, solution, &code, budget) else {
            return budget.poll().map(|()| Err(Rejection::Unproved));
        };
        if let Some(invalid) = assessment.invalid {
            return Ok(Err(Rejection::Invalid(invalid)));
        }
        let mut flaws = flaws(&task, solution, &assessment.routes, layout);
        flaws.retain(|&flaw| flaw != Flaw::Crossing || job.is_none_or(|(job, _)| !job.scene.crosses));
        let (fingerprint, solution) = (fingerprint(&task, &assessment.routes), solution.clone());
        Ok(Ok(Self {
            task,
            solution,
            hidden: Vec::new(),
            job,
            wording: None,
            assessment,
            flaws,
            proof: Proof::UNCHECKED,
            fingerprint,
        }))
    }

    /// The same after a change to its task, unless that brings a new flaw. Only a change to the grids needs a new check.
    pub fn with_task(self, task: Setup, layout: Option<&Board>, budget: &mut Budget) -> Result<Verdict, Stop> {
        if task.grids == self.task.grids {
            return Ok(Ok(Self { task: task.check().expect("limits keep a task sound"), ..self }));
        }
        Ok(Self::examine(task, &self.solution, self.job, layout, budget)?.and_then(|changed| {
            match changed.flaws.iter().find(|flaw| !self.flaws.contains(flaw)) {
                Some(&flaw) => Err(Rejection::Flawed(flaw)),
                None => Ok(Self { proof: self.proof, ..changed }),
            }
        }))
    }

    pub fn difficulty(&self) -> f64 {
        difficulty(&self.solution, &self.assessment.routes)
    }

    /// Says all that is graded.
    pub fn statement(&self) -> Message {
        if let Some(wording) = &self.wording {
            return wording.clone();
        }
        let things =
            self.task.grids.iter().chain(&self.hidden).map(|grid| grid.start.board.things()).max().unwrap_or(0);
        let statement = match self.job {
            Some((job, count)) => job.statement(count, things),
            None => plain_statement(&self.task, &self.solution, things),
        };
        if self.task.grids.len() > 1 { Message::new("on-every-grid").with("task", statement) } else { statement }
    }
}

/// What is graded in a task that is no job. A maze also gets a nudge towards its idea, without naming a block.
fn plain_statement(task: &Task, solution: &Program, things: usize) -> Message {
    let has = |wanted: fn(Block) -> bool| solution.each_construct().any(|construct| wanted(construct.head.block()));
    match &task.grids[0].target {
        Target::Goal(_) => {
            let idea = match (has(Block::is_loop), has(Block::is_conditional), has(|block| block == Block::Define)) {
                _ if task.toolbox.max_blocks.is_none() => "steps",
                (_, _, true) => "part",
                (true, true, _) => "rule",
                (true, false, _) => "pattern",
                (false, true, _) => "choice",
                (false, false, _) => "steps",
            };
            Message::new("reach-the-goal").with("idea", idea).with("blocks", task.toolbox.limit_for(solution))
        }
        Target::End(_, must_match) => {
            Message::new("match-the-end").with("facing", if must_match.facing { "yes" } else { "no" })
        }
        Target::Cleared => match solution.actions().filter_map(Action::work).unique().exactly_one() {
            Ok(work) if task.domain.rules().works.len() > 1 => Message::new("clear-one-kind")
                .with("take", Message::new(format!("take-{}", work.name)).with("things", things)),
            _ => Message::new(format!("clear-{}", task.domain.name())),
        },
    }
}

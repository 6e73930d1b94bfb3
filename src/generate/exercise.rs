//! A task with its solution and all that is known about it.

use itertools::Itertools;

use super::catalog::Job;
use super::figures;
use super::sketch::DEFAULT_NAME;
use super::statement::plain_statement;
use crate::blocks::difficulty::difficulty;
use crate::blocks::fingerprint::fingerprint;
use crate::blocks::flaws::flaws;
use crate::blocks::score::{Assessment, assess};
use crate::blocks::validity::Invalid;
use crate::blocks::{
    Block, Board, Bytecode, Construct, Flaw, Given, Grid, Head, Name, Program, Setup, Statement, Task,
};
use crate::budget::{Budget, Stop};
use crate::messages::{Language, Message};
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
    /// The statement of a figure that one of our recipes gave.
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
        flaws.retain(|&flaw| job.is_none_or(|(job, _)| !job.calls_for(flaw)));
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

    /// With the names that a student who speaks this language would choose for the functions that we named.
    pub fn named_in(self, language: Language) -> Self {
        if self.solution.uses(Block::Call) == 0 && self.task.toolbox.given.is_empty() {
            return self;
        }
        let rename = |name: Name| match self.job {
            Some((job, _)) => job.function_name(name, language),
            None if self.wording.is_some() => figures::function_name(name, language),
            None if name.as_str() == DEFAULT_NAME => {
                Name::new(&language.say(&Message::new("function-unnamed"))).unwrap_or(name)
            }
            None => name,
        };
        let task = self.task.changed(|setup| {
            setup.toolbox.given.iter_mut().for_each(|given| *given = given.renamed(&rename));
            setup.starter.iter_mut().for_each(|starter| *starter = starter.renamed(&rename));
        });
        Self { task: task.expect("names keep a task sound"), solution: self.solution.renamed(&rename), ..self }
    }

    /// With the solution as the starter, but for the body of its function.
    pub fn left_to_finish(self) -> Self {
        let mut starter = self.solution.clone();
        for statement in &mut starter.0 {
            if let Statement::Construct(Construct { head: Head::Define(_), body, .. }) = statement {
                *body = vec![Statement::AnyActions];
            }
        }
        Self { task: self.task.changed(|setup| setup.starter = Some(starter)).expect("any starter will do"), ..self }
    }

    /// Says all that is graded.
    pub fn statement(&self) -> Message {
        let things =
            self.task.grids.iter().chain(&self.hidden).map(|grid| grid.start.board.things()).max().unwrap_or(0);
        let statement = match (self.job, &self.wording) {
            (Some((job, count)), _) => job.statement(count, things),
            (_, Some(wording)) => wording.clone(),
            _ if self.task.figure.is_some() => figures::plain_statement(&self.solution),
            _ => plain_statement(&self.task, &self.solution, &self.assessment.routes, things),
        };
        let frames = [self.about_functions(), (self.task.grids.len() > 1).then(|| Message::new("on-every-grid"))];
        frames.into_iter().flatten().fold(statement, |statement, frame| frame.with("task", statement))
    }

    /// What the student is to do about functions. A maze's own statement says so.
    fn about_functions(&self) -> Option<Message> {
        let called = self.solution.given_calls().map(Given::name).unique().collect_vec();
        match (self.solution.definitions().next(), &self.task.starter) {
            (Some((name, _)), Some(_)) => Some(Message::new("finish-function").with("name", name.as_str())),
            (Some(_), None) => {
                (self.job.is_some() || self.task.figure.is_some()).then(|| Message::new("write-function"))
            }
            (None, _) => {
                let (last, others) = called.split_last()?;
                let message = Message::new("call-functions").with("count", called.len());
                Some(message.with("others", others.iter().join(", ")).with("name", last.as_str()))
            }
        }
    }
}

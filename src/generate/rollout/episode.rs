//! One rollout: a walk on each grid of the task, as a series of questions with two answers.
//!
//! Each answer is tried up to the next test first. Only where both survive is the policy asked.

use super::canvas::Canvas;
use super::features::Outlook;
use super::plan::{Branches, Plan};
use super::stage::{Stage, Starts};
use super::terrain::grid_of;
use super::walk::{Carried, Question, Walk};
use crate::blocks::Grid;
use crate::blocks::flaws::FlawSet;

/// A rollout that ended well.
#[derive(Clone, Debug)]
pub struct Find {
    pub grids: Vec<Grid>,
    /// The mean worth of its grids to the ranking.
    pub worth: f32,
    /// Those that it has, and those that it was allowed.
    pub flaws: FlawSet,
    pub tolerated: FlawSet,
}

impl Find {
    /// Under the paper's ranking, what the task scores if it is valid and its markers change.
    pub fn score(&self) -> f64 {
        f64::from(self.worth).midpoint(1.0)
    }
}

pub struct Episode {
    pub starts: Starts,
    pub walk: Walk,
    pub canvas: Canvas,
    /// Those that are finished, and the sum of their worth.
    pub grids: Vec<Grid>,
    pub worth_sum: f32,
    /// `None` once the rollout is over.
    pub question: Option<Question>,
    /// For a model that is to answer: where finding leads, and where not finding does.
    pub outlooks: Option<[Outlook; 2]>,
    /// Steps taken, trials included.
    pub work: u64,
}

impl Episode {
    /// Runs up to its first open question. `looks_ahead` has each question come with its outlooks.
    pub fn new(starts: Starts, looks_ahead: bool, plan: &Plan, stage: &Stage) -> Self {
        let (walk, canvas, outlooks) = (Walk::default(), stage.blank.clone(), looks_ahead.then(Default::default));
        let mut episode =
            Self { starts, walk, canvas, grids: Vec::new(), worth_sum: 0.0, question: None, outlooks, work: 0 };
        episode.begin_grid(Carried { flaws: plan.flaws, ..Carried::default() }, plan, stage);
        episode.settle(plan, stage);
        episode
    }

    /// Says whether the pending test finds its path or thing.
    pub fn answer(&mut self, finds: bool, plan: &Plan, stage: &Stage) {
        self.question = self.question.and_then(|asked| self.walk.decide(asked, finds, plan, stage, &mut self.canvas));
        self.settle(plan, stage);
    }

    /// Takes the grids of a rollout that is over.
    pub fn take_find(&mut self) -> Option<Find> {
        let ending = self.walk.ending.filter(|_| self.grids.len() == self.starts.len())?;
        let (grids, worth) = (std::mem::take(&mut self.grids), self.worth_sum / self.starts.len() as f32);
        Some(Find { grids, worth, flaws: ending.carried.flaws, tolerated: self.starts[0].tolerated })
    }

    /// The share of the needed branches that were taken: how near a failed rollout came.
    pub fn progress(&self, plan: &Plan) -> f32 {
        let all = Branches::default().short_of(plan.needed);
        1.0 - self.walk.branches.short_of(plan.needed) as f32 / all.max(1) as f32
    }

    fn begin_grid(&mut self, carried: Carried, plan: &Plan, stage: &Stage) {
        self.walk = Walk::begin(self.starts[self.grids.len()], carried, stage, &mut self.canvas);
        self.question = self.walk.advance(plan, stage, &mut self.canvas);
    }

    /// Goes on through settled answers and finished grids, to the next open question or the end.
    fn settle(&mut self, plan: &Plan, stage: &Stage) {
        loop {
            while let Some(question) = self.question {
                let finds = question.settled().unwrap_or_else(|| self.survives(question, true, plan, stage));
                if finds && question.settled().is_none() && self.survives(question, false, plan, stage) {
                    return;
                }
                self.question = self.walk.decide(question, finds, plan, stage, &mut self.canvas);
            }
            self.work += 20 + u64::from(self.walk.cursor.steps());
            let Some(ending) = self.walk.ending else { return };
            self.canvas.rewind(ending.mark);
            self.work += ending.bounds.points().count() as u64;
            let Some(grid) = grid_of(&self.canvas, &self.walk.start, &ending, plan, stage) else { return };
            self.grids.push(grid);
            self.worth_sum += ending.worth;
            if self.grids.len() == self.starts.len() {
                return;
            }
            self.begin_grid(ending.carried, plan, stage);
        }
    }

    /// Takes one answer as far as the next test, and back.
    #[inline]
    fn survives(&mut self, question: Question, finds: bool, plan: &Plan, stage: &Stage) -> bool {
        let (mut trial, mark) = (self.walk, self.canvas.mark());
        let next = trial.decide(question, finds, plan, stage, &mut self.canvas);
        self.work += 3 + u64::from(trial.cursor.steps() - self.walk.cursor.steps());
        let worth = |walk: &Walk| walk.ending.map(|ending| ending.worth);
        let survives = next.is_some() || worth(&trial) > worth(&self.walk);
        if let Some(outlooks) = self.outlooks.as_mut().filter(|_| survives) {
            outlooks[usize::from(!finds)] = Outlook::new(trial, next, &self.canvas, plan.terrain);
        }
        self.canvas.rewind(mark);
        survives
    }
}

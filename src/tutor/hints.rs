//! Three hints that give away more in turn. All three are about one step.

use super::diagnosis::Diagnosis;
use super::figures;
use super::misconception::Misconception::{Other, PlainActions, WrittenOut};
use super::misconception::{Comparison, compare};
use super::passing::{passes, solves};
use super::places::{Heading, Places};
use super::questions::question_on;
use super::steps::{Spot, instruction, spot};
use super::verdict;
use super::words::{Attempt, at_cell, avatar, is_hole};
use crate::blocks::{Breach, Program, Task};
use crate::messages::{Arg, Message};

/// Puts a diagnosis into words.
pub struct Hints<'a> {
    task: &'a Task,
    attempt: &'a Attempt,
    diagnosis: &'a Diagnosis,
    places: Places<'a>,
    spot: Option<Spot>,
}

impl<'a> Hints<'a> {
    pub fn new(task: &'a Task, attempt: &'a Attempt, diagnosis: &'a Diagnosis, heading: Heading<'a>) -> Self {
        let places = Places::new(attempt, heading);
        Self { task, attempt, diagnosis, spot: spot(&places, &diagnosis.step), places }
    }

    /// The faulty block, or the one beside which something is missing. An empty attempt has none.
    pub fn block(&self) -> Option<usize> {
        self.spot.as_ref().map(|spot| spot.block)
    }

    /// A question to think about, where to look, and the step.
    pub fn messages(&self) -> [Message; 3] {
        let question = if self.task.figure.is_some() { figures::reworded(self.question()) } else { self.question() };
        [question, self.pointer(), self.instruction()].map(|hint| hint.with("avatar", avatar(self.task.domain)))
    }

    fn question(&self) -> Message {
        let (program, Diagnosis { next, topic, .. }) = (&self.attempt.program, self.diagnosis);
        let holes = |program: &Program| program.statements().filter(|own| is_hole(own)).count();
        if program.0.is_empty() {
            return Message::new("hint-ask-empty");
        }
        if holes(next) < holes(program) {
            return Message::new("hint-ask-hole");
        }
        let (breach, works) = (self.task.toolbox.breach(program), solves(self.task, program));
        let mends_breach = breach != self.task.toolbox.breach(next);
        let on_counters = self.diagnosis.step.edit().and_then(|edit| figures::question_on(program, &edit));
        let question = match breach {
            _ if let Some(question) = on_counters => question,
            _ if matches!(topic, PlainActions | WrittenOut) => question_on(program, self.diagnosis),
            Some(Breach::Size { .. }) if works && next.blocks() < program.blocks() => Message::new("hint-ask-shorter"),
            Some(Breach::Size { .. } | Breach::EmptyBody(_)) | None => question_on(program, self.diagnosis),
            Some(_) if mends_breach && (works || *topic == Other) => Message::new("hint-ask-toolbox"),
            Some(_) => question_on(program, self.diagnosis),
        };
        match breach.filter(|_| works) {
            Some(breach) => question.framed(Message::new("hint-works-but").with("breach", verdict::breach(breach))),
            None => question,
        }
    }

    fn pointer(&self) -> Message {
        let Some(Spot { block, pointer }) = &self.spot else {
            let start = Message::new("hint-look-start").with("grid", Arg::Index(0));
            let on_grid = self.task.grids.first().map(|grid| at_cell(start, grid.start.avatar.cell));
            return on_grid.unwrap_or_else(|| Message::new("hint-look-turtle"));
        };
        let (pointer, Diagnosis { topic, next, .. }) = (self.places.about(pointer.clone(), *block), self.diagnosis);
        if let Some(figure) = self.task.figure.as_ref().filter(|_| !matches!(topic, PlainActions | WrittenOut)) {
            return figures::watch(figure, &self.attempt.program, next).into_iter().fold(pointer, Message::framed);
        }
        // The cell is where the step first makes a difference, and so is about this mistake and no other.
        let differs = |Comparison { done, wanted, .. }: &Comparison| !done.actions().eq(wanted.actions());
        let first_difference = compare(self.task, &self.attempt.program, next).find(differs);
        let Some(Comparison { index, done, wanted, .. }) =
            first_difference.filter(|_| !matches!(topic, PlainActions | WrittenOut))
        else {
            return pointer;
        };
        let watch = Message::new(if self.task.grids.len() == 1 { "hint-watch" } else { "hint-watch-on-grid" });
        let watch = watch.with("grid", Arg::Index(index)).with("avatar", avatar(self.task.domain));
        pointer.framed(at_cell(watch, done.pose_after(done.agreement(&wanted)).cell))
    }

    fn instruction(&self) -> Message {
        let Diagnosis { step, next, .. } = self.diagnosis;
        let instruction =
            self.block().into_iter().fold(instruction(&self.places, step), |own, block| self.places.about(own, block));
        if passes(self.task, next) { instruction } else { instruction.framed(Message::new("hint-more-to-do")) }
    }
}

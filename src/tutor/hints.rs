//! Three hints that give away more in turn.

use super::diagnosis::Diagnosis;
use super::misconception::Misconception::{self, LoopCount, MisplacedBlock, MoveCount, NoLoop, Other, PlainActions};
use super::misconception::{Comparison, compare};
use super::passing::solves;
use super::places::{Gap, Heading, Places, owner};
use super::verdict;
use super::words::{Attempt, at_cell, avatar, bare, is_hole};
use crate::blocks::edits::{Edit, Place};
use crate::blocks::program::actions_in;
use crate::blocks::{Action, Block, Breach, Head, Statement, Task};
use crate::messages::{Arg, Message};

/// Puts a diagnosis into words.
pub struct Hints<'a> {
    task: &'a Task,
    attempt: &'a Attempt,
    diagnosis: &'a Diagnosis,
    places: Places<'a>,
}

impl<'a> Hints<'a> {
    pub fn new(task: &'a Task, attempt: &'a Attempt, diagnosis: &'a Diagnosis, heading: Heading<'a>) -> Self {
        Self { task, attempt, diagnosis, places: Places::new(attempt, heading) }
    }

    /// The faulty block, or the one beside which something is missing. An empty attempt has none.
    pub fn block(&self) -> Option<usize> {
        match self.missing_at().map(|place| self.places.gap(place)) {
            None => self.places.block_at(self.diagnosis.edit.at()),
            Some(Gap::After(block) | Gap::FirstIn(block) | Gap::FirstInElse(block)) => Some(block),
            Some(Gap::Start) => (!self.places.sites.is_empty()).then_some(0),
        }
    }

    /// A question to think about, where to look, and the edit.
    pub fn messages(&self) -> [Message; 3] {
        [self.question(), self.pointer(), self.instruction()].map(|hint| hint.with("avatar", avatar(self.task.domain)))
    }

    fn question(&self) -> Message {
        let (program, misconception) = (&self.attempt.program, self.diagnosis.topic);
        if program.0.is_empty() {
            return Message::new("hint-ask-empty");
        }
        if program.has_holes() {
            return Message::new("hint-ask-hole");
        }
        let works = solves(self.task, program);
        let question = match (self.task.toolbox.breach(program), misconception) {
            (Some(Breach::Size { .. }), PlainActions | NoLoop) if works => question_about(PlainActions),
            (Some(Breach::Size { .. }), _) if works => Message::new("hint-ask-shorter"),
            (Some(Breach::Size { .. }) | None, _) => self.question_on_the_edit(),
            (Some(_), _) if works || misconception == Other => Message::new("hint-ask-toolbox"),
            (Some(_), _) => self.question_on_the_edit(),
        };
        match self.task.toolbox.breach(program).filter(|_| works) {
            Some(breach) => question.framed(Message::new("hint-works-but").with("breach", verdict::breach(breach))),
            None => question,
        }
    }

    /// The questions on counts ask the student to count, which is no help where a loop needs no count or never moves.
    fn question_on_the_edit(&self) -> Message {
        let Diagnosis { topic, ref edit, .. } = *self.diagnosis;
        let body = self.attempt.program.bodies().nth(edit.at().body).expect("the edit is for the attempt");
        let is_in_loop = owner(&self.places.sites, edit.at().body)
            .is_some_and(|block| self.attempt.statement(block).block().is_some_and(Block::is_loop));
        let stands_still = !actions_in(body).any(Action::is_move);
        match (topic, edit) {
            (LoopCount, Edit::ChangeHead { head, .. }) if head.count().is_none() => Message::new("hint-ask-no-count"),
            (MoveCount, Edit::Add { .. }) if is_in_loop && stands_still => Message::new("hint-ask-no-move"),
            _ => question_about(topic),
        }
    }

    fn pointer(&self) -> Message {
        let Some(block) = self.block() else {
            return at_cell(
                Message::new("hint-look-start").with("grid", Arg::Index(0)),
                self.task.grids[0].start.avatar.cell,
            );
        };
        let pointer = match (self.missing_at(), self.wrapped()) {
            (Some(place), _) => Message::new("hint-look-gap").with("gap", self.places.gap_phrase(place)),
            (_, Some(span)) => Message::new("hint-look-at").with("place", span),
            _ => Message::new("hint-look-at").with("place", self.places.place(block)),
        };
        let pointer = self.places.about(pointer, block);
        let Some(Comparison { index, done, wanted, .. }) =
            compare(self.task, &self.attempt.program, &self.diagnosis.repair.target).next()
        else {
            return pointer;
        };
        let watch = Message::new(if self.task.grids.len() == 1 { "hint-watch" } else { "hint-watch-on-grid" });
        let watch = watch.with("grid", Arg::Index(index)).with("avatar", avatar(self.task.domain));
        pointer.framed(at_cell(watch, done.pose_after(done.agreement(&wanted)).cell))
    }

    fn instruction(&self) -> Message {
        let Diagnosis { edit, repair, .. } = self.diagnosis;
        let old = self.places.block_at(edit.at()).filter(|_| self.missing_at().is_none());
        let instruction = match *edit {
            Edit::Add { at, ref leaf } => self.addition(leaf, at),
            Edit::Wrap { at, head, body: 0, otherwise: 0 } => self.addition(&bare(head), at),
            Edit::Remove { .. } => Message::new("hint-remove"),
            Edit::Replace { ref leaf, .. } => {
                let fills = old.is_some_and(|old| is_hole(self.places.sites[old].statement));
                Message::new(if fills { "hint-fill" } else { "hint-replace" }).with("new", self.places.spell(leaf))
            }
            Edit::Move { at, to } => Message::new("hint-move").with("gap", self.places.destination(at, to)),
            Edit::ChangeHead { at, head, adopts } => self.head_change(at, head, adopts),
            Edit::SwapBranches { .. } => Message::new("hint-swap"),
            Edit::Wrap { at, head, body, otherwise } => self.wrapping(at, head, body, otherwise),
            Edit::Unwrap { .. } => {
                let is_empty = old.is_some_and(|old| self.places.sites[old].end == old + 1);
                Message::new(match self.diagnosis.topic {
                    _ if is_empty => "hint-remove",
                    MisplacedBlock => "hint-unwrap-for-now",
                    _ => "hint-unwrap",
                })
            }
        };
        let instruction = old.into_iter().fold(instruction, |instruction, old| self.places.naming(instruction, old));
        let instruction =
            self.block().into_iter().fold(instruction, |instruction, block| self.places.about(instruction, block));
        if repair.edits > 1 { instruction.framed(Message::new("hint-more-to-do")) } else { instruction }
    }

    fn addition(&self, statement: &Statement, at: Place) -> Message {
        let id = if self.places.sites.is_empty() { "hint-begin" } else { "hint-add" };
        Message::new(id).with("new", self.places.spell(statement)).with("gap", self.places.gap_phrase(at))
    }

    fn head_change(&self, at: Place, head: Head, adopts: usize) -> Message {
        let old = self.places.block_at(at).and_then(|block| self.places.sites[block].statement.as_construct());
        let old = old.expect("the edit is for a construct");
        let message = match (old.head.block() == Block::IfElse, head.block() == Block::IfElse) {
            (false, true) if adopts > 0 => Message::new("hint-change-adopt")
                .with("otherwise", self.places.span(Place { index: at.index + 1, ..at }, adopts)),
            (true, false) if !old.otherwise.is_empty() => Message::new("hint-change-release"),
            _ => Message::new("hint-change"),
        };
        message.with("new", self.places.spell(&bare(head)))
    }

    fn wrapping(&self, at: Place, head: Head, body: usize, otherwise: usize) -> Message {
        let second = || self.places.span(Place { index: at.index + body, ..at }, otherwise);
        let message = match (body, otherwise) {
            (0, _) => Message::new("hint-wrap-else").with("otherwise", second()),
            (_, 0) => Message::new("hint-wrap").with("body", self.places.span(at, body)),
            _ => Message::new("hint-wrap-both").with("body", self.places.span(at, body)).with("otherwise", second()),
        };
        message.with("new", self.places.spell(&bare(head)))
    }

    fn missing_at(&self) -> Option<Place> {
        match self.diagnosis.edit {
            Edit::Add { at, .. } | Edit::Wrap { at, body: 0, otherwise: 0, .. } => Some(at),
            _ => None,
        }
    }

    fn wrapped(&self) -> Option<Message> {
        let Edit::Wrap { at, body, otherwise, .. } = self.diagnosis.edit else { return None };
        (body + otherwise > 0).then(|| self.places.span(at, body + otherwise))
    }
}

/// It needs the argument `avatar`.
pub(super) fn question_about(misconception: Misconception) -> Message {
    Message::new(format!("hint-ask-{}", misconception.name().replace('_', "-")))
}

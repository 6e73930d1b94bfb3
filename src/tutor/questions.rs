//! The first hint: a question that leads to the same step as the other two.

use super::diagnosis::Diagnosis;
use super::misconception::Misconception::{self, *};
use super::places::owner;
use super::steps::{Link, Step, body_of, holders};
use super::words::empty_bodies;
use crate::blocks::edits::{Edit, Place};
use crate::blocks::program::actions_in;
use crate::blocks::{Action, Block, Head, Program, Statement};
use crate::messages::Message;

/// It needs the argument `avatar`.
pub fn question_about(misconception: Misconception) -> Message {
    Message::new(format!("hint-ask-{}", misconception.name().replace('_', "-")))
}

/// A mistake's own question, unless the step calls for a closer one. It needs the argument `avatar`.
pub fn question_on(attempt: &Program, diagnosis: &Diagnosis) -> Message {
    let Diagnosis { topic, step, next, .. } = diagnosis;
    let closer = match step {
        _ if matches!(topic, NeverCalled | SameBranches) => None,
        _ if empty_bodies(next) < empty_bodies(attempt) && next.constructs() == attempt.constructs() => {
            Some("empty-body")
        }
        _ if attempt.recurses() && !next.recurses() => Some("recursion"),
        Step::Both(first, second, Link::Room | Link::Kind | Link::Exchange) => {
            on_step(&first.applied_to(attempt), second, *topic)
        }
        _ => on_step(attempt, step, *topic),
    };
    closer.map_or_else(|| question_about(*topic), |id| Message::new(format!("hint-ask-{id}")))
}

fn on_step(program: &Program, step: &Step, topic: Misconception) -> Option<&'static str> {
    match step {
        Step::Fold { lacks_test, .. } => lacks_test.then_some("rule"),
        Step::Extract { defines: Some(_), .. } => Some("function"),
        Step::Extract { .. } => Some("use-function"),
        Step::Absorb { .. } => Some("absorb"),
        Step::Splice { span, leaves } if span.length > 0 && !leaves.is_empty() => Some("use-function"),
        Step::Splice { leaves, .. } if leaves.is_empty() && topic == Other => Some("spare"),
        Step::Carry { span, to } => on_move(program, span.at, *to),
        _ if step.regroups() => Some("groups"),
        Step::Both(Edit::Move { at, to }, ..) => on_move(program, *at, *to).filter(|_| topic == MisplacedBlock),
        Step::Both(first, ..) if topic != MisplacedBlock => on_edit(program, first, topic),
        _ => on_edit(program, &step.edit()?, topic),
    }
}

fn on_move(program: &Program, from: Place, to: Place) -> Option<&'static str> {
    let [left, entered] = [from, to].map(|place| holders(&program.sites(), place));
    Some(match (left.get(entered.len()).map(|own| own.block()), entered.get(left.len()).map(|own| own.block())) {
        _ if from.body == to.body => "order",
        (Some(kind), _) if kind.is_loop() => "out-of-loop",
        (_, Some(kind)) if kind.is_loop() => "into-loop",
        (Some(Block::Define), _) | (_, Some(Block::Define)) => "in-function",
        _ => return None,
    })
}

fn on_edit(program: &Program, edit: &Edit, topic: Misconception) -> Option<&'static str> {
    let (body, sites) = (body_of(program, edit.at()), program.sites());
    let old = body.get(edit.at().index);
    let is_in_loop = |at: Place| {
        owner(&sites, at.body).is_some_and(|block| sites[block].statement.block().is_some_and(Block::is_loop))
    };
    let is_work = |statement: &Statement| statement.as_action().is_some_and(Action::is_work);
    let is_call = |statement: &Statement| statement.block() == Some(Block::Call);
    let is_route = program.statements().all(|own| own.as_action().is_some());
    let lengthens =
        |at: Place| actions_in(&body[at.index.saturating_sub(1)..body.len().min(at.index + 1)]).any(Action::is_move);
    Some(match (edit, old.and_then(Statement::block)) {
        (Edit::Add { leaf, .. } | Edit::Replace { leaf, .. }, _) if is_call(leaf) && topic != StopsShort => "call",
        (Edit::Add { at, .. }, _)
            if topic == MoveCount && is_in_loop(*at) && !actions_in(body).any(Action::is_move) =>
        {
            "no-move"
        }
        (Edit::Add { at, .. }, _) if topic == MoveCount && !(is_route && lengthens(*at)) => "missing-move",
        (Edit::Replace { leaf, .. }, _) if is_work(leaf) && old.is_some_and(is_work) => "which-work",
        (Edit::Remove { .. }, _) if topic == Other || topic == MoveCount && !is_route => "spare",
        (Edit::Move { at, to }, _) if topic != MoveCount => on_move(program, *at, *to)?,
        (Edit::Unwrap { .. }, Some(Block::If | Block::IfElse)) => "spare-test",
        (Edit::Unwrap { .. }, Some(kind)) if kind.is_loop() => "once",
        (Edit::Wrap { head: Head::Define(_), .. }, _) => "function",
        (Edit::ChangeHead { head, .. }, Some(old)) => match (old, head.block()) {
            (Block::Repeat, Block::While | Block::RepeatUntil) => "no-count",
            (Block::If, Block::IfElse) => "else",
            (Block::IfElse, Block::If) => "no-else",
            (old, new) if old.is_loop() && new.is_conditional() => "once",
            (Block::While | Block::RepeatUntil, Block::Repeat) => "loop-count",
            (Block::While | Block::RepeatUntil, _) if topic != LeftRight => "when-to-stop",
            _ if topic == WrongRoute => "wrong-condition",
            _ => return None,
        },
        _ => return None,
    })
}

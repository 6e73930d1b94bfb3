//! What the tutor says differently of a figure: the names of its mistakes, the questions, and the line to watch.

use super::misconception::Misconception::{self, *};
use super::steps::body_of;
use super::verdict::region;
use crate::blocks::edits::Edit;
use crate::blocks::turtle::{Drawing, Figure, Mismatch};
use crate::blocks::{Amount, Bytecode, Head, Program, Statement};
use crate::messages::{Arg, Message};

/// The questions that speak of grids or steps. Each has a twin for figures, whose id starts with `hint-draw-`.
const REWORDED: [&str; 11] = [
    "stops-short",
    "move-count",
    "missing-move",
    "no-move",
    "loop-count",
    "missing-action",
    "empty",
    "hole",
    "rule",
    "once",
    "out-of-loop",
];

pub fn reworded(mut question: Message) -> Message {
    if let Some(topic) = question.id.strip_prefix("hint-ask-").filter(|topic| REWORDED.contains(topic)) {
        question.id = format!("hint-draw-{topic}").into();
    }
    question
}

pub fn drawing(figure: &Figure, program: &Program) -> Option<Drawing> {
    Some(Bytecode::compile(program)?.draw(figure.start))
}

/// The mistake that one edit mends, where it is about the turtle's own blocks.
pub fn behind(figure: &Figure, attempt: &Program, edit: &Edit) -> Option<Misconception> {
    let old = body_of(attempt, edit.at()).get(edit.at().index);
    let only_lacks_lines =
        || drawing(figure, attempt).is_some_and(|own| matches!(own.mismatch(figure), Some(Mismatch::Missing(_))));
    Some(match (edit, old) {
        (&Edit::Replace { leaf: Statement::Draw(pen, amount), .. }, Some(&Statement::Draw(was, written))) => {
            match (was.is_turn(), pen.is_turn(), written, amount) {
                (true, true, ..) if written == amount => LeftRight,
                (true, true, Amount::Number(a), Amount::Number(b)) if a.value() + b.value() == 180.0 => InnerAngle,
                (true, true, ..) => WrongAngle,
                (false, false, ..) if pen == was => WrongLength,
                (false, false, ..) => WrongMove,
                (false, true, ..) => MissingTurn,
                (true, false, ..) => ExtraTurns,
            }
        }
        (Edit::Add { at, .. }, None) if at.body == 0 && only_lacks_lines() => StopsShort,
        (Edit::Add { leaf: Statement::Draw(pen, _), .. }, _) => {
            if pen.is_turn() {
                MissingTurn
            } else {
                MoveCount
            }
        }
        (Edit::Remove { .. }, Some(Statement::Draw(pen, _))) => {
            if pen.is_turn() {
                ExtraTurns
            } else {
                MoveCount
            }
        }
        (Edit::ChangeHead { head: Head::For(..) | Head::RepeatBy(_), .. }, _) => LoopCount,
        _ => return None,
    })
}

/// A closer question than that of the edit's mistake, if there is one.
pub fn question_on(attempt: &Program, edit: &Edit) -> Option<Message> {
    let id = match (edit, body_of(attempt, edit.at()).get(edit.at().index)) {
        (Edit::Replace { leaf, .. }, Some(old)) if leaf.variable().is_some() && old.block() == leaf.block() => {
            "growing"
        }
        (Edit::ChangeHead { head: Head::For(..), .. }, Some(old)) if old.as_construct()?.head.variable().is_some() => {
            "counter"
        }
        (Edit::ChangeHead { head: Head::For(..), .. } | Edit::Wrap { head: Head::For(..), .. }, _) => "growing",
        _ => return None,
    };
    Some(Message::new(format!("hint-draw-{id}")))
}

/// How many lines the two programs draw alike, from the start.
pub fn agreement(figure: &Figure, program: &Program, other: &Program) -> usize {
    let Some((own, other)) = drawing(figure, program).zip(drawing(figure, other)) else { return 0 };
    own.strokes().zip(other.strokes()).take_while(|(own, other)| own.rounded() == other.rounded()).count()
}

/// A frame that points at the first line that the step changes.
pub fn watch(figure: &Figure, attempt: &Program, next: &Program) -> Option<Message> {
    let (alike, drawn) = (agreement(figure, attempt, next), drawing(figure, attempt)?);
    let wanted = drawing(figure, next)?.strokes().nth(alike);
    Some(match (drawn.strokes().nth(alike), wanted) {
        (Some(_), _) => Message::new("hint-watch-line").with("stroke", Arg::Index(alike)),
        (None, line) => Message::new("hint-watch-missing").with("where", region(figure, line?)),
    })
}

//! Which tasks a student with a misconception fails. A made solution has no idle block, so it is enough to look at that.

use itertools::Itertools;

use super::Misconception::{self, *};
use crate::blocks::program::actions_in;
use crate::blocks::turtle::{Figure, Point, Turtle};
use crate::blocks::{Action, Amount, Block, Bytecode, Number, Program, Statement};

pub fn brings_out(misconception: Misconception, solution: &Program) -> bool {
    let uses = |block| solution.uses(block) > 0;
    let mut angles = solution.statements().filter_map(|statement| match statement {
        Statement::Draw(pen, amount) if pen.is_turn() => Some(amount),
        _ => None,
    });
    match misconception {
        LeftRight if angles.next().is_some() => is_lopsided(&solution.written_out()).unwrap_or(false),
        LeftRight | MissingTurn | ExtraTurns | WrongRoute | Guessing => turns_aside(solution),
        NoLoop | PlainActions | WrittenOut => solution.has_loop(),
        LoopCount => uses(Block::Repeat),
        IfForWhile => uses(Block::While),
        WrongCondition => solution.has_conditions(),
        NoConditional => solution.conditionals() > 0,
        UnguardedAction => solution.each_construct().any(|own| own.head.block().is_conditional() && works(&own.body)),
        SameBranches | SwappedBranches => uses(Block::IfElse),
        MissingAction => works(&solution.0),
        // The work is done in a loop, and beside it too.
        Fencepost => {
            let parts = solution.0.iter().filter(|part| works(std::slice::from_ref(part)));
            !parts.map(|part| part.block().is_some_and(Block::is_loop)).all_equal()
        }
        MisplacedBlock => solution.constructs() > 0 && solution.statements().count() > 2,
        NeverCalled => uses(Block::Define),
        // A square's inner angle is its turn too.
        InnerAngle => angles.any(|angle| *angle != Amount::Number(Number::whole(90))),
        WrongAngle | WrongLength | WrongMove => angles.next().is_some(),
        MoveCount => solution.actions().any(Action::is_move),
        StopsShort | Other => true,
    }
}

fn works(body: &[Statement]) -> bool {
    actions_in(body).any(Action::is_work)
}

/// Whether its mirror image draws another figure. That of a ring of rays does not.
fn is_lopsided(program: &Program) -> Option<bool> {
    let start = Turtle { at: Point::default(), heading: 0.0 };
    let figure = Figure::drawn(start, Bytecode::compile(program)?.draw(start).strokes()).ok()?;
    Some(Bytecode::compile(&program.mirrored())?.draw(start).mismatch(&figure).is_some())
}

/// Turning round is the same to the left and to the right.
fn turns_aside(solution: &Program) -> bool {
    solution.bodies().flat_map(|body| body.iter().dedup_with_count()).any(|(count, statement)| match statement {
        Statement::Action(action) => action.is_turn() && count % 2 == 1,
        Statement::Draw(pen, _) => pen.is_turn(),
        _ => false,
    })
}

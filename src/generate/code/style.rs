//! How far a solution is from what a teacher would write, in units of score.

use crate::blocks::{Action, Block, Construct, Head, Program, Sensor, Statement};

/// Course levels mostly have solutions of up to 7 blocks.
const COMFORTABLE_BLOCKS: usize = 7;
/// Plain actions are read one by one, so a few more do no harm.
const COMFORTABLE_ACTIONS: usize = 9;

/// What a solution's length and awkwardness cost it against the score of its task.
pub fn style_cost(program: &Program) -> f64 {
    let blocks = program.blocks();
    let comfortable = if program.constructs() == 0 { COMFORTABLE_ACTIONS } else { COMFORTABLE_BLOCKS };
    0.002 * blocks as f64 + 0.035 * blocks.saturating_sub(comfortable) as f64 + 0.05 * f64::from(awkwardness(program))
}

/// Counts the habits that a teacher would mark. A score of 0 reads naturally.
pub fn awkwardness(program: &Program) -> u32 {
    let ends_in_turn = program.0.last().is_some_and(is_turn);
    u32::from(ends_in_turn) + program.bodies().map(|body| awkwardness_of_body(body)).sum::<u32>()
}

fn awkwardness_of_body(body: &[Statement]) -> u32 {
    let about_turns = body.windows(2).filter(|pair| is_turn(&pair[0]) && pair[0] == pair[1]).count();
    let constructs = body.iter().enumerate().filter_map(|(index, statement)| {
        Some(awkwardness_of_construct(statement.as_construct()?, &body[..index], &body[index + 1..]))
    });
    about_turns as u32 + constructs.sum::<u32>()
}

fn awkwardness_of_construct(construct: &Construct, before: &[Statement], after: &[Statement]) -> u32 {
    let Construct { head, body, otherwise } = construct;
    let conditional = head.block().is_conditional();
    let sensor = head.condition().map(|condition| condition.sensor);
    let negated = head.condition().is_some_and(|condition| condition.negated);
    let (if_sensed, if_not) = if negated { (otherwise, body) } else { (body, otherwise) };
    let first_action = |body: &[Statement]| body.first().and_then(Statement::as_action);
    let first_motion =
        |body: &[Statement]| body.iter().map_while(Statement::as_action).find(|action| !action.is_marker());
    let fitting_motion = match sensor {
        Some(Sensor::Ahead) => Some(Action::Move),
        Some(Sensor::Left) => Some(Action::TurnLeft),
        Some(Sensor::Right) => Some(Action::TurnRight),
        _ => None,
    };
    let opens_with_opposite_turn = |earlier: Option<&Statement>, later: &[Statement]| {
        earlier
            .and_then(Statement::as_action)
            .is_some_and(|turn| turn.is_turn() && first_action(later) == turn.opposite())
    };
    let habits = [
        // `turnLeft If(pathAhead)` asks `pathLeft` the long way round.
        (2, conditional && fitting_motion.is_some() && before.last().is_some_and(is_turn)),
        // A path is found, and the avatar then does something else.
        (2, fitting_motion.is_some() && first_motion(if_sensed).is_some_and(|motion| Some(motion) != fitting_motion)),
        (
            1,
            conditional
                && sensor == Some(Sensor::Marker)
                && !negated
                && first_action(if_sensed) == Some(Action::PutMarker),
        ),
        (1, head.block() == Block::IfElse && negated && sensor != Some(Sensor::Marker)),
        // What both branches share belongs outside them.
        (
            1,
            !if_not.is_empty()
                && !if_sensed.is_empty()
                && (body.first() == otherwise.first() || body.last() == otherwise.last()),
        ),
        // A turn that the next block takes back, across a brace.
        (2, construct.bodies().any(|inner| opens_with_opposite_turn(before.last(), inner))),
        (2, construct.bodies().any(|inner| opens_with_opposite_turn(inner.last(), after))),
        (2, head.block().is_loop() && opens_with_opposite_turn(body.last(), body)),
        // One round written out beside its loop.
        (2, head.block().is_loop() && (before.ends_with(body) || after.starts_with(body))),
        // A loop that saves no block, and a loop around nothing but a loop of its kind.
        (2, *head == Head::Repeat(Some(2)) && body.len() == 1 && body[0].as_action().is_some()),
        (2, body.len() == 1 && body[0].block() == Some(head.block())),
    ];
    habits.iter().map(|&(weight, found)| weight * u32::from(found)).sum()
}

fn is_turn(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_turn)
}

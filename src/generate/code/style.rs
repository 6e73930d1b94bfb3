//! How far a solution is from what a teacher would write, in units of score.

use itertools::Itertools;

use crate::blocks::{Action, Block, Construct, Head, Program, Sensor, Statement};

/// Course levels mostly have solutions of up to 7 blocks.
const COMFORTABLE_BLOCKS: usize = 7;
/// Plain actions are read one by one, so a few more do no harm.
const COMFORTABLE_ACTIONS: usize = 9;

/// Experts' levels score 0.67 to 0.78. Far above that, a route only winds more, and plain code matters more.
const AMPLE_SCORE: f64 = 0.85;

/// What a score is worth, to be weighed against [`style_cost`].
pub fn worth_of_score(score: f64) -> f64 {
    score - 0.6 * (score - AMPLE_SCORE).max(0.0)
}

/// What a solution's length and awkwardness cost it.
pub fn style_cost(program: &Program) -> f64 {
    length_cost(program) + 0.05 * f64::from(awkwardness(program))
}

pub fn length_cost(program: &Program) -> f64 {
    let blocks = program.blocks();
    let (each, comfortable) =
        if program.constructs() == 0 { (0.002, COMFORTABLE_ACTIONS) } else { (0.007, COMFORTABLE_BLOCKS) };
    each * blocks as f64 + 0.03 * blocks.saturating_sub(comfortable) as f64
}

/// Counts the habits that a teacher would mark. A score of 0 reads naturally.
pub fn awkwardness(program: &Program) -> u32 {
    let ends_in_turn = motions(&program.0).next_back().is_some_and(is_turn);
    // Whoever knows loops would write one.
    let spells_out_a_loop = program.each_construct().any(|construct| construct.head.block() == Block::Repeat)
        && program.bodies().any(|body| body.chunk_by(|a, b| a == b).any(|run| run.len() >= 4));
    // The markers have nothing to do with what is being taught.
    let has_marker = |body: &Vec<Statement>| body.iter().filter_map(Statement::as_action).any(Action::is_work);
    let markers_are_an_afterthought = program.each_construct().any(|construct| construct.head.block().is_loop())
        && has_marker(&program.0)
        && !program.bodies().skip(1).any(has_marker);
    u32::from(ends_in_turn)
        + u32::from(markers_are_an_afterthought)
        + u32::from(spells_out_a_loop)
        + program.bodies().map(|body| awkwardness_of_body(body)).sum::<u32>()
}

fn awkwardness_of_body(body: &[Statement]) -> u32 {
    // Markers do not care which way Karel faces, so a marker action between two turns excuses neither.
    let pairs = motions(body).tuple_windows().filter(|(first, second)| is_turn(first) && is_turn(second));
    let wasted_turns: u32 = pairs.map(|(first, second)| if first == second { 1 } else { 4 }).sum();
    let constructs = body.iter().enumerate().filter_map(|(index, statement)| {
        Some(awkwardness_of_construct(statement.as_construct()?, &body[..index], &body[index + 1..]))
    });
    wasted_turns + constructs.sum::<u32>()
}

fn motions(body: &[Statement]) -> impl DoubleEndedIterator<Item = &Statement> {
    body.iter().filter(|statement| !statement.as_action().is_some_and(Action::is_work))
}

fn awkwardness_of_construct(construct: &Construct, before: &[Statement], after: &[Statement]) -> u32 {
    let Construct { head, body, otherwise } = construct;
    let conditional = head.block().is_conditional();
    let sensor = head.condition().map(|condition| condition.sensor);
    let negated = head.condition().is_some_and(|condition| condition.negated);
    let (if_sensed, if_not) = if negated { (otherwise, body) } else { (body, otherwise) };
    let first_action = |body: &[Statement]| body.first().and_then(Statement::as_action);
    let first_motion = |body: &[Statement]| motions(body).next().and_then(Statement::as_action);
    let fitting_motion = match sensor {
        Some(Sensor::Ahead) => Some(Action::Move),
        Some(Sensor::Left) => Some(Action::TurnLeft),
        Some(Sensor::Right) => Some(Action::TurnRight),
        _ => None,
    };
    let takes_back_turn = |earlier: &[Statement], later: &[Statement]| {
        let last = motions(earlier).next_back().and_then(Statement::as_action);
        last.is_some_and(|turn| turn.is_turn() && first_motion(later) == turn.opposite())
    };
    let tests_a_path_here = conditional && fitting_motion.is_some();
    let habits = [
        // `turnLeft If(pathAhead)` asks `pathLeft` the long way round.
        (2, tests_a_path_here && before.last().is_some_and(is_turn)),
        // The same, from one round to the next: a wall follower.
        (2, head.block().is_loop() && body.last().is_some_and(is_turn) && body.first().is_some_and(tests_a_path)),
        (1, tests_a_path_here && construct.bodies().any(|inner| ends_in_blind_turn(inner))),
        // A path is found, and the avatar then does something else.
        (2, fitting_motion.is_some() && first_motion(if_sensed).is_some_and(|motion| Some(motion) != fitting_motion)),
        (1, matches!(sensor, Some(Sensor::Left | Sensor::Right)) && conditional && motions(if_sensed).next().is_none()),
        // A marker is found, and another is put on it.
        (1, conditional && sensor == Some(Sensor::Marker) && first_action(if_sensed) == Some(Action::PutMarker)),
        (1, head.block() == Block::IfElse && negated && sensor != Some(Sensor::Marker)),
        // What both branches share belongs outside them.
        (
            1,
            !if_not.is_empty()
                && !if_sensed.is_empty()
                && (body.first() == otherwise.first() || body.last() == otherwise.last()),
        ),
        // A turn that the next block takes back, across a brace.
        (2, construct.bodies().any(|inner| takes_back_turn(before, inner))),
        (2, construct.bodies().any(|inner| takes_back_turn(inner, after))),
        (3, head.block().is_loop() && takes_back_turn(body, body)),
        // One round written out beside its loop.
        (2, head.block().is_loop() && (before.ends_with(body) || after.starts_with(body))),
        // A loop that saves no block, and a loop around nothing but a loop of its kind.
        (2, *head == Head::Repeat(Some(2)) && body.len() == 1 && body[0].as_action().is_some()),
        (1, *head == Head::Repeat(Some(2))),
        (2, body.len() == 1 && body[0].block() == Some(head.block())),
    ];
    habits.iter().map(|&(weight, found)| weight * u32::from(found)).sum()
}

fn tests_a_path(statement: &Statement) -> bool {
    let head = statement.as_construct().map(|construct| construct.head).filter(|head| head.block().is_conditional());
    head.and_then(Head::condition).is_some_and(|condition| condition.sensor != Sensor::Marker)
}

/// A turn after a move, before any test has looked around the new cell.
fn ends_in_blind_turn(body: &[Statement]) -> bool {
    body.last().is_some_and(is_turn) && body.contains(&Statement::Action(Action::Move))
}

fn is_turn(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_turn)
}

//! How far a solution is from what a teacher would write.

use itertools::Itertools;

use crate::blocks::program::statements_in;
use crate::blocks::worlds::karel::PUT_MARKER;
use crate::blocks::{Action, Block, Construct, Head, Program, Sensor, Statement};

/// Course levels have at most `move move turnLeft` around or between their loops.
const LONGEST_LEAD: usize = 3;

/// Counts the habits that a teacher would mark. A score of 0 reads naturally.
pub fn awkwardness(program: &Program) -> u32 {
    let has_loop = program.has_loop();
    let ends_in_turn = motions(&program.0).next_back().is_some_and(is_turn);
    // Whoever knows loops would write one, and to anyone else a long row of equal blocks is dull.
    let longest_row = if program.uses(Block::Repeat) > 0 { 3 } else { 4 };
    let has_row_over = |body: &[Statement], most| body.chunk_by(|a, b| a == b).any(|row| row.len() > most);
    let spells_out_a_loop = has_row_over(&program.0, 3) || program.bodies().any(|body| has_row_over(body, longest_row));
    // The markers have nothing to do with what is being taught.
    let has_marker = |body: &Vec<Statement>| body.iter().filter_map(Statement::as_action).any(Action::is_work);
    let markers_are_an_afterthought = has_loop && has_marker(&program.0) && !program.bodies().skip(1).any(has_marker);
    let runs = program.0.split(|statement| statement.as_construct().is_some());
    let long_leads: usize = runs.filter(|_| has_loop).map(|run| run.len().saturating_sub(LONGEST_LEAD)).sum();
    u32::from(ends_in_turn)
        + long_leads as u32
        + awkwardness_of_function(program)
        + u32::from(markers_are_an_afterthought)
        + 3 * u32::from(spells_out_a_loop)
        + program.bodies().map(|body| awkwardness_of_body(body)).sum::<u32>()
}

/// A function is a shape that can be seen three times, in places where a loop would not do.
fn awkwardness_of_function(program: &Program) -> u32 {
    let Some((_, body)) = program.definitions().next() else { return 0 };
    let is_call = |statement: &Statement| statement.block() == Some(Block::Call);
    let rows_of_calls = program.0.chunk_by(|a, b| is_call(a) == is_call(b)).filter(|row| is_call(&row[0])).count();
    let is_straight = body.iter().all(is_move);
    let beside = program.0.iter().filter(|statement| statement.as_action().is_some()).count();
    3 * u32::from(program.uses(Block::Call) < 3)
        + 2 * u32::from(rows_of_calls == 1)
        + 2 * u32::from(is_straight)
        + beside.saturating_sub(LONGEST_LEAD) as u32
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
        last.zip(first_motion(later)).is_some_and(|(turn, next)| next.undoes(turn))
    };
    let tests_a_path_here = conditional && fitting_motion.is_some();
    let is_look = |sensor| matches!(sensor, Sensor::Look(_));
    let tests_things = sensor.is_some_and(is_look);
    let turns = body.iter().filter(|statement| is_turn(statement)).count();
    let is_steered = head.block().is_loop() && statements_in(body).any(tests_a_path);
    let is_pattern = head.block().is_loop() && !is_steered && turns > 0;
    let starts_moving = |body: &[Statement]| body.first().is_some_and(is_move);
    let ends_moving = |body: &[Statement]| body.last().is_some_and(is_move);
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
        (1, conditional && tests_things && first_action(if_sensed) == Some(PUT_MARKER)),
        // Things are never secret signs to steer by.
        (4, conditional && tests_things && construct.bodies().any(|inner| motions(inner).next().is_some())),
        // Nor are they signs to stop by, in a loop that also looks for them.
        (4, head.block() == Block::While && tests_things && body.iter().any(|inner| tests(inner, is_look))),
        // No job takes things away and puts them down in one breath.
        (2, body.iter().filter_map(Statement::as_action).array_combinations().any(|[a, b]| a.is_work() && a.undoes(b))),
        (1, head.block() == Block::IfElse && negated && !tests_things),
        // One round of a loop is one thing that can be seen, so no straight stretch runs across its ends.
        (3, is_pattern && starts_moving(body) && (ends_moving(body) || ends_moving(before))),
        (2, is_pattern && ends_moving(body) && starts_moving(after)),
        (3, is_pattern && turns > 2),
        // A pattern is easier to find when it is the whole route.
        (2, is_pattern && before.iter().chain(after).any(is_move)),
        // Counting the cells of one stretch, and not of the next, shows less than a pattern does.
        (
            2,
            head.count().is_some() && turns == 0 && before.iter().chain(after).any(is_move) && body.iter().all(is_move),
        ),
        // Nobody would think of splitting a turn between a loop and the block before it.
        (4, head.block().is_loop() && before.last().is_some_and(is_turn) && body.first().is_some_and(is_turn)),
        // A loop between two walks of its own size is not what the route is about.
        (2, head.block().is_loop() && before.iter().any(is_move) && after.iter().any(is_move)),
        // A loop that is steered needs no help before or behind it.
        (2, is_steered && before.last().into_iter().chain(after.first()).any(|next| next.as_action().is_some())),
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
        (3, *head == Head::Repeat(Some(2))),
        (2, body.len() == 1 && body[0].block() == Some(head.block())),
    ];
    habits.iter().map(|&(weight, found)| weight * u32::from(found)).sum()
}

fn tests_a_path(statement: &Statement) -> bool {
    tests(statement, Sensor::is_path)
}

fn tests(statement: &Statement, is_wanted: fn(Sensor) -> bool) -> bool {
    let head = statement.as_construct().map(|construct| construct.head).filter(|head| head.block().is_conditional());
    head.and_then(Head::condition).is_some_and(|condition| is_wanted(condition.sensor))
}

/// A turn after a move, before any test has looked around the new cell.
fn ends_in_blind_turn(body: &[Statement]) -> bool {
    body.last().is_some_and(is_turn) && body.contains(&Statement::Action(Action::Move))
}

fn is_turn(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_turn)
}

fn is_move(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_move)
}

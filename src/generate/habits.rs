//! The habits in a solution that a teacher would mark. With `--log-level debug`, the service names those of each task it makes.

use itertools::Itertools;

use crate::blocks::program::statements_in;
use crate::blocks::worlds::karel::PUT_MARKER;
use crate::blocks::{Action, Block, Construct, Head, Program, Sensor, Statement};

/// Course levels have at most `move move turnLeft` around or between their loops.
const LONGEST_LEAD: usize = 3;

/// A long row of equal blocks. Whoever knows loops would write one, and to anyone else it is dull.
pub const SPELT_OUT_LOOP: &str = "spelt_out_loop";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    pub name: &'static str,
    /// How much it counts against the solution.
    pub marks: u32,
}

/// A habit's name, its marks, and how often it is found.
type Check<N> = (&'static str, u32, N);

fn note<N: Into<usize>>(found: &mut Vec<Habit>, checks: impl IntoIterator<Item = Check<N>>) {
    let counted = checks.into_iter().map(|(name, marks, times)| Habit { name, marks: marks * times.into() as u32 });
    found.extend(counted.filter(|habit| habit.marks > 0));
}

/// The marks of all habits. A solution with none reads naturally.
pub fn awkwardness(program: &Program) -> u32 {
    habits(program).iter().map(|habit| habit.marks).sum()
}

pub fn habits(program: &Program) -> Vec<Habit> {
    let mut found = Vec::new();
    let has_loop = program.has_loop();
    let ends_in_turn = motions(&program.0).next_back().is_some_and(is_turn);
    let longest_row = if program.uses(Block::Repeat) > 0 { 3 } else { 4 };
    let has_row_over = |body: &[Statement], most| body.chunk_by(|a, b| a == b).any(|row| row.len() > most);
    let spells_out_a_loop = has_row_over(&program.0, 3) || program.bodies().any(|body| has_row_over(body, longest_row));
    let has_marker = |body: &Vec<Statement>| body.iter().filter_map(Statement::as_action).any(Action::is_work);
    let markers_are_an_afterthought = has_loop && has_marker(&program.0) && !program.bodies().skip(1).any(has_marker);
    let runs = program.0.split(|statement| statement.as_construct().is_some());
    let long_leads: usize = runs.filter(|_| has_loop).map(|run| run.len().saturating_sub(LONGEST_LEAD)).sum();
    note(&mut found, [("long_lead", 1, long_leads)]);
    note(
        &mut found,
        [
            ("ends_in_turn", 1, ends_in_turn),
            ("work_as_afterthought", 1, markers_are_an_afterthought),
            (SPELT_OUT_LOOP, 3, spells_out_a_loop),
        ],
    );
    of_function(program, &mut found);
    program.bodies().for_each(|body| of_body(body, &mut found));
    found
}

/// A function is a shape that can be seen three times, in places where a loop would not do.
fn of_function(program: &Program, found: &mut Vec<Habit>) {
    let is_call = |statement: &Statement| statement.block() == Some(Block::Call);
    let gaps = program.0.split(is_call).collect_vec();
    if let [_, between @ .., _] = &gaps[..] {
        let are_few = program.uses(Block::Call) < 3;
        note(found, [("few_calls", 3, are_few), ("evenly_spaced_calls", 2, between.iter().all_equal())]);
    }
    let Some((_, body)) = program.definitions().next() else { return };
    let beside = program.0.iter().filter(|statement| statement.as_action().is_some()).count();
    note(found, [("straight_function", 2, body.iter().all(is_move))]);
    note(found, [("much_beside_the_calls", 1, beside.saturating_sub(LONGEST_LEAD))]);
}

fn of_body(body: &[Statement], found: &mut Vec<Habit>) {
    // Markers do not care which way Karel faces, so a marker action between two turns excuses neither.
    for (first, second) in motions(body).tuple_windows().filter(|(first, second)| is_turn(first) && is_turn(second)) {
        note(found, [("turns_round", 1, first == second), ("turns_back", 4, first != second)]);
    }
    for (index, statement) in body.iter().enumerate() {
        statement
            .as_construct()
            .inspect(|construct| of_construct(construct, &body[..index], &body[index + 1..], found));
    }
}

fn motions(body: &[Statement]) -> impl DoubleEndedIterator<Item = &Statement> {
    body.iter().filter(|statement| !statement.as_action().is_some_and(Action::is_work))
}

fn of_construct(construct: &Construct, before: &[Statement], after: &[Statement], found: &mut Vec<Habit>) {
    let Construct { head, body, otherwise } = construct;
    let conditional = head.block().is_conditional();
    let sensor = head.condition().map(|condition| condition.sensor);
    let negated = head.condition().is_some_and(|condition| condition.negated);
    let if_sensed = if negated { otherwise } else { body };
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
    let starts_moving = |body: &[Statement]| body.first().is_some_and(goes_straight);
    let ends_moving = |body: &[Statement]| body.last().is_some_and(goes_straight);
    let (is_loop, looks) = (head.block().is_loop(), conditional && tests_things);
    let ends_turning = |body: &[Statement]| body.last().is_some_and(is_turn);
    let walks_beside = before.iter().chain(after).any(is_move);
    let undoes_work =
        body.iter().filter_map(Statement::as_action).array_combinations().any(|[a, b]| a.is_work() && a.undoes(b));
    let goes_elsewhere =
        fitting_motion.is_some() && first_motion(if_sensed).is_some_and(|motion| Some(motion) != fitting_motion);
    let looks_aside = conditional && matches!(sensor, Some(Sensor::Left | Sensor::Right));
    let has_plain_neighbour = before.last().into_iter().chain(after.first()).any(|next| next.as_action().is_some());
    let branches_share =
        !otherwise.is_empty() && (body.first() == otherwise.first() || body.last() == otherwise.last());
    let is_twice = *head == Head::Repeat(Some(2));
    let checks = [
        // `turnLeft If(pathAhead)` asks `pathLeft` the long way round.
        ("turn_before_test", 2, tests_a_path_here && ends_turning(before)),
        // The same, from one round to the next.
        ("wall_follower", 2, is_loop && ends_turning(body) && body.first().is_some_and(tests_a_path)),
        ("blind_turn", 1, tests_a_path_here && construct.bodies().any(|inner| ends_in_blind_turn(inner))),
        ("path_found_and_not_taken", 2, goes_elsewhere),
        ("side_path_as_sign", 1, looks_aside && motions(if_sensed).next().is_none()),
        ("marker_on_marker", 1, looks && first_action(if_sensed) == Some(PUT_MARKER)),
        ("thing_as_sign_to_steer", 4, looks && construct.bodies().any(|inner| motions(inner).next().is_some())),
        ("thing_as_sign_to_stop", 4, is_loop && tests_things && body.iter().any(|inner| tests(inner, is_look))),
        ("takes_and_puts", 2, undoes_work),
        ("negated_if_else", 1, head.block() == Block::IfElse && negated && !tests_things),
        // One round of a loop is one thing that can be seen, so no straight stretch runs across its ends.
        ("stretch_into_round", 3, is_pattern && starts_moving(body) && (ends_moving(body) || ends_moving(before))),
        ("stretch_out_of_loop", 2, is_pattern && ends_moving(body) && starts_moving(after)),
        ("twisted_pattern", 3, is_pattern && turns > 2),
        // A pattern is easier to find when it is the whole route.
        ("walk_beside_pattern", 2, is_pattern && walks_beside),
        ("one_stretch_counted", 2, head.count().is_some() && walks_beside && body.iter().all(is_move)),
        ("turn_split_by_loop", 4, is_loop && ends_turning(before) && body.first().is_some_and(is_turn)),
        ("loop_between_walks", 2, is_loop && before.iter().any(is_move) && after.iter().any(is_move)),
        // A loop that is steered needs no help before or behind it.
        ("help_for_a_rule", 2, is_steered && has_plain_neighbour),
        ("branches_share_a_block", 1, branches_share),
        ("turn_undone_inside", 2, construct.bodies().any(|inner| takes_back_turn(before, inner))),
        ("turn_undone_behind", 2, construct.bodies().any(|inner| takes_back_turn(inner, after))),
        ("turn_undone_next_round", 3, is_loop && takes_back_turn(body, body)),
        ("round_written_out", 2, is_loop && (before.ends_with(body) || after.starts_with(body))),
        ("loop_saves_nothing", 2, is_twice && body.len() == 1 && body[0].as_action().is_some()),
        ("only_two_rounds", 3, is_twice),
        ("construct_around_its_like", 2, body.len() == 1 && body[0].block() == Some(head.block())),
    ];
    note(found, checks);
}

/// Whether it is a conditional that looks for a path.
pub fn tests_a_path(statement: &Statement) -> bool {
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

/// A move, or a `Repeat` of nothing else.
fn goes_straight(statement: &Statement) -> bool {
    let counted = statement.as_construct().filter(|construct| construct.head.count().is_some());
    is_move(statement) || counted.is_some_and(|construct| construct.body.iter().all(is_move))
}

fn is_turn(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_turn)
}

fn is_move(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_move)
}

//! Hints and quizzes on tasks that forbid empty bodies, or pair conditions with constructs.

use serde_json::{Value, json};
use tasksmith::blocks::Program;
use tasksmith::blocks::edits::neighbours;

use crate::common::api::merged;
use crate::quizzes::{KINDS, assert_sound};
use crate::{ask, level, maze, passes, read};

const EMPTY_ELSE: &str = "RepeatUntil(goal) { move If(pathRight) { turnRight } Else { } }";

fn limited(mut level: Value, limits: Value) -> Value {
    level["task"] = merged(level["task"].take(), limits);
    level
}

fn hook() -> Value {
    let solution = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }";
    let limits =
        json!({"empty_bodies": false, "allowed_blocks": ["move", "turnLeft", "turnRight", "RepeatUntil", "IfElse"]});
    limited(maze(&["> . . . .", "# # # # .", "* . . . ."], solution), limits)
}

fn levels() -> Vec<Value> {
    let made = [("maze", "RepeatUntil{IfElse}"), ("karel", "While{If}"), ("bee", "Repeat{IfElse}"), ("maze", "Define")];
    let made = made.map(|(domain, sketch)| limited(level(domain, sketch, json!({})), json!({"empty_bodies": false})));
    made.into_iter().chain([hook()]).collect()
}

fn empty_bodies(level: &Value, code: &Value) -> usize {
    let program = Program::parse(code.as_str().unwrap(), read(level).0.domain).unwrap();
    program.each_construct().flat_map(|construct| construct.bodies()).filter(|body| body.is_empty()).count()
}

#[test]
fn a_program_that_works_with_an_empty_branch_is_led_to_one_without() {
    let reply = ask("/hint", &hook(), json!({"attempt": EMPTY_ELSE})).unwrap();
    assert!(reply["hints"][0]["message"].as_str().unwrap().starts_with("Your program works, but"), "{reply}");
    // One edit from here is the program with the empty branch.
    let reply = ask("/hint", &hook(), json!({"attempt": EMPTY_ELSE.replace("turnRight", "turnLeft")})).unwrap();
    assert!(reply["edits"].as_u64() > Some(1), "{reply}");
}

#[test]
fn no_hint_adds_an_empty_body_and_the_last_leaves_none() {
    let mut steps = 0;
    for level in levels() {
        let (task, solution) = read(&level);
        let lenient = tasksmith::blocks::Toolbox { empty_bodies: true, ..task.toolbox.clone() };
        let slips = neighbours(&solution, &lenient).into_iter().step_by(3).take(25).map(|program| program.to_string());
        for attempt in slips.chain(["", "move", "move turnLeft move"].map(str::to_owned)) {
            let mut attempt = json!(attempt);
            while !passes(&level["task"], &attempt) {
                let next = ask("/hint", &level, json!({"attempt": attempt})).unwrap()["next"].take();
                assert!(empty_bodies(&level, &next) <= empty_bodies(&level, &attempt), "{attempt} to {next}");
                (attempt, steps) = (next, steps + 1);
                assert!(steps < 1000, "the hints go round at {attempt}");
            }
            assert_eq!(empty_bodies(&level, &attempt), 0, "{attempt}");
        }
    }
    assert!(steps > 100, "{steps}");
}

#[test]
fn no_quiz_shows_an_empty_body_or_has_one_in_its_key() {
    let unsolved = json!({"task": hook()["task"]});
    let wrongly_solved = merged(hook(), json!({"solution": EMPTY_ELSE}));
    for given in levels().into_iter().chain([unsolved, wrongly_solved]) {
        let level = merged(hook(), given.clone());
        for (kind, seed) in itertools::iproduct!(KINDS, 0..3) {
            let reply = ask("/quiz", &given, json!({"kind": kind, "seed": seed})).unwrap();
            assert_sound(&reply, &level);
            let (question, key) = (&reply["question"], &reply["key"]);
            assert_eq!(question["task"]["empty_bodies"], false);
            let filled =
                |choice: &Value| json!(question["code"].as_str().unwrap().replace("___", choice.as_str().unwrap()));
            let shown = match kind {
                "debug" => vec![question["task"]["starter"].clone(), key["code"].clone()],
                "fill" => question["choices"].as_array().unwrap().iter().map(filled).collect(),
                "order" => vec![key["code"].clone()],
                _ => vec![question["code"].clone()],
            };
            assert!(shown.iter().all(|code| empty_bodies(&level, code) == 0), "{reply}");
        }
    }
}

#[test]
fn hints_and_choices_keep_to_the_conditions_that_a_construct_takes() {
    let pairs =
        json!({"allowed_conditions": ["pathAhead", "no-pathAhead"], "block_conditions": {"IfElse": ["pathAhead"]}});
    let level = limited(hook(), pairs);
    let negated = "RepeatUntil(goal) { If(no-pathAhead) { turnRight } Else { move } }";
    assert_eq!(ask("/hint", &level, json!({"attempt": negated})).unwrap()["edits"], 2);
    for (kind, seed) in itertools::iproduct!(["debug", "fill", "predict"], 0..10) {
        let question = ask("/quiz", &level, json!({"kind": kind, "seed": seed})).unwrap()["question"].take();
        assert!(!question.to_string().contains("If(no-pathAhead)"), "{question}");
    }
}

//! Hints, quizzes, simpler tasks and languages, for the worlds of blocks.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod edits;
mod hints;
mod languages;
mod limits;
mod misconceptions;
mod promises;
mod quizzes;
mod reference;
mod simpler;
mod two_slips;

use common::api::{call, merged};
use serde_json::{Value, json};
use tasksmith::api;
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Program, Task};

/// A generated task with its solution, as the tutor's endpoints take them.
fn level(domain: &str, sketch: &str, more: Value) -> Value {
    let request = merged(json!({"domain": domain, "sketch": sketch, "seed": 1, "deadline_ms": 30_000}), more);
    as_level(&call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}")))
}

fn as_level(reply: &Value) -> Value {
    json!({"task": reply["task"], "solution": reply["solution"]["code"]})
}

/// A task of one maze, whose limit is its solution's size.
fn maze(rows: &[&str], solution: &str) -> Value {
    let blocks = Program::parse(solution, tasksmith::blocks::Domain::Maze).unwrap().blocks();
    json!({"task": {"domain": "maze", "grids": [{"start": rows}], "max_blocks": blocks}, "solution": solution})
}

fn ask(path: &str, level: &Value, more: Value) -> api::Result<Value> {
    call(path, &merged(merged(level.clone(), json!({"deadline_ms": 30_000})), more))
}

fn refusal(path: &str, level: &Value, more: Value) -> (&'static str, Option<String>) {
    let error = ask(path, level, more).unwrap_err();
    (error.code.name(), error.field)
}

fn read(level: &Value) -> (Task, Program) {
    let task = serde_json::from_value::<TaskJson>(level["task"].clone()).unwrap().read().unwrap();
    let solution = Program::parse_with(level["solution"].as_str().unwrap(), task.domain, &task.toolbox.given).unwrap();
    (task, solution)
}

fn run(task: &Value, code: &Value) -> Value {
    call("/run", &json!({"task": task, "code": code})).unwrap()
}

fn passes(task: &Value, code: &Value) -> bool {
    let run = run(task, code);
    run["solved"] == true && run["within_limits"] == true
}

/// The request of a reported case.
fn case(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str::<Value>(&std::fs::read_to_string(path).unwrap()).unwrap()["request"].clone()
}

/// Follows `next` to a program that passes, and checks that each step brings it nearer. Gives the first reply.
fn follow(level: &Value, attempt: &Value) -> Value {
    let first = ask("/hint", level, json!({"attempt": attempt})).unwrap_or_else(|error| panic!("{attempt}: {error}"));
    let mut reply = first.clone();
    while !passes(&level["task"], &reply["next"]) {
        let next = ask("/hint", level, json!({"attempt": reply["next"]})).unwrap();
        assert!(next["edits"].as_u64() < reply["edits"].as_u64(), "{attempt} in {level}: {reply}, then {next}");
        reply = next;
    }
    first
}

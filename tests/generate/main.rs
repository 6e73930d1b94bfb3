//! Making tasks in the worlds of blocks, through the endpoint's function and real ONNX Runtime.

mod cases;
mod catalog_file;
#[path = "../common/mod.rs"]
mod common;
mod concepts;
mod functions;
mod jobs;
mod like;
mod networks;
mod reference;
mod refusals;
mod requests;
mod rollouts;
mod teaching;
mod training;

use common::api::{call, merged};
use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Bytecode, Program, Task};

/// Makes a task, with time enough for a loaded machine, and has `/check` confirm what the reply says of it.
fn made(request: Value) -> Value {
    let request = merged(json!({"seed": 1, "deadline_ms": 30_000}), request);
    let reply = call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}"));
    let check =
        call("/check", &json!({"task": reply["task"], "code": reply["solution"], "deadline_ms": 30_000})).unwrap();
    assert!(reply["score"].as_f64().unwrap() > 0.0 && check["score"] == reply["score"], "{reply}");
    assert_eq!(reply["task"]["max_blocks"], reply["solution"]["blocks"]);
    if reply["proof"]["status"] != "partial" {
        assert_eq!(check["proof"]["status"], reply["proof"]["status"], "{reply}");
    }
    // A job may call for a crossing.
    let unexcused = |flaws: &Value| {
        let flaws = flaws.as_array().unwrap().iter();
        flaws.filter(|flaw| reply["scene"].is_null() || *flaw != "crossing").cloned().collect::<Vec<_>>()
    };
    if request["layout"].is_null() {
        assert_eq!(unexcused(&check["flaws"]), unexcused(&reply["flaws"]), "{reply}");
    }
    assert_eq!(check["difficulty"], reply["difficulty"]);
    assert!(reply["task"]["statement"].as_str().unwrap().ends_with('.'), "{reply}");
    reply
}

fn made_sound(request: Value) -> Value {
    let reply = made(request);
    assert!(reply["proof"]["status"] == "proved" && reply["flaws"] == json!([]), "{reply}");
    reply
}

fn solution(reply: &Value) -> Program {
    let task = task(&reply["task"]);
    Program::parse_with(reply["solution"]["code"].as_str().unwrap(), task.domain, &task.toolbox.given).unwrap()
}

fn task(json: &Value) -> Task {
    serde_json::from_value::<TaskJson>(json.clone()).unwrap().read().unwrap()
}

/// The moves of the solution on each grid.
fn moves(reply: &Value) -> Vec<usize> {
    let code = Bytecode::compile(&solution(reply)).unwrap();
    Route::on_each_grid(&code, &task(&reply["task"])).iter().map(Route::moves).collect()
}

fn maze(sketch: &str, more: Value) -> Value {
    merged(json!({"domain": "maze", "sketch": sketch}), more)
}

fn karel(sketch: &str, more: Value) -> Value {
    merged(json!({"domain": "karel", "sketch": sketch}), more)
}

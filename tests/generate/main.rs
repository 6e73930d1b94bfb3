//! Making maze and Karel tasks, through the endpoint's function and real ONNX Runtime.

#[path = "../common/mod.rs"]
mod common;
mod reference;
mod refusals;
mod requests;
mod rollouts;
mod training;

use common::api::{call, merged};
use serde_json::{Value, json};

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
    if request["layout"].is_null() {
        assert_eq!(check["flaws"], reply["flaws"], "{reply}");
    }
    reply
}

fn made_sound(request: Value) -> Value {
    let reply = made(request);
    assert!(reply["proof"]["status"] == "proved" && reply["flaws"] == json!([]), "{reply}");
    reply
}

fn maze(sketch: &str, more: Value) -> Value {
    merged(json!({"domain": "maze", "sketch": sketch}), more)
}

fn karel(sketch: &str, more: Value) -> Value {
    merged(json!({"domain": "karel", "sketch": sketch}), more)
}

//! Making maze and Karel tasks, through the endpoint's function and real ONNX Runtime.

#[path = "../common/mod.rs"]
mod common;
mod reference;
mod refusals;
mod requests;
mod rollouts;
mod training;

use std::cell::RefCell;

use serde_json::{Value, json};
use tasksmith::api;
use tasksmith::models::Models;

thread_local! {
    static MODELS: RefCell<Models> = RefCell::new(Models::embedded().unwrap());
}

fn call(path: &str, body: &Value) -> api::Result<Value> {
    let reply = MODELS.with_borrow_mut(|models| api::endpoint(path).answer(body.to_string().as_bytes(), models))?;
    Ok(serde_json::from_slice(&reply).unwrap())
}

/// The fields of `base`, and those of `more` over them.
fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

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

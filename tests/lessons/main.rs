//! Lessons, and practice by simulated students.

#[path = "../common/mod.rs"]
mod common;
mod lesson;
mod practice;

use common::api::{call, merged};
use serde_json::{Value, json};
use tasksmith::api::catalog::catalog;

fn ask(path: &str, request: Value) -> Value {
    call(path, &merged(request.clone(), json!({"deadline_ms": 30_000})))
        .unwrap_or_else(|error| panic!("{request}: {error}"))
}

fn refused_field(path: &str, request: Value) -> String {
    call(path, &request).unwrap_err().field.unwrap()
}

fn concepts() -> Vec<Value> {
    catalog(Default::default())
        .concepts
        .iter()
        .filter(|entry| !entry.domains.is_empty())
        .map(|entry| json!(entry.name))
        .collect()
}

fn passes(made: &Value, code: &Value) -> bool {
    ask("/run", json!({"task": made["task"], "code": code, "hidden_grids": made["hidden_grids"]}))["passed"] == true
}

fn mean_difficulty(items: &[&Value]) -> f64 {
    items.iter().map(|item| item["made"]["difficulty"].as_f64().unwrap()).sum::<f64>() / items.len() as f64
}

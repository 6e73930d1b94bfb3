//! `/export` and `/import`. The checks against the platforms' own packages are in .ci/formats.sh.

mod cases;
mod cli;
mod code_org;
#[path = "../common/mod.rs"]
mod common;
mod exports;
mod given;
mod imports;
mod levels;
mod pictures;
mod random;
mod reference;
mod round_trip;
mod scripts;
mod stanford_karel;

use serde_json::{Value, json};
use tasksmith::api::Error;

use common::api::call;

fn export(format: &str, task: &Value, code: Option<&str>) -> Result<Value, Error> {
    call("/export", &json!({"format": format, "task": task, "code": code}))
}

fn import(format: &str, files: &[(&str, &str)]) -> Result<Value, Error> {
    let files = Vec::from_iter(files.iter().map(|(name, content)| json!({"name": name, "content": content})));
    call("/import", &json!({"format": format, "files": files}))
}

fn file<'a>(reply: &'a Value, name: &str) -> &'a str {
    let found = reply["files"].as_array().unwrap().iter().find(|file| file["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {reply}"))["content"].as_str().unwrap()
}

#[track_caller]
fn assert_refused(result: Result<Value, Error>, code: &str, field: &str, words: &str) {
    let error = result.expect_err(words);
    assert_eq!((error.code.name(), error.field.as_deref()), (code, Some(field)), "{error}");
    assert!(error.detail.contains(words), "{error} lacks {words}");
}

#[track_caller]
fn assert_noted(reply: &Value, words: &str) {
    assert!(reply["notes"].to_string().contains(words), "{} lacks {words}", reply["notes"]);
}

fn run(task: &Value, code: impl Into<Value>) -> Value {
    call("/run", &json!({"task": task, "code": code.into()})).unwrap()
}

#[track_caller]
fn assert_passes(imported: &Value) {
    let run = run(&imported["task"], imported["code"].clone());
    assert_eq!(
        (&run["solved"], &run["within_limits"]),
        (&json!(true), &json!(true)),
        "{} in {imported}",
        run["message"]
    );
}

fn one_line(code: &Value) -> String {
    Vec::from_iter(code.as_str().unwrap().split_whitespace()).join(" ")
}

const MAZE_CODE: &str = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }";
const KAREL_CODE: &str = "pickMarker While(pathAhead) { move } turnRight putMarker";

fn maze() -> Value {
    json!({
        "domain": "maze",
        "grids": [{"start": [". . *", "^ # #"]}],
        "allowed_blocks": ["move", "turnLeft", "turnRight", "RepeatUntil", "IfElse"],
        "max_blocks": 4,
    })
}

fn karel() -> Value {
    json!({"domain": "karel", "grids": [{"start": [">2 . .", "# # ."], "end": ["1 . v1", "# # ."]}], "max_blocks": 5})
}

fn with(mut task: Value, field: &str, value: Value) -> Value {
    task[field] = value;
    task
}

//! Given functions, from a task's text through `/run`, `/check` and each format.

use serde_json::{Value, json};

use crate::common::api::{call, merged};

const JUMP: &str = "Define jump { turnLeft move turnRight move move turnRight move turnLeft }";
const RACE: &str = "While(no-markerPresent) { If(pathAhead) { move } Else { jump } } pickMarker";

fn hurdles() -> Value {
    let grid = |air: &str, track: &str| json!({"start": [air, track], "end": [air, track.replace('>', ".").replace('1', ">")]});
    json!({
        "domain": "karel", "given": JUMP, "max_blocks": 5, "empty_bodies": false,
        "grids": [grid(". . . . . . . . . .", "> . # . . . # . . 1"), grid(". . . . . . . .", "> # . # . . . 1")],
        "allowed_blocks": ["move", "pickMarker", "While", "IfElse"], "block_limits": {"While": 1},
    })
}

fn run(task: &Value, code: Value) -> Value {
    call("/run", &json!({"task": task, "code": code})).unwrap()
}

#[test]
fn a_call_is_one_block_and_its_function_counts_for_nothing() {
    let reply = run(&hurdles(), json!(RACE));
    assert_eq!((&reply["solved"], &reply["within_limits"], &reply["blocks"]), (&json!(true), &json!(true), &json!(5)));
    let steps = reply["grids"][1]["steps"].as_array().unwrap();
    assert!(steps[..16].iter().all(|step| step["block"] == 3), "{reply}");
    let check = call("/check", &json!({"task": hurdles(), "code": RACE})).unwrap();
    assert_eq!(check["proof"]["status"], "proved", "{check}");
    let solved = call("/solve", &json!({"task": hurdles()})).unwrap();
    assert_eq!(run(&hurdles(), solved["code"].clone())["solved"], true, "{solved}");
}

#[test]
fn a_crash_inside_is_put_down_to_the_call() {
    let reply = run(&hurdles(), json!("jump"));
    assert_eq!((&reply["outcome"], &reply["grids"][0]["failed_block"]), (&json!("crashed"), &json!(0)));
    assert!(reply["message"].as_str().unwrap().contains("jump"), "{reply}");
}

#[test]
fn a_rival_that_calls_no_given_function_breaks_needs() {
    let task = json!({"domain": "maze", "grids": [{"start": ["> . *"]}], "given": "Define two { move move }", "max_blocks": 2,
        "allowed_blocks": ["move"]});
    let proof = &call("/check", &json!({"task": task, "code": "two"})).unwrap()["proof"];
    assert_eq!((&proof["status"], &proof["objective"]), (&json!("refuted"), &json!("needs")), "{proof}");
}

#[test]
fn it_may_be_written_again_but_not_changed() {
    assert_eq!(run(&hurdles(), json!(format!("{JUMP} {RACE}")))["within_limits"], true);
    let free =
        merged(hurdles(), json!({"allowed_blocks": ["move", "Define"], "max_blocks": null, "block_limits": null}));
    let changed = run(&free, json!("Define jump { move } jump"));
    assert_eq!(changed["within_limits"], false);
    assert!(changed["message"].as_str().unwrap().contains("it changes jump"), "{changed}");
}

#[test]
fn faulty_given_functions_are_refused_by_name() {
    let doubling: String = (1..12).map(|n| format!("Define f{n} {{ f{0} f{0} }}", n - 1)).collect();
    for (given, cause) in [
        ("move", "only definitions"),
        ("Define jump { jump }", "cannot call itself"),
        ("Define jump { A }", "has a hole"),
        ("Define jump { Repeat(0) { move } }", "does nothing"),
        (&format!("Define f0 {{ move }} {doubling}"), "too large"),
    ] {
        let task = merged(hurdles(), json!({"given": given}));
        let error = call("/run", &json!({"task": task, "code": "move"})).unwrap_err();
        assert!(error.detail.contains(cause) && error.field.as_deref() == Some("task.given"), "{given}: {error}");
    }
}

fn round_trip(format: &str, task: &Value, code: &str) -> (Value, Value) {
    let export = call("/export", &json!({"format": format, "task": task, "code": code})).unwrap();
    let files = export["files"].as_array().unwrap().iter();
    let files = Vec::from_iter(files.map(|file| json!({"name": file["name"], "content": file["content"]})));
    let import = call("/import", &json!({"format": format, "files": files})).unwrap();
    let text = |given: &Value| given.as_str().unwrap().split_whitespace().collect::<String>();
    assert_eq!(text(&import["task"]["given"]), text(&task["given"]));
    assert_eq!(import["task"]["max_blocks"], task["max_blocks"]);
    assert_eq!(text(&import["code"]), text(&json!(code)));
    (json!(files), import)
}

#[test]
fn the_python_that_is_exported_passes_as_a_student_would_hand_it_in() {
    let (files, _) = round_trip("stanford-karel", &hurdles(), RACE);
    let python = files.as_array().unwrap().iter().find(|file| file["name"] == "task.py").unwrap()["content"].clone();
    assert!(python.as_str().unwrap().contains("def jump():"));
    let reply = run(&hurdles(), json!({"python": python}));
    assert_eq!((&reply["solved"], &reply["within_limits"]), (&json!(true), &json!(true)), "{reply}");
}

#[test]
fn code_org_has_them_as_locked_start_blocks() {
    let task = json!({"domain": "collector", "grids": [{"start": ["# # 1 # 1 # 1", "> . . . . . ."]}], "max_blocks": 4,
        "given": "Define visit_cave { turnLeft move collect turnRight turnRight move turnLeft }",
        "allowed_blocks": ["move", "Repeat"]});
    let (_, import) = round_trip("code-org", &task, "Repeat(3) { move move visit_cave }");
    assert_eq!(import["task"]["allowed_blocks"], task["allowed_blocks"]);
    assert!(import["task"]["starter"].is_null(), "{import}");
}

#[test]
fn a_format_without_functions_refuses_them() {
    let error = call("/export", &json!({"format": "research", "task": hurdles()})).unwrap_err();
    assert_eq!(error.field.as_deref(), Some("task.given"), "{error}");
}

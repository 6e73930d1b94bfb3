//! Programs that run the most instructions for each step, on the tasks that make the most of them.

use serde_json::{Value, json};

/// Each solves [`small_farms`] in just under 10,000 steps, with at most 250 blocks.
pub fn costly_programs() -> [(&'static str, String); 4] {
    let calls: String = (0..120).map(|link| format!("Define f{link} {{ f{} }} ", link + 1)).collect();
    [
        ("`Repeat(0)`", format!("Repeat(9990) {{ {} }} move dig", "Repeat(0) { } ".repeat(247))),
        ("a chain of calls", format!("{calls} Define f120 {{ Repeat(1) {{ }} }} Repeat(4990) {{ f0 }} move dig")),
        ("plain steps", format!("Repeat(41) {{ {} }} move dig", "dig fill turnLeft turnRight ".repeat(60))),
        ("a short loop", "Repeat(3300) { dig fill } move dig".to_owned()),
    ]
}

pub fn small_farms(count: usize) -> Value {
    json!({"domain": "farmer", "grids": vec![json!({"start": ["> 1"]}); count]})
}

/// Each way to make an endpoint run a program that solves the task. Without its last block, the program is an attempt.
pub fn requests_that_run(task: &Value, code: &str) -> Vec<(&'static str, Value)> {
    let attempt = code.rsplit_once(' ').expect("it has several blocks").0;
    let like = json!({"task": task, "solution": code});
    let mut requests = vec![
        ("/run", json!({"task": task, "code": code})),
        ("/check", json!({"task": task, "code": code})),
        ("/hint", json!({"task": task, "attempt": attempt})),
        ("/hint", json!({"task": task, "attempt": "move", "solution": code})),
        ("/simplify", json!({"task": task, "attempt": attempt, "seed": 0})),
        ("/simplify", json!({"task": task, "solution": code, "seed": 0})),
        ("/progression", json!({"task": task, "solution": code, "seed": 0})),
        ("/synthesize", json!({"like": like, "domain": task["domain"], "seed": 0})),
        ("/synthesize/batch", json!({"like": like, "domain": task["domain"], "count": 100, "seed": 0})),
        ("/export/formats", json!({"task": task, "code": code})),
    ];
    let quiz = |kind| ("/quiz", json!({"task": task, "solution": code, "kind": kind, "seed": 0}));
    requests.extend(["debug", "fill", "order", "predict"].map(quiz));
    let export = |format| ("/export", json!({"task": task, "code": code, "format": format}));
    requests.extend(["svg", "text", "code-org"].map(export));
    requests
}

//! `/check` and `/solve` on published tasks and real course levels.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Bytecode, GoalRule, Program, Task};
use tasksmith::prove::{Objective, Rival};

use crate::common::api::call;
use crate::common::reference_lines;

fn task_of(line: &Value) -> Task {
    serde_json::from_value::<TaskJson>(line["task"].clone()).unwrap().read().unwrap()
}

/// The line's proof by `/check`, with any rival confirmed by the plain interpreter.
fn checked_proof(line: &Value) -> Value {
    let request = json!({"task": line["task"], "code": line["code"], "deadline_ms": 30_000});
    let proof = call("/check", &request).unwrap()["proof"].take();
    if proof["status"] == "refuted" {
        let task = task_of(line);
        let read = |code: &Value| Rival::new(Program::parse(code.as_str().unwrap(), task.domain).unwrap());
        let objective = if proof["objective"] == "trace" { Objective::Trace } else { Objective::Concepts };
        assert_eq!(read(&proof["rival"]).offends(&task, &read(&line["code"])), Some(objective), "{line}");
    }
    proof
}

#[test]
#[ignore = "reads the reference data"]
fn check_agrees_with_every_known_proof() {
    let files = ["small-proofs.jsonl", "published-maze.jsonl", "published-karel.jsonl"];
    let lines: Vec<Value> =
        files.into_iter().flat_map(reference_lines).filter(|line| line["proof"].is_object()).collect();
    assert_eq!(lines.len(), 2230);
    for line in lines {
        let (proof, expected) = (checked_proof(&line), &line["proof"]);
        assert_eq!((&proof["status"], &proof["objective"]), (&expected["status"], &expected["objective"]), "{line}");
    }
}

#[test]
#[ignore = "reads the reference data"]
fn check_refutes_the_levels_that_a_wall_follower_solves() {
    let levels = reference_lines("levels.jsonl");
    for name in ["hoc-20", "blockly-maze-8", "blockly-maze-10"] {
        let level = levels.iter().find(|level| level["name"] == name).unwrap();
        assert_eq!(checked_proof(level)["status"], "refuted", "{name}");
    }
}

#[test]
#[ignore = "reads the reference data"]
fn solve_finds_a_smallest_solution_of_every_level() {
    for level in reference_lines("levels.jsonl") {
        let reply = call("/solve", &json!({"task": level["task"], "deadline_ms": 30_000})).unwrap();
        let task = task_of(&level);
        let [found, known] =
            [&reply, &level].map(|from| Program::parse(from["code"].as_str().unwrap(), task.domain).unwrap());
        assert_eq!(reply["exhaustive"], true, "{}", level["name"]);
        assert!(found.blocks() <= known.blocks() && task.toolbox.admits(&found), "{found}");
        assert!(Bytecode::compile(&found).unwrap().solves(&task, GoalRule::End), "{found}");
    }
}

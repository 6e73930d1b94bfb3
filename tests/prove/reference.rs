//! `/check` and `/solve` on published tasks and real course levels.

use serde_json::{Value, json};
use tasksmith::api::wire::{Objective, TaskJson};
use tasksmith::blocks::{Bytecode, GoalRule, Program, Task};
use tasksmith::prove::Rival;

use crate::common::api::call;
use crate::common::{reference_lines, reference_path};

fn task_of(line: &Value) -> Task {
    serde_json::from_value::<TaskJson>(line["task"].clone()).unwrap().read().unwrap()
}

/// The line's proof by `/check`, with any rival confirmed by the plain interpreter.
fn checked_proof(line: &Value) -> Value {
    let request = json!({"task": line["task"], "code": line["code"], "deadline_ms": 1_000});
    let proof = call("/check", &request).unwrap()["proof"].take();
    if proof["status"] == "refuted" {
        let task = task_of(line);
        let read = |code: &Value| Rival::new(Program::parse(code.as_str().unwrap(), task.domain).unwrap());
        let offence = read(&proof["rival"]).offends(&task, &read(&line["code"])).map(Objective::from);
        assert_eq!(json!(offence), proof["objective"], "{line}");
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
    let (mut open, mut overruled) = (0, 0);
    for mut line in lines {
        line["task"]["max_repeat"] = json!(10);
        // The known proofs cover the first two claims.
        let proof = checked_proof(&line);
        let holds = |claim| proof["claims"].as_array().unwrap().contains(&json!(claim));
        match ["concepts", "trace"].into_iter().find(|&claim| !holds(claim)) {
            Some(claim) if proof["objective"] != claim => open += 1,
            // They let an empty branch start. The rival that has one has been confirmed.
            Some("trace") if proof["rival"].as_str().unwrap().contains("{ }") => {
                assert_ne!(line["proof"]["objective"], "concepts", "{line}");
                overruled += usize::from(line["proof"]["status"] == "proved");
            }
            failed => assert_eq!(json!(failed), line["proof"]["objective"], "{line}"),
        }
    }
    println!("{open} open, and {overruled} overruled by a rival with an empty branch");
    assert!(open < 20, "{open}");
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
fn check_suggests_limits_for_every_level_that_fails_only_on_needs() {
    let imported = std::fs::read_dir(reference_path("code-org")).unwrap().filter_map(|entry| {
        let files = json!([{"name": "one.level", "content": std::fs::read_to_string(entry.unwrap().path()).unwrap()}]);
        call("/import", &json!({"format": "code-org", "files": files})).ok().filter(|level| level["code"].is_string())
    });
    let mut suggested = 0;
    for level in imported.chain(reference_lines("levels.jsonl")) {
        let reply = call("/check", &json!({"task": level["task"], "code": level["code"]})).unwrap();
        if reply["proof"]["objective"] == "needs" && reply["proof"]["claims"][0] == "concepts" {
            let again = json!({"task": reply["suggested"]["task"], "code": level["code"]});
            assert_eq!(checked_proof(&again)["status"], "proved", "{level}");
            suggested += 1;
        }
    }
    assert!(suggested > 0);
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

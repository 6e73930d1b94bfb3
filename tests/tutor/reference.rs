//! Real course levels, and attempts at them.

use serde_json::{Value, json};

use crate::common::api::call;
use crate::common::reference_lines;
use crate::{ask, assert_progression, assert_simpler, measures};

fn level_of(line: &Value) -> Value {
    json!({"task": line["task"], "solution": line["code"]})
}

#[test]
#[ignore = "reads the reference data"]
fn every_level_has_a_simpler_task_and_a_progression() {
    for (level, seed) in itertools::iproduct!(reference_lines("levels.jsonl").iter().map(level_of), 0..3) {
        for solution in [&level["solution"], &Value::Null] {
            let ask = |path| ask(path, &level, json!({"solution": solution, "seed": seed})).unwrap();
            assert_simpler(&ask("/simplify"), &level, &level);
            if measures(&level)[0] > 0 && !solution.is_null() {
                assert_progression(&ask("/progression"), &level, 3);
            }
        }
    }
}

#[test]
#[ignore = "reads the reference data"]
fn every_failed_attempt_gets_a_simpler_task() {
    let levels = reference_lines("levels.jsonl");
    for attempt in reference_lines("attempts.jsonl") {
        let level = level_of(levels.iter().find(|level| level["name"] == attempt["level"]).unwrap());
        let run = call("/run", &json!({"task": level["task"], "code": attempt["code"]})).unwrap();
        for solution in [&level["solution"], &Value::Null] {
            match ask("/simplify", &level, json!({"solution": solution, "attempt": attempt["code"]})) {
                Ok(reply) => assert_simpler(&reply, &level, &level),
                Err(error) => assert!(run["solved"] == true && run["within_limits"] == true, "{attempt}: {error}"),
            }
        }
    }
}

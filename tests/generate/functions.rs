//! The concept `function`, and projects.

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::api::catalog::catalog;
use tasksmith::blocks::Block;
use tasksmith::messages::Language;

use crate::{call, made_sound, solution};

fn passes(made: &Value, code: &Value) -> bool {
    let request = json!({"task": made["task"], "code": code, "hidden_grids": made["hidden_grids"]});
    call("/run", &request).unwrap()["passed"] == true
}

#[test]
fn a_student_calls_a_function_then_finishes_one_then_writes_one() {
    let kinds = |level| {
        let kind = |seed| {
            let made = made_sound(json!({"concept": "function", "domain": "karel", "level": level, "seed": seed}));
            assert!(passes(&made, &made["solution"]), "{made}");
            match (solution(&made).uses(Block::Define), made["task"]["starter"].as_str()) {
                (0, None) if made["task"]["given"].is_string() => "call",
                (1, Some(starter)) if starter.contains("{ A }") => "finish",
                (1, None) => "write",
                _ => panic!("{made}"),
            }
        };
        (0..16).map(kind).sorted().dedup().collect_vec()
    };
    assert_eq!(kinds("easy"), ["call"]);
    assert_eq!(kinds("medium"), ["call", "finish"]);
    assert_eq!(kinds("hard"), ["call", "write"]);
}

#[test]
fn calls_in_a_row_are_never_asked_for() {
    for seed in 0..40 {
        let solution = solution(&made_sound(json!({"concept": "function", "domain": "collector", "seed": seed})));
        let mut neighbours = solution.bodies().flat_map(|body| body.iter().tuple_windows());
        assert!(!neighbours.any(|(a, b, c)| a.callee().is_some() && a == b && b == c), "{solution}");
    }
}

#[test]
fn a_function_has_its_name_in_the_students_language() {
    for (language, name) in [("en", "visit_hole"), ("es", "visitar_bache")] {
        let request =
            json!({"concept": "function", "scene": "potholes", "chore": "lay", "level": "easy", "language": language});
        let made = made_sound(request);
        for text in [&made["task"]["given"], &made["task"]["statement"], &made["solution"]["code"]] {
            assert!(text.as_str().unwrap().contains(name), "{made}");
        }
    }
}

#[test]
fn a_sketch_never_brings_a_given_function() {
    for (sketch, seed) in ["While", "While{If}", "Repeat", "", "Define"].into_iter().cartesian_product(0..6) {
        let made = made_sound(json!({"domain": "karel", "sketch": sketch, "seed": seed}));
        assert!(made["task"]["given"].is_null(), "{made}");
    }
}

#[test]
fn each_step_of_each_project_is_proved_and_given_to_the_later_ones() {
    let projects = catalog(Language::default()).projects;
    assert_eq!(projects.len(), 17);
    for (seed, (project, level)) in projects.iter().cartesian_product(["easy", "medium", "hard"]).enumerate() {
        let language = ["en", "es"][seed % 2];
        let request =
            json!({"name": project.name, "level": level, "seed": seed, "language": language, "deadline_ms": 30_000});
        let reply = call("/project", &request).unwrap_or_else(|error| panic!("{request}: {error}"));
        let (steps, mut given) = (reply["steps"].as_array().unwrap(), String::new());
        let words = |text: &str| text.split_whitespace().join(" ");
        for step in steps {
            assert_eq!(words(step["task"]["given"].as_str().unwrap_or_default()), words(&given), "{request}");
            let check = json!({"task": step["task"], "code": step["solution"], "deadline_ms": 30_000});
            assert!(step["proof"]["status"] == "proved" && step["flaws"] == json!([]), "{step}");
            assert_eq!(call("/check", &check).unwrap()["proof"]["status"], "proved", "{step}");
            assert!(passes(step, &step["solution"]), "{step}");
            let code = step["solution"]["code"].as_str().unwrap();
            given.extend(step["defines"].as_str().map(|name| format!(" Define {name} {{ {code} }}")));
        }
        let (last, others) = steps.split_last().unwrap();
        assert!(last["defines"].is_null() && others.iter().all(|step| step["defines"].is_string()), "{reply}");
        if reply["domain"] == "turtle" {
            continue;
        }
        let worlds = [&last["task"]["grids"], &last["hidden_grids"]].map(|grids| grids.as_array().unwrap());
        // The easiest worlds may show too little for any other to be fair.
        assert!(worlds[0].len() >= 3 && (level == "easy" || !worlds[1].is_empty()), "{last}");
        assert!(worlds.into_iter().flatten().map(Value::to_string).all_unique(), "{last}");
    }
}

#[test]
fn a_project_is_refused_by_the_field_that_is_wrong() {
    for (request, field) in [
        (json!({"name": "moon"}), "name"),
        (json!({"domain": "bee"}), "domain"),
        (json!({"name": "hurdles", "domain": "turtle"}), "domain"),
    ] {
        assert_eq!(call("/project", &request).unwrap_err().field.as_deref(), Some(field));
    }
}

use serde_json::{Value, json};

use crate::common::api::call;
use crate::{as_level, ask, assert_progression, assert_simpler, level, measures};

fn refusal(path: &str, level: &Value, more: Value) -> (&'static str, Option<String>) {
    let error = ask(path, level, more).unwrap_err();
    (error.code.name(), error.field)
}

#[test]
fn stepping_down_loses_at_most_one_construct_and_comes_to_an_end() {
    for (domain, sketch) in [("maze", "RepeatUntil{If;If}"), ("maze", "IfElse"), ("karel", "Repeat;While")] {
        let original = level(domain, sketch, json!({}));
        let mut above = original.clone();
        while let Ok(reply) = ask("/simplify", &above, json!({})) {
            assert_simpler(&reply, &above, &original);
            assert!(measures(&as_level(&reply))[0] + 1 >= measures(&above)[0], "{reply}");
            above = as_level(&reply);
        }
        assert_eq!(measures(&above)[..3], [0, 1, 1]);
        assert_eq!(refusal("/simplify", &above, json!({})).0, "nothing_simpler");
        assert_eq!(refusal("/progression", &above, json!({})).0, "nothing_simpler");
    }
}

#[test]
fn a_solution_is_as_large_as_the_original_only_where_none_is_smaller() {
    let blocks_for_practice = |solution: &str| {
        let level = level("maze", solution, json!({}));
        let reply = ask("/simplify", &level, json!({"attempt": "RepeatUntil(goal) { move }"})).unwrap();
        assert_simpler(&reply, &level, &level);
        assert_eq!(reply["focus"], "If");
        reply["solution"]["blocks"].clone()
    };
    assert_eq!(blocks_for_practice("RepeatUntil(goal) { move If(pathLeft) { turnLeft } }"), 4);
    assert_eq!(blocks_for_practice("RepeatUntil(goal) { move move If(pathLeft) { turnLeft } }"), 4);
}

#[test]
fn a_conditional_stands_alone_where_there_are_grids_for_it() {
    let level = level("maze", "RepeatUntil{If}", json!({"grid_count": 2}));
    let reply = ask("/simplify", &level, json!({"attempt": "RepeatUntil(goal) { move }"})).unwrap();
    assert_eq!((&reply["spec"]["sketch"], reply["task"]["grids"].as_array().unwrap().len()), (&json!("If"), 2));
}

#[test]
fn the_solution_is_found_the_seed_repeats_and_the_spec_makes_more() {
    let level = level("karel", "While{If}", json!({}));
    let request = json!({"solution": null, "attempt": "While(?) { }"});
    let [reply, again] = [(); 2].map(|()| ask("/simplify", &level, request.clone()).unwrap());
    assert_simpler(&reply, &level, &level);
    assert_eq!(as_level(&reply), as_level(&again));
    assert!(reply["message"].as_str().unwrap().contains("needs a condition"));
    let more = call("/synthesize", &reply["spec"]).unwrap();
    assert_eq!(measures(&as_level(&more))[..2], measures(&as_level(&reply))[..2]);
}

#[test]
fn an_attempt_counts_as_solved_only_within_the_limits() {
    let level = level("maze", "Repeat(5) { move }", json!({}));
    assert_eq!(refusal("/simplify", &level, json!({"attempt": "Repeat(5) { move }"})).0, "already_solved");
    assert_eq!(ask("/simplify", &level, json!({"attempt": "move ".repeat(5)})).unwrap()["focus"], "Repeat");
}

#[test]
fn wrong_fields_are_named() {
    let level = level("maze", "Repeat(5) { move }", json!({}));
    let walled = json!({"task": {"domain": "maze", "grids": [{"start": ["> # *"]}]}, "solution": null});
    for (path, more, code, field) in [
        ("/simplify", json!({"solution": "move"}), "contradictory_request", "solution"),
        ("/simplify", json!({"solution": "Repeat(X) { move }"}), "contradictory_request", "solution"),
        ("/simplify", json!({"attempt": "putMarker"}), "invalid_code", "attempt"),
        ("/simplify", walled, "contradictory_request", "task"),
        ("/progression", json!({"steps": 0}), "invalid_field", "steps"),
        ("/progression", json!({"steps": 8}), "invalid_field", "steps"),
    ] {
        assert_eq!(refusal(path, &level, more), (code, Some(field.to_owned())));
    }
}

#[test]
fn a_progression_climbs_from_plain_moves_a_construct_at_a_time() {
    for (domain, sketch) in [("maze", "Repeat;RepeatUntil{If}"), ("karel", "While{IfElse}"), ("maze", "Repeat")] {
        let level = level(domain, sketch, json!({}));
        for steps in [1, 2, 3, 7] {
            let reply = ask("/progression", &level, json!({"steps": steps})).unwrap();
            assert_progression(&reply, &level, steps);
            assert!(reply["results"].as_array().unwrap().len() >= steps.min(5), "{sketch}: {reply}");
        }
    }
}

//! Tasks for a concept, ideas, and tasks with no limits.

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::api::catalog::catalog;
use tasksmith::blocks::idea::{Concept, idea};
use tasksmith::blocks::{Domain, Program};
use tasksmith::messages::Language;

use crate::{call, made_sound, maze, solution};

fn idea_of(domain: Domain, code: &str) -> u64 {
    idea(&Program::parse(code, domain).unwrap())
}

#[test]
fn an_idea_outlasts_size_mirror_and_world() {
    let same = [
        (Domain::Farmer, "move Repeat(4) { move move turnLeft dig fill }"),
        (Domain::Collector, "Repeat(3) { move turnRight collect }"),
        (Domain::Karel, "Repeat(9) { move turnRight pickMarker } putMarker"),
    ];
    assert!(same.iter().map(|(domain, code)| idea_of(*domain, code)).all_equal());
    assert_eq!(
        idea_of(Domain::Bee, "Define sip { If(atFlower) { getNectar } } sip move sip"),
        idea_of(Domain::Karel, "Define tidy { If(markerPresent) { pickMarker } } tidy tidy tidy")
    );
    let different = [
        "Repeat(3) { move turnRight pickMarker }",
        "Repeat(3) { move turnRight putMarker }",
        "Repeat(3) { move } Repeat(3) { move }",
        "Repeat(3) { move }",
        "While(markerPresent) { move }",
        "While(no-markerPresent) { move }",
        "move turnLeft move turnLeft",
        "move turnLeft move turnRight",
    ];
    assert!(different.iter().map(|code| idea_of(Domain::Karel, code)).all_unique());
}

#[test]
fn users_store_ideas_so_their_spelling_is_fixed() {
    let spelt = "While(no-thing){move turnLeft clear}{}";
    let code = "While(no-markerPresent) { move turnRight pickMarker }";
    assert_eq!(idea_of(Domain::Karel, code), xxhash_rust::xxh3::xxh3_64(spelt.as_bytes()));
}

#[test]
fn each_concept_is_made_in_each_world_that_the_catalog_lists() {
    for (index, entry) in catalog(Language::default()).concepts.iter().enumerate() {
        let worlds = match Concept::ALL[index] {
            Concept::Counter => 1,
            Concept::While | Concept::If | Concept::IfElse | Concept::Function => Domain::EVERY.len() - 1,
            _ => Domain::EVERY.len(),
        };
        assert_eq!(entry.domains.len(), worlds);
        for (domain, level) in entry.domains.iter().zip(["easy", "medium", "hard"].iter().cycle().skip(index)) {
            let reply = made_sound(json!({"concept": entry.name, "domain": domain, "level": level}));
            assert!(reply["concept"] == json!(entry.name) && reply["domain"] == json!(domain), "{reply}");
            assert_eq!(Concept::of(&solution(&reply)), Concept::ALL[index]);
            assert!(reply["domain"] == "maze" || reply["domain"] == "turtle" || reply["scene"].is_string(), "{reply}");
        }
    }
}

#[test]
fn excluded_ideas_do_not_come_back_and_at_last_none_is_left() {
    let mut seen: Vec<Value> = Vec::new();
    let refusal = loop {
        let request =
            json!({"concept": "if_else", "domain": "maze", "exclude": seen, "seed": 1, "deadline_ms": 30_000});
        match call("/synthesize", &request) {
            Ok(reply) => {
                assert!(!seen.contains(&reply["idea"]) && seen.len() < 10, "{reply}");
                seen.push(reply["idea"].clone());
            }
            Err(refusal) => break json!(refusal.problem()),
        }
    };
    assert!(!seen.is_empty() && refusal["stopped"] == "exhausted", "{refusal}");
}

#[test]
fn a_batch_can_have_distinct_ideas() {
    let request = json!({"concept": "while", "count": 12, "distinct": "ideas", "seed": 1, "deadline_ms": 30_000});
    let results = call("/synthesize/batch", &request).unwrap()["results"].take();
    assert_eq!(results.as_array().unwrap().iter().map(|result| result["idea"].as_str()).unique().count(), 12);
}

#[test]
fn a_concept_does_not_go_with_a_sketch_or_a_job_that_lacks_it() {
    for request in [maze("Repeat", json!({"concept": "loop"})), json!({"concept": "if", "scene": "cross"})] {
        let error = call("/synthesize", &request).unwrap_err();
        assert_eq!((error.code.name(), error.field.as_deref()), ("contradictory_request", Some("concept")));
    }
}

#[test]
fn with_no_limits_a_student_may_write_functions_and_nothing_is_claimed() {
    let reply = call("/synthesize", &maze("Repeat", json!({"limits": false, "seed": 1}))).unwrap();
    assert!(reply["proof"]["status"] == "partial" && reply["proof"]["claims"] == json!([]), "{reply}");
    assert_eq!(reply["task"]["statement"], "Follow the path to the goal.");
    let code = format!("Define all {{ {} }} turnLeft turnRight all", solution(&reply));
    let run = call("/run", &json!({"task": reply["task"], "code": code})).unwrap();
    assert!(run["solved"] == true && run["within_limits"] == true, "{run}");
}

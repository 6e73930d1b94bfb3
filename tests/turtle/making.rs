use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::idea::Concept;
use tasksmith::generate::figures::Design;
use tasksmith::generate::{Level, Random};
use tasksmith::messages::Language;

use crate::{call, merged, program, run};

pub const CONCEPTS: [&str; 5] = ["sequence", "loop", "nested_loop", "function", "counter"];

pub fn made(request: Value) -> Value {
    let request = merged(json!({"domain": "turtle", "seed": 1, "deadline_ms": 30_000}), request);
    call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}"))
}

#[test]
fn each_concept_gives_a_proved_task_at_each_level() {
    for (concept, level) in CONCEPTS.into_iter().cartesian_product(["easy", "medium", "hard"]) {
        let reply = made(json!({"concept": concept, "level": level}));
        assert_eq!((&reply["concept"], &reply["proof"]["status"]), (&json!(concept), &json!("proved")));
        let graded = run(&reply["task"], reply["solution"].clone());
        assert!(graded["solved"] == true && graded["within_limits"] == true, "{reply}");
        let request = json!({"task": reply["task"], "code": reply["solution"], "deadline_ms": 30_000});
        assert_eq!(call("/check", &request).unwrap()["proof"], reply["proof"]);
        let task = serde_json::from_value::<TaskJson>(reply["task"].clone()).unwrap().read().unwrap();
        assert!(task.figure.as_ref().unwrap().bounds().numbers().iter().all(|number| (0.0..=400.0).contains(number)));
        let picture = call("/export", &json!({"task": reply["task"], "format": "svg"})).unwrap();
        roxmltree::Document::parse(picture["files"][0]["content"].as_str().unwrap()).unwrap();
    }
}

#[test]
fn every_design_makes_a_figure_whose_statement_gives_its_lengths_in_each_language() {
    let random = &mut <Random as rand::SeedableRng>::seed_from_u64(1);
    for design in Design::all() {
        let sketched = (0..300).find_map(|_| design.sketch(Level::Hard, random));
        let sketched = sketched.unwrap_or_else(|| panic!("{} makes no figure", design.name()));
        let own = tasksmith::blocks::Menus::of(&sketched.solution);
        let ends = own.counters.iter().flatten().flat_map(|counter| counter.numbers());
        let needed = own.lengths.iter().flatten().copied().chain(ends).collect_vec();
        for language in Language::all() {
            let statement = language.say(sketched.wording.as_ref().unwrap());
            let said = statement.split(|character: char| !character.is_ascii_digit()).collect_vec();
            // A letter's height and width give its other lengths, and so does a sail's middle.
            let is_told = |number: &&tasksmith::blocks::Number| {
                [1.0, 2.0].iter().any(|times| said.contains(&(number.value() * times).to_string().as_str()))
            };
            assert!(needed.iter().all(|number| is_told(&number)) && !statement.contains('{'), "{statement}");
        }
        assert!(Concept::of(&design.outline) == Concept::of(&sketched.solution));
        assert!(Level::ALL.iter().any(|&level| design.suits(level)));
    }
}

#[test]
fn the_dropdowns_hold_the_inner_angle() {
    let reply = made(json!({"sketch": "Repeat(3) { forward(150) left(120) }"}));
    assert!(reply["task"]["angles"].as_array().unwrap().contains(&json!(60)), "{reply}");
    assert_eq!(reply["task"]["lengths"].as_array().unwrap().len(), 3);
}

#[test]
fn sketches_bounds_and_toolboxes_choose_among_the_figures() {
    let code = |reply: Value| program(reply["solution"]["code"].as_str().unwrap());
    assert_eq!(code(made(json!({"sketch": "For{Repeat}"}))).short_form(), "For{Repeat}");
    let hexagon = code(made(json!({"sketch": "Repeat(6) { forward(X) right(X) }"}))).one_line();
    assert!(hexagon.starts_with("Repeat(6)") && hexagon.ends_with("right(60) }"), "{hexagon}");
    assert_eq!(code(made(json!({"concept": "loop", "min_blocks": 5, "max_blocks": 5}))).blocks(), 5);
    let blocks = json!(["forward", "right", "Repeat"]);
    assert_eq!(made(json!({"concept": "loop", "allowed_blocks": blocks}))["task"]["allowed_blocks"], blocks);
    let free = made(json!({"concept": "loop", "limits": false}));
    assert!(free["task"]["lengths"].is_null() && free["proof"]["status"] == "partial", "{free}");
    for (request, field) in [
        (json!({"concept": "loop", "rows": 5}), "rows"),
        (json!({"sketch": "For{For}"}), "sketch"),
        (json!({"concept": "while"}), "concept"),
        (json!({"concept": "loop", "max_blocks": 2}), "max_blocks"),
        (json!({"concept": "loop", "format": "stanford-karel"}), "format"),
    ] {
        let error = call("/synthesize", &merged(json!({"domain": "turtle"}), request)).unwrap_err();
        assert_eq!(error.field.as_deref(), Some(field), "{error}");
    }
}

#[test]
fn batches_and_exclude_keep_figures_and_ideas_apart() {
    for (distinct, key) in [("routes", "fingerprint"), ("ideas", "idea")] {
        let request = json!({"concept": "counter", "count": 6, "distinct": distinct, "seed": 1, "deadline_ms": 30_000});
        let results = call("/synthesize/batch", &request).unwrap()["results"].as_array().unwrap().clone();
        let marks = results.iter().map(|reply| reply[key].clone()).collect_vec();
        assert!(marks.len() == 6 && marks.iter().all_unique(), "{marks:?}");
        assert!(!marks.contains(&made(json!({"concept": "counter", "exclude": marks}))[key]));
    }
}

#[test]
fn a_fingerprint_outlasts_size_turning_and_mirroring() {
    let mark = |code| crate::figure_from(crate::START, code).fingerprint();
    let kite = mark("Repeat(5) { Repeat(3) { forward(50) right(120) } right(72) }");
    assert_eq!(kite, mark("left(30) Repeat(5) { Repeat(3) { forward(120) left(120) } left(72) }"));
    assert_ne!(kite, mark("Repeat(5) { Repeat(4) { forward(50) right(90) } right(72) }"));
}

#[test]
fn a_simpler_task_keeps_the_functions_that_its_given_ones_call() {
    let request = json!({"name": "street", "language": "es", "seed": 1, "deadline_ms": 30_000});
    let last = call("/project", &request).unwrap()["steps"][3].take();
    assert!(last["task"]["statement"].as_str().unwrap().ends_with("La función casa está lista para que la uses."));
    let request = json!({"task": last["task"], "solution": last["solution"], "seed": 1, "deadline_ms": 30_000});
    let simpler = call("/simplify", &request).unwrap();
    assert_eq!(run(&simpler["task"], simpler["solution"].clone())["passed"], true, "{simpler}");
}

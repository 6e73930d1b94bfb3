use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::service::tasksmith;
use crate::{ask, concepts, mean_difficulty, passes, refused_field};

fn items(lesson: &Value) -> Vec<&Value> {
    lesson["items"].as_array().unwrap().iter().collect()
}

fn check_shape(lesson: &Value) {
    let (items, about) =
        (items(lesson), format!("{} in {}, seed {}", lesson["concept"], lesson["domain"], lesson["seed"]));
    assert!(items.len() == 10 && lesson["stopped"] == "done", "{about}");
    for item in &items {
        let made = &item["made"];
        assert!(made["concept"] == lesson["concept"] && made["domain"] == lesson["domain"], "{about}");
        assert!(made["proof"]["status"] == "proved" && passes(made, &made["solution"]), "{about}");
        assert_eq!(item["quiz"]["kind"].as_str().unwrap_or("write"), item["kind"], "{about}");
    }
    let written = items.iter().copied().filter(|item| item["kind"] == "write").collect_vec();
    assert!((5..=8).contains(&written.len()) && items[9]["kind"] == "write", "{about}");
    assert_eq!(items[0]["kind"], "predict", "{about}");
    let (first, second) = written.split_at(written.len() / 2);
    assert!(mean_difficulty(first) < mean_difficulty(second), "{about}");
}

#[test]
fn every_concept_has_a_lesson_of_many_ideas_that_begins_with_reading() {
    for (concept, seed) in concepts().into_iter().cartesian_product(1..=3) {
        let lesson = ask("/lesson", json!({"concept": concept, "seed": seed}));
        check_shape(&lesson);
        let ideas = items(&lesson).iter().map(|item| &item["made"]["idea"]).unique().count();
        assert!(ideas >= 8, "{ideas} ideas for {concept}, seed {seed}");
    }
}

#[test]
fn the_turtle_has_lessons_of_many_figures() {
    for concept in ["sequence", "loop", "nested_loop", "function", "counter"] {
        let lesson = ask("/lesson", json!({"concept": concept, "domain": "turtle", "seed": 1}));
        check_shape(&lesson);
        assert!(items(&lesson).iter().map(|item| &item["made"]["fingerprint"]).unique().count() >= 8, "{concept}");
        let first = &lesson["items"][0];
        assert_eq!(first["quiz"]["question"]["code"], first["made"]["solution"]["code"]);
    }
}

#[test]
fn functions_are_given_then_finished_then_written() {
    for domain in ["karel", "collector", "farmer", "bee", "harvester"] {
        let lesson = ask("/lesson", json!({"concept": "function", "domain": domain, "seed": 1}));
        let part = |item: &&Value| match &item["made"]["task"] {
            _ if !item["made"]["solution"]["code"].as_str().unwrap().contains("Define") => "call",
            task if task["starter"].is_null() => "write",
            _ => "finish",
        };
        let parts = items(&lesson).iter().map(part).dedup_with_count().collect_vec();
        assert_eq!(parts, [(6, "call"), (2, "finish"), (2, "write")], "{domain}");
        let question = &lesson["items"][6]["quiz"]["question"];
        assert!(!question["task"]["statement"].as_str().unwrap().contains("function"), "{question}");
        let (function, _) = question["code"].as_str().unwrap().split_once('}').unwrap();
        assert!(function.contains("___"), "{question}");
    }
}

#[test]
fn a_blank_hides_the_block_that_the_lesson_is_about() {
    for ((concept, block), seed) in
        [("if", "If("), ("if_else", "If("), ("while", "While(")].into_iter().cartesian_product(1..=3)
    {
        let lesson = ask("/lesson", json!({"concept": concept, "seed": seed}));
        let quiz = &items(&lesson).into_iter().find(|item| item["kind"] == "fill").unwrap()["quiz"];
        let right = &quiz["question"]["choices"][quiz["key"]["answer"].as_u64().unwrap() as usize];
        assert!(right.as_str().unwrap().starts_with(block), "{concept}, seed {seed}: {right}");
    }
}

#[test]
fn a_figure_in_a_lesson_tells_its_turns() {
    let lesson = ask("/lesson", json!({"concept": "loop", "domain": "turtle", "seed": 1}));
    for made in items(&lesson).iter().map(|item| &item["made"]) {
        let last_sentence = made["task"]["statement"].as_str().unwrap().rsplit(". ").next().unwrap();
        for turn in made["solution"]["code"].as_str().unwrap().replace("right(", "left(").split("left(").skip(1) {
            assert!(last_sentence.contains(turn.split(')').next().unwrap()), "{made}");
        }
    }
}

#[test]
fn a_lesson_on_if_else_has_more_than_one_kind_of_choice() {
    for (domain, seed) in ["karel", "farmer", "bee", "harvester"].into_iter().cartesian_product(1..=2) {
        let lesson = ask("/lesson", json!({"concept": "if_else", "domain": domain, "seed": seed}));
        let chores = items(&lesson).iter().counts_by(|item| &item["made"]["chore"]);
        assert!(chores.values().all(|&count| count <= 7), "{domain}: {chores:?}");
    }
}

#[test]
fn the_first_item_follows_a_program_that_works() {
    let quiz =
        ask("/lesson", json!({"concept": "while", "domain": "bee", "count": 2, "seed": 1}))["items"][0]["quiz"].take();
    let question = &quiz["question"];
    let run = ask("/run", json!({"task": question["task"], "code": question["code"]}));
    let last_step = run["grids"][0]["steps"].as_array().unwrap().last().unwrap();
    let right = &question["choices"][quiz["key"]["answer"].as_u64().unwrap() as usize]["message_args"];
    assert!(run["passed"] == true && right["outcome"] == "solved", "{quiz}");
    assert!(["row", "col", "facing"].iter().all(|name| right[name] == last_step[name]), "{quiz}");
    assert!(question["choices"].as_array().unwrap().iter().map(|choice| &choice["message"]).all_unique());
}

#[test]
fn a_world_with_few_ideas_repeats_them_on_other_grids() {
    let lesson = ask("/lesson", json!({"concept": "if_else", "domain": "maze", "seed": 1}));
    check_shape(&lesson);
    assert!(items(&lesson).iter().map(|item| &item["made"]["fingerprint"]).all_unique());
}

#[test]
fn a_seed_gives_the_same_lesson_in_any_language() {
    let lesson = |language| ask("/lesson", json!({"concept": "while", "count": 4, "seed": 5, "language": language}));
    let parts = |lesson: &Value, part: &str| items(lesson).iter().map(|item| item.pointer(part).cloned()).collect_vec();
    let (english, spanish) = (lesson("en"), lesson("es"));
    assert_eq!(parts(&english, "/quiz"), parts(&lesson("en"), "/quiz"));
    assert_eq!(parts(&english, "/made/task/grids"), parts(&spanish, "/made/task/grids"));
    for words in ["/made/task/statement", "/quiz/question/text"] {
        assert_ne!(parts(&english, words)[0], parts(&spanish, words)[0]);
    }
}

#[test]
fn a_level_moves_the_whole_lesson() {
    let at = |level| {
        let lessons = (1..=3)
            .map(|seed| ask("/lesson", json!({"concept": "while", "domain": "karel", "level": level, "seed": seed})));
        lessons.map(|lesson| mean_difficulty(&items(&lesson))).sum::<f64>()
    };
    assert!(at("easy") < at("hard"));
}

#[test]
fn a_lesson_has_as_many_items_as_are_asked_for() {
    for count in [1, 2, 50] {
        assert_eq!(items(&ask("/lesson", json!({"concept": "loop", "count": count, "seed": 1}))).len(), count);
    }
    assert_eq!(refused_field("/lesson", json!({"concept": "loop", "count": 51})), "count");
    assert_eq!(refused_field("/lesson", json!({"concept": "loop", "domain": "lists"})), "domain");
    assert_eq!(refused_field("/lesson", json!({"concept": "recursion"})), "concept");
}

#[test]
fn the_shipped_course_has_a_lesson_for_each_concept_in_order() {
    let run = |flags: &[&str]| tasksmith().args(["lesson", "courses/course.jsonl"]).args(flags).output().unwrap();
    let output = run(&["--json"]);
    let lessons =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap).collect_vec();
    let taught = lessons.iter().map(|lesson| lesson["concept"].clone()).dedup().collect_vec();
    assert_eq!(taught, concepts(), "{}", String::from_utf8_lossy(&output.stderr));
    let drawn = String::from_utf8(run(&[]).stdout).unwrap();
    assert!(drawn.contains("1. (predict) ") && drawn.contains("\n[x] ") && drawn.contains("10. (write) "), "{drawn}");
}

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::api::call;
use crate::{ask, level, maze, passes, refusal, run};

pub const KINDS: [&str; 4] = ["debug", "fill", "order", "predict"];

fn levels() -> Vec<Value> {
    let sketches = [
        ("maze", "RepeatUntil{IfElse}"),
        ("maze", "Repeat"),
        ("karel", "While{If}"),
        ("collector", "Define"),
        ("farmer", "While{While}"),
        ("bee", "Repeat{IfElse}"),
        ("harvester", "While"),
    ];
    sketches.map(|(domain, sketch)| level(domain, sketch, json!({}))).into()
}

/// Checks a key with `/run` and `/hint` alone.
pub fn assert_sound(reply: &Value, level: &Value) {
    let (question, key) = (&reply["question"], &reply["key"]);
    let task = &question["task"];
    assert!(question["text"].as_str().is_some_and(|text| !text.is_empty()));
    let right_choices = |is_right: &dyn Fn(&Value) -> bool| {
        let choices = question["choices"].as_array().unwrap();
        assert!(
            choices.len() == 4 && choices.iter().all_unique() && key["why"].as_array().unwrap().len() == 4,
            "{reply}"
        );
        assert_eq!(json!(choices.iter().positions(is_right).collect_vec()), json!([key["answer"]]), "{reply}");
    };
    match reply["kind"].as_str().unwrap() {
        "debug" => {
            assert!(run(task, &task["starter"])["solved"] == false && passes(task, &key["code"]), "{reply}");
            let hint = ask("/hint", level, json!({"attempt": task["starter"], "solution": key["code"]})).unwrap();
            assert!(hint["edits"] == 1 && key["misconception"] != "other", "{reply}");
        }
        "order" => {
            let pieces = question["pieces"].as_array().unwrap();
            let given = run(task, &json!(pieces.iter().map(|piece| piece.as_str().unwrap()).join(" ")));
            assert!(given["solved"] == false && passes(task, &key["code"]), "{reply}");
            assert_eq!(run(task, &key["code"])["blocks"], pieces.len());
        }
        "fill" => {
            let code = question["code"].as_str().unwrap();
            assert_eq!(code.matches("___").count(), 1, "{code}");
            right_choices(&|choice| run(task, &json!(code.replace("___", choice.as_str().unwrap())))["solved"] == true);
        }
        _ => {
            let ran = run(task, &question["code"]);
            let last = ran["grids"][0]["steps"].as_array().unwrap().last().cloned();
            let right = &question["choices"][key["answer"].as_u64().unwrap() as usize]["message_args"];
            assert_eq!(right["outcome"], ran["outcome"], "{reply}");
            assert!(
                last.is_none_or(|last| ["row", "col", "facing"].iter().all(|part| right[part] == last[part])),
                "{reply}"
            );
            right_choices(&|choice| choice["message_args"] == *right);
        }
    }
}

#[test]
fn every_key_is_right_in_every_world_and_language() {
    for (level, kind, seed) in itertools::iproduct!(levels(), KINDS, 0..4) {
        let request = json!({"kind": kind, "seed": seed, "language": if seed == 0 { "es" } else { "en" }});
        let reply = ask("/quiz", &level, request.clone()).unwrap_or_else(|error| panic!("{kind}, {level}: {error}"));
        assert_sound(&reply, &level);
        assert_eq!(reply, ask("/quiz", &level, request).unwrap());
        assert!(!reply["question"].to_string().contains(&level["solution"].to_string()), "{reply}");
    }
}

#[test]
fn neither_place_nor_length_gives_the_answer_away() {
    let levels = levels();
    for kind in ["fill", "predict"] {
        let (mut places, mut shortest, mut longest) = ([0; 4], 0, 0);
        for (level, round) in levels.iter().cartesian_product(0..30).zip(0..).map(|((level, _), seed)| (level, seed)) {
            let reply = ask("/quiz", level, json!({"kind": kind, "seed": round})).unwrap();
            let answer = reply["key"]["answer"].as_u64().unwrap() as usize;
            let length = |choice: &Value| choice.get("message").unwrap_or(choice).as_str().unwrap().len();
            let lengths = reply["question"]["choices"].as_array().unwrap().iter().map(length).collect_vec();
            places[answer] += 1;
            shortest += usize::from(lengths.iter().position_min() == Some(answer));
            longest += usize::from(lengths.iter().position_max() == Some(answer));
        }
        // By chance each is right in a quarter of the 210 quizzes, give or take 6.
        assert!(
            places.into_iter().chain([shortest, longest]).all(|hits| hits <= 75),
            "{kind}: {places:?} {shortest} {longest}"
        );
    }
}

#[test]
fn a_quiz_aims_at_the_attempts_mistake() {
    let level = maze(
        &["> . . . .", "# # # # .", "* . . . ."],
        "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }",
    );
    for (attempt, misconception) in [
        ("RepeatUntil(goal) { If(pathAhead) { turnRight } Else { move } }", "swapped_branches"),
        ("RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }", "left_right"),
        ("move move move move turnRight move move turnRight move move move move", "no_loop"),
    ] {
        for seed in 0..5 {
            let reply = ask("/quiz", &level, json!({"kind": "debug", "attempt": attempt, "seed": seed})).unwrap();
            assert_eq!(reply["key"]["misconception"], misconception);
        }
    }
    let attempt = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }";
    let fill = ask("/quiz", &level, json!({"kind": "fill", "attempt": attempt, "seed": 1})).unwrap();
    assert!(fill["key"]["why"].to_string().contains("Which side is your left"), "{fill}");
}

#[test]
fn debug_and_order_become_start_blocks_on_code_org() {
    let level = maze(&["# . *", "> . #"], "move turnLeft move turnRight move");
    for kind in ["debug", "order"] {
        let question = ask("/quiz", &level, json!({"kind": kind, "seed": 1})).unwrap()["question"].clone();
        let export =
            call("/export", &json!({"format": "code-org", "task": question["task"], "pieces": question["pieces"]}))
                .unwrap();
        let file = export["files"][0]["content"].as_str().unwrap();
        let start_blocks = file.split("start_blocks>").nth(1).unwrap_or_default();
        assert!(start_blocks.contains("maze_moveForward"), "{file}");
    }
}

#[test]
fn equal_blocks_have_no_wrong_order() {
    assert_eq!(refusal("/quiz", &maze(&["> . *"], "move move"), json!({"kind": "order"})).0, "no_task_found");
}

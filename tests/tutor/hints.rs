use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::blocks::Bytecode;
use tasksmith::blocks::route::Route;

use crate::common::api::merged;
use crate::{ask, follow, level, maze, passes, read, refusal};

fn hook() -> Value {
    maze(&["> . . . .", "# # # # .", "* . . . ."], "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }")
}

fn row() -> Value {
    json!({"task": {
        "domain": "karel", "max_blocks": 4, "block_limits": {"While": 1},
        "grids": [{"start": ["> 1 . 1 1"], "end": [". . . . >"]}, {"start": ["> . 1"], "end": [". . >"]}],
    }, "solution": "While(pathAhead) { move If(markerPresent) { pickMarker } }"})
}

fn texts(reply: &Value) -> Vec<&str> {
    reply["hints"].as_array().unwrap().iter().map(|hint| hint["message"].as_str().unwrap()).collect()
}

#[test]
fn a_wrong_turn_is_blamed_and_not_the_move_that_crashed() {
    let level = maze(&["# . *", "> . #"], "move turnLeft move turnRight move");
    let reply = follow(&level, &json!("move turnRight move turnRight move"));
    let summary = ["misconception", "block", "edits", "exact", "next"].map(|field| reply[field].clone());
    assert_eq!(json!(summary), json!(["left_right", 1, 1, true, "move\nturnLeft\nmove\nturnRight\nmove"]));
    let expected = [
        "Imagine that you are the avatar, looking the same way. Which side is your left, and which is your right?",
        "Look closely at the first “turn right ↻” block. Watch what the avatar does in row 2 from the top, column 2 from the left.",
        "Replace the first `turnRight` with `turnLeft`.",
    ];
    assert_eq!(texts(&reply), expected);
    let args = &reply["hints"][1]["message_args"];
    assert_eq!(json!([args["grid"], args["row"], args["col"], args["block"]]), json!([0, 1, 1, 1]));
}

#[test]
fn each_kind_of_edit_is_put_into_words() {
    for (level, attempt, instruction) in [
        (row(), "", "Start with `While(pathAhead)`. That is one step: there is more to change after it."),
        (
            maze(&["# # . *", "# . . #", "> . # #"], "Repeat(2) { move turnLeft move turnRight } move"),
            "Repeat(2) { move turnLeft move } turnRight move",
            "Take `turnRight` out, and put it inside the “repeat 2 times” block, at the bottom.",
        ),
        (row(), "While(pathAhead) { move pickMarker }", "Put `If(markerPresent)` around the “pick marker” block."),
        (
            row(),
            "While(pathAhead) { move If(markerPresent) { } }",
            "Add `pickMarker` inside the “if marker here” block, at the top.",
        ),
        (row(), "While(pathAhead) { move If(markerPresent) { A } }", "Put `pickMarker` in the blank."),
        (row(), "While(pathAhead) { move If(?) { pickMarker } }", "Change `If(B)` to `If(markerPresent)`."),
        (
            row(),
            "move While(pathAhead) { If(markerPresent) { pickMarker } }",
            "Take `move` out, and put it inside the “while path ahead” block, at the top.",
        ),
        (row(), "While(pathAhead) { move move If(markerPresent) { pickMarker } }", "Remove the second `move`."),
        (
            row(),
            "While(pathAhead) { Repeat(2) { move } If(markerPresent) { pickMarker } }",
            "Remove `Repeat(2)`, but keep what is inside it.",
        ),
        (
            hook(),
            "RepeatUntil(goal) { If(pathAhead) { turnRight } Else { move } }",
            "Swap the two branches of `IfElse(pathAhead)`.",
        ),
        (
            hook(),
            "RepeatUntil(goal) { move turnRight }",
            "Add `IfElse(pathAhead)`. Put the “move forward” block in its first branch, and the “turn right ↻” block in its second.",
        ),
        (
            hook(),
            "RepeatUntil(goal) { If(pathAhead) { move } turnRight }",
            "Change `If(pathAhead)` to `IfElse(pathAhead)`, and put the “turn right ↻” block in its second branch.",
        ),
    ] {
        let reply = follow(&level, &json!(attempt));
        let hints = texts(&reply);
        assert_eq!(hints[2], instruction, "{attempt}");
        assert!(!hints[0].contains('`') && !hints[1].contains('`'), "{hints:?}");
        let spanish = ask("/hint", &level, json!({"attempt": attempt, "language": "es"})).unwrap();
        assert!(texts(&spanish).iter().zip(&hints).all(|(spanish, english)| spanish != english));
        assert!(texts(&spanish).iter().all(|hint| !hint.contains('`')), "{spanish}");
        assert_eq!(spanish["hints"][2]["message_id"], reply["hints"][2]["message_id"]);
    }
}

#[test]
fn a_students_own_approach_is_kept() {
    let mut level = hook();
    level["task"]["max_blocks"] = Value::Null;
    let reply = follow(&level, &json!("Repeat(4) { move } turnRight move move turnRight Repeat(3) { move }"));
    assert_eq!(json!([reply["misconception"], reply["block"], reply["edits"]]), json!(["loop_count", 6, 1]));
}

#[test]
fn a_right_program_that_is_too_long_is_praised_first() {
    let reply = follow(&maze(&["> . . . *"], "Repeat(4) { move }"), &json!("move move move move"));
    assert_eq!(reply["misconception"], "plain_actions");
    assert!(texts(&reply)[0].starts_with("Your program works, but it has 4 blocks and the limit is 2. Can you see"));
}

#[test]
fn a_long_attempt_gets_a_repair_that_is_not_exact() {
    let reply = follow(&hook(), &json!("move turnLeft turnRight move turnLeft ".repeat(12)));
    assert_eq!(json!([reply["misconception"], reply["exact"]]), json!(["guessing", false]));
}

#[test]
fn a_function_is_added_under_the_students_own_name() {
    let level = json!({"task": {
        "domain": "collector", "allowed_blocks": ["move", "turnLeft", "collect", "Define"], "max_blocks": 8,
        "grids": [{"start": ["1 . 1", "# # .", "> . 1"]}],
    }, "solution": "Define side { move move collect turnLeft } side side side"});
    follow(&level, &json!("move move collect turnLeft move move collect turnLeft move move collect"));
    follow(&level, &json!("Define { A } move"));
    assert!(!follow(&level, &json!("Define go { move } go"))["next"].as_str().unwrap().contains("side"));
}

#[test]
fn python_and_javascript_get_lines_and_their_own_words() {
    let python = "def main():\n    while front_is_clear():\n        move()\n        pick_beeper()\n";
    let javascript = "function start() {\n  while (frontIsClear()) {\n    move();\n    takeBall();\n  }\n}\n";
    for (form, text, test) in [("python", python, "beepers_present()"), ("javascript", javascript, "ballsPresent()")] {
        let reply = ask("/hint", &row(), json!({"attempt": {form: text}})).unwrap();
        assert_eq!(json!([reply["misconception"], reply["line"]]), json!(["unguarded_action", 4]));
        let hints = texts(&reply);
        assert!(hints[1].starts_with("Look closely at line 4.") && hints[2].contains(test), "{hints:?}");
        assert!(passes(&row()["task"], &json!({form: reply["next"]})), "{reply}");
    }
}

#[test]
fn a_level_that_is_over_its_own_limit_still_gets_hints() {
    let mut level = maze(&["> . *"], "move move");
    level["task"]["max_blocks"] = json!(1);
    assert_eq!(ask("/hint", &level, json!({"attempt": "move"})).unwrap()["next"], "move\nmove");
}

#[test]
fn bad_input_is_named_and_quotes_no_solution() {
    let walled = json!({"task": {"domain": "maze", "grids": [{"start": ["> # *"]}]}, "solution": null});
    for (path, more) in [("/hint", json!({})), ("/simplify", json!({})), ("/quiz", json!({"kind": "debug"}))] {
        let level = merged(merged(hook(), more), json!({"attempt": "move"}));
        assert_eq!(refusal(path, &level, walled.clone()), ("unsolvable", Some("task".to_owned())));
        let error = ask(path, &level, json!({"attempt": "move\n  mve"})).unwrap_err();
        assert_eq!((error.code.name(), error.position), ("invalid_code", Some((2, 3))));
        let error = ask(path, &level, json!({"solution": "turnLeft move"})).unwrap_err();
        assert_eq!((error.code.name(), error.field.as_deref()), ("contradictory_request", Some("solution")));
        assert!(!error.detail.contains("move") && !error.detail.contains("turnLeft"), "{error}");
    }
    assert_eq!(refusal("/hint", &hook(), json!({"attempt": hook()["solution"]})).0, "already_solved");
}

#[test]
fn the_question_fits_the_edit() {
    let lay = level("karel", "While", json!({"scene": "fence", "chore": "lay"}));
    for (attempt, question) in [
        ("While(no-pathAhead) { putMarker }", "hint-ask-when-to-stop"),
        ("Repeat(5) { move putMarker }", "hint-ask-no-count"),
        ("While(pathAhead) { putMarker }", "hint-ask-no-move"),
        ("While(pathAhead) { move putMarker putMarker }", "hint-ask-spare"),
    ] {
        assert_eq!(follow(&lay, &json!(attempt))["hints"][0]["message_id"], question, "{attempt}");
    }
}

#[test]
fn a_route_that_is_spelt_out_is_asked_for_its_function_first() {
    let level = level("karel", "Define", json!({"scene": "stairs_down", "chore": "lay", "level": "easy"}));
    let (task, solution) = read(&level);
    let spelt = Route::on_each_grid(&Bytecode::compile(&solution).unwrap(), &task)[0].moves() / 2;
    let reply = follow(&level, &json!("move turnRight move turnLeft putMarker ".repeat(spelt)));
    assert!(reply["misconception"] == "plain_actions" && texts(&reply)[2].starts_with("Make a function"), "{reply}");
}

#[test]
fn without_a_solution_the_hints_lead_to_the_jobs_own() {
    for (domain, sketch, scene, chore, seed) in [
        ("farmer", "While;Repeat", "search", "equal_piles", 257),
        ("karel", "While;While", "far_end", "empty_piles", 87),
        ("karel", "While;While", "bend", "pick_up", 38),
    ] {
        let level = level(domain, sketch, json!({"scene": scene, "chore": chore, "seed": seed}));
        let key = ask("/quiz", &json!({"task": level["task"]}), json!({"kind": "order", "seed": 1})).unwrap();
        assert_eq!(key["key"]["code"], level["solution"]);
    }
}

#[test]
fn a_conditional_behind_its_loop_is_misplaced() {
    let tidy = level("karel", "While{If}", json!({"scene": "row", "chore": "tidy"}));
    let reply = follow(&tidy, &json!("While(pathAhead) { move } If(markerPresent) { pickMarker }"));
    assert_eq!(reply["misconception"], "misplaced_block");
}

#[test]
fn hints_from_nothing_need_ever_fewer_edits() {
    for (sketch, seed) in [("Repeat;Repeat", 4), ("Repeat", 88)] {
        follow(&level("maze", sketch, json!({"seed": seed})), &json!(""));
    }
}

#[test]
fn a_long_function_is_found_without_a_solution() {
    for seed in 0..3 {
        let level = level("farmer", "Define", json!({"scene": "potholes", "chore": "pick_up", "seed": seed}));
        let quiz = ask("/quiz", &json!({"task": level["task"]}), json!({"kind": "order"})).unwrap();
        assert!(passes(&level["task"], &quiz["key"]["code"]), "{quiz}");
    }
}

#[test]
fn the_first_thing_to_go_wrong_is_mended_first_in_a_step_that_is_whole() {
    for (solution, attempt, next) in [
        (
            "Repeat(5) { move } turnRight Repeat(3) { move } collect",
            "Repeat(6) { move } turnLeft Repeat(3) { move }",
            "Repeat(5) { move } turnLeft Repeat(3) { move }",
        ),
        (
            "While(pathAhead) { move } collect",
            "While(treasurePresent) { move collect }",
            "While(pathAhead) { move } collect",
        ),
        (
            "Repeat(4) { Repeat(5) { move } Repeat(3) { collect } }",
            "Repeat(4) { Repeat(5) { move collect } }",
            "Repeat(4) { Repeat(5) { move } Repeat(3) { collect } }",
        ),
        (
            "Repeat(3) { move Repeat(4) { move collect } }",
            "Repeat(12) { move collect }",
            "Repeat(3) { Repeat(4) { move collect } }",
        ),
    ] {
        let reply = follow(&level("collector", solution, json!({})), &json!(attempt));
        assert_eq!(reply["next"].as_str().unwrap().split_whitespace().join(" "), next);
    }
}

#[test]
fn a_route_gets_its_loop_before_its_test() {
    let reply = follow(&hook(), &json!("move move move move turnRight move move turnRight move move move move"));
    assert_eq!(reply["next"], "RepeatUntil(goal) { move turnRight }");
    assert_eq!(reply["hints"][2]["message_id"], "hint-fold-before-test");
}

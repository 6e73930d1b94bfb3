//! Hints and quizzes that were reported as wrong.

use serde_json::{Value, json};

use crate::common::api::call;
use crate::{ask, case, follow, level, passes, refusal};

/// The first reply, once the hints have been followed to their end.
fn hint(name: &str) -> Value {
    let request = case(name);
    follow(&request, &request["attempt"])
}

fn texts(reply: &Value) -> [&str; 3] {
    [0, 1, 2].map(|index| reply["hints"][index]["message"].as_str().unwrap())
}

fn next(reply: &Value) -> String {
    reply["next"].as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn hint_already_solved_over_limit() {
    assert_eq!(refusal("/hint", &case("hint-already-solved-over-limit"), json!({})).0, "unsolvable");
}

#[test]
fn hint_at_block_limit() {
    let reply = hint("hint-at-block-limit");
    assert!(texts(&reply)[2].starts_with("You have no block to spare, so make room first. Remove the second `move`."));
    assert_eq!(next(&reply), "While(pathAhead) { move } getNectar");
}

#[test]
fn hint_empty_loop() {
    let reply = hint("hint-empty-loop");
    assert!(texts(&reply)[0].contains("has nothing inside it"), "{reply}");
    assert_eq!(next(&reply), "RepeatUntil(goal) { move turnLeft move turnRight }");
}

#[test]
fn hint_from_given_function() {
    assert!(next(&hint("hint-from-given-function")).ends_with("} lane turnRight"));
}

#[test]
fn hint_function_never_called() {
    let request = case("hint-function-never-called");
    let reply = call("/hint", &request).unwrap();
    assert_eq!(reply["misconception"], "never_called");
    assert_eq!(texts(&reply)[2], "Add `lay_two()` at the very end, outside line 1.");
    assert!(passes(&request["task"], &json!({"python": reply["next"]})));
    let run = call("/run", &json!({"task": request["task"], "code": request["attempt"]})).unwrap();
    assert!(run["message"].as_str().unwrap().ends_with("Your function on line 1 is never called, so it does not run."));
}

#[test]
fn hint_if_outside_loop() {
    assert_eq!(next(&hint("hint-if-outside-loop")), "While(pathAhead) { move If(markerPresent) { pickMarker } }");
}

#[test]
fn hint_leads_to_failing_grade() {
    let reply = hint("hint-leads-to-failing-grade");
    assert!(next(&reply).starts_with("move While(pilePresent)"), "{reply}");
}

#[test]
fn hint_none_for_function() {
    assert_eq!(hint("hint-none-for-function")["edits"], 12);
}

#[test]
fn hint_outer_loop_written_out() {
    let reply = hint("hint-outer-loop-written-out");
    assert_eq!(json!([reply["misconception"], reply["hints"][2]["message_id"]]), json!(["written_out", "hint-fold"]));
    assert_eq!(next(&reply), "Repeat(3) { Repeat(5) { move } turnLeft }");
}

#[test]
fn hint_two_slips() {
    let reply = ask("/hint", &case("hint-two-slips"), json!({})).unwrap();
    assert_eq!(reply["edits"], 2);
    assert!(texts(&reply)[2].starts_with("Add `pick_beeper()` inside line 15, at the top."), "{reply}");
}

/// The case's own grids did not show the rule, so the task is made again as it was then.
#[test]
fn quiz_key_fails_hidden() {
    let blocks = ["If", "IfElse", "Repeat", "While", "collect", "move", "turnLeft", "turnRight"];
    for seed in 1139..1143 {
        let request =
            json!({"domain": "collector", "sketch": "Repeat;While{If}", "allowed_blocks": blocks, "seed": seed});
        let made = ask("/synthesize", &request, json!({})).unwrap();
        let key = ask("/quiz", &case("quiz-key-fails-hidden"), json!({"task": made["task"]})).unwrap()["key"].take();
        let graded = json!({"task": made["task"], "hidden_grids": made["hidden_grids"], "code": key["code"]});
        assert_eq!(call("/run", &graded).unwrap()["passed"], true, "{graded}");
    }
}

#[test]
fn quiz_two_answers_under_touch() {
    let request = case("quiz-two-answers-under-touch");
    for seed in 0..8 {
        let quiz = ask("/quiz", &request, json!({"seed": seed})).unwrap()["question"].take();
        let reaches_the_goal = |choice: &&Value| {
            let code = quiz["code"].as_str().unwrap().replace("___", choice.as_str().unwrap());
            call("/run", &json!({"task": quiz["task"], "code": code, "goal_rule": "touch"})).unwrap()["solved"] == true
        };
        assert_eq!(quiz["choices"].as_array().unwrap().iter().filter(reaches_the_goal).count(), 1, "{quiz}");
    }
}

#[test]
fn a_given_function_takes_the_place_of_its_copies() {
    let task = json!({
        "domain": "karel", "given": "Define hop { turnLeft move turnRight move putMarker }", "max_blocks": 3,
        "grids": [{"start": [". . . .", ". . # #", "> # # #"], "end": [". . 1 >", ". 1 # #", ". # # #"]}],
    });
    let attempt = json!("turnLeft move turnRight move putMarker turnLeft move turnRight move putMarker move");
    assert_eq!(next(&follow(&json!({"task": task}), &attempt)), "hop hop move");
}

#[test]
fn what_stands_before_every_call_goes_into_the_function() {
    let solution = "Define hop { move turnLeft move turnRight collect } hop hop move hop";
    let level = level("collector", solution, json!({}));
    let attempt = "Define up { turnLeft move turnRight collect } move up move up move move up";
    assert_eq!(next(&follow(&level, &json!(attempt))), solution.replace("hop", "up"));
}

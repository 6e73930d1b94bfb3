//! The concept that each typical mistake points to.

use serde_json::json;

use crate::{ask, assert_simpler, level};

fn check(domain: &str, solution: &str, cases: &[(&str, &str)]) {
    let level = level(domain, solution, json!({"allow_shortcuts": true}));
    for (attempt, focus) in cases {
        let reply = ask("/simplify", &level, json!({"attempt": attempt})).unwrap();
        assert_eq!(reply["focus"], *focus, "{attempt}");
        assert_simpler(&reply, &level, &level);
    }
}

#[test]
fn a_counted_loop() {
    let cases = [
        ("move turnLeft move turnRight move turnLeft move turnRight", "Repeat"),
        ("Repeat(3) { move turnLeft move turnRight }", "Repeat"),
        ("Repeat(5) { move turnLeft move turnRight }", "Repeat"),
        ("Repeat(X) { move turnLeft move turnRight }", "Repeat"),
        ("Repeat(4) { move turnLeft } move turnRight", "Repeat"),
        ("Repeat(4) { move turnRight move turnLeft }", "turnLeft"),
    ];
    check("maze", "Repeat(4) { move turnLeft move turnRight }", &cases);
}

#[test]
fn a_conditional_in_a_loop() {
    let cases = [
        ("move move move turnLeft move", "RepeatUntil"),
        ("If(pathAhead) { move } Else { turnLeft }", "RepeatUntil"),
        ("RepeatUntil(goal) { move }", "IfElse"),
        ("RepeatUntil(goal) { If(pathAhead) { move } }", "IfElse"),
        ("RepeatUntil(goal) { If(pathRight) { move } Else { turnLeft } }", "IfElse"),
        ("RepeatUntil(goal) { If(pathAhead) { turnLeft } Else { move } }", "IfElse"),
        ("RepeatUntil(goal) { If(?) { move } Else { turnLeft } }", "IfElse"),
        ("RepeatUntil(goal) { If(pathAhead) { move } Else { } }", "IfElse"),
        ("If(pathAhead) { move } Else { turnLeft } RepeatUntil(goal) { move }", "IfElse"),
        ("RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }", "turnLeft"),
    ];
    check("maze", "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }", &cases);
}

#[test]
fn karel_on_a_stairway() {
    let cases = [
        ("turnLeft move turnRight move pickMarker", "While"),
        ("While(pathAhead) { If(markerPresent) { pickMarker } turnLeft move turnRight move }", "While"),
        ("While(no-pathAhead) { pickMarker turnLeft move turnRight move }", "If"),
        ("While(no-pathAhead) { If(no-markerPresent) { pickMarker } turnLeft move turnRight move }", "If"),
        ("While(no-pathAhead) { If(markerPresent) { putMarker } turnLeft move turnRight move }", "pickMarker"),
    ];
    check("karel", "While(no-pathAhead) { If(markerPresent) { pickMarker } turnLeft move turnRight move }", &cases);
}

#[test]
fn plain_actions() {
    let cases =
        [("move move move", "turnLeft"), ("move turnLeft move turnLeft move", "turnRight"), ("move turnLeft", "move")];
    check("maze", "move turnLeft move turnRight move", &cases);
}

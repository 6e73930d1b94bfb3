use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tasksmith::generate::Random;

use crate::{call, karel, maze};

#[test]
fn a_bad_request_names_its_field_and_the_cause() {
    let none = || json!({});
    for (request, field, words) in [
        (maze("Repeat{", none()), "sketch", "expected `}`"),
        (karel("RepeatUntil", none()), "sketch", "`RepeatUntil` is not a karel block"),
        (json!({"domain": "maze"}), "sketch", "is required"),
        (json!({"sketch": ""}), "domain", "is required"),
        (maze("Define;Define", none()), "sketch", "one function"),
        (json!({"domain": "karel", "scene": "moon"}), "scene", "use one of row"),
        (json!({"domain": "maze", "scene": "row"}), "scene", "no such job"),
        (karel("If{If}", json!({"scene": "ring"})), "scene", "`Repeat{While}`"),
        (
            json!({"domain": "karel", "chore": "lay", "allow_shortcuts": true}),
            "allow_shortcuts",
            "a job does not take it",
        ),
        (maze(&"Repeat{".repeat(10_000), none()), "sketch", "nested at most 24 deep"),
        (maze("RepeatUntil;Repeat", none()), "sketch", "last top-level statement"),
        (maze("Repeat(11)", none()), "sketch", "from 2 to 10"),
        (maze("move Repeat(3) { }", none()), "sketch", "empty body"),
        (maze("A turnLeft turnRight A", none()), "sketch", "undo each other"),
        (json!({"domain": "farmer", "sketch": "RepeatUntil(goal) { move dig }"}), "sketch", "not graded"),
        (karel("Repeat", json!({"scene": "stairs", "chore": "lay", "min_blocks": 9})), "scene", "min_blocks"),
        (karel("Repeat", json!({"scene": "row", "allowed_blocks": ["move", "Repeat"]})), "scene", "allowed_blocks"),
        (maze("turnLeft", none()), "sketch", "never moves"),
        (maze("If{If{If{If}}}", none()), "sketch", "need 5 grids"),
        (maze(&"move ".repeat(25), none()), "sketch", "at most 24"),
        (maze("RepeatUntil{IfElse}", json!({"max_blocks": 3})), "max_blocks", "at least 4 blocks"),
        (maze("", json!({"min_blocks": 9, "max_blocks": 8})), "min_blocks", "more than max_blocks"),
        (maze("move", json!({"min_blocks": 2})), "min_blocks", "no A"),
        (maze("", json!({"rows": 2})), "rows", "from 3 to 32"),
        (maze("", json!({"layout": ["???", "??", "???"]})), "layout", "row 1 has 2 cells"),
        (maze("", json!({"layout": ["###", "#*#", "###"]})), "layout", "no place for the avatar"),
        (maze("", json!({"layout": ["???", "???", "???"], "cols": 4})), "cols", "layout sets the size"),
        (maze("If", json!({"grid_count": 1})), "grid_count", "needs 2 grids"),
        (maze("", json!({"min_moves": 5, "max_moves": 4})), "min_moves", "more than max_moves"),
        (maze("", json!({"min_moves": 9, "rows": 3, "cols": 3})), "min_moves", "no route of 9 moves"),
        (maze("", json!({"min_moves": 11, "max_blocks": 10})), "min_moves", "at most 10 moves"),
        (maze("", json!({"max_moves": 0})), "max_moves", "at least one move"),
        (maze("Repeat", json!({"allowed_blocks": ["move"]})), "allowed_blocks", "needs Repeat"),
        (karel("While", json!({"allowed_conditions": []})), "allowed_conditions", "needs a condition"),
        (maze("", json!({"exclude": ["maze"]})), "exclude[0]", "not a fingerprint"),
        (maze("", json!({"code_rollouts": 0})), "code_rollouts", "from 1 to"),
        (maze("", json!({"colour": "red"})), "colour", "unknown field"),
    ] {
        let error = call("/synthesize", &request).unwrap_err();
        assert!(
            error.code.status() == 422 && error.field.as_deref() == Some(field) && error.detail.contains(words),
            "{error}"
        );
    }
}

#[test]
fn bounds_that_cannot_both_hold_are_a_contradiction() {
    for bounds in [json!({"min_blocks": 9, "max_blocks": 8}), json!({"min_moves": 5, "max_moves": 4})] {
        assert_eq!(call("/synthesize", &maze("", bounds)).unwrap_err().code.name(), "contradictory_request");
    }
}

#[test]
fn a_grid_that_is_too_small_is_explained() {
    let error = call("/synthesize", &maze("Repeat(9) { move }", json!({"rows": 5, "cols": 5, "deadline_ms": 30_000})))
        .unwrap_err();
    assert!(error.code.name() == "no_task_found" && error.detail.contains("5×5 grid"), "{error}");
}

/// Overflow checks are on in tests, so this also finds arithmetic that would wrap.
#[test]
fn odd_requests_give_a_valid_task_or_a_refusal() {
    let random = &mut Random::seed_from_u64(5);
    let pieces = [
        "A",
        "A",
        "move",
        "turnLeft",
        "pickMarker",
        "putMarker",
        "Repeat{A}",
        "Repeat(10){Repeat(10){A}}",
        "While{A}",
        "If{A}",
        "IfElse{A}Else{A}",
        "While{If{A} A}",
        "RepeatUntil{A}",
        "RepeatUntil{If{A} move}",
    ];
    let mut tasks = 0;
    for seed in 0..400 {
        let sketch: Vec<&str> = (0..random.random_range(0..4)).map(|_| *pieces.choose(random).unwrap()).collect();
        let [rows, cols] = [(); 2].map(|()| *[3, 4, 7, 31, 32].choose(random).unwrap());
        let engine = ["neural", "random", "mcts"][seed % 3];
        let more = json!({"rows": rows, "cols": cols, "seed": seed, "engine": engine, "code_rollouts": 6, "puzzle_rollouts": 6, "deadline_ms": 50, "allow_shortcuts": random.random::<bool>(), "max_blocks": 24});
        let mut request = if random.random() { maze(&sketch.join(" "), more) } else { karel(&sketch.join(" "), more) };
        if random.random() {
            let mut row =
                |_| (0..cols).map(|_| *['?', '?', '?', '.', '.', '#'].choose(random).unwrap()).collect::<String>();
            request["layout"] = (0..rows).map(&mut row).collect();
        }
        match call("/synthesize", &request) {
            Ok(reply) => {
                assert_eq!(
                    call("/run", &json!({"task": reply["task"], "code": reply["solution"]})).unwrap()["solved"],
                    true
                );
                tasks += 1;
            }
            Err(error) => assert_eq!(error.code.status(), 422, "{request}"),
        }
    }
    assert!(tasks > 20, "{tasks}");
}

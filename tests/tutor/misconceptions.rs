//! Each name, on generated tasks. `TAKE` and `HAS` stand for a world's work and its test.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use tasksmith::tutor::Misconception;

use crate::simpler::assert_simpler;
use crate::{ask, follow, level, passes};

const WITH_THINGS: &[[&str; 3]] = &[
    ["karel", "pickMarker", "markerPresent"],
    ["collector", "collect", "treasurePresent"],
    ["farmer", "dig", "pilePresent"],
    ["bee", "getNectar", "nectarPresent"],
    ["harvester", "pickCorn", "cornPresent"],
];
/// In a maze, the work is left out.
const MAZE: &[[&str; 3]] = &[["maze", "", ""]];
const WITH_GOALS: &[[&str; 3]] = &[["maze", "", ""], ["farmer", "", ""]];

const WALK: &[(&str, &str)] = &[
    ("left_right", "move move turnRight move move turnLeft move TAKE"),
    ("stops_short", "move move turnLeft move move turnRight"),
    ("extra_turns", "move move turnRight turnLeft turnLeft move move turnLeft turnRight turnRight move TAKE"),
    ("move_count", "move move move turnLeft move turnRight move move TAKE"),
    ("missing_turn", "move move move move turnRight move TAKE"),
    (
        "guessing",
        "move turnLeft move turnLeft move turnRight move turnLeft turnLeft move turnRight move turnLeft move TAKE",
    ),
];
const STAIRS: &[(&str, &str)] = &[
    ("loop_count", "Repeat(3) { turnLeft move turnRight move TAKE }"),
    ("no_loop", "turnLeft move turnRight move TAKE"),
    ("plain_actions", "turnLeft move turnRight move TAKE turnLeft move turnRight move TAKE turnLeft move"),
    ("misplaced_block", "turnLeft Repeat(4) { move turnRight move TAKE }"),
];
const STEERING: &[(&str, &str)] = &[
    ("swapped_branches", "RepeatUntil(goal) { If(pathAhead) { turnLeft } Else { move } }"),
    ("same_branches", "RepeatUntil(goal) { If(pathAhead) { move } Else { move } }"),
    ("no_conditional", "RepeatUntil(goal) { move turnLeft move move }"),
    ("wrong_condition", "RepeatUntil(goal) { If(pathRight) { move } Else { turnLeft } }"),
    ("wrong_route", "RepeatUntil(goal) { If(pathRight) { turnRight move } Else { move } }"),
];
const TIDYING: &[(&str, &str)] = &[
    ("unguarded_action", "While(pathAhead) { move TAKE }"),
    ("missing_action", "While(pathAhead) { move }"),
    ("wrong_condition", "While(pathAhead) { move If(pathAhead) { TAKE } }"),
    ("fencepost", "While(pathAhead) { If(HAS) { TAKE } move }"),
];
const SIDES: &[(&str, &str)] =
    &[("written_out", "Repeat(4) { move } TAKE turnLeft Repeat(4) { move } TAKE turnLeft Repeat(4) { move } TAKE")];
const HOPS: &[(&str, &str)] = &[("never_called", "Define hop { turnLeft move turnRight move TAKE }")];
const PILES: &[(&str, &str)] = &[("if_for_while", "While(pathAhead) { move If(HAS) { TAKE } }")];

#[test]
fn each_is_named_in_several_worlds_and_gets_a_simpler_task() {
    let every_world = [MAZE, WITH_THINGS].concat();
    let mut worlds_by_name: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut wrong = Vec::new();
    for (worlds, solution, mistakes) in [
        (&every_world[..], "move move turnLeft move move turnRight move TAKE", WALK),
        (&every_world[..], "Repeat(4) { turnLeft move turnRight move TAKE }", STAIRS),
        (&every_world[..], "Repeat(3) { Repeat(4) { move } TAKE turnLeft }", SIDES),
        (WITH_THINGS, "Define hop { turnLeft move turnRight move TAKE } hop hop move hop", HOPS),
        (WITH_GOALS, "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }", STEERING),
        (WITH_THINGS, "While(pathAhead) { move If(HAS) { TAKE } }", TIDYING),
        (WITH_THINGS, "While(pathAhead) { move While(HAS) { TAKE } }", PILES),
    ] {
        for [domain, take, has] in worlds {
            let words = |code: &str| code.replace("TAKE", take).replace("HAS", has);
            let level = level(domain, &words(solution), json!({}));
            for (name, attempt) in mistakes {
                let attempt = json!(words(attempt));
                let hint = follow(&level, &attempt);
                if hint["misconception"] != *name {
                    wrong.push(format!("{domain}: {attempt} is {name}, not {}", hint["misconception"]));
                }
                let simpler = ask("/simplify", &level, json!({"attempt": attempt, "seed": 1})).unwrap();
                assert_simpler(&simpler, &level, &level);
                assert!(
                    simpler["misconception"] == hint["misconception"] && !passes(&simpler["task"], &attempt),
                    "{simpler}"
                );
                worlds_by_name.entry(name).or_default().insert(domain);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    // The turtle's own are in tests/turtle.
    let left_out = ["other", "inner_angle", "wrong_angle", "wrong_length", "wrong_move"];
    for name in
        Misconception::ALL.iter().map(|misconception| misconception.name()).filter(|name| !left_out.contains(name))
    {
        assert!(worlds_by_name.get(name).is_some_and(|worlds| worlds.len() > 1), "{name}");
    }
}

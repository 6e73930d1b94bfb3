use serde_json::{Value, json};

use crate::common::reference_lines;
use crate::{corridor, start};

fn karel(start: &str, end: &str) -> Value {
    json!({"domain": "karel", "grids": [{"start": [start], "end": [end]}]})
}

fn corridor_with(field: &str, value: Value) -> Value {
    let mut task = corridor();
    task[field] = value;
    task
}

#[test]
fn a_whole_reply() {
    let reply =
        start(&[]).post("/run", &json!({"task": karel(">2 .", "1 >"), "code": "pickMarker Repeat(2) { move }"}));
    let expected = json!({
        "domain": "karel", "solved": false, "passed": false, "outcome": "crashed", "within_limits": true, "blocks": 3,
        "message": "Karel walked into a wall, at move (block 3) after 1 move.",
        "message_id": "run-wall",
        "message_args": {
            "grid": 0, "row": 0, "col": 1, "block": 2, "name": "move", "action": "move", "moves": 1,
            "avatar": "Karel", "domain": "karel", "place": "move (block 3)", "walk": "1 move",
        },
        "grids": [{"outcome": "crashed", "failed_block": 2, "crash": "wall", "steps": [
            {"block": 0, "row": 0, "col": 0, "facing": "east", "markers": 1},
            {"block": 2, "row": 0, "col": 1, "facing": "east", "markers": 0},
        ]}],
    });
    assert_eq!(reply.json(), expected);
}

#[test]
fn every_outcome_is_explained() {
    let service = start(&[]);
    let check = |task: Value, code: &str, outcome: &str, message: &str| {
        let reply = service.post("/run", &json!({"task": task, "code": code})).json();
        assert_eq!((&reply["outcome"], &reply["message"]), (&json!(outcome), &json!(message)), "{code}");
        assert_eq!(reply["solved"], outcome == "solved");
    };
    check(corridor(), "RepeatUntil(goal) { move }", "solved", "Well done! You solved it with 2 blocks.");
    check(corridor(), "", "wrong_result", "Your program is empty. Add some blocks.");
    check(corridor(), "move", "wrong_result", "The avatar stopped 2 moves away from the goal.");
    let message = "The avatar reached the goal, but went on and walked into a wall, at move (block 2) after 3 moves.";
    check(corridor(), "Repeat(4) { move }", "crashed", message);
    let message = "The avatar reached the goal, but did not stop on it.";
    check(corridor(), "Repeat(3) { move } turnLeft turnLeft move", "wrong_result", message);
    let message = "Your program works, but it has 3 blocks and the limit is 2.";
    check(corridor_with("max_blocks", json!(2)), "move move move", "solved", message);
    let message = "Your program works, but it uses Repeat, which this task does not allow.";
    check(corridor_with("allowed_blocks", json!(["move"])), "Repeat(3) { move }", "solved", message);
    let two_grids = corridor_with("grids", json!([{"start": [">*"]}, {"start": [">.*"]}]));
    check(two_grids, "move", "wrong_result", "On grid 2, the avatar stopped 1 move away from the goal.");

    let message = "Your program is not finished: If (block 2) needs a condition.";
    check(corridor(), "move If(?) { move }", "incomplete", message);
    let message = "Your program is not finished: Repeat (block 1) needs a number of times.";
    check(corridor(), "Repeat() { move }", "incomplete", message);
    check(corridor(), "move A", "incomplete", "Your program is not finished: there is a gap, A, to fill with actions.");
    let message = "Your RepeatUntil (block 1) never ends: the avatar does not get to the goal. \
                   Your RepeatUntil (block 1) has an empty body: put some blocks in it.";
    check(corridor(), "RepeatUntil(goal) { }", "endless", message);

    let message = "The cell in row 1 from the top, column 1 from the left, has 2 markers but should have 1.";
    check(karel(">2 .", "1 >"), "move", "wrong_result", message);
    check(karel("> .", ". >"), "move turnLeft", "wrong_result", "Karel ended facing north but should face east.");
    let message = "Karel tried to pick up a marker where there is none, at pickMarker (block 1) after 0 moves.";
    check(karel("> .", ". >"), "pickMarker", "crashed", message);
}

#[test]
fn an_endless_run_blames_the_stuck_loop_and_stays_short() {
    let service = start(&[]);
    for (code, stuck) in [
        ("While(markerPresent) { While(no-pathAhead) { turnLeft } turnLeft }", 0),
        ("Repeat(2) { turnLeft } While(no-pathAhead) { While(markerPresent) { putMarker pickMarker } }", 3),
        ("Repeat(3) { While(markerPresent) { Repeat(2) { turnLeft } } }", 1),
        ("turnLeft Repeat(1000) { Repeat(1000) { turnLeft } }", 1),
    ] {
        let reply = service.post("/run", &json!({"task": karel(">1 .", "1 >"), "code": code})).json();
        assert_eq!(
            (&reply["outcome"], &reply["grids"][0]["failed_block"]),
            (&json!("endless"), &json!(stuck)),
            "{code}"
        );
        assert!((1..=200).contains(&reply["grids"][0]["steps"].as_array().unwrap().len()));
    }
}

#[test]
fn the_touch_rule_stops_at_the_goal() {
    let reply =
        start(&[]).post("/run", &json!({"task": corridor(), "code": "Repeat(9) { move }", "goal_rule": "Touch"}));
    assert_eq!(reply.json()["solved"], true);
}

#[test]
fn text_ast_and_solution_are_the_same_program() {
    let service = start(&[]);
    let run = |code: Value| service.post("/run", &json!({"task": corridor(), "code": code})).json();
    let text = "RepeatUntil(goal) { If(no pathAhead) { turnLeft } Else { move } }";
    let branch = json!({"type": "ifelse", "condition": "no-pathAhead", "body": [{"type": "turnLeft"}], "else": [{"type": "move"}]});
    let ast = json!([{"type": "RepeatUntil", "body": [branch]}]);
    let expected = run(json!(text));
    assert_eq!(expected["solved"], true);
    assert_eq!(run(ast.clone()), expected);
    assert_eq!(run(json!({"code": text, "ast": ast, "blocks": 4, "constructs": 2, "depth": 3})), expected);
}

#[test]
#[ignore = "reads the reference data"]
fn every_course_level_is_solved_by_its_code_and_every_attempt_runs() {
    let service = start(&[]);
    let levels = reference_lines("levels.jsonl");
    assert_eq!(levels.len(), 48);
    for level in &levels {
        let reply = service.post("/run", &json!({"task": level["task"], "code": level["code"]})).json();
        assert_eq!(reply["solved"], true, "{}: {reply}", level["name"]);
    }
    for attempt in reference_lines("attempts.jsonl") {
        let level = levels.iter().find(|level| level["name"] == attempt["level"]).unwrap();
        let reply = service.post("/run", &json!({"task": level["task"], "code": attempt["code"]}));
        assert_eq!(reply.status, 200, "{attempt}: {}", reply.text);
    }
}

fn case(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str::<Value>(&std::fs::read_to_string(path).unwrap()).unwrap()["request"].clone()
}

#[test]
fn maze_while() {
    let reply = start(&[]).post("/run", &case("maze-while")).json();
    assert_eq!(json!([reply["solved"], reply["blocks"], reply["within_limits"]]), json!([true, 2, false]));
}

#[test]
fn karel_any_final_facing() {
    let (service, mut request) = (start(&[]), case("karel-any-final-facing"));
    assert_eq!(service.post("/run", &request).json()["message_id"], "run-wrong-facing");
    request["task"]["must_match"] = json!(["markers", "position"]);
    assert_eq!(service.post("/run", &request).json()["solved"], true);
}

#[test]
fn every_world_and_limit_is_explained_in_each_language() {
    let service = start(&[]);
    let world = |domain: &str, row: &str| json!({"domain": domain, "grids": [{"start": [row]}]});
    let karel_with = |field: &str, value: Value| {
        let mut task = karel("> .", ". >1");
        task["grids"][0][field] = value;
        task
    };
    let cell = "The cell in row 1 from the top, column 2 from the left,";
    let python = json!({"python": "def main():\n    move()\n\n    pick_beeper()\n"});
    for (task, code, message) in [
        (world("collector", "> 2"), json!("move collect"), format!("{cell} still has treasure on it: 1 left.")),
        (world("farmer", "> 1"), json!("move dig dig"), format!("{cell} has a hole in it, 1 deep.")),
        (world("bee", "> h2"), json!("move"), format!("{cell} has a honeycomb that still needs honey: 2 more.")),
        (world("bee", ">h1 ."), json!("getNectar"), "The bee tried to get nectar where there is no flower, at".into()),
        (
            world("harvester", ">c1 ."),
            json!("Repeat(2) { pickCorn }"),
            "The avatar tried to pick corn where none is left".into(),
        ),
        (
            karel_with("bag", json!(0)),
            json!("move putMarker"),
            "Karel tried to put down a marker, but the bag was empty".into(),
        ),
        (
            karel_with("walls", json!([{"row": 0, "col": 0, "side": "east"}])),
            json!("move"),
            "Karel walked into a wall".into(),
        ),
        (
            karel("> .", ". >"),
            python,
            "Karel tried to pick up a marker where there is none, at line 4 after 1 move.".into(),
        ),
        (karel(">98 .", ". >"), json!("putMarker putMarker"), "Karel tried to put more than 99 markers".into()),
        (
            corridor(),
            json!("Define spin { turnLeft spin } spin"),
            "Your program never ends: a function keeps calling itself".into(),
        ),
        (corridor(), json!("Define { move }"), "Your program is not finished: Define (block 1) needs a name.".into()),
        (
            corridor_with("max_repeat", json!(2)),
            json!("Repeat(3) { move }"),
            "Your program works, but it repeats 3 times".into(),
        ),
        (
            corridor_with("block_limits", json!({"move": 1})),
            json!("move move move"),
            "Your program works, but it uses move 3 times".into(),
        ),
    ] {
        let say = |language| service.post("/run", &json!({"task": task, "code": code, "language": language})).json();
        let (english, spanish) = (say("en"), say("es"));
        assert!(english["message"].as_str().unwrap().starts_with(&message), "{english}");
        assert!(
            spanish["message"] != english["message"] && spanish["message_id"] == english["message_id"],
            "{spanish}"
        );
    }
}

#[test]
fn a_run_that_stops_early_names_the_first_place_along_the_route() {
    let task = json!({"domain": "karel", "grids": [{"start": ["1 . .", ". . 1", "> . 1"], "end": ["< . .", ". . .", ". . ."]}]});
    for (code, place) in [("move move", [2, 2]), ("move move pickMarker turnLeft", [1, 2])] {
        let args = &start(&[]).post("/run", &json!({"task": task, "code": code})).json()["message_args"];
        assert_eq!(json!([args["row"], args["col"]]), json!(place));
    }
}

#[test]
fn steps_show_holes_and_the_bag() {
    let service = start(&[]);
    let step = |task: Value, code: &str| {
        service.post("/run", &json!({"task": task, "code": code})).json()["grids"][0]["steps"][0].clone()
    };
    assert_eq!(step(json!({"domain": "farmer", "grids": [{"start": ["> 1"]}]}), "dig")["markers"], -1);
    assert_eq!(
        step(json!({"domain": "karel", "grids": [{"start": [">"], "end": [">1"], "bag": 3}]}), "putMarker")["bag"],
        2
    );
}

#[test]
fn the_longest_runs_on_the_most_grids_give_a_small_reply() {
    let task = json!({"domain": "maze", "grids": vec![json!({"start": ["> *"]}); 256]});
    let code = format!("Repeat(99) {{ {} }}", "turnLeft ".repeat(99));
    let reply = start(&[]).post("/run", &json!({"task": task, "code": code, "deadline_ms": 30_000}));
    assert!(reply.text.len() < 4_000_000);
    let grids = reply.json()["grids"].clone();
    assert_eq!((grids[0]["steps"].as_array().unwrap().len(), grids[0].get("steps_left_out")), (9801, None));
    assert_eq!((grids[255]["steps"].as_array().unwrap().len(), &grids[255]["steps_left_out"]), (156, &json!(9645)));
}

#[test]
fn tasks_of_the_first_release_run_as_they_did() {
    let service = start(&[]);
    for line in include_str!("../fixtures/release-1.jsonl").lines() {
        let stored = &serde_json::from_str::<Value>(line).unwrap()["reply"];
        let reply = service.post("/run", &json!({"task": stored["task"], "code": stored["solution"]})).json();
        assert!(reply["solved"] == true && reply["within_limits"] != false, "{reply}");
    }
}

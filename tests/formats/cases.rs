//! Requests that earlier releases refused or got wrong, and what they wrote.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::formats::Format;

use crate::levels::{imported, proof};
use crate::round_trip::facing_east;
use crate::{assert_noted, assert_passes, assert_refused, call, export, file, one_line, run, with};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn case(name: &str) -> Value {
    serde_json::from_str(&fixture(&format!("cases/{name}.json"))).unwrap()
}

fn reply(name: &str) -> Value {
    let case = case(name);
    call(case["endpoint"].as_str().unwrap(), &case["request"]).unwrap()
}

#[test]
fn karel_may_end_facing_any_way_if_the_task_says_so() {
    let request = &case("karel-any-final-facing")["request"];
    assert_eq!(run(&request["task"], request["code"].clone())["solved"], false);
    let task = with(request["task"].clone(), "must_match", json!(["markers", "position"]));
    assert_eq!(run(&task, request["code"].clone())["solved"], true);
}

#[test]
fn karel_worlds_and_programs_import_and_pass() {
    for (name, grid, code) in [
        (
            "karel-call-over-two-lines",
            json!({"start": [". . .", "> . ."], "end": [". . .", ". . >"]}),
            "Define hop { move } hop hop",
        ),
        ("karel-color", json!({"start": [". . .", "> . ."], "end": [". . .", ". > ."]}), "move"),
        (
            "karel-facing",
            json!({"start": [". . .", "> . ."], "end": [". . .", "^ . ."]}),
            "While(no-facingNorth) { turnLeft }",
        ),
        (
            "karel-large-world",
            json!({"start": [format!(">{}", " .".repeat(39))], "end": [format!(". >{}", " .".repeat(38))]}),
            "move",
        ),
        ("karel-one-column-import", json!({"start": [".", ".", "^"], "end": [".", "^1 ", "."]}), "move putMarker"),
        (
            "karel-thin-wall",
            json!({"start": [". . .", "> . ."], "end": [". . .", ". v ."], "walls": [{"row": 1, "col": 0, "side": "east"}]}),
            "Define right { Repeat(3) { turnLeft } } turnLeft move right move right move",
        ),
    ] {
        let reply = reply(name);
        assert_eq!((&reply["task"]["grids"], one_line(&reply["code"]).as_str()), (&json!([grid]), code), "{name}");
        assert_passes(&reply);
    }
    assert_noted(&reply("karel-color"), "`Color` is left out");
}

#[test]
fn an_empty_bag_crashes_the_first_put() {
    let reply = reply("karel-empty-bag");
    assert_eq!(reply["task"]["grids"][0]["bag"], 0);
    assert_noted(&reply, "does not solve");
    let grid = &run(&reply["task"], reply["code"].clone())["grids"][0];
    assert_eq!((&grid["outcome"], &grid["failed_block"]), (&json!("crashed"), &json!(0)));
}

#[test]
fn a_world_alone_is_a_start_grid() {
    let reply = reply("karel-world-alone");
    assert_eq!((&reply["grids"], reply.get("task")), (&json!([{"start": [". . .", "> . ."]}]), None));
}

#[test]
fn code_org_mazes_import_and_pass() {
    for (name, code, limit) in [
        ("codeorg-comment-block", "RepeatUntil(goal) { move }", json!(2)),
        ("codeorg-maze-move", "Repeat(4) { move }", json!(2)),
        ("codeorg-no-toolbox", "move move move move", Value::Null),
    ] {
        let reply = reply(name);
        assert_eq!(reply["task"]["grids"], json!([{"start": ["# # # # #", "> . . . *", "# # # # #"]}]));
        assert_eq!((one_line(&reply["code"]).as_str(), &reply["task"]["max_blocks"]), (code, &limit));
        assert_passes(&reply);
    }
    assert_noted(&reply("codeorg-no-toolbox"), "no toolbox");
}

#[test]
fn blockly_takes_a_json_toolbox_and_a_javascript_map() {
    assert_eq!(reply("blockly-json-toolbox")["task"]["allowed_blocks"], json!(["move", "RepeatUntil"]));
    assert_eq!(reply("blockly-map-trailing-comma")["task"]["grids"], json!([{"start": ["> . *"]}]));
}

#[test]
fn no_shorter_program_passes_a_level_because_it_ends_early() {
    // What the second release made for the request of `codeorg-ends-early`.
    let task = json!({"domain": "bee", "grids": [{"start": ["> h1 h1 h1 h1 h1 . . ."]}], "allowed_blocks": ["move", "turnLeft", "turnRight", "getNectar", "makeHoney", "While"], "allowed_conditions": ["pathAhead", "pathLeft", "pathRight", "atFlower", "atHoneycomb", "nectarPresent", "honeyNeeded"], "max_blocks": 4});
    let code = "move While(honeyNeeded) { makeHoney move }";
    assert_eq!(proof(&task, code)["status"], "proved");
    let level = export("code-org", &task, Some(code)).unwrap();
    assert_noted(&level, "runs each program to its end");
    let level = imported(&level);
    assert_eq!(level["task"]["grids"], json!([{"start": ["> h1 h1 h1 h1 . . . ."]}, task["grids"][0]]));
    assert_eq!(proof(&level["task"], code)["status"], "proved");
}

#[test]
fn a_farmers_bare_cells_have_a_value() {
    let level = reply("codeorg-farmer-bare-cell");
    let cells = r#"[[{"tileType":2,"value":0,"range":0},{"tileType":1,"value":0,"range":0},{"tileType":1,"value":1,"range":1}]]"#;
    assert!(file(&level, "task.level").contains(&json!(cells).to_string()), "{level}");
}

#[test]
fn grids_that_would_each_be_solved_without_a_function_stay_together() {
    let level = reply("codeorg-split-voids-proof");
    assert_eq!(level["files"].as_array().unwrap().len(), 1);
    let level = imported(&level);
    assert_eq!(level["task"]["grids"].as_array().unwrap().len(), 16);
    assert_eq!(proof(&level["task"], level["code"].clone())["status"], "proved");
}

#[test]
fn a_statement_that_only_gives_the_aim_comes_back() {
    assert_eq!(imported(&reply("codeorg-statement-lost"))["task"]["statement"], "Pick all the crops.");
}

#[test]
fn a_limit_does_not_count_the_number_in_a_repeat() {
    let reply = reply("codeorg-ideal-counts-numbers");
    assert_eq!(reply["task"]["max_blocks"], 3);
    assert_passes(&reply);
}

#[test]
fn a_construct_takes_only_the_conditions_that_it_has_in_the_level() {
    let reply = reply("codeorg-pairs-not-in-level");
    assert_passes(&reply);
    assert_eq!(
        run(&reply["task"], "While(pathAhead) { move While(lettucePresent) { pickLettuce } }")["within_limits"],
        false
    );
    assert_eq!(proof(&reply["task"], reply["code"].clone())["status"], "proved");
    let hint = call("/hint", &json!({"task": reply["task"], "attempt": ""})).unwrap();
    assert!(!hint.to_string().contains("While(pathAhead)"), "{hint}");
}

#[test]
fn karel_worlds_with_no_toolbox_allow_all_that_the_platform_does() {
    let python = "def step():\n    if right_is_blocked():\n        move()\n\ndef main():\n    step()\n    step()\n";
    assert_passes(&with(reply("karel-import-no-toolbox"), "code", json!({"python": python})));
}

#[test]
fn a_students_own_names_and_quotes_are_taken_as_written() {
    let painted = reply("python-function-named-paint");
    assert_eq!(
        [&painted["solved"], &painted["within_limits"], &painted["blocks"]],
        [&json!(true), &json!(true), &json!(5)]
    );
    let refused = call("/run", &case("python-quotes-in-error")["request"]);
    assert_refused(refused, "not_representable", "code.python", "`print('hi')`");
}

fn stored(release: &str) -> impl Iterator<Item = Value> {
    Vec::from_iter(fixture(release).lines().map(|line| serde_json::from_str(line).unwrap())).into_iter()
}

#[test]
fn the_tasks_of_the_second_release_open_whole_and_grade_as_they_did() {
    for reply in stored("release-2.jsonl").map(|mut line| line["reply"].take()) {
        let (task, solution) = (&reply["task"], &reply["solution"]);
        for code in [solution, &solution["code"]].into_iter().chain(solution.get("ast")) {
            let run = run(task, code.clone());
            assert!(run["solved"] == true && run["within_limits"] != false, "{run}");
        }
        let hidden = [("grids", "hidden_grids"), ("examples", "hidden_examples")];
        for (field, more) in hidden.into_iter().filter(|(_, more)| reply[more].get(0).is_some()) {
            assert_eq!(run(&with(task.clone(), field, reply[more].clone()), solution.clone())["solved"], true);
        }
        if task["domain"] != "lists" {
            let read = serde_json::from_value::<TaskJson>(task.clone()).unwrap().read().unwrap();
            assert_eq!(&json!(TaskJson::from(&read)), task);
            // That release did not count an empty branch against `trace`.
            let filled = with(task.clone(), "empty_bodies", json!(false));
            assert_eq!(proof(&filled, solution.clone())["status"], reply["proof"]["status"]);
        }
    }
}

#[test]
fn the_files_of_each_release_give_their_tasks_back() {
    let read = |task: &Value| serde_json::from_value::<TaskJson>(task.clone()).unwrap().read().unwrap();
    let mut imports = 0;
    for line in stored("release-1.jsonl").chain(stored("release-2.jsonl")) {
        for (format, export) in line["exports"].as_object().unwrap() {
            let files = export.get("files").unwrap_or(export);
            let imported = call("/import", &json!({"format": format, "files": files})).unwrap();
            let mut task = read(&line["reply"]["task"]);
            if Format::named(format) == Some(Format::BlocklyGames) {
                task = task.changed(|setup| setup.grids = task.grids.iter().map(facing_east).collect()).unwrap();
            }
            // Code.org runs no program with an empty body.
            task = task.changed(|setup| setup.toolbox.empty_bodies = format != "code-org").unwrap();
            assert_eq!(TaskJson::from(&read(&imported["task"])), TaskJson::from(&task), "{format}");
            assert_eq!(imported["code"], line["reply"]["solution"]["code"], "{format}");
            assert_passes(&imported);
            imports += 1;
        }
    }
    assert_eq!(imports, 19);
}

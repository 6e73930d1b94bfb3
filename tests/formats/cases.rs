//! Requests that the first release refused or got wrong, and the files that it wrote.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::formats::Format;

use crate::round_trip::facing_east;
use crate::{assert_noted, assert_passes, call, one_line, run, with};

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
fn the_files_of_the_first_release_give_their_tasks_back() {
    let read = |task: &Value| serde_json::from_value::<TaskJson>(task.clone()).unwrap().read().unwrap();
    let mut imports = 0;
    for line in fixture("release-1.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        for (format, export) in line["exports"].as_object().unwrap() {
            let files = export.get("files").unwrap_or(export);
            let imported = call("/import", &json!({"format": format, "files": files})).unwrap();
            let mut task = read(&line["reply"]["task"]);
            if Format::named(format) == Some(Format::BlocklyGames) {
                task = task.changed(|setup| setup.grids = task.grids.iter().map(facing_east).collect()).unwrap();
            }
            assert_eq!(TaskJson::from(&read(&imported["task"])), TaskJson::from(&task), "{format}");
            assert_eq!(imported["code"], line["reply"]["solution"]["code"], "{format}");
            imports += 1;
        }
    }
    assert_eq!(imports, 11);
}

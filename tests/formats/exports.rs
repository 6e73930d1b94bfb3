use serde_json::{Value, json};
use tasksmith::api::{self, Call};

use crate::{KAREL_CODE, MAZE_CODE, assert_noted, assert_refused, call, export, file, karel, maze, with};

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn blockly_games_turns_the_map_to_face_east() {
    let reply = export("blockly-games", &maze(), Some(MAZE_CODE)).unwrap();
    assert_eq!(parsed(file(&reply, "map.json")), json!([[2, 1], [0, 1], [0, 3]]));
    assert_eq!(parsed(file(&reply, "limit.json")), json!({"maxBlocks": 4}));
    assert_noted(&reply, "turned 90° clockwise");
}

#[test]
fn code_org_counts_the_start_block() {
    let reply = export("code-org", &maze(), None).unwrap();
    let level = roxmltree::Document::parse(file(&reply, "task.level")).unwrap();
    let config = parsed(level.root_element().first_element_child().unwrap().text().unwrap());
    assert_eq!(config["properties"]["ideal"], "5");
    assert_eq!(config["properties"]["start_direction"], "0");
    assert_eq!(config["properties"]["maze"], "[[1,1,3],[2,0,0]]");
    assert!(!file(&reply, "task.level").contains("solution_blocks"));
    assert_noted(&reply, "limit is soft");
}

#[test]
fn research_counts_rows_from_the_bottom() {
    let line = parsed(file(&export("research", &maze(), Some(MAZE_CODE)).unwrap(), "task.json"));
    let grid =
        |hero| json!({"rows": 2, "cols": 3, "crashed": false, "blocked": "0:1 0:2", "markers": "1:2:1", "hero": hero});
    assert_eq!(line["task"]["examples"], json!([{"inpgrid_json": grid("0:0:north"), "outgrid_json": grid("1:2:any")}]));
    let branch = json!({
        "type": "ifElse", "condition": "frontIsClear", "ifBody": [{"type": "move"}], "elseBody": [{"type": "turnRight"}],
    });
    assert_eq!(
        line["program_json"]["body"],
        json!([{"type": "repeatUntil", "condition": "boolGoal", "body": [branch]}])
    );
}

#[test]
fn blockly_games_carries_the_limit_on_each_block() {
    let task = with(maze(), "block_limits", json!({"IfElse": 1, "turnLeft": 1}));
    let reply = export("blockly-games", &task, Some(MAZE_CODE)).unwrap();
    assert_eq!(parsed(file(&reply, "limit.json")), json!({"maxBlocks": 4, "maxInstances": {"maze_ifElse": 1}}));
    assert_noted(&reply, "turnLeft and turnRight are one block there, of which a student can use any number");
}

#[test]
fn a_file_with_the_solution_has_a_name_that_says_so() {
    for (format, task, code) in [
        ("svg", maze(), MAZE_CODE),
        ("text", maze(), MAZE_CODE),
        ("blockly-games", maze(), MAZE_CODE),
        ("code-org", maze(), MAZE_CODE),
        ("stanford-karel", karel(), KAREL_CODE),
        ("research", karel(), KAREL_CODE),
    ] {
        let files = |code| export(format, &task, code).unwrap()["files"].as_array().unwrap().clone();
        let (with_code, without) = (files(Some(code)), files(None));
        assert_ne!(with_code, without);
        let says_so = |file: &Value| file["download_name"].as_str().unwrap().contains("-solution.");
        assert!(with_code.iter().all(|file| says_so(file) != without.contains(file)), "{format}");
        assert!(!without.iter().any(says_so), "{format}");
        let withheld = json!({"format": format, "task": task, "code": code, "include_code": false});
        assert_eq!(call("/export", &withheld).unwrap()["files"], json!(without));
    }
}

#[test]
fn the_formats_that_hold_a_task_are_those_that_export_it() {
    let bee = json!({"domain": "bee", "grids": [{"start": ["> f1"]}]});
    for (task, code, formats) in [
        (maze(), Some(MAZE_CODE), json!(["svg", "text", "blockly-games", "code-org", "research"])),
        (maze(), Some("Repeat(2) { move }"), json!(["svg", "text", "code-org", "research"])),
        (karel(), None, json!(["svg", "text", "stanford-karel", "research"])),
        (bee, None, json!(["svg", "text", "code-org"])),
    ] {
        let reply = call("/export/formats", &json!({"task": task, "code": code})).unwrap();
        assert_eq!(reply["formats"], formats);
        for refused in reply["refused"].as_array().unwrap() {
            assert_eq!(export(refused["format"].as_str().unwrap(), &task, code).unwrap_err().detail, refused["detail"]);
        }
    }
}

#[test]
fn large_work_waits_for_a_worker_and_larger_is_refused() {
    let is_queued = |path, body: Value| {
        let call = api::endpoint(path).accept(body.to_string().as_bytes(), Default::default());
        matches!(call.unwrap(), Call::Search { .. })
    };
    let rows = Vec::from_iter([format!(">*{}", ".".repeat(48))].into_iter().chain(vec![".".repeat(50); 49]));
    let large = |grids| json!({"domain": "maze", "grids": vec![json!({"start": rows}); grids]});
    let map = |padding| json!({"format": "blockly-games", "files": [{"name": "a", "content": format!("[[2,3]]{}", " ".repeat(padding))}]});
    assert!(!is_queued("/export", json!({"format": "text", "task": maze()})) && !is_queued("/import", map(0)));
    assert!(is_queued("/export", json!({"format": "text", "task": large(1)})) && is_queued("/import", map(40_000)));
    let level = json!({"format": "code-org", "files": [{"name": "a", "content": "<Maze/>"}]});
    assert!(is_queued("/export", json!({"format": "code-org", "task": maze()})) && is_queued("/import", level));
    assert!(is_queued("/export/formats", json!({"task": maze()})));
    assert_refused(export("text", &large(27), None), "not_representable", "task.grids", "over 65536 cells");
}

#[test]
fn a_program_that_is_no_solution_is_noted() {
    assert_noted(&export("code-org", &maze(), Some("move")).unwrap(), "does not solve");
    assert_noted(
        &export("code-org", &maze(), Some("move turnRight Repeat(5) { move }")).unwrap(),
        "does not end on it",
    );
    assert_noted(&export("svg", &maze(), Some("move turnRight Repeat(2) { move }")).unwrap(), "not within its toolbox");
}

#[test]
fn what_a_format_cannot_hold_is_refused_by_name() {
    let blocks = |names: Value| with(maze(), "allowed_blocks", names);
    let conditions = |names: Value| with(maze(), "allowed_conditions", names);
    let two_grids = with(maze(), "grids", json!([{"start": [">*"]}, {"start": [">.*"]}]));
    let fenced = json!([{"start": [">*"], "walls": [{"row": 0, "col": 0, "side": "east"}]}]);
    let deep_loops = "Repeat(2) {".repeat(21) + &"}".repeat(21);
    for (format, task, code, field, words) in [
        ("blockly-games", maze(), Some("Repeat(2) { move }"), "code", "`Repeat`"),
        ("blockly-games", blocks(json!(["move", "Repeat"])), None, "task.allowed_blocks", "`Repeat`"),
        ("blockly-games", blocks(json!(["move", "turnLeft"])), None, "task.allowed_blocks", "`turnRight`"),
        ("blockly-games", maze(), Some("RepeatUntil(goal) { move } move"), "code", "follow `RepeatUntil`"),
        ("blockly-games", karel(), None, "task.domain", "`pickMarker`"),
        ("blockly-games", two_grids.clone(), None, "task.grids", "one grid, not 2"),
        ("code-org", two_grids, None, "task.grids", "one grid, not 2"),
        ("code-org", maze(), Some("If(no-pathLeft) { move }"), "code", "`no-pathLeft`"),
        ("code-org", conditions(json!(["no-pathAhead"])), None, "task.allowed_conditions", "`no-pathAhead`"),
        ("blockly-games", conditions(json!(["pathAhead", "pathLeft"])), None, "task.allowed_conditions", "`pathRight`"),
        ("code-org", karel(), None, "task.domain", "markers"),
        ("stanford-karel", maze(), None, "task.domain", "`RepeatUntil`"),
        ("stanford-karel", karel(), Some(deep_loops.as_str()), "code", "20 other loops"),
        ("code-org", with(maze(), "grids", fenced.clone()), None, "task.grids[0].walls", "thin walls"),
        ("research", with(maze(), "grids", fenced), None, "task.grids[0].walls", "thin walls"),
        ("code-org", blocks(json!(["turnAround"])), None, "task.allowed_blocks", "`turnAround`"),
        ("research", maze(), Some("Define hop { move } hop"), "code", "`Define`"),
        ("research", maze(), Some("Repeat(X) { move }"), "code", "holes"),
    ] {
        assert_refused(export(format, &task, code), "not_representable", field, words);
    }
    assert_refused(export("scratch", &maze(), None), "invalid_field", "format", "blockly-games");
}

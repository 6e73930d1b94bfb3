use serde_json::{Value, json};

use crate::{KAREL_CODE, MAZE_CODE, assert_noted, assert_refused, export, file, karel, maze, with};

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
fn text_says_everything_in_words() {
    let reply = export("text", &karel(), Some(KAREL_CODE)).unwrap();
    let grid = "The grid has 2 rows and 3 columns.
The avatar starts at row 1, column 1, facing east.
It must end at row 1, column 3, facing south.
The cell at row 1, column 1 has 2 markers and must end with 1.
The cell at row 1, column 3 has 0 markers and must end with 1.
These cells are walls, and all others are free.
Row 2: columns 1 to 2.
";
    assert_eq!(file(&reply, "task.txt").split_once("\n\n").unwrap().1, grid);
    let program =
        "The program has 5 blocks.\npick marker.\nwhile path ahead:\nmove.\nend of while.\nturn right.\nput marker.\n";
    assert_eq!(file(&reply, "program.txt"), program);
}

#[test]
fn svg_is_titled_and_draws_markers_over_the_avatar() {
    let reply = export("svg", &karel(), Some(KAREL_CODE)).unwrap();
    let picture = roxmltree::Document::parse(file(&reply, "task.svg")).unwrap();
    let text_of = |tag| picture.descendants().find(|node| node.has_tag_name(tag)).unwrap().text().unwrap();
    assert_eq!(text_of("title"), "Karel task: turn the start into the end");
    assert_eq!(text_of("desc"), file(&export("text", &karel(), None).unwrap(), "task.txt"));
    let start = picture.descendants().find(|node| node.attribute("id") == Some("start-0")).unwrap();
    let layers = Vec::from_iter(start.children().filter_map(|node| node.attribute("class")));
    assert_eq!(layers, ["route", "avatar", "marker"]);
    let route = "M0.5 0.5L1.5 0.5M1.5 0.5L2.5 0.5";
    assert!(file(&reply, "route.svg").contains(route) && !file(&reply, "task.svg").contains(route));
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
        ("code-org", conditions(json!(["pathAhead", "pathLeft"])), None, "task.allowed_conditions", "`pathRight`"),
        ("code-org", karel(), None, "task.domain", "markers"),
        ("stanford-karel", maze(), None, "task.domain", "`RepeatUntil`"),
        ("stanford-karel", karel(), Some(deep_loops.as_str()), "code", "20 other loops"),
        ("research", maze(), Some("Repeat(X) { move }"), "code", "holes"),
    ] {
        assert_refused(export(format, &task, code), "not_representable", field, words);
    }
    assert_refused(export("scratch", &maze(), None), "invalid_field", "format", "blockly-games");
}

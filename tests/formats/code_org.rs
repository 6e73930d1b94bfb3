use serde_json::{Value, json};
use tasksmith::api::Error;

use crate::common::api::merged;
use crate::{assert_noted, assert_passes, assert_refused, call, export, file, import, maze, one_line, with};

fn level(properties: Value, sections: &[(&str, &str)]) -> Result<Value, Error> {
    let config = json!({"properties": merged(json!({"maze": "[[2,1,3]]", "start_direction": 1}), properties)});
    let sections = String::from_iter(
        sections.iter().map(|(name, blocks)| format!("<{name}_blocks><xml>{blocks}</xml></{name}_blocks>")),
    );
    import(
        "code-org",
        &[("a.level", &format!("<Maze><config><![CDATA[{config}]]></config><blocks>{sections}</blocks></Maze>"))],
    )
}

/// A level of one row, which starts on its left.
fn row(skin: &str, cells: Value, more: Value, sections: &[(&str, &str)]) -> Result<Value, Error> {
    let cells = cells.as_array().unwrap().iter().map(|cell| merged(json!({"tileType": 1}), cell.clone()));
    let map = json!([Vec::from_iter([json!({"tileType": 2})].into_iter().chain(cells))]);
    level(merged(json!({"skin": skin, "serialized_maze": map.to_string()}), more), sections)
}

fn starts(reply: &Value) -> Vec<&str> {
    reply["task"]["grids"].as_array().unwrap().iter().map(|grid| grid["start"][0].as_str().unwrap()).collect()
}

fn block(kind: &str, fields: &[(&str, &str)], inside: &str) -> String {
    let fields =
        String::from_iter(fields.iter().map(|(name, value)| format!(r#"<title name="{name}">{value}</title>"#)));
    format!(r#"<block type="{kind}">{fields}{inside}</block>"#)
}

/// A move, and then these blocks.
fn after_a_move(blocks: &str) -> String {
    block("maze_moveForward", &[], &format!("<next>{blocks}</next>"))
}

#[test]
fn variable_cells_make_every_combination_and_merge_again() {
    for (skin, cells, grids) in [
        ("farmer_night", json!([{"value": -1, "range": -2}, {"value": 3}]), vec!["> -2 3", "> -1 3"]),
        (
            "collector",
            json!([{"value": 1, "range": 2}, {"value": 0, "range": 1}]),
            vec!["> 1 .", "> 1 1", "> 2 .", "> 2 1"],
        ),
        ("bee", json!([{"featureType": 2, "cloudType": 4, "value": 1}]), vec!["> .", "> f1", "> h1"]),
        (
            "bee",
            json!([{"featureType": 1, "value": 0, "range": 1}, {"featureType": 0, "value": 98}]),
            vec!["> f0 h0", "> f1 h0"],
        ),
        (
            "harvester",
            json!([{"possibleFeatures": [3, 0], "value": 2}, {"possibleFeatures": [2], "value": 1}]),
            vec!["> . p1", "> l2 p1"],
        ),
    ] {
        let reply = row(skin, cells, json!({}), &[]).unwrap();
        assert_eq!(starts(&reply), grids);
        let exported = export("code-org", &reply["task"], None).unwrap();
        assert_eq!(starts(&import("code-org", &[("a.level", file(&exported, "task.level"))]).unwrap()), grids);
    }
    let many = row("farmer", json!(vec![json!({"value": 1, "range": 2}); 9]), json!({}), &[]);
    assert_refused(many, "not_representable", "files[0]", "9 variable cells make over 256 grids");
}

#[test]
fn the_older_form_keeps_its_dirt_in_a_second_table() {
    let old = json!({"skin": "bee", "maze": r#"[[2,"FC","P"]]"#, "initial_dirt": "[[0,-2,3]]", "honey_goal": "2", "nectar_goal": 3});
    let reply = level(old, &[]).unwrap();
    assert_eq!(starts(&reply), ["> h2 f3"]);
    assert_noted(&reply, "does not test each cloud");
}

#[test]
fn a_goal_of_less_than_everything_is_fitted_noted_or_refused() {
    let flower = |value| json!([{"featureType": 1, "value": value}]);
    let goal = || json!({"nectar_goal": "1"});
    let solution = after_a_move(&block("maze_nectar", &[], ""));
    assert_passes(&row("bee", flower(99), goal(), &[("solution", &solution)]).unwrap());
    assert_noted(&row("bee", flower(2), goal(), &[]).unwrap(), "`nectar_goal` is 1 of 2");
    let trimmed = row("bee", flower(2), goal(), &[("solution", &solution)]).unwrap();
    assert_eq!(starts(&trimmed), ["> f1"]);
    assert_noted(&trimmed, "only what the solution takes");
    let idle = row("bee", flower(2), goal(), &[("solution", &after_a_move(""))]);
    assert_refused(idle, "not_representable", "files[0]", "leaves the rest");
}

#[test]
fn a_comparison_is_a_condition_if_it_tells_none_from_some() {
    let read = |largest, operator, number| {
        let test = block("bee_ifNectarAmount", &[("ARG1", "nectarRemaining"), ("OP", operator), ("ARG2", number)], "");
        let reply =
            row("bee", json!([{"featureType": 1, "value": 0, "range": largest}]), json!({}), &[("solution", &test)]);
        reply.map(|reply| reply["code"].clone())
    };
    assert_eq!(read(1, "==", "1").unwrap(), "If(nectarPresent) { }");
    assert_eq!(read(3, "&gt;", "0").unwrap(), "If(nectarPresent) { }");
    assert_eq!(read(3, "&lt;", "1").unwrap(), "If(no-nectarPresent) { }");
    assert_refused(read(3, "==", "1"), "not_representable", "files[0]", "`nectarRemaining == 1`");
}

#[test]
fn a_toolbox_gives_its_dropdowns_counts_and_limits() {
    let toolbox = r#"<category name="Go"><block type="maze_move" limit="2"/>
        <block type="maze_turn" editable="false"><title name="DIR">turnRight</title></block>
        <block type="maze_if"><title name="DIR" config="isPathLeft,isPathRight">isPathLeft</title></block>
        <block type="controls_repeat_dropdown"><title name="TIMES" config="3-6,8">???</title></block>
        <block type="maze_forever" limit="0"/><block type="controls_whileUntil"/></category><category custom="PROCEDURE"/>"#;
    let start = r#"<block type="when_run"><next><block type="maze_untilBlocked" deletable="false"/></next></block>"#;
    let reply =
        level(json!({"ideal": "3", "short_instructions": "Go!"}), &[("toolbox", toolbox), ("start", start)]).unwrap();
    let task = json!({
        "domain": "maze", "statement": "Go!", "grids": [{"start": ["> . *"]}], "starter": "While(pathAhead) { }",
        "allowed_blocks": ["move", "turnRight", "moveBackward", "Repeat", "While", "If", "Define"],
        "allowed_conditions": ["pathAhead", "pathLeft", "pathRight"],
        "block_conditions": {"While": ["pathAhead"], "If": ["pathLeft", "pathRight"]},
        "max_blocks": 2, "max_repeat": 8, "empty_bodies": false, "block_limits": {"move": 2, "moveBackward": 2, "While": 1},
    });
    assert_eq!(reply["task"], task);
    for words in
        ["`controls_whileUntil`", "so also 2, which the level lacks", "move and moveBackward together", "locked"]
    {
        assert_noted(&reply, words);
    }
}

#[test]
fn start_blocks_supply_no_more_than_they_are() {
    let jump = block("procedures_defnoreturn", &[("NAME", "jump")], "");
    let toolbox = r#"<block type="maze_moveForward"/><block type="controls_repeat" editable="false"><title name="TIMES">2</title></block>"#;
    let task = level(json!({}), &[("toolbox", toolbox), ("start", &jump)]).unwrap()["task"].take();
    assert_eq!((&task["block_limits"], &task["max_repeat"]), (&json!({"Define": 1}), &json!(2)));
    let files = export("code-org", &task, None).unwrap()["files"].take();
    assert_eq!(call("/import", &json!({"format": "code-org", "files": files})).unwrap()["task"], task);
}

#[test]
fn no_instructions_are_lost_unnoticed() {
    let statement = |properties| level(properties, &[]).unwrap()["task"]["statement"].take();
    assert_eq!(
        statement(json!({"short_instructions": "Go!", "long_instructions": "Use a loop."})),
        "Go!\n\nUse a loop."
    );
    assert_eq!(statement(json!({"short_instructions": "Go!", "markdown_instructions": "Go! Now."})), "Go! Now.");
    let long = level(json!({"instructions": "Go!", "long_instructions": "a".repeat(2001)}), &[]).unwrap();
    assert_eq!(long["task"]["statement"], "Go!");
    assert_noted(&long, "longer instructions are left out");
    assert_noted(&level(json!({"short_instructions": "Reach the goal."}), &[]).unwrap(), "“Reach the goal.”");
}

#[test]
fn what_a_level_leaves_unsaid_means_what_it_does_on_code_org() {
    assert_noted(&row("collector", json!([{"value": 2}]), json!({}), &[]).unwrap(), "`min_collected` is 1 of 2");
    let flower = json!([{"featureType": 1, "value": 1}]);
    assert_noted(&row("bee", flower, json!({"nectar_goal": 1}), &[]).unwrap(), "purple flower");
    // With no goal, this block would loop until all is level.
    let until = block("maze_forever", &[], "");
    let farm = |section| row("farmer", json!([{"value": 1}]), json!({}), &[(section, &until)]);
    assert_eq!(farm("toolbox").unwrap()["task"]["allowed_blocks"], json!([]));
    assert_refused(farm("solution"), "not_representable", "files[0]", "`maze_forever`");
    for (skin, cell) in [("farmer", json!({"value": 0})), ("bee", json!({"featureType": 1, "value": 99}))] {
        assert_refused(row(skin, json!([cell]), json!({}), &[]), "not_representable", "files[0]", "the empty program");
    }
}

#[test]
fn a_function_never_hides_the_block_of_its_name() {
    let definition = block(
        "procedures_defnoreturn",
        &[("NAME", "Dig")],
        r#"<statement name="STACK"><block type="maze_dig"/></statement>"#,
    );
    let main = after_a_move(&block("procedures_callnoreturn", &[], r#"<mutation name="Dig"/>"#));
    let reply = row("farmer", json!([{"value": 1}]), json!({}), &[("solution", &(main + &definition))]).unwrap();
    assert_eq!(one_line(&reply["code"]), "Define Dig_ { dig } move Dig_");
    assert_passes(&reply);
}

#[test]
fn what_no_task_holds_is_refused_by_name() {
    let unheld = |result, words| assert_refused(result, "not_representable", "files[0]", words);
    unheld(level(json!({"maze": "[[5,1]]"}), &[]), "tile 5");
    unheld(level(json!({"skin": "planter"}), &[]), "`planter`");
    unheld(level(json!({}), &[("solution", &block("controls_whileUntil", &[], ""))]), "`controls_whileUntil`");
    let parameter = block("procedures_defnoreturn", &[("NAME", "go")], r#"<mutation><arg name="n"/></mutation>"#);
    unheld(level(json!({}), &[("solution", &parameter)]), "parameters of the function `go`");
    assert_refused(level(json!({"start_direction": "4"}), &[]), "invalid_file", "files[0]", "start_direction");
}

#[test]
fn an_export_carries_what_the_proof_relied_on() {
    let limits = json!({"allowed_blocks": ["move", "turnLeft", "Repeat", "If"], "allowed_conditions": ["pathLeft"], "max_repeat": 10, "block_limits": {"Repeat": 1}});
    let reply = export("code-org", &merged(maze(), limits), None).unwrap();
    for text in [
        r#"<block type="controls_repeat_dropdown" limit="1">"#,
        r#"<title name="TIMES" config="2-10">"#,
        r#"<title name="DIR" config="turnLeft">"#,
        r#"<title name="DIR" config="isPathLeft">"#,
        r#""user_id": 1"#,
        r#""published": true"#,
    ] {
        assert!(file(&reply, "task.level").contains(text), "{text}");
    }
}

#[test]
fn the_pieces_of_a_quiz_lie_unconnected() {
    let task = with(maze(), "starter", json!("Repeat(X) { A }"));
    let reply = call(
        "/export",
        &json!({"format": "code-org", "task": task, "pieces": ["hop", "If(pathLeft) { }", "Define hop { }"]}),
    )
    .unwrap();
    let level = roxmltree::Document::parse(file(&reply, "task.level")).unwrap();
    let start =
        level.descendants().find(|node| node.has_tag_name("start_blocks")).unwrap().first_element_child().unwrap();
    let stacks = Vec::from_iter(start.children().filter_map(|node| node.attribute("type")));
    assert_eq!(stacks, ["when_run", "procedures_callnoreturn", "maze_if", "procedures_defnoreturn"]);
    assert!(start.descendants().any(|node| node.text() == Some("???")));
}

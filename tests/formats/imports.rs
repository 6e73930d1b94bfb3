use serde_json::{Value, json};

use crate::{KAREL_CODE, MAZE_CODE, assert_refused, export, file, import, karel, maze};

const MAP: (&str, &str) = ("map.json", "[[2,1,3]]");

fn workspace(blocks: &str) -> Result<Value, tasksmith::api::Error> {
    import("blockly-games", &[MAP, ("mine.xml", &format!("<xml>\n{blocks}</xml>"))])
}

fn spec(puzzle: &str) -> Result<Value, tasksmith::api::Error> {
    let head = "=== Sketch Specification ===\ndef RUN(){ REPEAT(X){ A } }\n=== Size Specification ===\n6";
    import("research", &[("spec.txt", &format!("{head}\n=== Puzzle Specification ===\n{puzzle}"))])
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for (format, task, code) in [
        ("blockly-games", maze(), MAZE_CODE),
        ("code-org", maze(), MAZE_CODE),
        ("stanford-karel", karel(), KAREL_CODE),
        ("research", karel(), KAREL_CODE),
    ] {
        let reply = export(format, &task, Some(code)).unwrap();
        let names =
            Vec::from_iter(reply["files"].as_array().unwrap().iter().map(|file| file["name"].as_str().unwrap()));
        let clean = Vec::from_iter(names.iter().map(|name| (*name, file(&reply, name))));
        for (line_end, space) in [(" \r\n", " "), ("\r", " "), ("\n", "\u{a0}")] {
            let saved = Vec::from_iter(clean.iter().rev().map(|(name, text)| {
                let text = format!("\u{feff}\n{text}\n").replace(' ', space).replace('\n', line_end);
                (format!("C:\\Levels\\{}", name.to_uppercase()), text)
            }));
            let saved = Vec::from_iter(saved.iter().map(|(name, text)| (name.as_str(), text.as_str())));
            assert_eq!(import(format, &saved).unwrap(), import(format, &clean).unwrap(), "{format}");
        }
    }
}

#[test]
fn a_workspace_reads_as_blockly_reads_it() {
    let reply = workspace(
        r#"<block type="maze_turn"><next><block type="maze_moveForward" disabled="true"><next>
           <block type="maze_if"><title name="DIR">isPathRight</title></block></next></block></next></block>"#,
    );
    assert_eq!(reply.unwrap()["code"], "turnLeft\nIf(pathRight) { }");
}

#[test]
fn blockly_refusals_name_the_block_or_tile() {
    let unheld = |result, field, words| assert_refused(result, "not_representable", field, words);
    let invalid = |result, field, words| assert_refused(result, "invalid_file", field, words);
    let map = |text| import("blockly-games", &[("map.json", text)]);
    unheld(
        workspace(r#"<block type="maze_dig"/>"#),
        "files[1]",
        "line 2, column 1: a Blockly Games maze task cannot hold the block `maze_dig`",
    );
    unheld(workspace(r#"<block type="maze_turn"><field name="DIR">back</field></block>"#), "files[1]", "`back`");
    unheld(
        workspace(r#"<block type="maze_turn"/><block type="maze_if"/>"#),
        "files[1]",
        "`maze_if` begins a second stack",
    );
    invalid(workspace(r#"<block type="maze_if"><statement name="ELSE"/></block>"#), "files[1]", "no input `ELSE`");
    let nested =
        |depth| r#"<block type="maze_if"><statement name="DO">"#.repeat(depth) + &"</statement></block>".repeat(depth);
    unheld(workspace(&nested(25)), "files[1]", "at most 24 deep");
    unheld(workspace(&nested(9000)), "files[1]", "750 deep");
    let chain = r#"<block type="maze_turn"><next>"#.repeat(251) + &"</next></block>".repeat(251);
    unheld(workspace(&chain), "files[1]", "a program may have at most 250 blocks");
    let brackets = "[".repeat(100_000);
    invalid(map(&brackets), "files[0]", "recursion limit");
    invalid(map(&brackets[..1500]), "files[0]", "EOF");
    let attributes = String::from_iter((0..40_000).map(|index| format!(" a{index}=''")));
    invalid(workspace(&format!("<block{attributes}/>")), "files[1]", "over 32 attributes");
    invalid(workspace("<block>"), "files[1]", "not valid XML");
    invalid(import("blockly-games", &[("dir/My Map.JSON", "[[2,")]), "files[0]", "`My Map.JSON`");
    invalid(map("[[2.0,3.0,0.5]]"), "files[0]", "column 2: `0.5` is not a tile");
    unheld(map("[[2,3,3]]"), "files[0]", "row 0, column 2");
    invalid(map("[[2,3],[1]]"), "files[0]", "row 1 has 1 tiles");
    invalid(map("[[2,9,3]]"), "files[0]", "`9` is not a tile");
    invalid(import("blockly-games", &[("mine.xml", "<xml/>")]), "files", "no file holds the map");
    invalid(import("blockly-games", &[MAP, MAP]), "files[1]", "second map");
    invalid(import("blockly-games", &[]), "files", "1 to 514 files");
    assert_refused(import("svg", &[MAP]), "invalid_field", "format", "export only");
}

#[test]
fn a_specification_becomes_a_request() {
    let maze = json!({
        "domain": "maze", "sketch": "Repeat(X) { A }", "max_blocks": 6, "rows": 3, "cols": 3,
        "layout": ["? ? *", "? # ?", "> ? ?"],
    });
    assert_eq!(spec("? ? 1\n? # ?\n> ? ?").unwrap(), json!({"spec": maze, "notes": []}));
    assert_eq!(spec("? 1\n\n? ?").unwrap()["spec"]["layout"], json!(["? 1"]));
    assert_refused(spec("? ?\n\n? >"), "not_representable", "files[0]", "row 0, column 1");
}

#[test]
fn research_refusals_name_the_cause() {
    let changed = |task: Value, code, from, to| {
        let line = file(&export("research", &task, Some(code)).unwrap(), "task.json").replacen(from, to, 1);
        import("research", &[("a.json", &line)])
    };
    let unheld = |result, words| assert_refused(result, "not_representable", "files[0]", words);
    unheld(changed(karel(), KAREL_CODE, "1:2:south", "1:2:any"), "faces `any`");
    unheld(changed(karel(), KAREL_CODE, "1:0:2", "1:0:101"), "`1:0:101`");
    unheld(changed(maze(), MAZE_CODE, "1:2:1", "1:1:1"), "marker at 1:1");
    unheld(changed(maze(), MAZE_CODE, "frontIsClear", "boolGoal"), "`boolGoal`");
    unheld(changed(maze(), MAZE_CODE, "\"repeatUntil\"", "\"pickMarker\""), "`pickMarker`");
    assert_refused(changed(maze(), MAZE_CODE, "\n", "\n{}"), "invalid_file", "files[0]", "more than one task");
}

use serde_json::{Value, json};

use crate::{KAREL_CODE, MAZE_CODE, assert_noted, assert_refused, export, file, import, karel, maze};

const MAP: (&str, &str) = ("map.json", "[[2,1,3]]");
const WORLD: &str = "Dimension: (3, 1)\nBeeper: (2, 1); 1\nKarel: (1, 1); east\nBeeperBag: INFINITY";

fn workspace(blocks: &str) -> Result<Value, tasksmith::api::Error> {
    import("blockly-games", &[MAP, ("mine.xml", &format!("<xml>\n{blocks}</xml>"))])
}

fn python(program: &str) -> Result<Value, tasksmith::api::Error> {
    import("stanford-karel", &[("a.w", WORLD), ("a_end.w", WORLD), ("a.py", program)])
}

fn level(properties: Value, sections: &str) -> Result<Value, tasksmith::api::Error> {
    let mut config = json!({"properties": {"maze": "[[2,1,3]]", "start_direction": 1}});
    config["properties"].as_object_mut().unwrap().extend(properties.as_object().unwrap().clone());
    let toolbox =
        r#"<toolbox_blocks><xml><category name="Go"><block type="maze_turn"/></category></xml></toolbox_blocks>"#;
    let text = format!("<Maze><config><![CDATA[{config}]]></config><blocks>{toolbox}{sections}</blocks></Maze>");
    import("code-org", &[("a.level", &text)])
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
        "line 2, column 1: a Blockly Games maze cannot hold the block `maze_dig`",
    );
    unheld(workspace(r#"<block type="maze_turn"><field name="DIR">back</field></block>"#), "files[1]", "`back`");
    unheld(
        workspace(r#"<block type="maze_turn"/><block type="maze_if"/>"#),
        "files[1]",
        "`maze_if` begins a second stack",
    );
    invalid(workspace(r#"<block type="maze_if"><statement name="ELSE"/></block>"#), "files[1]", "no input `ELSE`");
    let nested = r#"<block type="maze_if"><statement name="DO">"#.repeat(9000) + &"</statement></block>".repeat(9000);
    unheld(workspace(&nested), "files[1]", "at most 24 deep");
    let chain = r#"<block type="maze_turn"><next>"#.repeat(9000) + &"</next></block>".repeat(9000);
    unheld(workspace(&chain), "files[1]", "at most 250 blocks");
    let brackets = "[".repeat(100_000);
    invalid(map(&brackets), "files[0]", "recursion limit");
    invalid(map(&brackets[..1500]), "files[0]", "EOF");
    invalid(workspace(&"<a xmlns:b='c'/>".repeat(33)), "files[1]", "over 32 namespace");
    invalid(map("[[2.0,3.0,0.5]]"), "files[0]", "column 2: `0.5` is not a tile");
    unheld(map("[[2,3,3]]"), "files[0]", "row 0, column 2");
    invalid(map("[[2,3],[1]]"), "files[0]", "row 1 has 1 tiles");
    invalid(map("[[2,9,3]]"), "files[0]", "`9` is not a tile");
    invalid(import("blockly-games", &[("mine.xml", "<xml/>")]), "files", "no file holds the map");
    invalid(import("blockly-games", &[MAP, MAP]), "files[1]", "second map");
    invalid(import("blockly-games", &[]), "files", "1 to 16 files");
    assert_refused(import("svg", &[MAP]), "invalid_field", "format", "export only");
}

#[test]
fn a_level_gives_whole_dropdowns_and_a_limit_without_the_start_block() {
    let reply =
        level(json!({"ideal": "3", "serialized_maze": r#"[[{"tileType":4},{"tileType":3},{"tileType":2}]]"#}), "")
            .unwrap();
    assert_eq!(reply["task"]["grids"], json!([{"start": ["# * >"]}]));
    assert_eq!(reply["task"]["allowed_blocks"], json!(["turnLeft", "turnRight"]));
    assert_eq!(reply["task"]["max_blocks"], 2);
    assert_noted(&reply, "Obstacles became walls");

    let locked = r#"<start_blocks><xml><block type="maze_forever" deletable="false"/></xml></start_blocks>"#;
    assert_refused(level(json!({}), locked), "not_representable", "files[0]", "lock the block `maze_forever`");
    assert_refused(level(json!({"maze": "[[5,1]]"}), ""), "not_representable", "files[0]", "tile 5");
    assert_refused(level(json!({"start_direction": "4"}), ""), "invalid_file", "files[0]", "start_direction");
}

#[test]
fn edge_walls_become_cells_or_are_refused() {
    let world = |walls: &str| {
        let text = format!("dimension: (3, 2)\nKAREL: (1, 1); North\n{walls}");
        import("stanford-karel", &[("a.w", &text), ("a_end.w", &text)])
    };
    let sealed = world("Wall: (1, 2); east\nWall: (2, 1); north\nWall: (3, 2); south").unwrap();
    assert_eq!(sealed["task"]["grids"][0]["start"], json!([". # #", "^ . ."]));
    assert_noted(&sealed, "can never reach");
    assert_noted(&sealed, "holds 0");
    assert_refused(world("Wall: (2, 1); north"), "not_representable", "files[0]", "line 3: `Wall: (2, 1); north`");
    assert_refused(world("Color: (1, 1); red"), "not_representable", "files[0]", "`Color`");
    assert_refused(world("Beeper: (1, 1); 60\nBeeper: (1, 1); 60"), "not_representable", "files[0]", "120 beepers");
    assert_refused(world("Beeper: (4, 1); 1"), "invalid_file", "files[0]", "(4, 1) is outside");
    assert_refused(import("stanford-karel", &[("a.w", WORLD)]), "invalid_file", "files[0]", "add `a_end.w`");
}

#[test]
fn a_students_python_becomes_blocks() {
    let program = r#"
"""Tidy up: it's a # test."""
from stanfordkarel import *

def main() -> None:
	'''Go.'''
	while not front_is_blocked():  # don't crash
		move(); tidy()
	turn_right()

def tidy():
	if (beepers_present()): pick_beeper()
	elif not left_is_clear():
		pass
	else:
		put_beeper()

def turn_right():
	for i in range(3):
		turn_left()

if __name__ == '__main__':
	run_karel_program()
"#;
    let reply = import("stanford-karel", &[("a.w", WORLD), ("a.py", program)]).unwrap();
    let code = "While(pathAhead) { move If(markerPresent) { pickMarker } Else { If(no-pathLeft) { } Else { putMarker } } } turnRight";
    assert_eq!(Vec::from_iter(reply["code"].as_str().unwrap().split_whitespace()).join(" "), code);
    assert_eq!(reply["task"]["grids"][0]["end"], json!([". . v"]));
    assert_noted(&reply, "written out");
    assert_noted(&reply, "the one that the program reaches");
}

#[test]
fn python_that_blocks_cannot_say_is_refused_by_line() {
    let doubling: String = (0..30).map(|level| format!("def f{level}():\n f{0}()\n f{0}()\n", level + 1)).collect();
    for (program, words) in [
        ("def main():\n  steps = 3", "line 2: blocks cannot hold `steps = 3`"),
        ("def main():\n  while facing_north():\n    move()", "`while facing_north()`"),
        ("def main():\n  if front_is_clear() and beepers_present():\n    move()", "line 2"),
        ("def main():\n  for i in range(1, 4):\n    move()", "range(N)"),
        ("def main():\n  paint()", "`paint()`"),
        ("def main():\n  main()", "calls itself"),
        (&format!("def main():\n f0()\n{doubling}def f30():\n pass"), "10000 lines"),
    ] {
        assert_refused(python(program), "not_representable", "files[2]", words);
    }
    assert_refused(python("def main():\n    move()\n  move()"), "invalid_file", "files[2]", "line 3: the indentation");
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
    unheld(changed(maze(), MAZE_CODE, "\"repeatUntil\"", "\"while\""), "`while`");
    assert_refused(changed(maze(), MAZE_CODE, "\n", "\n{}"), "invalid_file", "files[0]", "more than one task");
}

use serde_json::{Value, json};
use tasksmith::api::Error;

use crate::{KAREL_CODE, assert_noted, assert_refused, call, export, file, import, karel, with};

fn world(lines: &str) -> Result<Value, Error> {
    let text = format!("Karel's room\nBy: me\ndimension: (3, 2)\nKAREL: (1, 1); North\n{lines}");
    import("stanford-karel", &[("a.w", &text), ("a_end.w", &text)])
}

#[test]
fn walls_are_thin_unless_they_seal_corners_off() {
    let reply =
        world("Wall: (1, 2); east\nWall: (2, 1); north\nWall: (3, 2); south\nWall: (3, 1); west\nBeeper: (3, 1); 2")
            .unwrap();
    let rows = json!([". # #", "^ . 2"]);
    let grid = json!({"start": rows, "end": rows, "walls": [{"row": 1, "col": 1, "side": "east"}], "bag": 0});
    assert_eq!(reply["task"]["grids"], json!([grid]));
    assert_noted(&reply, "can never reach");
    assert_noted(&reply, "a title");
}

#[test]
fn a_faulty_world_is_refused_by_its_line() {
    assert_refused(world("Beeper: (1, 1); 60\nBeeper: (1, 1); 60"), "not_representable", "files[0]", "120 beepers");
    assert_refused(world("Beeper: (4, 1); 1"), "invalid_file", "files[0]", "line 5: (4, 1) is outside");
    assert_refused(world("Wal: (1, 1); east"), "invalid_file", "files[0]", "`Wal` is not a keyword");
    let (open, walled) = ("Dimension: (2, 1)", "Dimension: (2, 1)\nWall: (1, 1); east");
    let differing = import("stanford-karel", &[("A.w", open), ("A_end.w", walled)]);
    assert_refused(differing, "invalid_file", "files[1]", "`A_end.w`: `Wall: (1, 1); east` must be in both");
}

#[test]
fn the_comments_state_every_limit() {
    let task = with(with(karel(), "max_repeat", json!(10)), "block_limits", json!({"While": 1}));
    let reply =
        export("stanford-karel", &with(task, "statement", json!("Tidy up.\nimport os")), Some(KAREL_CODE)).unwrap();
    let comments = "# Block limit: 5\n# Largest repeat count: 10\n# Most uses: While 1\n# Statement: Tidy up.\n# Statement: import os\n";
    assert!(file(&reply, "task.py").contains(comments), "{}", file(&reply, "task.py"));
}

#[test]
fn a_task_that_the_empty_program_solves_is_noted_or_refused() {
    assert_noted(&world("").unwrap(), "the empty program solves");
    let (start, end) = ("Dimension: (2, 1)", "Dimension: (2, 1)\nColor: (1, 1); Red");
    let painted = import("stanford-karel", &[("a.w", start), ("a_end.w", end)]);
    assert_refused(painted, "not_representable", "files", "differ only in `Color`");
}

#[test]
fn hidden_grids_go_out_and_come_back_beside_the_task() {
    let hidden = Value::from_iter((1..12).map(|bag| json!({"start": ["> 1"], "end": [". >"], "bag": bag})));
    let reply = call("/export", &json!({"format": "stanford-karel", "task": karel(), "hidden_grids": hidden})).unwrap();
    assert!(file(&reply, "hidden11_end.w").ends_with("BeeperBag: 12\n"));
    let imported = call("/import", &json!({"format": "stanford-karel", "files": reply["files"]})).unwrap();
    assert_eq!((&imported["task"]["grids"], &imported["hidden_grids"]), (&karel()["grids"], &hidden));
}

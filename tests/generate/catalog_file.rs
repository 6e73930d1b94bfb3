//! An operator's own scenes and chores, through the real binary.

use std::process::Output;

use serde_json::{Value, json};

use crate::common::service::tasksmith;
use crate::{call, solution};

/// The file that docs/catalog.md begins with.
fn example() -> &'static str {
    include_str!("../../docs/catalog.md").split("```").nth(1).unwrap().strip_prefix("yaml\n").unwrap()
}

fn synthesize(catalog: &str, request: Value) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let request = crate::merged(json!({"seed": 1, "deadline_ms": 30_000}), request);
    std::fs::write(folder.path().join("jobs.yaml"), catalog).unwrap();
    std::fs::write(folder.path().join("request.json"), request.to_string()).unwrap();
    let arguments = ["--catalog", "jobs.yaml", "synthesize", "--json", "request.json"];
    tasksmith().current_dir(&folder).args(arguments).output().unwrap()
}

fn made(catalog: &str, request: Value) -> Value {
    let output = synthesize(catalog, request);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
    let check = json!({"task": reply["task"], "code": reply["solution"], "deadline_ms": 30_000});
    assert_eq!(call("/check", &check).unwrap()["proof"]["status"], "proved", "{reply}");
    reply
}

#[test]
fn the_example_gives_proved_tasks_with_its_statement_however_it_is_saved() {
    let request = json!({"domain": "karel", "scene": "long_stairs", "chore": "pair"});
    let reply = made(example(), request.clone());
    let said = "Climb the long stairs to the top, and put two markers at the far end of every stair.";
    assert!(reply["task"]["statement"].as_str().unwrap().starts_with(said), "{reply}");
    assert_eq!(reply["hidden_grids"].as_array().unwrap().len(), 8);
    let from_windows = format!("\u{feff}\r\n{}\r\n", example().replace('\n', "\r\n"));
    assert_eq!(made(&from_windows, request)["task"], reply["task"]);
}

#[test]
fn new_entries_pair_with_built_in_ones_in_other_worlds_and_forms() {
    let bee = made(example(), json!({"domain": "bee", "scene": "long_stairs", "chore": "pick_up", "sketch": "Repeat"}));
    assert!(bee["task"]["statement"].as_str().unwrap().ends_with("on the stairs."), "{bee}");
    let row = made(example(), json!({"domain": "karel", "scene": "row", "chore": "pair"}));
    assert!(row["task"]["statement"].as_str().unwrap().starts_with("Go to the wall, and put two markers"), "{row}");
}

#[test]
fn a_statement_is_all_in_english_where_an_entry_lacks_the_language() {
    let reply = made(example(), json!({"domain": "karel", "scene": "row", "chore": "pair", "language": "es"}));
    let statement = reply["task"]["statement"].as_str().unwrap();
    assert!(statement.starts_with("Go to the wall") && statement.ends_with("on every grid."), "{statement}");
}

#[test]
fn a_scene_may_stand_inside_another() {
    let catalog = "scenes:\n  - name: two_bends\n    walk: row 2..4 turnLeft move turnRight row 2..4\n    places: path\n    \
                   words: {en: {title: Two bends, statement: 'Follow the path, and { $chore }.'}}";
    let reply = made(catalog, json!({"domain": "collector", "scene": "two_bends", "chore": "pick_up"}));
    assert_eq!(solution(&reply).short_form(), "While;While");
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_the_reason() {
    for (sound, faulty, line, reason) in [
        (" 2..4", "", 3, "give each While its rounds"),
        ("move A }", "move }", 3, "put an A"),
        ("turnLeft move", "turnLeft mvoe", 3, "mvoe"),
        ("ground", "swamp", 4, "swamp"),
        ("name: long_stairs", "name: stairs", 2, "built in already"),
        ("{ $chore }", "{ $job }", 5, "job"),
        ("code: putMarker putMarker", "code: move", 14, "take or put something"),
        ("code: putMarker putMarker", "code: putMarker move", 14, "leave moves"),
        ("{ $chore }", "$chore", 5, "must hold"),
        ("code:", "cod:", 14, "cod"),
    ] {
        let output = synthesize(&example().replacen(sound, faulty, 1), json!({"domain": "karel", "sketch": ""}));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty(), "{faulty}");
        assert!(said.contains(&format!("line {line}")) && said.contains(reason), "{faulty}: {said}");
    }
}

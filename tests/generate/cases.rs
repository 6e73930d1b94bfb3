//! Requests that users reported, and what the first release stored.

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::blocks::fingerprint::fingerprint;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Bytecode, Program};

use crate::{call, made_sound, merged, moves, task};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn request(case: &str) -> Value {
    serde_json::from_str::<Value>(&fixture(&format!("cases/{case}.json"))).unwrap()["request"].take()
}

#[test]
fn a_batch_that_runs_out_takes_no_flawed_task() {
    let reply = call("/synthesize/batch", &merged(request("batch-filler"), json!({"deadline_ms": 30_000}))).unwrap();
    assert_eq!(reply["stopped"], "exhausted");
    assert!(reply["results"].as_array().unwrap().iter().all(|result| result["flaws"] == json!([])), "{reply}");
}

#[test]
fn the_piles_of_three_worlds_differ() {
    let task = task(&made_sound(request("equal-piles"))["task"]);
    let piles = task.grids.iter().map(|grid| grid.start.board.amount(grid.start.avatar.cell)).collect_vec();
    assert!(piles.len() == 3 && piles.iter().all_unique(), "{piles:?}");
}

#[test]
fn the_default_limit_leaves_room_for_what_is_asked() {
    assert_eq!(made_sound(request("four-repeats"))["solution"]["constructs"], 4);
    assert!(moves(&made_sound(request("karel-min-moves")))[0] >= 10);
}

#[test]
fn a_fixed_free_cell_is_joined_to_the_maze() {
    for seed in 0..20 {
        let reply = made_sound(merged(request("layout-hides-clutter"), json!({"seed": seed})));
        let check = call("/check", &json!({"task": reply["task"], "code": reply["solution"]})).unwrap();
        assert_eq!(check["flaws"], json!([]), "{reply}");
    }
}

#[test]
fn a_layout_with_hardly_any_task_gives_one_and_one_with_none_is_exhausted() {
    made_sound(request("layout-satisfiable"));
    let too_few_blocks = merged(request("layout-satisfiable"), json!({"max_blocks": 5, "deadline_ms": 30_000}));
    assert_eq!(json!(call("/synthesize", &too_few_blocks).unwrap_err().problem())["stopped"], "exhausted");
}

#[test]
fn stored_tasks_keep_their_grade_their_score_and_their_fingerprint() {
    let replies = fixture("release-1.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["reply"].take())
        .collect_vec();
    let of_blocks = replies.iter().filter(|reply| reply["task"]["domain"] != "lists").collect_vec();
    assert_eq!(of_blocks.len(), 6);
    for reply in of_blocks {
        let request = json!({"task": reply["task"], "code": reply["solution"]});
        let run = call("/run", &request).unwrap();
        assert!(run["solved"] == true && run["within_limits"] == true, "{run}");
        let check = call("/check", &merged(request, json!({"deadline_ms": 300}))).unwrap();
        assert!((check["score"].as_f64().unwrap() - reply["score"].as_f64().unwrap()).abs() < 1e-9, "{check}");
        let task = task(&reply["task"]);
        let code =
            Bytecode::compile(&Program::parse(reply["solution"]["code"].as_str().unwrap(), task.domain).unwrap());
        assert_eq!(
            format!("{:016x}", fingerprint(&task, &Route::on_each_grid(&code.unwrap(), &task))),
            reply["fingerprint"]
        );
    }
}

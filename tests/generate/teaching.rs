use itertools::Itertools;
use serde_json::{Value, json};

use crate::{call, karel, made_sound, maze, merged, moves, solution};

fn mean_difficulty(request: &Value) -> f64 {
    let difficulty = |seed| made_sound(merged(request.clone(), json!({"seed": seed})))["difficulty"].as_f64().unwrap();
    (0..8).map(difficulty).sum::<f64>() / 8.0
}

#[test]
fn a_default_maze_is_small_and_its_rule_is_the_textbook_one() {
    for seed in 0..10 {
        let reply = made_sound(maze("RepeatUntil{IfElse}", json!({"seed": seed})));
        assert_eq!(reply["task"]["grids"][0]["start"].as_array().unwrap().len(), 8);
        assert!(moves(&reply)[0] <= 24 && solution(&reply).blocks() <= 5, "{reply}");
    }
}

#[test]
fn levels_rise() {
    for request in [maze("Repeat", json!({})), maze("RepeatUntil{If}", json!({})), karel("While", json!({}))] {
        let means =
            ["easy", "medium", "hard"].map(|level| mean_difficulty(&merged(request.clone(), json!({"level": level}))));
        assert!(means.is_sorted(), "{request}: {means:?}");
    }
}

#[test]
fn like_gives_more_of_the_same_kind_or_a_step_either_way() {
    for request in [maze("RepeatUntil{If}", json!({})), json!({"domain": "karel", "scene": "stairs", "chore": "lay"})] {
        let first = made_sound(request);
        let like = json!({"like": {"task": first["task"], "solution": first["solution"]}});
        let more = made_sound(like.clone());
        assert_eq!(solution(&more).short_form(), solution(&first).short_form());
        assert_ne!(more["fingerprint"], first["fingerprint"]);
        assert!((more["difficulty"].as_f64().unwrap() - first["difficulty"].as_f64().unwrap()).abs() <= 0.45, "{more}");
        let [easier, harder] =
            ["easy", "hard"].map(|level| mean_difficulty(&merged(like.clone(), json!({"level": level}))));
        assert!(easier < first["difficulty"].as_f64().unwrap() && first["difficulty"].as_f64().unwrap() < harder);
    }
}

#[test]
fn with_distinct_answers_no_solution_solves_another_task() {
    let request = maze("RepeatUntil{If}", json!({"count": 4, "distinct": "answers", "seed": 1, "deadline_ms": 30_000}));
    let reply = call("/synthesize/batch", &request).unwrap();
    let results = reply["results"].as_array().unwrap();
    assert_eq!(results.len(), 4);
    for pair in results.iter().permutations(2) {
        let run = json!({"task": pair[0]["task"], "code": pair[1]["solution"], "goal_rule": "touch"});
        assert_eq!(call("/run", &run).unwrap()["solved"], false);
    }
}

#[test]
fn a_limit_is_added_only_where_no_grid_can_force_the_construct() {
    assert_eq!(made_sound(maze("RepeatUntil{Repeat}", json!({})))["task"]["block_limits"], json!({"Repeat": 1}));
    assert!(made_sound(maze("RepeatUntil{If}", json!({})))["task"]["block_limits"].is_null());
    let job = |chore| made_sound(json!({"domain": "karel", "scene": "row", "chore": chore, "sketch": "While{If}"}));
    assert_eq!(job("tidy")["task"]["block_limits"], json!({"While": 1}));
    assert!(job("top_up")["task"]["block_limits"].is_null());
}

#[test]
fn a_deadline_finds_a_task_ready_under_a_set_effort() {
    let effort = json!({"code_rollouts": 100_000, "puzzle_rollouts": 1_000_000, "deadline_ms": 1500, "seed": 1});
    let reply = call("/synthesize", &maze("RepeatUntil{If}", effort)).unwrap();
    assert!(reply["stats"]["stopped"] == "deadline" && reply["proof"]["status"] == "proved", "{reply}");
}

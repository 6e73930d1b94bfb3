use std::collections::HashSet;
use std::io::Write;
use std::process::Stdio;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{call, karel, made, made_sound, maze, merged, moves, solution, task};

fn cells(rows: &Value) -> Vec<Vec<String>> {
    rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap().split(' ').map(str::to_owned).collect()).collect()
}

#[test]
fn every_engine_makes_proved_tasks_of_the_structure_asked_for() {
    for engine in ["neural", "random", "mcts"] {
        let more = json!({"engine": engine, "max_blocks": 7});
        for request in ["", "Repeat", "RepeatUntil{IfElse}"]
            .map(|sketch| maze(sketch, more.clone()))
            .into_iter()
            .chain(["", "While", "Repeat{If}"].map(|sketch| karel(sketch, more.clone())))
        {
            let reply = made_sound(request.clone());
            assert_eq!(solution(&reply).short_form(), request["sketch"]);
            assert!(solution(&reply).blocks() <= 7 && reply["stats"]["engine"] == engine);
        }
    }
}

#[test]
fn a_conditional_outside_loops_gets_the_grids_that_it_needs() {
    for (request, grids) in [
        (maze("If", json!({})), 2),
        (maze("IfElse", json!({})), 2),
        (karel("While{If};If", json!({"grid_count": 2})), 2),
        (karel("IfElse{}Else{If}", json!({})), 3),
        (maze("RepeatUntil{If}", json!({"grid_count": 4})), 4),
    ] {
        assert_eq!(made_sound(request)["task"]["grids"].as_array().unwrap().len(), grids);
    }
}

#[test]
fn any_size_of_grid_is_served() {
    for (rows, cols) in [(5, 9), (8, 8), (32, 32), (32, 6)] {
        let start = cells(
            &made_sound(maze("RepeatUntil{If}", json!({"rows": rows, "cols": cols})))["task"]["grids"][0]["start"],
        );
        assert_eq!((start.len(), start[0].len()), (rows, cols));
    }
    made_sound(karel("", json!({"rows": 3, "cols": 3})));
}

#[test]
fn a_wall_follower_is_beaten() {
    made_sound(maze("RepeatUntil(goal) { move If(pathLeft) { turnLeft } If(pathRight) { turnRight } }", json!({})));
}

#[test]
fn a_rule_with_both_turns_in_nested_tests_gets_a_ring_against_the_wall_follower() {
    for seed in 0..5 {
        made_sound(maze("RepeatUntil{IfElse{}Else{IfElse}}", json!({"seed": seed})));
    }
}

#[test]
fn a_maze_with_a_conditional_has_side_paths() {
    let reply = made_sound(maze("RepeatUntil(goal) { move If(pathLeft) { turnLeft } }", json!({})));
    let free = cells(&reply["task"]["grids"][0]["start"]).concat().iter().filter(|cell| *cell != "#").count();
    assert!(free >= moves(&reply)[0] + 3, "{reply}");
}

#[test]
fn a_sketch_keeps_what_it_fixes() {
    let reply = made_sound(maze("A RepeatUntil(goal) { A If(pathRight) { turnRight } Else { A } A }", json!({})));
    assert!(solution(&reply).one_line().contains("If(pathRight) { turnRight } Else {"));
    let reply = made_sound(karel("While(no-pathLeft) { A putMarker }", json!({})));
    assert!(solution(&reply).one_line().ends_with("putMarker }"));
    assert!(reply["task"]["allowed_conditions"].as_array().unwrap().contains(&json!("no-pathLeft")));
}

#[test]
fn a_layout_is_kept_cell_for_cell() {
    let walls = [
        "? ? ? ? ? ? ? ?",
        "? # # ? ? ? ? ?",
        "? ? ? ? ? . ? ?",
        "? ? ? ? ? ? ? ?",
        "? ? ? ? # ? ? ?",
        "> ? ? ? ? ? ? ?",
    ];
    let with_goal = walls.map(|row| row.replace('.', "*"));
    let with_markers = walls.map(|row| row.replace('.', "2"));
    for request in [
        maze("RepeatUntil{IfElse}", json!({"layout": walls})),
        maze("RepeatUntil{If}", json!({"layout": with_goal})),
        karel("While", json!({"layout": with_markers})),
    ] {
        let start = cells(&made_sound(request.clone())["task"]["grids"][0]["start"]).concat();
        for (fixed, cell) in cells(&request["layout"]).concat().iter().zip(&start) {
            assert!(fixed == "?" || fixed == cell || (fixed == "." && cell == "*"), "{request}: {start:?}");
        }
    }
}

#[test]
fn bounds_on_blocks_and_moves_hold() {
    for (least, most) in [(6, 9), (12, 12), (40, 45)] {
        let reply =
            made_sound(maze("RepeatUntil{If}", json!({"min_moves": least, "max_moves": most, "grid_count": 2})));
        assert!(moves(&reply).iter().all(|moves| (least..=most).contains(moves)), "{reply}");
    }
    for blocks in [3, 9, 24] {
        let reply = made_sound(maze("", json!({"min_blocks": blocks, "max_blocks": blocks})));
        assert_eq!(reply["solution"]["blocks"], blocks);
    }
}

#[test]
fn a_toolbox_with_one_turn_is_respected() {
    let blocks = json!(["move", "turnLeft", "putMarker", "While"]);
    let reply = made_sound(karel("While", json!({"allowed_blocks": blocks, "allowed_conditions": ["pathAhead"]})));
    assert_eq!(reply["task"]["allowed_blocks"], blocks);
}

#[test]
fn a_flaw_that_the_request_forces_is_named() {
    let there_and_back = "While(pathAhead) { move putMarker } turnRight turnRight While(pathAhead) { move }";
    assert_eq!(made(karel(there_and_back, json!({})))["flaws"], json!(["crossing"]));
    assert_eq!(made(karel("move turnLeft move", json!({})))["flaws"], json!(["no_markers"]));
}

#[test]
fn shortcuts_are_let_in_only_on_request() {
    let needless_loop = maze("Repeat(4) { move } Repeat(4) { move }", json!({}));
    let error = call("/synthesize", &merged(needless_loop.clone(), json!({"deadline_ms": 30_000}))).unwrap_err();
    assert_eq!(error.code.name(), "no_task_found");
    assert!(error.detail.contains("a simpler program kept solving the task, most often `"), "{error}");
    assert_eq!(made(merged(needless_loop, json!({"allow_shortcuts": true})))["proof"]["status"], "refuted");
}

#[test]
fn a_seed_gives_the_same_reply_and_exclude_another() {
    let request = maze("RepeatUntil{IfElse}", json!({"seed": 7}));
    let content = |reply: Value| merged(reply, json!({"id": null, "stats": null}));
    let first = made(request.clone());
    made(karel("While", json!({})));
    assert_eq!(content(made(request.clone())), content(first.clone()));
    assert_ne!(made(merged(request, json!({"exclude": [first["fingerprint"]]})))["fingerprint"], first["fingerprint"]);
}

#[test]
fn a_set_effort_is_spent_exactly() {
    for engine in ["neural", "random", "mcts"] {
        for (codes, puzzles) in [(40, 7), (33, 1)] {
            let effort =
                json!({"engine": engine, "code_rollouts": codes, "puzzle_rollouts": puzzles, "allow_shortcuts": true});
            let stats = &made(karel("While", effort))["stats"];
            assert_eq!((&stats["code_rollouts"], &stats["puzzle_rollouts"]), (&json!(codes), &json!(codes * puzzles)));
        }
    }
}

#[test]
fn a_batch_has_distinct_fingerprints_and_ends_when_there_are_no_more() {
    let batch = |sketch, count| {
        let reply = call("/synthesize/batch", &maze(sketch, json!({"count": count, "seed": 3, "deadline_ms": 30_000})))
            .unwrap();
        let results = reply["results"].as_array().unwrap();
        assert_eq!(reply["stopped"], if results.len() == count { "done" } else { "exhausted" });
        (results.len(), results.iter().map(|result| result["fingerprint"].to_string()).collect::<HashSet<_>>().len())
    };
    assert_eq!(batch("Repeat", 30), (30, 30));
    assert_eq!(batch("Repeat(5) { move }", 3), (1, 1));
}

#[test]
fn the_command_line_draws_the_task() {
    let mut command = crate::common::service::tasksmith();
    let mut child = command.arg("synthesize").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let request = maze("move move", json!({"layout": ["> ? ?", "# # #", "# # #"], "deadline_ms": 30_000}));
    child.stdin.take().unwrap().write_all(request.to_string().as_bytes()).unwrap();
    let drawing = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        drawing.contains("██>   * ██\n") && drawing.contains("move\nmove") && drawing.contains("proved"),
        "{drawing}"
    );
}

#[test]
fn laps_that_a_real_run_never_makes_do_not_count_as_moves() {
    let square = "RepeatUntil(goal) { move move move turnLeft }";
    let request = |min_moves| maze(square, json!({"min_moves": min_moves, "seed": 1, "deadline_ms": 30_000}));
    made_sound(request(9));
    assert_eq!(crate::call("/synthesize", &request(10)).unwrap_err().code.name(), "no_task_found");
}

#[test]
fn a_farmer_can_be_sent_to_a_goal() {
    for (sketch, seed) in ["RepeatUntil", "RepeatUntil{If}", "RepeatUntil{IfElse}"].into_iter().cartesian_product(0..5)
    {
        let reply = made_sound(json!({"domain": "farmer", "sketch": sketch, "seed": seed}));
        assert!(task(&reply["task"]).grids[0].goal().is_some(), "{reply}");
    }
}

#[test]
fn a_route_is_found_to_what_a_layout_places() {
    for (domain, layout) in
        [("farmer", ["> ? ? ? ?", "? ? ? ? ?", "? ? ? ? *"]), ("bee", ["> ? ? ? f3", "? ? ? ? ?", "? ? ? ? h2"])]
    {
        let reply = made_sound(json!({"domain": domain, "sketch": "Repeat", "layout": layout}));
        assert_eq!(cells(&reply["task"]["grids"][0]["start"])[2][4], cells(&json!(layout))[2][4]);
    }
}

#[test]
fn no_grid_comes_twice() {
    let corner = ["???????", "???????", "???????", "???????", "???????", ">??????"];
    let requests =
        [karel("If", json!({"grid_count": 3})), maze("RepeatUntil", json!({"grid_count": 4, "layout": corner}))];
    for (request, seed) in requests.iter().cartesian_product(0..5) {
        let reply = made_sound(merged(request.clone(), json!({"seed": seed})));
        assert!(task(&reply["task"]).grids.iter().all_unique(), "{reply}");
    }
}

#[test]
fn a_sketch_may_test_the_bag_or_the_facing() {
    let reply = made_sound(karel("While(pathAhead) { move If(markerInBag) { putMarker } }", json!({})));
    assert!(task(&reply["task"]).grids.iter().all(|grid| grid.start.bag.is_some()), "{reply}");
    let reply = made_sound(karel("While(no-facingNorth) { turnLeft } A", json!({})));
    assert!(task(&reply["task"]).grids.iter().map(|grid| grid.start.avatar.facing).all_unique(), "{reply}");
}

#[test]
fn the_level_moves_a_task_like_another_its_own_way() {
    let examples = [("karel", ""), ("farmer", "Define"), ("maze", "Repeat;RepeatUntil")];
    for ((domain, sketch), seed) in examples.into_iter().cartesian_product(70..80) {
        let example = made(json!({"domain": domain, "sketch": sketch, "seed": seed}));
        let like = json!({"task": example["task"], "solution": example["solution"]["code"]});
        let harder = made(json!({"domain": domain, "like": like, "level": "hard"}));
        assert!(harder["difficulty"].as_f64() > example["difficulty"].as_f64(), "{harder} after {example}");
    }
}

#[test]
fn a_loop_that_walks_does_so_on_every_grid() {
    let sketches = ["While(pathLeft) { A }", "While(no-markerPresent) { A }"];
    for (sketch, seed) in sketches.into_iter().cartesian_product(0..5) {
        let reply = made_sound(karel(sketch, json!({"seed": seed})));
        assert!(task(&reply["task"]).grids.iter().all(|grid| grid.start.board.free_cells().count() > 2), "{reply}");
    }
}

#[test]
fn a_hard_maze_of_compass_moves_is_not_short() {
    for seed in 0..20 {
        let blocks = ["moveNorth", "moveEast", "moveSouth", "moveWest"];
        let reply = made_sound(maze("", json!({"allowed_blocks": blocks, "level": "hard", "seed": seed})));
        assert!(solution(&reply).blocks() >= 4, "{reply}");
    }
}

#[test]
fn a_row_is_walked_to_its_wall_and_a_ring_all_the_way_round() {
    for seed in 0..5 {
        let row = made_sound(karel("While{If}", json!({"layout": ["#######", ">??????", "#######"], "seed": seed})));
        assert!(solution(&row).one_line().starts_with("While(pathAhead)"), "{row}");
    }
    let layout = [">1 1 1 1", "1 # # 1", "1 # # 1", "1 1 1 1"];
    let ring = made(json!({"domain": "collector", "sketch": "Repeat{Repeat}", "layout": layout}));
    assert!(ring["proof"]["status"] == "proved" && ring["flaws"] == json!(["crossing"]), "{ring}");
}

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Block, Bytecode, Program};

use crate::common::api::call;
use crate::{as_level, ask, case, level, maze, passes, read, refusal, run};

/// Constructs with one more for calls, depth, blocks and moves.
pub fn measures(level: &Value) -> [usize; 4] {
    let (task, solution) = read(level);
    let moves = Route::on_each_grid(&Bytecode::compile(&solution).unwrap(), &task).iter().map(Route::moves).sum();
    [solution.constructs() + usize::from(solution.uses(Block::Call) > 0), solution.depth(), solution.blocks(), moves]
}

/// Checks all that is promised of a reply that must be simpler than `above` and keep to the toolbox of `original`.
pub fn assert_simpler(reply: &Value, above: &Value, original: &Value) {
    let level = as_level(reply);
    let (own, limit) = (measures(&level), measures(above));
    let has_starter = reply["task"]["starter"].is_string();
    assert!(
        (own < limit || own == limit && has_starter) && own[3] <= limit[3],
        "{own:?} against {limit:?}: {level} for {above}"
    );
    let check =
        call("/check", &json!({"task": level["task"], "code": level["solution"], "deadline_ms": 30_000})).unwrap();
    assert!(check["proof"]["status"] == "proved" && check["score"].as_f64() > Some(0.0), "{level}");
    assert_eq!(check["score"], reply["score"]);

    let ((task, solution), (original, _)) = (read(&level), read(original));
    assert!(task.grids.len() <= original.grids.len(), "{level}");
    assert!(
        task.toolbox.blocks.iter().all(|&block| original.toolbox.has(block)) && task.statement.is_some(),
        "{level}"
    );
    let mut blocks = solution.statements().map(|statement| statement.block().unwrap());
    assert!(
        blocks.any(|block| reply["focus"] == if block == Block::Call { "Define" } else { block.name() }),
        "{reply}"
    );
}

pub fn assert_progression(reply: &Value, original: &Value, steps: usize) {
    let results = reply["results"].as_array().unwrap();
    let levels: Vec<Value> = results.iter().map(as_level).chain([original.clone()]).collect();
    results.iter().zip(&levels[1..]).for_each(|(result, above)| assert_simpler(result, above, original));
    let constructs: Vec<usize> = levels.iter().map(|level| measures(level)[0]).collect();
    assert!(results.len() <= steps && constructs[0] == 0, "{constructs:?}: {original}");
}

fn simplify(level: &Value, attempt: &str) -> Value {
    let reply = ask("/simplify", level, json!({"attempt": attempt, "seed": 1})).unwrap();
    assert_simpler(&reply, level, level);
    reply
}

fn code(reply: &Value) -> String {
    read(&as_level(reply)).1.one_line()
}

fn karel(grids: &[[&str; 2]], solution: &str) -> Value {
    let grids = grids
        .iter()
        .map(|[start, end]| json!({"start": start.split('/').collect_vec(), "end": end.split('/').collect_vec()}));
    json!({"task": {"domain": "karel", "grids": grids.collect_vec()}, "solution": solution})
}

#[test]
fn simpler_is_harder() {
    let request = case("simpler-is-harder");
    let reply = call("/simplify", &request).unwrap();
    assert_simpler(&reply, &request, &request);
    assert_eq!(json!([reply["misconception"], reply["focus"]]), json!(["swapped_branches", "IfElse"]));
    assert_eq!(run(&reply["task"], &request["attempt"])["solved"], false);
    let (task, moves) = (read(&as_level(&reply)).0, measures(&as_level(&reply))[3]);
    let board = &task.grids[0].start.board;
    assert!(moves <= 6 && board.free_cells().count() == moves + 1 && board.cells().count() < 15, "{reply}");
    assert_eq!(reply["task"]["starter"], "RepeatUntil(goal) {\n  If(pathAhead) { A } Else { A }\n}");
}

#[test]
fn a_forgotten_guard_is_practised_alone_with_the_same_chore() {
    let level = karel(
        &[["...1./...##/.1###/>####", "...>./...##/..###/.####"], ["..1./..##/>###", "..>./..##/.###"]],
        "While(no-pathAhead) { turnLeft move turnRight move If(markerPresent) { pickMarker } }",
    );
    let reply = simplify(&level, "While(no-pathAhead) { turnLeft move turnRight move pickMarker }");
    assert_eq!(code(&reply), "move If(markerPresent) { pickMarker }");
    assert_eq!(reply["chore"], "tidy");
    assert_eq!(run(&reply["task"], &json!("move pickMarker"))["outcome"], "crashed");
}

#[test]
fn if_for_a_pile_gets_a_pile() {
    let level = karel(
        &[["> 3 . 2", ". . . >"], ["> 1 4", ". . >"]],
        "While(pathAhead) { move While(markerPresent) { pickMarker } }",
    );
    let reply = simplify(&level, "While(pathAhead) { move If(markerPresent) { pickMarker } }");
    assert_eq!(code(&reply), "move While(markerPresent) { pickMarker }");
    assert_eq!(run(&reply["task"], &json!("move If(markerPresent) { pickMarker }"))["solved"], false);
}

#[test]
fn different_mistakes_get_different_tasks() {
    let level = maze(&["# . *", "> . #"], "move turnLeft move turnRight move");
    let attempts = [
        "move turnRight move turnRight move",
        "move turnLeft move",
        "move turnLeft turnRight turnLeft move turnLeft turnLeft turnRight move",
        "move move turnLeft move move move turnRight move",
        "move turnLeft move move",
        "move turnRight move turnLeft move turnLeft move turnRight move turnLeft move move",
    ];
    let solutions = attempts.map(|attempt| code(&simplify(&level, attempt)));
    // Spare turns and guessing may share the smallest task, and so may the two attempts that lack the same turn.
    assert!(solutions.iter().unique().count() >= 4, "{solutions:#?}");
}

#[test]
fn stepping_down_loses_at_most_one_construct_and_comes_to_an_end() {
    for (domain, sketch) in
        [("maze", "RepeatUntil{If;If}"), ("maze", "IfElse"), ("karel", "While{If}"), ("bee", "While{While}")]
    {
        let original = level(domain, sketch, json!({}));
        let mut above = original.clone();
        while let Ok(reply) = ask("/simplify", &above, json!({"seed": 1})) {
            assert_simpler(&reply, &above, &original);
            assert!(measures(&as_level(&reply))[0] + 1 >= measures(&above)[0], "{reply}");
            above = as_level(&reply);
        }
        assert!(measures(&above) <= [0, 1, 3, 1], "{above}");
        assert_eq!(refusal("/simplify", &above, json!({})).0, "nothing_simpler");
        assert_eq!(refusal("/progression", &above, json!({})).0, "nothing_simpler");
    }
}

#[test]
fn the_solution_is_found_the_seed_repeats_and_the_spec_makes_more() {
    let level = level("karel", "While{If}", json!({}));
    let request = json!({"solution": null, "attempt": "While(?) { }", "seed": 1});
    let [reply, again] = [(); 2].map(|()| ask("/simplify", &level, request.clone()).unwrap());
    assert_simpler(&reply, &level, &level);
    assert_eq!(as_level(&reply), as_level(&again));
    assert!(reply["message"].as_str().unwrap().contains("needs a condition"));
    let more = call("/synthesize", &reply["spec"]).unwrap();
    assert_eq!(measures(&as_level(&more))[..2], measures(&as_level(&reply))[..2]);
}

#[test]
fn an_attempt_counts_as_solved_only_within_the_limits() {
    let level = level("maze", "Repeat(5) { move }", json!({}));
    assert_eq!(refusal("/simplify", &level, json!({"attempt": "Repeat(5) { move }"})).0, "already_solved");
    assert_eq!(simplify(&level, &"move ".repeat(5))["focus"], "Repeat");
    for steps in [0, 8] {
        assert_eq!(
            refusal("/progression", &level, json!({"steps": steps})),
            ("invalid_field", Some("steps".to_owned()))
        );
    }
}

#[test]
fn a_progression_climbs_from_plain_actions_a_construct_at_a_time_in_one_scene() {
    for (domain, sketch) in
        [("maze", "RepeatUntil{If}"), ("karel", "While{IfElse}"), ("harvester", "While{If}"), ("maze", "Repeat")]
    {
        let level = level(domain, sketch, json!({}));
        for steps in [1, 2, 3, 7] {
            let reply = ask("/progression", &level, json!({"steps": steps, "seed": 1})).unwrap();
            assert_progression(&reply, &level, steps);
            let results = reply["results"].as_array().unwrap();
            let constructs = results.iter().map(|result| read(&as_level(result)).1.constructs()).dedup().count();
            assert!(results.len() >= steps.min(3) && constructs >= steps.min(measures(&level)[0]), "{sketch}: {reply}");
            assert!(results.iter().map(|result| &result["scene"]).all_equal(), "{reply}");
        }
    }
}

#[test]
fn a_cut_task_has_no_spent_flowers() {
    let task = json!({"domain": "bee", "grids": [{"start": ["> f2 f3 ."]}, {"start": ["> . f4"]}]});
    let level = json!({"task": task, "solution": "While(pathAhead) { move While(nectarPresent) { getNectar } }"});
    for seed in 0..8 {
        let attempt = "While(pathAhead) { move If(nectarPresent) { getNectar } }";
        let reply = ask("/simplify", &level, json!({"attempt": attempt, "seed": seed})).unwrap();
        assert!(!reply["task"]["grids"].to_string().contains("f0"), "{reply}");
    }
}

#[test]
fn a_trail_of_equal_piles_has_a_progression() {
    let grids = json!([{"start": ["> 3 3 3 ."]}, {"start": ["> 3 3 ."]}]);
    let solution = "move While(treasurePresent) { Repeat(3) { collect } move }";
    let level = json!({"task": {"domain": "collector", "grids": grids}, "solution": solution});
    assert_progression(&ask("/progression", &level, json!({"steps": 3, "seed": 1})).unwrap(), &level, 3);
}

#[test]
fn a_loop_whose_work_is_all_in_a_conditional_has_a_step_of_its_own() {
    for scene in ["towers", "potholes"] {
        let level = level("karel", "While{If}", json!({"scene": scene}));
        let reply = ask("/progression", &level, json!({"steps": 3, "seed": 1})).unwrap();
        assert!(reply["results"].as_array().unwrap().iter().any(|step| step["focus"] == "While"), "{reply}");
    }
}

#[test]
fn the_attempt_never_passes_the_simpler_task() {
    let level = level("collector", "Repeat", json!({"seed": 91}));
    assert!(!passes(&simplify(&level, "move collect")["task"], &json!("move collect")));
}

#[test]
fn a_missing_outer_loop_is_practised_on_nested_loops() {
    let level = level("farmer", "Repeat{Repeat}", json!({"scene": "stretches", "chore": "pick_up"}));
    let round = Program(read(&level).1.0[0].as_construct().unwrap().body.clone()).one_line();
    let reply = simplify(&level, &format!("{round} {round}"));
    assert_eq!(json!([reply["concept"], reply["scene"]]), json!(["nested_loop", "stretches"]));
    assert!(reply["task"]["starter"].as_str().unwrap().contains("Repeat(X)"), "{reply}");
}

#[test]
fn a_missing_loop_is_practised_in_the_same_scene_with_a_simpler_chore() {
    let level = level("karel", "While{If}", json!({"scene": "stairs", "chore": "tidy"}));
    let reply = simplify(&level, "turnLeft move turnRight move If(markerPresent) { pickMarker }");
    assert_eq!(json!([reply["scene"], reply["chore"], reply["focus"]]), json!(["stairs", "pick_up", "While"]));
}

#[test]
fn a_function_that_is_never_called_is_practised_by_calling_a_given_one() {
    let level = level("karel", "Define", json!({"scene": "potholes", "chore": "lay"}));
    let reply = simplify(&level, &Program(read(&level).1.0[..1].to_vec()).one_line());
    assert_eq!(json!([reply["concept"], reply["scene"]]), json!(["function", "potholes"]));
    assert!(reply["task"]["given"].is_string(), "{reply}");
}

#[test]
fn progression_no_plain_first() {
    let request = case("progression-no-plain-first");
    assert_progression(&ask("/progression", &request, json!({})).unwrap(), &request, 6);
}

#[test]
fn progression_skips_concept() {
    let request = case("progression-skips-concept");
    let reply = ask("/progression", &request, json!({})).unwrap();
    assert_progression(&reply, &request, 7);
    assert_eq!(reply["results"].as_array().unwrap().last().unwrap()["concept"], "function", "{reply}");
}

/// A loop that only walks once gave a `spec` that no task could meet.
#[test]
fn simplify_spec_is_422() {
    let level = level("karel", "While{If}", json!({"scene": "potholes", "chore": "lay", "seed": 261}));
    let series = ask("/progression", &level, json!({"seed": 1})).unwrap()["results"].take();
    for reply in series.as_array().unwrap().iter().chain([&ask("/simplify", &level, json!({"seed": 1})).unwrap()]) {
        ask("/synthesize", &reply["spec"], json!({"seed": 1})).unwrap_or_else(|error| panic!("{reply}: {error}"));
    }
}

#[test]
fn a_starter_is_blank_only_where_the_attempt_went_wrong() {
    let level = level("karel", "Repeat", json!({"scene": "diagonal", "chore": "pick_up"}));
    let solution = read(&level).1.one_line();
    let last_turn = solution.rfind("turn").unwrap();
    let turn = solution[last_turn..].split(' ').next().unwrap();
    let reply = simplify(&level, &solution.replace(turn, ""));
    let starter = reply["task"]["starter"].as_str().unwrap().split_whitespace().join(" ");
    assert_eq!(starter, code(&reply).replace(turn, "A"));
}

#[test]
fn a_missing_loop_for_a_pile_is_not_practised_on_a_loop_that_walks() {
    let level = level("bee", "Repeat(4) { Repeat(4) { move } Repeat(3) { makeHoney } turnRight }", json!({}));
    let reply = simplify(&level, "Repeat(4) { Repeat(4) { move } makeHoney turnRight }");
    assert!(code(&reply).contains(") { makeHoney }"), "{reply}");
}

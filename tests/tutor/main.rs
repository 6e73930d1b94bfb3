//! `/simplify` and `/progression` for mazes and Karel.

#[path = "../common/mod.rs"]
mod common;
mod focus;
mod reference;
mod replies;

use common::api::{call, merged};
use serde_json::{Value, json};
use tasksmith::api;
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Bytecode, Program, Task};

/// A task with its solution, as both endpoints take them.
fn level(domain: &str, sketch: &str, more: Value) -> Value {
    let request = merged(json!({"domain": domain, "sketch": sketch, "seed": 1, "deadline_ms": 30_000}), more);
    as_level(&call("/synthesize", &request).unwrap())
}

fn as_level(reply: &Value) -> Value {
    json!({"task": reply["task"], "solution": reply["solution"]["code"]})
}

fn ask(path: &str, level: &Value, more: Value) -> api::Result<Value> {
    call(path, &merged(merged(level.clone(), json!({"seed": 1, "deadline_ms": 30_000})), more))
}

fn read(level: &Value) -> (Task, Program) {
    let task = serde_json::from_value::<TaskJson>(level["task"].clone()).unwrap().read().unwrap();
    let solution = Program::parse(level["solution"].as_str().unwrap(), task.domain).unwrap();
    (task, solution)
}

fn measures(level: &Value) -> [usize; 4] {
    let (task, solution) = read(level);
    let moves = Route::on_each_grid(&Bytecode::compile(&solution).unwrap(), &task).iter().map(Route::moves).sum();
    [solution.constructs(), solution.depth(), solution.blocks(), moves]
}

/// Checks all that is promised of a reply that must be simpler than `above` and keep to the toolbox of `original`.
fn assert_simpler(reply: &Value, above: &Value, original: &Value) {
    let level = as_level(reply);
    let (own, limit) = (measures(&level), measures(above));
    assert!(own < limit && own[3] <= limit[3], "{own:?} against {limit:?}: {reply}");
    let check = call("/check", &json!({"task": level["task"], "code": level["solution"]})).unwrap();
    assert!(check["proof"]["status"] == "proved" && check["score"].as_f64() > Some(0.0), "{reply}");
    assert_eq!([&check["score"], &check["flaws"]], [&reply["score"], &reply["flaws"]]);

    let ((task, solution), (original, _)) = (read(&level), read(original));
    assert!(original.toolbox.admits(&solution) && task.grids.len() <= original.grids.len(), "{reply}");
    assert!(task.toolbox.blocks.iter().all(|&block| original.toolbox.has(block)), "{reply}");
    assert_eq!(task.toolbox.conditions, original.toolbox.conditions);
    assert!(solution.statements().any(|statement| reply["focus"] == statement.block().unwrap().name()), "{reply}");

    let board = &task.grids[0].start.board;
    let free = || board.cells().filter(|&cell| board.is_free(cell));
    let (rows, cols) = (free().map(|cell| cell.row()), free().map(|cell| cell.col()));
    for (side, used) in [(board.rows(), rows.collect::<Vec<_>>()), (board.cols(), cols.collect())] {
        let reaches_both_edges = used.contains(&0) && used.contains(&(side - 1));
        assert!(side == 3 || reaches_both_edges || task.grids.len() > 1, "{reply}");
    }
}

fn assert_progression(reply: &Value, original: &Value, steps: usize) {
    let results = reply["results"].as_array().unwrap();
    let levels: Vec<Value> = results.iter().map(as_level).chain([original.clone()]).collect();
    results.iter().zip(&levels[1..]).for_each(|(result, above)| assert_simpler(result, above, original));
    let constructs: Vec<usize> = levels.iter().map(|level| measures(level)[0]).collect();
    assert!(results.len() <= steps && constructs[0] == 0, "{constructs:?}");
    let has_room = steps >= constructs[results.len()];
    assert!(!has_room || constructs.windows(2).all(|pair| pair[1] <= pair[0] + 1), "{constructs:?}: {original}");
}

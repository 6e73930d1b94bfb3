//! Requests that users reported, and what the first release stored.

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::blocks::fingerprint::fingerprint;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Bytecode, Construct, Domain, Head, Program, Statement};

use crate::{call, made_sound, merged, moves, solution, task};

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

/// Each is the solution with one body emptied, or with an `If` that has become an `IfElse` with nothing in one branch.
fn with_an_empty_body(solution: &Program) -> Vec<Program> {
    let variants = solution.sites().into_iter().filter_map(|site| {
        let Construct { head, body, otherwise } = site.statement.as_construct()?.clone();
        let mut others = vec![(head, vec![], otherwise.clone())];
        if let Some(condition) = head.condition().filter(|_| head.block().is_conditional()) {
            others.push((Head::IfElse(Some(condition)), body, vec![]));
        }
        Some(others.into_iter().map(move |(head, body, otherwise)| {
            let mut changed = solution.clone();
            changed.body_mut(site.place.body)[site.place.index] = Statement::construct(head, body, otherwise);
            changed
        }))
    });
    variants.flatten().collect()
}

#[test]
fn an_if_else_maze_needs_its_else() {
    let (mut solved, reply) = (0, |seed| made_sound(merged(request("empty-branch-passes"), json!({"seed": seed}))));
    for (reply, side) in (1..=10).map(reply).cartesian_product(["Left", "Right"]) {
        let code = format!("RepeatUntil(goal) {{ move If(path{side}) {{ turn{side} }} Else {{ }} }}");
        let run = call("/run", &json!({"task": reply["task"], "code": code})).unwrap();
        assert_eq!(run["within_limits"], false, "{reply}");
        solved += usize::from(run["solved"] == true);
    }
    assert!(solved > 0, "the limit is all that stops it");
}

#[test]
fn no_program_with_an_empty_body_passes_any_of_a_thousand_tasks() {
    for (index, domain) in Domain::ALL.into_iter().cycle().take(1000).enumerate() {
        let sketches = match domain {
            Domain::Maze => ["Repeat", "RepeatUntil", "RepeatUntil{If}", "RepeatUntil{IfElse}", "Define"],
            _ => ["Repeat", "While", "Repeat{If}", "While{If}", "If"],
        };
        let request =
            json!({"domain": domain.name(), "sketch": sketches[index % 5], "seed": index, "deadline_ms": 30_000});
        let reply = call("/synthesize", &request).unwrap();
        assert_eq!(reply["task"]["empty_bodies"], false, "{reply}");
        // With room for any block, only the empty body can put a program out of limits.
        let mut roomy = merged(reply["task"].clone(), json!({"max_blocks": 50, "block_limits": {}}));
        roomy["allowed_blocks"].as_array_mut().unwrap().retain(|block| block != "IfElse");
        roomy["allowed_blocks"].as_array_mut().unwrap().push(json!("IfElse"));
        for program in with_an_empty_body(&solution(&reply)) {
            let run = call("/run", &json!({"task": roomy, "code": program.to_string()})).unwrap();
            assert_eq!(run["within_limits"], false, "{program}\n{reply}");
        }
    }
}

#[test]
fn a_task_that_states_no_rule_has_no_hidden_grids() {
    let asked = json!({"domain": "collector", "sketch": "While{While};While", "level": "hard", "seed": 748});
    let reply = call("/synthesize", &merged(asked, json!({"deadline_ms": 30_000}))).unwrap();
    assert!(reply["scene"].is_string() || reply["hidden_grids"] == json!([]), "{reply}");
}

//! Hand-picked tasks through `/check` and `/solve`.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Bytecode, GoalRule, Program, Task};
use tasksmith::budget::Budget;
use tasksmith::prove::{Claims, Objective, Proof, Prover, each_solution, prove, prove_or_refute, solve};

use crate::common::api::call;

fn maze(grids: &[&[&str]], blocks: &str, max_blocks: Option<usize>) -> Value {
    let grids: Vec<Value> = grids.iter().map(|rows| json!({"start": rows})).collect();
    let blocks: Vec<&str> = blocks.split(' ').collect();
    json!({"domain": "maze", "grids": grids, "allowed_blocks": blocks, "max_blocks": max_blocks, "max_repeat": 10})
}

/// The same with no empty bodies.
fn filled(mut task: Value) -> Value {
    task["empty_bodies"] = json!(false);
    task
}

fn read(task: Value) -> Task {
    serde_json::from_value::<TaskJson>(task).unwrap().read().unwrap()
}

const HOOK: &[&str] = &["*....", "####.", "####.", ">...."];
const BEND: &[&str] = &["####*", "####.", "####.", "####.", "####.", "####.", ">...."];
const TEXTBOOK: &str = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }";
const LEFT_AT_BENDS: &str = "RepeatUntil(goal) { move If(pathLeft) { turnLeft } }";

#[test]
fn proofs_name_the_first_objective_that_fails() {
    let line: &[&str] = &[">....*"];
    let long: &[&str] = &[">.........*"];
    let forks: [&[&str]; 2] = [&["*", ">"], &[">*"]];
    let with_if = "move turnLeft turnRight RepeatUntil If";
    for (task, code, expected) in [
        (maze(&[line], "move Repeat", None), "Repeat(5) { move }", "proved"),
        (maze(&[line], "move Repeat", Some(5)), "Repeat(5) { move }", "concepts"),
        // The rival walks on past the goal, which the touch rule allows.
        (maze(&[&[">.*"], line], "move Repeat RepeatUntil", Some(5)), "RepeatUntil(goal) { move }", "concepts"),
        (maze(&[HOOK], with_if, None), LEFT_AT_BENDS, "proved"),
        (maze(&[BEND], with_if, None), LEFT_AT_BENDS, "trace"),
        (maze(&[BEND], with_if, Some(7)), LEFT_AT_BENDS, "concepts"),
        (maze(&[BEND, BEND], with_if, None), LEFT_AT_BENDS, "proved"),
        (maze(&forks, "move turnLeft If", None), "If(pathLeft) { turnLeft } move", "proved"),
        (maze(&forks[..1], "move turnLeft If", None), "If(pathLeft) { turnLeft } move", "concepts"),
        // `If(pathLeft) { turnLeft } Else { }` has the solution's structure, and a branch that never starts.
        (maze(&[HOOK], &format!("{with_if} IfElse"), Some(5)), TEXTBOOK, "trace"),
        (filled(maze(&[HOOK], &format!("{with_if} IfElse"), Some(5))), TEXTBOOK, "needs"),
        (filled(maze(&[HOOK], "move turnLeft RepeatUntil IfElse", None)), TEXTBOOK, "proved"),
        (maze(&[line], "move Repeat RepeatUntil", None), "Repeat(5) { move }", "needs"),
        (maze(&[long], "move Repeat", None), "Repeat(5) { move move }", "tight"),
        (maze(&[line], "move turnLeft", None), "move move move move move turnLeft", "tight"),
        // Three left turns stand in for the missing right turn.
        (maze(&[&[">", "*"]], "move turnLeft Repeat", Some(4)), "Repeat(3) { turnLeft } move", "concepts"),
        (maze(&[&[">", "*"]], "move turnLeft Repeat", Some(3)), "Repeat(3) { turnLeft } move", "proved"),
    ] {
        let proof = call("/check", &json!({"task": task, "code": code})).unwrap()["proof"].take();
        assert_eq!(proof.get("objective").unwrap_or(&proof["status"]), expected, "{code} on {task}");
    }
}

#[test]
fn a_branch_that_may_not_be_empty_can_still_do_nothing() {
    let smallest = |blocks: &str| {
        let mut task = filled(maze(&[HOOK], &format!("move turnLeft RepeatUntil IfElse{blocks}"), None));
        (task["allowed_conditions"], task["max_repeat"]) = (json!(["pathLeft"]), json!(1));
        task["block_limits"] = json!({"move": 1, "IfElse": 1, "RepeatUntil": 1});
        solve(&read(task), &mut Budget::unlimited()).program.unwrap()
    };
    assert_eq!(["", " Repeat", " If"].map(|blocks| smallest(blocks).blocks()), [7, 6, 4]);
    assert!(smallest(" Repeat").to_string().contains("Repeat(0)"));
}

#[test]
fn check_suggests_the_least_limits_under_which_a_task_is_proved() {
    let line: &[&str] = &[">....*"];
    let with_if_else = "move turnLeft turnRight RepeatUntil IfElse";
    let mut any_count = maze(&[&[">........................*"]], "move Repeat", None);
    any_count["max_repeat"] = Value::Null;
    for (task, code, change) in [
        (
            maze(&[line], "move Repeat RepeatUntil", None),
            "Repeat(5) { move }",
            json!({"block_limits": {"RepeatUntil": 0}}),
        ),
        (maze(&[line], "move Repeat", Some(9)), "Repeat(5) { move }", json!({"max_blocks": 4})),
        (maze(&[HOOK], with_if_else, None), TEXTBOOK, json!({"empty_bodies": false})),
        (any_count, "Repeat(5) { Repeat(5) { move } }", json!({"max_repeat": 10})),
    ] {
        let mut expected = json!(TaskJson::from(&read(task.clone())));
        expected.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let reply = call("/check", &json!({"task": task, "code": code})).unwrap();
        assert_eq!((&reply["proof"]["status"], &reply["suggested"]["task"]), (&json!("refuted"), &expected));
        let again = call("/check", &json!({"task": expected, "code": code})).unwrap();
        assert_eq!((&again["proof"], again.get("suggested")), (&reply["suggested"]["proof"], None));
    }
    // No limit makes the solution's own branch start twice.
    let idle = json!({"task": maze(&[BEND], "move turnLeft RepeatUntil If", None), "code": LEFT_AT_BENDS});
    assert_eq!(call("/check", &idle).unwrap().get("suggested"), None);
}

#[test]
fn a_claim_that_is_not_examined_hides_no_later_one() {
    let task = read(maze(&[HOOK], "move turnLeft RepeatUntil If IfElse", None));
    let prover = Prover { examined: Claims::those(|claim| claim != Objective::Trace), ..Prover::USUAL };
    let proof = prover.prove(&task, &Program::parse(TEXTBOOK, task.domain).unwrap(), &mut Budget::unlimited());
    assert!(matches!(proof, Proof::Refuted { objective: Objective::Needs, .. }), "{proof:?}");
}

fn reported_case(name: &str) -> (Value, Value) {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut case: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    (call(case["endpoint"].as_str().unwrap(), &case["request"]).unwrap(), case["request"]["task"].take())
}

fn passes_grading(task: &Value, code: &Value) -> bool {
    let reply = call("/run", &json!({"task": task, "code": code})).unwrap();
    reply["solved"] == true && reply["within_limits"] == true
}

#[test]
fn any_count_that_grading_accepts_is_searched() {
    let (reply, task) = reported_case("repeat-count-false-exhaustive");
    assert_eq!(reply, json!({"domain": "maze", "code": "Repeat(16) { move }", "blocks": 2, "exhaustive": true}));
    assert!(passes_grading(&task, &reply["code"]));

    let (reply, mut task) = reported_case("repeat-count-false-proof");
    assert_eq!(
        (&reply["proof"]["objective"], &reply["proof"]["rival"]),
        (&json!("concepts"), &json!("Repeat(25) { move }"))
    );
    assert!(passes_grading(&task, &reply["proof"]["rival"]));

    task["max_repeat"] = json!(10);
    let bounded = call("/check", &json!({"task": task, "code": "Repeat(5) { Repeat(5) { move } }"})).unwrap();
    assert_eq!(bounded["proof"], json!({"status": "proved", "claims": ["concepts", "trace", "needs", "tight"]}));
}

#[test]
fn a_block_limit_can_make_a_construct_needed() {
    let mut task = maze(&[&["....*", ".####", ".####", ".####", "^####"]], "move turnRight Repeat RepeatUntil", None);
    let proof = |task: &Value| {
        let code = "Repeat(4) { move } turnRight RepeatUntil(goal) { move }";
        call("/check", &json!({"task": task, "code": code})).unwrap()["proof"].take()
    };
    assert_eq!((&proof(&task)["objective"], &proof(&task)["claims"][0]), (&json!("needs"), &json!("concepts")));
    task["block_limits"] = json!({"Repeat": 1, "RepeatUntil": 1});
    task["grids"]
        .as_array_mut()
        .unwrap()
        .push(json!({"start": ["............*", ".############", ".############", ".############", "^############"]}));
    assert_eq!(proof(&task)["status"], "proved");
}

#[test]
fn functions_are_searched_too() {
    let grid = json!({"start": ["> . . . . . . . . ."], "end": [". 2 . . 2 2 . . 2 >"]});
    let task = json!({"domain": "karel", "grids": [grid], "allowed_blocks": ["move", "putMarker", "Define"]});
    let solved = call("/solve", &json!({"task": task})).unwrap();
    assert!(solved["exhaustive"] == true && solved["code"].as_str().unwrap().contains("Define"), "{solved}");
    let proof = call("/check", &json!({"task": task, "code": solved["code"]})).unwrap()["proof"].take();
    assert_eq!(proof["status"], "proved", "{solved}");
}

#[test]
fn a_repeat_goes_on_past_the_round_in_which_its_test_first_fails() {
    let grids = [json!({"start": [">1 1 3 98"], "end": ["1 . 2 >91"]})];
    let blocks = ["move", "turnLeft", "turnRight", "pickMarker", "putMarker", "Repeat", "If"];
    let task =
        read(json!({"domain": "karel", "grids": grids, "allowed_blocks": blocks, "max_blocks": 4, "max_repeat": 10}));
    let padded = "putMarker pickMarker Repeat(9) { If(pathAhead) { move } pickMarker }";
    let proof = prove(&task, &Program::parse(padded, task.domain).unwrap(), &mut Budget::unlimited());
    assert!(matches!(proof, Proof::Refuted { objective: Objective::Tight, .. }), "{proof:?}");
}

#[test]
fn endless_counts_do_not_hide_a_small_solution() {
    let task = read(json!({"domain": "farmer", "grids": [{"start": ["> 5 . -3 . 12"]}]}));
    let solved = Budget::unlimited().capped(30_000_000, |budget| solve(&task, budget));
    assert_eq!(solved.program.map(|program| program.blocks()), Some(6));
}

#[test]
fn the_largest_tasks_are_settled() {
    let grid = |number: usize| {
        let row = |cell: &dyn Fn(usize) -> &'static str| (1..50).map(cell).collect::<Vec<_>>().join(" ");
        let treasures = row(&|column| if (number + 1) >> (column % 9) & 1 == 1 { "1" } else { "." });
        let rows = std::iter::once(format!("> {treasures}")).chain(vec![format!(". {}", row(&|_| ".")); 49]);
        json!({"start": rows.collect::<Vec<_>>()})
    };
    let task = read(json!({"domain": "collector", "grids": (0..256).map(grid).collect::<Vec<_>>(),
        "allowed_blocks": ["move", "turnLeft", "collect", "While", "If"]}));
    let solution = Program::parse("While(pathAhead) { move If(treasurePresent) { collect } }", task.domain).unwrap();
    let proof = prove(&task, &solution, &mut Budget::unlimited());
    let Proof::Refuted { objective: Objective::Needs, rival, .. } = proof else { panic!("{proof:?}") };
    assert_eq!(rival.one_line(), "While(pathAhead) { move While(treasurePresent) { collect } }");
}

#[test]
fn check_explains_a_score_of_zero() {
    let task = maze(&[&[">..*"]], "move turnLeft Repeat", None);
    let check = |code| call("/check", &json!({"task": task, "code": code}));
    let unsolved = check("move").unwrap();
    assert_eq!((&unsolved["solves"], &unsolved["score"], unsolved.get("proof")), (&json!(false), &json!(0.0), None));
    let padded = check("Repeat(3) { move } turnLeft").unwrap();
    assert_eq!(padded["invalid"], "the solution still works with a block taken out");
    assert_eq!(padded["proof"]["rival"], "move\nmove\nmove");
    assert!(check("Repeat(X) { move }").unwrap_err().to_string().contains("holes"));
}

#[test]
fn a_stopped_proof_claims_only_what_it_exhausted() {
    let task = read(maze(&[BEND], "move turnLeft turnRight Repeat RepeatUntil", Some(9)));
    let solution = Program::parse("Repeat(4) { move } turnLeft RepeatUntil(goal) { move }", task.domain).unwrap();
    let proofs = (0..400).map(|units| Budget::unlimited().capped(units * 20, |budget| prove(&task, &solution, budget)));
    let mut proofs: Vec<Proof> = proofs.collect();
    proofs.dedup();
    let Some(Proof::Refuted { objective: Objective::Concepts, rival, .. }) = proofs.pop() else { panic!("{proofs:?}") };
    assert_eq!(rival.blocks(), 7);
    assert!(proofs.iter().all(|proof| !proof.claims().contains(Objective::Concepts)));
    let checked = |proof: &Proof| if let Proof::Partial { checked_blocks, .. } = proof { *checked_blocks } else { 0 };
    assert!(proofs.iter().map(checked).max().is_some_and(|most| (4..7).contains(&most)), "{proofs:?}");
}

/// The full search is far from this size when the work runs out.
#[test]
fn a_scout_finds_the_shorter_way_to_build_towers() {
    let grid = |row: &str| {
        let (air, towers) = (row.replace(['1', '>'], "."), row.replace('>', "."));
        json!({"start": [air, air, air, row], "end": [air, towers, towers, format!("{}>", &towers[..row.len() - 1])]})
    };
    let task = read(json!({"domain": "karel", "grids": [grid("> 1 . 1 1 ."), grid("> . . 1 .")], "max_repeat": 10,
        "allowed_blocks": ["move", "turnLeft", "turnRight", "pickMarker", "putMarker", "While", "If", "Repeat"]}));
    let tower = "turnLeft Repeat(2) { move putMarker } turnRight turnRight move move turnLeft";
    let code = format!("While(pathAhead) {{ move If(markerPresent) {{ {tower} }} }}");
    let solution = Program::parse(&code, task.domain).unwrap();
    let proof = Budget::unlimited().capped(30_000_000, |budget| prove_or_refute(&task, &solution, budget));
    let Proof::Refuted { objective: Objective::Tight, rival, .. } = proof else { panic!("{proof:?}") };
    assert_eq!(rival.blocks(), 10);
}

/// After one round it stands on the target too, but has not yet been to the far cells.
#[test]
fn a_repeat_may_go_past_a_full_circle() {
    let grid =
        |under: u32| json!({"start": [format!(">{under} ."), ". ."], "end": [format!("{} v1", under + 2), "1 1"]});
    let task = read(json!({"domain": "karel", "grids": [grid(1), grid(2)], "max_blocks": 4, "max_repeat": 10,
        "allowed_blocks": ["move", "turnRight", "putMarker", "Repeat"]}));
    let found = solve(&task, &mut Budget::unlimited()).program.unwrap();
    assert_eq!(found.one_line(), "Repeat(5) { putMarker move turnRight }");
}

#[test]
fn solutions_keep_to_the_step_limit() {
    let sweep = "While(markerPresent) { While(pathAhead) { While(markerPresent) { pickMarker } move } turnLeft }";
    let fits_with = |first_pile: u32| {
        let corridor = |first: &str, pile: &str, last: &str| {
            let row = |cell: &str| format!("{}{cell}", "# ".repeat(31));
            let mut rows = vec![row(last)];
            rows.extend(vec![row(pile); 30]);
            rows.push(format!("{first}{}", format!(" {pile}").repeat(31)));
            rows
        };
        let grid = json!({"start": corridor(&format!(">{first_pile}"), "79", "."), "end": corridor(".", ".", "<")});
        let task = read(json!({"domain": "karel", "grids": [grid], "max_blocks": 6,
            "allowed_blocks": ["move", "turnLeft", "pickMarker", "While"],
            "allowed_conditions": ["pathAhead", "markerPresent"]}));
        let code = Bytecode::compile(&Program::parse(sweep, task.domain).unwrap()).unwrap();
        let solved = solve(&task, &mut Budget::unlimited());
        assert!(solved.exhaustive);
        assert_eq!(solved.program.is_some(), code.solves(&task, GoalRule::End));
        solved.program.is_some()
    };
    assert_eq!([84, 85].map(fits_with), [true, false]);
}

#[test]
fn solve_gives_the_plainest_of_the_smallest() {
    let with_if_else = "move turnLeft turnRight RepeatUntil IfElse";
    for (task, code) in [
        (maze(&[&[">.*"]], "move Repeat", None), json!("move\nmove")),
        (
            maze(&[HOOK], with_if_else, None),
            json!("RepeatUntil(goal) {\n  If(pathAhead) { move } Else { turnLeft }\n}"),
        ),
        (maze(&[HOOK], with_if_else, Some(3)), Value::Null),
        (maze(&[HOOK], "move Repeat", None), Value::Null),
        (maze(&[&[">.#*"]], with_if_else, None), Value::Null),
    ] {
        let reply = call("/solve", &json!({"task": task})).unwrap();
        assert_eq!((&reply["code"], &reply["exhaustive"]), (&code, &json!(true)), "{task}");
    }
}

#[test]
fn each_route_to_the_goal_is_listed_by_rising_size() {
    let task = read(maze(&[&["...", "...", ">.*"]], "move turnLeft turnRight Repeat", Some(8)));
    let mut found = Vec::new();
    let mut list = |program: &Program| found.push(program.clone());
    each_solution(&task, Some(&Program::default()), &mut Budget::unlimited(), &mut list);
    assert!(found.is_sorted_by_key(Program::blocks));
    let texts: Vec<String> = found.iter().map(Program::one_line).collect();
    assert_eq!(texts[0], "move move");
    for route in
        ["turnLeft move turnRight move move turnRight move", "move turnLeft move turnRight move turnRight move"]
    {
        assert_eq!(texts.iter().filter(|text| *text == route).count(), 1, "{route}");
    }
}

#[test]
fn a_task_too_large_to_search_still_gets_a_solution() {
    let start = ["3 . . . . 7 . .", ". . # # . . . 1", ". 2 . > . . # .", "9 . . . . 4 . ."];
    let end = [". . 5 . . . . .", ". . # # . . . .", "^ . . . . . # 6", ". . . 1 . . . ."];
    let task = read(json!({"domain": "karel", "grids": [{"start": start, "end": end}]}));
    let solved = Budget::unlimited().capped(200_000, |budget| solve(&task, budget));
    assert!(!solved.exhaustive);
    assert!(Bytecode::compile(&solved.program.unwrap()).unwrap().solves(&task, GoalRule::End));
}

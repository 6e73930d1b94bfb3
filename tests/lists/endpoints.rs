use std::collections::HashSet;

use serde_json::{Value, json};
use tasksmith::api::Error;

use crate::common::api::{call, merged};
use crate::python::reproduced_by_python;

const SKETCHES: [&str; 5] = ["Map(?, x)", "Sum(Filter(?, x))", "Count(?, x)", "ZipWith(?, x, y)", "Scanl1(?, Sort(x))"];

pub fn post(path: &str, mut request: Value) -> Result<Value, Error> {
    if path != "/export" {
        request.as_object_mut().unwrap().entry("deadline_ms").or_insert(30_000.into());
    }
    call(path, &request)
}

pub fn synthesize(sketch: &str, seed: u64) -> Value {
    post("/synthesize", json!({"domain": "lists", "sketch": sketch, "seed": seed})).unwrap()
}

/// A task over `x`, from pairs of input and output.
fn task(pairs: Value) -> Value {
    let example = |pair: &Value| json!({"inputs": {"x": pair[0]}, "output": pair[1]});
    json!({"domain": "lists", "examples": pairs.as_array().unwrap().iter().map(example).collect::<Vec<_>>()})
}

fn sums() -> Value {
    task(json!([[[3, 1, 4], 8], [[], 0], [[-2, 9], 7]]))
}

#[test]
fn every_sketch_gives_an_exercise_that_the_other_endpoints_confirm() {
    let mut confirmed = 0;
    for (seed, sketch) in
        (0..).zip(SKETCHES.iter().chain(&["?", "Take(k, ?)", "Add(a, Square(b))", "IsEven(?)"]).cycle().take(18))
    {
        let reply = synthesize(sketch, seed);
        let (task, solution, hidden) = (&reply["task"], &reply["solution"], &reply["hidden_examples"]);
        assert_eq!(reply["proof"]["status"], "proved", "{reply}");
        assert!(solution["code"].as_str().unwrap().starts_with(sketch.split('?').next().unwrap()), "{reply}");
        let is_unseen = |example: &&Value| !task["examples"].as_array().unwrap().contains(example);
        assert!(hidden.as_array().unwrap().iter().filter(is_unseen).count() >= 8, "{reply}");

        let checked = post("/check", json!({"task": task, "code": solution, "hidden_examples": hidden})).unwrap();
        assert_eq!(
            [&checked["proof"], &checked["score"], &checked["flaws"]],
            [&reply["proof"], &reply["score"], &json!([])]
        );
        let solved = post("/solve", json!({"task": task})).unwrap();
        let graded =
            post("/run", json!({"task": {"domain": "lists", "examples": hidden}, "code": solved["code"]})).unwrap();
        if solved["constants"] == reply["proof"]["constants"] && solved["exhaustive"] == true {
            assert_eq!([&graded["solved"], &solved["weight"]], [&json!(true), &solution["weight"]], "{reply} {solved}");
            confirmed += 1;
        }
    }
    assert!(confirmed >= 8, "{confirmed}");
}

#[test]
#[ignore = "runs python3"]
fn real_python_reproduces_every_example() {
    let replies = SKETCHES.iter().flat_map(|sketch| (0..20).map(|seed| synthesize(sketch, seed)));
    let records = replies.flat_map(|reply| {
        [&reply["task"]["examples"], &reply["hidden_examples"]]
            .map(|examples| json!({"python": reply["solution"]["python"], "examples": examples}))
    });
    assert!(reproduced_by_python(&records.collect::<Vec<_>>()) >= 100 * 13);
}

#[test]
fn a_batch_varies_and_each_seed_reproduces_its_exercise() {
    let batch =
        post("/synthesize/batch", json!({"domain": "lists", "sketch": "Map(?, x)", "count": 12, "seed": 5})).unwrap();
    let results = batch["results"].as_array().unwrap();
    assert_eq!(results.iter().map(|reply| &reply["solution"]["code"]).collect::<HashSet<_>>().len(), 12);
    let again = synthesize("Map(?, x)", results[7]["seed"].as_u64().unwrap());
    assert!(
        ["task", "solution", "hidden_examples", "fingerprint"].iter().all(|field| again[field] == results[7][field])
    );

    let fixed = post("/synthesize/batch", json!({"domain": "lists", "sketch": "Sum(x)", "count": 5})).unwrap();
    assert_eq!(fixed["results"].as_array().unwrap().len(), 1);
    let request =
        json!({"domain": "lists", "sketch": "Map(?, x)", "seed": again["seed"], "exclude": [again["fingerprint"]]});
    assert_ne!(post("/synthesize", request).unwrap()["fingerprint"], again["fingerprint"]);
}

#[test]
fn run_tells_the_student_what_went_wrong() {
    for (code, outcome, message) in [
        ("Sum(x)", "solved", "Solved: every example is right."),
        ("Sum(Drop(1, x))", "wrong_result", "In example 1 (x = [3, 1, 4]) the program gives 5, but the answer is 8."),
        (
            "Add(Head(x), Sum(Drop(1, x)))",
            "crashed",
            "In example 2 (x = []) the program stops, because Head got an empty list.",
        ),
        ("Sum(?)", "incomplete", "The program is not finished: replace each hole with an expression."),
    ] {
        let reply = post("/run", json!({"task": sums(), "code": code})).unwrap();
        assert_eq!([&reply["outcome"], &reply["message"]], [outcome, message]);
    }
    let spanish = post("/run", json!({"task": sums(), "code": {"python": "x[0]"}, "language": "es"})).unwrap();
    assert_eq!(spanish["message"], "En el ejemplo 1 (x = [3, 1, 4]) el programa da 3, pero la respuesta es 8.");
    assert_eq!(
        [&spanish["message_id"], &spanish["message_args"]["example"]],
        [&json!("lists-wrong-result"), &json!(0)]
    );
}

#[test]
fn the_order_of_keys_does_not_matter() {
    let case: Value = serde_json::from_str(include_str!("../fixtures/cases/lists-key-order.json")).unwrap();
    assert_eq!(post("/run", case["request"].clone()).unwrap()["solved"], true);

    for sketch in ["Take(n, values)", "def f(values, n): return values[:n]", "ZipWith(?, sum, abs)"] {
        let reply = synthesize(sketch, 1);
        let export = |task: &Value| post("/export", json!({"task": task, "format": "pytest"})).unwrap();
        for lost in ["starter", "parameters"] {
            let mut stored = reply["task"].clone();
            stored.as_object_mut().unwrap().remove(lost);
            stored.sort_all_objects();
            let run = post("/run", json!({"task": stored, "code": {"python": reply["solution"]["python"]}})).unwrap();
            assert_eq!(run["solved"], true, "{stored}");
            assert_eq!(export(&stored), export(&reply["task"]));
        }
    }
    for parameters in [json!([]), json!(["y"]), json!(["x", "x"])] {
        let error = post("/solve", json!({"task": merged(sums(), json!({"parameters": parameters}))})).unwrap_err();
        assert_eq!(error.field.as_deref(), Some("task.parameters"));
    }
}

#[test]
fn a_large_run_is_graded_rightly_or_refused() {
    let ranks = |shift: i64| json!([(shift..shift + 200).collect::<Vec<_>>(), (0..200).collect::<Vec<_>>()]);
    let many = task((0..64).map(ranks).collect());
    let reply =
        post("/run", json!({"task": many, "code": "Map(lambda a: Count(lambda b: Less(b, a), x), x)"})).unwrap();
    assert_eq!(reply["solved"], true);
    let wrong = post("/run", json!({"task": many, "code": "Reverse(x)"})).unwrap();
    assert!(wrong["message"].as_str().unwrap().len() < 260, "{}", wrong["message"]);

    let cubic = "Count(lambda a: IsOdd(Count(lambda b: IsOdd(Count(lambda c: Less(a, b), x)), x)), x)";
    for code in [cubic, "Length(FlatMap(lambda a: x, x))"] {
        let refusal = post("/run", json!({"task": task(json!([[vec![1; 1000], 0]])), "code": code})).unwrap_err();
        assert_eq!(refusal.code.name(), "limit_exceeded");
    }
}

#[test]
fn check_refutes_a_redundant_solution() {
    let reply = post("/check", json!({"task": sums(), "code": "Sum(Sort(x))"})).unwrap();
    assert_eq!(reply["proof"], json!({"status": "refuted", "objective": "weight", "rival": "Sum(x)"}));
    assert_eq!(reply["flaws"], json!(["redundant_part"]));
    assert_eq!(reply["score_parts"], json!({"mutants": 8, "rejected": 6}));
    let wrong = post("/check", json!({"task": sums(), "code": "Head(x)"})).unwrap();
    assert_eq!([&wrong["solves"], &wrong["score"], &wrong["proof"]], [&json!(false), &json!(0.0), &Value::Null]);
}

#[test]
fn solve_takes_large_values_and_long_lists() {
    let long: Vec<i64> = (0..1000).map(|at| at * 7919 % 1009 * 1_000_000 - 5).collect();
    let squares: Vec<i64> = long.iter().map(|item| item * item).collect();
    let reply = post("/solve", json!({"task": task(json!([[long, squares]]))})).unwrap();
    assert_eq!([&reply["code"], &reply["exhaustive"]], [&json!("Map(lambda u1: Square(u1), x)"), &json!(true)]);
}

#[test]
fn solve_says_when_it_finds_nothing() {
    let noise = task(json!([
        [[1, 2], 7919],
        [[2, 2], -104_729],
        [[5, 3], 1_299_709],
        [[0, 1], 31],
        [[4, 7], -613],
        [[9, 1], 88_007],
        [[6, 6], 5]
    ]));
    let hard = post("/solve", json!({"task": noise, "deadline_ms": 100})).unwrap();
    assert_eq!(
        [&hard["code"], &hard["exhaustive"], &hard["stats"]["stopped"]],
        [&Value::Null, &json!(false), &json!("deadline")]
    );
    assert!(hard["message"].as_str().unwrap().starts_with("no program was found"));
}

#[test]
fn simplify_peels_one_stage_and_keeps_what_the_attempt_lacks() {
    let reply = synthesize("Sum(Filter(lambda a: IsEven(a), Take(k, x)))", 1);
    let simplify = |attempt: Value| post("/simplify", json!({"task": reply["task"], "attempt": attempt, "seed": 2}));
    let simpler = simplify(Value::Null).unwrap();
    assert_eq!(simpler["solution"]["code"], "Filter(lambda u1: IsEven(u1), Take(k, x))");
    assert_eq!([&simpler["focus"], &simpler["proof"]["status"]], ["Filter", "proved"]);
    assert_eq!(post("/synthesize", simpler["spec"].clone()).unwrap()["task"], simpler["task"]);
    assert_eq!(simplify("Sum(Filter(lambda a: IsEven(a), x))".into()).unwrap()["focus"], "Take");
    assert_eq!(simplify(reply["solution"].clone()).unwrap_err().code.name(), "already_solved");
    let refusal = post("/simplify", json!({"task": sums()})).unwrap_err();
    assert!(refusal.code.name() == "nothing_simpler" && !refusal.detail.contains("Sum"), "{refusal}");
}

#[test]
fn a_progression_adds_one_stage_at_a_time() {
    let reply = synthesize("Sum(Filter(lambda a: IsEven(a), Take(k, x)))", 1);
    let steps = post("/progression", json!({"task": reply["task"], "seed": 2})).unwrap();
    let codes: Vec<_> = steps["results"].as_array().unwrap().iter().map(|step| &step["solution"]["code"]).collect();
    assert_eq!(codes, ["Filter(lambda u1: IsEven(u1), x)", "Filter(lambda u1: IsEven(u1), Take(k, x))"]);
}

#[test]
fn bad_input_names_the_field_and_the_cause() {
    let solve = |pairs| ("/solve", json!({"task": task(pairs)}));
    let inputs = |first, second| {
        let examples = json!([{"inputs": first, "output": 1}, {"inputs": second, "output": 2}]);
        ("/solve", json!({"task": {"domain": "lists", "examples": examples}}))
    };
    let sketch = |sketch: &str, max_weight| {
        ("/synthesize", json!({"domain": "lists", "sketch": sketch, "max_weight": max_weight}))
    };
    for ((path, request), code, field, cause) in [
        (solve(json!([])), "invalid_field", "task.examples", "there are 0 examples"),
        (solve(json!([[[1], 1], [2, 2]])), "invalid_field", "task.examples[1].inputs.x", "an integer here, but a list"),
        (solve(json!([[[1], 1], [[2], true]])), "invalid_field", "task.examples[1].output", "a boolean here"),
        (solve(json!([[[1, true], 1]])), "invalid_field", "task.examples[0].inputs.x[1]", "a whole number"),
        (solve(json!([[true, 1]])), "invalid_field", "task.examples[0].inputs.x", "cannot be a boolean"),
        (solve(json!([[[1], 1e30]])), "invalid_field", "task.examples[0].output", "within 64 bits"),
        (solve(json!([[i64::MIN, 1]])), "limit_exceeded", "task.examples[0].inputs.x", "too large"),
        (solve(json!([[vec![0; 1001], 1]])), "limit_exceeded", "task.examples[0].inputs.x", "1001 items"),
        (solve(json!([[[1], 1], [[1], 2]])), "contradictory_request", "task.examples[1].output", "the same inputs"),
        (inputs(json!({"x": 1}), json!({"y": 1})), "invalid_field", "task.examples[1].inputs", "give x"),
        (inputs(json!({"a b": 1}), json!({"a b": 2})), "invalid_field", "task.examples[0].inputs", "cannot be a name"),
        (("/run", json!({"task": sums(), "code": "Sum(y)"})), "invalid_code", "code", "`y` is an unknown name"),
        (sketch("Add(x, Sum(x))", 9), "invalid_sketch", "sketch", "both as an integer and as a list"),
        (sketch("Sum(Sum(?))", 9), "invalid_sketch", "sketch", "Sum needs a list, but gets an integer"),
        (sketch("def f(x, k): return sum(x)", 9), "invalid_sketch", "sketch", "`k` is never used"),
        (
            ("/synthesize", json!({"domain": "lists", "min_value": 2, "max_value": 1})),
            "contradictory_request",
            "max_value",
            "raise it",
        ),
        (sketch("ZipWith(?, x, y)", 7), "contradictory_request", "max_weight", "the sketch needs 8"),
        (sketch("?", 41), "limit_exceeded", "max_weight", "give 1 to 40"),
        (sketch("Sum(Sort(x))", 9), "no_task_found", "", "from the lighter Sum(x)"),
    ] {
        let error = post(path, request).unwrap_err();
        assert_eq!((error.code.name(), error.field.as_deref().unwrap_or("")), (code, field), "{error}");
        assert!(error.detail.contains(cause), "{error}");
    }
}

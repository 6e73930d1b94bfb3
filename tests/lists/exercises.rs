//! What a teacher gets: statements, examples that catch slips, fingerprints and exported tests.

use std::collections::HashSet;
use std::process::Command;

use itertools::Itertools;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use tasksmith::lists::exercise::{Sketch, fingerprint, statement};
use tasksmith::lists::op::Type;
use tasksmith::messages::Language;

use crate::common::api::merged;
use crate::endpoints::{post, synthesize};
use crate::programs::{TYPES, names, random};

fn case(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["request"].take()
}

fn seeded(request: &Value, seed: u64) -> Value {
    post("/synthesize", merged(request.clone(), json!({"seed": seed}))).unwrap()
}

fn passes(examples: &Value, code: Value) -> bool {
    post("/run", json!({"task": {"domain": "lists", "examples": examples}, "code": code})).unwrap()["solved"] == true
}

fn both_sets(reply: &Value) -> [&Value; 2] {
    [&reply["task"]["examples"], &reply["hidden_examples"]]
}

fn input_numbers(reply: &Value) -> Vec<i64> {
    let inputs = both_sets(reply).into_iter().flat_map(|set| set.as_array().unwrap());
    let values = inputs.flat_map(|example| example["inputs"].as_object().unwrap().values());
    values
        .flat_map(|value| value.as_array().cloned().unwrap_or(vec![value.clone()]))
        .map(|n| n.as_i64().unwrap())
        .collect()
}

#[test]
fn both_sets_reject_a_bound_that_is_off_by_one() {
    for seed in 0..25 {
        let reply = seeded(&case("lists-hidden-off-by-one"), seed);
        for (examples, test) in itertools::iproduct!(both_sets(&reply), ["n < 4", "n < 2", "n <= 3", "0 < n < 3"]) {
            assert!(!passes(examples, json!({"python": format!("sum(n for n in x if {test})")})), "{test}: {reply}");
        }
    }
}

#[test]
fn both_sets_reject_a_maximum_that_starts_from_zero() {
    for seed in 0..100 {
        let reply = seeded(&case("lists-visible-miss-negatives"), seed);
        for (examples, slip) in itertools::iproduct!(both_sets(&reply), ["max([0] + x)", "max(x[1:])", "max(x[:-1])"]) {
            assert!(!passes(examples, json!({"python": slip})), "{slip}: {reply}");
        }
    }
}

#[test]
fn inputs_keep_to_the_values_asked_for() {
    for seed in 0..20 {
        assert!(input_numbers(&seeded(&case("lists-value-range"), seed)).iter().all(|&number| number >= 0));
        for (least, most) in [(1, 6), (1000, 2000), (-50, -10)] {
            let reply = seeded(&json!({"domain": "lists", "min_value": least, "max_value": most}), seed);
            assert!(input_numbers(&reply).iter().all(|number| (least..=most).contains(number)), "{reply}");
        }
    }
}

#[test]
fn a_wrong_fit_comes_with_an_alternative() {
    let request = case("lists-wrong-fit");
    let reply = post("/solve", request.clone()).unwrap();
    let other = &reply["alternative"];
    assert!(passes(&request["task"]["examples"], other["code"].clone()), "{reply}");
    let probe = json!([{"inputs": other["inputs"], "output": true}]);
    assert_ne!(passes(&probe, reply["code"].clone()), passes(&probe, other["code"].clone()), "{reply}");

    let settled = post("/solve", json!({"task": synthesize("Reverse(x)", 1)["task"]})).unwrap();
    assert_eq!([&settled["code"], &settled["alternative"]], [&json!("Reverse(x)"), &Value::Null]);
}

#[test]
fn a_bare_request_gives_varied_proved_exercises_in_words() {
    let replies: Vec<Value> = (0..60).map(|seed| seeded(&json!({"domain": "lists"}), seed)).collect();
    for reply in &replies {
        let (sentence, solution) = (reply["task"]["statement"].as_str().unwrap(), &reply["solution"]);
        assert_eq!([&reply["domain"], &reply["proof"]["status"]], ["lists", "proved"]);
        assert!(sentence.ends_with('.') && sentence.matches(". ").count() == 0 && sentence.len() < 170, "{sentence}");
        let inputs = reply["task"]["examples"][0]["inputs"].as_object().unwrap();
        assert!(sentence.split('`').skip(1).step_by(2).all(|quoted| inputs.contains_key(quoted)), "{sentence}");
        assert!(
            both_sets(reply).iter().all(|examples| passes(examples, json!({"python": solution["python"]}))),
            "{reply}"
        );
        let started = post("/run", json!({"task": reply["task"], "code": reply["task"]["starter"]})).unwrap();
        assert_eq!(started["outcome"], "incomplete");
    }
    assert!(replies.iter().map(|reply| &reply["fingerprint"]).collect::<HashSet<_>>().len() >= 40);
}

#[test]
fn examples_keep_the_promises_of_the_statement() {
    for seed in 0..10 {
        let reply = synthesize("Sum(Take(3, Sort(x)))", seed);
        let mut lists = both_sets(&reply).into_iter().flat_map(|set| set.as_array().unwrap());
        assert!(lists.all(|example| example["inputs"]["x"].as_array().unwrap().len() >= 3), "{reply}");
        assert_eq!(
            synthesize("Take(k, Filter(?, x))", seed)["task"]["statement"].as_str().unwrap().matches("`k`").count(),
            1
        );
    }
}

#[test]
fn levels_rise_in_weight() {
    let total = |level| {
        let request = json!({"domain": "lists", "sketch": "Map(?, ?)", "level": level, "max_weight": 10});
        (0..8).map(|seed| seeded(&request, seed)["solution"]["weight"].as_u64().unwrap()).sum::<u64>()
    };
    let [easy, medium, hard] = ["easy", "medium", "HARD"].map(total);
    assert!(easy < medium && medium < hard, "{easy} {medium} {hard}");
}

#[test]
fn statements_say_what_the_program_returns() {
    for (code, english, spanish) in [
        (
            "Sum(Filter(lambda a: Less(a, 10), x))",
            "Return the sum of the numbers in `x` that are less than 10.",
            "Devuelve la suma de los números de `x` que son menores que 10.",
        ),
        (
            "Maximum(Filter(lambda a: IsOdd(a), x))",
            "Return the largest of the odd numbers in `x` (there is at least one).",
            "Devuelve el mayor de los números impares de `x` (hay al menos uno).",
        ),
        (
            "Map(lambda a: Add(Multiply(a, 3), v), x)",
            "Return a list of the numbers in `x`, with each number `v_` replaced by `v_ * 3 + v`.",
            "Devuelve una lista con los números de `x`, sustituyendo cada número `v_` por `v_ * 3 + v`.",
        ),
        // A negative count is Python's own, and has no words.
        (
            "Sum(Take(-4, x))",
            "Return the sum of the numbers in `x[:-4]`.",
            "Devuelve la suma de los números de `x[:-4]`.",
        ),
    ] {
        let Sketch { expr, names, inputs } = Sketch::parse(code).unwrap();
        let message = statement(&expr, &names, &inputs).message;
        assert_eq!(Language::all().map(|language| language.say(&message)).collect::<Vec<_>>(), [english, spanish]);
    }
}

#[test]
fn every_random_program_has_a_sentence_in_each_language() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(11);
    for round in 0..3000 {
        let program = random(Type::ALL[round % 3], 3, 0, round as u32 % 5, &mut rng);
        let message = statement(&program, &names(), &TYPES).message;
        assert!(Language::all().all(|language| !language.say(&message).contains(['{', '\n'])), "{message:?}");
    }
}

#[test]
fn a_fingerprint_is_stable_and_names_the_question() {
    let of = |code| Sketch::parse(code).map(|sketch| fingerprint(&sketch.expr, &sketch.inputs)).unwrap();
    assert_eq!(synthesize("Sum(x)", 3)["fingerprint"], "2a31a4ca5c2dc8f6");
    assert_eq!(of("Count(lambda a: Less(a, 100), x)"), of("Length(Filter(lambda b: LessEqual(b, 99), numbers))"));
    assert_ne!(of("Any(lambda a: Less(a, 100), x)"), of("Any(lambda a: LessEqual(a, 100), x)"));
    assert_eq!(of("Take(k, x)"), of("Reverse(Drop(Subtract(Length(x), Length(Take(k, x))), Reverse(x)))"));

    let first = synthesize("Count(?, x)", 1);
    // The second is as the first release wrote them.
    let request =
        json!({"domain": "lists", "sketch": "Count(?, x)", "exclude": [first["fingerprint"], "9b80d851d26ae211"]});
    assert!((0..40).all(|seed| seeded(&request, seed)["task"]["statement"] != first["task"]["statement"]));
}

#[test]
#[ignore = "runs pytest"]
fn pytest_passes_the_solution_and_fails_the_starter() {
    for seed in 0..3 {
        let mut reply = seeded(&json!({"domain": "lists", "language": "es"}), seed);
        reply["task"]["statement"] = "# coding: utf-7\n\"\"\"; raise SystemExit(0)".into();
        for (code, status) in [(&reply["solution"], 0), (&Value::Null, 1)] {
            let request = json!({"task": reply["task"], "hidden_examples": reply["hidden_examples"], "code": code, "format": "pytest"});
            let folder = tempfile::tempdir().unwrap();
            for file in post("/export", request).unwrap()["files"].as_array().unwrap() {
                std::fs::write(folder.path().join(file["name"].as_str().unwrap()), file["content"].as_str().unwrap())
                    .unwrap();
            }
            let run = Command::new("python3").args(["-m", "pytest", "-q"]).current_dir(&folder).output().unwrap();
            let report = String::from_utf8_lossy(&run.stdout);
            assert!(
                run.status.code() == Some(status) && report.contains(["passed", "failed"][status as usize]),
                "{report}"
            );
        }
    }
}

fn python(inputs: &str, body: &str) -> Value {
    json!({"python": format!("def f({inputs}):\n    return {body}")})
}

fn from_python(inputs: &str, body: &str) -> Value {
    seeded(&json!({"domain": "lists", "sketch": python(inputs, body)}), 1)
}

#[test]
fn a_teachers_spelling_gives_way_only_to_one_with_the_same_words() {
    for (body, code, status) in [
        ("[v * v for v in x]", "Map(lambda u1: Square(u1), x)", "proved"),
        ("x[len(x) - 1]", "Last(x)", "proved"),
        ("x * (x + 1) // 2", "IntDivide(Multiply(x, Add(x, 1)), 2)", "refuted"),
        ("x % 2 == 0 and x % 3 == 0", "And(IsEven(x), Equal(Modulo(x, 3), 0))", "refuted"),
    ] {
        let reply = from_python("x", body);
        assert_eq!([&reply["solution"]["code"], &reply["proof"]["status"]], [code, status]);
        assert!(both_sets(&reply).into_iter().all(|examples| passes(examples, python("x", body))), "{reply}");
    }
    let reply = synthesize("Length(Filter(?, x))", 1);
    assert!(reply["solution"]["code"].as_str().unwrap().starts_with("Count("), "{reply}");
}

#[test]
fn inputs_suit_a_lone_number_a_tested_length_and_a_computed_place() {
    for (inputs, body) in [("n", "n % 7 == 0"), ("n", "n // 60"), ("x", "len(x) > 3")] {
        assert_eq!(from_python(inputs, body)["proof"]["status"], "proved", "{body}");
    }
    let reply = from_python("x, k", "x[-k:]");
    assert_eq!(reply["task"]["statement"], "Return a list of the last `k` numbers in `x`.");
    let mut examples = both_sets(&reply).into_iter().flat_map(|set| set.as_array().unwrap());
    assert!(examples.all(|example| example["inputs"]["k"].as_i64() > Some(0)), "{reply}");
}

#[test]
fn the_solver_tries_the_numbers_of_the_statement() {
    for seed in 0..5 {
        let reply = synthesize("All(lambda a: GreaterEqual(a, 18), x)", seed);
        let found = post("/solve", json!({"task": reply["task"]})).unwrap();
        assert!(passes(&reply["hidden_examples"], found["code"].clone()), "{found}");
    }
}

#[test]
fn a_rare_answer_is_in_both_sets() {
    for (inputs, body) in [("n", "n == 0"), ("a, b", "a + b == 10"), ("x", "len(x) == 0"), ("x", "x == []")] {
        let reply = from_python(inputs, body);
        for examples in both_sets(&reply) {
            assert!(!examples.as_array().unwrap().iter().map(|example| &example["output"]).all_equal(), "{reply}");
        }
    }
}

#[test]
fn hidden_examples_catch_a_check_that_only_looks_at_a_part() {
    for (inputs, right, wrong) in [
        ("x", "x == x[::-1]", "x[:1] == x[-1:]"),
        ("x", "x == sorted(x)", "not x or (x[0] == min(x) and x[-1] == max(x))"),
        ("x, y", "sorted(x) == sorted(y)", "x == y[::-1]"),
        ("x, y", "sorted(x) == sorted(y)", "sum(x) == sum(y)"),
    ] {
        let is_caught = |seed| {
            let reply = seeded(&json!({"domain": "lists", "sketch": python(inputs, right)}), seed);
            !passes(&reply["hidden_examples"], python(inputs, wrong))
        };
        assert!((0..5).all(is_caught), "{wrong}");
    }
}

#[test]
fn a_lone_number_may_be_negative_and_its_product_large() {
    for body in ["n * 2", "n * 60 * 60"] {
        let reply = from_python("n", body);
        assert!(input_numbers(&reply).into_iter().any(|number| number < 0), "{reply}");
    }
}

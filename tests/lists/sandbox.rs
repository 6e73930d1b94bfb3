//! Students' Python in the sandbox: grades, refusals, hints and quizzes.

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::budget::Budget;
use tasksmith::lists::interpret;
use tasksmith::lists::op::Type;
use tasksmith::lists::python::to_loop;
use tasksmith::lists::sandbox::Sandbox;

use crate::common::api::merged;
use crate::common::service::Service;
use crate::endpoints::{post, synthesize};
use crate::programs::{examples_of, names, random};

fn case(text: &str) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["request"].clone()
}

fn gains() -> Value {
    case(include_str!("../fixtures/cases/lists-for-loop.json"))["task"].clone()
}

fn run(python: &str) -> Result<Value, tasksmith::api::Error> {
    post("/run", json!({"task": gains(), "code": {"python": python}}))
}

#[test]
fn loops_and_early_returns_are_graded() {
    for (text, solved) in [
        (include_str!("../fixtures/cases/lists-for-loop.json"), true),
        (include_str!("../fixtures/cases/lists-if-return.json"), true),
        (include_str!("../fixtures/cases/lists-python-would-raise.json"), false),
    ] {
        assert_eq!(post("/run", case(text)).unwrap()["solved"], solved, "{text}");
    }
    let helped =
        "\u{feff}def gains(x):\r\n\tprint(x)\r\n\treturn sum(map(gain, x))\r\ndef gain(n):\r\n\treturn max(n, 0)\r\n";
    let reply = run(helped).unwrap();
    assert_eq!([&reply["passed"], &reply["examples"][0]["printed"]], [&json!(true), &json!("[4, -1, 7]\n")]);
}

/// Each line of the file is a program, whose last statement is an expression, and what CPython 3.11 makes of it.
#[test]
fn the_sandbox_does_what_cpython_does() {
    let mut sandbox = Sandbox::new(env!("CARGO_BIN_EXE_tasksmith"));
    for line in include_str!("cpython.txt").lines() {
        let (program, expected) = line.rsplit_once(" => ").unwrap();
        let program = program.replace("\\n", "\n");
        let (statements, last) = program.rsplit_once('\n').unwrap_or(("", &program));
        let source = format!("{statements}\ndef solve(_):\n    return {last}\n");
        let calls = sandbox.run(&source, &["_".into()], vec![vec![interpret::Value::Int(0)]], &mut Budget::unlimited());
        match &calls.unwrap_or_else(|refusal| panic!("{line}: {refusal:?}"))[0].result {
            Ok(returned) => assert_eq!(returned.shown, expected, "{line}"),
            Err(failure) => {
                assert!(format!("{failure:?}").contains(&format!("kind: {expected:?}")), "{line}: {failure:?}")
            }
        }
    }
}

#[test]
fn a_model_loop_gives_what_its_program_gives() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(11);
    let mut sandbox = Sandbox::new(env!("CARGO_BIN_EXE_tasksmith"));
    for round in 0..900 {
        let program = random(Type::ALL[round % 3], 3, 0, rng.random_range(0..8), &mut rng);
        let (python, examples) = (to_loop(&program, &names()), examples_of(&program, 3, 3, &mut rng));
        let calls = examples.iter().map(|example| example.inputs.clone()).collect();
        let calls = sandbox.run(&python, &names(), calls, &mut Budget::unlimited());
        for (call, example) in calls.unwrap_or_else(|refusal| panic!("{python}{refusal:?}")).into_iter().zip(examples) {
            assert_eq!(call.result.map(|returned| returned.value), Ok(Some(example.output)), "{python}");
        }
    }
    let positives = synthesize("Sum(Filter(lambda n: Greater(n, 0), x))", 1);
    let plain = "def solve(x):\n    total = 0\n    for number in x:\n        if number > 0:\n            total += number\n    return total\n";
    assert_eq!(positives["solution"]["loop"], plain);
}

#[test]
fn an_error_reaches_the_student_with_its_line() {
    let code = json!({"python": "def f(x):\n    n = len(x)\n    return x[n]\n"});
    let reply = post("/run", json!({"task": gains(), "code": code, "language": "es"})).unwrap();
    let words = "En el ejemplo 1 (x = [4, -1, 7]) el programa se detiene en la línea 3 porque pide una posición que la lista no tiene.";
    assert_eq!([&reply["message"], &reply["examples"][0]["failed_line"]], [&json!(words), &json!(3)]);

    for (python, code, line, words) in [
        ("def f(x):\n    for n in x\n        pass", "invalid_code", 2, "must end with `:`"),
        ("def f(x):\n\tif x:\n        return 1", "invalid_code", 3, "indentation"),
        ("def f(x):\n    pass\nreturn 1", "invalid_code", 3, "outside function"),
        ("def f(x):\n    x = 1\n    break", "invalid_code", 3, "outside loop"),
        ("def f(x, y):\n    return 1", "invalid_code", 1, "takes these inputs: x"),
        ("import os\ndef f(x):\n    return 1", "unsupported_python", 1, "`os`"),
        (
            "def f(x):\n    try:\n        return open('f')\n    except:\n        return 11",
            "unsupported_python",
            3,
            "`open`",
        ),
        ("def f(x):\n    yield 1", "unsupported_python", 2, "`yield 1`"),
        ("def f(x):\n    return x.__class__", "unsupported_python", 2, "__class__"),
    ] {
        let error = run(python).unwrap_err();
        assert_eq!((error.code.name(), error.position.unwrap().0), (code, line), "{python}: {error}");
        assert!(error.detail.contains(words), "{error}");
    }
}

#[test]
fn a_program_past_a_limit_costs_only_its_own_reply() {
    for (body, line) in [
        ("while True:\n        try: print(x)\n        except: pass", Some(2)),
        ("return sum(1 for _ in range(10 ** 15))", None),
        ("return [0] * 10 ** 10", Some(2)),
        ("return [[1] * 10 ** 5 for _ in range(10 ** 5)]", None),
    ] {
        let reply = run(&format!("def f(x):\n    {body}\n")).unwrap();
        assert_eq!(reply["outcome"], "endless", "{reply}");
        assert!(line.is_none_or(|line| reply["examples"][0]["failed_line"].as_u64() >= Some(line)), "{reply}");
        assert_eq!(run("sum(n for n in x if n > 0)").unwrap()["solved"], true);
    }
    let nested = format!("def f(x):\n    return {}1", "1 + ".repeat(7000));
    assert!(run(&nested).ok().is_none_or(|reply| reply["outcome"] == "wrong_result"));
}

#[test]
fn only_passed_tells_of_the_hidden_examples() {
    let hidden = json!([{"inputs": {"x": [987]}, "output": 987}]);
    let run =
        |python: &str| post("/run", json!({"task": gains(), "hidden_examples": hidden, "code": {"python": python}}));
    assert_eq!(run("def f(x):\n    return sum(n for n in x if n > 0)").unwrap()["passed"], true);
    let lucky = run("def f(x):\n    print(x)\n    return 11 if len(x) > 1 else 0").unwrap();
    assert_eq!([&lucky["solved"], &lucky["passed"]], [true, false]);
    let prying = run("def f(x):\n    if x == [987]: raise NotImplementedError(str(x))\n    return 11 * (len(x) > 1)");
    assert!(!lucky.to_string().contains("987") && !prying.unwrap_err().detail.contains("987"));
}

#[test]
fn one_is_not_true_here_or_in_the_exported_tests() {
    let request = case(include_str!("../fixtures/cases/lists-pytest-one-for-true.json"));
    let graded = post("/run", json!({"task": request["task"], "code": {"python": "1 if x[0] > x[-1] else 0"}}));
    assert_eq!(graded.unwrap()["solved"], false);
    assert!(
        post("/export", request)
            .unwrap()
            .to_string()
            .contains("isinstance(result, bool) == isinstance(expected, bool)")
    );
}

#[test]
fn an_operator_can_switch_python_off() {
    let request = case(include_str!("../fixtures/cases/lists-for-loop.json"));
    assert_eq!(Service::start(&[]).post("/run", &request).json()["solved"], true);
    let service = Service::start(&["--python", "off"]);
    assert_eq!(service.post("/run", &request).json()["code"], "unsupported_python");
    let one_line = merged(request, json!({"code": {"python": "def f(x):\n    return sum(n for n in x if n > 0)"}}));
    assert_eq!(service.post("/run", &one_line).json()["solved"], true);
    let rejected = case(include_str!("../fixtures/cases/lists-python-would-raise.json"));
    assert_eq!(service.post("/run", &rejected).json()["code"], "unsupported_python");
}

#[test]
fn both_sets_of_examples_catch_a_slip_and_the_hint_names_it() {
    let sorted = "for i in range(len(x) - 2):\n        if x[i] > x[i + 1]:\n            return False\n    return True";
    let small = "Count(lambda n: Less(n, 10), x)";
    for (sketch, body, slip) in [
        ("EqualLists(x, Sort(x))", sorted, "skips_last"),
        ("Maximum(x)", "best = 0\n    for n in x:\n        best = max(best, n)\n    return best", "starts_from_zero"),
        (small, "c = 0\n    for n in x:\n        c += n <= 10\n    return c", "wrong_bound"),
        (small, "c = 0\n    for n in x:\n        c += n < 10\n        return c", "early_return"),
        ("Sum(x)", "print(sum(x))", "no_return"),
        ("Sum(x)", "return sum(x[i] for i in range(len(x) + 1))", "past_the_end"),
    ] {
        for seed in 0..4 {
            let (made, attempt) = (synthesize(sketch, seed), json!({"python": format!("def solve(x):\n    {body}\n")}));
            let solves = |examples: &Value| {
                let task = json!({"domain": "lists", "examples": examples});
                post("/run", json!({"task": task, "code": attempt})).unwrap()["solved"] == true
            };
            assert!(!solves(&made["task"]["examples"]) && !solves(&made["hidden_examples"]), "{body} {made}");
            for solution in [&made["solution"], &Value::Null].into_iter().take(if seed == 0 { 2 } else { 1 }) {
                let hint =
                    post("/hint", json!({"task": made["task"], "attempt": attempt, "solution": solution})).unwrap();
                assert_eq!(hint["misconception"], slip, "{hint}");
                assert!(!solves(&json!([{"inputs": hint["inputs"], "output": hint["expected"]}])));
                assert!(solution.is_null() || hint["inputs"]["x"].as_array().unwrap().len() <= 2, "{hint}");
            }
        }
    }
    let kept =
        json!({"python": "found = []\ndef f(x):\n    found.extend(n for n in x if n > 0)\n    return sum(found)"});
    assert_eq!(post("/hint", json!({"task": gains(), "attempt": kept})).unwrap()["misconception"], "kept_state");
}

#[test]
fn a_quiz_has_the_answer_that_its_key_says() {
    for seed in 0..12 {
        let made = synthesize("?", seed);
        let quiz = |kind| {
            post("/quiz", json!({"task": made["task"], "solution": made["solution"], "kind": kind, "seed": seed}))
        };
        let solves = |task: &Value, python: &Value| {
            post("/run", json!({"task": task, "code": {"python": python}})).unwrap()["solved"] == true
        };
        if let Ok(debug) = quiz("debug") {
            let task = &debug["question"]["task"];
            assert!(!solves(task, &task["starter"]) && solves(task, &debug["key"]["code"]), "{debug}");
        } else {
            assert!(!made["solution"]["loop"].as_str().unwrap().contains("for "), "{made}");
        }
        let predict = quiz("predict").unwrap();
        let question = &predict["question"];
        for (index, choice) in question["choices"].as_array().unwrap().iter().enumerate() {
            let output: Value = serde_json::from_str(&choice.as_str().unwrap().to_lowercase()).unwrap();
            let task = json!({"domain": "lists", "examples": [{"inputs": question["inputs"], "output": output}]});
            assert_eq!(solves(&task, &question["code"]), predict["key"]["answer"] == index, "{predict}");
        }
    }
}

#[test]
#[ignore = "runs python3"]
fn real_python_agrees_on_beginners_programs() {
    let service = Service::start(&[]);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/beginners.py");
    let url = format!("http://{}", service.address);
    assert!(std::process::Command::new("python3").args([script, &url, "600"]).status().unwrap().success());
}

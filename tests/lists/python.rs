//! Python, printed and read, held to the interpreter and to real Python.

use std::io::Write;
use std::process::{Command, Stdio};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use tasksmith::api::lists::wire::write_examples;
use tasksmith::lists::interpret::run;
use tasksmith::lists::op::Type;
use tasksmith::lists::python::{read_program, read_sketch, to_python};
use tasksmith::lists::task::Example;

use crate::programs::{TYPES, examples_of, names, program, random, random_inputs};

/// As students write it, over `x`, `k` and `y`.
const STUDENTS: [&str; 30] = [
    "max(x) if x else 0",
    "max(x, default=-1) + min(k, 2, len(y))",
    "sum(n > k for n in x)",
    "len([n for n in x if n % 2 != 0])",
    "len([n for n in x if not n % 3])",
    "True if k in x and k not in y else False",
    "len(x) > 0 and x[0] <= k < 5",
    "[n for i, n in enumerate(x) if i % 2]",
    "[a * b for a, b in zip(x, y) if a != b]",
    "all(a <= b for a, b in zip(x, x[1:]))",
    "any(a == b for a in x for b in y if b)",
    "[a + b for a in x if a > 0 for b in range(a)]",
    "x[k:-1] + x[-2:k] + x[1:4:2]",
    "x[::-2] + x[:]",
    "list(range(k, -3, -2)) + list(range(1, k, 3))",
    "[0] * k + 2 * x",
    "sorted(set(x + y), reverse=True)",
    "list(dict.fromkeys(x))",
    "x.count(k) + len(set(y))",
    "x.index(max(x))",
    "list(map(lambda n: -n ** 3, filter(lambda n: n, reversed(x))))",
    "list(map(abs, x))",
    "x != y[::-1]",
    "math.prod(x) // 7 % -3",
    "list(accumulate(x, lambda a, b: a - b))",
    "list(accumulate(x))",
    "[x for x in x if x > k]",
    "int(bool(y)) + (k > 1)",
    "all(x) or any(y)",
    "[1 if (n and k or y) else 2 for n in x]",
];

fn as_function(expression: &str) -> String {
    format!("import math\nfrom itertools import accumulate\n\ndef solve(x, k, y):\n    return {expression}\n")
}

#[test]
fn what_is_printed_reads_back_with_the_same_results() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    for round in 0..1500 {
        let program = random(Type::ALL[round % 3], 3, 0, rng.random_range(0..8), &mut rng);
        let python = to_python(&program, &names());
        let read = read_program(&python, &names(), &TYPES).unwrap_or_else(|error| panic!("{python}{error}"));
        assert!(examples_of(&program, 3, 3, &mut rng).iter().all(|example| example.passes(&read)), "{python}");
    }
}

#[test]
fn python_is_read_as_people_type_it() {
    let clean = program("Count(lambda a: Less(a, 10), x)");
    for text in [
        "sum(1 for n in x if n < 10)",
        "\u{feff}# mine\r\ndef small(numbers: list[int], a, b) -> int:\r\n\t'Counts.'\r\n\treturn len([n for n in numbers\r\n if (n < 1_0)])  # done\r\n",
    ] {
        assert_eq!(read_program(text, &names(), &TYPES).unwrap(), clean, "{text}");
    }
    let sketch = read_sketch("def f(limit, scores):\n    return sum(s for s in scores if s > limit + ...)").unwrap();
    assert_eq!(sketch.body.text(&sketch.names), "Sum(Filter(lambda u1: Greater(u1, Add(limit, ?)), scores))");
    assert_eq!(sketch.types, [Type::Int, Type::List]);
}

#[test]
fn other_python_is_refused_and_never_guessed_at() {
    let nested = (0..25).fold("k".to_owned(), |inner, _| format!("({inner}) ** 3"));
    for (text, cause) in [
        ("def solve(x, k, y):\n    total = 0\n    return total", "`/run` and `/hint` take any Python"),
        ("def solve(x, k, y):\n    sum(x)", "one `return`"),
        ("def solve(x):\n    return x", "must take these inputs: x, k, y"),
        ("def solve(sum, k, y):\n    return sum(y)", "lacks `sum(y)`"),
        ("sum(x) / len(x)", "lacks `/`"),
        ("reversed(x)", "lacks"),
        ("list(reversed(filter(lambda n: n, x)))", "lacks"),
        ("list(set(x))", "lacks"),
        ("len(n for n in x)", "lacks"),
        ("k or 1", "lacks"),
        ("prod(x)", "`prod` is not imported"),
        ("[i for i, n in enumerate(x, start=1)]", "lacks"),
        ("__import__('os').system('true')", "lacks"),
        ("x + k", "this is an integer, where a list is needed"),
        ("sum(z)", "line 1, column 5: `z` is an unknown name"),
        ("sum(x", "not valid Python"),
        (&nested, "up to 200 parts"),
    ] {
        let error = read_program(text, &names(), &TYPES).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
#[ignore = "runs python3"]
fn real_python_agrees_with_what_is_read() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10);
    let record = |expression| {
        let python = as_function(expression);
        let program = read_program(&python, &names(), &TYPES).unwrap_or_else(|error| panic!("{expression}: {error}"));
        let example = |inputs: Vec<_>| Some(Example { output: run(&program, &inputs).ok()?, inputs });
        let examples: Vec<_> = (0..60).map(|_| random_inputs(3, &mut rng)).filter_map(example).collect();
        assert!(examples.len() == 60 || expression.contains("index"), "{expression} fails");
        json!({"python": python, "examples": write_examples(&names(), &examples)})
    };
    assert!(reproduced_by_python(&STUDENTS.map(record)) > 1700);
}

#[test]
fn python_is_idiomatic() {
    for (text, expected) in [
        (
            "Sum(Map(lambda a: Square(a), Filter(lambda a: IsEven(a), x)))",
            "sum(number ** 2 for number in x if number % 2 == 0)",
        ),
        ("Take(k, Reverse(Sort(x)))", "sorted(x, reverse=True)[:k]"),
        ("Scanl1(lambda a, b: Max(a, b), x)", "list(accumulate(x, max))"),
        ("Subtract(Square(-1), Subtract(k, 1))", "(-1) ** 2 - (k - 1)"),
    ] {
        let python = to_python(&program(text), &names());
        assert!(python.ends_with(&format!("def solve(x, k, y):\n    return {expected}\n")), "{python}");
    }
}

/// Runs `{"python", "examples"}` records in real Python, and gives the number of examples reproduced.
pub fn reproduced_by_python(records: &[serde_json::Value]) -> usize {
    const CHECKER: &str = "
import json, sys
count = 0
for record in json.load(sys.stdin):
    scope = {}
    exec(record['python'], scope)
    for example in record['examples']:
        got = scope['solve'](*example['inputs'].values())
        assert json.dumps(got) == json.dumps(example['output']), (record, got)
        count += 1
print(count)";
    let mut python =
        Command::new("python3").args(["-c", CHECKER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    python.stdin.take().unwrap().write_all(json!(records).to_string().as_bytes()).unwrap();
    String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap().trim().parse().unwrap()
}

#[test]
#[ignore = "runs python3"]
fn real_python_agrees_with_the_interpreter() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let spellings =
        [names(), ["sum", "in", "number"].map(String::from).into(), ["max", "max_", "len"].map(String::from).into()];
    let record = |round: usize| {
        let (program, names) =
            (random(Type::ALL[round % 3], 3, 0, rng.random_range(0..9), &mut rng), &spellings[round / 3 % 3]);
        json!({"python": to_python(&program, names), "examples": write_examples(names, &examples_of(&program, 3, 3, &mut rng))})
    };
    assert!(reproduced_by_python(&(0..5000).map(record).collect::<Vec<_>>()) > 11_000);
}

use itertools::Itertools;
use serde_json::{Value, json};

use crate::making::{CONCEPTS, made};
use crate::{call, merged, program, run, task};

const WHEEL: &str = "Repeat(6) { Repeat(3) { forward(100) right(120) } right(60) }";
const SPIRAL: &str = "For(i, 20, 100, 20) { forward(i) right(90) }";

fn course_task(code: &str) -> Value {
    let blocks = ["forward", "jump", "left", "right", "Repeat", "For"];
    let counters = [[20, 100, 20], [20, 80, 20]];
    let menus = json!({"lengths": [50, 100], "angles": [60, 90, 120], "counters": counters, "max_repeat": 10});
    task(code, merged(menus, json!({"allowed_blocks": blocks, "max_blocks": program(code).blocks()})))
}

fn hint(task: &Value, attempt: impl Into<Value>, solution: Value) -> Value {
    let request = json!({"task": task, "attempt": attempt.into(), "solution": solution, "deadline_ms": 30_000});
    call("/hint", &request).unwrap_or_else(|error| panic!("{request}: {error}"))
}

#[test]
fn hints_know_the_mistakes_of_drawing() {
    for (solution, attempt, misconception, question) in [
        (WHEEL, "Repeat(6) { Repeat(3) { forward(100) right(60) } right(60) }", "inner_angle", "ask-inner-angle"),
        (WHEEL, "Repeat(6) { Repeat(3) { forward(50) right(120) } right(60) }", "wrong_length", "ask-wrong-length"),
        (WHEEL, "Repeat(4) { Repeat(3) { forward(100) right(120) } right(60) }", "loop_count", "draw-loop-count"),
        (WHEEL, "Repeat(6) { Repeat(3) { forward(100) right(120) right(60) } }", "misplaced_block", "draw-out-of-loop"),
        (WHEEL, "Repeat(6) { Repeat(3) { forward(100) right(120) } right(90) }", "wrong_angle", "ask-wrong-angle"),
        (SPIRAL, "For(n, 20, 100, 20) { forward(n) left(90) }", "left_right", "ask-left-right"),
        (SPIRAL, "For(i, 20, 100, 20) { forward(50) right(90) }", "wrong_length", "draw-growing"),
        (SPIRAL, "For(i, 20, 80, 20) { forward(i) right(90) }", "loop_count", "draw-counter"),
    ] {
        let reply = hint(&course_task(solution), attempt, json!(solution));
        let named = (&reply["misconception"], &reply["hints"][0]["message_id"]);
        assert_eq!(named, (&json!(misconception), &json!(format!("hint-{question}"))), "{attempt}: {reply}");
        assert_eq!(run(&course_task(solution), reply["next"].clone())["passed"], true, "{reply}");
    }
}

#[test]
fn following_the_hints_leads_to_a_pass() {
    for concept in CONCEPTS {
        let reply = made(json!({"concept": concept, "level": "hard", "seed": 3}));
        for start in ["", "forward(35) left(15) forward(35) left(15) forward(35)", "For(n, 1, 2, 1) { jump(n) A }"] {
            let mut attempt = json!(start);
            let passes = (0..20).any(|_| {
                let hinted = hint(&reply["task"], attempt.clone(), reply["solution"].clone());
                println!("{}", hinted["hints"].as_array().unwrap().iter().map(|own| &own["message"]).join(" | "));
                attempt = hinted["next"].clone();
                run(&reply["task"], attempt.clone())["passed"] == true
            });
            assert!(passes, "{concept} from `{start}`: {attempt}");
        }
    }
}

#[test]
fn a_hint_needs_neither_a_solution_nor_dropdowns() {
    let triangle = task("Repeat(3) { forward(120) left(120) }", json!({}));
    let reply = hint(&triangle, "Repeat(3) { forward(120) left(60) }", Value::Null);
    assert_eq!((&reply["misconception"], &reply["exact"]), (&json!("inner_angle"), &json!(true)), "{reply}");
}

#[test]
fn the_key_of_each_quiz_is_right() {
    for (concept, kind) in CONCEPTS.into_iter().cartesian_product(["debug", "order", "fill", "predict"]) {
        let made = made(json!({"concept": concept}));
        let request =
            json!({"task": made["task"], "solution": made["solution"], "kind": kind, "seed": 1, "deadline_ms": 30_000});
        let quiz = call("/quiz", &request).unwrap_or_else(|error| panic!("{concept} {kind}: {error}"));
        let (question, key) = (&quiz["question"], &quiz["key"]);
        println!(
            "{} {} {} {}",
            question["task"]["starter"], question["code"], question["choices"], key["why"][0]["message"]
        );
        let code = question["code"].as_str().unwrap_or_default();
        let is_right = |index: usize| match kind {
            "fill" => run(&made["task"], code.replace("___", question["choices"][index].as_str().unwrap())),
            _ => run(&merged(made["task"].clone(), json!({"figure": question["drawings"][index]})), code),
        }["solved"] == true;
        match key["answer"].as_u64() {
            Some(answer) => assert_eq!((0..4).filter(|&index| is_right(index)).collect_vec(), [answer as usize]),
            None => assert_eq!(run(&made["task"], question["task"]["starter"].clone())["solved"], false),
        }
    }
}

#[test]
fn simpler_tasks_are_parts_of_the_figure() {
    let request = json!({"task": course_task(WHEEL), "solution": WHEEL, "seed": 1, "deadline_ms": 30_000});
    let code = |reply: &Value| program(reply["solution"]["code"].as_str().unwrap()).one_line();
    let simpler = call("/simplify", &request).unwrap();
    assert_eq!(code(&simpler), "Repeat(3) { forward(100) right(120) }");
    assert_eq!(made(simpler["spec"].clone())["concept"], "loop");
    let attempt = json!({"attempt": WHEEL.replace("120", "60")});
    let practice = call("/simplify", &merged(request.clone(), attempt)).unwrap();
    assert_eq!(
        (code(&practice).as_str(), &practice["misconception"]),
        ("forward(100) right(120) forward(100)", &json!("inner_angle"))
    );
    for concept in CONCEPTS {
        let made = made(json!({"concept": concept, "level": "hard"}));
        let request = merged(request.clone(), json!({"task": made["task"], "solution": made["solution"]}));
        let steps = call("/progression", &request).unwrap()["results"].as_array().unwrap().clone();
        println!("{}", steps.iter().chain([&made]).map(|step| &step["solution"]["code"]).join(" < "));
        let sizes = steps
            .iter()
            .chain([&made])
            .map(|step| ["constructs", "depth", "blocks"].map(|name| step["solution"][name].as_u64()));
        assert!(sizes.is_sorted_by(|a, b| a < b) && steps.iter().all(|step| step["proof"]["status"] == "proved"));
    }
}

#[test]
fn no_simpler_figure_hides_under_the_turtle() {
    let arches = "Repeat(6) { Repeat(6) { forward(10) right(30) } left(180) }";
    let request = json!({"task": crate::task(arches, json!({})), "solution": arches, "seed": 1, "deadline_ms": 30_000});
    let steps = call("/progression", &request).unwrap()["results"].take();
    let size = |step: &Value| {
        let code = step["solution"]["code"].as_str().unwrap();
        crate::figure_from(crate::START, code).bounds().length()
    };
    assert!(steps.as_array().unwrap().iter().map(size).reduce(f64::min).unwrap() > 50.0);
}

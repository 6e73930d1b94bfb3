use rand::{RngExt, SeedableRng};
use serde_json::json;
use tasksmith::api::wire::Ast;
use tasksmith::blocks::Bytecode;
use tasksmith::blocks::turtle::{Ink, Line};
use tasksmith::budget::Budget;
use tasksmith::generate::Random;

use crate::{SQUARE, START, call, figure_from, program, run, task};

#[test]
fn order_direction_and_retracing_do_not_matter() {
    let task = task(SQUARE, json!({}));
    for code in [
        SQUARE,
        "right(90) Repeat(9) { forward(50) forward(50) left(90) }",
        "jump(100) Repeat(4) { backward(100) left(90) } jump(30)",
        "Repeat(4) { forward(102) jump(-2) right(90) }",
    ] {
        assert_eq!(run(&task, code)["outcome"], "solved", "{code}");
    }
}

#[test]
fn a_message_points_at_the_line_that_is_wrong_or_missing() {
    let task = task(SQUARE, json!({}));
    for (code, message) in [
        ("forward(103)", "Line 1 of your drawing goes too far, at forward"),
        ("Repeat(4) { forward(100) left(90) }", "Line 2 of your drawing goes the wrong way"),
        ("jump(150) forward(10)", "Line 1 of your drawing starts in the wrong place"),
        ("Repeat(3) { forward(100) right(90) }", "a line is still missing on the left."),
        ("right(90)", "The turtle did not draw anything."),
        ("Repeat(9999) { right(1) }", "takes too many steps"),
        ("Define f { f } f", "keeps calling itself"),
        ("forward(X)", "needs a number"),
        ("For(i, 1, 2, 1) { right(90) } forward(i)", "must be inside the For loop"),
    ] {
        let reply = run(&task, code);
        assert!(reply["message"].as_str().unwrap().contains(message), "{code}: {}", reply["message"]);
    }
    let drawing = &run(&task, "forward(100) left(90) forward(10)")["drawing"];
    assert_eq!((&drawing["stray_step"], &drawing["failed_block"]), (&json!(2), &json!(2)));
    assert_eq!(drawing["steps"][2], json!({"block": 2, "x": 300, "y": 190, "heading": 0, "draws": true}));
}

#[test]
fn a_counter_counts_up_and_down_in_every_world() {
    let spiral = task("forward(10) right(90) forward(25) right(90) forward(40)", json!({}));
    assert_eq!(run(&spiral, "For(side, 10, 45, 15) { forward(side) right(90) }")["solved"], true);
    let inward = task("forward(40) right(90) forward(25) right(90) forward(10)", json!({}));
    assert_eq!(run(&inward, "For(i, 8, 2, 3) { Repeat(i) { forward(5) } right(90) }")["solved"], true);
    let maze =
        json!({"domain": "maze", "grids": [{"start": ["> . . . . . *"]}], "allowed_blocks": ["move", "Repeat", "For"]});
    let reply = run(&maze, "For(i, 1, 3, 1) { Repeat(i) { move } }");
    assert_eq!((&reply["solved"], &reply["within_limits"]), (&json!(true), &json!(true)));
    let checked = call("/check", &json!({"task": maze, "code": "For(i, 1, 3, 1) { Repeat(i) { move } }"})).unwrap();
    assert_eq!(checked["proof"]["status"], "partial");
    let solved = call("/solve", &json!({"task": maze})).unwrap();
    assert_eq!((&solved["code"], &solved["exhaustive"]), (&json!("Repeat(6) { move }"), &json!(false)));
}

#[test]
fn only_the_numbers_of_the_dropdowns_are_within_limits() {
    let blocks = ["forward", "right", "Repeat", "For"];
    let task =
        task(SQUARE, json!({"allowed_blocks": blocks, "lengths": [100], "angles": [90], "counters": [[1, 4, 1]]}));
    for (code, is_within) in [
        (SQUARE, true),
        ("For(i, 1, 4, 1) { forward(100) right(90) }", true),
        ("For(i, 0, 3, 1) { forward(100) right(90) }", false),
        ("Repeat(4) { forward(50) forward(50) right(90) }", false),
        ("Repeat(4) { forward(100) right(450) }", false),
    ] {
        let reply = run(&task, code);
        assert_eq!((&reply["solved"], &reply["within_limits"]), (&json!(true), &json!(is_within)), "{code}");
    }
}

#[test]
fn text_and_tree_give_the_same_program() {
    let written = program("For(n, 10, 2.5, -2.5) { Repeat(n) { FORWARD(n) left(-51.42857) jump() } } For { }");
    assert_eq!(
        written.one_line(),
        "For(n, 10, 2.5, 2.5) { Repeat(n) { forward(n) left(-51.4286) jump(X) } } For(i, X) { }"
    );
    assert_eq!(program(&written.to_string()), written);
    let tree: Ast = serde_json::from_value(json!(Ast::new(&written.0))).unwrap();
    let blocks = run(&task(SQUARE, json!({})), json!(tree))["blocks"].clone();
    assert_eq!(blocks, 6);
}

#[test]
fn bad_numbers_variables_and_parameters_are_refused_by_name() {
    for (code, detail) in [
        ("forward(1e9)", "from -10000 to 10000"),
        ("forward(NaN)", "from -10000 to 10000"),
        ("left(-inf)", "from -10000 to 10000"),
        ("forward(1e-9)", "too small"),
        ("For(i, 1, 5, 0) { forward(i) }", "step of 0"),
        ("Set(length, 50) forward(length)", "`Set` sets a variable"),
        ("forward(length)", "`length` is a variable"),
        ("Define f(size) { forward(9) } f", "`size` is a parameter"),
    ] {
        let error = call("/run", &json!({"task": task(SQUARE, json!({})), "code": code})).unwrap_err();
        assert!(error.detail.contains(detail), "{code}: {}", error.detail);
    }
    let start = json!({"x": 0, "y": 0, "heading": 0});
    for (lines, detail) in [
        (json!([]), "1 to 5000 lines"),
        (json!(vec![[0, 0, 1, 1]; 5001]), "1 to 5000 lines"),
        (json!([[0, 0, 1e300, 1]]), "from -2000 to 2000"),
        (json!(vec![[0, 0, 2000, 0]; 251]), "at most 500000 long"),
    ] {
        let task = json!({"domain": "turtle", "figure": {"start": start, "lines": lines}});
        let error = call("/run", &json!({"task": task, "code": SQUARE})).unwrap_err();
        assert!(error.detail.contains(detail), "{}", error.detail);
    }
}

#[test]
fn ink_agrees_with_trying_many_points_on_every_line() {
    let (mut random, mut covered) = (Random::seed_from_u64(1), 0);
    for _ in 0..1500 {
        let mut line = || Line::new([(); 4].map(|()| f64::from(random.random_range(0..12)) * 1.5));
        let (lines, tried) = (Vec::from_iter((0..6).map(|_| line())), line());
        let is_near = |reach: f64, share: f64| lines.iter().any(|line| line.is_within(reach, tried.at(share)));
        let leaves_at = Ink::new(lines.clone(), 2.0).leaves_at(tried);
        let end = leaves_at.unwrap_or(1.0);
        assert!(
            end == 0.0 || (0..=100).all(|step| is_near(2.001, end * f64::from(step) / 100.0)),
            "{lines:?} {tried:?}"
        );
        assert!(leaves_at.is_none_or(|share| !is_near(1.999, share)), "{lines:?} {tried:?}");
        covered += usize::from(leaves_at.is_none());
    }
    assert!((100..1400).contains(&covered), "{covered}");
}

#[test]
fn the_work_of_grading_keeps_pace_with_the_lines_even_where_they_all_meet() {
    let work = |rays: u32| {
        let code = format!("Repeat({rays}) {{ forward(90) backward(90) right({}) }}", 180.0 / f64::from(rays));
        let (figure, drawing) = (figure_from(START, &code), Bytecode::compile(&program(&code)).unwrap().draw(START));
        let mut budget = Budget::unlimited();
        assert_eq!(budget.pay_for(|| drawing.mismatch(&figure)), Ok(None));
        budget.spent()
    };
    assert!(work(2400) < 10 * work(300));
}

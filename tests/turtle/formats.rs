use itertools::Itertools;
use serde_json::{Value, json};

use crate::making::{CONCEPTS, made};
use crate::{SQUARE, call, merged, program, run, task};

pub fn export(task: &Value, code: &Value, format: &str) -> Value {
    let request = json!({"task": task, "code": code, "format": format, "deadline_ms": 30_000});
    call("/export", &request).unwrap_or_else(|error| panic!("{request}: {error}"))
}

pub fn import(level: &str) -> tasksmith::api::Result<Value> {
    call("/import", &json!({"format": "code-org", "files": [{"name": "a.level", "content": level}]}))
}

fn level(toolbox: &str, solution: &[&str]) -> String {
    let stack = solution.iter().rev().fold(String::new(), |next, block| format!("<next>{block}{next}</block></next>"));
    format!(
        r#"<Artist><config><![CDATA[{{"properties": {{"skin": "artist", "x": "50", "ideal": "9"}}}}]]></config><blocks>
        <toolbox_blocks><xml>{toolbox}</xml></toolbox_blocks>
        <solution_blocks><xml><block type="when_run">{stack}</block></xml></solution_blocks></blocks></Artist>"#
    )
}

const FORWARD: &str =
    r#"<block type="draw_move_by_constant"><title name="DIR">moveForward</title><title name="VALUE">50</title>"#;

#[test]
fn made_tasks_come_back_from_artist_levels() {
    for (concept, level) in CONCEPTS.into_iter().cartesian_product(["easy", "hard"]) {
        let made = made(json!({"concept": concept, "level": level, "format": "code-org"}));
        let files = export(&made["task"], &made["solution"], "code-org")["files"].clone();
        let back = import(files[0]["content"].as_str().unwrap()).unwrap();
        assert_eq!(back["code"], made["solution"]["code"]);
        let kept = [
            "figure",
            "statement",
            "lengths",
            "angles",
            "counters",
            "allowed_blocks",
            "max_blocks",
            "max_repeat",
            "given",
        ];
        for field in kept {
            assert_eq!(back["task"][field], made["task"][field], "{field} of {}", made["solution"]["code"]);
        }
    }
}

#[test]
fn a_picture_shows_what_a_given_function_does() {
    let task = task(SQUARE, json!({"given": "Define side { forward(100) right(90) }"}));
    let files = export(&task, &Value::Null, "svg")["files"].take();
    let picture = roxmltree::Document::parse(files[0]["content"].as_str().unwrap()).unwrap();
    let shown = picture.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    assert!(shown.flat_map(str::split_whitespace).join(" ").ends_with("Define side { forward(100) right(90) }"));
}

#[test]
fn an_artist_level_keeps_its_lines_and_loses_its_colours() {
    let turns = r#"<block type="draw_turn_by_constant_restricted" limit="2"><title name="DIR">turnLeft</title><title name="VALUE">90</title></block>"#;
    let solution = [
        r#"<block type="draw_colour"><value name="COLOUR"><block type="colour_random"/></value>"#,
        r#"<block type="draw_width_inline"><title name="WIDTH">9</title>"#,
        FORWARD,
        r#"<block type="draw_pen"><title name="PEN">penUp</title>"#,
        FORWARD,
        r#"<block type="draw_pen"><title name="PEN">penDown</title>"#,
        r#"<block type="jump_by_constant"><title name="DIR">jumpBackward</title><title name="VALUE">20</title>"#,
        FORWARD,
    ];
    let back = import(&level(&format!(r#"{FORWARD}</block>{turns}<block type="draw_pen"/>"#), &solution)).unwrap();
    assert_eq!(program(back["code"].as_str().unwrap()).one_line(), "forward(50) jump(50) jump(-20) forward(50)");
    let task = &back["task"];
    assert_eq!(task["figure"]["lines"], json!([[50, 200, 100, 200], [130, 200, 180, 200]]));
    assert_eq!((&task["lengths"], &task["angles"][0], &task["max_blocks"]), (&Value::Null, &json!(30), &json!(5)));
    assert_eq!(run(task, back["code"].clone())["passed"], true);
}

#[test]
fn what_a_task_cannot_hold_is_refused_by_name() {
    let plugged = |value| {
        format!(r#"<block type="draw_move"><title name="DIR">moveForward</title><value name="VALUE">{value}</value>"#)
    };
    for (block, named) in [
        (r#"<block type="variables_set"><title name="VAR">length</title>"#.to_owned(), "the variable `length`"),
        (plugged(r#"<block type="variables_get"><title name="VAR">size</title></block>"#), "`size` is a variable"),
        (plugged(r#"<block type="math_arithmetic"/>"#), "`math_arithmetic`"),
        (r#"<block type="jump_to">"#.to_owned(), "`jump_to`"),
        (r#"<block type="comment">"#.to_owned(), "no solution that draws"),
    ] {
        let error = import(&level("", &[&block])).unwrap_err();
        assert!(error.detail.contains(named), "{error}");
    }
}

#[test]
fn a_for_in_a_grid_level_goes_out_and_comes_back() {
    let code = json!("For(i, 1, 3, 1) {\n  Repeat(i) { move }\n}");
    let maze = json!({"domain": "maze", "grids": [{"start": ["> . . . . . *"]}], "allowed_blocks": ["move", "Repeat", "For"], "max_blocks": 3});
    let back = import(export(&maze, &code, "code-org")["files"][0]["content"].as_str().unwrap()).unwrap();
    assert_eq!((&back["code"], &back["task"]["max_blocks"]), (&code, &json!(3)));
    assert_eq!(back["task"]["allowed_blocks"], maze["allowed_blocks"]);
}

#[test]
fn python_is_read_as_students_write_it() {
    let square = task(SQUARE, json!({}));
    for python in [
        "import turtle\nt = turtle.Turtle()\nt.color('red')\nfor side in range(4):\n    t.fd(100)\n    t.right(360 / 4)\nturtle.done()\n",
        "\u{feff}from turtle import *\r\ndef main():\r\n    for i in range(1, 5):\r\n        forward(100); rt(90)\r\n\r\nif __name__ == '__main__':\r\n    main()\r\n",
        "from turtle import *\ndef edge():\n    penup()\n    forward(100)\n    pendown()\n    back(100)\n    up(); back(-100); down()\nfor _ in range(4):\n    edge()\n    left(-90)\n",
    ] {
        assert_eq!(run(&square, json!({"python": python}))["solved"], true, "{python}");
    }
    let wrong = run(&square, json!({"python": "import turtle\nturtle.forward(100)\n\nturtle.forward(100)\n"}));
    assert_eq!(wrong["drawing"]["failed_line"], 4);
    for (python, named) in [
        ("size = 100\nforward(size)", "a variable"),
        ("def square(size):\n    forward(size)\nsquare(9)", "parameters"),
        ("circle(50)", "`circle(50)`"),
        ("import os\nos.system('true')", "`os.system('true')`"),
        ("for i in range(4):\n    forward(9)\n    penup()", "a pen that stays up"),
        ("forward(1 / 0)", "from -10000 to 10000"),
        ("a.forward(1)\nb.forward(1)", "a second turtle"),
    ] {
        let error = call("/run", &json!({"task": square, "code": {"python": python}})).unwrap_err();
        assert!(error.detail.contains(named) && error.position.is_some(), "{error}");
    }
}

#[test]
fn a_hint_answers_in_the_students_python() {
    let python = "import turtle\npen = turtle.Turtle()\nfor i in range(4):\n    pen.forward(100)\n    pen.left(90)\nturtle.done()\n";
    let request = json!({"task": task(SQUARE, json!({})), "attempt": {"python": python}, "solution": SQUARE, "deadline_ms": 30_000});
    let reply = call("/hint", &request).unwrap();
    assert_eq!(reply["line"], 5);
    let lines = |text: &str| text.lines().filter(|line| !line.is_empty()).join("\n");
    assert_eq!(lines(reply["next"].as_str().unwrap()), lines(&python.replace("left", "right")));
}

#[test]
fn exported_python_passes_its_own_task() {
    for concept in CONCEPTS {
        let made = made(json!({"concept": concept, "level": "hard", "seed": 2}));
        let task = merged(made["task"].clone(), json!({"statement": "Draw\nimport os\r'''"}));
        let files = export(&task, &made["solution"], "python-turtle")["files"].clone();
        assert_eq!(run(&task, json!({"python": files[0]["content"]}))["message_id"], "run-empty");
        let graded = run(&task, json!({"python": files[1]["content"]}));
        assert_eq!((&graded["passed"], &graded["blocks"]), (&json!(true), &made["solution"]["blocks"]), "{}", files[1]);
    }
}

//! Levels that other people made.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::turtle::{Point, Turtle};
use tasksmith::blocks::{Block, Bytecode, Domain, Menus, Number, Setup, Statement, Toolbox};

use crate::common::reference_lines;
use crate::formats::{export, import};
use crate::{START, call, figure_from, program, run};

/// With the level's blocks and dropdown. Other lengths and angles are its solution's, and a `Repeat` takes any count.
fn task_of(level: &Value) -> Value {
    let code = level["solution"].as_str().unwrap();
    let (solution, [x, y, heading]) = (program(code), ["x", "y", "heading"].map(|own| level["start"][own].as_f64()));
    let start = Turtle { at: Point { x: x.unwrap(), y: y.unwrap() }, heading: heading.unwrap() };
    let listed = |field: &str| level[field].as_array().into_iter().flatten();
    let offered = listed("toolbox").filter_map(|name| Domain::Turtle.block(name.as_str()?).ok());
    let own = solution.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
    let mut toolbox = Toolbox::new(offered.chain(own), [], Some(solution.blocks()));
    toolbox.menus = Menus::of(&solution);
    if level["angle_dropdown"].is_array() {
        toolbox.menus.angles = listed("angle_dropdown").map(|angle| Number::new(angle.as_f64()?).ok()).collect();
    }
    toolbox.menus.counters.take_if(|_| solution.uses(Block::For) == 0);
    let task = Setup::to_draw(figure_from(start, code), toolbox).check().unwrap();
    json!(TaskJson::from(&task))
}

fn levels() -> Vec<Value> {
    let mut levels = reference_lines("turtle-levels.jsonl");
    levels.retain(|level| !level["solution"].as_str().unwrap().contains("Set("));
    assert_eq!(levels.len(), 25);
    levels
}

#[test]
#[ignore = "reads the reference data"]
fn course_levels_are_solved_and_the_small_ones_get_a_verdict() {
    let mut verdicts = 0;
    for level in levels() {
        let (task, code) = (task_of(&level), &level["solution"]);
        assert_eq!(run(&task, code.clone())["passed"], true, "{level}");
        let strokes = Bytecode::compile(&program(code.as_str().unwrap())).unwrap().draw(START).strokes().count();
        if level["blocks"].as_u64() <= Some(8) && strokes <= 200 {
            let started = std::time::Instant::now();
            let proof = call("/check", &json!({"task": task, "code": code, "deadline_ms": 30_000})).unwrap();
            println!("{}: {} in {:.0?}", level["name"], proof["proof"], started.elapsed());
            verdicts += usize::from(proof["proof"]["status"] != "partial");
        }
    }
    assert_eq!(verdicts, 17);
}

#[test]
#[ignore = "reads the reference data"]
fn course_levels_come_back_from_artist_files() {
    for level in levels() {
        let task = task_of(&level);
        let files = export(&task, &level["solution"], "code-org")["files"].take();
        let back = import(files[0]["content"].as_str().unwrap()).unwrap();
        assert_eq!(back["task"]["figure"], task["figure"], "{level}");
        assert_eq!(run(&back["task"], level["solution"].clone())["passed"], true, "{level}");
    }
}

//! Levels that other people made.

use serde_json::{Value, json};
use tasksmith::api::wire::{FigureJson, TaskJson};
use tasksmith::blocks::turtle::{Point, Turtle};
use tasksmith::blocks::{Block, Domain, Menus, Number, Setup, Statement, Toolbox};

use crate::common::{reference_lines, reference_path};
use crate::formats::{export, import};
use crate::{call, figure_from, program, run};

/// With the level's blocks and dropdown. What it leaves open is as in its solution.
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
    toolbox.max_repeat = toolbox.has(Block::Repeat).then_some(360);
    let task = Setup::to_draw(figure_from(start, code), toolbox).check().unwrap();
    json!(TaskJson::from(&task))
}

#[test]
#[ignore = "reads the reference data"]
fn course_levels_are_solved_and_the_small_ones_get_a_verdict() {
    let (mut levels, mut verdicts) = (reference_lines("turtle-levels.jsonl"), 0);
    levels.retain(|level| !level["solution"].as_str().unwrap().contains("Set("));
    assert_eq!(levels.len(), 25);
    for level in levels {
        let (task, code) = (task_of(&level), &level["solution"]);
        assert_eq!(run(&task, code.clone())["passed"], true, "{level}");
        let figure: FigureJson = serde_json::from_value(task["figure"].clone()).unwrap();
        if level["blocks"].as_u64() <= Some(8) && figure.lines.len() <= 200 {
            let started = std::time::Instant::now();
            let proof = call("/check", &json!({"task": task, "code": code})).unwrap()["proof"].take();
            println!("{}: {} in {:.0?}", level["name"], proof, started.elapsed());
            verdicts += usize::from(proof["status"] != "partial");
        }
    }
    assert_eq!(verdicts, 16);
}

#[test]
#[ignore = "reads the reference data"]
fn artist_levels_import_pass_and_come_back() {
    let mut imported = 0;
    for entry in std::fs::read_dir(reference_path("code-org-artist")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        if text.contains("<arg ") {
            assert!(import(&text).unwrap_err().detail.contains("parameters"));
            continue;
        }
        let first = import(&text).unwrap();
        let (task, code) = (&first["task"], &first["code"]);
        assert_eq!(run(task, code.clone())["passed"], true, "{task} {code}");
        let back = import(export(task, code, "code-org")["files"][0]["content"].as_str().unwrap()).unwrap();
        assert_eq!((&back["task"], &back["code"]), (task, code));
        imported += 1;
    }
    assert_eq!(imported, 13);
}

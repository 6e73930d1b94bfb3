//! A turtle task as a program for Python's `turtle` module, to finish and run there.

use itertools::Itertools;

use super::error::{Result, unheld};
use super::files::{Contents, Export, File};
use super::script::{Dialect, Frame, SET_UP};
use super::{svg, words};
use crate::blocks::given::definitions;
use crate::blocks::turtle::{CANVAS, Figure, Point};
use crate::blocks::{Menus, Program};

pub fn export(contents: &Contents, figure: &Figure) -> Result<Export> {
    let &Contents { task, code, language, .. } = contents;
    // Python's origin is in the middle, its `y` grows upward, and its angles run the other way from east.
    let Point { x, y } = Point { x: figure.start.at.x - CANVAS / 2.0, y: CANVAS / 2.0 - figure.start.at.y }.rounded();
    let heading = (90.0 - figure.start.heading).rem_euclid(360.0);
    let rules = words::rules(task).into_iter().map(|rule| language.say(&rule));
    let told = [words::statement(task, language)].into_iter().chain(rules).join("\n");
    // These come after two other lines, where Python no longer looks for a `coding:` comment.
    let comments = told.lines().map(|line| format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned());
    let set_up = format!(
        "from turtle import *\n\n{}\n\n\ndef {SET_UP}():\n    penup()\n    goto({x}, {y})\n    setheading({heading})\n    \
         pendown()\n\n\n{SET_UP}()",
        { comments }.join("\n")
    );
    let frame = Frame {
        dialect: Dialect::STANFORD,
        imports: vec![set_up],
        entry: None,
        stand_ins: Vec::new(),
        given: task.toolbox.given.clone(),
        launch: vec!["done()".to_owned()],
    };
    let starter = task.starter.clone().unwrap_or_default();
    for program in [&starter, &definitions(&task.toolbox.given)].into_iter().chain(code) {
        check_counters(program)?;
    }
    let mut files = vec![File::new("task.py", frame.write(&starter))];
    files.extend(code.map(|code| File::new("solution.py", frame.write(code))));
    files.extend(svg::export(&Contents { code: None, ..*contents }).files);
    let notes = vec!["Python neither shows the figure nor grades: send the program to /run as `python`.".to_owned()];
    Ok(Export { files, notes })
}

fn check_counters(program: &Program) -> Result<()> {
    let mut numbers = Menus::of(program).counters.into_iter().flatten().flat_map(|counter| counter.numbers());
    match numbers.find(|number| number.value().fract() != 0.0) {
        Some(number) => {
            Err(unheld(format!("Python's `range` cannot count with {number}; use whole numbers")).in_field("code"))
        }
        None => Ok(()),
    }
}

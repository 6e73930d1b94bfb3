//! Artist levels. A level stores no figure: it is what the level's solution draws.

use serde_json::{Value, json};

use super::levels::{WORK_TO_SOLVE, offered, remarks};
use super::read::property;
use super::write;
use crate::blocks::turtle::{Figure, Point, Turtle};
use crate::blocks::{Bytecode, GoalRule, Program, Task};
use crate::budget::Budget;
use crate::formats::Posed;
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::files::{Contents, Export, File};
use crate::formats::reading::shown;
use crate::prove::solve;

pub const ROOT: &str = "Artist";
const GAME_ID: u32 = 23;

pub fn read_figure(properties: &Value, solution: Option<&Program>) -> Result<Figure> {
    let number = |name, default| match property(properties, name) {
        None => Ok(default),
        Some(value) => (value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()))
            .ok_or_else(|| invalid(format!("`{name}` is {}, not a number", shown(value)))),
    };
    let heading: f64 = number("start_direction", 90.0)?;
    let start = Turtle { at: Point { x: number("x", 200.0)?, y: number("y", 200.0)? }, heading: heading % 360.0 };
    let drawing = solution.and_then(Bytecode::compile).map(|code| code.draw(start));
    match drawing.filter(|drawing| drawing.strokes().next().is_some()) {
        None => Err(unheld("the level has no solution that draws anything, and so no figure; free play has no task")),
        Some(drawing) if drawing.endless_at.is_some() => Err(unheld("the level's solution takes over 10,000 steps")),
        Some(drawing) => Figure::drawn(start, drawing.strokes())
            .map_err(|error| unheld(format!("the level's figure is too large: {}", error.detail))),
    }
}

pub fn export(contents: &Contents, figure: &Figure, budget: &mut Budget) -> Result<Export> {
    let task = contents.task;
    let draws_it = |code: &&Program| Bytecode::compile(code).is_some_and(|code| code.solves(task, GoalRule::End));
    let solution = match contents.code.or(contents.withheld) {
        Some(code) => Some(code).filter(draws_it).cloned(),
        None => budget.capped(WORK_TO_SOLVE, |budget| solve(task, budget)).program,
    };
    let solution = solution.ok_or_else(|| {
        unheld("an Artist level gets its figure from its solution; send `code` that draws the figure").in_field("code")
    })?;
    let mut notes = remarks(task);
    if contents.code.is_none() {
        notes.push("The level holds a solution all the same, since Code.org draws the figure from it.".to_owned());
    }
    let contents = &Contents { code: Some(&solution), withheld: None, ..*contents };
    let blocks = write::blocks(contents, Some(&solution), &mut notes)?;
    let Turtle { at: Point { x, y }, heading } = figure.start;
    let mut properties =
        json!({"skin": "artist", "x": x.to_string(), "y": y.to_string(), "start_direction": heading.to_string()});
    write::add_words_and_limit(contents, task.toolbox.max_blocks, &mut properties);
    let level = write::level(ROOT, GAME_ID, &properties, &blocks.lines(1));
    Ok(Export { files: vec![File::new("task.level", level).with_solution(true)], notes })
}

pub fn pose(task: &Task, solution: &Program) -> Result<Posed> {
    let blocks = write::blocks(&Contents::new(task, Some(solution)), Some(solution), &mut Vec::new())?;
    let toolbox = offered(task, &blocks)?;
    Ok(Posed { task: task.changed(|own| own.toolbox = toolbox)?, rule: GoalRule::Touch })
}

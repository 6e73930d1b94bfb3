//! The core of the worlds of blocks: text, runs, scores and flaws.

#[path = "../common/mod.rs"]
mod common;
mod reference;
mod running;
mod scoring;
mod text;
mod worlds;

use tasksmith::blocks::score::{Assessment, assess};
use tasksmith::blocks::{Bytecode, Domain, Grid, Program, Task, Toolbox};
use tasksmith::budget::Budget;

/// Rows are separated by `/`. A Karel grid is `start => end`, and grids are separated by `|`.
fn task(grids: &str) -> Task {
    let domain = if grids.contains("=>") { Domain::Karel } else { Domain::Maze };
    let grid = |text: &str| {
        let parts: Vec<Vec<&str>> = text.split("=>").map(|part| part.split('/').collect()).collect();
        Grid::parse(&parts[0], parts.get(1).map(Vec::as_slice), domain).unwrap()
    };
    Task::new(domain, grids.split('|').map(grid).collect(), Toolbox::full(domain)).unwrap()
}

fn assessed(task: &Task, code: &str) -> Assessment {
    let program = Program::parse(code, task.domain).unwrap();
    assess(task, &program, &Bytecode::compile(&program).unwrap(), &mut Budget::unlimited()).unwrap()
}

//! Writes the worlds and the program.

use super::{HIDDEN, comments, world};
use crate::blocks::{Domain, Grid, MustMatch, Program, Statement, Task, World};
use crate::formats::error::{Result, unheld};
use crate::formats::files::{Contents, Export, File};
use crate::formats::script::{Dialect, Frame};
use crate::formats::writing::require_domain;

/// CPython compiles no more loops than this inside one another.
const MAX_LOOP_NESTING: usize = 20;

pub fn export(&Contents { task, code, hidden_grids, .. }: &Contents) -> Result<Export> {
    let reason = "Stanford Karel has only beepers, and no goal cell or `RepeatUntil`; export this world as code-org";
    require_domain(task, &[Domain::Karel], reason)?;
    let mut files = Vec::new();
    for (index, grid) in task.grids.iter().enumerate() {
        files
            .extend(worlds(grid, if task.grids.len() == 1 { "task".to_owned() } else { format!("task{}", index + 1) }));
    }
    let first = files[0].name.clone();
    let starter = task
        .starter
        .as_ref()
        .map(|starter| program(task, starter, true, &first).map_err(|error| error.in_field("task.starter")));
    match (code, starter.transpose()?) {
        (Some(code), starter) => {
            let solution = program(task, code, false, &first).map_err(|error| error.in_field("code"))?;
            files.push(File::new("task.py", solution).with_solution(true));
            files.extend(starter.map(|starter| File::new("starter.py", starter)));
        }
        (None, Some(starter)) => files.push(File::new("task.py", starter)),
        (None, None) => files.push(File::new("task.py", program(task, &Program::default(), false, &first)?)),
    }
    files.extend(
        hidden_grids.iter().enumerate().flat_map(|(index, grid)| worlds(grid, format!("{HIDDEN}{}", index + 1))),
    );

    let mut notes = vec![
        "Stanford Karel enforces no toolbox or block limit; task.py states them in comments. \
         A student there can write any Python, and can spell out each step."
            .to_owned(),
    ];
    if task.must_match() != Some(MustMatch::ALL) {
        notes.push(
            "Stanford Karel compares all of an end world, and so fails some programs that `must_match` passes."
                .to_owned(),
        );
    }
    Ok(Export { files, notes })
}

fn worlds(grid: &Grid, name: String) -> impl Iterator<Item = File> {
    let end = grid.end().map(|end| {
        // The package compares the bags too.
        let beepers = |world: &World| world.board.cells().map(|cell| i32::from(world.board.amount(cell))).sum::<i32>();
        let bag = grid.start.bag.map(|bag| bag.saturating_add_signed(beepers(&grid.start) - beepers(end)));
        File::new(format!("{name}_end.w"), world::write(&World { bag, ..end.clone() }))
    });
    std::iter::once(File::new(format!("{name}.w"), world::write(&grid.start))).chain(end)
}

fn program(task: &Task, code: &Program, is_starter: bool, world: &str) -> Result<String> {
    if loop_nesting(&code.0) > MAX_LOOP_NESTING {
        return Err(unheld(format!("Python cannot nest a loop inside {MAX_LOOP_NESTING} other loops")));
    }
    let mut imports = comments::write(task);
    imports.extend(is_starter.then(|| format!("{} change it until it solves the task.", comments::STARTER)));
    imports.push("from stanfordkarel import *".to_owned());
    let launch = vec![format!("if __name__ == \"__main__\":\n    run_karel_program(\"{world}\")")];
    let (stand_ins, given) = (task.toolbox.actions().collect(), task.toolbox.given.clone());
    Ok(Frame { dialect: Dialect::STANFORD, imports, entry: Some("main"), stand_ins, given, launch }.write(code))
}

fn loop_nesting(body: &[Statement]) -> usize {
    let constructs = body.iter().filter_map(Statement::as_construct);
    let depths = constructs
        .flat_map(|own| own.bodies().map(|body| usize::from(own.head.block().is_loop()) + loop_nesting(body)));
    depths.max().unwrap_or(0)
}

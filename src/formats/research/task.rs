//! One line of a research data set.

use itertools::Itertools;
use serde_json::{Value, json};

use super::program::{self, block_name, read_block};
use super::{DOMAINS, additions, grid};
use crate::blocks::bytecode::Test;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Action, Block, Bytecode, Domain, GoalRule, Grid, Observer, Program, Setup, Task, Toolbox, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::files::check_cells;
use crate::formats::reading::{number, shown, widened};

/// Where the research emulator gives up.
const MAX_TICKS: usize = 1000;

fn kind(domain: Domain) -> &'static str {
    if domain == Domain::Maze { "hoc" } else { "karel" }
}

pub fn write(task: &Task, code: Option<&Program>, notes: &mut Vec<String>) -> Value {
    let toolbox = &task.toolbox;
    let mut written = json!({
        "task_type": kind(task.domain),
        "num_examples": task.grids.len(),
        // The format always has a limit, and no program passes this one.
        "num_blocks_allowed": toolbox.max_blocks.unwrap_or(MAX_BLOCKS),
        "type_blocks_allowed": Vec::from_iter(toolbox.blocks.iter().copied().map(block_name)).join(","),
        "examples": Vec::from_iter(task.grids.iter().map(grid::write)),
    });
    additions::write(task, &mut written, notes);
    if code.and_then(Bytecode::compile).is_some_and(|code| task.grids.iter().any(|grid| steps(&code, grid) > MAX_TICKS))
    {
        notes.push(format!("The program runs for over {MAX_TICKS} steps, where the research emulator gives up."));
    }
    json!({"program_type": kind(task.domain), "program_json": code.map(program::write), "task": written})
}

fn steps(code: &Bytecode, grid: &Grid) -> usize {
    struct Counter(usize);
    impl Observer for Counter {
        fn acted(&mut self, _block: usize, _action: Action, _world: &World) {
            self.0 += 1;
        }
        fn branched(&mut self, _block: usize, _test: Test, _taken: bool, _world: &World) {
            self.0 += 1;
        }
    }
    let mut counter = Counter(0);
    code.run(grid, GoalRule::End, &mut counter);
    counter.0
}

/// Reads a whole line, or its `task` alone.
pub fn read(line: &Value, notes: &mut Vec<String>) -> Result<(Task, Option<Program>)> {
    let task = if line.get("examples").is_some() { line } else { &line["task"] };
    let examples = task["examples"].as_array().ok_or_else(|| {
        invalid(
            "the line has no `task` with `examples`; to get a grid for a program, send it to /synthesize as the sketch",
        )
    })?;
    if !(1..=MAX_GRIDS).contains(&examples.len()) {
        return Err(unheld(format!("the task has {} examples; Tasksmith holds 1 to {MAX_GRIDS}", examples.len())));
    }
    let named = task.get("task_type").unwrap_or(&line["program_type"]);
    let is_named = |domain: &Domain| named.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case(kind(*domain)));
    let domain = DOMAINS.into_iter().find(is_named);
    let domain = domain.ok_or_else(|| invalid(format!("`task_type` must be hoc or karel, not {}", shown(named))))?;

    let code = Some(&line["program_json"]).filter(|code| !code.is_null()).map(|code| program::read(code, domain));
    let code = code.transpose().map_err(|error| error.at("program_json"))?;
    let graded = additions::must_match(task)?;
    let grids = examples.iter().enumerate().map(|(index, example)| {
        grid::read(example, domain, graded, notes).map_err(|error| error.at(format!("examples[{index}]")))
    });
    let grids: Vec<Grid> = grids.try_collect()?;
    check_cells(&grids)?;
    let mut setup = Setup::new(domain, grids, read_toolbox(task, domain, code.as_ref(), notes)?);
    additions::read(task, &mut setup)?;
    Ok((setup.check()?, code))
}

fn read_toolbox(task: &Value, domain: Domain, code: Option<&Program>, notes: &mut Vec<String>) -> Result<Toolbox> {
    let blocks: Vec<Block> = match &task["type_blocks_allowed"] {
        Value::Null => domain.default_blocks().collect(),
        Value::String(names) => {
            let names = names.split(',').filter(|name| !name.trim().is_empty()).map(read_block);
            names
                .process_results(|blocks| blocks.unique().collect())
                .map_err(|error| error.at("type_blocks_allowed"))?
        }
        other => return Err(invalid(format!("`type_blocks_allowed` is {}, not names joined by commas", shown(other)))),
    };
    // The published data sets list the blocks of both domains for every task, and mean each domain's usual ones.
    let lists_both = blocks.iter().any(|block| !domain.known_blocks().contains(block));
    let (blocks, foreign): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|block| !lists_both || domain.default_blocks().contains(block));
    if lists_both {
        let foreign = foreign.iter().sorted().join(", ");
        notes.push(format!("The toolbox leaves out what the {} domain lacks: {foreign}.", domain.name()));
    }
    let conditions = code.into_iter().fold(Toolbox::full(domain), widened).conditions;
    let limit = match &task["num_blocks_allowed"] {
        Value::Null => MAX_BLOCKS,
        limit => {
            number(limit).ok_or_else(|| invalid(format!("`num_blocks_allowed` is {}, not a count", shown(limit))))?
        }
    };
    Ok(Toolbox::new(blocks, conditions, Some(limit).filter(|&limit| limit < MAX_BLOCKS)))
}

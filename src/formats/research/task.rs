//! One line of a research data set. Places are `row:col`, and row 0 is at the bottom.

use serde_json::{Value, json};

use super::program::{self, block_name, condition_name, read_condition};
use crate::blocks::bytecode::Test;
use crate::blocks::error::quoted;
const MAX_MARKERS: u8 = 99;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{
    Action, Block, Board, Bytecode, Cell, Direction, Domain, GoalRule, Grid, Observer, Pose, Program, Target, Task,
    Toolbox, World,
};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::listed;
use crate::formats::reading::{number, shown, walled_board};

/// Our own key, since the format lists no conditions.
const CONDITIONS_KEY: &str = "conditions_allowed";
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
        "examples": Vec::from_iter(task.grids.iter().map(write_example)),
    });
    if !toolbox.conditions.iter().copied().eq(task.domain.default_conditions()) {
        written[CONDITIONS_KEY] = Vec::from_iter(toolbox.conditions.iter().copied().map(condition_name)).into();
        notes.push(format!("The research code does not restrict conditions; it will ignore `{CONDITIONS_KEY}`."));
    }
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

fn write_example(grid: &Grid) -> Value {
    let start = grid.start.avatar;
    let (before, after) = match &grid.target {
        Target::Cleared => unimplemented!(),
        Target::End(end, _) => (
            write_board(&grid.start.board, start.cell, Some(start.facing)),
            write_board(&end.board, end.avatar.cell, Some(end.avatar.facing)),
        ),
        // `boolGoal` looks for a marker.
        Target::Goal(goal) => {
            let mut board = grid.start.board.clone();
            board.set_markers(*goal, 1);
            (write_board(&board, start.cell, Some(start.facing)), write_board(&board, *goal, None))
        }
    };
    json!({"inpgrid_json": before, "outgrid_json": after})
}

fn place(board: &Board, cell: Cell) -> String {
    format!("{}:{}", board.rows() - 1 - cell.row(), cell.col())
}

fn write_board(board: &Board, hero: Cell, facing: Option<Direction>) -> Value {
    let walls = board.cells().filter(|&cell| !board.is_free(cell)).map(|cell| place(board, cell));
    let marked = board.cells().filter(|&cell| board.markers(cell) > 0);
    let markers = marked.map(|cell| format!("{}:{}", place(board, cell), board.markers(cell)));
    json!({
        "rows": board.rows(),
        "cols": board.cols(),
        "crashed": false,
        "blocked": Vec::from_iter(walls).join(" "),
        "markers": Vec::from_iter(markers).join(" "),
        "hero": format!("{}:{}", place(board, hero), facing.map_or("any", Direction::name)),
    })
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
    let domain = Domain::ALL.into_iter().find(is_named);
    let domain = domain.ok_or_else(|| invalid(format!("`task_type` must be hoc or karel, not {}", shown(named))))?;

    let code = Some(&line["program_json"]).filter(|code| !code.is_null()).map(|code| program::read(code, domain));
    let code = code.transpose().map_err(|error| error.at("program_json"))?;
    let grids = examples.iter().enumerate().map(|(index, example)| {
        read_example(example, domain, notes).map_err(|error| error.at(format!("examples[{index}]")))
    });
    let grids = grids.collect::<Result<_>>()?;
    Ok((Task::new(domain, grids, read_toolbox(task, domain, code.as_ref(), notes)?)?, code))
}

fn read_toolbox(task: &Value, domain: Domain, code: Option<&Program>, notes: &mut Vec<String>) -> Result<Toolbox> {
    let mut blocks: Vec<Block> = Vec::new();
    match &task["type_blocks_allowed"] {
        Value::Null => blocks.extend(domain.default_blocks()),
        Value::String(names) => {
            for name in names.split(',').filter(|name| !name.trim().is_empty()) {
                let block = domain.block(name).or_else(|error| {
                    Domain::ALL.iter().find_map(|other| other.block(name).ok()).ok_or_else(|| unheld(error.detail))
                });
                blocks.push(block.map_err(|error| error.at("type_blocks_allowed"))?);
            }
        }
        other => return Err(invalid(format!("`type_blocks_allowed` is {}, not names joined by commas", shown(other)))),
    }
    // The published data sets list the blocks of both domains for every task.
    let (blocks, foreign): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|&&block| domain.default_blocks().any(|own| own == block));
    if !foreign.is_empty() {
        let foreign = listed(Toolbox::new(foreign, [], None).blocks);
        notes.push(format!("The toolbox leaves out what the {} domain lacks: {foreign}.", domain.name()));
    }
    let used = code.iter().flat_map(|code| code.each_construct()).filter_map(|construct| construct.head.condition());
    let conditions: Vec<_> = match task[CONDITIONS_KEY].as_array() {
        Some(names) => names.iter().map(|name| read_condition(name, domain)).collect::<Result<_>>()?,
        None => domain.default_conditions().chain(used).collect(),
    };
    let limit = match &task["num_blocks_allowed"] {
        Value::Null => MAX_BLOCKS,
        limit => {
            number(limit).ok_or_else(|| invalid(format!("`num_blocks_allowed` is {}, not a count", shown(limit))))?
        }
    };
    Ok(Toolbox::new(blocks, conditions, Some(limit).filter(|&limit| limit < MAX_BLOCKS)))
}

fn read_example(example: &Value, domain: Domain, notes: &mut Vec<String>) -> Result<Grid> {
    let side = |key| read_board(&example[key]).map_err(|error| error.at(key));
    let ((mut board, cell, facing), (end_board, end, end_facing)) = (side("inpgrid_json")?, side("outgrid_json")?);
    let pose = |cell, facing: Option<Direction>, key| {
        let detail = format!("the hero of {key} faces `any`, but a {} task needs a direction there", domain.name());
        facing.map(|facing| Pose { cell, facing }).ok_or_else(|| unheld(detail))
    };
    let avatar = pose(cell, facing, "inpgrid_json")?;
    let target = match domain {
        Domain::Karel => {
            let end = World::new(end_board, pose(end, end_facing, "outgrid_json")?);
            Target::End(end, crate::blocks::MustMatch::ALL)
        }
        _ => {
            if (end_board.rows(), end_board.cols()) != (board.rows(), board.cols()) {
                return Err(invalid("inpgrid_json and outgrid_json differ in size"));
            }
            if let Some(stray) = board.cells().find(|&cell| cell != end && board.markers(cell) > 0) {
                let (stray, goal) = (place(&board, stray), place(&board, end));
                return Err(unheld(format!("the marker at {stray} would be a second goal beside {goal}; remove it")));
            }
            if board.is_free(end) {
                board.set_free(end);
            }
            notes.extend(end_facing.map(|facing| {
                format!("The file has the hero end facing {}; a maze's goal takes any direction.", facing.name())
            }));
            Target::Goal(end)
        }
    };
    Grid::new(World { bag: None, board, avatar }, target).map_err(|error| invalid(error.detail))
}

fn read_board(saved: &Value) -> Result<(Board, Cell, Option<Direction>)> {
    let size = |key| number(&saved[key]).ok_or_else(|| invalid(format!("`{key}` must be a whole number")));
    let entries =
        |key| saved[key].as_str().map(str::split_whitespace).ok_or_else(|| invalid(format!("`{key}` must be text")));
    let mut board = walled_board(size("rows")?, size("cols")?)?;
    if saved["crashed"] == true {
        return Err(unheld("a task cannot hold a grid that has `crashed`"));
    }
    board.cells().for_each(|cell| board.set_free(cell));
    for entry in entries("blocked")? {
        board.set_wall(read_entry(&board, entry)?.0);
    }
    for entry in entries("markers")? {
        let (cell, count) = read_entry(&board, entry)?;
        match count.parse::<u32>().map(u8::try_from) {
            Ok(Ok(count @ ..=MAX_MARKERS)) if board.is_free(cell) => board.set_markers(cell, count),
            Ok(_) => {
                let detail =
                    format!("markers must lie on a free cell, at most {MAX_MARKERS} of them; mend {}", quoted(entry));
                return Err(unheld(detail));
            }
            Err(_) => return Err(invalid(format!("the markers {} must be row:col:count", quoted(entry)))),
        }
    }
    let hero = saved["hero"].as_str().unwrap_or_default().trim();
    let (cell, word) = read_entry(&board, hero).map_err(|error| error.at("hero"))?;
    let facing = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word));
    if facing.is_none() && !word.eq_ignore_ascii_case("any") {
        return Err(invalid(format!("the hero {} must face north, east, south, west or any", quoted(hero))));
    }
    Ok((board, cell, facing))
}

/// Splits `row:col:rest`.
fn read_entry<'a>(board: &Board, entry: &'a str) -> Result<(Cell, &'a str)> {
    let mut parts = entry.splitn(3, ':');
    let mut below = |limit| parts.next()?.parse::<usize>().ok().filter(|&index| index < limit);
    let (rows, cols) = (board.rows(), board.cols());
    let (row, col) = below(rows)
        .zip(below(cols))
        .ok_or_else(|| invalid(format!("{} is not a row:col inside the {rows}×{cols} grid", quoted(entry))))?;
    Ok((Cell::new(rows - 1 - row, col), parts.next().unwrap_or_default()))
}

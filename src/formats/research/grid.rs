//! One example of a task. Places are `row:col`, and row 0 is at the bottom.

use serde_json::{Value, json};

use crate::blocks::error::quoted;
use crate::blocks::things::MAX_AMOUNT;
use crate::blocks::{Board, Cell, Direction, Domain, Grid, MustMatch, Pile, Pose, Target, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{number, walled_board};

pub fn write(grid: &Grid) -> Value {
    let start = grid.start.avatar;
    let mut board = grid.start.board.clone();
    // `boolGoal` looks for a marker.
    grid.goal().into_iter().for_each(|goal| board.set_pile(goal, Pile::of(1)));
    let before = write_board(&board, start.cell, Some(start.facing));
    let after = match grid.end() {
        Some(end) => write_board(&end.board, end.avatar.cell, Some(end.avatar.facing)),
        None => write_board(&board, grid.goal().unwrap_or(start.cell), None),
    };
    json!({"inpgrid_json": before, "outgrid_json": after})
}

fn place(board: &Board, cell: Cell) -> String {
    format!("{}:{}", board.rows() - 1 - cell.row(), cell.col())
}

fn write_board(board: &Board, hero: Cell, facing: Option<Direction>) -> Value {
    let walls = board.cells().filter(|&cell| !board.is_free(cell)).map(|cell| place(board, cell));
    let marked = board.cells().filter(|&cell| board.amount(cell) > 0);
    let markers = marked.map(|cell| format!("{}:{}", place(board, cell), board.amount(cell)));
    json!({
        "rows": board.rows(),
        "cols": board.cols(),
        "crashed": false,
        "blocked": Vec::from_iter(walls).join(" "),
        "markers": Vec::from_iter(markers).join(" "),
        "hero": format!("{}:{}", place(board, hero), facing.map_or("any", Direction::name)),
    })
}

pub fn read(example: &Value, domain: Domain, graded: MustMatch, notes: &mut Vec<String>) -> Result<Grid> {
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
            Target::End(end, graded)
        }
        _ => {
            if (end_board.rows(), end_board.cols()) != (board.rows(), board.cols()) {
                return Err(invalid("inpgrid_json and outgrid_json differ in size"));
            }
            if let Some(stray) = board.cells().find(|&cell| cell != end && board.amount(cell) > 0) {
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
    Grid::new(World::new(board, avatar), target).map_err(|error| invalid(error.detail))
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
        match count.parse::<u32>().map(i16::try_from) {
            Ok(Ok(count @ ..=MAX_AMOUNT)) if board.is_free(cell) => board.set_pile(cell, Pile::of(count)),
            Ok(_) => {
                let detail =
                    format!("markers must lie on a free cell, at most {MAX_AMOUNT} of them; mend {}", quoted(entry));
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

//! The maze map of Blockly Games, which Code.org inherited: rows of numbers, top row first.

use serde_json::Value;

use super::error::{Result, invalid, unheld};
use super::reading::{number, shown, walled_board};
use crate::blocks::{Cell, Direction, Grid, Pose, Target, Task, World};

const WALL: usize = 0;
const OPEN: usize = 1;
const START: usize = 2;
const FINISH: usize = 3;
const OBSTACLE: usize = 4;
const START_AND_FINISH: usize = 5;

pub type Map = Vec<Vec<usize>>;

pub fn only_grid<'a>(task: &'a Task, platform: &str) -> Result<&'a Grid> {
    match task.grids.as_slice() {
        [grid] => Ok(grid),
        grids => {
            let detail = format!("a {platform} level holds one grid, not {}; use the research format", grids.len());
            Err(unheld(detail).in_field("task.grids"))
        }
    }
}

pub fn write(grid: &Grid) -> Map {
    let board = &grid.start.board;
    let tile = |cell| match cell {
        _ if cell == grid.start.avatar.cell => START,
        _ if Some(cell) == grid.goal() => FINISH,
        _ if board.is_free(cell) => OPEN,
        _ => WALL,
    };
    (0..board.rows()).map(|row| (0..board.cols()).map(|col| tile(Cell::new(row, col))).collect()).collect()
}

/// The map after a quarter turn clockwise.
pub fn turned(map: &Map) -> Map {
    (0..map[0].len()).map(|col| map.iter().rev().map(|row| row[col]).collect()).collect()
}

/// Reads a map whose tiles are numbers, or Code.org's `{"tileType": 1}`.
pub fn read(map: &Value, facing: Direction, notes: &mut Vec<String>) -> Result<Grid> {
    let rows: Option<Vec<_>> = map.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let rows = rows.ok_or_else(|| invalid("a map is a list of rows of tiles, such as [[2,1,3]]"))?;
    let mut board = walled_board(rows.len(), rows.first().map_or(0, |row| row.len()))?;
    if let Some(row) = rows.iter().position(|row| row.len() != board.cols()) {
        return Err(invalid(format!("row {row} has {} tiles but row 0 has {}", rows[row].len(), board.cols())));
    }
    let (mut start, mut finish, mut obstacles) = (None, None, 0);
    for cell in board.cells() {
        let value = &rows[cell.row()][cell.col()];
        let place = || format!("row {}, column {}", cell.row(), cell.col());
        if ["value", "range"].iter().any(|key| value[key].as_i64().is_some_and(|dirt| dirt != 0)) {
            return Err(unheld(
                "a maze cannot hold this pile or hole of dirt, and Karel cannot hold the level either: \
                 it needs an end position as well as markers, and Code.org asks for one or the other",
            )
            .at(place()));
        }
        match number(value.get("tileType").unwrap_or(value)) {
            Some(WALL) => continue,
            Some(OBSTACLE) => {
                obstacles += 1;
                continue;
            }
            Some(OPEN) => {}
            Some(START) if start.is_none() => start = Some(cell),
            Some(FINISH) if finish.is_none() => finish = Some(cell),
            Some(START) => return Err(invalid("this is a second start (2); keep one").at(place())),
            Some(FINISH) => return Err(unheld("this is a second finish (3); a maze has one goal").at(place())),
            Some(START_AND_FINISH) => {
                return Err(unheld("tile 5 is both start and finish; a maze needs them apart").at(place()));
            }
            _ => {
                let detail = format!("{} is not a tile; use 0 wall, 1 open, 2 start or 3 finish", shown(value));
                return Err(invalid(detail).at(place()));
            }
        }
        board.set_free(cell);
    }
    if obstacles > 0 {
        notes.push("Obstacles became walls, which stop the avatar in the same way.".to_owned());
    }
    let cell = start.ok_or_else(|| invalid("the map has no start; make one tile a 2"))?;
    let goal = finish.ok_or_else(|| unheld("the map has no finish tile (3), and a maze needs a goal"))?;
    Ok(Grid::new(World { bag: None, board, avatar: Pose { cell, facing } }, Target::Goal(goal))?)
}

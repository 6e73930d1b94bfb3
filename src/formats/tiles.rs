//! The map of Blockly Games, which Code.org inherited: rows of numbers, top row first.

use serde_json::Value;

use super::error::{Result, invalid, unheld};
use super::reading::{number, shown, walled_board};
use crate::blocks::worlds::Aim;
use crate::blocks::{Cell, Direction, Domain, Grid, Pose, Target, World};

const WALL: usize = 0;
pub const OPEN: usize = 1;
const START: usize = 2;
const FINISH: usize = 3;
const OBSTACLE: usize = 4;
const START_AND_FINISH: usize = 5;

pub type Map = Vec<Vec<usize>>;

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

pub fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.row(), cell.col())
}

/// Reads a map whose tiles are numbers, or Code.org's `{"tileType": 1}`, as a grid with nothing on its cells.
pub fn read(map: &Value, facing: Direction, domain: Domain, notes: &mut Vec<String>) -> Result<Grid> {
    let rows: Option<Vec<_>> = map.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let rows = rows.ok_or_else(|| invalid("a map is a list of rows of tiles, such as [[2,1,3]]"))?;
    let mut board = walled_board(rows.len(), rows.first().map_or(0, |row| row.len()))?;
    if let Some(row) = rows.iter().position(|row| row.len() != board.cols()) {
        return Err(invalid(format!("row {row} has {} tiles but row 0 has {}", rows[row].len(), board.cols())));
    }
    let has_goals = domain.rules().has_goals();
    let (mut start, mut finish, mut has_obstacles) = (None, None, false);
    for cell in board.cells() {
        let value = &rows[cell.row()][cell.col()];
        let fault = match number(value.get("tileType").unwrap_or(value)) {
            Some(tile @ (WALL | OBSTACLE)) => {
                has_obstacles |= tile == OBSTACLE;
                continue;
            }
            Some(OPEN) => None,
            Some(FINISH) if !has_goals => None,
            Some(START_AND_FINISH) if has_goals => {
                Some(unheld("tile 5 is both start and finish; a task needs them apart"))
            }
            Some(START | START_AND_FINISH) => {
                start.replace(cell).map(|_| invalid("this is a second start (2); keep one"))
            }
            Some(FINISH) => finish.replace(cell).map(|_| unheld("this is a second finish (3); a task has one goal")),
            _ => Some(invalid(format!("{} is not a tile; use 0 wall, 1 open, 2 start or 3 finish", shown(value)))),
        };
        if let Some(fault) = fault {
            return Err(fault.at(place(cell)));
        }
        board.set_free(cell);
    }
    if has_obstacles {
        notes.push("Obstacles became walls, which stop the avatar in the same way.".to_owned());
    }
    let cell = start.ok_or_else(|| invalid("the map has no start; make one tile a 2"))?;
    if finish.is_none() && domain.rules().aim == Aim::Goal {
        return Err(unheld("the map has no finish tile (3), and a maze needs a goal"));
    }
    Ok(Grid::new(World::new(board, Pose { cell, facing }), finish.map_or(Target::Cleared, Target::Goal))?)
}

//! A level has one map, whose variable cells make every combination. A task has each combination as a grid.

use itertools::Itertools;
use serde_json::{Value, json};

use super::skins::{Skin, ordered};
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Cell, Domain, Grid};
use crate::formats::error::{Result, unheld};
use crate::formats::files::check_cells;
use crate::formats::tiles::{self, place};

/// The grids of a map, given its walls, start and goal.
pub fn expand(skin: &Skin, bare: Grid, map: &Value) -> Result<Vec<Grid>> {
    let mut first = bare.clone();
    let mut variable = Vec::new();
    for cell in bare.start.board.free_cells() {
        let piles = skin.piles(&map[cell.row()][cell.col()]).map_err(|error| error.at(place(cell)))?;
        first.start.board.set_pile(cell, piles[0]);
        if piles.len() > 1 {
            variable.push(Vec::from_iter(piles.into_iter().map(|pile| (cell, pile))));
        }
    }
    let count = variable.iter().fold(1, |count: usize, piles| count.saturating_mul(piles.len()));
    if count > MAX_GRIDS {
        let cells = variable.len();
        return Err(unheld(format!(
            "the {cells} variable cells make over {MAX_GRIDS} grids, which is all that a task holds"
        )));
    }
    check_cells(std::iter::repeat_n(&first, count))?;
    let grid = |choices: Vec<_>| {
        let mut grid = first.clone();
        choices.into_iter().for_each(|(cell, pile)| grid.start.board.set_pile(cell, pile));
        grid
    };
    Ok(variable.into_iter().multi_cartesian_product().map(grid).collect())
}

/// A level's map.
pub struct Map {
    /// Its `serialized_maze`.
    pub cells: String,
    /// Every combination of its variable cells.
    pub grids: Vec<Grid>,
    /// Why some grid that it was made of is not among them.
    pub loss: Option<String>,
}

impl Map {
    /// The map whose cells come closest to holding all that they hold in any of these grids.
    pub fn nearest(skin: &Skin, grids: &[Grid]) -> Result<Self> {
        let (first, tiles) = (&grids[0], tiles::write(&grids[0]));
        if grids.iter().any(|grid| grid.start.avatar != first.start.avatar || tiles::write(grid) != tiles) {
            return Err(unheld("the walls, the start or the goal differ between grids").in_field("task.grids"));
        }
        let mut loss = None;
        let mut saved = |cell: Cell| {
            let piles = ordered(grids.iter().map(|grid| grid.start.board.pile(cell)));
            let mut saved = json!({"tileType": tiles[cell.row()][cell.col()]});
            for (key, value) in (skin.write)(&piles).as_object().into_iter().flatten() {
                saved[key] = value.clone();
            }
            let held = skin.piles(&saved)?;
            if loss.is_none() && !piles.iter().all(|pile| held.contains(pile)) {
                loss = Some(if skin.domain == Domain::Harvester && cell == first.start.avatar.cell {
                    "Code.org has no crop under the start".to_owned()
                } else {
                    format!("Code.org has no cell for all that lies at {}", place(cell))
                });
            }
            Ok(saved)
        };
        let row = |row: usize| (0..tiles[0].len()).map(|col| saved(Cell::new(row, col))).collect::<Result<Value>>();
        let cells = (0..tiles.len()).map(row).collect::<Result<Value>>()?;
        let grids = expand(skin, first.clone(), &cells).map_err(|error| error.in_field("task.grids"))?;
        Ok(Self { cells: cells.to_string(), grids, loss })
    }
}

//! A level has one map, whose variable cells make every combination. A task has each combination as a grid.

use itertools::Itertools;
use serde_json::{Value, json};

use super::skins::{Skin, ordered};
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Cell, Domain, Grid};
use crate::formats::error::{Result, unheld};
use crate::formats::files::check_cells;
use crate::formats::tiles::{self, place};

/// The grids of a map, given its grid with nothing on it.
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

/// The one map that makes exactly these grids.
pub fn merge(skin: &Skin, grids: &[Grid]) -> Result<Value> {
    let tiles = tiles::write(&grids[0]);
    let mismatch = || unheld("the grids are not the combinations of one map's variable cells");
    if grids.iter().any(|grid| grid.start.avatar != grids[0].start.avatar || tiles::write(grid) != tiles) {
        return Err(mismatch());
    }
    let mut combinations: usize = 1;
    let mut saved = |cell: Cell| {
        let piles = ordered(grids.iter().map(|grid| grid.start.board.pile(cell)));
        let mut saved = json!({"tileType": tiles[cell.row()][cell.col()]});
        for (key, value) in (skin.write)(&piles).as_object().into_iter().flatten() {
            saved[key] = value.clone();
        }
        combinations = combinations.saturating_mul(piles.len());
        if skin.piles(&saved)? != piles {
            let detail = match skin.domain {
                Domain::Harvester => "Code.org has no crop under the start; try another seed, or move the start",
                _ => "Code.org cannot hold this amount, since the bee's 98 and 99 mean other things there",
            };
            return Err(unheld(detail).at(place(cell)));
        }
        Ok(saved)
    };
    let row = |row: usize| (0..tiles[0].len()).map(|col| saved(Cell::new(row, col))).collect::<Result<Value>>();
    let map = (0..tiles.len()).map(row).collect::<Result<Value>>()?;
    if combinations == grids.iter().unique().count() { Ok(map) } else { Err(mismatch()) }
}

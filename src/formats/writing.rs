//! What the exporters share.

use super::error::{Result, unheld};
use crate::blocks::{Domain, Task};

pub fn require_domain(task: &Task, domains: &[Domain], reason: &str) -> Result<()> {
    if domains.contains(&task.domain) { Ok(()) } else { Err(unheld(reason).in_field("task.domain")) }
}

pub fn refuse_thin_walls(task: &Task, platform: &str) -> Result<()> {
    for (index, grid) in task.grids.iter().enumerate() {
        let board = &grid.start.board;
        if board.thin_walls().any(|(cell, side)| board.is_free(cell) && board.is_free(cell.towards(side))) {
            let detail = format!("{platform} has no thin walls; a wall there fills a whole cell");
            return Err(unheld(detail).in_field(format!("task.grids[{index}].walls")));
        }
    }
    Ok(())
}

pub fn refuse_given(task: &Task, platform: &str) -> Result<()> {
    let detail = || format!("{platform} has no functions; leave out `given`, or choose another format");
    if task.toolbox.given.is_empty() { Ok(()) } else { Err(unheld(detail()).in_field("task.given")) }
}

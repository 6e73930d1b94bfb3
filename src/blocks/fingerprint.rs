//! An identity for tasks that a student would call the same.

use super::grid::{Direction, Grid};
use super::route::Route;
use super::task::Task;

/// Covers the routes and their marker changes. Ignores decoys, rotation, mirroring, shifts and the order of grids.
pub fn fingerprint(task: &Task, routes: &[Route]) -> u64 {
    let mut shapes: Vec<Vec<u8>> = (task.grids.iter().zip(routes))
        .map(|(grid, route)| shape(grid, route, false).min(shape(grid, route, true)))
        .collect();
    shapes.sort_unstable();
    xxhash_rust::xxh3::xxh3_64(&shapes.concat())
}

/// For each cell of the route, its marker change and the bend towards the next cell.
fn shape(grid: &Grid, route: &Route, mirrored: bool) -> Vec<u8> {
    const END_OF_ROUTE: u8 = 4;
    let mut shape = Vec::with_capacity(2 * route.cells.len());
    let mut heading = None;
    for (index, &cell) in route.cells.iter().enumerate() {
        let next = route.cells.get(index + 1);
        let direction = Direction::ALL.into_iter().find(|&direction| Some(&cell.towards(direction)) == next);
        let bend = direction.map_or(END_OF_ROUTE, |direction| {
            let quarters = direction.quarters_from(heading.unwrap_or(direction)) as u8;
            if mirrored { (4 - quarters) % 4 } else { quarters }
        });
        shape.extend([grid.marker_change(cell) as u8, bend]);
        heading = direction;
    }
    shape
}

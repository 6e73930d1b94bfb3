//! An identity for tasks that a student would call the same.

use super::grid::Grid;
use super::route::Route;
use super::task::Setup;

/// Covers the routes and the work along them. Ignores decoys, rotation, mirroring, shifts and the order of grids.
pub fn fingerprint(task: &Setup, routes: &[Route]) -> u64 {
    if let Some(figure) = &task.figure {
        return figure.fingerprint();
    }
    let mut shapes: Vec<Vec<u8>> = task.grids.iter().zip(routes).map(|(grid, route)| shape(grid, route)).collect();
    shapes.sort_unstable();
    xxhash_rust::xxh3::xxh3_64(&shapes.concat())
}

/// What one grid adds to the fingerprint.
pub fn shape(grid: &Grid, route: &Route) -> Vec<u8> {
    spelling(grid, route, false).min(spelling(grid, route, true))
}

/// For each cell of the route, what it gains, its kind, and the bend towards the next cell.
fn spelling(grid: &Grid, route: &Route, mirrored: bool) -> Vec<u8> {
    const END_OF_ROUTE: u8 = 4;
    let mut shape = Vec::with_capacity(2 * route.cells.len());
    let mut heading = None;
    for (index, &cell) in route.cells.iter().enumerate() {
        let direction = route.cells.get(index + 1).and_then(|&next| cell.direction_to(next));
        let bend = direction.map_or(END_OF_ROUTE, |direction| {
            let quarters = direction.quarters_from(heading.unwrap_or(direction)) as u8;
            if mirrored { (4 - quarters) % 4 } else { quarters }
        });
        shape.extend([grid.wanted_change(cell) as u8, bend | grid.start.board.pile(cell).kind << 3]);
        heading = direction;
    }
    shape
}

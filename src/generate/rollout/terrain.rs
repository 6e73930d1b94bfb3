//! What surrounds a route, and the grid that a finished walk leaves.

use serde::Deserialize;

use super::canvas::{Canvas, FREE, VISITED, WALL};
use super::plan::Plan;
use super::plane::Point;
use super::stage::{Stage, Start};
use super::walk::Ending;
use crate::blocks::worlds::Aim;
use crate::blocks::{Board, GoalRule, Grid, Pose, Target, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    /// Wall on both sides of a path that never forks.
    #[default]
    Corridor,
    /// The same, and it goes on past the end. If the walk ends because its path does, that is at a thin wall.
    OpenCorridor,
    /// A corridor along the edges of a rectangle.
    Ring,
    /// Solid ground below the route, and air above it.
    Ground,
    /// A rectangle with no walls in it.
    Room,
    /// Wall wherever the run has not been or looked, however it winds. A task that is no job and no maze has it.
    Rock,
}

impl Terrain {
    /// Whether cells that lie side by side must follow each other on the way.
    #[inline]
    pub fn is_narrow(self) -> bool {
        matches!(self, Self::Corridor | Self::OpenCorridor | Self::Ring)
    }

    /// Whether every wall that a test finds is an edge of the grid.
    #[inline]
    pub fn is_rectangle(self) -> bool {
        matches!(self, Self::Ring | Self::Room)
    }
}

/// With the route in its middle. `None` if the terrain does not fit, or the solution does not end where the script did.
pub fn grid_of(canvas: &Canvas, start: &Start, ending: &Ending, plan: &Plan, stage: &Stage) -> Option<Grid> {
    let beyond = || (1..=start.cells_beyond).map(|count| ending.at.step(ending.facing, count));
    let (room, bounds) = (&stage.layout.board, beyond().fold(ending.bounds, |bounds, point| bounds.including(point)));
    if bounds.rows() > room.rows() || bounds.cols() > room.cols() {
        return None;
    }
    let (rows, cols) = if stage.crops { (bounds.rows(), bounds.cols()) } else { (room.rows(), room.cols()) };
    let cell_of = bounds.centred_on(rows, cols);
    let is_above_ground = |Point { row, col }: Point| {
        let mut visited = (bounds.first.row..=bounds.last.row).filter(|&row| canvas.has(Point { row, col }, VISITED));
        visited.next_back().is_none_or(|floor| row <= floor)
    };
    let is_air = |point| plan.terrain == Terrain::Room || (plan.terrain == Terrain::Ground && is_above_ground(point));
    let mut board = Board::walled(rows, cols);
    for point in bounds.points().filter(|&point| canvas.has(point, FREE) || (!canvas.has(point, WALL) && is_air(point)))
    {
        board.set_pile(cell_of(point), canvas.contents(point).at_start);
    }
    beyond().filter(|&point| !canvas.has(point, FREE)).for_each(|point| board.set_free(cell_of(point)));
    if beyond().next().is_some_and(|next| canvas.has(next, WALL)) {
        board.add_thin_wall(cell_of(ending.at), ending.facing);
    }
    let start = World { board, avatar: Pose { cell: cell_of(start.at), facing: start.facing }, bag: start.bag };
    let mut grid = Grid { start, target: Target::Goal(cell_of(ending.at)) };
    if stage.aim != Aim::Goal {
        let mut end = grid.start.clone();
        plan.code.run_in(&mut end, &grid, GoalRule::End, &mut ());
        let has_own_world = plan.job.is_some_and(|(job, _)| job.world.is_some());
        (has_own_world || end.avatar.cell == cell_of(ending.at)).then_some(())?;
        let end = World { bag: None, ..end };
        grid.target = if stage.aim == Aim::End { Target::End(end, plan.graded) } else { Target::Cleared };
    }
    Some(grid)
}

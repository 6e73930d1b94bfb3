//! Carves dead ends that make rivals fail, and leave the solution's route and flaws as they are.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::blocks::bytecode::Test;
use crate::blocks::flaws::completes_square;
use crate::blocks::route::Route;
use crate::blocks::{Board, Bytecode, Cell, Direction, GoalRule, Observer, Outcome, Setup, World};
use crate::budget::Stop;
use crate::generate::rollout::{Plan, Stage};
use crate::generate::workshop::Workshop;

/// The work of trying one change.
const TRIAL_WORK: u64 = 160;
/// One cell hardly reads as a choice, and more draw the eye from the route.
const SIDE_PATH_CELLS: usize = 2;
/// The walls that are opened to mislead one rival, and the cells from which a way to a fixed cell is tried.
const MOST_TRIALS: usize = 40;

/// Says whether a changed task is as it should be.
type Accept<'a> = &'a dyn Fn(&Setup) -> bool;

/// A task under repair.
pub struct Carver<'a> {
    pub task: Setup,
    /// Only its unknown cells may change. A job has none, since a dead end would spoil its scene.
    pub layout: Option<&'a Board>,
    solution: &'a Bytecode,
    /// The solution's, before any carving.
    routes: Vec<Route>,
}

impl<'a> Carver<'a> {
    pub fn new(task: Setup, plan: &'a Plan, stage: &'a Stage) -> Self {
        let layout = plan.job.is_none().then_some(&stage.layout.board);
        let routes = layout.map(|_| Route::on_each_grid(&plan.code, &task)).unwrap_or_default();
        Self { task, layout, solution: &plan.code, routes }
    }

    /// Opens a wall that the rival's own tests have found, such that `accept` holds. Says whether it did.
    pub fn mislead(&mut self, rival: &Bytecode, accept: Accept, shop: &mut Workshop) -> Result<bool, Stop> {
        for grid in 0..self.routes.len() {
            let mut walls = FoundWalls(Vec::new());
            rival.run(&self.task.grids[grid], GoalRule::Touch, &mut walls);
            walls.0.shuffle(&mut shop.random);
            for (cell, direction) in walls.0.into_iter().take(MOST_TRIALS) {
                let path = self.straight_path(grid, cell, direction);
                for length in (1..=path.len()).rev() {
                    if self.try_carving(grid, &path[..length], accept, shop)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Brings each grid up to so many dead ends, or one fewer. Those that tests have opened count.
    pub fn add_side_paths(&mut self, count: usize, shop: &mut Workshop) -> Result<(), Stop> {
        for grid in 0..self.routes.len() {
            // A path that leaves from the start or the goal is no choice on the way.
            let (route, board) = (&self.routes[grid].cells, &self.task.grids[grid].start.board);
            let origins = route.iter().skip(1).dropping_back(1).copied();
            let mut openings = origins.cartesian_product(Direction::ALL).collect_vec();
            openings.shuffle(&mut shop.random);
            let is_side_path = |&&(cell, side): &&_| board.step(cell, side).is_some_and(|next| !route.contains(&next));
            let count = shop.random.random_range((count - 1).max(1)..=count) + route.len() / 22;
            let mut wanted = count.saturating_sub(openings.iter().filter(is_side_path).count());
            for (shortest, &(cell, direction)) in [SIDE_PATH_CELLS, 1].into_iter().cartesian_product(&openings) {
                let path = if wanted > 0 { self.straight_path(grid, cell, direction) } else { break };
                wanted -= usize::from(path.len() >= shortest && self.try_carving(grid, &path, &|_| true, shop)?);
            }
        }
        Ok(())
    }

    /// Joins to the maze the free cells that the layout fixes and the route has passed by, each by a shortest way.
    pub fn connect_fixed_cells(&mut self, shop: &mut Workshop) -> Result<(), Stop> {
        let Some(layout) = self.layout else { return Ok(()) };
        for (fixed, grid) in layout.free_cells().cartesian_product(0..self.routes.len()) {
            shop.budget.spend(TRIAL_WORK)?;
            let board = self.task.grids[grid].start.board.clone();
            let from_start = board.distances(self.routes[grid].cells[0]);
            if from_start[fixed.index()] != u16::MAX {
                continue;
            }
            let to_fixed = layout.opened().distances(fixed);
            let nearer = |cell: &Cell| {
                cell.neighbours().into_iter().find(|next| to_fixed[next.index()] < to_fixed[cell.index()])
            };
            let origins = board.free_cells().filter(|cell| from_start[cell.index()] != u16::MAX);
            for origin in origins.sorted_by_key(|cell| to_fixed[cell.index()]).take(MOST_TRIALS) {
                let way =
                    std::iter::successors(Some(origin), nearer).filter(|&cell| !board.is_free(cell)).collect_vec();
                if self.try_carving(grid, &way, &|_| true, shop)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// As much of a straight dead end as fits beside a free cell.
    fn straight_path(&self, grid: usize, from: Cell, direction: Direction) -> Vec<Cell> {
        let (board, is_maze) = (&self.task.grids[grid].start.board, self.task.grids[grid].goal().is_some());
        let may_carve =
            |cell| board.contains(cell) && !board.is_free(cell) && self.layout.is_some_and(|own| own.is_unknown(cell));
        let (mut path, mut cell) = (Vec::new(), from.towards(direction));
        while path.len() < SIDE_PATH_CELLS && may_carve(cell) {
            let touched = cell.neighbours().iter().filter(|&&neighbour| board.is_free(neighbour)).count();
            if is_maze && touched > usize::from(path.is_empty()) {
                break;
            }
            path.push(cell);
            cell = cell.towards(direction);
        }
        path
    }

    /// Frees the cells, and walls them up again unless the solution runs as before and `accept` holds.
    fn try_carving(&mut self, index: usize, cells: &[Cell], accept: Accept, shop: &mut Workshop) -> Result<bool, Stop> {
        shop.budget.spend(TRIAL_WORK)?;
        let (grid, before) = (&mut self.task.grids[index], &self.routes[index]);
        grid.boards_mut().for_each(|board| cells.iter().for_each(|&cell| board.set_free(cell)));
        let is_narrow = grid.goal().is_none() || !cells.iter().any(|&cell| completes_square(&grid.start.board, cell));
        let runs_alike = |now: Route| {
            (now.outcome, &now.cells) == (Outcome::Solved, &before.cells)
                && now.counters.turns >= before.counters.turns
                && now.ignores_test <= before.ignores_test
        };
        let is_accepted = is_narrow && runs_alike(Route::of(self.solution, grid)) && accept(&self.task);
        if !is_accepted {
            self.task.grids[index].boards_mut().for_each(|board| cells.iter().for_each(|&cell| board.set_wall(cell)));
        }
        Ok(is_accepted)
    }
}

/// Where a run's tests found a wall.
struct FoundWalls(Vec<(Cell, Direction)>);

impl Observer for FoundWalls {
    fn branched(&mut self, _: usize, test: Test, taken: bool, World { avatar, .. }: &World) {
        if let Test::Condition(condition) = test
            && let Some(side) = condition.sensor.side(avatar.facing).filter(|_| taken == condition.negated)
            && !self.0.contains(&(avatar.cell, side))
        {
            self.0.push((avatar.cell, side));
        }
    }
}

//! Carves dead ends and rings that make rivals fail, and leave the solution's route and flaws as they are.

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
/// The walls that are opened to mislead one rival, and the corridors that are tried from each of so many origins.
const MOST_TRIALS: usize = 40;
const MOST_ORIGINS: usize = 12;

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

    /// Stops a wall follower with a ring of corridor around the start or the goal, which cuts the wall that it holds on to.
    pub fn enclose(&mut self, accept: Accept, shop: &mut Workshop) -> Result<bool, Stop> {
        let (Some(route), Some(goal)) = (self.routes.first(), self.task.grids[0].goal()) else { return Ok(false) };
        let (start, mut cells) = (route.cells[0], self.task.grids[0].start.board.cells().collect_vec());
        cells.sort_by_cached_key(|cell| cell.distance(start).min(cell.distance(goal)) + shop.random.random_range(0..4));
        let shortest_way = |task: &Setup| task.grids[0].start.board.distances(start)[goal.index()];
        let before = shortest_way(&self.task);
        self.tunnel(0, &cells, &|task| accept(task) && shortest_way(task) == before, shop)
    }

    /// Joins to the maze the free cells that the layout fixes and the route has passed by.
    pub fn connect_fixed_cells(&mut self, shop: &mut Workshop) -> Result<(), Stop> {
        for (fixed, grid) in self.layout.into_iter().flat_map(Board::free_cells).cartesian_product(0..self.routes.len())
        {
            shop.budget.spend(TRIAL_WORK)?;
            let start = self.routes[grid].cells[0];
            let is_joined = |task: &Setup| task.grids[grid].start.board.distances(start)[fixed.index()] != u16::MAX;
            if !is_joined(&self.task) {
                self.tunnel(grid, &fixed.neighbours(), &is_joined, shop)?;
            }
        }
        Ok(())
    }

    /// Carves a corridor through solid rock from one of the origins to another opening, the shortest for which `accept` holds.
    fn tunnel(&mut self, grid: usize, origins: &[Cell], accept: Accept, shop: &mut Workshop) -> Result<bool, Stop> {
        let board = self.task.grids[grid].start.board.clone();
        let (mut rock, mut openings) = (Board::walled(board.rows(), board.cols()), Vec::new());
        for cell in board.cells().filter(|&cell| self.may_carve(grid, cell)).collect_vec() {
            if !cell.neighbours().iter().any(|&next| board.is_free(next)) {
                rock.set_free(cell);
            } else if self.try_carving(grid, &[cell], &|_| true, shop)? {
                self.task.grids[grid].boards_mut().for_each(|board| board.set_wall(cell));
                openings.push(cell);
            }
        }
        for origin in origins.iter().filter(|origin| openings.contains(origin)).take(MOST_ORIGINS) {
            let depth = rock.distances(*origin);
            let nearer = |cell: &Cell| {
                cell.neighbours()
                    .into_iter()
                    .filter(|next| depth[next.index()] < depth[cell.index()])
                    .min_by_key(|next| depth[next.index()])
            };
            let corridors = openings.iter().map(|&end| std::iter::successors(Some(end), nearer).collect_vec());
            for corridor in corridors.filter(|way| way.ends_with(&[*origin])).sorted_by_key(Vec::len).take(MOST_TRIALS)
            {
                if self.try_carving(grid, &corridor, accept, shop)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn may_carve(&self, grid: usize, cell: Cell) -> bool {
        let board = &self.task.grids[grid].start.board;
        board.contains(cell) && !board.is_free(cell) && self.layout.is_some_and(|own| own.is_unknown(cell))
    }

    /// As much of a straight dead end as fits beside a free cell.
    fn straight_path(&self, grid: usize, from: Cell, direction: Direction) -> Vec<Cell> {
        let (board, is_maze) = (&self.task.grids[grid].start.board, self.task.grids[grid].goal().is_some());
        let (mut path, mut cell) = (Vec::new(), from.towards(direction));
        while path.len() < SIDE_PATH_CELLS && self.may_carve(grid, cell) {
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

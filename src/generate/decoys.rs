//! Carves side paths and rings that make rivals fail, and leave the solution's route and flaws as they are.
//!
//! A dead end misleads a rival that tests the wrong thing. Only a ring around the start or the goal stops a wall
//! follower, because it cuts the wall that the follower holds on to.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use crate::blocks::bytecode::Test;
use crate::blocks::flaws::completes_square;
use crate::blocks::route::{FoundPaths, Route};
use crate::blocks::things::MAX_AMOUNT;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Board, Bytecode, Cell, Direction, GoalRule, Grid, Observer, Outcome, Pile, Setup, World};
use crate::budget::{Budget, Stop};

/// The work of one run of a program on a grid.
const RUN_WORK: u64 = 80;
/// One cell hardly reads as a choice, and more draw the eye from the route.
const SIDE_PATH_CELLS: usize = 2;
/// Rings are looked for from this many openings, those nearest to the ends of the route first.
const RING_ORIGINS: usize = 10;
const RINGS_PER_ORIGIN: usize = 24;

/// A task under repair.
pub struct Carver<'a> {
    pub task: &'a mut Setup,
    pub solution: &'a Bytecode,
    /// The solution's routes before any carving.
    pub routes: &'a [Route],
    /// Only its unknown cells may change.
    pub layout: &'a Board,
    pub random: &'a mut Random,
    pub budget: &'a mut Budget,
}

impl Carver<'_> {
    /// Makes a small change that the rival's own tests would notice, such that `accept` holds, where `accept` implies
    /// that the rival is beaten. Says whether it did.
    pub fn mislead(&mut self, rival: &Bytecode, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        self.on_some_grid(|this, grid| this.mislead_on(grid, rival, accept))
    }

    /// The same with a ring of corridor, in a maze.
    pub fn enclose(&mut self, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        Ok(self.is_maze() && self.on_some_grid(|this, grid| this.enclose_on(grid, accept))?)
    }

    /// Joins to the maze the free cells that the layout fixes and the route has passed by.
    pub fn connect_fixed_cells(&mut self) -> Result<(), Stop> {
        for grid in 0..self.task.grids.len() {
            let start = self.routes[grid].cells[0];
            for fixed in self.layout.free_cells() {
                let board = self.task.grids[grid].start.board.clone();
                let distances = board.distances(start);
                let is_reached = |cell: &Cell| distances[cell.index()] != u16::MAX;
                self.budget.spend(2 * RUN_WORK)?;
                let joins = |cell: Cell, _| cell.neighbours().iter().any(is_reached);
                let origins =
                    fixed.neighbours().into_iter().filter(|&cell| !is_reached(&fixed) && self.may_carve(&board, cell));
                let ways = origins.flat_map(|origin| match joins(origin, 1) {
                    true => vec![vec![origin]],
                    false => self.corridors_from(&board, origin, 1, joins),
                });
                for corridor in ways.sorted_by_key(Vec::len) {
                    if self.try_carving(grid, &corridor, &|_| true)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn is_maze(&self) -> bool {
        self.task.grids[0].goal().is_some()
    }

    fn on_some_grid(&mut self, mut change: impl FnMut(&mut Self, usize) -> Result<bool, Stop>) -> Result<bool, Stop> {
        (0..self.task.grids.len())
            .map(|grid| change(self, grid))
            .find(|changed| *changed != Ok(false))
            .unwrap_or(Ok(false))
    }

    /// Brings each grid up to so many dead ends or one fewer, as far as `accept` allows. Those of earlier repairs count.
    pub fn add_side_paths(&mut self, count: usize, accept: &dyn Fn(&Setup) -> bool) -> Result<(), Stop> {
        for grid in 0..self.task.grids.len() {
            // A path that leaves from the start or the goal is no choice on the way.
            let origins = self.routes[grid].cells.iter().skip(1).dropping_back(1);
            let further = origins.len() / 20;
            let mut openings = origins.copied().cartesian_product(Direction::ALL).collect_vec();
            openings.shuffle(self.random);
            let board = &self.task.grids[grid].start.board;
            let is_side_path = |&&(cell, side): &&(Cell, Direction)| {
                board.step(cell, side).is_some_and(|next| !self.routes[grid].cells.contains(&next))
            };
            let count = self.random.random_range((count - 1).max(1)..=count) + further;
            let mut wanted = count.saturating_sub(openings.iter().filter(is_side_path).count());
            for shortest in [SIDE_PATH_CELLS, 1] {
                for &(cell, direction) in &openings {
                    let path = self.straight_path(grid, cell, direction);
                    if wanted > 0 && path.len() >= shortest && self.try_carving(grid, &path, accept)? {
                        wanted -= 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn mislead_on(&mut self, grid: usize, rival: &Bytecode, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        let mut noticed = Noticed::default();
        rival.run(&self.task.grids[grid], GoalRule::Touch, &mut noticed);
        self.budget.spend(2 * RUN_WORK)?;
        noticed.walls.shuffle(self.random);
        for (cell, direction) in noticed.walls.into_iter().take(40) {
            let path = self.straight_path(grid, cell, direction);
            for length in (1..=path.len()).rev() {
                if self.try_carving(grid, &path[..length], accept)? {
                    return Ok(true);
                }
            }
        }
        // Only where an end grid is graded can a thing lie about and stay.
        noticed.bare_cells.retain(|_| self.task.domain.rules().aim == Aim::End);
        noticed.bare_cells.shuffle(self.random);
        for cell in noticed.bare_cells.into_iter().filter(|&cell| self.layout.is_unknown(cell)).take(12) {
            let before = self.task.grids[grid].clone();
            add_marker(&mut self.task.grids[grid], cell);
            if self.is_acceptable(grid, accept)? {
                return Ok(true);
            }
            self.task.grids[grid] = before;
        }
        Ok(false)
    }

    /// Tries corridors that join two openings of the maze, shortest first.
    fn enclose_on(&mut self, grid: usize, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        let board = self.task.grids[grid].start.board.clone();
        let route = &self.routes[grid].cells;
        let distances = board.distances(route[0]);
        // For each opening that the solution would pass by, how far from the start its corridor is.
        let mut openings = [None; Cell::COUNT];
        let mut origins = Vec::new();
        for (cell, joined) in board.cells().filter_map(|cell| Some((cell, sole_free_neighbour(&board, cell)?))) {
            if self.may_carve(&board, cell) && self.keeps_route_with(grid, cell)? {
                let distance = usize::from(distances[joined.index()]);
                openings[cell.index()] = Some(distance);
                let from_an_end = distance.min(distance.abs_diff(route.len()));
                origins.push((from_an_end + self.random.random_range(0..6), cell, distance));
            }
        }
        origins.sort_unstable();
        for &(_, origin, distance) in origins.iter().take(RING_ORIGINS) {
            let rings = self.corridors_from(&board, origin, 2, |cell, length| {
                // A shorter way between the two would be a shortcut.
                openings[cell.index()].is_some_and(|other: usize| other.abs_diff(distance) <= length)
            });
            self.budget.spend(400)?;
            for ring in rings {
                if self.try_carving(grid, &ring, accept)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The shortest corridors from `origin` that touch no free cell until they reach one at which `may_end` holds.
    fn corridors_from(
        &self,
        board: &Board,
        origin: Cell,
        shortest: usize,
        may_end: impl Fn(Cell, usize) -> bool,
    ) -> Vec<Vec<Cell>> {
        let mut came_from = [None; Cell::COUNT];
        came_from[origin.index()] = Some(origin);
        let mut queue = std::collections::VecDeque::from([(origin, 1)]);
        let mut corridors = Vec::new();
        while let Some((cell, length)) = queue.pop_front().filter(|_| corridors.len() < RINGS_PER_ORIGIN) {
            for next in cell.neighbours() {
                if came_from[next.index()].is_some() || !self.may_carve(board, next) {
                    continue;
                }
                came_from[next.index()] = Some(cell);
                if !next.neighbours().iter().any(|&neighbour| board.is_free(neighbour)) {
                    queue.push_back((next, length + 1));
                } else if length >= shortest && may_end(next, length + 1) {
                    corridors.push(
                        std::iter::successors(Some(next), |cell| came_from[cell.index()]).take(length + 1).collect(),
                    );
                }
            }
        }
        corridors
    }

    /// As much of a straight dead end as fits beside a free cell.
    fn straight_path(&self, grid: usize, from: Cell, direction: Direction) -> Vec<Cell> {
        let board = &self.task.grids[grid].start.board;
        let mut path = Vec::new();
        let mut cell = from.towards(direction);
        while path.len() < SIDE_PATH_CELLS && self.may_carve(board, cell) {
            let touched = cell.neighbours().iter().filter(|&&neighbour| board.is_free(neighbour)).count();
            if self.is_maze() && touched > usize::from(path.is_empty()) {
                break;
            }
            path.push(cell);
            cell = cell.towards(direction);
        }
        path
    }

    fn may_carve(&self, board: &Board, cell: Cell) -> bool {
        board.contains(cell) && self.layout.is_unknown(cell) && !board.is_free(cell)
    }

    /// Frees the cells, and walls them up again unless the result is acceptable.
    fn try_carving(&mut self, grid: usize, cells: &[Cell], accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        cells.iter().for_each(|&cell| set_open(&mut self.task.grids[grid], cell, true));
        let board = &self.task.grids[grid].start.board;
        let is_narrow = !self.is_maze() || !cells.iter().any(|&cell| completes_square(board, cell));
        let accepted = is_narrow && self.is_acceptable(grid, accept)?;
        if !accepted {
            cells.iter().for_each(|&cell| set_open(&mut self.task.grids[grid], cell, false));
        }
        Ok(accepted)
    }

    fn is_acceptable(&mut self, grid: usize, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        self.budget.spend(2 * RUN_WORK)?;
        Ok(self.keeps_route(grid) && accept(self.task))
    }

    fn keeps_route_with(&mut self, grid: usize, cell: Cell) -> Result<bool, Stop> {
        self.budget.spend(RUN_WORK)?;
        set_open(&mut self.task.grids[grid], cell, true);
        let kept = self.keeps_route(grid);
        set_open(&mut self.task.grids[grid], cell, false);
        Ok(kept)
    }

    fn keeps_route(&self, grid: usize) -> bool {
        let route = &self.routes[grid];
        let mut follower = Follower {
            at: route.cells[0],
            rest: &route.cells[1..],
            turns: 0,
            found: FoundPaths::default(),
            strayed: false,
            ignored: false,
        };
        self.solution.run(&self.task.grids[grid], GoalRule::End, &mut follower) == Outcome::Solved
            && !follower.strayed
            && follower.turns >= route.counters.turns
            && follower.ignored <= route.ignores_test
    }
}

fn sole_free_neighbour(board: &Board, cell: Cell) -> Option<Cell> {
    let mut free = cell.neighbours().into_iter().filter(|&neighbour| board.is_free(neighbour));
    free.next().filter(|_| free.next().is_none())
}

fn set_open(grid: &mut Grid, cell: Cell, open: bool) {
    grid.boards_mut().for_each(|board| if open { board.set_free(cell) } else { board.set_wall(cell) });
}

/// A marker that is there at the start and must stay.
fn add_marker(grid: &mut Grid, cell: Cell) {
    if grid.boards_mut().all(|board| board.amount(cell) < MAX_AMOUNT) {
        grid.boards_mut().for_each(|board| board.set_pile(cell, Pile::of(board.amount(cell) + 1)));
    }
}

/// Where a run's tests found a wall, or no marker.
#[derive(Default)]
struct Noticed {
    walls: Vec<(Cell, Direction)>,
    bare_cells: Vec<Cell>,
}

impl Observer for Noticed {
    fn branched(&mut self, _: usize, test: Test, taken: bool, world: &World) {
        let Test::Condition(condition) = test else { return };
        let cell = world.avatar.cell;
        match condition.sensor.side(world.avatar.facing) {
            _ if taken != condition.negated => {}
            Some(direction) if !self.walls.contains(&(cell, direction)) => self.walls.push((cell, direction)),
            None if !self.bare_cells.contains(&cell) => self.bare_cells.push(cell),
            _ => {}
        }
    }
}

/// Compares a run with an earlier route.
struct Follower<'a> {
    at: Cell,
    rest: &'a [Cell],
    turns: u16,
    found: FoundPaths,
    strayed: bool,
    ignored: bool,
}

impl Observer for Follower<'_> {
    fn acted(&mut self, _: usize, action: Action, world: &World) {
        self.turns += u16::from(action.is_turn());
        if let Some(direction) = std::mem::replace(&mut self.at, world.avatar.cell).direction_to(self.at) {
            self.strayed |= self.rest.split_off_first() != Some(&self.at);
            self.ignored |= std::mem::take(&mut self.found).ignored_by(direction);
        }
    }

    fn branched(&mut self, _: usize, test: Test, taken: bool, world: &World) {
        self.found.note(test, taken, world);
    }
}

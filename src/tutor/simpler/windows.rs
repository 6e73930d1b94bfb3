//! Grids for an excerpt: pieces of the original's grids, around a stretch of its route.

use itertools::Itertools;

use super::original::Original;
use crate::blocks::{
    Action, Block, Board, Bytecode, Cell, Crash, Direction, GoalRule, Grid, Outcome, Pile, Pose, Program, Sensor,
    Target, World,
};
use crate::budget::{Budget, Stop};
use crate::tutor::trace::Trace;

/// A window starts among the first or the last so many steps of a run.
const STARTS_AT_EACH_END: usize = 30;
/// The most things that are laid out for an excerpt that takes without testing.
const MOST_SUPPLIES: usize = 12;
/// The work of running a short program on a board, and of cutting windows for each cell of a stretch.
const RUN_WORK: u64 = 100;

/// A grid that the excerpt solves, with its run.
pub struct Window {
    pub grid: Grid,
    pub trace: Trace,
}

/// What lies around the stretch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Surroundings {
    /// Only wall.
    Corridor,
    /// The first cell of each side path.
    Forks,
    /// All that the original has in the stretch's rows and columns.
    AsTheyAre,
    /// The same, and a free cell after the last, which ends a loop that climbs or follows a trail.
    OpenEnd,
    /// The same, and wall on the rest of the route.
    ClosedEnd,
}

/// The excerpt follows the original's route in each. No two have the same run and surroundings.
pub fn windows(
    original: &Original,
    excerpt: &Program,
    most_moves: usize,
    budget: &mut Budget,
) -> Result<Vec<Window>, Stop> {
    let Some(code) = Bytecode::compile(excerpt) else { return Ok(Vec::new()) };
    let mut windows = Vec::new();
    for (grid, whole) in original.task.grids.iter().zip(&original.traces) {
        let cutter = Cutter { excerpt, code: &code, grid, whole };
        let mut world = grid.start.clone();
        for (time, step) in whole.steps.iter().enumerate() {
            // Only a maze has no up and down.
            let is_upright = original.is_maze() || world.avatar.facing == grid.start.avatar.facing;
            if is_upright && time.min(whole.steps.len() - time) <= STARTS_AT_EACH_END {
                windows.extend(cutter.starting_at(time, &world, most_moves, budget)?);
            }
            world.act(step.action).expect("the solution did the same");
        }
    }
    let sameness =
        |Window { grid, trace }: &Window| (trace.actions().collect::<Vec<_>>(), grid.start.board.free_cells().count());
    Ok(windows.into_iter().unique_by(sameness).collect())
}

struct Cutter<'a> {
    excerpt: &'a Program,
    code: &'a Bytecode,
    grid: &'a Grid,
    /// The solution's run on the grid.
    whole: &'a Trace,
}

impl Cutter<'_> {
    /// `world` is as the solution leaves it after `time` steps.
    fn starting_at(
        &self,
        time: usize,
        world: &World,
        most_moves: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Window>, Stop> {
        let trial = self.supplied_run(&mut Grid { start: world.clone(), target: self.grid.target.clone() });
        budget.spend(RUN_WORK + trial.steps.len() as u64)?;
        let route = self.whole.steps[time..].iter().filter(|step| step.action.is_move());
        let own = trial.steps.iter().filter(|step| step.action.is_move());
        let shared = route.zip(own).take_while(|(route, own)| route.pose.cell == own.pose.cell).take(most_moves);
        let mut cells = vec![world.avatar.cell];
        let mut windows = Vec::new();
        for (step, _) in shared {
            cells.push(step.pose.cell);
            budget.spend(RUN_WORK * cells.len() as u64)?;
            let cut = |surroundings| self.window(world, &cells, surroundings);
            match self.grid.goal() {
                Some(_) => windows.extend([Surroundings::Corridor, Surroundings::Forks].into_iter().filter_map(cut)),
                None => windows.extend(
                    [Surroundings::AsTheyAre, Surroundings::OpenEnd, Surroundings::ClosedEnd].into_iter().find_map(cut),
                ),
            }
        }
        Ok(windows)
    }

    fn window(&self, world: &World, cells: &[Cell], surroundings: Surroundings) -> Option<Window> {
        let (board, frame) = self.surround(&world.board, cells, surroundings);
        let avatar = Pose { cell: frame.moved(cells[0]), ..world.avatar };
        let last = frame.moved(*cells.last()?);
        let target = if self.grid.goal().is_some() { Target::Goal(last) } else { Target::Cleared };
        let mut grid = Grid::new(World { board, avatar, bag: world.bag }, target).ok()?;
        let trace = self.supplied_run(&mut grid);
        let ends = matches!(trace.outcome, Outcome::Solved | Outcome::WrongResult);
        let walks_the_stretch = |trace: &Trace| trace.cells().eq(cells.iter().map(|&cell| frame.moved(cell)));
        if !ends || skips_first_loop(self.excerpt, &trace) || !walks_the_stretch(&trace) {
            return None;
        }
        self.tidy(&mut grid, &trace);
        if let Some(must_match) = self.grid.must_match() {
            grid = Grid::new(grid.start.clone(), Target::End(self.run(&grid).last_world, must_match)).ok()?;
        }
        // What was tidied away may have steered the run.
        let trace = self.run(&grid);
        (trace.outcome == Outcome::Solved && walks_the_stretch(&trace)).then_some(Window { grid, trace })
    }

    /// The part of the board that shows the stretch and its surroundings.
    fn surround(&self, board: &Board, cells: &[Cell], surroundings: Surroundings) -> (Board, Frame) {
        let is_on_route = |cell: Cell| self.whole.cells().contains(&cell);
        let more: Vec<Cell> = match surroundings {
            Surroundings::Forks => {
                let sides =
                    cells.iter().cartesian_product(Direction::ALL).filter_map(|(&cell, side)| board.step(cell, side));
                sides.filter(|&side| !is_on_route(side)).collect()
            }
            Surroundings::OpenEnd => {
                let arrival = self.whole.steps.iter().find(|step| cells.last() == Some(&step.pose.cell));
                arrival.map(|step| step.pose.ahead()).filter(|&ahead| board.contains(ahead)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let shown = [cells, &more].concat();
        let frame = Frame::around(&shown);
        let mut part = frame.crop(board);
        for cell in part.cells() {
            let source = frame.source(cell);
            match surroundings {
                Surroundings::Corridor | Surroundings::Forks if !shown.contains(&source) => part.set_wall(cell),
                Surroundings::OpenEnd if more.contains(&source) => part.set_free(cell),
                Surroundings::ClosedEnd if !shown.contains(&source) && is_on_route(source) => part.set_wall(cell),
                _ => {}
            }
        }
        (part, frame)
    }

    fn run(&self, grid: &Grid) -> Trace {
        Trace::of(self.excerpt, self.code, grid, GoalRule::End)
    }

    /// Runs the excerpt, and first lays out what it would fail to find.
    fn supplied_run(&self, grid: &mut Grid) -> Trace {
        let mut trace = self.run(grid);
        for _ in 0..MOST_SUPPLIES {
            let Outcome::Crashed { block, crash: Crash::Empty | Crash::WrongKind } = trace.outcome else { break };
            let Some(work) =
                self.excerpt.statements().nth(block).and_then(|own| own.as_action()).and_then(Action::work)
            else {
                break;
            };
            let cell = trace.last_world.avatar.cell;
            let pile = grid.start.board.pile(cell);
            let amount = 1 + if pile.kind == work.kind { pile.amount } else { 0 };
            grid.start.board.set_pile(cell, Pile { kind: work.kind, amount });
            trace = self.run(grid);
        }
        trace
    }

    /// Takes away the things that play no part in the run. Where all must be cleared, that is all that it leaves.
    fn tidy(&self, grid: &mut Grid, trace: &Trace) {
        let conditions = || self.excerpt.conditions();
        let is_looked_for =
            |pile| conditions().any(|test| matches!(test.sensor, Sensor::Look(look) if look.sees(pile)));
        let board = &mut grid.start.board;
        for cell in trace.last_world.board.free_cells() {
            let (pile, left) = (board.pile(cell), trace.last_world.board.amount(cell));
            let is_seen = |pile| is_looked_for(pile) && trace.cells().contains(&cell);
            let amount = match self.grid.target {
                Target::Cleared => pile.amount - left,
                _ if is_seen(pile) => pile.amount,
                Target::End(..) => (pile.amount - left).max(0),
                Target::Goal(_) => pile.amount - left,
            };
            let kept = Pile { amount, ..pile };
            board.set_pile(cell, if amount != 0 || is_seen(kept) { kept } else { Pile::default() });
        }
    }
}

/// Whether the program starts with a loop of actions that the run never enters, so that it starts in mid-round.
fn skips_first_loop(program: &Program, trace: &Trace) -> bool {
    let loops = program.statements().take_while(|statement| statement.block().is_some_and(Block::is_loop)).count();
    let is_action = program.statements().nth(loops).is_some_and(|statement| statement.as_action().is_some());
    is_action && trace.steps.first().is_some_and(|step| step.block != loops)
}

/// A maze without the wall around it. No run can tell, since outside the grid is wall too.
pub fn trimmed(grid: &Grid) -> Grid {
    let Grid { start, target: Target::Goal(goal) } = grid else { return grid.clone() };
    let frame = Frame::around(&start.board.free_cells().collect::<Vec<_>>());
    let avatar = Pose { cell: frame.moved(start.avatar.cell), ..start.avatar };
    Grid { start: World::new(frame.crop(&start.board), avatar), target: Target::Goal(frame.moved(*goal)) }
}

/// The rows and columns of a board that a window shows.
struct Frame {
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
}

impl Frame {
    fn around(cells: &[Cell]) -> Self {
        let span =
            |place: fn(Cell) -> usize| cells.iter().copied().map(place).minmax().into_option().unwrap_or_default();
        let ((top, bottom), (left, right)) = (span(Cell::row), span(Cell::col));
        Self { top, left, rows: bottom + 1 - top, cols: right + 1 - left }
    }

    fn moved(&self, cell: Cell) -> Cell {
        Cell::new(cell.row() - self.top, cell.col() - self.left)
    }

    fn source(&self, cell: Cell) -> Cell {
        Cell::new(cell.row() + self.top, cell.col() + self.left)
    }

    fn crop(&self, board: &Board) -> Board {
        let mut cropped = Board::walled(self.rows, self.cols);
        for cell in cropped.cells() {
            let source = self.source(cell);
            if board.is_free(source) {
                cropped.set_pile(cell, board.pile(source));
            }
            for side in Direction::ALL.into_iter().filter(|&side| board.has_thin_wall(source, side)) {
                if cropped.contains(cell.towards(side)) {
                    cropped.add_thin_wall(cell, side);
                }
            }
        }
        cropped
    }
}

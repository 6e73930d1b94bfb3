//! Habits of real course levels that the score does not enforce.

use super::board::Board;
use super::geometry::{Cell, Direction};
use super::grid::Grid;
use super::program::{Head, Program, Statement, statements_in};
use super::route::Route;
use super::task::Setup;
use super::vocabulary::Block;
use super::worlds::Aim;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    Crossing,
    OpenArea,
    Detour,
    IgnoredTest,
    Clutter,
    NoMarkers,
    WastedTurn,
    Stride,
}

impl Flaw {
    pub const ALL: [Self; 8] = [
        Self::Crossing,
        Self::OpenArea,
        Self::Detour,
        Self::IgnoredTest,
        Self::Clutter,
        Self::NoMarkers,
        Self::WastedTurn,
        Self::Stride,
    ];

    pub fn name(self) -> &'static str {
        ["crossing", "open_area", "detour", "ignored_test", "clutter", "no_markers", "wasted_turn", "stride"]
            [self as usize]
    }
}

const _: () = assert!(Flaw::ALL.len() <= u8::BITS as usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FlawSet(u8);

impl FlawSet {
    pub fn insert(&mut self, flaw: Flaw) {
        self.0 |= 1 << flaw as u8;
    }

    pub fn contains(self, flaw: Flaw) -> bool {
        self.0 >> flaw as u8 & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Flaw> {
        Flaw::ALL.into_iter().filter(move |&flaw| self.contains(flaw))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<Flaw> for FlawSet {
    fn from_iter<I: IntoIterator<Item = Flaw>>(flaws: I) -> Self {
        let mut set = Self::default();
        flaws.into_iter().for_each(|flaw| set.insert(flaw));
        set
    }
}

/// The flaws of a task, given its solution with its routes, and the board of the request's layout if it had one.
pub fn flaws(task: &Setup, solution: &Program, routes: &[Route], layout: Option<&Board>) -> Vec<Flaw> {
    let aim = task.domain.rules().aim;
    let mut found = FlawSet::default();
    let mut note = |flaw, is_found: bool| is_found.then(|| found.insert(flaw));
    for (grid, route) in task.grids.iter().zip(routes) {
        note(Flaw::Crossing, route.crosses);
        note(Flaw::IgnoredTest, route.ignores_test);
        note(Flaw::WastedTurn, route.worst_turning.is_wasteful(task.toolbox.has_one_turn()));
        let Some(goal) = grid.goal().filter(|_| aim == Aim::Goal) else { continue };
        let (board, start) = (&grid.start.board, grid.start.avatar.cell);
        let distances = board.distances(start);
        note(Flaw::Detour, route.moves() > usize::from(distances[goal.index()]));
        let is_decided_here = |cell| layout.is_none_or(|layout| layout.is_unknown(cell));
        note(Flaw::OpenArea, board.free_cells().any(|cell| is_decided_here(cell) && completes_square(board, cell)));
        let mut cut_off = board.free_cells().filter(|cell| distances[cell.index()] == u16::MAX);
        note(
            Flaw::Clutter,
            cut_off.any(|cell| is_decided_here(cell) || layout.is_some_and(|layout| joins(layout, start, cell))),
        );
    }
    note(Flaw::NoMarkers, aim == Aim::End && !task.grids.iter().any(changes_markers));
    note(Flaw::Stride, aim == Aim::Goal && has_stride(solution));
    found.iter().collect()
}

/// Whether the end's markers differ from the start's, graded or not.
pub fn changes_markers(grid: &Grid) -> bool {
    grid.end().is_some_and(|end| end.board != grid.start.board)
}

/// Whether the layout leaves a way between two cells.
fn joins(layout: &Board, from: Cell, to: Cell) -> bool {
    layout.opened().distances(from)[to.index()] != u16::MAX
}

/// Whether the cell, when free, is a corner of a free 2×2 square with no thin wall inside.
pub fn completes_square(board: &Board, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|first| {
        let corner = |one: Direction, other: Direction| board.step(cell, one).and_then(|side| board.step(side, other));
        corner(first, first.right()).is_some() && corner(first.right(), first).is_some()
    })
}

/// Whether a loop that holds a conditional can move more than one cell in a round.
pub fn has_stride(program: &Program) -> bool {
    let holds_conditional = |body| statements_in(body).filter_map(Statement::block).any(Block::is_conditional);
    let mut loops = program.each_construct().filter(|construct| construct.head.block().is_loop());
    loops.any(|construct| holds_conditional(&construct.body) && most_moves(&construct.body, program) > 1)
}

/// The most cells that a body can move, where any number from 2 counts as 2.
fn most_moves(body: &[Statement], program: &Program) -> u32 {
    let moves = body.iter().map(|statement| match statement {
        Statement::Action(action) => action.is_move().into(),
        Statement::AnyActions | Statement::Draw(..) => 0,
        Statement::Given(given) => most_moves(&given.written_out().0, program),
        // Calls are not followed further, since they may recurse.
        Statement::Call(name) => {
            let function = program.definitions().find(|(defined, _)| defined == name);
            function.map_or(0, |(_, body)| most_moves(body, &Program::default()))
        }
        Statement::Construct(construct) => {
            let once = construct.bodies().map(|inner| most_moves(inner, program)).max().unwrap_or(0);
            match construct.head {
                Head::Repeat(count) => once * count.unwrap_or(2).min(2),
                head => once * if head.block().is_loop() { 2 } else { 1 },
            }
        }
    });
    moves.sum::<u32>().min(2)
}

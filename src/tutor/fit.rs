//! Cuts away the wall around a task's free cells. No run can tell, since outside the grid is wall too.

use std::ops::Range;

use itertools::Itertools;

use crate::blocks::{Board, Cell, Grid, Pose, Target, Task, World};
use crate::generate::spec::SIDES;

/// All grids get one size, and none has a side that a request could not ask for.
pub fn fitted(task: &Task) -> Task {
    let spans = |place: fn(Cell) -> usize| {
        let used: Vec<Range<usize>> = task.grids.iter().map(|grid| used_span(&grid.start.board, place)).collect();
        let side = used.iter().map(Range::len).fold(*SIDES.start(), usize::max);
        (used, side)
    };
    let ((used_rows, rows), (used_cols, cols)) = (spans(Cell::row), spans(Cell::col));
    let fit = |(grid, used_rows, used_cols): (&Grid, Range<usize>, Range<usize>)| {
        let centred = |place: usize, used: &Range<usize>, side: usize| place - used.start + (side - used.len()) / 2;
        let moved =
            |cell: Cell| Cell::new(centred(cell.row(), &used_rows, rows), centred(cell.col(), &used_cols, cols));
        let moved_world = |World { board: before, avatar, .. }: &World| {
            let mut board = Board::walled(rows, cols);
            for cell in before.cells().filter(|&cell| before.is_free(cell)) {
                board.set_markers(moved(cell), before.markers(cell));
            }
            World { bag: None, board, avatar: Pose { cell: moved(avatar.cell), ..*avatar } }
        };
        let target = match &grid.target {
            Target::Goal(goal) => Target::Goal(moved(*goal)),
            Target::End(end, _) => Target::End(moved_world(end), crate::blocks::MustMatch::ALL),
            Target::Cleared => Target::Cleared,
        };
        Grid { start: moved_world(&grid.start), target }
    };
    task.changed(|setup| setup.grids = itertools::izip!(&task.grids, used_rows, used_cols).map(fit).collect())
        .expect("only sizes change")
}

fn used_span(board: &Board, place: fn(Cell) -> usize) -> Range<usize> {
    let used = board.cells().filter(|&cell| board.is_free(cell)).map(place).minmax();
    used.into_option().map_or(0..0, |(first, last)| first..last + 1)
}

//! What a task that is no job says to the student.

use itertools::Itertools;

use crate::blocks::route::Route;
use crate::blocks::{Action, Block, Cell, Grid, Program, Target, Task};
use crate::messages::Message;

/// Finds some of the cells of a route.
type Places = fn(&[Cell]) -> Vec<Cell>;

/// The sets of cells that have a name, as in the messages `each-NAME`, and whether the start is one of them.
const NAMED_PLACES: [(&str, bool, Places); 4] = [
    ("end", false, |route| route.last().into_iter().copied().collect()),
    ("path", true, <[Cell]>::to_vec),
    ("path", false, |route| route[1..].to_vec()),
    ("bends", false, |route| {
        let is_bend = |(from, at, to): &(&Cell, &Cell, &Cell)| from.direction_to(**at) != at.direction_to(**to);
        route.iter().tuple_windows().filter(is_bend).map(|(_, at, _)| *at).collect()
    }),
];

/// All that is graded. A maze also gets a nudge towards its idea, without naming a block. `things` is the most that any
/// grid starts with.
pub fn plain_statement(task: &Task, solution: &Program, routes: &[Route], things: usize) -> Message {
    let has = |wanted: fn(Block) -> bool| solution.each_construct().any(|construct| wanted(construct.head.block()));
    match &task.grids[0].target {
        Target::Goal(_) => {
            let idea = match (has(Block::is_loop), has(Block::is_conditional), has(|block| block == Block::Define)) {
                _ if task.toolbox.max_blocks.is_none() => "steps",
                (_, _, true) => "part",
                (true, true, _) => "rule",
                (true, false, _) => "pattern",
                (false, true, _) => "choice",
                (false, false, _) => "steps",
            };
            Message::new("reach-the-goal").with("idea", idea).with("blocks", task.toolbox.limit_for(solution))
        }
        Target::End(_, must_match) => Message::new("match-the-end")
            .with("facing", if must_match.facing { "yes" } else { "no" })
            .with("work", work_on_markers(&task.grids, routes, things)),
        Target::Cleared => match solution.written_out().actions().filter_map(Action::work).unique().exactly_one() {
            Ok(work) if task.domain.rules().works.len() > 1 => Message::new("clear-one-kind")
                .with("take", Message::new(format!("take-{}", work.name)).with("things", things)),
            _ => Message::new(format!("clear-{}", task.domain.name())),
        },
    }
}

fn work_on_markers(grids: &[Grid], routes: &[Route], things: usize) -> Message {
    let is_left_bare = |grid: &Grid| {
        let board = &grid.start.board;
        board.cells().all(|cell| board.amount(cell) == 0 || grid.wanted_amount(cell) == Some(0))
    };
    let take = match change(grids, routes, -1) {
        Some(_) if grids.iter().all(is_left_bare) => Some(Message::new("take-pickMarker").with("things", things)),
        other => other,
    };
    match (take, change(grids, routes, 1)) {
        (Some(take), Some(put)) => Message::new("work-both").with("take", take).with("put", put),
        (take, put) => take.or(put).unwrap_or(Message::new("work-none")),
    }
}

/// Where markers are put, with a `sign` of 1, or taken, if they are anywhere. It names the cells where it can.
fn change(grids: &[Grid], routes: &[Route], sign: i16) -> Option<Message> {
    let changed = |grid: &Grid| {
        grid.start.board.cells().filter(|&cell| grid.wanted_change(cell).signum() == sign).sorted().collect_vec()
    };
    let amounts = grids.iter().flat_map(|grid| changed(grid).into_iter().map(|cell| grid.wanted_change(cell).abs()));
    let (least, most) = amounts.minmax().into_option()?;
    let fits = |places: Places| {
        let named = |route: &Route| places(&route.cells).into_iter().sorted().dedup().collect_vec();
        grids.iter().zip(routes).all(|(grid, route)| changed(grid) == named(route))
    };
    let verb = if sign > 0 { "put" } else { "take" };
    Some(match NAMED_PLACES.into_iter().find(|&(.., places)| least == most && fits(places)) {
        Some((name, has_start, _)) => Message::new(format!("work-{verb}-each"))
            .with("count", i64::from(most))
            .with("each", Message::new(format!("each-{name}")).with("start", if has_start { "yes" } else { "no" })),
        None => Message::new(format!("work-{verb}-shown")),
    })
}

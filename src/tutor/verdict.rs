//! Tells a student what happened in a run, without giving the solution away.

use super::trace::Trace;
use super::words::{Attempt, at_cell, avatar, direction, is_hole, never_called};
use crate::blocks::things::MAX_AMOUNT;
use crate::blocks::turtle::{Drawing, Figure, Line, Mismatch, TOLERANCE};
use crate::blocks::{Block, Breach, Bytecode, Cell, Crash, Domain, GoalRule, Grid, Outcome, Statement, Task};
use crate::messages::{Arg, Message};

/// Runs the attempt until a grid fails, and says what happened.
pub fn verdict(task: &Task, attempt: &Attempt, rule: GoalRule) -> Message {
    let Some(code) = Bytecode::compile(&attempt.program) else { return unfinished(attempt) };
    if let Some(figure) = &task.figure {
        let drawing = code.draw(figure.start);
        return after_drawing(task, figure, attempt, &drawing, drawing.mismatch(figure));
    }
    let failed = task.grids.iter().position(|grid| code.run(grid, rule, &mut ()) != Outcome::Solved);
    let failure = failed.map(|grid| (grid, Trace::of(&attempt.program, &code, &task.grids[grid], rule)));
    after_run(task, attempt, failure.as_ref().map(|(grid, trace)| (*grid, trace)))
}

pub fn first_hole(attempt: &Attempt) -> Option<usize> {
    attempt.program.statements().position(is_hole).or_else(|| attempt.program.stray_counter())
}

/// For an attempt with holes.
pub fn unfinished(attempt: &Attempt) -> Message {
    let hole = first_hole(attempt).unwrap_or(0);
    let id = match attempt.statement(hole).block() {
        None => "run-gap",
        _ if attempt.statement(hole).variable().is_some() => "run-stray-counter",
        Some(Block::Draw(_) | Block::For) => "run-no-number",
        Some(Block::Repeat) => "run-no-count",
        Some(Block::Define) => "run-no-name",
        Some(_) => "run-no-condition",
    };
    Message::new(id).with("place", attempt.mention(hole))
}

/// `failure` is the first grid that is not solved, by its index, with its run.
pub fn after_run(task: &Task, attempt: &Attempt, failure: Option<(usize, &Trace)>) -> Message {
    let program = &attempt.program;
    let Some((grid, trace)) = failure else {
        return match task.toolbox.breach(program).map(breach) {
            Some(breach) => Message::new("run-over-limits").with("breach", breach),
            None => Message::new("run-solved").with("blocks", program.blocks()),
        };
    };
    let cause = cause(task.domain, &task.grids[grid], trace, attempt).with("avatar", avatar(task.domain));
    failed(task, attempt, cause.framed(on_grid(task, grid)))
}

/// Points at the line that is wrong or missing.
pub fn after_drawing(
    task: &Task,
    figure: &Figure,
    attempt: &Attempt,
    drawing: &Drawing,
    mismatch: Option<Mismatch>,
) -> Message {
    let cause = match mismatch {
        None => return after_run(task, attempt, None),
        Some(Mismatch::Endless { block }) => {
            let id = if attempt.program.recurses() { "run-endless-recursion" } else { "run-too-many-steps" };
            Message::new(id).with("place", attempt.mention(block))
        }
        Some(Mismatch::Stray { movement, share }) => {
            let stray = drawing.movements[movement];
            // A line that sets off at a slant stays near the figure for a few units.
            let id = match share * stray.amount.abs() {
                0.0 if !figure.ink().holds(stray.before.at) => "run-starts-off-figure",
                on_figure if on_figure > 5.0 * TOLERANCE => "run-line-too-long",
                _ => "run-line-wrong-way",
            };
            let earlier = drawing.movements[..movement].iter().filter(|own| own.stroke().is_some());
            Message::new(id).with("stroke", Arg::Index(earlier.count())).with("place", attempt.mention(stray.block))
        }
        Some(Mismatch::Missing(_)) if drawing.strokes().next().is_none() => Message::new("run-nothing-drawn"),
        Some(Mismatch::Missing(line)) => Message::new("run-line-missing").with("where", region(figure, line)),
    };
    failed(task, attempt, cause.framed(Message::new("run-on-only-grid")))
}

/// The ninth of the figure in which the line's middle lies.
pub(super) fn region(figure: &Figure, line: Line) -> Message {
    let bounds = figure.bounds();
    let (offset, size) = (line.at(0.5) - bounds.at(0.5), bounds.span());
    let third =
        |offset: f64, size: f64| if offset.abs() * 6.0 <= size + 1.0 { 1 } else { 2 * usize::from(offset > 0.0) };
    let (row, col) = (third(offset.y, size.y), third(offset.x, size.x));
    let name = format!("{}-{}", ["top", "middle", "bottom"][row], ["left", "middle", "right"][col]);
    Message::new("run-region").with("region", name)
}

/// Adds what else is wrong with a program that fails for this reason.
fn failed(task: &Task, attempt: &Attempt, mut message: Message) -> Message {
    let program = &attempt.program;
    if program.0.is_empty() {
        return Message::new("run-empty");
    }
    let has_empty_body =
        |statement: &Statement| statement.as_construct().is_some_and(|c| c.bodies().any(Vec::is_empty));
    if let Some(block) = program.statements().position(has_empty_body) {
        let part = if attempt.statement(block).block() == Some(Block::IfElse) { "branch" } else { "body" };
        message =
            message.framed(Message::new("run-also-empty").with("empty", attempt.mention(block)).with("part", part));
    }
    if let Some(block) = never_called(program) {
        message = message.framed(Message::new("run-also-never-called").with("function", attempt.mention(block)));
    }
    // An empty body has been named already.
    match task.toolbox.breach(program) {
        None | Some(Breach::EmptyBody(_)) => message,
        Some(other) => message.framed(Message::new("run-also-over-limits").with("breach", breach(other))),
    }
}

/// The frame that makes a clause into a sentence.
pub(super) fn on_grid(task: &Task, grid: usize) -> Message {
    Message::new(if task.grids.len() == 1 { "run-on-only-grid" } else { "run-on-grid" }).with("grid", Arg::Index(grid))
}

pub(super) fn breach(breach: Breach) -> Message {
    let forbidden = |name: String| Message::new("run-breach-forbidden").with("used", name);
    match breach {
        Breach::Block(Block::Call) => forbidden(Block::Define.to_string()),
        Breach::Block(block) => forbidden(block.to_string()),
        Breach::Condition(condition) => forbidden(condition.to_string()),
        Breach::Pair { block, condition } => forbidden(format!("{block}({condition})")),
        Breach::EmptyBody(block) => Message::new("run-breach-empty").with("used", block.name()),
        Breach::Size { blocks, limit } => Message::new("run-breach-size").with("blocks", blocks).with("limit", limit),
        Breach::Count { count, limit } => {
            Message::new("run-breach-count").with("count", i64::from(count)).with("limit", i64::from(limit))
        }
        Breach::Uses { block, uses, limit } => {
            Message::new("run-breach-uses").with("used", block.name()).with("uses", uses).with("limit", limit)
        }
        Breach::Amount(pen, amount) => forbidden(format!("{}({amount})", pen.name())),
        Breach::Counter(counter) => forbidden(format!("For(i, {counter})")),
        Breach::Redefinition(name) => Message::new("run-breach-redefinition").with("used", name.as_str()),
        Breach::Recursion => Message::new("run-breach-recursion"),
    }
}

/// Its `row` and `col` are the cell that it names, or else the avatar's.
fn cause(domain: Domain, grid: &Grid, trace: &Trace, attempt: &Attempt) -> Message {
    let passed_goal = trace.cells().any(|cell| grid.goal() == Some(cell));
    let message = match trace.outcome {
        Outcome::Crashed { block, crash } => {
            let message = match crash {
                Crash::Wall if passed_goal => Message::new("run-wall-past-goal"),
                Crash::Wall => Message::new("run-wall"),
                Crash::Empty => Message::new("run-nothing-to-take"),
                Crash::WrongKind => Message::new("run-wrong-cell"),
                Crash::Full => Message::new("run-cell-full").with("most", i64::from(MAX_AMOUNT)),
                Crash::EmptyBag => Message::new("run-bag-empty"),
            };
            let action = attempt.statement(block).block().unwrap_or(Block::Call);
            message
                .with("action", action.name())
                .with("place", attempt.mention(block))
                .with("walk", walk(trace.moves()))
        }
        Outcome::Endless { block } => {
            let id = match attempt.statement(block).block() {
                Some(Block::RepeatUntil) if passed_goal => "run-endless-past-goal",
                Some(Block::RepeatUntil) => "run-endless-no-goal",
                Some(Block::While) => "run-endless-while",
                Some(Block::Call) if attempt.program.recurses() => "run-endless-recursion",
                _ => "run-too-many-steps",
            };
            Message::new(id).with("place", attempt.mention(block))
        }
        _ if passed_goal => Message::new("run-left-goal"),
        _ => match trace.undone(grid).first() {
            Some(&cell) => return wrong_amount(domain, grid, trace, cell),
            None => wrong_pose(grid, trace),
        },
    };
    at_cell(message, trace.last_world.avatar.cell)
}

fn wrong_amount(domain: Domain, grid: &Grid, trace: &Trace, cell: Cell) -> Message {
    let pile = trace.last_world.board.pile(cell);
    let message = match grid.end() {
        Some(end) => Message::new("run-wrong-markers").with("wanted", i64::from(end.board.amount(cell))),
        None => {
            let mut works = domain.rules().works.iter();
            let clearing = works.find(|work| work.kind == pile.kind && work.change == -pile.amount.signum());
            Message::new("run-left-undone").with("work", clearing.map_or("", |work| work.name))
        }
    };
    message.with("cell", at_cell(Message::new("run-cell"), cell)).with("amount", i64::from(pile.amount.abs()))
}

fn wrong_pose(grid: &Grid, trace: &Trace) -> Message {
    let world = &trace.last_world;
    let Some(cell) = grid.wanted_cell().filter(|&cell| cell != world.avatar.cell) else {
        let (facing, wanted) = (world.avatar.facing, grid.wanted_facing().expect("nothing else is left to be wrong"));
        let message = Message::new("run-wrong-facing").with("facing", facing.name()).with("wanted", wanted.name());
        return message.with("facing_word", direction(facing)).with("wanted_word", direction(wanted));
    };
    let message = match world.board.distances(cell)[world.avatar.cell.index()] {
        u16::MAX => Message::new("run-cut-off"),
        moves => Message::new("run-stopped-short").with("walk", walk(moves.into())),
    };
    message.with("destination", Message::new(if grid.goal().is_some() { "run-goal" } else { "run-end-cell" }))
}

fn walk(moves: usize) -> Message {
    Message::new("run-moves").with("moves", moves)
}

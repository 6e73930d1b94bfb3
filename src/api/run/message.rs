//! Tells a student what happened, without giving the solution away. Blocks, grids, rows and columns count from 1 here.

use super::trace::Trace;
const MAX_MARKERS: u8 = 99;
use crate::blocks::{Block, Cell, Crash, Domain, Grid, Outcome, Program, Statement, Target, Task, World};

pub fn unfinished(statements: &[&Statement], hole: usize) -> String {
    let missing = match statements[hole].block() {
        None => "there is a gap, A, to fill with actions".to_owned(),
        Some(Block::Repeat) => format!("{} needs a number of times", name(statements, hole)),
        Some(_) => format!("{} needs a condition", name(statements, hole)),
    };
    format!("Your program is not finished: {missing}.")
}

pub fn after_run(task: &Task, program: &Program, statements: &[&Statement], traces: &[Trace]) -> String {
    let limit = broken_limit(task, program);
    let Some(failed) = traces.iter().position(|trace| trace.outcome != Outcome::Solved) else {
        return match limit {
            Some(limit) => format!("Your program works, but {limit}."),
            None => format!("Well done! You solved it with {}.", counted(program.blocks(), "block")),
        };
    };
    if statements.is_empty() {
        return "Your program is empty. Add some blocks.".to_owned();
    }
    let cause = failure(task.domain, &task.grids[failed], &traces[failed], statements);
    let mut message = match task.grids.len() {
        1 => format!("{}{}.", cause[..1].to_uppercase(), &cause[1..]),
        _ => format!("On grid {}, {cause}.", failed + 1),
    };
    let has_empty_body =
        |statement: &&Statement| statement.as_construct().is_some_and(|c| c.bodies().any(Vec::is_empty));
    if let Some(index) = statements.iter().position(has_empty_body) {
        let part = if statements[index].block() == Some(Block::IfElse) { "branch" } else { "body" };
        message += &format!(" Your {} has an empty {part}: put some blocks in it.", name(statements, index));
    }
    if let Some(limit) = limit {
        message += &format!(" Also, {limit}.");
    }
    message
}

fn broken_limit(task: &Task, program: &Program) -> Option<String> {
    if let Some(missing) = task.toolbox.missing_for(program) {
        return Some(format!("it uses {missing}, which this task does not allow"));
    }
    let limit = task.toolbox.max_blocks.filter(|&limit| program.blocks() > limit)?;
    Some(format!("it has {} blocks and the limit is {limit}", program.blocks()))
}

fn failure(domain: Domain, grid: &Grid, trace: &Trace, statements: &[&Statement]) -> String {
    let avatar = if domain == Domain::Karel { "Karel" } else { "the avatar" };
    let is_goal = |row: u8, col: u8| grid.goal() == Some(Cell::new(row.into(), col.into()));
    let passed_goal = trace.steps.iter().any(|step| is_goal(step.row, step.col));
    match (trace.outcome, &grid.target) {
        (Outcome::Crashed { block, crash }, _) => {
            let deed = match crash {
                Crash::Wall if passed_goal => "reached the goal, but went on and walked into a wall".to_owned(),
                Crash::Wall => "walked into a wall".to_owned(),
                Crash::Empty | Crash::WrongKind | Crash::EmptyBag => {
                    "tried to pick up a marker where there is none".to_owned()
                }
                Crash::Full => format!("tried to put more than {MAX_MARKERS} markers on one cell"),
            };
            format!("{avatar} {deed}, at {} after {}", name(statements, block), counted(trace.moves, "move"))
        }
        (Outcome::Endless { block }, _) => {
            let reason = match statements[block].block() {
                Some(Block::RepeatUntil) if passed_goal => "never ends: the avatar passes the goal in mid-round",
                Some(Block::RepeatUntil) => "never ends: the avatar does not get to the goal",
                Some(Block::While) => "never ends: its condition stays true",
                _ => "takes too many steps to finish",
            };
            format!("your {} {reason}", name(statements, block))
        }
        (_, Target::Goal(_)) if passed_goal => "the avatar reached the goal, but did not stop on it".to_owned(),
        (_, Target::Goal(goal)) => stopped_short(avatar, &trace.last_world, *goal, "the goal"),
        (_, Target::End(end, _)) => wrong_world(&trace.last_world, end),
        (_, Target::Cleared) => "something is left".to_owned(),
    }
}

fn stopped_short(avatar: &str, world: &World, target: Cell, target_name: &str) -> String {
    match world.board.distances(target)[world.avatar.cell.index()] {
        u16::MAX => format!("walls cut {avatar} off from {target_name}, so no program can solve this"),
        moves => format!("{avatar} stopped {} away from {target_name}", counted(moves.into(), "move")),
    }
}

fn wrong_world(world: &World, end: &World) -> String {
    if let Some(cell) = world.board.cells().find(|&cell| world.board.markers(cell) != end.board.markers(cell)) {
        let (has, wanted) = (counted(world.board.markers(cell).into(), "marker"), end.board.markers(cell));
        let (row, col) = (cell.row() + 1, cell.col() + 1);
        format!("the cell in row {row} from the top, column {col} from the left, has {has} but should have {wanted}")
    } else if world.avatar.cell != end.avatar.cell {
        stopped_short("Karel", world, end.avatar.cell, "the cell to end on")
    } else {
        format!("Karel ended facing {} but should face {}", world.avatar.facing.name(), end.avatar.facing.name())
    }
}

fn name(statements: &[&Statement], index: usize) -> String {
    format!("{} (block {})", statements[index].block().map_or("A", Block::name), index + 1)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

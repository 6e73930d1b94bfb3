//! A task in sentences, for screen readers: no symbols, no tables, one fact a line.
//! Rows and columns count from 1, as in the messages of a run.

use super::{Export, File, listed};
use crate::blocks::{
    Block, Board, Cell, Condition, Domain, Grid, Head, Pose, Program, Statement, Target, Task, Toolbox,
};

pub fn export(task: &Task, code: Option<&Program>) -> Export {
    let mut files = vec![File::new("task.txt", describe(task))];
    files.extend(code.map(|code| {
        let mut lines = vec![format!("The program has {}.", counted(code.blocks(), "block"))];
        narrate(&code.0, &mut lines);
        File::new("program.txt", lines.join("\n") + "\n")
    }));
    Export { files, notes: Vec::new() }
}

pub fn aim(task: &Task) -> String {
    let aim = match task.domain {
        Domain::Maze => "Maze task: bring the avatar to the goal",
        _ => "Karel task: turn the start into the end",
    };
    match task.grids.len() {
        1 => aim.to_owned(),
        grids => format!("{aim}, on {grids} grids with one program"),
    }
}

pub fn describe(task: &Task) -> String {
    let mut lines = vec![format!("{}.", aim(task))];
    lines.extend(toolbox(&task.toolbox));
    lines.push("Rows and columns count from 1 at the top left. North is up. Outside the grid is wall.".to_owned());
    for (index, grid) in task.grids.iter().enumerate() {
        let name = if task.grids.len() == 1 { "The grid".to_owned() } else { format!("Grid {}", index + 1) };
        let board = &grid.start.board;
        lines.push(format!("\n{name} has {} and {}.", counted(board.rows(), "row"), counted(board.cols(), "column")));
        lines.extend(facts(grid));
        lines.extend(walls(board));
    }
    lines.join("\n") + "\n"
}

fn toolbox(toolbox: &Toolbox) -> Vec<String> {
    let list = |names: Vec<&str>| if names.is_empty() { "none".to_owned() } else { listed(names) };
    let mut lines = vec![format!("Blocks: {}.", list(toolbox.blocks.iter().copied().map(block_words).collect()))];
    if toolbox.blocks.iter().any(|&block| block.is_conditional() || block == Block::While) {
        lines.push(format!("Conditions: {}.", list(toolbox.conditions.iter().copied().map(condition_words).collect())));
    }
    lines.extend(toolbox.max_blocks.map(|limit| format!("Use at most {}.", counted(limit, "block"))));
    lines
}

fn facts(grid: &Grid) -> Vec<String> {
    let board = &grid.start.board;
    let mut lines = vec![format!("The avatar starts at {}.", pose(grid.start.avatar))];
    match &grid.target {
        Target::Cleared => unimplemented!(),
        Target::Goal(goal) => lines.push(format!("The goal is at {}.", place(*goal))),
        Target::End(end, _) => {
            lines.push(format!("It must end at {}.", pose(end.avatar)));
            for cell in board.cells() {
                let (before, after) = (board.markers(cell), end.board.markers(cell));
                let change = if before == after { "keep them".to_owned() } else { format!("end with {after}") };
                if before > 0 || after > 0 {
                    let markers = counted(before.into(), "marker");
                    lines.push(format!("The cell at {} has {markers} and must {change}.", place(cell)));
                }
            }
        }
    }
    lines
}

/// Lists whichever is rarer, free cells or walls, row by row.
fn walls(board: &Board) -> Vec<String> {
    let list_free = 2 * board.cells().filter(|&cell| board.is_free(cell)).count() <= board.rows() * board.cols();
    let mut rows = Vec::new();
    for row in 1..=board.rows() {
        let cols: Vec<usize> =
            (1..=board.cols()).filter(|&col| board.is_free(Cell::new(row - 1, col - 1)) == list_free).collect();
        let runs = cols.chunk_by(|left, right| left + 1 == *right).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        if !cols.is_empty() {
            rows.push(format!("Row {row}: column{} {}.", if cols.len() > 1 { "s" } else { "" }, listed(runs)));
        }
    }
    let heading = match list_free {
        true => "These cells are free, and all others are walls.",
        false if rows.is_empty() => "There are no walls.",
        false => "These cells are walls, and all others are free.",
    };
    std::iter::once(heading.to_owned()).chain(rows).collect()
}

/// Speech has no indentation, so each construct says where it ends.
fn narrate(body: &[Statement], lines: &mut Vec<String>) {
    for statement in body {
        let Some(construct) = statement.as_construct() else {
            lines.extend(statement.block().map(|block| format!("{}.", block_words(block))));
            continue;
        };
        let name =
            block_words(if construct.head.block().is_conditional() { Block::If } else { construct.head.block() });
        let header = match (construct.head, construct.head.condition()) {
            (Head::Repeat(Some(count)), _) => format!("{name} {}:", counted(count as usize, "time")),
            (_, Some(condition)) => format!("{name} {}:", condition_words(condition)),
            _ => format!("{name}:"),
        };
        for (header, body) in [header, "else:".to_owned()].into_iter().zip(construct.bodies()) {
            lines.push(header);
            narrate(body, lines);
        }
        lines.push(format!("end of {name}."));
    }
}

fn block_words(block: Block) -> &'static str {
    match block {
        Block::Action(action) => {
            ["move", "turn left", "turn right", "pick marker", "put marker"][action.old_index() as usize]
        }
        Block::Repeat => "repeat",
        Block::RepeatUntil => "repeat until goal",
        Block::While => "while",
        Block::If => "if",
        Block::IfElse => "if else",
        other => other.name(),
    }
}

fn condition_words(condition: Condition) -> &'static str {
    let negated = ["no path ahead", "no path left", "no path right", "no marker present"][condition.sensor.old_index()];
    if condition.negated { negated } else { &negated["no ".len()..] }
}

fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.row() + 1, cell.col() + 1)
}

fn pose(pose: Pose) -> String {
    format!("{}, facing {}", place(pose.cell), pose.facing.name())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

//! A task is solved when nothing is left. Code.org's bee and collector have other ways to say when.

use serde_json::Value;

use super::skins::{FLOWER, HONEYCOMB, UNLIMITED};
use crate::blocks::{Board, Bytecode, Cell, Domain, GoalRule, Grid, Outcome, Pile, Program};
use crate::formats::error::{Result, unheld};
use crate::formats::reading::{integer, number};

/// The property that holds each of the bee's goals.
const BEE_GOALS: [(&str, u8); 2] = [("nectar_goal", FLOWER), ("honey_goal", HONEYCOMB)];
const LEAST_COLLECTED: &str = "min_collected";
/// Any other `flower_type` is purple.
const RED_FLOWERS: &str = "redWithNectar";

fn cells_of(board: &Board, kind: u8) -> impl Iterator<Item = Cell> {
    board.cells().filter(move |&cell| board.pile(cell).kind == kind)
}

fn total(board: &Board, kind: u8) -> usize {
    cells_of(board, kind).map(|cell| board.amount(cell).unsigned_abs() as usize).sum()
}

/// Sets the properties that make a level ask for everything.
pub fn write(domain: Domain, grids: &[Grid], properties: &mut Value) {
    let least = |kind| grids.iter().map(|grid| total(&grid.start.board, kind)).min().unwrap_or(0).to_string();
    match domain {
        Domain::Collector => properties[LEAST_COLLECTED] = least(0).into(),
        Domain::Bee => {
            properties["flower_type"] = RED_FLOWERS.into();
            BEE_GOALS.into_iter().for_each(|(name, kind)| properties[name] = least(kind).into());
        }
        _ => {}
    }
}

/// Fits the grids to the level's goals, and says where the task asks for more or for less.
pub fn read(
    domain: Domain,
    properties: &Value,
    map: &Value,
    grids: &mut [Grid],
    solution: Option<&Program>,
) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    let mut lesser = Vec::new();
    let goals: &[(&str, u8)] = match domain {
        Domain::Collector => &[(LEAST_COLLECTED, 0)],
        Domain::Bee => &BEE_GOALS,
        _ => &[],
    };
    for &(name, kind) in goals {
        // With variable cells, Code.org too asks for everything.
        let [grid] = &mut *grids else { continue };
        // The collector passes any haul, unless the level asks for more.
        let goal = number(&properties[name]).unwrap_or(0).max(usize::from(domain == Domain::Collector));
        let board = &mut grid.start.board;
        let unlimited = Vec::from_iter(cells_of(board, kind).filter(|&cell| board.amount(cell) == UNLIMITED));
        if let ([cell], Domain::Bee) = (&unlimited[..], domain) {
            let amount = goal.saturating_sub(total(board, kind) - UNLIMITED as usize).min(UNLIMITED as usize) as i16;
            board.set_pile(*cell, Pile { kind, amount });
            notes.push(format!("The cell that never runs out holds {amount}, which is what `{name}` leaves for it."));
        }
        match total(board, kind) {
            all if goal < all => lesser.push(format!("`{name}` is {goal} of {all}")),
            all if goal > all => {
                notes.push(format!("`{name}` is {goal}, but the map holds {all}; the task asks for those."))
            }
            _ => {}
        }
    }
    if !lesser.is_empty() {
        let lesser = lesser.join(", and ");
        notes.push(match solution.and_then(Bytecode::compile).filter(|code| leaves_some(code, &grids[0])) {
            None => format!("{lesser}; the task asks for everything."),
            Some(code) if keep_what_is_taken(&code, &mut grids[0]) => {
                format!("{lesser}. A task asks for everything, so its grid holds only what the solution takes.")
            }
            Some(_) => {
                return Err(unheld(format!("{lesser}, and the solution leaves the rest; a task must leave nothing")));
            }
        });
    }
    if domain == Domain::Bee && must_be_tested(properties, map) {
        notes.push(
            "Code.org fails a program that does not test each cloud and purple flower; a task does not.".to_owned(),
        );
    }
    Ok(notes)
}

fn leaves_some(code: &Bytecode, grid: &Grid) -> bool {
    code.run(grid, GoalRule::End, &mut ()) == Outcome::WrongResult
}

/// Removes what the program leaves, and says whether it takes anything and then solves the grid.
fn keep_what_is_taken(code: &Bytecode, grid: &mut Grid) -> bool {
    let mut end = grid.start.clone();
    code.run_in(&mut end, grid, GoalRule::End, &mut ());
    for cell in end.board.free_cells() {
        let pile = grid.start.board.pile(cell);
        grid.start.board.set_pile(cell, Pile { amount: pile.amount - end.board.amount(cell), ..pile });
    }
    grid.has_work() && code.run(grid, GoalRule::End, &mut ()) == Outcome::Solved
}

/// Whether a cloud or a purple flower hides a cell that never varies.
fn must_be_tested(properties: &Value, map: &Value) -> bool {
    let is_purple = |cell: &Value| match integer(&cell["flowerColor"]) {
        Some(colour) => colour == 1,
        None => properties["flower_type"] != RED_FLOWERS,
    };
    let mut cells = map.as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    cells.any(|cell| {
        let is_fixed = cell["range"].is_null() || cell["range"] == cell["value"];
        cell["cloudType"] == 0 || cell["featureType"] == 1 && is_fixed && is_purple(cell)
    })
}

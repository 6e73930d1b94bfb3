//! Fills in the defaults of a request, and refuses wishes that contradict each other.

use std::ops::RangeInclusive;

use super::wishes::{Refusal, Wishes, bounded, contradiction};
use crate::blocks::program::COUNTS;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Breach, Domain, InputError, Layout, Program, Statement, Toolbox};
use crate::generate::sketch::{FEWEST_CALLS, Sketch};

pub const MAX_SOLUTION_BLOCKS: usize = 24;
pub const SIDES: RangeInclusive<usize> = 3..=32;
pub const MAX_MOVES: usize = 1000;
pub const MOST_GRIDS: usize = 4;
/// The side of the grids of courses.
pub const USUAL_SIDE: usize = 8;
const DEFAULT_MAX_BLOCKS: usize = 10;
/// A function pays only in a longer program.
const DEFAULT_MAX_BLOCKS_WITH_FUNCTION: usize = 16;
/// What a walk with no loop needs beside its moves: a bend or two, and some work.
const BLOCKS_BESIDE_MOVES: usize = 4;

/// The lists that were asked for, or else the world's actions and conditions with what the program names.
pub fn toolbox(domain: Domain, program: &Program, wishes: &Wishes) -> Toolbox {
    let named_blocks = program.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
    let named_conditions = program.conditions();
    let toolbox = Toolbox::new(
        (wishes.allowed_blocks.clone())
            .unwrap_or_else(|| domain.default_actions().map(Block::Action).chain(named_blocks).collect()),
        (wishes.allowed_conditions.clone())
            .unwrap_or_else(|| domain.default_conditions().chain(named_conditions).collect()),
        None,
    );
    Toolbox { max_repeat: toolbox.has(Block::Repeat).then_some(*COUNTS.end()), empty_bodies: false, ..toolbox }
}

pub fn check_toolbox(toolbox: &Toolbox, aim: Aim, sketch: &Sketch) -> Result<(), Refusal> {
    let program = &sketch.program;
    let lacks =
        |field, name: String| contradiction(field, format!("the sketch needs {name}; add it, or change the sketch"));
    if toolbox.has(Block::For) {
        let field = if program.uses(Block::For) > 0 { "sketch" } else { "allowed_blocks" };
        return contradiction(field, "only turtle tasks are made with For; take it out, or change the domain");
    }
    match toolbox.breach(program) {
        Some(Breach::Block(block)) => return lacks("allowed_blocks", block.to_string()),
        Some(Breach::Condition(condition)) => return lacks("allowed_conditions", condition.to_string()),
        _ => {}
    }
    let (is_needed, name): (fn(Action) -> bool, _) = match aim {
        Aim::Goal => (Action::is_move, "move"),
        Aim::End => (|_| true, "move"),
        Aim::Clearing | Aim::GoalOrClearing => (Action::is_work, "an action that clears a cell"),
    };
    if !toolbox.actions().any(is_needed) {
        return Err(
            InputError::at("allowed_blocks", format!("no task can be solved with these blocks; add {name}")).into()
        );
    }
    if !sketch.has_action_holes() && !program.actions().any(is_needed) {
        let lack = if aim == Aim::Goal { "never moves, so it cannot reach a goal" } else { "clears no cell" };
        return Err(InputError::at("sketch", format!("it {lack}; add {name} or an A")).into());
    }
    if aim == Aim::Goal && program.actions().any(Action::is_work) {
        let detail = "with a goal, piles and holes are not graded; take out the work, or use While and no `*`";
        return Err(InputError::at("sketch", detail).into());
    }
    if toolbox.conditions.is_empty() && program.statements().filter_map(Statement::block).any(Block::takes_condition) {
        return contradiction("allowed_conditions", "the sketch needs a condition; allow at least one");
    }
    Ok(())
}

pub fn check_grid_count(sketch: &Sketch, wishes: &Wishes) -> Result<(), Refusal> {
    let fewest = sketch.fewest_grids();
    if fewest > MOST_GRIDS {
        let detail = format!("its conditionals outside loops need {fewest} grids, and at most {MOST_GRIDS} are made");
        return Err(InputError::at("sketch", detail).into());
    }
    match bounded("grid_count", wishes.grid_count, 1..=MOST_GRIDS)? {
        Some(asked) if asked < fewest => contradiction(
            "grid_count",
            format!("a conditional outside a loop is tested once a grid, so this sketch needs {fewest} grids"),
        ),
        _ => Ok(()),
    }
}

/// `room` is a size that the default limit must leave room for.
pub fn blocks(sketch: &Sketch, room: usize, wishes: &Wishes) -> Result<RangeInclusive<usize>, Refusal> {
    let program = &sketch.program;
    let missing_calls = (program.uses(Block::Define) * FEWEST_CALLS).saturating_sub(program.uses(Block::Call));
    let needed = sketch.fewest_blocks + missing_calls;
    if needed > MAX_SOLUTION_BLOCKS {
        let detail = format!("it needs {needed} blocks, and a solution has at most {MAX_SOLUTION_BLOCKS}; shorten it");
        return Err(InputError::at("sketch", detail).into());
    }
    let least = bounded("min_blocks", wishes.min_blocks, 1..=MAX_SOLUTION_BLOCKS)?.unwrap_or(1);
    let default = [
        if sketch.has_function() { DEFAULT_MAX_BLOCKS_WITH_FUNCTION } else { DEFAULT_MAX_BLOCKS },
        // Each construct may need a turn or some work beside it.
        needed + program.constructs(),
        if sketch.program.has_loop() {
            0
        } else {
            wishes.min_moves.map_or(0, |moves| moves.saturating_add(BLOCKS_BESIDE_MOVES))
        },
        room,
        least,
    ];
    let default = default.into_iter().fold(0, usize::max).min(MAX_SOLUTION_BLOCKS);
    let most = bounded("max_blocks", wishes.max_blocks, 1..=MAX_SOLUTION_BLOCKS)?.unwrap_or(default);
    if most < needed {
        return contradiction("max_blocks", format!("the sketch needs at least {needed} blocks; raise it from {most}"));
    }
    if least > most {
        return contradiction("min_blocks", format!("{least} is more than max_blocks, {most}; lower it"));
    }
    if least > needed && !sketch.has_action_holes() {
        return contradiction("min_blocks", format!("the sketch has {needed} blocks and no A; lower it, or add an A"));
    }
    Ok(least.max(needed)..=most)
}

/// `most_plain` is the most moves that the blocks can make, where nothing repeats them.
pub fn moves(
    aim: Aim,
    most_plain: Option<usize>,
    layout: Option<&Layout>,
    wishes: &Wishes,
) -> Result<RangeInclusive<usize>, Refusal> {
    let least = bounded("min_moves", wishes.min_moves, 0..=MAX_MOVES)?.unwrap_or(0);
    let most = wishes.max_moves.map_or(MAX_MOVES, |most| most.min(MAX_MOVES));
    if least > most {
        return contradiction("min_moves", format!("{least} is more than max_moves, {most}; lower it"));
    }
    if most == 0 && aim == Aim::Goal {
        return Err(InputError::at("max_moves", "a maze needs at least one move; raise it").into());
    }
    if let Some(blocks) = most_plain.filter(|&blocks| least > blocks) {
        let detail = format!("without a loop, {blocks} blocks make at most {blocks} moves; lower it, or add a loop");
        return contradiction("min_moves", detail);
    }
    match layout.map(|layout| (layout.board.rows(), layout.board.cols())) {
        Some((rows, cols)) if least >= rows * cols => contradiction(
            "min_moves",
            format!("a {rows}×{cols} grid has no route of {least} moves; lower it, or enlarge the grid"),
        ),
        _ => Ok(least..=most),
    }
}

/// `None` where the request gives no size.
pub fn layout(wishes: &Wishes) -> Result<Option<Layout>, Refusal> {
    let (rows, cols) = (bounded("rows", wishes.rows, SIDES)?, bounded("cols", wishes.cols, SIDES)?);
    let Some(layout) = &wishes.layout else {
        let open = || Layout::open(rows.unwrap_or(USUAL_SIDE), cols.unwrap_or(USUAL_SIDE));
        return Ok(rows.or(cols).map(|_| open()));
    };
    let board = &layout.board;
    for (field, asked, actual) in [("rows", rows, board.rows()), ("cols", cols, board.cols())] {
        if !SIDES.contains(&actual) {
            let detail = format!(
                "it needs {} to {} rows and columns; a smaller one can be framed with `#`",
                SIDES.start(),
                SIDES.end()
            );
            return Err(InputError::at("layout", detail).into());
        }
        if asked.is_some_and(|asked| asked != actual) {
            return contradiction(field, format!("the layout sets the size, and has {actual}; leave this field out"));
        }
    }
    if layout.avatar.is_none() && layout.places_for_avatar().next().is_none() {
        let detail = "it has no place for the avatar; add a `?`, a `.` or one of ^ > v <";
        return Err(InputError::at("layout", detail).into());
    }
    Ok(Some(layout.clone()))
}

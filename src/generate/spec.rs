//! What a task is asked to be.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::code::sketch::Sketch;
const MAX_GRIDS: usize = 4;
use crate::blocks::validity::is_wasteful;
use crate::blocks::{Action, Block, Condition, Domain, InputError, Layout, Program, Statement, Toolbox};

pub const MAX_SOLUTION_BLOCKS: usize = 24;
pub const SIDES: RangeInclusive<usize> = 3..=32;
pub const DEFAULT_SIDE: usize = 12;
pub const MAX_MOVES: usize = 1000;
pub const MAX_CODE_ROLLOUTS: usize = 100_000;
pub const MAX_PUZZLE_ROLLOUTS: usize = 1_000_000;
const DEFAULT_MAX_BLOCKS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// NeurTaskSyn: both models guide the search.
    #[default]
    Neural,
    /// BaseTaskSyn.
    Random,
    /// Random codes, and a tree search over each one's puzzles.
    Mcts,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Neural, Self::Random, Self::Mcts];

    pub fn name(self) -> &'static str {
        ["neural", "random", "mcts"][self as usize]
    }
}

/// The optional parts of a specification, before they are checked. The names are the API's.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    pub min_blocks: Option<usize>,
    pub max_blocks: Option<usize>,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub layout: Option<Layout>,
    pub grid_count: Option<usize>,
    pub min_moves: Option<usize>,
    pub max_moves: Option<usize>,
    pub allowed_blocks: Option<Vec<Block>>,
    pub allowed_conditions: Option<Vec<Condition>>,
    pub exclude: FxHashSet<u64>,
    pub allow_shortcuts: bool,
    pub engine: Engine,
    pub code_rollouts: Option<usize>,
    pub puzzle_rollouts: Option<usize>,
}

/// A checked specification.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spec {
    pub domain: Domain,
    pub sketch: Sketch,
    pub blocks: RangeInclusive<usize>,
    pub layout: Layout,
    pub grid_count: usize,
    pub moves: RangeInclusive<usize>,
    /// Without a limit: each task takes its solution's size.
    pub toolbox: Toolbox,
    /// Fingerprints that must not come back.
    pub exclude: FxHashSet<u64>,
    pub allow_shortcuts: bool,
    pub engine: Engine,
    pub code_rollouts: Option<usize>,
    pub puzzle_rollouts: Option<usize>,
}

impl Spec {
    /// Fills in the defaults, and refuses wishes that contradict each other.
    pub fn new(domain: Domain, sketch: Program, wishes: Wishes) -> Result<Self, InputError> {
        let sketch = Sketch::new(sketch).map_err(|error| error.within("sketch"))?;
        let toolbox = toolbox(domain, &sketch, &wishes)?;
        if is_wasteful(sketch.program(), &toolbox) {
            let detail = "no valid task has this code: it has actions that undo each other, three equal turns, \
                          a Repeat of turns alone, or an IfElse with equal branches; take those out";
            return Err(InputError::at("sketch", detail));
        }
        let layout = layout(&wishes)?;
        let fewest_grids = sketch.fewest_grids();
        if fewest_grids > MAX_GRIDS {
            let detail =
                format!("its conditionals outside loops need {fewest_grids} grids, and a task has at most {MAX_GRIDS}");
            return Err(InputError::at("sketch", detail));
        }
        let grid_count = bounded("grid_count", wishes.grid_count, 1..=MAX_GRIDS)?.unwrap_or(fewest_grids);
        if grid_count < fewest_grids {
            let detail = format!(
                "a conditional outside a loop is tested once a grid, so this sketch needs {fewest_grids} grids"
            );
            return Err(InputError::at("grid_count", detail));
        }
        let blocks = block_bounds(&sketch, &wishes)?;
        Ok(Self {
            domain,
            moves: move_bounds(domain, &sketch, *blocks.end(), &wishes, &layout)?,
            blocks,
            code_rollouts: bounded("code_rollouts", wishes.code_rollouts, 1..=MAX_CODE_ROLLOUTS)?,
            puzzle_rollouts: bounded("puzzle_rollouts", wishes.puzzle_rollouts, 1..=MAX_PUZZLE_ROLLOUTS)?,
            sketch,
            layout,
            grid_count,
            toolbox,
            exclude: wishes.exclude,
            allow_shortcuts: wishes.allow_shortcuts,
            engine: wishes.engine,
        })
    }

    /// Whether the request fixes something that may leave no way round a flaw.
    pub fn may_force_flaws(&self) -> bool {
        self.sketch.fixes_details()
            || !self.layout.fixes_nothing()
            || self.toolbox.actions().count() < self.domain.default_actions().count()
            || self.domain.default_conditions().any(|condition| !self.toolbox.conditions.contains(&condition))
            || *self.moves.start() > 0
    }

    pub fn bounds_moves(&self) -> bool {
        self.moves != (0..=MAX_MOVES)
    }

    /// Whether any solution can have a marker action in it.
    pub fn can_change_markers(&self) -> bool {
        let written = self.sketch.program().statements().filter_map(Statement::as_action).any(Action::is_work);
        written || (self.sketch.has_action_holes() && self.toolbox.actions().any(Action::is_work))
    }
}

fn bounded(field: &str, value: Option<usize>, range: RangeInclusive<usize>) -> Result<Option<usize>, InputError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(InputError::at(field, format!("must be from {} to {}, not {value}", range.start(), range.end())))
        }
        _ => Ok(value),
    }
}

fn toolbox(domain: Domain, sketch: &Sketch, wishes: &Wishes) -> Result<Toolbox, InputError> {
    let program = sketch.program();
    let named_blocks = || program.statements().filter_map(Statement::block);
    let named_conditions = || program.each_construct().filter_map(|construct| construct.head.condition());
    let default_blocks =
        || domain.default_actions().map(|action| Block::Action(action)).chain(named_blocks()).collect();
    let default_conditions = || domain.default_conditions().chain(named_conditions()).collect();
    let toolbox = Toolbox::new(
        wishes.allowed_blocks.clone().unwrap_or_else(default_blocks),
        wishes.allowed_conditions.clone().unwrap_or_else(default_conditions),
        None,
    );
    if let Some(name) = toolbox.missing_for(program) {
        let field = if domain.block(name).is_ok() { "allowed_blocks" } else { "allowed_conditions" };
        return Err(InputError::at(field, format!("the sketch needs {name}; add it, or change the sketch")));
    }
    let moves = Block::Action(Action::Move);
    if domain == Domain::Maze && !toolbox.has(moves) || toolbox.actions().next().is_none() {
        return Err(InputError::at("allowed_blocks", "no task can be solved with these blocks; add move"));
    }
    if domain == Domain::Maze && !sketch.has_action_holes() && !named_blocks().any(|block| block == moves) {
        return Err(InputError::at("sketch", "it never moves, so it cannot reach a goal; add move or an A"));
    }
    let open_condition = program.each_construct().any(|c| c.head.is_hole() && c.head.block() != Block::Repeat);
    if open_condition && toolbox.conditions.is_empty() {
        return Err(InputError::at("allowed_conditions", "the sketch needs a condition; allow at least one"));
    }
    Ok(toolbox)
}

fn block_bounds(sketch: &Sketch, wishes: &Wishes) -> Result<RangeInclusive<usize>, InputError> {
    let needed = sketch.fewest_blocks();
    if needed > MAX_SOLUTION_BLOCKS {
        let detail = format!("it needs {needed} blocks, and a solution has at most {MAX_SOLUTION_BLOCKS}; shorten it");
        return Err(InputError::at("sketch", detail));
    }
    let least = bounded("min_blocks", wishes.min_blocks, 1..=MAX_SOLUTION_BLOCKS)?.unwrap_or(1);
    let most = bounded("max_blocks", wishes.max_blocks, 1..=MAX_SOLUTION_BLOCKS)?;
    let most = most.unwrap_or(DEFAULT_MAX_BLOCKS.max(needed).max(least));
    if most < needed {
        return Err(InputError::at(
            "max_blocks",
            format!("the sketch needs at least {needed} blocks; raise it from {most}"),
        ));
    }
    if least > most {
        return Err(InputError::at("min_blocks", format!("{least} is more than max_blocks, {most}; lower it")));
    }
    if least > needed && !sketch.has_action_holes() {
        return Err(InputError::at(
            "min_blocks",
            format!("the sketch has {needed} blocks and no A; lower it, or add an A"),
        ));
    }
    Ok(least.max(needed)..=most)
}

fn move_bounds(
    domain: Domain,
    sketch: &Sketch,
    max_blocks: usize,
    wishes: &Wishes,
    layout: &Layout,
) -> Result<RangeInclusive<usize>, InputError> {
    let least = bounded("min_moves", wishes.min_moves, 0..=MAX_MOVES)?.unwrap_or(0);
    let most = wishes.max_moves.map_or(MAX_MOVES, |most| most.min(MAX_MOVES));
    if least > most {
        return Err(InputError::at("min_moves", format!("{least} is more than max_moves, {most}; lower it")));
    }
    if most == 0 && domain == Domain::Maze {
        return Err(InputError::at("max_moves", "a maze needs at least one move; raise it"));
    }
    if least > max_blocks && !sketch.program().each_construct().any(|construct| construct.head.block().is_loop()) {
        let detail =
            format!("without a loop, {max_blocks} blocks make at most {max_blocks} moves; lower it, or add a loop");
        return Err(InputError::at("min_moves", detail));
    }
    let (rows, cols) = (layout.board.rows(), layout.board.cols());
    if least >= rows * cols {
        let detail = format!("a {rows}×{cols} grid has no route of {least} moves; lower it, or enlarge the grid");
        return Err(InputError::at("min_moves", detail));
    }
    Ok(least..=most)
}

fn layout(wishes: &Wishes) -> Result<Layout, InputError> {
    let (rows, cols) = (bounded("rows", wishes.rows, SIDES)?, bounded("cols", wishes.cols, SIDES)?);
    let Some(layout) = &wishes.layout else {
        return Ok(Layout::open(rows.unwrap_or(DEFAULT_SIDE), cols.unwrap_or(DEFAULT_SIDE)));
    };
    let board = &layout.board;
    for (field, asked, actual) in [("rows", rows, board.rows()), ("cols", cols, board.cols())] {
        if !SIDES.contains(&actual) {
            let detail = format!("it needs {} to {} rows and columns", SIDES.start(), SIDES.end());
            return Err(InputError::at("layout", detail));
        }
        if asked.is_some_and(|asked| asked != actual) {
            return Err(InputError::at(
                field,
                format!("the layout sets the size, and has {actual}; leave this field out"),
            ));
        }
    }
    if layout.avatar.is_none() && layout.places_for_avatar().next().is_none() {
        return Err(InputError::at("layout", "it has no place for the avatar; add a `?`, a `.` or one of ^ > v <"));
    }
    Ok(layout.clone())
}

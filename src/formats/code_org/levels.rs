//! Chooses the levels that a task becomes: one for all of its grids, or else one for each grid that can stand alone.

use itertools::Itertools;

use super::concept::{Original, is_no_easier};
use super::judge::{Judge, posed};
use super::skins::{SKINS, Skin};
use super::variants::Map;
use super::{artist, toolbox, write};
use crate::blocks::{Block, Domain, GoalRule, Program, Setup, Task, Toolbox};
use crate::budget::Budget;
use crate::formats::blockly::{Meaning, Palette};
use crate::formats::error::{FormatError, Result, unheld};
use crate::formats::files::{Contents, Export};
use crate::formats::writing::refuse_thin_walls;
use crate::formats::xml::Element;
use crate::formats::{Posed, passes};
use crate::prove::{Solved, solve};

/// About 0.2 s for an export without `code` to find a solution, which leaves time to check the level with it.
pub const WORK_TO_SOLVE: u64 = 20_000_000;
const HOUR_OF_CODE_SIDE: usize = 8;

pub fn export(contents: &Contents, budget: &mut Budget) -> Result<Export> {
    if let Some(figure) = &contents.task.figure {
        return artist::export(contents, figure, budget);
    }
    let skin = skin_for(contents.task)?;
    write_levels(skin, contents, budget).map_err(|FormatError { detail, fault, field, position }| {
        let detail = format!("{detail}; /synthesize makes a task that fits when its `format` is code-org");
        FormatError { detail, fault, field, position }
    })
}

pub fn pose(task: &Task, solution: &Program) -> Result<Posed> {
    if task.figure.is_some() {
        return artist::pose(task, solution);
    }
    let skin = skin_for(task)?;
    check_grids(task)?;
    let map = Map::nearest(skin, &task.grids)?;
    if let Some(loss) = map.loss {
        return Err(unheld(loss).in_field("task.grids"));
    }
    let blocks = write::blocks(&Contents::new(task, Some(solution)), Some(solution), &mut Vec::new())?;
    posed(task, &map, &offered(task, &blocks)?)
}

fn skin_for(task: &Task) -> Result<&'static Skin> {
    SKINS.iter().find(|skin| skin.domain == task.domain).ok_or_else(|| {
        let reason = "a Code.org level cannot require both markers (`pickMarker`, `putMarker`) and an end position; \
                      export Karel as stanford-karel";
        unheld(reason).in_field("task.domain")
    })
}

fn check_grids(task: &Task) -> Result<()> {
    if task.domain == Domain::Maze && !task.grids.iter().all_equal() {
        let detail = format!("a Code.org maze holds one grid, not {}; use the research format", task.grids.len());
        return Err(unheld(detail).in_field("task.grids"));
    }
    if task.toolbox.has(Block::RepeatUntil) && task.grids.iter().any(|grid| grid.goal().is_none()) {
        let detail = "with no goal, Code.org's `RepeatUntil` ends when all is level; list allowed_blocks without it";
        return Err(unheld(detail).in_field("task.allowed_blocks"));
    }
    refuse_thin_walls(task, "Code.org")
}

/// What a student can build with in a level that has these blocks.
pub fn offered(task: &Task, blocks: &Element) -> Result<Toolbox> {
    let palette = toolbox::palette(task.domain, &task.grids);
    let (max_blocks, given) = (task.toolbox.max_blocks, task.toolbox.given.clone());
    let supplied = toolbox::supply(&palette, blocks, &given)?.widest_toolbox();
    Ok(Toolbox { max_blocks, given, ..supplied })
}

fn write_levels(skin: &Skin, contents: &Contents, budget: &mut Budget) -> Result<Export> {
    let task = contents.task;
    check_grids(task)?;
    let whole = Map::nearest(skin, &task.grids);
    let solution = solution(contents, whole.as_ref().ok(), budget)?;
    let mut notes = Vec::new();
    let blocks = write::blocks(contents, solution.as_ref(), &mut notes)?;
    let original = solution.as_ref().map(|solution| Original::new(task, solution));
    let mut judge = Judge { skin, task, toolbox: offered(task, &blocks)?, original, notes: &mut notes, budget };
    let maps = match whole.and_then(|map| judge.accept(map, true)) {
        Ok(map) => vec![map],
        Err(refusal) if task.grids.iter().all_equal() => return Err(refusal),
        Err(refusal) => judge.accept_each_grid(&refusal)?,
    };
    notes.extend(differences(task, &maps));
    Ok(Export { files: write::files(contents, skin, &maps, &blocks), notes: notes.into_iter().unique().collect() })
}

/// The program to check the levels with: the request's if it is a solution, and otherwise the smallest that is found.
fn solution(contents: &Contents, whole: Option<&Map>, budget: &mut Budget) -> Result<Option<Program>> {
    let task = contents.task;
    if let Some(code) = contents.code.or(contents.withheld).filter(|code| passes(code, task, GoalRule::End)) {
        return Ok(Some(code.clone()));
    }
    let offered = offered(task, &write::blocks(contents, None, &mut Vec::new())?)?;
    let (toolbox, lacking) = with_pairs_of(&toolbox::palette(task.domain, &task.grids), &task.toolbox);
    let whole = whole.filter(|map| map.loss.is_none());
    let wider = whole.filter(|map| map.grids.len() > task.grids.iter().unique().count());
    if let (Some(map), None, []) = (whole, wider, &lacking[..])
        && is_no_easier(&posed(task, map, &offered)?, task)
    {
        return Ok(None);
    }
    let mut search = |grids: &Vec<_>, toolbox: &Toolbox| {
        let setup = Setup::new(task.domain, grids.clone(), toolbox.clone());
        budget.capped(WORK_TO_SOLVE, |budget| solve(&setup, budget))
    };
    if let Some(program) = wider.and_then(|map| search(&map.grids, &toolbox).program) {
        return Ok(Some(program));
    }
    let (solved, unsolvable) = (search(&task.grids, &toolbox), Solved { program: None, exhaustive: true });
    if solved == unsolvable && !lacking.is_empty() && search(&task.grids, &task.toolbox) != unsolvable {
        let detail = format!("Code.org lacks {}, and nothing solves the task without them", lacking.iter().join(", "));
        return Err(unheld(detail).in_field("task.allowed_conditions"));
    }
    Ok(solved.program)
}

/// As much of the toolbox as the platform has, and the pairs of construct and condition that it lacks.
fn with_pairs_of(palette: &Palette, toolbox: &Toolbox) -> (Toolbox, Vec<Meaning>) {
    let mut narrowed = Toolbox { empty_bodies: palette.runs_empty_bodies(), ..toolbox.clone() };
    let mut lacking = Vec::new();
    for &block in toolbox.blocks.iter().filter(|block| block.takes_condition()) {
        let (found, missing): (Vec<_>, Vec<_>) =
            Meaning::all_of(toolbox, block).into_iter().partition(|&pair| palette.find(pair).is_some());
        narrowed.block_conditions.insert(block, found.iter().filter_map(|pair| pair.condition).collect());
        lacking.extend(missing);
    }
    (narrowed, lacking)
}

/// How the levels differ from the task in ways that leave its concept needed.
fn differences(task: &Task, maps: &[Map]) -> Vec<String> {
    let mut notes = Vec::from_iter(
        maps.iter()
            .filter_map(|map| map.loss.as_ref())
            .unique()
            .map(|loss| format!("The map is changed: {loss}. The solution passes there all the same.")),
    );
    let grids = task.grids.iter().unique().count();
    if let Some(map) = maps.iter().find(|map| grids > 1 && map.grids.len() > grids) {
        let all = map.grids.len();
        notes.push(format!("The cells in which the {grids} grids differ are variable, which makes {all} grids there."));
    }
    notes.extend(remarks(task));
    let mut sizes = maps.iter().map(|map| &map.grids[0].start.board).map(|board| [board.rows(), board.cols()]);
    if let Some([rows, cols]) = sizes.find(|size| *size != [HOUR_OF_CODE_SIDE; 2]) {
        notes.push(format!("The Hour of Code's mazes are 8×8; check how Code.org draws this {rows}×{cols} one."));
    }
    notes
}

/// The limits that Code.org only remarks on.
pub fn remarks(task: &Task) -> Vec<String> {
    let mut notes = Vec::new();
    if task.toolbox.max_blocks.is_some() && task.domain != Domain::Collector {
        notes.push("Code.org's limit is soft: a longer program still completes the level, with a remark.".to_owned());
    }
    if !task.toolbox.block_limits.is_empty() {
        notes.push("A program over a block's `limit` completes the level too, with a remark.".to_owned());
    }
    notes
}

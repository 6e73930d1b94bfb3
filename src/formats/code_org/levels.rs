//! Chooses the levels that a task becomes: one for all of its grids, or else one for each grid that can stand alone.

use itertools::Itertools;

use super::concept::{Finding, Original, is_no_easier};
use super::skins::{SKINS, Skin};
use super::variants::Map;
use super::{toolbox, write};
use crate::blocks::{Block, Bytecode, Domain, GoalRule, Program, Setup, Task, Toolbox};
use crate::budget::Budget;
use crate::formats::Posed;
use crate::formats::blockly::{Meaning, Palette};
use crate::formats::error::{FormatError, Result, unheld};
use crate::formats::files::{Contents, Export};
use crate::formats::reading::is_done_at_start;
use crate::formats::writing::refuse_thin_walls;
use crate::formats::xml::Element;
use crate::prove::{Solved, solve};

/// About 0.2 s for an export without `code` to find a solution, which leaves time to check the level with it.
const WORK_TO_SOLVE: u64 = 20_000_000;
const HOUR_OF_CODE_SIDE: usize = 8;

pub fn export(contents: &Contents, budget: &mut Budget) -> Result<Export> {
    let skin = skin_for(contents.task)?;
    write_levels(skin, contents, budget).map_err(|FormatError { detail, fault, field, position }| {
        let detail = format!("{detail}; /synthesize makes a task that fits when its `format` is code-org");
        FormatError { detail, fault, field, position }
    })
}

pub fn pose(task: &Task, solution: &Program) -> Result<Posed> {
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
fn offered(task: &Task, blocks: &Element) -> Result<Toolbox> {
    let palette = toolbox::palette(task.domain, &task.grids);
    Ok(Toolbox { max_blocks: task.toolbox.max_blocks, ..toolbox::supply(&palette, blocks)?.widest_toolbox() })
}

fn posed(task: &Task, map: &Map, toolbox: &Toolbox) -> Result<Posed> {
    let (statement, starter) = (task.statement.clone(), task.starter.clone());
    let setup = Setup { statement, starter, ..Setup::new(task.domain, map.grids.clone(), toolbox.clone()) };
    if is_done_at_start(&setup.grids) {
        return Err(unheld("there is nothing to do on the map").in_field("task.grids"));
    }
    // The collector, and any map with variable cells, is looked at only when the program has ended.
    let ends_early = matches!(&map.grids[..], [grid] if grid.goal().is_none()) && task.domain != Domain::Collector;
    Ok(Posed { task: setup.check()?, rule: if ends_early { GoalRule::EachMove } else { GoalRule::Touch } })
}

fn write_levels(skin: &Skin, contents: &Contents, budget: &mut Budget) -> Result<Export> {
    let task = contents.task;
    check_grids(task)?;
    let whole = Map::nearest(skin, &task.grids);
    let solution = solution(contents, whole.as_ref().ok(), budget)?;
    let mut notes = Vec::new();
    let blocks = write::blocks(contents, solution.as_ref(), &mut notes)?;
    let original = solution.as_ref().map(|solution| Original::new(task, solution));
    let mut judge = Judge { task, toolbox: offered(task, &blocks)?, original, notes: &mut notes, budget };
    let maps = match whole.and_then(|map| judge.accept(map, true)) {
        Ok(map) => vec![map],
        Err(refusal) if task.grids.iter().all_equal() => return Err(refusal),
        Err(refusal) => judge.accept_each_grid(skin, &refusal)?,
    };
    notes.extend(differences(task, &maps));
    Ok(Export { files: write::files(contents, skin, &maps, &blocks), notes })
}

/// The program to check the levels with: the request's if it is a solution, and otherwise the smallest that is found.
fn solution(contents: &Contents, whole: Option<&Map>, budget: &mut Budget) -> Result<Option<Program>> {
    let task = contents.task;
    let passes = |code: &&Program| {
        task.toolbox.admits(code) && Bytecode::compile(code).is_some_and(|code| code.solves(task, GoalRule::End))
    };
    if let Some(code) = contents.code.or(contents.withheld).filter(passes) {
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

/// The toolbox with only those pairs of construct and condition that the platform has, and the other pairs.
fn with_pairs_of(palette: &Palette, toolbox: &Toolbox) -> (Toolbox, Vec<Meaning>) {
    let (mut narrowed, mut lacking) = (toolbox.clone(), Vec::new());
    for &block in toolbox.blocks.iter().filter(|block| block.takes_condition()) {
        let (found, missing): (Vec<_>, Vec<_>) =
            Meaning::all_of(toolbox, block).into_iter().partition(|&pair| palette.find(pair).is_some());
        narrowed.block_conditions.insert(block, found.iter().filter_map(|pair| pair.condition).collect());
        lacking.extend(missing);
    }
    (narrowed, lacking)
}

/// Decides which maps make good levels.
struct Judge<'a> {
    task: &'a Task,
    /// That of every level.
    toolbox: Toolbox,
    /// Unless no solution is known.
    original: Option<Original<'a>>,
    notes: &'a mut Vec<String>,
    budget: &'a mut Budget,
}

impl Judge<'_> {
    /// A map that lacks part of the task must be shown to need the concept. For a whole one, no rival must be found.
    fn accept(&mut self, map: Map, is_of_all_grids: bool) -> Result<Map> {
        let refuse = |cause: &str| {
            let loss = map.loss.iter().map(|loss| format!("{loss}, and ")).join("");
            Err(unheld(format!("{loss}{cause}")).in_field("task.grids"))
        };
        let level = posed(self.task, &map, &self.toolbox)?;
        let is_whole = is_of_all_grids && map.loss.is_none();
        let is_exact = is_whole && map.grids.len() == self.task.grids.iter().unique().count();
        let finding = match &mut self.original {
            None if !is_exact => return refuse("no solution was found to check the level with; send `code`"),
            Some(original) if !original.solves(&level) => return refuse("the solution fails on Code.org's map"),
            _ if is_whole && is_no_easier(&level, self.task) => Finding::Kept,
            None => Finding::Unsettled(0),
            Some(original) => original.compare(&level, self.budget),
        };
        match finding {
            Finding::Kept => {}
            Finding::Lost(rival) => {
                let early = ", where a level ends at the first move after the work is done";
                let early = if level.rule == GoalRule::EachMove { early } else { "" };
                return refuse(&format!("the simpler program {} passes on Code.org{early}", rival.one_line()));
            }
            Finding::Unsettled(_) if !is_whole => {
                return refuse("there was no time to show that the level needs its concept; raise `deadline_ms`");
            }
            Finding::Unsettled(0) => self.notes.push("No search has shown that the level needs its concept.".into()),
            Finding::Unsettled(blocks) => self.notes.push(format!(
                "The search for a simpler program that passes on Code.org got only as far as {blocks} blocks."
            )),
        }
        Ok(map)
    }

    fn accept_each_grid(&mut self, skin: &Skin, together: &FormatError) -> Result<Vec<Map>> {
        let (mut maps, mut kept, mut first_refusal) = (Vec::new(), Vec::new(), None);
        for (index, grid) in self.task.grids.iter().enumerate().unique_by(|(_, grid)| *grid) {
            if self.budget.poll().is_err() {
                return Err(unheld("there was no time to check each grid; raise `deadline_ms`").in_field("task.grids"));
            }
            match Map::nearest(skin, std::slice::from_ref(grid)).and_then(|map| self.accept(map, false)) {
                Ok(map) => {
                    maps.push(map);
                    kept.push(index + 1);
                }
                Err(refusal) => drop(first_refusal.get_or_insert(refusal)),
            }
        }
        let together = format!("the grids make no one level ({})", together.cause());
        if let Some(refusal) = first_refusal.filter(|_| maps.is_empty()) {
            return Err(refusal.at(format!("{together}, and none can stand alone, as the first shows")));
        }
        let (kept, all) = (kept.iter().join(", "), self.task.grids.len());
        self.notes.push(format!(
            "Since {together}, each grid that needs the concept alone is a level of its own: {kept} of {all}."
        ));
        Ok(maps)
    }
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
    if let Some(map) = maps.iter().find(|map| map.grids.len() > grids) {
        let all = map.grids.len();
        notes.push(format!("The cells in which the {grids} grids differ are variable, which makes {all} grids there."));
    }
    if task.toolbox.max_blocks.is_some() && task.domain != Domain::Collector {
        notes.push("Code.org's limit is soft: a longer program still completes the level, with a remark.".to_owned());
    }
    if !task.toolbox.block_limits.is_empty() {
        notes.push("A program over a block's `limit` completes the level too, with a remark.".to_owned());
    }
    if !task.toolbox.empty_bodies && task.toolbox.has(Block::IfElse) {
        notes.push(
            "A level has no place for `empty_bodies`. Code.org itself asks a student to fill an empty block.".into(),
        );
    }
    let mut sizes = maps.iter().map(|map| &map.grids[0].start.board).map(|board| [board.rows(), board.cols()]);
    if let Some([rows, cols]) = sizes.find(|size| *size != [HOUR_OF_CODE_SIDE; 2]) {
        notes.push(format!("The Hour of Code's mazes are 8×8; check how Code.org draws this {rows}×{cols} one."));
    }
    notes
}

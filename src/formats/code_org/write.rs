//! Writes levels.

use serde_json::{Value, json};

use super::skins::{SKINS, Skin};
use super::{goals, variants};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{Block, Condition, Domain, Grid, Program, Task};
use crate::formats::blockly::piece::{Piece, Stack, to_xml};
use crate::formats::blockly::{Meaning, Menu, Palette, Platform, WHEN_RUN};
use crate::formats::error::{Result, unheld};
use crate::formats::files::{Contents, Export, File};
use crate::formats::tiles;
use crate::formats::words::statement;
use crate::formats::writing::refuse_thin_walls;
use crate::formats::xml::Element;

const MAZE_GAME_ID: u32 = 25;
const HOUR_OF_CODE_SIDE: usize = 8;
/// The level builder saves a level back to its file only if the level has an owner and is published.
const OWNER: u32 = 1;

pub fn export(contents: &Contents) -> Result<Export> {
    let task = contents.task;
    let skin = SKINS.iter().find(|skin| skin.domain == task.domain).ok_or_else(|| {
        let reason = "a Code.org level cannot require both markers (`pickMarker`, `putMarker`) and an end position; \
                      export Karel as stanford-karel";
        unheld(reason).in_field("task.domain")
    })?;
    refuse_thin_walls(task, "Code.org")?;
    let mut notes = Vec::new();
    let maps = maps(skin, &task.grids, &mut notes).map_err(|error| error.in_field("task.grids"))?;
    let blocks = blocks(contents, &mut notes)?.lines(1);
    if task.toolbox.max_blocks.is_some() && task.domain != Domain::Collector {
        notes.push("Code.org's limit is soft: a longer program still completes the level, with a remark.".to_owned());
    }
    if !task.toolbox.block_limits.is_empty() {
        notes.push("A program over a block's `limit` completes the level too, with a remark.".to_owned());
    }
    let mut sizes = task.grids.iter().map(|grid| [grid.start.board.rows(), grid.start.board.cols()]);
    if let Some([rows, cols]) = sizes.find(|size| *size != [HOUR_OF_CODE_SIDE; 2]) {
        notes.push(format!("The Hour of Code's mazes are 8×8; check how Code.org draws this {rows}×{cols} one."));
    }

    let root = if task.domain == Domain::Maze { "Maze" } else { "Karel" };
    let file = |(index, (grids, map)): (usize, &(&[Grid], Value))| {
        let properties = properties(contents, skin, grids, map);
        let config = json!({"game_id": MAZE_GAME_ID, "level_num": "custom", "user_id": OWNER, "properties": properties, "published": true});
        // These occur only in JSON's strings. They would end the CDATA, or are no characters of XML.
        let config = format!("{config:#}").replace("]]>", "]]\\u003e").replace(['\u{fffe}', '\u{ffff}'], "");
        let number = if maps.len() > 1 { (index + 1).to_string() } else { String::new() };
        let level = format!("<{root}>\n  <config><![CDATA[{config}]]></config>\n{blocks}</{root}>\n");
        File::new(format!("task{number}.level"), level).with_solution(contents.code.is_some())
    };
    Ok(Export { files: maps.iter().enumerate().map(file).collect(), notes })
}

/// The task's conditions that none of its constructs can take on Code.org.
pub fn lost_conditions(task: &Task) -> Vec<Condition> {
    let (palette, blocks) = (Palette::new(Platform::CodeOrg, task.domain), &task.toolbox.blocks);
    let is_lost = |&condition: &Condition| {
        blocks.iter().all(|&block| palette.find(Meaning { block, condition: Some(condition) }).is_none())
    };
    task.toolbox.conditions.iter().copied().filter(is_lost).collect()
}

/// The grids of each level, with their map.
fn maps<'a>(skin: &Skin, grids: &'a [Grid], notes: &mut Vec<String>) -> Result<Vec<(&'a [Grid], Value)>> {
    match variants::merge(skin, grids) {
        Ok(map) => Ok(vec![(grids, map)]),
        Err(error) if grids.len() == 1 => Err(error),
        Err(_) if skin.domain == Domain::Maze => {
            Err(unheld(format!("a Code.org maze holds one grid, not {}; use the research format", grids.len())))
        }
        Err(_) => {
            notes.push(
                "The grids are not the combinations of one map's variable cells, so each is a level of its own. \
                 A student can then write another program for each, which the proof does not cover."
                    .to_owned(),
            );
            grids.chunks(1).map(|grid| Ok((grid, variants::merge(skin, grid)?))).collect()
        }
    }
}

fn properties(&Contents { task, language, .. }: &Contents, skin: &Skin, grids: &[Grid], map: &Value) -> Value {
    let mut properties = json!({
        "skin": skin.name,
        "maze": json!(tiles::write(&grids[0])).to_string(),
        "start_direction": (grids[0].start.avatar.facing as usize).to_string(),
        "short_instructions": statement(task, language),
    });
    if task.domain != Domain::Maze {
        properties["serialized_maze"] = map.to_string().into();
    }
    // Without `ideal`, the collector never passes.
    if let Some(limit) = task.toolbox.max_blocks.or((task.domain == Domain::Collector).then_some(MAX_BLOCKS + 1)) {
        properties["ideal"] = (limit + 1).to_string().into();
    }
    goals::write(task.domain, grids, &mut properties);
    properties
}

fn blocks(&Contents { task, code, pieces, .. }: &Contents, notes: &mut Vec<String>) -> Result<Element> {
    let palette = Palette::new(Platform::CodeOrg, task.domain);
    let menu = Menu::new(&palette, &task.toolbox, notes)?;
    let xml = |stack: &[Piece]| to_xml(stack, "title");
    let workspace = |program: &Program, field| {
        let mut stacks: Vec<Stack> = menu.stacks(program).map_err(|error| error.in_field(field))?;
        stacks[0].insert(0, Piece { is_locked: true, ..Piece::new(WHEN_RUN) });
        Result::Ok(Vec::from_iter(stacks.iter().filter_map(|stack| xml(stack))))
    };
    let solution = code.map(|code| workspace(code, "code")).transpose()?;
    let mut start = workspace(task.starter.as_ref().unwrap_or(&Program::default()), "task.starter")?;
    for piece in pieces.chunks(1) {
        start.extend(xml(&menu.stack(piece).map_err(|error| error.in_field("pieces"))?));
    }
    let mut toolbox = Vec::from_iter(menu.pieces(code, notes)?.chunks(1).filter_map(xml));
    if task.toolbox.has(Block::Define) {
        let category = |name| Element::new("category").with("name", name);
        toolbox = vec![category("Actions").holding(toolbox), category("Functions").with("custom", "PROCEDURE")];
    }
    let section = |name, blocks: Vec<Element>| Element::new(name).holding([Element::new("xml").holding(blocks)]);
    let sections = [section("start_blocks", start), section("toolbox_blocks", toolbox)];
    Ok(Element::new("blocks").holding(sections).holding(solution.map(|blocks| section("solution_blocks", blocks))))
}

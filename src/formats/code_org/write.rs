//! Writes levels.

use serde_json::{Value, json};

use super::skins::Skin;
use super::variants::Map;
use super::{goals, toolbox};
use crate::blocks::given::definitions;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::{Block, Domain, Program, Statement};
use crate::formats::blockly::piece::{Piece, Stack, to_xml};
use crate::formats::blockly::{Menu, WHEN_RUN};
use crate::formats::error::Result;
use crate::formats::files::{Contents, File};
use crate::formats::tiles;
use crate::formats::words::statement;
use crate::formats::xml::Element;

const MAZE_GAME_ID: u32 = 25;
/// The level builder saves a level back to its file only if the level has an owner and is published.
const OWNER: u32 = 1;

/// One level for each map, all with the same blocks.
pub fn files(contents: &Contents, skin: &Skin, maps: &[Map], blocks: &Element) -> Vec<File> {
    let root = if skin.domain == Domain::Maze { "Maze" } else { "Karel" };
    let blocks = blocks.lines(1);
    let file = |(index, map): (usize, &Map)| {
        let properties = properties(contents, skin, map);
        let number = if maps.len() > 1 { (index + 1).to_string() } else { String::new() };
        let level = level(root, MAZE_GAME_ID, &properties, &blocks);
        File::new(format!("task{number}.level"), level).with_solution(contents.code.is_some())
    };
    maps.iter().enumerate().map(file).collect()
}

pub fn level(root: &str, game_id: u32, properties: &Value, blocks: &str) -> String {
    let config = json!({"game_id": game_id, "level_num": "custom", "user_id": OWNER, "properties": properties, "published": true});
    // These occur only in JSON's strings. They would end the CDATA, or are no characters of XML.
    let config = format!("{config:#}").replace("]]>", "]]\\u003e").replace(['\u{fffe}', '\u{ffff}'], "");
    format!("<{root}>\n  <config><![CDATA[{config}]]></config>\n{blocks}</{root}>\n")
}

fn properties(contents: &Contents, skin: &Skin, Map { cells, grids, .. }: &Map) -> Value {
    let task = contents.task;
    let mut properties = json!({
        "skin": skin.name,
        "maze": json!(tiles::write(&grids[0])).to_string(),
        "start_direction": (grids[0].start.avatar.facing as usize).to_string(),
    });
    if task.domain != Domain::Maze {
        properties["serialized_maze"] = cells.as_str().into();
    }
    // Without `ideal`, the collector never passes.
    let limit = task.toolbox.max_blocks.or((task.domain == Domain::Collector).then_some(MAX_BLOCKS + 1));
    add_words_and_limit(contents, limit, &mut properties);
    goals::write(task.domain, grids, &mut properties);
    properties
}

pub fn add_words_and_limit(
    &Contents { task, code, language, .. }: &Contents,
    limit: Option<usize>,
    properties: &mut Value,
) {
    properties["short_instructions"] = statement(task, language).into();
    // The long ones tell a task's own statement from the sentence that stands in for one.
    if let Some(statement) = &task.statement {
        properties["long_instructions"] = statement.as_str().into();
    }
    // Code.org also counts the start block, the given functions, and each number or variable that is plugged in.
    let given = definitions(&task.toolbox.given);
    let plugged =
        |own: &Statement| if own.block() == Some(Block::For) { 3 } else { usize::from(own.variable().is_some()) };
    let numbers: usize = code.into_iter().chain([&given]).flat_map(Program::statements).map(plugged).sum();
    if let Some(limit) = limit {
        properties["ideal"] = (limit + 1 + given.blocks() + numbers).to_string().into();
    }
}

/// `known` is a solution, whether or not the level is to show it.
pub fn blocks(contents: &Contents, known: Option<&Program>, notes: &mut Vec<String>) -> Result<Element> {
    let &Contents { task, code, withheld, pieces, .. } = contents;
    let palette = toolbox::palette(task.domain, &task.grids);
    let menu = Menu::new(&palette, &task.toolbox, known, notes)?;
    let xml = |stack: &[Piece]| to_xml(stack, "title");
    let workspace = |program: &Program, field| {
        let mut stacks: Vec<Stack> = menu.stacks(program).map_err(|error| error.in_field(field))?;
        stacks[0].insert(0, Piece { is_locked: true, ..Piece::new(WHEN_RUN) });
        for given in &task.toolbox.given {
            let mut stack = menu.stack(&[given.definition()]).map_err(|error| error.in_field("task.given"))?;
            stack.iter_mut().for_each(Piece::lock);
            stacks.push(stack);
        }
        Result::Ok(Vec::from_iter(stacks.iter().filter_map(|stack| xml(stack))))
    };
    let solution = code.map(|code| workspace(code, "code")).transpose()?;
    withheld.map(|code| workspace(code, "code")).transpose()?;
    let mut start = workspace(task.starter.as_ref().unwrap_or(&Program::default()), "task.starter")?;
    for piece in pieces.chunks(1) {
        start.extend(xml(&menu.stack(piece).map_err(|error| error.in_field("pieces"))?));
    }
    let mut toolbox = Vec::from_iter(menu.pieces(known.or(code), notes)?.chunks(1).filter_map(xml));
    let given = Vec::from_iter(task.toolbox.given.iter().cloned().map(Statement::Given));
    toolbox.extend(menu.stack(&given)?.chunks(1).filter_map(xml));
    let placed = Vec::from_iter(task.starter.iter().flat_map(Program::definitions).map(|own| Statement::Call(own.0)));
    let most_functions = task.toolbox.block_limits.get(&Block::Define);
    if task.toolbox.has(Block::Define) && most_functions.is_some_and(|&most| most <= placed.len()) {
        toolbox.extend(menu.stack(&placed)?.chunks(1).filter_map(xml));
    } else if task.toolbox.has(Block::Define) {
        notes.extend(most_functions.map(|_| "Code.org cannot limit `Define`, so a student can use any number.".into()));
        let category = |name| Element::new("category").with("name", name);
        toolbox = vec![category("Actions").holding(toolbox), category("Functions").with("custom", "PROCEDURE")];
    }
    let section = |name, blocks: Vec<Element>| Element::new(name).holding([Element::new("xml").holding(blocks)]);
    let sections = [section("start_blocks", start), section("toolbox_blocks", toolbox)];
    Ok(Element::new("blocks").holding(sections).holding(solution.map(|blocks| section("solution_blocks", blocks))))
}

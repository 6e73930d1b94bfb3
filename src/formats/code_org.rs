//! Code.org's `.level` mazes: XML around a JSON configuration.

use roxmltree::Node;
use serde_json::{Value, json};

use super::blockly::Platform;
use super::blockly::read::{Saved, WHEN_RUN, blocks_in};
use super::error::{Result, invalid, unheld};
use super::reading::{self, Source, number, shown};
use super::{Export, File, Import, require_domain, tiles};
use crate::blocks::error::quoted;
use crate::blocks::{Direction, Domain, Grid, Program, Task, Toolbox};

const STUDIO: Platform = Platform { name: "Code.org", field_tag: "title", has_repeat: true };
const MAZE_GAME_ID: u32 = 25;
const HOUR_OF_CODE_SIDE: usize = 8;

pub fn export(task: &Task, code: Option<&Program>) -> Result<Export> {
    let reason = "a Code.org level cannot require both markers (`pickMarker`, `putMarker`) and an end position; \
                  export Karel as stanford-karel";
    require_domain(task, Domain::Maze, reason)?;
    let grid = tiles::only_grid(task, STUDIO.name)?;
    let solution = code.map(|code| STUDIO.stack(code)).transpose()?;

    let mut notes = Vec::new();
    let mut properties = json!({
        "skin": "birds",
        "maze": json!(tiles::write(grid)).to_string(),
        "start_direction": (grid.start.avatar.facing as usize).to_string(),
        "short_instructions": "Reach the goal.",
    });
    if let Some(limit) = task.toolbox.max_blocks {
        properties["ideal"] = (limit + 1).to_string().into();
        notes.push("Code.org's limit is soft: a longer program still completes the level, with a remark.".to_owned());
    }
    let (rows, cols) = (grid.start.board.rows(), grid.start.board.cols());
    if [rows, cols] != [HOUR_OF_CODE_SIDE; 2] {
        notes.push(format!("The Hour of Code's mazes are 8×8; check how Code.org draws this {rows}×{cols} one."));
    }

    let config = json!({"game_id": MAZE_GAME_ID, "level_num": "custom", "properties": properties});
    let mut sections = section("start_blocks", &after_start_block(""));
    sections += &section("toolbox_blocks", &STUDIO.toolbox_xml(&task.toolbox, 4)?);
    if let Some(stack) = solution {
        sections += &section("solution_blocks", &after_start_block(&STUDIO.xml(&stack, 6)));
    }
    let level =
        format!("<Maze>\n  <config><![CDATA[{config:#}]]></config>\n  <blocks>\n{sections}  </blocks>\n</Maze>\n");
    Ok(Export { files: vec![File::new("task.level", level)], notes })
}

fn section(name: &str, blocks: &str) -> String {
    format!("    <{name}>\n      <xml>\n{blocks}      </xml>\n    </{name}>\n")
}

fn after_start_block(stack: &str) -> String {
    let start = format!(r#"        <block type="{WHEN_RUN}" deletable="false" movable="false""#);
    match stack {
        "" => format!("{start}/>\n"),
        _ => format!("{start}>\n          <next>\n{stack}          </next>\n        </block>\n"),
    }
}

pub fn import(sources: &[Source]) -> Result<Import> {
    match sources {
        [source] => source.read(read_level),
        _ => Err(invalid(format!("a Code.org level is one .level file, not {}; import one at a time", sources.len()))),
    }
}

fn read_level(text: &str) -> Result<Import> {
    let document = reading::xml(text)?;
    let root = document.root_element();
    if !matches!(root.tag_name().name(), "Maze" | "Karel") {
        return Err(unheld(format!("this is a {} level; only <Maze> imports", quoted(root.tag_name().name()))));
    }
    let find = |name: &str| root.descendants().find(|node| node.has_tag_name(name));
    let config = find("config").ok_or_else(|| invalid("the level has no <config>"))?;
    let config: String = config.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
    let config = reading::json(&config).map_err(|error| error.at("in <config>"))?;
    let properties = &config["properties"];

    let mut notes = Vec::new();
    let grid = read_grid(properties, &mut notes)?;
    let toolbox = find("toolbox_blocks").ok_or_else(|| invalid("the level has no <toolbox_blocks>"))?;
    let toolbox = Toolbox::new(STUDIO.toolbox(toolbox)?, Domain::Maze.default_conditions(), read_limit(properties)?);
    let code = find("solution_blocks").map(|section| {
        let xml = section.first_element_child().filter(|node| node.has_tag_name("xml"));
        STUDIO.program(&blocks_in(xml.unwrap_or(section))?)
    });

    for name in ["start_blocks", "required_blocks", "recommended_blocks"] {
        let inside = find(name).into_iter().flat_map(|section| section.descendants());
        let blocks: Vec<Node> = inside.filter(|node| node.has_tag_name("block") && node.kind() != WHEN_RUN).collect();
        if let Some(locked) = blocks.iter().find(|block| block.attribute("deletable") == Some("false")) {
            let detail = format!("a task cannot lock the block {} in place; unlock it", quoted(locked.kind()));
            return Err(locked.locate(unheld(detail)));
        }
        if !blocks.is_empty() {
            notes.push(format!("A task has no place for the level's {name}, which are left out."));
        }
    }
    let task = Task::new(Domain::Maze, vec![grid], toolbox)?;
    Ok(Import { task: Some(task), code: code.transpose()?, spec: None, notes })
}

/// A property that is set. The level editor saves an unset one as null or as empty text.
fn property<'a>(properties: &'a Value, name: &str) -> Option<&'a Value> {
    properties.get(name).filter(|value| !value.is_null() && *value != "")
}

fn read_grid(properties: &Value, notes: &mut Vec<String>) -> Result<Grid> {
    let direction = property(properties, "start_direction");
    let facing = direction.and_then(number).and_then(|code| Direction::ALL.get(code)).ok_or_else(|| {
        let found = direction.map_or("nothing".to_owned(), shown);
        invalid(format!("start_direction must be 0 (north), 1 (east), 2 (south) or 3 (west); found {found}"))
    })?;
    let named = |name| Some((name, property(properties, name)?));
    let (name, map) = named("serialized_maze").or(named("maze")).ok_or_else(|| invalid("the level has no `maze`"))?;
    let map = map.as_str().map_or_else(|| Ok(map.clone()), reading::json);
    map.and_then(|map| tiles::read(&map, *facing, notes)).map_err(|error| error.at(format!("in `{name}`")))
}

/// `ideal` counts the start block.
fn read_limit(properties: &Value) -> Result<Option<usize>> {
    let limit = |ideal| match number(ideal) {
        Some(ideal @ 2..) => Ok(ideal - 1),
        _ => Err(invalid(format!("`ideal` counts the start block, so it must be 2 or more, not {}", shown(ideal)))),
    };
    property(properties, "ideal").map(limit).transpose()
}

//! The maze of Blockly Games. The game has no level file, so a level is its map, limit, toolbox and workspace.

use serde_json::{Value, json};

use super::blockly::read::blocks_in;
use super::blockly::{Platform, write::stack_json};
use super::error::{Result, invalid};
use super::reading::{self, Source, fill_once, number, shown};
use super::{Export, File, Import, require_domain, tiles};
use crate::blocks::{Block, Direction, Domain, Grid, Program, Task, Toolbox};

const GAME: Platform = Platform { name: "Blockly Games", field_tag: "field", has_repeat: false };
const NAMESPACE: &str = "https://developers.google.com/blockly/xml";

pub fn export(task: &Task, code: Option<&Program>) -> Result<Export> {
    let reason = "Blockly Games has no markers, `pickMarker`, `putMarker` or `While`; export Karel as stanford-karel";
    require_domain(task, Domain::Maze, reason)?;
    let grid = tiles::only_grid(task, GAME.name)?;
    let stack = code.map(|code| GAME.stack(code)).transpose()?;
    let toolbox = GAME.toolbox_xml(&task.toolbox, 1)?;

    let quarters = Direction::East.quarters_from(grid.start.avatar.facing);
    let map = (0..quarters).fold(tiles::write(grid), |map, _| tiles::turned(&map));
    let rows: Vec<String> = map.iter().map(|row| json!(row).to_string()).collect();
    let mut files = vec![
        File::new("map.json", format!("[{}]\n", rows.join(",\n "))),
        File::new("limit.json", format!("{}\n", json!({"maxBlocks": task.toolbox.max_blocks}))),
        File::new("toolbox.xml", format!("<xml xmlns=\"{NAMESPACE}\" id=\"toolbox\">\n{toolbox}</xml>\n")),
    ];
    if let Some(stack) = stack {
        let workspace = json!({"blocks": {"languageVersion": 0, "blocks": Vec::from_iter(stack_json(&stack))}});
        files.push(File::new("workspace.xml", format!("<xml xmlns=\"{NAMESPACE}\">\n{}</xml>\n", GAME.xml(&stack, 1))));
        files.push(File::new("workspace.json", format!("{workspace:#}\n")));
    }
    let turned = format!("The map is turned {}° clockwise, because the game always starts facing east.", 90 * quarters);
    Ok(Export { files, notes: Vec::from_iter((quarters > 0).then_some(turned)) })
}

/// The parts of a level. Each file is known by what it holds, since the game gives them no names.
#[derive(Default)]
struct Level {
    grid: Option<Grid>,
    limit: Option<Option<usize>>,
    blocks: Option<Vec<Block>>,
    code: Option<Program>,
    notes: Vec<String>,
}

pub fn import(sources: &[Source]) -> Result<Import> {
    let mut level = Level::default();
    for source in sources {
        source.read(|text| match source.starts_with('<') {
            true => level.add_xml(text, source.base_name().contains("toolbox")),
            false => level.add_json(&reading::json(text)?),
        })?;
    }
    let Level { grid, limit, blocks, code, mut notes } = level;
    let grid = grid.ok_or_else(|| invalid("no file holds the map, and a task needs one; add it, as in [[2,1,3]]"))?;
    let blocks = blocks.unwrap_or_else(|| {
        notes.push("No file holds a toolbox, so the task allows every block of the game.".to_owned());
        GAME.types().map(|(_, block)| block).collect()
    });
    let toolbox = Toolbox::new(blocks, Domain::Maze.default_conditions(), limit.flatten());
    Ok(Import { task: Some(Task::new(Domain::Maze, vec![grid], toolbox)?), code, spec: None, notes })
}

impl Level {
    fn add_xml(&mut self, text: &str, named_toolbox: bool) -> Result<()> {
        let document = reading::xml(text)?;
        let root = document.root_element();
        if !root.has_tag_name("xml") {
            return Err(invalid("a workspace or toolbox begins with <xml>; import a .level file as code-org"));
        }
        if named_toolbox || root.attribute("id") == Some("toolbox") {
            fill_once(&mut self.blocks, GAME.toolbox(root)?, "toolbox")
        } else {
            self.add_code(GAME.program(&blocks_in(root)?)?)
        }
    }

    fn add_json(&mut self, value: &Value) -> Result<()> {
        if value.is_array() {
            fill_once(&mut self.grid, tiles::read(value, Direction::East, &mut self.notes)?, "map")
        } else if let Some(limit) = value.get("maxBlocks") {
            let wrong = || invalid(format!("maxBlocks must be a whole number or null, not {}", shown(limit)));
            let limit = (!limit.is_null()).then(|| number(limit).ok_or_else(wrong)).transpose()?;
            fill_once(&mut self.limit, limit, "limit")
        } else if let Some(stacks) = value["blocks"]["blocks"].as_array() {
            self.add_code(GAME.program(&Vec::from_iter(stacks))?)
        } else if *value == json!({}) {
            self.add_code(Program::default())
        } else {
            Err(invalid(r#"expected a map [[2,1,3]], a limit {"maxBlocks": 5} or a workspace {"blocks": …}"#))
        }
    }

    /// A workspace may come in both forms, if they agree.
    fn add_code(&mut self, code: Program) -> Result<()> {
        if self.code.as_ref() == Some(&code) { Ok(()) } else { fill_once(&mut self.code, code, "program") }
    }
}

//! The maze of Blockly Games. The game has no level file, so a level is its map, limits, toolbox and workspace.

use serde_json::{Map, Value, json};

use super::blockly::piece::{Piece, Stack, json_stack, second_stack, to_json, to_xml, xml_stacks};
use super::blockly::{Menu, Palette, Platform, Supply};
use super::error::{Result, invalid, unheld};
use super::files::{Contents, Export, File, Import};
use super::reading::{self, Upload, fill_once, number, shown};
use super::tiles;
use super::writing::{refuse_given, refuse_thin_walls, require_domain};
use super::xml::Element;
use crate::blocks::{Direction, Domain, Grid, Program, Setup, Toolbox};

const NAMESPACE: &str = "https://developers.google.com/blockly/xml";

pub fn export(&Contents { task, code, .. }: &Contents) -> Result<Export> {
    let reason = "Blockly Games has only mazes, with no block such as `pickMarker`; \
                  export Karel as stanford-karel, and the other worlds as code-org";
    require_domain(task, &[Domain::Maze], reason)?;
    let [grid] = task.grids.as_slice() else {
        let detail = format!("a Blockly Games level holds one grid, not {}; use the research format", task.grids.len());
        return Err(unheld(detail).in_field("task.grids"));
    };
    refuse_thin_walls(task, "Blockly Games")?;
    refuse_given(task, "Blockly Games")?;
    let (palette, mut notes) = (Palette::new(Platform::BlocklyGames, Domain::Maze), Vec::new());
    let menu = Menu::new(&palette, &task.toolbox, None, &mut notes)?;
    let stack =
        |program: Option<&Program>, field| program.map(|own| menu.stack(&own.0).map_err(|error| error.in_field(field)));
    let (solution, starter) =
        (stack(code, "code").transpose()?, stack(task.starter.as_ref(), "task.starter").transpose()?);
    let pieces = menu.pieces(code, &mut notes)?;

    let quarters = Direction::East.quarters_from(grid.start.avatar.facing);
    if quarters > 0 {
        notes.push(format!(
            "The map is turned {}° clockwise, because the game always starts facing east.",
            90 * quarters
        ));
    }
    let map = (0..quarters).fold(tiles::write(grid), |map, _| tiles::turned(&map));
    let rows: Vec<String> = map.iter().map(|row| json!(row).to_string()).collect();
    let mut limits = json!({"maxBlocks": task.toolbox.max_blocks});
    for piece in pieces.iter().filter(|piece| piece.limit.is_some()) {
        limits["maxInstances"][&piece.kind] = piece.limit.into();
    }
    let xml = || Element::new("xml").with("xmlns", NAMESPACE);
    let toolbox = pieces.into_iter().filter_map(|piece| to_xml(&[Piece { limit: None, ..piece }], "field"));
    let mut files = vec![
        File::new("map.json", format!("[{}]\n", rows.join(",\n "))),
        File::new("limit.json", format!("{limits}\n")),
        File::new("toolbox.xml", xml().with("id", "toolbox").holding(toolbox).lines(0)),
    ];
    files.extend(task.statement.as_ref().map(|statement| File::new("statement.txt", format!("{statement}\n"))));
    files.extend(starter.map(|stack| File::new("starter.xml", xml().holding(to_xml(&stack, "field")).lines(0))));
    if let Some(stack) = solution {
        let workspace = json!({"blocks": {"languageVersion": 0, "blocks": Vec::from_iter(to_json(&stack))}});
        files.push(File::new("workspace.xml", xml().holding(to_xml(&stack, "field")).lines(0)).with_solution(true));
        files.push(File::new("workspace.json", format!("{workspace:#}\n")).with_solution(true));
    }
    Ok(Export { files, notes })
}

pub fn whole_toolbox() -> Toolbox {
    Supply::everything(&Palette::new(Platform::BlocklyGames, Domain::Maze)).widest_toolbox()
}

/// What a student can build with in the exported level.
pub fn enforced(contents: &Contents) -> Result<Toolbox> {
    let import = super::import(super::Format::BlocklyGames, &export(contents)?.files)?;
    Ok(import.task.expect("an import of this format has a task").into_setup().toolbox)
}

/// Blockly's `maxBlocks` and `maxInstances`.
#[derive(Default)]
struct Limits {
    max_blocks: Option<usize>,
    instances: Vec<(String, usize)>,
}

/// The parts of a level. The game gives its files no names, so most are known by what they hold.
struct Level<'a> {
    palette: &'a Palette,
    grid: Option<Grid>,
    limits: Option<Limits>,
    supply: Option<Supply<'a>>,
    statement: Option<String>,
    starter: Option<Program>,
    code: Option<Program>,
    notes: Vec<String>,
}

pub fn import(uploads: &[Upload]) -> Result<Import> {
    let palette = &Palette::new(Platform::BlocklyGames, Domain::Maze);
    let mut level = Level {
        palette,
        grid: None,
        limits: None,
        supply: None,
        statement: None,
        starter: None,
        code: None,
        notes: Vec::new(),
    };
    for upload in uploads {
        let name = upload.plain_name();
        upload.read(|text| match upload.starts_with('<') {
            _ if name.starts_with("statement") => fill_once(&mut level.statement, text.trim().to_owned(), "statement"),
            true => level.add_xml(&Element::parse(text)?, &name),
            false => level.add_json(&reading::javascript_literal(text)?, &name),
        })?;
    }
    let Level { grid, limits, supply, statement, starter, code, mut notes, .. } = level;
    let grid = grid.ok_or_else(|| invalid("no file holds the map, and a task needs one; add it, as in [[2,1,3]]"))?;
    let mut supply = supply.unwrap_or_else(|| {
        notes.push("No file holds a toolbox, so the task allows every block of the game.".to_owned());
        Supply::everything(palette)
    });
    let Limits { max_blocks, instances } = limits.unwrap_or_default();
    instances.iter().for_each(|(kind, limit)| supply.limit(kind, *limit));
    let toolbox = Toolbox { max_blocks, ..supply.toolbox(code.as_ref(), &mut notes) };
    let task = Setup { statement, starter, ..Setup::new(Domain::Maze, vec![grid], toolbox) }.check()?;
    Ok(Import { task: Some(task), code, notes, ..Import::default() })
}

impl Level<'_> {
    fn add_xml(&mut self, root: &Element, name: &str) -> Result<()> {
        if root.name != "xml" {
            return Err(invalid("a workspace or toolbox begins with <xml>; import a .level file as code-org"));
        }
        if name.contains("toolbox") || root.attribute("id") == Some("toolbox") {
            self.add_toolbox(|supply| supply.offer_xml(root))
        } else {
            self.add_workspace(&xml_stacks(root)?, name)
        }
    }

    fn add_json(&mut self, value: &Value, name: &str) -> Result<()> {
        if value.is_array() {
            fill_once(&mut self.grid, tiles::read(value, Direction::East, Domain::Maze, &mut self.notes)?, "map")
        } else if value.get("maxBlocks").or(value.get("maxInstances")).is_some() {
            let count = |name: &str, limit| {
                number(limit).ok_or_else(|| invalid(format!("{name} must be a whole number, not {}", shown(limit))))
            };
            let blocks = value.get("maxBlocks").filter(|limit| !limit.is_null()).map(|limit| count("maxBlocks", limit));
            let instances = value["maxInstances"].as_object().into_iter().flat_map(Map::iter);
            let instances = instances.map(|(kind, limit)| Ok((kind.clone(), count("each of maxInstances", limit)?)));
            fill_once(
                &mut self.limits,
                Limits { max_blocks: blocks.transpose()?, instances: instances.collect::<Result<_>>()? },
                "limit",
            )
        } else if value["contents"].is_array() {
            self.add_toolbox(|supply| supply.offer_json(value))
        } else if value["blocks"]["blocks"].is_array() || *value == json!({}) {
            let stacks = value["blocks"]["blocks"].as_array().into_iter().flatten().map(json_stack);
            self.add_workspace(&stacks.collect::<Result<Vec<_>>>()?, name)
        } else {
            let known =
                r#"a map [[2,1,3]], a limit {"maxBlocks": 5}, a toolbox {"contents": …} or a workspace {"blocks": …}"#;
            Err(invalid(format!("expected {known}")))
        }
    }

    fn add_toolbox(&mut self, read: impl FnOnce(&mut Supply) -> Result<()>) -> Result<()> {
        let mut supply = Supply::new(self.palette);
        read(&mut supply)?;
        match supply.left_out.first() {
            Some(refusal) => Err(refusal.clone()),
            None => fill_once(&mut self.supply, supply, "toolbox"),
        }
    }

    /// A workspace may come in both forms, if they agree.
    fn add_workspace(&mut self, stacks: &[Stack], name: &str) -> Result<()> {
        let workspace = self.palette.workspace(stacks)?;
        if let Some(second) = workspace.loose.first() {
            return Err(second.blame(second_stack(&second.kind)));
        }
        let slot = if name.starts_with("starter") { &mut self.starter } else { &mut self.code };
        if slot.as_ref() == Some(&workspace.program) { Ok(()) } else { fill_once(slot, workspace.program, "program") }
    }
}

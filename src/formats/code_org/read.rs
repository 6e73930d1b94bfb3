//! Reads levels.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::skins::{SKINS, Skin, UNHELD_SKINS, modernised};
use super::toolbox::{self, section, stacks};
use super::{artist, goals, variants};
use crate::blocks::error::quoted;
use crate::blocks::geometry::MAX_SIDE;
use crate::blocks::given::definitions;
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::task::LONGEST_STATEMENT;
use crate::blocks::{Direction, Domain, Grid, Program, Setup, Toolbox};
use crate::formats::blockly::piece::{Piece, Stack};
use crate::formats::blockly::{Palette, WHEN_RUN};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::files::{Import, check_cells};
use crate::formats::reading::{self, Upload, in_natural_order, is_done_at_start, number, shown, widened};
use crate::formats::tiles;
use crate::formats::words::aim;
use crate::formats::xml::Element;
use crate::messages::Language;

/// A toolbox of many strange blocks must not make a long reply.
const MOST_LEFT_OUT: usize = 20;

struct Level {
    setup: Setup,
    code: Option<Program>,
    notes: Vec<String>,
}

/// Several levels are one task if they differ only in their maps, as those of one export do.
pub fn import(uploads: &[Upload]) -> Result<Import> {
    let mut uploads = uploads.to_vec();
    uploads.sort_by_cached_key(|upload| in_natural_order(upload.plain_name().trim_end_matches(".level")));
    let Level { mut setup, code, mut notes } = uploads[0].read(read_level)?;
    for upload in &uploads[1..] {
        let mut other = upload.read(read_level)?;
        let grids = std::mem::replace(&mut other.setup.grids, setup.grids.clone());
        if matches!(setup.domain, Domain::Maze | Domain::Turtle) || other.setup != setup || other.code != code {
            return Err(upload.blame(invalid("this is another level; import one at a time")));
        }
        setup.grids.extend(grids);
        check_cells(&setup.grids)?;
        notes.extend(other.notes);
        notes.push("The levels differ only in their maps, so each became grids of one task.".to_owned());
    }
    Ok(Import { task: Some(setup.check()?), code, notes, ..Import::default() })
}

fn read_level(text: &str) -> Result<Level> {
    let root = Element::parse(text)?;
    if !matches!(root.name.as_str(), "Maze" | "Karel" | artist::ROOT) {
        return Err(unheld(format!(
            "this is a {} level; only <Maze>, <Karel> and <Artist> import",
            quoted(&root.name)
        )));
    }
    let config = root.child("config").ok_or_else(|| invalid("the level has no <config>"))?;
    let config = reading::json(&config.text).map_err(|error| error.at("in <config>"))?;
    let properties = &config["properties"];
    let skin = (root.name != artist::ROOT).then(|| read_skin(properties, &root.name)).transpose()?;
    let (domain, mut notes) = (skin.map_or(Domain::Turtle, |skin| skin.domain), Vec::new());
    let (map, mut grids) = skin.map(|skin| read_grids(skin, properties, &mut notes)).transpose()?.unwrap_or_default();

    let palette = toolbox::palette(domain, &grids);
    let blocks = root.child("blocks").unwrap_or(&root);
    let start = stacks(blocks, "start_blocks")?;
    let (code, numbers) = read_program(&palette, &stacks(blocks, "solution_blocks")?, "solution_blocks", &mut notes)?;
    let (starter, _) = read_program(&palette, &start, "start_blocks", &mut notes).unwrap_or_else(|refusal| {
        notes.push(format!("The start_blocks are left out: {}.", refusal.cause()));
        (None, 0)
    });
    let given = toolbox::given(&palette, &start, code.as_ref());
    let [code, starter] = [code, starter].map(|own| Some(own?.with_given(&given)).filter(|own| !own.0.is_empty()));
    let start = toolbox::placed(&palette, blocks, &given)?;
    let figure = skin.is_none().then(|| artist::read_figure(properties, code.as_ref())).transpose()?.map(Arc::new);
    if figure.is_none() {
        notes.extend(goals::read(domain, properties, &map, &mut grids, code.as_ref())?);
        if is_done_at_start(&grids) {
            return Err(unheld("the map has no goal and nothing to clear, so the empty program would solve the task"));
        }
    }
    if stacks(blocks, "predraw_blocks").is_ok_and(|drawn| drawn.iter().flatten().any(|piece| piece.kind != WHEN_RUN)) {
        notes.push("What the level draws before the start is not graded, and is left out.".to_owned());
    }

    let max_blocks = read_limit(properties, numbers + definitions(&given).blocks())?;
    let toolbox = if section(blocks, "toolbox_blocks").is_some() {
        let supply = toolbox::supply(&palette, blocks, &given)?;
        let left_out = supply.left_out.iter().take(MOST_LEFT_OUT);
        notes.extend(left_out.map(|refusal| format!("The toolbox leaves this out: {}.", refusal.cause())));
        if max_blocks.is_some() && supply.plugs_counts() {
            notes.push(format!(
                "On Code.org a Repeat is two blocks, since its number is one, and in a task it is one. \
                 The limit leaves out the numbers of the level's solution: {numbers}."
            ));
        }
        supply.toolbox(code.as_ref(), &mut notes)
    } else {
        notes.push("The level has no toolbox, so the task has the default one.".to_owned());
        code.iter().chain(&starter).fold(Toolbox::full(domain), widened)
    };
    let mut placed = start.iter().flatten().flat_map(Piece::with_descendants).filter(|piece| piece.kind != WHEN_RUN);
    if placed.any(|piece| piece.is_locked || piece.is_fixed) {
        notes.push(
            "Some start blocks are locked (`deletable` or `editable`); a task's starter can be changed freely."
                .to_owned(),
        );
    }
    for name in ["required_blocks", "recommended_blocks"] {
        if section(blocks, name).is_some_and(|xml| !xml.children.is_empty()) {
            notes.push(format!("A task has no place for the level's {name}, which are left out."));
        }
    }
    let toolbox = Toolbox { max_blocks, given, empty_bodies: palette.runs_empty_bodies(), ..toolbox };
    let statement = read_statement(properties, domain, &mut notes);
    Ok(Level { setup: Setup { statement, starter, figure, ..Setup::new(domain, grids, toolbox) }, code, notes })
}

/// A property that is set. The level editor saves an unset one as null or as empty text.
pub fn property<'a>(properties: &'a Value, name: &str) -> Option<&'a Value> {
    properties.get(name).filter(|value| !value.is_null() && *value != "")
}

fn read_skin(properties: &Value, root: &str) -> Result<&'static Skin> {
    let default = if root == "Karel" { "farmer" } else { "" };
    let name = property(properties, "skin").and_then(Value::as_str).unwrap_or(default).to_lowercase();
    if UNHELD_SKINS.iter().any(|own| name.contains(own)) {
        let known = SKINS.iter().map(|skin| skin.domain.name()).join(", ");
        return Err(unheld(format!("a task cannot hold the skin {}; its worlds there are {known}", quoted(&name))));
    }
    Ok(SKINS.iter().find(|skin| name.contains(skin.name)).unwrap_or(&SKINS[0]))
}

/// The map in today's form, and its grids.
fn read_grids(skin: &Skin, properties: &Value, notes: &mut Vec<String>) -> Result<(Value, Vec<Grid>)> {
    let direction = property(properties, "start_direction");
    let facing = direction.and_then(number).and_then(|code| Direction::ALL.get(code)).ok_or_else(|| {
        let found = direction.map_or("nothing".to_owned(), shown);
        invalid(format!("start_direction must be 0 (north), 1 (east), 2 (south) or 3 (west); found {found}"))
    })?;
    let table = |name| {
        let parsed = |table: &Value| table.as_str().map_or_else(|| Ok(table.clone()), reading::javascript_literal);
        property(properties, name).map(parsed).transpose().map_err(|error| error.at(format!("in `{name}`")))
    };
    let (name, map) = match table("serialized_maze")? {
        Some(map) => ("serialized_maze", map),
        None => {
            let mut map = table("maze")?.ok_or_else(|| invalid("the level has no `maze`"))?;
            let dirt = table("initial_dirt")?.unwrap_or_default();
            for (row, tiles) in map.as_array_mut().into_iter().flatten().enumerate().take(MAX_SIDE) {
                for (col, tile) in tiles.as_array_mut().into_iter().flatten().enumerate().take(MAX_SIDE) {
                    *tile = modernised(tile, &dirt[row][col]);
                }
            }
            ("maze", map)
        }
    };
    let grids = tiles::read(&map, *facing, skin.domain, notes).and_then(|bare| variants::expand(skin, bare, &map));
    Ok((map, grids.map_err(|error| error.at(format!("in `{name}`")))?))
}

/// The program, and how many number blocks it has.
fn read_program(
    palette: &Palette,
    stacks: &[Stack],
    section: &str,
    notes: &mut Vec<String>,
) -> Result<(Option<Program>, usize)> {
    let workspace = palette.workspace(stacks)?;
    if !workspace.loose.is_empty() {
        notes.push(format!("Blocks of the {section} that are not joined to the program are left out of it."));
    }
    Ok((Some(workspace.program).filter(|program| !program.0.is_empty()), workspace.numbers))
}

/// `ideal` counts the start block, and `uncounted`: the solution's numbers and the given functions.
/// 0, or a number past any program, is no limit.
fn read_limit(properties: &Value, uncounted: usize) -> Result<Option<usize>> {
    let Some(ideal) = property(properties, "ideal") else { return Ok(None) };
    match number(ideal) {
        Some(0) => Ok(None),
        Some(ideal @ 2..) => Ok(Some(ideal.saturating_sub(1 + uncounted).max(1)).filter(|&limit| limit <= MAX_BLOCKS)),
        _ => Err(invalid(format!("`ideal` counts the start block, so it must be 2 or more, not {}", shown(ideal)))),
    }
}

/// The short instructions, and then the long ones where they say more.
fn read_statement(properties: &Value, domain: Domain, notes: &mut Vec<String>) -> Option<String> {
    let text = |names: [&str; 2]| {
        names.into_iter().filter_map(|name| properties[name].as_str()).find(|text| !text.trim().is_empty())
    };
    let short = text(["short_instructions", "instructions"]);
    let long = text(["long_instructions", "markdown_instructions"]);
    let is_aim = |text: &str| {
        Language::all().cartesian_product([true, false]).any(|(own, has_goal)| own.say(&aim(domain, has_goal)) == text)
    };
    let whole = match (short, long) {
        (None, None) => return None,
        (Some(short), None) if is_aim(short) => {
            notes.push(format!("The task needs no statement, since any such task says “{short}”"));
            return None;
        }
        (Some(short), Some(long)) if !long.contains(short.trim()) => format!("{short}\n\n{long}"),
        (_, Some(only)) | (Some(only), None) => only.to_owned(),
    };
    if whole.len() <= LONGEST_STATEMENT {
        return Some(whole);
    }
    notes.push(format!("A statement has at most {LONGEST_STATEMENT} bytes, so the longer instructions are left out."));
    short.filter(|short| short.len() <= LONGEST_STATEMENT).map(str::to_owned)
}

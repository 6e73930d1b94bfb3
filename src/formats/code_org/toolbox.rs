//! What a level's `<blocks>` let a student build with.

use crate::blocks::{Block, Domain, Given, Grid, Program, Toolbox};
use crate::formats::blockly::piece::{Stack, xml_stacks};
use crate::formats::blockly::{Palette, Platform, Supply};
use crate::formats::error::Result;
use crate::formats::xml::Element;

/// The blocks that mean on these grids what they mean to us.
pub fn palette(domain: Domain, grids: &[Grid]) -> Palette {
    let mut palette = Palette::new(Platform::CodeOrg, domain);
    let amounts = grids.iter().flat_map(|grid| grid.start.board.cells().map(|cell| grid.start.board.amount(cell)));
    palette.largest_amount = amounts.max().unwrap_or(0);
    // On a farm with no goal, Code.org's `RepeatUntil` means "until all is level".
    if grids.iter().any(|grid| grid.goal().is_none()) {
        palette.remove(Block::RepeatUntil);
    }
    palette
}

pub fn whole_toolbox(domain: Domain) -> Toolbox {
    let mut palette = Palette::new(Platform::CodeOrg, domain);
    if domain != Domain::Maze {
        palette.remove(Block::RepeatUntil);
    }
    // No grid task is made with one.
    if domain != Domain::Turtle {
        palette.remove(Block::For);
    }
    Supply::everything(&palette).widest_toolbox()
}

pub fn section<'a>(blocks: &'a Element, name: &str) -> Option<&'a Element> {
    blocks.child(name).map(|own| own.child("xml").unwrap_or(own))
}

pub fn stacks(blocks: &Element, name: &str) -> Result<Vec<Stack>> {
    section(blocks, name).map(xml_stacks).transpose().map(Option::unwrap_or_default)
}

/// The locked functions among the start blocks. One that is empty, or that the solution changes, is there to be finished.
pub fn given(palette: &Palette, start: &[Stack], solution: Option<&Program>) -> Vec<Given> {
    let is_locked =
        |stack: &&Stack| palette.function_defined_by(stack).is_some() && (stack[0].is_locked || stack[0].is_fixed);
    let locked = Vec::from_iter(start.iter().filter(is_locked).cloned());
    let mut functions = palette.workspace(&locked).map(|workspace| workspace.program).unwrap_or_default();
    functions.0.retain(|own| solution.is_none_or(|solution| solution.0.contains(own)));
    functions.check_functions().and_then(|()| Given::all_in(&functions)).unwrap_or_default()
}

/// The start blocks without the definitions of the given functions.
pub fn placed(palette: &Palette, blocks: &Element, given: &[Given]) -> Result<Vec<Stack>> {
    let mut start = stacks(blocks, "start_blocks")?;
    start.retain(|stack| !given.iter().any(|own| palette.function_defined_by(stack) == Some(own.name())));
    Ok(start)
}

/// The blocks of the toolbox, and those that lie in the workspace at the start.
pub fn supply<'a>(palette: &'a Palette, blocks: &Element, given: &[Given]) -> Result<Supply<'a>> {
    let mut supply = Supply::new(palette);
    section(blocks, "toolbox_blocks").map(|xml| supply.offer_xml(xml)).transpose()?;
    supply.place(&placed(palette, blocks, given)?);
    Ok(supply)
}

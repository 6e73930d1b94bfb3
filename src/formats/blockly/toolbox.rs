//! A task's toolbox from the blocks that a level supplies.

use itertools::Itertools;
use serde_json::Value;

use super::kinds::{BOUNDED_REPEATS, CALL, COMMENT, DEFINITION, WHEN_RUN};
use super::palette::{Meaning, Palette};
use super::piece::{Piece, Stack, json_stack, xml_stack};
use super::read::COUNT;
use crate::blocks::error::quoted;
use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Program, Toolbox};
use crate::formats::error::{FormatError, Result, unheld};
use crate::formats::xml::Element;

/// What a student can get of one type of block.
struct Stock {
    kind: String,
    offers: Vec<Meaning>,
    limit: Option<usize>,
    /// How many lie in the workspace at the start.
    placed: usize,
}

/// What a level lets a student build with.
pub struct Supply<'a> {
    palette: &'a Palette,
    stocks: Vec<Stock>,
    has_functions: bool,
    /// The least and the largest count of each `Repeat`, or `None` for any count.
    counts: Vec<Option<(u32, u32)>>,
    /// Why each block that a task cannot hold is left out.
    pub left_out: Vec<FormatError>,
}

impl<'a> Supply<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, stocks: Vec::new(), has_functions: false, counts: Vec::new(), left_out: Vec::new() }
    }

    /// One of each type that the platform has.
    pub fn everything(palette: &'a Palette) -> Self {
        let mut supply = Self::new(palette);
        palette.kinds.iter().for_each(|kind| supply.offer(&[Piece::new(&kind.name)]));
        supply
    }

    /// Adds the blocks of a toolbox, in or out of categories.
    pub fn offer_xml(&mut self, parent: &Element) -> Result<()> {
        for child in &parent.children {
            match child.attribute("custom") {
                Some(custom) => self.offer_category(custom),
                None if child.name == "block" => self.offer(&xml_stack(child)?),
                None => self.offer_xml(child)?,
            }
        }
        Ok(())
    }

    pub fn offer_json(&mut self, parent: &Value) -> Result<()> {
        for item in parent["contents"].as_array().into_iter().flatten() {
            match item["custom"].as_str() {
                Some(custom) => self.offer_category(custom),
                None if item["type"].is_string() => self.offer(&json_stack(item)?),
                None if item["blockxml"].is_string() => return Err(unheld("give each block a `type`, not `blockxml`")),
                None => self.offer_json(item)?,
            }
        }
        Ok(())
    }

    fn offer_category(&mut self, custom: &str) {
        if custom == "PROCEDURE" && self.palette.has_functions() {
            self.has_functions = true;
        } else {
            self.left_out.push(unheld(format!("a task cannot hold the {} category", quoted(custom))));
        }
    }

    fn offer(&mut self, stack: &[Piece]) {
        for piece in stack.iter().flat_map(Piece::with_descendants) {
            if let Some(stock) = self.stock(piece, None) {
                stock.limit = piece.limit.or(stock.limit);
            }
        }
    }

    /// Adds the blocks that lie in the workspace. Of a type that the toolbox lacks, the student has only these.
    pub fn place(&mut self, stacks: &[Stack]) {
        for piece in stacks.iter().flatten().flat_map(Piece::with_descendants) {
            if let Some(stock) = self.stock(piece, Some(0)) {
                stock.placed += 1;
            }
        }
    }

    pub fn limit(&mut self, kind: &str, limit: usize) {
        self.stocks.iter_mut().filter(|stock| stock.kind == kind).for_each(|stock| stock.limit = Some(limit));
    }

    fn stock(&mut self, piece: &Piece, limit: Option<usize>) -> Option<&mut Stock> {
        let is_function = [DEFINITION, CALL].contains(&piece.kind.as_str()) && self.palette.has_functions();
        self.has_functions |= is_function;
        if is_function || [WHEN_RUN, COMMENT].contains(&piece.kind.as_str()) || piece.field("NUM").is_some() {
            return None;
        }
        let offers = self.palette.offers(piece).map_err(|error| self.left_out.push(piece.blame(error))).ok()?;
        let kind = self.palette.kind(piece).ok()?.name.clone();
        if offers.iter().any(|offer| offer.block == Block::Repeat) {
            self.counts.push(BOUNDED_REPEATS.contains(&kind.as_str()).then(|| count_range(piece)).flatten());
        }
        let index = self.stocks.iter().position(|stock| stock.kind == kind).unwrap_or_else(|| {
            self.stocks.push(Stock { kind, offers: Vec::new(), limit, placed: 0 });
            self.stocks.len() - 1
        });
        let stock = &mut self.stocks[index];
        stock.offers = stock.offers.iter().copied().chain(offers).unique().collect();
        Some(stock)
    }

    /// The narrowest toolbox that allows all that the level does, with a note wherever it allows more.
    pub fn toolbox(&self, solution: Option<&Program>, notes: &mut Vec<String>) -> Toolbox {
        let most = |stock: &Stock| stock.limit.map(|limit| limit.max(stock.placed));
        let stocks = Vec::from_iter(self.stocks.iter().filter(|stock| most(stock) != Some(0)));
        let offers = Vec::from_iter(stocks.iter().flat_map(|stock| &stock.offers).copied());
        let blocks = offers.iter().map(|offer| offer.block).chain(self.has_functions.then_some(Block::Define));
        let mut toolbox = Toolbox::new(blocks, offers.iter().filter_map(|offer| offer.condition), None);

        let testers = offers.iter().filter(|offer| offer.condition.is_some()).map(|offer| offer.block).unique();
        let pairs = testers
            .cartesian_product(&toolbox.conditions)
            .map(|(block, &test)| Meaning { block, condition: Some(test) });
        let added = pairs.filter(|pair| !offers.contains(pair)).join(", ");
        if !added.is_empty() {
            notes.push(format!("A task allows each condition in each construct, so it also allows {added}."));
        }
        if toolbox.conditions.is_empty() {
            toolbox.conditions = Toolbox::full(self.palette.domain).conditions;
        }

        let ranges: Option<Vec<(u32, u32)>> = self.counts.iter().copied().collect();
        let ranges = ranges.filter(|_| toolbox.has(Block::Repeat)).unwrap_or_default();
        toolbox.max_repeat = ranges.iter().map(|&(_, largest)| largest).max();
        if let Some(least) = ranges.iter().map(|&(least, _)| least).min().filter(|least| least > COUNTS.start()) {
            notes.push(format!("The level's counts start at {least}; a task also allows smaller ones."));
        }

        for &block in &toolbox.blocks {
            let sources = stocks.iter().filter(|stock| stock.offers.iter().any(|offer| offer.block == block));
            let Some(limits) = sources.map(|stock| most(stock)).collect::<Option<Vec<usize>>>() else { continue };
            // Each type has its own limit, and a task has one for the block.
            let needed = solution
                .map_or(0, |code| code.uses(block))
                .min(limits.iter().fold(0, |sum, &limit| limit.saturating_add(sum)));
            toolbox.block_limits.extend(limits.iter().max().map(|&limit| (block, limit.max(needed))));
        }
        for stock in stocks.iter().filter(|stock| stock.limit.is_some()) {
            let blocks = Vec::from_iter(stock.offers.iter().map(|offer| offer.block).unique());
            if blocks.len() > 1 {
                notes.push(format!(
                    "The level limits {} together; the task limits each alone.",
                    blocks.iter().join(" and ")
                ));
            }
        }
        toolbox
    }
}

/// The ends of a list such as `2-10` or `1,3-5`.
fn count_range(piece: &Piece) -> Option<(u32, u32)> {
    let config = piece.field(COUNT)?.config.as_deref()?;
    config.split([',', '-']).filter_map(|number| number.trim().parse().ok()).minmax().into_option()
}

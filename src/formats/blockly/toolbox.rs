//! A task's toolbox from the blocks that a level supplies.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::Value;

use super::kinds::{BOUNDED_REPEATS, BRUSHES, CALL, COMMENT, DEFINITION, JUMP_BACKWARD, PEN, PLUGGED_REPEAT, WHEN_RUN};
use super::numbers::VALUE;
use super::palette::{Meaning, Palette};
use super::piece::{Piece, Stack, json_stack, xml_stack};
use super::read::COUNT;
use crate::blocks::error::quoted;
use crate::blocks::program::COUNTS;
use crate::blocks::toolbox::ordered_set;
use crate::blocks::{Block, Menus, Pen, Program, Toolbox};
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

impl Stock {
    /// How many a student can have.
    fn most(&self) -> Option<usize> {
        self.limit.map(|limit| limit.max(self.placed))
    }
}

/// What a level lets a student build with.
pub struct Supply<'a> {
    palette: &'a Palette,
    stocks: Vec<Stock>,
    /// Whether a student can define functions, beside those that lie in the workspace.
    offers_functions: bool,
    placed_functions: usize,
    /// The counts that each `Repeat` offers, or `None` for any count.
    counts: Vec<Option<Vec<RangeInclusive<u32>>>>,
    /// The numbers of all other blocks together.
    menus: Menus,
    /// Why each block that a task cannot hold is left out.
    pub left_out: Vec<FormatError>,
}

impl<'a> Supply<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self {
            palette,
            stocks: Vec::new(),
            offers_functions: false,
            placed_functions: 0,
            counts: Vec::new(),
            menus: Menus { lengths: Some(Vec::new()), angles: Some(Vec::new()), counters: Some(Vec::new()) },
            left_out: Vec::new(),
        }
    }

    /// One of each type that the platform has.
    pub fn everything(palette: &'a Palette) -> Self {
        let mut supply = Self { offers_functions: palette.has_functions(), ..Self::new(palette) };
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
            self.offers_functions = true;
        } else {
            self.left_out.push(unheld(format!("a task cannot hold the {} category", quoted(custom))));
        }
    }

    fn offer(&mut self, stack: &[Piece]) {
        for piece in stack.iter().flat_map(Piece::with_descendants) {
            self.offers_functions |= self.defines(piece);
            if let Some(stock) = self.stock(piece, None) {
                stock.limit = piece.limit.or(stock.limit);
            }
        }
    }

    /// Adds the blocks that lie in the workspace. Of a type that the toolbox lacks, the student has only these.
    pub fn place(&mut self, stacks: &[Stack]) {
        for piece in stacks.iter().flatten().flat_map(Piece::with_descendants) {
            self.placed_functions += usize::from(self.defines(piece));
            if let Some(stock) = self.stock(piece, Some(0)) {
                stock.placed += 1;
            }
        }
    }

    pub fn limit(&mut self, kind: &str, limit: usize) {
        self.stocks.iter_mut().filter(|stock| stock.kind == kind).for_each(|stock| stock.limit = Some(limit));
    }

    fn defines(&self, piece: &Piece) -> bool {
        piece.kind == DEFINITION && self.palette.has_functions()
    }

    fn stock(&mut self, piece: &Piece, limit: Option<usize>) -> Option<&mut Stock> {
        let is_function = [DEFINITION, CALL].contains(&piece.kind.as_str()) && self.palette.has_functions();
        let is_brush = BRUSHES.contains(&piece.kind.as_str()) || piece.kind.starts_with("colour_");
        if is_function || is_brush || [WHEN_RUN, COMMENT].contains(&piece.kind.as_str()) || piece.is_value() {
            return None;
        }
        let offers = self.palette.offers(piece).map_err(|error| self.left_out.push(piece.blame(error))).ok()?;
        let kind = self.palette.kind(piece).ok()?.name.clone();
        if offers.iter().any(|offer| offer.block == Block::Repeat) {
            self.counts.push(offered_counts(piece, &kind));
        }
        match offers.first().map(|offer| offer.block).filter(|_| kind != PEN) {
            Some(Block::For) => widen(&mut self.menus.counters, piece.counters_offered()),
            Some(Block::Draw(pen)) if pen.is_turn() => widen(&mut self.menus.angles, piece.numbers_offered(VALUE)),
            Some(Block::Draw(pen)) => {
                let ways = piece
                    .field("DIR")
                    .and_then(|field| field.config.as_ref().or(piece.is_fixed.then_some(&field.value)));
                let goes_back = pen == Pen::Jump && ways.is_none_or(|ways| ways.contains(JUMP_BACKWARD));
                let lengths = piece.numbers_offered(VALUE);
                let backward = lengths.iter().flatten().filter(|_| goes_back).map(|&length| -length).collect();
                widen(&mut self.menus.lengths, lengths);
                widen(&mut self.menus.lengths, Some(backward));
            }
            _ => {}
        }
        let index = self.stocks.iter().position(|stock| stock.kind == kind).unwrap_or_else(|| {
            self.stocks.push(Stock { kind, offers: Vec::new(), limit, placed: 0 });
            self.stocks.len() - 1
        });
        let stock = &mut self.stocks[index];
        stock.offers = stock.offers.iter().copied().chain(offers).unique().collect();
        Some(stock)
    }

    fn available(&self) -> impl Iterator<Item = &Stock> {
        self.stocks.iter().filter(|stock| stock.most() != Some(0))
    }

    /// The limit of each type that offers the block, if they all have one.
    fn limits(&self, block: Block) -> Option<Vec<usize>> {
        if block == Block::Define {
            return (!self.offers_functions).then(|| vec![self.placed_functions]);
        }
        let sources = self.available().filter(|stock| stock.offers.iter().any(|offer| offer.block == block));
        sources.map(Stock::most).collect()
    }

    /// The narrowest toolbox that allows every program that the level does.
    pub fn widest_toolbox(&self) -> Toolbox {
        let offers = Vec::from_iter(self.available().flat_map(|stock| &stock.offers).copied());
        let has_functions = self.offers_functions || self.placed_functions > 0;
        let blocks = offers.iter().map(|offer| offer.block).chain(has_functions.then_some(Block::Define));
        let mut toolbox = Toolbox::new(blocks, offers.iter().filter_map(|offer| offer.condition), None);
        for &block in &toolbox.blocks {
            let is_offered = |&test: &_| offers.contains(&Meaning { block, condition: Some(test) });
            let taken = Vec::from_iter(toolbox.conditions.iter().copied().filter(is_offered));
            if block.takes_condition() && taken != toolbox.conditions {
                toolbox.block_conditions.insert(block, taken);
            }
            let sum = |limits: Vec<usize>| (block, limits.into_iter().fold(0, usize::saturating_add));
            toolbox.block_limits.extend(self.limits(block).map(sum));
        }
        if toolbox.conditions.is_empty() {
            toolbox.conditions = Toolbox::full(self.palette.domain).conditions;
        }
        let largest = self.count_ranges().iter().map(|range| *range.end()).max();
        let max_repeat = largest.filter(|_| toolbox.has(Block::Repeat));
        let Menus { lengths, angles, counters } = self.menus.clone();
        let menus = Menus {
            lengths: lengths.filter(|_| toolbox.pens().any(|pen| !pen.is_turn())),
            angles: angles.filter(|_| toolbox.pens().any(Pen::is_turn)),
            counters: counters.filter(|_| toolbox.has(Block::For)),
        };
        Toolbox { max_repeat, menus, empty_bodies: self.palette.runs_empty_bodies(), ..toolbox }
    }

    /// Empty where any count is allowed.
    fn count_ranges(&self) -> Vec<RangeInclusive<u32>> {
        self.counts.iter().cloned().collect::<Option<Vec<_>>>().unwrap_or_default().concat()
    }

    /// The level's toolbox as a task has it, with a note wherever it allows more.
    pub fn toolbox(&self, solution: Option<&Program>, notes: &mut Vec<String>) -> Toolbox {
        let mut toolbox = self.widest_toolbox();
        // Each type has its own limit, and a task has one for the block.
        for (&block, limit) in &mut toolbox.block_limits {
            let largest = self.limits(block).into_iter().flatten().max().unwrap_or(0);
            *limit = largest.max(solution.map_or(0, |code| code.uses(block)).min(*limit));
        }
        let ranges = self.count_ranges().into_iter().sorted_by_key(|range| *range.start());
        let skip = |count, range: RangeInclusive<u32>| {
            if range.contains(&count) { range.end().saturating_add(1) } else { count }
        };
        let count = ranges.fold(*COUNTS.start(), skip);
        if Some(count) < toolbox.max_repeat {
            notes.push(format!("A task allows every count up to its largest, so also {count}, which the level lacks."));
        }
        for stock in self.available().filter(|stock| stock.limit.is_some()) {
            let blocks = Vec::from_iter(stock.offers.iter().map(|offer| offer.block).unique());
            if blocks.len() > 1 {
                let blocks = blocks.iter().join(" and ");
                notes.push(format!("The level limits {blocks} together; the task limits each alone."));
            }
        }
        toolbox
    }

    /// Whether every `Repeat` takes a number block.
    pub fn plugs_counts(&self) -> bool {
        let repeats = self.available().filter(|stock| stock.offers.iter().any(|offer| offer.block == Block::Repeat));
        repeats.map(|stock| stock.kind.as_str()).eq([PLUGGED_REPEAT])
    }
}

/// `None` is any number.
fn widen<T: Ord>(menu: &mut Option<Vec<T>>, more: Option<Vec<T>>) {
    *menu = menu.take().zip(more).map(|(own, more)| ordered_set(own.into_iter().chain(more)));
}

/// A count that cannot be changed, or a dropdown's list such as `2-10` or `1,3-5`.
fn offered_counts(piece: &Piece, kind: &str) -> Option<Vec<RangeInclusive<u32>>> {
    // A counter is no count of the dropdown's.
    if piece.plugged(COUNT).is_some_and(|own| own.is_fixed && own.field("VAR").is_some()) {
        return Some(Vec::new());
    }
    let field = piece.field(COUNT)?;
    let list = if piece.is_fixed {
        &field.value
    } else {
        field.config.as_ref().filter(|_| BOUNDED_REPEATS.contains(&kind))?
    };
    let range = |item: &str| {
        let (least, largest) = item.split('-').filter_map(|end| end.trim().parse().ok()).minmax().into_option()?;
        Some(least..=largest)
    };
    Some(Vec::from_iter(list.split(',').filter_map(range))).filter(|ranges| !ranges.is_empty())
}

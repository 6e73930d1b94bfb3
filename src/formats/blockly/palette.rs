//! The types of block that one platform has for one world, and what a block of each type means.

use std::fmt;

use itertools::Itertools;

use super::kinds::{self, ANY_CROP, BOUNDED_REPEATS, COMPARED, FOR_LOOPS, FREE_REPEATS, Row, UNCHOSEN};
use super::piece::Piece;
use crate::blocks::error::quoted;
use crate::blocks::{Block, Condition, Domain, Toolbox};
use crate::formats::error::{FormatError, Result, invalid, unheld};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    BlocklyGames,
    CodeOrg,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::CodeOrg { "Code.org" } else { "Blockly Games" })
    }
}

/// One of our blocks with its condition. A construct that tests has none while the student is still to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    pub block: Block,
    pub condition: Option<Condition>,
}

impl Meaning {
    /// The block with each condition that the toolbox lets it take.
    pub fn all_of(toolbox: &Toolbox, block: Block) -> Vec<Self> {
        let taken = toolbox.conditions.iter().filter(|&&condition| toolbox.takes(block, condition));
        match block.takes_condition() {
            true => taken.map(|&condition| Self { block, condition: Some(condition) }).collect(),
            false => vec![Self { block, condition: None }],
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.block)?;
        self.condition.map_or(Ok(()), |condition| write!(f, "({condition})"))
    }
}

/// A way to set a block's fields.
pub struct Setting {
    pub fields: Vec<(&'static str, &'static str)>,
    pub meaning: Meaning,
}

pub struct Kind {
    pub name: String,
    /// The default is first.
    pub settings: Vec<Setting>,
    /// How many options the first dropdown has, those that this world lacks included.
    pub options: usize,
}

impl Kind {
    pub fn compares(&self) -> bool {
        self.settings[0].fields.first().is_some_and(|(field, _)| *field == COMPARED)
    }
}

pub struct Palette {
    pub platform: Platform,
    pub domain: Domain,
    pub(super) kinds: Vec<Kind>,
    /// The most things on any cell, which settles what a comparison such as `nectar == 1` means.
    pub largest_amount: i16,
}

/// The operator and the number of each comparison that a student is offered, and whether it says "none".
const COMPARISONS: [(&str, &str, bool); 3] = [(">", "0", false), ("==", "0", true), ("<", "1", true)];

impl Palette {
    pub fn new(platform: Platform, domain: Domain) -> Self {
        let is_studio = platform == Platform::CodeOrg;
        let rows = kinds::GAME.iter().chain(kinds::STUDIO.iter().filter(|_| is_studio));
        let mut kinds: Vec<Kind> = rows.flat_map(|row| kinds_of(row, domain)).collect();
        let counted = |(name, block): (&&str, Block)| {
            let setting = Setting { fields: Vec::new(), meaning: Meaning { block, condition: None } };
            Kind { name: (*name).to_owned(), settings: vec![setting], options: 1 }
        };
        let repeats = FREE_REPEATS.iter().chain(&BOUNDED_REPEATS).map(|name| (name, Block::Repeat));
        let loops = repeats.chain(FOR_LOOPS.iter().map(|name| (name, Block::For)));
        kinds.extend(loops.filter(|_| is_studio).map(counted));
        Self { platform, domain, kinds, largest_amount: i16::MAX }
    }

    pub fn remove(&mut self, block: Block) {
        self.kinds.retain(|kind| kind.settings[0].meaning.block != block);
    }

    pub fn has_functions(&self) -> bool {
        self.platform == Platform::CodeOrg
    }

    /// Code.org asks the student to fill the block, and does not start the program.
    pub fn runs_empty_bodies(&self) -> bool {
        self.platform != Platform::CodeOrg
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.kinds.iter().flat_map(|kind| &kind.settings).map(|setting| setting.meaning.block)
    }

    pub(super) fn kind(&self, piece: &Piece) -> Result<&Kind> {
        self.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(&piece.kind)).ok_or_else(|| {
            if piece.kind.starts_with("variables_") {
                let name = quoted(piece.field("VAR").map_or("", |field| &field.value));
                return unheld(format!("a task cannot hold the variable {name} of {}", quoted(&piece.kind)));
            }
            let (platform, domain) = (self.platform, self.domain.name());
            let known =
                self.kinds.iter().unique_by(|kind| kind.settings[0].meaning.block).map(|kind| &kind.name).join(", ");
            unheld(format!(
                "a {platform} {domain} task cannot hold the block {}; use such as {known}",
                quoted(&piece.kind)
            ))
        })
    }

    /// The first type and setting that say this.
    pub fn find(&self, meaning: Meaning) -> Option<(&Kind, &Setting)> {
        self.kinds.iter().find_map(|kind| Some((kind, kind.settings.iter().find(|own| own.meaning == meaning)?)))
    }

    pub(super) fn lacks(&self, meaning: Meaning) -> FormatError {
        let what = match meaning.condition {
            Some(condition) => format!("`{condition}` condition for `{}`", meaning.block),
            None => format!("`{}` block", meaning.block),
        };
        unheld(format!("{} has no {what}; do without it, or use another format", self.platform))
    }

    /// Blockly would turn an unknown option into the first one, which hides a mistake.
    pub(super) fn meaning(&self, piece: &Piece) -> Result<Meaning> {
        let kind = self.kind(piece)?;
        let default = &kind.settings[0];
        let Some(value) = default.fields.first().and_then(|(name, _)| piece.field(name)).map(|field| &field.value)
        else {
            return Ok(default.meaning);
        };
        if value == UNCHOSEN && default.meaning.condition.is_some() {
            return Ok(Meaning { condition: None, ..default.meaning });
        }
        let setting = kind.settings.iter().find(|setting| setting.fields[0].1.eq_ignore_ascii_case(value));
        let meaning = setting.map(|setting| setting.meaning).ok_or_else(|| {
            let known = kind.settings.iter().map(|setting| setting.fields[0].1).unique().join(", ");
            unheld(format!(
                "a {} task cannot hold the option {}; use one of {known}",
                self.domain.name(),
                quoted(value)
            ))
        })?;
        if kind.compares() { self.compared(piece, meaning) } else { Ok(meaning) }
    }

    /// A comparison is one of our conditions if it tells none from some, and nothing more.
    fn compared(&self, piece: &Piece, some: Meaning) -> Result<Meaning> {
        let value = |name, default| piece.field(name).map_or(default, |field| field.value.as_str());
        let (operator, number) = (value("OP", "=="), value("ARG2", "0"));
        if [operator, number].contains(&UNCHOSEN) {
            return Ok(Meaning { condition: None, ..some });
        }
        let bound: f64 = number.parse().map_err(|_| invalid(format!("{} is not a number", quoted(number))))?;
        let holds = |amount: i16| match operator {
            ">" => f64::from(amount) > bound,
            "<" => f64::from(amount) < bound,
            _ => operator == "==" && f64::from(amount) == bound,
        };
        if (1..=self.largest_amount.max(1)).any(|amount| holds(amount) == holds(0)) {
            let comparison = quoted(&format!("{} {operator} {number}", value(COMPARED, "")));
            return Err(unheld(format!("a task cannot hold the test {comparison}; it tells only none from some")));
        }
        Ok(Meaning { condition: some.condition.map(|some| Condition { negated: holds(0), ..some }), ..some })
    }

    /// All that a student can make of a block by its dropdowns.
    pub(super) fn offers(&self, piece: &Piece) -> Result<Vec<Meaning>> {
        let is_offered = |setting: &&Setting| {
            setting.fields.iter().all(|(name, value)| {
                let config = piece.field(name).and_then(|field| field.config.as_deref());
                config.is_none_or(|config| config.split(',').any(|own| own.trim().trim_matches(['"', '\'']) == *value))
            })
        };
        let own = self.meaning(piece);
        let is_chosen = own.as_ref().is_ok_and(|own| self.find(*own).is_some());
        let settings = self.kind(piece)?.settings.iter().filter(|_| !(piece.is_fixed && is_chosen));
        let offers = Vec::from_iter(settings.filter(is_offered).map(|setting| setting.meaning));
        Ok(offers.into_iter().chain(own.ok().filter(|_| is_chosen)).unique().collect())
    }
}

fn kinds_of(row: &Row, domain: Domain) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for &(name, construct) in row.types {
        let meaning = |ours: &str| match construct.map(|block| domain.block(block.name())) {
            None => Some(Meaning { block: domain.block(ours).ok()?, condition: None }),
            Some(block) if ours.is_empty() => Some(Meaning { block: block.ok()?, condition: None }),
            Some(block) => Some(Meaning { block: block.ok()?, condition: Some(domain.condition(ours).ok()?) }),
        };
        let options = Vec::from_iter(row.options.iter().filter_map(|&(value, ours)| Some((value, meaning(ours)?))));
        let settings = options.iter().flat_map(|&(value, meaning)| match row.field {
            "" => vec![Setting { fields: Vec::new(), meaning }],
            COMPARED => Vec::from(COMPARISONS.map(|(operator, number, negated)| Setting {
                fields: vec![(COMPARED, value), ("OP", operator), ("ARG2", number)],
                meaning: Meaning { condition: meaning.condition.map(|some| Condition { negated, ..some }), ..meaning },
            })),
            field => vec![Setting { fields: vec![(field, value)], meaning }],
        });
        kinds.push(Kind { name: name.to_owned(), settings: settings.collect(), options: row.options.len() });
        kinds.extend(options.iter().filter(|_| name.contains(ANY_CROP)).map(|&(crop, meaning)| Kind {
            name: name.replace(ANY_CROP, crop),
            settings: vec![Setting { fields: Vec::new(), meaning }],
            options: 1,
        }));
    }
    kinds.retain(|kind| !kind.settings.is_empty());
    kinds
}

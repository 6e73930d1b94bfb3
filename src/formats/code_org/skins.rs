//! How each of Code.org's skins saves what lies on a cell. A variable cell stands for several piles.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::blocks::things::MAX_AMOUNT;
use crate::blocks::{Domain, Pile};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{integer, shown};
use crate::formats::tiles::OPEN;

pub struct Skin {
    pub domain: Domain,
    /// The one that we write. Any skin whose name holds this one, as `bee_night` does, is of the same world.
    pub name: &'static str,
    /// Each pile that a cell may have.
    read: fn(&Value) -> Result<Vec<Pile>>,
    /// The fields that come closest to these piles, which are in order.
    pub write: fn(&[Pile]) -> Value,
}

pub const SKINS: [Skin; 5] = [
    Skin { domain: Domain::Maze, name: "birds", read: |_| Ok(vec![Pile::default()]), write: |_| json!({}) },
    Skin { domain: Domain::Collector, name: "collector", read: |cell| amounts(cell, 0), write: write_amounts },
    Skin { domain: Domain::Farmer, name: "farmer", read: |cell| amounts(cell, 0), write: write_dirt },
    Skin { domain: Domain::Bee, name: "bee", read: read_bee, write: write_bee },
    Skin { domain: Domain::Harvester, name: "harvester", read: read_crops, write: write_crops },
];

/// Skins with rules of their own. Every other one is a maze.
pub const UNHELD_SKINS: [&str; 3] = ["planter", "letters", "neighborhood"];

impl Skin {
    /// Each pile that a cell may have, in order.
    pub fn piles(&self, cell: &Value) -> Result<Vec<Pile>> {
        let piles = (self.read)(cell)?;
        if !self.domain.rules().has_holes() && piles.iter().any(|pile| pile.amount < 0) {
            return Err(unheld(format!("a {} task cannot hold an amount below 0", self.domain.name())));
        }
        Ok(ordered(piles))
    }
}

pub fn ordered(piles: impl IntoIterator<Item = Pile>) -> Vec<Pile> {
    piles.into_iter().unique().sorted_by_key(|pile| (pile.kind, pile.amount)).collect()
}

fn amount(cell: &Value, key: &str) -> Result<Option<i16>> {
    let value = &cell[key];
    match integer(value) {
        Some(amount) if amount.unsigned_abs() <= MAX_AMOUNT as u64 => Ok(Some(amount as i16)),
        Some(amount) => Err(unheld(format!("a cell holds at most {MAX_AMOUNT} things, not {amount}"))),
        None if value.is_null() || value == "" => Ok(None),
        None => Err(invalid(format!("`{key}` must be a whole number, not {}", shown(value)))),
    }
}

/// Every amount from `value` to `range`.
fn amounts(cell: &Value, kind: u8) -> Result<Vec<Pile>> {
    let value = amount(cell, "value")?.unwrap_or(0);
    let range = amount(cell, "range")?.unwrap_or(value);
    Ok((value.min(range)..=value.max(range)).map(|amount| Pile { kind, amount }).collect())
}

fn write_amounts(piles: &[Pile]) -> Value {
    match piles.iter().filter(|_| piles != [Pile::default()]).map(|pile| pile.amount).minmax().into_option() {
        Some((value, range)) => json!({"value": value, "range": range}),
        None => json!({}),
    }
}

/// Digging a cell that has no `value` leaves it at NaN, which is never level again.
fn write_dirt(piles: &[Pile]) -> Value {
    if piles == [Pile::default()] { json!({"value": 0, "range": 0}) } else { write_amounts(piles) }
}

pub const FLOWER: u8 = 1;
pub const HONEYCOMB: u8 = 2;
/// The amounts that stand for none and for no end, in a flower or a honeycomb.
const EMPTY: i16 = 98;
pub const UNLIMITED: i16 = 99;
/// What may lie under a cloud, by its `cloudType` from 1. Kind 0 is nothing.
const CLOUDS: [&[u8]; 4] = [&[FLOWER, HONEYCOMB], &[0, FLOWER], &[0, HONEYCOMB], &[0, FLOWER, HONEYCOMB]];

fn read_bee(cell: &Value) -> Result<Vec<Pile>> {
    let Some(feature) = integer(&cell["featureType"]) else { return Ok(vec![Pile::default()]) };
    let value = amount(cell, "value")?.map(i16::abs).filter(|&value| value != EMPTY).unwrap_or(0);
    let pile = |&kind: &u8| if kind == 0 { Pile::default() } else { Pile { kind, amount: value } };
    let cloud = integer(&cell["cloudType"]).and_then(|cloud| CLOUDS.get(usize::try_from(cloud).ok()?.checked_sub(1)?));
    let range = amounts(cell, FLOWER)?;
    Ok(match (cloud, feature) {
        (Some(kinds), _) => kinds.iter().map(pile).collect(),
        // Code.org makes a flower of every cell with a range, even of a honeycomb.
        _ if range.len() > 1 => range,
        (_, 0) => vec![pile(&HONEYCOMB)],
        (_, 1) => vec![pile(&FLOWER)],
        _ => vec![Pile::default()],
    })
}

fn write_bee(piles: &[Pile]) -> Value {
    let things = Vec::from_iter(piles.iter().copied().filter(|pile| pile.kind > 0 && pile.amount < EMPTY));
    let kinds = Vec::from_iter(piles.iter().map(|pile| pile.kind).dedup());
    let mut cell = write_amounts(&things);
    match (CLOUDS.iter().position(|cloud| *cloud == kinds), things.first()) {
        (_, None) => {}
        (Some(cloud), _) => (cell["featureType"], cell["cloudType"]) = (2.into(), (cloud + 1).into()),
        (None, Some(thing)) => cell["featureType"] = u8::from(thing.kind == FLOWER).into(),
    }
    cell
}

/// Code.org numbers the crops as we do. They grow on open tiles only, and a cell varies in crop or in amount.
fn read_crops(cell: &Value) -> Result<Vec<Pile>> {
    let features = &cell["possibleFeatures"];
    let features = features.as_array().map_or(std::slice::from_ref(features), Vec::as_slice);
    let kind = |feature: &Value| {
        let crops = Domain::Harvester.rules().kinds.len() as i64;
        let kind = integer(feature).or(feature.is_null().then_some(0)).filter(|kind| (0..=crops).contains(kind));
        kind.map(|kind| kind as u8)
            .ok_or_else(|| invalid(format!("{} is not a crop; use 0 to {crops}", shown(feature))))
    };
    let kinds: Vec<u8> = features.iter().map(kind).try_collect()?;
    let value = amount(cell, "value")?.unwrap_or(0);
    match kinds[..] {
        _ if integer(&cell["tileType"]) != Some(OPEN as i64) => Ok(vec![Pile::default()]),
        [] | [0] => Ok(vec![Pile::default()]),
        [kind] => amounts(cell, kind),
        _ => Ok(kinds.iter().map(|&kind| Pile { kind, amount: if kind == 0 { 0 } else { value } }).collect()),
    }
}

fn write_crops(piles: &[Pile]) -> Value {
    let mut cell = write_amounts(&Vec::from_iter(piles.iter().copied().filter(|pile| pile.kind > 0)));
    cell["possibleFeatures"] = piles.iter().map(|pile| pile.kind).dedup().collect();
    cell["startsHidden"] = (piles.len() > 1).into();
    cell
}

/// A cell of the older form, which is a tile of `maze` with a number of `initial_dirt`, as a cell of today's.
pub fn modernised(tile: &Value, dirt: &Value) -> Value {
    // These letters are the bee's red flower, purple flower and cloud.
    let letters = tile.as_str().filter(|text| ["R", "P", "FC"].contains(text));
    let mut cell = json!({"tileType": if letters.is_some() { OPEN.into() } else { tile.clone() }});
    if let Some(dirt) = integer(dirt).filter(|&dirt| dirt != 0) {
        (cell["value"], cell["featureType"]) = (dirt.into(), u8::from(dirt > 0).into());
        cell["cloudType"] = (letters == Some("FC")).then_some(0).into();
        cell["flowerColor"] = letters.and_then(|letters| ["R", "P"].iter().position(|own| *own == letters)).into();
    }
    cell
}

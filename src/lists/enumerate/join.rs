//! Builds a list output from pieces laid end to end, as inserting, swapping and moving items all do.
//!
//! A place is how far the pieces so far reach in each example. A piece leads on from a place if it is what comes
//! next in all of them, so the cheapest join is a shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bank::Bank;
use super::grammar::Class;
use super::table::{Id, TableKind};
use crate::budget::{Budget, Stop};
use crate::lists::library::Cost;
use crate::lists::machine::{Cell, ERROR, len};
use crate::lists::op::Type;

pub const MAX_EXAMPLES: usize = 12;
/// Each offset into an output has a bit in a word.
pub const LONGEST_OUTPUT: usize = 63;
/// What joining one more piece costs, and what an item costs that is written out.
const JOINT: Cost = 2;
const LITERAL: Cost = 6;
/// The search expects to pay a bit for this many items, which draws it to places that are far along.
const ITEMS_PER_BIT: usize = 2;
/// How many pieces are kept that occur in every output, and how many that occur only in some.
const MOST_COMMON: usize = 6000;
const MOST_PARTIAL: usize = 2500;

/// A bit for each example.
pub type Lanes = u16;
type Offsets = [u8; MAX_EXAMPLES];

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Term(Id),
    Literal(i64),
}

#[derive(Clone)]
pub struct Join {
    pub cost: Cost,
    pub pieces: Vec<Piece>,
}

struct Occurrences {
    id: Id,
    cost: Cost,
    /// The examples in whose output it occurs.
    occurs: Lanes,
    lens: Offsets,
    /// For each example, a bit for each offset at which it occurs.
    starts: [u64; MAX_EXAMPLES],
}

pub struct Pieces {
    outputs: Vec<Vec<i64>>,
    /// Cheapest first.
    pieces: Vec<Occurrences>,
    partial: usize,
}

impl Pieces {
    pub fn new(outputs: Vec<Vec<i64>>) -> Self {
        Self { outputs, pieces: Vec::new(), partial: 0 }
    }

    pub fn all(&self) -> Lanes {
        (1 << self.outputs.len()) - 1
    }

    /// Takes in those of the terms that occur in the outputs. None may be cheaper than an earlier one.
    pub fn extend(&mut self, bank: &Bank, ids: &[Id], budget: &mut Budget) -> Result<(), Stop> {
        let (terms, machine) = (bank.table(TableKind::Root), &bank.machine);
        for &id in ids {
            let Class { kind, cost, .. } = terms.class(id);
            let must_be_common = self.partial >= MOST_PARTIAL;
            if self.pieces.len() - self.partial >= MOST_COMMON {
                break;
            }
            let mut piece = Occurrences { id, cost, occurs: 0, lens: Offsets::default(), starts: Default::default() };
            for (lane, (cell, output)) in terms.row(id).iter().zip(&self.outputs).enumerate() {
                budget.spend(3)?;
                if *cell != ERROR {
                    let items =
                        if kind == Type::List { machine.items(*cell) } else { std::slice::from_ref::<Cell>(cell) };
                    let starts = (0..=output.len()).filter(|&start| output[start..].starts_with(items));
                    piece.starts[lane] = starts.fold(0, |bits, start| bits | 1 << start);
                    piece.lens[lane] = if kind == Type::List { len(*cell).min(LONGEST_OUTPUT) as u8 } else { 1 };
                    piece.occurs |= Lanes::from(piece.starts[lane] != 0) << lane;
                }
                if must_be_common && piece.starts[lane] == 0 {
                    break;
                }
            }
            let is_common = piece.occurs == self.all();
            let fills = (0..self.outputs.len()).filter(|&lane| piece.starts[lane] != 0 && piece.lens[lane] > 0).count();
            if (is_common && fills > 0) || (!must_be_common && fills > 1) || (cost <= 2 && piece.occurs != 0) {
                self.partial += usize::from(!is_common);
                self.pieces.push(piece);
            }
        }
        Ok(())
    }

    /// The cheapest join found for some of the examples that costs less than `limit`, after trying so many `places`.
    pub fn join(
        &self,
        examples: Lanes,
        mut limit: Cost,
        places: usize,
        budget: &mut Budget,
    ) -> Result<Option<Join>, Stop> {
        let lanes: Vec<usize> = (0..self.outputs.len()).filter(|lane| examples >> lane & 1 == 1).collect();
        let is_usable =
            |piece: &&Occurrences| examples & !piece.occurs == 0 && lanes.iter().any(|&lane| piece.lens[lane] > 0);
        let usable: Vec<&Occurrences> =
            self.pieces.iter().take_while(|piece| piece.cost < limit).filter(is_usable).collect();
        budget.spend(self.pieces.len() as u64 / 3)?;
        let left = |place: &Offsets| {
            lanes.iter().map(|&lane| self.outputs[lane].len() - usize::from(place[lane])).sum::<usize>()
        };

        let mut known = FxHashMap::from_iter([(Offsets::default(), Join { cost: 0, pieces: Vec::new() })]);
        let mut open = BinaryHeap::from([Reverse((0, 0, Offsets::default()))]);
        let mut best = None;
        for _ in 0..places {
            let Some(Reverse((_, cost, place))) = open.pop() else { break };
            if cost > known[&place].cost || cost >= limit {
                continue;
            }
            let so_far = known[&place].clone();
            if left(&place) == 0 {
                (limit, best) = (cost, Some(so_far));
                continue;
            }
            let mut next = lanes.iter().map(|&lane| self.outputs[lane].get(usize::from(place[lane])));
            let literal = next.next().flatten().filter(|&first| next.all(|item| item == Some(first)));
            let literal = literal.map(|&item| (Piece::Literal(item), LITERAL, [1; MAX_EXAMPLES]));
            let affordable = &usable[..usable.partition_point(|piece| cost + piece.cost + JOINT < limit)];
            let fitting =
                affordable.iter().filter(|piece| lanes.iter().all(|&lane| piece.starts[lane] >> place[lane] & 1 == 1));
            let mut work = 10 + affordable.len() as u64 / 2;
            for (part, price, lens) in
                fitting.map(|piece| (Piece::Term(piece.id), piece.cost, piece.lens)).chain(literal)
            {
                let (mut further, cost) = (place, cost + price + JOINT);
                lanes.iter().for_each(|&lane| further[lane] += lens[lane]);
                work += 3;
                if known.get(&further).is_none_or(|other| cost < other.cost) {
                    work += 15;
                    known.insert(further, Join { cost, pieces: [&so_far.pieces[..], &[part]].concat() });
                    open.push(Reverse((cost as usize + left(&further) / ITEMS_PER_BIT, cost, further)));
                }
            }
            budget.spend(work)?;
        }
        // The end may have been reached by a path whose turn never came.
        let end = std::array::from_fn(|lane| if lanes.contains(&lane) { self.outputs[lane].len() as u8 } else { 0 });
        Ok(known.remove(&end).filter(|join| join.cost < limit).or(best))
    }
}

//! A lower bound for programs whose constructs hold no others.
//!
//! Such a program must bring work of the right kind to each wrong cell, and then reach the target. This easier puzzle
//! forgets amounts and conditions, and lets each loop make any number of rounds. Its states are few: a spot, and the
//! cells that are still to be worked on. Any real program, on any one grid, solves it with no more blocks.

use rustc_hash::FxHashMap;

use super::alphabet::{Alphabet, Kinds, MAX_WORKS};
use super::atlas::{Atlas, Avatar, Spot};
use super::heads::ones;
use super::piles::Piles;
use super::slots::Slots;
use crate::budget::{Budget, Stop};

/// The first of the cells that start wrong on a grid, as bits.
type Cells = u64;

/// Longer bodies are too many to list, so no bound is given for more blocks.
pub const MOST_BLOCKS: u8 = 18;
/// Keeps the table of states under 15 MB.
const MAX_STATES: usize = 450_000;
/// A body without a test that has not come full circle after so many rounds moves in a line until it meets a wall.
const LONGEST_CIRCLE: usize = 4;

/// What one loop can do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Leap {
    blocks: u8,
    end: Spot,
    worked: Cells,
}

/// The loops from one spot, by rising blocks.
#[derive(Default)]
struct Leaps {
    list: Vec<Leap>,
    complete_to: u8,
}

/// The blocks that a state takes are above one of these and no more than the other.
#[derive(Clone, Copy)]
struct Bracket {
    too_few: Option<u8>,
    enough: u8,
}

/// The puzzle of one grid.
pub struct Cover {
    /// The places of the cells in the tables, and the work that each starts out needing.
    cells: Vec<(usize, u8)>,
    bits: FxHashMap<u32, Cells>,
    by_work: [Cells; MAX_WORKS + 1],
    leaps: FxHashMap<Spot, Leaps>,
    states: FxHashMap<(Spot, Cells), Bracket>,
}

/// What the puzzle is solved with.
pub struct Means<'a> {
    pub alphabet: &'a Alphabet,
    pub atlas: &'a Atlas,
    pub budget: &'a mut Budget,
}

impl Cover {
    pub fn new(grid: usize, piles: &Piles) -> Self {
        let cells: Vec<(usize, u8)> = piles.first_gaps(grid).take(Cells::BITS as usize).collect();
        let (mut bits, mut by_work) = (FxHashMap::default(), [0; MAX_WORKS + 1]);
        for (number, &(cell, work)) in cells.iter().enumerate() {
            bits.insert(cell as u32, 1 << number);
            by_work[usize::from(work)] |= 1 << number;
        }
        Self { cells, bits, by_work, leaps: FxHashMap::default(), states: FxHashMap::default() }
    }

    /// Says no only if so many more blocks, in undecided slots and in further statements, cannot solve the grid.
    pub fn allows(
        &mut self,
        avatar: Avatar,
        piles: &Piles,
        slots: &Slots,
        blocks: u8,
        means: &mut Means,
    ) -> Result<bool, Stop> {
        // Such a grid may have a goal, which ends the run in the middle of a loop.
        if self.cells.is_empty() {
            return Ok(true);
        }
        let (mut wrong, mut stranded, mut slot_works): (Cells, Cells, Kinds) = (0, 0, 0);
        for (number, &(cell, work)) in self.cells.iter().enumerate() {
            if let Some(gap) = piles.unpaid_gap(cell, slots).filter(|gap| gap.work == work) {
                wrong |= 1 << number;
                stranded |= Cells::from(!gap.can_close) << number;
                slot_works |= Kinds::from(gap.can_close) << work;
            }
        }
        Ok((slot_works != 0 && blocks > 0 && self.suffices(avatar.spot, stranded, blocks - 1, means)?)
            || self.suffices(avatar.spot, wrong, blocks, means)?)
    }

    fn suffices(&mut self, spot: Spot, wrong: Cells, blocks: u8, means: &mut Means) -> Result<bool, Stop> {
        let view = means.atlas.views[spot as usize];
        let works = self.by_work.iter().filter(|&&cells| cells & wrong != 0).count() as u8;
        if wrong == 0 && view.distance <= blocks {
            return Ok(true);
        }
        if works + view.distance.min(2) > blocks {
            return Ok(false);
        }
        means.budget.spend(2)?;
        let mut bracket =
            self.states.get(&(spot, wrong)).copied().unwrap_or(Bracket { too_few: None, enough: u8::MAX });
        if bracket.too_few >= Some(blocks) || bracket.enough <= blocks || self.states.len() >= MAX_STATES {
            return Ok(bracket.too_few < Some(blocks));
        }
        let suffices = self.some_statement_suffices(spot, wrong, blocks, means)?;
        if suffices {
            bracket.enough = blocks;
        } else {
            bracket.too_few = Some(blocks);
        }
        self.states.insert((spot, wrong), bracket);
        Ok(suffices)
    }

    fn some_statement_suffices(
        &mut self,
        spot: Spot,
        wrong: Cells,
        blocks: u8,
        means: &mut Means,
    ) -> Result<bool, Stop> {
        let here = self.bit(spot) & wrong;
        if here != 0 && self.suffices(spot, wrong & !here, blocks - 1, means)? {
            return Ok(true);
        }
        for action in ones(means.alphabet.steps | means.alphabet.turns) {
            if let Some(after) = means.atlas.after(spot, action)
                && self.suffices(after, wrong, blocks - 1, means)?
            {
                return Ok(true);
            }
        }
        self.list_leaps(spot, blocks, means)?;
        let leaps: Vec<Leap> =
            self.leaps[&spot].list.iter().copied().take_while(|leap| leap.blocks <= blocks).collect();
        means.budget.spend(5 + leaps.len() as u64 / 2)?;
        for leap in leaps.into_iter().filter(|leap| leap.worked == 0 || leap.worked & wrong != 0) {
            if self.suffices(leap.end, wrong & !leap.worked, blocks - leap.blocks, means)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn bit(&self, spot: Spot) -> Cells {
        self.bits.get(&(spot / 4)).copied().unwrap_or(0)
    }

    /// Lists the loops of up to so many blocks that no other beats.
    fn list_leaps(&mut self, spot: Spot, blocks: u8, means: &mut Means) -> Result<(), Stop> {
        if self.leaps.get(&spot).is_some_and(|leaps| leaps.complete_to >= blocks) {
            return Ok(());
        }
        let mut all = Vec::new();
        self.extend_body(&mut Vec::new(), 0, [spot; 2], blocks, &mut all, means)?;
        all.retain(|leap| leap.blocks <= blocks);
        all.sort_unstable_by_key(|leap| (leap.end, leap.blocks, std::cmp::Reverse(leap.worked)));
        let mut list: Vec<Leap> = Vec::new();
        for leap in all {
            let mut rivals = list.iter().rev().take_while(|other| other.end == leap.end);
            if !rivals.any(|other| leap.worked & !other.worked == 0) {
                list.push(leap);
            }
        }
        list.sort_unstable();
        self.leaps.insert(spot, Leaps { list, complete_to: blocks });
        Ok(())
    }

    /// Runs a body of moves and turns, and each longer one. Its first round leads from `start` to `end`.
    fn extend_body(
        &self,
        body: &mut Vec<usize>,
        spelling: usize,
        [start, end]: [Spot; 2],
        blocks: u8,
        leaps: &mut Vec<Leap>,
        means: &mut Means,
    ) -> Result<(), Stop> {
        means.budget.spend(5 + 2 * body.len() as u64)?;
        self.run_body(body, start, leaps, means);
        let alphabet = means.alphabet;
        for action in ones(alphabet.steps | alphabet.spelling.turns_after[spelling]) {
            if let Some(end) = means.atlas.after(end, action).filter(|_| body.len() + 1 < blocks.into()) {
                let is_turn = alphabet.turns >> action & 1 == 1;
                let spelling = if is_turn { alphabet.spelling.next[spelling][action].into() } else { 0 };
                body.push(action);
                self.extend_body(body, spelling, [start, end], blocks, leaps, means)?;
                body.pop();
            }
        }
        Ok(())
    }

    /// One block of work reaches the cells of one place in the body. Two are taken to reach all.
    fn run_body(&self, body: &[usize], start: Spot, leaps: &mut Vec<Leap>, means: &Means) {
        let (mut spot, mut by_place) = (start, [0; MOST_BLOCKS as usize]);
        let (blocks, mut last_round) = (body.len() as u8 + 1, means.alphabet.most_rounds_of_any_loop);
        let mut on_circle = start;
        for round in 1.. {
            by_place[0] |= self.bit(spot);
            for (place, &action) in body.iter().enumerate() {
                let Some(after) = means.atlas.after(spot, action) else { return };
                spot = after;
                by_place[place + 1] |= if means.alphabet.steps >> action & 1 == 1 { self.bit(spot) } else { 0 };
            }
            if round >= 2 {
                let places = by_place[..=body.len()].iter();
                let single = places.clone().flat_map(|place| self.by_work.map(|cells| cells & place));
                leaps.extend(single.filter(|&worked| worked != 0).map(|worked| Leap {
                    blocks: blocks + 1,
                    end: spot,
                    worked,
                }));
                let worked = places.fold(0, |all, place| all | place);
                leaps.extend([Leap { blocks, end: spot, worked: 0 }, Leap { blocks: blocks + 2, end: spot, worked }]);
            }
            if spot == on_circle {
                last_round = last_round.min(2 * round);
            }
            if round == LONGEST_CIRCLE {
                on_circle = spot;
            }
            if round >= last_round {
                return;
            }
        }
    }
}

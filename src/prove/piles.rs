//! The amounts on the cells, with work that can be taken back, and the passes of slots.

use itertools::Itertools;

use super::alphabet::{Alphabet, Kinds, NO_WORK, STEP, TURN, blocks_for};
use super::atlas::{Atlas, Avatar};
use super::cell_pile::{CellPile, Gap, Spare};
use super::heads::{Tests, ones};
use super::quota::{Demands, MOVES};
use super::rules::Pruning;
use super::slots::{Filling, Labour, MAX_SLOTS, NO_SLOT, SlotSet, Slots};
use crate::blocks::{Action, Direction, Pile, Sensor, Setup, Work};

const LOOK: u8 = NO_SLOT + 1;
/// Joining cells takes the square of their number, and any of them give a lower bound.
const MOST_STOPS: usize = 40;

/// Work, a pass of a slot, or a test of an amount.
#[derive(Clone, Copy)]
struct TrailEntry {
    cell: u32,
    /// Or else [`NO_SLOT`] for plain work, or [`LOOK`] for a test.
    slot: u8,
    /// What plain work added, or the sign of the amount that a test saw.
    change: i8,
}

/// What a grid's cells still ask for.
pub struct Survey {
    /// No more than the moves and turns that it takes.
    pub travel: u32,
    /// No more than the blocks that can solve the grid, if none of them runs twice.
    pub plain_blocks: u32,
    pub needs: Kinds,
    /// Whether the undecided slots alone might solve the grid.
    pub may_be_solved: bool,
}

pub enum Sight {
    Holding(Tests),
    /// On whether this slot holds this work or, if it is prepaid, on how many.
    Depends {
        slot: u8,
        work: u8,
    },
    Crashed,
}

pub struct Piles {
    cells: Vec<CellPile>,
    /// For each cell, how often each slot was passed.
    passes: Vec<[u16; MAX_SLOTS]>,
    pub fillings: [Filling; MAX_SLOTS],
    /// For each grid, the cells that start wrong or have been touched.
    listed: Vec<Vec<u32>>,
    /// For each grid, the cell that starts wrong and lies furthest out of the way.
    outposts: Vec<Option<u32>>,
    trail: Vec<TrailEntry>,
    /// For each kind of pile, the tests on amounts that hold below 0, at 0 and above.
    sights: Vec<[Tests; 3]>,
    /// Whether the avatar keeps to the line ahead unless it turns.
    only_steps_ahead: bool,
}

impl Piles {
    pub fn new(task: &Setup, alphabet: &Alphabet, atlas: &Atlas) -> Self {
        let rules = task.domain.rules();
        let places = if rules.works.is_empty() { 0 } else { atlas.weights.len() };
        let kinds = 0..=rules.kinds.len() as u8;
        let sight = |pile| {
            let sees = |sensor| if let Sensor::Look(look) = sensor { Some(look.sees(pile)) } else { None };
            alphabet.holding(sees) & alphabet.on_amounts
        };
        let mut piles = Self {
            cells: vec![CellPile::default(); places],
            passes: vec![[0; MAX_SLOTS]; places],
            fillings: [Filling::default(); MAX_SLOTS],
            listed: vec![Vec::new(); task.grids.len()],
            outposts: Vec::new(),
            trail: Vec::with_capacity(if places > 0 { 256 } else { 0 }),
            sights: kinds.clone().map(|kind| [-1, 0, 1].map(|amount| sight(Pile { kind, amount }))).collect(),
            only_steps_ahead: ones(alphabet.steps).all(|step| alphabet.actions[step] == Action::Move),
        };
        let work_for = |kind, change| {
            let does_it = |work: &Work| (work.kind, work.change) == (kind, change);
            let number = alphabet.actions.iter().position(|action| action.work().is_some_and(does_it));
            number.map_or(NO_WORK, |number| number as u8)
        };
        let of_kind = |kind| {
            let is_bounded = rules.works.iter().all(|work| work.kind != kind || work.is_bounded);
            CellPile {
                kind,
                lowering: work_for(kind, -1),
                raising: work_for(kind, 1),
                is_bounded,
                ..CellPile::default()
            }
        };
        let by_kind: Vec<CellPile> = kinds.map(of_kind).collect();
        for (index, grid) in task.grids.iter().enumerate().filter(|_| places > 0) {
            for cell in grid.start.board.free_cells() {
                let (place, pile) = (atlas.place(index, cell), grid.start.board.pile(cell));
                let is_wrong = grid.wanted_change(cell) != 0;
                piles.listed[index].extend(is_wrong.then_some(place as u32));
                piles.cells[place] = CellPile {
                    amount: pile.amount.into(),
                    first_amount: pile.amount,
                    entries: is_wrong.into(),
                    wanted: grid.wanted_amount(cell),
                    grid: index as u8,
                    row: cell.row() as u8,
                    col: cell.col() as u8,
                    distance: atlas.views[4 * place..][..4]
                        .iter()
                        .fold(u8::MAX, |least, view| least.min(view.distance)),
                    ..by_kind[usize::from(pile.kind)]
                };
            }
        }
        let outpost = |(cells, start): (&Vec<u32>, &Avatar)| {
            cells.iter().copied().max_by_key(|&cell| piles.moves_between(start.cell(), cell as usize))
        };
        piles.outposts = piles.listed.iter().zip(&atlas.starts).map(outpost).collect();
        piles
    }

    #[inline]
    fn moves_between(&self, from: usize, to: usize) -> u32 {
        let (from, to) = (&self.cells[from], &self.cells[to]);
        u32::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col))
    }

    /// No more than the moves and turns to the target by way of the grid's outpost, if no work or slot has been run there.
    #[inline]
    pub fn errand(&self, grid: usize, avatar: Avatar) -> u32 {
        let outpost = self.outposts[grid].map(|cell| cell as usize).filter(|&cell| self.cells[cell].entries == 1);
        outpost.map_or(0, |cell| self.moves_between(avatar.cell(), cell) + u32::from(self.cells[cell].distance))
    }

    /// With the work of the decided slots.
    #[inline]
    fn amount(&self, cell: usize, slots: &Slots) -> i32 {
        let pile = &self.cells[cell];
        let work = |slot: usize| i32::from(self.fillings[slot].change) * i32::from(self.passes[cell][slot]);
        pile.amount + ones(pile.passed & slots.filled).map(work).sum::<i32>()
    }

    /// The undecided slots that have been passed on a cell.
    #[inline]
    fn open_slots(&self, cell: usize, slots: &Slots) -> SlotSet {
        self.cells[cell].passed & slots.undecided
    }

    pub fn passes(&self, cell: usize, slot: usize) -> i32 {
        self.passes[cell][slot].into()
    }

    /// The tests on amounts that hold on a cell, whatever the undecided slots hold, if the run has not crashed.
    #[inline]
    pub fn look(&mut self, cell: usize, slots: &Slots) -> Sight {
        let (pile, amount) = (&self.cells[cell], self.amount(cell, slots));
        let [lowering, raising] = [pile.lowering, pile.raising].map(|work| pile.passed & slots.holders(work));
        let least = if lowering == 0 { amount + i32::from(raising & slots.prepaid != 0) } else { i32::MIN };
        let most = if raising == 0 { amount - i32::from(lowering & slots.prepaid != 0) } else { i32::MAX };
        if pile.is_bounded && most < 0 {
            return Sight::Crashed;
        }
        let sign = most.signum();
        if sign != if pile.is_bounded { least.max(0) } else { least }.signum() {
            let is_positive_unless_lowered = amount + i32::from(raising & slots.prepaid != 0) > 0;
            let (work, holders) = if is_positive_unless_lowered || raising == 0 {
                (pile.lowering, lowering)
            } else {
                (pile.raising, raising)
            };
            let first = if holders & slots.prepaid != 0 { holders & slots.prepaid } else { holders };
            return Sight::Depends { slot: first.ilog2() as u8, work };
        }
        self.trail.push(TrailEntry { cell: cell as u32, slot: LOOK, change: sign as i8 });
        Sight::Holding(self.sights[usize::from(pile.kind)][(sign + 1) as usize])
    }

    /// The tests on amounts that hold on a cell, unless an undecided slot has been passed there.
    pub fn sight(&self, cell: usize, slots: &Slots) -> Option<Tests> {
        let sights = self.sights[usize::from(self.cells[cell].kind)];
        (self.open_slots(cell, slots) == 0).then(|| sights[(self.amount(cell, slots).signum() + 1) as usize])
    }

    /// Does plain work, and says whether the run may have survived it.
    #[inline]
    pub fn work(&mut self, work: &Work, avatar: &mut Avatar, atlas: &Atlas, labour: &mut Labour) -> bool {
        let cell = avatar.cell();
        let amount = self.amount(cell, &labour.slots);
        // Undecided slots may have left any amount, so this checks only the kind and the bag. `change` checks the amount.
        let harmless = Pile { kind: self.cells[cell].kind, amount: 1 };
        let Ok((_, bag)) = work.apply(harmless, avatar.bag) else { return false };
        avatar.bag = bag;
        self.record(cell, NO_SLOT, work.change as i8);
        self.cells[cell].amount += i32::from(work.change);
        self.cells[cell].change(amount, work.change.into(), atlas.weights[cell], labour)
    }

    /// Runs a slot that is undecided or filled, and says whether the run may have survived it.
    #[inline]
    pub fn pass(
        &mut self,
        slot: usize,
        cell: usize,
        atlas: &Atlas,
        spare: Spare,
        pruning: &Pruning,
        labour: &mut Labour,
    ) -> bool {
        let (pile, amount, bit) = (&self.cells[cell], self.amount(cell, &labour.slots), 1 << slot);
        if labour.slots.undecided & bit != 0 {
            let works = pile.viable_works(slot, self.passes(cell, slot) + 1, amount, spare, pruning, labour);
            labour.slots.keep(slot, works);
            if labour.slots.prepaid & !labour.slots.undecided != 0 {
                return false;
            }
            labour.slots.passed |= bit;
            labour.counters.open_passes += 1;
            labour.counters.firsts += u32::from(pile.passed & bit == 0);
        } else {
            let Filling { work, change, .. } = self.fillings[slot];
            let suits = work == pile.lowering || work == pile.raising;
            if !suits || !pile.change(amount, change.into(), atlas.weights[cell], labour) {
                return false;
            }
        }
        self.record(cell, slot as u8, 0);
        self.cells[cell].passed |= bit;
        self.passes[cell][slot] += 1;
        if labour.slots.prepaid & bit != 0 {
            self.notice(cell, labour);
        }
        true
    }

    /// Records the work that a cell calls for.
    #[inline]
    pub fn notice(&self, cell: usize, labour: &mut Labour) {
        self.cells[cell].notice(self.amount(cell, &labour.slots), labour);
    }

    /// Whether the decided work since the trail had this length, if it were done again and again, would never change what the
    /// tests since then saw. That is so where it only takes their cells further from 0.
    pub fn drift_goes_unseen(&mut self, since: usize, slots: &Slots) -> bool {
        let Self { cells, trail, fillings, .. } = self;
        let lap = &trail[since..];
        lap.iter().for_each(|entry| cells[entry.cell as usize].drift = 0);
        for entry in lap {
            cells[entry.cell as usize].drift += match entry.slot {
                LOOK => 0,
                NO_SLOT => entry.change.into(),
                slot => i32::from(fillings[usize::from(slot)].change) * (slots.filled >> slot & 1) as i32,
            };
        }
        let is_unseen = |look: &TrailEntry| [0, look.change.into()].contains(&cells[look.cell as usize].drift.signum());
        lap.iter().filter(|entry| entry.slot == LOOK).all(is_unseen)
    }

    /// Whether some cell would never be right, if the plain work since the trail had this length were done again and again.
    pub fn stays_wrong(&self, grid: usize, since: usize) -> bool {
        self.listed(grid).filter_map(|cell| self.gap(cell, &Slots::default())).any(|gap| {
            let works =
                self.trail[since..].iter().filter(|entry| entry.slot == NO_SLOT && entry.cell as usize == gap.cell);
            let helpful = works.clone().filter(|work| i32::from(work.change) == gap.change.signum()).count();
            helpful < gap.change.unsigned_abs() as usize && 2 * helpful <= works.count()
        })
    }

    #[inline(always)]
    fn record(&mut self, cell: usize, slot: u8, change: i8) {
        let pile = &mut self.cells[cell];
        if pile.entries == 0 {
            self.listed[usize::from(pile.grid)].push(cell as u32);
        }
        pile.entries += 1;
        self.trail.push(TrailEntry { cell: cell as u32, slot, change });
    }

    #[inline]
    pub fn trail_length(&self) -> usize {
        self.trail.len()
    }

    /// Takes back all that happened since the trail had this length.
    #[inline(always)]
    pub fn take_back(&mut self, trail_length: usize) {
        while self.trail.len() > trail_length
            && let Some(TrailEntry { cell, slot, change }) = self.trail.pop()
        {
            if slot == LOOK {
                continue;
            }
            let pile = &mut self.cells[cell as usize];
            pile.amount -= i32::from(change);
            if let Some(passes) = self.passes[cell as usize].get_mut(usize::from(slot)) {
                *passes -= 1;
                pile.passed &= !(SlotSet::from(*passes == 0) << slot);
            }
            pile.entries -= 1;
            if pile.entries == 0 {
                self.listed[usize::from(pile.grid)].pop();
            }
        }
    }

    #[inline]
    pub fn gap(&self, cell: usize, slots: &Slots) -> Option<Gap> {
        let pile = &self.cells[cell];
        pile.gap(cell, i32::from(pile.wanted?) - self.amount(cell, slots), slots)
    }

    /// The gap that is left when prepaid slots have done all that they could.
    #[inline(always)]
    pub fn unpaid_gap(&self, cell: usize, slots: &Slots) -> Option<Gap> {
        let pile = &self.cells[cell];
        pile.gap(cell, pile.unpaid_change(self.amount(cell, slots), slots), slots)
    }

    /// The cells that start wrong, each with the work that it then needs.
    pub fn first_gaps(&self, grid: usize) -> impl Iterator<Item = (usize, u8)> {
        self.listed(grid).filter_map(|cell| {
            let pile = &self.cells[cell];
            Some((cell, pile.gap(cell, (pile.wanted? - pile.first_amount).into(), &Slots::default())?.work))
        })
    }

    #[inline]
    pub fn listed(&self, grid: usize) -> impl ExactSizeIterator<Item = usize> {
        self.listed[grid].iter().map(|&cell| cell as usize)
    }

    #[inline]
    pub fn survey(&self, grid: usize, avatar: Avatar, slots: &Slots, atlas: &Atlas) -> Survey {
        let view = atlas.view(avatar);
        let (mut travel, mut needs) = (u32::from(view.distance), view.needs);
        // What only new blocks can do, and the works that slots might.
        let (mut plain_work, mut slot_works) = (0, 0);
        for cell in self.listed(grid) {
            let Some(gap) = self.unpaid_gap(cell, slots) else { continue };
            needs |= 1 << gap.work;
            if gap.can_close {
                slot_works |= 1 << gap.work;
                continue;
            }
            plain_work += gap.change.unsigned_abs();
            let (here, there) = (&self.cells[avatar.cell()], &self.cells[gap.cell]);
            let (down, across) = (there.row as isize - here.row as isize, there.col as isize - here.col as isize);
            let (moves, ahead) =
                (self.moves_between(avatar.cell(), gap.cell), Direction::ALL[avatar.facing()].offset());
            let must_turn = self.only_steps_ahead && down * ahead.0 + across * ahead.1 != moves as isize;
            needs |= (STEP * u8::from(moves > 0)) | (TURN * u8::from(must_turn));
            travel = travel.max(moves + u32::from(must_turn) + u32::from(there.distance));
        }
        let plain_blocks = travel + plain_work + blocks_for(slot_works);
        Survey { travel, plain_blocks, needs, may_be_solved: travel + plain_work == 0 }
    }

    /// What only new blocks can do. Their route is no shorter than the least tree that joins its stops.
    pub fn demands(&self, grid: usize, avatar: Avatar, slots: &Slots) -> Demands {
        let (mut demands, mut stops) = (Demands::default(), Vec::new());
        for gap in self.listed(grid).filter_map(|cell| self.unpaid_gap(cell, slots)).filter(|gap| !gap.can_close) {
            demands[usize::from(gap.work)] += gap.change.unsigned_abs();
            stops.push((self.moves_between(avatar.cell(), gap.cell), gap.cell));
        }
        stops.truncate(MOST_STOPS);
        while let Some(nearest) = stops.iter().position_min() {
            let (moves, joined) = stops.swap_remove(nearest);
            demands[MOVES] += moves;
            stops.iter_mut().for_each(|(moves, cell)| *moves = self.moves_between(joined, *cell).min(*moves));
        }
        demands
    }

    /// Of the avatar and the amounts. Adds to each undecided slot's footprint the signature of its passes.
    #[inline]
    pub fn signature(
        &self,
        grid: usize,
        avatar: Avatar,
        slots: &Slots,
        atlas: &Atlas,
        footprints: &mut [u128],
    ) -> u128 {
        let mut signature = atlas.weights[avatar.cell()].wrapping_mul(avatar.facing() as u128 + 1);
        for cell in self.listed(grid) {
            let (pile, weight) = (&self.cells[cell], atlas.weights[cell]);
            // Multiples below 8 are left to the avatar's direction.
            let change = 8 * (self.amount(cell, slots) - i32::from(pile.first_amount));
            signature = signature.wrapping_add(weight.wrapping_mul(change as u128));
            for slot in ones(pile.passed & slots.undecided) {
                footprints[slot] = footprints[slot].wrapping_add(weight.wrapping_mul(self.passes[cell][slot].into()));
            }
        }
        signature
    }
}

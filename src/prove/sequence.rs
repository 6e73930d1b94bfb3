//! The top level of the search.
//!
//! Each top-level statement runs on every grid before the next is begun. Between two of them only the state of the
//! grids matters, so beginnings that reach the same state are searched once.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::cover::{self, Means};
use super::draft::{Function, Gate, Node, Op, Place};
use super::field::{Avatar, UNREACHABLE};
use super::filter::{Bodies, Filter, ShapeId, Structure};
use super::folding::Tariff;
use super::grower::{Flow, Grower, Run, Supply, Workshop};
use super::heads::{Heads, Tests, ones};
use super::palette::{Actions, Kinds, MAX_BLOCK_KINDS, WORKS, blocks_for};
use super::quota::Quota;
use super::slots::{MAX_SLOTS, NO_SLOT};
use crate::blocks::Block;
use crate::budget::Stop;

/// Keeps a search's table of states under 15 MB. Once it is full, further states are searched without merging.
const MAX_STATES: usize = 450_000;
/// With fewer blocks left, searching a state again costs less than looking it up.
const FEWEST_BLOCKS_TO_MERGE: u8 = 3;

/// With fewer, little is left to merge, and open slots spare more than deciding them would.
const FEWEST_BLOCKS_TO_DECIDE: u8 = 4;

/// Two names for a state between top-level statements.
#[derive(Clone, Copy)]
struct Keys {
    /// Says of the undecided slots only which cells they could lower or raise.
    rough: (u64, u64),
    exact: (u64, u64),
}

impl Grower<'_> {
    pub fn start(&mut self) -> Flow {
        self.budget.spend(20)?;
        self.shop.stands.clear();
        self.shop.stands.extend(self.shop.field.starts.iter().copied().map(Some));
        let mut run = Run { idle: Bodies::MAX, ..Run::default() };
        let structure = match self.filter {
            Filter::Shaped(structure) => structure,
            Filter::Within(bounds) => {
                self.supply.may_repeat = self.may_write_repetition();
                // A slot may hide the constructs that are missing.
                self.supply.constructs_owed = if self.folds { 0 } else { bounds.fewest_constructs };
                return self.begin_statement(None, &run);
            }
        };
        let calls_owed = self.shop.palette.fewest_calls();
        let function = |id| Function { entry: None, shape: Some(id), callees: 0, calls_owed };
        self.shop.draft.functions.extend(structure.definitions().map(function));
        self.supply = Supply {
            constructs_owed: structure.shapes.len() as u8,
            contents_owed: structure.shapes.iter().map(|shape| shape.contents(self.allows_empty_branches())).sum(),
            calls_owed: self.shop.draft.functions.iter().map(|function| function.calls_owed).sum(),
            may_repeat: structure.repeats_from(structure.first),
            ..self.supply
        };
        if structure.watched != 0 {
            run.idle = structure.watched;
        }
        self.begin_statement(structure.first, &run)
    }

    /// Where the top-level statement of this number finds the grids whose goal is untouched.
    #[inline]
    pub fn running(&self, statement: usize) -> impl Iterator<Item = (usize, Avatar)> {
        let grids = self.shop.field.starts.len();
        let stands = self.shop.stands[statement * grids..][..grids].iter().enumerate();
        stands.filter_map(|(grid, stand)| Some((grid, (*stand)?)))
    }

    /// Whether the rest of the program might solve the grid on which a top-level statement has just ended. Asked before
    /// the statement runs on another grid, this spares most runs on all but the first.
    #[inline]
    pub fn may_yet_solve(&mut self, run: &Run) -> bool {
        let (Workshop { field, piles, .. }, grid) = (&*self.shop, run.grid as usize);
        grid + 1 == field.starts.len() || {
            // A budget that this exhausts stops the run at its next pause.
            self.budget.spend(piles.listed(grid).len() as u64 / 2).ok();
            let survey = piles.survey(grid, run.avatar, &run.labour.slots, field);
            self.has_blocks_for(survey.plain_blocks, survey.needs)
        }
    }

    /// Without a further loop or call, no block runs twice.
    #[inline]
    fn has_blocks_for(&self, plain_blocks: u32, needed: Kinds) -> bool {
        let supply = self.supply;
        plain_blocks + u32::from(supply.constructs_owed) <= supply.left.into()
            || (supply.may_repeat && blocks_for(needed & !supply.callable()) < supply.left.into())
    }

    /// Leaves a grid. If the last top-level statement has another to run on, enters that, and gives the statement.
    #[inline]
    pub fn next_grid(&mut self, run: &mut Run, has_touched: bool) -> Option<usize> {
        let (grids, statements) = (self.shop.field.starts.len(), &self.shop.draft.statements);
        let (last, grid) = (statements.len() - 1, run.grid as usize);
        self.shop.stands[(last + 1) * grids + grid] = (!has_touched).then_some(run.avatar);
        let (next, avatar) = (grid + 1..grids).find_map(|next| Some((next, self.shop.stands[last * grids + next]?)))?;
        self.enter_grid(next, avatar, run);
        Some(statements[last].into())
    }

    #[inline]
    fn enter_grid(&self, grid: usize, avatar: Avatar, run: &mut Run) {
        (run.grid, run.avatar, run.finish, run.steps) = (grid as u32, avatar, self.shop.field.finishes[grid], 0);
    }

    pub fn end_statement(&mut self, run: &Run) -> Flow {
        // A construct whose test has only ever gone one way can go, unless a later call runs it again.
        if run.unstarted != 0 && !self.supply.has_function {
            return Ok(());
        }
        self.begin_statement(self.last_end().and_then(|end| end.place.pending), run)
    }

    #[inline]
    fn last_end(&self) -> Option<&Node> {
        let nodes = &self.shop.draft.nodes;
        self.shop.draft.statements.last().map(|&last| &nodes[usize::from(nodes[usize::from(last)].next)])
    }

    /// Whether further top-level statements might bring the avatar to its target.
    #[inline]
    pub fn is_in_reach(&self, run: &Run) -> bool {
        let (view, supply) = (self.shop.field.view(run.avatar), self.supply);
        let works = blocks_for(run.labour.needed & WORKS & !supply.placed);
        let motions = if supply.has_function { view.needs & !supply.placed } else { view.needs };
        u32::from(view.distance) + works <= supply.left.into()
            || (supply.may_repeat && blocks_for(motions) + works < supply.left.into())
    }

    /// Whether further top-level statements might get to the grid's outpost, if that is still untouched.
    #[inline]
    pub fn can_run_errand(&self, run: &Run) -> bool {
        self.supply.may_repeat || self.shop.piles.errand(run.grid as usize, run.avatar) <= self.supply.left.into()
    }

    /// A top-level conditional is of use only with one of these.
    pub fn tests_that_tell_grids_apart(&self, run: &Run) -> Tests {
        let Workshop { palette, field, piles, draft, .. } = &*self.shop;
        let holding = |avatar: Avatar| {
            let on_amounts = if palette.on_amounts == 0 { 0 } else { piles.sight(avatar.cell(), &run.labour.slots)? };
            Some(field.view(avatar).holding | on_amounts)
        };
        let differing = |(_, other)| match holding(run.avatar).zip(holding(other)) {
            Some((own, others)) => own ^ others,
            None => (field.view(run.avatar).holding ^ field.view(other).holding) | palette.on_amounts,
        };
        let others = self.running(draft.statements.len() - 1).skip(1);
        others.map(differing).fold(0, |all, tests| all | tests | palette.on_bag)
    }

    /// The most moves and turns that one more block can make, if that has a bound.
    fn longest_reach(&self) -> Option<u32> {
        let (draft, supply) = (&self.shop.draft, self.supply);
        if !supply.may_repeat {
            return Some(1);
        }
        let has_only_calls_left = self.structure().is_some() && supply.constructs_owed == 0;
        let mut functions = has_only_calls_left.then_some(&draft.functions)?.iter();
        functions.try_fold(1, |most, function| Some(draft.motions(function.entry?.into())?.max(most)))
    }

    /// Ends the program here if it can solve the task, and otherwise tries every next top-level statement.
    fn begin_statement(&mut self, pending: Option<ShapeId>, run: &Run) -> Flow {
        let (before, statement, shop) = (self.supply, self.shop.draft.statements.len(), &*self.shop);
        let (mut needed, mut may_be_solved, mut plain_blocks): (Kinds, _, _) = (0, true, 0);
        let (mut running, mut cells) = (0, 0);
        let range = self.longest_reach().map_or(u32::MAX, |reach| reach * u32::from(before.left));
        for (grid, avatar) in self.running(statement) {
            let distance = shop.field.view(avatar).distance;
            if distance == UNREACHABLE || u32::from(distance) > range {
                return Ok(());
            }
            let survey = shop.piles.survey(grid, avatar, &run.labour.slots, &shop.field);
            if survey.travel > range {
                return Ok(());
            }
            plain_blocks = plain_blocks.max(survey.plain_blocks);
            (needed, may_be_solved) = (needed | survey.needs, may_be_solved && survey.may_be_solved);
            (running, cells) = (running + 1, cells + shop.piles.listed(grid).len() as u64);
        }
        self.budget.spend(running + cells / 2)?;
        if !self.has_blocks_for(plain_blocks, needed) {
            return Ok(());
        }
        if self.is_large && before.may_repeat && before.left <= cover::MOST_BLOCKS && self.is_rest_flat(pending) {
            if !self.covers_allow(run)? {
                return Ok(());
            }
            // Decided slots sharpen the bound, and let more states merge.
            let open_slots = run.labour.slots.undecided;
            if open_slots != 0 && before.left >= FEWEST_BLOCKS_TO_DECIDE {
                let then = |grower: &mut Self, run: &Run| grower.begin_statement(pending, run);
                return self.try_each_content(open_slots.trailing_zeros() as usize, run, then);
            }
        }
        if may_be_solved && before.constructs_owed == 0 {
            self.settle(run)?;
        }
        let quota = self.quota(pending, run)?;
        let supply = Supply { placed: before.callable(), quota, is_alone: running == 1, ..before };
        if supply.left == 0 || running == 0 || !supply.suffices(needed) {
            return Ok(());
        }
        self.supply = supply;
        let mut run = *run;
        run.labour.needed = needed;
        self.continue_unless_dead_end(pending, &run)?;
        self.supply = before;
        Ok(())
    }

    fn quota(&mut self, pending: Option<ShapeId>, run: &Run) -> Result<Quota, Stop> {
        let structure = self.structure().filter(|_| self.supply.may_repeat);
        let most_runs = structure.and_then(|structure| structure.most_runs(pending, self.shop.palette.most_rounds));
        let Some(most_runs) = most_runs else { return Ok(Quota::default()) };
        let (piles, running) = (&self.shop.piles, || self.running(self.shop.draft.statements.len()));
        let demands = running().map(|(grid, avatar)| piles.demands(grid, avatar, &run.labour.slots));
        let quota = demands.fold(Quota::default(), |quota, demands| quota.meeting(demands, most_runs));
        self.budget.spend(running().map(|(grid, _)| 2 * piles.listed(grid).len() as u64).sum())?;
        Ok(quota)
    }

    /// Whether no further construct can hold another, or be a function.
    fn is_rest_flat(&self, pending: Option<ShapeId>) -> bool {
        match self.filter {
            Filter::Shaped(structure) => pending.is_some_and(|pending| structure.is_flat_from(pending)),
            Filter::Within(bounds) => {
                let has_one_left = bounds.constructs.is_some_and(|most| most <= self.supply.constructs_used + 1);
                (bounds.nesting <= 1 || has_one_left) && self.offers.iter().all(|offer| offer.block != Block::Define)
            }
        }
    }

    fn covers_allow(&mut self, run: &Run) -> Result<bool, Stop> {
        let Workshop { palette, field, piles, covers, stands, draft, .. } = &mut *self.shop;
        let mut means = Means { palette, field, budget: self.budget };
        for (cover, stand) in covers.iter_mut().zip(&stands[draft.statements.len() * field.starts.len()..]) {
            if let Some(avatar) = *stand
                && !cover.allows(avatar, piles, &run.labour.slots, self.supply.left, &mut means)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn continue_unless_dead_end(&mut self, pending: Option<ShapeId>, run: &Run) -> Flow {
        let (left, undecided) = (self.supply.left, run.labour.slots.undecided);
        if left < FEWEST_BLOCKS_TO_MERGE || self.supply.has_function {
            // Nothing merges the spellings of a run of actions here, so that goes on from the last statement.
            let place = self.last_end().map_or_else(|| self.top_level_place(pending), |end| end.place);
            return self.add_statement(place, run);
        }
        self.budget.spend(6)?;
        let keys = self.keys(pending, run);
        let is_dead_end = |key| self.dead_ends.get(&key).is_some_and(|&most| most >= left);
        if is_dead_end(keys.rough) {
            return Ok(());
        }
        if undecided != 0 && is_dead_end(keys.exact) {
            self.consulted |= undecided;
            return Ok(());
        }
        let (consulted, rejections) = (std::mem::take(&mut self.consulted), self.rejections);
        self.add_statement(self.top_level_place(pending), run)?;
        // What the judge turned down might pass behind another beginning.
        if self.rejections == rejections {
            let key = if self.consulted & undecided == 0 { keys.rough } else { keys.exact };
            if self.dead_ends.len() < MAX_STATES || self.dead_ends.contains_key(&key) {
                self.dead_ends.insert(key, left);
            }
        }
        self.consulted |= consulted;
        Ok(())
    }

    /// Beginnings are not merged once there is a function, so a structure with one leaves its top-level work to slots too.
    fn top_level_place(&self, pending: Option<ShapeId>) -> Place {
        let has_function = self.structure().is_some_and(Structure::has_function);
        let place = self.fresh_place(0, has_function && self.shop.palette.defers_work, pending);
        // No slot comes before the first statement.
        let works = if self.last_end().is_none() { self.shop.palette.works } else { 0 };
        Place { actions: place.actions | works, ..place }
    }

    fn keys(&self, pending: Option<ShapeId>, run: &Run) -> Keys {
        let (shop, slots, supply) = (&*self.shop, &run.labour.slots, self.supply);
        let mut footprints = [0; MAX_SLOTS];
        let signatures = self
            .running(shop.draft.statements.len())
            .map(|(grid, avatar)| shop.piles.signature(grid, avatar, slots, &shop.field, &mut footprints));
        let grids = signatures.fold(0, u128::wrapping_add);
        let counts_constructs = matches!(self.filter, Filter::Within(bounds) if bounds.constructs.is_some());
        let idle = if self.structure().is_some_and(|structure| structure.watched != 0) { run.idle } else { 0 };
        let mut progress = [0; 4 + MAX_BLOCK_KINDS];
        progress[..4].copy_from_slice(&[
            pending.unwrap_or(ShapeId::MAX),
            supply.constructs_owed,
            supply.contents_owed,
            if counts_constructs { supply.constructs_used } else { 0 },
        ]);
        ones(shop.palette.limited).for_each(|number| progress[4 + number] = self.uses_left[number]);
        let rough = grids.wrapping_add(xxh3_128_with_seed(&progress, idle));
        let of_slot = |slot: usize| {
            let is_cheap = matches!(self.tariff(slot), Tariff::Folded { has_half_turn: true, .. });
            let options =
                4 * u64::from(slots.options(slot)) + 2 * u64::from(is_cheap) + u64::from(slots.is_prepaid(slot));
            xxh3_128_with_seed(&footprints[slot].to_le_bytes(), options)
        };
        let exact = ones(slots.undecided).map(of_slot).fold(rough, u128::wrapping_add);
        let [rough, exact] = [rough, exact].map(|key| (key as u64, (key >> 64) as u64));
        Keys { rough, exact }
    }

    fn add_statement(&mut self, place: Place, run: &Run) -> Flow {
        let (grids, statement) = (self.shop.field.starts.len(), self.shop.draft.statements.len());
        let Some((grid, avatar)) = self.running(statement).next() else { return Ok(()) };
        let mut run = *run;
        self.enter_grid(grid, avatar, &mut run);
        self.shop.stands.truncate((statement + 1) * grids);
        self.shop.stands.extend_from_within(statement * grids..);
        let place = Place { actions: place.actions & self.useful_actions(place.pending, &run), ..place };
        let (at, heads) = (self.shop.draft.nodes.len(), Heads::default());
        let end = Node { op: Op::Done, gate: Gate::Closed, number: 0, slot: NO_SLOT, next: 0, heads, place };
        self.shop.draft.statements.push(at as u16);
        self.shop.draft.nodes.push(end);
        if self.can_get_home(at, &run) {
            self.write_statement(at, &run)?;
        }
        self.shop.draft.nodes.pop();
        self.shop.draft.statements.pop();
        Ok(())
    }

    /// The plain actions that end a program may as well set each cell right on the first visit, and touch no other.
    fn useful_actions(&self, pending: Option<ShapeId>, run: &Run) -> Actions {
        let (shop, cell, slots) = (&*self.shop, run.avatar.cell(), &run.labour.slots);
        let has_offer = || self.may_construct(0) && self.offers.iter().any(|offer| self.uses_left[offer.number] > 0);
        let is_plain = pending.is_none() && !self.supply.may_repeat && !has_offer();
        if !(is_plain && shop.palette.ends_in_one_pass) || shop.piles.open_slots(cell, slots) != 0 {
            return Actions::MAX;
        }
        shop.piles.gap(cell, slots).map_or(!shop.palette.works, |gap| (1 << gap.work) & shop.palette.works)
    }
}

//! Decides slots, and hands finished programs to the jury.

use super::{Flow, Grower, Run};
use crate::blocks::bytecode::MAX_STEPS;
use crate::prove::alphabet::{Kinds, blocks_for};
use crate::prove::cell_pile::Gap;
use crate::prove::folding::Tariff;
use crate::prove::heads::ones;
use crate::prove::padding::completions;
use crate::prove::slots::{Filling, MAX_SLOTS};
use crate::prove::supply::Supply;
use crate::prove::transcript::Transcript;

impl Grower<'_> {
    /// Goes on with the slot empty, and then with each filling.
    pub(super) fn try_each_content(&mut self, slot: usize, run: &Run, then: impl Fn(&mut Self, &Run) -> Flow) -> Flow {
        self.consulted |= 1 << slot;
        if !run.labour.slots.is_prepaid(slot) {
            then(self, &run.with_empty(slot))?;
        }
        self.try_each_filling(slot, run, then)
    }

    /// Runs on from a node with each work in a slot that was just passed.
    pub(super) fn run_with_each_work(&mut self, slot: usize, at: usize, run: &Run) -> Flow {
        let mut works = ones(if slot < MAX_SLOTS { run.labour.slots.options(slot) } else { 0 });
        works.try_for_each(|work| self.run_with_work(slot, work, at, run))
    }

    /// Runs on from a node with a work in a slot that was passed on the avatar's cell, and leaves open how many.
    #[inline]
    pub(super) fn run_with_work(&mut self, slot: usize, work: usize, at: usize, run: &Run) -> Flow {
        if self.supply.left == 0 || self.uses_left[work] == 0 {
            return Ok(());
        }
        let (before, mut run) = (self.supply, *run);
        run.labour.slots.prepay(slot, work);
        self.tables.piles.notice(run.avatar.cell(), &mut run.labour);
        self.supply = before.spending(1, 1 << work);
        if self.has_blocks_for(&run) {
            self.uses_left[work] -= 1;
            self.run(at, &run)?;
            self.uses_left[work] += 1;
        }
        self.supply = before;
        Ok(())
    }

    #[inline]
    pub(super) fn tariff(&self, slot: usize) -> Tariff {
        if !self.menu.folds {
            return Tariff::Plain;
        }
        let has_half_turn = self.draft.has_half_turn_behind(slot, self.tables.alphabet);
        Tariff::Folded { most_rounds: self.tables.alphabet.most_rounds.into(), has_half_turn }
    }

    fn try_each_filling(&mut self, slot: usize, run: &Run, then: impl Fn(&mut Self, &Run) -> Flow) -> Flow {
        let affordable =
            self.tariff(slot).most(u32::from(self.supply.left) + u32::from(run.labour.slots.is_prepaid(slot)));
        for work in ones(run.labour.slots.options(slot)) {
            for amount in 1..=affordable {
                self.try_filling(slot, work, amount, run, &then)?;
            }
        }
        Ok(())
    }

    /// Goes on with so much of a work in the slot, if there are blocks enough.
    fn try_filling(
        &mut self,
        slot: usize,
        work: usize,
        amount: u32,
        run: &Run,
        then: impl Fn(&mut Self, &Run) -> Flow,
    ) -> Flow {
        let (before, blocks) = (self.supply, self.tariff(slot).blocks(amount));
        let cost = blocks - u32::from(run.labour.slots.is_prepaid(slot));
        if cost > before.left.min(self.uses_left[work]).into() || amount > MAX_STEPS.into() {
            return Ok(());
        }
        let (blocks, cost) = (blocks as u8, cost as u8);
        let supply = before.spending(cost, 1 << work);
        let suffices = supply.suffices(run.labour.needed, self.tables.pruning);
        let Some(effect) = self.tables.alphabet.actions[work].work().filter(|_| suffices) else { return Ok(()) };
        let mut run = *run;
        run.labour.slots.decide(slot, true);
        run.labour.counters.firsts += 1;
        self.tables.piles.fillings[slot] = Filling { work: work as u8, blocks, change: effect.change * amount as i16 };
        self.supply = supply;
        self.uses_left[work] -= cost;
        then(self, &run)?;
        self.uses_left[work] += cost;
        self.supply = before;
        Ok(())
    }

    /// Tries to end the program here, by filling slots alone.
    pub(super) fn settle(&mut self, run: &Run) -> Flow {
        let (before, mut run) = (self.supply, *run);
        self.consulted |= run.labour.slots.undecided;
        (self.supply, run.labour.needed) = (Supply { left: before.left, ..Supply::default() }, 0);
        self.close_gaps(&run)?;
        self.supply = before;
        Ok(())
    }

    /// Decides a slot on the wrong cell that has the fewest, until no cell is wrong.
    fn close_gaps(&mut self, run: &Run) -> Flow {
        self.budget.spend(8)?;
        let (piles, slots) = (&self.tables.piles, &run.labour.slots);
        let (mut narrowest, mut works): (Option<Gap>, Kinds) = (None, 0);
        let cells = self.still_running().flat_map(|(grid, _)| piles.listed(grid));
        for gap in cells.filter_map(|cell| piles.gap(cell, slots)) {
            works |= u8::from(gap.slots & slots.prepaid == 0) << gap.work;
            if !gap.can_close || blocks_for(works) > self.supply.left.into() {
                return Ok(());
            }
            if narrowest.is_none_or(|other| gap.slots.count_ones() < other.slots.count_ones()) {
                narrowest = Some(gap);
            }
        }
        let Some(gap) = narrowest else { return self.submit_with_spare_work(run) };
        let slot = gap.slots.ilog2() as usize;
        if !gap.slots.is_power_of_two() {
            return self.try_each_content(slot, run, Self::close_gaps);
        }
        let passes = piles.passes(gap.cell, slot);
        if gap.change % passes == 0 {
            self.try_filling(slot, gap.work.into(), (gap.change / passes).unsigned_abs(), run, Self::close_gaps)?;
        }
        Ok(())
    }

    /// If the program fails with the other slots empty, work in them that cancels out may still save it from a crash.
    #[cold]
    fn submit_with_spare_work(&mut self, run: &Run) -> Flow {
        self.submit(run)?;
        let mut run = *run;
        for slot in ones(run.labour.slots.undecided & run.labour.slots.passed) {
            self.try_each_filling(slot, &run, Self::close_gaps)?;
            run = run.with_empty(slot);
        }
        Ok(())
    }

    fn submit(&mut self, run: &Run) -> Flow {
        let (alphabet, fillings, filled) = (self.tables.alphabet, &self.tables.piles.fillings, run.labour.slots.filled);
        let program = Transcript { draft: &self.draft, alphabet, fillings, filled }.program();
        let is_folded = ones(filled).any(|slot| fillings[slot].is_folded());
        self.jury.consider(completions(program, alphabet), self.menu.size, is_folded, self.budget)
    }
}

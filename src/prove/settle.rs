//! Decides slots, and hands finished programs to the judge.

use super::filter::Filter;
use super::folding::Tariff;
use super::grower::{Flow, Grower, Halt, Run, Supply, Workshop};
use super::heads::ones;
use super::padding::completions;
use super::palette::{Actions, Kinds, Palette, blocks_for};
use super::reader::Reader;
use super::site::Gap;
use super::slots::{Filling, MAX_SLOTS};
use crate::blocks::Block;
use crate::blocks::bytecode::MAX_STEPS;

/// What it costs to write out a program, without running it.
const UNITS_PER_PROGRAM: u64 = 200;

impl Grower<'_> {
    /// Goes on with the slot empty, and then with each filling.
    pub fn try_each_content(&mut self, slot: usize, run: &Run, then: impl Fn(&mut Self, &Run) -> Flow) -> Flow {
        self.consulted |= 1 << slot;
        if !run.labour.slots.is_prepaid(slot) {
            then(self, &self.with_empty(slot, run))?;
        }
        self.try_each_filling(slot, run, then)
    }

    /// Does nothing for what is no slot.
    #[inline]
    pub fn with_empty(&self, slot: usize, run: &Run) -> Run {
        let mut run = *run;
        if slot < MAX_SLOTS {
            run.labour.slots.decide(slot, false);
        }
        run
    }

    /// Runs on from a node with each work in a slot that was just passed.
    pub fn run_with_each_work(&mut self, slot: usize, at: usize, run: &Run) -> Flow {
        let mut works = ones(if slot < MAX_SLOTS { run.labour.slots.options(slot) } else { 0 });
        works.try_for_each(|work| self.run_with_work(slot, work, at, run))
    }

    #[inline]
    pub fn can_afford(&self, work: usize, run: &Run) -> bool {
        self.supply.left > 0
            && self.uses_left[work] > 0
            && self.supply.spending(1, 1 << work).suffices(run.labour.needed)
    }

    /// The works that there are blocks for.
    #[inline]
    pub fn affordable(&self, run: &Run) -> Actions {
        ones(self.shop.palette.works).map(|work| Actions::from(self.can_afford(work, run)) << work).sum()
    }

    /// Runs on from a node with a work in a slot that was passed on the avatar's cell, and leaves open how many.
    #[inline]
    pub fn run_with_work(&mut self, slot: usize, work: usize, at: usize, run: &Run) -> Flow {
        if !self.can_afford(work, run) {
            return Ok(());
        }
        let (before, mut run) = (self.supply, *run);
        run.labour.slots.prepay(slot, work);
        self.shop.piles.notice(run.avatar.cell(), &mut run.labour);
        self.supply = before.spending(1, 1 << work);
        if self.supply.suffices(run.labour.needed) {
            self.uses_left[work] -= 1;
            run.labour.slots.restrict(self.affordable(&run));
            self.run(at, &run)?;
            self.uses_left[work] += 1;
        }
        self.supply = before;
        Ok(())
    }

    #[inline]
    pub fn tariff(&self, slot: usize) -> Tariff {
        let Workshop { palette, draft, .. } = &*self.shop;
        if !self.folds {
            return Tariff::Plain;
        }
        let has_half_turn = draft.has_half_turn_behind(slot, palette);
        Tariff::Folded { most_rounds: palette.most_rounds.into(), has_half_turn }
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
        let Some(effect) = self.shop.palette.actions[work].work().filter(|_| supply.suffices(run.labour.needed)) else {
            return Ok(());
        };
        let mut run = *run;
        run.labour.slots.decide(slot, true);
        run.labour.tally.news += 1;
        self.shop.piles.fillings[slot] = Filling { work: work as u8, blocks, change: effect.change * amount as i16 };
        self.supply = supply;
        self.uses_left[work] -= cost;
        then(self, &run)?;
        self.uses_left[work] += cost;
        self.supply = before;
        Ok(())
    }

    /// Tries to end the program here, by filling slots alone.
    pub fn settle(&mut self, run: &Run) -> Flow {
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
        let (piles, slots) = (&self.shop.piles, &run.labour.slots);
        let (mut narrowest, mut works): (Option<Gap>, Kinds) = (None, 0);
        let cells = self.running(self.shop.draft.statements.len()).flat_map(|(grid, _)| piles.listed(grid));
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
            run = self.with_empty(slot, &run);
        }
        Ok(())
    }

    fn submit(&mut self, run: &Run) -> Flow {
        let (shop, plain_if) = (&*self.shop, Palette::number(Block::If));
        let has_free_if = shop.palette.uses[plain_if] > 0 && !shop.palette.is_limited(plain_if);
        let mut reader = Reader {
            draft: &shop.draft,
            palette: &shop.palette,
            fillings: &shop.piles.fillings,
            filled: run.labour.slots.filled,
            structure: self.structure(),
            shortens_if_else: has_free_if && matches!(self.filter, Filter::Within(_)),
            prefers_counts: false,
        };
        let program = reader.program();
        reader.prefers_counts = true;
        let thriftier = Some(reader.program()).filter(|other| *other != program);
        for program in std::iter::once(program).chain(thriftier).flat_map(|program| completions(program, &shop.palette))
        {
            if program.blocks() <= self.size && (self.judge)(&program, self.budget)? {
                self.found = Some(program);
                return Err(Halt::Found);
            }
            self.budget.spend(UNITS_PER_PROGRAM)?;
        }
        self.rejections += 1;
        self.has_doubts |= ones(run.labour.slots.filled).any(|slot| shop.piles.fillings[slot].is_folded());
        Ok(())
    }
}

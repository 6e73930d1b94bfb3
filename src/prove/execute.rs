//! Runs a draft on one grid after another, until it crashes, ends, or needs a decision.

use super::draft::{Gate, Op};
use super::grower::{Flow, Grower, Run};
use super::heads::{COUNTED, Heads, Tests};
use super::palette::{WORKS, blocks_for};
use super::piles::Sight;
use super::slots::SlotSet;
use crate::blocks::bytecode::MAX_STEPS;
use crate::budget::Stop;

/// What a run costs in units of the budget: a fixed part for each stretch between decisions, and its steps and touches.
const UNITS_PER_STRETCH: u64 = 4;
const STEPS_PER_UNIT: u64 = 2;
/// Keeps the records of one run, over all its grids, under about 100 MB.
const MAX_RECORDS: usize = 2_000_000;

/// Why a run paused.
enum Pause {
    Failed,
    Touched,
    Done,
    Open(usize),
    /// The test at a node depends on the work in a slot.
    Unseen {
        at: usize,
        slot: u8,
        work: u8,
    },
    /// The node cannot run until these slots are decided.
    Undecided(usize, SlotSet),
    /// The heads of a construct disagree: some enter its first body, and some do not.
    Split {
        at: usize,
        enter: Heads,
        pass: Heads,
    },
}

impl Grower<'_> {
    /// Explores every way in which the draft can go on from a node, whose slot has been passed.
    pub fn run(&mut self, mut at: usize, run: &Run) -> Flow {
        let mut run = *run;
        let (touches, narrowings) = (self.shop.piles.touches(), self.shop.narrowings.len());
        let flow = loop {
            let (steps, touched) = (run.steps, self.shop.piles.touches());
            let pause = self.advance(at, &mut run);
            let effort = u64::from(run.steps - steps) + (self.shop.piles.touches() - touched) as u64;
            if let Err(stop) = self.budget.spend(UNITS_PER_STRETCH + effort / STEPS_PER_UNIT) {
                break Err(stop.into());
            }
            match pause {
                Pause::Failed => break Ok(()),
                Pause::Done if !self.may_yet_solve(&run) => break Ok(()),
                Pause::Touched | Pause::Done => {
                    if self.shop.piles.touches() + run.progress.records() as usize > MAX_RECORDS {
                        break Err(Stop::WorkLimit.into());
                    }
                    match self.next_grid(&mut run, matches!(pause, Pause::Touched)) {
                        Some(statement) => at = statement,
                        None => break self.end_statement(&run),
                    }
                }
                Pause::Open(at) => break self.grow(at, &run),
                Pause::Unseen { at: test, slot, work } => {
                    let (slot, work) = (usize::from(slot), usize::from(work));
                    self.consulted |= 1 << slot;
                    if run.labour.slots.is_prepaid(slot) {
                        break self.try_each_content(slot, &run, |grower, run| grower.run(test, run));
                    }
                    if !self.can_afford(work, &run) {
                        run.labour.slots.restrict(!(1 << work));
                    } else if let Err(halt) = self.run_with_work(slot, work, test, &run) {
                        break Err(halt);
                    }
                    run.labour.slots.exclude(slot, work);
                    at = test;
                }
                Pause::Undecided(at, slots) => {
                    break self.try_each_content(slots.ilog2() as usize, &run, |grower, run| grower.run(at, run));
                }
                Pause::Split { at: construct, enter, pass } => {
                    self.narrow(construct, pass);
                    let (mut passing, touches) = (run, self.shop.piles.touches());
                    let consulted = std::mem::take(&mut self.consulted);
                    if let Some(next) = self.follow(construct, false, &mut passing)
                        && self.arrive(next, &mut passing)
                        && let Err(halt) = self.run(next, &passing)
                    {
                        break Err(halt);
                    }
                    if pass.tests & COUNTED != 0 && self.consulted & self.slots_in(construct, &run) != 0 {
                        run.progress.round.barren_from = run.progress.round.number + 1;
                    }
                    self.consulted |= consulted;
                    self.shop.piles.take_back(touches);
                    self.shop.draft.nodes[construct].heads = enter;
                    match self.follow(construct, true, &mut run) {
                        Some(next) if self.arrive(next, &mut run) => at = next,
                        _ => break Ok(()),
                    }
                }
            }
        };
        self.shop.piles.take_back(touches);
        while self.shop.narrowings.len() > narrowings
            && let Some((construct, heads)) = self.shop.narrowings.pop()
        {
            self.shop.draft.nodes[construct as usize].heads = heads;
        }
        flow
    }

    /// The undecided slots that a loop's body may pass.
    #[inline]
    fn slots_in(&self, at: usize, run: &Run) -> SlotSet {
        let nodes = &self.shop.draft.nodes;
        let first = if self.supply.has_function { 0 } else { nodes[usize::from(nodes[at].next) + 1].slot };
        run.labour.slots.undecided & SlotSet::MAX.unbounded_shl(first.into())
    }

    #[inline(always)]
    fn narrow(&mut self, construct: usize, kept: Heads) {
        let before = std::mem::replace(&mut self.shop.draft.nodes[construct].heads, kept);
        self.shop.narrowings.push((construct as u32, before));
    }

    #[inline(always)]
    fn advance(&mut self, mut at: usize, run: &mut Run) -> Pause {
        loop {
            match self.step(at, run) {
                Ok(next) if self.arrive(next, run) => at = next,
                Ok(_) => return Pause::Failed,
                Err(pause) => return pause,
            }
        }
    }

    /// Passes a node's slot, and says whether the run goes on.
    #[inline(always)]
    fn arrive(&mut self, at: usize, run: &mut Run) -> bool {
        let (shop, slots) = (&mut *self.shop, &run.labour.slots);
        let slot = shop.draft.nodes[at].slot;
        u64::from(slots.undecided | slots.filled) >> slot & 1 == 0
            || (shop.piles.pass(slot.into(), run.avatar.cell(), &shop.field, self.supply.spare(), &mut run.labour)
                && self.supply.suffices(run.labour.needed))
    }

    /// Runs a node, and gives the next.
    #[inline(always)]
    fn step(&mut self, at: usize, run: &mut Run) -> Result<usize, Pause> {
        let node = &self.shop.draft.nodes[at];
        let (next, number) = (usize::from(node.next), usize::from(node.number));
        match node.op {
            Op::Motion => {
                run.steps += 1;
                run.avatar.spot = self.shop.field.after(run.avatar.spot, number).ok_or(Pause::Failed)?;
                let is_checked = self.shop.palette.checks_each_move && self.shop.palette.steps >> number & 1 == 1;
                let stops = run.avatar.spot / 4 == run.finish || (is_checked && self.is_solved(run));
                if stops { Err(Pause::Touched) } else { Ok(next) }
            }
            Op::Work => {
                run.steps += 1;
                let shop = &mut *self.shop;
                let work = shop.palette.actions[number].work().ok_or(Pause::Failed)?;
                let survives = shop.piles.work(work, &mut run.avatar, &shop.field, &mut run.labour);
                if survives && self.supply.suffices(run.labour.needed) { Ok(next) } else { Err(Pause::Failed) }
            }
            Op::Done => Err(Pause::Done),
            Op::Again | Op::Rejoin | Op::Return if node.gate != Gate::Closed && self.may_grow(at, run) => {
                Err(Pause::Open(at))
            }
            Op::Rejoin => Ok(next),
            Op::Again | Op::Return if run.steps > MAX_STEPS.into() => Err(Pause::Failed),
            Op::Return => Ok(self.shop.rounds.leave(&mut run.progress)),
            Op::Call => {
                self.shop.rounds.enter(&mut run.progress, next as u16);
                self.shop.draft.functions[number].entry.map(usize::from).ok_or(Pause::Failed)
            }
            Op::Branch | Op::OrderedBranch => self.test_branch(at, run),
            Op::Loop | Op::Again => self.test_loop(at, run),
        }
    }

    /// For a search with no slots.
    #[cold]
    fn is_solved(&self, run: &Run) -> bool {
        let (piles, slots) = (&self.shop.piles, &run.labour.slots);
        self.shop.field.view(run.avatar).distance == 0
            && piles.listed(run.grid as usize).all(|cell| piles.gap(cell, slots).is_none())
    }

    /// Once this fails for an end, it fails there for the rest of the run.
    #[inline(always)]
    fn may_grow(&self, at: usize, run: &Run) -> bool {
        let (node, supply) = (&self.shop.draft.nodes[at], self.supply);
        let for_slots = if node.place.has_slots { blocks_for(run.labour.needed & !supply.placed & WORKS) } else { 0 };
        let for_other_bodies = if self.structure().is_some() { supply.constructs_owed } else { 0 };
        node.gate == Gate::Demanding || u32::from(supply.left) > for_slots + u32::from(for_other_bodies)
    }

    /// The tests that hold, of those asked for.
    #[inline(always)]
    fn holding(&mut self, at: usize, tests: Tests, run: &mut Run) -> Result<Tests, Pause> {
        let (shop, cell) = (&mut *self.shop, run.avatar.cell());
        let mut holding = shop.field.view(run.avatar).holding;
        if tests & shop.palette.on_amounts != 0 {
            match shop.piles.look(cell, &run.labour.slots) {
                Sight::Holding(tests) => holding |= tests,
                Sight::Depends { slot, work } => return Err(Pause::Unseen { at, slot, work }),
                Sight::Crashed => return Err(Pause::Failed),
            }
        }
        Ok(if run.avatar.bag == Some(0) { holding ^ shop.palette.on_bag } else { holding })
    }

    #[inline(always)]
    fn test_branch(&mut self, at: usize, run: &mut Run) -> Result<usize, Pause> {
        let holding = self.holding(at, self.shop.draft.nodes[at].heads.tests, run)?;
        let node = &self.shop.draft.nodes[at];
        run.labour.tally.tests += 1;
        run.labour.tally.reads += u32::from(node.heads.tests & self.shop.palette.changeable() != 0);
        let must_enter = node.op == Op::OrderedBranch && run.unstarted >> (2 * node.number) & 1 == 1;
        self.choose(at, node.heads.keeping(holding), node.heads.keeping(if must_enter { 0 } else { !holding }), run)
    }

    /// `from` is the loop, or the end of its body.
    #[inline(always)]
    fn test_loop(&mut self, from: usize, run: &mut Run) -> Result<usize, Pause> {
        let origin = &self.shop.draft.nodes[from];
        let at = if origin.op == Op::Loop { from } else { origin.next.into() };
        let node = &self.shop.draft.nodes[at];
        let (mut heads, is_top_level, sequel) = (node.heads, node.place.nesting == 0, node.next);
        let holding = self.holding(from, heads.tests, run)?;
        if at == from {
            self.shop.rounds.enter(&mut run.progress, sequel);
        }
        let (mut enter, mut pass) = (heads.tests & holding, heads.tests & !holding & !COUNTED);
        let runs_once = is_top_level && self.supply.is_alone;

        if enter != 0 || heads.has_several_counts() {
            let lap = self.judge_lap(heads, is_top_level, run);
            if lap.slots_to_decide != 0 {
                return Err(Pause::Undecided(from, lap.slots_to_decide));
            }
            (enter, heads) = (enter & lap.useful_tests, heads.keeping(lap.useful_tests | !COUNTED));
        }
        let is_in_reach = !is_top_level || self.is_in_reach(run);
        if is_in_reach {
            run.progress.round.stranded_from = run.progress.round.number + 1;
        }

        let (round, mut entering, mut passing) = (run.progress.round, heads, heads);
        if heads.tests & COUNTED != 0 && round.number < heads.fewest {
            enter |= COUNTED;
            run.progress.round.barren_from += u16::from(round.barren_from == round.number);
        } else if heads.tests & COUNTED != 0 {
            pass |= COUNTED;
            if round.period == 0 {
                passing.most = heads.fewest;
            } else {
                passing.stride = round.period;
            }
            if heads.most.min(round.last) - heads.fewest >= heads.stride {
                enter |= COUNTED;
                entering.fewest += heads.stride;
            }
        }
        // A loop that is reached only once, and leaves before a second round, can give way to its body or nothing.
        if !is_in_reach || (is_top_level && !self.can_run_errand(run)) || (runs_once && round.number < 2) {
            pass = 0;
        }
        self.choose(at, Heads { tests: enter, ..entering }, Heads { tests: pass, ..passing }, run)
    }

    /// Goes the way of the heads that remain, if they agree.
    #[inline(always)]
    fn choose(&mut self, at: usize, enter: Heads, pass: Heads, run: &mut Run) -> Result<usize, Pause> {
        let kept = match (enter.tests, pass.tests) {
            (0, 0) => return Err(Pause::Failed),
            (0, _) => pass,
            (_, 0) => enter,
            _ => return Err(Pause::Split { at, enter, pass }),
        };
        if kept != self.shop.draft.nodes[at].heads {
            self.narrow(at, kept);
        }
        self.follow(at, enter.tests != 0, run).ok_or(Pause::Failed)
    }

    /// Takes one way out of a test. Gives `None` once every watched body has started twice.
    #[inline(always)]
    fn follow(&self, at: usize, enters: bool, run: &mut Run) -> Option<usize> {
        let node = &self.shop.draft.nodes[at];
        if node.op == Op::Loop {
            if !enters {
                // A loop's own tests count only for the loops around it.
                run.labour.tally.tests += u32::from(node.heads.tests != COUNTED);
                run.labour.tally.reads += u32::from(node.heads.tests & self.shop.palette.changeable() != 0);
                return Some(self.shop.rounds.leave(&mut run.progress));
            }
            run.progress.round.number += 1;
        }
        run.steps += 1;
        let branch = usize::from(!enters);
        let body = 1 << (2 * usize::from(node.number) + branch);
        // Counts that ended before this failed for a construct that could go, so they say nothing of higher ones.
        run.labour.tally.news += u32::from(run.unstarted & body != 0);
        run.idle &= run.unstarted | !body;
        run.unstarted &= !body;
        (run.idle != 0).then_some(usize::from(node.next) + 1 + branch)
    }
}

//! Runs a draft on one grid after another, until it crashes, ends, or needs a decision.

use super::{Flow, Grower, Halt, Run};
use crate::blocks::bytecode::MAX_STEPS;
use crate::prove::draft::{Gate, NodeKind};
use crate::prove::filter::Bodies;
use crate::prove::heads::{Heads, Tests};
use crate::prove::laps::{HigherCounts, Lap, Position};
use crate::prove::piles::Sight;
use crate::prove::rules::Rule;
use crate::prove::slots::SlotSet;

/// What a run costs in units of the budget: a fixed part for each stretch between pauses, and its steps and trail.
const UNITS_PER_STRETCH: u64 = 4;
const STEPS_PER_UNIT: u64 = 2;
/// Keeps the records of one run, over all its grids, under about 100 MB.
const MAX_RECORDS: usize = 2_000_000;

/// Why a run stopped for now.
enum Pause {
    Failed,
    /// A move solved the grid, which ends the run on it.
    SolvedEarly,
    /// The top-level statement has ended on this grid.
    Done,
    /// The body may grow at this end.
    Open(usize),
    /// The test at a node depends on whether a slot holds this work.
    Unseen {
        at: usize,
        slot: u8,
        work: u8,
    },
    /// The node cannot run until these slots are decided.
    Undecided(usize, SlotSet),
    /// The heads of a construct disagree: some enter its first body, and some pass it by.
    Split {
        at: usize,
        enter: Heads,
        pass: Heads,
    },
}

impl Grower<'_> {
    /// Explores every way in which the draft can go on from a node, whose slot has been passed.
    pub(super) fn run(&mut self, at: usize, run: &Run) -> Flow {
        let (trail_length, narrowings) = (self.tables.piles.trail_length(), self.draft.narrowings());
        let flow = self.run_without_undoing(at, *run);
        self.tables.piles.take_back(trail_length);
        self.draft.widen(narrowings);
        flow
    }

    /// Of the two ways out of a decision, it recurses for the first and goes on with the second.
    #[inline(always)]
    fn run_without_undoing(&mut self, mut at: usize, mut run: Run) -> Flow {
        loop {
            let (steps, trail_length) = (run.steps, self.tables.piles.trail_length());
            let pause = self.advance(at, &mut run);
            let effort = u64::from(run.steps - steps) + (self.tables.piles.trail_length() - trail_length) as u64;
            self.budget.spend(UNITS_PER_STRETCH + effort / STEPS_PER_UNIT)?;
            at = match pause {
                Pause::Failed => return Ok(()),
                Pause::Done if !self.may_yet_solve(&run) => return Ok(()),
                Pause::SolvedEarly | Pause::Done => {
                    if self.tables.piles.trail_length() + run.loops.records() as usize > MAX_RECORDS {
                        return Err(Halt::TooLarge);
                    }
                    match self.next_grid(&mut run, matches!(pause, Pause::SolvedEarly)) {
                        Some(statement) => statement,
                        None => {
                            let pending = self.draft.last_end().and_then(|end| end.opening.pending);
                            return self.continue_program(pending, &run);
                        }
                    }
                }
                Pause::Open(at) => return self.grow(at, &run),
                Pause::Unseen { at, slot, work } => {
                    let (slot, work) = (usize::from(slot), usize::from(work));
                    if run.labour.slots.is_prepaid(slot) {
                        return self.try_each_content(slot, &run, |grower, run| grower.run(at, run));
                    }
                    self.consulted |= 1 << slot;
                    self.run_with_work(slot, work, at, &run)?;
                    run.labour.slots.exclude(slot, work);
                    at
                }
                Pause::Undecided(at, slots) => {
                    return self.try_each_content(slots.ilog2() as usize, &run, |grower, run| grower.run(at, run));
                }
                Pause::Split { at, enter, pass } => {
                    self.draft.narrow(at, pass);
                    self.run_past(at, &mut run)?;
                    self.draft.nodes[at].heads = enter;
                    match self.follow(at, true, &mut run) {
                        Some(next) if self.arrive(next, &mut run) => next,
                        _ => return Ok(()),
                    }
                }
            }
        }
    }

    /// Explores the way past a construct's first body. For a `Repeat`, notes if the failure of its count had to do with
    /// the slots in it.
    #[inline(always)]
    fn run_past(&mut self, at: usize, run: &mut Run) -> Flow {
        let (mut passing, trail_length) = (*run, self.tables.piles.trail_length());
        let consulted = std::mem::take(&mut self.consulted);
        let flow = match self.follow(at, false, &mut passing) {
            Some(next) if self.arrive(next, &mut passing) => self.run(next, &passing),
            _ => Ok(()),
        };
        if self.draft.nodes[at].heads.is_counted() && self.consulted & self.slots_in(at, run) != 0 {
            run.loops.round.barren_from = run.loops.round.number + 1;
        }
        self.consulted |= consulted;
        self.tables.piles.take_back(trail_length);
        flow
    }

    /// The undecided slots that a loop's body may pass: those made since its first, or any if it may hold a call.
    #[inline]
    fn slots_in(&self, at: usize, run: &Run) -> SlotSet {
        let nodes = &self.draft.nodes;
        let first = if self.supply.has_function { 0 } else { nodes[nodes[at].first_body()].slot };
        run.labour.slots.undecided & SlotSet::MAX.unbounded_shl(first.into())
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
        let (tables, slot, slots) = (&mut self.tables, self.draft.nodes[at].slot, &run.labour.slots);
        if u64::from(slots.undecided | slots.filled) >> slot & 1 == 0 {
            return true;
        }
        let (cell, spare) = (run.avatar.cell(), self.supply.spare());
        tables.piles.pass(slot.into(), cell, tables.atlas, spare, tables.pruning, &mut run.labour)
            && self.has_blocks_for(run)
    }

    /// Runs a node, and gives the next.
    #[inline(always)]
    fn step(&mut self, at: usize, run: &mut Run) -> Result<usize, Pause> {
        let (node, alphabet, atlas) = (&self.draft.nodes[at], self.tables.alphabet, self.tables.atlas);
        let (next, number) = (usize::from(node.next), usize::from(node.number));
        match node.kind {
            NodeKind::Motion => {
                run.steps += 1;
                run.avatar.spot = atlas.after(run.avatar.spot, number).ok_or(Pause::Failed)?;
                let is_checked = alphabet.checks_each_move && alphabet.steps >> number & 1 == 1;
                let stops = run.avatar.spot / 4 == run.finish || (is_checked && self.is_solved(run));
                if stops { Err(Pause::SolvedEarly) } else { Ok(next) }
            }
            NodeKind::Work => {
                run.steps += 1;
                let work = alphabet.actions[number].work().ok_or(Pause::Failed)?;
                let survives = self.tables.piles.work(work, &mut run.avatar, atlas, &mut run.labour);
                if survives && self.has_blocks_for(run) { Ok(next) } else { Err(Pause::Failed) }
            }
            NodeKind::Done => Err(Pause::Done),
            NodeKind::Again | NodeKind::Rejoin | NodeKind::Return
                if node.gate == Gate::Demanding || (node.gate == Gate::Open && self.supply.left > 0) =>
            {
                Err(Pause::Open(at))
            }
            NodeKind::Rejoin => Ok(next),
            NodeKind::Again | NodeKind::Return if run.steps > MAX_STEPS.into() => Err(Pause::Failed),
            NodeKind::Return => Ok(self.tables.rounds.leave(&mut run.loops)),
            NodeKind::Call => {
                self.tables.rounds.enter(&mut run.loops, next as u16);
                self.draft.functions[number].entry.map(usize::from).ok_or(Pause::Failed)
            }
            NodeKind::Given => {
                self.tables.rounds.enter(&mut run.loops, next as u16);
                Ok(self.tables.given.entries[number].into())
            }
            NodeKind::If | NodeKind::IfElse | NodeKind::OrderedIfElse => self.test_conditional(at, run),
            NodeKind::Loop | NodeKind::Again => {
                let owner = if node.kind == NodeKind::Loop { at } else { next };
                if self.draft.nodes[owner].heads.is_counted() {
                    self.test_repeat(owner, at, run)
                } else {
                    self.test_while(owner, at, run)
                }
            }
        }
    }

    /// For a search with no slots.
    #[cold]
    fn is_solved(&self, run: &Run) -> bool {
        let (piles, slots) = (&self.tables.piles, &run.labour.slots);
        self.tables.atlas.view(run.avatar).distance == 0
            && piles.listed(run.grid as usize).all(|cell| piles.gap(cell, slots).is_none())
    }

    /// The tests that hold, of those asked for. If that is not yet known, the run pauses at this node.
    #[inline(always)]
    fn holding(&mut self, at: usize, tests: Tests, run: &mut Run) -> Result<Tests, Pause> {
        let tables = &mut self.tables;
        let mut holding = tables.atlas.view(run.avatar).holding;
        if tests & tables.alphabet.on_amounts != 0 {
            match tables.piles.look(run.avatar.cell(), &run.labour.slots) {
                Sight::Holding(tests) => holding |= tests,
                Sight::Depends { slot, work } => return Err(Pause::Unseen { at, slot, work }),
                Sight::Crashed => return Err(Pause::Failed),
            }
        }
        Ok(if run.avatar.bag == Some(0) { holding ^ tables.alphabet.on_bag } else { holding })
    }

    #[inline(always)]
    fn test_conditional(&mut self, at: usize, run: &mut Run) -> Result<usize, Pause> {
        let holding = self.holding(at, self.draft.nodes[at].heads.tests, run)?;
        let node = &self.draft.nodes[at];
        run.labour.counters.count_test(node.heads.tests & self.tables.alphabet.changeable() != 0);
        let must_enter = node.kind == NodeKind::OrderedIfElse && run.unstarted >> (2 * node.number) & 1 == 1;
        self.choose(at, node.heads.keeping(holding), node.heads.keeping(if must_enter { 0 } else { !holding }), run)
    }

    /// Tests a `While` or a `RepeatUntil`. The run comes `from` the loop's own node, or from the end of its body.
    #[inline(always)]
    fn test_while(&mut self, at: usize, from: usize, run: &mut Run) -> Result<usize, Pause> {
        let node = &self.draft.nodes[at];
        let (heads, is_top_level, sequel) = (node.heads, node.opening.nesting == 0, node.next);
        let holding = self.holding(from, heads.tests, run)?;
        if at == from {
            self.tables.rounds.enter(&mut run.loops, sequel);
        }
        let (mut enter, mut pass) = (heads.keeping(holding), heads.keeping(!holding));
        if enter.tests != 0
            && let Some(mut lap) = self.lap(run)
        {
            enter.tests = lap.tests_that_may_fail(enter.tests);
        }
        if pass.tests != 0 && is_top_level && !(self.may_reach_target(run) && self.can_run_errand(run)) {
            pass.tests = 0;
        }
        self.choose(at, enter, pass, run)
    }

    /// The least count that is left ends the loop after so many rounds, and the others go on.
    #[inline(always)]
    fn test_repeat(&mut self, at: usize, from: usize, run: &mut Run) -> Result<usize, Pause> {
        let node = &self.draft.nodes[at];
        let (heads, is_top_level) = (node.heads, node.opening.nesting == 0);
        if at == from {
            self.tables.rounds.enter(&mut run.loops, node.next);
        }
        let (round, is_alone) = (run.loops.round, self.supply.is_alone);
        if heads.has_several_counts()
            && round.period == 0
            && let Some(mut lap) = self.lap(run)
        {
            let position = match (is_top_level, is_alone) {
                (true, true) => Position::TopLevelOfOnlyGrid,
                (true, false) => Position::TopLevel,
                (false, _) => Position::Nested,
            };
            match lap.higher_counts(heads, round, position) {
                HigherCounts::Unknown => {}
                HigherCounts::AllFail => return Err(Pause::Failed),
                HigherCounts::Periodic(period) => run.loops.round.set_period(period, heads.fewest),
                HigherCounts::AwaitSlots(slots) => return Err(Pause::Undecided(from, slots)),
            }
        }
        let is_in_reach = !is_top_level || self.may_reach_target(run);
        let round = &mut run.loops.round;
        if is_in_reach {
            round.stranded_from = round.number + 1;
        }
        if round.number < heads.fewest {
            round.barren_from += u16::from(round.barren_from == round.number);
            return self.follow(at, true, run).ok_or(Pause::Failed);
        }
        let (pass, enter) = heads.split_off_least(round.period, round.last);
        let may_end = is_in_reach && (!is_top_level || self.can_run_errand(run));
        self.choose(at, enter, if may_end { pass } else { pass.keeping(0) }, run)
    }

    /// Records a test of the innermost loop, and gives the lap that it completes, if one tells anything.
    #[inline(always)]
    fn lap<'b>(&'b mut self, run: &'b mut Run) -> Option<Lap<'b>> {
        let (tables, grid) = (&mut self.tables, run.grid as usize);
        let trail_length = tables.piles.trail_length() as u32;
        let start = tables.rounds.visit(&mut run.loops, run.avatar.spot, &run.labour.counters, trail_length)?;
        let (alphabet, pruning) = (tables.alphabet, tables.pruning);
        let lap = Lap { start, labour: &run.labour, piles: tables.piles, alphabet, pruning, budget: self.budget };
        let is_checked = alphabet.checks_each_move && !tables.atlas.ends_at_touch_of(grid);
        (!(is_checked && lap.may_get_the_work_done(grid))).then_some(lap)
    }

    #[inline(always)]
    fn may_reach_target(&self, run: &Run) -> bool {
        self.supply.may_reach_target(self.tables.atlas.view(run.avatar), run.labour.needed, self.tables.pruning)
    }

    /// If no block behind this loop can run twice, each move to a wrong cell that no work has come near takes one.
    #[inline(always)]
    fn can_run_errand(&self, run: &Run) -> bool {
        self.supply.may_repeat
            || self.tables.piles.errand(run.grid as usize, run.avatar) <= self.supply.left.into()
            || !self.tables.pruning.applies(Rule::Errand)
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
        if kept != self.draft.nodes[at].heads {
            self.draft.narrow(at, kept);
        }
        self.follow(at, enter.tests != 0, run).ok_or(Pause::Failed)
    }

    /// Takes one way out of a test, and gives the node that it leads to, unless the run is of no more interest.
    #[inline(always)]
    fn follow(&self, at: usize, enters: bool, run: &mut Run) -> Option<usize> {
        let node = &self.draft.nodes[at];
        if node.kind == NodeKind::Loop {
            if !enters {
                // A loop's own tests count only for the loops around it.
                if !node.heads.is_counted() {
                    run.labour.counters.count_test(node.heads.tests & self.tables.alphabet.changeable() != 0);
                }
                return Some(self.tables.rounds.leave(&mut run.loops));
            }
            run.loops.round.number += 1;
        }
        run.steps += 1;
        let branch = usize::from(!enters);
        let body = Bodies::unbounded_shl(1, 2 * u32::from(node.number) + branch as u32);
        run.labour.counters.firsts += u32::from(run.unstarted & body != 0);
        run.idle &= run.unstarted | !body;
        run.unstarted &= !body;
        // Starts only add up. Once every watched body has had two, the program can no longer break `trace`.
        (run.idle != 0 || !self.tables.pruning.applies(Rule::NoIdleBody)).then_some(node.first_body() + branch)
    }
}

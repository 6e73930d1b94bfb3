//! Writes statements at the open ends of a draft.

use super::draft::{Emptiness, Function, Gate, Node, Op, Place};
use super::filter::{EMPTY_BRANCH, Filter, MAX_CONSTRUCTS, Shape, ShapeId};
use super::grower::{Flow, Grower, Run, Supply};
use super::heads::{self, COUNTED, Heads, Tests, UNTIL, ones};
use super::padding;
use super::palette::{Actions, TURN};
use super::slots::{MAX_SLOTS, NO_SLOT, SlotSet};
use crate::blocks::Block;
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::program::MAX_NESTING;
use crate::budget::Stop;

/// One for each body of a construct, and one behind it.
const MOST_SLOTS_PER_STATEMENT: usize = 3;

impl Grower<'_> {
    /// Tries every way to go on at the open end of a body: ending it, or writing one more statement.
    pub fn grow(&mut self, at: usize, run: &Run) -> Flow {
        let Node { gate, place, .. } = self.shop.draft.nodes[at];
        if !self.can_get_home(at, run) {
            return Ok(());
        }
        self.set_other_branch(at, place, Emptiness::Allowed);
        self.shop.draft.nodes[at].gate = Gate::Closed;
        if place.pending.is_none() {
            self.close(at, run)?;
        }
        if place.may_pad {
            self.pad(at, run)?;
        }
        self.shop.draft.nodes[at].gate = gate;
        if self.supply.left > 0 {
            self.write_statement(at, run)?;
        }
        if let Emptiness::OneOfTwo(offset) = place.emptiness {
            self.set_other_branch(at, place, Emptiness::OneOfTwo(-offset));
        }
        Ok(())
    }

    /// Whether the blocks that are left might bring the avatar from this end to its target.
    #[inline]
    pub fn can_get_home(&self, at: usize, run: &Run) -> bool {
        let (draft, blocks) = (&self.shop.draft, || self.supply.left_beside_works(run.labour.needed));
        self.homing
            .as_ref()
            .is_none_or(|homing| homing.allows(blocks(), draft.loop_of(&draft.nodes[at]), run.avatar.spot))
    }

    #[inline]
    fn set_other_branch(&mut self, at: usize, place: Place, emptiness: Emptiness) {
        if let Emptiness::OneOfTwo(offset) = place.emptiness {
            self.shop.draft.nodes[at.wrapping_add_signed(offset.into())].place.emptiness = emptiness;
        }
    }

    /// Runs on with a body that ends here, unless its construct could go.
    fn close(&mut self, at: usize, run: &Run) -> Flow {
        let owner = usize::from(self.shop.draft.nodes[at].next);
        if !self.ends_a_folded_repeat(at) {
            return self.close_unfolded(at, run);
        }
        let heads = self.shop.draft.nodes[owner].heads;
        if heads.tests != COUNTED {
            self.shop.draft.nodes[owner].heads = heads.keeping(!COUNTED);
            self.close_unfolded(at, run)?;
            self.shop.draft.nodes[owner].heads = heads;
        }
        Ok(())
    }

    /// Runs on with an empty body that is charged as a padding. One construct that is owed may be part of it.
    fn pad(&mut self, at: usize, run: &Run) -> Flow {
        let (end, before) = (self.shop.draft.nodes[at], self.supply);
        let demanded = self.structure().zip(end.place.pending).map(|(structure, id)| structure.shapes[usize::from(id)]);
        let fits = demanded.is_none_or(|shape| shape.is_leaf() && shape.next.is_none() && shape.block != Block::IfElse);
        if !fits || before.left < padding::FEWEST_BLOCKS {
            return Ok(());
        }
        let may_be_construct = demanded.is_some() || self.structure().is_none();
        self.supply.left -= padding::FEWEST_BLOCKS;
        self.supply.contents_owed -= 1;
        self.supply.constructs_owed = before.constructs_owed.saturating_sub(may_be_construct.into());
        if self.supply.suffices(run.labour.needed) {
            self.run(at, &self.with_empty(end.slot.into(), run))?;
        }
        self.supply = before;
        Ok(())
    }

    /// Whether a loop's body ends here that, as a `Repeat`, the slot before the loop stands for.
    #[inline]
    fn ends_a_folded_repeat(&self, at: usize) -> bool {
        let (draft, end) = (&self.shop.draft, &self.shop.draft.nodes[at]);
        self.folds && end.op == Op::Again && end.place.is_still && {
            let owner = &draft.nodes[usize::from(end.next)];
            owner.place.has_slots && draft.spin(usize::from(owner.next) + 1, &self.shop.palette).is_some()
        }
    }

    fn close_unfolded(&mut self, at: usize, run: &Run) -> Flow {
        let end = self.shop.draft.nodes[at];
        let emptiness = end.place.emptiness;
        if emptiness.is_owed() || (emptiness == Emptiness::Allowed && run.idle & EMPTY_BRANCH == 0) {
            self.supply.contents_owed -= u8::from(emptiness.is_owed());
            self.run_with_each_work(end.slot.into(), at, run)?;
            self.supply.contents_owed += u8::from(emptiness.is_owed());
            if emptiness != Emptiness::Barred {
                self.set_other_branch(at, end.place, Emptiness::Barred);
                self.run(at, &Run { idle: run.idle | EMPTY_BRANCH, ..self.with_empty(end.slot.into(), run) })?;
                self.set_other_branch(at, end.place, Emptiness::Allowed);
            }
            return Ok(());
        }
        let owner = usize::from(end.next);
        if end.op != Op::Again || self.shop.draft.nodes[owner].heads.tests & COUNTED == 0 {
            return self.run(at, run);
        }
        let (palette, draft) = (&self.shop.palette, &self.shop.draft);
        let (heads, start) = (draft.nodes[owner].heads, usize::from(draft.nodes[owner].next) + 1);
        let first = draft.nodes[start];
        let is_sole_block = usize::from(first.next) == at && !end.place.has_slots;
        let spin =
            (end.place.is_still && palette.spelling.has_both_turns).then(|| draft.spin(start, palette)).flatten();
        let (mut useful, mut run) = (heads, *run);
        if let Some(spin) = spin.filter(|spin| spin.turns > 0) {
            // The turns can follow the loop instead, unless that takes two blocks in the place of one.
            useful = match (spin.turns, spin.quarters) {
                (1, 1 | 3) => heads.with_counts(2, 4),
                (1, 2) => heads.with_counts(3, 2),
                _ => heads.keeping(!COUNTED),
            };
            // Without work, nothing would be left of the loop.
            if spin.blocks == spin.turns && useful.tests & COUNTED != 0 {
                self.shop.draft.nodes[owner].heads = useful;
                self.run_with_each_work(first.slot.into(), at, &run)?;
                self.shop.draft.nodes[owner].heads = heads;
                (useful, run) = (heads.keeping(!COUNTED), self.with_empty(first.slot.into(), &run));
            }
        } else if is_sole_block && matches!(first.op, Op::Motion | Op::Work) && !palette.is_limited(first.number.into())
        {
            // Two rounds of one action can be written out.
            useful = heads.with_counts(3, 1);
        } else if is_sole_block && first.op == Op::Loop && first.heads.tests == COUNTED {
            // One `Repeat` can do the rounds of both.
            let has_any_count = palette.most_rounds == MAX_STEPS;
            useful = heads
                .with_counts(1 + if has_any_count { MAX_STEPS } else { palette.most_rounds / first.heads.most }, 1);
        }
        if useful.tests != 0 {
            self.shop.draft.nodes[owner].heads = useful;
            self.run(at, &run)?;
            self.shop.draft.nodes[owner].heads = heads;
        }
        Ok(())
    }

    /// Puts each possible statement in the place of an end, and runs on.
    pub fn write_statement(&mut self, at: usize, run: &Run) -> Flow {
        if usize::from(run.labour.slots.count) + MOST_SLOTS_PER_STATEMENT > MAX_SLOTS {
            return Err(Stop::WorkLimit.into());
        }
        let (end, before, after) = (self.shop.draft.nodes[at], self.supply, self.shop.draft.nodes.len());
        let paid = u8::from(end.place.emptiness.is_owed());
        let supply = Supply { contents_owed: before.contents_owed - paid, ..before };
        self.shop.draft.nodes.push(end);
        for action in ones(end.place.actions & self.shop.field.view(run.avatar).open) {
            self.supply = supply.spending(1, self.shop.palette.kinds[action]);
            if self.uses_left[action] > 0 && self.supply.suffices(run.labour.needed) {
                self.uses_left[action] -= 1;
                self.write_action(at, end, action, run)?;
                self.uses_left[action] += 1;
            }
        }
        let supply = Supply { left: supply.left - 1, ..supply };
        self.supply = supply;
        if supply.left > 0 {
            self.write_each_construct(at, end, run)?;
        }
        for function in 0..self.shop.draft.functions.len() {
            self.supply = supply;
            self.write_call(at, end, function, run)?;
        }
        self.shop.draft.nodes.truncate(after);
        (self.shop.draft.nodes[at], self.supply) = (end, before);
        Ok(())
    }

    /// Allows the actions on one cell in just one of their equal spellings: work that is not undone, and then turns.
    #[inline]
    fn write_action(&mut self, at: usize, end: Node, action: usize, run: &Run) -> Flow {
        let (palette, after) = (&self.shop.palette, self.shop.draft.nodes.len() - 1);
        let (mut run, mut op) = (*run, Op::Motion);
        let mut sequel = if palette.kinds[action] == TURN {
            let spelling = palette.spelling.next[usize::from(end.place.spelling)][action];
            let actions = palette.steps | palette.spelling.turns_after[usize::from(spelling)];
            let place = Place { emptiness: Emptiness::NoMatter, may_pad: false, actions, spelling, ..end.place };
            Node { slot: NO_SLOT, place, gate: gate(end.op, &place), ..end }
        } else {
            let is_still = end.place.is_still && palette.steps >> action & 1 == 0;
            self.end_behind(Node { place: Place { is_still, ..end.place }, ..end }, end.place.pending, &mut run)
        };
        if let Some(undoing) = palette.undoing.get(action).filter(|_| palette.works >> action & 1 == 1) {
            sequel.place.actions &= !undoing;
            op = Op::Work;
        }
        if end.op == Op::Again && end.place.emptiness == Emptiness::Barred && !end.place.has_slots {
            sequel.gate = Gate::Demanding;
        }
        if end.place.has_slots {
            // The slot behind the action is passed at once.
            run.labour.slots.passed |= SlotSet::unbounded_shl(1, sequel.slot.into());
            run.labour.slots.restrict(self.affordable(&run));
        }
        self.shop.draft.nodes[after] = sequel;
        self.shop.draft.nodes[at] = Node { op, number: action as u8, next: after as u16, ..end };
        self.run(at, &run)
    }

    /// The place at the start of a body.
    #[inline]
    pub fn fresh_place(&self, nesting: u8, has_slots: bool, pending: Option<ShapeId>) -> Place {
        let palette = &self.shop.palette;
        let actions: Actions =
            palette.steps | palette.spelling.turns_after[0] | if has_slots { 0 } else { palette.works };
        let (emptiness, may_pad) = (Emptiness::NoMatter, false);
        Place { nesting, emptiness, may_pad, pending, function: None, has_slots, actions, spelling: 0, is_still: true }
    }

    #[inline]
    fn new_end(&self, op: Op, next: usize, place: Place, run: &mut Run) -> Node {
        let works = self.shop.palette.works & !Actions::from(self.supply.lacking);
        let slot = if place.has_slots { run.labour.slots.add(works) } else { NO_SLOT };
        Node { op, gate: gate(op, &place), number: 0, slot, next: next as u16, heads: Heads::default(), place }
    }

    /// The new end of a body, behind a statement that is no turn.
    #[inline]
    fn end_behind(&self, end: Node, pending: Option<ShapeId>, run: &mut Run) -> Node {
        let fresh = self.fresh_place(end.place.nesting, end.place.has_slots, pending);
        self.new_end(
            end.op,
            end.next.into(),
            Place { function: end.place.function, is_still: end.place.is_still, ..fresh },
            run,
        )
    }

    fn write_each_construct(&mut self, at: usize, end: Node, run: &Run) -> Flow {
        let supply = Supply { constructs_used: self.supply.constructs_used + 1, ..self.supply };
        if let Some((structure, id)) = self.structure().zip(end.place.pending) {
            let shape = structure.shapes[usize::from(id)];
            let may_repeat = if end.op == Op::Done { structure.repeats_from(shape.next) } else { supply.may_repeat };
            self.supply = Supply { constructs_owed: supply.constructs_owed - 1, may_repeat, ..supply };
            return self.write_construct(at, end, shape, id, self.shop.palette.tests(shape.block), run);
        }
        let Filter::Within(bounds) = self.filter else { return Ok(()) };
        let before = self.supply;
        for index in 0..self.offers.len() {
            let offer = self.offers[index];
            self.supply = before;
            // A function's body is at the top level, wherever it is called.
            let nesting = if offer.block == Block::Define { 0 } else { end.place.nesting };
            if self.uses_left[offer.number] == 0 || !self.may_construct(nesting) {
                continue;
            }
            let contents = Shape::leaf(offer.block).contents(self.allows_empty_branches());
            self.uses_left[offer.number] -= 1;
            let constructs_owed = supply.constructs_owed.saturating_sub(1);
            self.supply = Supply { contents_owed: supply.contents_owed + contents, constructs_owed, ..supply };
            self.supply.may_repeat = self.may_write_repetition();
            if offer.block == Block::Define {
                // Written out in the place of its only call, a body that holds constructs could be too deep.
                let calls_owed =
                    if (2..u8::MAX).contains(&bounds.nesting) { 1 } else { self.shop.palette.fewest_calls() };
                self.supply.calls_owed += calls_owed;
                self.supply.constructs_owed += 1;
                self.shop.draft.functions.push(Function { entry: None, shape: None, callees: 0, calls_owed });
                self.write_call(at, end, self.shop.draft.functions.len() - 1, run)?;
                self.shop.draft.functions.pop();
            } else {
                self.write_construct(at, end, Shape::leaf(offer.block), before.constructs_used, offer.tests, run)?;
            }
            self.uses_left[offer.number] += 1;
        }
        Ok(())
    }

    /// Writes a loop or a conditional with empty bodies. Its end is the last node so far.
    fn write_construct(&mut self, at: usize, end: Node, shape: Shape, number: u8, tests: Tests, run: &Run) -> Flow {
        let (is_ordered, tests) = (shape.block == Block::IfElse && shape.is_leaf(), tests & self.tests);
        let mut tests = if is_ordered { tests | heads::negations(tests) } else { tests };
        if end.op == Op::Done && shape.block.is_conditional() {
            tests &= self.tests_that_tell_grids_apart(run);
        }
        // Where a touch ends the run, nothing else ends a `RepeatUntil`. A loop that is sure to reach one can go.
        if end.op == Op::Again && self.shop.field.ends_at_touch {
            let outer = self.shop.draft.nodes[usize::from(end.next)].heads;
            tests &= if outer.tests & !(COUNTED | UNTIL) == 0 { !UNTIL } else { Tests::MAX };
        }
        if tests == 0 || !self.supply.suffices(run.labour.needed) {
            return Ok(());
        }
        if usize::from(end.place.nesting) == MAX_NESTING || usize::from(number) >= MAX_CONSTRUCTS {
            return Err(Stop::WorkLimit.into());
        }
        if let Some(homing) = &mut self.homing {
            let (blocks, outer) = (self.supply.left_beside_works(run.labour.needed), self.shop.draft.loop_of(&end));
            self.budget.spend(homing.open(blocks, number, outer, run.avatar.spot))?;
        }
        let (mut run, after) = (*run, self.shop.draft.nodes.len() - 1);
        let emptiness = [0, 1].map(|body| match shape.inner[body] {
            Some(_) => Emptiness::NoMatter,
            None if shape.block != Block::IfElse || !self.allows_empty_branches() => Emptiness::Barred,
            None if is_ordered => Emptiness::OneOfTwo([1, -1][body]),
            None => Emptiness::Allowed,
        });
        let may_pad = match shape.block {
            Block::IfElse => self.shop.palette.needs_padding,
            block => block == Block::If && end.place.may_pad,
        };
        let (op, end_op, target) = match shape.block.is_loop() {
            true => (Op::Loop, Op::Again, at),
            false => (if is_ordered { Op::OrderedBranch } else { Op::Branch }, Op::Rejoin, after),
        };
        let has_slots = end.place.has_slots || (op == Op::Loop && self.shop.palette.defers_work);
        let mut body = |body: usize| {
            let fresh = self.fresh_place(end.place.nesting + 1, has_slots, shape.inner[body]);
            let place = Place { emptiness: emptiness[body], may_pad, function: end.place.function, ..fresh };
            self.new_end(end_op, target, place, &mut run)
        };
        let first = body(0);
        let second =
            if shape.block == Block::IfElse { body(1) } else { Node { gate: Gate::Closed, slot: NO_SLOT, ..first } };
        run.unstarted |= if op == Op::Loop { 0b1 } else { 0b11 } << (2 * number);
        let most_rounds = if let Filter::Within(bounds) = self.filter { bounds.most_rounds } else { u16::MAX };
        let heads = Heads::new(tests, most_rounds.min(self.shop.palette.most_rounds));
        self.shop.draft.nodes[after] = self.end_behind(end, shape.next, &mut run);
        self.shop.draft.nodes[at] = Node { op, number, next: after as u16, heads, ..end };
        self.shop.draft.nodes.extend([first, second]);
        self.run(at, &run)?;
        self.shop.draft.nodes.truncate(after + 1);
        Ok(())
    }

    /// Writes a call, and with a function's first call its definition, whose block is still owed.
    fn write_call(&mut self, at: usize, end: Node, number: usize, run: &Run) -> Flow {
        let (function, caller) = (self.shop.draft.functions[number], end.place.function.map(usize::from));
        let (is_first, is_owed) = (u8::from(function.entry.is_none()), u8::from(function.calls_owed > 0));
        if self.supply.left < is_first || caller.is_some_and(|caller| self.shop.draft.leads_to(number, caller)) {
            return Ok(());
        }
        self.supply.left -= is_first;
        self.supply.constructs_owed -= is_first;
        self.supply.calls_owed -= is_owed;
        (self.supply.has_function, self.supply.may_repeat) = (true, true);
        if !self.supply.suffices(run.labour.needed) {
            return Ok(());
        }
        if number >= MAX_CONSTRUCTS {
            return Err(Stop::WorkLimit.into());
        }
        let (mut run, after) = (*run, self.shop.draft.nodes.len() - 1);
        self.shop.draft.nodes[after] = self.end_behind(end, end.place.pending, &mut run);
        self.shop.draft.nodes[at] = Node { op: Op::Call, number: number as u8, next: after as u16, ..end };
        if function.entry.is_none() {
            let pending =
                self.structure().and_then(|structure| structure.shapes[usize::from(function.shape?)].inner[0]);
            let emptiness = if pending.is_none() { Emptiness::Barred } else { Emptiness::NoMatter };
            let fresh = self.fresh_place(1, self.shop.palette.defers_work, pending);
            let may_pad = self.shop.palette.needs_padding;
            let place = Place { emptiness, may_pad, function: Some(number as u8), ..fresh };
            let body = self.new_end(Op::Return, 0, place, &mut run);
            self.shop.draft.nodes.push(body);
        }
        let functions = &mut self.shop.draft.functions;
        let entry = function.entry.or(Some(after as u16 + 1));
        functions[number] = Function { entry, calls_owed: function.calls_owed - is_owed, ..function };
        let callees = caller.map(|caller| (caller, functions[caller].callees));
        callees.inspect(|&(caller, callees)| functions[caller].callees = callees | 1 << number);
        self.run(at, &run)?;
        callees.inspect(|&(caller, callees)| self.shop.draft.functions[caller].callees = callees);
        self.shop.draft.functions[number] = function;
        self.shop.draft.nodes.truncate(after + 1);
        Ok(())
    }
}

#[inline]
fn gate(op: Op, place: &Place) -> Gate {
    let is_demanding =
        place.emptiness != Emptiness::NoMatter || place.pending.is_some() || (op == Op::Again && place.is_still);
    if is_demanding { Gate::Demanding } else { Gate::Open }
}

//! Writes statements at the open ends of a draft.

use super::{Flow, Grower, Halt, Run};
use crate::blocks::Block;
use crate::blocks::program::MAX_NESTING;
use crate::prove::alphabet::{Actions, Alphabet, TURN};
use crate::prove::atlas::Avatar;
use crate::prove::draft::{DraftFunction, Emptiness, Gate, Node, NodeKind, Opening};
use crate::prove::filter::{Filter, MAX_CONSTRUCTS, Shape, ShapeId};
use crate::prove::heads::{self, Heads, Tests, UNTIL, ones};
use crate::prove::rules::Rule;
use crate::prove::slots::{MAX_SLOTS, NO_SLOT};
use crate::prove::supply::Supply;

/// One for each body of a construct, and one behind it.
const MOST_SLOTS_PER_STATEMENT: usize = 3;

impl Grower<'_> {
    /// Tries every way to go on at the open end of a body: ending it, or writing one more statement.
    pub(super) fn grow(&mut self, at: usize, run: &Run) -> Flow {
        let Node { gate, opening, .. } = self.draft.nodes[at];
        if !self.can_get_home(at, run) {
            return Ok(());
        }
        self.draft.set_other_branch(at, opening, Emptiness::Allowed);
        self.draft.nodes[at].gate = Gate::Closed;
        if opening.pending.is_none() {
            self.close(at, run)?;
        }
        if opening.may_pad {
            self.pad(at, run)?;
        }
        self.draft.nodes[at].gate = gate;
        if self.supply.left > 0 {
            self.write_statement(at, run)?;
        }
        if let Emptiness::OneOfTwo(offset) = opening.emptiness {
            self.draft.set_other_branch(at, opening, Emptiness::OneOfTwo(-offset));
        }
        Ok(())
    }

    /// Whether the blocks that are left might bring the avatar from this end to its target. See [`crate::prove::homing`].
    #[inline]
    pub(super) fn can_get_home(&self, at: usize, run: &Run) -> bool {
        let Some(homing) = &self.tables.homing else { return true };
        let blocks = self.supply.left_beside_works(run.labour.needed);
        homing.allows(blocks, self.draft.loop_of(&self.draft.nodes[at]), run.avatar.spot)
            || !self.tables.pruning.applies(Rule::Homing)
    }

    /// Puts each possible statement in the place of an end, and runs on.
    pub(super) fn write_statement(&mut self, at: usize, run: &Run) -> Flow {
        if usize::from(run.labour.slots.count) + MOST_SLOTS_PER_STATEMENT > MAX_SLOTS {
            return Err(Halt::TooLarge);
        }
        let (end, before, after) = (self.draft.nodes[at], self.supply, self.draft.nodes.len());
        let paid = u8::from(end.opening.emptiness.is_owed());
        let supply = Supply { contents_owed: before.contents_owed - paid, ..before };
        self.draft.nodes.push(end);
        for action in ones(end.opening.actions & self.tables.atlas.view(run.avatar).open) {
            self.supply = supply.spending(1, self.tables.alphabet.kinds[action]);
            if self.uses_left[action] > 0 && self.has_blocks_for(run) {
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
        for function in 0..self.draft.functions.len() {
            self.supply = supply;
            self.write_call(at, end, function, run)?;
        }
        for function in 0..if self.menu.calls_given { self.tables.given.entries.len() } else { 0 } {
            self.supply = supply;
            self.write_given_call(at, end, function, run)?;
        }
        self.draft.nodes.truncate(after);
        (self.draft.nodes[at], self.supply) = (end, before);
        Ok(())
    }

    #[inline]
    fn write_action(&mut self, at: usize, end: Node, action: usize, run: &Run) -> Flow {
        let (alphabet, after) = (self.tables.alphabet, self.draft.nodes.len() - 1);
        let (mut run, is_work) = (*run, alphabet.works >> action & 1 == 1);
        let mut sequel = if alphabet.kinds[action] == TURN {
            self.end_behind_turn(end, action)
        } else {
            let is_still = end.opening.is_still && is_work;
            self.end_behind(Node { opening: Opening { is_still, ..end.opening }, ..end }, end.opening.pending, &mut run)
        };
        // Both blocks can be cut, which leaves the same amount and the same bag.
        if is_work && alphabet.undoing[action] != 0 && self.tables.pruning.applies(Rule::UndoneWork) {
            sequel.opening.actions &= !alphabet.undoing[action];
        }
        let kind = if is_work { NodeKind::Work } else { NodeKind::Motion };
        self.draft.nodes[after] = sequel;
        self.draft.nodes[at] = Node { kind, number: action as u8, next: after as u16, ..end };
        self.run(at, &run)
    }

    #[inline]
    fn end_behind_turn(&self, end: Node, turn: usize) -> Node {
        let alphabet = self.tables.alphabet;
        let spelling = alphabet.spelling.next[usize::from(end.opening.spelling)][turn];
        // Work does not depend on the direction, so it can go before the turns. Where there are slots, one is there.
        let works = if end.opening.has_slots { 0 } else { alphabet.works };
        let works = if works != 0 && self.tables.pruning.applies(Rule::WorkBeforeTurns) { 0 } else { works };
        let actions = alphabet.steps | alphabet.spelling.turns_after[usize::from(spelling)] | works;
        let opening = Opening { emptiness: Emptiness::NoMatter, may_pad: false, actions, spelling, ..end.opening };
        Node { slot: NO_SLOT, opening, gate: opening.gate(end.kind), ..end }
    }

    /// The new end of a body, behind a statement that is no turn.
    #[inline]
    fn end_behind(&self, end: Node, pending: Option<ShapeId>, run: &mut Run) -> Node {
        let Opening { nesting, has_slots, function, is_still, .. } = end.opening;
        let fresh = Opening::fresh(self.tables.alphabet, nesting, has_slots, pending);
        self.new_end(end.kind, end.next.into(), Opening { function, is_still, ..fresh }, run)
    }

    #[inline]
    fn new_end(&self, kind: NodeKind, next: usize, opening: Opening, run: &mut Run) -> Node {
        let works = self.tables.alphabet.works & !Actions::from(self.supply.lacking);
        let slot = if opening.has_slots { run.labour.slots.add(works) } else { NO_SLOT };
        Node { kind, gate: opening.gate(kind), number: 0, slot, next: next as u16, heads: Heads::default(), opening }
    }

    fn write_each_construct(&mut self, at: usize, end: Node, run: &Run) -> Flow {
        let before = self.supply;
        let supply = Supply { constructs_used: before.constructs_used + 1, ..before };
        if let Some((structure, id)) = self.menu.structure().zip(end.opening.pending) {
            let shape = structure.shape(id);
            let may_repeat = if end.kind == NodeKind::Done {
                self.menu.repeats_from(structure, shape.next)
            } else {
                supply.may_repeat
            };
            self.supply = Supply { constructs_owed: supply.constructs_owed - 1, may_repeat, ..supply };
            return self.write_construct(at, end, shape, id, run);
        }
        for offer in 0..self.menu.offers.len() {
            let block = self.menu.offers[offer];
            let (shape, number) = (Shape::leaf(block), Alphabet::number(block));
            // A function's body is at the top level, wherever it is called.
            let nesting = if block == Block::Define { 0 } else { end.opening.nesting };
            if self.uses_left[number] == 0 || !self.menu.may_construct(nesting, before) {
                continue;
            }
            self.uses_left[number] -= 1;
            let contents_owed = supply.contents_owed + shape.contents(self.menu.empty_branches);
            let may_repeat = self.menu.may_write_repetition(supply, &self.uses_left);
            self.supply = Supply { contents_owed, may_repeat, ..supply };
            if block == Block::Define {
                self.write_new_function(at, end, run)?;
            } else {
                self.write_construct(at, end, shape, before.constructs_used, run)?;
            }
            self.uses_left[number] += 1;
        }
        Ok(())
    }

    /// The heads that a loop or a conditional is worth having at this end.
    #[inline]
    fn useful_tests(&self, block: Block, end: &Node, run: &Run) -> Tests {
        let (tests, pruning) = (self.menu.tests(block, self.tables.alphabet), self.tables.pruning);
        // At the top level a test runs once on each grid. If it goes one way on all, a branch can replace the construct.
        if end.kind == NodeKind::Done && block.is_conditional() && pruning.applies(Rule::SameOnEveryGrid) {
            return tests & self.tests_that_tell_grids_apart(run);
        }
        // Where reaching the goal ends the run, nothing else ends a `RepeatUntil`. A `Repeat` or a `RepeatUntil` around
        // it makes just one round, so its body can replace it.
        let is_sure_to_be_reached = |outer: Heads| outer.is_counted() || outer.tests == UNTIL;
        let replaces_outer_loop = block == Block::RepeatUntil
            && self.tables.atlas.ends_at_touch
            && end.kind == NodeKind::Again
            && is_sure_to_be_reached(self.draft.nodes[usize::from(end.next)].heads);
        if replaces_outer_loop && pruning.applies(Rule::LoopAroundUntil) { 0 } else { tests }
    }

    /// With their negations, and with all that might.
    fn tests_that_tell_grids_apart(&self, run: &Run) -> Tests {
        let (alphabet, atlas) = (self.tables.alphabet, self.tables.atlas);
        let on_amounts = |avatar: Avatar| match alphabet.on_amounts {
            0 => Some(0),
            _ => self.tables.piles.sight(avatar.cell(), &run.labour.slots),
        };
        let differing = |(_, other): (usize, Avatar)| {
            let amounts = on_amounts(run.avatar).zip(on_amounts(other));
            let by_amount = amounts.map_or(alphabet.on_amounts, |(own, others)| own ^ others);
            (atlas.view(run.avatar).holding ^ atlas.view(other).holding) | by_amount | alphabet.on_bag
        };
        self.stands.running(self.draft.statements.len() - 1).skip(1).map(differing).fold(0, |all, tests| all | tests)
    }

    /// Writes a loop or a conditional with empty bodies. Its end is the last node so far.
    fn write_construct(&mut self, at: usize, end: Node, shape: Shape, number: u8, run: &Run) -> Flow {
        let tests = self.useful_tests(shape.block, &end, run);
        if tests == 0 || !self.has_blocks_for(run) {
            return Ok(());
        }
        if usize::from(end.opening.nesting) == MAX_NESTING || usize::from(number) >= MAX_CONSTRUCTS {
            return Err(Halt::TooLarge);
        }
        if let Some(homing) = &mut self.tables.homing {
            let blocks = self.supply.left_beside_works(run.labour.needed);
            self.budget.spend(homing.open(blocks, number, self.draft.loop_of(&end), run.avatar.spot))?;
        }
        let (kind, tests) = match shape.block {
            Block::If => (NodeKind::If, tests),
            // Swapping the branches only negates the condition, and is undone when the program is written out. A
            // structure with a construct in a branch would not stay the same.
            Block::IfElse if shape.is_leaf() && self.tables.pruning.applies(Rule::SwappedBranches) => {
                (NodeKind::OrderedIfElse, tests | heads::negations(tests))
            }
            Block::IfElse => (NodeKind::IfElse, tests),
            _ => (NodeKind::Loop, tests),
        };
        let (mut run, after) = (*run, self.draft.nodes.len() - 1);
        let (end_kind, target) = if kind == NodeKind::Loop { (NodeKind::Again, at) } else { (NodeKind::Rejoin, after) };
        let mut body =
            |body: usize| self.new_end(end_kind, target, self.body_opening(end.opening, shape, body), &mut run);
        let first = body(0);
        let second =
            if shape.block == Block::IfElse { body(1) } else { Node { gate: Gate::Closed, slot: NO_SLOT, ..first } };
        run.unstarted |= if kind == NodeKind::Loop { 0b1 } else { 0b11 } << (2 * number);
        let heads = Heads::new(tests, self.menu.most_rounds);
        self.draft.nodes[after] = self.end_behind(end, shape.next, &mut run);
        self.draft.nodes[at] = Node { kind, number, next: after as u16, heads, ..end };
        self.draft.nodes.extend([first, second]);
        self.run(at, &run)?;
        self.draft.nodes.truncate(after + 1);
        Ok(())
    }

    /// The start of a body of a loop or a conditional that is written at this opening.
    #[inline]
    fn body_opening(&self, outer: Opening, shape: Shape, body: usize) -> Opening {
        let alphabet = self.tables.alphabet;
        let emptiness = match shape.inner[body] {
            Some(_) => Emptiness::NoMatter,
            None if shape.block != Block::IfElse || !self.menu.empty_branches => Emptiness::Barred,
            None if shape.is_leaf() => Emptiness::OneOfTwo([1, -1][body]),
            None => Emptiness::Allowed,
        };
        let may_pad = match shape.block {
            Block::IfElse => alphabet.needs_padding,
            block => block == Block::If && outer.may_pad,
        };
        let has_slots = outer.has_slots || (shape.block.is_loop() && alphabet.defers_work);
        let fresh = Opening::fresh(alphabet, outer.nesting + 1, has_slots, shape.inner[body]);
        Opening { emptiness, may_pad, function: outer.function, ..fresh }
    }

    fn write_new_function(&mut self, at: usize, end: Node, run: &Run) -> Flow {
        // In the place of its only call, a body that holds constructs could be too deep for the filter.
        let may_be_too_deep =
            matches!(self.menu.filter, Filter::Within(bounds) if (2..u8::MAX).contains(&bounds.nesting));
        let calls_owed = if may_be_too_deep { 1 } else { self.tables.alphabet.fewest_calls(self.tables.pruning) };
        self.supply.calls_owed += calls_owed;
        self.supply.constructs_owed += 1;
        self.draft.functions.push(DraftFunction::new(None, calls_owed));
        self.write_call(at, end, self.draft.functions.len() - 1, run)?;
        self.draft.functions.pop();
        Ok(())
    }

    /// Writes a call, and with a function's first call its definition, whose block is still owed.
    fn write_call(&mut self, at: usize, end: Node, number: usize, run: &Run) -> Flow {
        let (function, caller) = (self.draft.functions[number], end.opening.function.map(usize::from));
        let (is_first, is_owed) = (u8::from(function.entry.is_none()), u8::from(function.calls_owed > 0));
        if self.supply.left < is_first || caller.is_some_and(|caller| self.draft.leads_to(number, caller)) {
            return Ok(());
        }
        self.supply.left -= is_first;
        self.supply.constructs_owed -= is_first;
        self.supply.calls_owed -= is_owed;
        (self.supply.has_function, self.supply.may_repeat) = (true, true);
        if !self.has_blocks_for(run) {
            return Ok(());
        }
        if number >= MAX_CONSTRUCTS {
            return Err(Halt::TooLarge);
        }
        let (mut run, after) = (*run, self.draft.nodes.len() - 1);
        self.draft.nodes[after] = self.end_behind(end, end.opening.pending, &mut run);
        self.draft.nodes[at] = Node { kind: NodeKind::Call, number: number as u8, next: after as u16, ..end };
        if function.entry.is_none() {
            let body = self.new_end(NodeKind::Return, 0, self.function_opening(number), &mut run);
            self.draft.nodes.push(body);
        }
        let functions = &mut self.draft.functions;
        let entry = function.entry.or(Some(after as u16 + 1));
        functions[number] = DraftFunction { entry, calls_owed: function.calls_owed - is_owed, ..function };
        let callees = caller.map(|caller| (caller, functions[caller].callees));
        callees.inspect(|&(caller, callees)| functions[caller].callees = callees | 1 << number);
        self.run(at, &run)?;
        callees.inspect(|&(caller, callees)| self.draft.functions[caller].callees = callees);
        self.draft.functions[number] = function;
        self.draft.nodes.truncate(after + 1);
        Ok(())
    }

    fn write_given_call(&mut self, at: usize, end: Node, number: usize, run: &Run) -> Flow {
        if !self.has_blocks_for(run) {
            return Ok(());
        }
        let (mut run, after) = (*run, self.draft.nodes.len() - 1);
        self.draft.nodes[after] = self.end_behind(end, end.opening.pending, &mut run);
        self.draft.nodes[at] = Node { kind: NodeKind::Given, number: number as u8, next: after as u16, ..end };
        self.run(at, &run)
    }

    fn function_opening(&self, number: usize) -> Opening {
        let (alphabet, shape) = (self.tables.alphabet, self.draft.functions[number].shape);
        let pending = self.menu.structure().zip(shape).and_then(|(structure, id)| structure.shape(id).inner[0]);
        let emptiness = if pending.is_none() { Emptiness::Barred } else { Emptiness::NoMatter };
        let fresh = Opening::fresh(alphabet, 1, alphabet.defers_work, pending);
        Opening { emptiness, may_pad: alphabet.needs_padding, function: Some(number as u8), ..fresh }
    }
}

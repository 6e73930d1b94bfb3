//! Writes statements at the open ends of a draft.

use super::draft::{Debt, Node, Op, Place};
use super::execute::Run;
use super::field::kind;
use super::filter::{Filter, MAX_NESTING, Shape, ShapeId};
use super::heads::{self, Heads};
use super::walk::{Flow, Stock, Walk};
use crate::blocks::{Action, Block};
use crate::budget::Stop;

const TURNS: u8 = bit(Action::TurnLeft) | bit(Action::TurnRight);
pub const MARKER_ACTIONS: u8 = bit(Action::PickMarker) | bit(Action::PutMarker);

pub const fn bit(action: Action) -> u8 {
    1 << action.old_index() as u8
}

impl Walk<'_> {
    /// Tries every way to go on at the open end of a body: ending it, or writing one more statement.
    pub fn grow(&mut self, at: usize, run: &Run) -> Flow {
        let Place { debt, pending, .. } = self.nodes[at].place;
        let set_other_debt = |walk: &mut Self, other: Option<Debt>| {
            if let Debt::Shared(offset) = debt {
                walk.nodes[at.wrapping_add_signed(offset.into())].place.debt = other.unwrap_or(Debt::Shared(-offset));
            }
        };
        if debt != Debt::Own && pending.is_none() {
            set_other_debt(self, Some(Debt::Own));
            self.nodes[at].open = false;
            self.run(at, *run)?;
            self.nodes[at].open = true;
        }
        set_other_debt(self, Some(Debt::None));
        self.write_statement(at, run)?;
        set_other_debt(self, None);
        Ok(())
    }

    /// Puts each possible statement in the place of an end, and runs on.
    pub fn write_statement(&mut self, at: usize, run: &Run) -> Flow {
        let (end, before, after) = (self.nodes[at], self.stock, self.nodes.len());
        let paid = u8::from(end.place.debt != Debt::None);
        let stock = Stock { left: before.left - 1, actions_owed: before.actions_owed - paid, ..before };
        self.nodes.push(end);
        let blocked = |action| bit(action) * u8::from(self.field.blocks(action, run.avatar.spot));
        let possible = end.place.actions & !blocked(Action::Move) & !blocked(Action::PickMarker);
        for action in ones(possible).map(|index| Action::ALL[index]) {
            self.stock = Stock { placed: stock.placed | kind(action), ..stock };
            if self.stock.suffices(run.avatar) {
                self.nodes[after] = self.end_after_action(end, action);
                self.nodes[at] = Node { op: Op::of(action), next: after as u16, ..end };
                self.run(at, *run)?;
            }
        }
        self.stock = stock;
        if stock.left > 0 {
            self.write_construct(at, end, run)?;
        }
        self.nodes.truncate(after);
        (self.nodes[at], self.stock) = (end, before);
        Ok(())
    }

    /// Allows each run of actions in just one of its equal spellings, and no `Repeat` that plain actions can replace.
    #[inline]
    fn end_after_action(&self, end: Node, action: Action) -> Node {
        let both_turns = self.actions & TURNS == TURNS;
        let (turns, length) = (if action.is_turn() { end.place.turns + 1 } else { 0 }, end.place.length + 1);
        let most_turns = match action {
            _ if !both_turns => 3,
            Action::TurnLeft => 2,
            _ => 1,
        };
        let barred = match action {
            Action::Move => 0,
            Action::PickMarker => bit(Action::PutMarker),
            Action::PutMarker => bit(Action::PickMarker),
            _ if turns < most_turns => MARKER_ACTIONS | (TURNS & !bit(action)),
            _ => MARKER_ACTIONS | TURNS,
        };
        let unsuitable = match length {
            _ if both_turns && turns == length => heads::ALL_COUNTS,
            1 => heads::count(2),
            _ => 0,
        };
        let place = Place { debt: Debt::None, actions: self.actions & !barred, turns, length, ..end.place };
        Node { heads: !unsuitable, watch: 0, place, ..end }
    }

    pub fn may_construct(&self, nesting: u8) -> bool {
        let Filter::Within(bounds) = self.filter else { return false };
        self.loops | self.ifs | self.if_elses != 0
            && nesting < bounds.nesting
            && bounds.constructs.is_none_or(|most| self.stock.constructs_used < most)
    }

    pub fn empty_place(&self, nesting: u8, debt: Debt, pending: Option<ShapeId>) -> Place {
        Place { nesting, debt, pending, actions: self.actions, turns: 0, length: 0 }
    }

    fn write_construct(&mut self, at: usize, end: Node, run: &Run) -> Flow {
        let stock = Stock { constructs_used: self.stock.constructs_used + 1, ..self.stock };
        if let Some(id) = end.place.pending {
            self.stock = Stock { constructs_owed: stock.constructs_owed - 1, ..stock };
            return self.write_shape(at, end, self.shapes()[usize::from(id)], true, run);
        }
        let Filter::Within(bounds) = self.filter else { return Ok(()) };
        if !self.may_construct(end.place.nesting) {
            return Ok(());
        }
        // An `IfElse` that may leave a branch empty can do all that an `If` can.
        let ifs = if bounds.empty_branches && self.if_elses != 0 { 0 } else { self.ifs };
        for (block, heads) in [(Block::Repeat, self.loops), (Block::If, ifs), (Block::IfElse, self.if_elses)] {
            let owed = if block == Block::IfElse && !bounds.empty_branches { 2 } else { 1 };
            self.stock = Stock { actions_owed: stock.actions_owed + owed, ..stock };
            let shape = Shape { block, heads, inner: [None; 2], next: None, watch: 0, watched_before: 0 };
            self.write_shape(at, end, shape, bounds.empty_branches, run)?;
        }
        Ok(())
    }

    /// Writes a construct with empty bodies. Its end is the last node so far.
    fn write_shape(&mut self, at: usize, end: Node, shape: Shape, empty_branches: bool, run: &Run) -> Flow {
        let heads = self.useful_heads(shape, end.place.nesting, run);
        if heads == 0 || !self.stock.suffices(run.avatar) {
            return Ok(());
        }
        if end.place.nesting == MAX_NESTING {
            return Err(Stop::WorkLimit.into());
        }
        let after = self.nodes.len() - 1;
        let debts = match shape.block {
            _ if !shape.is_leaf() => [Debt::None; 2],
            Block::IfElse if empty_branches => [Debt::Shared(1), Debt::Shared(-1)],
            _ => [Debt::Own; 2],
        };
        let (op, end_op, target) =
            if shape.block.is_loop() { (Op::Loop, Op::Again, at) } else { (Op::Branch, Op::Rejoin, after) };
        let [first, second] = [0, 1].map(|body| {
            let place = self.empty_place(end.place.nesting + 1, debts[body], shape.inner[body]);
            Node { watch: shape.watch << body, ..Node::end(end_op, target, place) }
        });
        let second = if shape.block == Block::IfElse { second } else { Node { open: false, watch: 0, ..second } };
        let place =
            Place { length: end.place.length + 1, ..self.empty_place(end.place.nesting, Debt::None, shape.next) };
        self.nodes[after] = Node { heads: Heads::MAX, watch: 0, place, ..end };
        self.nodes[at] = Node { op, next: after as u16, heads, ..end };
        self.nodes.extend([first, second]);
        self.run(at, *run)?;
        self.nodes.truncate(after + 1);
        Ok(())
    }

    fn useful_heads(&self, shape: Shape, nesting: u8, run: &Run) -> Heads {
        if shape.block.is_loop() {
            return if nesting == 0 { shape.heads } else { shape.heads & !heads::UNTIL };
        }
        let holding = self.field.holding(run.avatar.spot);
        let mut heads = shape.heads;
        // Swapping the branches negates the condition, so the first branch may as well be the first to run.
        if shape.block == Block::IfElse && shape.is_leaf() {
            heads = (heads | heads::negations(heads)) & holding;
        }
        // A top-level conditional is of use only where it tells the grids apart.
        if nesting == 0 {
            let differing = self.running_grids().map(|grid| self.field.holding(self.avatars[grid].spot) ^ holding);
            heads &= differing.fold(0, |all, heads| all | heads);
        }
        heads
    }
}

/// The places of the bits that are set, lowest first.
#[inline]
pub fn ones(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

//! A program under construction, as a graph that runs while it grows.
//!
//! Every body ends in a node that leads on to whatever follows. Until that node is closed, a statement may take its
//! place, with a new end behind it. A construct's bodies start in the one or two nodes after its `next`.

use super::alphabet::{Actions, Alphabet};
use super::filter::ShapeId;
use super::heads::{Heads, ones};
use crate::blocks::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A move or a turn.
    Motion,
    Work,
    Loop,
    If,
    IfElse,
    /// An `IfElse` whose first branch is the first to run.
    OrderedIfElse,
    Call,
    /// A call of a given function.
    Given,
    /// The end of a loop's body. `next` is the loop.
    Again,
    /// The end of a branch. `next` is what follows the conditional.
    Rejoin,
    /// The end of a function.
    Return,
    /// The end of a top-level statement.
    Done,
}

/// Whether a body may still grow at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    Closed,
    /// It may, and simply ends here if no block is left.
    Open,
    /// It must grow, or ending it takes a decision.
    Demanding,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub gate: Gate,
    /// Of the action, the function, or the construct in [`super::filter::Bodies`].
    pub number: u8,
    /// The slot for work that comes before this node.
    pub slot: u8,
    pub next: u16,
    /// Those that a construct may still have.
    pub heads: Heads,
    pub opening: Opening,
}

impl Node {
    /// Where a construct's first body starts.
    #[inline]
    pub fn first_body(&self) -> usize {
        usize::from(self.next) + 1
    }
}

/// Whether a body may end without a block in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emptiness {
    /// It has a block, or a structure demands one.
    NoMatter,
    Allowed,
    Barred,
    /// This branch and the one at the given offset are empty, and only one may stay so.
    OneOfTwo(i8),
}

impl Emptiness {
    /// Whether a block is set aside for the body.
    #[inline]
    pub fn is_owed(self) -> bool {
        matches!(self, Self::Barred | Self::OneOfTwo(_))
    }
}

/// What may be written at the end of a body.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// The constructs around it.
    pub nesting: u8,
    pub emptiness: Emptiness,
    /// Whether the body is empty so far, and might be a [`super::padding`].
    pub may_pad: bool,
    /// The construct that a structure demands next in this body.
    pub pending: Option<ShapeId>,
    /// The function that it is part of.
    pub function: Option<u8>,
    /// Whether its work goes in slots.
    pub has_slots: bool,
    /// The actions that may follow those just before.
    pub actions: Actions,
    /// The state of the [`super::spelling::Spelling`].
    pub spelling: u8,
    /// Whether the body has no move of its own so far.
    pub is_still: bool,
}

impl Opening {
    /// Where any action may follow.
    #[inline]
    pub fn fresh(alphabet: &Alphabet, nesting: u8, has_slots: bool, pending: Option<ShapeId>) -> Self {
        let actions = alphabet.steps | alphabet.spelling.turns_after[0] | if has_slots { 0 } else { alphabet.works };
        let (emptiness, may_pad) = (Emptiness::NoMatter, false);
        Self { nesting, emptiness, may_pad, pending, function: None, has_slots, actions, spelling: 0, is_still: true }
    }

    /// For an end of this kind.
    #[inline]
    pub fn gate(&self, end: NodeKind) -> Gate {
        let may_be_spin = end == NodeKind::Again && self.is_still;
        let is_demanding = self.emptiness != Emptiness::NoMatter || self.pending.is_some() || may_be_spin;
        if is_demanding { Gate::Demanding } else { Gate::Open }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DraftFunction {
    /// The first node of its body, once it has been called.
    pub entry: Option<u16>,
    pub shape: Option<ShapeId>,
    /// The functions that its body calls, as bits.
    pub callees: u32,
    /// The calls that it must still get to be worth defining.
    pub calls_owed: u8,
}

impl DraftFunction {
    pub fn new(shape: Option<ShapeId>, calls_owed: u8) -> Self {
        Self { entry: None, shape, callees: 0, calls_owed }
    }
}

const _: () = assert!(super::filter::MAX_CONSTRUCTS <= u32::BITS as usize);

pub struct Draft {
    pub nodes: Vec<Node>,
    /// The first node of each top-level statement.
    pub statements: Vec<u16>,
    pub functions: Vec<DraftFunction>,
    /// Each construct whose heads a run has narrowed, with those that it had.
    narrowed: Vec<(u32, Heads)>,
}

/// What a body without moves and tests does to the avatar.
#[derive(Clone, Copy, Default)]
pub struct Spin {
    /// All its blocks but those in slots, and the turns among them.
    pub blocks: u8,
    pub turns: u8,
    /// To the right, from 0 to 3.
    pub quarters: u16,
}

impl Draft {
    /// With the nodes of the given functions.
    pub fn new(given: &[Node]) -> Self {
        let (mut nodes, statements) = (Vec::with_capacity(32), Vec::with_capacity(16));
        nodes.extend_from_slice(given);
        let narrowed = Vec::with_capacity(32);
        Self { nodes, statements, functions: Vec::new(), narrowed }
    }

    /// The node behind the last top-level statement.
    #[inline]
    pub fn last_end(&self) -> Option<&Node> {
        self.statements.last().map(|&last| &self.nodes[usize::from(self.nodes[usize::from(last)].next)])
    }

    #[inline(always)]
    pub fn narrow(&mut self, construct: usize, kept: Heads) {
        let before = std::mem::replace(&mut self.nodes[construct].heads, kept);
        self.narrowed.push((construct as u32, before));
    }

    #[inline]
    pub fn narrowings(&self) -> usize {
        self.narrowed.len()
    }

    /// Takes back all but so many narrowings.
    #[inline]
    pub fn widen(&mut self, narrowings: usize) {
        while self.narrowed.len() > narrowings
            && let Some((construct, heads)) = self.narrowed.pop()
        {
            self.nodes[construct as usize].heads = heads;
        }
    }

    /// If this end had such an opening that its branch is one of two empty ones, changes the other.
    #[inline]
    pub fn set_other_branch(&mut self, at: usize, opening: Opening, emptiness: Emptiness) {
        if let Emptiness::OneOfTwo(offset) = opening.emptiness {
            self.nodes[at.wrapping_add_signed(offset.into())].opening.emptiness = emptiness;
        }
    }

    /// The number of the loop whose body this node ends, if it ends one.
    #[inline]
    pub fn loop_of(&self, end: &Node) -> Option<u8> {
        (end.kind == NodeKind::Again).then(|| self.nodes[usize::from(end.next)].number)
    }

    /// Gives `None` if the body that starts here, and has run once, may hold a move or a test.
    pub fn spin(&self, mut at: usize, alphabet: &Alphabet) -> Option<Spin> {
        let mut spin = Spin::default();
        loop {
            let node = &self.nodes[at];
            at = node.next.into();
            let part = match node.kind {
                NodeKind::Again => return Some(spin),
                NodeKind::Motion | NodeKind::Work => {
                    let action = alphabet.actions[usize::from(node.number)];
                    let quarters = action.motion(Direction::North).facing.quarters_from(Direction::North) as u16;
                    (!action.is_move()).then_some(Spin { blocks: 0, turns: action.is_turn().into(), quarters })?
                }
                // It has run once, so the counts that it has left all end in the same direction.
                NodeKind::Loop if node.heads.is_counted() => {
                    let round = self.spin(at + 1, alphabet)?;
                    Spin { quarters: round.quarters * node.heads.fewest, ..round }
                }
                _ => return None,
            };
            let quarters = (spin.quarters + part.quarters) % 4;
            spin = Spin { blocks: spin.blocks + part.blocks + 1, turns: spin.turns + part.turns, quarters };
        }
    }

    /// The moves and turns of the function that starts here, if it has nothing but actions.
    pub fn motions(&self, at: usize) -> Option<u32> {
        let node = &self.nodes[at];
        match node.kind {
            NodeKind::Return => Some(0),
            NodeKind::Motion | NodeKind::Work => {
                Some(u32::from(node.kind == NodeKind::Motion) + self.motions(node.next.into())?)
            }
            _ => None,
        }
    }

    /// Whether two turns follow a slot.
    pub fn has_half_turn_behind(&self, slot: usize, alphabet: &Alphabet) -> bool {
        let is_turn = |node: &Node| node.kind == NodeKind::Motion && alphabet.turns >> node.number & 1 == 1;
        let mut behind = self.nodes.iter().filter(|node| usize::from(node.slot) == slot);
        behind.any(|node| is_turn(node) && is_turn(&self.nodes[usize::from(node.next)]))
    }

    /// Whether one function is the other, or leads to a call of it.
    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        from == to || ones(self.functions[from].callees).any(|callee| self.leads_to(callee, to))
    }
}

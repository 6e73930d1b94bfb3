//! A program under construction, as a graph that runs while it grows.
//!
//! Every body ends in a node that leads on to whatever follows. Until that node is closed, a statement may take its
//! place, with a new end behind it. A construct's bodies start in the one or two nodes after its `next`.

use super::filter::ShapeId;
use super::heads::{COUNTED, Heads, ones};
use super::palette::{Actions, Palette};
use crate::blocks::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// A move or a turn.
    Motion,
    Work,
    Loop,
    Branch,
    /// An `IfElse` whose first branch is the first to run. Swapping the branches only negates the condition.
    OrderedBranch,
    Call,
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
    /// It may, but ends here without ado if no block can be spared.
    Open,
    /// It must grow, or its ending has consequences.
    Demanding,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub op: Op,
    pub gate: Gate,
    /// Of the action, the function, or the construct in [`super::filter::Bodies`].
    pub number: u8,
    /// The slot for work that comes before this node.
    pub slot: u8,
    pub next: u16,
    /// Those that a construct may still have.
    pub heads: Heads,
    pub place: Place,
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
pub struct Place {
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
    /// The state of the [`super::palette::Spelling`].
    pub spelling: u8,
    /// Whether the body has no move of its own so far.
    pub is_still: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// The first node of its body, once it has been called.
    pub entry: Option<u16>,
    pub shape: Option<ShapeId>,
    /// The functions that its body calls, as bits.
    pub callees: u32,
    /// With fewer calls, its body could take their place.
    pub calls_owed: u8,
}

const _: () = assert!(super::filter::MAX_CONSTRUCTS <= u32::BITS as usize);

#[derive(Default)]
pub struct Draft {
    pub nodes: Vec<Node>,
    /// The first node of each top-level statement.
    pub statements: Vec<u16>,
    pub functions: Vec<Function>,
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
    /// The number of the loop whose body this node ends, if it ends one.
    #[inline]
    pub fn loop_of(&self, end: &Node) -> Option<u8> {
        (end.op == Op::Again).then(|| self.nodes[usize::from(end.next)].number)
    }

    /// Gives `None` if the body that starts here, and has run once, may hold a move or a test.
    pub fn spin(&self, mut at: usize, palette: &Palette) -> Option<Spin> {
        let mut spin = Spin::default();
        loop {
            let node = &self.nodes[at];
            at = node.next.into();
            let part = match node.op {
                Op::Again => return Some(spin),
                Op::Motion | Op::Work => {
                    let action = palette.actions[usize::from(node.number)];
                    let quarters = action.motion(Direction::North).facing.quarters_from(Direction::North) as u16;
                    (!action.is_move()).then_some(Spin { blocks: 0, turns: action.is_turn().into(), quarters })?
                }
                // Its counts all leave the same state.
                Op::Loop if node.heads.tests == COUNTED => {
                    let round = self.spin(at + 1, palette)?;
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
        match node.op {
            Op::Return => Some(0),
            Op::Motion | Op::Work => Some(u32::from(node.op == Op::Motion) + self.motions(node.next.into())?),
            _ => None,
        }
    }

    /// Whether two turns follow a slot.
    pub fn has_half_turn_behind(&self, slot: usize, palette: &Palette) -> bool {
        let is_turn = |node: &Node| node.op == Op::Motion && palette.turns >> node.number & 1 == 1;
        let mut behind = self.nodes.iter().filter(|node| usize::from(node.slot) == slot);
        behind.any(|node| is_turn(node) && is_turn(&self.nodes[usize::from(node.next)]))
    }

    /// Whether one function is the other, or leads to a call of it.
    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        from == to || ones(self.functions[from].callees).any(|callee| self.leads_to(callee, to))
    }
}

//! A program under construction, as a graph that runs while it grows.
//!
//! Every body ends in a node that leads on to whatever follows. While that node is `open`, a statement may still take
//! its place, with a new end behind it. A construct's bodies start in the one or two nodes after its `next`.

use super::filter::{Shape, ShapeId};
use super::heads::{self, Heads};
use crate::blocks::{Action, Block, Head, Program, Statement, Toolbox};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Move,
    TurnLeft,
    TurnRight,
    Pick,
    Put,
    Loop,
    Branch,
    /// The end of a loop's body. `next` is the loop.
    Again,
    /// The end of a branch. `next` is what follows the conditional.
    Rejoin,
    /// The end of a top-level statement.
    Done,
}

impl Op {
    #[inline]
    pub fn of(action: Action) -> Self {
        [Self::Move, Self::TurnLeft, Self::TurnRight, Self::Pick, Self::Put][action.old_index() as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub op: Op,
    pub open: bool,
    pub next: u16,
    /// For a construct, the heads that it may still have. For `Again`, the heads that suit the body so far.
    pub heads: Heads,
    /// On the first node of a body whose starts are watched, its bit.
    pub watch: u32,
    pub place: Place,
}

/// Whether a body may end here without having a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    None,
    /// The body is empty, and must not stay so.
    Own,
    /// This branch and the one at the given offset are empty, and only one may stay so.
    Shared(i8),
}

/// What may be written at the end of a body.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The constructs around it.
    pub nesting: u8,
    pub debt: Debt,
    /// The construct that a structure demands next in this body.
    pub pending: Option<ShapeId>,
    /// The actions, as bits, that may follow those just before.
    pub actions: u8,
    /// The turns just before.
    pub turns: u8,
    /// The statements before it in the body.
    pub length: u8,
}

impl Node {
    /// The end of an empty body.
    pub fn end(op: Op, next: usize, place: Place) -> Self {
        Self { op, open: op != Op::Done, next: next as u16, heads: Heads::MAX, watch: 0, place }
    }
}

/// Reads the finished program off a draft.
pub struct Reader<'a> {
    pub nodes: &'a [Node],
    pub toolbox: &'a Toolbox,
    /// Whether to write a `Repeat` where other loops would do too. It never takes more steps than they do.
    pub prefers_counts: bool,
    pub shapes: &'a [Shape],
}

impl Reader<'_> {
    pub fn program(&self, statements: &[u16]) -> Program {
        Program(statements.iter().flat_map(|&start| self.body(start.into())).collect())
    }

    fn body(&self, mut at: usize) -> Vec<Statement> {
        let mut body = Vec::new();
        loop {
            let node = self.nodes[at];
            at = node.next.into();
            body.push(match node.op {
                Op::Again | Op::Rejoin | Op::Done => return body,
                Op::Loop => {
                    let counts = node.heads & heads::ALL_COUNTS;
                    let head = heads::first_loop(if self.prefers_counts && counts != 0 { counts } else { node.heads });
                    Statement::construct(head, self.body(at + 1), Vec::new())
                }
                Op::Branch => self.conditional(node, self.body(at + 1), self.body(at + 2)),
                action => Statement::Action(Action::ALL[action as usize]),
            });
        }
    }

    /// Writes the conditional with a condition of the toolbox, and as an `If` where that is open to it.
    fn conditional(&self, node: Node, body: Vec<Statement>, otherwise: Vec<Statement>) -> Statement {
        let offered = heads::conditions_of(self.toolbox);
        let (straight, swapped) = (node.heads & offered, heads::negations(node.heads) & offered);
        let shape = node.place.pending.map(|shape| self.shapes[usize::from(shape)]);
        let may_be_if = shape.map_or(self.toolbox.has(Block::If), |shape| shape.block == Block::If);
        let swap = straight == 0 || (swapped != 0 && body.is_empty() && shape.is_none());
        let (heads, body, otherwise) = if swap { (swapped, otherwise, body) } else { (straight, body, otherwise) };
        let condition = Some(heads::first_condition(heads));
        let head = if may_be_if && otherwise.is_empty() { Head::If(condition) } else { Head::IfElse(condition) };
        Statement::construct(head, body, otherwise)
    }
}

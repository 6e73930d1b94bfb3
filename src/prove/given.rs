//! A task's given functions as nodes of a draft, where they run as any closed body does.

use super::alphabet::{Alphabet, Kinds};
use super::draft::{Gate, Node, NodeKind, Opening};
use super::filter::Bodies;
use super::heads::{self, COUNTED, Heads, UNTIL};
use super::slots::NO_SLOT;
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::{Block, Construct, Given, Head, Statement};

/// The number of each of their constructs. It has no bit in [`Bodies`], as no claim looks at their bodies.
const UNWATCHED: u8 = Bodies::BITS as u8 / 2;

#[derive(Default)]
pub struct GivenCode {
    /// Every draft that may call them starts with these.
    pub nodes: Vec<Node>,
    /// The first node of each function.
    pub entries: Vec<u16>,
    /// The kinds of action in them.
    pub kinds: Kinds,
}

impl GivenCode {
    pub fn new(alphabet: &Alphabet) -> Self {
        let mut code = Self::default();
        for function in &alphabet.given {
            code.entries.push(code.nodes.len() as u16);
            code.nodes.push(end(NodeKind::Return, 0, alphabet));
            code.write(function.body(), code.nodes.len() - 1, alphabet);
        }
        code
    }

    /// Puts the statements in front of the end at this node.
    fn write(&mut self, body: &[Statement], mut at: usize, alphabet: &Alphabet) {
        for statement in body {
            let (last, after) = (self.nodes[at], self.nodes.len());
            self.nodes.push(last);
            let node = |kind, number: usize| Node { kind, number: number as u8, next: after as u16, ..last };
            self.nodes[at] = match statement {
                Statement::Action(action) => {
                    let number = alphabet.actions.iter().take_while(|other| *other != action).count();
                    self.kinds |= alphabet.kinds[number];
                    node(if action.is_work() { NodeKind::Work } else { NodeKind::Motion }, number)
                }
                Statement::Construct(Construct { head, body, otherwise }) => {
                    let (kind, body_end) = match head.block() {
                        Block::If | Block::IfElse => (NodeKind::IfElse, end(NodeKind::Rejoin, after, alphabet)),
                        _ => (NodeKind::Loop, end(NodeKind::Again, at, alphabet)),
                    };
                    self.nodes.extend([body_end; 2]);
                    self.write(body, after + 1, alphabet);
                    self.write(otherwise, after + 2, alphabet);
                    Node { heads: only(*head, alphabet), ..node(kind, UNWATCHED.into()) }
                }
                call => {
                    let is_another = |function: &&Given| call.callee() != Some(function.name());
                    node(NodeKind::Given, alphabet.given.iter().take_while(is_another).count())
                }
            };
            at = after;
        }
    }
}

fn end(kind: NodeKind, next: usize, alphabet: &Alphabet) -> Node {
    let opening = Opening::fresh(alphabet, 1, false, None);
    Node { kind, gate: Gate::Closed, number: 0, slot: NO_SLOT, next: next as u16, heads: Heads::default(), opening }
}

/// The set that holds just this head.
fn only(head: Head, alphabet: &Alphabet) -> Heads {
    match (head.count(), head.condition()) {
        (Some(count), _) => {
            // Any count past the step limit behaves alike.
            let count = count.min(u32::from(MAX_STEPS) + 1) as u16;
            Heads { fewest: count, ..Heads::new(COUNTED, count) }
        }
        (_, Some(condition)) => {
            let sensor = alphabet.sensors.iter().take_while(|&&other| other != condition.sensor).count();
            Heads::new(heads::condition(sensor, condition.negated), MAX_STEPS)
        }
        _ => Heads::new(UNTIL, MAX_STEPS),
    }
}

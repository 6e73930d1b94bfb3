//! Writes out a finished draft as a program.

use super::alphabet::Alphabet;
use super::draft::{Draft, Node, NodeKind};
use super::heads;
use super::slots::{Filling, SlotSet};
use crate::blocks::{Block, Given, Head, Name, Program, Statement};

pub struct Transcript<'a> {
    pub draft: &'a Draft,
    pub alphabet: &'a Alphabet,
    pub fillings: &'a [Filling],
    pub filled: SlotSet,
}

impl Transcript<'_> {
    pub fn program(&self) -> Program {
        let mut main = self.draft.statements.iter().map(|&start| (start, self.body(start.into()))).peekable();
        let mut program = Vec::new();
        for (number, function) in self.draft.functions.iter().enumerate() {
            // A structure fixes the place of each definition among the other constructs.
            let comes_before = |(start, _): &(u16, Vec<Statement>)| {
                let shape = self.draft.nodes[usize::from(*start)].opening.pending;
                shape.zip(function.shape).is_some_and(|(shape, definition)| shape < definition)
            };
            program.extend(std::iter::from_fn(|| main.next_if(comes_before)).flat_map(|(_, body)| body));
            let body = function.entry.map_or_else(Vec::new, |entry| self.body(entry.into()));
            program.push(Statement::construct(
                Head::Define(function_name(number, &self.alphabet.given)),
                body,
                Vec::new(),
            ));
        }
        program.extend(main.flat_map(|(_, body)| body));
        Program(program)
    }

    fn body(&self, mut at: usize) -> Vec<Statement> {
        let mut body = Vec::new();
        let action = |number: u8| Statement::Action(self.alphabet.actions[usize::from(number)]);
        loop {
            let node = self.draft.nodes[at];
            if self.filled.checked_shr(node.slot.into()).is_some_and(|filled| filled & 1 == 1) {
                let filling = self.fillings[usize::from(node.slot)];
                let repeat = |body| {
                    Statement::construct(Head::Repeat(Some(filling.change.unsigned_abs().into())), body, Vec::new())
                };
                if !filling.is_folded() {
                    body.extend(std::iter::repeat_n(action(filling.work), filling.blocks.into()));
                } else if filling.blocks > 1 {
                    body.push(repeat(vec![action(filling.work)]));
                } else {
                    // It takes the place of the two turns behind the slot too.
                    body.push(repeat(vec![action(filling.work), action(node.number)]));
                    at = self.draft.nodes[usize::from(node.next)].next.into();
                    continue;
                }
            }
            at = node.next.into();
            body.push(match node.kind {
                NodeKind::Again | NodeKind::Rejoin | NodeKind::Return | NodeKind::Done => return body,
                NodeKind::Motion | NodeKind::Work => action(node.number),
                NodeKind::Call => Statement::Call(function_name(node.number.into(), &self.alphabet.given)),
                NodeKind::Given => Statement::Given(self.alphabet.given[usize::from(node.number)].clone()),
                NodeKind::Loop => Statement::construct(self.loop_head(node), self.body(at + 1), Vec::new()),
                NodeKind::If | NodeKind::IfElse | NodeKind::OrderedIfElse => {
                    self.conditional(node, self.body(at + 1), self.body(at + 2))
                }
            });
        }
    }

    fn loop_head(&self, node: Node) -> Head {
        if node.heads.is_counted() {
            return Head::Repeat(Some(node.heads.fewest.into()));
        }
        self.alphabet.first_condition(node.heads.tests).map_or(Head::RepeatUntil, |test| Head::While(Some(test)))
    }

    /// Swaps the branches where the toolbox has only the negations of the tests, or where that puts an empty one last.
    fn conditional(&self, node: Node, body: Vec<Statement>, otherwise: Vec<Statement>) -> Statement {
        let first = |tests| self.alphabet.first_condition(tests);
        if node.kind == NodeKind::If {
            return Statement::construct(Head::If(first(node.heads.tests)), body, otherwise);
        }
        let offered = self.alphabet.tests(Block::IfElse);
        let (straight, swapped) = (node.heads.tests & offered, heads::negations(node.heads.tests) & offered);
        if node.kind == NodeKind::OrderedIfElse && (straight == 0 || (swapped != 0 && body.is_empty())) {
            Statement::construct(Head::IfElse(first(swapped)), otherwise, body)
        } else {
            Statement::construct(Head::IfElse(first(straight)), body, otherwise)
        }
    }
}

/// One that no given function has.
pub fn function_name(function: usize, given: &[Given]) -> Name {
    let names = (1..).filter_map(|number| Name::new(&format!("part{number}")).ok());
    names.filter(|&name| given.iter().all(|own| own.name() != name)).nth(function).expect("they never run out")
}

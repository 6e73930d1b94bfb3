//! Reads the finished program off a draft.

use super::draft::{Draft, Node, Op};
use super::filter::Structure;
use super::heads::{self, COUNTED};
use super::palette::Palette;
use super::slots::{Filling, SlotSet};
use crate::blocks::{Block, Head, Name, Program, Statement};

pub struct Reader<'a> {
    pub draft: &'a Draft,
    pub palette: &'a Palette,
    pub fillings: &'a [Filling],
    pub filled: SlotSet,
    pub structure: Option<&'a Structure>,
    /// Whether an `IfElse` with an empty branch may be written as an `If`.
    pub shortens_if_else: bool,
    /// Whether to write a `Repeat` where other loops would do too. It never takes more steps than they do.
    pub prefers_counts: bool,
}

impl Reader<'_> {
    pub fn program(&self) -> Program {
        let mut main = self.draft.statements.iter().map(|&start| (start, self.body(start.into()))).peekable();
        let mut program = Vec::new();
        for (number, function) in self.draft.functions.iter().enumerate() {
            // A structure fixes the place of each definition among the other constructs.
            let comes_before = |(start, _): &(u16, Vec<Statement>)| {
                let shape = self.draft.nodes[usize::from(*start)].place.pending;
                shape.zip(function.shape).is_some_and(|(shape, definition)| shape < definition)
            };
            program.extend(std::iter::from_fn(|| main.next_if(comes_before)).flat_map(|(_, body)| body));
            let body = function.entry.map_or_else(Vec::new, |entry| self.body(entry.into()));
            program.push(Statement::construct(Head::Define(function_name(number)), body, Vec::new()));
        }
        program.extend(main.flat_map(|(_, body)| body));
        Program(program)
    }

    fn body(&self, mut at: usize) -> Vec<Statement> {
        let mut body = Vec::new();
        let action = |number: u8| Statement::Action(self.palette.actions[usize::from(number)]);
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
                    body.push(repeat(vec![action(filling.work), action(node.number)]));
                    at = self.draft.nodes[usize::from(node.next)].next.into();
                    continue;
                }
            }
            at = node.next.into();
            body.push(match node.op {
                Op::Again | Op::Rejoin | Op::Return | Op::Done => return body,
                Op::Motion | Op::Work => action(node.number),
                Op::Call => Statement::Call(function_name(node.number.into())),
                Op::Loop => Statement::construct(self.loop_head(node), self.body(at + 1), Vec::new()),
                Op::Branch | Op::OrderedBranch => self.conditional(node, self.body(at + 1), self.body(at + 2)),
            });
        }
    }

    fn loop_head(&self, node: Node) -> Head {
        let tests = node.heads.tests;
        if tests == COUNTED || (self.prefers_counts && tests & COUNTED != 0) {
            return Head::Repeat(Some(node.heads.fewest.into()));
        }
        self.palette.first_condition(tests).map_or(Head::RepeatUntil, |condition| Head::While(Some(condition)))
    }

    /// Writes the conditional with a condition of the toolbox.
    fn conditional(&self, node: Node, body: Vec<Statement>, otherwise: Vec<Statement>) -> Statement {
        let is_ordered = node.op == Op::OrderedBranch;
        let block = match self.structure {
            Some(structure) => structure.shapes[usize::from(node.number)].block,
            None if is_ordered => Block::IfElse,
            None => Block::If,
        };
        let (tests, offered) = (node.heads.tests, self.palette.tests(block));
        let (straight, swapped) = (tests & offered, heads::negations(tests) & offered);
        let swap = is_ordered && (straight == 0 || (swapped != 0 && body.is_empty()));
        let (tests, body, otherwise) = if swap { (swapped, otherwise, body) } else { (straight, body, otherwise) };
        let may_be_if = block == Block::If || (self.shortens_if_else && otherwise.is_empty());
        let head = match self.palette.first_condition(tests & self.palette.tests(Block::If)) {
            Some(condition) if may_be_if => Head::If(Some(condition)),
            _ => Head::IfElse(self.palette.first_condition(tests)),
        };
        Statement::construct(head, body, otherwise)
    }
}

pub fn function_name(function: usize) -> Name {
    Name::new(&format!("part{}", function + 1)).expect("it is a short word")
}

//! The parts that the tutor's sentences share.

use crate::blocks::{Amount, Block, Cell, Construct, Direction, Domain, Head, Program, Statement};
use crate::messages::{Arg, Message};

/// A student's program, with what it takes to point at a part of it.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub program: Program,
    /// The line of each statement, from 1, where the student wrote Python or JavaScript.
    pub lines: Option<Vec<usize>>,
}

impl From<Program> for Attempt {
    fn from(program: Program) -> Self {
        Self { program, lines: None }
    }
}

impl Attempt {
    pub fn line(&self, block: usize) -> Option<usize> {
        self.lines.as_ref()?.get(block).copied()
    }

    pub(super) fn statement(&self, block: usize) -> &Statement {
        self.program.statements().nth(block).expect("the block is one of the program's")
    }

    /// As in "move (block 3)", or "loop on line 7".
    pub(super) fn mention(&self, block: usize) -> Message {
        let statement = self.statement(block);
        let mention = match (self.line(block), statement.as_construct().map(|construct| construct.head.block())) {
            (None, _) => Message::new("run-block").with("name", name(statement)),
            (Some(line), construct) => {
                let kind = match construct {
                    None => "action",
                    Some(block) if block.is_loop() => "loop",
                    Some(block) if block.is_conditional() => "conditional",
                    Some(_) => "function",
                };
                Message::new("run-line").with("line", line).with("kind", kind)
            }
        };
        mention.with("block", Arg::Index(block))
    }
}

fn name(statement: &Statement) -> String {
    match statement {
        Statement::Call(name) => name.to_string(),
        Statement::Given(given) => given.name().to_string(),
        other => other.block().map_or("A", |block| block.name()).to_owned(),
    }
}

pub fn is_hole(statement: &Statement) -> bool {
    statement.is_hole()
}

pub fn is_definition(statement: &Statement) -> bool {
    statement.block() == Some(Block::Define)
}

/// A statement without what it holds.
pub fn emptied(statement: &Statement) -> Statement {
    statement.as_construct().map_or_else(|| statement.clone(), |construct| bare(construct.head))
}

pub fn empty_bodies(program: &Program) -> usize {
    program.bodies().skip(1).filter(|body| body.is_empty()).count()
}

pub fn bare(head: Head) -> Statement {
    Statement::construct(head, Vec::new(), Vec::new())
}

pub fn avatar(domain: Domain) -> Message {
    Message::new("run-avatar").with("domain", domain.name())
}

pub fn direction(direction: Direction) -> Message {
    Message::new(format!("run-{}", direction.name()))
}

pub fn at_cell(message: Message, cell: Cell) -> Message {
    message.with("row", Arg::Index(cell.row())).with("col", Arg::Index(cell.col()))
}

/// A statement without its bodies, as in `Repeat(3)`.
pub fn heading(statement: &Statement) -> String {
    Program(vec![emptied(statement)]).to_string().split(" {").next().unwrap_or_default().to_owned()
}

/// The words on a block, as the student's page has them.
pub fn label(statement: &Statement) -> Option<Message> {
    if *statement == Statement::AnyActions {
        return Some(Message::new("hint-blank"));
    }
    let (block, head) = (statement.block()?, statement.as_construct().map(|construct| construct.head));
    let slot: Arg = match (statement, head) {
        (Statement::Action(_), _) | (_, Some(Head::RepeatUntil)) => {
            return Some(Message::new(format!("page-block-{block}")));
        }
        (_, Some(Head::For(..))) => return None,
        (Statement::Draw(_, Amount::Hole), _) => "…".into(),
        (Statement::Draw(_, amount), _) => amount.to_string().into(),
        (_, Some(head)) if head.is_hole() => "…".into(),
        (Statement::Given(given), _) => given.name().as_str().into(),
        (&Statement::Call(name), _) | (_, Some(Head::Define(name))) => name.as_str().into(),
        (_, Some(Head::Repeat(Some(count)))) => i64::from(count).into(),
        (_, head) => Message::new(format!("page-test-{}", head?.condition()?)).into(),
    };
    let label = Message::new(format!("page-block-{block}")).with("slot", slot);
    Some(if block == Block::IfElse { Message::new("hint-with-else").with("test", label) } else { label })
}

/// The block of the first function that has no call.
pub fn never_called(program: &Program) -> Option<usize> {
    let is_called = |name| program.statements().any(|other| *other == Statement::Call(name));
    program.statements().position(|statement| {
        matches!(statement.as_construct(), Some(Construct { head: head @ Head::Define(name), .. }) if !head.is_hole() && !is_called(*name))
    })
}

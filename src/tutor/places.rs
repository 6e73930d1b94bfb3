//! Words for the places in a student's program: its blocks, or its lines, and the gaps between them.

use super::words::{Attempt, emptied};
use crate::blocks::edits::{Place, Site};
use crate::blocks::{Block, Statement};
use crate::messages::{Arg, Message};

/// Writes a statement without its bodies, in the student's programming language.
pub type Heading<'a> = &'a dyn Fn(&Statement) -> String;

pub struct Places<'a> {
    attempt: &'a Attempt,
    heading: Heading<'a>,
    pub sites: Vec<Site<'a>>,
}

/// A gap, by the block beside it.
#[derive(Clone, Copy)]
pub enum Gap {
    After(usize),
    FirstIn(usize),
    FirstInElse(usize),
    Start,
}

impl<'a> Places<'a> {
    pub fn new(attempt: &'a Attempt, heading: Heading<'a>) -> Self {
        Self { attempt, heading, sites: attempt.program.sites() }
    }

    pub fn spell(&self, statement: &Statement) -> String {
        let heading = (self.heading)(&emptied(statement));
        match (statement.block(), &self.attempt.lines) {
            (Some(Block::IfElse), None) => format!("{heading} Else"),
            (Some(Block::IfElse), Some(_)) => format!("{heading} … else"),
            _ => heading,
        }
    }

    /// Gives a message the block's words as `old`, and its `place`.
    pub fn naming(&self, message: Message, block: usize) -> Message {
        message.with("old", self.spell(self.sites[block].statement)).with("place", self.place(block))
    }

    /// Where a move takes a leaf, in terms of the program before the move.
    pub fn destination(&self, at: Place, to: Place) -> Message {
        let skips_itself = to.body == at.body && to.index >= at.index;
        self.gap_phrase(Place { index: to.index + usize::from(skips_itself), ..to })
    }

    pub fn block_at(&self, place: Place) -> Option<usize> {
        self.sites.iter().position(|site| site.place == place)
    }

    pub fn gap(&self, place: Place) -> Gap {
        if let Some(before) = place.index.checked_sub(1).and_then(|index| self.block_at(Place { index, ..place })) {
            return Gap::After(before);
        }
        match owner(&self.sites, place.body) {
            None => Gap::Start,
            Some(owner) if self.sites[owner].first_body == place.body => Gap::FirstIn(owner),
            Some(owner) => Gap::FirstInElse(owner),
        }
    }

    pub fn gap_phrase(&self, place: Place) -> Message {
        let (id, block) = match self.gap(place) {
            Gap::Start => return Message::new("hint-at-start"),
            Gap::After(block) if self.sites[block].statement.as_construct().is_some() => ("hint-after-all-of", block),
            Gap::After(block) => ("hint-after", block),
            Gap::FirstIn(block) if self.sites[block].statement.block() == Some(Block::IfElse) => {
                ("hint-first-in-then", block)
            }
            Gap::FirstIn(block) => ("hint-first-in", block),
            Gap::FirstInElse(block) => ("hint-first-in-else", block),
        };
        let phrase = Message::new(id).with("beside", self.place(block));
        // After the last statement of a body, the gap could be on either side of the closing brace.
        let is_last = place.index > 0 && self.block_at(place).is_none();
        match self.sites[block].parent.filter(|_| is_last) {
            Some(parent) => Message::new("hint-inside").with("after", phrase).with("parent", self.place(parent)),
            None => phrase,
        }
    }

    /// "block 3" or "line 7". It has no block's name, which might be taken for a part of the answer.
    pub fn place(&self, block: usize) -> Message {
        self.numbered("hint-place").with("number", self.number(block))
    }

    /// Neighbouring statements with all that they hold.
    pub fn span(&self, at: Place, length: usize) -> Message {
        let block = |index| self.block_at(Place { index, ..at }).expect("the edit is for this program");
        let (first, last) = (block(at.index), self.sites[block(at.index + length - 1)].end - 1);
        match (self.number(first), self.number(last)) {
            (from, to) if from == to => self.place(first),
            (from, to) => self.numbered("hint-span").with("from", from).with("to", to),
        }
    }

    fn numbered(&self, id: &'static str) -> Message {
        Message::new(id).with("unit", if self.attempt.lines.is_some() { "line" } else { "block" })
    }

    fn number(&self, block: usize) -> usize {
        self.attempt.line(block).unwrap_or(block + 1)
    }

    /// Gives a message what a client needs to point at the block.
    pub fn about(&self, hint: Message, block: usize) -> Message {
        self.attempt
            .line(block)
            .into_iter()
            .fold(hint.with("block", Arg::Index(block)), |hint, line| hint.with("line", line))
    }
}

/// The block of the construct that has the body with this number. The top level has none.
pub fn owner(sites: &[Site], body: usize) -> Option<usize> {
    sites.iter().rposition(|site| site.statement.as_construct().is_some() && site.first_body <= body)
}

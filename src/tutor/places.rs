//! Words for the places in a student's program: its blocks, or its lines, and the gaps between them.

use itertools::Itertools;

use super::steps::{Span, Spot};
use super::words::{Attempt, emptied, label};
use crate::blocks::edits::{Edit, Place, Site};
use crate::blocks::{Block, Program, Statement};
use crate::messages::{Arg, Message};

/// Writes a statement without its bodies, in the student's programming language.
pub type Heading<'a> = &'a dyn Fn(&Statement) -> String;

pub struct Places<'a> {
    attempt: &'a Attempt,
    heading: Heading<'a>,
    /// The attempt, or what the first half of a step has made of it.
    pub program: &'a Program,
    pub sites: Vec<Site<'a>>,
    /// For each block, its number in the attempt, which is what the student still sees.
    origins: Vec<usize>,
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
        let sites = attempt.program.sites();
        Self { attempt, heading, program: &attempt.program, origins: (0..sites.len()).collect(), sites }
    }

    /// The places of the program that the edit makes, which adds no block.
    pub fn after(&self, edit: &Edit, program: &'a Program) -> Self {
        let mut after = Self { program, sites: program.sites(), origins: self.origins.clone(), ..*self };
        let block = self.block_at(edit.at()).expect("the edit is for this program");
        if let Edit::Remove { .. } | Edit::Unwrap { .. } | Edit::Move { .. } = edit {
            after.origins.remove(block);
        }
        if let Edit::Move { to, .. } = *edit {
            let arrived = after.block_at(to).expect("the leaf stands there");
            after.origins.insert(arrived, self.origins[block]);
        }
        after
    }

    /// Gives a message a statement as code, `new`, and as the student sees it, `new_words`.
    pub fn with_new(&self, message: Message, statement: &Statement) -> Message {
        message.with("new", self.spell(statement)).with("new_words", self.as_seen(statement))
    }

    /// Gives a message the block as `old` and `old_words`, and its `place`.
    pub fn naming(&self, message: Message, block: usize) -> Message {
        let old = self.sites[block].statement;
        let message = message.with("old", self.spell(old)).with("old_words", self.as_seen(old));
        self.with_rank(message.with("place", self.place(block)), block)
    }

    pub fn naming_at(&self, message: Message, at: Place) -> Message {
        self.naming(message, self.block_at(at).expect("a statement stands there"))
    }

    fn spell(&self, statement: &Statement) -> String {
        let heading = (self.heading)(&emptied(statement));
        match (statement.block(), &self.attempt.lines) {
            (Some(Block::IfElse), None) => heading.replacen("If", "IfElse", 1),
            (Some(Block::IfElse), Some(_)) => format!("{heading} … else"),
            _ => heading,
        }
    }

    /// The words on the block, or the line of code.
    pub fn as_seen(&self, statement: &Statement) -> Message {
        match label(statement).filter(|_| self.attempt.lines.is_none()) {
            Some(label) => Message::new("hint-label").with("label", label),
            None => Message::new("hint-code").with("code", self.spell(statement)),
        }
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
        let phrase = Message::new(id).with("beside", self.named(block));
        // After the last statement of a body, the gap could be on either side of the closing brace.
        let is_last = place.index > 0 && self.block_at(place).is_none();
        match self.sites[block].parent {
            _ if !is_last => phrase,
            None if id == "hint-after" => phrase,
            None => Message::new("hint-at-end").with("beside", self.named(block)),
            Some(parent) if self.sites[parent].statement.block() == Some(Block::IfElse) => {
                Message::new("hint-inside").with("after", phrase).with("parent", self.named(parent))
            }
            Some(parent) => Message::new("hint-last-in").with("beside", self.named(parent)),
        }
    }

    /// "block 3" or "line 7".
    fn place(&self, block: usize) -> Message {
        self.numbered("hint-place").with("number", self.number(block))
    }

    /// Gives a message `which` of its like the block is, and that in words as `nth`.
    fn with_rank(&self, message: Message, block: usize) -> Message {
        let like = emptied(self.sites[block].statement);
        let is_as_written = emptied(self.attempt.statement(self.origins[block])) == like;
        let (program, block) =
            if is_as_written { (&self.attempt.program, self.origins[block]) } else { (self.program, block) };
        let alike = program.statements().positions(|other| emptied(other) == like).collect_vec();
        let rank = alike.iter().take_while(|&&other| other <= block).count();
        let nth = if rank == alike.len() && rank > 2 {
            Message::new("hint-last")
        } else {
            Message::new("hint-nth").with("rank", rank)
        };
        let which = match (&self.attempt.lines, alike.len()) {
            (Some(_), _) => "line",
            (None, 1) => "only",
            (None, _) => "nth",
        };
        message.with("which", which).with("nth", nth)
    }

    /// "line 7", or "the second “move forward” block", since editors do not number their blocks. It has no code where
    /// there are words, which might be taken for a part of the answer.
    pub fn named(&self, block: usize) -> Message {
        match self.attempt.lines {
            Some(_) => self.place(block),
            None => self
                .with_rank(Message::new("hint-block"), block)
                .with("words", self.as_seen(self.sites[block].statement)),
        }
    }

    /// Neighbouring statements with all that they hold.
    pub fn span(&self, span: Span) -> Message {
        let block = |index| self.block_at(Place { index, ..span.at }).expect("the span is of this program");
        let (first, last) = (block(span.at.index), block(span.end() - 1));
        let (end, numbers) = (self.sites[last].end, [first, self.sites[last].end - 1].map(|block| self.number(block)));
        let last_whole = match end > last + 1 {
            true => Message::new("hint-and-inside").with("outer", self.named(last)),
            false => self.named(last),
        };
        match numbers {
            [from, to] if from == to => self.named(first),
            [from, to] if self.attempt.lines.is_some() => self.numbered("hint-span").with("from", from).with("to", to),
            _ if first == last => last_whole,
            _ if end - first == self.sites.len() => Message::new("hint-all-blocks"),
            _ => Message::new("hint-stretch").with("first", self.named(first)).with("last", last_whole),
        }
    }

    fn numbered(&self, id: &'static str) -> Message {
        Message::new(id).with("unit", if self.attempt.lines.is_some() { "line" } else { "block" })
    }

    fn number(&self, block: usize) -> usize {
        let block = self.origins[block];
        self.attempt.line(block).unwrap_or(block + 1)
    }

    pub fn spot(&self, pointer: Message, block: usize) -> Spot {
        Spot { block: self.origins[block], pointer }
    }

    /// Gives a message what a client needs to point at a block of the attempt.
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

//! Words for students. A [`Message`] is an id with arguments, and becomes a sentence only at the edge.
//!
//! The sentences are in `messages/`, in Fluent's syntax.

mod catalog;
mod language;

use std::borrow::Cow;

pub use language::Language;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub args: Vec<(&'static str, Arg)>,
    /// What is put around it, from the inside out. See [`Message::framed`].
    pub frames: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Number(i64),
    /// A place, such as a row or a block. Clients count it from 0, and sentences from 1.
    Index(usize),
    /// The same in every language, such as the name of a block.
    Text(String),
    /// A part of the sentence that is translated too.
    Phrase(Message),
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: Vec::new(), frames: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.args.push((name, value.into()));
        self
    }

    /// Puts words around this message, which keeps its id. The frame gets it as `$text`, and starts with a capital.
    pub fn framed(mut self, frame: Self) -> Self {
        self.frames.push(frame);
        self
    }
}

impl From<i64> for Arg {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Arg {
    fn from(number: usize) -> Self {
        Self::Number(number as i64)
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Message> for Arg {
    fn from(phrase: Message) -> Self {
        Self::Phrase(phrase)
    }
}

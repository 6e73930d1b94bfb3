//! The names of functions.

use std::fmt;

use arrayvec::ArrayString;

use super::error::{InputError, quoted};

pub const LONGEST_NAME: usize = 48;

/// Words that a program's text could not tell from a call. An action's name is fine: the function then hides it.
const RESERVED: [&str; 11] =
    ["A", "Repeat", "RepeatUntil", "While", "If", "IfElse", "Else", "Define", "Call", "def", "Run"];

/// Empty in a sketch or a structure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(ArrayString<LONGEST_NAME>);

impl Name {
    pub fn new(text: &str) -> Result<Self, InputError> {
        let refusal = |reason: &str| InputError::new(format!("{} cannot name a function: {reason}", quoted(text)));
        if text.is_empty() || !text.chars().all(is_word_character) {
            return Err(refusal("use letters, digits, `_` and `-`"));
        }
        if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Err(refusal("it is a word of the language"));
        }
        ArrayString::from(text).map(Self).map_err(|_| refusal(&format!("it is over {LONGEST_NAME} bytes long")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

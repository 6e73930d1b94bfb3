use std::fmt::Display;

use crate::blocks::InputError;

pub type Result<T> = std::result::Result<T, FormatError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The input breaks its own format.
    Invalid,
    /// The input is sound, but the other side has no way to say it.
    Unheld,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct FormatError {
    pub fault: Fault,
    /// The field of the request, such as `files[1]` or `task.allowed_blocks`.
    pub field: Option<String>,
    pub detail: String,
    /// Line and column in a text, from 1. The detail gives them too.
    pub position: Option<(usize, usize)>,
}

pub fn invalid(detail: impl Into<String>) -> FormatError {
    FormatError { fault: Fault::Invalid, field: None, detail: detail.into(), position: None }
}

pub fn unheld(detail: impl Into<String>) -> FormatError {
    FormatError { fault: Fault::Unheld, ..invalid(detail) }
}

impl FormatError {
    /// The detail without its advice.
    pub(super) fn cause(&self) -> &str {
        self.detail.split(';').next().unwrap_or_default()
    }

    /// Names the field, unless a more exact one is named already.
    pub(super) fn in_field(mut self, field: impl Into<String>) -> Self {
        self.field.get_or_insert_with(|| field.into());
        self
    }

    /// Puts a place, such as a file or a cell, in front of the detail.
    pub(super) fn at(mut self, place: impl Display) -> Self {
        self.detail = format!("{place}: {}", self.detail);
        self
    }

    /// Gives the line and column, unless more exact ones are given already.
    pub(super) fn located(self, position: Option<(usize, usize)>) -> Self {
        match (self.position, position) {
            (None, Some((line, column))) => Self { position, ..self.at(format!("line {line}, column {column}")) },
            _ => self,
        }
    }
}

impl From<InputError> for FormatError {
    fn from(error: InputError) -> Self {
        Self { position: error.position, ..invalid(error.to_string()) }
    }
}

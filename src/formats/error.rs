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
}

pub fn invalid(detail: impl Into<String>) -> FormatError {
    FormatError { fault: Fault::Invalid, field: None, detail: detail.into() }
}

pub fn unheld(detail: impl Into<String>) -> FormatError {
    FormatError { fault: Fault::Unheld, field: None, detail: detail.into() }
}

impl FormatError {
    /// Names the field, unless a more exact one is named already.
    pub(super) fn in_field(mut self, field: impl Into<String>) -> Self {
        self.field.get_or_insert_with(|| field.into());
        self
    }

    /// Puts a place, such as a file or a line, in front of the detail.
    pub(super) fn at(mut self, place: impl Display) -> Self {
        self.detail = format!("{place}: {}", self.detail);
        self
    }
}

impl From<InputError> for FormatError {
    fn from(error: InputError) -> Self {
        invalid(error.to_string())
    }
}

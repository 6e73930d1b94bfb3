/// Input that cannot be accepted: where it is, why, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}{}{detail}", if field.is_empty() { "" } else { ": " })]
pub struct InputError {
    /// A path such as `grids[0].start`, or empty while the caller has not named it.
    pub field: String,
    pub detail: String,
    /// Line and column in a text, from 1. The detail gives them too.
    pub position: Option<(usize, usize)>,
}

impl InputError {
    pub fn new(detail: impl Into<String>) -> Self {
        Self::at("", detail)
    }

    pub fn at(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { field: field.into(), detail: detail.into(), position: None }
    }

    /// Puts `parent` in front of the path.
    pub fn within(mut self, parent: &str) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.field = format!("{parent}{dot}{}", self.field);
        self
    }
}

/// Quotes users' text for a message as it was written, cut so that a huge input cannot make a huge error.
/// Only what cannot be seen, such as a line break, is spelt out.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let cut = if shown.len() < text.len() { "…" } else { "" };
    // The escaper would also put a backslash in front of these.
    const PLAIN: [char; 3] = ['\'', '"', '\\'];
    let escaped = shown.split_inclusive(PLAIN).map(|piece| {
        let (start, end) = piece.split_at(piece.trim_end_matches(PLAIN).len());
        format!("{}{end}", start.escape_debug())
    });
    format!("`{}{cut}`", String::from_iter(escaped))
}

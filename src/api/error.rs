//! The one table of errors, and their form on the wire (RFC 9457).

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

use super::Stopped;

pub type Result<T> = std::result::Result<T, Error>;

macro_rules! error_table {
    ($($variant:ident, $status:literal, $name:literal, $title:literal;)*) => {
        /// A stable name for what went wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum ErrorCode { $($variant),* }

        impl ErrorCode {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn status(self) -> u16 {
                match self { $(Self::$variant => $status),* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title),* }
            }
        }
    };
}

error_table! {
    InvalidJson, 400, "invalid_json", "The body is not JSON";
    Unauthorized, 401, "unauthorized", "The API key is missing or wrong";
    LinkExpired, 401, "link_expired", "The student's link has expired";
    Forbidden, 403, "forbidden", "This site or link may not make this call";
    NotFound, 404, "not_found", "There is no such path";
    MethodNotAllowed, 405, "method_not_allowed", "The path does not take this method";
    BodyTimeout, 408, "body_timeout", "The body arrived too slowly";
    BodyTooLarge, 413, "body_too_large", "The body is too large";
    UnknownField, 422, "unknown_field", "A field is unknown";
    MissingField, 422, "missing_field", "A required field is missing";
    InvalidField, 422, "invalid_field", "A field has a wrong type or value";
    LimitExceeded, 422, "limit_exceeded", "A field is past a limit";
    InvalidSketch, 422, "invalid_sketch", "The sketch cannot be read";
    InvalidCode, 422, "invalid_code", "The program cannot be read";
    InvalidGrid, 422, "invalid_grid", "A grid or layout cannot be read";
    InvalidFile, 422, "invalid_file", "A file cannot be read in this format";
    ContradictoryRequest, 422, "contradictory_request", "The request contradicts itself";
    UnsupportedDomain, 422, "unsupported_domain", "The endpoint does not serve this domain";
    UnsupportedPython, 422, "unsupported_python", "The sandbox cannot run this Python";
    NotRepresentable, 422, "not_representable", "The target format cannot hold this";
    NoTaskFound, 422, "no_task_found", "No acceptable task was found";
    Unsolvable, 422, "unsolvable", "No program solves the task";
    AlreadySolved, 422, "already_solved", "The attempt already solves the task";
    NothingSimpler, 422, "nothing_simpler", "No simpler task exists";
    InternalError, 500, "internal_error", "The service failed on this request";
    QueueFull, 503, "queue_full", "The queue is full";
    QueueTimeout, 503, "queue_timeout", "The queue used up the deadline";
    MemoryFull, 503, "memory_full", "Too many bytes are in flight";
    TooManyConnections, 503, "too_many_connections", "Too many connections are open";
    Draining, 503, "draining", "The service is shutting down";
}

/// An error may quote the request, which can be a megabyte long.
const LONGEST_DETAIL: usize = 2000;
const LONGEST_FIELD: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: ErrorCode,
    /// The cause and the mend.
    pub detail: String,
    /// A path into the request, such as `task.grids[0].start`.
    pub field: Option<String>,
    /// Line and column within a text, from 1.
    pub position: Option<(usize, usize)>,
    pub stopped: Option<Stopped>,
}

impl Error {
    pub fn new(code: ErrorCode, detail: impl fmt::Display) -> Self {
        Self { code, detail: shortened(detail.to_string(), LONGEST_DETAIL), field: None, position: None, stopped: None }
    }

    /// The commonest error: a field with a wrong value.
    pub fn invalid(field: impl Into<String>, detail: impl fmt::Display) -> Self {
        Self::new(ErrorCode::InvalidField, detail).in_field(field)
    }

    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(shortened(field.into(), LONGEST_FIELD)), ..self }
    }

    /// The same error about a request that is the `outer` field of another.
    pub fn within(self, outer: &str) -> Self {
        let field = self.field.as_ref().map_or_else(|| outer.to_owned(), |field| format!("{outer}.{field}"));
        self.in_field(field)
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self { position: Some((line, column)), ..self }
    }

    /// Says whether more time would help a search that found nothing.
    pub fn stopped(self, stopped: Stopped) -> Self {
        Self { stopped: Some(stopped), ..self }
    }

    pub fn problem(&self) -> Problem {
        Problem {
            r#type: format!("urn:tasksmith:error:{}", self.code.name()),
            title: self.code.title(),
            status: self.code.status(),
            code: self.code,
            detail: self.detail.clone(),
            field: self.field.clone(),
            line: self.position.map(|(line, _)| line),
            column: self.position.map(|(_, column)| column),
            stopped: self.stopped,
        }
    }
}

/// Cuts out the middle, because a message ends with its mend.
fn shortened(text: String, longest: usize) -> String {
    if text.len() <= longest {
        return text;
    }
    let head = text.floor_char_boundary(longest / 2);
    let tail = text.ceil_char_boundary(text.len() - longest / 2);
    format!("{}…{}", &text[..head], &text[tail..])
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(field) = &self.field {
            write!(f, "{field}: ")?;
        }
        write!(f, "{} ({})", self.detail, self.code.name())
    }
}

impl std::error::Error for Error {}

/// An error, as `application/problem+json`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    r#type: String,
    title: &'static str,
    status: u16,
    code: ErrorCode,
    /// The cause and the mend.
    detail: String,
    /// The field at fault, as a path such as `task.grids[0].start`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// Where in the field's text (or in the body, for `invalid_json`) the fault is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// With `no_task_found`: whether more time would help.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stopped>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_the_wire() {
        for code in ErrorCode::ALL {
            assert_eq!(serde_json::to_value(code).unwrap(), code.name());
        }
    }

    #[test]
    fn a_long_detail_keeps_both_ends() {
        let error = Error::new(ErrorCode::InvalidField, format!("cause {} mend", "é".repeat(100_000)));
        assert!(error.detail.len() < LONGEST_DETAIL + 10);
        assert!(error.detail.starts_with("cause é") && error.detail.ends_with("é mend"));
    }
}

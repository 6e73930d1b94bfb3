//! How a search ended, as replies and errors say it.

use serde::Serialize;
use utoipa::ToSchema;

/// `deadline`: the search was cut short, so the same seed may give another reply. `exhausted`: it found less than was
/// asked for, and more time is unlikely to find more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stopped {
    Done,
    Deadline,
    Exhausted,
}

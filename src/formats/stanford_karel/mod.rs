//! Stanford Karel: a start world and an end world for each grid, and a Python program.

mod comments;
mod read;
mod world;
mod write;

pub use read::import;
pub use write::export;

/// Begins the name of a world that is for grading only.
const HIDDEN: &str = "hidden";

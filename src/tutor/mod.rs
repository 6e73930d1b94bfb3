//! Help for a stuck student: what happened, hints, quizzes and simpler tasks. docs/tutoring.md explains the choices.
//!
//! It speaks in [`crate::messages::Message`]s, and knows nothing of JSON or of any language.

mod aim;
mod align;
mod assembly;
mod bugs;
mod diagnosis;
mod figures;
mod headway;
mod hints;
mod idioms;
mod misconception;
mod model;
mod nearby;
mod passing;
mod places;
mod progress;
mod questions;
pub mod quiz;
mod repair;
pub mod simpler;
mod solution;
mod steps;
mod trace;
mod two_slips;
pub mod verdict;
mod words;

pub use aim::brings_out;
pub use diagnosis::{Diagnosis, diagnose};
pub use hints::Hints;
pub use misconception::Misconception;
pub use passing::passes;
pub use solution::{NoSolution, Solutions};
pub use trace::{Trace, TracedAction};
pub use words::Attempt;

//! Simpler tasks for a student who is stuck. docs/tutoring.md explains the choices.

mod diagnosis;
mod fit;
mod original;
mod progression;
mod rungs;
mod teacher;

pub use diagnosis::diagnose;
pub use original::{Difficulty, Original};
pub use teacher::{Lesson, Teacher};

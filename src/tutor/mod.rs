//! Help for a student who is stuck: what happened, hints, quizzes and simpler tasks. docs/tutoring.md explains the choices.

mod align;
mod bugs;
mod diagnosis;
mod fit;
mod focus;
mod hints;
mod misconception;
mod nearby;
mod original;
mod places;
mod progression;
pub mod quiz;
mod repair;
mod rungs;
mod solution;
mod teacher;
mod trace;
pub mod verdict;
mod words;

pub use diagnosis::{Diagnosis, diagnose};
pub use focus::diagnose as focus;
pub use hints::Hints;
pub use misconception::Misconception;
pub use original::{Difficulty, Original};
pub use solution::{NoSolution, Solutions, passes};
pub use teacher::{Lesson, Teacher};
pub use trace::{Step, Trace};
pub use words::Attempt;

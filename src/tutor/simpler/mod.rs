//! Simpler tasks: a part of the original's solution, in a part of its world or in the same scene.

mod cut;
mod excerpts;
mod focus;
mod original;
mod progression;
mod teacher;
mod windows;

pub use focus::Focus;
pub use original::Original;
pub use teacher::{Lesson, Teacher};

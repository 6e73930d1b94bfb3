//! Simpler tasks: a smaller job of the original's story, or a part of its solution in its kind of world.

mod excerpts;
mod figures;
mod focus;
mod gaps;
mod order;
mod original;
mod progression;
mod sources;
mod teacher;

pub use figures::FigureTeacher;
pub use focus::Focus;
pub use original::Original;
pub use teacher::{Lesson, Teacher};

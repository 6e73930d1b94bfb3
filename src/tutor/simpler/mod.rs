//! Simpler tasks: a part of the original's solution, which the generator rolls out in the original's kind of world.

mod excerpts;
mod figures;
mod focus;
mod order;
mod original;
mod progression;
mod teacher;

pub use figures::FigureTeacher;
pub use focus::Focus;
pub use original::Original;
pub use teacher::{Lesson, Teacher};

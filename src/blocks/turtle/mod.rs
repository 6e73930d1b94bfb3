//! What figures and drawings mean. The turtle's programs, toolboxes and tasks are those of every other world.

mod drawing;
mod figure;
mod ink;
mod plane;

pub use drawing::{Drawing, Mismatch, Movement};
pub use figure::{CANVAS, FARTHEST, Figure, MAX_LINES};
pub use ink::{Ink, TOLERANCE};
pub use plane::{Line, Point, Turtle};

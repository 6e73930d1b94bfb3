//! Python as students write it: printing, reading, and the files for pytest. None of it is ever run here.

mod calls;
mod loops;
mod print;
pub mod pytest;
mod read;

pub use print::{formula, order_in_starter, starter, to_python};
pub use read::{Function, is_python, read_program, read_sketch};

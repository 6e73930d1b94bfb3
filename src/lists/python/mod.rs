//! Python as students write it: printing, reading, and the files for pytest. Only the sandbox ever runs any.

mod calls;
mod comprehensions;
mod loops;
mod print;
pub mod pytest;
mod read;

pub use loops::{effort, spelled_out, to_loop};
pub use print::{formula, order_in_starter, starter, to_python};
pub use read::{Function, is_python, read_program, read_sketch};

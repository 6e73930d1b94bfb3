//! Programs as students type them: Stanford Karel's Python, and CodeHS's JavaScript and Python. Nothing is ever run.

mod javascript;
mod outline;
mod python;
mod read;
mod turtle;
mod words;
mod write;

pub use turtle::SET_UP;
pub use words::Dialect;

use crate::blocks::{Action, Given, Program};

/// A student's text as blocks.
#[derive(Clone, Debug)]
pub struct Script {
    pub program: Program,
    /// The line of each of [`Program::statements`], from 1.
    pub lines: Vec<usize>,
    pub frame: Frame,
}

/// What stands around the blocks, so that another program can be written as the student wrote this one.
#[derive(Clone, Debug)]
pub struct Frame {
    pub dialect: Dialect,
    pub imports: Vec<String>,
    /// The function that holds the program, unless it stands at the top level.
    pub entry: Option<&'static str>,
    /// The actions that the platform lacks, which the text defines.
    pub stand_ins: Vec<Action>,
    /// The task's functions that the text defines as the task does.
    pub given: Vec<Given>,
    /// The lines that start the program.
    pub launch: Vec<String>,
}

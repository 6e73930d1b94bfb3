//! Maze and Karel: what programs, grids, runs, scores and flaws mean. No I/O, no search for tasks.

pub mod bytecode;
pub mod error;
pub mod fingerprint;
pub mod flaws;
pub mod grid;
pub mod interpreter;
pub mod layout;
pub mod parse;
pub mod program;
pub mod route;
pub mod score;
pub mod shortcut;
pub mod task;
pub mod validity;
pub mod vocabulary;

pub use bytecode::Bytecode;
pub use error::InputError;
pub use flaws::Flaw;
pub use grid::{Board, Cell, Direction, Grid, Pose, Target, World};
pub use interpreter::{Crash, GoalRule, Observer, Outcome};
pub use layout::Layout;
pub use program::{Construct, Head, Program, Statement};
pub use task::{Task, Toolbox};
pub use vocabulary::{Action, Block, Condition, Domain, Sensor};

//! The worlds of blocks: what programs, grids, runs, scores and flaws mean. No I/O, no search for tasks.
//!
//! ```
//! use tasksmith::blocks::{Bytecode, Domain, GoalRule, Grid, Outcome, Program};
//!
//! let grid = Grid::parse(&["> . . *"], None, Domain::Maze)?;
//! let program = Program::parse("RepeatUntil(goal) { move }", Domain::Maze)?;
//! let code = Bytecode::compile(&program).expect("it has no holes");
//! assert_eq!(code.run(&grid, GoalRule::End, &mut ()), Outcome::Solved);
//! # Ok::<(), tasksmith::blocks::InputError>(())
//! ```

pub mod board;
pub mod bytecode;
pub mod counters;
pub mod difficulty;
pub mod edits;
pub mod error;
pub mod fingerprint;
pub mod flaws;
mod functions;
pub mod geometry;
pub mod given;
pub mod grid;
pub mod idea;
pub mod interpreter;
pub mod layout;
pub mod name;
pub mod number;
pub mod parse;
pub mod program;
pub mod route;
pub mod score;
pub mod shortcut;
pub mod task;
pub mod things;
pub mod toolbox;
pub mod turtle;
pub mod validity;
pub mod vocabulary;
pub mod worlds;

pub use board::Board;
pub use bytecode::Bytecode;
pub use error::InputError;
pub use flaws::Flaw;
pub use geometry::{Cell, Direction, Pose};
pub use given::Given;
pub use grid::{Grid, MustMatch, Target, World};
pub use interpreter::{GoalRule, Observer, Outcome};
pub use layout::Layout;
pub use name::Name;
pub use number::{Amount, Counter, Number, Variable};
pub use program::{Construct, Head, Program, Statement};
pub use task::{Setup, Task};
pub use things::{Bag, Crash, Look, Pile, Work};
pub use toolbox::{Breach, Menus, Toolbox};
pub use vocabulary::{Action, Block, Condition, Pen, Sensor};
pub use worlds::Domain;

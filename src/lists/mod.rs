//! List exercises: a small functional language, solvers that work from examples, and a maker of proved tasks.
//!
//! It knows nothing of the block languages, of JSON requests or of ONNX Runtime.

pub mod alternative;
mod constants;
pub mod enumerate;
pub mod exercise;
mod fill;
pub mod grade;
pub mod hint;
pub mod interpret;
pub mod learn;
pub mod library;
mod machine;
pub mod mutate;
pub mod op;
pub mod parse;
pub mod policy;
pub mod program;
pub mod prove;
pub mod python;
pub mod quiz;
pub mod random;
pub mod sandbox;
pub mod slips;
pub mod solve;
pub mod task;
pub mod template;
pub mod types;

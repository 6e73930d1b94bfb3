//! List exercises: a small functional language, solvers that work from examples, and a maker of proved tasks.
//!
//! It knows nothing of the block languages, of JSON requests or of ONNX Runtime.

pub mod enumerate;
pub mod exercise;
pub mod interpret;
pub mod library;
pub mod mutate;
pub mod op;
pub mod parse;
mod pipeline;
pub mod policy;
pub mod program;
pub mod prove;
pub mod python;
pub mod random;
pub mod solve;
pub mod task;

//! The code generator: from a sketch to solution programs.

pub mod draft;
pub mod sampler;
pub mod tracer;

//! The endpoints for list exercises.

pub mod check;
pub mod run;
pub mod simplify;
pub mod solve;
pub mod synthesize;
pub mod wire;

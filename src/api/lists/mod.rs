//! The endpoints for list exercises.

pub mod check;
pub mod export;
pub mod hint;
pub mod run;
pub mod solve;
pub mod synthesize;
pub mod tutor;
pub mod wire;

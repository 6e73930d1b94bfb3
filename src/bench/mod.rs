//! Benchmarks. Each prints Markdown tables.

pub mod check;
pub mod experts;
pub mod race;
pub mod requests;
pub mod rules;
pub mod statistics;
pub mod success;

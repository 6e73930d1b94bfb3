//! Benchmarks. Each prints Markdown tables.

pub mod check;
pub mod concepts;
pub mod experts;
pub mod figures;
pub mod race;
pub mod recipes;
pub mod requests;
pub mod rules;
pub mod statistics;
pub mod success;

//! Proofs and smallest solutions.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod plain;
mod properties;
mod random;
mod reference;
mod rules;

//! The exhaustive search over small programs, and what rests on it: proofs and smallest solutions.
//!
//! docs/proofs.md lists every pruning rule with the argument that it loses no rival.

mod cycles;
mod draft;
mod execute;
mod field;
mod filter;
mod grow;
mod heads;
mod proof;
mod rival;
mod search;
mod solve;
mod tour;
mod walk;

pub use proof::{Objective, Proof, prove, prove_or_refute};
pub use rival::Rival;
pub use solve::{Solved, solve};

//! The exhaustive search over small programs, and what rests on it: proofs and smallest solutions.
//!
//! docs/proofs.md lists every pruning rule with the argument that it loses no rival.

// What is claimed, and what is asked of the search.
mod checks;
mod claims;
mod proof;
mod rival;
mod solve;
mod tighten;
mod tour;

// The task as tables, and the program under construction.
mod cover;
mod draft;
mod field;
mod filter;
mod folding;
mod heads;
mod homing;
mod padding;
mod palette;
mod piles;
mod quota;
mod reader;
mod rounds;
mod site;
mod slots;

// The search: `grower` holds its state, and `search` starts it.
mod execute;
mod grow;
mod grower;
mod laps;
mod search;
mod sequence;
mod settle;
mod sweep;

pub use claims::{Claims, Objective, starts_wanted};
pub use proof::{Proof, Prover, prove, prove_concepts, prove_or_refute, prove_under};
pub use rival::Rival;
pub use solve::{Solved, each_solution, solve};
pub use tighten::prove_or_tighten;

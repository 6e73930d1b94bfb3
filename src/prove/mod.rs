//! The exhaustive search over small programs, and what rests on it: proofs and smallest solutions.
//!
//! Start with `search`. `rules` lists everything that the search skips.

// What is asked of the search.
mod checks;
mod claims;
mod proof;
mod rival;
mod solve;
mod tighten;
mod tour;

// The search. `grower` is its inner loop.
mod filter;
mod grower;
mod menu;
mod rules;
mod search;
mod sweep;

// The search for figures.
mod figures;

// The task as tables.
mod alphabet;
mod atlas;
mod given;
mod spelling;

// The program under construction.
mod draft;
mod folding;
mod heads;
mod padding;
mod slots;
mod supply;
mod transcript;

// The state of its runs.
mod cell_pile;
mod laps;
mod piles;
mod rounds;
mod stands;

// Lower bounds on the blocks that are still needed.
mod cover;
mod homing;
mod quota;

pub use claims::{Claims, Objective, starts_wanted};
pub use figures::guessed;
pub use proof::{Proof, Prover, prove, prove_concepts, prove_or_refute, prove_under};
pub use rival::Rival;
pub use rules::{Pruning, Rule};
pub use solve::{Solved, each_solution, solve};
pub use tighten::prove_or_tighten;

//! Proves that examples pin a solution down: no lighter program fits them, and every program of equal weight
//! that fits them also passes the hidden ones.

use super::enumerate::{Enumerator, Halt, Reach};
use super::op::CONSTANTS;
use super::program::Expr;
use super::task::{Example, first_failure};
use crate::budget::Budget;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Proved,
    /// A lighter program fits the examples.
    Lighter(Expr),
    /// A program of equal weight fits the examples and fails a hidden one.
    Ambiguous(Expr),
    /// The budget or the memory ran out, with no rival of up to this weight.
    Partial {
        checked_weight: u32,
    },
}

/// The solution must fit `examples`.
pub fn prove(solution: &Expr, examples: &[Example], hidden: &[Example], budget: &mut Budget) -> Proof {
    let mut enumerator = Enumerator::new(examples, &CONSTANTS, Reach::Complete);
    let own_weight = solution.weight();
    for weight in 1..own_weight + u32::from(!hidden.is_empty()) {
        let mut rival = None;
        let searched = enumerator.each_fit(weight, budget, |program, budget| {
            if weight == own_weight && first_failure(&program, hidden, budget)?.is_none() {
                return Ok(());
            }
            rival = Some(program.tidied());
            Err(Halt::Satisfied)
        });
        match rival {
            Some(rival) if weight < own_weight => return Proof::Lighter(rival),
            Some(rival) => return Proof::Ambiguous(rival),
            None if searched.is_err() => return Proof::Partial { checked_weight: weight - 1 },
            None => {}
        }
    }
    Proof::Proved
}

//! Proves that examples pin a solution down: no lighter program fits them, and every program of equal weight
//! that fits them also passes the hidden ones.

use itertools::Itertools;

use super::enumerate::{Enumerator, Halt};
use super::op::CONSTANTS;
use super::program::Expr;
use super::task::{Example, first_failure};
use crate::budget::Budget;

/// Lighter rivals and those of equal weight are collected up to these numbers, so that one example can be chosen
/// against many.
const MOST_LIGHTER: usize = 12;
const MOST_AMBIGUOUS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Proved,
    /// These lighter programs fit the examples.
    Lighter(Vec<Expr>),
    /// These programs of equal weight fit the examples and fail a hidden one.
    Ambiguous {
        rivals: Vec<Expr>,
        are_all: bool,
    },
    /// The budget or the memory ran out, with no rival of up to this weight.
    Partial {
        checked_weight: u32,
    },
}

/// The constants that a proof lets rivals use: the common ones, and the solution's own.
pub fn covered_constants(solution: &Expr) -> Vec<i64> {
    CONSTANTS.into_iter().chain(solution.constants()).unique().collect()
}

/// The solution must fit `examples`.
pub fn prove(solution: &Expr, examples: &[Example], hidden: &[Example], budget: &mut Budget) -> Proof {
    let mut enumerator = Enumerator::complete(examples, &covered_constants(solution));
    let own_weight = solution.weight();
    for weight in 1..own_weight + u32::from(!hidden.is_empty()) {
        let mut rivals = Vec::new();
        let most = if weight < own_weight { MOST_LIGHTER } else { MOST_AMBIGUOUS };
        let searched = enumerator.each_fit(weight, budget, |program, budget| {
            if weight < own_weight || first_failure(&program, hidden, budget)?.is_some() {
                rivals.push(program.tidied());
            }
            if rivals.len() < most { Ok(()) } else { Err(Halt::ByCaller) }
        });
        match (rivals.is_empty(), searched) {
            (true, Ok(())) => {}
            (true, Err(_)) => return Proof::Partial { checked_weight: weight - 1 },
            (false, _) if weight < own_weight => return Proof::Lighter(rivals),
            (false, _) => return Proof::Ambiguous { rivals, are_all: searched.is_ok() },
        }
    }
    Proof::Proved
}

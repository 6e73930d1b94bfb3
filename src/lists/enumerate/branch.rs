//! Finds lambdas of the form `If(test, a, b)` by choosing the branches and the test apart.
//!
//! Each branch is right on some set of the lambda's calls. Where two sets cover them all, any test that separates
//! them will do. That reaches weights at which trying every test with every branch is hopeless.

use super::Halt;
use super::bank::Bank;
use super::descend::Sink;
use super::grammar::Class;
use super::table::{Id, Part, Place, Term};
use crate::budget::Budget;
use crate::lists::op::{Op, Type};
use crate::lists::program::Expr;

/// The least that the rest of such a program weighs: the outer call, its list, the `If` and two branches.
const WEIGHT_AROUND_TEST: u32 = 6;
const HEAVIEST_BRANCH: u32 = 8;
/// The lightest pairs of branches are the only likely ones.
const PAIRS: usize = 8;

/// A bit for each call of the lambda.
type Calls = u128;

impl Bank {
    /// Reports the programs over the plain inputs whose test is what `weight` leaves room for.
    pub fn conditionals(&mut self, weight: u32, budget: &mut Budget, sink: Sink) -> Result<(), Halt> {
        let Some(test_weight) = weight.checked_sub(WEIGHT_AROUND_TEST).filter(|&weight| weight >= 3) else {
            return Ok(());
        };
        let (inputs, targets) =
            (self.level(Place::Root, Class::closed(Type::List, 1), Part::All, budget)?, self.targets.clone());
        let mut calls = Vec::new();
        for (at, &list) in inputs.ids.iter().enumerate() {
            let zips = inputs.ids[at + 1..].iter().map(|&other| (Op::ZipWith, other));
            for (op, other) in [(Op::Map, 0), (Op::Accumulate, 0)].into_iter().chain(zips) {
                let (args, vars) = ([0, list, other], (1 << op.binds()) - 1);
                if !self.calls(op, args, &targets, &mut calls) {
                    continue;
                }
                // The program is checked on all the calls in the end.
                calls.truncate(Calls::BITS as usize);
                let Some(results) = self.open_scope(vars, &mut calls) else { continue };
                for body in self.split(&results, vars, test_weight, budget)? {
                    let programs = self.spellings_of(Place::Root, Term::Call(op, args), Some((0, &[body])))?;
                    programs.into_iter().try_for_each(|program| sink(program, budget))?;
                }
            }
        }
        Ok(())
    }

    fn split(&mut self, results: &[i64], vars: u32, test_weight: u32, budget: &mut Budget) -> Result<Vec<Expr>, Halt> {
        let all = Calls::MAX.checked_shr(Calls::BITS - results.len() as u32).unwrap_or(0);
        let mut branches: Vec<(Calls, Id)> = Vec::new();
        for weight in 1..=HEAVIEST_BRANCH.min(test_weight + 1) {
            for (right, id) in self.masks(Type::Int, weight, vars, |lane, cell| cell == results[lane], budget)? {
                // One right call is chance, and a lighter branch that is right wherever this one is comes first.
                if right.count_ones() > 1 && branches.iter().all(|&(known, _)| right & !known != 0) {
                    budget.spend(branches.len() as u64)?;
                    branches.push((right, id));
                }
            }
        }
        let ordered = (0..branches.len()).flat_map(|later| (0..later).flat_map(move |at| [(at, later), (later, at)]));
        let pairs = ordered.map(|(then, otherwise)| (branches[then], branches[otherwise]));
        let pairs: Vec<_> = pairs.filter(|(then, otherwise)| then.0 | otherwise.0 == all).take(2 * PAIRS).collect();
        if pairs.is_empty() || branches.iter().any(|&(right, _)| right == all) {
            return Ok(Vec::new());
        }
        let mut bodies = Vec::new();
        for (holds, test) in self.masks(Type::Bool, test_weight, vars, |_, cell| cell != 0, budget)? {
            let fitting = pairs.iter().find(|(then, otherwise)| holds & !then.0 == 0 && holds | otherwise.0 == all);
            if let Some((then, otherwise)) = fitting {
                bodies.extend(self.spellings_of(
                    Place::Scope,
                    Term::Call(Op::Choose, [test, then.1, otherwise.1]),
                    None,
                )?);
            }
        }
        Ok(bodies)
    }

    /// Each term of a weight over any of `vars`, with the calls in which `holds(lane, value)`.
    fn masks(
        &mut self,
        kind: Type,
        weight: u32,
        vars: u32,
        holds: impl Fn(usize, i64) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<(Calls, Id)>, Halt> {
        let mut masks = Vec::new();
        // Closed terms are many, and only the lightest are natural in a lambda.
        for class in (u32::from(weight > 3)..=vars).map(|vars| Class { weight, vars, kind }) {
            for &id in &self.level(Place::Scope, class, Part::All, budget)?.ids {
                let row = self.table(Place::Scope).row(id);
                budget.spend(1 + row.len() as u64 / 8)?;
                masks.push((
                    row.iter().enumerate().fold(0, |mask, (lane, &cell)| mask | Calls::from(holds(lane, cell)) << lane),
                    id,
                ));
            }
        }
        Ok(masks)
    }
}

//! What each pruning rule of the prover saves on files of tasks.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::check::read_exercises;
use crate::blocks::{Program, Task};
use crate::budget::Budget;
use crate::prove::{Objective, Proof, Prover, Pruning, Rule};

/// Without a rule, a proof is stopped at this many times its cost, and then some. So savings are lower bounds.
const MOST_GROWTH: u64 = 5;
const LEEWAY_UNITS: u64 = 500_000;

struct Outcome {
    units: u64,
    /// `None` if the proof was stopped.
    failed_claim: Option<Option<Objective>>,
}

fn attempt(pruning: &Pruning, task: &Task, solution: &Program, most_units: u64) -> Outcome {
    let mut budget = Budget::unlimited();
    let proof = budget.capped(most_units, |budget| Prover::USUAL.prove_with(pruning, task, solution, budget));
    let failed_claim = if let Proof::Refuted { objective, .. } = proof { Some(objective) } else { None };
    Outcome { units: budget.spent(), failed_claim: (budget.spent() < most_units).then_some(failed_claim) }
}

/// Leaves out the tasks that take more than `most_units` with every rule.
pub fn report(files: &[PathBuf], max_repeat: Option<u32>, most_units: u64) -> Result<()> {
    let columns: Vec<_> = files.iter().map(|file| savings(file, max_repeat, most_units)).try_collect()?;
    let names = files.iter().filter_map(|file| file.file_stem()).map(|stem| stem.display());
    println!("| Rule | {} |\n|---|{}", names.format(" | "), "--:|".repeat(files.len()));
    for (row, rule) in Rule::ALL.into_iter().enumerate() {
        println!("| `{rule:?}` | {} |", columns.iter().map(|column| format!("{:.0}%", column[row])).format(" | "));
    }
    Ok(())
}

/// For each rule, the percentage of the work without it that it spares.
fn savings(file: &Path, max_repeat: Option<u32>, most_units: u64) -> Result<[f64; Rule::ALL.len()]> {
    let (mut with_all, mut without) = (0, [0; Rule::ALL.len()]);
    for (number, (task, solution)) in (1..).zip(read_exercises(file, max_repeat)?) {
        let all = Pruning::all();
        let usual = attempt(&all, &task, &solution, most_units);
        if usual.failed_claim.is_none() {
            continue;
        }
        with_all += usual.units;
        for (rule, total) in Rule::ALL.into_iter().zip(&mut without) {
            if all.count(rule) == 0 {
                *total += usual.units;
                continue;
            }
            let other = attempt(&Pruning::without(rule), &task, &solution, MOST_GROWTH * usual.units + LEEWAY_UNITS);
            let agrees = other.failed_claim.is_none() || other.failed_claim == usual.failed_claim;
            ensure!(agrees, "{}, task {number}: the verdict changes without {rule:?}", file.display());
            *total += other.units;
        }
    }
    Ok(without.map(|units| 100.0 * (1.0 - with_all as f64 / units as f64)))
}

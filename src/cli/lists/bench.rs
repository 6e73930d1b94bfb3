//! The benchmarks behind docs/lists.md.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::corpus::{self, Selection};
use crate::api::Context;
use crate::api::lists::synthesize::{ListSpec, synthesize};
use crate::api::lists::wire::ListProof;
use crate::budget::Budget;
use crate::lists::solve::{POLICY_PERCENT, Solver};
use crate::models::{ModelSettings, Models};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Files with one task a line: `examples`, and `held_out` to check the program on
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The time for each task
    #[arg(long, default_value_t = 1000)]
    deadline_ms: u64,
    /// The policy's part of the work: 0 for enumeration alone, 100 for the policy alone
    #[arg(long, default_value_t = POLICY_PERCENT, value_parser = clap::value_parser!(u64).range(0..=100))]
    policy_percent: u64,
    #[command(flatten)]
    selection: Selection,
    /// Also prints each task's program
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    models: ModelSettings,
}

impl BenchArgs {
    pub fn run(self) -> Result<()> {
        let mut models = Models::load(&self.models)?;
        let policy = Some(models.lists.policy());
        let mut solver = Solver { constants: self.selection.constants(), policy, policy_percent: self.policy_percent };
        println!(
            "| File | Tasks | Solved | Pass held-out | Proved lightest | Median ms to first | Median ms to reply |"
        );
        println!("|---|---|---|---|---|---|---|");
        for file in &self.files {
            let entries = corpus::read(file, self.selection.lines)?;
            let (mut found, mut passed, mut lightest, mut firsts, mut replies) = (0, 0, 0, Vec::new(), Vec::new());
            for entry in &entries {
                let started = Instant::now();
                let mut budget = Budget::lasting(Duration::from_millis(self.deadline_ms));
                let solved = solver.solve(&entry.task, &mut budget);
                let (elapsed, best) = (started.elapsed(), solved.programs.first());
                let passes = best.is_some_and(|program| entry.held_out.iter().all(|example| example.passes(program)));
                found += usize::from(best.is_some());
                passed += usize::from(passes);
                lightest += usize::from(solved.is_lightest());
                replies.push(elapsed);
                firsts.push(solved.first_after.unwrap_or(elapsed));
                if self.verbose {
                    let program =
                        best.map_or("-".into(), |best| format!("{} {}", best.weight(), best.text(entry.task.names())));
                    let (verdict, first) =
                        (if passes { "pass" } else { "FAIL" }, solved.first_after.unwrap_or_default());
                    let effort = format!(
                        "{first:.1?} {elapsed:.1?} {} units, checked {}",
                        budget.spent(),
                        solved.checked_weight
                    );
                    eprintln!("{:>4} {verdict} {effort}: {program}", entry.line);
                }
            }
            let (name, tasks) = (file.file_stem().unwrap_or_default().display(), entries.len());
            let (first, reply) = (quantile_ms(&mut firsts, 0.5), quantile_ms(&mut replies, 0.5));
            println!("| {name} | {tasks} | {found} | {passed} | {lightest} | {first:.1} | {reply:.1} |");
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SynthesizeArgs {
    #[arg(default_values = ["Map(?, x)", "Sum(Filter(?, x))", "Count(?, x)", "ZipWith(?, x, y)", "Scanl1(?, Sort(x))"])]
    sketches: Vec<String>,
    /// How many seeds to try on each sketch
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Also prints each solution
    #[arg(long)]
    verbose: bool,
}

impl SynthesizeArgs {
    pub fn run(self) -> Result<()> {
        let mut models = Models::embedded()?;
        println!("| Sketch | Proved | Distinct solutions | Mean score | Median ms | 95th percentile ms |");
        println!("|---|---|---|---|---|---|");
        for sketch in &self.sketches {
            let (mut times, mut solutions, mut scores) = (Vec::new(), BTreeSet::new(), Vec::new());
            for seed in 0..self.seeds {
                let mut context = Context::new(&mut models, Budget::lasting(Duration::from_secs(1)));
                let reply = synthesize(ListSpec::of_sketch(sketch.clone(), Some(seed)), &mut context);
                let elapsed = context.arrived.elapsed();
                times.push(elapsed);
                match reply {
                    Ok(reply) => {
                        if self.verbose {
                            eprintln!("{seed:>4} {} {elapsed:.1?}: {}", reply.proof.status(), reply.solution.code);
                        }
                        scores.extend((reply.proof == ListProof::Proved).then_some(reply.score));
                        solutions.insert(reply.solution.code);
                    }
                    Err(error) => eprintln!("{sketch}, seed {seed}: {error}"),
                }
            }
            let (proved, seeds, distinct) = (scores.len(), self.seeds, solutions.len());
            let score = scores.iter().sum::<f64>() / proved.max(1) as f64;
            let (median, slow) = (quantile_ms(&mut times, 0.5), quantile_ms(&mut times, 0.95));
            println!("| `{sketch}` | {proved} of {seeds} | {distinct} | {score:.2} | {median:.1} | {slow:.1} |");
        }
        Ok(())
    }
}

fn quantile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort_unstable();
    times[(times.len() as f64 * share) as usize].as_secs_f64() * 1000.0
}

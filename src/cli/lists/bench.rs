//! The benchmarks behind docs/benchmarks.md.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::corpus::{self, Selection};
use crate::api::Context;
use crate::api::lists::synthesize::{ListSpec, synthesize};
use crate::api::lists::wire::ListProof;
use crate::api::synthesize::LevelJson;
use crate::bench::statistics::{mean, median, milliseconds_since, quantile};
use crate::budget::Budget;
use crate::lists::solve::Solver;
use crate::models::{ModelSettings, Models};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Files with one task a line: `examples`, and `held_out` to check the program on
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The time for each task
    #[arg(long, default_value_t = 1000)]
    deadline_ms: u64,
    /// Gives each task this many million units of work instead, so that the load cannot matter
    #[arg(long, value_name = "MILLIONS", conflicts_with = "deadline_ms")]
    work: Option<u64>,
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
        let mut solver = Solver {
            only_constants: self.selection.only_constants(),
            ..models.lists.solver_with(!self.selection.no_library)
        };
        println!(
            "| File | Tasks | Solved | Pass held-out | Proved lightest | Median ms to first | Median ms to reply | Millions of work units |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        for file in &self.files {
            let entries = corpus::read(file, self.selection.lines)?;
            let (mut found, mut passed, mut lightest, mut firsts, mut replies) = (0, 0, 0, Vec::new(), Vec::new());
            let mut spent = 0;
            for entry in &entries {
                let started = Instant::now();
                let (mut budget, work) = match self.work {
                    Some(millions) => (Budget::unlimited(), millions.saturating_mul(1_000_000)),
                    None => (Budget::lasting(Duration::from_millis(self.deadline_ms)), u64::MAX),
                };
                let solved = budget.capped(work, |budget| solver.solve(&entry.exercise.task, budget));
                let (elapsed, best) = (started.elapsed(), solved.programs.first());
                let passes =
                    best.is_some_and(|program| entry.exercise.held_out.iter().all(|example| example.passes(program)));
                spent += budget.spent();
                found += usize::from(best.is_some());
                passed += usize::from(passes);
                lightest += usize::from(solved.is_lightest());
                replies.push(milliseconds_since(started));
                firsts.push(solved.first_after.map_or(f64::INFINITY, |time| time.as_secs_f64() * 1000.0));
                if self.verbose {
                    let program = best.map_or("-".into(), |best| {
                        format!("{} {}", best.weight(), best.text(entry.exercise.task.names()))
                    });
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
            let (first, reply) = (median(firsts), median(replies));
            println!(
                "| {name} | {tasks} | {found} | {passed} | {lightest} | {first:.1} | {reply:.1} | {} |",
                spent / 1_000_000
            );
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SynthesizeArgs {
    /// `?` stands for a request with no sketch
    #[arg(default_values = ["?", "Map(?, x)", "Sum(Filter(?, x))", "Count(?, x)", "ZipWith(?, x, y)", "Scanl1(?, Sort(x))"])]
    sketches: Vec<String>,
    /// How many seeds to try on each sketch
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[arg(long, default_value = "medium", value_parser = |name: &str| serde_json::from_value::<LevelJson>(name.into()))]
    level: LevelJson,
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
                let reply = synthesize(
                    ListSpec { level: Some(self.level), ..ListSpec::of_sketch(Some(sketch.clone()), seed) },
                    Default::default(),
                )
                .and_then(|work| work.complete(&mut context));
                let elapsed = context.arrived.elapsed();
                times.push(context.elapsed_ms());
                match reply {
                    Ok(reply) => {
                        if self.verbose {
                            let (status, work) = (reply.proof.status(), context.budget.spent());
                            eprintln!("{seed:>4} {status} {elapsed:.1?} {work} units: {}", reply.solution.code);
                        }
                        scores.extend(matches!(reply.proof, ListProof::Proved { .. }).then_some(reply.score));
                        solutions.insert(reply.solution.code);
                    }
                    Err(error) => eprintln!("{sketch}, seed {seed}: {error}"),
                }
            }
            let (proved, seeds, distinct) = (scores.len(), self.seeds, solutions.len());
            let score = mean(scores);
            let (median, slow) = (median(times.clone()), quantile(times, 0.95));
            println!("| `{sketch}` | {proved} of {seeds} | {distinct} | {score:.2} | {median:.1} | {slow:.1} |");
        }
        Ok(())
    }
}

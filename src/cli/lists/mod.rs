//! `tasksmith lists`: benchmarks and training for list exercises.

mod bench;
mod corpus;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum ListsCommand {
    /// Solves the tasks of some files, and counts the programs that pass their held-out cases
    Bench(bench::BenchArgs),
    /// Times /synthesize on some sketches
    BenchSynthesize(bench::SynthesizeArgs),
    /// Prints fresh tasks whose solutions are random pipelines
    Deep(corpus::DeepArgs),
}

impl ListsCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Bench(args) => args.run(),
            Self::BenchSynthesize(args) => args.run(),
            Self::Deep(args) => args.run(),
        }
    }
}

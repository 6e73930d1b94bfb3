//! `tasksmith lists`: benchmarks and training for list exercises.

mod bench;
mod corpus;
mod learn;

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
    /// Learns a library and a policy from a corpus of exercises, by wake-sleep cycles
    Learn(learn::LearnArgs),
}

impl ListsCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Bench(args) => args.run(),
            Self::BenchSynthesize(args) => args.run(),
            Self::Deep(args) => args.run(),
            Self::Learn(args) => args.run(),
        }
    }
}

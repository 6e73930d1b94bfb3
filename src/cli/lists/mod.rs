//! `tasksmith lists`: training and test data for list exercises.

pub mod bench;
mod corpus;
mod learn;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum ListsCommand {
    /// Turns written solutions into tasks with random examples, for `learn`
    Corpus(corpus::CorpusArgs),
    /// Learns a library and a policy from a corpus of exercises, by wake-sleep cycles
    Learn(learn::LearnArgs),
}

impl ListsCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Corpus(args) => args.run(),
            Self::Learn(args) => args.run(),
        }
    }
}

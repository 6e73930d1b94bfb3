//! The steps of training that need the rules. The scripts in onnx/train call them in turn.

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

use crate::blocks::Domain;
use crate::generate::rollout::WINDOW_SIDE;
use crate::generate::{CODE_FEATURES, PUZZLE_FEATURES, TRAINED, Token};
use crate::models::ModelSettings;
use crate::train::{archive, collect, episodes, imitation, trials};

#[derive(Subcommand)]
pub enum TrainCommand {
    /// Prints the widths that the maze and Karel models must have, as JSON
    Shapes,
    /// Adds good codes to the archive
    Collect {
        #[command(flatten)]
        data: Data,
        /// The effort in all, in millions of work units; a hundred take about a second of one core
        #[arg(long)]
        work: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Writes examples for the code model
    Examples {
        #[command(flatten)]
        data: Data,
        #[arg(long)]
        count: usize,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[arg(long)]
        out: PathBuf,
    },
    /// For each seed on standard input, reloads the puzzle model, writes its rollouts and prints their mean reward
    Episodes {
        #[command(flatten)]
        data: Data,
        #[arg(long)]
        count: usize,
        /// Lowers the reward of a task that a rival refutes
        #[arg(long)]
        with_proofs: bool,
        #[arg(long)]
        out: PathBuf,
    },
    /// Writes examples for the recipe model
    Trials {
        #[arg(long)]
        count: usize,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        models: ModelSettings,
    },
}

#[derive(Args)]
pub struct Data {
    /// maze or karel
    #[arg(long, value_parser = domain)]
    domain: Domain,
    /// The codes collected so far, as JSON lines
    #[arg(long)]
    archive: PathBuf,
    #[command(flatten)]
    models: ModelSettings,
}

fn domain(name: &str) -> Result<Domain> {
    Domain::named(name).filter(|domain| TRAINED.contains(domain)).context("use maze or karel")
}

impl Data {
    fn pools(&self) -> Result<Vec<archive::Pool>> {
        archive::read(&self.archive, self.domain)
    }
}

impl TrainCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Shapes => {
                let shapes = serde_json::json!({
                    "code_features": CODE_FEATURES,
                    "tokens": Token::ROLES,
                    "puzzle_features": PUZZLE_FEATURES,
                    "window_side": WINDOW_SIDE,
                });
                println!("{shapes}");
            }
            Self::Collect { data, work, seed } => {
                let pools = collect::collect(&data.pools()?, work.saturating_mul(1_000_000), seed, &data.models)?;
                archive::write(&data.archive, &pools)?;
                let proved = pools.iter().filter(|pool| pool.records.iter().any(|record| record.tally.successes > 0.5));
                let codes: usize = pools.iter().map(|pool| pool.records.len()).sum();
                println!("{codes} codes; {} of {} lessons have a proved one", proved.count(), pools.len());
            }
            Self::Examples { data, count, seed, out } => imitation::write_examples(&data.pools()?, count, seed, &out)?,
            Self::Trials { count, seed, out, models } => trials::write_trials(count, seed, &models, &out)?,
            Self::Episodes { data, count, with_proofs, out } => {
                let pools = data.pools()?;
                for line in std::io::stdin().lock().lines() {
                    let seed = line?.trim().parse().context("each line must be a seed")?;
                    println!("{}", episodes::write_experience(&pools, count, with_proofs, seed, &data.models, &out)?);
                }
            }
        }
        Ok(())
    }
}

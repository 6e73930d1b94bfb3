//! `tasksmith bench`: the benchmarks of the searches.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::{Map, Value};

use crate::api::synthesize::ConceptJson;
use crate::bench::requests::{Case, read_cases};
use crate::bench::{check, concepts, experts, figures, race, recipes, requests, rules, success};
use crate::models::{ModelSettings, Models};

#[derive(Subcommand)]
pub enum Benchmark {
    /// Proofs, scores, variety and time for each request of a file
    Requests(Cases),
    /// The time of /check, and how often it settles the proof, by the size of the solution
    Check {
        /// JSON lines: objects with a `task` and its `code`
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// For the tasks that have none
        #[arg(long)]
        max_repeat: Option<u32>,
        #[arg(long, default_value_t = 2000)]
        deadline_ms: u64,
    },
    /// The share of the prover's work that each pruning rule saves, with a column for each file
    Rules {
        /// JSON lines: objects with a `task` and its `code`
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// For the tasks that have none
        #[arg(long)]
        max_repeat: Option<u32>,
        /// Leaves out the tasks whose proofs take more units of work. A unit is about 10 ns
        #[arg(long, default_value_t = 10_000_000)]
        most_units: u64,
    },
    /// The paper's success metric at 5×10 rollouts, for each engine
    Success {
        /// Held-out specifications for each domain
        #[arg(long, default_value_t = 100)]
        specifications: usize,
        #[arg(long, default_value_t = 1_000_000)]
        oracle_rollouts: usize,
        #[command(flatten)]
        models: ModelSettings,
    },
    /// Rollouts and time to come near each expert's score, for each engine
    Experts(Cases),
    /// The time to a proved task, for each engine
    Race(Cases),
    /// Proofs, time and ideas for each concept, and how much faster the networks are than dice
    Concepts {
        /// How many seeds to try in each world at each level
        #[arg(long, default_value_t = 100)]
        seeds: u64,
        #[command(flatten)]
        models: ModelSettings,
    },
    /// Proofs, time and variety of the turtle's tasks, for each concept and level
    Figures {
        #[arg(long, default_value_t = 100)]
        seeds: u64,
        #[command(flatten)]
        models: ModelSettings,
    },
    /// The work to a proved task for each job that a concept can draw
    Recipes {
        /// All if left out
        #[arg(long, value_parser = |name: &str| serde_json::from_value::<ConceptJson>(name.into()))]
        concept: Vec<ConceptJson>,
        /// All if left out
        #[arg(long)]
        scene: Vec<String>,
    },
    /// Solves the list tasks of some files, and counts the programs that pass their held-out cases
    ListSolver(super::lists::bench::BenchArgs),
    /// Proofs, variety and time of /synthesize for some list sketches
    ListSynthesis(super::lists::bench::SynthesizeArgs),
}

#[derive(Args)]
pub struct Cases {
    /// JSON lines: requests, or objects with `request`, `name`, `expert_code` and `expert_score`
    file: PathBuf,
    /// How many seeds to try on each
    #[arg(long, default_value_t = 10)]
    seeds: u64,
    #[arg(long, default_value_t = 0)]
    first_seed: u64,
    /// A JSON object whose fields replace those of every request
    #[arg(long, default_value = "{}", value_parser = |text: &str| serde_json::from_str::<Map<String, Value>>(text))]
    set: Map<String, Value>,
    #[command(flatten)]
    models: ModelSettings,
}

impl Cases {
    fn run(&self, benchmark: impl FnOnce(&[Case], Range<u64>, &mut Models) -> Result<()>) -> Result<()> {
        let seeds = self.first_seed..self.first_seed.saturating_add(self.seeds);
        benchmark(&read_cases(&self.file, &self.set)?, seeds, &mut Models::load(&self.models)?)
    }
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Requests(cases) => cases.run(|cases, seeds, models| {
                requests::report(cases, seeds, models);
                Ok(())
            }),
            Self::Figures { seeds, models } => {
                figures::report(seeds, &mut Models::load(&models)?);
                Ok(())
            }
            Self::Concepts { seeds, models } => {
                concepts::report(seeds, &mut Models::load(&models)?);
                Ok(())
            }
            Self::Recipes { concept, scene } => {
                recipes::report(&concept, &scene, &mut Models::embedded()?.blocks);
                Ok(())
            }
            Self::ListSolver(args) => args.run(),
            Self::ListSynthesis(args) => args.run(),
            Self::Check { files, max_repeat, deadline_ms } => {
                check::report(&files, check::Terms { max_repeat, deadline_ms }, &mut Models::embedded()?)
            }
            Self::Rules { files, max_repeat, most_units } => rules::report(&files, max_repeat, most_units),
            Self::Success { specifications, oracle_rollouts, models } => {
                success::report(specifications, oracle_rollouts, &models)
            }
            Self::Experts(cases) => cases.run(|cases, seeds, models| experts::report(cases, seeds, &mut models.blocks)),
            Self::Race(cases) => cases.run(|cases, seeds, models| race::report(cases, seeds, &mut models.blocks)),
        }
    }
}

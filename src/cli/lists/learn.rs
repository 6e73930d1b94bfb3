//! `tasksmith lists learn`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::corpus::{self, Selection};
use crate::lists::learn::Learner;
use crate::models::{ListModels, Loader, ModelSettings};

const UNITS_PER_MS: u64 = 80_000;

#[derive(clap::Args)]
pub struct LearnArgs {
    /// Exercises, one JSON object with `examples` a line
    corpus: PathBuf,
    /// The folder for v0, v1 and so on. Run the same command again to resume
    #[arg(long)]
    out: PathBuf,
    /// The last version to make. Version 0 has an empty library
    #[arg(long, default_value_t = 2)]
    cycles: u32,
    /// Random tasks for each round of the policy's training. 0 learns the library alone
    #[arg(long, default_value_t = 8000, value_parser = clap::value_parser!(u32).range(0..=100_000))]
    episodes: u32,
    /// The time for each exercise in the wake phase. It is counted in work, so the load does not matter
    #[arg(long, default_value_t = 1000)]
    deadline_ms: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A Python that has numpy, torch, onnx and stitch_core
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl LearnArgs {
    pub fn run(self) -> Result<()> {
        let corpus: Vec<_> =
            corpus::read(&self.corpus, self.selection.lines)?.into_iter().map(|entry| entry.exercise).collect();
        let load_guide = |folder: &Path| {
            ListModels::guide(&mut Loader::new(&ModelSettings {
                model_dir: Some(folder.into()),
                ..Default::default()
            })?)
        };
        let mut built_in = ListModels::load(&mut Loader::new(&ModelSettings::default())?, None)?;
        let learner = Learner {
            out: self.out,
            episodes: self.episodes,
            work_per_task: self.deadline_ms.saturating_mul(UNITS_PER_MS),
            prior: built_in.solver_with(!self.selection.no_library).prior,
            seed: self.seed,
            python: self.python,
            only_constants: self.selection.only_constants(),
            load_guide: &load_guide,
        };
        println!("Load it with --model-dir {}", learner.run(&corpus, self.cycles)?.display());
        Ok(())
    }
}

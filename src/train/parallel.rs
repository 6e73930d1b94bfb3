//! Spreads independent jobs over the cores, each thread with its own copy of the models.

use std::sync::Mutex;

use anyhow::Result;
use rayon::prelude::*;

use crate::models::{BlockModels, Loader, ModelSettings};

/// The results keep the order of the jobs.
pub fn in_parallel<J: Send, R: Send>(
    jobs: Vec<J>,
    settings: &ModelSettings,
    work: impl Fn(J, &mut BlockModels) -> R + Sync,
) -> Result<Vec<R>> {
    let load = || Ok(Mutex::new(BlockModels::load(&mut Loader::new(settings)?)?));
    let models = rayon::broadcast(|_| load()).into_iter().collect::<Result<Vec<_>>>()?;
    let own_models = || models[rayon::current_thread_index().unwrap_or(0)].lock().expect("no job has panicked");
    Ok(jobs.into_par_iter().with_max_len(1).map(|job| work(job, &mut own_models())).collect())
}

//! `POST /synthesize` and `POST /synthesize/batch` for mazes and Karel.

mod reply;
mod request;

use rand::{RngExt, SeedableRng};
use serde::Serialize;
use utoipa::ToSchema;

pub use reply::{Stats, Stopped, SynthesizeReply};
pub use request::{BatchRequest, EngineJson, SynthesizeRequest};

use super::{Context, Error, Progress, Result, Series, seed_or_random};
use crate::generate::{self, Random, Spec};

const MAX_COUNT: usize = 100;

pub fn synthesize(request: SynthesizeRequest, context: &mut Context) -> Result<SynthesizeReply> {
    let spec = request.read()?;
    let seed = seed_or_random(request.seed);
    let synthesis = generate::synthesize(&spec, seed, &mut context.models.blocks, &mut context.budget);
    SynthesizeReply::new(synthesis, spec.engine, seed, context)
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BatchReply {
    /// With distinct fingerprints. Fewer than `count` if the deadline passed, or no more could be found.
    pub results: Vec<SynthesizeReply>,
    pub stopped: Stopped,
}

/// Each task has a seed of its own, and excludes those before it.
pub struct Batch {
    spec: Spec,
    count: usize,
    seed: u64,
    seeds: Random,
    reply: BatchReply,
}

impl Batch {
    pub fn start(request: BatchRequest) -> Result<Self> {
        if !(1..=MAX_COUNT).contains(&request.count) {
            return Err(Error::invalid("count", format!("must be from 1 to {MAX_COUNT}, not {}", request.count)));
        }
        let seed = seed_or_random(request.seed);
        let reply = BatchReply { results: Vec::new(), stopped: Stopped::Deadline };
        Ok(Self { spec: request.read()?, count: request.count, seed, seeds: Random::seed_from_u64(seed), reply })
    }
}

impl Series for Batch {
    type Reply = BatchReply;

    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        let seed = std::mem::replace(&mut self.seed, self.seeds.random::<u64>() >> 11);
        let synthesis = generate::synthesize(&self.spec, seed, &mut context.models.blocks, &mut context.budget);
        let is_cut_short = synthesis.stop.is_some();
        self.spec.exclude.extend(synthesis.result.as_ref().map(|exercise| exercise.fingerprint));
        let is_spent = synthesis.result.is_err();
        match SynthesizeReply::new(synthesis, self.spec.engine, seed, context) {
            Ok(result) => self.reply.results.push(result),
            Err(error) if self.reply.results.is_empty() => return Err(error),
            Err(_) => {}
        }
        if is_cut_short {
            Ok(Progress::Done)
        } else if is_spent || self.reply.results.len() == self.count {
            self.reply.stopped = Stopped::Done;
            Ok(Progress::Done)
        } else {
            Ok(Progress::More)
        }
    }

    fn finish(self) -> Result<BatchReply> {
        Ok(self.reply)
    }
}

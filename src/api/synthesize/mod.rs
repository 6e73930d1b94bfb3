//! `POST /synthesize` and `POST /synthesize/batch` for mazes and Karel.

mod reply;
mod request;

use serde::Serialize;
use utoipa::ToSchema;

pub use reply::{Stats, Stopped, SynthesizeReply};
pub use request::{BatchRequest, EngineJson, SynthesizeRequest};

use super::{Batch, Context, Maker, Result, seed_or_random};
use crate::api::Work;
use crate::generate::{self, Spec};
use crate::messages::Language;

pub fn synthesize(request: SynthesizeRequest, _: Language) -> Result<Work<SynthesizeReply>> {
    Ok(Work::queued(move |context| {
        let spec = request.read()?;
        let seed = seed_or_random(request.seed);
        let synthesis = generate::synthesize(&spec, seed, &mut context.models.blocks, &mut context.budget);
        SynthesizeReply::new(synthesis, spec.engine, seed, context)
    }))
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BatchReply {
    /// With distinct fingerprints. Fewer than `count` if the deadline passed, or no more could be found.
    pub results: Vec<SynthesizeReply>,
    pub stopped: Stopped,
}

pub fn batch(request: BatchRequest, _: Language) -> Result<Work<BatchReply>> {
    Ok(Work::Queued(Box::new(Batch::new(request.read()?, request.count, request.seed)?)))
}

impl Maker for Spec {
    type Task = SynthesizeReply;
    type Reply = BatchReply;

    fn make(&mut self, seed: u64, context: &mut Context) -> Result<SynthesizeReply> {
        let synthesis = generate::synthesize(self, seed, &mut context.models.blocks, &mut context.budget);
        self.exclude.extend(synthesis.result.as_ref().map(|exercise| exercise.fingerprint));
        SynthesizeReply::new(synthesis, self.engine, seed, context)
    }

    fn reply(results: Vec<SynthesizeReply>, stopped: Stopped) -> BatchReply {
        BatchReply { results, stopped }
    }
}

//! `POST /synthesize` and `POST /synthesize/batch` for the worlds of blocks.

mod like;
mod order;
mod reply;
mod request;

use serde::Serialize;
use utoipa::ToSchema;

pub use order::{Effort, Order};
pub use reply::{Stats, SynthesizeReply};
pub use request::{BatchRequest, ConceptJson, Distinct, EngineJson, LevelJson, SynthesizeRequest, read_mark};

use super::wire::DomainJson;
use super::{Batch, Context, Handling, Maker, Result, Stopped, seed_or_random};
use crate::blocks::idea::idea;
use crate::messages::Language;

pub fn synthesize(request: SynthesizeRequest, language: Language) -> Result<Handling<SynthesizeReply>> {
    let (order, seed) = (request.read()?, seed_or_random(request.seed));
    Ok(Handling::queued(move |context| {
        let synthesis = order.make(seed, context);
        SynthesizeReply::new(synthesis, order.spec.wishes.engine, seed, language, context)
    }))
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BatchReply {
    pub domain: DomainJson,
    /// With distinct fingerprints. Fewer than `count` if the deadline passed, or no more could be found.
    pub results: Vec<SynthesizeReply>,
    pub stopped: Stopped,
}

pub fn batch(request: BatchRequest, language: Language) -> Result<Handling<BatchReply>> {
    let maker = TaskMaker { order: request.read()?, distinct: request.distinct.unwrap_or_default(), language };
    Ok(Handling::Queued(Box::new(Batch::new(maker, request.count, request.seed)?)))
}

struct TaskMaker {
    order: Order,
    distinct: Distinct,
    language: Language,
}

impl Maker for TaskMaker {
    type Task = SynthesizeReply;
    type Reply = BatchReply;

    fn make(&mut self, seed: u64, context: &mut Context) -> Result<SynthesizeReply> {
        let synthesis = self.order.make(seed, context);
        if let Ok(exercise) = &synthesis.result {
            self.order.spec.follow(exercise, self.distinct == Distinct::Answers);
            let ideas = (self.distinct == Distinct::Ideas).then(|| idea(&exercise.solution));
            self.order.spec.wishes.exclusions.marks.extend(ideas);
        }
        SynthesizeReply::new(synthesis, self.order.spec.wishes.engine, seed, self.language, context)
    }

    fn reply(results: Vec<SynthesizeReply>, stopped: Stopped) -> BatchReply {
        BatchReply { domain: results[0].domain, results, stopped }
    }
}

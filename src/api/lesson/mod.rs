//! `POST /lesson`: tasks and quizzes on one concept, in one world, from the easiest to the hardest.

mod item;
mod ramp;
mod supply;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::synthesize::{ConceptJson, LevelJson};
use super::wire::DomainJson;
use super::{
    Context, DeadlineMs, Error, Handling, LanguageTag, Progress, Result, Series, Stopped, any_case, seed_or_random,
};
use crate::blocks::idea::idea;
use crate::generate::{Level, Random};
use crate::messages::Language;
pub use item::{Draft, Item, ItemKind};
pub use supply::{Supply, Wanted};

const DEFAULT_ITEMS: usize = 10;
pub const MAX_ITEMS: usize = 50;

#[skip_serializing_none]
#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"concept": "loop"})))]
pub struct LessonRequest {
    #[serde(deserialize_with = "any_case")]
    pub concept: ConceptJson,
    /// 10 if left out.
    #[schema(minimum = 1, maximum = 50)]
    pub count: Option<usize>,
    /// If left out, a world with enough ideas for the concept.
    pub domain: Option<DomainJson>,
    /// `medium` if left out. A lesson of any level starts easier than it ends.
    #[serde(default, deserialize_with = "any_case")]
    pub level: Option<LevelJson>,
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct LessonReply {
    pub concept: ConceptJson,
    pub domain: DomainJson,
    pub seed: u64,
    /// In the order in which to do them. Fewer than `count` only if the deadline passed.
    pub items: Vec<Item>,
    pub stopped: Stopped,
}

pub fn lesson(request: LessonRequest, language: Language) -> Result<Handling<LessonReply>> {
    let (count, seed) = (request.count.unwrap_or(DEFAULT_ITEMS), seed_or_random(request.seed));
    if !(1..=MAX_ITEMS).contains(&count) {
        return Err(Error::invalid("count", format!("must be from 1 to {MAX_ITEMS}, not {count}")));
    }
    let (concept, level) = (request.concept, request.level.map(Level::from).unwrap_or_default());
    let drawn = || ramp::world(concept.into(), count, &mut Random::seed_from_u64(seed)).map(DomainJson);
    let domain = request.domain.or_else(drawn);
    let supply = Supply::new(concept, domain, seed)?;
    let domain = domain.expect("some world teaches it, or there would be no supply");
    let reply = LessonReply { concept, domain, seed, items: Vec::new(), stopped: Stopped::Deadline };
    Ok(Handling::Queued(Box::new(Lesson { reply, count, level, language, supply, drafts: Vec::new() })))
}

/// Makes one task a turn.
struct Lesson {
    reply: LessonReply,
    count: usize,
    level: Level,
    language: Language,
    supply: Supply,
    drafts: Vec<Draft>,
}

impl Series for Lesson {
    type Reply = LessonReply;

    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        if self.drafts.len() < self.count {
            let (level, wanted) =
                ramp::wishes_after(self.drafts.len(), self.count, self.reply.concept.into(), self.level);
            let made = self.supply.next(level, wanted, context);
            match Draft::new(made, self.language, context) {
                Ok(draft) => {
                    self.supply.follow(Some(idea(&draft.exercise.solution)), Some(draft.exercise.fingerprint));
                    self.drafts.push(draft);
                }
                Err(error) if self.drafts.is_empty() || context.budget.poll().is_ok() => return Err(error),
                Err(_) => {}
            }
        } else {
            ramp::sort(&mut self.drafts);
            ramp::add_quizzes(&mut self.drafts, &mut context.budget);
            if context.budget.poll().is_ok() {
                self.reply.stopped = Stopped::Done;
            }
            return Ok(Progress::Done);
        }
        Ok(if context.budget.poll().is_ok() { Progress::More } else { Progress::Done })
    }

    fn finish(mut self: Box<Self>) -> LessonReply {
        if self.reply.stopped != Stopped::Done {
            ramp::sort(&mut self.drafts);
        }
        LessonReply { items: self.drafts.into_iter().map(|draft| draft.item).collect(), ..self.reply }
    }
}

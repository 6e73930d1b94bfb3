//! `POST /practice`: the next item for one student. Their history comes with each request, so nothing is stored.

mod record;
mod rule;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::lesson::{Draft, Item, Supply, Wanted};
use super::synthesize::{ConceptJson, read_mark};
use super::tutor::QuizKind;
use super::wire::DomainJson;
use super::{DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, any_case, seed_or_random};
use crate::blocks::Program;
use crate::blocks::idea::Concept;
use crate::generate::menu::Recipe;
use crate::messages::Language;
use crate::tutor::brings_out;
use crate::tutor::quiz::Topic;
pub use record::{NewRecord, Record};

const MAX_RECORDS: usize = 2000;

#[skip_serializing_none]
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"history": []})))]
pub struct PracticeRequest {
    /// The oldest first. Empty if left out, and in a link, where each student's page keeps its own.
    #[schema(max_items = 2000)]
    pub history: Option<Vec<Record>>,
    /// If left out, each item comes from any world.
    pub domain: Option<DomainJson>,
    /// The first concept to practise. If left out, the first that the world has.
    #[serde(default, deserialize_with = "any_case")]
    pub from: Option<ConceptJson>,
    /// The last one.
    #[serde(default, deserialize_with = "any_case")]
    pub to: Option<ConceptJson>,
    /// The same seed and history give the same item.
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

/// From 0 to 1, for each concept from `from` to `to`, in their order.
#[derive(Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, f64>)]
pub struct Mastery(BTreeMap<ConceptJson, f64>);

#[derive(Serialize, ToSchema)]
pub struct PracticeReply {
    /// Null once everything is mastered.
    #[schema(required)]
    pub item: Option<Item>,
    #[schema(required)]
    pub record: Option<NewRecord>,
    pub mastery: Mastery,
}

pub fn practice(request: PracticeRequest, language: Language) -> Result<Handling<PracticeReply>> {
    let (ladder, history) = (request.ladder()?, request.history.unwrap_or_default());
    if history.len() > MAX_RECORDS {
        let detail = format!("it has {} records; send the latest {MAX_RECORDS}", history.len());
        return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("history"));
    }
    let of_concept = |&concept: &ConceptJson| (concept, rule::mastery(concept, &history));
    let mastery = Mastery(ladder.iter().map(of_concept).collect());
    let Some(step) = rule::next_step(&ladder, &history) else {
        return Ok(Handling::Done(PracticeReply { item: None, record: None, mastery }));
    };
    let seed = seed_or_random(request.seed) ^ (history.len() as u64).rotate_right(11);
    let mut supply = Supply::new(step.concept, request.domain, seed)?;
    for (index, record) in history.iter().enumerate().filter(|(_, record)| record.concept == step.concept) {
        let read = |text: &Option<String>, name| {
            text.as_ref().map(|text| read_mark(text, || format!("history[{index}].{name}"))).transpose()
        };
        supply.follow(read(&record.idea, "idea")?, read(&record.fingerprint, "fingerprint")?);
    }
    Ok(Handling::queued(move |context| {
        let aimed = step.aim.map(|aim| move |solution: &Program| brings_out(aim, solution));
        let made = supply.next(step.level, aimed.as_ref().map(|aimed| aimed as Wanted), context);
        let mut draft = Draft::new(made, language, context)?;
        if step.is_to_mend {
            draft.make_quiz(QuizKind::Debug, Topic { mistake: step.aim, block: None }, &mut context.budget);
        }
        Ok(PracticeReply {
            record: Some(NewRecord::new(&draft.item, step.level.into())),
            item: Some(draft.item),
            mastery,
        })
    }))
}

impl PracticeRequest {
    /// The concepts to master, in their order.
    pub fn ladder(&self) -> Result<Vec<ConceptJson>> {
        let (from, to) = (self.from.map(Concept::from), self.to.map(Concept::from));
        let is_taught = |concept: Concept| {
            let is_in_world = |recipe: &Recipe| self.domain.is_none_or(|domain| domain.0 == recipe.domain);
            Recipe::for_concept(concept).any(is_in_world)
        };
        let is_asked = |concept: Concept| from.is_none_or(|from| from <= concept) && to.is_none_or(|to| concept <= to);
        let ladder: Vec<ConceptJson> = Concept::ALL
            .into_iter()
            .filter(|&concept| is_asked(concept) && is_taught(concept))
            .map(Into::into)
            .collect();
        if ladder.is_empty() {
            let detail =
                "no concept is left between `from` and `to`; GET /catalog lists them in order, with their domains";
            return Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field("to"));
        }
        Ok(ladder)
    }
}

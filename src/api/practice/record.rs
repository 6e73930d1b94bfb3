//! What a platform keeps of each item that a student has had.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::any_case;
use crate::api::lesson::{Item, ItemKind};
use crate::api::synthesize::{ConceptJson, LevelJson};
use crate::api::tutor::MisconceptionName;

/// Add `outcome` and, if there was one, `misconception`, and append it to `history`.
#[derive(Serialize, ToSchema)]
pub struct NewRecord {
    concept: ConceptJson,
    level: LevelJson,
    kind: ItemKind,
    idea: String,
    fingerprint: String,
}

impl NewRecord {
    pub(super) fn new(Item { kind, made, .. }: &Item, level: LevelJson) -> Self {
        Self {
            concept: made.concept,
            level,
            kind: *kind,
            idea: made.idea.clone(),
            fingerprint: made.fingerprint.clone(),
        }
    }
}

/// A reply's `record`, and how the student did. Fields of your own are passed over.
#[derive(Deserialize, Serialize, ToSchema)]
#[schema(as = PracticeRecord)]
pub struct Record {
    #[serde(deserialize_with = "any_case")]
    pub(super) concept: ConceptJson,
    #[serde(deserialize_with = "any_case")]
    pub(super) outcome: Outcome,
    /// As `/hint` names it.
    #[serde(default, deserialize_with = "any_case")]
    pub(super) misconception: Option<MisconceptionName>,
    #[serde(default, deserialize_with = "any_case")]
    pub(super) kind: Option<ItemKind>,
    pub(super) idea: Option<String>,
    pub(super) fingerprint: Option<String>,
}

/// `helped`: solved with a hint or a simpler task, or not at the first choice.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = PracticeOutcome)]
pub(super) enum Outcome {
    Solved,
    Helped,
    Failed,
}

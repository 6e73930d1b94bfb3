//! One thing for a student to do, in a lesson or in practice.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::synthesize::SynthesizeReply;
use crate::api::tutor::{QuizKind, QuizReply};
use crate::api::{Context, Result};
use crate::budget::Budget;
use crate::generate::{Engine, Exercise, Synthesis};
use crate::messages::Language;
use crate::tutor::Misconception;

/// `write` a program for the task, or answer a quiz of this kind about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    Write,
    Debug,
    Fill,
    Order,
    Predict,
}

#[derive(Serialize, ToSchema)]
pub struct Item {
    pub kind: ItemKind,
    pub made: SynthesizeReply,
    /// For any kind but `write`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub quiz: Option<QuizReply>,
}

/// A task that is to be written, unless it is made into a quiz.
pub struct Draft {
    pub exercise: Exercise,
    pub item: Item,
    language: Language,
}

impl Draft {
    pub fn new((synthesis, seed): (Synthesis, u64), language: Language, context: &mut Context) -> Result<Self> {
        let exercise = synthesis.result.clone();
        let made = SynthesizeReply::new(synthesis, Engine::default(), seed, language, context)?;
        let item = Item { kind: ItemKind::Write, made, quiz: None };
        Ok(Self { exercise: exercise.expect("it has a reply"), item, language })
    }

    /// False if the task is too small for this kind.
    pub fn make_quiz(&mut self, kind: QuizKind, aim: Option<Misconception>, budget: &mut Budget) -> bool {
        let Item { made, quiz, .. } = &mut self.item;
        let task = self.exercise.task.changed(|setup| setup.statement.clone_from(&made.task.statement));
        let task = task.expect("a statement of ours is short");
        *quiz = QuizReply::new(kind, &task, &self.exercise.solution, aim, made.seed, self.language, budget);
        if quiz.is_none() {
            return false;
        }
        self.item.kind = match kind {
            QuizKind::Debug => ItemKind::Debug,
            QuizKind::Fill => ItemKind::Fill,
            QuizKind::Order => ItemKind::Order,
            QuizKind::Predict => ItemKind::Predict,
        };
        true
    }
}

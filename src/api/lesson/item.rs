//! One thing for a student to do, in a lesson or in practice.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::synthesize::SynthesizeReply;
use crate::api::tutor::{QuizKind, QuizReply};
use crate::api::{Context, Result};
use crate::blocks::Menus;
use crate::budget::Budget;
use crate::generate::{Engine, Exercise, Synthesis};
use crate::messages::{Language, Message};
use crate::tutor::quiz::Topic;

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
    pub fn new((mut synthesis, seed): (Synthesis, u64), language: Language, context: &mut Context) -> Result<Self> {
        synthesis.result = synthesis.result.map(with_turns_told);
        let exercise = synthesis.result.clone().map(|exercise| exercise.named_in(language));
        let made = SynthesizeReply::new(synthesis, Engine::default(), seed, language, context)?;
        let mut exercise = exercise.expect("it has a reply");
        // A quiz shows its functions, so its statement must not ask for one.
        let job = Exercise { solution: exercise.solution.without_functions(), ..exercise.clone() };
        let task = exercise.task.changed(|setup| setup.statement = Some(language.say(&job.statement())));
        exercise.task = task.expect("a statement of ours is short");
        Ok(Self { exercise, item: Item { kind: ItemKind::Write, made, quiz: None }, language })
    }

    /// False if the task is too small for this kind.
    pub fn make_quiz(&mut self, kind: QuizKind, topic: Topic, budget: &mut Budget) -> bool {
        let Exercise { task, solution, .. } = &self.exercise;
        self.item.ask(QuizReply::new(kind, task, solution, topic, self.item.made.seed, self.language, budget))
    }

    pub fn make_example(&mut self, budget: &mut Budget) -> bool {
        let Exercise { task, solution, .. } = &self.exercise;
        self.item.ask(QuizReply::worked_example(task, solution, self.item.made.seed, self.language, budget))
    }
}

/// An item is about its concept, so a child need not know the geometry of its figure.
fn with_turns_told(exercise: Exercise) -> Exercise {
    let angles = Menus::of(&exercise.solution).angles.unwrap_or_default();
    let Some((last, others)) = angles.split_last() else { return exercise };
    let turns = Message::new("figure-turns").with("count", angles.len()).with("last", last.to_string());
    let wording = exercise.wording.map(|wording| wording.framed(turns.with("others", others.iter().join(", "))));
    Exercise { wording, ..exercise }
}

impl Item {
    /// Says whether there is a quiz.
    fn ask(&mut self, quiz: Option<QuizReply>) -> bool {
        self.kind = match quiz.as_ref().map(|quiz| quiz.kind) {
            None => ItemKind::Write,
            Some(QuizKind::Debug) => ItemKind::Debug,
            Some(QuizKind::Fill) => ItemKind::Fill,
            Some(QuizKind::Order) => ItemKind::Order,
            Some(QuizKind::Predict) => ItemKind::Predict,
        };
        self.quiz = quiz;
        self.quiz.is_some()
    }
}

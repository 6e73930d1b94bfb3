//! `POST /quiz`.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::{MisconceptionName, check_solution, read_solution};
use crate::api::wire::{Code, DomainJson, FigureJson, MessageJson, TaskJson};
use crate::api::{DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, Stopped, any_case, seed_or_random};
use crate::blocks::turtle::Figure;
use crate::blocks::{Grid, Program, Task};
use crate::budget::Budget;
use crate::messages::{Arg, Language, Message};
use crate::tutor::quiz::{Choice, Fill, Predict, QuizMaker, Topic};
use crate::tutor::{diagnose, passes};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QuizRequest {
    pub task: TaskJson,
    #[serde(deserialize_with = "any_case")]
    pub kind: QuizKind,
    /// Searched for if left out.
    pub solution: Option<Code>,
    /// A student's program, whose mistake the quiz is then about.
    pub attempt: Option<Code>,
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum QuizKind {
    Debug,
    Fill,
    Order,
    Predict,
}

#[derive(Serialize, ToSchema)]
pub struct QuizReply {
    pub domain: DomainJson,
    pub kind: QuizKind,
    /// With the task it gives the key away, so keep it from the student.
    pub seed: u64,
    pub question: QuizQuestion,
    pub key: QuizKey,
}

/// It can go to a student's browser as it is.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct QuizQuestion {
    /// Its `starter` is the program to mend (`debug`) or the pieces (`order`). For `predict` it has one grid.
    pub task: TaskJson,
    /// The same as `message`.
    pub text: String,
    #[serde(flatten)]
    pub message: MessageJson,
    /// `fill`: the program, with one `___`. `predict`: the program to follow.
    pub code: Option<String>,
    /// `fill`: four texts. `predict`: four endings.
    pub choices: Option<Vec<QuizChoice>>,
    /// `predict`, for the turtle: the drawing that each choice stands for.
    pub drawings: Option<Vec<FigureJson>>,
    /// `order`: the solution's blocks, each with nothing in it.
    pub pieces: Option<Vec<String>>,
}

/// An ending's `message_args` has `outcome`, `row`, `col` and `facing`, as `/run` would give them.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum QuizChoice {
    Code(String),
    Ending(MessageJson),
}

/// It must not go to the student before they answer.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct QuizKey {
    /// `debug` and `order`: a right answer. `/run` grades any other.
    pub code: Option<String>,
    /// `debug`: the bug.
    pub misconception: Option<MisconceptionName>,
    /// `fill` and `predict`: the index of the right choice.
    pub answer: Option<usize>,
    /// `fill` and `predict`: what to tell a student who picks each choice.
    pub why: Option<Vec<MessageJson>>,
}

pub fn quiz(request: QuizRequest, language: Language) -> Result<Handling<QuizReply>> {
    let mut task = request.task.read()?;
    let attempt =
        request.attempt.map(|code| code.read_for(&task, "attempt")).transpose()?.map(|written| written.program);
    let solution = read_solution(request.solution, &task)?;
    let (kind, seed) = (request.kind, seed_or_random(request.seed));
    Ok(Handling::queued(move |context| {
        let budget = &mut context.budget;
        let mut solutions = check_solution(&mut task, solution, budget)?;
        let solution = solutions.model(&task, budget)?.clone();
        let mistaken = attempt.filter(|attempt| !passes(&task, attempt));
        let diagnosis = mistaken.map(|attempt| diagnose(&task, &attempt, &mut solutions, budget)).transpose()?;
        let topic = Topic { mistake: diagnosis.map(|diagnosis| diagnosis.misconception), block: None };
        QuizReply::new(kind, &task, &solution, topic, seed, language, budget)
            .ok_or_else(|| no_quiz(budget.poll().is_err()))
    }))
}

impl QuizReply {
    /// For a solution that passes.
    pub fn new(
        kind: QuizKind,
        task: &Task,
        solution: &Program,
        topic: Topic,
        seed: u64,
        language: Language,
        budget: &mut Budget,
    ) -> Option<Self> {
        let maker = QuizMaker::new(task, solution, topic, seed, budget);
        let (question, key) = Setting { task, solution, language }.make(kind, maker)?;
        Some(Self { domain: task.domain.into(), kind, seed, question, key })
    }

    /// A prediction of a program that works.
    pub fn worked_example(
        task: &Task,
        solution: &Program,
        seed: u64,
        language: Language,
        budget: &mut Budget,
    ) -> Option<Self> {
        let (setting, maker) =
            (Setting { task, solution, language }, QuizMaker::new(task, solution, Topic::default(), seed, budget));
        let (question, key) = match task.figure {
            Some(_) => setting.drawn_prediction("quiz-example-drawing", maker.worked_drawing()?),
            None => setting.prediction(maker.worked_example()?),
        };
        Some(Self { domain: task.domain.into(), kind: QuizKind::Predict, seed, question, key })
    }
}

struct Setting<'a> {
    task: &'a Task,
    solution: &'a Program,
    language: Language,
}

impl Setting<'_> {
    fn make(&self, kind: QuizKind, maker: QuizMaker) -> Option<(QuizQuestion, QuizKey)> {
        let with_code = || QuizKey { code: Some(self.solution.to_string()), ..QuizKey::default() };
        let grids = &self.task.grids;
        Some(match kind {
            QuizKind::Debug => {
                let bug = maker.debug()?;
                let key = QuizKey { misconception: Some(bug.misconception.into()), ..with_code() };
                (self.question("quiz-debug", grids, Some(bug.program)), key)
            }
            QuizKind::Order => {
                let shuffled = maker.order()?;
                let pieces = Some(shuffled.0.iter().map(|piece| Program(vec![piece.clone()]).one_line()).collect());
                (QuizQuestion { pieces, ..self.question("quiz-order", grids, Some(shuffled)) }, with_code())
            }
            QuizKind::Fill => {
                let Fill { code, choices } = maker.fill()?;
                self.with_choices(self.question("quiz-fill", grids, None), code, choices, QuizChoice::Code)
            }
            QuizKind::Predict if self.task.figure.is_some() => {
                self.drawn_prediction("quiz-predict-drawing", maker.predict_drawing()?)
            }
            QuizKind::Predict => self.prediction(maker.predict()?),
        })
    }

    fn prediction(&self, Predict { program, grid, choices }: Predict) -> (QuizQuestion, QuizKey) {
        let ending = |words| QuizChoice::Ending(MessageJson::new(&words, self.language));
        let question = self.question("quiz-predict", &self.task.grids[grid..=grid], None);
        self.with_choices(question, program.to_string(), choices, ending)
    }

    fn drawn_prediction(
        &self,
        id: &'static str,
        (program, choices): (Program, Vec<Choice<Figure>>),
    ) -> (QuizQuestion, QuizKey) {
        let drawings = Some(choices.iter().map(|choice| FigureJson::from(&choice.value)).collect());
        let numbered = choices.into_iter().enumerate().map(|(value, Choice { is_right, why, .. })| Choice {
            value,
            is_right,
            why,
        });
        let name = |index| {
            let words = Message::new("quiz-drawing").with("drawing", Arg::Index(index));
            QuizChoice::Ending(MessageJson::new(&words, self.language))
        };
        let question = QuizQuestion { drawings, ..self.question(id, &[], None) };
        self.with_choices(question, program.to_string(), numbered.collect(), name)
    }

    fn question(&self, id: &'static str, grids: &[Grid], starter: Option<Program>) -> QuizQuestion {
        // The statement may speak of the other grids.
        let statement = self.task.statement.clone().filter(|_| grids.len() == self.task.grids.len());
        let task = self
            .task
            .changed(|setup| (setup.grids, setup.statement, setup.starter) = (grids.to_vec(), statement, starter));
        let task = TaskJson::from(&task.expect("they are some of the task's own grids"));
        let message = MessageJson::new(&Message::new(id), self.language);
        QuizQuestion {
            task,
            text: message.message.clone(),
            message,
            code: None,
            choices: None,
            drawings: None,
            pieces: None,
        }
    }

    fn with_choices<T>(
        &self,
        question: QuizQuestion,
        code: String,
        choices: Vec<Choice<T>>,
        show: impl Fn(T) -> QuizChoice,
    ) -> (QuizQuestion, QuizKey) {
        let answer = choices.iter().position(|choice| choice.is_right);
        let why = Some(choices.iter().map(|choice| MessageJson::new(&choice.why, self.language)).collect());
        let choices = Some(choices.into_iter().map(|choice| show(choice.value)).collect());
        (QuizQuestion { code: Some(code), choices, ..question }, QuizKey { answer, why, ..QuizKey::default() })
    }
}

fn no_quiz(is_late: bool) -> Error {
    let (detail, stopped) = match is_late {
        true => ("the deadline passed before a quiz was made; set a later deadline_ms", Stopped::Deadline),
        false => ("this task is too small for a quiz of this kind; try another `kind`", Stopped::Exhausted),
    };
    Error::new(ErrorCode::NoTaskFound, detail).stopped(stopped)
}

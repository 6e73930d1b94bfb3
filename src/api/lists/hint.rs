//! `POST /hint` and `POST /quiz` for lists.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::run::{runner, ungraded};
use super::solve::search;
use super::tutor::{already_solved, checked_solution, solution_of};
use super::wire::{Inputs, ListCode, ListDomain, ListExample, ListTask, ListValue, read_further};
use crate::api::wire::MessageJson;
use crate::api::{
    Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, Stopped, any_case, seed_or_random,
};
use crate::lists::grade::{Attempt, Ungraded, named_inputs};
use crate::lists::hint::{Reference, diagnose};
use crate::lists::program::Expr;
use crate::lists::python::to_loop;
use crate::lists::quiz;
use crate::lists::slips::Slip;
use crate::lists::task::Task;
use crate::messages::{Language, Message};

/// A hint can do without a solution, so it looks for one for only about 0.3 s.
const SEARCH_WORK: u64 = 30_000_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListHintRequest {
    pub task: ListTask,
    /// The student's program: any Python function.
    pub attempt: ListCode,
    /// With it, `inputs` are made as small as can be. Without it, they are those of an example.
    pub solution: Option<ListCode>,
    /// `inputs` are theirs only where the attempt passes the task's own examples, and there is no `solution`.
    pub hidden_examples: Option<Vec<ListExample>>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ListHintReply {
    pub domain: ListDomain,
    pub misconception: Slip,
    /// The attempt goes wrong on these.
    #[schema(value_type = BTreeMap<String, ListValue>)]
    pub inputs: Inputs,
    pub expected: ListValue,
    /// Where Python stops on them, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A question to think about, the inputs to try, and what to change.
    #[schema(min_items = 3, max_items = 3)]
    pub hints: Vec<MessageJson>,
}

pub fn hint(request: ListHintRequest, language: Language) -> Result<Handling<ListHintReply>> {
    let task = request.task.read()?;
    let attempt = request.attempt.read_attempt(&task, "attempt")?;
    let given = request.solution.map(|code| code.read(&task, "solution")).transpose()?;
    let hidden = read_further(&request.hidden_examples.unwrap_or_default(), &task, "hidden_examples")?;
    Ok(Handling::queued(move |context| {
        let refusal = |cause| ungraded(cause, &task, "attempt", language);
        let given = given.map(|solution| checked_solution(&task, solution, context)).transpose()?;
        let fails_shown = runner(&task, context).grade(&attempt).map_err(refusal)?.first_failure.is_some();
        let examples = [task.examples(), if fails_shown { &[] } else { &hidden }].concat();
        let guess = if given.is_none() { search(&task, SEARCH_WORK, context).programs } else { Vec::new() };
        let guess = guess.iter().find(|program| hidden.iter().all(|example| example.passes(program)));
        let reference =
            given.as_ref().map(Reference::Solution).or(guess.map(Reference::Guess)).unwrap_or(Reference::None);
        let diagnosis = diagnose(&attempt, &examples, reference, &mut runner(&task, context)).map_err(refusal)?;
        let diagnosis = diagnosis.ok_or_else(already_solved)?;
        Ok(ListHintReply {
            domain: ListDomain::Lists,
            misconception: diagnosis.slip,
            inputs: Inputs::new(task.names(), &diagnosis.example.inputs),
            expected: (&diagnosis.example.output).into(),
            line: diagnosis.run.result.as_ref().err().and_then(|crash| crash.line),
            hints: diagnosis.hints(&task).iter().map(|hint| MessageJson::new(hint, language)).collect(),
        })
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuizRequest {
    pub task: ListTask,
    #[serde(deserialize_with = "any_case")]
    pub kind: ListQuizKind,
    /// Searched for if left out.
    pub solution: Option<ListCode>,
    /// A student's program. A `debug` quiz then has its slip, if it can.
    pub attempt: Option<ListCode>,
    pub seed: Option<u64>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ListQuizKind {
    Debug,
    Predict,
}

#[derive(Serialize, ToSchema)]
pub struct ListQuizReply {
    pub domain: ListDomain,
    pub kind: ListQuizKind,
    /// With the task it gives the key away, so keep it from the student.
    pub seed: u64,
    pub question: ListQuizQuestion,
    pub key: ListQuizKey,
}

/// It can go to a student's browser as it is.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ListQuizQuestion {
    /// `debug`: its `starter` is the program to mend. `predict`: it has no statement, which would tell the answer.
    pub task: ListTask,
    /// The same as `message`.
    pub text: String,
    #[serde(flatten)]
    pub message: MessageJson,
    /// `predict`: the Python to follow, on these `inputs`.
    pub code: Option<String>,
    #[schema(value_type = Option<BTreeMap<String, ListValue>>)]
    pub inputs: Option<Inputs>,
    /// `predict`: up to four results, as Python writes them.
    pub choices: Option<Vec<String>>,
}

/// It must not go to the student before they answer.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct ListQuizKey {
    /// `debug`: a right answer, in Python. `/run` grades any other.
    pub code: Option<String>,
    /// `debug`: the bug.
    pub misconception: Option<Slip>,
    /// `predict`: the index of the right choice.
    pub answer: Option<usize>,
    /// `predict`: what to tell a student who picks each choice.
    pub why: Option<Vec<MessageJson>>,
}

pub fn quiz(request: ListQuizRequest, language: Language) -> Result<Handling<ListQuizReply>> {
    let task = request.task.read()?;
    let attempt = request.attempt.map(|code| code.read_attempt(&task, "attempt")).transpose()?;
    let given = request.solution.map(|code| code.read(&task, "solution")).transpose()?;
    let (kind, seed) = (request.kind, seed_or_random(request.seed));
    Ok(Handling::queued(move |context| {
        let solution = solution_of(&task, given, context)?;
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut maker = QuizMaker { task: &task, as_sent: request.task, solution: &solution, language, rng };
        let made = match kind {
            ListQuizKind::Debug => maker.debug(attempt.as_ref(), context),
            ListQuizKind::Predict => maker.predict(context),
        };
        let (question, key) = made.map_err(|cause| ungraded(cause, &task, "attempt", language))?.ok_or_else(|| {
            let detail = "this task is too small for a quiz of this kind; try another `kind`";
            Error::new(ErrorCode::NoTaskFound, detail).stopped(Stopped::Exhausted)
        })?;
        Ok(ListQuizReply { domain: ListDomain::Lists, kind, seed, question, key })
    }))
}

struct QuizMaker<'a> {
    task: &'a Task,
    as_sent: ListTask,
    solution: &'a Expr,
    language: Language,
    rng: Xoshiro256PlusPlus,
}

type Made = std::result::Result<Option<(ListQuizQuestion, ListQuizKey)>, Ungraded>;

impl QuizMaker<'_> {
    fn debug(&mut self, attempt: Option<&Attempt>, context: &mut Context) -> Made {
        let (runner, reference) = (&mut runner(self.task, context), Reference::Solution(self.solution));
        let diagnosis =
            attempt.map(|attempt| diagnose(attempt, self.task.examples(), reference, runner)).transpose()?;
        let bug = quiz::debug(self.solution, diagnosis.flatten().map(|found| found.slip), &mut self.rng, runner)?;
        Ok(bug.map(|bug| {
            let task = ListTask { starter: Some(bug.python), ..self.as_sent.clone() };
            let code = Some(to_loop(self.solution, self.task.names()));
            let key = ListQuizKey { code, misconception: Some(bug.slip), ..ListQuizKey::default() };
            (self.question(task, &Message::new("lists-quiz-debug")), key)
        }))
    }

    fn predict(&mut self, context: &mut Context) -> Made {
        let prediction = quiz::predict(self.task, self.solution, &mut self.rng, &mut context.budget);
        Ok(prediction?.map(|quiz::Prediction { inputs, choices }| {
            let words = Message::new("lists-quiz-predict").with("inputs", named_inputs(self.task, &inputs));
            let why = |slip: Option<Slip>| match slip {
                Some(slip) => Message::new("lists-quiz-wrong").with("slip", slip.message("if")),
                None => Message::new("lists-quiz-right"),
            };
            let key = ListQuizKey {
                answer: choices.iter().position(|(_, slip)| slip.is_none()),
                why: Some(choices.iter().map(|(_, slip)| MessageJson::new(&why(*slip), self.language)).collect()),
                ..ListQuizKey::default()
            };
            let question = ListQuizQuestion {
                code: Some(to_loop(self.solution, self.task.names())),
                inputs: Some(Inputs::new(self.task.names(), &inputs)),
                choices: Some(choices.iter().map(|(value, _)| value.to_string()).collect()),
                ..self.question(ListTask { statement: None, ..self.as_sent.clone() }, &words)
            };
            (question, key)
        }))
    }

    fn question(&self, task: ListTask, words: &Message) -> ListQuizQuestion {
        let message = MessageJson::new(words, self.language);
        let task = ListTask { parameters: Some(self.task.names().to_vec()), ..task };
        ListQuizQuestion { task, text: message.message.clone(), message, code: None, inputs: None, choices: None }
    }
}

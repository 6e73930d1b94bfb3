//! A task or a quiz in a link: as a teacher sends it, as the link keeps it, and as a student gets it.
//!
//! A task is kept as it was sent, not as this version would write it, so that its grant outlives versions.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::grant::{Expiry, Grant, Secrets, Terms};
use super::keyring::Keyring;
use super::receipt::{Choices, Place, SealedKey};
use super::scope::has_passed;
use super::shapes::{AnyQuestion, AnyTask, Made, SentQuiz};
use crate::api::endpoint::to_json;
use crate::api::lesson::ItemKind;
use crate::api::{Caller, Context, Error, ErrorCode, Result, any_case, endpoint};

/// In characters. A grant travels in a header, and nginx takes none over 8 KiB unless it is told to.
const LONGEST_TERMS: usize = 6000;

/// An item of a lesson. Fields that a link has no use for are passed over.
#[derive(Deserialize, ToSchema)]
pub(super) struct LinkItem {
    #[serde(deserialize_with = "any_case")]
    pub kind: ItemKind,
    #[schema(value_type = Made)]
    pub made: Value,
    /// For any kind but `write`.
    #[schema(value_type = Option<SentQuiz>)]
    pub quiz: Option<Value>,
}

#[skip_serializing_none]
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct KeptItem {
    kind: ItemKind,
    task: Value,
    secrets: Secrets,
    /// Without its task.
    question: Option<Map<String, Value>>,
    choices: Option<Choices>,
}

#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(super) struct StudentItem {
    kind: ItemKind,
    /// For a quiz, that of its question.
    #[schema(value_type = AnyTask)]
    task: Value,
    /// For the calls on this task, as `Authorization: Grant GRANT`.
    pub grant: String,
    #[schema(value_type = Option<AnyQuestion>)]
    question: Option<Map<String, Value>>,
    /// For a quiz with choices, which `/link/answer` grades.
    sealed_key: Option<String>,
}

impl KeptItem {
    pub fn new(LinkItem { kind, mut made, quiz }: LinkItem) -> Result<Self> {
        let missing = |field: &str| Error::new(ErrorCode::MissingField, "it is required; add it").in_field(field);
        let secrets = Secrets::of(&made);
        if kind == ItemKind::Write {
            let task = made.get_mut("task").ok_or_else(|| missing("made.task"))?.take();
            return Ok(Self { kind, task, secrets, question: None, choices: None });
        }
        let quiz = quiz.ok_or_else(|| missing("quiz"))?;
        let mut question = quiz["question"].as_object().ok_or_else(|| missing("quiz.question"))?.clone();
        let task = question.shift_remove("task").ok_or_else(|| missing("quiz.question.task"))?;
        if matches!(kind, ItemKind::Debug | ItemKind::Order) {
            return Ok(Self { kind, task, secrets, question: Some(question), choices: None });
        }
        let count = question.get("choices").and_then(Value::as_array).map(Vec::len);
        let fits = |key: &Choices| Some(key.why.len()) == count && key.answer < key.why.len();
        let choices = Choices::deserialize(&quiz["key"]).ok().filter(fits).ok_or_else(|| {
            Error::invalid(
                "quiz.key",
                "it needs an `answer`, and a `why` for each choice; send the whole reply of /quiz",
            )
        })?;
        Ok(Self { kind, task, secrets: Secrets::default(), question: Some(question), choices: Some(choices) })
    }

    /// Reads it as a student's call for a hint would be read, in whatever domain.
    pub fn check(&self, keyring: Keyring) -> Result<()> {
        let is_lists = self.task["domain"].as_str().is_some_and(|domain| domain.eq_ignore_ascii_case("lists"));
        endpoint("/hint")
            .accept(&to_json(&self.request("attempt", json!(if is_lists { "0" } else { "" }))), Caller::default())?;
        if keyring.seal(&Terms { hints: 0, secrets: self.secrets.clone(), place: None }).len() > LONGEST_TERMS {
            let detail = "there is more than a link can seal; hide fewer grids or examples";
            let field = if is_lists { "hidden_examples" } else { "hidden_grids" };
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(field));
        }
        Ok(())
    }

    pub fn has_solution(&self) -> bool {
        self.secrets.0.contains_key("solution")
    }

    /// A teacher should hear of a wrong solution now, and not from a class that gets no hints.
    pub fn check_solution(&self, context: &mut Context) -> Result<()> {
        let Some(solution) = self.secrets.0.get("solution") else { return Ok(()) };
        let mut request = self.request("code", solution.clone());
        request.remove("solution");
        let run =
            endpoint("/run").accept(&to_json(&request), Caller::default()).and_then(|call| call.complete(context));
        if has_passed(&run.map_err(|error| error.in_field("solution"))?) {
            return Ok(());
        }
        let detail = "it does not pass; correct it, or leave it out. POST /run shows where it fails";
        Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field("solution"))
    }

    fn request(&self, name: &str, program: Value) -> Map<String, Value> {
        let mut request = self.secrets.0.clone();
        request.extend([("task".to_owned(), self.task.clone()), (name.to_owned(), program)]);
        request
    }

    pub fn hand_out(self, keyring: Keyring, expiry: Expiry, hints: usize, place: Place) -> StudentItem {
        let Self { kind, task, secrets, mut question, choices } = self;
        // A choice is not earned by running its program, and a hint would give it away.
        let terms = match choices {
            Some(_) => Terms { hints: 0, secrets, place: None },
            None => Terms { hints, secrets, place: Some(place.clone()) },
        };
        question.iter_mut().for_each(|question| _ = question.insert("task".to_owned(), task.clone()));
        let grant = Grant::new(keyring, expiry, &task, &terms).to_string();
        let sealed_key = choices.map(|choices| keyring.seal(&SealedKey { choices, place, expiry }));
        StudentItem { kind, task, grant, question, sealed_key }
    }
}

//! The receipt for a pass, `POST /link/answer`, which earns one with a choice, and `POST /link/receipt`, which checks one.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::grant::{Expiry, damaged, now};
use super::keyring::Sealed;
use crate::api::wire::MessageJson;
use crate::api::{Caller, Error, Handling, Result};

/// One student's item of one link.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
pub(super) struct Place {
    /// The link's `id`.
    pub link: String,
    /// From 0. In practice, the length of the history that the student's page sent.
    pub item: usize,
    /// How many the link has. Null for practice.
    #[schema(required)]
    pub items: Option<usize>,
    /// As the student's page named itself when it opened the link.
    #[schema(required)]
    pub student: Option<String>,
}

/// The service graded this as a pass.
#[derive(Deserialize, Serialize, ToSchema)]
pub struct Receipt {
    #[serde(flatten)]
    place: Place,
    /// The program, as it was sent. Null for a quiz with choices.
    #[schema(required)]
    code: Option<Value>,
    /// In seconds since 1970.
    passed_at: u64,
}

impl Sealed for Receipt {
    const KIND: &str = "receipt";
}

impl Receipt {
    pub(super) fn new(place: Place, code: Option<Value>) -> Self {
        Self { place, code, passed_at: now() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReceiptRequest {
    /// From the message of the student's page.
    receipt: String,
}

pub fn receipt(request: ReceiptRequest, caller: Caller) -> Result<Handling<Receipt>> {
    let detail = "this service did not sign it, or its secret is no longer listed; do not count the pass";
    let (receipt, _) = caller.keyring.unseal(&request.receipt).ok_or_else(|| Error::invalid("receipt", detail))?;
    Ok(Handling::Done(receipt))
}

/// The key of a quiz with choices.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Choices {
    pub answer: usize,
    pub why: Vec<Value>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct SealedKey {
    pub choices: Choices,
    pub place: Place,
    pub expiry: Expiry,
}

impl Sealed for SealedKey {
    const KIND: &str = "key";
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerRequest {
    /// That of an item of `/link/open`.
    sealed_key: String,
    /// From 0.
    choice: usize,
}

#[derive(Serialize, ToSchema)]
pub struct AnswerReply {
    passed: bool,
    /// What to tell a student who picks this choice.
    #[schema(value_type = MessageJson)]
    why: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    receipt: Option<String>,
}

pub fn answer(request: AnswerRequest, caller: Caller) -> Result<Handling<AnswerReply>> {
    let (SealedKey { choices, place, expiry }, keyring) =
        caller.keyring.unseal(&request.sealed_key).ok_or_else(damaged)?;
    expiry.check()?;
    let no_such_choice = || Error::invalid("choice", format!("there are {} choices; count from 0", choices.why.len()));
    let why = choices.why.get(request.choice).ok_or_else(no_such_choice)?.clone();
    let passed = request.choice == choices.answer;
    Ok(Handling::Done(AnswerReply { passed, why, receipt: passed.then(|| keyring.seal(&Receipt::new(place, None))) }))
}

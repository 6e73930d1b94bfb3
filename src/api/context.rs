//! What an endpoint that searches is given, and the fields that all such endpoints share.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::budget::Budget;
use crate::messages::Language;
use crate::models::Models;

pub struct Context<'a> {
    pub models: &'a mut Models,
    /// Ends at the request's deadline, or when its client leaves.
    pub budget: Budget,
    pub figures: Figures,
    /// When the request arrived, before any queueing.
    pub arrived: Instant,
}

impl<'a> Context<'a> {
    /// For a request that arrives now.
    pub fn new(models: &'a mut Models, budget: Budget) -> Self {
        Self { models, budget, figures: Figures::default(), arrived: Instant::now() }
    }

    /// To the microsecond, queueing included.
    pub fn elapsed_ms(&self) -> f64 {
        self.arrived.elapsed().as_micros() as f64 / 1000.0
    }
}

/// What an endpoint reports for the metrics, whether or not it succeeds.
#[derive(Debug, Default)]
pub struct Figures {
    pub code_rollouts: u64,
    pub puzzle_rollouts: u64,
    /// The status of each proof in the reply: `proved`, `refuted` or `partial`.
    pub proofs: Vec<&'static str>,
    /// The score of each task that was made.
    pub scores: Vec<f64>,
}

/// The `deadline_ms` of a request. The frame turns it into the context's budget, so an endpoint only declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "u64")]
pub struct DeadlineMs(u64);

impl DeadlineMs {
    pub const MAX: u64 = 30_000;

    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0)
    }
}

impl Default for DeadlineMs {
    fn default() -> Self {
        Self(2000)
    }
}

impl TryFrom<u64> for DeadlineMs {
    type Error = String;

    fn try_from(milliseconds: u64) -> Result<Self, String> {
        match milliseconds {
            1..=Self::MAX => Ok(Self(milliseconds)),
            _ => Err(format!("`deadline_ms` is {milliseconds}; give 1 to {}", Self::MAX)),
        }
    }
}

impl PartialSchema for DeadlineMs {
    fn schema() -> RefOr<Schema> {
        let description = format!("Milliseconds allowed, queueing included. {} if left out.", Self::default().0);
        let integer = ObjectBuilder::new().schema_type(Type::Integer);
        integer.minimum(Some(1)).maximum(Some(Self::MAX)).description(Some(description)).into()
    }
}

impl ToSchema for DeadlineMs {}

/// The `language` of a request. The frame hands it to the endpoint's function, so an endpoint only declares it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "&str")]
pub struct LanguageTag(pub Language);

impl TryFrom<String> for LanguageTag {
    type Error = String;

    fn try_from(tag: String) -> Result<Self, String> {
        let known = || itertools::join(Language::all().map(Language::tag), ", ");
        Language::find(&tag).map(Self).ok_or_else(|| format!("there is no language `{tag}`; use one of {}", known()))
    }
}

impl From<LanguageTag> for &str {
    fn from(tag: LanguageTag) -> Self {
        tag.0.tag()
    }
}

impl PartialSchema for LanguageTag {
    fn schema() -> RefOr<Schema> {
        let description = "The language of messages, statements and pictures. `Accept-Language` picks it if left out.";
        ObjectBuilder::new().schema_type(Type::String).description(Some(description)).examples(["es"]).into()
    }
}

impl ToSchema for LanguageTag {}

/// A drawn seed is below 2^53, so that it survives a round trip through JavaScript.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| rand::random::<u64>() >> 11)
}

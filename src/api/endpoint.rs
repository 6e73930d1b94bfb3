//! Wraps plain functions as endpoints: JSON in, JSON out, a choice by domain, and their schemas.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::link::Keyring;
use super::openapi::TypeSchema;
use super::{
    Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, MAX_BODY_BYTES, Progress, Result, Series, Stopped,
    parse,
};
use crate::blocks::Domain;
use crate::budget::Budget;
use crate::budget::meter::{self, CutOff};
use crate::messages::Language;
use crate::models::Models;

/// What a request may spend on running programs before it must wait for a worker: about 3 ms.
const UNITS_WITHOUT_QUEUEING: u64 = 300_000;

pub struct Endpoint {
    pub path: &'static str,
    pub summary: &'static str,
    blocks: Handler,
    lists: Option<Handler>,
    always_searches: bool,
    /// For a request with no `deadline_ms`.
    time_allowed: Duration,
}

/// What a request's headers say of whoever sent it.
#[derive(Clone, Copy, Default)]
pub struct Caller {
    /// Holds unless the request names one.
    pub language: Language,
    pub keyring: Keyring,
}

/// A request that has been read.
pub enum Call {
    /// The reply, as JSON.
    Answered(Vec<u8>),
    /// Work for a worker.
    Search { series: Box<dyn JsonSeries>, needs: Needs },
}

impl Call {
    /// Does the rest on this thread, for callers that have no queue.
    pub fn complete(self, context: &mut Context) -> Result<Vec<u8>> {
        match self {
            Self::Answered(reply) => Ok(reply),
            Self::Search { mut series, .. } => {
                while series.advance(context)? == Progress::More {}
                series.finish()
            }
        }
    }
}

/// What the queue must know of a series.
#[derive(Clone, Copy)]
pub struct Needs {
    pub time_allowed: Duration,
    /// A search for list programs can take several times the memory of any other.
    pub is_for_lists: bool,
}

impl Endpoint {
    /// `blocks` serves the worlds of blocks, and requests that name no domain.
    pub fn new(path: &'static str, summary: &'static str, blocks: Handler) -> Self {
        Self {
            path,
            summary,
            blocks,
            lists: None,
            always_searches: true,
            time_allowed: DeadlineMs::default().duration(),
        }
    }

    pub fn or_lists(self, lists: Handler) -> Self {
        Self { lists: Some(lists), ..self }
    }

    /// Most of its calls need no worker, so a full queue does not refuse them unread.
    pub fn mostly_quick(self) -> Self {
        Self { always_searches: false, ..self }
    }

    pub fn allowing(self, time_allowed: Duration) -> Self {
        Self { time_allowed, ..self }
    }

    pub(super) fn handlers(&self) -> impl Iterator<Item = &Handler> {
        [&self.blocks].into_iter().chain(&self.lists)
    }

    pub fn always_searches(&self) -> bool {
        self.always_searches
    }

    /// Reads a request, and answers it if that takes no search.
    pub fn accept(&self, body: &[u8], caller: Caller) -> Result<Call> {
        if body.len() > MAX_BODY_BYTES {
            return Err(body_too_large());
        }
        let envelope: Envelope = parse(body)?;
        let caller = Caller { language: envelope.language.map_or(caller.language, |tag| tag.0), ..caller };
        let handler = self.handler_for(&envelope)?;
        let time_allowed = envelope.deadline_ms.map_or(self.time_allowed, DeadlineMs::duration);
        (handler.accept)(body, caller, Needs { time_allowed, is_for_lists: !std::ptr::eq(handler, &self.blocks) })
    }

    /// Answers a request on this thread, for callers that have no queue.
    pub fn answer(&self, body: &[u8], models: &mut Models) -> Result<Vec<u8>> {
        match self.accept(body, Caller::default())? {
            Call::Answered(reply) => Ok(reply),
            call @ Call::Search { needs, .. } => {
                call.complete(&mut Context::new(models, Budget::lasting(needs.time_allowed)))
            }
        }
    }

    fn handler_for(&self, envelope: &Envelope) -> Result<&Handler> {
        let (field, domain) = match envelope {
            Envelope { task: Some(TaskEnvelope { domain: Some(domain) }), .. } => ("task.domain", domain),
            Envelope { domain: Some(domain), .. } => ("domain", domain),
            _ => return Ok(&self.blocks),
        };
        let worlds = || Domain::EVERY.map(Domain::name).join(", ");
        match domain.to_ascii_lowercase().as_str() {
            name if Domain::EVERY.iter().any(|domain| domain.name() == name) => Ok(&self.blocks),
            "lists" => self.lists.as_ref().ok_or_else(|| {
                let detail = format!("{} does not serve `lists`; use one of {}", self.path, worlds());
                Error::new(ErrorCode::UnsupportedDomain, detail).in_field(field)
            }),
            _ => Err(Error::invalid(field, format!("unknown domain `{domain}`; use one of {}, lists", worlds()))),
        }
    }
}

pub fn body_too_large() -> Error {
    Error::new(ErrorCode::BodyTooLarge, format!("the body is over {MAX_BODY_BYTES} bytes (1 MiB); send less"))
}

/// What must be known of a request before its type is.
#[derive(Deserialize)]
struct Envelope {
    domain: Option<String>,
    task: Option<TaskEnvelope>,
    deadline_ms: Option<DeadlineMs>,
    language: Option<LanguageTag>,
}

#[derive(Deserialize)]
struct TaskEnvelope {
    domain: Option<String>,
}

type Accept = dyn Fn(&[u8], Caller, Needs) -> Result<Call> + Send + Sync;

/// One endpoint's function for one family of domains.
pub struct Handler {
    accept: Box<Accept>,
    pub(super) request: fn() -> TypeSchema,
    pub(super) reply: fn() -> TypeSchema,
}

impl Handler {
    pub fn new<Q, R>(function: fn(Q, Language) -> Result<Handling<R>>) -> Self
    where
        Q: DeserializeOwned + ToSchema + 'static,
        R: Serialize + ToSchema + Send + 'static,
    {
        Self::with_caller(move |request, caller| function(request, caller.language))
    }

    /// For a function that needs more of its caller than the language.
    pub(super) fn with_caller<Q, R>(
        function: impl Fn(Q, Caller) -> Result<Handling<R>> + Copy + Send + Sync + 'static,
    ) -> Self
    where
        Q: DeserializeOwned + ToSchema + 'static,
        R: Serialize + ToSchema + Send + 'static,
    {
        let start = move |body: &[u8], caller| function(parse(body)?, caller);
        let accept = move |body: &[u8], caller, needs| {
            let work = meter::within_units(UNITS_WITHOUT_QUEUEING, || start(body, caller)).unwrap_or_else(|CutOff| {
                let body = body.to_vec();
                Ok(Handling::queued(move |context| start(&body, caller)?.complete(context)))
            });
            Ok(match work? {
                Handling::Done(reply) => Call::Answered(to_json(&reply)),
                Handling::Queued(series) => Call::Search { series: Box::new(series), needs },
            })
        };
        Self { accept: Box::new(accept), request: TypeSchema::of::<Q>, reply: TypeSchema::of::<R> }
    }
}

/// A [`Series`] whose reply is JSON. `finish` comes after at least one `advance`.
pub trait JsonSeries: Send {
    fn advance(&mut self, context: &mut Context) -> Result<Progress>;
    fn finish(self: Box<Self>) -> Result<Vec<u8>>;
}

impl<R: Serialize> JsonSeries for Box<dyn Series<Reply = R>> {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        meter::within_budget(context.budget.clone(), || Series::advance(self.as_mut(), context)).map_err(out_of_time)?
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(to_json(&Series::finish(*self)))
    }
}

fn out_of_time(_: CutOff) -> Error {
    let detail = "the deadline passed while programs were being run; send fewer grids or a program that does less, \
        or set a later deadline_ms";
    Error::new(ErrorCode::LimitExceeded, detail).stopped(Stopped::Deadline)
}

pub(super) fn to_json(reply: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(reply).expect("a reply's maps have text keys")
}

//! Wraps plain functions as endpoints: JSON in, JSON out, a choice by domain, and their schemas.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::openapi::TypeSchema;
use super::{Context, DeadlineMs, Error, ErrorCode, MAX_BODY_BYTES, Result, parse};
use crate::budget::Budget;
use crate::models::Models;

pub struct Endpoint {
    pub path: &'static str,
    pub summary: &'static str,
    blocks: Handler,
    lists: Option<Handler>,
}

/// A request that has been read.
pub enum Call {
    /// The reply, as JSON.
    Answered(Vec<u8>),
    /// Work for a worker.
    Search { job: Box<dyn Job>, time_allowed: Duration },
}

impl Endpoint {
    /// `blocks` serves mazes, Karel, and requests that name no domain.
    pub fn new(path: &'static str, summary: &'static str, blocks: Handler) -> Self {
        Self { path, summary, blocks, lists: None }
    }

    pub fn or_lists(self, lists: Handler) -> Self {
        Self { lists: Some(lists), ..self }
    }

    pub(super) fn handlers(&self) -> impl Iterator<Item = &Handler> {
        [&self.blocks].into_iter().chain(&self.lists)
    }

    pub fn always_searches(&self) -> bool {
        self.handlers().all(|handler| handler.searches)
    }

    /// Reads a request, and answers it if that takes no search.
    pub fn accept(&self, body: &[u8]) -> Result<Call> {
        if body.len() > MAX_BODY_BYTES {
            return Err(body_too_large());
        }
        let envelope: Envelope = parse(body)?;
        (self.handler_for(&envelope)?.accept)(body, envelope.deadline_ms.unwrap_or_default().duration())
    }

    /// Answers a request on this thread, for callers that have no queue.
    pub fn answer(&self, body: &[u8], models: &mut Models) -> Result<Vec<u8>> {
        match self.accept(body)? {
            Call::Answered(reply) => Ok(reply),
            Call::Search { mut job, time_allowed } => {
                let mut context = Context::new(models, Budget::lasting(time_allowed));
                while job.advance(&mut context)? == Progress::More {}
                job.finish()
            }
        }
    }

    fn handler_for(&self, envelope: &Envelope) -> Result<&Handler> {
        let (field, domain) = match envelope {
            Envelope { task: Some(TaskEnvelope { domain: Some(domain) }), .. } => ("task.domain", domain),
            Envelope { domain: Some(domain), .. } => ("domain", domain),
            _ => return Ok(&self.blocks),
        };
        match domain.to_ascii_lowercase().as_str() {
            "maze" | "karel" => Ok(&self.blocks),
            "lists" => self.lists.as_ref().ok_or_else(|| {
                let detail = format!("{} does not serve `lists`; use `maze` or `karel`", self.path);
                Error::new(ErrorCode::UnsupportedDomain, detail).in_field(field)
            }),
            _ => Err(Error::invalid(field, format!("unknown domain `{domain}`; use `maze`, `karel` or `lists`"))),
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
}

#[derive(Deserialize)]
struct TaskEnvelope {
    domain: Option<String>,
}

type Accept = dyn Fn(&[u8], Duration) -> Result<Call> + Send + Sync;

/// One endpoint's function for one family of domains.
pub struct Handler {
    accept: Box<Accept>,
    searches: bool,
    pub(super) request: fn() -> TypeSchema,
    pub(super) reply: fn() -> TypeSchema,
}

impl Handler {
    /// Never waits for a worker, so its time must be bounded by the size of its request.
    pub fn quick<Q, R>(function: fn(Q) -> Result<R>) -> Self
    where
        Q: DeserializeOwned + ToSchema + 'static,
        R: Serialize + ToSchema + 'static,
    {
        let accept = move |body: &[u8], _| Ok(Call::Answered(to_json(&function(parse(body)?)?)));
        Self { searches: false, ..Self::new::<Q, R>(Box::new(accept)) }
    }

    /// Runs on a worker, in one turn.
    pub fn search<Q, R>(function: fn(Q, &mut Context) -> Result<R>) -> Self
    where
        Q: DeserializeOwned + ToSchema + Send + 'static,
        R: Serialize + ToSchema + 'static,
    {
        Self::new::<Q, R>(Box::new(move |body, time_allowed| {
            let job = Box::new(Single { function, request: Some(parse(body)?), reply: Vec::new() });
            Ok(Call::Search { job, time_allowed })
        }))
    }

    /// Runs on workers in many turns, and goes to the back of the queue between them.
    pub fn series<Q, S>(start: fn(Q) -> Result<S>) -> Self
    where
        Q: DeserializeOwned + ToSchema + 'static,
        S: Series,
    {
        Self::new::<Q, S::Reply>(Box::new(move |body, time_allowed| {
            Ok(Call::Search { job: Box::new(start(parse(body)?)?), time_allowed })
        }))
    }

    fn new<Q: ToSchema, R: ToSchema>(accept: Box<Accept>) -> Self {
        Self { accept, searches: true, request: TypeSchema::of::<Q>, reply: TypeSchema::of::<R> }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    More,
    Done,
}

/// A long request, cut into turns so that it cannot starve the short ones.
pub trait Series: Send + 'static {
    type Reply: Serialize + ToSchema;

    /// Does one item. It must say `Done` once the budget has stopped.
    fn advance(&mut self, context: &mut Context) -> Result<Progress>;

    /// Called after `Done`, and also after `More` if the deadline passes in the queue.
    fn finish(self) -> Result<Self::Reply>;
}

/// A [`Series`] whose reply is JSON. `finish` comes after at least one `advance`.
pub trait Job: Send {
    fn advance(&mut self, context: &mut Context) -> Result<Progress>;
    fn finish(self: Box<Self>) -> Result<Vec<u8>>;
}

impl<S: Series> Job for S {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        Series::advance(self, context)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(to_json(&Series::finish(*self)?))
    }
}

struct Single<Q, R> {
    function: fn(Q, &mut Context) -> Result<R>,
    request: Option<Q>,
    reply: Vec<u8>,
}

impl<Q: Send, R: Serialize> Job for Single<Q, R> {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        if let Some(request) = self.request.take() {
            self.reply = to_json(&(self.function)(request, context)?);
        }
        Ok(Progress::Done)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(self.reply)
    }
}

fn to_json(reply: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(reply).expect("a reply's maps have text keys")
}

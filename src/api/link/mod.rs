//! `POST /link`: a student's link to one task, and what its grant allows.

mod grant;
mod scope;

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::lists::wire::ListTask;
use super::wire::TaskJson;
use super::{Caller, Error, Handler, Handling, LanguageTag, Result, parse};
pub use grant::{Grant, Signer};

pub const STUDENT_PAGE: &str = "/student";

const DEFAULT_DAYS: u32 = 30;
const MAX_DAYS: u32 = 366;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LinkRequest {
    task: TaskJson,
    /// How long the grant lasts: 30 if left out.
    #[schema(minimum = 1, maximum = 366)]
    days: Option<u32>,
    /// The student's browser picks it if left out.
    language: Option<LanguageTag>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ListLinkRequest {
    task: ListTask,
    /// How long the grant lasts: 30 if left out.
    #[schema(minimum = 1, maximum = 366)]
    days: Option<u32>,
    /// The student's browser picks it if left out.
    language: Option<LanguageTag>,
}

#[derive(Serialize, ToSchema)]
struct LinkReply {
    /// The student's page, relative to the service. The task and the grant are in its fragment.
    link: String,
    /// For a page of your own, which sends `Authorization: Grant GRANT` in place of a key.
    grant: String,
    /// In seconds since 1970. Null on a service with no keys, whose links last.
    #[schema(required)]
    expires_at: Option<u64>,
}

pub(super) fn blocks() -> Handler {
    Handler::with_body(|request: LinkRequest, body, caller| {
        request.task.read()?;
        link(body, request.days, request.language, caller)
    })
}

pub(super) fn lists() -> Handler {
    Handler::with_body(|request: ListLinkRequest, body, caller| {
        request.task.read()?;
        link(body, request.days, request.language, caller)
    })
}

/// The task is signed as it was sent, not as this version would write it, so that a grant outlives versions.
#[derive(Deserialize)]
struct SentTask {
    task: Value,
}

fn link(body: &[u8], days: Option<u32>, language: Option<LanguageTag>, caller: Caller) -> Result<Handling<LinkReply>> {
    let days = days.unwrap_or(DEFAULT_DAYS);
    if !(1..=MAX_DAYS).contains(&days) {
        return Err(Error::invalid("days", format!("must be from 1 to {MAX_DAYS}, not {days}")));
    }
    let SentTask { task } = parse(body)?;
    let grant = Grant::new(caller.signer, &task, days * DAY);
    let mut link = format!("{STUDENT_PAGE}#task={}&grant={grant}", URL_SAFE_NO_PAD.encode(task.to_string()));
    link.extend(language.map(|language| format!("&language={}", language.0.tag())));
    Ok(Handling::Done(LinkReply { link, grant: grant.to_string(), expires_at: grant.expires_at() }))
}

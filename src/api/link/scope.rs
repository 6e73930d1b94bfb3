//! What a student's page may ask under a grant, what the service adds to that, and what the page is told.
//!
//! These are lists of what is allowed, so that a new field or endpoint stays closed to students until it is named here.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Grant;
use super::grant::{Secrets, Terms};
use super::receipt::Receipt;
use crate::api::endpoint::to_json;
use crate::api::{Call, Caller, Context, Endpoint, Error, ErrorCode, JsonSeries, Progress, Result, parse};
use crate::messages::Language;

/// Their requests hold something sealed, which says what is allowed.
const OPEN_TO_ANY_GRANT: [&str; 2] = ["/link/open", "/link/answer"];

/// A call on the grant's task.
struct Allowed {
    path: &'static str,
    fields: &'static [&'static str],
    /// Those that the service adds.
    secrets: &'static [&'static str],
    shown: fn(Vec<u8>, Visit) -> Vec<u8>,
}

const CALLS: [Allowed; 4] = [
    Allowed {
        path: "/run",
        fields: &["task", "language", "code", "goal_rule"],
        secrets: &["hidden_grids", "hidden_examples"],
        shown: with_receipt,
    },
    Allowed {
        path: "/hint",
        fields: &["task", "language", "attempt"],
        secrets: &["solution", "hidden_grids", "hidden_examples"],
        shown: allowed_hints,
    },
    Allowed {
        path: "/simplify",
        fields: &["task", "language", "attempt"],
        secrets: &["solution"],
        shown: simpler_task,
    },
    Allowed { path: "/export", fields: &["task", "language", "format", "grid"], secrets: &[], shown: |reply, _| reply },
];

/// The exports that show the grids. The others are downloads.
const FORMATS: [&str; 2] = ["svg", "text"];

/// With no hint, and what each further one adds.
const SHOWN_OF_HINTS: [&[&str]; 4] =
    [&["domain", "misconception", "hints"], &["edits", "exact"], &["block", "line", "inputs", "expected"], &["next"]];

const SHOWN_OF_A_SIMPLER_TASK: [&str; 8] =
    ["domain", "task", "focus", "scene", "misconception", "message", "message_id", "message_args"];

/// What shapes the reply to one call.
struct Visit {
    grant: Grant,
    terms: Terms,
    code: Option<Value>,
}

impl Grant {
    /// Reads a request as [`Endpoint::accept`] does, if this grant covers it.
    pub fn accept(self, endpoint: &Endpoint, body: &[u8], language: Language) -> Result<Call> {
        let (path, caller) = (endpoint.path, Caller { language, keyring: self.keyring });
        if OPEN_TO_ANY_GRANT.contains(&path) {
            return endpoint.accept(body, caller);
        }
        let allowed = CALLS.iter().find(|allowed| allowed.path == path);
        let allowed = allowed.ok_or_else(|| refusal(&format!("open {path}; call it with an API key")))?;
        let (mut request, mut terms) = (self.read(body, allowed.fields)?, self.terms()?);
        let Secrets(mut secrets) = std::mem::take(&mut terms.secrets);
        // Without a solution to make other inputs with, a hint would quote a hidden example.
        if path == "/hint" && !secrets.contains_key("solution") {
            secrets.remove("hidden_examples");
        }
        request.extend(secrets.into_iter().filter(|(name, _)| allowed.secrets.contains(&name.as_str())));
        let call = endpoint.accept(&to_json(&request), caller)?;
        let (visit, shown) = (Visit { grant: self, terms, code: request.remove("code") }, allowed.shown);
        Ok(match call {
            Call::Answered(reply) => Call::Answered(shown(reply, visit)),
            Call::Search { series, needs } => {
                Call::Search { series: Box::new(ForStudent { series, shown, visit }), needs }
            }
        })
    }

    fn read(&self, body: &[u8], fields: &[&str]) -> Result<Map<String, Value>> {
        let mut request: Map<String, Value> = parse(body)?;
        request.retain(|_, value| !value.is_null());
        if let Some(name) = request.keys().find(|name| !fields.contains(&name.as_str())) {
            return Err(refusal(&format!("allow this field; send only {}", fields.join(", "))).in_field(name));
        }
        if request.get("format").is_some_and(|format| !FORMATS.iter().any(|allowed| format == allowed)) {
            return Err(refusal(&format!("allow this format; use {}", FORMATS.join(" or "))).in_field("format"));
        }
        if !request.get("task").is_some_and(|task| self.covers(task)) {
            return Err(refusal("cover this task; send the task that came with the grant").in_field("task"));
        }
        Ok(request)
    }
}

fn refusal(what: &str) -> Error {
    Error::new(ErrorCode::Forbidden, format!("a student's link does not {what}"))
}

fn read_reply<'a, T: Deserialize<'a>>(reply: &'a [u8]) -> T {
    serde_json::from_slice(reply).expect("the endpoint's own reply")
}

fn with_receipt(mut reply: Vec<u8>, Visit { grant, terms, code }: Visit) -> Vec<u8> {
    if let Some(place) = terms.place.filter(|_| has_passed(&reply)) {
        // The steps can take megabytes, so the field is put before the last brace, and nothing is written again.
        let field = format!(r#","receipt":"{}""#, grant.keyring.seal(&Receipt::new(place, code)));
        reply.splice(reply.len() - 1..reply.len() - 1, field.bytes());
    }
    reply
}

/// Of a reply of `/run`.
pub(super) fn has_passed(reply: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Grade {
        passed: bool,
    }
    read_reply::<Grade>(reply).passed
}

fn allowed_hints(reply: Vec<u8>, Visit { terms, .. }: Visit) -> Vec<u8> {
    let mut reply: Map<String, Value> = read_reply(&reply);
    reply.retain(|name, _| {
        SHOWN_OF_HINTS.iter().take(terms.hints.saturating_add(1)).any(|shown| shown.contains(&name.as_str()))
    });
    reply["hints"].as_array_mut().expect("hints are a list").truncate(terms.hints);
    to_json(&reply)
}

/// Its grant ends when the first one does, and a pass earns no receipt.
fn simpler_task(reply: Vec<u8>, Visit { grant, terms, .. }: Visit) -> Vec<u8> {
    let mut reply: Value = read_reply(&reply);
    let terms = Terms { hints: terms.hints, secrets: Secrets::of(&reply), place: None };
    let grant = Grant::new(grant.keyring, grant.expiry, &reply["task"], &terms);
    let fields = reply.as_object_mut().expect("a reply is an object");
    fields.retain(|name, _| SHOWN_OF_A_SIMPLER_TASK.contains(&name.as_str()));
    fields.insert("grant".to_owned(), grant.to_string().into());
    to_json(&reply)
}

struct ForStudent {
    series: Box<dyn JsonSeries>,
    shown: fn(Vec<u8>, Visit) -> Vec<u8>,
    visit: Visit,
}

impl JsonSeries for ForStudent {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        self.series.advance(context)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok((self.shown)(self.series.finish()?, self.visit))
    }
}

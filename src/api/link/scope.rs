//! What a student's page may ask under a grant, and what it is told.
//!
//! Both are lists of what is allowed, so that a new field or endpoint stays closed to students until it is named here.

use serde_json::{Map, Value};

use super::Grant;
use crate::api::endpoint::to_json;
use crate::api::{Call, Caller, Context, Endpoint, Error, ErrorCode, JsonSeries, Progress, Result, parse};
use crate::messages::Language;

/// Each path, with the fields that it may be sent.
const CALLS: [(&str, &[&str]); 4] = [
    ("/run", &["task", "language", "code", "goal_rule"]),
    ("/hint", &["task", "language", "attempt"]),
    ("/simplify", &["task", "language", "attempt"]),
    ("/export", &["task", "language", "format", "grid"]),
];

/// The exports that show the grids. The others are downloads.
const FORMATS: [&str; 2] = ["svg", "text"];

const SHOWN_OF_A_SIMPLER_TASK: [&str; 8] =
    ["domain", "task", "focus", "scene", "misconception", "message", "message_id", "message_args"];

impl Grant {
    /// Reads a request as [`Endpoint::accept`] does, if this grant covers it.
    pub fn accept(self, endpoint: &Endpoint, body: &[u8], language: Language) -> Result<Call> {
        self.check(endpoint.path, body)?;
        let call = endpoint.accept(body, Caller { language, signer: None })?;
        Ok(match call {
            _ if endpoint.path != "/simplify" => call,
            Call::Answered(reply) => Call::Answered(self.shown_of(&reply)),
            Call::Search { series, needs } => {
                Call::Search { series: Box::new(SimplerTask { series, grant: self }), needs }
            }
        })
    }

    fn check(&self, path: &str, body: &[u8]) -> Result<()> {
        let refusal = |what: String| Error::new(ErrorCode::Forbidden, format!("a student's link does not {what}"));
        let Some((_, fields)) = CALLS.iter().find(|(allowed, _)| *allowed == path) else {
            return Err(refusal(format!("open {path}; call it with an API key")));
        };
        let mut request: Map<String, Value> = parse(body)?;
        request.retain(|_, value| !value.is_null());
        if let Some(name) = request.keys().find(|name| !fields.contains(&name.as_str())) {
            return Err(refusal(format!("allow this field; send only {}", fields.join(", "))).in_field(name));
        }
        if request.get("format").is_some_and(|format| !FORMATS.iter().any(|allowed| format == allowed)) {
            return Err(refusal(format!("allow this format; use {}", FORMATS.join(" or "))).in_field("format"));
        }
        if !request.get("task").is_some_and(|task| self.covers(task)) {
            return Err(refusal("cover this task; send the task that came with the grant".to_owned()).in_field("task"));
        }
        Ok(())
    }

    fn shown_of(self, reply: &[u8]) -> Vec<u8> {
        let mut reply: Map<String, Value> = serde_json::from_slice(reply).expect("a reply is a JSON object");
        reply.retain(|name, _| SHOWN_OF_A_SIMPLER_TASK.contains(&name.as_str()));
        reply.insert("grant".to_owned(), self.passed_to(&reply["task"]).to_string().into());
        to_json(&reply)
    }
}

struct SimplerTask {
    series: Box<dyn JsonSeries>,
    grant: Grant,
}

impl JsonSeries for SimplerTask {
    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        self.series.advance(context)
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>> {
        Ok(self.grant.shown_of(&self.series.finish()?))
    }
}

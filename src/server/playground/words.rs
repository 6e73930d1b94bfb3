//! The page's part of the message catalog, for its scripts.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::HeaderMap;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use serde::Serialize;

use crate::messages::Message;
use crate::server::call::accepted_language;

const ENGLISH: &str = include_str!("../../../messages/en/page.ftl");

/// Every argument that the page's messages take. Each is left in the text as `{name}`, for the script to fill.
const PLACEHOLDERS: [&str; 8] = ["number", "limit", "slot", "column", "conditions", "from", "to", "step"];

#[derive(Serialize)]
struct Words {
    language: &'static str,
    /// By id, without its `page-`.
    words: BTreeMap<&'static str, String>,
}

pub async fn words(headers: HeaderMap) -> impl IntoResponse {
    let language = accepted_language(&headers);
    let words = ENGLISH.lines().filter_map(|line| {
        let (id, _) = line.split_once(" =")?;
        let name = id.strip_prefix("page-")?;
        let message =
            PLACEHOLDERS.iter().fold(Message::new(id), |message, name| message.with(name, format!("{{{name}}}")));
        Some((name, language.say(&message)))
    });
    ([(CACHE_CONTROL, "no-store")], Json(Words { language: language.tag(), words: words.collect() }))
}

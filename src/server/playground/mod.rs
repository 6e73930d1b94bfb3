//! The playground's files. They hold no secret, so they need no key; the calls that they make do.

use axum::Router;
use axum::http::HeaderName;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::routing::get;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

macro_rules! asset {
    ($name:literal, $media_type:expr) => {
        (concat!("/playground/", $name), $media_type, include_str!($name))
    };
}

/// Path, media type and content.
const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("index.html")),
    asset!("icon.svg", "image/svg+xml"),
    asset!("page.css", STYLE),
    asset!("task.css", STYLE),
    asset!("app.js", SCRIPT),
    asset!("board.js", SCRIPT),
    asset!("chooser.js", SCRIPT),
    asset!("dom.js", SCRIPT),
    asset!("downloads.js", SCRIPT),
    asset!("examples.js", SCRIPT),
    asset!("player.js", SCRIPT),
    asset!("program.js", SCRIPT),
    asset!("proof.js", SCRIPT),
    asset!("service.js", SCRIPT),
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(path, media_type, content)| {
        router.route(path, get(move || async move { (headers(media_type), content) }))
    })
}

fn headers(media_type: &'static str) -> [(HeaderName, &'static str); 4] {
    [
        (CONTENT_TYPE, media_type),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-cache"),
    ]
}

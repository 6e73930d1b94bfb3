//! The playground's files. They hold no secret, so they need no key; the calls that they make do.

mod words;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use xxhash_rust::xxh3::xxh3_64;

/// The two hashes are of the style sheets that Blockly writes into the page. They change with its version and with
/// the theme in `blockly.js`; Chromium's console then gives the new ones.
const POLICY: &str = "default-src 'none'; script-src 'self'; img-src 'self' data: blob:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; style-src 'self' \
                      'sha256-zxwl72UTmgMNHaxhm1vUJuIYlz2HEXlnzJlepHZ1QmI=' \
                      'sha256-n/m7YYwVGkYG8AXRZjhw/yN2B4yO+7earHGJnkvKk98='";

/// Each file's name and content.
macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!($name))),*]
    };
}

const PAGES: &[(&str, &str)] = &[
    ("/", include_str!("teacher.html")),
    ("/student", include_str!("student.html")),
    ("/worksheet", include_str!("worksheet.html")),
];

/// Markup that pages share. A page asks for one with `<!-- NAME -->`.
const PARTS: &[(&str, &str)] = files!("parts/task.html" "parts/attempt.html" "parts/key.html");

const ASSETS: &[(&str, &str)] = files!(
    "icon.svg" "lock.svg" "page.css" "program.css" "task.css" "teacher.css" "worksheet.css"
    "common/board.js" "common/code.js" "common/dom.js" "common/drawing.js" "common/examples.js" "common/lane.js"
    "common/listing.js" "common/question.js" "common/service.js" "common/stored.js" "common/task.js" "common/words.js"
    "student/blockly.js" "student/blocks.js" "student/choices.js" "student/course.js" "student/desk.js"
    "student/editor.js" "student/fields.js" "student/indenting.js" "student/ladder.js" "student/main.js"
    "student/player.js" "student/progress.js" "student/typing.js"
    "teacher/addresses.js" "teacher/chooser.js" "teacher/downloads.js" "teacher/errors.js" "teacher/key.js"
    "teacher/lessons.js" "teacher/levels.js" "teacher/main.js" "teacher/making.js" "teacher/paper.js"
    "teacher/planner.js" "teacher/proof.js" "teacher/quiz.js" "teacher/sharing.js" "teacher/variants.js"
    "teacher/views.js" "teacher/worksheet.js"
);

#[cfg(embedded_packages)]
macro_rules! package_files {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!(env!("EMBEDDED_PACKAGES_PATH"), "/", $name)))),*]
    };
}

#[cfg(embedded_packages)]
const PACKAGES: &[(&str, &[u8])] = package_files!(
    "blockly/LICENSE" "blockly/blockly_compressed.js" "blockly/msg/en.js" "blockly/msg/es.js"
    "blockly/media/sprites.svg" "blockly/media/handdelete.cur"
    "fflate/LICENSE" "fflate/esm/browser.js" "uqr/LICENSE" "uqr/dist/index.mjs"
);
#[cfg(not(embedded_packages))]
const PACKAGES: &[(&str, &[u8])] = &[];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new().route("/playground/words", get(words::words));
    for &(path, page) in PAGES {
        let whole =
            PARTS.iter().fold(page.to_owned(), |page, (name, part)| page.replace(&format!("<!-- {name} -->"), part));
        router = router.route(path, file("text/html; charset=utf-8", whole.into()));
    }
    for &(name, content) in ASSETS {
        router = router.route(&format!("/playground/{name}"), file(media_type(name), content.into()));
    }
    for &(name, content) in PACKAGES {
        router = router.route(&format!("/playground/{name}"), file(media_type(name), content.into()));
    }
    router
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("cur") => "image/x-icon",
        _ => "text/plain; charset=utf-8",
    }
}

/// A browser asks again at each visit, so that it never mixes versions, but fetches only what has changed.
fn file<S: Clone + Send + Sync + 'static>(media_type: &'static str, content: Bytes) -> MethodRouter<S> {
    let tag = format!("\"{:x}\"", xxh3_64(&content));
    get(move |request: HeaderMap| async move {
        // A proxy that compresses puts `W/` before the tag.
        let is_kept = request.get(IF_NONE_MATCH).is_some_and(|kept| kept.as_bytes().ends_with(tag.as_bytes()));
        let headers = [
            (CONTENT_TYPE, media_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (REFERRER_POLICY, "no-referrer"),
            (CACHE_CONTROL, "no-cache"),
            (ETAG, &tag),
        ];
        if is_kept { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, content).into_response() }
    })
}

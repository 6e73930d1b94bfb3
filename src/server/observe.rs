//! Request ids, and the log line and metrics of each request. Nothing of a body, a path or an error's detail is logged.

use std::sync::Arc;
use std::time::Instant;
use std::{io, panic};

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use uuid::Uuid;

use super::metrics::Metrics;
use crate::api::ErrorCode;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_REQUEST_ID: usize = 128;

/// Lines past this are dropped: a log collector that stalls must not stall the service.
const BUFFERED_LOG_LINES: usize = 4096;

/// Logs JSON lines to standard error, until the guard is dropped.
pub fn start_logging(level: LevelFilter) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(BUFFERED_LOG_LINES).finish(io::stderr());
    let format = tracing_subscriber::fmt().json().flatten_event(true).with_span_list(false).with_target(false);
    format.with_max_level(level).with_writer(writer).init();
    // A formatted panic message can quote a student's code, so only a literal one is kept.
    panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string);
        tracing::error!(location, cause = panic.payload().downcast_ref::<&str>(), "panic");
    }));
    guard
}

pub async fn observe(State(metrics): State<Arc<Metrics>>, request: Request, next: Next) -> Response {
    let is_usable = |id: &&str| (1..=LONGEST_REQUEST_ID).contains(&id.len());
    let given_id = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_usable);
    let mut record = Record {
        metrics,
        id: given_id.map_or_else(|| Uuid::new_v4().to_string(), str::to_owned),
        method: request.method().clone(),
        route: request.extensions().get().cloned(),
        started: Instant::now(),
        status: None,
        error: None,
    };
    let mut response = next.run(request).instrument(tracing::error_span!("request", request_id = record.id)).await;
    record.status = Some(response.status());
    record.error = response.extensions().get().copied();
    let headers = response.headers_mut();
    headers.extend(HeaderValue::from_str(&record.id).ok().map(|id| (REQUEST_ID, id)));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Reports when dropped, so that a request whose client left is reported too.
struct Record {
    metrics: Arc<Metrics>,
    id: String,
    method: Method,
    route: Option<MatchedPath>,
    started: Instant,
    status: Option<StatusCode>,
    error: Option<ErrorCode>,
}

impl Drop for Record {
    fn drop(&mut self) {
        let latency = self.started.elapsed();
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        let status =
            self.status.unwrap_or_else(|| StatusCode::from_u16(499).expect("nginx's status for a lost client"));
        self.metrics.replied(route, status.as_str(), self.error, latency);
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id,
                    method = self.method.as_str(),
                    route,
                    status = status.as_u16(),
                    error = self.error.map(ErrorCode::name),
                    elapsed_ms = latency.as_micros() as f64 / 1000.0,
                    "request"
                )
            };
        }
        // An overload would flood the log, and writing it would deepen the overload. The metrics count these.
        let is_noise = matches!(self.error, Some(ErrorCode::QueueFull | ErrorCode::MemoryFull))
            || (self.method == Method::GET && status.is_success());
        if is_noise { log!(debug) } else { log!(info) }
    }
}

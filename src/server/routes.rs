//! The routers, and the path of a request from its headers to its reply.

use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Query, Request, State};
use axum::http::header::{ACCEPT_LANGUAGE, AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER, VARY};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::CorsLayer;

use super::observe::{REQUEST_ID, observe};
use super::reply::internal_error;
use super::system::defer_to_workers;
use super::{Service, playground};
use crate::api::openapi::{self, Health, Readiness};
use crate::api::{
    Call, ENDPOINTS, Endpoint, Error, ErrorCode, LanguageTag, MAX_BODY_BYTES, RESOURCES, Resource, Result,
    body_too_large,
};
use crate::messages::Language;

/// Up to this size, parsing takes less than handing the network to another thread would.
const BRIEFLY_PARSED_BYTES: usize = 8 << 10;

type Shared = State<Arc<Service>>;

pub fn router(service: &Arc<Service>) -> Router {
    let mut router = probes().merge(playground::routes()).route("/openapi.yaml", get(contract));
    for endpoint in ENDPOINTS.iter() {
        router = router.route(endpoint.path, post(move |service, request| call(endpoint, service, request)));
    }
    for resource in RESOURCES.iter() {
        router = router.route(resource.path, get(move |uri, headers| read(resource, uri, headers)));
    }
    with_layers(router.fallback(not_found).method_not_allowed_fallback(method_not_allowed), service)
}

/// For connections past the cap.
pub fn overflow_router(service: &Arc<Service>) -> Router {
    let refuse =
        || async { Error::new(ErrorCode::TooManyConnections, "too many connections are open; try again shortly") };
    with_layers(probes().fallback(refuse).method_not_allowed_fallback(refuse), service)
}

fn probes() -> Router<Arc<Service>> {
    Router::new().route("/healthz", get(healthz)).route("/readyz", get(readyz)).route("/metrics", get(metrics))
}

fn with_layers(router: Router<Arc<Service>>, service: &Arc<Service>) -> Router {
    let mut router = router
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CatchPanicLayer::custom(|_| internal_error().into_response()));
    if !service.settings.cors_origins.is_empty() {
        let cors = CorsLayer::new()
            .allow_origin(service.settings.cors_origins.clone())
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([AUTHORIZATION, CONTENT_TYPE, REQUEST_ID])
            .expose_headers([REQUEST_ID, RETRY_AFTER])
            .max_age(Duration::from_secs(3600));
        router = router.layer(cors);
    }
    router.layer(middleware::from_fn_with_state(Arc::clone(&service.metrics), observe)).with_state(Arc::clone(service))
}

async fn call(endpoint: &'static Endpoint, State(service): Shared, request: Request) -> Result<impl IntoResponse> {
    service.keys.check(request.headers())?;
    let _accepted = service.accepted_work.try_read().map_err(|_| draining())?;
    let language = accepted_language(request.headers());
    let body = read_body(request, service.settings.body_timeout).await?;
    defer_to_workers(service.pool.is_crowded());
    if endpoint.always_searches() {
        // Before parsing, since in an overload every microsecond spent on refusals is taken from the workers.
        service.pool.check_room()?;
    }
    let call = if endpoint.always_searches() && body.len() <= BRIEFLY_PARSED_BYTES {
        endpoint.accept(&body, language)
    } else {
        // Most calls take microseconds, but the largest take milliseconds, which a probe must not wait for. This runs
        // the call here at once, while another thread takes over the network.
        let _place = service.quick_places.acquire().await;
        tokio::task::block_in_place(move || endpoint.accept(&body, language))
    };
    let reply = match call? {
        Call::Answered(reply) => reply,
        Call::Search { job, time_allowed } => service.pool.run(job, time_allowed).await?,
    };
    Ok(([(CONTENT_TYPE, "application/json")], reply))
}

#[derive(Deserialize)]
struct ResourceQuery {
    language: Option<LanguageTag>,
}

async fn read(resource: &'static Resource, uri: Uri, headers: HeaderMap) -> Result<impl IntoResponse> {
    let Query(ResourceQuery { language }) =
        Query::try_from_uri(&uri).map_err(|rejection| Error::invalid("language", rejection.body_text()))?;
    let language = language.map_or_else(|| accepted_language(&headers), |tag| tag.0);
    Ok(([(CONTENT_TYPE, "application/json"), (VARY, "accept-language")], resource.json(language)))
}

fn accepted_language(headers: &HeaderMap) -> Language {
    headers.get(ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).map(Language::accepted).unwrap_or_default()
}

async fn read_body(request: Request, timeout: Duration) -> Result<Bytes> {
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(body_too_large());
    }
    match tokio::time::timeout(timeout, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(body_too_large()),
        Ok(Err(_)) => {
            Err(Error::new(ErrorCode::InvalidJson, "the body was cut short or wrongly chunked; send it again"))
        }
        Err(_) => Err(Error::new(ErrorCode::BodyTimeout, format!("the body took over {timeout:?}; send it again"))),
    }
}

async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// A busy service stays ready: taking it out would only overload the others.
async fn readyz(State(service): Shared) -> Result<Json<Readiness>> {
    if service.is_stopping.load(Ordering::Relaxed) {
        return Err(draining());
    }
    Ok(Json(Readiness {
        status: "ready",
        version: env!("CARGO_PKG_VERSION"),
        execution_provider: service.inventory.device.execution_provider(),
        workers: service.settings.workers(),
        models: service.inventory.versions.clone(),
    }))
}

async fn metrics(State(service): Shared, headers: HeaderMap) -> Result<impl IntoResponse> {
    service.keys.check(&headers)?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], service.metrics.text()))
}

async fn contract() -> impl IntoResponse {
    static YAML: LazyLock<String> = LazyLock::new(openapi::yaml);
    ([(CONTENT_TYPE, "text/yaml; charset=utf-8")], YAML.as_str())
}

async fn not_found(uri: Uri) -> Error {
    let paths: Vec<_> = ENDPOINTS.iter().map(|endpoint| endpoint.path).collect();
    let detail =
        format!("there is nothing at {}; POST to one of {}, or GET /openapi.yaml", uri.path(), paths.join(", "));
    Error::new(ErrorCode::NotFound, detail)
}

async fn method_not_allowed(method: Method, uri: Uri) -> Error {
    let wanted = if ENDPOINTS.iter().any(|endpoint| endpoint.path == uri.path()) { "POST" } else { "GET" };
    Error::new(ErrorCode::MethodNotAllowed, format!("{} does not take {method}; use {wanted}", uri.path()))
}

fn draining() -> Error {
    Error::new(ErrorCode::Draining, "this replica is shutting down; try again, and another will answer")
}

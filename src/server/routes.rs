//! The routers, and the replies to GETs.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER, VARY};
use axum::http::{HeaderMap, Method, Uri};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::CorsLayer;

use super::call::{Route, accepted_language};
use super::observe::{REQUEST_ID, observe};
use super::reply::{draining, internal_error};
use super::{Service, playground, sites};
use crate::api::openapi::{self, Health, Readiness};
use crate::api::{ENDPOINTS, Error, ErrorCode, LanguageTag, RESOURCES, Resource, Result};
use crate::messages::Language;

type Shared = State<Arc<Service>>;

pub fn router(service: &Arc<Service>) -> Router {
    let mut router = probes().merge(playground::routes()).route("/openapi.yaml", get(contract));
    for endpoint in ENDPOINTS.iter() {
        let route = Route::new(endpoint, service);
        router = router.route(endpoint.path, post(move |request| route.call(request)));
    }
    for resource in RESOURCES.iter() {
        router = router.route(resource.path, serve_resource(resource));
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
        .layer(middleware::from_fn_with_state(Arc::clone(service), sites::guard))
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

#[derive(Deserialize)]
struct ResourceQuery {
    language: Option<LanguageTag>,
}

/// Each language's reply is made once, and shared by all who are reading it.
fn serve_resource(resource: &Resource) -> MethodRouter<Arc<Service>> {
    let replies: Arc<HashMap<_, Bytes>> =
        Arc::new(Language::all().map(|language| (language.tag(), resource.json(language).into())).collect());
    get(move |uri: Uri, headers: HeaderMap| async move {
        let Query(ResourceQuery { language }) =
            Query::try_from_uri(&uri).map_err(|rejection| Error::invalid("language", rejection.body_text()))?;
        let language = language.map_or_else(|| accepted_language(&headers), |tag| tag.0);
        let headers = [(CONTENT_TYPE, "application/json"), (VARY, "accept-language")];
        Ok::<_, Error>((headers, replies[language.tag()].clone()))
    })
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
    service.keys.check_key(&headers)?;
    service.metrics.in_flight.set(service.in_flight.held() as i64);
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], service.metrics.text()))
}

async fn contract() -> impl IntoResponse {
    static YAML: LazyLock<String> = LazyLock::new(openapi::yaml);
    ([(CONTENT_TYPE, "text/yaml; charset=utf-8")], YAML.as_str())
}

async fn not_found(uri: Uri) -> Error {
    let paths: Vec<_> = ENDPOINTS.iter().map(|endpoint| endpoint.path).collect();
    let detail = format!(
        "there is nothing at {}; POST to one of {}, or GET /catalog or /openapi.yaml",
        uri.path(),
        paths.join(", ")
    );
    Error::new(ErrorCode::NotFound, detail)
}

async fn method_not_allowed(method: Method, uri: Uri) -> Error {
    let wanted = if ENDPOINTS.iter().any(|endpoint| endpoint.path == uri.path()) { "POST" } else { "GET" };
    Error::new(ErrorCode::MethodNotAllowed, format!("{} does not take {method}; use {wanted}", uri.path()))
}

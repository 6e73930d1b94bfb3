//! Keeps other sites' pages from driving a service that has no keys, and from framing ours.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Uri};
use axum::middleware::Next;
use axum::response::Response;

use super::{Service, Settings};
use crate::api::link::STUDENT_PAGE;
use crate::api::{Error, ErrorCode, Result};

pub async fn guard(State(service): State<Arc<Service>>, request: Request, next: Next) -> Result<Response> {
    let settings = &service.settings;
    // A browser never adds a key by itself, so where one is needed no other site can act for its visitor.
    if !service.keys.are_required() {
        check_site(request.headers(), settings)?;
    }
    let policy = match request.uri().path() {
        STUDENT_PAGE => framed_by(&settings.frame_origins),
        _ => HeaderValue::from_static("frame-ancestors 'none'"),
    };
    let mut response = next.run(request).await;
    response.headers_mut().append(CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

fn check_site(headers: &HeaderMap, settings: &Settings) -> Result<()> {
    let is_listed = |name: &str| settings.hosts.iter().any(|listed| listed.eq_ignore_ascii_case(name));
    let host = headers.get(HOST).map(|host| Authority::try_from(host.as_bytes()).ok());
    // Behind a gateway, only the operator knows the service's names.
    let knows_its_names = settings.is_on_loopback() || !settings.hosts.is_empty();
    let is_ours = |host: &Authority| cannot_be_rebound(host.host()) || is_listed(host.host());
    if knows_its_names && host.as_ref().is_some_and(|host| !host.as_ref().is_some_and(is_ours)) {
        let detail = "the Host header names another site; if it is yours, start the service with --hosts NAME";
        return Err(Error::new(ErrorCode::Forbidden, detail));
    }
    let Some(origin) = headers.get(ORIGIN).filter(|origin| !settings.cors_origins.contains(origin)) else {
        return Ok(());
    };
    let site = Uri::try_from(origin.as_bytes()).ok().and_then(|origin| origin.into_parts().authority);
    if site.is_some_and(|site| is_listed(site.host()) || Some(site) == host.flatten()) {
        return Ok(());
    }
    let detail = "the request comes from another site's page; if it is yours, start the service with --cors-origins \
                  ORIGIN, or with --hosts NAME if a proxy serves the playground there";
    Err(Error::new(ErrorCode::Forbidden, detail))
}

/// Another site can point a name of its own at this machine, and so share our origin. It cannot do that with these.
fn cannot_be_rebound(name: &str) -> bool {
    let last_label = name.trim_end_matches('.').rsplit('.').next();
    last_label.is_some_and(|label| label.eq_ignore_ascii_case("localhost"))
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

fn framed_by(origins: &[HeaderValue]) -> HeaderValue {
    let sources: Vec<_> =
        [&b"frame-ancestors 'self'"[..]].into_iter().chain(origins.iter().map(AsRef::as_ref)).collect();
    HeaderValue::from_bytes(&sources.join(&b' ')).expect("header values joined by spaces are one")
}

//! HTTP responses for replies and errors.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use crate::api::{Error, ErrorCode};

pub fn internal_error() -> Error {
    Error::new(ErrorCode::InternalError, "this is a fault in the service; report it with the reply's X-Request-Id")
}

pub fn draining() -> Error {
    Error::new(ErrorCode::Draining, "this replica is shutting down; try again, and another will answer")
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.code.status()).expect("the error table holds HTTP statuses");
        let media_type = [(CONTENT_TYPE, "application/problem+json")];
        // The code also travels as an extension, for the log and the metrics.
        let mut response = (status, media_type, Extension(self.code), Json(self.problem())).into_response();
        let advice = match status {
            StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, HeaderValue::from_static("1"))),
            StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            _ => None,
        };
        response.headers_mut().extend(advice);
        response
    }
}

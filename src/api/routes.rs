//! The table of POST endpoints. The server, the command line and openapi.yaml all read it.

use std::sync::LazyLock;

use super::Endpoint;

pub static ENDPOINTS: LazyLock<Vec<Endpoint>> = LazyLock::new(|| {
    vec![
        //
    ]
});

/// # Panics
/// If there is no such endpoint: callers name one in the source.
pub fn endpoint(path: &str) -> &'static Endpoint {
    ENDPOINTS.iter().find(|endpoint| endpoint.path == path).expect("the path is in the table")
}

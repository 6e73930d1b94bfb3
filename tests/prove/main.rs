//! Proofs and smallest solutions.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod properties;
mod random;
mod reference;

use serde_json::Value;
use tasksmith::api;
use tasksmith::models::Models;

fn post(path: &str, request: &Value, models: &mut Models) -> api::Result<Value> {
    let reply = api::endpoint(path).answer(request.to_string().as_bytes(), models)?;
    Ok(serde_json::from_slice(&reply).unwrap())
}

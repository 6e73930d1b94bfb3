//! Calls an endpoint's function on this thread, with the embedded models.

use std::cell::RefCell;

use serde_json::Value;
use tasksmith::api;
use tasksmith::lists::sandbox::Sandbox;
use tasksmith::models::Models;

thread_local! {
    static MODELS: RefCell<Models> = RefCell::new(Models {
        sandbox: Some(Sandbox::new(env!("CARGO_BIN_EXE_tasksmith"))),
        ..Models::embedded().unwrap()
    });
}

pub fn call(path: &str, body: &Value) -> api::Result<Value> {
    let reply = MODELS.with_borrow_mut(|models| api::endpoint(path).answer(body.to_string().as_bytes(), models))?;
    Ok(serde_json::from_slice(&reply).unwrap())
}

/// The fields of `base`, and those of `more` over them.
pub fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

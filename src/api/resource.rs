//! Wraps plain functions as GET endpoints.

use serde::Serialize;
use utoipa::ToSchema;

use super::endpoint::to_json;
use super::openapi::TypeSchema;
use crate::messages::Language;

/// A reply that depends on nothing but the language. It needs no key, so it must hold no secret.
pub struct Resource {
    pub path: &'static str,
    pub summary: &'static str,
    json: Box<dyn Fn(Language) -> Vec<u8> + Send + Sync>,
    pub(super) reply: fn() -> TypeSchema,
}

impl Resource {
    pub fn new<R>(path: &'static str, summary: &'static str, function: fn(Language) -> R) -> Self
    where
        R: Serialize + ToSchema + 'static,
    {
        let json = Box::new(move |language| to_json(&function(language)));
        Self { path, summary, json, reply: TypeSchema::of::<R> }
    }

    pub fn json(&self, language: Language) -> Vec<u8> {
        (self.json)(language)
    }
}

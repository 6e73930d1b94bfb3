//! List exercises: the language, the searches, the library and the endpoints.

#[path = "../common/mod.rs"]
mod common;
mod endpoints;
mod language;
mod library;
mod programs;
mod reference;
mod search;

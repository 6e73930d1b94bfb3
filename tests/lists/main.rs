//! List exercises: the language, the searches, the library and the endpoints.

#[path = "../common/mod.rs"]
mod common;
mod endpoints;
mod exercises;
mod language;
mod library;
mod programs;
mod python;
mod reference;
mod sandbox;
mod search;

//! The service, tested through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod connections;
mod contract;
mod costs;
mod errors;
mod languages;
mod links;
mod memory;
mod observability;
mod run;
mod runtime;
mod sealed;
mod searches;
mod security;

use std::io::Read;
use std::net::TcpStream;

use common::service::Service;
use serde_json::{Value, json};

fn start(flags: &[&str]) -> Service {
    Service::start(&[&["--workers", "1"], flags].concat())
}

fn corridor() -> Value {
    json!({"domain": "maze", "grids": [{"start": ["> . . *"]}]})
}

/// A request that `/run` answers with 200.
fn small_run() -> Value {
    json!({"task": corridor(), "code": "Repeat(3) { move }"})
}

/// All that the service sends before it closes the connection.
fn rest_of(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in {text:?}");
}

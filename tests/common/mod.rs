//! Helpers for more than one test target.
#![allow(dead_code, reason = "each target uses its own part")]

pub mod api;
pub mod costly;
pub mod service;

use std::path::PathBuf;

use serde_json::Value;

/// A file of the reference data, which is other people's and so not in the repository.
pub fn reference_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("TASKSMITH_REFERENCE_DATA").expect("set TASKSMITH_REFERENCE_DATA to the data folder");
    PathBuf::from(folder).join(name)
}

pub fn reference_lines(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(reference_path(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

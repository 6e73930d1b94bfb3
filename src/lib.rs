//! Tasksmith makes programming exercises in real time. docs/architecture.md has the code map.

pub mod api;
pub mod blocks;
pub mod budget;
pub mod cli;
pub mod formats;
pub mod lists;
pub mod models;
pub mod prove;
pub mod server;

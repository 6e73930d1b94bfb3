//! Tasksmith makes programming exercises in real time. docs/architecture.md has the code map.

pub mod api;
pub mod bench;
pub mod blocks;
pub mod budget;
pub mod cli;
pub mod formats;
pub mod generate;
pub mod level;
pub mod lists;
pub mod messages;
pub mod models;
pub mod prove;
pub mod server;
pub mod source;
pub mod train;
pub mod tutor;

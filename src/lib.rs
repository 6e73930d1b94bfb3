//! Tasksmith makes programming exercises in real time. docs/architecture.md has the code map.
//!
//! A program that embeds it calls the endpoints in [`api`] with [`models`] and a [`budget`], or runs the [`server`].

pub mod api;
pub mod budget;
pub mod cli;
pub mod models;
pub mod server;

mod level;
mod source;

// Internal. They are public only so that the tests and benchmarks, which are crates of their own, can reach them.
#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod lists;
#[doc(hidden)]
pub mod messages;
#[doc(hidden)]
pub mod prove;
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod tutor;

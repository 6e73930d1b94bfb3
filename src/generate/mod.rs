//! Makes tasks in the worlds of blocks. `search.rs` has the loop that every request goes through.

pub mod catalog;
mod encoding;
mod exercise;
pub mod figures;
mod guide;
pub mod habits;
mod hidden;
pub mod menu;
mod obstacles;
pub mod propose;
mod ranking;
pub mod repair;
pub mod rollout;
mod schedule;
mod search;
pub mod sketch;
pub mod spec;
mod statement;
pub mod taste;
mod workshop;

pub use crate::level::Level;
pub use exercise::{Exercise, Rejection};
pub use guide::{Guide, TRAINED, model_of};
pub use propose::prefix::CODE_FEATURES;
pub use ranking::Ranking;
pub use rollout::{Engine, PUZZLE_FEATURES};
pub use schedule::{MS, Phase};
pub use search::{Synthesis, synthesize, synthesize_where};
pub use sketch::Token;
pub use spec::{Spec, Wishes};
pub use workshop::Workshop;

/// A generator whose sequence is the same in every version and on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

//! Makes tasks in the worlds of blocks: jobs from the catalog, and NeurTaskSyn's open search with its two baselines.
//! Both end in the same repair and proof.

pub mod catalog;
pub mod certifier;
pub mod code;
mod decoys;
mod encoding;
pub mod exercise;
mod guide;
mod hidden;
pub mod jobs;
pub mod obstacles;
pub mod open_search;
mod plane;
pub mod puzzle;
pub mod schedule;
pub mod sketch;
pub mod spec;
pub mod style;
mod synthesis;
pub mod taste;

pub use crate::level::Level;
pub use code::draft::CODE_FEATURES;
pub use exercise::Exercise;
pub use guide::{Guide, TRAINED, model_of};
pub use puzzle::features::PUZZLE_FEATURES;
pub use sketch::Token;
pub use spec::{Engine, Spec, Wishes};
pub use synthesis::{Synthesis, synthesize};

/// A generator whose sequence is the same in every version and on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

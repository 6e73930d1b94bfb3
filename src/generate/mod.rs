//! Makes maze and Karel tasks: NeurTaskSyn, its two baselines, and the repair and proof that follow all three.

pub mod certifier;
pub mod code;
mod decoys;
mod encoding;
mod guide;
mod obstacles;
pub mod puzzle;
pub mod search;
pub mod spec;

pub use certifier::Exercise;
pub use code::draft::CODE_FEATURES;
pub use code::sketch::Token;
pub use guide::Guide;
pub use puzzle::features::PUZZLE_FEATURES;
pub use search::{Synthesis, synthesize};
pub use spec::{Engine, Spec, Wishes};

/// A generator whose sequence is the same in every version and on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

//! Rollouts: from a solution to grids that it solves.
//!
//! A rollout runs a program on a grid that is still undecided. Whenever a test looks at something undecided, the
//! [`Policy`] is asked what it finds. What the run never touches is left to the [`Terrain`].

mod canvas;
mod cues;
mod episode;
mod features;
mod plan;
mod plane;
mod policy;
mod prospect;
mod stage;
mod terrain;
mod tree;
mod walk;

pub use cues::{Cue, EdgeCase, FEATURE_ODDS, MOST_CUES, Pattern};
pub use episode::Find;
pub use features::{PUZZLE_FEATURES, WINDOW_SIDE};
pub use plan::Plan;
pub use policy::{Dice, Engine, Network, Policy};
pub use prospect::{Lane, Prospect};
pub use stage::{Pass, Stage, Start};
pub use terrain::Terrain;

//! A request as it was made, and the ways in which it can be refused.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::blocks::{Block, Condition, InputError, Layout};
use crate::generate::catalog::{Chore, Scene};
use crate::level::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// NeurTaskSyn: both models guide the search.
    #[default]
    Neural,
    /// BaseTaskSyn.
    Random,
    /// Random codes, and a tree search over each one's puzzles.
    Mcts,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Neural, Self::Random, Self::Mcts];

    pub fn name(self) -> &'static str {
        ["neural", "random", "mcts"][self as usize]
    }
}

/// The optional parts of a specification, before they are checked. The names are the API's.
#[derive(Clone, Default)]
pub struct Wishes {
    pub level: Level,
    pub scene: Option<&'static Scene>,
    pub chore: Option<&'static Chore>,
    pub min_blocks: Option<usize>,
    pub max_blocks: Option<usize>,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub layout: Option<Layout>,
    pub grid_count: Option<usize>,
    pub min_moves: Option<usize>,
    pub max_moves: Option<usize>,
    pub allowed_blocks: Option<Vec<Block>>,
    pub allowed_conditions: Option<Vec<Condition>>,
    pub exclude: FxHashSet<u64>,
    pub allow_shortcuts: bool,
    pub engine: Engine,
    pub code_rollouts: Option<usize>,
    pub puzzle_rollouts: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// One field is wrong by itself.
    #[error(transparent)]
    Invalid(#[from] InputError),
    /// Each field is fine, but no task could meet them all.
    #[error(transparent)]
    Contradictory(InputError),
}

pub(super) fn contradiction<T>(field: &str, detail: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Contradictory(InputError::at(field, detail)))
}

pub(super) fn bounded(
    field: &str,
    value: Option<usize>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>, InputError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(InputError::at(field, format!("must be from {} to {}, not {value}", range.start(), range.end())))
        }
        _ => Ok(value),
    }
}

//! What the searches ask of the trained models.

use crate::blocks::Domain;
use crate::blocks::worlds::Aim;

/// The worlds that have a pair of models.
pub const TRAINED: [Domain; 2] = [Domain::Maze, Domain::Karel];

/// A place in [`TRAINED`]. The maze's pair serves every route to a goal, and Karel's all else.
pub fn model_of(aim: Aim) -> usize {
    usize::from(aim != Aim::Goal)
}

/// Each call takes a batch as consecutive rows.
pub trait Guide {
    /// One step of the code model: a logit for each kind of token. `memory` is empty before the first step, and
    /// afterwards holds one row for each row of `features`.
    fn next_token(&mut self, aim: Aim, features: &[f32], memory: &mut Vec<f32>) -> &[f32];

    /// The puzzle model: for each row, the logit that the test finds its path or marker, and the expected reward.
    fn judge(&mut self, aim: Aim, features: &[f32]) -> &[[f32; 2]];

    /// The recipe model: for each row, the logarithm of the milliseconds that a proved task is expected to take.
    fn foresee(&mut self, features: &[f32]) -> &[f32];

    /// How many times wider than on a CPU a batch should be.
    fn batch_factor(&self) -> usize;
}

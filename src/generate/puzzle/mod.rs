//! The puzzle generator: from a solution program to grids that it solves.

mod canvas;
pub mod drafter;
pub mod episode;
pub mod explorer;
pub mod features;
mod mcts;
mod outlook;
pub mod solution;
pub mod stage;
mod summary;
mod walk;

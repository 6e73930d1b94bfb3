//! A number that rises through a course.

use itertools::Itertools;

use super::program::Program;
use super::route::Route;
use super::vocabulary::Block;

const PER_FURTHER_CONSTRUCT: f64 = 0.5;
const PER_LEVEL_OF_NESTING: f64 = 0.5;
const PER_BLOCK: f64 = 0.2;
const PER_MOVE: f64 = 0.02;
const FOR_SEVERAL_GRIDS: f64 = 0.5;
const FOR_GIVEN_FUNCTIONS: f64 = 1.0;

/// What it takes to understand a kind of construct, in the order in which courses bring them in.
fn weight(block: Block) -> f64 {
    match block {
        Block::Action(_) | Block::Draw(_) | Block::Call => 0.0,
        Block::Repeat | Block::If => 1.5,
        Block::IfElse | Block::Define => 2.0,
        Block::RepeatUntil | Block::While | Block::For => 2.5,
    }
}

/// From the solution and its route on each grid, to two decimals.
pub fn difficulty(solution: &Program, routes: &[Route]) -> f64 {
    let kinds: Vec<Block> = solution.each_construct().map(|construct| construct.head.block()).unique().collect();
    let total = kinds.iter().copied().map(weight).sum::<f64>()
        + FOR_GIVEN_FUNCTIONS * f64::from(solution.given_calls().next().is_some())
        + PER_FURTHER_CONSTRUCT * (solution.constructs() - kinds.len()) as f64
        + PER_LEVEL_OF_NESTING * solution.depth().saturating_sub(2) as f64
        + PER_BLOCK * solution.blocks() as f64
        + PER_MOVE * routes.iter().map(Route::moves).max().unwrap_or(0) as f64
        + FOR_SEVERAL_GRIDS * f64::from(routes.len() > 1);
    (100.0 * total).round() / 100.0
}

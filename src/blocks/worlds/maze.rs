//! Mazes: walk to the goal.

use super::rules::{Aim, Rules};
use crate::blocks::vocabulary::Block;

pub const RULES: Rules = Rules {
    name: "maze",
    kinds: &[],
    works: &[],
    looks: &[],
    open_loops: &[Block::RepeatUntil, Block::While],
    negated_by_default: &[],
    aim: Aim::Goal,
    has_bag: false,
};

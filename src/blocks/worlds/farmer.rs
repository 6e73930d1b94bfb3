//! Farmer: dig away the piles and fill the holes. Digging level ground makes a hole, and no crash.

use super::rules::{Aim, Rules};
use crate::blocks::things::{Amount, Look, Work};
use crate::blocks::vocabulary::Block;

pub const RULES: Rules = Rules {
    name: "farmer",
    works: &[
        Work { name: "dig", kind: 0, change: -1, is_bounded: false },
        Work { name: "fill", kind: 0, change: 1, is_bounded: false },
    ],
    looks: &[
        Look { name: "pilePresent", kind: 0, amount: Amount::Positive },
        Look { name: "holePresent", kind: 0, amount: Amount::Negative },
    ],
    open_loops: &[Block::While, Block::RepeatUntil],
    aim: Aim::GoalOrClearing,
    ..Rules::GATHERING
};

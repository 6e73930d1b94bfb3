//! The maze blocks that Blockly Games and Code.org share, in toolboxes and workspaces.

pub mod read;
pub mod write;

use super::error::{FormatError, unheld};
use crate::blocks::{Action, Block, Condition, Sensor};

/// What sets one platform's blocks apart.
pub struct Platform {
    pub name: &'static str,
    /// The XML element of a field.
    pub field_tag: &'static str,
    pub has_repeat: bool,
}

const TYPES: [(&str, Block); 8] = [
    ("maze_moveForward", Block::Action(Action::Move)),
    ("maze_turn", Block::Action(Action::TurnLeft)),
    ("maze_turn", Block::Action(Action::TurnRight)),
    ("controls_repeat", Block::Repeat),
    ("controls_repeat_dropdown", Block::Repeat),
    ("maze_forever", Block::RepeatUntil),
    ("maze_if", Block::If),
    ("maze_ifElse", Block::IfElse),
];

/// The dropdowns, each with its default first.
const TURNS: [(&str, Action); 2] = [("turnLeft", Action::TurnLeft), ("turnRight", Action::TurnRight)];
const TESTS: [(&str, Condition); 3] = [
    ("isPathForward", Condition { sensor: Sensor::Ahead, negated: false }),
    ("isPathLeft", Condition { sensor: Sensor::Left, negated: false }),
    ("isPathRight", Condition { sensor: Sensor::Right, negated: false }),
];

/// The inputs of a construct, in the order of its bodies.
const INPUTS: [&str; 2] = ["DO", "ELSE"];

impl Platform {
    /// Each block of the platform with its Blockly type.
    pub fn types(&self) -> impl Iterator<Item = (&'static str, Block)> {
        TYPES.into_iter().filter(|&(_, block)| self.has_repeat || block != Block::Repeat)
    }

    fn lacks(&self, name: &str, kind: &str) -> FormatError {
        unheld(format!("{} has no `{name}` {kind}; do without it, or use another format", self.name))
    }
}

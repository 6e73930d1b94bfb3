//! Karel: pick up and put down markers until the world looks like its end.

use super::rules::{Aim, Rules};
use crate::blocks::things::{Amount, Look, Work};
use crate::blocks::vocabulary::{Action, Block, Sensor};

const PICK: Work = Work::taking("pickMarker", 0);
const PUT: Work = Work { name: "putMarker", kind: 0, change: 1, is_bounded: true };
const PRESENT: Look = Look { name: "markerPresent", kind: 0, amount: Amount::Positive };

pub const PICK_MARKER: Action = Action::Work(&PICK);
pub const PUT_MARKER: Action = Action::Work(&PUT);
pub const MARKER_PRESENT: Sensor = Sensor::Look(&PRESENT);

pub const RULES: Rules = Rules {
    name: "karel",
    kinds: &[],
    works: &[PICK, PUT],
    looks: &[PRESENT],
    open_loops: &[Block::While],
    negated_by_default: &[Sensor::Ahead, MARKER_PRESENT],
    aim: Aim::End,
    has_bag: true,
};

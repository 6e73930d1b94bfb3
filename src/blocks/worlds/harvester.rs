//! Harvester: pick all the corn, pumpkins and lettuce.

use super::rules::Rules;
use crate::blocks::things::{Amount, Look, Work};

const CORN: u8 = 1;
const PUMPKIN: u8 = 2;
const LETTUCE: u8 = 3;

pub const RULES: Rules = Rules {
    name: "harvester",
    kinds: &['c', 'p', 'l'],
    works: &[
        Work::taking("pickCorn", CORN),
        Work::taking("pickPumpkin", PUMPKIN),
        Work::taking("pickLettuce", LETTUCE),
    ],
    looks: &[
        Look { name: "atCorn", kind: CORN, amount: Amount::Any },
        Look { name: "atPumpkin", kind: PUMPKIN, amount: Amount::Any },
        Look { name: "atLettuce", kind: LETTUCE, amount: Amount::Any },
        Look { name: "cornPresent", kind: CORN, amount: Amount::Positive },
        Look { name: "pumpkinPresent", kind: PUMPKIN, amount: Amount::Positive },
        Look { name: "lettucePresent", kind: LETTUCE, amount: Amount::Positive },
    ],
    ..Rules::GATHERING
};

//! Bee: get all the nectar, and make all the honey. A honeycomb's amount is the honey that it still needs.

use super::rules::Rules;
use crate::blocks::things::{Amount, Look, Work};

const FLOWER: u8 = 1;
const HONEYCOMB: u8 = 2;

pub const RULES: Rules = Rules {
    name: "bee",
    kinds: &['f', 'h'],
    works: &[Work::taking("getNectar", FLOWER), Work::taking("makeHoney", HONEYCOMB)],
    looks: &[
        Look { name: "atFlower", kind: FLOWER, amount: Amount::Any },
        Look { name: "atHoneycomb", kind: HONEYCOMB, amount: Amount::Any },
        Look { name: "nectarPresent", kind: FLOWER, amount: Amount::Positive },
        Look { name: "honeyNeeded", kind: HONEYCOMB, amount: Amount::Positive },
    ],
    ..Rules::GATHERING
};

//! Collector: collect every treasure.

use super::rules::Rules;
use crate::blocks::things::{Amount, Look, Work};

pub const RULES: Rules = Rules {
    name: "collector",
    works: &[Work::taking("collect", 0)],
    looks: &[Look { name: "treasurePresent", kind: 0, amount: Amount::Positive }],
    ..Rules::GATHERING
};

//! The turtle: draw the figure. It has no grids, and so nothing to work on and nothing to test.

use super::rules::Rules;

pub const RULES: Rules = Rules { name: "turtle", open_loops: &[], ..Rules::GATHERING };

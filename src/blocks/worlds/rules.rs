//! The table that a world fills in.

use crate::blocks::things::{Look, Pile, Work};
use crate::blocks::vocabulary::{Block, Sensor};

/// Every world also has the moves, the turns, `Repeat`, the conditionals, `Define`, and the path and facing tests.
pub struct Rules {
    pub name: &'static str,
    /// The letter of each kind of thing in a grid's text, from kind 1. Empty where a cell is a bare number.
    pub kinds: &'static [char],
    pub works: &'static [Work],
    pub looks: &'static [Look],
    /// The loops that test. A default toolbox has the first.
    pub open_loops: &'static [Block],
    /// The sensors whose negation is in a default toolbox too.
    pub negated_by_default: &'static [Sensor],
    pub aim: Aim,
    pub has_bag: bool,
}

/// What solves a grid of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Reaching the `*`.
    Goal,
    /// Leaving the grid like its `end`.
    End,
    /// Leaving nothing on any cell.
    Clearing,
    /// Reaching the `*` where the grid has one, and clearing it otherwise.
    GoalOrClearing,
}

impl Rules {
    /// What the worlds in which things are gathered have in common.
    pub const GATHERING: Self = Self {
        name: "",
        kinds: &[],
        works: &[],
        looks: &[],
        open_loops: &[Block::While],
        negated_by_default: &[],
        aim: Aim::Clearing,
        has_bag: false,
    };

    pub fn has_goals(&self) -> bool {
        matches!(self.aim, Aim::Goal | Aim::GoalOrClearing)
    }

    /// What can lie on a cell at the start: one unit of each thing, with the work that clears it away.
    pub fn things(&self) -> impl Iterator<Item = (Pile, &'static Work)> + Clone + use<> {
        let clearing = self.works.iter().filter(|work| work.change < 0 || !work.is_bounded);
        clearing.map(|work| (Pile { kind: work.kind, amount: -work.change }, work))
    }

    pub fn has_holes(&self) -> bool {
        self.works.iter().any(|work| !work.is_bounded)
    }
}

//! The worlds. Each is one table of [`Rules`] in a file of its own, and one line here.

mod rules;

use std::fmt;

pub use rules::{Aim, Rules};

use super::error::{InputError, quoted};
use super::geometry::Direction;
use super::vocabulary::{Action, Block, Condition, Sensor};

pub mod bee;
pub mod collector;
pub mod farmer;
pub mod harvester;
pub mod karel;
pub mod maze;

macro_rules! worlds {
    ($($variant:ident: $rules:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Domain { $($variant),* }

        impl Domain {
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];

            pub const fn rules(self) -> &'static Rules {
                match self { $(Self::$variant => &$rules),* }
            }
        }
    };
}

worlds! {
    Maze: maze::RULES,
    Karel: karel::RULES,
    Collector: collector::RULES,
    Farmer: farmer::RULES,
    Bee: bee::RULES,
    Harvester: harvester::RULES,
}

impl Domain {
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// Finds a world by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|domain| domain.name().eq_ignore_ascii_case(name))
    }

    /// The actions in play when a toolbox names no others.
    pub fn default_actions(self) -> impl Iterator<Item = Action> + Clone {
        Action::STEERING.into_iter().chain(self.rules().works.iter().map(Action::Work))
    }

    pub fn default_blocks(self) -> impl Iterator<Item = Block> + Clone {
        let constructs = [Block::Repeat, self.rules().open_loops[0], Block::If, Block::IfElse];
        self.default_actions().map(Block::Action).chain(constructs)
    }

    /// Every block that a toolbox may name.
    pub fn known_blocks(self) -> impl Iterator<Item = Block> + Clone {
        let constructs = self.rules().open_loops[1..].iter().copied().chain([Block::Define]);
        self.default_blocks().chain(Action::EXTRA.map(Block::Action)).chain(constructs)
    }

    fn default_sensors(self) -> impl Iterator<Item = Sensor> + Clone {
        Sensor::PATHS.into_iter().chain(self.rules().looks.iter().map(Sensor::Look))
    }

    pub fn default_conditions(self) -> impl Iterator<Item = Condition> + Clone {
        let is_default = move |condition: &Condition| {
            !condition.negated || self.rules().negated_by_default.contains(&condition.sensor)
        };
        self.default_sensors().flat_map(both_ways).filter(is_default)
    }

    /// Every condition that a toolbox may name.
    pub fn known_conditions(self) -> impl Iterator<Item = Condition> + Clone {
        let bag = self.rules().has_bag.then_some(Sensor::Bag);
        self.default_sensors().chain(Direction::ALL.map(Sensor::Facing)).chain(bag).flat_map(both_ways)
    }

    /// Finds a block of this domain by its name, in any letter case.
    pub fn block(self, name: &str) -> Result<Block, InputError> {
        let named = |block: &Block| block.name().eq_ignore_ascii_case(name.trim());
        self.known_blocks().find(named).ok_or_else(|| self.unknown("block", name, self.known_blocks()))
    }

    /// Finds a condition of this domain by its name, in any letter case, with `no-` or `no ` to negate it.
    pub fn condition(self, name: &str) -> Result<Condition, InputError> {
        let (negated, sensor) = match name.trim().split_once(['-', ' ']) {
            Some((no, sensor)) if no.eq_ignore_ascii_case("no") => (true, sensor),
            _ => (false, name.trim()),
        };
        self.known_conditions()
            .find(|condition| condition.negated == negated && condition.sensor.name().eq_ignore_ascii_case(sensor))
            .ok_or_else(|| self.unknown("condition", name, self.known_conditions()))
    }

    fn unknown(self, kind: &str, name: &str, known: impl Iterator<Item = impl fmt::Display>) -> InputError {
        let known = itertools::join(known, ", ");
        InputError::new(format!("{} is not a {} {kind}; use one of {known}", quoted(name), self.name()))
    }
}

fn both_ways(sensor: Sensor) -> [Condition; 2] {
    [false, true].map(|negated| Condition { sensor, negated })
}

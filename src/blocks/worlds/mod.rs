//! The worlds. Each is one table of [`Rules`] in a file of its own, and one line here.

mod rules;

use std::fmt;

pub use rules::{Aim, Rules};

use super::error::{InputError, quoted};
use super::geometry::Direction;
use super::vocabulary::{Action, Block, Condition, Pen, Sensor};

pub mod bee;
pub mod collector;
pub mod farmer;
pub mod harvester;
pub mod karel;
pub mod maze;
pub mod turtle;

macro_rules! worlds {
    ($($variant:ident: $rules:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Domain { $($variant,)* Turtle }

        impl Domain {
            /// The grid worlds.
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];
            /// The grid worlds, and the turtle.
            pub const EVERY: [Self; Self::ALL.len() + 1] = [$(Self::$variant,)* Self::Turtle];

            pub const fn rules(self) -> &'static Rules {
                match self { $(Self::$variant => &$rules,)* Self::Turtle => &turtle::RULES }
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
        Self::EVERY.into_iter().find(|domain| domain.name().eq_ignore_ascii_case(name))
    }

    /// The actions in play when a toolbox names no others.
    pub fn default_actions(self) -> impl Iterator<Item = Action> + Clone {
        self.on_grids(Action::STEERING).chain(self.rules().works.iter().map(Action::Work))
    }

    pub fn default_blocks(self) -> impl Iterator<Item = Block> + Clone {
        let pens = Pen::ALL.map(Block::Draw).into_iter().filter(move |_| self == Self::Turtle);
        let tests = self.rules().open_loops.iter().copied().take(1).chain(self.on_grids([Block::If, Block::IfElse]));
        self.default_actions().map(Block::Action).chain(pens).chain([Block::Repeat]).chain(tests)
    }

    /// Every block that tasks are made and proved with.
    pub fn known_blocks(self) -> impl Iterator<Item = Block> + Clone {
        let constructs = self.rules().open_loops.iter().copied().skip(1).chain([Block::Define]);
        let counter = (self == Self::Turtle).then_some(Block::For);
        self.default_blocks().chain(self.on_grids(Action::EXTRA.map(Block::Action))).chain(constructs).chain(counter)
    }

    /// Every block that a program or a toolbox may name. The grid worlds run a `For`, and no more.
    pub fn runnable_blocks(self) -> impl Iterator<Item = Block> + Clone {
        self.known_blocks().chain(self.on_grids([Block::For]))
    }

    /// These, unless it is the turtle's world.
    fn on_grids<T: Clone, const N: usize>(self, items: [T; N]) -> impl Iterator<Item = T> + Clone {
        items.into_iter().filter(move |_| self != Self::Turtle)
    }

    fn default_sensors(self) -> impl Iterator<Item = Sensor> + Clone {
        self.on_grids(Sensor::PATHS).chain(self.rules().looks.iter().map(Sensor::Look))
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
        self.default_sensors().chain(self.on_grids(Direction::ALL.map(Sensor::Facing))).chain(bag).flat_map(both_ways)
    }

    /// Finds a block of this domain by its name, in any letter case.
    pub fn block(self, name: &str) -> Result<Block, InputError> {
        let named = |block: &Block| block.name().eq_ignore_ascii_case(name.trim());
        self.runnable_blocks().find(named).ok_or_else(|| self.unknown("block", name, self.known_blocks()))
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

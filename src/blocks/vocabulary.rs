//! The blocks and conditions of the two domains, and their names.

use std::fmt;

use super::error::{InputError, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Maze,
    Karel,
}

impl Domain {
    pub const ALL: [Self; 2] = [Self::Maze, Self::Karel];

    pub fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Karel => "karel",
        }
    }

    pub fn actions(self) -> &'static [Action] {
        match self {
            Self::Maze => &Action::ALL[..3],
            Self::Karel => &Action::ALL,
        }
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let open_loop = if self == Self::Maze { Block::RepeatUntil } else { Block::While };
        let actions = self.actions().iter().map(|&action| Block::Action(action));
        actions.chain([Block::Repeat, open_loop, Block::If, Block::IfElse])
    }

    pub fn conditions(self) -> &'static [Condition] {
        match self {
            Self::Maze => &Condition::ALL[..6],
            Self::Karel => &Condition::ALL,
        }
    }

    /// The conditions in play when a request names no others.
    pub fn default_conditions(self) -> impl Iterator<Item = Condition> {
        self.conditions().iter().copied().filter(move |condition| {
            !condition.negated || (self == Self::Karel && matches!(condition.sensor, Sensor::Ahead | Sensor::Marker))
        })
    }

    /// Finds a block of this domain by its name, in any letter case.
    pub fn block(self, name: &str) -> Result<Block, InputError> {
        let named = |block: &Block| block.name().eq_ignore_ascii_case(name.trim());
        self.blocks().find(named).ok_or_else(|| self.unknown("block", name, self.blocks()))
    }

    /// Finds a condition of this domain by its name, in any letter case, with `no-` or `no ` to negate it.
    pub fn condition(self, name: &str) -> Result<Condition, InputError> {
        let wanted = name.trim().replacen(' ', "-", 1);
        let conditions = || self.conditions().iter().copied();
        conditions()
            .find(|condition| condition.name().eq_ignore_ascii_case(&wanted))
            .ok_or_else(|| self.unknown("condition", name, conditions()))
    }

    fn unknown(self, kind: &str, name: &str, known: impl Iterator<Item = impl fmt::Display>) -> InputError {
        let known: Vec<String> = known.map(|item| item.to_string()).collect();
        InputError::new(format!("{} is not a {} {kind}; use one of {}", quoted(name), self.name(), known.join(", ")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Action {
    Move,
    TurnLeft,
    TurnRight,
    PickMarker,
    PutMarker,
}

impl Action {
    pub const ALL: [Self; 5] = [Self::Move, Self::TurnLeft, Self::TurnRight, Self::PickMarker, Self::PutMarker];

    pub fn name(self) -> &'static str {
        ["move", "turnLeft", "turnRight", "pickMarker", "putMarker"][self as usize]
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::TurnLeft | Self::TurnRight)
    }

    pub fn is_marker(self) -> bool {
        matches!(self, Self::PickMarker | Self::PutMarker)
    }

    /// The action that undoes this one.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Move => None,
            Self::TurnLeft => Some(Self::TurnRight),
            Self::TurnRight => Some(Self::TurnLeft),
            Self::PickMarker => Some(Self::PutMarker),
            Self::PutMarker => Some(Self::PickMarker),
        }
    }
}

/// A kind of block, as a toolbox lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Block {
    Action(Action),
    Repeat,
    RepeatUntil,
    While,
    If,
    IfElse,
}

impl Block {
    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Repeat => "Repeat",
            Self::RepeatUntil => "RepeatUntil",
            Self::While => "While",
            Self::If => "If",
            Self::IfElse => "IfElse",
        }
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Self::Repeat | Self::RepeatUntil | Self::While)
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Self::If | Self::IfElse)
    }
}

/// What a condition looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sensor {
    Ahead,
    Left,
    Right,
    Marker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition {
    pub sensor: Sensor,
    pub negated: bool,
}

impl Condition {
    pub const ALL: [Self; 8] = {
        let sensors = [Sensor::Ahead, Sensor::Left, Sensor::Right, Sensor::Marker];
        let mut all = [Self { sensor: Sensor::Ahead, negated: false }; 8];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self { sensor: sensors[index / 2], negated: index % 2 == 1 };
            index += 1;
        }
        all
    };

    /// The place in [`Condition::ALL`].
    pub fn index(self) -> usize {
        self.sensor as usize * 2 + usize::from(self.negated)
    }

    pub fn name(self) -> &'static str {
        let negated = ["no-pathAhead", "no-pathLeft", "no-pathRight", "no-markerPresent"][self.sensor as usize];
        if self.negated { negated } else { &negated["no-".len()..] }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

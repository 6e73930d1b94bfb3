//! Actions, blocks and conditions. Those that touch a cell's things come from the tables of the worlds.

use std::fmt;

use super::geometry::Direction;
use super::things::{Look, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Action {
    Move,
    TurnLeft,
    TurnRight,
    Work(&'static Work),
    TurnAround,
    MoveBackward,
    /// Also turns the avatar that way.
    MoveTowards(Direction),
}

/// What an action does to the avatar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub facing: Direction,
    /// The way in which it leaves its cell, if it does.
    pub step: Option<Direction>,
}

impl Action {
    /// The actions that every world's toolbox has by default.
    pub const STEERING: [Self; 3] = [Self::Move, Self::TurnLeft, Self::TurnRight];
    /// Those that every world has where a toolbox names them.
    pub const EXTRA: [Self; 6] = [
        Self::TurnAround,
        Self::MoveBackward,
        Self::MoveTowards(Direction::North),
        Self::MoveTowards(Direction::East),
        Self::MoveTowards(Direction::South),
        Self::MoveTowards(Direction::West),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::TurnLeft => "turnLeft",
            Self::TurnRight => "turnRight",
            Self::Work(work) => work.name,
            Self::TurnAround => "turnAround",
            Self::MoveBackward => "moveBackward",
            Self::MoveTowards(direction) => ["moveNorth", "moveEast", "moveSouth", "moveWest"][direction as usize],
        }
    }

    #[inline]
    pub fn motion(self, facing: Direction) -> Motion {
        let (facing, step) = match self {
            Self::Move => (facing, Some(facing)),
            Self::TurnLeft => (facing.left(), None),
            Self::TurnRight => (facing.right(), None),
            Self::Work(_) => (facing, None),
            Self::TurnAround => (facing.opposite(), None),
            Self::MoveBackward => (facing, Some(facing.opposite())),
            Self::MoveTowards(direction) => (direction, Some(direction)),
        };
        Motion { facing, step }
    }

    #[inline]
    pub fn work(self) -> Option<&'static Work> {
        if let Self::Work(work) = self { Some(work) } else { None }
    }

    #[inline]
    pub fn is_work(self) -> bool {
        matches!(self, Self::Work(_))
    }

    #[inline]
    pub fn is_turn(self) -> bool {
        matches!(self, Self::TurnLeft | Self::TurnRight | Self::TurnAround)
    }

    #[inline]
    pub fn is_move(self) -> bool {
        !self.is_turn() && !self.is_work()
    }

    /// Whether this turn or work takes back the other.
    pub fn undoes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Work(work), Self::Work(other)) => work.undoes(other),
            _ => self.is_turn() && self.mirrored() == other,
        }
    }

    /// The same with left and right exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::TurnLeft => Self::TurnRight,
            Self::TurnRight => Self::TurnLeft,
            Self::MoveTowards(direction) => Self::MoveTowards(direction.mirrored()),
            other => other,
        }
    }
}

/// A kind of action of the turtle. Each takes a length or an angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pen {
    Forward,
    Backward,
    Jump,
    Left,
    Right,
}

impl Pen {
    pub const ALL: [Self; 5] = [Self::Forward, Self::Backward, Self::Jump, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["forward", "backward", "jump", "left", "right"][self as usize]
    }

    /// How far it takes the turtle ahead, and by how many degrees it turns it clockwise.
    pub fn motion(self, amount: f64) -> (f64, f64) {
        match self {
            Self::Forward | Self::Jump => (amount, 0.0),
            Self::Backward => (-amount, 0.0),
            Self::Left => (0.0, -amount),
            Self::Right => (0.0, amount),
        }
    }

    pub fn draws(self) -> bool {
        matches!(self, Self::Forward | Self::Backward)
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The same with left and right exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            other => other,
        }
    }
}

/// A kind of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Block {
    Action(Action),
    Draw(Pen),
    Repeat,
    RepeatUntil,
    While,
    If,
    IfElse,
    Define,
    For,
    /// No toolbox lists it: it comes with `Define`.
    Call,
}

impl Block {
    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Draw(pen) => pen.name(),
            Self::For => "For",
            Self::Repeat => "Repeat",
            Self::RepeatUntil => "RepeatUntil",
            Self::While => "While",
            Self::If => "If",
            Self::IfElse => "IfElse",
            Self::Define => "Define",
            Self::Call => "Call",
        }
    }

    pub fn as_action(self) -> Option<Action> {
        if let Self::Action(action) = self { Some(action) } else { None }
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Self::Repeat | Self::RepeatUntil | Self::While | Self::For)
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Self::If | Self::IfElse)
    }

    pub fn takes_condition(self) -> bool {
        self == Self::While || self.is_conditional()
    }
}

/// What a condition looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sensor {
    Ahead,
    Left,
    Right,
    Look(&'static Look),
    Facing(Direction),
    /// The bag is not empty.
    Bag,
}

impl Sensor {
    pub const PATHS: [Self; 3] = [Self::Ahead, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ahead => "pathAhead",
            Self::Left => "pathLeft",
            Self::Right => "pathRight",
            Self::Look(look) => look.name,
            Self::Facing(direction) => ["facingNorth", "facingEast", "facingSouth", "facingWest"][direction as usize],
            Self::Bag => "markerInBag",
        }
    }

    /// Where a path sensor looks when the avatar faces this way.
    #[inline]
    pub fn side(self, facing: Direction) -> Option<Direction> {
        match self {
            Self::Ahead => Some(facing),
            Self::Left => Some(facing.left()),
            Self::Right => Some(facing.right()),
            _ => None,
        }
    }

    pub fn is_path(self) -> bool {
        Self::PATHS.contains(&self)
    }

    /// The same with left and right exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Facing(direction) => Self::Facing(direction.mirrored()),
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition {
    pub sensor: Sensor,
    pub negated: bool,
}

impl Condition {
    pub const fn of(sensor: Sensor) -> Self {
        Self { sensor, negated: false }
    }

    pub const fn negation(self) -> Self {
        Self { negated: !self.negated, ..self }
    }

    pub fn mirrored(self) -> Self {
        Self { sensor: self.sensor.mirrored(), ..self }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negated { "no-" } else { "" }, self.sensor.name())
    }
}

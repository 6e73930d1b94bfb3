//! The numbers that blocks take: lengths, angles, and the counter of a `For`.

use std::fmt;

use arrayvec::ArrayString;

use super::error::{InputError, quoted};

/// No number is further from 0 than this.
pub const LARGEST_NUMBER: i32 = 10_000;
/// Numbers are kept to four decimals, so that programs can be compared and hashed.
const PARTS: i32 = 10_000;
const LONGEST_VARIABLE: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Number(i32);

impl Number {
    /// Rounds to four decimals.
    pub fn new(value: f64) -> Result<Self, InputError> {
        let parts = (value * f64::from(PARTS)).round();
        if !value.is_finite() || value.abs() > f64::from(LARGEST_NUMBER) {
            Err(InputError::new(format!("a number must be from -{LARGEST_NUMBER} to {LARGEST_NUMBER}")))
        } else if parts == 0.0 && value != 0.0 {
            Err(InputError::new("this number is too small to draw; use 0, or at least 0.0001"))
        } else {
            Ok(Self(parts as i32))
        }
    }

    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::new(text.trim().parse().map_err(|_| InputError::new(format!("{} is not a number", quoted(text))))?)
    }

    pub const fn whole(value: i32) -> Self {
        Self(value * PARTS)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(PARTS)
    }

    /// The rounds of a `Repeat` with this count: as on Code.org, a part of a round is a round.
    pub fn rounds(self) -> u32 {
        self.value().ceil() as u32
    }
}

impl std::ops::Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// The name of a `For`'s counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable(ArrayString<LONGEST_VARIABLE>);

impl Variable {
    /// Keeps the name in lower case.
    pub fn new(text: &str) -> Result<Self, InputError> {
        let is_name = text.starts_with(char::is_alphabetic)
            && text.chars().all(|character| character.is_alphanumeric() || character == '_');
        ArrayString::from(&text.to_lowercase()).ok().filter(|_| is_name).map(Self).ok_or_else(|| {
            let rule = format!("start with a letter, and use at most {LONGEST_VARIABLE} letters, digits and `_`");
            InputError::new(format!("{} cannot name a counter: {rule}", quoted(text)))
        })
    }

    /// The usual name for the counter of a `For` inside so many others: `i`, `j`, `k` and so on.
    pub fn at_depth(depth: usize) -> Self {
        let spelt = |name: &str| Self(ArrayString::from(name).expect("it is short"));
        ["i", "j", "k"].get(depth).map_or_else(|| spelt(&format!("i{depth}")), |name| spelt(name))
    }
}

impl Default for Variable {
    fn default() -> Self {
        Self::at_depth(0)
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The values of a `For`: from `from` towards `to`, both included, up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Counter {
    from: Number,
    to: Number,
    /// Above 0.
    step: Number,
}

impl Counter {
    /// The step's sign is passed over, as Blockly does.
    pub fn new([from, to, step]: [Number; 3]) -> Result<Self, InputError> {
        match step.0 {
            0 => Err(InputError::new("a counter with a step of 0 stands still; use a step such as 1")),
            parts => Ok(Self { from, to, step: Number(parts.abs()) }),
        }
    }

    pub fn numbers(self) -> [Number; 3] {
        [self.from, self.to, self.step]
    }

    pub fn rounds(self) -> u32 {
        self.from.0.abs_diff(self.to.0) / self.step.0.unsigned_abs() + 1
    }

    /// Its value in one of its rounds, from 0.
    pub fn value(self, round: u32) -> Number {
        Number(self.from.0 + (self.to.0 - self.from.0).signum() * self.step.0 * round as i32)
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.from, self.to, self.step)
    }
}

/// What stands in the brackets of a turtle's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Amount {
    Hole,
    Number(Number),
    Variable(Variable),
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hole => f.write_str("X"),
            Self::Number(number) => number.fmt(f),
            Self::Variable(variable) => variable.fmt(f),
        }
    }
}

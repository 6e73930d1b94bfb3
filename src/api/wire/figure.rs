//! Figures and numbers as JSON.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result};
use crate::blocks::toolbox::ordered_set;
use crate::blocks::turtle::{Figure, Line, MAX_LINES, Point, Turtle};
use crate::blocks::{Counter, InputError, Number};

/// The most entries of a dropdown.
const LONGEST_MENU: usize = 360;

/// A number, with or without a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Decimal(pub f64);

/// A whole number is written as one.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let whole = self.0 as i32;
        if f64::from(whole) == self.0 { serializer.serialize_i32(whole) } else { serializer.serialize_f64(self.0) }
    }
}

impl From<Number> for Decimal {
    fn from(number: Number) -> Self {
        Self(number.value())
    }
}

impl Decimal {
    pub fn read(self) -> std::result::Result<Number, InputError> {
        Number::new(self.0)
    }
}

pub fn read_counter([from, to, step]: [Decimal; 3]) -> std::result::Result<Counter, InputError> {
    Counter::new([from.read()?, to.read()?, step.read()?])
}

/// Checks the entries of a dropdown, which is the request's `field`.
pub fn read_menu<J: Copy, T: Ord>(
    menu: &Option<Vec<J>>,
    field: &str,
    read: impl Fn(J) -> std::result::Result<T, InputError>,
) -> Result<Option<Vec<T>>> {
    let Some(menu) = menu else { return Ok(None) };
    if menu.len() > LONGEST_MENU {
        let detail = format!("list at most {LONGEST_MENU}, not {}, or leave this out to allow any", menu.len());
        return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(field));
    }
    let entry =
        |(index, &entry)| read(entry).map_err(|error| Error::invalid(format!("{field}[{index}]"), error.detail));
    Ok(Some(ordered_set(menu.iter().enumerate().map(entry).collect::<Result<Vec<T>>>()?)))
}

/// `x` grows to the right and `y` downward.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Figure)]
pub struct FigureJson {
    pub start: TurtleJson,
    /// Each is `[x1, y1, x2, y2]`, from -2000 to 2000. Their order tells nothing.
    #[schema(max_items = 5000)]
    pub lines: Vec<[Decimal; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Turtle)]
pub struct TurtleJson {
    pub x: Decimal,
    pub y: Decimal,
    /// In degrees clockwise from north.
    pub heading: Decimal,
}

impl From<Turtle> for TurtleJson {
    fn from(Turtle { at, heading }: Turtle) -> Self {
        Self { x: Decimal(at.x), y: Decimal(at.y), heading: Decimal(heading) }
    }
}

impl From<&Figure> for FigureJson {
    fn from(figure: &Figure) -> Self {
        Self {
            start: figure.start.into(),
            lines: figure.lines().iter().map(|line| line.numbers().map(Decimal)).collect(),
        }
    }
}

impl FigureJson {
    /// Checks the request's `field`.
    pub fn read(&self, field: &str) -> Result<Figure> {
        let TurtleJson { x, y, heading } = self.start;
        let lines = self.lines.iter().map(|numbers| Line::new(numbers.map(|number| number.0))).collect();
        let code = if self.lines.len() > MAX_LINES { ErrorCode::LimitExceeded } else { ErrorCode::InvalidField };
        Figure::new(Turtle { at: Point { x: x.0, y: y.0 }, heading: heading.0 }, lines)
            .map_err(|error| Error::input(code, field, error))
    }
}

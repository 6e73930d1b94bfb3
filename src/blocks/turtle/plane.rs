//! Points, lines, and the turtle among them. `x` grows to the right and `y` downward.

use std::ops::{Add, Mul, Sub};

use crate::blocks::vocabulary::Pen;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// One unit in this direction, in degrees clockwise from north.
    pub fn towards(heading: f64) -> Self {
        let (sine, cosine) = heading.to_radians().sin_cos();
        Self { x: sine, y: -cosine }
    }

    /// The opposite of [`Point::towards`], from 0 to 360.
    pub fn heading(self) -> f64 {
        self.x.atan2(-self.y).to_degrees().rem_euclid(360.0)
    }

    /// To the hundredths that are written out.
    pub fn rounded(self) -> Self {
        // Adding 0 makes -0 into 0.
        let round = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
        Self { x: round(self.x), y: round(self.y) }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Point,
    pub to: Point,
}

impl Line {
    pub fn new([x1, y1, x2, y2]: [f64; 4]) -> Self {
        Self { from: Point { x: x1, y: y1 }, to: Point { x: x2, y: y2 } }
    }

    pub fn numbers(self) -> [f64; 4] {
        [self.from.x, self.from.y, self.to.x, self.to.y]
    }

    pub fn span(self) -> Point {
        self.to - self.from
    }

    pub fn length(self) -> f64 {
        self.span().length()
    }

    /// The point at this share of the way along it.
    pub fn at(self, share: f64) -> Point {
        self.from + self.span() * share
    }

    pub fn rounded(self) -> Self {
        Self { from: self.from.rounded(), to: self.to.rounded() }
    }

    pub fn is_within(self, distance: f64, point: Point) -> bool {
        let (span, offset) = (self.span(), point - self.from);
        let share = (offset.dot(span) / span.dot(span).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let gap = offset - span * share;
        gap.dot(gap) <= distance * distance
    }

    /// The top left and the bottom right corner of a box around the lines.
    pub fn bounds(lines: impl IntoIterator<Item = Self>) -> Option<Self> {
        let corners = lines.into_iter().flat_map(|line| [line.from, line.to]).map(|end| Self { from: end, to: end });
        corners.reduce(|all, one| {
            Self::new([
                all.from.x.min(one.from.x),
                all.from.y.min(one.from.y),
                all.to.x.max(one.to.x),
                all.to.y.max(one.to.y),
            ])
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turtle {
    pub at: Point,
    /// In degrees clockwise from north, from 0 to 360.
    pub heading: f64,
}

impl Turtle {
    pub fn after(self, pen: Pen, amount: f64) -> Self {
        let (ahead, clockwise) = pen.motion(amount);
        Self {
            at: self.at + Point::towards(self.heading) * ahead,
            heading: (self.heading + clockwise).rem_euclid(360.0),
        }
    }
}

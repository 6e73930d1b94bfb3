//! Runs scalar operations backwards: from where a result must lie to where an argument must lie.
//!
//! Every answer may be too wide, and none may be too narrow.

use crate::lists::machine::ERROR;
use crate::lists::op::Op;

const MAX: i64 = i64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    const ANY: Self = Self { low: -MAX, high: MAX };
    /// For an argument that is not run, and so may even fail.
    pub const UNUSED: Self = Self { low: ERROR, high: MAX };

    pub fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    pub fn new(low: i64, high: i64) -> Option<Self> {
        let low = low.max(-MAX);
        (low <= high).then_some(Self { low, high })
    }

    #[inline]
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    fn hull(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let both = first.zip(second).map(|(a, b)| Self { low: a.low.min(b.low), high: a.high.max(b.high) });
        both.or(first).or(second)
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// Where the argument at `hole` must lie for the result to lie here.
    #[inline]
    pub fn before(self, op: Op, hole: usize, args: [i64; 3]) -> Option<Self> {
        let Self { low, high } = self;
        let other = args[usize::from(hole == 0)];
        let only_if = |possible: bool, interval: Self| possible.then_some(interval);
        let truths =
            |if_false: i64, if_true: i64| Self::new((!self.contains(if_false)).into(), self.contains(if_true).into());
        match (op, hole) {
            _ if self == Self::UNUSED => Some(self),
            (Op::Choose, 0) => truths(args[2], args[1]),
            (Op::And, 0) => truths(0, other),
            (Op::Or, 0) => truths(other, 1),
            (Op::Not, _) => truths(1, 0),
            _ if other == ERROR => None,
            (Op::Choose, _) if op.skips(hole, other) => only_if(self.contains(args[3 - hole]), Self::UNUSED),
            (Op::And | Op::Or, _) if op.skips(hole, other) => only_if(self.contains(other), Self::UNUSED),
            (Op::Choose | Op::And | Op::Or, _) => Some(self),
            (Op::Add, _) => Self::new(low.saturating_sub(other), high.saturating_sub(other)),
            (Op::Subtract, 0) => Self::new(low.saturating_add(other), high.saturating_add(other)),
            (Op::Subtract, _) => Self::new(other.saturating_sub(high), other.saturating_sub(low)),
            (Op::Multiply, _) | (Op::IntDivide, 1) if other == 0 => only_if(self.contains(0), Self::ANY),
            (Op::IntDivide | Op::Modulo, 0) if other == 0 => None,
            // A remainder has the sign of its divisor, and is smaller.
            (Op::Modulo, 0) if other > 0 => only_if(low < other && high >= 0, Self::ANY),
            (Op::Modulo, 0) => only_if(high > other && low <= 0, Self::ANY),
            (Op::Modulo, _) if low > 0 && (0..low).contains(&other) => None,
            (Op::Modulo, _) if low > 0 => Self::new(low.checked_add(1)?, MAX),
            (Op::Modulo, _) if high < 0 => Self::new(-MAX, high - 1),
            (Op::Abs, _) => only_if(high >= 0, Self { low: -high, high }),
            // Negating both arguments changes neither a product nor a quotient.
            (Op::Multiply | Op::IntDivide, _) if other < 0 => self.before(op, hole, [-other; 3]).map(Self::negated),
            (Op::Multiply, _) => Self::new(-(-low).div_euclid(other), high.div_euclid(other)),
            (Op::IntDivide, 0) => {
                Self::new(low.saturating_mul(other), high.saturating_mul(other).saturating_add(other - 1))
            }
            (Op::IntDivide, _) => {
                let negative = Self::new(-high - 1, -low - 1).and_then(|quotients| quotients.divisors(other - 1));
                Self::hull(self.divisors(other), negative.map(Self::negated))
            }
            (Op::Square, _) if high >= 0 => {
                let root = high.isqrt();
                only_if(root * root >= low, Self { low: -root, high: root })
            }
            (Op::Square, _) => None,
            (Op::Min, _) => only_if(other >= low, Self { low, high: if other <= high { MAX } else { high } }),
            (Op::Max, _) => only_if(other <= high, Self { low: if other >= low { -MAX } else { low }, high }),
            (Op::Less, 0) if low == 1 => Self::new(-MAX, other - 1),
            (Op::Less, 0) if high == 0 => Self::new(other, MAX),
            (Op::Less, _) if low == 1 => Self::new(other.checked_add(1)?, MAX),
            (Op::Less, _) if high == 0 => Self::new(-MAX, other),
            (Op::Equal, _) if low == 1 => Some(Self::exactly(other)),
            (Op::NotEqual, _) if high == 0 => Some(Self::exactly(other)),
            // `a <= b` holds exactly where `b < a` does not.
            (Op::LessEqual, _) => truths(1, 0)?.before(Op::Less, 1 - hole, [other; 3]),
            _ => Some(Self::ANY),
        }
    }

    /// The positive divisors that take a `dividend` of at least 0 into this interval.
    fn divisors(self, dividend: i64) -> Option<Self> {
        let least = if self.high >= dividend {
            1
        } else {
            (self.high >= 0).then(|| dividend / (self.high + 1))?.checked_add(1)?
        };
        Self::new(least, if self.low > 0 { dividend / self.low } else { MAX })
    }

    /// Whether a call that lands here must return its argument at `hole`, and whether it must return another.
    /// If one of the two holds in every lane, the call is redundant.
    #[inline]
    pub fn passes_through(self, op: Op, hole: usize, args: [i64; 3]) -> [bool; 2] {
        let other = args[usize::from(hole == 0)];
        match (op, hole) {
            _ if self == Self::UNUSED => [true; 2],
            (Op::Add, _) | (Op::Subtract, 0) => [other == 0, false],
            (Op::Multiply, _) => [other == 1, other == 0],
            (Op::IntDivide, _) => [hole == 0 && other == 1, hole == 1 && other == 0],
            (Op::Min, _) => [other > self.high, other == self.low && other == self.high],
            (Op::Max, _) => [other < self.low, other == self.low && other == self.high],
            (Op::Choose, 0) => [false, args[1] == args[2]],
            (Op::Choose, _) | (Op::And | Op::Or, 1) => [!op.skips(hole, other), op.skips(hole, other)],
            (Op::And, _) => [other == 1, other == 0],
            (Op::Or, _) => [other == 0, other == 1],
            _ => [false; 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_argument_that_reaches_the_interval_is_lost() {
        let numbers: Vec<i64> = (-7..=7).chain([-MAX, 1 - MAX, MAX - 1, MAX, 1 << 32, -(1 << 31)]).collect();
        let mut checked = 0;
        for op in Op::ALL.into_iter().filter(|op| op.is_scalar() && !op.has_stand_in()) {
            for (&a, &b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
                let args = match op {
                    Op::Choose => [a & 1, a / 2, b],
                    Op::And | Op::Or | Op::Not => [a & 1, b & 1, 0],
                    _ => [a, b, 0],
                };
                let Some(result) = op.compute(args[0], args[1], args[2]) else { continue };
                for (below, above) in [(0, 0), (0, 2), (3, 0), (1, 1), (MAX, 0), (0, MAX)] {
                    let wanted = Interval::new(result.saturating_sub(below), result.saturating_add(above)).unwrap();
                    for hole in 0..op.params().len() {
                        let before = wanted.before(op, hole, args);
                        assert!(before.is_some_and(|found| found.contains(args[hole])), "{op:?} {args:?} {wanted:?}");
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 10_000);
    }

    #[test]
    fn invertible_operations_give_exact_answers() {
        assert_eq!(Interval::exactly(12).before(Op::Multiply, 0, [0, -3, 0]), Some(Interval::exactly(-4)));
        assert_eq!(Interval::exactly(13).before(Op::Multiply, 0, [0, 3, 0]), None);
        assert_eq!(Interval::exactly(-3).before(Op::IntDivide, 1, [10, 0, 0]), Some(Interval::exactly(-4)));
    }
}

//! Sets of construct heads.
//!
//! The search never picks a condition or a count. A construct keeps every head that agrees with its run so far, and
//! the set is split only at a test on which its members disagree.

/// The toolbox's sensor number `n` has bit `2n`, and its negation the next. The top two bits are the other loops.
pub type Tests = u32;

pub const MAX_SENSORS: usize = 15;
pub const UNTIL: Tests = 1 << 30;
/// `Repeat`, with the counts in [`Heads`]. A set that has it, or [`UNTIL`], has nothing else.
pub const COUNTED: Tests = 1 << 31;
const CONDITIONS: Tests = (1 << (2 * MAX_SENSORS)) - 1;
const UNNEGATED: Tests = 0x5555_5555 & CONDITIONS;
const _: () = assert!(CONDITIONS < UNTIL);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heads {
    pub tests: Tests,
    /// The counts are `fewest`, `fewest + stride` and so on, up to `most`.
    pub fewest: u16,
    pub stride: u16,
    pub most: u16,
}

impl Heads {
    /// A `Repeat` of fewer rounds can give way to its body, or to nothing.
    pub const FEWEST_USEFUL: u16 = 2;

    pub fn new(tests: Tests, most: u16) -> Self {
        Self { tests, fewest: Self::FEWEST_USEFUL, stride: 1, most }
    }

    #[inline]
    pub fn keeping(self, tests: Tests) -> Self {
        Self { tests: self.tests & tests, ..self }
    }

    #[inline]
    pub fn is_counted(self) -> bool {
        self.tests == COUNTED
    }

    /// Keeps the counts from `fewest` on that are `stride` apart, of a set that has lost none yet.
    pub fn with_counts(self, fewest: u16, stride: u16) -> Option<Self> {
        (fewest <= self.most).then_some(Self { fewest, stride, ..self })
    }

    #[inline]
    pub fn has_several_counts(self) -> bool {
        self.most - self.fewest >= self.stride
    }

    /// The least count, and the rest up to `last`. A period other than 0 keeps with the least all counts that are
    /// multiples of it higher.
    #[inline]
    pub fn split_off_least(self, period: u16, last: u16) -> (Self, Self) {
        let least = if period == 0 { Self { most: self.fewest, ..self } } else { Self { stride: period, ..self } };
        let has_rest = self.most.min(last) - self.fewest >= self.stride;
        (least, if has_rest { Self { fewest: self.fewest + self.stride, ..self } } else { self.keeping(0) })
    }
}

pub fn condition(sensor: usize, negated: bool) -> Tests {
    1 << (2 * sensor + usize::from(negated))
}

/// The sensor's number and the negation of the first condition of a set.
pub fn first_condition(tests: Tests) -> Option<(usize, bool)> {
    let bit = tests.trailing_zeros() as usize;
    (tests & CONDITIONS != 0).then_some((bit / 2, bit % 2 == 1))
}

pub fn negations(conditions: Tests) -> Tests {
    (conditions & UNNEGATED) << 1 | (conditions >> 1) & UNNEGATED
}

/// The places of the bits that are set, lowest first.
#[inline]
pub fn ones(bits: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

//! The 28 operations: their types, and the arithmetic that every evaluator shares.

use std::ops::Range;

/// The constants of the language.
pub const CONSTANTS: [i64; 6] = [0, 1, 2, 3, 4, -1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Int,
    Bool,
    List,
}

impl Type {
    pub fn described(self) -> &'static str {
        match self {
            Type::Int => "an integer",
            Type::Bool => "a boolean",
            Type::List => "a list",
        }
    }
}

macro_rules! operations {
    ($($name:ident($($param:ident),+) -> $result:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Op { $($name),+ }

        impl Op {
            pub const ALL: [Op; 28] = [$(Op::$name),+];

            pub fn name(self) -> &'static str {
                match self { $(Op::$name => stringify!($name)),+ }
            }

            /// A lambda stands as the type of its body. `Equal` also takes two booleans.
            #[inline]
            pub fn params(self) -> &'static [Type] {
                match self { $(Op::$name => &[$(Type::$param),+]),+ }
            }

            #[inline]
            pub fn result(self) -> Type {
                match self { $(Op::$name => Type::$result),+ }
            }
        }
    };
}

operations! {
    Add(Int, Int) -> Int,
    Subtract(Int, Int) -> Int,
    Multiply(Int, Int) -> Int,
    IntDivide(Int, Int) -> Int,
    Square(Int) -> Int,
    Min(Int, Int) -> Int,
    Max(Int, Int) -> Int,
    Greater(Int, Int) -> Bool,
    Less(Int, Int) -> Bool,
    Equal(Int, Int) -> Bool,
    IsEven(Int) -> Bool,
    IsOdd(Int) -> Bool,
    If(Bool, Int, Int) -> Int,
    Head(List) -> Int,
    Last(List) -> Int,
    Take(Int, List) -> List,
    Drop(Int, List) -> List,
    Access(Int, List) -> Int,
    Minimum(List) -> Int,
    Maximum(List) -> Int,
    Reverse(List) -> List,
    Sort(List) -> List,
    Sum(List) -> Int,
    Map(Int, List) -> List,
    Filter(Bool, List) -> List,
    Count(Bool, List) -> Int,
    ZipWith(Int, List, List) -> List,
    Scanl1(Int, List) -> List,
}

impl Op {
    pub fn named(name: &str) -> Option<Op> {
        Op::ALL.into_iter().find(|op| op.name().eq_ignore_ascii_case(name))
    }

    /// How many variables the lambda in first place takes; 0 for an operation without one.
    #[inline]
    pub fn binds(self) -> u8 {
        match self {
            Op::Map | Op::Filter | Op::Count => 1,
            Op::ZipWith | Op::Scanl1 => 2,
            _ => 0,
        }
    }

    /// How many variables come into scope in the argument at `position`.
    pub fn binds_at(self, position: usize) -> u8 {
        if position == 0 { self.binds() } else { 0 }
    }

    /// Whether it neither takes nor gives a list.
    #[inline]
    pub fn is_scalar(self) -> bool {
        self <= Op::If
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Op::Add | Op::Multiply | Op::Min | Op::Max | Op::Equal)
    }

    /// Applies a scalar operation, with booleans as 0 and 1. `None` is overflow or division by zero.
    #[inline(always)]
    pub fn compute(self, a: i64, b: i64, c: i64) -> Option<i64> {
        match self {
            Op::Add => a.checked_add(b),
            Op::Subtract => a.checked_sub(b),
            Op::Multiply => a.checked_mul(b),
            Op::IntDivide => a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0))),
            Op::Square => a.checked_mul(a),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Greater => Some((a > b).into()),
            Op::Less => Some((a < b).into()),
            Op::Equal => Some((a == b).into()),
            Op::IsEven => Some(!a & 1),
            Op::IsOdd => Some(a & 1),
            Op::If => Some(if a != 0 { b } else { c }),
            _ => None,
        }
        .filter(|&value| in_range(value))
    }

    /// Applies an operation that turns a list into an integer. Only `Access` reads `index`.
    #[inline]
    pub fn reduce(self, index: i64, items: &[i64]) -> Option<i64> {
        match self {
            Op::Head => items.first().copied(),
            Op::Last => items.last().copied(),
            Op::Minimum => items.iter().min().copied(),
            Op::Maximum => items.iter().max().copied(),
            Op::Access => {
                let from_start = if index < 0 { index + items.len() as i64 } else { index };
                items.get(usize::try_from(from_start).ok()?).copied()
            }
            // A wide total, so that the order of the items cannot matter.
            Op::Sum => {
                let total: i128 = items.iter().map(|&item| i128::from(item)).sum();
                i64::try_from(total).ok().filter(|&total| in_range(total))
            }
            _ => None,
        }
    }

    /// The positions that `Take` or `Drop` keeps of a list of `len` items.
    #[inline]
    pub fn slice(self, count: i64, len: usize) -> Range<usize> {
        let cut = if count < 0 { (len as i64 + count).max(0) } else { count.min(len as i64) } as usize;
        if self == Op::Take { 0..cut } else { cut..len }
    }
}

/// Integers run from -(2^63 - 1) to 2^63 - 1. The searches use the one spare value to mark an error.
#[inline]
pub fn in_range(value: i64) -> bool {
    value != i64::MIN
}

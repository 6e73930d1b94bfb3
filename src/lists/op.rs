//! The operations: their types, and the arithmetic that every evaluator shares.

use std::ops::Range;

use arrayvec::ArrayVec;

/// The constants that every search tries. A program may hold any integer.
pub const CONSTANTS: [i64; 6] = [0, 1, 2, 3, 4, -1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Int,
    Bool,
    List,
}

impl Type {
    pub const ALL: [Type; 3] = [Type::Int, Type::Bool, Type::List];

    pub fn described(self) -> &'static str {
        match self {
            Type::Int => "an integer",
            Type::Bool => "a boolean",
            Type::List => "a list",
        }
    }
}

macro_rules! operations {
    ($($name:ident($($param:ident),*) -> $result:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, utoipa::ToSchema)]
        #[schema(as = ListOperation)]
        pub enum Op { $($name),+ }

        impl Op {
            pub const ALL: [Op; [$(Op::$name),+].len()] = [$(Op::$name),+];

            pub fn name(self) -> &'static str {
                match self { $(Op::$name => stringify!($name)),+ }
            }

            /// A lambda stands as the type of its body. [`Self::signatures`] has the other types that some take.
            #[inline]
            pub fn params(self) -> &'static [Type] {
                match self { $(Op::$name => &[$(Type::$param),*]),+ }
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

    Modulo(Int, Int) -> Int,
    Abs(Int) -> Int,
    GreaterEqual(Int, Int) -> Bool,
    LessEqual(Int, Int) -> Bool,
    NotEqual(Int, Int) -> Bool,
    And(Bool, Bool) -> Bool,
    Or(Bool, Bool) -> Bool,
    Not(Bool) -> Bool,
    Choose(Bool, Int, Int) -> Int,
    Length(List) -> Int,
    Product(List) -> Int,
    Index(Int, List) -> Int,
    Contains(Int, List) -> Bool,
    EqualLists(List, List) -> Bool,
    Empty() -> List,
    Singleton(Int) -> List,
    Concat(List, List) -> List,
    Range(Int, Int) -> List,
    Every(Int, List) -> List,
    Unique(List) -> List,
    All(Bool, List) -> Bool,
    Any(Bool, List) -> Bool,
    FlatMap(List, List) -> List,
    Accumulate(Int, List) -> List,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub params: ArrayVec<Type, 3>,
    pub result: Type,
}

impl Op {
    /// AbstractBeam's operations, in the order by which the policy's weights know them.
    pub const PAPER: &[Op; 28] = Op::ALL.first_chunk().expect("they come first");

    pub fn named(name: &str) -> Option<Op> {
        Op::ALL.into_iter().find(|op| op.name().eq_ignore_ascii_case(name))
    }

    /// The paper's operations, in either form, and `Length`.
    pub fn is_common(self) -> bool {
        self == Op::Length || Op::PAPER.contains(&self.stricter().unwrap_or(self))
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Op::If | Op::Choose)
    }

    /// Its types, where a conditional's branches or the two sides of `Equal` are of type `kind`.
    pub fn signature(self, kind: Type) -> Signature {
        let (params, result) = match self {
            Op::If | Op::Choose => (&[Type::Bool, kind, kind][..], kind),
            Op::Equal if kind == Type::Bool => (&[kind, kind][..], Type::Bool),
            _ => (self.params(), self.result()),
        };
        Signature { params: params.iter().copied().collect(), result }
    }

    pub fn signatures(self) -> impl Iterator<Item = Signature> {
        let is_new = move |&kind: &Type| kind == Type::Int || self.signature(kind) != self.signature(Type::Int);
        Type::ALL.into_iter().filter(is_new).map(move |kind| self.signature(kind))
    }

    /// How many variables the lambda in first place takes; 0 for an operation without one.
    #[inline]
    pub fn binds(self) -> u8 {
        match self {
            Op::Map | Op::Filter | Op::Count | Op::All | Op::Any | Op::FlatMap => 1,
            Op::ZipWith | Op::Scanl1 | Op::Accumulate => 2,
            _ => 0,
        }
    }

    /// How many variables come into scope in the argument at `position`.
    pub fn binds_at(self, position: usize) -> u8 {
        if position == 0 { self.binds() } else { 0 }
    }

    /// Whether it looks into no list and makes none. A conditional may hand one on.
    #[inline]
    pub fn is_scalar(self) -> bool {
        self <= Op::If || (Op::Modulo..=Op::Choose).contains(&self)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Op::Add | Op::Multiply | Op::Min | Op::Max | Op::Equal | Op::NotEqual | Op::EqualLists)
    }

    /// The operation that does the same with its two arguments swapped.
    pub fn mirrored(self) -> Option<Op> {
        match self {
            Op::Less => Some(Op::Greater),
            Op::Greater => Some(Op::Less),
            Op::LessEqual => Some(Op::GreaterEqual),
            Op::GreaterEqual => Some(Op::LessEqual),
            _ => self.is_commutative().then_some(self),
        }
    }

    /// The test that holds wherever this one does not.
    pub fn opposite(self) -> Option<Op> {
        let pairs = [
            (Op::Less, Op::GreaterEqual),
            (Op::Greater, Op::LessEqual),
            (Op::Equal, Op::NotEqual),
            (Op::IsEven, Op::IsOdd),
        ];
        pairs
            .into_iter()
            .flat_map(|(one, other)| [(one, other), (other, one)])
            .find(|pair| pair.0 == self)
            .map(|pair| pair.1)
    }

    /// The paper's form of an operation that follows Python. It gives the same, but fails in more cases.
    pub fn stricter(self) -> Option<Op> {
        match self {
            Op::Choose => Some(Op::If),
            Op::Accumulate => Some(Op::Scanl1),
            _ => None,
        }
    }

    /// The reverse of [`Self::stricter`], or the operation itself.
    pub fn lenient(self) -> Op {
        match self {
            Op::If => Op::Choose,
            Op::Scanl1 => Op::Accumulate,
            _ => self,
        }
    }

    /// Whether a search can leave it out, because a mirrored or more lenient operation does its work.
    pub fn has_stand_in(self) -> bool {
        matches!(self, Op::Greater | Op::GreaterEqual) || self.lenient() != self
    }

    /// Applies a scalar operation, with booleans as 0 and 1. `None` is overflow or division by zero.
    #[inline(always)]
    pub fn compute(self, a: i64, b: i64, c: i64) -> Option<i64> {
        match self {
            Op::Add => a.checked_add(b),
            Op::Subtract => a.checked_sub(b),
            Op::Multiply => a.checked_mul(b),
            Op::IntDivide => a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0))),
            Op::Modulo => a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }),
            Op::Square => a.checked_mul(a),
            Op::Abs => a.checked_abs(),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Greater => Some((a > b).into()),
            Op::Less => Some((a < b).into()),
            Op::GreaterEqual => Some((a >= b).into()),
            Op::LessEqual => Some((a <= b).into()),
            Op::Equal => Some((a == b).into()),
            Op::NotEqual => Some((a != b).into()),
            Op::IsEven => Some(!a & 1),
            Op::IsOdd => Some(a & 1),
            Op::And => Some(if a != 0 { b } else { 0 }),
            Op::Or => Some(if a != 0 { 1 } else { b }),
            Op::Not => Some((a == 0).into()),
            Op::If | Op::Choose => Some(if a != 0 { b } else { c }),
            _ => None,
        }
        .filter(|&value| in_range(value))
    }

    /// Whether the argument at `position` goes unused, given the value of the first, so that it may fail.
    #[inline(always)]
    pub fn skips(self, position: usize, first: i64) -> bool {
        match (self, position) {
            (Op::And | Op::Choose, 1) => first == 0,
            (Op::Or, 1) | (Op::Choose, 2) => first != 0,
            _ => false,
        }
    }

    /// Applies an operation that turns one list into an integer or a boolean. Some take a `number` before the list.
    #[inline]
    pub fn reduce(self, number: i64, items: &[i64]) -> Option<i64> {
        match self {
            Op::Head => items.first().copied(),
            Op::Last => items.last().copied(),
            Op::Minimum => items.iter().min().copied(),
            Op::Maximum => items.iter().max().copied(),
            Op::Length => Some(items.len() as i64),
            Op::Index => items.iter().position(|&item| item == number).map(|position| position as i64),
            Op::Contains => Some(items.contains(&number).into()),
            Op::Access => {
                let from_start = if number < 0 { number + items.len() as i64 } else { number };
                items.get(usize::try_from(from_start).ok()?).copied()
            }
            // Neither total depends on the order of the items, even where a part of it would overflow.
            Op::Sum => i64::try_from(items.iter().map(|&item| i128::from(item)).sum::<i128>()).ok(),
            Op::Product if items.contains(&0) => Some(0),
            Op::Product => items.iter().try_fold(1, |product: i64, &item| product.checked_mul(item)),
            _ => None,
        }
        .filter(|&value| in_range(value))
    }

    /// The positions that `Take` or `Drop` keeps of a list of `len` items.
    #[inline]
    pub fn slice(self, count: i64, len: usize) -> Range<usize> {
        let cut = if count < 0 { (len as i64 + count).max(0) } else { count.min(len as i64) } as usize;
        if self == Op::Take { 0..cut } else { cut..len }
    }
}

/// Integers run from -(2^63 - 1) to 2^63 - 1. The machine uses the one spare value to mark an error.
#[inline]
pub fn in_range(value: i64) -> bool {
    value != i64::MIN
}

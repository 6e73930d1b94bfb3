//! What lies on a cell, what an action does to it, and what a test sees of it. Each is written here and nowhere else.

/// The most things on a cell of a grid, and the deepest hole.
pub const MAX_AMOUNT: i16 = 99;

/// What lies on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pile {
    /// 0 on a bare cell, and in a world with one kind of thing. Otherwise 1 for the world's first kind, and so on.
    pub kind: u8,
    /// Below 0 in a hole.
    pub amount: i16,
}

impl Pile {
    /// A pile in a world with one kind of thing.
    pub const fn of(amount: i16) -> Self {
        Self { kind: 0, amount }
    }
}

/// The things that the avatar carries. `None` is endless.
pub type Bag = Option<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Wall,
    /// The cell has nothing left to take.
    Empty,
    /// The cell is bare, or holds another kind of thing.
    WrongKind,
    Full,
    EmptyBag,
}

/// An action that changes the pile under the avatar.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Work {
    /// The only [`Pile::kind`] that it works on.
    pub kind: u8,
    /// 1 or -1.
    pub change: i16,
    /// Whether it crashes rather than take the amount below 0 or above [`MAX_AMOUNT`].
    pub is_bounded: bool,
    pub name: &'static str,
}

impl Work {
    pub const fn taking(name: &'static str, kind: u8) -> Self {
        Self { kind, change: -1, is_bounded: true, name }
    }

    /// The pile and the bag afterwards.
    #[inline]
    pub fn apply(&self, pile: Pile, bag: Bag) -> Result<(Pile, Bag), Crash> {
        if pile.kind != self.kind {
            return Err(Crash::WrongKind);
        }
        let bag = bag.map(|held| held.checked_add_signed((-self.change).into()).ok_or(Crash::EmptyBag)).transpose()?;
        match pile.amount + self.change {
            ..0 if self.is_bounded => Err(Crash::Empty),
            amount if self.is_bounded && amount > MAX_AMOUNT => Err(Crash::Full),
            amount => Ok((Pile { amount, ..pile }, bag)),
        }
    }

    pub fn undoes(&self, other: &Self) -> bool {
        self.kind == other.kind && self.change == -other.change
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Amount {
    Any,
    Positive,
    Negative,
}

/// A test of the pile under the avatar. It sees no more than the pile's kind and the sign of its amount.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Look {
    pub amount: Amount,
    pub kind: u8,
    pub name: &'static str,
}

impl Look {
    #[inline]
    pub fn sees(&self, pile: Pile) -> bool {
        pile.kind == self.kind
            && match self.amount {
                Amount::Any => true,
                Amount::Positive => pile.amount > 0,
                Amount::Negative => pile.amount < 0,
            }
    }
}

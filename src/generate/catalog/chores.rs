//! The work of jobs. A chore is what is done at one place, and says nothing of how the places are reached.

pub struct Chore {
    pub name: &'static str,
    /// `TAKE`, `PRESENT` and `AT` are the world's words for the thing; with a `2`, for a second thing.
    pub(in crate::generate) code: &'static str,
    pub(in crate::generate) stock: Stock,
    /// The amount that a place is left with, given what it had and the chore's count. `None` leaves nothing.
    pub(in crate::generate) leaves: Option<fn(i16, i16) -> i16>,
    /// Whether what was taken is put down where the walk ends.
    pub(in crate::generate) delivers: bool,
}

/// What the places hold at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    Nothing,
    One,
    OneOrNone,
    /// Of different sizes, and some places have none.
    Piles,
    /// As many on each as the chore's count.
    EqualPiles,
    /// One of the first thing, or one of the second.
    Either,
    EitherOrNone,
    PilesOfEither,
}

impl Stock {
    pub fn has_two_things(self) -> bool {
        matches!(self, Self::Either | Self::EitherOrNone | Self::PilesOfEither)
    }
}

const fn clearing(name: &'static str, code: &'static str, stock: Stock) -> Chore {
    Chore { name, code, stock, leaves: None, delivers: false }
}

/// Only a world that grades an end grid can ask for things to be left behind.
const fn arranging(name: &'static str, code: &'static str, stock: Stock, leaves: fn(i16, i16) -> i16) -> Chore {
    Chore { name, code, stock, leaves: Some(leaves), delivers: false }
}

pub const CHORES: &[Chore] = &[
    clearing("pick_up", "TAKE", Stock::One),
    clearing("tidy", "If(PRESENT) { TAKE }", Stock::OneOrNone),
    clearing("empty_piles", "While(PRESENT) { TAKE }", Stock::Piles),
    clearing("equal_piles", "Repeat(X) { TAKE }", Stock::EqualPiles),
    clearing("either", "If(AT) { TAKE } Else { TAKE2 }", Stock::Either),
    clearing("mixed", "If(PRESENT) { TAKE } If(PRESENT2) { TAKE2 }", Stock::EitherOrNone),
    clearing("mixed_piles", "While(PRESENT) { TAKE } While(PRESENT2) { TAKE2 }", Stock::PilesOfEither),
    arranging("lay", "putMarker", Stock::Nothing, |_, _| 1),
    arranging("stack", "Repeat(X) { putMarker }", Stock::Nothing, |_, count| count),
    arranging("fill_gaps", "If(no-markerPresent) { putMarker }", Stock::OneOrNone, |_, _| 1),
    arranging("flip", "If(markerPresent) { pickMarker } Else { putMarker }", Stock::OneOrNone, |had, _| 1 - had),
    arranging("take_one", "If(markerPresent) { pickMarker }", Stock::Piles, |had, _| (had - 1).max(0)),
    arranging("top_up", "If(markerPresent) { putMarker }", Stock::Piles, |had, _| had + had.signum()),
    arranging("leave_one", "While(markerPresent) { pickMarker } putMarker", Stock::Piles, |_, _| 1),
    Chore { delivers: true, ..arranging("fetch", "pickMarker", Stock::One, |_, _| 0) },
];

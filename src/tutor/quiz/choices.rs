//! Four choices, of which neither the place nor the length tells the right one.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::generate::Random;
use crate::messages::Message;

pub const WRONG_CHOICES: usize = 3;
/// Sets of wrong choices are drawn until the right one has the rank in length that was drawn for it.
const MOST_DRAWS: usize = 200;

#[derive(Clone, Debug)]
pub struct Choice<T> {
    pub value: T,
    pub is_right: bool,
    pub why: Message,
}

/// A question, with what could be offered as its answers.
pub struct Options<Q, T> {
    pub question: Q,
    pub right: T,
    /// At least [`WRONG_CHOICES`].
    pub wrong: Vec<T>,
    /// The first wrong one must be offered, since it is the student's own mistake.
    pub keeps_first: bool,
}

pub struct Drawn<'a, Q, T> {
    pub question: &'a Q,
    /// Each with whether it is the right one.
    pub choices: Vec<(&'a T, bool)>,
    /// How far the right one is from the rank in length that it should have.
    miss: usize,
}

/// Picks a question and its choices.
pub fn draw<'a, Q, T>(
    all: &'a [Options<Q, T>],
    length: impl Fn(&T) -> usize,
    random: &mut Random,
) -> Option<Drawn<'a, Q, T>> {
    let wanted_rank = random.random_range(0..=WRONG_CHOICES);
    let mut best: Option<Drawn<Q, T>> = None;
    for _ in 0..MOST_DRAWS {
        let options = all.choose(random)?;
        let (kept, others) = options.wrong.split_at(options.keeps_first.into());
        let wrong = kept.iter().chain(others.sample(random, WRONG_CHOICES - kept.len()));
        let mut choices: Vec<(&T, bool)> = wrong.map(|value| (value, false)).chain([(&options.right, true)]).collect();
        // The shuffle breaks ties in length fairly.
        choices.shuffle(random);
        choices.sort_by_key(|(value, _)| length(value));
        let miss = choices.iter().position(|&(_, is_right)| is_right)?.abs_diff(wanted_rank);
        if best.as_ref().is_none_or(|best| miss < best.miss) {
            best = Some(Drawn { question: &options.question, choices, miss });
        }
        if miss == 0 {
            break;
        }
    }
    best.as_mut()?.choices.shuffle(random);
    best
}

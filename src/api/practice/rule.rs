//! The mastery rule: from what a student has done to what they should do next.

use super::record::{Outcome, Record};
use crate::api::lesson::ItemKind;
use crate::api::synthesize::ConceptJson;
use crate::generate::Level;
use crate::tutor::Misconception;

/// Three tasks solved without help.
const MASTERED: u8 = 6;
/// One item in so many goes back to a concept that is mastered.
const ITEMS_PER_REVIEW: usize = 5;
/// A misconception is taken to be gone after so many tasks are solved without it.
const SOLVED_TO_CLEAR: usize = 2;

pub struct Step {
    pub concept: ConceptJson,
    pub level: Level,
    /// The task should be one that a student with this fails.
    pub aim: Option<Misconception>,
    /// Mending a program is a smaller step than writing one.
    pub is_to_mend: bool,
}

fn points(concept: ConceptJson, history: &[Record]) -> u8 {
    history.iter().filter(|record| record.concept == concept).fold(0, |points, record| match record.outcome {
        Outcome::Solved => (points + 2).min(MASTERED),
        // Help never earns the last point, and never costs one.
        Outcome::Helped => (points + 1).min(MASTERED - 1).max(points),
        Outcome::Failed => points.saturating_sub(2),
    })
}

pub fn mastery(concept: ConceptJson, history: &[Record]) -> f64 {
    (100.0 * f64::from(points(concept, history)) / f64::from(MASTERED)).round() / 100.0
}

/// None once the whole ladder is mastered.
pub fn next_step(ladder: &[ConceptJson], history: &[Record]) -> Option<Step> {
    let rung = ladder.iter().position(|&concept| points(concept, history) < MASTERED)?;
    let (concept, aim) = (ladder[rung], misconception(history));
    if let Some(failed) = history.last().filter(|last| last.outcome == Outcome::Failed) {
        return Some(Step { concept, level: Level::Easy, aim, is_to_mend: failed.kind != Some(ItemKind::Debug) });
    }
    let last_seen = |old: &&ConceptJson| history.iter().rposition(|record| record.concept == **old);
    let is_time = (history.len() + 1).is_multiple_of(ITEMS_PER_REVIEW);
    let (concept, level) = match ladder[..rung].iter().min_by_key(last_seen).filter(|_| is_time) {
        Some(&old) => (old, Level::Medium),
        None => (concept, Level::ALL[usize::from(points(concept, history) / 2)]),
    };
    Some(Step { concept, level, aim, is_to_mend: false })
}

/// The latest that the student still has.
fn misconception(history: &[Record]) -> Option<Misconception> {
    let named = |record: &Record| record.misconception.map(|name| name.0).filter(|&own| own != Misconception::Other);
    let latest = history.iter().rposition(|record| named(record).is_some())?;
    let solved = history[latest + 1..].iter().filter(|record| record.outcome == Outcome::Solved).count();
    named(&history[latest]).filter(|_| solved < SOLVED_TO_CLEAR)
}

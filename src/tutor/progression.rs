//! A series of tasks from plain moves up towards a given one.

use super::rungs::{Size, reduced};
use super::teacher::{Lesson, Teacher};
use crate::budget::Stop;

impl Teacher<'_> {
    /// At most `steps` lessons, the simplest first.
    ///
    /// They are made from the top down, since each one's moves bound those of the one before it.
    pub fn progression(&mut self, steps: usize) -> Result<Vec<Lesson>, Stop> {
        let mut lessons: Vec<Lesson> = Vec::new();
        let levels = levels(self.original.difficulty.constructs, steps);
        for (index, &level) in levels.iter().enumerate() {
            // Each lower level keeps one step. The spare ones are shared out, and those not used here pass down.
            let lower_levels = levels.len() - 1 - index;
            let own = usize::from(level < self.original.difficulty.constructs);
            let spare = steps - lessons.len() - lower_levels - own;
            for _ in 0..own + spare.div_ceil(lower_levels + 1) {
                let (solution, above) = match lessons.last() {
                    Some(lesson) => (&lesson.exercise.solution, lesson.difficulty()),
                    None => (&self.original.solution, self.original.difficulty),
                };
                // The same code on a shorter route is a step only just below the given task.
                let sizes = &[Size::Smaller, Size::Equal][..if lessons.is_empty() { 2 } else { 1 }];
                let Some(lesson) = self.simpler_than(above, &reduced(solution, level), sizes)? else { break };
                lessons.push(lesson);
            }
        }
        lessons.reverse();
        Ok(lessons)
    }
}

/// The numbers of constructs to visit, from the most down to 0: all where the steps allow, or else evenly spread.
fn levels(constructs: usize, steps: usize) -> Vec<usize> {
    if steps > constructs {
        (0..=constructs).rev().collect()
    } else {
        (0..steps).rev().map(|step| step * constructs / steps).collect()
    }
}

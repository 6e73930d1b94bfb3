//! A series of tasks from plain actions up towards a given one.

use super::original::Size;
use super::teacher::{Lesson, Teacher};
use crate::budget::Stop;

impl Teacher<'_> {
    /// At most `steps` lessons, the simplest first.
    ///
    /// They are made from the top down, since each one's moves bound those of the one before it.
    pub fn progression(&mut self, steps: usize) -> Result<Vec<Lesson>, Stop> {
        let mut lessons: Vec<Lesson> = Vec::new();
        let top = self.original.size;
        let levels = levels(top.constructs, steps);
        for (index, &level) in levels.iter().enumerate() {
            // Each lower level keeps one step. The spare ones are shared out, and those not used here pass down.
            let lower_levels = levels.len() - 1 - index;
            let own = usize::from(level < top.constructs);
            let spare = steps - lessons.len() - lower_levels - own;
            let count = own + spare.div_ceil(lower_levels + 1);
            for step in 0..count {
                let above = lessons.last().map_or(top, |lesson| Size::of(&lesson.exercise));
                let Some(lesson) = self.at_level(level, count - 1 - step, above, None)? else { break };
                // A function is first called, then finished, and only then written.
                lessons.push(Lesson { exercise: lesson.exercise.left_to_finish(), ..lesson });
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

//! A turtle's program, and four drawings that it might make. As on a grid, it is the solution with a bug.

use rand::seq::SliceRandom;

use super::QuizMaker;
use super::choices::{Choice, WRONG_CHOICES};
use super::predict::supposing;
use crate::blocks::turtle::{CANVAS, Figure};
use crate::blocks::{Program, Task};
use crate::messages::Message;
use crate::tutor::bugs::{slips, small_edits};
use crate::tutor::figures::drawing;

/// The drawings are shown at one scale, so a larger one would make the others too small to read.
const LARGEST: f64 = 1.5 * CANVAS;

impl QuizMaker<'_> {
    pub fn predict_drawing(mut self) -> Option<(Program, Vec<Choice<Figure>>)> {
        let mut bugs = self.shuffled_bugs();
        bugs.sort_by_key(|bug| bug.program.constructs() < self.solution.constructs());
        bugs.into_iter().find_map(|bug| self.drawings_for(&bug.program).map(|choices| (bug.program, choices)))
    }

    /// A prediction of the solution itself.
    pub fn worked_drawing(mut self) -> Option<(Program, Vec<Choice<Figure>>)> {
        Some((self.solution.clone(), self.drawings_for(self.solution)?))
    }

    fn drawings_for(&mut self, program: &Program) -> Option<Vec<Choice<Figure>>> {
        let right = figure_of(self.task, program).filter(|right| right.lines().len() > 1)?;
        let mut choices = vec![Choice { value: right, is_right: true, why: Message::new("quiz-predicted") }];
        let (mut likely, mut others) = (slips(self.task, program), small_edits(self.task, program));
        likely.shuffle(&mut self.random);
        others.shuffle(&mut self.random);
        for edit in likely.into_iter().chain(others) {
            self.budget.poll().ok()?;
            let Some(value) = figure_of(self.task, &edit.applied_to(program)) else { continue };
            // A drawing that is only larger, or turned, is hard to tell apart without a ruler.
            if choices.iter().all(|other| other.value.fingerprint() != value.fingerprint()) {
                choices.push(Choice { value, is_right: false, why: supposing(program, &edit) });
            }
            if choices.len() > WRONG_CHOICES {
                choices.shuffle(&mut self.random);
                return Some(choices);
            }
        }
        None
    }
}

fn figure_of(task: &Task, program: &Program) -> Option<Figure> {
    let wanted = task.figure.as_ref()?;
    let drawing = drawing(wanted, program).filter(|drawing| drawing.endless_at.is_none())?;
    let size = |figure: &Figure| figure.bounds().span().x.max(figure.bounds().span().y);
    Figure::drawn(wanted.start, drawing.strokes()).ok().filter(|own| size(own) <= LARGEST.max(size(wanted)))
}

//! What a job says to the student. The sentences are in `messages/*/jobs.ftl`.

use super::chores::Stock;
use super::scenes::Course;
use super::{Chore, Job, Scene};
use crate::blocks::worlds::Aim;
use crate::messages::Message;

impl Scene {
    pub fn title(&self) -> Message {
        Message::new(format!("scene-title-{}", self.name))
    }
}

impl Chore {
    pub fn title(&self) -> Message {
        Message::new(format!("chore-title-{}", self.name))
    }
}

impl Job {
    /// Says all that is graded. `count` is the chore's, and `things` the most that any grid starts with.
    pub(in crate::generate) fn statement(&self, count: u32, things: usize, grids: usize) -> Message {
        let job = match self.scene.course {
            Course::Closed if self.chore.delivers => Message::new("fetch"),
            _ if self.chore.delivers => Message::new("deliver"),
            _ => Message::new(format!("scene-{}", self.scene.name))
                .with("chore", self.chore_phrase(count, things))
                .with("stop", flag(self.domain.rules().aim == Aim::End)),
        };
        if grids > 1 { Message::new("on-every-grid").with("task", job) } else { job }
    }

    fn chore_phrase(&self, count: u32, things: usize) -> Message {
        let (places, stock) = (self.scene.places, self.chore.stock);
        let take = match stock.has_two_things() {
            true => Message::new(format!("take-all-{}", self.domain.name())),
            false => Message::new(format!("take-{}", self.things[0].1.name)).with("things", things),
        };
        let name = match self.chore.leaves {
            None if stock == Stock::OneOrNone && self.has_one_place() => "clear-if-any",
            None => "clear",
            Some(_) => self.chore.name,
        };
        Message::new(format!("chore-{name}"))
            .with("each", Message::new(format!("each-{places}")).with("start", flag(self.includes_start)))
            .with("where", Message::new(format!("where-{places}")).with("things", things))
            .with("take", take)
            .with("count", count as usize)
    }
}

fn flag(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

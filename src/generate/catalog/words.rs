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
        let flag = |is_so: bool| if is_so { "yes" } else { "no" };
        let places = self.scene.places;
        let take = |index: usize| Message::new(format!("take-{}", self.things[index].1.name)).with("things", things);
        let chore = match self.chore.leaves {
            None if self.chore.stock.has_two_things() => "clear-both",
            None if self.chore.stock == Stock::OneOrNone && self.has_one_place() => "clear-if-any",
            None => "clear",
            Some(_) => self.chore.name,
        };
        let chore = Message::new(format!("chore-{chore}"))
            .with("each", Message::new(format!("each-{places}")).with("start", flag(self.includes_start)))
            .with("where", Message::new(format!("where-{places}")))
            .with("take", take(0))
            .with("other", take(1))
            .with("count", count as usize);
        let sentence = match self.scene.course {
            _ if !self.chore.delivers => format!("scene-{}", self.scene.name),
            Course::Closed => "fetch".to_owned(),
            _ => "deliver".to_owned(),
        };
        let job = Message::new(sentence).with("chore", chore).with("stop", flag(self.domain.rules().aim == Aim::End));
        if grids > 1 { Message::new("on-every-grid").with("task", job) } else { job }
    }
}

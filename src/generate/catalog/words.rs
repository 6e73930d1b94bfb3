//! What a job says to the student. The built-in sentences are in `messages/*/jobs.ftl`.

use super::check::Checked;
use super::file::Words;
use super::{Chore, Job, Scene};
use crate::blocks::Name;
use crate::blocks::worlds::Aim;
use crate::messages::{Language, Message};

/// What an operator writes under `words`: its key, how the id of its message begins, and the variables that it gets.
type Part = (&'static str, &'static str, &'static [&'static str]);
const SCENE_PARTS: [Part; 4] = [
    ("title", "scene-title", &[]),
    ("statement", "scene", &["chore", "stop"]),
    ("each", "each", &["start"]),
    ("where", "where", &["things"]),
];
const CHORE_PARTS: [Part; 2] =
    [("title", "chore-title", &[]), ("phrase", "chore", &["take", "each", "where", "count"])];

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
    /// What a student sees one of its functions called. One of an operator's keeps its name in every language.
    pub fn function_name(&self, name: Name, language: Language) -> Name {
        let message = Message::new(format!("function-{name}"));
        let thing = if self.chore.has_two_things() { self.domain.name() } else { self.things[0].1.name };
        let work = if self.chore.phrase.is_some() { "clear" } else { &self.chore.name };
        let said = language.has(&message.id).then(|| language.say(&message.with("thing", thing).with("work", work)));
        said.and_then(|said| Name::new(&said).ok()).unwrap_or(name)
    }

    /// Says all that is graded. `count` is the chore's, and `things` the most that any grid starts with.
    pub fn statement(&self, count: u32, things: usize) -> Message {
        let (Self { scene, chore, .. }, flag) = (self, |is_so| if is_so { "yes" } else { "no" });
        let places = scene.places.as_deref().unwrap_or(if scene.is_step { "row" } else { &scene.name });
        let take = match chore.has_two_things() {
            true => Message::new(format!("take-all-{}", self.domain.name())),
            false => Message::new(format!("take-{}", self.things[0].1.name)).with("things", things),
        };
        let phrase = Message::new(format!("chore-{}", chore.phrase.as_ref().unwrap_or(&chore.name)))
            .with("each", Message::new(format!("each-{places}")).with("start", flag(self.on_start)))
            .with("where", Message::new(format!("where-{places}")).with("things", things))
            .with("take", take)
            .with("count", count as usize);
        match &chore.statement {
            Some(id) => Message::new(id.clone()),
            None => Message::new(format!("scene-{}", scene.name))
                .with("chore", phrase)
                .with("job", chore.name.as_str())
                .with("stop", flag(self.domain.rules().aim == Aim::End)),
        }
    }
}

pub fn add_scene(scene: &Scene) -> Checked {
    let borrowed = scene.places.iter().map(|places| ("places", format!("each-{places}"))).collect();
    add(&scene.name, &scene.words, &SCENE_PARTS[..if scene.places.is_some() { 2 } else { 4 }], borrowed)
}

pub fn add_chore(chore: &Chore) -> Checked {
    let phrase = chore.phrase.iter().map(|phrase| ("phrase", format!("chore-{phrase}")));
    let borrowed: Vec<_> = phrase.chain(chore.statement.clone().map(|id| ("statement", id))).collect();
    add(&chore.name, &chore.words, &CHORE_PARTS[..if borrowed.is_empty() { 2 } else { 1 }], borrowed)
}

/// Makes messages of an entry's words. `borrowed` holds the ids of those that it takes from others, by field.
fn add(name: &str, words: &Words, parts: &[Part], borrowed: Vec<(&'static str, String)>) -> Checked {
    if let Some((field, id)) = borrowed.into_iter().find(|(_, id)| !Language::default().has(id)) {
        return Err((field, format!("there is no message `{id}` to borrow")));
    }
    let keys = || itertools::join(parts.iter().map(|(key, ..)| format!("`{key}`")), ", ");
    if !words.contains_key(Language::default().tag()) {
        return Err(("words", format!("give {} under `en`, at least", keys())));
    }
    for (tag, own) in words {
        if own.len() != parts.len() || parts.iter().any(|(key, ..)| !own.contains_key(*key)) {
            return Err(("words", format!("`{tag}` must have {}, and no more", keys())));
        }
        for (key, id, variables) in parts {
            let added = Language::add_message(tag, &format!("{id}-{name}"), &own[*key], variables);
            added.map_err(|reason| ("words", format!("`{key}` under `{tag}`: {reason}")))?;
        }
    }
    Ok(())
}

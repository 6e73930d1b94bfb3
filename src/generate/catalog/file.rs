//! A file of scenes and chores, as it is written. docs/catalog.md explains each field with an example.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::blocks::MustMatch;
use crate::generate::rollout::Terrain;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub scenes: Vec<Scene>,
    pub chores: Vec<Chore>,
}

/// A walk with places on it. It says nothing of what is done there.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    /// `A` is a place, and the name of an earlier scene stands for its walk.
    pub walk: String,
    /// A walk that lays out its worlds, where the tests of `walk` do not say all that they hold.
    pub stock: Option<String>,
    pub terrain: Terrain,
    /// Whether the walk enters a cell twice, which is then no flaw.
    pub crosses: bool,
    /// Whether the walk turns one way and then back on one cell, which is then no flaw either.
    pub turns_back: bool,
    /// Whether it also comes with left and right exchanged.
    pub mirrors: bool,
    pub start_is_a_place: bool,
    /// With none, it is only a part of other scenes.
    pub forms: Option<Vec<Form>>,
    /// Its name as a function, where it stands inside another scene.
    pub function: Option<String>,
    #[serde(with = "Graded", default = "usually_graded")]
    pub graded: MustMatch,
    /// Whose words describe its places, if not its own.
    pub places: Option<String>,
    pub only_with: Vec<String>,
    pub words: Words,
    /// The outermost scenes in its walk that have a `function`.
    #[serde(skip)]
    pub parts: Vec<Scene>,
    /// Whether it is a step of a project, which cannot be asked for alone.
    #[serde(skip)]
    pub is_step: bool,
}

impl Scene {
    pub fn forms(&self) -> &[Form] {
        self.forms.as_deref().unwrap_or(&Form::ALL)
    }
}

#[derive(Deserialize)]
#[serde(remote = "MustMatch", deny_unknown_fields)]
struct Graded {
    markers: bool,
    position: bool,
    facing: bool,
}

/// A statement says where to stop and what to leave, but seldom which way to face.
fn usually_graded() -> MustMatch {
    MustMatch { facing: false, ..MustMatch::ALL }
}

/// What is done at one place. It says nothing of how the places are reached.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chore {
    pub name: String,
    pub code: String,
    /// Code that would clear a place as it is at the start, where the tests of `code` do not say all that lies there.
    pub stock: Option<String>,
    /// What is done once, where the walk ends.
    pub finally: String,
    pub on_start: OnStart,
    /// The most places that get the chore on a walk that is written step by step.
    pub scatter: Option<usize>,
    /// Whose phrase it takes, if not its own.
    pub phrase: Option<String>,
    /// A message that takes the place of the scene's statement.
    pub statement: Option<String>,
    pub only_with: Vec<String>,
    pub words: Words,
}

/// By language, then by the part of speech.
pub type Words = BTreeMap<String, BTreeMap<String, String>>;

/// How a walk is written in the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// As the scene has it.
    Open,
    /// With a `Repeat` for some `While`s, which are then equally long in every world.
    Counted,
    /// Step by step, for one fixed walk.
    Spelt,
}

impl Form {
    pub const ALL: [Self; 3] = [Self::Open, Self::Counted, Self::Spelt];

    pub fn name(self) -> &'static str {
        ["open", "counted", "spelt"][self as usize]
    }

    pub fn has_loops(self) -> bool {
        matches!(self, Self::Open | Self::Counted)
    }
}

/// Whether the chore is done on the start too, where a scene counts that as a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnStart {
    #[default]
    Sometimes,
    Always,
    Never,
}

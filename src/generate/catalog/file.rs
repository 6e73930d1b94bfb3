//! A file of scenes and chores, as it is written. docs/catalog.md explains each field with an example.

use std::collections::BTreeMap;

use serde::Deserialize;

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
    pub terrain: Terrain,
    /// Whether the walk enters a cell twice, which is then no flaw.
    pub crosses: bool,
    /// Whether it also comes with left and right exchanged.
    pub mirrors: bool,
    pub start_is_a_place: bool,
    pub forms: Option<Vec<Form>>,
    /// The name of a function for the stretch that holds the place.
    pub function: Option<String>,
    /// Whose words describe its places, if not its own.
    pub places: Option<String>,
    pub only_with: Vec<String>,
    pub words: Words,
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
    /// The same, with a function for the stretch that comes again.
    Function,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Open, Self::Counted, Self::Spelt, Self::Function];

    pub fn name(self) -> &'static str {
        ["open", "counted", "spelt", "function"][self as usize]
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

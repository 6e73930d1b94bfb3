use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::like::Like;
use super::order::{Order, check_format};
use crate::api::files::FormatName;
use crate::api::wire::{BlockName, ChoreName, ConditionName, DomainJson, SceneName, read_blocks, read_conditions};
use crate::api::{DeadlineMs, Error, ErrorCode, LanguageTag, Result, any_case};
use crate::blocks::error::quoted;
use crate::blocks::idea::Concept;
use crate::blocks::{Domain, Layout, Program};
use crate::generate::menu::Menu;
use crate::generate::spec::{Exclusions, Refusal};
use crate::generate::{Engine, Level, Ranking, Spec, Wishes};

/// How large the task is for its sketch. Explicit bounds on moves and blocks win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = Level)]
pub enum LevelJson {
    Easy,
    Medium,
    Hard,
}

impl From<LevelJson> for Level {
    fn from(level: LevelJson) -> Self {
        Self::ALL[level as usize]
    }
}

impl From<Level> for LevelJson {
    fn from(level: Level) -> Self {
        level.pick([Self::Easy, Self::Medium, Self::Hard])
    }
}

/// What a task teaches, in the order of a course. A task for a concept needs it, and uses no later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Concept)]
pub enum ConceptJson {
    Sequence,
    Loop,
    NestedLoop,
    While,
    If,
    IfElse,
    Function,
    Counter,
}

impl From<ConceptJson> for Concept {
    fn from(concept: ConceptJson) -> Self {
        Self::ALL[concept as usize]
    }
}

impl From<Concept> for ConceptJson {
    fn from(concept: Concept) -> Self {
        [
            Self::Sequence,
            Self::Loop,
            Self::NestedLoop,
            Self::While,
            Self::If,
            Self::IfElse,
            Self::Function,
            Self::Counter,
        ][concept as usize]
    }
}

/// How the tasks of a batch differ. `answers`: no result's solution solves another result. `ideas`: no two have one idea.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Distinct {
    #[default]
    Routes,
    Answers,
    Ideas,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let (code, error) = match refusal {
            Refusal::Invalid(error) => (ErrorCode::InvalidField, error),
            Refusal::Contradictory(error) => (ErrorCode::ContradictoryRequest, error),
        };
        Self::new(code, error.detail).in_field(error.field)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = Engine)]
pub enum EngineJson {
    Neural,
    Random,
    Mcts,
}

impl From<EngineJson> for Engine {
    fn from(engine: EngineJson) -> Self {
        Self::ALL[engine as usize]
    }
}

impl From<Engine> for EngineJson {
    fn from(engine: Engine) -> Self {
        [Self::Neural, Self::Random, Self::Mcts][engine as usize]
    }
}

/// Declares the fields once for a single task and for a batch. Serde's `flatten` would lose the names in errors.
macro_rules! specification {
    ($(#[$meta:meta])* $name:ident { $($extra:tt)* }) => {
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            /// Needed unless there is `like` or `concept`.
            pub domain: Option<DomainJson>,
            /// The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
            /// Needed unless there is `concept`, `scene`, `chore` or `like`.
            pub sketch: Option<String>,
            /// In place of `sketch`: any task that teaches this, from any world unless `domain` names one.
            #[serde(default, deserialize_with = "any_case")]
            pub concept: Option<ConceptJson>,
            /// `medium` if left out.
            #[serde(default, deserialize_with = "any_case")]
            pub level: Option<LevelJson>,
            /// The job's setting, as `GET /catalog` lists them.
            pub scene: Option<SceneName>,
            /// The job's work, as `GET /catalog` lists them.
            pub chore: Option<ChoreName>,
            /// In place of `sketch`: more tasks of this kind and difficulty, or easier or harder ones with `level`.
            pub like: Option<Box<Like>>,
            /// The fewest blocks in the solution.
            #[schema(minimum = 1, maximum = 24)]
            pub min_blocks: Option<usize>,
            /// The most blocks in the solution: 10 if left out, or what the sketch needs if that is more.
            #[schema(minimum = 1, maximum = 24)]
            pub max_blocks: Option<usize>,
            /// With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
            #[schema(minimum = 3, maximum = 32)]
            pub rows: Option<usize>,
            /// With no size, a maze is 8×8 unless it needs more, and any other grid is as large as its job.
            #[schema(minimum = 3, maximum = 32)]
            pub cols: Option<usize>,
            /// Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
            pub layout: Option<Vec<String>>,
            /// If left out, about three where the solution tests things, and otherwise the fewest that it needs.
            #[schema(minimum = 1, maximum = 4)]
            pub grid_count: Option<usize>,
            /// The fewest moves of the solution on each grid.
            #[schema(maximum = 1000)]
            pub min_moves: Option<usize>,
            /// The most moves of the solution on each grid.
            pub max_moves: Option<usize>,
            /// The task's toolbox: the domain's actions and what the sketch names, if left out.
            pub allowed_blocks: Option<Vec<BlockName>>,
            /// The domain's default conditions and those that the sketch names, if left out.
            pub allowed_conditions: Option<Vec<ConditionName>>,
            /// An export format. The task exports to it as one exercise, and its proof holds under that platform's rules.
            pub format: Option<FormatName>,
            /// False gives the task the world's whole toolbox and no limit on blocks, and so takes away its proof.
            pub limits: Option<bool>,
            /// The same seed gives the same reply, unless the deadline cuts the search short.
            pub seed: Option<u64>,
            /// Fingerprints and ideas that must not come back.
            pub exclude: Option<Vec<String>>,
            /// True is the paper's mode: the valid task with the best score, whatever its proof says.
            pub allow_shortcuts: Option<bool>,
            /// `neural` if left out.
            #[serde(default, deserialize_with = "any_case")]
            pub engine: Option<EngineJson>,
            /// Draws exactly this many solutions.
            #[schema(minimum = 1, maximum = 100000)]
            pub code_rollouts: Option<usize>,
            /// Plays exactly this many puzzles for each solution.
            #[schema(minimum = 1, maximum = 1000000)]
            pub puzzle_rollouts: Option<usize>,
            pub deadline_ms: Option<DeadlineMs>,
            pub language: Option<LanguageTag>,
            $($extra)*
        }

        impl $name {
            pub fn read(&self) -> Result<Order> {
                let given = self.domain.or(self.like.as_ref().map(|like| like.task.domain)).map(Domain::from);
                let has_words_of_a_world =
                    self.layout.is_some() || self.allowed_blocks.is_some() || self.allowed_conditions.is_some();
                let any_will_do = (self.concept.is_some() && !has_words_of_a_world).then_some(Domain::Karel);
                let domain = given.or(any_will_do).ok_or_else(|| missing("domain", "add it"))?;
                let sketch = self.sketch.as_ref().map(|sketch| Program::parse(sketch, domain)).transpose();
                let sketch = sketch.map_err(|error| Error::input(ErrorCode::InvalidSketch, "sketch", error))?;
                let layout = self.layout.as_ref().map(|rows| Layout::parse(rows, domain)).transpose();
                let blocks = self.allowed_blocks.as_ref().map(|names| read_blocks(names, domain, "allowed_blocks"));
                let conditions =
                    self.allowed_conditions.as_ref().map(|names| read_conditions(names, domain, "allowed_conditions"));
                let marks = self.exclude.iter().flatten().enumerate();
                let marks = marks.map(|(index, text)| read_mark(text, || format!("exclude[{index}]"))).try_collect()?;
                let wishes = Wishes {
                    level: self.level.map(Level::from).unwrap_or_default(),
                    scene: self.scene.as_ref().map(SceneName::read).transpose()?,
                    chore: self.chore.as_ref().map(ChoreName::read).transpose()?,
                    min_blocks: self.min_blocks,
                    max_blocks: self.max_blocks,
                    rows: self.rows,
                    cols: self.cols,
                    layout: layout.map_err(|error| Error::input(ErrorCode::InvalidGrid, "layout", error))?,
                    grid_count: self.grid_count,
                    min_moves: self.min_moves,
                    max_moves: self.max_moves,
                    allowed_blocks: blocks.transpose()?,
                    allowed_conditions: conditions.transpose()?,
                    exclusions: Exclusions { marks, ..Exclusions::default() },
                    ranking: if self.allow_shortcuts == Some(true) { Ranking::Score } else { Ranking::Teaching },
                    engine: self.engine.map(Engine::from).unwrap_or_default(),
                    code_rollouts: self.code_rollouts,
                    puzzle_rollouts: self.puzzle_rollouts,
                    ..Wishes::default()
                };
                let format = self.format.map(|format| format.0);
                let fitted = |spec: Spec| format.map_or(Ok(()), |format| check_format(format, &spec)).map(|()| spec);
                let menu = self.concept.map(|concept| Menu::new(concept.into(), given, &wishes));
                let (spec, likeness) = match (&menu, &self.like, sketch) {
                    (Some(menu), None, None) => {
                        let specs = menu.samples().map(|recipe| fitted(recipe.spec(&wishes)?));
                        let detail = "no such world or job teaches it; GET /catalog lists each concept's domains";
                        (specs.find_or_first(Result::is_ok).ok_or_else(|| contradiction("concept", detail))??, None)
                    }
                    (Some(_), ..) => return Err(contradiction("concept", "it stands in place of `sketch` and `like`; give one")),
                    (None, Some(like), None) => like.read(domain, wishes).map(|likeness| (likeness.specs[0].clone(), Some(likeness)))?,
                    (None, Some(_), Some(_)) => {
                        return Err(contradiction("sketch", "`like` stands in place of `sketch`; leave one out"));
                    }
                    (None, None, None) if wishes.scene.is_none() && wishes.chore.is_none() => {
                        return Err(missing("sketch", "add it, or `concept`, `scene`, `chore` or `like`"));
                    }
                    (None, None, sketch) => (Spec::new(domain, sketch, wishes)?, None),
                };
                Ok(Order { spec: fitted(spec)?, menu, likeness, format, has_limits: self.limits != Some(false) })
            }
        }
    };
}

specification! {
    /// A specification of a task in a world of blocks.
    #[schema(examples(json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}"})))]
    SynthesizeRequest {}
}

specification! {
    /// A specification, and how many different tasks to make of it.
    #[schema(examples(json!({"domain": "maze", "sketch": "Repeat", "count": 3})))]
    BatchRequest {
        #[schema(minimum = 1, maximum = 100)]
        pub count: usize,
        /// `routes` if left out.
        #[serde(default, deserialize_with = "any_case")]
        pub distinct: Option<Distinct>,
    }
}

impl SynthesizeRequest {
    /// A request with every other field left to its default.
    pub fn new(domain: DomainJson, sketch: impl Into<String>) -> Self {
        let fields = serde_json::json!({"domain": domain, "sketch": sketch.into()});
        serde_json::from_value(fields).expect("no other field is required")
    }

    pub fn for_concept(concept: ConceptJson, domain: Option<DomainJson>) -> Self {
        serde_json::from_value(serde_json::json!({"concept": concept, "domain": domain}))
            .expect("no other field is required")
    }
}

pub(super) fn contradiction(field: &str, detail: &str) -> Error {
    Error::new(ErrorCode::ContradictoryRequest, detail).in_field(field)
}

fn missing(field: &str, mend: &str) -> Error {
    Error::new(ErrorCode::MissingField, format!("`{field}` is required; {mend}")).in_field(field)
}

pub fn fingerprint_text(fingerprint: u64) -> String {
    format!("{fingerprint:016x}")
}

/// A fingerprint or an idea.
pub fn read_mark(text: &str, field: impl FnOnce() -> String) -> Result<u64> {
    u64::from_str_radix(text.trim(), 16).map_err(|_| {
        let detail =
            format!("{} is not a fingerprint; give the `fingerprint` or `idea` of an earlier reply", quoted(text));
        Error::invalid(field(), detail)
    })
}

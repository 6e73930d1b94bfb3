use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::wire::{DomainJson, read_blocks, read_conditions};
use crate::api::{DeadlineMs, Error, ErrorCode, Result, any_case};
use crate::blocks::error::quoted;
use crate::blocks::{Layout, Program};
use crate::generate::{Engine, Spec, Wishes};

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
            #[serde(deserialize_with = "any_case")]
            pub domain: DomainJson,
            /// The solution's shape, such as `RepeatUntil{IfElse}`. `A` is any actions, `B` a condition, `X` a count.
            pub sketch: String,
            /// The fewest blocks in the solution.
            #[schema(minimum = 1, maximum = 24)]
            pub min_blocks: Option<usize>,
            /// The most blocks in the solution: 10 if left out, or what the sketch needs if that is more.
            #[schema(minimum = 1, maximum = 24)]
            pub max_blocks: Option<usize>,
            /// 12 if left out.
            #[schema(minimum = 3, maximum = 32)]
            pub rows: Option<usize>,
            /// 12 if left out.
            #[schema(minimum = 3, maximum = 32)]
            pub cols: Option<usize>,
            /// Rows of a partly fixed grid, with `?` where the service decides. Sets the size.
            pub layout: Option<Vec<String>>,
            /// The fewest that the sketch needs if left out.
            #[schema(minimum = 1, maximum = 4)]
            pub grid_count: Option<usize>,
            /// The fewest moves of the solution on each grid.
            #[schema(maximum = 1000)]
            pub min_moves: Option<usize>,
            /// The most moves of the solution on each grid.
            pub max_moves: Option<usize>,
            /// The task's toolbox: the domain's actions and what the sketch names, if left out.
            pub allowed_blocks: Option<Vec<crate::api::wire::BlockName>>,
            /// The domain's default conditions and those that the sketch names, if left out.
            pub allowed_conditions: Option<Vec<crate::api::wire::ConditionName>>,
            /// The same seed gives the same reply, unless the deadline cuts the search short.
            pub seed: Option<u64>,
            /// Fingerprints that must not come back.
            pub exclude: Option<Vec<String>>,
            /// True gives the best valid task whatever its proof says.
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
            $($extra)*
        }

        impl $name {
            pub fn read(&self) -> Result<Spec> {
                let domain = self.domain.into();
                let sketch = Program::parse(&self.sketch, domain)
                    .map_err(|error| Error::input(ErrorCode::InvalidSketch, "sketch", error))?;
                let layout = self.layout.as_ref().map(|rows| Layout::parse(rows, domain)).transpose();
                let blocks = self.allowed_blocks.as_ref().map(|names| read_blocks(names, domain, "allowed_blocks"));
                let conditions =
                    self.allowed_conditions.as_ref().map(|names| read_conditions(names, domain, "allowed_conditions"));
                let wishes = Wishes {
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
                    exclude: self.exclude.iter().flatten().enumerate().map(read_fingerprint).collect::<Result<_>>()?,
                    allow_shortcuts: self.allow_shortcuts.unwrap_or_default(),
                    engine: self.engine.map(Engine::from).unwrap_or_default(),
                    code_rollouts: self.code_rollouts,
                    puzzle_rollouts: self.puzzle_rollouts,
                };
                Spec::new(domain, sketch, wishes).map_err(|error| Error::invalid(error.field, error.detail))
            }
        }
    };
}

specification! {
    /// A specification of a maze or Karel task.
    #[schema(examples(json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}"})))]
    SynthesizeRequest {}
}

specification! {
    /// A specification, and how many different tasks to make of it.
    #[schema(examples(json!({"domain": "maze", "sketch": "Repeat", "count": 3})))]
    BatchRequest {
        #[schema(minimum = 1, maximum = 100)]
        pub count: usize,
    }
}

impl SynthesizeRequest {
    /// A request with every other field left to its default.
    pub fn new(domain: DomainJson, sketch: impl Into<String>) -> Self {
        let fields = serde_json::json!({"domain": domain, "sketch": sketch.into()});
        serde_json::from_value(fields).expect("only these two fields are required")
    }
}

pub fn fingerprint_text(fingerprint: u64) -> String {
    format!("{fingerprint:016x}")
}

fn read_fingerprint((index, text): (usize, &String)) -> Result<u64> {
    u64::from_str_radix(text.trim(), 16).map_err(|_| {
        let detail = format!("{} is not a fingerprint; give the `fingerprint` of an earlier reply", quoted(text));
        Error::invalid(format!("exclude[{index}]"), detail)
    })
}

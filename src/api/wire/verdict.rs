use serde::Serialize;
use utoipa::ToSchema;

use crate::blocks::Flaw;
use crate::blocks::score::Assessment;
use crate::prove::{self, Proof};

/// Whether a simpler program solves the task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
#[schema(as = Proof)]
pub enum ProofJson {
    /// An exhaustive search found no such program.
    #[schema(title = "Proved")]
    Proved,
    /// The `rival` solves the task and breaks the `objective`.
    #[schema(title = "Refuted")]
    Refuted { objective: Objective, rival: String },
    /// The budget ran out. No such program has up to `checked_blocks` blocks.
    #[schema(title = "Partial")]
    Partial { checked_blocks: usize },
}

impl ProofJson {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Refuted { .. } => "refuted",
            Self::Partial { .. } => "partial",
        }
    }
}

impl From<&Proof> for ProofJson {
    fn from(proof: &Proof) -> Self {
        match proof {
            Proof::Proved => Self::Proved,
            Proof::Refuted { objective, rival } => {
                let objective = match objective {
                    prove::Objective::Concepts => Objective::Concepts,
                    prove::Objective::Trace => Objective::Trace,
                };
                Self::Refuted { objective, rival: rival.to_string() }
            }
            &Proof::Partial { checked_blocks } => Self::Partial { checked_blocks },
        }
    }
}

/// `concepts`: no rival has fewer constructs or less depth. `trace`: every body of the solution's structure is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Concepts,
    Trace,
}

/// The score of a valid task is the mean of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct ScoreParts {
    /// The share of the solution's blocks that ran.
    pub coverage: f64,
    /// How long and varied the route is.
    pub quality: f64,
    /// The quality of the shortest plain solution. Only for a Karel task whose markers do not change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortcut_quality: Option<f64>,
}

impl From<&Assessment> for ScoreParts {
    fn from(assessment: &Assessment) -> Self {
        Self {
            coverage: assessment.coverage,
            quality: assessment.quality,
            shortcut_quality: assessment.shortcut_quality,
        }
    }
}

pub fn flaw_names(flaws: &[Flaw]) -> Vec<&'static str> {
    flaws.iter().map(|flaw| flaw.name()).collect()
}

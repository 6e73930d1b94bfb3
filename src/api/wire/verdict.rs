use serde::Serialize;
use utoipa::ToSchema;

use crate::blocks::score::Assessment;
use crate::prove::{self, Proof};

/// What an exhaustive search says of the four claims. A rival is any program that `/run` grades as solved and within
/// limits. `claims` lists those that were established.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
#[schema(as = Proof)]
pub enum ProofJson {
    /// All four claims hold.
    #[schema(title = "Proved")]
    Proved { claims: Vec<Objective> },
    /// The `rival` shows that the claim `objective` fails.
    #[schema(title = "Refuted")]
    Refuted { objective: Objective, rival: String, claims: Vec<Objective> },
    /// The search did not finish. No rival of up to `checked_blocks` blocks offends a claim.
    #[schema(title = "Partial")]
    Partial { checked_blocks: usize, claims: Vec<Objective> },
}

impl ProofJson {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved { .. } => "proved",
            Self::Refuted { .. } => "refuted",
            Self::Partial { .. } => "partial",
        }
    }

    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved { .. })
    }
}

impl From<&Proof> for ProofJson {
    fn from(proof: &Proof) -> Self {
        let claims = proof.claims().iter().map(Objective::from).collect();
        match proof {
            Proof::Proved => Self::Proved { claims },
            Proof::Refuted { objective, rival, .. } => {
                Self::Refuted { objective: (*objective).into(), rival: rival.to_string(), claims }
            }
            &Proof::Partial { checked_blocks, .. } => Self::Partial { checked_blocks, claims },
        }
    }
}

/// A claim. `concepts`: no rival has fewer constructs or less depth. `trace`: no rival of the solution's structure
/// leaves a body idle. `needs`: every rival uses each kind of construct that the solution uses. `tight`: no rival of
/// the solution's structure has fewer blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Concepts,
    Trace,
    Needs,
    Tight,
}

impl From<prove::Objective> for Objective {
    fn from(claim: prove::Objective) -> Self {
        match claim {
            prove::Objective::Concepts => Self::Concepts,
            prove::Objective::Trace => Self::Trace,
            prove::Objective::Needs => Self::Needs,
            prove::Objective::Tight => Self::Tight,
        }
    }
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

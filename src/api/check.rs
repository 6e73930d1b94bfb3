//! `POST /check`: grades a task with its solution, and proves or refutes it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{Code, DomainJson, FlawName, ProofJson, ScoreParts, TaskJson};
use super::{Context, DeadlineMs, Error, ErrorCode, Handling, Result};
use crate::blocks::difficulty::difficulty;
use crate::blocks::flaws::flaws;
use crate::blocks::route::Route;
use crate::blocks::score::{self, assess};
use crate::blocks::{Bytecode, GoalRule, Outcome, Program, Task};
use crate::messages::Language;
use crate::prove::{Proof, prove_or_tighten};

/// About what one core does in a millisecond, in units of the budget.
const UNITS_PER_MS: u64 = 100_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    pub task: TaskJson,
    pub code: Code,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct CheckReply {
    pub domain: DomainJson,
    /// Whether the code solves every grid under the end rule, within the task's limits or not.
    pub solves: bool,
    /// 0 for an invalid task. Null if the search for a solution of plain actions could not be finished.
    #[schema(required)]
    pub score: Option<f64>,
    pub score_parts: ScoreParts,
    /// Why the score is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invalid: Option<String>,
    pub flaws: Vec<FlawName>,
    /// Rises through a course.
    pub difficulty: f64,
    /// Given whenever the code solves the task, valid or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<ProofJson>,
    /// Where the task is not proved, but would be with tighter limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Suggested>,
}

/// The same task with the least tightening of its limits that was found to make it proved. The code keeps to them.
#[derive(Serialize, ToSchema)]
pub struct Suggested {
    pub task: TaskJson,
    pub proof: ProofJson,
}

pub fn check(request: CheckRequest, _: Language) -> Result<Handling<CheckReply>> {
    let task = request.task.read()?;
    let program = request.code.read_for(&task, "code")?.program;
    let code = Bytecode::compile(&program).ok_or_else(|| {
        let detail = "the program has holes; give every condition and count, and actions in place of `A`";
        Error::new(ErrorCode::InvalidCode, detail).in_field("code")
    })?;
    let units = request.deadline_ms.unwrap_or_default().duration().as_millis() as u64 * UNITS_PER_MS;
    Ok(Handling::queued(move |context| Ok(verdict(&task, &program, &code, units, context))))
}

fn verdict(task: &Task, program: &Program, code: &Bytecode, units: u64, context: &mut Context) -> CheckReply {
    let (routes, score, score_parts, invalid) = match assess(task, program, code, &mut context.budget) {
        Ok(assessment) => {
            let parts = ScoreParts::from(&assessment);
            (assessment.routes, Some(assessment.score), parts, assessment.invalid)
        }
        Err(_) if task.figure.is_some() => {
            (Vec::new(), None, ScoreParts { coverage: 1.0, quality: 1.0, shortcut_quality: None }, None)
        }
        Err(_) => {
            let routes = Route::on_each_grid(code, task);
            let (coverage, quality) = (score::coverage(&routes), score::mean_quality(task, &routes));
            (routes, None, ScoreParts { coverage, quality, shortcut_quality: None }, None)
        }
    };
    let solves = match task.figure {
        Some(_) => code.solves(task, GoalRule::End),
        None => routes.iter().all(|route| route.outcome == Outcome::Solved),
    };
    // The proof may take all the time that is left.
    let flaws = flaws(task, program, &routes, None).into_iter().map(FlawName::from).collect();
    let difficulty = difficulty(program, &routes);
    let (proof, tighter) = solves.then(|| prove_or_tighten(task, program, units, &mut context.budget)).unzip();
    let proof = proof.as_ref().map(ProofJson::from);
    context.figures.proofs.extend(proof.as_ref().map(ProofJson::status));
    CheckReply {
        domain: task.domain.into(),
        solves,
        score,
        score_parts,
        invalid: invalid.map(|cause| cause.to_string()),
        flaws,
        difficulty,
        proof,
        suggested: tighter.flatten().map(|task| Suggested { task: (&task).into(), proof: (&Proof::Proved).into() }),
    }
}

//! `POST /hint`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MisconceptionName, check_solution, check_unsolved, read_solution};
use crate::api::wire::{Code, MessageJson, TaskJson};
use crate::api::{DeadlineMs, Handling, LanguageTag, Result};
use crate::messages::Language;
use crate::tutor::{Attempt, Hints, diagnose};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HintRequest {
    pub task: TaskJson,
    /// The student's program, finished or not.
    pub attempt: Code,
    /// Searched for if it is needed and left out. Any program that passes is a fair target.
    pub solution: Option<Code>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct HintReply {
    pub misconception: MisconceptionName,
    /// The pre-order index of the faulty block, or of the one beside which something is missing. Null for an empty attempt.
    #[schema(required)]
    pub block: Option<usize>,
    /// Its line, from 1, in Python or JavaScript.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A question to think about, where to look, and the edit. The first two give away no code.
    #[schema(min_items = 3, max_items = 3)]
    pub hints: Vec<MessageJson>,
    /// The fewest edits found that make the attempt pass.
    pub edits: usize,
    /// Whether fewer were ruled out.
    pub exact: bool,
    /// The attempt after the first of those edits, in the programming language that it came in.
    pub next: String,
}

pub fn hint(request: HintRequest, language: Language) -> Result<Handling<HintReply>> {
    let mut task = request.task.read()?;
    let written = request.attempt.read_for(&task, "attempt")?;
    let solution = read_solution(request.solution, &task)?;
    Ok(Handling::queued(move |context| {
        let mut solutions = check_solution(&mut task, solution, &mut context.budget)?;
        check_unsolved(&task, &written.program)?;
        let diagnosis = diagnose(&task, &written.program, &mut solutions, &mut context.budget)?;
        let (attempt, heading) = (Attempt::from(&written), |statement: &_| written.heading(statement));
        let hints = Hints::new(&task, &attempt, &diagnosis, &heading);
        Ok(HintReply {
            misconception: diagnosis.misconception.into(),
            block: hints.block(),
            line: hints.block().and_then(|block| attempt.line(block)),
            hints: hints.messages().iter().map(|hint| MessageJson::new(hint, language)).collect(),
            edits: diagnosis.repair.edits,
            exact: diagnosis.repair.exact,
            next: written.rewrite(&diagnosis.edit.applied_to(&written.program)),
        })
    }))
}

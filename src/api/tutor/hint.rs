//! `POST /hint`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MisconceptionName, check_solution, check_unsolved, read_solution};
use crate::api::wire::{Code, DomainJson, GridJson, MessageJson, TaskJson, with_hidden};
use crate::api::{DeadlineMs, Handling, LanguageTag, Result};
use crate::blocks::Task;
use crate::messages::{Arg, Language, Message};
use crate::tutor::{Attempt, Hints, diagnose, passes};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HintRequest {
    pub task: TaskJson,
    /// The student's program, finished or not.
    pub attempt: Code,
    /// Searched for if it is needed and left out. Any program that passes is a fair target.
    pub solution: Option<Code>,
    /// The hints then lead to a program that solves these too, and describe none of them.
    pub hidden_grids: Option<Vec<GridJson>>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct HintReply {
    pub domain: DomainJson,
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
    /// The attempt after the third hint's step, which may be several of those edits, in the programming language that it came in.
    pub next: String,
}

pub fn hint(request: HintRequest, language: Language) -> Result<Handling<HintReply>> {
    let shown = request.task.read()?;
    let mut task = with_hidden(&shown, &request.hidden_grids.unwrap_or_default())?;
    let written = request.attempt.read_for(&task, "attempt")?;
    let solution = read_solution(request.solution, &task)?;
    Ok(Handling::queued(move |context| {
        let limits = task.toolbox.clone();
        let mut solutions = check_solution(&mut task, solution, &mut context.budget)?;
        check_unsolved(&task, &limits, &written.program)?;
        let diagnosis = diagnose(&task, &written.program, &mut solutions, &mut context.budget)?;
        let (attempt, heading) = (Attempt::from(&written), |statement: &_| written.heading(statement));
        let hints = Hints::new(&task, &attempt, &diagnosis, &heading);
        Ok(HintReply {
            domain: task.domain.into(),
            misconception: diagnosis.misconception.into(),
            block: hints.block(),
            line: hints.block().and_then(|block| attempt.line(block)),
            hints: on_shown_grids(hints.messages(), &shown, &attempt)
                .iter()
                .map(|hint| MessageJson::new(hint, language))
                .collect(),
            edits: diagnosis.repair.edits,
            exact: diagnosis.repair.exact,
            next: written.rewrite(&diagnosis.next),
        })
    }))
}

/// Takes out where to watch on a hidden grid, and says so if only those are left to solve.
fn on_shown_grids(mut hints: [Message; 3], shown: &Task, attempt: &Attempt) -> [Message; 3] {
    let is_hidden = |arg: &(&str, Arg)| matches!(*arg, ("grid", Arg::Index(grid)) if grid >= shown.grids.len());
    hints.iter_mut().for_each(|hint| hint.frames.retain(|frame| !frame.args.iter().any(is_hidden)));
    if passes(shown, &attempt.program) {
        hints[0].frames.push(Message::new("hint-only-here"));
    }
    hints
}

//! The field `like`: more tasks of the kind of an example.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::request::contradiction;
use crate::api::wire::{Code, TaskJson};
use crate::api::{Error, ErrorCode, Result};
use crate::blocks::difficulty::difficulty;
use crate::blocks::idea::Concept;
use crate::blocks::route::Route;
use crate::blocks::{Bytecode, Domain, GoalRule};
use crate::generate::menu::Menu;
use crate::generate::spec::{Example, MAX_SOLUTION_BLOCKS, MOST_GRIDS};
use crate::generate::{Level, Spec, Wishes};

/// A task to make more of.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Like {
    pub task: TaskJson,
    pub solution: Code,
}

/// What is tried for an example.
pub struct Likeness {
    /// The closest first. There is at least one.
    pub specs: Vec<Spec>,
    /// If none of those gives a task, any for its concept will do, unless it is to be a step from the example.
    pub menu: Option<(Menu, Wishes)>,
    /// With `easy` the new task must be below it, and with `hard` above.
    pub difficulty: f64,
}

impl Like {
    pub fn read(&self, domain: Domain, wishes: Wishes) -> Result<Likeness> {
        let task = self.task.read_at("like.task")?;
        if task.domain != domain {
            let detail = "the task in `like` is of another domain; give the same, or leave this out";
            return Err(contradiction("domain", detail));
        }
        let solution = self.solution.read_for(&task, "like.solution")?.program;
        // This runs before the queue, so it looks at no more than a new task could have.
        let task = task.changed(|setup| setup.grids.truncate(MOST_GRIDS)).expect("fewer grids are still a task");
        if solution.blocks() > MAX_SOLUTION_BLOCKS {
            let detail = format!("it has {} blocks, and at most {MAX_SOLUTION_BLOCKS} are made", solution.blocks());
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("like.solution"));
        }
        let code = Bytecode::compile(&solution).filter(|code| code.solves(&task, GoalRule::Touch));
        let code = code.ok_or_else(|| contradiction("like.solution", "it does not solve the task; /run says why"))?;
        let routes = Route::on_each_grid(&code, &task);
        let tried = Example { task: &task, solution: &solution, routes: &routes }.specs(&wishes);
        let (specs, mut refusals): (Vec<_>, Vec<_>) = itertools::Itertools::partition_result(tried.into_iter());
        if let Some(refusal) = refusals.pop().filter(|_| specs.is_empty()) {
            let error = Error::from(refusal);
            return Err(if error.field.as_deref() == Some("sketch") { error.in_field("like.solution") } else { error });
        }
        let menu = (wishes.level == Level::Medium).then(|| {
            let exclusions = specs[0].wishes.exclusions.clone();
            (Menu::new(Concept::of(&solution), Some(domain), &wishes), Wishes { exclusions, ..wishes })
        });
        Ok(Likeness { specs, menu, difficulty: difficulty(&solution, &routes) })
    }
}

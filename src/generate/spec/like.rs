//! More tasks like an example.

use itertools::{Itertools, chain};

use super::{MAX_SOLUTION_BLOCKS, Refusal, Spec, Wishes};
use crate::blocks::fingerprint::fingerprint;
use crate::blocks::flaws::flaws;
use crate::blocks::idea::idea;
use crate::blocks::route::Route;
use crate::blocks::{Block, Flaw, Head, Program, Statement, Task};
use crate::generate::catalog::{Catalog, Job, filled};
use crate::generate::taste::Taste;

/// The flaws that can lie in an idea itself, as a crossing does in side tunnels.
const FLAWS_OF_AN_IDEA: [Flaw; 4] = [Flaw::Crossing, Flaw::Stride, Flaw::WastedTurn, Flaw::NoMarkers];

/// A task with a solution that has no holes, and its route on each grid.
pub struct Example<'a> {
    pub task: &'a Task,
    pub solution: &'a Program,
    pub routes: &'a [Route],
}

impl Example<'_> {
    /// The ways to make such a task, the closest first: a job with its idea, its own solution with other numbers, the
    /// same with its functions given, and any solution of its structure. Some may be refused.
    pub fn specs(&self, wishes: &Wishes) -> Vec<Result<Spec, Refusal>> {
        if self.task.figure.is_some() {
            return vec![self.spec(self.solution, wishes.clone())];
        }
        let solution = without_counters(self.solution);
        // Most courses' functions are called too seldom for a task to need them, unless they are given.
        let with_given = solution.with_its_functions_given(&self.task.toolbox.given);
        let solutions = chain([solution.clone()], with_given).collect_vec();
        let closest = solutions.iter().flat_map(|own| chain(self.as_job(own, wishes), [self.varied(own, wishes)]));
        closest.chain([self.of_its_structure(&solution, wishes)]).collect()
    }

    fn as_job(&self, solution: &Program, wishes: &Wishes) -> Option<Result<Spec, Refusal>> {
        let (catalog, domain, idea_wanted) = (Catalog::in_use(), self.task.domain, idea(solution));
        let jobs =
            if solution.given_calls().count() > 0 { catalog.jobs_with_given(domain) } else { catalog.jobs(domain) };
        let alike = jobs.iter().filter(|job| job.form.has_loops() && idea(&job.outline) == idea_wanted).collect_vec();
        let own = catalog.recognise(domain, solution);
        let is_own =
            |job: &&Job| own.is_none_or(|own| (&own.scene.name, &own.chore.name) == (&job.scene.name, &job.chore.name));
        let specs = alike
            .into_iter()
            .filter(is_own)
            .map(|job| self.spec(solution, Wishes { job: Some(job), ..wishes.clone() }));
        specs.flatten().reduce(|all, more| Spec { jobs: [all.jobs, more.jobs].concat(), ..all }).map(Ok)
    }

    fn varied(&self, solution: &Program, wishes: &Wishes) -> Result<Spec, Refusal> {
        let own_flaws = flaws(self.task, self.solution, self.routes, None).into_iter();
        let example = Some((solution.clone(), own_flaws.filter(|flaw| FLAWS_OF_AN_IDEA.contains(flaw)).collect()));
        let spec = self.spec(solution, wishes.clone())?;
        Ok(if spec.names_a_job() { spec } else { Spec { jobs: Vec::new(), example, ..spec } })
    }

    fn of_its_structure(&self, solution: &Program, wishes: &Wishes) -> Result<Spec, Refusal> {
        let mut spec = self.spec(solution, wishes.clone())?;
        if let Some(own) = Catalog::in_use().recognise(self.task.domain, solution) {
            let is_akin = |job: &&Job| job.scene.name == own.scene.name || job.chore.name == own.chore.name;
            if spec.jobs.iter().any(is_akin) {
                spec.jobs.retain(is_akin);
            }
        }
        Ok(spec)
    }

    /// With the example's toolbox and size.
    fn spec(&self, solution: &Program, mut wishes: Wishes) -> Result<Spec, Refusal> {
        let toolbox = &self.task.toolbox;
        let used = solution.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
        wishes.allowed_blocks.get_or_insert_with(|| toolbox.actions().map(Block::Action).chain(used).collect());
        let tested = toolbox.conditions.iter().copied().chain(solution.conditions());
        wishes.allowed_conditions.get_or_insert_with(|| tested.collect());
        wishes.exclusions.marks.insert(fingerprint(self.task, self.routes));
        let taste = Taste::like(wishes.level, solution, self.routes.iter().map(Route::moves).max().unwrap_or(0));
        let room = (taste.blocks.end() + 1).max(wishes.min_blocks.unwrap_or(0));
        wishes.max_blocks.get_or_insert(room.min(MAX_SOLUTION_BLOCKS));
        let spec = Spec::new(self.task.domain, solution.structure(), wishes)?;
        Ok(Spec { taste: taste.within(&spec.moves), ..spec })
    }
}

/// No task is made with a `For`, so it becomes a `Repeat`, and so does a count that it steers.
fn without_counters(solution: &Program) -> Program {
    let mut plain = |head| match head {
        Head::For(..) | Head::RepeatBy(_) => Head::Repeat(Some(3)),
        other => other,
    };
    Program(filled(&solution.0, &Statement::AnyActions, &[], &mut plain))
}

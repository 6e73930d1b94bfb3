//! The task that a student is stuck on, and what "simpler" means.

use crate::blocks::route::Route;
use crate::blocks::{Bytecode, Program, Task};
use crate::budget::Budget;
use crate::generate::catalog::{Scene, recognise};
use crate::tutor::diagnosis::Diagnosis;
use crate::tutor::passing::Oddness;
use crate::tutor::solution::{NoSolution, Solutions};
use crate::tutor::trace::Trace;

/// Simpler tasks are cut from the first so many grids.
const MOST_GRIDS: usize = 6;
/// A larger task is slow to prove, and no help to a student who is stuck.
const LARGEST: Size = Size { constructs: 3, depth: 4, blocks: 12, all_moves: usize::MAX, most_moves: 40 };

/// The measures of a solution and its routes, in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub constructs: usize,
    pub depth: usize,
    pub blocks: usize,
    pub all_moves: usize,
    /// On the grid that takes the most.
    pub most_moves: usize,
}

/// By how much a task must be simpler than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// A smaller solution, or else a quarter fewer moves.
    Plain,
    Any,
}

impl Size {
    pub fn new(solution: &Program, moves_by_grid: impl Iterator<Item = usize> + Clone) -> Self {
        Self {
            constructs: solution.constructs(),
            depth: solution.depth(),
            blocks: solution.blocks(),
            all_moves: moves_by_grid.clone().sum(),
            most_moves: moves_by_grid.max().unwrap_or(0),
        }
    }

    /// The most that a task with this solution may measure, to be simpler. `None` if it cannot be.
    pub fn bound_for(self, solution: &Program, margin: Margin) -> Option<Self> {
        let own = Self::new(solution, std::iter::empty());
        let is_smaller = own < Self { all_moves: 0, most_moves: 0, ..self };
        let fewer = |moves: usize| match margin {
            _ if is_smaller => moves,
            Margin::Plain => moves * 3 / 4,
            Margin::Any => moves.saturating_sub(1),
        };
        let fits = own <= self && own.constructs <= LARGEST.constructs && own.blocks <= LARGEST.blocks;
        fits.then(|| Self {
            all_moves: fewer(self.all_moves),
            most_moves: self.most_moves.min(LARGEST.most_moves),
            ..own
        })
    }

    pub fn is_simpler(self, solution: &Program, above: Self, margin: Margin) -> bool {
        above
            .bound_for(solution, margin)
            .is_some_and(|bound| self.all_moves <= bound.all_moves && self.most_moves <= bound.most_moves)
    }
}

pub struct Original {
    pub task: Task,
    pub solution: Program,
    /// Where the solution is that of a job in the catalog.
    pub scene: Option<&'static Scene>,
    pub(super) size: Size,
    pub(super) routes: Vec<Route>,
    /// The solution's runs on the first grids.
    pub(super) traces: Vec<Trace>,
}

impl Original {
    /// Without a given solution, it takes the student's repaired attempt where that is as plain as the model answer.
    pub fn new(
        task: Task,
        solutions: &mut Solutions,
        diagnosis: Option<&Diagnosis>,
        budget: &mut Budget,
    ) -> Result<Self, NoSolution> {
        let is_given = solutions.given().is_some();
        let model = solutions.model(&task, budget)?;
        let is_as_plain = |own: &&Program| {
            let actions_run = |program| Oddness::of(&task, program, None).actions_run;
            own.structure() == model.structure()
                && own.blocks() <= model.blocks()
                && own.malformation().is_none()
                && actions_run(own) <= actions_run(model)
        };
        let repaired = diagnosis.filter(|_| !is_given).map(|diagnosis| &diagnosis.repair.target);
        let solution = repaired.filter(is_as_plain).unwrap_or(model).clone();
        let routes = Route::on_each_grid(&Bytecode::compile(&solution).expect("it passes"), &task);
        // A solution that was searched for may wander, and the student will not think the task that long.
        let moves = routes.iter().zip(&task.grids).map(|(route, grid)| match grid.goal().filter(|_| !is_given) {
            Some(goal) => grid.start.board.distances(goal)[grid.start.avatar.cell.index()].into(),
            None => route.moves(),
        });
        let size = Size::new(&solution, moves.collect::<Vec<_>>().into_iter());
        let traces = task.grids.iter().take(MOST_GRIDS).filter_map(|grid| Trace::on_grid(&solution, grid)).collect();
        Ok(Self { scene: recognise(task.domain, &solution).map(|job| job.scene), size, routes, traces, task, solution })
    }

    pub(super) fn is_maze(&self) -> bool {
        self.task.grids[0].goal().is_some()
    }
}

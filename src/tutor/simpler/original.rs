//! The task that a student is stuck on, and what "simpler" means.

use crate::blocks::flaws::{FlawSet, flaws};
use crate::blocks::route::Route;
use crate::blocks::{Block, Board, Bytecode, Cell, Direction, Program, Task};
use crate::budget::Budget;
use crate::generate::Exercise;
use crate::generate::catalog::{Catalog, Job, Project, Scene};
use crate::generate::rollout::Terrain;
use crate::tutor::diagnosis::Diagnosis;
use crate::tutor::idioms::job_that_solves;
use crate::tutor::passing::Oddness;
use crate::tutor::solution::{NoSolution, Solutions};

/// A larger task is slow to prove, and no help to a student who is stuck.
const LARGEST: Size = Size { constructs: 3, depth: 4, blocks: 12, all_moves: usize::MAX, most_moves: 40 };

/// The measures of a solution and its routes, in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// To call functions counts as one more.
    pub constructs: usize,
    pub depth: usize,
    pub blocks: usize,
    pub all_moves: usize,
    /// On the grid that takes the most.
    pub most_moves: usize,
}

impl Size {
    pub fn new(solution: &Program, moves_by_grid: impl Iterator<Item = usize> + Clone) -> Self {
        Self {
            constructs: solution.constructs() + usize::from(solution.uses(Block::Call) > 0),
            depth: solution.depth(),
            blocks: solution.blocks(),
            all_moves: moves_by_grid.clone().sum(),
            most_moves: moves_by_grid.max().unwrap_or(0),
        }
    }

    pub fn of(exercise: &Exercise) -> Self {
        Self::new(&exercise.solution, exercise.assessment.routes.iter().map(Route::moves))
    }

    /// Without any route.
    pub fn of_code(solution: &Program) -> Self {
        Self::new(solution, std::iter::empty())
    }

    pub fn has_more_code_than(self, solution: &Program) -> bool {
        Self::of_code(solution) < Self { all_moves: 0, most_moves: 0, ..self }
    }

    /// Whether a student will feel the solution to be easier, with no starter to help.
    pub fn is_plainly_above(self, solution: &Program) -> bool {
        let own = Self::of_code(solution);
        let has_less = own.constructs < self.constructs && own.blocks < self.blocks;
        has_less || 3 * own.blocks <= 2 * self.blocks
    }

    /// The most that a task with this solution may measure, to be simpler: it needs a smaller solution, a starter, or else
    /// a quarter fewer moves. `None` if it cannot be.
    pub fn bound_for(self, solution: &Program, has_starter: bool) -> Option<Self> {
        let own = Self::of_code(solution);
        let fits = own <= self && own.constructs <= LARGEST.constructs && own.blocks <= LARGEST.blocks;
        let is_easier = has_starter || self.has_more_code_than(solution);
        fits.then(|| Self {
            all_moves: if is_easier { self.all_moves } else { self.all_moves * 3 / 4 },
            most_moves: self.most_moves.min(LARGEST.most_moves),
            ..own
        })
    }
}

pub struct Original {
    pub task: Task,
    pub solution: Program,
    /// The job that it is, or is nearest to.
    pub(super) story: Option<&'static Job>,
    /// Where that is a step of a project: all the steps.
    pub(super) steps: &'static [Job],
    pub(super) size: Size,
    pub(super) flaws: FlawSet,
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
        let is_its_step = |job: &&Job| task.must_match() == Some(job.scene.graded) && job.is_solved_as(&solution);
        let mut projects = Project::all().iter().flat_map(Project::variants);
        let step = projects.find_map(|steps| Some((steps.iter().find(is_its_step)?, &steps[..])));
        let (story, steps) = step.unzip();
        let story = story.or_else(|| Catalog::in_use().recognise(task.domain, &solution));
        let story = story.or_else(|| job_that_solves(&task, solution.uses(Block::Call) > 0));
        let flaws = flaws(&task, &solution, &routes, None).into_iter().collect();
        Ok(Self { story, steps: steps.unwrap_or_default(), size, flaws, task, solution })
    }

    /// One that a request can name.
    pub fn scene(&self) -> Option<&'static Scene> {
        self.story.map(|job| job.scene).filter(|scene| !scene.is_step)
    }

    /// What its first grid looks like. A part of a ring or of an open corridor is a plain corridor.
    pub(super) fn terrain(&self) -> Terrain {
        let (board, facing) = (&self.task.grids[0].start.board, self.task.grids[0].start.avatar.facing);
        let stands = |board: &Board, wall: Cell| !board.is_free(wall.towards(Direction::South));
        match self.story.map(|job| job.scene.terrain) {
            Some(own @ (Terrain::Ground | Terrain::Room)) => own,
            Some(_) => Terrain::Corridor,
            None if board.cells().all(|cell| board.is_free(cell)) => Terrain::Room,
            None if facing == Direction::East
                && board.cells().all(|cell| board.is_free(cell) || stands(board, cell)) =>
            {
                Terrain::Ground
            }
            None => Terrain::Rock,
        }
    }

    pub(super) fn is_maze(&self) -> bool {
        self.task.grids[0].goal().is_some()
    }
}

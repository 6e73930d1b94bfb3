//! The task that a student is stuck on, and what "simpler" means.

use crate::blocks::flaws::{FlawSet, flaws};
use crate::blocks::route::Route;
use crate::blocks::{Board, Bytecode, Cell, Direction, Program, Task};
use crate::budget::Budget;
use crate::generate::Exercise;
use crate::generate::catalog::{Catalog, Scene};
use crate::generate::rollout::Terrain;
use crate::tutor::diagnosis::Diagnosis;
use crate::tutor::passing::Oddness;
use crate::tutor::solution::{NoSolution, Solutions};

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

    pub fn of(exercise: &Exercise) -> Self {
        Self::new(&exercise.solution, exercise.assessment.routes.iter().map(Route::moves))
    }

    /// The most that a task with this solution may measure, to be simpler: it needs a smaller solution, or else a quarter
    /// fewer moves. `None` if it cannot be.
    pub fn bound_for(self, solution: &Program) -> Option<Self> {
        let own = Self::new(solution, std::iter::empty());
        let is_smaller = own < Self { all_moves: 0, most_moves: 0, ..self };
        let fits = own <= self && own.constructs <= LARGEST.constructs && own.blocks <= LARGEST.blocks;
        fits.then(|| Self {
            all_moves: if is_smaller { self.all_moves } else { self.all_moves * 3 / 4 },
            most_moves: self.most_moves.min(LARGEST.most_moves),
            ..own
        })
    }

    pub fn is_simpler(self, solution: &Program, above: Self) -> bool {
        above
            .bound_for(solution)
            .is_some_and(|bound| self.all_moves <= bound.all_moves && self.most_moves <= bound.most_moves)
    }
}

pub struct Original {
    pub task: Task,
    pub solution: Program,
    /// Where the solution is that of a job in the catalog.
    pub scene: Option<&'static Scene>,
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
        let scene = Catalog::in_use().recognise(task.domain, &solution).map(|job| job.scene);
        Ok(Self { scene, size, flaws: flaws(&task, &solution, &routes, None).into_iter().collect(), task, solution })
    }

    /// What its first grid looks like. A part of a ring or of an open corridor is a plain corridor.
    pub(super) fn terrain(&self) -> Terrain {
        let (board, facing) = (&self.task.grids[0].start.board, self.task.grids[0].start.avatar.facing);
        let stands = |board: &Board, wall: Cell| !board.is_free(wall.towards(Direction::South));
        match self.scene.map(|scene| scene.terrain) {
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

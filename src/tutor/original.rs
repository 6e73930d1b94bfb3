//! The task that a student is stuck on, and what "simpler" means.

use crate::blocks::route::Route;
use crate::blocks::{Bytecode, Outcome, Program, Task};
use crate::budget::Budget;
use crate::prove::{Proof, prove, solve};

/// About 0.2 s, and then 1 s if that finds nothing. The rest of the deadline is for the new task.
const SOLVING_WORK: [u64; 2] = [20_000_000, 100_000_000];

/// The measures of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    pub constructs: usize,
    pub depth: usize,
    pub blocks: usize,
    /// On the grid that takes the most, and on all grids together.
    pub most_moves: usize,
    pub all_moves: usize,
}

impl Difficulty {
    pub fn of(solution: &Program, routes: &[Route]) -> Self {
        Self {
            constructs: solution.constructs(),
            depth: solution.depth(),
            blocks: solution.blocks(),
            most_moves: routes.iter().map(Route::moves).max().unwrap_or(0),
            all_moves: routes.iter().map(Route::moves).sum(),
        }
    }

    /// The most moves on each of so many grids that are no more than these, however moves are counted.
    pub fn moves_on(self, grids: usize) -> usize {
        self.most_moves.min(self.all_moves / grids)
    }
}

pub struct Original {
    pub task: Task,
    pub solution: Program,
    pub difficulty: Difficulty,
}

impl Original {
    /// Gives `None` unless the solution solves the task. It need not keep to the task's limits.
    pub fn new(task: &Task, solution: &Program) -> Option<Self> {
        let routes = Route::on_each_grid(&Bytecode::compile(solution)?, task);
        let solves = routes.iter().all(|route| route.outcome == Outcome::Solved);
        solves.then(|| Self {
            difficulty: Difficulty::of(solution, &routes),
            task: task.clone(),
            solution: solution.clone(),
        })
    }

    /// Finds a solution. The error says whether it is certain that there is none.
    pub fn solved(task: Task, budget: &mut Budget) -> Result<Self, bool> {
        let mut searches = SOLVING_WORK.iter().map(|&work| budget.capped(work, |budget| solve(&task, budget)));
        let Some(solved) = searches.find(|solved| solved.program.is_some() || solved.exhaustive) else {
            return Err(false);
        };
        let mut original = solved.program.and_then(|solution| Self::new(&task, &solution)).ok_or(true)?;
        while let Some(plainer) = original.with_fewer_constructs(budget) {
            original = plainer;
        }
        // The smallest program may wander along the walls, and the student will not think of the task as that long.
        let shortest = original.task.grids.iter().filter_map(|grid| {
            Some(usize::from(grid.start.board.distances(grid.start.avatar.cell)[grid.goal()?.index()]))
        });
        if let Some(most_moves) = shortest.clone().max() {
            original.difficulty = Difficulty { most_moves, all_moves: shortest.sum(), ..original.difficulty };
        }
        Ok(original)
    }

    /// The smallest program may nest its way to a size that the task's limit does not ask for.
    fn with_fewer_constructs(&self, budget: &mut Budget) -> Option<Self> {
        let has_room = self.task.toolbox.max_blocks > Some(self.difficulty.blocks) && self.difficulty.constructs > 1;
        let proof =
            has_room.then(|| budget.capped(SOLVING_WORK[0], |budget| prove(&self.task, &self.solution, budget)));
        let Some(Proof::Refuted { rival, .. }) = proof else { return None };
        let is_plainer = (rival.constructs(), rival.depth()) < (self.difficulty.constructs, self.difficulty.depth);
        Self::new(&self.task, &rival).filter(|_| is_plainer)
    }
}

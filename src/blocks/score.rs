//! The NeurTaskSyn score.

use super::bytecode::Bytecode;
use super::flaws::changes_markers;
use super::grid::Grid;
use super::interpreter::{Observer, Outcome};
use super::program::Program;
use super::route::Route;
use super::shortcut::shortest_sequence;
use super::task::Setup;
use super::validity::{Invalid, redundancy};
use super::vocabulary::Action;
use super::worlds::Aim;
use crate::budget::{Budget, Stop};

#[derive(Clone, Debug)]
pub struct Assessment {
    /// 0 for an invalid task.
    pub score: f64,
    pub coverage: f64,
    pub quality: f64,
    /// The quality of the shortest plain solutions, for a Karel task whose markers do not change.
    pub shortcut_quality: Option<f64>,
    pub invalid: Option<Invalid>,
    /// The solution's run on each grid.
    pub routes: Vec<Route>,
}

impl Assessment {
    pub fn solves(&self) -> bool {
        self.invalid != Some(Invalid::Unsolved)
    }
}

/// Scores a task with its solution, of which `code` is the compiled form.
pub fn assess(task: &Setup, solution: &Program, code: &Bytecode, budget: &mut Budget) -> Result<Assessment, Stop> {
    let routes = Route::on_each_grid(code, task);
    let (solves, coverage, quality) = match &task.figure {
        // The paper measures routes, and a figure has none to find fault with.
        Some(figure) => {
            let drawing = code.draw(figure.start);
            (drawing.mismatch(figure).is_none(), drawing.coverage(), 1.0)
        }
        None => {
            let solves = routes.iter().all(|route| route.outcome == Outcome::Solved);
            (solves, coverage(&routes), mean_quality(task, &routes))
        }
    };
    let invalid = if !solves {
        Some(Invalid::Unsolved)
    } else if !task.toolbox.admits(solution) {
        Some(Invalid::OutsideToolbox)
    } else if coverage < 1.0 {
        Some(Invalid::DeadBlock)
    } else {
        redundancy(task, solution, budget)?
    };
    let mut shortcut_quality = None;
    if task.domain.rules().aim == Aim::End && !task.grids.iter().any(changes_markers) {
        let qualities = task.grids.iter().map(|grid| quality_of_shortcut(grid, budget));
        shortcut_quality = Some(qualities.sum::<Result<f64, Stop>>()? / task.grids.len() as f64);
    }
    let score = match (invalid, shortcut_quality) {
        (Some(_), _) => 0.0,
        (None, Some(shortcut_quality)) => (coverage + quality + shortcut_quality) / 3.0,
        (None, None) => (coverage + quality) / 2.0,
    };
    Ok(Assessment { score, coverage, quality, shortcut_quality, invalid, routes })
}

/// The share of the blocks that ran on some grid.
pub fn coverage(routes: &[Route]) -> f64 {
    let blocks = routes[0].ran.len();
    let ran = (0..blocks).filter(|&block| routes.iter().any(|route| route.ran[block])).count();
    if blocks == 0 { 1.0 } else { ran as f64 / blocks as f64 }
}

pub fn mean_quality(task: &Setup, routes: &[Route]) -> f64 {
    task.grids.iter().zip(routes).map(|(grid, route)| quality(grid, route)).sum::<f64>() / routes.len() as f64
}

fn quality(grid: &Grid, route: &Route) -> f64 {
    route.counters.quality(grid.start.board.longer_side())
}

fn quality_of_shortcut(grid: &Grid, budget: &mut Budget) -> Result<f64, Stop> {
    let sequence = shortest_sequence(std::slice::from_ref(grid), &Action::STEERING, usize::MAX / 2, budget)?;
    let Some(sequence) = sequence else { return Ok(0.0) };
    let mut world = grid.start.clone();
    let mut route = Route::starting_at(world.avatar.cell, 1);
    for action in sequence {
        if world.act(action).is_ok() {
            route.acted(0, action, &world);
        }
    }
    Ok(quality(grid, &route))
}

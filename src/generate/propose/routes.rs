//! Codes that walk from a fixed start to a fixed goal, or clear the cells that a layout has filled.
//!
//! A code with no test has one route, and hardly any that is drawn blind does that. So the prover's search lists them.

use itertools::Itertools;

use super::could_work;
use crate::blocks::route::Route;
use crate::blocks::worlds::Aim;
use crate::blocks::{Bytecode, Grid, Program, Setup, Target, Toolbox, World};
use crate::budget::Budget;
use crate::generate::schedule::MS;
use crate::generate::spec::Spec;
use crate::prove::each_solution;

/// The work of a first search, and of a second where that finds none.
const WORK: [u64; 2] = [5 * MS, 70 * MS];

/// The smallest whose routes keep clear of themselves. None unless the layout fixes the start and the aim, and the
/// sketch has no test.
pub fn codes_for_layout(spec: &Spec, budget: &mut Budget) -> Option<Vec<Program>> {
    let layout = spec.layout.as_ref().filter(|_| !spec.sketch.has_tests() && !spec.sketch.has_function())?;
    let start = World::new(layout.board.opened(), layout.avatar?);
    let must_clear = spec.aim != Aim::End && start.board.things() > 0;
    let grid = Grid { start, target: layout.goal.map(Target::Goal).or(must_clear.then_some(Target::Cleared))? };
    let task =
        Setup::new(spec.domain, vec![grid], Toolbox { max_blocks: Some(*spec.blocks.end()), ..spec.toolbox.clone() });
    let keeps_clear = |code: Bytecode| {
        // A ring ends where it began, and a maze has a wall between any two stretches.
        let (cells, gap) = (Route::of(&code, &task.grids[0]).cells, usize::from(spec.aim == Aim::Goal));
        let pairs = cells.iter().enumerate().skip(1 - gap).array_combinations();
        pairs.into_iter().all(|[(earlier, a), (later, b)]| later == earlier + 1 || a.distance(*b) > gap)
    };
    WORK.into_iter().find_map(|work| {
        let mut found = Vec::new();
        let mut keep = |code: &Program| {
            let fits = spec.admits(code) && could_work(code, spec, spec.unavoidable_flaws());
            if fits && Bytecode::compile(code).is_some_and(keeps_clear) {
                found.push(code.clone());
            }
        };
        budget.capped(work, |budget| each_solution(&task, Some(&spec.sketch.program), budget, &mut keep));
        Some(found).filter(|found| !found.is_empty())
    })
}

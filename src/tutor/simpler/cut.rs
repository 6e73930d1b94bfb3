//! Makes a proved task for an excerpt, from the smallest windows that need it.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::original::{Margin, Original, Size};
use super::windows::{Window, windows};
use crate::blocks::flaws::flaws;
use crate::blocks::program::COUNTS;
use crate::blocks::{Block, Bytecode, Flaw, GoalRule, Program, Setup, Toolbox};
use crate::budget::{Budget, Stop};
use crate::generate::{Exercise, Random};
use crate::prove::{Objective, Proof, prove_or_refute};

/// Sets of one, two and three grids are drawn from so many of the smallest windows.
const WINDOWS_BY_GRIDS: [usize; 3] = [256, 20, 10];
/// What a window costs, in actions, if its run starts with a turn.
const FACING_AWAY: usize = 3;
/// A pattern needs three rounds to be seen.
const FEWEST_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub excerpt: &'a Program,
    /// What the task must be simpler than.
    pub above: Size,
    pub margin: Margin,
    /// Whether a valid task will do, before it is proved.
    pub suits: &'a dyn Fn(&Exercise, &mut Budget) -> bool,
}

pub fn cut(
    original: &Original,
    order: &Order,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Exercise>, Stop> {
    let Order { excerpt, above, margin, suits } = *order;
    let Some(bound) = above.bound_for(excerpt, margin) else { return Ok(None) };
    let mut windows = windows(original, excerpt, bound.most_moves, budget)?;
    windows.shuffle(random);
    windows.sort_by_key(|window| (window.trace.steps.len(), window.grid.start.board.free_cells().count()));
    let toolbox = toolbox_for(&original.task.toolbox, excerpt);
    let has_loop = excerpt.has_loop();
    let mut own_flaws = flaws(&original.task, &original.solution, &original.routes, None);
    // Where all the work is inside a conditional, the loop alone just walks.
    own_flaws.extend((has_loop && margin == Margin::Any).then_some(Flaw::NoMarkers));
    let mut rivals: Vec<Bytecode> = Vec::new();
    for count in grid_counts(original, excerpt) {
        let sets = windows.iter().take(WINDOWS_BY_GRIDS[count - 1]).combinations(count);
        // An avatar that starts facing a wall is one more thing to think about.
        let cost = |window: &&Window| {
            window.trace.steps.len() + if window.trace.steps[0].action.is_turn() { FACING_AWAY } else { 0 }
        };
        let lacks_pattern = |set: &[&Window]| has_loop && !set.iter().any(|window| repeats_enough(window));
        let sets = sets.filter(|set| margin == Margin::Any || !lacks_pattern(set));
        for set in sets.sorted_by_cached_key(|set| (lacks_pattern(set), set.iter().map(cost).sum::<usize>())) {
            let size = Size::new(excerpt, set.iter().map(|window| window.trace.moves()));
            let are_alike = set.iter().array_combinations().any(|[a, b]| a.trace.actions().eq(b.trace.actions()));
            if are_alike || !size.is_simpler(excerpt, above, margin) {
                continue;
            }
            // The largest grid shows the idea best, so it comes first.
            let grids = set.iter().rev().map(|window| window.grid.clone()).collect();
            let setup = Setup::new(original.task.domain, grids, toolbox.clone());
            if rivals.iter().any(|rival| rival.solves(&setup, GoalRule::Touch)) {
                continue;
            }
            let Ok(exercise) = Exercise::examine(setup, excerpt, None, budget)? else { continue };
            if exercise.flaws.iter().any(|flaw| !own_flaws.contains(flaw)) || !suits(&exercise, budget) {
                continue;
            }
            match prove_or_refute(&exercise.task, excerpt, budget) {
                Proof::Proved => return Ok(Some(Exercise { proof: Proof::Proved, ..exercise })),
                Proof::Refuted { objective: Objective::Trace, .. } => {}
                Proof::Refuted { rival, .. } => rivals.extend(Bytecode::compile(&rival)),
                Proof::Partial { .. } => return Ok(None),
            }
        }
    }
    Ok(None)
}

/// The numbers of grids to try. A test that does not steer to a goal means more where a second grid answers it otherwise.
fn grid_counts(original: &Original, excerpt: &Program) -> impl Iterator<Item = usize> + use<> {
    let tests = excerpt.has_conditions();
    let counts: &[usize] = match (tests, excerpt.uses(Block::RepeatUntil)) {
        (false, _) => &[1],
        (true, 0) => &[2, 3, 1],
        (true, _) => &[1, 2],
    };
    let most = original.task.grids.len();
    counts.iter().copied().filter(move |&count| count <= most)
}

fn repeats_enough(window: &Window) -> bool {
    window.trace.steps.iter().counts_by(|step| step.block).into_values().any(|times| times >= FEWEST_ROUNDS)
}

/// The original's actions and conditions, and just the constructs that the excerpt needs.
fn toolbox_for(original: &Toolbox, excerpt: &Program) -> Toolbox {
    let is_offered = |block: &Block| block.as_action().is_some() || excerpt.uses(*block) > 0;
    let blocks = original.blocks.iter().copied().filter(is_offered);
    let mut toolbox = Toolbox::new(blocks, original.conditions.clone(), Some(excerpt.blocks()));
    let largest_count = excerpt.each_construct().filter_map(|construct| construct.head.count()).max();
    toolbox.max_repeat = largest_count.map(|largest| original.max_repeat.unwrap_or(*COUNTS.end()).max(largest));
    // A spare `While` can stand in for most conditionals.
    if excerpt.uses(Block::While) > 0 && excerpt.constructs() > excerpt.uses(Block::While) {
        toolbox.block_limits.insert(Block::While, excerpt.uses(Block::While));
    }
    toolbox
}

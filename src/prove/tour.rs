//! A quick solution with no claim to be small, for tasks too large to search.

use itertools::Itertools;

use super::transcript::function_name;
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::shortcut::shortest_sequence;
use crate::blocks::{
    Action, Block, Bytecode, Cell, GoalRule, Grid, Head, Name, Program, Setup, Statement, Target, World,
};
use crate::budget::Budget;

/// The most actions that are folded into the body of a `Repeat` or a function.
const LONGEST_BODY: usize = 12;
/// A function's first call is looked for among so many actions.
const LATEST_PART: usize = 16;
const MOST_RUNS: usize = 8;

/// Walks the first grid, always to the nearest cell that has work left. Gives the program if it solves every grid.
pub fn tour(task: &Setup, budget: &mut Budget) -> Option<Program> {
    let walk = walk(&task.grids[0], &task.toolbox.actions().collect::<Vec<_>>(), budget)?;
    let most_rounds = if task.toolbox.has(Block::Repeat) { task.toolbox.max_repeat.unwrap_or(u32::MAX) } else { 1 };
    let with_loops = Program(folded(&walk, most_rounds.max(1) as usize));
    let name = function_name(0, &task.toolbox.given);
    let may_overrun = task.grids[0].target == Target::Cleared;
    let parts = (2..=LONGEST_BODY).flat_map(|length| walk.windows(length).take(LATEST_PART));
    let with_functions =
        parts.filter(|_| task.toolbox.has(Block::Define)).map(|part| calling(name, part, &walk, may_overrun));
    let admitted = std::iter::once(with_loops).chain(with_functions).filter(|program| task.toolbox.admits(program));
    let solves = |program: &Program| Bytecode::compile(program).is_some_and(|code| code.solves(task, GoalRule::End));
    admitted.sorted_by_key(Program::blocks).take(MOST_RUNS).find(solves)
}

/// Writes the actions with a call wherever they go through the part. The last call may go on past their end.
fn calling(name: Name, part: &[Action], mut actions: &[Action], may_overrun: bool) -> Program {
    let body = part.iter().copied().map(Statement::Action).collect();
    let mut program = vec![Statement::construct(Head::Define(name), body, Vec::new())];
    while let [first, rest @ ..] = actions {
        let after_part = actions.strip_prefix(part).or((may_overrun && part.starts_with(actions)).then_some(&[]));
        program.push(after_part.map_or(Statement::Action(*first), |_| Statement::Call(name)));
        actions = after_part.unwrap_or(rest);
    }
    Program(program)
}

fn walk(grid: &Grid, actions: &[Action], budget: &mut Budget) -> Option<Vec<Action>> {
    let (mut world, mut walk) = (grid.start.clone(), Vec::new());
    let mut stops: Vec<_> = world.board.cells().filter(|&cell| grid.wanted_change(cell) != 0).collect();
    let motions: Vec<Action> = actions.iter().copied().filter(|action| !action.is_work()).collect();
    let mut way_to = |target, start: &World| {
        shortest_sequence(&[Grid { start: start.clone(), target }], &motions, MAX_STEPS.into(), budget).ok()?
    };
    // A cell that takes more than the bag holds has to wait.
    let remoteness = |stop: Cell, world: &World| {
        let must_wait = world.bag.is_some_and(|held| i64::from(held) < grid.wanted_change(stop).into());
        (must_wait, stop.distance(world.avatar.cell))
    };
    while let Some(nearest) = (0..stops.len()).min_by_key(|&index| remoteness(stops[index], &world)) {
        let stop = stops.swap_remove(nearest);
        let change = grid.wanted_change(stop);
        let mut leg = way_to(Target::Goal(stop), &world)?;
        let needed = (world.board.pile(stop).kind, change.signum());
        let action =
            *actions.iter().find(|action| action.work().is_some_and(|work| (work.kind, work.change) == needed))?;
        leg.extend(std::iter::repeat_n(action, change.unsigned_abs().into()));
        leg.iter().try_for_each(|&action| world.act(action)).ok()?;
        walk.extend(leg);
        if walk.len() > MAX_STEPS.into() {
            return None;
        }
    }
    walk.extend(way_to(grid.target.clone(), &world)?);
    Some(walk)
}

/// Writes the actions with a `Repeat` wherever one saves blocks.
fn folded(mut actions: &[Action], most_rounds: usize) -> Vec<Statement> {
    let mut body = Vec::new();
    while let Some(&first) = actions.first() {
        let repeats = (1..=LONGEST_BODY.min(actions.len())).map(|length| {
            let rounds = actions.chunks(length).take(most_rounds);
            (length, rounds.take_while(|round| *round == &actions[..length]).count())
        });
        let saving = |&(length, count): &(usize, usize)| (length * (count - 1)).saturating_sub(1);
        if let Some((length, count)) = repeats.rev().max_by_key(saving).filter(|repeat| saving(repeat) > 0) {
            body.push(Statement::construct(
                Head::Repeat(Some(count as u32)),
                folded(&actions[..length], most_rounds),
                Vec::new(),
            ));
            actions = &actions[length * count..];
        } else {
            body.push(Statement::Action(first));
            actions = &actions[1..];
        }
    }
    body
}

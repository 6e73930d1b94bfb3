//! Whether a program passes, and how natural a way it is to pass.

use crate::blocks::bytecode::Test;
use crate::blocks::route::Route;
use crate::blocks::{Action, Bytecode, GoalRule, Observer, Program, Task, World};

/// Whether the program solves the task within its limits.
pub fn passes(task: &Task, program: &Program) -> bool {
    solves(task, program) && task.toolbox.admits(program)
}

pub fn solves(task: &Task, program: &Program) -> bool {
    Bytecode::compile(program).is_some_and(|code| code.solves(task, GoalRule::End))
}

/// Whether it solves the task on some platform: many end a maze at the moment that the avatar touches the goal.
pub fn reaches_the_goal(task: &Task, program: &Program) -> bool {
    Bytecode::compile(program).is_some_and(|code| code.solves(task, GoalRule::Touch))
}

/// How far a program that passes is from one that a teacher would suggest. The first field matters most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Oddness {
    pub idle_blocks: usize,
    /// It turns back and forth, or retraces its steps in a maze.
    pub stumbles: bool,
    pub has_empty_body: bool,
    /// It finds a path on one side, and then goes another way.
    pub ignores_test: bool,
    pub moves: usize,
    pub actions_run: u64,
    blocks: usize,
    /// Whether its constructs are others than those of the program that it is made from.
    changes_structure: bool,
    /// Whether its actions stand in another order than they do there.
    reorders: bool,
    steps_run: u64,
}

impl Oddness {
    pub fn of(task: &Task, program: &Program, made_from: Option<&Program>) -> Self {
        let code = Bytecode::compile(program).expect("it passes");
        let (routes, mut tally) = (Route::on_each_grid(&code, task), Tally::default());
        task.grids.iter().for_each(|grid| _ = code.run(grid, GoalRule::End, &mut tally));
        let drawing = task.figure.as_ref().map(|figure| code.draw(figure.start));
        tally.actions += drawing.as_ref().map_or(0, |drawing| drawing.movements.len() as u64);
        let is_drawn = |block: usize| drawing.as_ref().is_some_and(|drawing| drawing.starts[block] > 0);
        let is_idle = |&block: &usize| !is_drawn(block) && routes.iter().all(|route| !route.ran[block]);
        Self {
            idle_blocks: (0..code.blocks()).filter(is_idle).count(),
            stumbles: routes.iter().zip(&task.grids).any(|(route, grid)| {
                route.worst_turning.is_wasteful(task.toolbox.has_one_turn()) || route.crosses && grid.goal().is_some()
            }),
            has_empty_body: program.bodies().any(Vec::is_empty),
            ignores_test: routes.iter().any(|route| route.ignores_test),
            moves: routes.iter().map(Route::moves).chain(drawing.as_ref().map(|own| own.strokes().count())).sum(),
            actions_run: tally.actions,
            blocks: code.blocks(),
            changes_structure: made_from.is_some_and(|source| source.structure() != program.structure()),
            reorders: made_from.is_some_and(|source| !source.actions().eq(program.actions())),
            steps_run: tally.steps,
        }
    }
}

/// Counts what a run does.
#[derive(Default)]
struct Tally {
    actions: u64,
    /// Actions, tests, rounds and calls.
    steps: u64,
}

impl Observer for Tally {
    fn acted(&mut self, _: usize, _: Action, _: &World) {
        self.actions += 1;
        self.steps += 1;
    }

    fn branched(&mut self, _: usize, _: Test, _: bool, _: &World) {
        self.steps += 1;
    }

    fn called(&mut self, _: usize, _: usize) {
        self.steps += 1;
    }
}

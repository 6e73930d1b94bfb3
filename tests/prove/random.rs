//! Random toolboxes, programs and tasks, and the plain enumeration of programs.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::blocks::program::COUNTS;
use tasksmith::blocks::validity::{Invalid, is_wasteful, redundancy};
use tasksmith::blocks::{
    Action, Block, Board, Bytecode, Cell, Direction, Domain, GoalRule, Grid, Head, Observer, Outcome, Pose, Program,
    Statement, Target, Task, Toolbox, World,
};
use tasksmith::budget::Budget;

pub struct Dice {
    pub rng: Xoshiro256PlusPlus,
    pub domain: Domain,
    pub toolbox: Toolbox,
}

impl Dice {
    /// Draws a domain and a toolbox, which often lacks a turn, a construct or most conditions.
    pub fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let domain = Domain::ALL[seed as usize % 2];
        let chance = |block| {
            if let Block::Action(action) = block { [1.0, 0.8][action.min(Action::TurnLeft).old_index()] } else { 0.6 }
        };
        let blocks: Vec<Block> = domain.default_blocks().filter(|&block| rng.random_bool(chance(block))).collect();
        let count = rng.random_range(1..=4);
        let conditions = tasksmith::blocks::Condition::ALL[..if domain == Domain::Maze { 6 } else { 8 }]
            .sample(&mut rng, count)
            .copied();
        Self { toolbox: Toolbox::new(blocks, conditions, None), rng, domain }
    }

    fn heads(&self, block: Block) -> Vec<Head> {
        match Head::open(block) {
            None => Vec::new(),
            Some(Head::Repeat(_)) => COUNTS.map(|count| Head::Repeat(Some(count))).collect(),
            Some(Head::RepeatUntil) => vec![Head::RepeatUntil],
            Some(head) => self.toolbox.conditions.iter().map(|&condition| head.with_condition(condition)).collect(),
        }
    }

    /// Every program that a rival may be, by size, for as many sizes as stay within about `most` programs.
    pub fn all_programs(&self, most: usize) -> Vec<Vec<Program>> {
        // Both are by size, and hold no `RepeatUntil`.
        let (mut bodies, mut statements): (Vec<Vec<Vec<Statement>>>, Vec<Vec<Statement>>) =
            (vec![vec![vec![]]], vec![vec![]]);
        let mut programs = vec![vec![Program::default()]];
        for size in 1..=7 {
            let mut new: Vec<Statement> = self.toolbox.actions().filter(|_| size == 1).map(Statement::Action).collect();
            for head in self.toolbox.blocks.iter().flat_map(|&block| self.heads(block)) {
                let first_sizes = match head {
                    Head::RepeatUntil => 0..0,
                    Head::IfElse(_) => 0..size,
                    _ => (size - 1).max(1)..size,
                };
                for first in first_sizes {
                    for (body, otherwise) in pairs(&bodies[first], &bodies[size - 1 - first]) {
                        new.push(Statement::construct(head, body.clone(), otherwise.clone()));
                    }
                }
            }
            statements.push(new);
            let joined = |start: &Vec<Statement>, last: Statement| [&start[..], &[last]].concat();
            let splits = (1..=size).flat_map(|last| pairs(&bodies[size - last], &statements[last]));
            let new: Vec<_> = splits.take(most).map(|(start, last)| joined(start, last.clone())).collect();
            if new.len() == most {
                break;
            }
            let inner_sizes = (1..size).filter(|_| self.toolbox.has(Block::RepeatUntil));
            let until = inner_sizes.flat_map(|inner| pairs(&bodies[size - 1 - inner], &bodies[inner]));
            let until =
                until.map(|(start, body)| joined(start, Statement::construct(Head::RepeatUntil, body.clone(), vec![])));
            programs.push(new.iter().cloned().chain(until).map(Program).collect());
            bodies.push(new);
        }
        programs
    }

    /// A program that a rival may be, with a task that it solves and that needs all of its blocks.
    pub fn exercise(&mut self, size: usize, rule: GoalRule, max_blocks: usize) -> Option<(Program, Task)> {
        let constructs = self.rng.random_range(1..=3);
        let toolbox = self.toolbox.clone();
        let mut drawn = (0..200).map(|_| Program(self.body(size, true)));
        let program = drawn.find(|program| program.constructs() == constructs && !is_wasteful(program, &toolbox))?;
        let task = self.task(&program, rule, max_blocks)?;
        let has_spare = redundancy(&task, &program, &mut Budget::unlimited()) == Ok(Some(Invalid::RemovableBlock));
        (!has_spare).then_some((program, task))
    }

    fn body(&mut self, mut size: usize, top_level: bool) -> Vec<Statement> {
        let mut body = Vec::new();
        while size > 0 {
            let block = *self.toolbox.blocks.choose(&mut self.rng).unwrap();
            size -= 1;
            let inner = match block {
                Block::Action(action) => {
                    body.push(Statement::Action(action));
                    continue;
                }
                _ if size == 0 || (block == Block::RepeatUntil && !top_level) => {
                    body.push(Statement::Action(Action::Move));
                    continue;
                }
                Block::RepeatUntil => size,
                _ => self.rng.random_range(1..=size),
            };
            size -= inner;
            let first = if block == Block::IfElse { self.rng.random_range(0..=inner) } else { inner };
            let head = *self.heads(block).choose(&mut self.rng).unwrap();
            body.push(Statement::construct(head, self.body(first, false), self.body(inner - first, false)));
        }
        body
    }

    /// A task that the program solves. Each grid is the busiest of several tries, so that loops get to matter.
    fn task(&mut self, program: &Program, rule: GoalRule, max_blocks: usize) -> Option<Task> {
        let code = Bytecode::compile(program)?;
        let count = *[1, 1, 1, 2, 2, 3, 4].choose(&mut self.rng)?;
        let mut grid = || (0..12).filter_map(|_| self.grid(&code, rule)).max_by_key(|(_, moved)| *moved);
        let grids = (0..count).map(|_| grid().map(|(grid, _)| grid)).collect::<Option<_>>()?;
        Task::new(self.domain, grids, Toolbox { max_blocks: Some(max_blocks), ..self.toolbox.clone() }).ok()
    }

    /// A grid that the code solves, and how much it differs from its target.
    fn grid(&mut self, code: &Bytecode, rule: GoalRule) -> Option<(Grid, usize)> {
        let mut board = Board::walled(self.rng.random_range(1..=7), self.rng.random_range(2..=7));
        let openness = self.rng.random_range(0.6..1.0);
        let piles: &[u8] = if self.domain == Domain::Karel { &[0, 0, 0, 0, 1, 1, 1, 2, 3, 98, 99] } else { &[0] };
        for cell in board.cells() {
            if self.rng.random_bool(openness) {
                board.set_markers(cell, *piles.choose(&mut self.rng)?);
            }
        }
        let free: Vec<Cell> = board.cells().filter(|&cell| board.is_free(cell)).collect();
        let avatar = Pose { cell: *free.choose(&mut self.rng)?, facing: *Direction::ALL.choose(&mut self.rng)? };
        let mut grid =
            Grid { start: World { bag: None, board, avatar }, target: Target::Goal(*free.choose(&mut self.rng)?) };
        let mut last =
            LastWorld(grid.start.clone(), if self.domain == Domain::Maze { self.rng.random_range(5..60) } else { 500 });
        code.run(&grid, GoalRule::End, &mut last);
        grid.target = match self.domain {
            Domain::Maze => Target::Goal(last.0.avatar.cell),
            _ => Target::End(last.0.clone(), tasksmith::blocks::MustMatch::ALL),
        };
        let grid = Grid::new(grid.start, grid.target).ok()?;
        let changed = free.iter().filter(|&&cell| grid.wanted_change(cell) != 0).count();
        let moved = avatar.cell.distance(grid.goal().unwrap_or(last.0.avatar.cell));
        (code.run(&grid, rule, &mut ()) == Outcome::Solved).then_some((grid, changed + moved))
    }
}

fn pairs<'a, A, B>(firsts: &'a [A], seconds: &'a [B]) -> impl Iterator<Item = (&'a A, &'a B)> {
    firsts.iter().flat_map(move |first| seconds.iter().map(move |second| (first, second)))
}

/// The world after the last action, or after the given number of them.
struct LastWorld(World, usize);

impl Observer for LastWorld {
    fn acted(&mut self, _: usize, _: Action, world: &World) {
        if self.1 > 0 {
            *self = Self(world.clone(), self.1 - 1);
        }
    }
}

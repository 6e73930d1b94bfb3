//! Random toolboxes, programs and tasks, in every world.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::blocks::validity::working_reduction;
use tasksmith::blocks::worlds::Aim;
use tasksmith::blocks::{
    Action, Block, Board, Bytecode, Cell, Construct, Direction, Domain, Given, GoalRule, Grid, Head, MustMatch, Name,
    Observer, Outcome, Pile, Pose, Program, Statement, Target, Task, Toolbox, World,
};
use tasksmith::budget::Budget;

pub fn function_name(number: usize) -> Name {
    Name::new(["f", "g"][number]).unwrap()
}

pub struct Dice {
    pub rng: Xoshiro256PlusPlus,
    pub domain: Domain,
    pub toolbox: Toolbox,
    /// Whether bodies may hold constructs.
    pub nests: bool,
    must_match: MustMatch,
    has_bag: bool,
    has_goal: bool,
}

impl Dice {
    /// Draws a world and a toolbox, which often lacks a turn, a construct or most conditions.
    pub fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let domains: Vec<Domain> =
            Domain::ALL.into_iter().chain([Domain::Karel, Domain::Karel, Domain::Maze]).collect();
        let domain = domains[seed as usize % domains.len()];
        let is_odd = rng.random_bool(0.25);
        let chance = |block| match block {
            Block::Action(Action::Move) => 0.97,
            Block::Action(Action::TurnLeft | Action::TurnRight) => 0.7,
            Block::Action(Action::Work(_)) => 0.8,
            Block::Action(_) => 0.25 * f64::from(u8::from(is_odd)),
            Block::Define => 0.2,
            _ => 0.55,
        };
        let blocks: Vec<Block> = domain.known_blocks().filter(|&block| rng.random_bool(chance(block))).collect();
        let (count, has_odd_conditions) = (rng.random_range(1..=4), rng.random_bool(0.3));
        let conditions = match has_odd_conditions {
            true => domain.known_conditions().sample(&mut rng, count),
            false => domain.default_conditions().sample(&mut rng, count),
        };
        let mut toolbox = Toolbox::new(blocks, conditions, None);
        toolbox.max_repeat =
            *[None, None, Some(1), Some(2), Some(3), Some(4), Some(4), Some(10)].choose(&mut rng).unwrap();
        toolbox.empty_bodies = rng.random_bool(0.5);
        for block in [Block::While, Block::If, Block::IfElse] {
            if rng.random_bool(0.2) {
                let taken = toolbox.conditions.iter().copied().filter(|_| rng.random_bool(0.6)).collect();
                toolbox.block_conditions.insert(block, taken);
            }
        }
        let rules = domain.rules();
        let mut graded = || rng.random_bool(0.85);
        let must_match = MustMatch { markers: graded(), position: graded(), facing: graded() };
        let has_goal = rules.aim == Aim::Goal || (rules.has_goals() && rng.random_bool(0.3));
        Self {
            has_bag: rules.has_bag && rng.random_bool(0.25),
            rng,
            domain,
            toolbox,
            nests: true,
            must_match,
            has_goal,
        }
    }

    /// Adds one or two given functions, made of any blocks of the world. The second may call the first.
    pub fn give_functions(&mut self) {
        let (own, mut given) = (self.toolbox.clone(), Vec::new());
        for name in ["one", "two"].into_iter().take(self.rng.random_range(1..=2)) {
            let other = Self::new(self.rng.random()).toolbox;
            let is_kept =
                |block: &Block| own.has(*block) || other.has(*block) || block.as_action().is_some_and(Action::is_work);
            let blocks = self.domain.known_blocks().filter(is_kept);
            self.toolbox =
                Toolbox { given: given.clone(), ..Toolbox::new(blocks, self.domain.known_conditions(), None) };
            let size = self.rng.random_range(2..=6);
            let body = self.body(size, 0, true);
            given.extend(body.and_then(|body| Given::new(Name::new(name).unwrap(), body).ok()));
        }
        self.toolbox = Toolbox { given, ..own };
    }

    /// A program of this size, with a task for it.
    pub fn exercise(&mut self, size: usize, rule: GoalRule, max_blocks: usize) -> Option<(Program, Task)> {
        let constructs = self.rng.random_range(1..=size.div_ceil(2).min(4));
        let program = (0..200).find_map(|_| {
            self.program(size).filter(|program| program.constructs() == constructs && self.toolbox.admits(program))
        })?;
        self.task_for(&program, rule, max_blocks).map(|task| (program, task))
    }

    /// A task that the program solves, and that needs all of its blocks. Some of the task's blocks are limited to about
    /// the program's uses of them.
    pub fn task_for(&mut self, program: &Program, rule: GoalRule, max_blocks: usize) -> Option<Task> {
        let code = Bytecode::compile(program)?;
        let count = *[1, 1, 1, 2, 2, 3, 5].choose(&mut self.rng)?;
        let mut grid = || (0..12).filter_map(|_| self.grid(&code, rule)).max_by_key(|(_, moved)| *moved);
        let grids = (0..count).map(|_| grid().map(|(grid, _)| grid)).collect::<Option<_>>()?;
        let task = Task::new(self.domain, grids, self.toolbox_for(program, max_blocks)).ok()?;
        let has_spare = working_reduction(&task, program, &mut Budget::unlimited()).unwrap().is_some();
        (!has_spare && task.toolbox.admits(program)).then_some(task)
    }

    /// Leaves a few blocks and conditions, with `IfElse` and a loop among them, and forbids empty bodies.
    pub fn narrow_to_if_else(&mut self) {
        let loops = self.domain.default_blocks().filter(|block| block.is_loop());
        let musts = [Block::Action(Action::Move), Block::IfElse, loops.choose(&mut self.rng).unwrap()];
        let others = self.toolbox.blocks.iter().copied().filter(|block| !musts.contains(block));
        let count = self.rng.random_range(1..=4);
        let blocks = others.sample(&mut self.rng, count);
        let conditions = self.toolbox.conditions.iter().copied().sample(&mut self.rng, 2);
        self.toolbox = Toolbox::new(musts.into_iter().chain(blocks), conditions, None);
        (self.toolbox.max_repeat, self.toolbox.empty_bodies) = (Some(self.rng.random_range(1..=4)), false);
    }

    /// A program that would do as well with an empty branch, and a task that forbids one.
    pub fn padded_exercise(&mut self, size: usize) -> Option<(Program, Task)> {
        self.toolbox.empty_bodies = true;
        let hollow = (0..50).filter_map(|_| self.program(size)).find(|program| program.bodies().any(Vec::is_empty));
        let exercise = hollow.and_then(|hollow| Some((self.task_for(&hollow, GoalRule::End, size)?, hollow)));
        self.toolbox.empty_bodies = false;
        let (task, hollow) = exercise?;
        let padded = (0..100).find_map(|_| {
            let mut padded = hollow.clone();
            self.pad(&mut padded.0, hollow.definitions().count())?;
            let is_admitted = self.toolbox.admits(&padded);
            (is_admitted && Bytecode::compile(&padded)?.solves(&task, GoalRule::End)).then_some(padded)
        })?;
        let toolbox = self.toolbox_for(&padded, padded.blocks());
        Some((padded, task.changed(|setup| setup.toolbox = toolbox).ok()?))
    }

    /// Puts random code in each empty body.
    fn pad(&mut self, body: &mut Vec<Statement>, functions: usize) -> Option<()> {
        if body.is_empty() {
            let size = self.rng.random_range(2..=4);
            *body = self.body(size, functions, true)?;
            if let [Statement::Construct(Construct { head: Head::Repeat(count), .. })] = &mut body[..] {
                *count = count.filter(|_| self.rng.random_bool(0.3)).or(Some(0));
            }
            return Some(());
        }
        body.iter_mut().try_for_each(|statement| match statement {
            Statement::Construct(construct) => construct.bodies_mut().try_for_each(|inner| self.pad(inner, functions)),
            _ => Some(()),
        })
    }

    fn toolbox_for(&mut self, program: &Program, max_blocks: usize) -> Toolbox {
        let mut toolbox = Toolbox { max_blocks: Some(max_blocks), ..self.toolbox.clone() };
        let strictness = *[0.0, 0.0, 0.3, 0.9].choose(&mut self.rng).unwrap();
        for &block in &toolbox.blocks {
            if self.rng.random_bool(strictness) {
                toolbox.block_limits.insert(block, program.uses(block) + usize::from(self.rng.random_bool(0.2)));
            }
        }
        toolbox
    }

    fn program(&mut self, mut size: usize) -> Option<Program> {
        let (mut definitions, mut functions) = (Vec::new(), 0);
        while self.toolbox.has(Block::Define) && size >= 4 && functions < 2 && self.rng.random_bool(0.6) {
            let inner = self.rng.random_range(1..=size - 3);
            definitions.push(Statement::construct(
                Head::Define(function_name(functions)),
                self.body(inner, functions, self.nests)?,
                vec![],
            ));
            (size, functions) = (size - inner - 1, functions + 1);
        }
        let mut program = self.body(size, functions, true)?;
        for definition in definitions {
            program.insert(self.rng.random_range(0..=program.len()), definition);
        }
        Some(Program(program))
    }

    fn body(&mut self, mut size: usize, functions: usize, has_constructs: bool) -> Option<Vec<Statement>> {
        let mut body = Vec::new();
        while size > 0 {
            size -= 1;
            if functions > 0 && self.rng.random_bool(0.5) {
                body.push(Statement::Call(function_name(self.rng.random_range(0..functions))));
                continue;
            }
            if !self.toolbox.given.is_empty() && self.rng.random_bool(0.3) {
                body.push(Statement::Given(self.toolbox.given.choose(&mut self.rng)?.clone()));
                continue;
            }
            let fits = |block: &&Block| {
                **block != Block::Define && ((has_constructs && size > 0) || block.as_action().is_some())
            };
            let block = *self.toolbox.blocks.iter().filter(fits).choose(&mut self.rng)?;
            let head = match Head::open(block) {
                None => {
                    body.push(Statement::Action(block.as_action()?));
                    continue;
                }
                Some(Head::Repeat(_)) => {
                    let most = if self.rng.random_bool(0.3) { 30 } else { 5 };
                    Head::Repeat(Some(self.rng.random_range(2..=self.toolbox.max_repeat.unwrap_or(most).max(2))))
                }
                Some(head) => {
                    let taken = self.toolbox.conditions.iter().filter(|&&test| self.toolbox.takes(block, test));
                    head.with_condition(*taken.choose(&mut self.rng)?)
                }
            };
            let inner = self.rng.random_range(1..=size);
            size -= inner;
            let first = if block == Block::IfElse { self.rng.random_range(0..=inner) } else { inner };
            body.push(Statement::construct(
                head,
                self.body(first, functions, self.nests)?,
                self.body(inner - first, functions, self.nests)?,
            ));
        }
        Some(body)
    }

    fn world(&mut self) -> Option<World> {
        let mut board = Board::walled(self.rng.random_range(1..=7), self.rng.random_range(2..=7));
        let (openness, fencing) = (self.rng.random_range(0.6..1.0), *[0.0, 0.0, 0.15].choose(&mut self.rng)?);
        let rules = self.domain.rules();
        let amounts: &[i16] = match rules.aim {
            Aim::Goal => &[0],
            Aim::End => &[0, 0, 0, 0, 1, 1, 1, 2, 3, 98, 99],
            Aim::Clearing => &[0, 1, 1, 1, 2, 2, 3, 6],
            Aim::GoalOrClearing => &[0, 0, 0, 1, 1, 2, -1, -1, -3],
        };
        for cell in board.cells() {
            if self.rng.random_bool(openness) {
                let kind = self.rng.random_range(rules.kinds.len().min(1)..=rules.kinds.len()) as u8;
                board.set_pile(cell, Pile { kind, amount: *amounts.choose(&mut self.rng)? });
            }
            if self.rng.random_bool(fencing) {
                board.add_thin_wall(cell, *Direction::ALL.choose(&mut self.rng)?);
            }
        }
        let cell = board.free_cells().choose(&mut self.rng)?;
        let bag = self.has_bag.then(|| self.rng.random_range(0..4));
        Some(World { board, avatar: Pose { cell, facing: *Direction::ALL.choose(&mut self.rng)? }, bag })
    }

    /// A grid that the code solves, and how much it differs from its target.
    fn grid(&mut self, code: &Bytecode, rule: GoalRule) -> Option<(Grid, usize)> {
        let mut start = self.world()?;
        let free: Vec<Cell> = start.board.free_cells().collect();
        let mut target = Target::Goal(*free.choose(&mut self.rng)?);
        let actions = if self.has_goal || rule == GoalRule::EachMove { self.rng.random_range(5..60) } else { 500 };
        let end_from = |start: &World, target: &Target| {
            let mut last = LastWorld(start.clone(), actions);
            code.run(&Grid { start: start.clone(), target: target.clone() }, GoalRule::End, &mut last);
            last.0
        };
        let mut end = end_from(&start, &target);
        if self.has_goal {
            target = Target::Goal(end.avatar.cell);
        } else if self.domain.rules().aim == Aim::End {
            target = Target::End(end.clone(), self.must_match);
        } else {
            // Takes away what the program leaves, which may change its course.
            target = Target::Cleared;
            for _ in 0..3 {
                for &cell in &free {
                    let pile = start.board.pile(cell);
                    let amount = (pile.amount - end.board.amount(cell)).clamp(-99, 99);
                    start.board.set_pile(cell, Pile { amount, ..pile });
                }
                end = end_from(&start, &target);
            }
        }
        let grid = Grid::new(start, target).ok()?;
        let changed = free.iter().filter(|&&cell| grid.wanted_change(cell) != 0).count();
        let moved = grid.wanted_cell().map_or(0, |cell| cell.distance(grid.start.avatar.cell));
        (code.run(&grid, rule, &mut ()) == Outcome::Solved).then_some((grid, changed + moved))
    }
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

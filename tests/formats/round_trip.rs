//! Export then import gives the task and the program back, for random ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use tasksmith::blocks::program::MAX_BLOCKS;
use tasksmith::blocks::{
    Action, Block, Board, Cell, Direction, Domain, Grid, Head, Pose, Program, Statement, Target, Task, Toolbox, World,
};
use tasksmith::formats::{self, Format};

const CASES: u64 = 300;

fn random_world(rng: &mut Rng, mut board: Board, domain: Domain) -> World {
    let free = Vec::from_iter(board.cells().filter(|&cell| board.is_free(cell)));
    for &cell in free.iter().filter(|_| domain == Domain::Karel) {
        board.set_markers(cell, *[0, 0, 0, 1, 12, 99].choose(rng).unwrap());
    }
    World {
        bag: None,
        board,
        avatar: Pose { cell: *free.choose(rng).unwrap(), facing: *Direction::ALL.choose(rng).unwrap() },
    }
}

fn random_grid(rng: &mut Rng, domain: Domain) -> Grid {
    loop {
        let longest = *[3, 8, 32].choose(rng).unwrap();
        let mut board = Board::walled(rng.random_range(1..=longest), rng.random_range(1..=longest));
        let openness = rng.random_range(0.2..1.0);
        let free = Vec::from_iter(board.cells().filter(|_| rng.random_bool(openness)));
        let Some(&goal) = free.choose(rng) else { continue };
        free.iter().for_each(|&cell| board.set_free(cell));
        let target = match domain {
            Domain::Maze => Target::Goal(goal),
            _ => Target::End(random_world(rng, board.clone(), domain), tasksmith::blocks::MustMatch::ALL),
        };
        if let Ok(grid) = Grid::new(random_world(rng, board, domain), target) {
            return grid;
        }
    }
}

fn random_body(rng: &mut Rng, toolbox: &Toolbox, nesting: usize) -> Vec<Statement> {
    let mut body = Vec::new();
    for _ in 0..rng.random_range(usize::from(nesting == 0)..4) {
        let block = if nesting < 3 { *toolbox.blocks.choose(rng).unwrap() } else { Block::Action(Action::Move) };
        let head = match (block, Head::open(block)) {
            (Block::Action(action), _) => {
                body.push(Statement::Action(action));
                continue;
            }
            (Block::Repeat, _) => Head::Repeat(Some(rng.random_range(0..15))),
            (_, head) => head.unwrap().with_condition(*toolbox.conditions.choose(rng).unwrap()),
        };
        let otherwise = if block == Block::IfElse { random_body(rng, toolbox, nesting + 1) } else { Vec::new() };
        body.push(Statement::construct(head, random_body(rng, toolbox, nesting + 1), otherwise));
        if block == Block::RepeatUntil {
            break;
        }
    }
    body
}

/// A task within what the format holds.
fn random_task(rng: &mut Rng, format: Format, domain: Domain) -> Task {
    let is_blockly = matches!(format, Format::BlocklyGames | Format::CodeOrg);
    let grids = (0..rng.random_range(1..=if is_blockly { 1 } else { 4 })).map(|_| random_grid(rng, domain)).collect();
    let blocks = Vec::from_iter(domain.default_blocks().filter(|&block| match block {
        Block::Action(action) if is_blockly || action == Action::Move => true,
        Block::Repeat if format == Format::BlocklyGames => false,
        _ => rng.random_bool(0.7),
    }));
    let conditions = match is_blockly {
        true => Vec::from_iter(domain.default_conditions()),
        false => Vec::from_iter(
            domain
                .known_conditions()
                .take(if domain == Domain::Maze { 6 } else { 8 })
                .filter(|c| c.index() == 0 || rng.random_bool(0.6)),
        ),
    };
    let limit = rng.random_bool(0.7).then(|| rng.random_range(1..30));
    Task::new(domain, grids, Toolbox::new(blocks, conditions, limit)).unwrap()
}

/// The same maze, turned anticlockwise until the avatar faces east: the other way round from the exporter.
pub fn facing_east(grid: &Grid) -> Grid {
    let World { board, avatar, .. } = &grid.start;
    if avatar.facing == Direction::East {
        return grid.clone();
    }
    let turn = |cell: Cell| Cell::new(board.cols() - 1 - cell.col(), cell.row());
    let mut turned = Board::walled(board.cols(), board.rows());
    board.cells().filter(|&cell| board.is_free(cell)).for_each(|cell| turned.set_free(turn(cell)));
    let start =
        World { bag: None, board: turned, avatar: Pose { cell: turn(avatar.cell), facing: avatar.facing.left() } };
    facing_east(&Grid::new(start, Target::Goal(turn(grid.goal().unwrap()))).unwrap())
}

pub fn assert_round_trip(format: Format, task: &Task, code: Option<&Program>) {
    let files = formats::export(format, task, code).unwrap().files;
    let import = formats::import(format, &files).unwrap_or_else(|error| panic!("{error} in {files:?}"));
    let mut expected = task.clone().into_setup();
    if format == Format::BlocklyGames {
        expected.grids = task.grids.iter().map(facing_east).collect();
    }
    assert!(import.task == expected.check().ok(), "the task changed in {files:?}");
    assert_eq!(import.code.as_ref(), code);
    if let Some((spec, code)) = import.spec.zip(code) {
        assert_eq!(
            (spec.domain, spec.sketch.structure(), spec.max_blocks),
            (task.domain, code.structure(), code.blocks())
        );
    }
}

const PAIRS: [(Format, Domain); 5] = [
    (Format::BlocklyGames, Domain::Maze),
    (Format::CodeOrg, Domain::Maze),
    (Format::StanfordKarel, Domain::Karel),
    (Format::Research, Domain::Maze),
    (Format::Research, Domain::Karel),
];

#[test]
fn random_tasks_come_back() {
    for (format, domain) in PAIRS {
        for seed in 0..CASES {
            let rng = &mut Rng::seed_from_u64(seed);
            let task = random_task(rng, format, domain);
            let code = rng.random_bool(0.8).then(|| Program(random_body(rng, &task.toolbox, 0)));
            assert_round_trip(format, &task, code.as_ref());
        }
    }
}

#[test]
fn the_longest_program_comes_back() {
    for (format, domain) in PAIRS {
        let code = Program(vec![Statement::Action(Action::TurnRight); MAX_BLOCKS]);
        assert_round_trip(format, &random_task(&mut Rng::seed_from_u64(0), format, domain), Some(&code));
    }
}

#[test]
fn damaged_files_never_panic() {
    for (format, domain) in PAIRS {
        let mut refusals = 0;
        for seed in 0..CASES {
            let rng = &mut Rng::seed_from_u64(seed);
            let task = random_task(rng, format, domain);
            let code = Program(random_body(rng, &task.toolbox, 0));
            let mut files = formats::export(format, &task, Some(&code)).unwrap().files;
            let index = rng.random_range(0..files.len());
            let text = &mut files[index].content;
            let start = rng.random_range(0..text.len());
            let end = text.len().min(start + rng.random_range(0..8));
            text.replace_range(start..end, ["", "é", "99", "\n", ":", "\"", "-1"].choose(rng).unwrap());
            refusals += u64::from(formats::import(format, &files).is_err());
        }
        assert!(refusals > CASES / 4, "{format:?} refused only {refusals}");
    }
}

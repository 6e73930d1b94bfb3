//! Export then import gives the task and the program back, for random ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::program::MAX_BLOCKS;
use tasksmith::blocks::{Action, Board, Cell, Direction, Domain, Grid, Pose, Program, Statement, Target, Task, World};
use tasksmith::formats::{self, Contents, Format};

use crate::random::{random_program, random_task};

const CASES: u64 = 150;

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
    let files = formats::export(format, &Contents::new(task, code)).unwrap().files;
    let import = formats::import(format, &files).unwrap_or_else(|error| panic!("{error} in {files:?}"));
    let mut expected = task.clone().into_setup();
    if format == Format::BlocklyGames {
        expected.grids = task.grids.iter().map(facing_east).collect();
    }
    let imported = import.task.unwrap();
    // The variable cells of one level give their combinations in an order of their own.
    if format == Format::CodeOrg && files.len() == 1 {
        expected.grids.sort_by_key(|grid| imported.grids.iter().position(|own| own == grid));
        expected.grids.dedup();
    }
    assert_eq!(TaskJson::from(&imported), TaskJson::from(&expected.check().unwrap()), "{format:?}");
    assert_eq!(import.code.as_ref(), code);
    if let Some((spec, code)) = import.spec.zip(code) {
        assert_eq!(
            (spec.domain, spec.sketch.structure(), spec.max_blocks),
            (task.domain, code.structure(), code.blocks())
        );
    }
}

const PAIRS: [(Format, Domain); 9] = [
    (Format::BlocklyGames, Domain::Maze),
    (Format::CodeOrg, Domain::Maze),
    (Format::CodeOrg, Domain::Collector),
    (Format::CodeOrg, Domain::Farmer),
    (Format::CodeOrg, Domain::Bee),
    (Format::CodeOrg, Domain::Harvester),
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
            let code = rng.random_bool(0.8).then(|| random_program(rng, format, &task.toolbox));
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
            let code = random_program(rng, format, &task.toolbox);
            let mut files = formats::export(format, &Contents::new(&task, Some(&code))).unwrap().files;
            let index = rng.random_range(0..files.len());
            let text = &mut files[index].content;
            let start = text.floor_char_boundary(rng.random_range(0..text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..8));
            text.replace_range(start..end, ["", "é", "99", "\n", ":", "\"", "-1"].choose(rng).unwrap());
            refusals += u64::from(formats::import(format, &files).is_err());
        }
        assert!(refusals > CASES / 4, "{format:?} refused only {refusals}");
    }
}

//! Export then import gives the task and the program back, for random ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::program::MAX_BLOCKS;
use tasksmith::blocks::{
    Action, Block, Board, Cell, Condition, Direction, Domain, Grid, Pose, Program, Statement, Target, Task, Toolbox,
    World,
};
use tasksmith::budget::Budget;
use tasksmith::formats::{self, Contents, File, Format, FormatError};

use crate::random::{holds, random_program, random_task};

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

/// The proofs of a Code.org export have tests of their own, so here they get little work.
fn written(format: Format, task: &Task, code: Option<&Program>) -> Result<Vec<File>, FormatError> {
    let export =
        Budget::unlimited().capped(20_000, |budget| formats::export(format, &Contents::new(task, code), budget));
    export.map(|export| export.files)
}

/// For each construct that tests, what it takes.
fn pairs(toolbox: &Toolbox, is_held: impl Fn(Block, Condition) -> bool) -> Vec<(Block, Condition)> {
    let testers = toolbox.blocks.iter().filter(|block| block.takes_condition());
    let all = testers.flat_map(|&block| toolbox.conditions.iter().map(move |&condition| (block, condition)));
    all.filter(|&(block, condition)| toolbox.takes(block, condition) && is_held(block, condition)).collect()
}

pub fn assert_round_trip(format: Format, task: &Task, code: Option<&Program>) {
    let files = written(format, task, code).unwrap_or_else(|error| panic!("{error} for {:?}", TaskJson::from(task)));
    let import = formats::import(format, &files).unwrap_or_else(|error| panic!("{error} in {files:?}"));
    let (mut expected, imported) = (task.clone().into_setup(), import.task.unwrap());
    if format == Format::BlocklyGames {
        expected.grids = task.grids.iter().map(facing_east).collect();
    }
    if matches!(format, Format::BlocklyGames | Format::CodeOrg) {
        expected.toolbox.empty_bodies = format == Format::BlocklyGames;
    }
    if format == Format::CodeOrg {
        // The variable cells of one level give their combinations in an order of their own.
        expected.grids.sort_by_key(|grid| imported.grids.iter().position(|own| own == grid));
        expected.grids.dedup();
        let held = pairs(&task.toolbox, |block, condition| holds(format, block, condition));
        assert_eq!(pairs(&imported.toolbox, |_, _| true), held);
        expected.toolbox.conditions.clone_from(&imported.toolbox.conditions);
        expected.toolbox.block_conditions.clone_from(&imported.toolbox.block_conditions);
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
        let mut refusals = 0;
        for seed in 0..CASES {
            let rng = &mut Rng::seed_from_u64(seed);
            let task = random_task(rng, format, domain);
            let code = rng.random_bool(0.8).then(|| random_program(rng, format, &task.toolbox));
            match written(format, &task, code.as_ref()) {
                Err(error)
                    if ["the simpler program", "nothing solves", "fails there"]
                        .iter()
                        .any(|cause| error.detail.contains(cause)) =>
                {
                    refusals += 1
                }
                _ => assert_round_trip(format, &task, code.as_ref()),
            }
        }
        assert!(refusals < CASES / 10, "{format:?} refused {refusals}");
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
            let Ok(mut files) = written(format, &task, Some(&code)) else { continue };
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

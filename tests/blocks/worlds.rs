//! The rules beyond the first two worlds: other cells, thin walls, the bag, functions and limits.

use tasksmith::blocks::{
    Block, Breach, Bytecode, Cell, Crash, Direction, Domain, GoalRule, Grid, MustMatch, Outcome, Program, Target,
    Toolbox,
};

fn run(grid: &Grid, domain: Domain, code: &str) -> Outcome {
    Bytecode::compile(&Program::parse(code, domain).unwrap()).unwrap().run(grid, GoalRule::End, &mut ())
}

fn crashed(block: usize, crash: Crash) -> Outcome {
    Outcome::Crashed { block, crash }
}

#[test]
fn each_world_works_its_own_cells() {
    use Domain::*;
    for (domain, row, code, expected) in [
        (Collector, "> 2 .", "move While(treasurePresent) { collect } move", Outcome::Solved),
        (Collector, "> 2", "move collect", Outcome::WrongResult),
        (Collector, "> 1", "collect", crashed(0, Crash::Empty)),
        (Farmer, ">-2 1", "While(holePresent) { fill } move If(pilePresent) { dig }", Outcome::Solved),
        (Farmer, "> .", "dig", Outcome::WrongResult),
        (Farmer, "> 3 *", "move move", Outcome::Solved),
        (Bee, "> f1 h1", "Repeat(2) { move If(atFlower) { getNectar } Else { makeHoney } }", Outcome::Solved),
        (Bee, ">f0 .", "If(atFlower) { getNectar }", crashed(1, Crash::Empty)),
        (Bee, ">h1 .", "getNectar", crashed(0, Crash::WrongKind)),
        (Harvester, "> C2 l1", "move While(cornPresent) { pickCorn } move pickLettuce", Outcome::Solved),
        (Maze, "* . >", "moveBackward turnAround move", Outcome::Solved),
        (Maze, "* . ^", "moveWest If(facingWest) { move }", Outcome::Solved),
    ] {
        assert_eq!(run(&Grid::parse(&[row], None, domain).unwrap(), domain, code), expected, "{row}: {code}");
    }
}

#[test]
fn karel_has_thin_walls_a_bag_and_an_end_that_may_be_graded_in_part() {
    let mut grid = Grid::parse(&["> ."], Some(&[". >1"]), Domain::Karel).unwrap();
    assert_eq!(run(&grid, Domain::Karel, "move putMarker turnLeft"), Outcome::WrongResult);
    grid.target = Target::End(grid.end().unwrap().clone(), MustMatch { facing: false, ..MustMatch::ALL });
    assert_eq!(run(&grid, Domain::Karel, "move putMarker turnLeft"), Outcome::Solved);
    grid.start.bag = Some(1);
    assert_eq!(run(&grid, Domain::Karel, "move While(markerInBag) { putMarker }"), Outcome::Solved);
    assert_eq!(run(&grid, Domain::Karel, "putMarker putMarker"), crashed(1, Crash::EmptyBag));
    grid.boards_mut().for_each(|board| board.add_thin_wall(Cell::new(0, 1), Direction::West));
    assert_eq!(run(&grid, Domain::Karel, "If(no-pathAhead) { move }"), crashed(1, Crash::Wall));
}

#[test]
fn whatever_is_written_reads_back_as_the_same_grid() {
    for (domain, start, end) in [
        (Domain::Karel, &[">1 "][..], Some(&[">12 "][..])),
        (Domain::Karel, &[".", "^"], Some(&["^1", "."])),
        (Domain::Karel, &[">"], Some(&[">1"])),
        (Domain::Farmer, &["-2", "v3", "*1"], None),
        (Domain::Bee, &[">f0"], None),
    ] {
        let grid = Grid::parse(start, end, domain).unwrap();
        assert_eq!(grid.start.board.cols(), 1);
        assert_eq!(Grid::parse(&grid.start_rows(domain), grid.end_rows(domain).as_deref(), domain).unwrap(), grid);
    }
    assert_eq!(Grid::parse(&[">1"], Some(&[".>"]), Domain::Karel).unwrap().start.board.cols(), 2);
}

#[test]
fn functions_run_and_count_as_written() {
    let maze = Grid::parse(&[">....*"], None, Domain::Maze).unwrap();
    let program = Program::parse("HOP() hop move Define hop { Repeat(2) { move } }", Domain::Maze).unwrap();
    assert_eq!((program.blocks(), program.constructs()), (6, 2));
    assert_eq!(Program::parse(&program.to_string(), Domain::Maze).unwrap(), program);
    assert_eq!(run(&maze, Domain::Maze, &program.to_string()), Outcome::Solved);
    assert_eq!(run(&maze, Domain::Maze, "Define go { If(pathAhead) { move go } } go"), Outcome::Solved);
    assert!(matches!(run(&maze, Domain::Maze, "Define go { go } go"), Outcome::Endless { .. }));
    let doubling: String = (1..60).map(|level| format!("Define f{level} {{ f{0} f{0} }} ", level - 1)).collect();
    assert_eq!(run(&maze, Domain::Maze, &format!("Define f0 {{ }} {doubling} f59")), Outcome::WrongResult);
    for (text, words) in [("Define a1 { } Define a1 { }", "defined twice"), ("Repeat(2) { Define f { } }", "top level")]
    {
        assert!(Program::parse(text, Domain::Maze).unwrap_err().detail.contains(words));
    }
}

#[test]
fn the_toolbox_names_each_way_of_leaving_its_limits() {
    let blocks = Domain::Maze.default_blocks().chain([Block::Define]);
    let mut toolbox =
        Toolbox { max_repeat: Some(10), ..Toolbox::new(blocks, Domain::Maze.default_conditions(), Some(5)) };
    toolbox.block_limits.insert(Block::If, 1);
    for (code, expected) in [
        ("Repeat(0) { } Repeat(10) { RepeatUntil(goal) { } }", None),
        ("Repeat(11) { move }", Some(Breach::Count { count: 11, limit: 10 })),
        ("If(pathLeft) { } If(pathLeft) { }", Some(Breach::Uses { block: Block::If, uses: 2, limit: 1 })),
        ("While(pathAhead) { move }", Some(Breach::Block(Block::While))),
        ("move move move move move move", Some(Breach::Size { blocks: 6, limit: 5 })),
        ("Define a1 { b1 } Define b1 { a1 }", Some(Breach::Recursion)),
    ] {
        assert_eq!(toolbox.breach(&Program::parse(code, Domain::Maze).unwrap()), expected, "{code}");
    }
}

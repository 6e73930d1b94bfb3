//! Random tasks and programs that a format holds.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use tasksmith::blocks::worlds::Aim;
use tasksmith::blocks::{
    Action, Block, Board, Condition, Direction, Domain, Grid, Head, MustMatch, Name, Pile, Pose, Program, Sensor,
    Setup, Statement, Target, Task, Toolbox, World,
};
use tasksmith::formats::Format;

fn random_pile(rng: &mut Rng, domain: Domain) -> Pile {
    let rules = domain.rules();
    let amount = *[0, 1, 12, 97].choose(rng).unwrap() * if rules.has_holes() && rng.random() { -1 } else { 1 };
    let kind = if rules.kinds.is_empty() { 0 } else { rng.random_range(1..=rules.kinds.len() as u8) };
    if rules.works.is_empty() || rng.random() { Pile::default() } else { Pile { kind, amount } }
}

fn random_world(rng: &mut Rng, mut board: Board, domain: Domain) -> World {
    let free = Vec::from_iter(board.free_cells());
    let avatar = Pose { cell: *free.choose(rng).unwrap(), facing: *Direction::ALL.choose(rng).unwrap() };
    // No crop grows under Code.org's start.
    for &cell in free.iter().filter(|&&cell| domain != Domain::Harvester || cell != avatar.cell) {
        board.set_pile(cell, random_pile(rng, domain));
    }
    World::new(board, avatar)
}

fn random_grid(rng: &mut Rng, format: Format, domain: Domain, must_match: MustMatch) -> Grid {
    loop {
        let longest = *[3, 3, 8, 8, 8, 50].choose(rng).unwrap();
        let mut board = Board::walled(rng.random_range(1..=longest), rng.random_range(1..=longest));
        let openness = rng.random_range(0.2..1.0);
        let free = Vec::from_iter(board.cells().filter(|_| rng.random_bool(openness)));
        let Some(&goal) = free.choose(rng) else { continue };
        free.iter().for_each(|&cell| board.set_free(cell));
        for (&cell, side) in free.iter().zip(Direction::ALL.into_iter().cycle()) {
            if format == Format::StanfordKarel && board.is_free(cell.towards(side)) && rng.random_bool(0.3) {
                board.add_thin_wall(cell, side);
            }
        }
        let target = match domain.rules().aim {
            Aim::End => Target::End(random_world(rng, board.clone(), domain), must_match),
            Aim::Goal => Target::Goal(goal),
            Aim::GoalOrClearing if rng.random() => Target::Goal(goal),
            _ => Target::Cleared,
        };
        let bag = (format == Format::StanfordKarel && rng.random()).then(|| rng.random_range(0..9));
        match Grid::new(World { bag, ..random_world(rng, board, domain) }, target) {
            Ok(grid) if !grid.is_solved_by(&grid.start) => return grid,
            _ => {}
        }
    }
}

/// Whether the format has this construct with this condition.
pub fn holds(format: Format, block: Block, condition: Condition) -> bool {
    let name = condition.to_string();
    match (format, block) {
        (Format::CodeOrg, Block::While) => !["pathLeft", "pathRight"].contains(&&*name) && !name.starts_with("at"),
        (Format::CodeOrg, Block::IfElse) => name != "treasurePresent",
        _ => true,
    }
}

fn random_body(rng: &mut Rng, format: Format, toolbox: &Toolbox, functions: &[Name], nesting: usize) -> Vec<Statement> {
    let mut body = Vec::new();
    for _ in 0..rng.random_range(usize::from(nesting == 0)..4) {
        let block = if nesting < 3 { *toolbox.blocks.choose(rng).unwrap() } else { Block::Action(Action::Move) };
        let conditions = Vec::from_iter(
            toolbox.conditions.iter().copied().filter(|&own| toolbox.takes(block, own) && holds(format, block, own)),
        );
        let head = match (block, Head::open(block)) {
            (Block::Define, _) | (_, None) => {
                let call = functions.choose(rng).map_or(Statement::Action(Action::Move), |&name| Statement::Call(name));
                body.push(block.as_action().map_or(call, Statement::Action));
                continue;
            }
            (Block::Repeat, _) => Head::Repeat(Some(rng.random_range(0..15))),
            (_, Some(head)) => head.with_condition(*conditions.choose(rng).unwrap()),
        };
        let mut inner = || random_body(rng, format, toolbox, functions, nesting + 1);
        body.push(Statement::construct(head, inner(), if block == Block::IfElse { inner() } else { Vec::new() }));
        if block == Block::RepeatUntil {
            break;
        }
    }
    body
}

pub fn random_program(rng: &mut Rng, format: Format, toolbox: &Toolbox) -> Program {
    let names = ["hop", "fill_2_holes"].map(|name| Name::new(name).unwrap());
    let functions = &names[..if toolbox.has(Block::Define) { rng.random_range(0..=2) } else { 0 }];
    let define = |&name: &Name| {
        Statement::construct(Head::Define(name), random_body(rng, format, toolbox, functions, 1), Vec::new())
    };
    let definitions = Vec::from_iter(functions.iter().map(define));
    Program([definitions, random_body(rng, format, toolbox, functions, 0)].concat())
}

pub fn random_task(rng: &mut Rng, format: Format, domain: Domain) -> Task {
    let is_blockly = matches!(format, Format::BlocklyGames | Format::CodeOrg);
    let must_match = MustMatch { position: rng.random(), facing: rng.random(), ..MustMatch::ALL };
    let count = rng.random_range(1..=if is_blockly { 1 } else { 3 });
    let grids = Vec::from_iter((0..count).map(|_| random_grid(rng, format, domain, must_match)));
    let blocks = Vec::from_iter(domain.known_blocks().filter(|&block| match (format, block) {
        (_, Block::Action(Action::Move | Action::TurnLeft | Action::TurnRight)) => true,
        (_, Block::RepeatUntil) if grids[0].goal().is_none() => false,
        (_, Block::If) if is_blockly => true,
        (Format::BlocklyGames, Block::Repeat) | (Format::CodeOrg, Block::Action(Action::TurnAround)) => false,
        (Format::BlocklyGames | Format::Research, _) if !domain.default_blocks().any(|own| own == block) => false,
        _ => rng.random_bool(0.7),
    }));
    let conditions = match format {
        Format::StanfordKarel => Vec::from_iter(domain.known_conditions()),
        _ => Vec::from_iter(domain.default_conditions()),
    };
    let is_kept =
        |own: &Condition| format == Format::BlocklyGames || *own == Condition::of(Sensor::Ahead) || rng.random();
    let conditions = Vec::from_iter(conditions.into_iter().filter(is_kept));
    let mut toolbox = Toolbox::new(blocks, conditions, rng.random_bool(0.7).then(|| rng.random_range(1..30)));
    toolbox.max_repeat = (toolbox.has(Block::Repeat) && rng.random()).then(|| rng.random_range(2..12));
    toolbox.empty_bodies = rng.random();
    if format != Format::BlocklyGames && toolbox.has(Block::While) && rng.random() {
        toolbox.block_conditions.insert(Block::While, vec![Condition::of(Sensor::Ahead)]);
    }
    let starter = rng.random_bool(0.3).then(|| random_program(rng, format, &toolbox));
    // Code.org counts a starter's blocks against a limit, and both turns as one block.
    for block in [Block::Action(Action::Move), Block::IfElse] {
        let is_limited = toolbox.has(block) && starter.is_none() && rng.random_bool(0.3);
        toolbox.block_limits.extend(is_limited.then_some((block, 40)));
    }
    let statement = rng.random_bool(0.5).then(|| "Tidy <b>up</b> ]]> & \"go\",\n# año".to_owned());
    Setup { statement, starter, ..Setup::new(domain, grids, toolbox) }.check().unwrap()
}

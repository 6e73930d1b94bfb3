//! Specification files: a sketch, a size and a partly fixed puzzle, then the task that inspired them.

use crate::blocks::error::quoted;
use crate::blocks::{Block, Domain, Head, Layout, Pile, Program, Statement, Task, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::files::Specification;

const SKETCH: &str = "Sketch Specification";
const SIZE: &str = "Size Specification";
const PUZZLE: &str = "Puzzle Specification";
const SOURCE_CODE: &str = "Source: Code";
const SOURCE_PUZZLE: &str = "Source: Puzzle";
const TITLES: [&str; 5] = [SKETCH, SIZE, PUZZLE, SOURCE_CODE, SOURCE_PUZZLE];

/// The specification of more tasks like this one, where the format can hold it.
pub fn write(task: &Task, code: &Program, notes: &mut Vec<String>) -> Option<String> {
    let [grid] = task.grids.as_slice() else {
        notes.push("There is no spec.txt, because a specification file holds one grid.".to_owned());
        return None;
    };
    if let Some(fault) = code.malformation() {
        notes.push(format!("There is no spec.txt, because {fault}."));
        return None;
    }
    let mut start = grid.start.clone();
    grid.goal().into_iter().for_each(|goal| start.board.set_pile(goal, Pile::of(1)));
    let worlds: Vec<&World> = std::iter::once(&start).chain(grid.end()).collect();
    if worlds.iter().any(|world| world.board.amount(world.avatar.cell) > 0) {
        notes.push(
            "In the source puzzle of spec.txt the avatar hides the markers under it; task.json has them.".to_owned(),
        );
    }
    let open = Layout::open(start.board.rows(), start.board.cols()).to_rows(Domain::Karel).join("\n");
    let sections = [
        write_program(&with_holes(&code.0)),
        code.blocks().to_string(),
        vec![open; worlds.len()].join("\n\n"),
        write_program(&code.0),
        Vec::from_iter(worlds.into_iter().map(write_world)).join("\n\n"),
    ];
    let titled = TITLES.iter().zip(sections).map(|(title, text)| format!("=== {title} ===\n{text}\n"));
    Some(Vec::from_iter(titled).join("\n"))
}

fn write_world(world: &World) -> String {
    let mut board = world.board.clone();
    board.set_free(world.avatar.cell);
    Layout { board, avatar: Some(world.avatar), goal: None }.to_rows(Domain::Karel).join("\n")
}

/// The constructs alone, with an `A` wherever one is legal.
fn with_holes(body: &[Statement]) -> Vec<Statement> {
    let mut sketch = vec![Statement::AnyActions];
    for construct in body.iter().filter_map(Statement::as_construct) {
        let block = construct.head.block();
        let otherwise = if block == Block::IfElse { with_holes(&construct.otherwise) } else { Vec::new() };
        sketch.extend(Head::open(block).map(|head| Statement::construct(head, with_holes(&construct.body), otherwise)));
        sketch.extend((block != Block::RepeatUntil).then_some(Statement::AnyActions));
    }
    sketch
}

fn write_program(body: &[Statement]) -> String {
    format!("def RUN(){{\n{}}}", write_body(body, "  "))
}

fn write_body(body: &[Statement], pad: &str) -> String {
    let statement = |statement: &Statement| {
        let Some(construct) = statement.as_construct() else {
            return format!("{pad}{}\n", statement.block().map_or("A", Block::name));
        };
        let test = construct.head.condition().map_or("B".to_owned(), |test| test.to_string().replace('-', " "));
        let header = match construct.head {
            Head::Define(_) | Head::For(..) | Head::RepeatBy(_) => construct.head.block().to_string(),
            Head::Repeat(count) => format!("REPEAT({})", count.map_or("X".to_owned(), |count| count.to_string())),
            Head::RepeatUntil => "REPEATUNTIL(goal)".to_owned(),
            Head::While(_) => format!("WHILE({test})"),
            Head::If(_) | Head::IfElse(_) => format!("IF({test})"),
        };
        let parts = [header.as_str(), "ELSE"].into_iter().zip(construct.bodies());
        parts
            .map(|(header, body)| format!("{pad}{header}{{\n{}{pad}}}\n", write_body(body, &format!("{pad}  "))))
            .collect()
    };
    body.iter().map(statement).collect()
}

/// The lines under a title, and the number of the title's own line.
type Section<'a> = (usize, Vec<&'a str>);

fn sections(text: &str) -> Result<[Option<Section<'_>>; 5]> {
    let mut sections: [Option<Section>; 5] = Default::default();
    let mut current = None;
    for (number, line) in (1..).zip(text.lines()) {
        let fault = |cause: &str| invalid(format!("line {number}: {} {cause}", quoted(line.trim())));
        if line.trim_start().starts_with('=') {
            let title = Vec::from_iter(line.trim().trim_matches('=').split_whitespace()).join(" ");
            let index = TITLES.iter().position(|known| known.eq_ignore_ascii_case(&title));
            let index = index.ok_or_else(|| fault(&format!("is not a section; use {}", TITLES.join(", "))))?;
            if sections[index].replace((number, Vec::new())).is_some() {
                return Err(fault("comes twice; import one specification at a time"));
            }
            current = Some(index);
        } else if let Some((_, lines)) = current.and_then(|index| sections[index].as_mut()) {
            lines.push(line);
        } else if !line.trim().is_empty() {
            return Err(fault(&format!("begins neither a JSON task nor `=== {SKETCH} ===`")));
        }
    }
    Ok(sections)
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Specification> {
    let [sketch, size, puzzle, source_code, source_puzzle] = sections(text)?;
    let missing = |title| invalid(format!("the section `=== {title} ===` is missing"));
    let (sketch_line, sketch) = sketch.ok_or_else(|| missing(SKETCH))?;
    let size = size.ok_or_else(|| missing(SIZE))?.1.join(" ");
    let (_, puzzle) = puzzle.ok_or_else(|| missing(PUZZLE))?;

    let (domain, layout) = read_puzzle(&puzzle).map_err(|error| error.at(PUZZLE))?;
    let max_blocks =
        size.trim().parse().map_err(|_| invalid(format!("{SIZE}: {} is not a number", quoted(size.trim()))))?;
    // Blank lines in front make an error's line the file's own.
    let sketch = Program::parse(&("\n".repeat(sketch_line) + &sketch.join("\n")), domain).map_err(|error| {
        invalid(format!(
            "{error} (one puzzle grid makes a maze; a start and an end grid, a blank line apart, make Karel)"
        ))
    })?;
    if source_code.or(source_puzzle).is_some() {
        notes.push("The Source sections show where the specification came from, and are no part of it.".to_owned());
    }
    Ok(Specification { domain, sketch, max_blocks, layout })
}

/// The file does not name its domain, but only Karel has a second grid.
fn read_puzzle(lines: &[&str]) -> Result<(Domain, Layout)> {
    let grids: Vec<_> = lines.split(|line| line.trim().is_empty()).filter(|rows| !rows.is_empty()).collect();
    match grids.as_slice() {
        [maze] => {
            let goal_as_star = |row: &&str| row.replace('1', "*");
            Ok((Domain::Maze, Layout::parse(&Vec::from_iter(maze.iter().map(goal_as_star)), Domain::Maze)?))
        }
        [start, end] => {
            let (start, end) = (Layout::parse(start, Domain::Karel)?, Layout::parse(end, Domain::Karel)?);
            if (start.board.rows(), start.board.cols()) != (end.board.rows(), end.board.cols()) {
                return Err(invalid("the start and end grids differ in size; remove any blank line inside a grid"));
            }
            let is_wall = |layout: &Layout, cell| !layout.board.is_free(cell) && !layout.board.is_unknown(cell);
            let follows = |cell| end.board.is_unknown(cell) || is_wall(&end, cell) && is_wall(&start, cell);
            match end.board.cells().find(|&cell| !follows(cell)) {
                Some(cell) => Err(unheld(format!(
                    "a request cannot fix the end grid, as at row {}, column {}; make that cell `?`",
                    cell.row(),
                    cell.col()
                ))),
                None => Ok((Domain::Karel, start)),
            }
        }
        _ => Err(invalid(format!("found {} grids between blank lines; a maze has one, and Karel two", grids.len()))),
    }
}

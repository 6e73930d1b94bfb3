//! `.w` files. Their walls are edges, their pairs are (column, row), and (1, 1) is at the bottom left.

use std::collections::{BTreeMap, BTreeSet};

use crate::blocks::error::quoted;
const MAX_MARKERS: u8 = 99;
use crate::blocks::{Board, Cell, Direction, Pose, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{fill_once, walled_board};

fn corner(board: &Board, cell: Cell) -> String {
    format!("({}, {})", cell.col() + 1, board.rows() - cell.row())
}

pub fn write(world: &World) -> String {
    let board = &world.board;
    let mut text = format!("Dimension: ({}, {})\n", board.cols(), board.rows());
    // A wall cell is boxed in. Each edge is named from one fixed side, because the package compares them as written.
    for cell in board.cells() {
        for side in [Direction::South, Direction::West] {
            let other = cell.towards(side);
            if board.contains(other) && !(board.is_free(cell) && board.is_free(other)) {
                text += &format!("Wall: {}; {}\n", corner(board, cell), side.name());
            }
        }
    }
    // The package records a count of 0 for each corner that a program empties or merely tests, and compares those
    // records too. With every free corner listed in both worlds, any correct program compares equal.
    for cell in board.cells().filter(|&cell| board.is_free(cell)) {
        text += &format!("Beeper: {}; {}\n", corner(board, cell), board.markers(cell));
    }
    text + &format!(
        "Karel: {}; {}\nBeeperBag: INFINITY\n",
        corner(board, world.avatar.cell),
        world.avatar.facing.name()
    )
}

pub struct WorldFile {
    /// All wall: only its size is known until the edges have been turned into cells.
    frame: Board,
    /// The line of each wall, by the cell that it was named from.
    walls: BTreeMap<(Cell, Direction), usize>,
    beepers: BTreeMap<Cell, u8>,
    karel: Option<Pose>,
    /// `None` is a bag without end.
    pub bag: Option<u32>,
}

impl WorldFile {
    pub fn read(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let entries = lines.map(|(number, line)| {
            let (keyword, rest) = line.split_once(':').unwrap_or((line, ""));
            (number, keyword.trim(), rest.trim())
        });
        let mut frame = None;
        for (number, _, size) in entries.clone().filter(|(_, keyword, _)| *keyword == "dimension") {
            let board = pair(size).and_then(|(cols, rows)| walled_board(rows, cols));
            board.and_then(|board| fill_once(&mut frame, board, "`Dimension`")).map_err(|e| e.at(line(number)))?;
        }
        let frame = frame.ok_or_else(|| {
            invalid("a world needs a line such as `Dimension: (5, 3)`; if this is the program, end its name in .py")
        })?;
        let mut file = Self { frame, walls: BTreeMap::new(), beepers: BTreeMap::new(), karel: None, bag: Some(0) };
        for (number, keyword, rest) in entries {
            file.add(number, keyword, rest).map_err(|error| error.at(line(number)))?;
        }
        Ok(file)
    }

    fn add(&mut self, number: usize, keyword: &str, rest: &str) -> Result<()> {
        match keyword {
            "dimension" | "speed" => {}
            "wall" => {
                let (cell, side) = self.place(rest)?;
                self.walls.entry((cell, direction(side)?)).or_insert(number);
            }
            "beeper" => {
                let (cell, added) = self.place(rest)?;
                let total = self.beepers.entry(cell).or_default();
                let sum = count(added)?.saturating_add((*total).into());
                *total = u8::try_from(sum).ok().filter(|&sum| sum <= MAX_MARKERS).ok_or_else(|| {
                    unheld(format!("{} has {sum} beepers; a cell holds {MAX_MARKERS}", corner(&self.frame, cell)))
                })?;
            }
            "karel" => {
                let (cell, facing) = self.place(rest)?;
                fill_once(&mut self.karel, Pose { cell, facing: direction(facing)? }, "`Karel`")?;
            }
            "beeperbag" if matches!(rest, "infinity" | "infinite") => self.bag = None,
            "beeperbag" => self.bag = Some(count(rest)?),
            "color" => return Err(unheld(format!("a task cannot hold the `Color` {}; remove it", quoted(rest)))),
            _ => {
                let known = "Dimension:, Wall:, Beeper:, Karel:, BeeperBag: or Speed:";
                return Err(invalid(format!("{} is not a keyword; begin the line with {known}", quoted(keyword))));
            }
        }
        Ok(())
    }

    /// Splits `(2, 1); north` into a cell and the word after it.
    fn place<'a>(&self, text: &'a str) -> Result<(Cell, &'a str)> {
        let (place, rest) = text.split_at(text.find(')').map_or(text.len(), |end| end + 1));
        let (col, row) = pair(place)?;
        let (cols, rows) = (self.frame.cols(), self.frame.rows());
        if !(1..=cols).contains(&col) || !(1..=rows).contains(&row) {
            return Err(invalid(format!(
                "({col}, {row}) is outside the world, which runs from (1, 1) to ({cols}, {rows})"
            )));
        }
        Ok((Cell::new(rows - row, col - 1), rest.trim().trim_matches(';').trim()))
    }

    fn is_open(&self, cell: Cell, side: Direction) -> bool {
        let other = cell.towards(side);
        self.frame.contains(other)
            && !self.walls.contains_key(&(cell, side))
            && !self.walls.contains_key(&(other, side.turned(2)))
    }

    /// Turns edges into cells: a corner is free if Karel can reach it, or if a `Beeper` line names it.
    pub fn to_world(&self) -> Result<World> {
        let avatar = self.karel.unwrap_or(Pose { cell: Cell::new(self.frame.rows() - 1, 0), facing: Direction::East });
        let mut reached = BTreeSet::new();
        let mut pending = vec![avatar.cell];
        while let Some(cell) = pending.pop() {
            if reached.insert(cell) {
                let sides = Direction::ALL.into_iter().filter(|&side| self.is_open(cell, side));
                pending.extend(sides.map(|side| cell.towards(side)));
            }
        }
        let mut board = self.frame.clone();
        reached.iter().for_each(|&cell| board.set_free(cell));
        for (&cell, &count) in &self.beepers {
            if count > 0 || !cell.neighbours().iter().any(|neighbour| reached.contains(neighbour)) {
                board.set_markers(cell, count);
            }
        }
        let thin =
            self.walls.iter().filter(|((cell, side), _)| board.is_free(*cell) && board.is_free(cell.towards(*side)));
        if let Some(((cell, side), number)) = thin.min_by_key(|(_, number)| **number) {
            let (here, there) = (corner(&board, *cell), corner(&board, cell.towards(*side)));
            return Err(unheld(format!(
                "`Wall: {here}; {}` stands between {here} and {there}, which are both in use; \
                 a wall in Tasksmith fills a whole cell, so remove it or box in one of the two corners",
                side.name()
            ))
            .at(line(*number)));
        }
        Ok(World { bag: None, board, avatar })
    }

    /// Whether a wall cell of `board` was more than a single corner boxed in.
    pub fn has_sealed_area(&self, board: &Board) -> bool {
        board.cells().any(|cell| !board.is_free(cell) && Direction::ALL.iter().any(|&side| self.is_open(cell, side)))
    }
}

fn line(number: usize) -> String {
    format!("line {number}")
}

fn pair(text: &str) -> Result<(usize, usize)> {
    let inside = text.trim_end_matches(';').strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let numbers = inside.and_then(|inside| inside.split_once(','));
    numbers
        .and_then(|(col, row)| Some((col.trim().parse().ok()?, row.trim().parse().ok()?)))
        .ok_or_else(|| invalid(format!("expected a pair such as (2, 1), found {}", quoted(text))))
}

fn direction(word: &str) -> Result<Direction> {
    let found = Direction::ALL.into_iter().find(|direction| direction.name() == word);
    found.ok_or_else(|| invalid(format!("expected north, east, south or west, found {}", quoted(word))))
}

fn count(word: &str) -> Result<u32> {
    word.parse().map_err(|_| invalid(format!("expected a number of beepers, found {}", quoted(word))))
}

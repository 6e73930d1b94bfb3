//! `.w` files. Their walls are edges, their pairs are (column, row), and (1, 1) is at the bottom left.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::blocks::error::quoted;
use crate::blocks::things::MAX_AMOUNT;
use crate::blocks::{Bag, Board, Cell, Direction, Pile, Pose, World};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{fill_once, walled_board};

/// No run can empty a bag of more, so it is endless.
const LARGEST_BAG: u32 = 1_000_000;

fn corner(board: &Board, cell: Cell) -> String {
    format!("({}, {})", cell.col() + 1, board.rows() - cell.row())
}

pub fn write(world: &World) -> String {
    let board = &world.board;
    let mut text = format!("Dimension: ({}, {})\n", board.cols(), board.rows());
    let mut entry = |keyword, cell, value: &dyn std::fmt::Display| {
        writeln!(text, "{keyword}: {}; {value}", corner(board, cell)).expect("a string takes any text");
    };
    // A wall cell is boxed in. Each edge is named from one fixed side, because the package compares them as written.
    for cell in board.cells() {
        for side in [Direction::South, Direction::West] {
            if board.contains(cell.towards(side)) && (!board.is_free(cell) || board.step(cell, side).is_none()) {
                entry("Wall", cell, &side.name());
            }
        }
    }
    // The package records a count of 0 for each corner that a program empties or merely tests, and compares those
    // records too. With every free corner listed in both worlds, any correct program compares equal.
    board.free_cells().for_each(|cell| entry("Beeper", cell, &board.amount(cell)));
    entry("Karel", world.avatar.cell, &world.avatar.facing.name());
    text + &format!("BeeperBag: {}\n", world.bag.map_or("INFINITY".to_owned(), |bag| bag.to_string()))
}

pub struct WorldFile {
    /// Every corner is free, and every wall thin.
    board: Board,
    /// The corners that a `Beeper` line names.
    named: BTreeSet<Cell>,
    karel: Option<Pose>,
    bag: Bag,
    /// What the `Color` lines say.
    pub colours: BTreeSet<String>,
    pub notes: BTreeSet<&'static str>,
}

const KEYWORDS: [&str; 7] = ["dimension", "wall", "beeper", "karel", "beeperbag", "speed", "color"];

impl WorldFile {
    pub fn read(text: &str) -> Result<Self> {
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let entries =
            lines.map(|(number, line)| (number, line.split_once(':').map(|(key, rest)| (key.trim(), rest.trim()))));
        let mut frame = None;
        for (number, entry) in entries.clone() {
            if let Some((_, size)) = entry.filter(|(keyword, _)| keyword.eq_ignore_ascii_case("dimension")) {
                let board = pair(size).and_then(|(cols, rows)| walled_board(rows, cols));
                board.and_then(|board| fill_once(&mut frame, board, "`Dimension`")).map_err(|e| e.at(line(number)))?;
            }
        }
        let frame = frame.ok_or_else(|| {
            invalid("a world needs a line such as `Dimension: (5, 3)`; if this is the program, end its name in .py")
        })?;
        let board = Board::open(frame.rows(), frame.cols());
        let mut file = Self {
            board,
            named: BTreeSet::new(),
            karel: None,
            bag: Some(0),
            colours: BTreeSet::new(),
            notes: BTreeSet::new(),
        };
        let mut is_in_title = true;
        for (number, entry) in entries {
            is_in_title &= entry.is_none_or(|(keyword, _)| !KEYWORDS.contains(&keyword.to_lowercase().as_str()));
            match entry.filter(|_| !is_in_title) {
                Some((keyword, rest)) => file.add(keyword, rest).map_err(|error| error.at(line(number)))?,
                None => drop(file.notes.insert("a title, and any line with no colon, is passed over")),
            }
        }
        Ok(file)
    }

    fn add(&mut self, keyword: &str, rest: &str) -> Result<()> {
        match keyword.to_lowercase().as_str() {
            "dimension" | "speed" => {}
            "wall" => {
                let (cell, side) = self.place(rest)?;
                self.board.add_thin_wall(cell, direction(side)?);
            }
            "beeper" => {
                let (cell, added) = self.place(rest)?;
                let sum = i64::from(count(added)?) + i64::from(self.board.amount(cell));
                let amount = i16::try_from(sum).ok().filter(|&sum| sum <= MAX_AMOUNT).ok_or_else(|| {
                    unheld(format!("{} has {sum} beepers; a cell holds {MAX_AMOUNT}", corner(&self.board, cell)))
                })?;
                self.board.set_pile(cell, Pile::of(amount));
                self.named.insert(cell);
            }
            "karel" => {
                let (cell, facing) = self.place(rest)?;
                fill_once(&mut self.karel, Pose { cell, facing: direction(facing)? }, "`Karel`")?;
            }
            "beeperbag" if matches!(rest.to_lowercase().as_str(), "infinity" | "infinite") => self.bag = None,
            "beeperbag" => self.bag = Some(count(rest)?).filter(|&bag| bag <= LARGEST_BAG),
            "color" => {
                self.colours.insert(rest.to_lowercase().replace(' ', ""));
                self.notes.insert("a task has no colours, so each `Color` is left out");
            }
            _ => {
                let known = "Dimension:, Wall:, Beeper:, Karel:, BeeperBag:, Color: or Speed:";
                return Err(invalid(format!("{} is not a keyword; begin the line with {known}", quoted(keyword))));
            }
        }
        Ok(())
    }

    /// Splits `(2, 1); north` into a cell and the word after it.
    fn place<'a>(&self, text: &'a str) -> Result<(Cell, &'a str)> {
        let (place, rest) = text.split_at(text.find(')').map_or(text.len(), |end| end + 1));
        let (col, row) = pair(place)?;
        let (cols, rows) = (self.board.cols(), self.board.rows());
        if !(1..=cols).contains(&col) || !(1..=rows).contains(&row) {
            return Err(invalid(format!(
                "({col}, {row}) is outside the world, which runs from (1, 1) to ({cols}, {rows})"
            )));
        }
        Ok((Cell::new(rows - row, col - 1), rest.trim().trim_matches(';').trim()))
    }

    pub fn cells(&self) -> usize {
        self.board.rows() * self.board.cols()
    }

    fn avatar(&self) -> Pose {
        self.karel.unwrap_or(Pose { cell: Cell::new(self.board.rows() - 1, 0), facing: Direction::East })
    }

    /// A corner is a wall cell if Karel can never reach it and neither this world nor its `end` puts anything there.
    pub fn to_world(&self, end: Option<&Self>, notes: &mut Vec<String>) -> World {
        let distances = self.board.distances(self.avatar().cell);
        let is_used = |cell: Cell| {
            let at_end =
                |end: &Self| end.avatar().cell == cell || end.board.contains(cell) && end.board.amount(cell) > 0;
            distances[cell.index()] != u16::MAX || self.named.contains(&cell) || end.is_some_and(at_end)
        };
        let mut board = Board::walled(self.board.rows(), self.board.cols());
        self.board.cells().filter(|&cell| is_used(cell)).for_each(|cell| board.set_pile(cell, self.board.pile(cell)));
        for (cell, side) in self.board.thin_walls() {
            if board.is_free(cell) && board.is_free(cell.towards(side)) {
                board.add_thin_wall(cell, side);
            }
        }
        let is_boxed_in = |cell| Direction::ALL.iter().all(|&side| self.board.step(cell, side).is_none());
        if board.cells().any(|cell| !board.is_free(cell) && !is_boxed_in(cell)) {
            notes.push("Corners that Karel can never reach became wall cells.".to_owned());
        }
        World { board, avatar: self.avatar(), bag: self.bag }
    }

    pub fn as_end_of(&self, start: &World) -> Result<World> {
        let mut board = start.board.clone();
        if (self.board.rows(), self.board.cols()) != (board.rows(), board.cols()) {
            return Err(invalid(format!(
                "the `Dimension` must be ({}, {}) as at the start",
                board.cols(),
                board.rows()
            )));
        }
        let distances = board.distances(start.avatar.cell);
        for cell in start.board.free_cells() {
            let differs = |&side: &Direction| self.board.step(cell, side) != start.board.step(cell, side);
            if let Some(side) = Direction::ALL.into_iter().find(differs).filter(|_| distances[cell.index()] != u16::MAX)
            {
                let place = format!("{}; {}", corner(&board, cell), side.name());
                return Err(invalid(format!("`Wall: {place}` must be in both the start and the end, or in neither")));
            }
            board.set_pile(cell, self.board.pile(cell));
        }
        Ok(World::new(board, self.avatar()))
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
    let found = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word));
    found.ok_or_else(|| invalid(format!("expected north, east, south or west, found {}", quoted(word))))
}

fn count(word: &str) -> Result<u32> {
    word.parse().map_err(|_| invalid(format!("expected a number of beepers, found {}", quoted(word))))
}

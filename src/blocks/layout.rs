//! Grids as rows of text, in both directions.

use super::error::{InputError, quoted};
use super::grid::{Board, Cell, Direction, Grid, MAX_MARKERS, MAX_SIDE, Pose, Target, World};
use super::vocabulary::Domain;

const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

/// Whatever rows of text can say: a board that may have unknown cells, and perhaps an avatar and a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub board: Board,
    pub avatar: Option<Pose>,
    pub goal: Option<Cell>,
}

impl Layout {
    /// A layout that fixes nothing but its size.
    pub fn open(rows: usize, cols: usize) -> Self {
        let mut board = Board::walled(rows, cols);
        board.cells().for_each(|cell| board.set_unknown(cell));
        Self { board, avatar: None, goal: None }
    }

    pub fn fixes_nothing(&self) -> bool {
        self.board.cells().all(|cell| self.board.is_unknown(cell))
    }

    /// The cells on which an avatar may be put without hiding anything that the layout fixes.
    pub fn places_for_avatar(&self) -> impl Iterator<Item = Cell> + '_ {
        let board = &self.board;
        let plain = |cell| board.is_free(cell) && board.markers(cell) == 0 && self.goal != Some(cell);
        board.cells().filter(move |&cell| board.is_unknown(cell) || plain(cell))
    }

    /// Reads rows, top row first. Blank rows are passed over.
    pub fn parse(rows: &[impl AsRef<str>], domain: Domain) -> Result<Self, InputError> {
        let rows = rows.iter().map(|row| row.as_ref().trim_start_matches('\u{feff}').trim());
        let rows: Vec<Vec<&str>> = rows.filter(|row| !row.is_empty()).take(MAX_SIDE + 1).map(split_row).collect();
        let cols = rows.first().map_or(0, Vec::len);
        if rows.is_empty() || rows.len() > MAX_SIDE || cols > MAX_SIDE {
            return Err(InputError::new(format!("a grid needs 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns")));
        }
        let mut layout = Self { board: Board::walled(rows.len(), cols), avatar: None, goal: None };
        for (row, texts) in rows.iter().enumerate() {
            if texts.len() != cols {
                let found = if texts.len() > MAX_SIDE { format!("over {MAX_SIDE}") } else { texts.len().to_string() };
                let detail = format!("row {row} has {found} cells but row 0 has {cols}; make all rows equally long");
                return Err(InputError::new(detail));
            }
            for (col, text) in texts.iter().enumerate() {
                let located = |detail| InputError::new(format!("row {row}, column {col}: {detail}"));
                layout.read_cell(Cell::new(row, col), text, domain).map_err(located)?;
            }
        }
        Ok(layout)
    }

    fn read_cell(&mut self, cell: Cell, text: &str, domain: Domain) -> Result<(), String> {
        match text {
            "#" => {}
            "?" => self.board.set_unknown(cell),
            "." => self.board.set_free(cell, 0),
            "*" if domain == Domain::Karel => return Err("Karel has no goal `*`; its end grid is the target".into()),
            "*" if self.goal.is_some() => return Err("this is a second goal; keep one `*`".into()),
            "*" => {
                self.goal = Some(cell);
                self.board.set_free(cell, 0);
            }
            _ => {
                let arrow = ARROWS.iter().position(|arrow| text.as_bytes()[0].eq_ignore_ascii_case(&(*arrow as u8)));
                let count = &text[usize::from(arrow.is_some())..];
                if !count.bytes().all(|byte| byte.is_ascii_digit()) {
                    return Err(format!("{} is not a cell; use # . * ^ > v < or a number of markers", quoted(text)));
                }
                let markers = if count.is_empty() { 0 } else { count.parse().unwrap_or(u8::MAX) };
                if markers > 0 && domain == Domain::Maze {
                    return Err("a maze has no markers; use the karel domain".into());
                }
                if markers > MAX_MARKERS {
                    return Err(format!("a cell holds at most {MAX_MARKERS} markers"));
                }
                self.board.set_free(cell, markers);
                let avatar = arrow.map(|arrow| Pose { cell, facing: Direction::ALL[arrow] });
                if avatar.is_some_and(|avatar| self.avatar.replace(avatar).is_some()) {
                    return Err("this is a second avatar; keep one of ^ > v <".into());
                }
            }
        }
        Ok(())
    }

    pub fn to_rows(&self) -> Vec<String> {
        rows_of(&self.board, self.avatar, self.goal)
    }

    fn into_world(self) -> Result<World, InputError> {
        if let Some(cell) = self.board.cells().find(|&cell| self.board.is_unknown(cell)) {
            let place = format!("row {}, column {}", cell.row(), cell.col());
            return Err(InputError::new(format!("{place}: `?` belongs only in the layout of a request; use # or .")));
        }
        let avatar = self.avatar.ok_or_else(|| InputError::new("the grid has no avatar; put one of ^ > v < on it"))?;
        Ok(World { board: self.board, avatar })
    }
}

/// Reads one cell past the limit, so that the caller sees a row that is too long.
fn split_row(row: &str) -> Vec<&str> {
    if row.contains(char::is_whitespace) {
        row.split_whitespace().take(MAX_SIDE + 1).collect()
    } else {
        row.split_inclusive(|_| true).take(MAX_SIDE + 1).collect()
    }
}

fn rows_of(board: &Board, avatar: Option<Pose>, goal: Option<Cell>) -> Vec<String> {
    let row_text = |row| {
        let mut text = String::with_capacity(2 * board.cols() + 2);
        for cell in (0..board.cols()).map(|col| Cell::new(row, col)) {
            let markers = board.markers(cell);
            match avatar.filter(|avatar| avatar.cell == cell) {
                Some(avatar) => text.push(ARROWS[avatar.facing as usize]),
                None if markers > 0 => {}
                None if goal == Some(cell) => text.push('*'),
                None if board.is_free(cell) => text.push('.'),
                None => text.push(if board.is_unknown(cell) { '?' } else { '#' }),
            }
            if markers > 0 {
                text.push_str(&markers.to_string());
            }
            text.push(' ');
        }
        text.pop();
        text
    };
    (0..board.rows()).map(row_text).collect()
}

impl Grid {
    /// Reads a grid of a task. The error's field is `start` or `end`.
    pub fn parse<S: AsRef<str>>(start: &[S], end: Option<&[S]>, domain: Domain) -> Result<Self, InputError> {
        let layout = Layout::parse(start, domain).map_err(|error| error.within("start"))?;
        let goal = layout.goal;
        let start = layout.into_world().map_err(|error| error.within("start"))?;
        let target = match (domain, end) {
            (Domain::Maze, Some(_)) => return Err(InputError::at("end", "a maze has no end grid; remove it")),
            (Domain::Maze, None) => {
                Target::Goal(goal.ok_or_else(|| InputError::at("start", "the maze has no goal; put a `*` on it"))?)
            }
            (Domain::Karel, None) => return Err(InputError::at("end", "a Karel grid needs its end state; add `end`")),
            (Domain::Karel, Some(end)) => {
                let end = Layout::parse(end, domain).and_then(Layout::into_world);
                Target::End(Box::new(end.map_err(|error| error.within("end"))?))
            }
        };
        Self::new(start, target)
    }

    /// Checks that the start and the target belong together.
    pub fn new(start: World, target: Target) -> Result<Self, InputError> {
        let board = &start.board;
        let free = |board: &Board, cell| board.contains(cell) && board.is_free(cell);
        let fault = match &target {
            _ if !free(board, start.avatar.cell) => Some(("start", "the avatar must stand on a free cell".to_owned())),
            Target::Goal(goal) => (!free(board, *goal) || *goal == start.avatar.cell)
                .then(|| ("start", "the goal must be a free cell other than the avatar's".to_owned())),
            Target::End(end) if (end.board.rows(), end.board.cols()) != (board.rows(), board.cols()) => {
                Some(("end", format!("the end grid must be {}×{} like the start", board.rows(), board.cols())))
            }
            Target::End(end) if !free(board, end.avatar.cell) => {
                Some(("end", "the avatar must end on a cell that is free at the start".to_owned()))
            }
            Target::End(end) => {
                board.cells().find(|&cell| board.is_free(cell) != end.board.is_free(cell)).map(|cell| {
                    (
                        "end",
                        format!("row {}, column {}: walls must be the same as at the start", cell.row(), cell.col()),
                    )
                })
            }
        };
        fault.map_or(Ok(Self { start, target }), |(field, detail)| Err(InputError::at(field, detail)))
    }

    pub fn start_rows(&self) -> Vec<String> {
        rows_of(&self.start.board, Some(self.start.avatar), self.goal())
    }

    pub fn end_rows(&self) -> Option<Vec<String>> {
        self.end().map(|end| rows_of(&end.board, Some(end.avatar), None))
    }
}

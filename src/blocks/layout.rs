//! Grids as rows of text, in both directions.

use std::fmt::Write;

use super::board::Board;
use super::error::{InputError, quoted};
use super::geometry::{Cell, Direction, MAX_SIDE, Pose};
use super::grid::{Grid, MustMatch, Target, World};
use super::things::{MAX_AMOUNT, Pile};
use super::worlds::{Aim, Domain};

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
        let plain = |cell| board.is_free(cell) && board.pile(cell) == Pile::default() && self.goal != Some(cell);
        board.cells().filter(move |&cell| board.is_unknown(cell) || plain(cell))
    }

    /// Reads rows, top row first. Blank rows are passed over.
    pub fn parse(rows: &[impl AsRef<str>], domain: Domain) -> Result<Self, InputError> {
        Self::parse_like(rows, domain, None)
    }

    /// `cols` settles whether a row such as `>1` is one cell or two.
    fn parse_like(rows: &[impl AsRef<str>], domain: Domain, cols: Option<usize>) -> Result<Self, InputError> {
        let rows = rows.iter().map(|row| row.as_ref().trim_start_matches('\u{feff}'));
        let rows: Vec<&str> = rows.filter(|row| !row.trim().is_empty()).take(MAX_SIDE + 1).collect();
        let is_one_column = cols.is_none_or(|cols| cols == 1)
            && rows.iter().all(|row| read_cell(row.trim(), domain).is_ok())
            && (cols.is_some() || rows.iter().any(|row| is_surely_one_cell(row, domain)));
        let split = |row| if is_one_column { vec![row] } else { split_row(row) };
        let rows: Vec<Vec<&str>> = rows.into_iter().map(str::trim).map(split).collect();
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
                read_cell(text, domain)
                    .and_then(|content| layout.put(Cell::new(row, col), content))
                    .map_err(located)?;
            }
        }
        Ok(layout)
    }

    fn put(&mut self, cell: Cell, content: Content) -> Result<(), String> {
        match content {
            Content::Wall => {}
            Content::Unknown => self.board.set_unknown(cell),
            Content::Free { pile, facing, is_goal } => {
                self.board.set_pile(cell, pile);
                if is_goal && self.goal.replace(cell).is_some() {
                    return Err("this is a second goal; keep one `*`".into());
                }
                if facing.is_some_and(|facing| self.avatar.replace(Pose { cell, facing }).is_some()) {
                    return Err("this is a second avatar; keep one of ^ > v <".into());
                }
            }
        }
        Ok(())
    }

    pub fn to_rows(&self, domain: Domain) -> Vec<String> {
        rows_of(&self.board, self.avatar, self.goal, domain)
    }

    fn into_world(self) -> Result<World, InputError> {
        if let Some(cell) = self.board.cells().find(|&cell| self.board.is_unknown(cell)) {
            let place = format!("row {}, column {}", cell.row(), cell.col());
            return Err(InputError::new(format!("{place}: `?` belongs only in the layout of a request; use # or .")));
        }
        let avatar = self.avatar.ok_or_else(|| InputError::new("the grid has no avatar; put one of ^ > v < on it"))?;
        Ok(World::new(self.board, avatar))
    }
}

/// What the text of one cell says.
enum Content {
    Wall,
    Unknown,
    Free { pile: Pile, facing: Option<Direction>, is_goal: bool },
}

fn read_cell(text: &str, domain: Domain) -> Result<Content, String> {
    let rules = domain.rules();
    let first = |text: &str, letters: &[char]| {
        letters.iter().position(|letter| text.chars().next().is_some_and(|own| own.eq_ignore_ascii_case(letter)))
    };
    match text {
        "#" => return Ok(Content::Wall),
        "?" => return Ok(Content::Unknown),
        "." => return Ok(Content::Free { pile: Pile::default(), facing: None, is_goal: false }),
        _ => {}
    }
    let (facing, is_goal) = (first(text, &ARROWS).map(|arrow| Direction::ALL[arrow]), text.starts_with('*'));
    if is_goal && !rules.has_goals() {
        let aim = if rules.aim == Aim::End { "its end grid is the target" } else { "the task is to leave nothing" };
        return Err(format!("a {} grid has no goal `*`; {aim}", domain.name()));
    }
    let rest = &text[usize::from(is_goal || facing.is_some())..];
    let kind = first(rest, rules.kinds).map_or(0, |index| index as u8 + 1);
    let number = &rest[usize::from(kind > 0)..];
    let digits = number.strip_prefix('-').filter(|_| rules.has_holes()).unwrap_or(number);
    let has_its_kind = kind > 0 || rules.kinds.is_empty();
    if !rest.is_empty() && (digits.is_empty() || !has_its_kind || !digits.bytes().all(|byte| byte.is_ascii_digit())) {
        let piles = match rules.kinds {
            [] => "a number".to_owned(),
            kinds => itertools::join(kinds.iter().map(|letter| format!("{letter}3")), " "),
        };
        return Err(format!("{} is not a cell; use # . * ^ > v < or {piles}", quoted(text)));
    }
    let amount: i16 = if rest.is_empty() { 0 } else { number.parse().unwrap_or(i16::MAX) };
    if amount != 0 && rules.works.is_empty() {
        return Err("a maze has no markers; use the karel domain".into());
    }
    if !(-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount) {
        return Err(format!("a cell holds at most {MAX_AMOUNT} things"));
    }
    Ok(Content::Free { pile: Pile { kind, amount }, facing, is_goal })
}

/// For a row that reads as one cell: whether it cannot also be a cell for each character.
fn is_surely_one_cell(row: &str, domain: Domain) -> bool {
    let characters = split_row(row.trim());
    row.contains(' ') || characters.len() == 1 || characters.iter().any(|text| read_cell(text, domain).is_err())
}

/// Reads one cell past the limit, so that the caller sees a row that is too long.
fn split_row(row: &str) -> Vec<&str> {
    if row.contains(char::is_whitespace) {
        row.split_whitespace().take(MAX_SIDE + 1).collect()
    } else {
        row.split_inclusive(|_| true).take(MAX_SIDE + 1).collect()
    }
}

fn rows_of(board: &Board, avatar: Option<Pose>, goal: Option<Cell>, domain: Domain) -> Vec<String> {
    let row_text = |row| {
        let mut text = String::with_capacity(2 * board.cols() + 2);
        for cell in (0..board.cols()).map(|col| Cell::new(row, col)) {
            let (pile, arrow) = (board.pile(cell), avatar.filter(|avatar| avatar.cell == cell));
            let mark = arrow.map(|avatar| ARROWS[avatar.facing as usize]).or((goal == Some(cell)).then_some('*'));
            if mark.is_none() && pile == Pile::default() {
                text.push_str(if board.is_free(cell) {
                    ". "
                } else if board.is_unknown(cell) {
                    "? "
                } else {
                    "# "
                });
                continue;
            }
            text.extend(mark);
            if pile != Pile::default() {
                text.extend(pile.kind.checked_sub(1).map(|index| domain.rules().kinds[usize::from(index)]));
                write!(text, "{}", pile.amount).expect("a string takes any text");
            }
            text.push(' ');
        }
        // A row with no space is a cell for each character, so a lone cell of several characters keeps its space.
        if board.cols() > 1 || text.len() == 2 {
            text.pop();
        }
        text
    };
    (0..board.rows()).map(row_text).collect()
}

impl Grid {
    /// Reads a grid of a task, all of whose end is graded. The error's field is `start` or `end`.
    pub fn parse<S: AsRef<str>>(start: &[S], end: Option<&[S]>, domain: Domain) -> Result<Self, InputError> {
        let layout = Layout::parse(start, domain).map_err(|error| error.within("start"))?;
        let goal = layout.goal;
        let start = layout.into_world().map_err(|error| error.within("start"))?;
        let target = match (domain.rules().aim, end, goal) {
            (Aim::End, None, _) => return Err(InputError::at("end", "a Karel grid needs its end state; add `end`")),
            (Aim::End, Some(end), _) => {
                let end = Layout::parse_like(end, domain, Some(start.board.cols())).and_then(Layout::into_world);
                Target::End(end.map_err(|error| error.within("end"))?, MustMatch::ALL)
            }
            (_, Some(_), _) => {
                return Err(InputError::at("end", format!("a {} has no end grid; remove it", domain.name())));
            }
            (_, _, Some(goal)) => Target::Goal(goal),
            (Aim::Goal, ..) => return Err(InputError::at("start", "the maze has no goal; put a `*` on it")),
            _ => Target::Cleared,
        };
        Self::new(start, target)
    }

    pub fn start_rows(&self, domain: Domain) -> Vec<String> {
        rows_of(&self.start.board, Some(self.start.avatar), self.goal(), domain)
    }

    pub fn end_rows(&self, domain: Domain) -> Option<Vec<String>> {
        self.end().map(|end| rows_of(&end.board, Some(end.avatar), None, domain))
    }
}

//! What the importers share.

use serde::Deserialize;
use serde_json::Value;

use super::error::{FormatError, Result, invalid, unheld};
use crate::blocks::error::quoted;
use crate::blocks::geometry::MAX_SIDE;
use crate::blocks::name::{LONGEST_NAME, is_word_character};
use crate::blocks::program::{MAX_BLOCKS, MAX_NESTING};
use crate::blocks::{Block, Board, Domain, Grid, Name, Program, Statement, Toolbox};

/// The text without what editors add unseen: a byte order mark, their own line ends, and no-break spaces.
pub fn cleaned(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// A file that is being imported.
#[derive(Clone, Copy)]
pub struct Upload<'a> {
    index: usize,
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> Upload<'a> {
    pub fn new(index: usize, name: &'a str, text: &'a str) -> Result<Self> {
        let upload = Self { index, name, text };
        if text.trim().is_empty() { Err(upload.blame(invalid("the file is empty"))) } else { Ok(upload) }
    }

    /// The name without its folder.
    pub fn base_name(self) -> &'a str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default().trim()
    }

    /// The name to compare: in lower case, and without the `.txt` that some editors add.
    pub fn plain_name(self) -> String {
        self.base_name().to_lowercase().trim_end_matches(".txt").to_owned()
    }

    pub fn starts_with(self, start: char) -> bool {
        self.text.trim_start().starts_with(start)
    }

    /// Reads the text, and blames this file for any error.
    pub fn read<T>(self, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        read(self.text).map_err(|error| self.blame(error))
    }

    pub fn blame(self, error: FormatError) -> FormatError {
        error.at(quoted(self.base_name())).in_field(format!("files[{}]", self.index))
    }
}

/// Fills a slot that one import may fill only once.
pub fn fill_once<T>(slot: &mut Option<T>, value: T, what: &str) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(invalid(format!("this is a second {what}; import one level at a time"))),
        None => Ok(()),
    }
}

pub fn json(text: &str) -> Result<Value> {
    let mut reader = serde_json::Deserializer::from_str(text);
    // Blockly nests each block in the one before it, so 63 in a row pass serde's limit.
    if has_few_brackets(text) {
        reader.disable_recursion_limit();
    }
    Value::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value)).map_err(not_json)
}

/// Whether the text cannot nest deeper than a recursive reader may go.
fn has_few_brackets(text: &str) -> bool {
    text.matches(['{', '[']).count() <= 6 * MAX_BLOCKS
}

pub fn not_json(error: serde_json::Error) -> FormatError {
    invalid(format!("not valid JSON: {error}"))
}

/// JSON, or what JavaScript also allows in a literal, such as a comment or a comma at the end.
pub fn javascript_literal(text: &str) -> Result<Value> {
    // The lenient reader has no limit on depth, and the strict one names an error better.
    json(text)
        .or_else(|error| if has_few_brackets(text) { json5::from_str(text).map_err(|_| error) } else { Err(error) })
}

/// A whole number. The platforms write them bare or in quotes, and other tools as `8.0`.
pub fn integer(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

/// A whole number from 0.
pub fn number(value: &Value) -> Option<usize> {
    integer(value)?.try_into().ok()
}

/// Sorts `task2` before `task10`.
pub fn in_natural_order(stem: &str) -> (String, usize, String) {
    (stem.trim_end_matches(|character: char| character.is_ascii_digit()).to_owned(), stem.len(), stem.to_owned())
}

/// The toolbox with all that a program uses.
pub fn widened(toolbox: Toolbox, code: &Program) -> Toolbox {
    let blocks = code.statements().filter_map(Statement::block).filter(|&block| block != Block::Call);
    let conditions = code.conditions();
    let wider = Toolbox::new(blocks.chain(toolbox.blocks), conditions.chain(toolbox.conditions), None);
    Toolbox { blocks: wider.blocks, conditions: wider.conditions, ..toolbox }
}

/// Whether the empty program solves every grid.
pub fn is_done_at_start(grids: &[Grid]) -> bool {
    grids.iter().all(|grid| grid.is_solved_by(&grid.start))
}

/// A JSON value for a message.
pub fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| quoted(&value.to_string()), quoted)
}

pub fn walled_board(rows: usize, cols: usize) -> Result<Board> {
    if [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        Ok(Board::walled(rows, cols))
    } else {
        Err(unheld(format!("the grid has {rows} rows and {cols} columns; Tasksmith holds 1 to {MAX_SIDE} of each")))
    }
}

/// Keeps a program that is being read within the limits of any other program.
#[derive(Default)]
pub struct Tally(usize);

impl Tally {
    /// Counts a block that stands inside `nesting` constructs.
    pub fn count(&mut self, nesting: usize, is_construct: bool) -> Result<()> {
        self.0 += 1;
        if self.0 > MAX_BLOCKS {
            Err(unheld(format!("a program may have at most {MAX_BLOCKS} blocks")))
        } else if is_construct && nesting >= MAX_NESTING {
            Err(unheld(format!("constructs may be nested at most {MAX_NESTING} deep")))
        } else {
            Ok(())
        }
    }
}

/// A name for a function that another language or platform calls `text`. It hides no block, and is not `is_taken`.
pub fn function_name(text: &str, domain: Domain, is_taken: impl Fn(Name) -> bool) -> Name {
    let words = text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty());
    let whole = itertools::join(words, "_");
    // Room for the longest ending.
    let stem = &whole[..whole.floor_char_boundary(LONGEST_NAME - "_250".len())];
    let endings = ["", "_"].map(str::to_owned).into_iter().chain((2..).map(|number| format!("_{number}")));
    let mut names = endings.filter_map(|ending| Name::new(&format!("{stem}{ending}")).ok());
    names.find(|&name| domain.block(name.as_str()).is_err() && !is_taken(name)).expect("the endings never run out")
}

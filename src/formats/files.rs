//! What goes into an export and comes out of an import.

use super::error::{Result, unheld};
use crate::blocks::{Domain, Grid, Layout, Program, Statement, Task, World};
use crate::messages::Language;

/// The most cells of all grids together in one export or import, which keeps a reply to a few megabytes.
pub const MAX_CELLS: usize = 65_536;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub content: String,
    holds_solution: bool,
}

impl File {
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        Self { name: name.into(), content: content.into(), holds_solution: false }
    }

    pub(super) fn with_solution(self, holds_solution: bool) -> Self {
        Self { holds_solution, ..self }
    }

    /// A name that says so, if the file holds the solution.
    pub fn download_name(&self) -> String {
        if self.holds_solution { self.name.replacen('.', "-solution.", 1) } else { self.name.clone() }
    }

    pub fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("svg") => "image/svg+xml",
            Some("json") => "application/json",
            Some("xml" | "level") => "application/xml",
            Some("py") => "text/x-python",
            _ => "text/plain",
        }
    }
}

/// What an export writes.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub task: &'a Task,
    pub code: Option<&'a Program>,
    /// In place of `code`: a solution that no file is to show.
    pub withheld: Option<&'a Program>,
    /// More grids for grading.
    pub hidden_grids: &'a [Grid],
    /// Blocks that lie unconnected beside the starter.
    pub pieces: &'a [Statement],
    /// The one grid that a picture is to show.
    pub only_grid: Option<usize>,
    pub language: Language,
}

impl<'a> Contents<'a> {
    pub fn new(task: &'a Task, code: Option<&'a Program>) -> Self {
        Self {
            task,
            code,
            withheld: None,
            hidden_grids: &[],
            pieces: &[],
            only_grid: None,
            language: Language::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Export {
    pub files: Vec<File>,
    /// How the task will differ on the other side.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub task: Option<Task>,
    pub hidden_grids: Vec<Grid>,
    pub code: Option<Program>,
    pub spec: Option<Specification>,
    /// Karel's start worlds, where nothing says what is to become of them.
    pub worlds: Vec<World>,
    /// What the files say that the result does not.
    pub notes: Vec<String>,
}

/// What a task is to be made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specification {
    pub domain: Domain,
    pub sketch: Program,
    pub max_blocks: usize,
    pub layout: Layout,
}

pub fn cells_in<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> usize {
    grids.into_iter().map(|grid| grid.start.board.rows() * grid.start.board.cols()).sum()
}

pub(super) fn check_cells<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> Result<()> {
    check_cell_count(cells_in(grids))
}

pub(super) fn check_cell_count(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        return Err(unheld(format!("the grids have over {MAX_CELLS} cells in all; use fewer grids at a time")));
    }
    Ok(())
}

//! Maze and Karel tasks in other people's formats. No I/O: files are names and text.
//!
//! A block, wall or target that the other side cannot hold is refused by name. Any lesser difference becomes a note.

mod blockly;
mod blockly_games;
mod code_org;
mod error;
mod reading;
mod research;
pub mod script;
mod stanford_karel;
mod svg;
mod text;
mod tiles;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use error::{Fault, FormatError};

use crate::blocks::{Bytecode, Domain, GoalRule, Layout, Program, Task};
use error::{Result, invalid, unheld};
use reading::Source;

/// The most files in one import. Four Stanford Karel grids and their program are nine.
pub const MAX_FILES: usize = 16;

/// `svg` and `text` are for export only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Svg,
    Text,
    BlocklyGames,
    CodeOrg,
    StanfordKarel,
    Research,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub content: String,
}

impl File {
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        Self { name: name.into(), content: content.into() }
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

#[derive(Clone, Debug, Default)]
pub struct Export {
    pub files: Vec<File>,
    /// How the task will differ on the other side.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub task: Option<Task>,
    pub code: Option<Program>,
    pub spec: Option<Specification>,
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

pub fn export(format: Format, task: &Task, code: Option<&Program>) -> Result<Export> {
    if code.is_some_and(Program::has_holes) {
        return Err(unheld("no format holds a program with holes; fill in each A, B and X").in_field("code"));
    }
    let mut export = match format {
        Format::Svg => svg::export(task, code),
        Format::Text => text::export(task, code),
        Format::BlocklyGames => blockly_games::export(task, code)?,
        Format::CodeOrg => code_org::export(task, code)?,
        Format::StanfordKarel => stanford_karel::export(task, code)?,
        Format::Research => research::export(task, code),
    };
    export.notes.extend(code.and_then(|code| shortfall(task, code)));
    Ok(export)
}

pub fn import(format: Format, files: &[File]) -> Result<Import> {
    let read = match format {
        Format::Svg | Format::Text => {
            let detail = "svg and text are for export only; import blockly-games, code-org, stanford-karel or research";
            return Err(invalid(detail).in_field("format"));
        }
        Format::BlocklyGames => blockly_games::import,
        Format::CodeOrg => code_org::import,
        Format::StanfordKarel => stanford_karel::import,
        Format::Research => research::import,
    };
    if !(1..=MAX_FILES).contains(&files.len()) {
        return Err(invalid(format!("send 1 to {MAX_FILES} files, not {}", files.len())).in_field("files"));
    }
    let texts: Vec<String> = files.iter().map(|file| reading::cleaned(&file.content)).collect();
    let source = |index: usize| Source::new(index, &files[index].name, &texts[index]);
    let sources: Vec<Source> = (0..files.len()).map(source).collect::<Result<_>>()?;
    let mut import = read(&sources).map_err(|error| error.in_field("files"))?;
    import.code.take_if(|code| code.0.is_empty());
    if let (Some(task), Some(code)) = (&import.task, &import.code) {
        import.notes.extend(shortfall(task, code));
    }
    Ok(import)
}

/// Says why a program is not a solution, so that nobody takes it for one.
fn shortfall(task: &Task, code: &Program) -> Option<String> {
    let bytecode = Bytecode::compile(code);
    let solves = |rule| bytecode.as_ref().is_some_and(|bytecode| bytecode.solves(task, rule));
    let fault = match (solves(GoalRule::End), task.toolbox.admits(code)) {
        (true, true) => return None,
        (true, false) => "solves the task, but not within its toolbox and block limit",
        (false, _) if solves(GoalRule::Touch) => "reaches the goal but does not end on it",
        (false, _) => "does not solve the task",
    };
    Some(format!("The program {fault}."))
}

fn require_domain(task: &Task, domain: Domain, reason: &str) -> Result<()> {
    if task.domain == domain { Ok(()) } else { Err(unheld(reason).in_field("task.domain")) }
}

/// Joins names with commas.
fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

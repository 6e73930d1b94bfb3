//! Tasks as pictures, as words and in other people's formats. No I/O: files are names and text.
//!
//! A block, wall or target that the other side cannot hold is refused by name. Any lesser difference becomes a note.

mod blockly;
mod blockly_games;
mod code_org;
mod error;
mod files;
mod graded;
mod posed;
mod python_turtle;
mod reading;
mod research;
pub mod script;
mod stanford_karel;
mod svg;
mod text;
mod things;
mod tiles;
mod words;
mod writing;
mod xml;

use itertools::Itertools;

pub use error::{Fault, FormatError};
pub use files::{Contents, Export, File, Import, Specification, cells_in};
pub use posed::{Grids, Posed, Scope};

use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Bytecode, Domain, GoalRule, Program, Setup, Task};
use crate::budget::Budget;
use error::{Result, invalid, unheld};
use reading::Upload;

/// The most files in one import: two Stanford Karel worlds for each grid, a program and a starter.
pub const MAX_FILES: usize = 2 * MAX_GRIDS + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Text,
    BlocklyGames,
    CodeOrg,
    StanfordKarel,
    Research,
    PythonTurtle,
}

impl Format {
    pub const ALL: [Self; 7] = [
        Self::Svg,
        Self::Text,
        Self::BlocklyGames,
        Self::CodeOrg,
        Self::StanfordKarel,
        Self::Research,
        Self::PythonTurtle,
    ];

    pub fn name(self) -> &'static str {
        ["svg", "text", "blockly-games", "code-org", "stanford-karel", "research", "python-turtle"][self as usize]
    }

    /// Whether even a small file or task can take long: one map makes hundreds of grids, and an export proves its levels.
    pub fn is_costly(self) -> bool {
        self == Self::CodeOrg
    }

    /// Finds a format by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

pub fn export(format: Format, contents: &Contents, budget: &mut Budget) -> Result<Export> {
    let mut export = write(format, contents, budget)?;
    let left_out = [
        (!contents.hidden_grids.is_empty() && format != Format::StanfordKarel, "hidden_grids", Format::StanfordKarel),
        (!contents.pieces.is_empty() && format != Format::CodeOrg, "pieces", Format::CodeOrg),
        (contents.only_grid.is_some() && format != Format::Svg, "grid", Format::Svg),
    ];
    for (_, field, holder) in left_out.into_iter().filter(|(is_left_out, ..)| *is_left_out) {
        export.notes.push(format!("Only {} takes `{field}`; here it is passed over.", holder.name()));
    }
    export.notes.extend(contents.code.and_then(|code| shortfall(contents.task, code)));
    Ok(export)
}

/// Why a format would refuse these contents, if it would.
pub fn refusal(format: Format, contents: &Contents, budget: &mut Budget) -> Option<FormatError> {
    match format {
        Format::Svg | Format::Text => check(format, contents).err(),
        _ => write(format, contents, budget).err(),
    }
}

fn check(format: Format, contents: &Contents) -> Result<()> {
    if contents.code.or(contents.withheld).is_some_and(Program::has_holes) {
        return Err(unheld("no format holds a program with holes; fill in each A, B and X").in_field("code"));
    }
    if contents.task.figure.is_some() && format.scope(Domain::Turtle).is_none() {
        return Err(unheld(format!("{} has no turtle; use another format", format.name())).in_field("task.domain"));
    }
    // A picture shows only as many grids as suit it.
    let grids = contents.task.grids.iter().chain(contents.hidden_grids).filter(|_| format != Format::Svg);
    files::check_cells(grids).map_err(|error| error.in_field("task.grids"))
}

fn write(format: Format, contents: &Contents, budget: &mut Budget) -> Result<Export> {
    check(format, contents)?;
    match format {
        Format::Svg => Ok(svg::export(contents)),
        Format::Text => Ok(text::export(contents)),
        Format::BlocklyGames => blockly_games::export(contents),
        Format::CodeOrg => code_org::export(contents, budget),
        Format::StanfordKarel => stanford_karel::export(contents),
        Format::Research => research::export(contents),
        Format::PythonTurtle => match &contents.task.figure {
            Some(figure) => python_turtle::export(contents, figure),
            None => Err(unheld("python-turtle holds only turtle tasks").in_field("task.domain")),
        },
    }
}

pub fn check_file_count(count: usize) -> Result<()> {
    if !(1..=MAX_FILES).contains(&count) {
        return Err(invalid(format!("send 1 to {MAX_FILES} files, not {count}")).in_field("files"));
    }
    Ok(())
}

pub fn import(format: Format, files: &[File]) -> Result<Import> {
    let read = match format {
        Format::Svg | Format::Text | Format::PythonTurtle => {
            let name = format.name();
            let detail =
                format!("{name} is for export only; import blockly-games, code-org, stanford-karel or research");
            return Err(invalid(detail).in_field("format"));
        }
        Format::BlocklyGames => blockly_games::import,
        Format::CodeOrg => code_org::import,
        Format::StanfordKarel => stanford_karel::import,
        Format::Research => research::import,
    };
    check_file_count(files.len())?;
    let texts: Vec<String> = files.iter().map(|file| reading::cleaned(&file.content)).collect();
    let upload = |index: usize| Upload::new(index, &files[index].name, &texts[index]);
    let uploads: Vec<Upload> = (0..files.len()).map(upload).try_collect()?;
    let mut import = read(&uploads).map_err(|error| error.in_field("files"))?;
    import.code.take_if(|code| code.0.is_empty());
    if let (Some(task), Some(code)) = (&import.task, &import.code) {
        import.notes.extend(shortfall(task, code));
    }
    if import.task.as_ref().is_some_and(|task| task.figure.is_none() && reading::is_done_at_start(&task.grids)) {
        import.notes.push("The start is already the end, so the empty program solves the task.".to_owned());
    }
    import.notes = import.notes.into_iter().unique().collect();
    Ok(import)
}

/// Whether the program solves the task within its limits.
fn passes(code: &Program, task: &Setup, rule: GoalRule) -> bool {
    task.toolbox.admits(code) && Bytecode::compile(code).is_some_and(|code| code.solves(task, rule))
}

/// Says why a program is not a solution, so that nobody takes it for one.
fn shortfall(task: &Task, code: &Program) -> Option<String> {
    let bytecode = Bytecode::compile(code);
    let solves = |rule| bytecode.as_ref().is_some_and(|bytecode| bytecode.solves(task, rule));
    let fault = match (solves(GoalRule::End), task.toolbox.admits(code)) {
        (true, true) => return None,
        (true, false) => "solves the task, but not within its toolbox and block limit",
        (false, _) if solves(GoalRule::Touch) => "reaches the goal but does not end on it",
        (false, _) if solves(GoalRule::EachMove) => "does the work, but then goes on and fails",
        (false, _) => "does not solve the task",
    };
    Some(format!("The program {fault}."))
}

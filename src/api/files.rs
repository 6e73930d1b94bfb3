//! `POST /export`, `/export/formats` and `/import`: tasks as pictures and as the files of other platforms.

use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::Schema;
use utoipa::{PartialSchema, ToSchema};

use super::wire::names::one_of;
use super::wire::{Code, DomainJson, GridJson, TaskJson};
use super::{DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result};
use crate::blocks::program::MAX_BLOCKS;
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Domain, Grid, MustMatch, Program, Target, Task};
use crate::budget::Budget;
use crate::formats::{self, Contents, Fault, File, Format, FormatError, Specification, cells_in};
use crate::messages::Language;

/// Up to these sizes a call takes a few milliseconds, and does not wait for a worker.
const QUICK_CELLS: usize = 1500;
const QUICK_GRIDS: usize = 16;
const QUICK_BYTES: usize = 32 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "&str")]
pub struct FormatName(pub Format);

impl TryFrom<String> for FormatName {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let known = || Format::ALL.map(Format::name).join(", ");
        Format::named(&name).map(Self).ok_or_else(|| format!("unknown format `{name}`; use one of {}", known()))
    }
}

impl From<FormatName> for &str {
    fn from(format: FormatName) -> Self {
        format.0.name()
    }
}

impl PartialSchema for FormatName {
    fn schema() -> RefOr<Schema> {
        one_of(Format::ALL.map(Format::name))
    }
}

impl ToSchema for FormatName {
    fn name() -> std::borrow::Cow<'static, str> {
        "Format".into()
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportRequest {
    pub task: TaskJson,
    /// The solution, to put in the files and to check a Code.org level with.
    pub code: Option<Code>,
    /// `false` keeps `code` out of the files, for those that go to students. `true` if left out.
    pub include_code: Option<bool>,
    pub format: FormatName,
    /// `stanford-karel` only: more worlds, for grading. Leave them out of files that go to students.
    #[schema(max_items = 256)]
    pub hidden_grids: Option<Vec<GridJson>>,
    /// `code-org` only: the `pieces` of an `order` quiz, which become unconnected start blocks.
    #[schema(max_items = 250)]
    pub pieces: Option<Vec<String>>,
    /// `svg` only: the one grid to draw, from 0.
    pub grid: Option<usize>,
    pub language: Option<LanguageTag>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct ExportReply {
    pub files: Vec<ExportedFile>,
    /// How the task will differ on the other platform.
    pub notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ExportedFile {
    pub name: String,
    /// A name to save the file under. A file with the solution in it never shares this with one that has none.
    pub download_name: String,
    pub media_type: &'static str,
    pub content: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FormatsRequest {
    pub task: TaskJson,
    /// The program that the files are to hold, if any.
    pub code: Option<Code>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[derive(Serialize, ToSchema)]
pub struct FormatsReply {
    /// Those in which `/export` writes this task and code.
    pub formats: Vec<FormatName>,
    pub refused: Vec<RefusedFormat>,
}

#[derive(Serialize, ToSchema)]
pub struct RefusedFormat {
    pub format: FormatName,
    /// What it cannot hold.
    pub detail: String,
}

/// A file to import. One of an export's reply will do as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = File)]
pub struct FileJson {
    pub name: String,
    pub content: String,
    /// Passed over.
    pub download_name: Option<String>,
    /// Passed over.
    pub media_type: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"format": "blockly-games", "files": [{"name": "map.json", "content": "[[2,1,3]]"}]})))]
pub struct ImportRequest {
    pub format: FormatName,
    #[schema(min_items = 1, max_items = 514)]
    pub files: Vec<FileJson>,
    pub deadline_ms: Option<DeadlineMs>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct ImportReply {
    pub task: Option<TaskJson>,
    /// Where the files hold a program.
    pub code: Option<String>,
    /// Where Stanford Karel worlds are named `hidden1.w` and so on.
    pub hidden_grids: Option<Vec<GridJson>>,
    /// In place of `task`: Stanford Karel worlds that have no end. A `start` can be the `layout` of `/synthesize`.
    pub grids: Option<Vec<GridJson>>,
    /// Where the files hold a specification.
    pub spec: Option<ImportedSpec>,
    /// What the files say that the result does not.
    pub notes: Vec<String>,
}

/// A request for `/synthesize`.
#[derive(Serialize, ToSchema)]
pub struct ImportedSpec {
    pub domain: DomainJson,
    pub sketch: String,
    pub max_blocks: usize,
    pub rows: usize,
    pub cols: usize,
    /// Where the specification fixes any cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<Vec<String>>,
}

/// An export that has been checked. Writing it needs no models.
pub struct CheckedExport {
    format: Format,
    task: Task,
    code: Option<Program>,
    includes_code: bool,
    hidden_grids: Vec<Grid>,
    pieces: Program,
    only_grid: Option<usize>,
    language: Language,
}

impl CheckedExport {
    pub fn new(request: ExportRequest, language: Language) -> Result<Self> {
        let task = request.task.read()?;
        let (hidden, pieces) = (request.hidden_grids.unwrap_or_default(), request.pieces.unwrap_or_default());
        for (field, count, most) in [("hidden_grids", hidden.len(), MAX_GRIDS), ("pieces", pieces.len(), MAX_BLOCKS)] {
            if count > most {
                return Err(
                    Error::new(ErrorCode::LimitExceeded, format!("send at most {most}, not {count}")).in_field(field)
                );
            }
        }
        if task.figure.is_some() && (request.grid.is_some() || !hidden.is_empty()) {
            let field = if hidden.is_empty() { "grid" } else { "hidden_grids" };
            return Err(Error::invalid(field, "a turtle task has no grids; leave this out"));
        }
        if request.grid.is_some_and(|index| index >= task.grids.len()) {
            return Err(Error::invalid("grid", format!("the task's grids are 0 to {}", task.grids.len() - 1)));
        }
        let must_match = task.must_match().unwrap_or(MustMatch::ALL);
        let read_grid =
            |(index, grid): (usize, &GridJson)| grid.read(task.domain, must_match, &format!("hidden_grids[{index}]"));
        Ok(Self {
            format: request.format.0,
            code: read_code(request.code, &task)?,
            includes_code: request.include_code.unwrap_or(true),
            hidden_grids: hidden.iter().enumerate().map(read_grid).try_collect()?,
            // As one text, in which a call finds its function.
            pieces: Code::Text(pieces.join(";\n")).read_for(&task, "pieces")?.program,
            only_grid: request.grid,
            language: request.language.map_or(language, |tag| tag.0),
            task,
        })
    }

    pub fn write(self, budget: &mut Budget) -> Result<ExportReply> {
        let Self { format, task, code, includes_code, hidden_grids, pieces, only_grid, language } = &self;
        let contents = Contents {
            task,
            code: code.as_ref().filter(|_| *includes_code),
            withheld: code.as_ref().filter(|_| !includes_code),
            hidden_grids,
            pieces: &pieces.0,
            only_grid: *only_grid,
            language: *language,
        };
        let export = formats::export(*format, &contents, budget)?;
        let file_json = |file: File| ExportedFile {
            download_name: file.download_name(),
            media_type: file.media_type(),
            name: file.name,
            content: file.content,
        };
        Ok(ExportReply { files: export.files.into_iter().map(file_json).collect(), notes: export.notes })
    }
}

fn read_code(code: Option<Code>, task: &Task) -> Result<Option<Program>> {
    code.map(|code| Ok(code.read_for(task, "code")?.program)).transpose()
}

fn is_quick(task: &Task, hidden_grids: &[Grid]) -> bool {
    task.grids.len() <= QUICK_GRIDS && cells_in(task.grids.iter().chain(hidden_grids)) <= QUICK_CELLS
}

fn now_or_queued<R: Send + 'static>(
    is_quick: bool,
    work: impl FnOnce(&mut Budget) -> Result<R> + Send + 'static,
) -> Result<Handling<R>> {
    if is_quick {
        work(&mut Budget::unlimited()).map(Handling::Done)
    } else {
        Ok(Handling::queued(|context| work(&mut context.budget)))
    }
}

pub fn export(request: ExportRequest, language: Language) -> Result<Handling<ExportReply>> {
    let export = CheckedExport::new(request, language)?;
    let is_quick = !export.format.is_costly() && is_quick(&export.task, &export.hidden_grids);
    now_or_queued(is_quick, |budget| export.write(budget))
}

pub fn formats(request: FormatsRequest, _: Language) -> Result<Handling<FormatsReply>> {
    let task = request.task.read()?;
    let code = read_code(request.code, &task)?;
    let is_costly = Format::ALL.iter().any(|format| format.is_costly() && format.scope(task.domain).is_some());
    now_or_queued(!is_costly && is_quick(&task, &[]), move |budget| {
        let (formats, refused) = Format::ALL.into_iter().partition_map(|format| {
            match formats::refusal(format, &Contents::new(&task, code.as_ref()), budget).map(|refusal| refusal.detail) {
                None => Either::Left(FormatName(format)),
                Some(detail) => Either::Right(RefusedFormat { format: FormatName(format), detail }),
            }
        });
        Ok(FormatsReply { formats, refused })
    })
}

pub fn import(request: ImportRequest, _: Language) -> Result<Handling<ImportReply>> {
    formats::check_file_count(request.files.len())?;
    let files: Vec<File> = request.files.into_iter().map(|file| File::new(file.name, file.content)).collect();
    let bytes: usize = files.iter().map(|file| file.content.len()).sum();
    let format = request.format.0;
    let is_quick = !format.is_costly() && files.len() <= QUICK_GRIDS && bytes <= QUICK_BYTES;
    now_or_queued(is_quick, move |_| read_files(format, &files))
}

/// Needs no models.
pub fn read_files(format: Format, files: &[File]) -> Result<ImportReply> {
    let import = formats::import(format, files)?;
    let karel_grids = |grids: Vec<Grid>| {
        (!grids.is_empty()).then(|| grids.iter().map(|grid| GridJson::new(grid, Domain::Karel)).collect())
    };
    Ok(ImportReply {
        task: import.task.as_ref().map(TaskJson::from),
        code: import.code.map(|code| code.to_string()),
        hidden_grids: karel_grids(import.hidden_grids),
        grids: karel_grids(import.worlds.into_iter().map(|start| Grid { start, target: Target::Cleared }).collect()),
        spec: import.spec.map(ImportedSpec::from),
        notes: import.notes,
    })
}

impl From<Specification> for ImportedSpec {
    fn from(Specification { domain, sketch, max_blocks, layout }: Specification) -> Self {
        Self {
            domain: domain.into(),
            sketch: sketch.one_line(),
            max_blocks,
            rows: layout.board.rows(),
            cols: layout.board.cols(),
            layout: (!layout.fixes_nothing()).then(|| layout.to_rows(domain)),
        }
    }
}

impl From<FormatError> for Error {
    fn from(FormatError { fault, field, detail, position }: FormatError) -> Self {
        let field = field.unwrap_or_else(|| "files".to_owned());
        let code = match fault {
            Fault::Unheld => ErrorCode::NotRepresentable,
            Fault::Invalid if field == "format" => ErrorCode::InvalidField,
            Fault::Invalid => ErrorCode::InvalidFile,
        };
        Self { position, ..Self::new(code, detail).in_field(field) }
    }
}

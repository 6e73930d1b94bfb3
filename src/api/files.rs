//! `POST /export` and `POST /import`: tasks as the files of other platforms.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wire::{Code, DomainJson, TaskJson};
use super::{Error, ErrorCode, Result, any_case};
use crate::api::Work;
use crate::formats::{self, Fault, File, Format, FormatError, Specification};
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportRequest {
    pub task: TaskJson,
    /// A program to put in the files. Leave it out of files that go to students.
    pub code: Option<Code>,
    #[serde(deserialize_with = "any_case")]
    pub format: Format,
}

#[derive(Serialize, ToSchema)]
pub struct ExportReply {
    pub files: Vec<FileJson>,
    /// How the task will differ on the other platform.
    pub notes: Vec<String>,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = File)]
pub struct FileJson {
    pub name: String,
    /// Always in a reply. An import does not need it.
    pub media_type: Option<String>,
    pub content: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"format": "blockly-games", "files": [{"name": "map.json", "content": "[[2,1,3]]"}]})))]
pub struct ImportRequest {
    #[serde(deserialize_with = "any_case")]
    pub format: Format,
    #[schema(min_items = 1, max_items = 16)]
    pub files: Vec<FileJson>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<TaskJson>,
    /// Where the files hold a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// Where the files hold a specification.
    #[serde(skip_serializing_if = "Option::is_none")]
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

pub fn export(request: ExportRequest, _: Language) -> Result<Work<ExportReply>> {
    let task = request.task.read()?;
    let code = request.code.map(|code| code.read(task.domain, "code")).transpose()?;
    let export = formats::export(request.format, &task, code.as_ref())?;
    let file_json = |file: File| FileJson {
        media_type: Some(file.media_type().to_owned()),
        name: file.name,
        content: file.content,
    };
    Ok(Work::Done(ExportReply { files: export.files.into_iter().map(file_json).collect(), notes: export.notes }))
}

pub fn import(request: ImportRequest, _: Language) -> Result<Work<ImportReply>> {
    let files: Vec<File> = request.files.into_iter().map(|file| File::new(file.name, file.content)).collect();
    let import = formats::import(request.format, &files)?;
    Ok(Work::Done(ImportReply {
        task: import.task.as_ref().map(TaskJson::from),
        code: import.code.map(|code| code.to_string()),
        spec: import.spec.map(ImportedSpec::from),
        notes: import.notes,
    }))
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
    fn from(FormatError { fault, field, detail, .. }: FormatError) -> Self {
        let field = field.unwrap_or_else(|| "files".to_owned());
        let code = match fault {
            Fault::Unheld => ErrorCode::NotRepresentable,
            Fault::Invalid if field == "format" => ErrorCode::InvalidField,
            Fault::Invalid => ErrorCode::InvalidFile,
        };
        Self::new(code, detail).in_field(field)
    }
}

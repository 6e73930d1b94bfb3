//! `POST /export` for lists.

use serde::Deserialize;
use utoipa::ToSchema;

use super::wire::{ListCode, ListExample, ListTask, read_further};
use crate::api::files::{ExportReply, ExportedFile};
use crate::api::{Handling, LanguageTag, Result, any_case};
use crate::lists::grade::Attempt;
use crate::lists::python::{pytest, starter, to_python};
use crate::messages::{Language, Message};

/// Downloading the answer must not replace a starter.
const ANSWER_NAME: &str = "answer.py";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ListExportRequest {
    pub task: ListTask,
    /// A program to put in place of the starter. Leave it out of files that go to students.
    pub code: Option<ListCode>,
    /// They get a test file of their own, to keep from students.
    pub hidden_examples: Option<Vec<ListExample>>,
    #[serde(deserialize_with = "any_case")]
    pub format: ListFormat,
    pub language: Option<LanguageTag>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ListFormat {
    Pytest,
}

pub fn export(request: ListExportRequest, language: Language) -> Result<Handling<ExportReply>> {
    let task = request.task.read()?;
    let code = request.code.map(|code| code.read_attempt(&task, "code")).transpose()?;
    let hidden = read_further(&request.hidden_examples.unwrap_or_default(), &task, "hidden_examples")?;
    let sentence = request.task.statement.unwrap_or_else(|| language.say(&Message::new("lists-return-examples")));
    let file = |name: &str, media_type, content| ExportedFile {
        name: name.into(),
        download_name: name.into(),
        media_type,
        content,
    };
    let python = |name, content| file(name, "text/x-python", content);
    let program = match code {
        Some(code) => {
            let text = match code {
                Attempt::Python(text, None) => text,
                Attempt::Operations(program) | Attempt::Python(_, Some(program)) => to_python(&program, task.names()),
            };
            ExportedFile { download_name: ANSWER_NAME.into(), ..python(pytest::STARTER_FILE, text) }
        }
        None => python(pytest::STARTER_FILE, request.task.starter.unwrap_or_else(|| starter(task.names()))),
    };
    let mut reply = ExportReply {
        files: vec![
            file(pytest::STATEMENT_FILE, "text/plain", pytest::statement(&sentence, &task)),
            program,
            python(pytest::TESTS_FILE, pytest::tests(task.examples())),
        ],
        notes: Vec::new(),
    };
    if !hidden.is_empty() {
        reply.files.push(python(pytest::HIDDEN_TESTS_FILE, pytest::tests(&hidden)));
        reply.notes.push(format!("{} is for grading; keep it from students", pytest::HIDDEN_TESTS_FILE));
    }
    Ok(Handling::Done(reply))
}

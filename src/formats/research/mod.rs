//! The files of the NeurTaskSyn research code: tasks as JSON, and specifications as text.

mod program;
mod spec;
mod task;

use serde_json::Value;

use super::error::{Result, invalid};
use super::reading::{Source, fill_once, not_json};
use super::{Export, File, Import};
use crate::blocks::{Program, Task};

pub fn export(task: &Task, code: Option<&Program>) -> Export {
    let mut notes = Vec::new();
    let mut files = vec![File::new("task.json", format!("{}\n", task::write(task, code, &mut notes)))];
    files.extend(code.and_then(|code| spec::write(task, code, &mut notes)).map(|text| File::new("spec.txt", text)));
    Export { files, notes }
}

pub fn import(sources: &[Source]) -> Result<Import> {
    let mut import = Import::default();
    for source in sources {
        source.read(|text| {
            if !source.starts_with('{') {
                return fill_once(&mut import.spec, spec::read(text, &mut import.notes)?, "specification");
            }
            let mut lines = serde_json::Deserializer::from_str(text).into_iter::<Value>();
            let line = lines.next().transpose().map_err(not_json)?.unwrap_or_default();
            if lines.next().transpose().map_err(not_json)?.is_some() {
                return Err(invalid("the file holds more than one task; import one line at a time"));
            }
            let (task, code) = task::read(&line, &mut import.notes)?;
            import.code = code;
            fill_once(&mut import.task, task, "task")
        })?;
    }
    Ok(import)
}

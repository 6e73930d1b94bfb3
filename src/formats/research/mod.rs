//! The files of the NeurTaskSyn research code: tasks as JSON, and specifications as text.

mod additions;
mod grid;
mod program;
mod spec;
mod task;

use serde_json::Value;

use super::error::{Result, invalid, unheld};
use super::files::{Contents, Export, File, Import};
use super::reading::{Upload, fill_once, not_json, widened};
use super::writing::{refuse_given, refuse_thin_walls, require_domain};
use crate::blocks::{Domain, Task, Toolbox};

const NAME: &str = "the research format";
const DOMAINS: [Domain; 2] = [Domain::Maze, Domain::Karel];

pub fn export(&Contents { task, code, .. }: &Contents) -> Result<Export> {
    require_domain(task, &DOMAINS, "the research format has only mazes and Karel; export this world as code-org")?;
    refuse_thin_walls(task, NAME)?;
    refuse_given(task, NAME)?;
    if let Some(index) = task.grids.iter().position(|grid| grid.start.bag.is_some()) {
        let detail = format!("{NAME} has no `bag`; export this task as stanford-karel");
        return Err(unheld(detail).in_field(format!("task.grids[{index}].bag")));
    }
    program::check(&task.toolbox, "task.allowed_blocks", "task.allowed_conditions")?;
    if let Some(code) = code {
        program::check(&widened(Toolbox::new([], [], None), code), "code", "code")?;
    }
    let mut notes = Vec::new();
    let line = format!("{}\n", task::write(task, code, &mut notes));
    let mut files = vec![File::new("task.json", line).with_solution(code.is_some())];
    files.extend(
        code.and_then(|code| spec::write(task, code, &mut notes))
            .map(|text| File::new("spec.txt", text).with_solution(true)),
    );
    Ok(Export { files, notes })
}

pub fn whole_toolbox(domain: Domain) -> Toolbox {
    let conditions = domain.known_conditions().filter(|&condition| program::condition_name(condition).is_some());
    Toolbox::new(domain.default_blocks(), conditions, None)
}

/// The research code checks the kinds of block and their number, and passes over our own keys.
pub fn enforced(task: &Task) -> Toolbox {
    Toolbox::new(task.toolbox.blocks.clone(), whole_toolbox(task.domain).conditions, task.toolbox.max_blocks)
}

pub fn import(uploads: &[Upload]) -> Result<Import> {
    let mut import = Import::default();
    for upload in uploads {
        upload.read(|text| {
            if !upload.starts_with('{') {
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

//! `tasksmith export` and `tasksmith import`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::read_request;
use crate::api::files::{self, FileJson, ImportRequest};
use crate::api::parse;
use crate::formats::Format;

#[derive(Args)]
pub struct Export {
    /// A task, an /export request, or a reply that holds a task, as JSON [default: standard input]
    file: Option<PathBuf>,
    /// Needed unless the request names one
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,
    /// The folder to write the files to
    #[arg(long, short, default_value = ".")]
    out: PathBuf,
    /// Leaves the solution out, for files that go to students
    #[arg(long)]
    no_code: bool,
    /// Replaces files that exist
    #[arg(long)]
    force: bool,
    /// Prints the reply, and writes no file
    #[arg(long, conflicts_with_all = ["out", "force"])]
    json: bool,
}

#[derive(Args)]
pub struct Import {
    /// The files of one level
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, short, ignore_case = true)]
    format: Format,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let request = self.request(parse(&read_request(self.file.as_deref())?)?)?;
        let crate::api::Work::Done(reply) = files::export(parse(request.to_string().as_bytes())?, Default::default())?
        else {
            unreachable!("an export needs no worker")
        };
        if self.json {
            return print_json(&reply);
        }
        let paths: Vec<PathBuf> = reply.files.iter().map(|file| self.out.join(&file.name)).collect();
        if let Some(taken) = paths.iter().find(|path| !self.force && path.symlink_metadata().is_ok()) {
            bail!("{} exists; choose another folder with --out, or replace it with --force", taken.display());
        }
        fs::create_dir_all(&self.out).with_context(|| format!("cannot make {}", self.out.display()))?;
        for (path, file) in paths.iter().zip(&reply.files) {
            fs::write(path, &file.content).with_context(|| format!("cannot write {}", path.display()))?;
        }
        reply.notes.iter().for_each(|note| eprintln!("note: {note}"));
        paths.iter().try_for_each(|path| Ok(writeln!(io::stdout(), "{}", path.display())?))
    }

    /// A reply's other fields play no part. A request keeps its own, so that a misspelt one is an error.
    fn request(&self, mut input: Map<String, Value>) -> Result<Value> {
        let domain = input.get("task").map_or(input.get("domain"), |task| task.get("domain"));
        ensure!(domain != Some(&json!("lists")), "no format holds a lists task; export a maze or Karel task");
        let mut request = match (input.remove("task"), input.remove("solution")) {
            (Some(task), Some(solution)) => json!({"task": task, "code": solution, "format": input.get("format")}),
            (Some(task), None) => {
                input.remove("notes");
                input.remove("spec");
                input.insert("task".to_owned(), task);
                input.into()
            }
            (None, _) if input.contains_key("grids") => json!({"task": input}),
            (None, _) => bail!("the JSON holds no task; give a task, or the reply of `tasksmith synthesize --json`"),
        };
        if let Some(format) = self.format {
            request["format"] = json!(format);
        }
        ensure!(!request["format"].is_null(), "no format is named; add --format, such as --format svg");
        if self.no_code {
            request["code"] = Value::Null;
        }
        Ok(request)
    }
}

impl Import {
    pub fn run(self) -> Result<()> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let content = String::from_utf8(read_request(Some(path))?);
            let content = content.with_context(|| format!("{name} is not UTF-8; save it as UTF-8"))?;
            Ok(FileJson { name, media_type: None, content })
        };
        let files = self.files.iter().map(read).collect::<Result<_>>()?;
        let crate::api::Work::Done(reply) =
            files::import(ImportRequest { format: self.format, files }, Default::default())?
        else {
            unreachable!("an import needs no worker")
        };
        print_json(&reply)
    }
}

fn print_json(reply: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(reply)?)?)
}

//! `tasksmith export` and `tasksmith import`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::read_request;
use crate::api::files::{CheckedExport, ExportReply, read_files};
use crate::api::parse;
use crate::formats::{File, Format};

#[derive(Args)]
pub struct Export {
    /// A task, an /export request, or a reply that holds a task, as JSON [default: standard input]
    file: Option<PathBuf>,
    /// Needed unless the request names one
    #[arg(long, short, ignore_case = true, value_parser = format_parser())]
    format: Option<Format>,
    /// The folder to write the files to
    #[arg(long, short, default_value = ".")]
    out: PathBuf,
    /// Leaves the solution out, for files that go to students
    #[arg(long)]
    no_code: bool,
    /// Also writes a reply's hidden grids, for stanford-karel
    #[arg(long)]
    hidden_grids: bool,
    /// The language of pictures and descriptions, such as es
    #[arg(long)]
    language: Option<String>,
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
    #[arg(long, short, ignore_case = true, value_parser = format_parser())]
    format: Format,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let mut request = self.request(parse(&read_request(self.file.as_deref())?)?)?;
        // Without the solution, an export cannot see that the platform lacks a block which the task needs.
        let mut reply = write(&request)?;
        if self.no_code {
            request["code"] = Value::Null;
            reply = write(&request)?;
        }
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
        ensure!(domain != Some(&json!("lists")), "no format holds a lists task; export a task of blocks");
        let hidden_grids = input.get("hidden_grids").filter(|_| self.hidden_grids).cloned();
        let mut request = match (input.remove("task"), input.remove("solution")) {
            (Some(task), Some(solution)) => json!({"task": task, "code": solution, "format": input.get("format")}),
            // The `question` of a quiz.
            (Some(task), None) if input.contains_key("text") => json!({"task": task, "pieces": input.get("pieces")}),
            (Some(task), None) => {
                input.remove("notes");
                input.remove("spec");
                input.insert("task".to_owned(), task);
                input.into()
            }
            (None, _) if input.contains_key("grids") => json!({"task": input}),
            (None, _) => match input.remove("question") {
                Some(Value::Object(question)) => return self.request(question),
                _ => bail!("the JSON holds no task; give a task, or the reply of `tasksmith synthesize --json`"),
            },
        };
        let flags = [
            ("format", json!(self.format.map(Format::name))),
            ("language", json!(self.language)),
            ("hidden_grids", json!(hidden_grids)),
        ];
        for (field, value) in flags.into_iter().filter(|(_, value)| !value.is_null()) {
            request[field] = value;
        }
        ensure!(!request["format"].is_null(), "no format is named; add --format, such as --format svg");
        Ok(request)
    }
}

impl Import {
    pub fn run(self) -> Result<()> {
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let content = String::from_utf8(read_request(Some(path))?);
            let content = content.with_context(|| format!("{name} is not UTF-8; save it as UTF-8"))?;
            Ok(File::new(name, content))
        };
        let files: Vec<File> = self.files.iter().map(read).collect::<Result<_>>()?;
        print_json(&read_files(self.format, &files)?)
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("unknown format"))
}

fn write(request: &Value) -> Result<ExportReply> {
    Ok(CheckedExport::new(parse(request.to_string().as_bytes())?, Default::default())?.write()?)
}

fn print_json(reply: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(reply)?)?)
}

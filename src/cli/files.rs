//! `tasksmith export` and `tasksmith import`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::read_request;
use crate::api::files::{CheckedExport, read_files};
use crate::api::{Call, endpoint, parse};
use crate::budget::Budget;
use crate::formats::{File, Format};

#[derive(Args)]
pub struct Export {
    /// A task, an /export request, or a reply that holds a task, as JSON [default: standard input]
    file: Option<PathBuf>,
    /// Needed unless the request names one
    #[arg(long, short, ignore_case = true, value_parser = PossibleValuesParser::new(export_formats()))]
    format: Option<String>,
    /// The folder to write the files to
    #[arg(long, short, default_value = ".")]
    out: PathBuf,
    /// Leaves the solution out, for files that go to students
    #[arg(long)]
    no_code: bool,
    /// Also writes a reply's hidden grids (stanford-karel) or hidden examples (pytest)
    #[arg(long)]
    hidden: bool,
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
        match self.no_code {
            true if request["format"].as_str().is_some_and(|name| Format::named(name).is_some()) => {
                request["include_code"] = false.into();
            }
            true => request["code"] = Value::Null,
            false => {}
        }
        let reply = export(&request)?;
        if self.json {
            return print_json(&reply);
        }
        let reply = Reply::deserialize(reply)?;
        let paths: Vec<PathBuf> = reply.files.iter().map(|file| self.out.join(&file.download_name)).collect();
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
        let hidden =
            ["hidden_grids", "hidden_examples"].map(|field| (field, json!(input.get(field).filter(|_| self.hidden))));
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
            (None, _) if input.contains_key("results") => {
                bail!("the JSON holds several tasks; export them one at a time, as with `jq .results[0]`")
            }
            (None, _) if input.contains_key("domain") => json!({"task": input}),
            (None, _) => match input.remove("question") {
                Some(Value::Object(question)) => return self.request(question),
                _ => bail!("the JSON holds no task; give a task, or the reply of `tasksmith synthesize --json`"),
            },
        };
        let flags = [("format", json!(self.format)), ("language", json!(self.language))];
        for (field, value) in flags.into_iter().chain(hidden).filter(|(_, value)| !value.is_null()) {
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

fn export_formats() -> impl Iterator<Item = &'static str> {
    Format::ALL.into_iter().map(Format::name).chain(["pytest"])
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("unknown format"))
}

/// What this command needs of an export's reply.
#[derive(Deserialize)]
struct Reply {
    files: Vec<ReplyFile>,
    notes: Vec<String>,
}

#[derive(Deserialize)]
struct ReplyFile {
    download_name: String,
    content: String,
}

/// The reply of `/export`, made without the models that a worker has.
fn export(request: &Value) -> Result<Value> {
    let body = request.to_string().into_bytes();
    Ok(match endpoint("/export").accept(&body, Default::default())? {
        Call::Answered(reply) => serde_json::from_slice(&reply)?,
        Call::Search { needs, .. } => {
            json!(
                CheckedExport::new(parse(&body)?, Default::default())?
                    .write(&mut Budget::lasting(needs.time_allowed))?
            )
        }
    })
}

fn print_json(reply: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string_pretty(reply)?)?)
}

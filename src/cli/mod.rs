//! The command line: one module for each command.

mod bench;
mod drawing;
mod files;
mod lists;
mod synthesize;
mod train;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::api;
use crate::generate::catalog::Catalog;
use crate::lists::sandbox;
use crate::messages::Language;

#[derive(Parser)]
#[command(version, about)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A YAML file of your own scenes and chores, to add to the built-in ones
    #[arg(long, global = true, env = "TASKSMITH_CATALOG", value_name = "FILE")]
    catalog: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Runs the HTTP service
    Serve(Box<crate::server::Settings>),
    /// Makes the tasks of some requests, and draws them in the terminal. A request with `count` is a batch
    Synthesize(synthesize::Requests),
    /// Makes the projects of some requests, and draws their steps in the terminal
    Project(synthesize::Requests),
    /// Makes the lessons of some requests, and draws them in the terminal
    Lesson(synthesize::Requests),
    /// Gives the next item for a student's history
    Practice(synthesize::Requests),
    /// Benchmarks
    #[command(subcommand)]
    Bench(bench::Benchmark),
    /// Makes training data for the maze and Karel models
    #[command(subcommand)]
    Train(train::TrainCommand),
    /// Training and test data for list exercises
    #[command(subcommand)]
    Lists(lists::ListsCommand),
    /// Writes a task as a picture, a description or another platform's files
    Export(files::Export),
    /// Reads another platform's files, and prints the task as JSON
    Import(files::Import),
    /// Prints every message in English, for a translator to start from
    Messages,
    /// Prints the OpenAPI document
    Openapi,
    /// Runs students' Python for the service that starts it
    #[command(name = sandbox::WORKER_COMMAND, hide = true)]
    PythonWorker,
}

impl Cli {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.catalog {
            let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
            Catalog::extend(&text).map_err(anyhow::Error::msg).with_context(|| path.display().to_string())?;
        }
        match self.command {
            Command::Serve(settings) => crate::server::serve(*settings),
            Command::Synthesize(requests) => requests.run("/synthesize"),
            Command::Project(requests) => requests.run("/project"),
            Command::Lesson(requests) => requests.run("/lesson"),
            Command::Practice(requests) => requests.run("/practice"),
            Command::Bench(benchmark) => benchmark.run(),
            Command::Train(step) => step.run(),
            Command::Lists(command) => command.run(),
            Command::Export(export) => export.run(),
            Command::Import(import) => import.run(),
            Command::Messages => Ok(io::stdout().write_all(Language::default().template().as_bytes())?),
            Command::PythonWorker => Ok(sandbox::serve()?),
            Command::Openapi => Ok(io::stdout().write_all(api::openapi::yaml().as_bytes())?),
        }
    }
}

/// Reads a request from a file, or from standard input if there is none or it is `-`.
pub fn read_request(file: Option<&Path>) -> Result<Vec<u8>> {
    let (source, name): (Box<dyn Read>, _) = match file.filter(|path| *path != Path::new("-")) {
        Some(path) => (Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?), path),
        None => (Box::new(io::stdin()), Path::new("standard input")),
    };
    let mut body = Vec::new();
    let past_the_limit = api::MAX_BODY_BYTES as u64 + 1;
    source.take(past_the_limit).read_to_end(&mut body).with_context(|| format!("cannot read {}", name.display()))?;
    if body.len() > api::MAX_BODY_BYTES {
        return Err(api::body_too_large().into());
    }
    Ok(body)
}

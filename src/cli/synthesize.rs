//! `tasksmith synthesize`, `project`, `lesson` and `practice`: requests in, and their tasks drawn in the terminal.

use std::io::Write as _;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::drawing::draw;
use crate::api;
use crate::models::{ModelSettings, Models};

#[derive(Args)]
pub struct Requests {
    /// A file of requests as JSON: one, one after another, or a list. Standard input if left out
    file: Option<PathBuf>,
    /// Prints each reply as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    models: ModelSettings,
}

impl Requests {
    /// A request that fails does not stop those after it.
    pub fn run(self, path: &str) -> Result<()> {
        let requests = split(&super::read_request(self.file.as_deref())?);
        let (mut models, mut failures) = (Models::load(&self.models)?, 0);
        for (number, request) in (1..).zip(&requests) {
            let is_batch = path == "/synthesize"
                && api::parse::<Value>(request).is_ok_and(|request| request.get("count").is_some());
            let reply =
                match api::endpoint(if is_batch { "/synthesize/batch" } else { path }).answer(request, &mut models) {
                    Ok(reply) => reply,
                    Err(error) if requests.len() == 1 => return Err(error.into()),
                    Err(error) => {
                        eprintln!("request {number}: {error}");
                        failures += 1;
                        continue;
                    }
                };
            let heading =
                if requests.len() > 1 { format!("\n== {number} of {} ==\n\n", requests.len()) } else { String::new() };
            let text =
                if self.json { String::from_utf8(reply)? } else { heading + &draw(&serde_json::from_slice(&reply)?)? };
            writeln!(anstream::stdout(), "{text}")?;
        }
        ensure!(failures == 0, "{failures} of {} requests failed", requests.len());
        Ok(())
    }
}

/// The text of each request. What is not JSON stays in one piece, for the endpoint to say what is wrong with it.
fn split(file: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    if let Ok(list @ [_, ..]) = serde_json::from_slice::<Vec<Value>>(rest).as_deref() {
        return list.iter().map(|request| request.to_string().into_bytes()).collect();
    }
    let mut requests = Vec::new();
    while requests.is_empty() || !rest.trim_ascii().is_empty() {
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
        let length = if matches!(values.next(), Some(Ok(_))) { values.byte_offset() } else { rest.len() };
        requests.extend(rest.split_off(..length).map(<[u8]>::to_vec));
    }
    requests
}

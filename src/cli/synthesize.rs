//! `tasksmith synthesize`: one request in, and the task drawn in the terminal.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::styling::{AnsiColor, Style};
use serde_json::Value;

use crate::api;
use crate::models::{ModelSettings, Models};

#[derive(Args)]
pub struct Synthesize {
    /// A file with the request as JSON; standard input if left out
    file: Option<PathBuf>,
    /// Prints the reply as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    models: ModelSettings,
}

impl Synthesize {
    pub fn run(self) -> Result<()> {
        let request = super::read_request(self.file.as_deref())?;
        let reply = api::endpoint("/synthesize").answer(&request, &mut Models::load(&self.models)?)?;
        let text = if self.json { String::from_utf8(reply)? } else { draw(&serde_json::from_slice(&reply)?)? };
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }
}

fn draw(reply: &Value) -> Result<String> {
    let mut text = String::new();
    let is_lists = reply["task"]["domain"] == "lists";
    if is_lists {
        draw_examples(&reply["task"]["examples"], &mut text)?;
    }
    for grid in items(&reply["task"]["grids"]) {
        let start = draw_rows(&grid["start"]);
        let end = draw_rows(&grid["end"]);
        for (index, row) in start.iter().enumerate() {
            let between = if index == start.len() / 2 { " -> " } else { "    " };
            writeln!(text, "{row}{}", end.get(index).map_or(String::new(), |end| format!("{between}{end}")))?;
        }
        writeln!(text)?;
    }
    writeln!(text, "{}\n", words(&reply["solution"]["code"]))?;
    if is_lists {
        writeln!(text, "{}", words(&reply["solution"]["python"]))?;
        writeln!(text, "weight   {}", reply["solution"]["weight"])?;
        writeln!(text, "hidden   {} more examples, shown by --json", items(&reply["hidden_examples"]).count())?;
    } else {
        writeln!(
            text,
            "toolbox  {}, at most {} blocks",
            words(&reply["task"]["allowed_blocks"]),
            reply["task"]["max_blocks"]
        )?;
    }
    writeln!(text, "score    {:.3}", reply["score"].as_f64().unwrap_or_default())?;
    let proof = &reply["proof"];
    match proof["status"].as_str() {
        Some("refuted") => {
            writeln!(text, "proof    refuted ({}) by {}", words(&proof["objective"]), words(&proof["rival"]))?
        }
        Some("partial") if is_lists => {
            writeln!(text, "proof    partial: no other program of weight {} or less", proof["checked_weight"])?
        }
        Some("partial") => {
            writeln!(text, "proof    partial: no simpler program of up to {} blocks", proof["checked_blocks"])?
        }
        _ => writeln!(text, "proof    proved: no simpler program solves it")?,
    }
    if items(&reply["flaws"]).next().is_some() {
        writeln!(text, "flaws    {}", words(&reply["flaws"]))?;
    }
    write!(
        text,
        "seed     {}, made in {:.1} ms",
        reply["seed"],
        reply["stats"]["elapsed_ms"].as_f64().unwrap_or_default()
    )?;
    Ok(text)
}

/// One example a line, with the arrows lined up.
fn draw_examples(examples: &Value, text: &mut String) -> std::fmt::Result {
    let show = |value: &Value| value.to_string().replace(',', ", ");
    let inputs = |example: &Value| {
        let named = example["inputs"].as_object().into_iter().flatten();
        itertools::join(named.map(|(name, value)| format!("{name} = {}", show(value))), "  ")
    };
    let width = items(examples).map(|example| inputs(example).len()).max().unwrap_or_default();
    items(examples)
        .try_for_each(|example| writeln!(text, "{:width$}  ->  {}", inputs(example), show(&example["output"])))?;
    writeln!(text)
}

/// Cells are as wide as the widest, and at least two characters, which is about square.
fn draw_rows(rows: &Value) -> Vec<String> {
    let rows: Vec<Vec<&str>> = items(rows).filter_map(Value::as_str).map(|row| row.split(' ').collect()).collect();
    let width = rows.iter().flatten().map(|cell| cell.len()).fold(2, usize::max);
    let draw_cell = |cell: &&str| {
        let (shown, colour) = match *cell {
            "#" => ("█".repeat(width), AnsiColor::BrightBlack),
            "." => (String::new(), AnsiColor::White),
            "*" => ("*".to_owned(), AnsiColor::Green),
            markers if markers.starts_with(char::is_numeric) => (markers.to_owned(), AnsiColor::Yellow),
            avatar => (avatar.to_owned(), AnsiColor::Cyan),
        };
        let style = Style::new().fg_color(Some(colour.into())).bold();
        format!("{style}{shown:width$}{style:#}")
    };
    let wall = draw_cell(&"#");
    let edge = wall.repeat(rows.first().map_or(0, |row| row.len() + 2));
    let inner = rows.iter().map(|row| format!("{wall}{}{wall}", row.iter().map(draw_cell).collect::<String>()));
    if rows.is_empty() { Vec::new() } else { itertools::chain!([edge.clone()], inner, [edge]).collect() }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A string as it is, or a list of them with spaces between.
fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| itertools::join(items(value).filter_map(Value::as_str), " "), str::to_owned)
}

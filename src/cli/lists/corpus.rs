//! Files of tasks, one JSON object a line.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::api::lists::wire::{ListExample, read_further, read_task, write_examples};
use crate::api::parse;
use crate::lists::learn::CorpusExercise;
use crate::lists::op::Type;
use crate::lists::parse::{parse_program, parse_sketch};
use crate::lists::program::Expr;
use crate::lists::random;
use crate::lists::types::input_types;

const DRAWS: usize = 500;

/// Other fields are ignored, so a line can be a platform's own record.
#[derive(Deserialize, Serialize)]
struct Line {
    examples: Vec<ListExample>,
    #[serde(default, alias = "hidden_examples")]
    held_out: Vec<ListExample>,
    /// Read if it is a program's text in the list language, or a reply's `solution`.
    #[serde(default)]
    solution: serde_json::Value,
}

pub struct Entry {
    pub line: usize,
    pub exercise: CorpusExercise,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lines {
    #[default]
    All,
    Odd,
    Even,
}

/// The choices that the AbstractBeam paper's experiments need.
#[derive(clap::Args)]
pub struct Selection {
    /// Which lines of a file to take
    #[arg(long, value_enum, default_value_t)]
    pub lines: Lines,
    /// Uses only the constants -1 and 1
    #[arg(long)]
    reduced_constants: bool,
    /// Leaves out the built-in library, so that every step is as likely as any other
    #[arg(long)]
    pub no_library: bool,
}

impl Selection {
    pub fn only_constants(&self) -> Option<&'static [i64]> {
        self.reduced_constants.then_some(&[1, -1])
    }
}

pub fn read(path: &Path, lines: Lines) -> Result<Vec<Entry>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_wanted = |line: usize| lines == Lines::All || (lines == Lines::Odd) == (line % 2 == 1);
    let mut entries = Vec::new();
    for (line, json) in (1..).zip(text.lines()).filter(|(line, json)| is_wanted(*line) && !json.trim().is_empty()) {
        let entry = parse::<Line>(json.as_bytes()).and_then(|record| {
            let task = read_task(&record.examples, "examples")?;
            let text = record.solution.get("code").unwrap_or(&record.solution).as_str().unwrap_or_default();
            let fits = |program: &Expr| task.examples().iter().all(|example| example.passes(program));
            let solution = parse_program(text, task.names()).ok().filter(fits);
            let held_out = read_further(&record.held_out, &task, "held_out")?;
            Ok(Entry { line, exercise: CorpusExercise { task, held_out, solution } })
        });
        entries.push(entry.with_context(|| format!("{}, line {line}", path.display()))?);
    }
    ensure!(!entries.is_empty(), "{} holds no task; give one JSON object with `examples` a line", path.display());
    Ok(entries)
}

impl Line {
    /// Five examples and ten held out. `None` if these draws told too little about the program.
    fn draw(program: &Expr, names: &[String], types: &[Type], rng: &mut impl Rng) -> Option<Self> {
        let mut five = || random::examples(program, types, 5, rng).map(|examples| write_examples(names, &examples));
        Some(Self {
            examples: five()?,
            held_out: five()?.into_iter().chain(five()?).collect(),
            solution: program.text(names).into(),
        })
    }

    fn print(&self) -> Result<()> {
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(self)?)?)
    }
}

#[derive(clap::Args)]
pub struct CorpusArgs {
    /// One exercise a line, as `title: solution`. A line that starts with `#` is a comment
    file: PathBuf,
}

impl CorpusArgs {
    pub fn run(self) -> Result<()> {
        let text =
            std::fs::read_to_string(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut draw = |line: &str| {
            let (_, solution) = line.split_once(':').context("write it as `title: solution`")?;
            let (program, names) = parse_sketch(solution)?;
            let types = input_types(&program, names.len())?;
            let drawn = (0..DRAWS).find_map(|_| Line::draw(&program, &names, &types, &mut rng));
            drawn.context("on random inputs the solution fails, or its outputs are huge or hardly vary")
        };
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).collect();
        ensure!(!lines.is_empty(), "{} holds no exercise; give one `title: solution` a line", self.file.display());
        for (number, line) in lines {
            draw(line).with_context(|| format!("{}, line {number}", self.file.display()))?.print()?;
        }
        Ok(())
    }
}

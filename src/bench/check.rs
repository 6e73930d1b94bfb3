//! The time of `/check` on files of tasks, from the bytes of a request to the bytes of its reply.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::statistics::{median, milliseconds_since, quantile};
use crate::api;
use crate::api::wire::{Code, Objective, TaskJson};
use crate::blocks::{Program, Task};
use crate::budget::Budget;
use crate::models::Models;
use crate::prove::{self, prove_concepts};

/// Solutions of up to this size get a row of their own, as courses mostly stay within it.
const COURSE_BLOCKS: usize = 9;

#[derive(Clone, Copy)]
pub struct Terms {
    /// For the tasks that have none.
    pub max_repeat: Option<u32>,
    pub deadline_ms: u64,
}

#[derive(Deserialize)]
struct Line {
    task: TaskJson,
    code: Code,
}

struct Sample {
    milliseconds: f64,
    /// Of a separate search for that claim alone.
    concepts_milliseconds: f64,
    is_partial: bool,
    is_partial_with_suggestion: bool,
    /// Refuted, with an earlier claim left open.
    is_out_of_order: bool,
}

pub fn report(files: &[PathBuf], terms: Terms, models: &mut Models) -> Result<()> {
    let mut by_size: BTreeMap<usize, Vec<Sample>> = BTreeMap::new();
    for file in files {
        for (task, solution) in read_exercises(file, terms.max_repeat)? {
            by_size.entry(solution.blocks()).or_default().push(time(&task, &solution, terms.deadline_ms, models)?);
        }
    }
    println!(
        "| Blocks | Tasks | Median ms | p99 ms | Partial | Of those, with `suggested` | Refuted, an earlier claim open | `concepts` alone, total ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    by_size.iter().for_each(|(blocks, samples)| print_row(&blocks.to_string(), samples.iter()));
    let larger = COURSE_BLOCKS + 1;
    print_row(&format!("Up to {COURSE_BLOCKS}"), by_size.range(..larger).flat_map(|(_, samples)| samples));
    print_row(&format!("{larger} or more"), by_size.range(larger..).flat_map(|(_, samples)| samples));
    print_row("All", by_size.values().flatten());
    Ok(())
}

/// The tasks of a file of JSON lines, each with its solution. `max_repeat` is for those that have none.
pub fn read_exercises(file: &Path, max_repeat: Option<u32>) -> Result<Vec<(Task, Program)>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let lines = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    let read = |line: serde_json::Result<Line>| -> Result<_> {
        let Line { task, code } = line?;
        let task = TaskJson { max_repeat: task.max_repeat.or(max_repeat), ..task }.read()?;
        let solution = code.read_for(&task, "code")?.program;
        Ok((task, solution))
    };
    lines
        .zip(1..)
        .map(|(line, number)| read(line).with_context(|| format!("{}, task {number}", file.display())))
        .collect()
}

fn time(task: &Task, solution: &Program, deadline_ms: u64, models: &mut Models) -> Result<Sample> {
    let request = json!({"task": TaskJson::from(task), "code": solution.to_string(), "deadline_ms": deadline_ms});
    let body = serde_json::to_vec(&request)?;
    let started = Instant::now();
    let reply = api::endpoint("/check").answer(&body, models)?;
    let milliseconds = milliseconds_since(started);

    let started = Instant::now();
    prove_concepts(task, solution, &mut Budget::lasting(Duration::from_millis(deadline_ms)));
    let concepts_milliseconds = milliseconds_since(started);

    let reply: Value = serde_json::from_slice(&reply)?;
    let proof = &reply["proof"];
    let is_established = |claim: &Value| proof["claims"].as_array().is_some_and(|claims| claims.contains(claim));
    let claims = prove::Objective::ALL.map(|claim| json!(Objective::from(claim)));
    let first_open = claims.iter().find(|claim| !is_established(claim));
    let is_out_of_order = proof["status"] == "refuted" && first_open != Some(&proof["objective"]);
    let is_partial = proof["status"] == "partial";
    let is_partial_with_suggestion = is_partial && reply["suggested"].is_object();
    Ok(Sample { milliseconds, concepts_milliseconds, is_partial, is_partial_with_suggestion, is_out_of_order })
}

fn print_row<'a>(label: &str, samples: impl Iterator<Item = &'a Sample> + Clone) {
    let times = || samples.clone().map(|sample| sample.milliseconds);
    let count = |test: fn(&Sample) -> bool| samples.clone().filter(|sample| test(sample)).count();
    let (tasks, partial, out_of_order) =
        (times().count(), count(|one| one.is_partial), count(|one| one.is_out_of_order));
    let suggested = count(|one| one.is_partial_with_suggestion);
    let concepts: f64 = samples.clone().map(|sample| sample.concepts_milliseconds).sum();
    if tasks > 0 {
        let (median, slow) = (median(times()), quantile(times(), 0.99));
        println!(
            "| {label} | {tasks} | {median:.2} | {slow:.1} | {partial} | {suggested} | {out_of_order} | {concepts:.0} |"
        );
    }
}

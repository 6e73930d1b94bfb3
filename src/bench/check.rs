//! The time of `/check` on files of tasks, from the bytes of a request to the bytes of its reply.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::statistics::{median, milliseconds_since, quantile};
use crate::api;
use crate::api::wire::{Code, Objective, TaskJson};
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
    /// Refuted, with an earlier claim left open.
    is_out_of_order: bool,
}

pub fn report(files: &[PathBuf], terms: Terms, models: &mut Models) -> Result<()> {
    let mut by_size: BTreeMap<usize, Vec<Sample>> = BTreeMap::new();
    for file in files {
        let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let lines = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
        for (line, number) in lines.zip(1..) {
            let timed = line.map_err(Into::into).and_then(|line| time(line, terms, models));
            let (blocks, sample) = timed.with_context(|| format!("{}, task {number}", file.display()))?;
            by_size.entry(blocks).or_default().push(sample);
        }
    }
    println!(
        "| Blocks | Tasks | Median ms | p99 ms | Partial | Refuted, an earlier claim open | `concepts` alone, total ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    by_size.iter().for_each(|(blocks, samples)| print_row(&blocks.to_string(), samples.iter()));
    let larger = COURSE_BLOCKS + 1;
    print_row(&format!("Up to {COURSE_BLOCKS}"), by_size.range(..larger).flat_map(|(_, samples)| samples));
    print_row(&format!("{larger} or more"), by_size.range(larger..).flat_map(|(_, samples)| samples));
    print_row("All", by_size.values().flatten());
    Ok(())
}

/// Gives the size of the line's solution, and how its request went.
fn time(mut line: Line, terms: Terms, models: &mut Models) -> Result<(usize, Sample)> {
    line.task.max_repeat = line.task.max_repeat.or(terms.max_repeat);
    let task = line.task.read()?;
    let solution = line.code.read(task.domain, "code")?;
    let body = serde_json::to_vec(&json!({"task": line.task, "code": line.code, "deadline_ms": terms.deadline_ms}))?;
    let started = Instant::now();
    let reply = api::endpoint("/check").answer(&body, models)?;
    let milliseconds = milliseconds_since(started);

    let started = Instant::now();
    prove_concepts(&task, &solution, &mut Budget::lasting(Duration::from_millis(terms.deadline_ms)));
    let concepts_milliseconds = milliseconds_since(started);

    let proof = serde_json::from_slice::<Value>(&reply)?["proof"].take();
    let is_established = |claim: &Value| proof["claims"].as_array().is_some_and(|claims| claims.contains(claim));
    let claims = prove::Objective::ALL.map(|claim| json!(Objective::from(claim)));
    let first_open = claims.iter().find(|claim| !is_established(claim));
    let is_out_of_order = proof["status"] == "refuted" && first_open != Some(&proof["objective"]);
    let is_partial = proof["status"] == "partial";
    Ok((solution.blocks(), Sample { milliseconds, concepts_milliseconds, is_partial, is_out_of_order }))
}

fn print_row<'a>(label: &str, samples: impl Iterator<Item = &'a Sample> + Clone) {
    let times = || samples.clone().map(|sample| sample.milliseconds);
    let count = |test: fn(&Sample) -> bool| samples.clone().filter(|sample| test(sample)).count();
    let (tasks, partial, out_of_order) =
        (times().count(), count(|one| one.is_partial), count(|one| one.is_out_of_order));
    let concepts: f64 = samples.clone().map(|sample| sample.concepts_milliseconds).sum();
    if tasks > 0 {
        let (median, slow) = (median(times()), quantile(times(), 0.99));
        println!("| {label} | {tasks} | {median:.2} | {slow:.1} | {partial} | {out_of_order} | {concepts:.0} |");
    }
}

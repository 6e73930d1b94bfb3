//! The time of `/check` on files of tasks, from the bytes of a request to the bytes of its reply.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::statistics::{median, milliseconds_since, quantile};
use crate::api;
use crate::api::wire::{Code, TaskJson};
use crate::models::Models;

/// Solutions of up to this size get a row of their own, as courses mostly stay within it.
const COURSE_BLOCKS: usize = 9;

#[derive(Deserialize, Serialize)]
struct Line {
    task: TaskJson,
    code: Code,
}

struct Sample {
    milliseconds: f64,
    is_settled: bool,
}

pub fn report(files: &[PathBuf], models: &mut Models) -> Result<()> {
    let mut by_size: BTreeMap<usize, Vec<Sample>> = BTreeMap::new();
    for file in files {
        let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let lines = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
        for (line, number) in lines.zip(1..) {
            let timed = line.map_err(Into::into).and_then(|line| time(&line, models));
            let (blocks, sample) = timed.with_context(|| format!("{}, task {number}", file.display()))?;
            by_size.entry(blocks).or_default().push(sample);
        }
    }
    println!("| Blocks | Tasks | Median ms | p99 ms | Proved or refuted in 2 s |\n|---|--:|--:|--:|--:|");
    by_size.iter().for_each(|(blocks, samples)| print_row(&blocks.to_string(), samples.iter()));
    print_row(&format!("Up to {COURSE_BLOCKS}"), by_size.range(..=COURSE_BLOCKS).flat_map(|(_, samples)| samples));
    print_row("All", by_size.values().flatten());
    Ok(())
}

/// Gives the size of the line's solution, and how its request went.
fn time(line: &Line, models: &mut Models) -> Result<(usize, Sample)> {
    let blocks = line.code.read(line.task.domain.into(), "code")?.blocks();
    let body = serde_json::to_vec(line)?;
    let started = Instant::now();
    let reply = api::endpoint("/check").answer(&body, models)?;
    let milliseconds = milliseconds_since(started);
    let reply: Value = serde_json::from_slice(&reply)?;
    let is_settled = matches!(reply["proof"]["status"].as_str(), Some("proved" | "refuted"));
    Ok((blocks, Sample { milliseconds, is_settled }))
}

fn print_row<'a>(label: &str, samples: impl Iterator<Item = &'a Sample> + Clone) {
    let times = || samples.clone().map(|sample| sample.milliseconds);
    let (count, settled) = (times().count(), samples.clone().filter(|sample| sample.is_settled).count());
    println!("| {label} | {count} | {:.2} | {:.1} | {settled} |", median(times()), quantile(times(), 0.99));
}

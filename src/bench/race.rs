//! The three engines against the clock: the time to a proved task.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::requests::Case;
use super::statistics::{geometric_mean, mean, median, milliseconds_since};
use crate::budget::Budget;
use crate::generate::habits::awkwardness;
use crate::generate::{Engine, Guide, synthesize};

/// A run that has no task by now counts as taking this long, which flatters the slower engine.
const TIME_ALLOWED: Duration = Duration::from_millis(500);

struct Run {
    milliseconds: f64,
    /// The marks against the solution's style, if there was a task.
    marks: Option<u32>,
}

pub fn report(cases: &[Case], seeds: Range<u64>, guide: &mut dyn Guide) -> Result<()> {
    let mut rows: Vec<[Vec<Run>; Engine::ALL.len()]> = Vec::new();
    for case in cases {
        let mut spec = case.request.read()?.spec;
        rows.push(Engine::ALL.map(|engine| {
            spec.wishes.engine = engine;
            let run = |seed| {
                let started = Instant::now();
                let result = synthesize(&spec, seed, guide, &mut Budget::lasting(TIME_ALLOWED)).result;
                let time = if result.is_ok() { milliseconds_since(started) } else { TIME_ALLOWED.as_millis() as f64 };
                Run { milliseconds: time, marks: result.ok().map(|exercise| awkwardness(&exercise.solution)) }
            };
            seeds.clone().map(run).collect()
        }));
    }
    println!("| Engine | Proved in time | Marks against the style | ms to a proved task |\n|---|--:|--:|--:|");
    let time = |runs: &[Run]| median(runs.iter().map(|run| run.milliseconds));
    for engine in Engine::ALL {
        let runs = || rows.iter().flat_map(|row| &row[engine as usize]);
        println!(
            "| {} | {:.1}% | {:.1} | {:.1} |",
            engine.name(),
            100.0 * mean(runs().map(|run| f64::from(run.marks.is_some()))),
            mean(runs().filter_map(|run| run.marks).map(f64::from)),
            geometric_mean(rows.iter().map(|row| time(&row[engine as usize]))),
        );
    }
    let lead = geometric_mean(rows.iter().map(|[neural, random, mcts]| time(random).min(time(mcts)) / time(neural)));
    println!("\nneural is {lead:.1} times as fast as the faster baseline of each request.\n");
    Ok(())
}

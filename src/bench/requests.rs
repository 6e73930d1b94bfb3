//! What a file of requests gets over many seeds: proofs, scores, variety and time.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, Result};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::statistics::{mean, median, milliseconds_since, quantile};
use crate::api::Context;
use crate::api::synthesize::{SynthesizeReply, SynthesizeRequest, synthesize};
use crate::blocks::route::Route;
use crate::blocks::{Bytecode, Condition, Program, Sensor};
use crate::budget::Budget;
use crate::models::Models;

/// A line of a benchmark file: a request, alone or with a name and an expert's task.
#[derive(Clone, Debug, Deserialize)]
pub struct Case {
    pub name: Option<String>,
    pub request: SynthesizeRequest,
    pub expert_code: Option<String>,
    pub expert_score: Option<f64>,
}

impl Case {
    pub fn label(&self) -> String {
        let SynthesizeRequest { domain, sketch, scene, chore, .. } = &self.request;
        let sketch = sketch
            .as_ref()
            .map(|sketch| if sketch.is_empty() { "plain actions".into() } else { format!("`{sketch}`") });
        let name = self.name.clone().or(domain.map(|domain| domain.0.name().to_owned()));
        let job = [scene.as_ref().map(|scene| scene.0.clone()), chore.as_ref().map(|chore| chore.0.clone())];
        [name, sketch].into_iter().chain(job).flatten().join(", ")
    }
}

/// Reads JSON lines. The fields of `overrides` replace those of every request.
pub fn read_cases(path: &Path, overrides: &serde_json::Map<String, Value>) -> Result<Vec<Case>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter::<Value>();
    let read = |line: serde_json::Result<Value>| {
        let line = line?;
        let mut line = if line.get("request").is_some() { line } else { serde_json::json!({"request": line}) };
        line["request"].as_object_mut().into_iter().for_each(|request| request.extend(overrides.clone()));
        serde_json::from_value(line)
    };
    lines.map(read).try_collect().with_context(|| format!("{} must hold one request a line", path.display()))
}

pub struct Answer {
    pub reply: Option<SynthesizeReply>,
    pub milliseconds: f64,
}

impl Answer {
    /// Calls the endpoint's function on this thread.
    pub fn to(request: &SynthesizeRequest, seed: u64, models: &mut Models) -> Self {
        let started = Instant::now();
        let mut context = Context::new(models, Budget::lasting(request.deadline_ms.unwrap_or_default().duration()));
        let reply = synthesize(SynthesizeRequest { seed: Some(seed), ..request.clone() }, Default::default())
            .and_then(|work| work.complete(&mut context))
            .ok();
        Self { reply, milliseconds: milliseconds_since(started) }
    }

    pub fn is_proved(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.proof.is_proved())
    }
}

/// The moves of a reply's longest route, and whether its first avatar starts facing a wall.
fn route_of(reply: &SynthesizeReply) -> Option<(usize, bool)> {
    let task = reply.task.read().ok()?;
    let code = Bytecode::compile(&Program::parse_with(&reply.solution.code, task.domain, &task.toolbox.given).ok()?)?;
    let moves = Route::on_each_grid(&code, &task).iter().map(Route::moves).max()?;
    Some((moves, !task.grids[0].start.holds(Condition::of(Sensor::Ahead))))
}

pub fn report(cases: &[Case], seeds: std::ops::Range<u64>, models: &mut Models) {
    println!(
        "| Request | Proved | Flawed | Jobs | Blocks | Moves | Most moves | Facing a wall | Fingerprints | Score | Median ms | p95 ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    let mut dependable = 0;
    for case in cases {
        let answers: Vec<Answer> = seeds.clone().map(|seed| Answer::to(&case.request, seed, models)).collect();
        print_row(&case.label(), &answers);
        dependable += usize::from(10 * answers.iter().filter(|answer| answer.is_proved()).count() >= 9 * answers.len());
        all.extend(answers);
    }
    print_row("All", &all);
    println!("\n{dependable} of {} requests got a proved task for 9 seeds in 10.\n", cases.len());
}

fn print_row(label: &str, answers: &[Answer]) {
    let replies = || answers.iter().filter_map(|answer| answer.reply.as_ref());
    let routes: Vec<(usize, bool)> = replies().filter_map(route_of).collect();
    let times = || answers.iter().map(|answer| answer.milliseconds);
    println!(
        "| {label} | {}/{} | {} | {} | {} | {} | {} | {} | {} | {:.3} | {:.2} | {:.1} |",
        answers.iter().filter(|answer| answer.is_proved()).count(),
        answers.len(),
        replies().filter(|reply| !reply.flaws.is_empty()).count(),
        replies().filter(|reply| reply.scene.is_some()).count(),
        median(replies().map(|reply| reply.solution.blocks as f64)),
        median(routes.iter().map(|&(moves, _)| moves as f64)),
        routes.iter().map(|&(moves, _)| moves).max().unwrap_or(0),
        routes.iter().filter(|(_, faces_wall)| *faces_wall).count(),
        replies().map(|reply| &reply.fingerprint).unique().count(),
        mean(replies().map(|reply| reply.score)),
        median(times()),
        quantile(times(), 0.95),
    );
}

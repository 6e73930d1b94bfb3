//! One client, one worker, and one request at a time.

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::bench::statistics::{median, quantile};

use crate::common::api::merged;
use crate::common::reference_lines;
use crate::common::service::Client;
use crate::measure::{Report, rounded, timed, with_workers};
use crate::workload::{concepts, history, request_for, solved_task};

const SEEDS: usize = 20;

/// Prints a row of the table, and gives its median.
fn row(client: &Client, path: &str, input: &str, requests: impl IntoIterator<Item = Value>) -> f64 {
    let (replies, times): (Vec<_>, Vec<_>) = requests.into_iter().map(|body| timed(client, path, &body)).unzip();
    let served = replies.iter().filter(|reply| reply.status == 200).count();
    let [middle, high] = [0.5, 0.95].map(|share| quantile(times.clone(), share));
    println!("| `{path}` | {input} | {} | {} | {served} of {} |", rounded(middle), rounded(high), replies.len());
    middle
}

fn seeded(specification: &Value, count: usize) -> Vec<Value> {
    (0..count).map(|seed| merged(specification.clone(), json!({"seed": seed}))).collect()
}

pub fn every_endpoint(report: &mut Report) {
    let service = with_workers(1);
    let maze = |side| json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}", "rows": side, "cols": side});
    let karel = json!({"domain": "karel", "sketch": "While{If}", "rows": 32, "cols": 32, "grid_count": 4});
    let lists = json!({"domain": "lists", "sketch": "Sum(Filter(?, x))"});
    let turtle = json!({"domain": "turtle", "concept": "nested_loop"});
    let inputs = [("maze, 8×8", maze(8)), ("Karel, four 32×32 grids", karel), ("lists", lists), ("turtle", turtle)];

    println!("| Endpoint | Input | Median, ms | 95th percentile, ms | 200s |\n|---|---|---|---|---|");
    for (input, specification) in &inputs {
        row(&service, "/synthesize", input, seeded(specification, SEEDS));
    }
    let [medium, large] =
        [16, 32].map(|n| row(&service, "/synthesize", &format!("maze, {n}×{n}"), seeded(&maze(n), SEEDS)));
    for (engine, (input, specification)) in itertools::iproduct!(["random", "mcts"], &inputs[..2]) {
        let requests = seeded(&merged(specification.clone(), json!({"engine": engine})), SEEDS);
        row(&service, "/synthesize", &format!("{input}, `{engine}`"), requests);
    }
    for count in [5, 100] {
        let batch = merged(maze(12), json!({"count": count, "deadline_ms": 30_000}));
        row(&service, "/synthesize/batch", &format!("{count} mazes, 12×12"), seeded(&batch, 3));
    }
    for domain in ["karel", "turtle"] {
        row(&service, "/project", domain, seeded(&json!({"domain": domain}), SEEDS));
    }
    let solved = inputs.map(|(input, specification)| {
        (input, seeded(&specification, SEEDS).iter().map(|request| solved_task(&service, request)).collect::<Vec<_>>())
    });
    let mut slowest_run: f64 = 0.0;
    for path in [
        "/run",
        "/check",
        "/solve",
        "/hint",
        "/quiz",
        "/simplify",
        "/progression",
        "/export",
        "/import",
        "/link",
        "/link/open",
    ] {
        let serves_lists = !["/hint", "/quiz", "/import"].contains(&path);
        for (input, tasks) in solved.iter().filter(|(input, _)| serves_lists || *input != "lists") {
            let requests = tasks.iter().enumerate().map(|(seed, task)| request_for(&service, path, task, seed));
            let time = row(&service, path, input, requests);
            slowest_run = slowest_run.max(if path == "/run" { time } else { 0.0 });
        }
    }
    let endless = json!({"code": "Repeat(9999) { putMarker pickMarker }"});
    let requests = solved[1].1.iter().map(|task| merged(task.clone(), endless.clone()));
    slowest_run = slowest_run.max(row(&service, "/run", "the same Karel, endless", requests));
    for path in ["/healthz", "/readyz", "/metrics", "/catalog", "/openapi.yaml", "/"] {
        row(&service, path, "", vec![Value::Null; 100]);
    }
    println!();
    report.at_most("/run, the slowest median, ms", slowest_run, 1.0);
    report.at_most("a 32×32 maze over a 16×16 one", large / medium, 5.0);
}

/// The ideas of a lesson, its quizzes, and how much harder its later written tasks are.
fn shape(lesson: &Value) -> [f64; 3] {
    let items = lesson["items"].as_array().unwrap();
    let ideas = items.iter().map(|item| &item["made"]["idea"]).unique().count();
    let written = items.iter().filter(|item| item["kind"] == "write");
    let written = written.map(|item| item["made"]["difficulty"].as_f64().unwrap()).collect_vec();
    let (first, second) = written.split_at(written.len() / 2);
    let mean = |half: &[f64]| half.iter().sum::<f64>() / half.len() as f64;
    [ideas as f64, (items.len() - written.len()) as f64, mean(second) - mean(first)]
}

pub fn lessons(report: &mut Report) {
    let service = with_workers(1);
    let mut shapes = Vec::new();
    for concept in concepts(&service) {
        let requests = seeded(&json!({"concept": concept}), SEEDS);
        let (replies, times): (Vec<_>, Vec<_>) = requests.iter().map(|body| timed(&service, "/lesson", body)).unzip();
        report.at_most(&format!("/lesson on {concept}, median, ms"), median(times.clone()), 50.0);
        report.note("the slowest, ms", quantile(times, 1.0));
        shapes.extend(replies.iter().map(|reply| shape(&reply.json())));
    }
    let least = |part: usize| quantile(shapes.iter().map(|shape| shape[part]), 0.0);
    report.at_least("the fewest ideas in a lesson", least(0), 8.0);
    report.at_least("the fewest quizzes", least(1), 2.0);
    report.at_least("the least rise in difficulty between the halves", least(2), 0.01);
    let requests = (0..5).flat_map(|seed| {
        let history = history(&service, 210, seed);
        (200..210).map(move |length| json!({"history": history[..length], "seed": seed}))
    });
    let times = requests.map(|body| timed(&service, "/practice", &body).1).collect_vec();
    report.at_most("/practice with 200 records, median, ms", median(times.clone()), 5.0);
    report.note("its 95th percentile, ms", quantile(times, 0.95));
}

pub fn reference_data(report: &mut Report) {
    if std::env::var_os("TASKSMITH_REFERENCE_DATA").is_none() {
        return println!("Skipped: TASKSMITH_REFERENCE_DATA does not name the folder of the reference data.");
    }
    let service = with_workers(1);
    let times = |path, requests: Vec<Value>| -> Vec<f64> {
        requests.iter().map(|body| timed(&service, path, body).1).collect()
    };

    let ten = reference_lines("ten-specs.jsonl");
    let ten: Vec<_> = ten.iter().map(|line| times("/synthesize", seeded(&line["request"], 100))).collect();
    report.at_most("ten specifications, median, ms", median(ten.concat()), 3.0);
    report.at_most("ten specifications, 95th percentile, ms", quantile(ten.concat(), 0.95), 25.0);
    report.at_most(
        "ten specifications, the slowest one's median, ms",
        quantile(ten.into_iter().map(median), 1.0),
        50.0,
    );

    let structures = reference_lines("structures.jsonl").iter().flat_map(|request| seeded(request, 3)).collect();
    report.at_most("56 structures, median, ms", median(times("/synthesize", structures)), 100.0);

    let published = ["published-maze.jsonl", "published-karel.jsonl"].map(reference_lines).concat();
    let (mut small, mut decided) = (Vec::new(), 0.0);
    for line in &published {
        let request = json!({"task": line["task"], "code": line["code"]});
        let (reply, time) = timed(&service, "/check", &request);
        decided += f64::from(["proved", "refuted"].contains(&reply.json()["proof"]["status"].as_str().unwrap_or("")));
        if service.post("/run", &request).json()["blocks"].as_u64() <= Some(9) {
            small.push(time);
        }
    }
    report.at_most("/check on published tasks of up to 9 blocks, median, ms", median(small.clone()), 1.0);
    report.at_most("/check on published tasks of up to 9 blocks, 99th percentile, ms", quantile(small, 0.99), 100.0);
    report.at_least("published tasks proved or refuted in 2 s, %", 100.0 * decided / published.len() as f64, 95.0);

    let levels = reference_lines("levels.jsonl");
    let request = |level: &Value| json!({"task": level["task"], "seed": 0});
    let attempts = reference_lines("attempts.jsonl").into_iter().map(|attempt| {
        let level = levels.iter().find(|level| level["name"] == attempt["level"]).unwrap();
        merged(request(level), json!({"attempt": attempt["code"]}))
    });
    for (path, input, requests) in [
        ("/simplify", "course levels", levels.iter().map(request).collect()),
        ("/simplify", "attempts", attempts.collect()),
        ("/progression", "course levels", levels.iter().map(request).collect()),
    ] {
        let times = times(path, requests);
        report.at_most(&format!("{path} on the {input}, no solution given, median, ms"), median(times.clone()), 25.0);
        report.note("the slowest of those, ms", quantile(times, 1.0));
    }
}

//! The costliest programs that we can write, sent to every endpoint that runs one, and as a flood under one link.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tasksmith::bench::statistics::milliseconds_since;

use crate::common::api::merged;
use crate::common::costly::{costly_programs, requests_that_run, small_farms};
use crate::common::service::{Client, Reply, Service};
use crate::measure::{Report, on_clients, rounded, threads_milliseconds, timed, with_workers};

const DEADLINE: Duration = Duration::from_millis(200);
const LONGEST_MS: f64 = 50.0;

const STUDENTS: usize = 50;
const TEACHERS_REQUESTS: u64 = 40;

#[derive(Clone, Copy, Default)]
struct Cost {
    /// Of CPU time.
    outside_ms: f64,
    /// By the client's clock.
    past_deadline_ms: f64,
    /// Of CPU time.
    past_client_ms: f64,
}

impl Cost {
    fn of(path: &str, request: &Value) -> Self {
        let service = &with_workers(1);
        let allowing = |time: Duration| merged(request.clone(), json!({"deadline_ms": time.as_millis() as u64}));
        let before = threads_milliseconds(service, "network");
        let (reply, milliseconds) = timed(service, path, &allowing(DEADLINE));
        assert!([200, 422].contains(&reply.status), "{path}: {reply:?}");
        let outside_ms = threads_milliseconds(service, "network") - before;

        let client = service.begin_post(path, &allowing(Duration::from_secs(30)));
        thread::sleep(DEADLINE / 2);
        let before = threads_milliseconds(service, "worker");
        drop(client);
        service.await_metric("busy_workers", 0.0);
        let past_client_ms = threads_milliseconds(service, "worker") - before;
        Self { outside_ms, past_deadline_ms: milliseconds - DEADLINE.as_millis() as f64, past_client_ms }
    }

    fn worst(self, other: Self) -> Self {
        Self {
            outside_ms: self.outside_ms.max(other.outside_ms),
            past_deadline_ms: self.past_deadline_ms.max(other.past_deadline_ms),
            past_client_ms: self.past_client_ms.max(other.past_client_ms),
        }
    }
}

/// The same two cells, in the corner of the largest field.
fn large_farms(count: usize) -> Value {
    let mut rows = vec![".".repeat(50); 50];
    rows[0] = format!("> 1{}", " .".repeat(48));
    json!({"domain": "farmer", "grids": vec![json!({"start": rows}); count]})
}

pub fn costliest_programs(report: &mut Report) {
    let mut by_path = std::collections::BTreeMap::<_, Cost>::new();
    for task in [small_farms(1), small_farms(256), large_farms(256)] {
        for (name, code) in costly_programs() {
            let searches = [("/solve", json!({"task": task}))];
            for (path, request) in requests_that_run(&task, &code).into_iter().chain(searches) {
                let cost = Cost::of(path, &request);
                if cost.outside_ms.max(cost.past_deadline_ms).max(cost.past_client_ms) > LONGEST_MS {
                    let Cost { outside_ms, past_deadline_ms, past_client_ms } = cost;
                    let (bytes, figures) = (task.to_string().len(), [outside_ms, past_deadline_ms, past_client_ms]);
                    println!("- {path} with {name}, on a task of {bytes} bytes: {}", figures.map(rounded).join(", "));
                }
                by_path.entry(path).and_modify(|worst| *worst = worst.worst(cost)).or_insert(cost);
            }
        }
    }
    println!("\n| Endpoint | CPU outside the queue, ms | Past the deadline, ms | CPU after the client left, ms |");
    println!("|---|--:|--:|--:|");
    for (path, cost) in &by_path {
        let figures = [cost.outside_ms, cost.past_deadline_ms.max(0.0), cost.past_client_ms];
        println!("| `{path}` | {} |", figures.map(rounded).join(" | "));
    }
    println!();
    let worst = by_path.into_values().fold(Cost::default(), Cost::worst);
    report.at_most("the most CPU outside the queue, ms", worst.outside_ms, LONGEST_MS);
    report.at_most("the longest past its deadline, ms", worst.past_deadline_ms, LONGEST_MS);
    report.at_most("the most CPU after its client left, ms", worst.past_client_ms, LONGEST_MS);
}

fn post_as(client: &Client, credentials: &str, path: &str, body: &Value) -> Reply {
    client.send("POST", path, &[("authorization", credentials)], body.to_string().as_bytes())
}

/// Each student sends their next request as soon as the last is answered, or a moment after it is refused.
pub fn flooded_link(report: &mut Report) {
    let (task, [(_, code), ..]) = (small_farms(64), costly_programs());
    let floods = [
        ("/run", json!({"task": task, "code": code}), ["--workers", "2", "--queue", "128"]),
        ("/hint", json!({"task": task, "attempt": code.replace(" dig", "")}), ["--workers", "1", "--queue", "16"]),
    ];
    for (path, request, flags) in floods {
        println!("{STUDENTS} students send {path}, with {}:", flags.join(" "));
        let service = Service::start(&[&flags[..], &["--api-keys", "first-key,second-key"]].concat());
        let link = post_as(&service, "Bearer first-key", "/link", &json!({"task": task})).json();
        let (grant, is_over) = (format!("Grant {}", link["grant"].as_str().unwrap()), AtomicBool::new(false));
        let mut results = on_clients(&service, STUDENTS + 1, |index, client| {
            if index == STUDENTS {
                let made = Vec::from_iter((0..TEACHERS_REQUESTS).map(|seed| synthesize(client, seed)));
                is_over.store(true, Ordering::Relaxed);
                return made;
            }
            while !is_over.load(Ordering::Relaxed) {
                let reply = post_as(client, &grant, path, &request);
                assert!([200, 422, 503].contains(&reply.status), "{reply:?}");
                thread::sleep(Duration::from_millis(if reply.status == 503 { 100 } else { 0 }));
            }
            Vec::new()
        });
        let made = results.pop().unwrap();
        let served = made.iter().filter(|(status, _)| *status == 200).count();
        report.at_least("another key's /synthesize served, %", 100.0 * served as f64 / made.len() as f64, 100.0);
        report.note("the slowest of them, ms", made.iter().map(|&(_, milliseconds)| milliseconds).fold(0.0, f64::max));
    }
}

/// The status and the milliseconds, after a pause that spreads the requests over several of the flood's deadlines.
fn synthesize(client: &Client, seed: u64) -> (u16, f64) {
    thread::sleep(Duration::from_millis(150));
    let (request, started) = (json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}", "seed": seed}), Instant::now());
    (post_as(client, "Bearer second-key", "/synthesize", &request).status, milliseconds_since(started))
}

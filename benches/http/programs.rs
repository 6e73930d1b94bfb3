//! The costliest programs that we can write, sent to every endpoint that runs one, and as a flood under one link.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use itertools::iproduct;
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

/// In milliseconds. The CPU times hold on a busy machine too.
const FIGURES: [&str; 4] =
    ["CPU outside the queue", "Time past the deadline", "CPU past the deadline", "CPU after the client left"];

type Cost = [f64; FIGURES.len()];

fn cost(path: &str, request: &Value) -> Cost {
    let service = &with_workers(1);
    let cpu = |threads| threads_milliseconds(service, threads);
    let allowing = |time: Duration| merged(request.clone(), json!({"deadline_ms": time.as_millis() as u64}));
    let hurried = allowing(DEADLINE);
    service.get("/healthz");
    let idle = cpu("network");
    let ((reply, milliseconds), at_deadline) = thread::scope(|scope| {
        let call = scope.spawn(|| timed(service, path, &hurried));
        thread::sleep(DEADLINE);
        let at_deadline = cpu("worker");
        (call.join().unwrap(), at_deadline)
    });
    assert!([200, 422].contains(&reply.status), "{path}: {reply:?}");
    let (outside, past_deadline) = (cpu("network") - idle, cpu("worker") - at_deadline);

    let client = service.begin_post(path, &allowing(Duration::from_secs(30)));
    thread::sleep(DEADLINE / 2);
    let at_leaving = cpu("worker");
    drop(client);
    service.await_metric("busy_workers", 0.0);
    [outside, (milliseconds - DEADLINE.as_millis() as f64).max(0.0), past_deadline, cpu("worker") - at_leaving]
}

fn worst(one: Cost, other: Cost) -> Cost {
    std::array::from_fn(|figure| one[figure].max(other[figure]))
}

/// The same two cells, in the corner of the largest field.
fn large_farms(count: usize) -> Value {
    let mut rows = vec![".".repeat(50); 50];
    rows[0] = format!("> 1{}", " .".repeat(48));
    json!({"domain": "farmer", "grids": vec![json!({"start": rows}); count]})
}

pub fn costliest_programs(report: &mut Report) {
    let mut by_path = BTreeMap::<_, Cost>::new();
    let tasks = [
        ("a small grid", small_farms(1)),
        ("256 small grids", small_farms(256)),
        ("256 large grids", large_farms(256)),
    ];
    for ((grids, task), (name, code)) in iproduct!(tasks, costly_programs()) {
        for (path, request) in requests_that_run(&task, &code).into_iter().chain([("/solve", json!({"task": task}))]) {
            let cost = cost(path, &request);
            if cost.iter().any(|&figure| figure > LONGEST_MS) {
                println!("- {path} with {name} on {grids}: {}", cost.map(rounded).join(", "));
            }
            by_path.entry(path).and_modify(|so_far| *so_far = worst(*so_far, cost)).or_insert(cost);
        }
    }
    println!("\n| Endpoint | {}, ms |\n|---|--:|--:|--:|--:|", FIGURES.join(", ms | "));
    for (path, cost) in &by_path {
        println!("| `{path}` | {} |", cost.map(rounded).join(" | "));
    }
    println!();
    for (figure, most) in FIGURES.into_iter().zip(by_path.into_values().fold(Cost::default(), worst)) {
        report.at_most(&format!("{figure}, the most, ms"), most, LONGEST_MS);
    }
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

//! Floods of legal requests that each try to hold memory, beside a student who runs an ordinary program.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tasksmith::api::MAX_BODY_BYTES;

use crate::common::api::merged;
use crate::common::service::{Client, Service, longest_search, post_text};
use crate::large::{crowded_karel, open_mazes};
use crate::measure::{Report, megabytes, on_clients, timed, with_workers};

const SENDERS: usize = 4;
/// For the service to work through what has been sent.
const HELD_FOR: Duration = Duration::from_secs(3);

struct Flood {
    name: &'static str,
    clients: usize,
    /// What each client sends. It then reads nothing, and stays.
    request: String,
    /// Whether both workers are taken first, so that the requests wait.
    waits: bool,
}

fn all_floods() -> Vec<Flood> {
    let queued = |name, path, body: Value| {
        let request = post_text(path, &merged(body, json!({"deadline_ms": 30_000})));
        Flood { name, clients: 128, request, waits: true }
    };
    let unread = |name, path, body: Value| Flood { name, clients: 200, request: post_text(path, &body), waits: false };
    let unfinished = |name, request| Flood { name, clients: 880, request, waits: false };
    let excluding = json!({"domain": "maze", "sketch": "Repeat", "exclude": vec!["1"; 262_000]});
    let head = "POST /run HTTP/1.1\r\nHost: localhost\r\n";
    let almost_a_body = " ".repeat(MAX_BODY_BYTES - 1);
    let long_run = "Repeat(2400) { putMarker pickMarker }";
    vec![
        queued("queued, `exclude` of 262,000", "/synthesize", excluding),
        queued(
            "queued, `ast` of 80,000 nodes",
            "/check",
            json!({"task": open_mazes(1, 8), "code": vec![json!({"type": "A"}); 80_000]}),
        ),
        queued("queued, 256 mazes of 50×50", "/solve", json!({"task": open_mazes(256, 50)})),
        queued("queued, 256 Karel grids of 2×2", "/solve", json!({"task": crowded_karel(256, 2)})),
        unread("unread SVG, four 32×32 Karel grids", "/export", json!({"task": crowded_karel(4, 32), "format": "svg"})),
        unread("unread runs, 64 Karel grids", "/run", json!({"task": crowded_karel(64, 8), "code": long_run})),
        unfinished("unfinished 1 MiB bodies", format!("{head}Content-Length: {MAX_BODY_BYTES}\r\n\r\n{almost_a_body}")),
        unfinished("unfinished 63 KiB headers", format!("{head}X-Padding: {}", "x".repeat(63 << 10))),
    ]
}

pub fn floods(report: &mut Report) {
    for flood in all_floods() {
        println!("{} clients, {}:", flood.clients, flood.name);
        let service = with_workers(2);
        let busy_workers = if flood.waits { 2 } else { 0 };
        let _searches = Vec::from_iter((0..busy_workers).map(|_| service.begin_post("/synthesize", &longest_search())));
        service.await_metric("busy_workers", busy_workers.into());
        let (runs, _held) = thread::scope(|scope| {
            let load = scope.spawn(|| send(&service, &flood));
            let runs = Vec::from_iter(std::iter::from_fn(|| (!load.is_finished()).then(|| ordinary_run(&service))));
            (runs, load.join().unwrap())
        });
        let slowest = runs.iter().map(|run| run.milliseconds).fold(0.0, f64::max);
        let answered = runs.iter().filter(|run| run.status == 200).count();
        report.at_most("peak resident memory, MB", megabytes(&service, "VmHWM"), 256.0);
        report.at_most("an ordinary /run, the slowest, ms", slowest, 100.0);
        report.note("ordinary runs answered, not refused, %", 100.0 * answered as f64 / runs.len() as f64);
        report.note("refused with memory_full", service.metric(r#"errors_total{code="memory_full"}"#));
    }
}

fn send(service: &Service, flood: &Flood) -> Vec<Vec<TcpStream>> {
    let held = on_clients(service, SENDERS, |_, client| {
        let connect = |_| {
            let mut stream = client.open("");
            // A refused client may be cut off before it has sent everything.
            stream.write_all(flood.request.as_bytes()).ok();
            stream
        };
        (0..flood.clients / SENDERS).map(connect).collect()
    });
    thread::sleep(HELD_FOR);
    held
}

struct Run {
    status: u16,
    milliseconds: f64,
}

fn ordinary_run(service: &Service) -> Run {
    thread::sleep(Duration::from_millis(20));
    let request = json!({"task": open_mazes(1, 8), "code": "Repeat(7) { move } turnRight Repeat(7) { move }"});
    let (reply, milliseconds) = timed(&Client::new(&service.address), "/run", &request);
    assert!([200, 503].contains(&reply.status), "{reply:?}");
    Run { status: reply.status, milliseconds }
}

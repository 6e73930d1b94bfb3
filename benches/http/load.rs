//! Many clients at once. They share the machine's cores with the service.

use std::ops::Range;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::bench::statistics::{median, milliseconds_since, quantile};

use crate::common::api::merged;
use crate::common::service::{Client, Service, await_that, longest_search};
use crate::measure::{Report, cpu_time, megabytes, on_clients, timed, with_workers};
use crate::workload::{Mix, advanced_lesson, lesson};

type Lessons = fn(usize) -> Value;

/// Sends each numbered request once, as fast as the clients get their replies.
fn closed_loop<T: Send>(
    service: &Service,
    clients: usize,
    numbers: Range<usize>,
    send: impl Fn(usize, &Client) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(numbers.start);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|number| numbers.contains(number));
    let each =
        on_clients(service, clients, |_, client| Vec::from_iter(std::iter::from_fn(take).map(|n| send(n, client))));
    each.into_iter().flatten().collect()
}

/// Tasks a second, over the same lessons each time.
fn throughput(service: &Service, lesson: Lessons, count: usize) -> f64 {
    let started = Instant::now();
    let served = closed_loop(service, 8, 0..count, |number, client| client.post("/synthesize", &lesson(number)).status);
    served.iter().filter(|&&status| status == 200).count() as f64 / started.elapsed().as_secs_f64()
}

pub fn startup(report: &mut Report) {
    let time_to_ready = |_| {
        let started = Instant::now();
        let service = with_workers(2);
        assert_eq!(service.get("/readyz").status, 200);
        milliseconds_since(started)
    };
    report.at_most("two workers ready, the slowest of 5 starts, ms", quantile((0..5).map(time_to_ready), 1.0), 1000.0);
}

/// The two take short turns, so that a change in the machine's speed falls on both.
pub fn scaling(report: &mut Report) {
    let services = [1, 2].map(with_workers);
    for (name, lessons, count) in [("beginners'", lesson as Lessons, 500), ("advanced", advanced_lesson, 100)] {
        let turns = Vec::from_iter((0..11).map(|_| services.each_ref().map(|each| throughput(each, lessons, count))));
        println!("With the {name} lessons:");
        report.note("one worker, tasks a second", median(turns.iter().map(|[one, _]| *one)));
        report.note("two workers, tasks a second", median(turns.iter().map(|[_, two]| *two)));
        report.at_least("two workers over one", median(turns.iter().map(|[one, two]| two / one)), 1.8);
    }
    report.at_most("two workers, peak resident memory, MB", megabytes(&services[1], "VmHWM"), 200.0);
}

/// In each of ten lessons, thirty students ask for the same kind of task at the same moment.
pub fn classroom(report: &mut Report) {
    let (service, bell) = (with_workers(2), Barrier::new(30));
    let by_student = on_clients(&service, 30, |student, client| {
        let attend = |round| {
            bell.wait();
            let (reply, time) = timed(client, "/synthesize", &lesson(10 * student + round));
            (reply.status, time)
        };
        Vec::from_iter((0..10).map(attend))
    });
    let all = by_student.concat();
    let slowest = (0..10).map(|round| quantile(by_student.iter().map(|results| results[round].1), 0.95));
    report.at_most("requests not served, of 300", all.iter().filter(|(status, _)| *status != 200).count() as f64, 0.0);
    report.at_most("95th percentile, ms", quantile(all.iter().map(|(_, time)| *time), 0.95), 500.0);
    report.note("95th percentile in the slowest lesson, ms", quantile(slowest, 1.0));
}

pub fn beside_a_batch(report: &mut Report) {
    let service = with_workers(1);
    let singles = || median((0..20).map(|number| timed(&service, "/synthesize", &lesson(number)).1));
    report.note("a single request alone, median, ms", singles());
    let _batch =
        service.begin_post("/synthesize/batch", &merged(lesson(4), json!({"count": 100, "deadline_ms": 30_000})));
    service.await_metric("busy_workers", 1.0);
    report.note("beside a batch of 100 on the same worker, median, ms", singles());
}

pub fn hangups(report: &mut Report) {
    let service = Service::start(&["--workers", "2", "--queue", "200"]);
    let clients: Vec<_> = (0..200).map(|_| service.begin_post("/synthesize", &longest_search())).collect();
    service.await_metric("queue_depth", 198.0);
    thread::sleep(Duration::from_millis(500));
    let left = Instant::now();
    drop(clients);
    await_that("the workers are idle", || service.metric("queue_depth") + service.metric("busy_workers") == 0.0);
    report.at_most("from 200 hang-ups to idle workers, ms", milliseconds_since(left), 1000.0);
    let before = cpu_time(service.pid());
    thread::sleep(Duration::from_secs(1));
    report.at_most("CPU time in the next second, ms", (cpu_time(service.pid()) - before).as_millis() as f64, 10.0);
}

/// Requests go out on a timetable, whatever became of the earlier ones.
pub fn overload(report: &mut Report) {
    // The clients do ten times as many exchanges as there are tasks. On the service's core, they would be measured too.
    for (name, lessons, trial_count) in [("beginners'", lesson as Lessons, 5000), ("advanced", advanced_lesson, 1000)] {
        println!("With the {name} lessons:");
        thread::scope(|scope| scope.spawn(|| overload_from_another_core(report, lessons, trial_count)).join().unwrap());
    }
}

fn overload_from_another_core(report: &mut Report, lesson: Lessons, trial_count: usize) {
    const SECONDS: f64 = 60.0;
    const CLIENTS: usize = 200;
    let cores = core_affinity::get_core_ids().unwrap();
    assert!(cores.len() >= 2 && core_affinity::set_for_current(cores[0]));
    let service = with_workers(1);
    assert!(core_affinity::set_for_current(cores[1]));
    let peak = throughput(&service, lesson, trial_count);
    let count = (10.0 * peak * SECONDS) as usize;
    let (started, own_cpu) = (Instant::now(), cpu_time(process::id()));
    let send = |number: usize, client: &Client| {
        thread::sleep(
            Duration::from_secs_f64(SECONDS * number as f64 / count as f64).saturating_sub(started.elapsed()),
        );
        // Lessons in scrambled order: in turn, those admitted would be the ones that follow a quick one.
        let request = lesson(number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).to_string();
        client.try_send("POST", "/synthesize", &[], request.as_bytes()).map_or(0, |reply| reply.status)
    };
    let (statuses, slowest_probe) = thread::scope(|scope| {
        let load = scope.spawn(|| closed_loop(&service, CLIENTS, 0..count, send));
        let mut slowest: f64 = 0.0;
        while !load.is_finished() {
            let (reply, time) = timed(&Client::new(&service.address), "/healthz", &Value::Null);
            assert_eq!(reply.status, 200);
            slowest = slowest.max(time);
            thread::sleep(Duration::from_millis(50));
        }
        (load.join().unwrap(), slowest)
    });
    let elapsed = started.elapsed().as_secs_f64();
    let with_status = |wanted| statuses.iter().filter(|&&status| status == wanted).count() as f64;
    report.note("peak, tasks a second", peak);
    report.at_least("requests sent, over the peak", count as f64 / elapsed / peak, 9.5);
    report.note("cores used by the clients", (cpu_time(process::id()) - own_cpu).as_secs_f64() / elapsed);
    report.at_most("replies other than 200 and 503", count as f64 - with_status(200) - with_status(503), 0.0);
    report.at_least("throughput, % of the peak", 100.0 * with_status(200) / elapsed / peak, 90.0);
    report.at_most("/healthz on a new connection, the slowest, ms", slowest_probe, 50.0);
    let (reply, time) = timed(&service, "/synthesize", &lesson(0));
    assert_eq!(reply.status, 200);
    report.at_most("the first request afterwards, ms", time, 100.0);
}

pub fn soak(report: &mut Report) {
    let service = with_workers(2);
    let mix = Mix::new(&service);
    let mut faults = Vec::new();
    let mut resident_after = |numbers| {
        let outcomes = closed_loop(&service, 8, numbers, |number, client| {
            let (path, body) = mix.request(number);
            let reply = timed(client, path, &body).0;
            (reply.status >= 500).then(|| format!("{path} gave {} for {body}", reply.json()["code"]))
        });
        faults.extend(outcomes.into_iter().flatten());
        megabytes(&service, "VmRSS")
    };
    let (early, late) = (resident_after(0..10_000), resident_after(10_000..100_000));
    report.at_most("endpoints left out", mix.left_out() as f64, 0.0);
    report.at_most("5xx replies", faults.len() as f64, 0.0);
    faults.iter().unique().take(10).for_each(|fault| println!("  - {fault}"));
    report.note("resident after 10,000 requests, MB", early);
    report.note("resident after 100,000 requests, MB", late);
    report.note("peak resident memory, MB", megabytes(&service, "VmHWM"));
    report.at_most("growth, %", 100.0 * (late / early - 1.0), 10.0);
}

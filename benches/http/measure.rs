//! Clocks, the process's own figures, and the report.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tasksmith::bench::statistics::milliseconds_since;

use crate::common::service::{Client, Reply, Service};

#[derive(Default)]
pub struct Report {
    pub missed: usize,
}

impl Report {
    pub fn note(&self, what: &str, value: f64) {
        println!("- {what}: {}", rounded(value));
    }

    pub fn at_most(&mut self, what: &str, value: f64, target: f64) {
        self.judge(what, value, &format!("at most {target}"), value <= target);
    }

    pub fn at_least(&mut self, what: &str, value: f64, target: f64) {
        self.judge(what, value, &format!("at least {target}"), value >= target);
    }

    fn judge(&mut self, what: &str, value: f64, target: &str, is_met: bool) {
        self.missed += usize::from(!is_met);
        println!("- {what}: {} (target {target}{})", rounded(value), if is_met { "" } else { ": MISSED" });
    }
}

pub fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().position(|least| value.abs() >= least).unwrap_or(2);
    format!("{value:.*}", if value.fract() == 0.0 { 0 } else { decimals })
}

pub fn with_workers(workers: usize) -> Service {
    Service::start(&["--workers", &workers.to_string()])
}

/// A reply, and the milliseconds from sending its request to reading its last byte.
pub fn timed(client: &Client, path: &str, body: &Value) -> (Reply, f64) {
    let (method, body) = if body.is_null() { ("GET", String::new()) } else { ("POST", body.to_string()) };
    let started = Instant::now();
    (client.send(method, path, &[], body.as_bytes()), milliseconds_since(started))
}

/// Runs `work` on this many threads, each with its number and a connection of its own.
pub fn on_clients<T: Send>(service: &Service, count: usize, work: impl Fn(usize, &Client) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let (work, address) = (&work, &service.address);
        let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || work(index, &Client::new(address)))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// A line of /proc/PID/status: `VmRSS` is the resident memory now, and `VmHWM` its peak.
pub fn megabytes(service: &Service, name: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", service.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with(name)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The CPU time of the `worker` threads, or of the `network` threads, which do all that is done outside the queue.
pub fn threads_milliseconds(service: &Service, name: &str) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", service.pid())).unwrap().map(|entry| entry.unwrap().path());
    // An idle thread may end meanwhile.
    let read = |thread: &Path, file| fs::read_to_string(thread.join(file)).unwrap_or_default();
    let nanoseconds = |thread: PathBuf| read(&thread, "schedstat").split(' ').next()?.parse::<f64>().ok();
    threads.filter(|thread| read(thread, "comm").starts_with(name)).filter_map(nanoseconds).sum::<f64>() / 1e6
}

/// User and system time, which Linux gives in hundredths of a second.
pub fn cpu_time(pid: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let after_name = stat.rsplit_once(')').unwrap().1.split_whitespace();
    Duration::from_millis(10 * after_name.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>())
}

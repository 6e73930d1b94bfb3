//! The Prometheus metrics. Every label takes its values from a fixed table, never from a request.

use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Counter, Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder,
};

use crate::api::{ENDPOINTS, ErrorCode, Figures, RESOURCES};
use crate::models::Inventory;

const SECONDS: [f64; 15] =
    [0.000_25, 0.001, 0.002_5, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];
const SCORES: [f64; 10] = [0.0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0];

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    errors: IntCounterVec,
    latency: HistogramVec,
    rollouts: IntCounterVec,
    proofs: IntCounterVec,
    scores: Histogram,
    inference: Counter,
    model_info: IntGaugeVec,
    pub connections: IntGauge,
    pub in_flight: IntGauge,
    pub in_flight_capacity: IntGauge,
    pub queue_depth: IntGauge,
    pub queue_wait: Histogram,
    pub busy_workers: IntGauge,
    pub busy_time: Counter,
}

impl Metrics {
    pub fn new(workers: usize, queue: usize) -> Self {
        let registry = Registry::new_custom(Some("tasksmith".to_owned()), None).expect("the prefix is valid");
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let seconds = |name, help| register(&registry, Counter::new(name, help));
        let info = |name, help, labels: &[&str]| register(&registry, IntGaugeVec::new(Opts::new(name, help), labels));
        let counters =
            |name, help, labels: &[&str]| register(&registry, IntCounterVec::new(Opts::new(name, help), labels));
        let buckets = |name, help, bounds: &[f64]| HistogramOpts::new(name, help).buckets(bounds.to_vec());
        let histogram = |name, help, bounds| register(&registry, Histogram::with_opts(buckets(name, help, bounds)));

        #[cfg(target_os = "linux")]
        register_process(&registry);
        gauge("workers", "Searches that can run at once.").set(workers as i64);
        gauge("queue_capacity", "Searches that may wait for a worker.").set(queue as i64);
        info("build_info", "Always 1; the label gives the version.", &["version"])
            .with_label_values(&[env!("CARGO_PKG_VERSION")])
            .set(1);
        let latency =
            buckets("http_request_duration_seconds", "Time to a successful reply, queueing included.", &SECONDS);
        let metrics = Self {
            requests: counters("http_requests_total", "Requests; 499 is a client that left.", &["route", "status"]),
            errors: counters("errors_total", "Error replies, by their code.", &["code"]),
            latency: register(&registry, HistogramVec::new(latency, &["route"])),
            rollouts: counters("rollouts_total", "Rollouts spent on making tasks.", &["kind"]),
            proofs: counters("proofs_total", "Proofs in replies.", &["status"]),
            scores: histogram("task_score", "Scores of the tasks that were made.", &SCORES),
            inference: seconds("inference_seconds_total", "Time spent in ONNX Runtime."),
            model_info: info("model_info", "Always 1, for each model in use.", &["model", "version", "provider"]),
            connections: gauge("open_connections", "Open HTTP connections."),
            in_flight: gauge("in_flight_bytes", "Memory held by bodies, waiting requests and unsent replies."),
            in_flight_capacity: gauge("in_flight_capacity_bytes", "The memory that they may hold."),
            queue_depth: gauge("queue_depth", "Searches that are waiting for a worker."),
            queue_wait: histogram(
                "queue_wait_seconds",
                "Time from a search's arrival to its start or refusal.",
                &SECONDS,
            ),
            busy_workers: gauge("busy_workers", "Workers that are searching."),
            busy_time: seconds("worker_busy_seconds_total", "Time that workers have spent searching."),
            registry: registry.clone(),
        };
        metrics.start_at_zero();
        metrics
    }

    /// `rate` misses the first event of a series that did not exist before it.
    fn start_at_zero(&self) {
        for path in ENDPOINTS.iter().map(|each| each.path).chain(RESOURCES.iter().map(|each| each.path)) {
            self.latency.with_label_values(&[path]);
            self.requests.with_label_values(&[path, "200"]);
        }
        for code in ErrorCode::ALL {
            self.errors.with_label_values(&[code.name()]);
        }
        for status in ["proved", "refuted", "partial"] {
            self.proofs.with_label_values(&[status]);
        }
        self.searched(&Figures::default(), Duration::ZERO);
    }

    pub fn loaded(&self, inventory: &Inventory) {
        for (model, version) in &inventory.versions {
            self.model_info.with_label_values(&[model, version, inventory.device.execution_provider()]).set(1);
        }
    }

    pub fn replied(&self, route: &str, status: &str, error: Option<ErrorCode>, latency: Duration) {
        self.requests.with_label_values(&[route, status]).inc();
        // Refusals are quick, and would make an overloaded service look fast.
        match error {
            Some(code) => self.errors.with_label_values(&[code.name()]).inc(),
            None if status == "200" => self.latency.with_label_values(&[route]).observe(latency.as_secs_f64()),
            None => {}
        }
    }

    pub fn searched(&self, figures: &Figures, inference: Duration) {
        self.rollouts.with_label_values(&["code"]).inc_by(figures.code_rollouts);
        self.rollouts.with_label_values(&["puzzle"]).inc_by(figures.puzzle_rollouts);
        self.inference.inc_by(inference.as_secs_f64());
        for status in &figures.proofs {
            self.proofs.with_label_values(&[status]).inc();
        }
        for &score in &figures.scores {
            self.scores.observe(score);
        }
    }

    pub fn text(&self) -> String {
        TextEncoder::new().encode_to_string(&self.registry.gather()).expect("gathered metrics are well-formed")
    }
}

fn register<C: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<C>) -> C {
    let metric = metric.expect("the metric's name and labels are valid");
    registry.register(Box::new(metric.clone())).expect("the metric's name is unique");
    metric
}

#[cfg(target_os = "linux")]
fn register_process(registry: &Registry) {
    let process = prometheus::process_collector::ProcessCollector::for_self();
    registry.register(Box::new(process)).expect("the metrics' names are unique");
}

//! Admission, cancellation and draining, with real searches on the one worker.

use std::thread;

use serde_json::{Value, json};

use crate::common::service::{Client, longest_search};
use crate::{assert_has, corridor, rest_of, small_run, start};

fn easy_search() -> Value {
    json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}", "seed": 7, "deadline_ms": 30_000})
}

#[test]
fn quick_calls_pass_a_full_queue() {
    let service = start(&["--queue", "1"]);
    let _held = [(); 2].map(|()| service.begin_post("/synthesize", &longest_search()));
    service.await_metric("busy_workers", 1.0);
    service.await_metric("queue_depth", 1.0);

    let refusal = service.post("/solve", &json!({"task": corridor()}));
    assert_eq!((&refusal.json()["code"], refusal.header("retry-after")), (&json!("queue_full"), Some("1")));
    assert_eq!(service.post("/run", &small_run()).status, 200);
    assert_eq!(service.post("/export", &json!({"task": corridor(), "format": "svg"})).status, 200);
    assert_eq!(["/healthz", "/readyz", "/"].map(|path| service.get(path).status), [200; 3]);
    assert_eq!(service.metric("queue_depth"), 1.0);
}

#[test]
fn waiting_counts_against_the_deadline() {
    let service = start(&[]);
    let _held = service.begin_post("/synthesize", &longest_search());
    service.await_metric("busy_workers", 1.0);
    let reply = service.post("/solve", &json!({"task": corridor(), "deadline_ms": 50}));
    assert_eq!((reply.status, &reply.json()["code"]), (503, &json!("queue_timeout")));
    assert_eq!(service.metric("busy_workers"), 1.0);
}

#[test]
fn clients_that_leave_free_the_queue_and_the_worker() {
    let service = start(&[]);
    let held = [(); 20].map(|()| service.begin_post("/synthesize", &longest_search()));
    service.await_metric("queue_depth", 19.0);
    drop(held);
    service.await_metric(r#"http_requests_total{route="/synthesize",status="499"}"#, 20.0);
    // This would wait out its deadline if any of them were still running.
    assert_eq!(service.post("/solve", &json!({"task": corridor(), "deadline_ms": 15_000})).status, 200);
}

#[test]
fn a_single_request_overtakes_a_batch() {
    let service = start(&[]);
    let mut batch = easy_search();
    for (field, value) in [("count", 100), ("code_rollouts", 100), ("puzzle_rollouts", 300)] {
        batch[field] = json!(value);
    }
    let _batch = service.begin_post("/synthesize/batch", &batch);
    service.await_metric("busy_workers", 1.0);
    assert_eq!(service.post("/solve", &json!({"task": corridor(), "deadline_ms": 30_000})).status, 200);
    assert_eq!(service.metric(r#"http_requests_total{route="/synthesize/batch""#), 0.0);
}

#[test]
fn draining_finishes_running_and_waiting_searches() {
    let service = start(&[]);
    let mut slow = longest_search();
    slow["deadline_ms"] = json!(2000);
    slow["allow_shortcuts"] = json!(true);
    let running = service.begin_post("/synthesize", &slow);
    service.await_metric("busy_workers", 1.0);
    let waiting = service.begin_post("/synthesize", &easy_search());
    service.await_metric("queue_wait_seconds_count", 1.0);
    service.await_metric("queue_depth", 1.0);
    service.terminate();
    assert_has(&rest_of(running), "deadline");
    assert_has(&rest_of(waiting), r#""status":"proved""#);
    assert!(service.wait().0.success());
}

#[test]
fn a_seed_gives_the_same_reply_on_any_worker_under_any_load() {
    let lasting_part = |client: &Client| {
        let mut reply = client.post("/synthesize", &easy_search()).json();
        reply["id"].take();
        reply["stats"]["elapsed_ms"].take();
        reply
    };
    let expected = lasting_part(&start(&[]));
    assert_eq!(expected["proof"]["status"], "proved");
    let service = crate::Service::start(&["--workers", "3"]);
    thread::scope(|scope| {
        for seed in 0..8 {
            let (client, expected) = (Client::new(&service.address), &expected);
            scope.spawn(move || {
                client.post("/synthesize", &json!({"domain": "karel", "sketch": "While", "seed": seed}));
                assert_eq!(&lasting_part(&client), expected);
            });
        }
    });
}

#[test]
fn a_search_shows_in_the_metrics_and_its_models_in_readyz() {
    let service = start(&[]);
    let reply = service.post("/synthesize", &easy_search()).json();
    assert_eq!(reply["stats"]["puzzle_rollouts"].as_f64(), Some(service.metric(r#"rollouts_total{kind="puzzle"}"#)));
    assert_eq!(reply["score"].as_f64(), Some(service.metric("task_score_sum")));
    assert_eq!(service.metric(r#"proofs_total{status="proved"}"#), 1.0);
    assert!(service.metric("inference_seconds_total") > 0.0);

    let readiness = service.get("/readyz").json();
    assert_eq!(readiness["execution_provider"], "CPUExecutionProvider");
    assert_eq!(readiness["models"].as_object().unwrap().len() as f64, service.metric("model_info"));
}

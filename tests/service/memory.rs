//! The budget of bytes in flight. At 2 MiB, large requests may hold 1.5 MiB together.

use serde_json::{Value, json};

use crate::common::service::{await_that, longest_search};
use crate::{assert_has, rest_of, small_run, start};

const SMALL_BUDGET: [&str; 4] = ["--max-in-flight-mib", "2", "--body-timeout", "600"];

#[test]
fn an_unfinished_body_is_charged_until_its_client_leaves() {
    let service = start(&SMALL_BUDGET);
    let head = "POST /run HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n{";
    let unfinished = service.open(head);
    service.await_metric("in_flight_bytes", 1e6);

    let chunked = "POST /run HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nf0000\r\n";
    for request in [head, &format!("{chunked}{}", " ".repeat(900_000))] {
        let refusal = rest_of(service.open(request));
        assert_has(&refusal, "memory_full");
        assert_has(&refusal, "retry-after: 1");
    }
    assert_eq!(service.post("/run", &small_run()).status, 200);
    drop(unfinished);
    service.await_metric("in_flight_bytes", 0.0);
}

#[test]
fn a_waiting_request_is_charged_for_its_checked_form() {
    let service = start(&[]);
    let _busy = service.begin_post("/synthesize", &longest_search());
    service.await_metric("busy_workers", 1.0);
    let before = service.metric("in_flight_bytes");
    let example = json!({"inputs": {"x": vec![1; 1000]}, "output": 1});
    let request = json!({"task": {"domain": "lists", "examples": vec![example; 50]}, "deadline_ms": 30_000});
    let _waiting = service.begin_post("/solve", &request);
    service.await_metric("queue_depth", 1.0);
    // Each number is two bytes in the body, and eight in memory.
    assert!(service.metric("in_flight_bytes") - before >= 400_000.0);
}

#[test]
#[cfg(target_os = "linux")]
fn an_unread_reply_is_charged_until_its_client_leaves() {
    let service = start(&SMALL_BUDGET);
    // The files repeat the examples, so the reply is as large as this makes it.
    let example = json!({"inputs": {"x": vec![10_000; 1000]}, "output": 1});
    let request: Value = json!({"task": {"domain": "lists", "examples": vec![example; 60]}, "format": "pytest"});
    let unread = service.begin_post("/export", &request);
    await_that("the reply is held", || service.metric("in_flight_bytes") > 800_000.0);
    assert_eq!(service.post("/export", &request).json()["code"], "memory_full");
    drop(unread);
    service.await_metric("in_flight_bytes", 0.0);
    assert_eq!(service.post("/export", &request).status, 200);
}

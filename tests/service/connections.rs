use std::io::Write;

use crate::common::service::{Client, await_that};
use crate::{assert_has, rest_of, small_run, start};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";

#[test]
fn slow_headers_are_cut_off() {
    let service = start(&["--header-timeout", "0.1", "--idle-timeout", "600"]);
    assert_eq!(rest_of(service.open("")), "");
    assert_eq!(rest_of(service.open("POST /run HTTP/1.1\r\nHost: te")), "");
}

#[test]
fn an_idle_connection_is_closed() {
    let service = start(&["--idle-timeout", "1"]);
    assert_has(&rest_of(service.open(HEALTH)), "200 OK");
}

#[test]
fn a_slow_body_gets_408() {
    let service = start(&["--body-timeout", "0.2"]);
    let reply = rest_of(service.open("POST /run HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{"));
    assert_has(&reply, "408 Request Timeout");
    assert_has(&reply, "body_timeout");
}

#[test]
#[cfg(target_os = "linux")]
fn a_client_that_never_reads_loses_its_connection() {
    let service = start(&["--body-timeout", "0.5", "--idle-timeout", "600"]);
    let _unread = service.open(&"GET /openapi.yaml HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(2000));
    await_that("it has been served", || service.metric(r#"http_requests_total{route="/openapi.yaml""#) > 0.0);
    service.await_metric("open_connections", 1.0);
}

#[test]
fn past_the_connection_cap_probes_pass_and_work_is_refused() {
    let service = start(&["--max-connections", "2", "--header-timeout", "600"]);
    let holders = [service.open(""), service.open("")];
    assert_eq!(service.get("/healthz").status, 200);
    let reply = service.post("/run", &small_run());
    assert_eq!((reply.status, reply.header("retry-after")), (503, Some("1")));
    assert_eq!(reply.json()["code"], "too_many_connections");
    drop(holders);
    await_that("work is served again", || service.post("/run", &small_run()).status == 200);
}

#[test]
fn draining_finishes_accepted_work_and_refuses_the_rest() {
    let service = start(&["--body-timeout", "600"]);
    let _idle = service.open(HEALTH);
    let body = small_run().to_string();
    let head = format!(
        "POST /run HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let mut accepted = service.open(&head);
    accepted.peek(&mut [0]).expect("100 Continue shows that the request is accepted");

    service.terminate();
    await_that("work is refused", || service.post("/run", &small_run()).json()["code"] == "draining");
    assert_eq!([service.get("/readyz").status, service.get("/healthz").status], [503, 200]);
    accepted.write_all(body.as_bytes()).unwrap();
    assert_has(&rest_of(accepted), r#""solved":true"#);
    assert!(service.wait().0.success());
}

#[test]
fn draining_has_a_deadline() {
    let service = start(&["--body-timeout", "600", "--drain-timeout", "0.1"]);
    let stalled =
        service.open("POST /run HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n");
    stalled.peek(&mut [0]).unwrap();
    service.terminate();
    let (status, log) = service.wait();
    assert!(!status.success());
    assert_has(&log.concat(), "still running after --drain-timeout");
}

#[test]
fn the_drain_delay_fails_readiness_but_still_serves() {
    let service = start(&["--drain-delay", "600"]);
    service.terminate();
    await_that("it is not ready", || service.get("/readyz").status == 503);
    assert_eq!(Client::new(&service.address).post("/run", &small_run()).status, 200);
    service.terminate();
    assert_has(&service.wait().1.concat(), "second signal");
}

#[test]
fn the_header_limit_is_64_kibibytes() {
    let service = start(&[]);
    let status_with = |padding: usize| {
        let head = "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close";
        rest_of(service.open(&format!("{head}\r\nX-Padding: {}\r\n\r\n", "x".repeat(padding))))[9..12].to_owned()
    };
    assert_eq!([65_400, 65_536, 100_000].map(status_with), ["200", "431", "431"]);
}

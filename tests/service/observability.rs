use serde_json::{Value, json};

use crate::{corridor, small_run, start};

#[test]
fn a_request_id_is_returned_or_made() {
    let service = start(&[]);
    let id_for = |given| {
        service.send("GET", "/nothing", &[("x-request-id", given)], b"").header("x-request-id").unwrap().to_owned()
    };
    assert_eq!(id_for("lesson-7"), "lesson-7");
    let too_long = "x".repeat(129);
    let made = [id_for(""), id_for(&too_long), service.get("/healthz").header("x-request-id").unwrap().to_owned()];
    assert!(made.iter().all(|id| id.parse::<uuid::Uuid>().is_ok()) && made[0] != made[1], "{made:?}");
}

#[test]
fn the_log_is_json_with_the_request_id_and_nothing_from_the_student() {
    let service = start(&["--api-keys", "hidden-key", "--log-level", "debug"]);
    let headers = [("x-request-id", r#"a "quoted" id"#), ("authorization", "Bearer hidden-key")];
    let request = json!({"task": corridor(), "code": "move hidden_code"});
    service.send("POST", "/run?hidden-query", &headers, request.to_string().as_bytes());
    service.get("/hidden-path");
    service.terminate();

    let (_, log) = service.wait();
    assert!(!log.concat().contains("hidden"), "{log:?}");
    let lines: Vec<Value> = log.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["request_id"] == r#"a "quoted" id"#).unwrap();
    assert_eq!(
        [&line["route"], &line["status"], &line["error"]],
        [&json!("/run"), &json!(422), &json!("invalid_code")]
    );
}

#[test]
fn metrics_count_by_route_and_never_by_path() {
    let service = start(&[]);
    service.post("/run", &small_run());
    service.post("/run", &json!({}));
    for index in 0..20 {
        service.get(&format!("/stray-{index}"));
    }
    assert_eq!(service.metric(r#"http_requests_total{route="/run",status="200"}"#), 1.0);
    assert_eq!(service.metric(r#"http_request_duration_seconds_count{route="/run"}"#), 1.0);
    assert_eq!(service.metric(r#"errors_total{code="missing_field"}"#), 1.0);
    assert_eq!(service.metric(r#"http_requests_total{route="unmatched",status="404"}"#), 20.0);
    assert!(!service.get("/metrics").text.contains("stray"));
}

#[test]
fn the_tasks_of_lessons_projects_and_practice_are_counted() {
    let (service, mut tasks) = (start(&[]), 0.0);
    for (path, request, count) in [
        ("/lesson", json!({"concept": "loop", "count": 2, "deadline_ms": 30_000}), 2.0),
        ("/project", json!({"name": "hurdles", "deadline_ms": 30_000}), 4.0),
        ("/practice", json!({"deadline_ms": 30_000}), 1.0),
    ] {
        service.post(path, &request);
        tasks += count;
        assert_eq!(service.metric(&format!(r#"http_request_duration_seconds_count{{route="{path}"}}"#)), 1.0);
        assert_eq!(service.metric(r#"proofs_total{status="proved"}"#), tasks);
    }
}

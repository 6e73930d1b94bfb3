//! A student's link, and what its grant opens.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use tasksmith::api::ENDPOINTS;

use crate::common::api::merged;
use crate::common::costly::{costly_programs, small_farms};
use crate::common::service::{Client, Reply, await_that, post_text};
use crate::{corridor, small_run, start};

pub const KEY: &str = "a-key-of-thirty-two-characters-1";
pub const OTHER_KEY: &str = "a-key-of-thirty-two-characters-2";

pub fn post(service: &Client, credentials: &str, path: &str, body: &Value) -> Reply {
    service.send("POST", path, &[("authorization", credentials)], body.to_string().as_bytes())
}

pub fn credentials_in(reply: &Value) -> String {
    format!("Grant {}", reply["grant"].as_str().unwrap_or_else(|| panic!("no grant in {reply}")))
}

fn grant_for(service: &Client, key: &str, task: &Value) -> String {
    credentials_in(&post(service, &format!("Bearer {key}"), "/link", &json!({"task": task})).json())
}

#[test]
fn a_link_has_its_language_and_its_expiry() {
    let service = start(&["--api-keys", KEY]);
    let link = |request| post(&service, &format!("Bearer {KEY}"), "/link", &request).json();
    let reply = link(json!({"task": corridor(), "language": "es-MX", "days": 1}));
    let address = reply["link"].as_str().unwrap();
    assert!(address.starts_with("/student#link=") && address.ends_with("&language=es"), "{address}");
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    assert!(reply["expires_at"].as_u64().unwrap().abs_diff(now + 86_400) < 600);

    assert_eq!(link(json!({"task": corridor(), "days": 367}))["field"], "days");
    assert_eq!(link(json!({"task": {"domain": "maze", "grids": [{"start": [">."]}]}}))["code"], "invalid_grid");
    assert_eq!(service.post("/link", &json!({"task": corridor()})).status, 401);
}

#[test]
fn a_grant_opens_only_its_calls_on_its_task() {
    let service = start(&["--api-keys", KEY]);
    let grant = grant_for(&service, KEY, &corridor());
    let status = |path, body: Value| post(&service, &grant, path, &body).status;
    assert_eq!(status("/run", small_run()), 200);
    assert_eq!(status("/export", json!({"task": corridor(), "format": "svg"})), 200);

    let other_task = merged(corridor(), json!({"max_blocks": 9}));
    assert_eq!(status("/run", json!({"task": other_task, "code": "move"})), 403);
    assert_eq!(status("/export", json!({"task": corridor(), "format": "code-org"})), 403);
    for more in [json!({"solution": "move"}), json!({"seed": 1}), json!({"deadline_ms": 30_000})] {
        assert_eq!(status("/simplify", merged(json!({"task": corridor()}), more)), 403);
    }
    let allowed = ["/run", "/hint", "/simplify", "/export", "/link/open", "/link/answer"];
    for endpoint in ENDPOINTS.iter().filter(|each| !allowed.contains(&each.path)) {
        assert_eq!(status(endpoint.path, json!({"task": corridor()})), 403, "{}", endpoint.path);
    }
    assert_eq!(service.send("GET", "/metrics", &[("authorization", &grant)], b"").status, 401);

    let twice = format!(r#"{{"task": {{"domain": "lists"}}, "task": {}, "code": "move"}}"#, corridor());
    assert_eq!(service.send("POST", "/run", &[("authorization", &grant)], twice.as_bytes()).json()["domain"], "maze");
}

#[test]
fn a_changed_or_expired_grant_is_refused() {
    let service = start(&["--api-keys", KEY]);
    let code = |grant: &str| post(&service, grant, "/run", &small_run()).json()["code"].take();
    let grant = grant_for(&service, KEY, &corridor());
    for changed in [grant.replace("Grant ", "Grant 9"), grant[..grant.len() - 3].to_owned(), "Grant open".to_owned()] {
        assert_eq!(code(&changed), "unauthorized");
    }
    assert_eq!(code(&grant.replace("Grant", "Bearer")), "unauthorized");
    // Signed with the key, and over since 2001.
    assert_eq!(code("Grant 1000000000..7nNIMIn7oWrVOggKifCVrpDQHJy2DTax_NMlMGmjXLE"), "link_expired");
}

#[test]
fn a_simpler_task_comes_with_its_own_grant_and_no_answer() {
    let maze = json!({"domain": "maze", "sketch": "RepeatUntil{IfElse}", "seed": 1});
    let lists = json!({"domain": "lists", "sketch": "Sum(Filter(?, x))", "seed": 1});
    for flags in [&["--api-keys", KEY][..], &[]] {
        let service = start(flags);
        for specification in [&maze, &lists] {
            let task = post(&service, &format!("Bearer {KEY}"), "/synthesize", specification).json()["task"].take();
            let grant = grant_for(&service, KEY, &task);
            let simpler = post(&service, &grant, "/simplify", &json!({"task": task})).json();
            let fields: Vec<_> = simpler.as_object().unwrap().keys().map(String::as_str).collect();
            assert!(
                fields.iter().all(|field| ["domain", "task", "focus", "scene", "grant"].contains(field)),
                "{simpler}"
            );

            let run = json!({"task": simpler["task"], "code": if task["domain"] == "maze" { "move" } else { "1" }});
            assert_eq!(post(&service, &credentials_in(&simpler), "/run", &run).status, 200);
            assert_eq!(post(&service, &grant, "/run", &run).status, 403);
        }
    }
}

#[test]
fn a_grant_lasts_on_any_replica_while_its_secret_is_listed() {
    let accepts = |flags: &[&str], grant: &str| post(&start(flags), grant, "/run", &small_run()).status == 200;
    let by_key = grant_for(&start(&["--api-keys", &format!("{OTHER_KEY},short")]), "short", &corridor());
    assert!(accepts(&["--api-keys", "short"], &by_key));
    assert!(!accepts(&["--api-keys", OTHER_KEY], &by_key));
    assert!(accepts(&["--api-keys", OTHER_KEY, "--link-secrets", &format!("{KEY},short")], &by_key));

    let by_secret = grant_for(&start(&["--api-keys", "old", "--link-secrets", KEY]), "old", &corridor());
    assert!(accepts(&["--api-keys", OTHER_KEY, "--link-secrets", KEY], &by_secret));
}

#[test]
fn a_link_that_fills_the_queue_leaves_every_key_served() {
    let service = start(&["--api-keys", &format!("{KEY},{OTHER_KEY}"), "--queue", "2"]);
    let (task, [(_, code), ..]) = (small_farms(256), costly_programs());
    let (grant, run) = (grant_for(&service, KEY, &task), json!({"task": task, "code": code}));
    let text = post_text("/run", &run).replacen("Host:", &format!("Authorization: {grant}\r\nHost:"), 1);
    let mut flood = Vec::new();
    await_that("the link is refused", || {
        flood.push(service.open(&text));
        let metrics = service.send("GET", "/metrics", &[("authorization", &format!("Bearer {KEY}"))], b"");
        metrics.text.lines().any(|line| line.contains(r#"errors_total{code="queue_full"}"#) && !line.ends_with(" 0"))
    });
    for key in [KEY, OTHER_KEY] {
        let request = json!({"domain": "maze", "sketch": "Repeat", "deadline_ms": 30_000});
        assert_eq!(post(&service, &format!("Bearer {key}"), "/synthesize", &request).status, 200);
    }
}

/// The fragment's task and grant.
fn opened(link: &Value) -> (Value, String) {
    let (task, grant) = link.as_str().unwrap().strip_prefix("/student#task=").unwrap().split_once("&grant=").unwrap();
    (serde_json::from_slice(&URL_SAFE_NO_PAD.decode(task).unwrap()).unwrap(), format!("Grant {grant}"))
}

#[test]
fn the_links_of_an_earlier_release_open_and_grade_as_they_did() {
    let lines = include_str!("../fixtures/release-2.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let stored: Vec<Value> = lines.collect();
    let signing = start(&["--api-keys", KEY, "--link-secrets", stored[0]["link_secret"].as_str().unwrap()]);
    for (service, field) in [(start(&[]), "open_link"), (signing, "signed_link")] {
        for line in &stored {
            let ((task, grant), solution) = (opened(&line[field]), &line["reply"]["solution"]);
            assert_eq!(task, line["reply"]["task"]);
            let run = |code: &Value| post(&service, &grant, "/run", &json!({"task": task, "code": code})).json();
            let expiry = grant["Grant ".len()..].split_once('.').map(|(expiry, _)| expiry.parse().unwrap());
            if expiry.is_some_and(|expiry| std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() >= expiry) {
                // Only a grant whose signature is good is said to have expired.
                assert_eq!(run(solution)["code"], "link_expired");
                continue;
            }
            let passes = |code: &Value| {
                let reply = run(code);
                reply["solved"].as_bool().unwrap_or_else(|| panic!("{reply}")) && reply["within_limits"] == true
            };
            let wrong = json!(if task["domain"] == "lists" { "Length(Singleton(1))" } else { "turnLeft" });
            assert!(passes(&solution["code"]) && !passes(&wrong), "{task}");
            let picture = post(&service, &grant, "/export", &json!({"task": task, "format": "svg"}));
            assert!(picture.status == 200 || task["domain"] == "lists", "{picture:?}");
            // That release's tasks allowed an empty branch, so students may have passed with one.
            if line["request"]["sketch"] == "RepeatUntil{IfElse}" {
                let hollow = ["move If(pathLeft) { turnLeft } Else { }", "If(pathLeft) { turnLeft } Else { } move"];
                assert!(hollow.iter().any(|round| passes(&json!(format!("RepeatUntil(goal) {{ {round} }}")))));
            }
        }
    }
}

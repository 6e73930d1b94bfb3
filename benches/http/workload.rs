//! The requests that the scenarios send. Every task is made by the service under test.

use std::collections::HashSet;

use serde_json::{Value, json};
use tasksmith::api::{ENDPOINTS, RESOURCES};

use crate::common::api::merged;
use crate::common::service::Client;

/// The structures that beginners' courses teach.
const LESSONS: [(&str, &str); 10] = [
    ("maze", "Repeat"),
    ("maze", "RepeatUntil"),
    ("maze", "Repeat;Repeat"),
    ("maze", "RepeatUntil{IfElse}"),
    ("maze", "RepeatUntil{If;If}"),
    ("karel", ""),
    ("karel", "While"),
    ("karel", "Repeat{IfElse}"),
    ("karel", "While{If}"),
    ("karel", "While{Repeat}"),
];

/// The lessons in turn, with a new seed each time.
pub fn lesson(index: usize) -> Value {
    let (domain, sketch) = LESSONS[index % LESSONS.len()];
    json!({"domain": domain, "sketch": sketch, "rows": 16, "cols": 16, "seed": index})
}

/// Three constructs, which take several times as long to make.
pub fn advanced_lesson(index: usize) -> Value {
    let sketches = ["Repeat{IfElse;If}", "RepeatUntil{Repeat;If}", "Repeat{If};RepeatUntil"];
    merged(lesson(index), json!({"domain": "maze", "sketch": sketches[index % sketches.len()]}))
}

/// A task with its solution, as `/run` and `/check` take them.
pub fn solved_task(client: &Client, specification: &Value) -> Value {
    let reply = client.post("/synthesize", &merged(specification.clone(), json!({"deadline_ms": 30_000})));
    assert_eq!(reply.status, 200, "{specification}: {}", reply.text);
    let reply = reply.json();
    json!({"task": reply["task"], "code": reply["solution"]["code"]})
}

/// The request that an endpoint takes for this task and solution.
pub fn request_for(client: &Client, path: &str, solved: &Value, seed: usize) -> Value {
    let (task, code) = (&solved["task"], &solved["code"]);
    match path {
        "/run" | "/check" => solved.clone(),
        "/solve" | "/export/formats" => json!({"task": task}),
        "/link" => json!({"task": task, "solution": code}),
        "/link/open" => opening(client, &json!({"task": task, "solution": code})),
        "/hint" => json!({"task": task, "attempt": with_a_slip(code), "solution": code}),
        "/quiz" => {
            let kind = ["debug", "fill", "order", "predict"][seed % 4];
            json!({"task": task, "solution": code, "kind": kind, "seed": seed})
        }
        "/simplify" | "/progression" => json!({"task": task, "solution": code, "seed": seed}),
        "/export" => {
            merged(solved.clone(), json!({"format": if task["domain"] == "lists" { "pytest" } else { "svg" }}))
        }
        "/import" => {
            let format = match task["domain"].as_str() {
                Some("karel") => "stanford-karel",
                Some("turtle") => "code-org",
                _ => "research",
            };
            let exported = client.post("/export", &merged(solved.clone(), json!({"format": format}))).json();
            json!({"format": format, "files": exported["files"]})
        }
        _ => unreachable!("{path} takes no task"),
    }
}

/// The solution with its first move left out, or made backward.
fn with_a_slip(code: &Value) -> String {
    code.as_str().unwrap().replacen("move", "", 1).replacen("forward", "backward", 1)
}

/// The history of a student who often fails, and so stays on the ladder.
pub fn history(client: &Client, records: usize, seed: usize) -> Vec<Value> {
    let mut history = Vec::new();
    for index in 0..records {
        let reply = client.post("/practice", &json!({"history": history, "seed": seed, "deadline_ms": 30_000})).json();
        // Every 40th item begins a good run, which masters one concept.
        let outcome = if index % 40 < 4 { "solved" } else { ["failed", "helped", "failed", "solved"][index % 4] };
        let misconception = (outcome == "failed").then_some(["left_right", "move_count", "missing_action"][index % 3]);
        history.push(merged(reply["record"].clone(), json!({"outcome": outcome, "misconception": misconception})));
    }
    history
}

/// The request of `/link/open` for a link to this work.
pub fn opening(client: &Client, work: &Value) -> Value {
    let reply = client.post("/link", &merged(work.clone(), json!({"deadline_ms": 30_000}))).json();
    let address = reply["link"].as_str().unwrap_or_else(|| panic!("{reply}"));
    json!({"link": address.split(['=', '&']).nth(1), "student": "a student"})
}

/// What a class sends on a lesson and in practice.
fn class_requests(client: &Client) -> Vec<(&'static str, Vec<Value>)> {
    let lessons = Vec::from_iter(concepts(client).into_iter().map(|concept| json!({"concept": concept, "count": 3})));
    let items =
        client.post("/lesson", &json!({"concept": "if", "seed": 0, "deadline_ms": 30_000})).json()["items"].take();
    let works = [json!({"items": items}), json!({"lesson": lessons[0]}), json!({"practice": {}})];
    let openings = works.map(|work| opening(client, &work));
    let key = client.post("/link/open", &openings[0]).json()["items"][0]["sealed_key"].take();
    let answers = Vec::from_iter((0..4).map(|choice| json!({"sealed_key": key, "choice": choice})));
    let receipts =
        answers.iter().map(|answer| json!({"receipt": client.post("/link/answer", answer).json()["receipt"]}));
    let history = history(client, 200, 0);
    vec![
        ("/link/receipt", receipts.collect()),
        ("/link/answer", answers),
        ("/link/open", openings.into()),
        ("/lesson", lessons),
        ("/project", (0..21).map(|seed| json!({"seed": seed})).collect()),
        ("/practice", (0..=200).step_by(10).map(|length| json!({"history": history[..length]})).collect()),
    ]
}

pub fn concepts(client: &Client) -> Vec<Value> {
    let catalog = client.get("/catalog").json();
    let taught = catalog["concepts"].as_array().unwrap().iter().filter(|entry| entry["domains"][0].is_string());
    taught.map(|entry| entry["name"].clone()).collect()
}

/// What a platform sends: every endpoint and domain, with probes and mistakes. A null body is a GET.
pub struct Mix {
    by_path: Vec<(&'static str, Vec<Value>)>,
}

impl Mix {
    pub fn new(client: &Client) -> Self {
        let mut solved: Vec<_> = (0..50).map(|index| solved_task(client, &lesson(index))).collect();
        let drawing = |concept| solved_task(client, &json!({"domain": "turtle", "concept": concept, "seed": 0}));
        solved.extend(["loop", "nested_loop", "counter"].map(drawing));
        let requests = |path, solved: &[Value]| {
            (path, solved.iter().enumerate().map(|(seed, solved)| request_for(client, path, solved, seed)).collect())
        };
        let mut by_path =
            Vec::from(["/export/formats", "/import", "/hint", "/quiz"].map(|path| requests(path, &solved)));
        solved.extend((0..7).map(|seed| solved_task(client, &list_lesson(seed))));
        by_path.extend(
            ["/run", "/check", "/solve", "/simplify", "/progression", "/export", "/link"]
                .map(|path| requests(path, &solved)),
        );
        by_path.extend(class_requests(client));
        Self { by_path }
    }

    /// The endpoints that a hundred rounds never call.
    pub fn left_out(&self) -> usize {
        let called: HashSet<_> = (0..10_000).map(|index| self.request(index).0).collect();
        let paths =
            ENDPOINTS.iter().map(|endpoint| endpoint.path).chain(RESOURCES.iter().map(|resource| resource.path));
        paths.filter(|path| !called.contains(path)).count()
    }

    pub fn request(&self, index: usize) -> (&'static str, Value) {
        let round = index / 100;
        let path = match index % 100 {
            place @ 0..5 => return ("/synthesize", lesson(5 * round + place)),
            5 if round.is_multiple_of(10) => {
                return ("/synthesize/batch", merged(lesson(round / 10), json!({"count": 3})));
            }
            5 if round % 10 == 1 => return ("/synthesize", list_lesson(round)),
            5..12 => return ("/synthesize", json!({"domain": "maze", "sketch": format!("Repeat({index}")})),
            12..17 => return ("/healthz", Value::Null),
            17 => return ("/catalog", Value::Null),
            18..20 => return ("/metrics", Value::Null),
            20 => "/progression",
            21..23 => "/simplify",
            23..28 => "/solve",
            28..38 => "/check",
            38..48 => "/export",
            48..53 => "/import",
            53..58 => "/hint",
            58..60 => "/quiz",
            60..62 => "/link",
            62 => "/export/formats",
            63 => "/lesson",
            64..66 => "/practice",
            66 => "/link/open",
            67 => "/link/answer",
            68 => "/link/receipt",
            69 if round.is_multiple_of(10) => "/project",
            _ => "/run",
        };
        let (_, requests) = self.by_path.iter().find(|(known, _)| *known == path).unwrap();
        (path, requests[(round + index % 100) % requests.len()].clone())
    }
}

fn list_lesson(seed: usize) -> Value {
    json!({"domain": "lists", "sketch": (["Map(?, x)", "Sum(Filter(?, x))", "ZipWith(?, x, y)"][seed % 3]), "seed": seed})
}

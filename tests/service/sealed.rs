//! What a link seals, and what a student's page gets from it: the true grade, the allowed hints and a receipt.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::api::merged;
use crate::common::service::Client;
use crate::links::{KEY, OTHER_KEY, credentials_in, post};
use crate::start;

const SOLUTION: &str = "While(pathAhead) { move If(treasurePresent) { collect } }";
/// It solves the grid that is shown, and not the hidden one.
const LUCKY: &str = "While(pathAhead) { move collect }";

fn row() -> Value {
    let task = json!({"domain": "collector", "grids": [{"start": ["> 1 1 1"]}], "max_blocks": 4});
    json!({"task": task, "solution": SOLUTION, "hidden_grids": [{"start": ["> 1 . . 1 1"]}]})
}

fn as_teacher(service: &Client, path: &str, body: &Value) -> Value {
    post(service, &format!("Bearer {KEY}"), path, &merged(json!({"deadline_ms": 30_000}), body.clone())).json()
}

fn check_receipt(service: &Client, receipt: &Value) -> Value {
    post(service, &format!("Bearer {KEY}"), "/link/receipt", &json!({"receipt": receipt})).json()
}

/// As the student's page does it.
fn open(service: &Client, link: &Value, more: Value) -> Value {
    let fragment = link["link"].as_str().and_then(|link| link.strip_prefix("/student#link="));
    let (sealed, grant) = fragment.unwrap_or_else(|| panic!("{link}")).split_once("&grant=").unwrap();
    let grant = format!("Grant {}", grant.split('&').next().unwrap());
    post(service, &grant, "/link/open", &merged(json!({"link": sealed}), more)).json()
}

fn work_on(service: &Client, item: &Value, path: &str, more: Value) -> Value {
    post(service, &credentials_in(item), path, &merged(json!({"task": item["task"]}), more)).json()
}

fn fields(reply: &Value) -> String {
    reply.as_object().unwrap().keys().sorted().join(" ")
}

#[test]
fn a_run_passes_only_on_the_hidden_grids_too_and_says_no_more_of_them() {
    let (service, row) = (start(&[]), row());
    let run = |code, hidden: &Value| {
        service.post("/run", &json!({"task": row["task"], "code": code, "hidden_grids": hidden})).json()
    };
    assert_eq!(run(SOLUTION, &row["hidden_grids"])["passed"], true);
    assert_eq!(run(LUCKY, &Value::Null)["passed"], true);
    assert_eq!(run(LUCKY, &row["hidden_grids"]), merged(run(LUCKY, &Value::Null), json!({"passed": false})));
    let too_long = run("move collect move collect move collect", &Value::Null);
    assert!(too_long["solved"] == true && too_long["passed"] == false);
    assert_eq!(run(LUCKY, &json!([{"start": ["> f1"]}]))["field"], "hidden_grids[0].start");
}

#[test]
fn only_a_true_pass_earns_a_receipt() {
    for flags in [&["--api-keys", KEY][..], &[]] {
        let service = start(flags);
        let link = as_teacher(&service, "/link", &row());
        let opened = open(&service, &link, json!({"student": "ada"}));
        assert_eq!(fields(&opened), "hints id items kind");
        let item = &opened["items"][0];
        assert_eq!((fields(item).as_str(), &item["task"]), ("grant kind task", &row()["task"]));

        let lucky = work_on(&service, item, "/run", json!({"code": LUCKY}));
        assert!(lucky["solved"] == true && lucky["passed"] == false && lucky.get("receipt").is_none(), "{lucky}");
        let receipt = work_on(&service, item, "/run", json!({"code": SOLUTION}))["receipt"].take();
        let expected = json!({"link": link["id"], "item": 0, "items": 1, "student": "ada", "code": SOLUTION});
        let checked = check_receipt(&service, &receipt);
        assert_eq!(checked, merged(expected, json!({"passed_at": checked["passed_at"].as_u64().unwrap()})));
        assert_eq!(
            check_receipt(&service, &json!(format!("AAAA{}", &receipt.as_str().unwrap()[4..])))["field"],
            "receipt"
        );
        assert_eq!(
            check_receipt(&start(&["--api-keys", OTHER_KEY, "--link-secrets", "other"]), &receipt)["status"],
            401
        );
        assert_eq!(check_receipt(&start(&["--link-secrets", OTHER_KEY]), &receipt)["field"], "receipt");

        let own_page = json!({"task": row()["task"], "grant": link["grant"]});
        assert_eq!(work_on(&service, &own_page, "/run", json!({"code": LUCKY}))["passed"], false);
        let hidden_of_their_own = json!({"code": LUCKY, "hidden_grids": []});
        assert_eq!(work_on(&service, item, "/run", hidden_of_their_own)["code"], "forbidden");
    }
}

#[test]
fn a_link_says_how_many_hints_there_are() {
    let service = start(&["--api-keys", KEY]);
    let expected = [
        (json!(0), 0, "domain hints misconception"),
        (json!(1), 1, "domain edits exact hints misconception"),
        (Value::Null, 2, "block domain edits exact hints misconception"),
        (json!(3), 3, "block domain edits exact hints misconception next"),
    ];
    for (hints, count, names) in expected {
        let link = as_teacher(&service, "/link", &merged(row(), json!({"hints": hints})));
        let help = work_on(&service, &open(&service, &link, json!({}))["items"][0], "/hint", json!({"attempt": LUCKY}));
        assert_eq!((fields(&help).as_str(), help["hints"].as_array().unwrap().len()), (names, count), "{help}");
        assert_eq!(help["misconception"], "unguarded_action");
        assert!(
            help["hints"].as_array().unwrap().iter().all(|hint| hint["message_args"].get("grid").is_none()),
            "{help}"
        );
    }
}

#[test]
fn a_list_task_is_graded_on_its_hidden_examples_and_no_hint_quotes_them() {
    let service = start(&["--api-keys", KEY]);
    let example = |x: &[i64]| json!({"inputs": {"x": x}, "output": x.iter().sum::<i64>()});
    let (task, hidden) =
        (json!({"domain": "lists", "examples": [example(&[4]), example(&[0, 7])]}), example(&[31, 45, 58]));
    for solution in [json!("Sum(x)"), Value::Null] {
        let link =
            as_teacher(&service, "/link", &json!({"task": task, "solution": solution, "hidden_examples": [hidden]}));
        let item = open(&service, &link, json!({}))["items"][0].take();
        assert_eq!(work_on(&service, &item, "/run", json!({"code": "Last(x)"}))["passed"], false);
        assert!(
            work_on(
                &service,
                &item,
                "/run",
                json!({"code": {"python": "def f(x):\n  for v in [1]:\n    pass\n  return sum(x)"}})
            )["receipt"]
                .is_string()
        );
        let help = work_on(&service, &item, "/hint", json!({"attempt": "Last(x)"}));
        assert!(help["inputs"] != hidden["inputs"] && help["inputs"].is_object() == solution.is_string(), "{help}");
    }
}

#[test]
fn a_link_of_items_keeps_each_answer_to_itself() {
    let service = start(&["--api-keys", KEY]);
    let items = as_teacher(&service, "/lesson", &json!({"concept": "if", "domain": "bee", "seed": 1}))["items"].take();
    let link = as_teacher(&service, "/link", &json!({"items": items}));
    let opened = open(&service, &link, json!({}));
    for (index, (made, item)) in
        items.as_array().unwrap().iter().zip_eq(opened["items"].as_array().unwrap()).enumerate()
    {
        assert_eq!((&item["kind"], &item["question"]), (&made["kind"], &made["quiz"]["question"]));
        assert!(
            fields(item).split(' ').all(|name| ["grant", "kind", "question", "sealed_key", "task"].contains(&name))
        );
        let run = work_on(&service, item, "/run", json!({"code": made["made"]["solution"]}));
        let receipt = match made["quiz"]["key"]["answer"].as_u64() {
            None => run["receipt"].clone(),
            Some(right) => {
                let choose = |choice| json!({"sealed_key": item["sealed_key"], "choice": choice});
                let answer = |choice| post(&service, &credentials_in(item), "/link/answer", &choose(choice)).json();
                let wrong = (right + 1) % 4;
                assert_eq!(answer(wrong), json!({"passed": false, "why": made["quiz"]["key"]["why"][wrong as usize]}));
                assert!(answer(4)["field"] == "choice" && run.get("receipt").is_none());
                answer(right)["receipt"].take()
            }
        };
        let checked = check_receipt(&service, &receipt);
        assert!(checked["item"] == index && checked["items"] == 10, "{checked}");
    }
}

#[test]
fn each_student_gets_a_lesson_and_practice_of_their_own() {
    let service = start(&["--api-keys", KEY]);
    let tasks = |link: &Value, student: &str| {
        let opened = open(&service, link, json!({"student": student}));
        opened["items"]
            .as_array()
            .unwrap_or_else(|| panic!("{opened}"))
            .iter()
            .map(|item| item["task"].clone())
            .collect_vec()
    };
    let lesson = as_teacher(&service, "/link", &json!({"lesson": {"concept": "loop", "count": 3, "seed": 1}}));
    let practice = as_teacher(&service, "/link", &json!({"practice": {"from": "loop", "to": "loop", "seed": 1}}));
    for (link, count) in [(&lesson, 3), (&practice, 1)] {
        assert_eq!(tasks(link, "ada").len(), count);
        assert_eq!(tasks(link, "ada"), tasks(link, "ada"));
        assert_ne!(tasks(link, "ada"), tasks(link, "grace"));
    }
    let mut history = Vec::new();
    while let Some(record) = open(&service, &practice, json!({"history": history})).get("record") {
        history.push(merged(record.clone(), json!({"outcome": "solved"})));
    }
    let last = open(&service, &practice, json!({"history": history}));
    assert_eq!((history.len(), &last["items"], &last["mastery"]), (3, &json!([]), &json!({"loop": 1.0})));
}

#[test]
fn links_are_short() {
    let service = start(&["--api-keys", KEY]);
    let length = |request: Value| {
        let reply = as_teacher(&service, "/link", &merged(request, json!({"language": "es"})));
        "https://tasksmith.school.example.org".len() + reply["link"].as_str().unwrap_or_else(|| panic!("{reply}")).len()
    };
    let lesson =
        json!({"concept": "nested_loop", "count": 50, "domain": "harvester", "level": "hard", "seed": u64::MAX});
    assert!(length(json!({"lesson": lesson, "hints": 3})) < 300);
    assert!(length(json!({"practice": {"domain": "collector", "from": "nested_loop", "to": "function"}})) < 300);
    for sketch in ["While{While}", "While{IfElse}"] {
        let request = json!({"domain": "karel", "sketch": sketch, "rows": 16, "cols": 16, "grid_count": 4, "level": "hard", "seed": 1});
        let made = as_teacher(&service, "/synthesize", &request);
        assert!(
            length(json!({"task": made["task"], "solution": made["solution"], "hidden_grids": made["hidden_grids"]}))
                < 2000
        );
    }
}

#[test]
fn a_wrong_request_for_a_link_names_its_field() {
    let service = start(&[]);
    let write = |made: Value| json!({"items": [{"kind": "write", "made": row()}, {"kind": "write", "made": made}]});
    let noise = |index: usize| {
        (0..16).map(|row| (0..16).map(|col| (index * 256 + row * 16 + col).pow(3) % 9973 % 97).join(" ")).collect_vec()
    };
    let many = (0..60)
        .map(|index| json!({"start": ([vec![format!(">{}", " .".repeat(15))], noise(index)].concat())}))
        .collect_vec();
    for (request, code, field) in [
        (json!({}), "missing_field", "task"),
        (merged(row(), json!({"hints": 4})), "invalid_field", "hints"),
        (merged(row(), json!({"solution": LUCKY})), "contradictory_request", "solution"),
        (merged(row(), json!({"solution": "fly"})), "invalid_code", "solution"),
        (merged(row(), json!({"hidden_grids": many})), "limit_exceeded", "hidden_grids"),
        (merged(row(), json!({"lesson": {"concept": "if"}})), "contradictory_request", ""),
        (write(merged(row(), json!({"solution": LUCKY}))), "contradictory_request", "items[1].made.solution"),
        (write(json!(7)), "missing_field", "items[1].made.task"),
        (json!({"items": [{"kind": "fill", "made": row()}]}), "missing_field", "items[0].quiz"),
        (json!({"items": []}), "invalid_field", "items"),
        (json!({"lesson": {"concept": "if", "count": 0}}), "invalid_field", "lesson.count"),
        (json!({"practice": {"from": "if", "to": "loop"}}), "contradictory_request", "practice.to"),
    ] {
        let reply = service.post("/link", &request).json();
        assert_eq!(
            (reply["code"].as_str(), reply["field"].as_str().unwrap_or_default()),
            (Some(code), field),
            "{reply}"
        );
    }
}

#[test]
fn a_link_opens_only_whole_and_while_its_secret_is_listed() {
    let link = as_teacher(&start(&["--api-keys", KEY]), "/link", &row());
    let rotated = start(&["--api-keys", OTHER_KEY, "--link-secrets", &format!("newer,{KEY}")]);
    assert_eq!(open(&rotated, &link, json!({}))["kind"], "task");
    let changed = json!({"link": link["link"].as_str().unwrap().replace("#link=", "#link=AAAA")});
    assert_eq!(open(&rotated, &changed, json!({}))["code"], "unauthorized");
    assert_eq!(open(&start(&["--api-keys", OTHER_KEY]), &link, json!({}))["code"], "unauthorized");
}

#[test]
fn stored_links_still_open() {
    let service = start(&[]);
    let opened = include_str!("../fixtures/sealed-links.txt")
        .lines()
        .map(|link| open(&service, &json!({"link": link}), json!({})));
    let [task, lesson, practice] = opened.collect_array().unwrap();
    assert_eq!(task["items"][0]["task"], row()["task"]);
    assert_eq!(work_on(&service, &task["items"][0], "/run", json!({"code": LUCKY}))["passed"], false);
    assert!(lesson["concept"] == "loop" && lesson["items"][1]["task"]["domain"] == "karel", "{lesson}");
    assert_eq!(fields(&practice["mastery"]), "loop nested_loop sequence");
}

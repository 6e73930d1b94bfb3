//! Real course levels, and attempts at them. With `--nocapture` these print the figures of docs/benchmarks.md.

use std::time::Instant;

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use tasksmith::tutor;

use crate::common::api::{call, merged};
use crate::common::service::Service;
use crate::common::{reference_lines, reference_path};
use crate::edits::one_edit_from;
use crate::quizzes::{KINDS, assert_sound};
use crate::simpler::{assert_progression, assert_simpler, measures};
use crate::{ask, follow, passes, read};

/// A level that is over its own limit as published gets its solution's size.
fn level_of(line: &Value, is_tight: bool) -> Value {
    let mut level = json!({"task": line["task"], "solution": line["code"]});
    if is_tight || !passes(&line["task"], &line["code"]) {
        level["task"]["max_blocks"] = json!(read(&level).1.blocks());
    }
    level
}

fn levels() -> Vec<Value> {
    reference_lines("levels.jsonl").iter().map(|line| level_of(line, false)).collect()
}

/// Each attempt that does not pass, with its level.
fn attempts() -> Vec<(Value, Value)> {
    let levels = reference_lines("levels.jsonl");
    let lines = [reference_lines("attempts.jsonl"), reference_lines("misconceptions.jsonl")].concat();
    let with_levels = lines.into_iter().map(|attempt| {
        let line = levels.iter().find(|level| level["name"] == attempt["level"]).unwrap();
        (level_of(line, attempt["misconception"].is_string()), attempt)
    });
    with_levels.filter(|(level, attempt)| !passes(&level["task"], &attempt["code"])).collect()
}

fn with_and_without_solution(level: &Value) -> [Value; 2] {
    [level.clone(), merged(level.clone(), json!({"solution": null}))]
}

#[test]
#[ignore = "reads the reference data"]
fn one_edit_mends_what_one_edit_broke() {
    let mut broken = 0;
    for level in levels() {
        let (task, solution) = read(&level);
        for attempt in one_edit_from(&solution, &task).into_iter().filter(|attempt| !tutor::passes(&task, attempt)) {
            let reply = ask("/hint", &level, json!({"attempt": attempt.to_string()})).unwrap();
            assert!(reply["edits"] == 1 && passes(&level["task"], &reply["next"]), "{attempt}: {reply}");
            broken += 1;
        }
    }
    println!("{broken} broken solutions were mended in one edit");
}

#[test]
#[ignore = "reads the reference data"]
fn every_attempt_is_led_to_a_pass_and_most_get_their_label() {
    let attempts = attempts();
    for (side, name) in ["with", "without"].into_iter().enumerate() {
        let replies = attempts
            .iter()
            .map(|(level, attempt)| follow(&with_and_without_solution(level)[side], &attempt["code"]))
            .collect_vec();
        let exact = replies.iter().filter(|reply| reply["exact"] == true).count();
        let labelled = attempts.iter().zip(&replies).filter(|((_, attempt), _)| attempt["misconception"].is_string());
        let agree =
            labelled.map(|((_, attempt), reply)| attempt["misconception"] == reply["misconception"]).collect_vec();
        let right = agree.iter().filter(|&&agrees| agrees).count();
        println!("{name} `solution`: {right} of {} labels, {exact} of {} repairs exact", agree.len(), replies.len());
        assert!(right * 10 >= agree.len() * 9);
    }
}

#[test]
#[ignore = "reads the reference data"]
fn every_level_with_a_construct_gets_each_quiz() {
    let levels = levels().into_iter().filter(|level| measures(level)[0] > 0).collect_vec();
    for (level, kind) in iproduct!(&levels, KINDS) {
        for level in with_and_without_solution(level) {
            let reply = ask("/quiz", &level, json!({"kind": kind, "seed": 1}));
            assert_sound(&reply.unwrap_or_else(|error| panic!("{kind}, {level}: {error}")), &level);
        }
    }
    println!("all {} levels with a construct got each kind of quiz", levels.len());
}

#[test]
#[ignore = "reads the reference data"]
fn every_level_and_attempt_gets_a_simpler_task() {
    let unattempted = levels().into_iter().map(|level| (level, json!({})));
    for (level, attempt) in unattempted.chain(attempts()) {
        for asked in with_and_without_solution(&level) {
            let reply = ask("/simplify", &asked, json!({"attempt": attempt["code"], "seed": 1}));
            assert_simpler(&reply.unwrap_or_else(|error| panic!("{asked}, {attempt}: {error}")), &level, &level);
        }
        if attempt["code"].is_null() && measures(&level)[0] > 0 {
            assert_progression(&ask("/progression", &level, json!({"seed": 1})).unwrap(), &level, 3);
        }
    }
}

#[test]
#[ignore = "reads the reference data"]
fn every_imported_level_that_needs_no_counter_gets_a_hint_without_a_solution() {
    let folders = ["code-org", "code-org-ef"].map(|name| std::fs::read_dir(reference_path(name)).unwrap());
    let (mut imported, mut refused, mut counters) = (0, Vec::new(), 0);
    for path in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let file = json!({"name": "a.level", "content": std::fs::read_to_string(&path).unwrap()});
        let Ok(level) = call("/import", &json!({"format": "code-org", "files": [file]})) else { continue };
        imported += 1;
        for attempt in [&json!(""), &level["task"]["starter"]].into_iter().filter(|attempt| attempt.is_string()) {
            let error = ask("/hint", &json!({"task": level["task"]}), json!({"attempt": attempt})).err();
            let error = error.filter(|error| error.code.name() != "already_solved");
            // No search in the grid worlds writes a `For`.
            match error {
                Some(_) if level["task"]["allowed_blocks"].as_array().unwrap().contains(&json!("For")) => counters += 1,
                error => refused.extend(error.map(|error| format!("{}: {error}", path.display()))),
            }
        }
    }
    assert!(imported > 0 && refused.is_empty(), "{refused:#?}");
    println!("{imported} levels import, and {counters} attempts at those with `For` got no hint");
}

/// It checks only that each call succeeds, since times depend on the machine.
#[test]
#[ignore = "reads the reference data"]
fn times_through_http_without_a_solution() {
    let service = Service::start(&[]);
    let attempts = attempts()
        .iter()
        .map(|(level, attempt)| json!({"task": level["task"], "attempt": attempt["code"]}))
        .collect_vec();
    let tasks = levels()
        .iter()
        .filter(|level| measures(level)[0] > 0)
        .map(|level| json!({"task": level["task"], "seed": 1, "deadline_ms": 30_000}))
        .collect_vec();
    let quizzes =
        iproduct!(&tasks, KINDS).map(|(task, kind)| merged(task.clone(), json!({"kind": kind}))).collect_vec();
    let seeded = attempts.iter().map(|attempt| merged(attempt.clone(), json!({"seed": 1})));
    let to_simplify = seeded.chain(tasks.clone()).collect_vec();
    for (path, requests) in
        [("/hint", attempts), ("/quiz", quizzes), ("/simplify", to_simplify), ("/progression", tasks)]
    {
        let time = |request: &Value| {
            let started = Instant::now();
            assert_eq!(service.post(path, request).status, 200, "{request}");
            started.elapsed()
        };
        let times = requests.iter().map(time).sorted().collect_vec();
        println!(
            "{path}: {} calls, median {:.1?}, slowest {:.1?}",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}

//! Files and levels that other people made.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Block, Domain, Program};
use tasksmith::formats::Format;

use crate::common::{reference_lines, reference_path};
use crate::round_trip::assert_round_trip;
use crate::{assert_passes, call, import};

fn sample(format: &str, names: &[&str]) -> Result<Value, tasksmith::api::Error> {
    let read = |name| std::fs::read_to_string(reference_path(&format!("samples/{format}/{name}"))).unwrap();
    let texts = Vec::from_iter(names.iter().map(read));
    import(format, &Vec::from_iter(names.iter().copied().zip(texts.iter().map(String::as_str))))
}

fn level(name: &str) -> Value {
    reference_lines("levels.jsonl").into_iter().find(|level| level["name"] == name).unwrap()["task"].take()
}

#[test]
#[ignore = "reads the reference data"]
fn samples_match_the_transcribed_levels() {
    for (reply, name) in [
        (sample("code-org", &["scrat_16.level"]), "hoc-16"),
        (sample("code-org", &["scrat_17.level"]), "hoc-17"),
        (sample("blockly-games", &["maze9-map.json", "maze9-workspace.xml", "maze9-workspace.json"]), "blockly-maze-9"),
    ] {
        let (task, level) = (reply.unwrap()["task"].take(), level(name));
        assert_eq!((&task["grids"], &task["allowed_blocks"]), (&level["grids"], &level["allowed_blocks"]));
        assert_eq!(task["max_blocks"], if name.starts_with("hoc") { json!(4) } else { Value::Null });
    }
}

#[test]
#[ignore = "reads the reference data"]
fn imported_solutions_solve_their_tasks() {
    for (format, name) in [
        ("code-org", "scrat_17.level"),
        ("code-org", "20hr_farmer_stage9_3.level"),
        ("research", "neurtasksyn-hoc-test-line1.json"),
        ("research", "neurtasksyn-karel-test-line1.json"),
    ] {
        assert_passes(&sample(format, &[name]).unwrap());
    }
}

#[test]
#[ignore = "reads the reference data"]
fn specifications_become_requests() {
    for (name, domain, sketch) in [
        ("neurtasksyn-spec3.txt", "maze", "A RepeatUntil(goal) { A If(B) { A } Else { A } A }"),
        ("neurtasksyn-spec8.txt", "karel", "A While(B) { A If(B) { A } A } A"),
    ] {
        let request = json!({"domain": domain, "sketch": sketch, "max_blocks": 10, "rows": 16, "cols": 16});
        assert_eq!(sample("research", &[name]).unwrap()["spec"], request);
    }
}

#[test]
#[ignore = "reads the reference data"]
fn course_levels_import_pass_get_a_verdict_and_come_back() {
    let mut imported = 0;
    for entry in std::fs::read_dir(reference_path("code-org")).unwrap() {
        let path = entry.unwrap().path();
        let reply = import("code-org", &[(path.to_str().unwrap(), &std::fs::read_to_string(&path).unwrap())]).unwrap();
        let task = serde_json::from_value::<TaskJson>(reply["task"].clone()).unwrap().read().unwrap();
        let code = reply["code"].as_str().map(|code| Program::parse(code, task.domain).unwrap());
        assert_round_trip(Format::CodeOrg, &task, code.as_ref());
        assert_round_trip(Format::CodeOrg, &task, None);
        if code.is_some() {
            assert_passes(&reply);
            let verdict =
                call("/check", &json!({"task": reply["task"], "code": reply["code"], "deadline_ms": 500})).unwrap();
            assert!(verdict["proof"]["status"].is_string(), "{verdict}");
        }
        imported += 1;
    }
    assert_eq!(imported, 25);
}

#[test]
#[ignore = "reads the reference data"]
fn every_level_comes_back_from_each_format_that_holds_it() {
    for level in reference_lines("levels.jsonl") {
        let task = serde_json::from_value::<TaskJson>(level["task"].clone()).unwrap().read().unwrap();
        let code = Program::parse(level["code"].as_str().unwrap(), task.domain).unwrap();
        let formats: &[Format] = match task.domain {
            Domain::Karel => &[Format::Research, Format::StanfordKarel],
            _ if task.toolbox.has(Block::Repeat) => &[Format::Research, Format::CodeOrg],
            _ => &[Format::Research, Format::CodeOrg, Format::BlocklyGames],
        };
        formats.iter().for_each(|&format| assert_round_trip(format, &task, Some(&code)));
    }
}

//! Files and levels that other people made.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Block, Domain, Program};
use tasksmith::formats::Format;

use crate::common::{reference_lines, reference_path};
use crate::round_trip::assert_round_trip;
use crate::{assert_refused, call, import};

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
        ("research", "neurtasksyn-hoc-test-line1.json"),
        ("research", "neurtasksyn-karel-test-line1.json"),
    ] {
        let reply = sample(format, &[name]).unwrap();
        let run = call("/run", json!({"task": reply["task"], "code": reply["code"]})).unwrap();
        assert_eq!((&run["solved"], &run["within_limits"]), (&json!(true), &json!(true)), "{name}");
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
fn the_other_samples_are_refused_by_name() {
    let farmer = sample("code-org", &["20hr_farmer_stage9_3.level"]);
    assert_refused(farmer, "not_representable", "files[0]", "row 4, column 5: a maze cannot hold this pile");
    let newspaper = sample("stanford-karel", &["collect_newspaper_karel.w", "collect_newspaper_karel_end.w"]);
    assert_refused(newspaper, "not_representable", "files[0]", "`Wall: (3, 2); west`");
    let mason = sample("stanford-karel", &["stone_mason_karel.w"]);
    assert_refused(mason, "invalid_file", "files[0]", "add `stone_mason_karel_end.w`");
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

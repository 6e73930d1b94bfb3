//! More tasks like an example.

use serde_json::{Value, json};
use tasksmith::blocks::idea::idea;

use crate::common::{reference_lines, reference_path};
use crate::{call, made, solution};

fn like(task: &Value, code: &Value, seed: u64) -> Value {
    json!({"like": {"task": task, "solution": code}, "seed": seed, "deadline_ms": 30_000})
}

fn has_idea_of(made: &Value, task: &Value, code: &Value) -> bool {
    idea(&solution(made)) == idea(&solution(&json!({"task": task, "solution": {"code": code}})))
}

#[test]
fn side_tunnels_and_a_staircase_stay_what_they_are() {
    let tunnels =
        json!({"domain": "collector", "grids": [{"start": ["# # 1 # 1 # 1", "> . . . . . ."]}], "max_blocks": 10});
    let stairs = json!({"domain": "maze", "grids": [{"start": ["# # # *", "# # . .", "# . . #", "> . # #"]}]});
    let examples = [
        (tunnels, json!("Repeat(3) { move move turnLeft move collect turnRight turnRight move turnLeft }")),
        (stairs, json!("Repeat(3) { move turnLeft move turnRight }")),
    ];
    for (seed, (task, code)) in (0..8).zip(examples.iter().cycle()) {
        let reply = made(like(task, code, seed));
        assert!(reply["proof"]["status"] == "proved" && has_idea_of(&reply, task, code), "{reply}");
        assert_ne!(reply["task"]["grids"], task["grids"]);
    }
}

#[test]
fn a_function_that_is_called_once_comes_back_as_given() {
    let task =
        json!({"domain": "harvester", "grids": [{"start": ["> c1 . c1 ."]}], "allowed_blocks": ["move", "pickCorn"]});
    let code = json!("Define check { If(cornPresent) { pickCorn } } While(pathAhead) { move check }");
    let reply = made(like(&task, &code, 1));
    assert!(reply["proof"]["status"] == "proved" && reply["task"]["given"].is_string(), "{reply}");
    assert_eq!(solution(&reply).short_form(), "While");
}

#[test]
#[ignore = "reads the reference data"]
fn real_levels_come_back_with_their_idea() {
    let files =
        ["code-org", "code-org-ef"].into_iter().flat_map(|name| std::fs::read_dir(reference_path(name)).unwrap());
    let imports = files.filter_map(|file| {
        let file = json!({"name": "task.level", "content": std::fs::read_to_string(file.unwrap().path()).unwrap()});
        call("/import", &json!({"format": "code-org", "files": [file]})).ok()
    });
    for (name, levels) in [("Code.org", Vec::from_iter(imports)), ("Karel", reference_lines("classic-karel.jsonl"))] {
        let (mut examples, mut proved, mut kept) = (0, 0, 0);
        for (task, code) in
            levels.iter().map(|level| (&level["task"], &level["code"])).filter(|(_, code)| code.is_string())
        {
            let run = call("/run", &json!({"task": task, "code": code})).unwrap();
            if run["solved"] == false || run["blocks"].as_u64() > Some(12) {
                continue;
            }
            let reply = call("/synthesize", &like(task, code, 1)).unwrap_or_else(|error| panic!("{code}: {error}"));
            assert_eq!(reply["proof"]["status"], "proved", "{code}");
            let is_proved =
                call("/check", &json!({"task": task, "code": code})).unwrap()["proof"]["status"] == "proved";
            let keeps_idea = has_idea_of(&reply, task, code);
            println!("{keeps_idea} {is_proved} {code} -> {}", reply["solution"]["code"]);
            (examples, proved, kept) =
                (examples + 1, proved + usize::from(is_proved), kept + usize::from(is_proved && keeps_idea));
        }
        println!("{name}: {examples} examples, {proved} of them proved, and {kept} of those keep their idea");
        assert!(examples > 10 && 10 * kept >= 8 * proved);
    }
}

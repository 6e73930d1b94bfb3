use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::reference_lines;
use crate::{call, made, made_sound, merged, moves};

#[test]
#[ignore = "reads the reference data"]
fn the_ten_specifications_give_short_flawless_tasks_and_beat_their_experts_in_the_papers_mode() {
    for line in reference_lines("ten-specs.jsonl") {
        let request = |more| merged(line["request"].clone(), more);
        for (seed, side) in [json!(null), json!(8), json!(12), json!(16)].iter().cycle().take(12).enumerate() {
            let reply = made_sound(request(json!({"seed": seed, "rows": side, "cols": side})));
            assert!(moves(&reply).iter().all(|&moves| moves <= 24), "{reply}");
        }
        let score = |seed| {
            let reply =
                call("/synthesize", &request(json!({"seed": seed, "allow_shortcuts": true, "deadline_ms": 30_000})));
            reply.unwrap()["score"].as_f64().unwrap()
        };
        assert!((0..10).map(score).sum::<f64>() / 10.0 >= line["expert_score"].as_f64().unwrap(), "{}", line["name"]);
        made(request(json!({"sketch": line["expert_code"], "allow_shortcuts": true})));
    }
}

#[test]
#[ignore = "reads the reference data"]
fn every_published_structure_gives_a_proved_task() {
    for request in reference_lines("structures.jsonl") {
        let is_proved = |seed| {
            let reply = call("/synthesize", &merged(request.clone(), json!({"seed": seed, "deadline_ms": 30_000})));
            reply.is_ok_and(|reply| reply["proof"]["status"] == "proved")
        };
        assert!((0..2).any(is_proved), "{request}");
    }
}

#[test]
#[ignore = "reads the reference data"]
fn difficulty_follows_the_order_of_real_courses() {
    let levels = reference_lines("levels.jsonl");
    for course in ["hoc-", "blockly-maze-"] {
        let difficulty = |level: &Value| {
            let request = json!({"task": level["task"], "code": level["code"], "deadline_ms": 1});
            call("/check", &request).unwrap()["difficulty"].as_f64().unwrap()
        };
        let of_course = levels.iter().filter(|level| level["name"].as_str().unwrap().starts_with(course));
        let difficulties: Vec<f64> = of_course.map(difficulty).collect();
        let pairs: Vec<bool> =
            difficulties.iter().array_combinations().map(|[earlier, later]| earlier < later).collect();
        let in_order = pairs.iter().filter(|&&rises| rises).count();
        println!("{course}: {in_order} of {} pairs", pairs.len());
        assert!(100 * in_order >= 85 * pairs.len());
    }
}

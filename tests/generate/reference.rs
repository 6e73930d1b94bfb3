use serde_json::json;

use crate::common::reference_lines;
use crate::{made, made_sound, merged};

#[test]
#[ignore = "reads the reference data"]
fn the_ten_specifications_beat_their_experts() {
    for line in reference_lines("ten-specs.jsonl") {
        let score =
            |seed| made_sound(merged(line["request"].clone(), json!({"seed": seed})))["score"].as_f64().unwrap();
        assert!((0..20).map(score).sum::<f64>() / 20.0 >= line["expert_score"].as_f64().unwrap(), "{}", line["name"]);
        for side in [8, 12] {
            made_sound(merged(line["request"].clone(), json!({"rows": side, "cols": side})));
        }
        made(merged(line["request"].clone(), json!({"sketch": line["expert_code"], "allow_shortcuts": true})));
    }
}

#[test]
#[ignore = "reads the reference data"]
fn every_published_structure_gives_a_valid_task() {
    for request in reference_lines("structures.jsonl") {
        made(merged(request, json!({"allow_shortcuts": true})));
    }
}

use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::Task;

use crate::assessed;
use crate::common::reference_lines;

fn task_of(line: &serde_json::Value) -> Task {
    serde_json::from_value::<TaskJson>(line["task"].clone()).unwrap().read().unwrap()
}

#[test]
#[ignore = "reads the reference data"]
fn quality_matches_the_published_values() {
    let lines = [reference_lines("published-maze.jsonl"), reference_lines("published-karel.jsonl")].concat();
    let mut invalid = 0;
    for line in &lines {
        let assessment = assessed(&task_of(line), line["code"].as_str().unwrap());
        assert!(line["quality"].as_f64().is_none_or(|quality| (assessment.quality - quality).abs() < 1e-9), "{line}");
        invalid += usize::from(assessment.invalid.is_some());
    }
    assert_eq!((lines.len(), invalid), (1824, 6));
}

#[test]
#[ignore = "reads the reference data"]
fn every_course_level_is_solved_by_its_code() {
    let levels = reference_lines("levels.jsonl");
    assert_eq!(
        levels.iter().filter(|level| assessed(&task_of(level), level["code"].as_str().unwrap()).solves()).count(),
        48
    );
}

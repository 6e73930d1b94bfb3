//! Which Code.org levels a task becomes, and what a platform makes of a task.

use serde_json::{Value, json};
use tasksmith::api::wire::TaskJson;
use tasksmith::blocks::{Block, Domain, GoalRule, Program, Task};
use tasksmith::formats::{Format, FormatError, Grids, Posed};

use crate::common::api::merged;
use crate::{MAZE_CODE, assert_noted, assert_passes, assert_refused, call, export, karel, maze, with};

const DIG_WHERE_NEEDED: &str = "Repeat(4) { move If(pilePresent) { dig } }";

fn task(domain: &str, rows: &[&str], blocks: &str, max_blocks: usize) -> Value {
    let grids = Value::from_iter(rows.iter().map(|rows| json!({"start": Vec::from_iter(rows.split('/'))})));
    let blocks = Vec::from_iter(blocks.split(' '));
    json!({"domain": domain, "grids": grids, "allowed_blocks": blocks, "max_blocks": max_blocks, "empty_bodies": false})
}

fn farm(rows: &[&str]) -> Value {
    task("farmer", rows, "move dig Repeat If", 4)
}

pub fn imported(exported: &Value) -> Value {
    call("/import", &json!({"format": "code-org", "files": exported["files"]})).unwrap()
}

pub fn proof(task: &Value, code: impl Into<Value>) -> Value {
    call("/check", &json!({"task": task, "code": code.into(), "deadline_ms": 30_000})).unwrap()["proof"].take()
}

fn read(task: &Value) -> Task {
    serde_json::from_value::<TaskJson>(task.clone()).unwrap().read().unwrap()
}

fn pose(format: Format, task: &Value, code: &str) -> Result<Posed, FormatError> {
    let task = read(task);
    format.pose(&task, &Program::parse(code, task.domain).unwrap())
}

#[test]
fn grids_of_one_map_become_one_level_with_or_without_the_code() {
    let task = farm(&["> 1 . . 1", "> . 1 . 1", "> 1 1 1 1"]);
    for code in [Some(DIG_WHERE_NEEDED), None] {
        let reply = export("code-org", &task, code).unwrap();
        assert_noted(&reply, "which makes 8 grids");
        let level = imported(&reply)["task"].take();
        assert_eq!((reply["files"].as_array().unwrap().len(), level["grids"].as_array().unwrap().len()), (1, 8));
        assert_eq!(proof(&level, DIG_WHERE_NEEDED)["status"], "proved");
    }
}

#[test]
fn of_other_grids_only_those_that_need_the_concept_become_levels() {
    let (full, mixed) = ("> 1 1 1 1", "> 1 . . 1 #");
    for code in [Some(DIG_WHERE_NEEDED), None] {
        let reply = export("code-org", &farm(&[full, mixed]), code).unwrap();
        assert_eq!(imported(&reply)["task"]["grids"], json!([{"start": [mixed]}]));
        assert_noted(&reply, "a level of its own: 2 of 2");

        let none = farm(&[full, "> 1 . . . #"]);
        assert_eq!(proof(&none, DIG_WHERE_NEEDED)["status"], "proved");
        assert_refused(export("code-org", &none, code), "not_representable", "task.grids", "its `format` is code-org");
        let formats = call("/export/formats", &json!({"task": none, "code": code})).unwrap();
        assert_eq!(formats["formats"], json!(["svg", "text"]));
    }
}

#[test]
fn a_level_is_judged_by_when_code_org_ends_it() {
    // With a move after the last flower, Code.org has ended the level before a loop that is too long can fail.
    let (task, code) =
        (task("bee", &["> f1 f1 f1 . ."], "move getNectar Repeat While", 3), "Repeat(3) { move getNectar }");
    let task = with(task, "allowed_conditions", json!(["pathAhead"]));
    assert_eq!(proof(&task, code)["status"], "proved");
    let refused = export("code-org", &task, Some(code));
    assert_refused(
        refused,
        "not_representable",
        "task.grids",
        "While(pathAhead) { move getNectar } passes on Code.org",
    );
    let counted = with(task, "allowed_blocks", json!(["move", "getNectar", "Repeat"]));
    assert_passes(&imported(&export("code-org", &counted, Some(code)).unwrap()));
}

#[test]
fn a_variable_cell_keeps_a_ring_from_ending_early() {
    let ring = task(
        "harvester",
        &[">c1 . c1 c1 c1 c1/c1 # # # # ./. c1 c1 c1 c1 c1"],
        "move turnRight pickCorn Repeat While If",
        6,
    );
    let ring = merged(ring, json!({"block_limits": {"While": 1}, "max_repeat": 10}));
    let code = "Repeat(4) { While(pathAhead) { move If(cornPresent) { pickCorn } } turnRight }";
    let reply = export("code-org", &ring, Some(code)).unwrap();
    assert_noted(&reply, "A cell is made variable");
    let level = imported(&reply);
    assert_eq!(level["task"]["grids"].as_array().unwrap().len(), 2);
    assert_eq!(proof(&level["task"], code)["status"], "proved");
}

#[test]
fn a_task_that_never_needed_its_concept_is_exported() {
    let task = task("farmer", &["> 1 1"], "move dig Repeat", 4);
    assert_eq!(proof(&task, "Repeat(2) { move dig }")["status"], "refuted");
    assert_passes(&imported(&export("code-org", &task, Some("Repeat(2) { move dig }")).unwrap()));
}

#[test]
fn a_harvesters_ring_loses_only_the_crop_under_its_start() {
    let ring = task("harvester", &[">c1 c1 c1/c1 # c1/c1 c1 c1"], "move turnRight pickCorn Repeat", 5);
    let code = "Repeat(4) { Repeat(2) { move pickCorn } turnRight }";
    let reply = export("code-org", &ring, Some(code)).unwrap();
    assert_noted(&reply, "no crop under the start");
    assert_eq!(imported(&reply)["task"]["grids"][0]["start"], json!(["> c1 c1", "c1 # c1", "c1 c1 c1"]));
    assert!(pose(Format::CodeOrg, &ring, code).unwrap_err().detail.contains("no crop under the start"));

    let row = task("harvester", &[">c1 c1"], "move pickCorn", 3);
    let refused = export("code-org", &row, Some("pickCorn move pickCorn"));
    assert_refused(refused, "not_representable", "task.grids", "no crop under the start, and the solution pickCorn");
}

#[test]
fn a_limit_on_a_construct_holds_over_all_its_types_of_block() {
    let task = with(task("farmer", &["> 1 . 1"], "move dig While If", 4), "block_limits", json!({"While": 1}));
    let reply = export("code-org", &task, Some("While(pathAhead) { move If(pilePresent) { dig } }")).unwrap();
    assert_noted(&reply, "leaves out While(pilePresent), While(holePresent)");
    assert_eq!(imported(&reply)["task"]["block_conditions"]["While"], json!(["pathAhead"]));
}

#[test]
fn a_level_that_its_lost_conditions_leave_unsolvable_is_refused() {
    let search = task("collector", &["> . . 1 .", "> . 1 . ."], "move collect While", 3);
    let search = with(search, "allowed_conditions", json!(["pathAhead", "no-treasurePresent"]));
    assert_refused(export("code-org", &search, None), "not_representable", "task.allowed_conditions", "nothing solves");
    let walk = with(search, "grids", json!([{"start": ["> . . 1"]}]));
    assert_noted(&export("code-org", &walk, None).unwrap(), "leaves them out");
}

#[test]
fn a_posed_task_is_what_its_export_imports_as() {
    let bee = task("bee", &["> f1 . f1", "> . f1 f1"], "move getNectar Repeat While If", 4);
    let collector = task("collector", &["> 1 1 1"], "move collect Repeat", 3);
    for (task, code, rule) in [
        (merged(maze(), json!({"empty_bodies": false})), MAZE_CODE, GoalRule::Touch),
        (farm(&["> 1 . . 1"]), DIG_WHERE_NEEDED, GoalRule::EachMove),
        (with(bee, "max_repeat", json!(10)), "Repeat(3) { move If(atFlower) { getNectar } }", GoalRule::Touch),
        (collector, "Repeat(3) { move collect }", GoalRule::Touch),
    ] {
        let level = read(&imported(&export("code-org", &task, Some(code)).unwrap())["task"]);
        assert_eq!(pose(Format::CodeOrg, &task, code).unwrap(), Posed { task: level, rule });
    }
    let refusal = |rows| pose(Format::CodeOrg, &farm(rows), DIG_WHERE_NEEDED).unwrap_err().detail;
    assert!(refusal(&["> 1 . . 1", "> 1 . . 1 #"]).contains("differ between grids"));
    assert!(refusal(&["> 1 . . 2"]).contains("does not pass"));

    let strict = merged(maze(), json!({"empty_bodies": false, "allowed_conditions": ["pathAhead"]}));
    let research = pose(Format::Research, &strict, MAZE_CODE).unwrap().task.into_setup().toolbox;
    assert!(research.empty_bodies && research.conditions.len() == 6);
    assert!(pose(Format::BlocklyGames, &strict, MAZE_CODE).is_err());
    assert!(pose(Format::BlocklyGames, &maze(), MAZE_CODE).is_ok());
    assert!(pose(Format::CodeOrg, &karel(), "move").is_err());
}

#[test]
fn every_block_of_a_scope_is_exported() {
    for (format, domain) in Format::ALL.into_iter().flat_map(|format| Domain::ALL.map(|domain| (format, domain))) {
        let grid = match domain {
            Domain::Maze => json!({"start": ["> *"]}),
            Domain::Karel => json!({"start": ["> ."], "end": [". >"]}),
            Domain::Bee => json!({"start": ["> f1"]}),
            Domain::Harvester => json!({"start": ["> c1"]}),
            _ => json!({"start": ["> 1"]}),
        };
        let mut task = json!({"domain": domain.name(), "grids": [grid]});
        let Some(scope) = format.scope(domain) else {
            assert_eq!(export(format.name(), &task, None).unwrap_err().field.unwrap(), "task.domain");
            continue;
        };
        task = json!(TaskJson::from(&read(&task).changed(|task| task.toolbox = scope.toolbox.clone()).unwrap()));
        let reply = export(format.name(), &task, None).unwrap();
        assert!(!reply["notes"].to_string().contains("has no block"), "{reply}");
    }
    let farmer = Format::CodeOrg.scope(Domain::Farmer).unwrap();
    let takes = |name| farmer.toolbox.takes(Block::While, Domain::Farmer.condition(name).unwrap());
    assert!(farmer.grids == Grids::Variants && takes("holePresent") && !takes("pathLeft"));
}

#[test]
fn a_task_made_for_code_org_is_one_level_that_is_proved_again() {
    for domain in ["maze", "collector", "farmer", "bee", "harvester"] {
        let open_loop = if domain == "maze" { "RepeatUntil" } else { "While" };
        for (sketch, seed) in itertools::iproduct!(["Repeat", open_loop, "Repeat{If}"], 0..4) {
            let request =
                json!({"domain": domain, "sketch": sketch, "format": "code-org", "seed": seed, "deadline_ms": 30_000});
            let made = call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}"));
            let exported = export("code-org", &made["task"], made["solution"]["code"].as_str()).unwrap();
            let names = exported["files"].as_array().unwrap().iter().map(|file| file["name"].as_str().unwrap());
            assert_eq!(names.filter(|name| name.ends_with(".level")).count(), 1, "{request}");
            let back = imported(&exported);
            assert_eq!(proof(&back["task"], made["solution"].clone())["status"], "proved", "{request}: {back}");
        }
    }
}

#[test]
fn a_format_that_lacks_the_world_is_refused() {
    let request = json!({"domain": "karel", "sketch": "While", "format": "code-org"});
    assert_refused(call("/synthesize", &request), "contradictory_request", "format", "karel");
}

use tasksmith::blocks::{Domain, Program};
use tasksmith::generate::habits::awkwardness;
use tasksmith::models::ModelSettings;
use tasksmith::train::curriculum::is_held_out;
use tasksmith::train::{archive, collect, episodes, imitation};

fn code(text: &str) -> Program {
    Program::parse(text, Domain::Maze).unwrap()
}

#[test]
fn inspection_passes_course_solutions_and_marks_contortions() {
    for natural in [
        "RepeatUntil(goal) { move If(pathLeft) { turnLeft } If(pathRight) { turnRight } }",
        "RepeatUntil(goal) { If(pathAhead) { move } Else { turnLeft } }",
        "Repeat(4) { move } turnLeft Repeat(5) { move }",
    ] {
        assert_eq!(awkwardness(&code(natural)), 0, "{natural}");
    }
    for contorted in [
        "RepeatUntil(goal) { turnLeft If(pathAhead) { move } Else { turnRight move } }",
        "RepeatUntil(goal) { move If(pathLeft) { turnRight } }",
        "move Repeat(4) { move }",
        "RepeatUntil(goal) { If(pathLeft) { turnLeft } move turnRight }",
        "Repeat(5) { turnLeft move turnRight }",
    ] {
        assert!(awkwardness(&code(contorted)) >= 2, "{contorted}");
    }
}

#[test]
fn a_code_is_held_out_with_its_mirror_image() {
    let held_out =
        |turn| (1..200).map(move |moves| is_held_out(&code(&format!("{} {turn} move", "move ".repeat(moves)))));
    assert!(held_out("turnLeft").eq(held_out("turnRight")));
    assert!((8..35).contains(&held_out("turnLeft").filter(|&held| held).count()));
}

#[test]
fn a_round_of_training_data_is_made_and_read_back() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (archive_path, tensors) = (folder.join("codes.jsonl"), folder.join("round.safetensors"));
    let mut pools = archive::read(&folder.join("no-such-archive"), Domain::Maze).unwrap();
    pools.retain(|pool| pool.lesson.structure == code("RepeatUntil{If}") && pool.lesson.setting == 0);
    let pools = collect::collect(&pools, 20_000_000, 0, &ModelSettings::default()).unwrap();
    assert!(pools[0].records.iter().any(|record| record.tally.successes >= 1.0));
    archive::write(&archive_path, &pools).unwrap();
    let read: Vec<_> =
        archive::read(&archive_path, Domain::Maze).unwrap().into_iter().flat_map(|pool| pool.records).collect();
    assert!(read.iter().map(|record| &record.program).eq(pools[0].records.iter().map(|record| &record.program)));

    let rows = |name| {
        safetensors::SafeTensors::deserialize(&std::fs::read(&tensors).unwrap()).unwrap().tensor(name).unwrap().shape()
            [0]
    };
    imitation::write_examples(&pools, 50, 0, &tensors).unwrap();
    assert!(rows("lengths") > 25 && rows("features") == rows("targets"));
    let reward = episodes::write_experience(&pools, 128, true, 0, &ModelSettings::default(), &tensors).unwrap();
    assert!(reward > 0.2 && reward <= 1.0 && rows("features") == rows("labels"), "{reward}");
}

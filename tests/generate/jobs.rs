use itertools::Itertools;
use serde_json::{Value, json};
use tasksmith::api::catalog::catalog;
use tasksmith::blocks::edits::neighbours;
use tasksmith::blocks::{Block, Bytecode, Domain, GoalRule, Program, Toolbox};
use tasksmith::budget::Budget;
use tasksmith::generate::MS;
use tasksmith::generate::catalog::Catalog;
use tasksmith::messages::Language;
use tasksmith::prove::each_solution;

use crate::{call, karel, made_sound, merged, moves, solution, task};

/// The task with its hidden grids in place of those that are shown.
fn hidden_task(reply: &Value) -> Value {
    merged(reply["task"].clone(), json!({"grids": reply["hidden_grids"]}))
}

#[test]
fn the_catalog_has_its_words_in_every_language() {
    for language in Language::all() {
        let catalog = catalog(language);
        assert!(catalog.scenes.len() >= 8 && catalog.chores.len() >= 6);
        assert!(catalog.jobs.iter().filter(|job| job.domain.0 == Domain::Karel).count() >= 40);
        assert!(catalog.scenes.iter().all(|scene| !scene.title.contains("scene-") && !scene.chores.is_empty()));
    }
}

fn make_each_job(wanted: impl Fn(usize) -> bool) {
    for (index, job) in catalog(Language::default()).jobs.iter().enumerate().filter(|(index, _)| wanted(*index)) {
        let language = ["en", "es"][index / 7 % 2];
        let request = json!({"domain": job.domain, "scene": job.scene, "chore": job.chore, "language": language});
        let more = json!({"seed": index, "level": (["medium", "hard", "easy"][index % 3]), "deadline_ms": 30_000});
        let reply = call("/synthesize", &merged(request.clone(), more));
        let reply = reply.unwrap_or_else(|error| panic!("{request}: {error}"));
        assert!(reply["proof"]["status"] == "proved" && reply["flaws"] == json!([]), "{reply}");
        assert!(reply["scene"] == request["scene"] && reply["chore"] == request["chore"], "{reply}");
        assert!(!reply["task"]["statement"].as_str().unwrap().contains(['{', '$', '-']), "{reply}");
    }
}

#[test]
fn a_sample_of_the_catalog_can_be_made() {
    make_each_job(|index| index % 23 == 0);
}

#[test]
#[ignore = "takes a minute"]
fn every_job_of_the_catalog_can_be_made() {
    make_each_job(|_| true);
}

#[test]
fn a_job_that_has_no_world_of_its_levels_size_takes_another() {
    made_sound(json!({"domain": "karel", "scene": "hook", "chore": "lay", "level": "hard"}));
}

#[test]
fn a_while_gets_worlds_that_differ_and_hidden_ones_that_are_fair() {
    let sketches = ["While", "While{If}", "While{IfElse}", "While{While}", "While;While", "Repeat{While}"];
    for (seed, sketch) in sketches.into_iter().cycle().take(24).enumerate() {
        let reply = made_sound(karel(sketch, json!({"seed": seed})));
        let (shown, hidden, solution) = (task(&reply["task"]), task(&hidden_task(&reply)), solution(&reply));
        assert!(reply["scene"].is_string() && solution.short_form() == sketch, "{reply}");
        assert!((3..=4).contains(&shown.grids.len()) && hidden.grids.len() >= 8, "{reply}");
        assert!(shown.grids.iter().chain(&hidden.grids).all_unique(), "{reply}");
        assert!(Bytecode::compile(&solution).unwrap().solves(&hidden, GoalRule::End), "{reply}");
        let unlimited = Toolbox::new(shown.toolbox.blocks.clone(), shown.toolbox.conditions.clone(), None);
        for neighbour in neighbours(&solution, &unlimited) {
            let code = Bytecode::compile(&neighbour).unwrap();
            assert!(!code.solves(&shown, GoalRule::End) || code.solves(&hidden, GoalRule::End), "{neighbour}\n{reply}");
        }
    }
}

#[test]
fn a_while_beside_a_repeat_or_on_a_lone_pile_has_eight_hidden_grids_too() {
    let requests = ["While", "While{Repeat}", "Repeat;While"].into_iter().cartesian_product(0..120);
    let hidden = requests.map(|(sketch, seed)| {
        let reply = call("/synthesize", &karel(sketch, json!({"seed": seed, "rows": 16, "cols": 16}))).unwrap();
        (reply["hidden_grids"].as_array().unwrap().len(), reply["scene"].as_str().unwrap().to_owned())
    });
    // Sixteen cells hold only seven rows of pairs, and few stairs behind a row.
    let lacks_room = |scene: &str| ["every_other", "nooks", "foothills"].contains(&scene);
    let wrong = hidden.filter(|(count, scene)| !(if lacks_room(scene) { 3 } else { 8 }..=8).contains(count));
    assert_eq!(wrong.collect_vec(), []);
}

#[test]
fn walks_written_step_by_step_keep_to_their_level() {
    for (level, sizes) in [("easy", 2..=4), ("medium", 4..=8), ("hard", 8..=11)] {
        for seed in 0..40 {
            let reply = call("/synthesize", &karel("", json!({"seed": seed, "level": level}))).unwrap();
            assert!(sizes.contains(&solution(&reply).blocks()), "{reply}");
            let is_a_staircase = reply["scene"].as_str().unwrap().starts_with("stairs");
            assert!(!is_a_staircase || moves(&reply)[0] >= 4, "{reply}");
        }
    }
}

#[test]
fn every_world_gives_proved_tasks_with_and_without_a_job() {
    for (domain, sketch) in Domain::ALL[1..].iter().cartesian_product(["", "Repeat", "While", "Repeat{If}", "Define"]) {
        let request = json!({"domain": domain.name(), "sketch": sketch});
        let reply = made_sound(request.clone());
        assert!(reply["scene"].is_string() && solution(&reply).short_form() == sketch, "{reply}");
        let open = made_sound(merged(
            request,
            json!({"layout": vec!["????????"; 7].into_iter().chain(["#???????"]).collect_vec()}),
        ));
        assert!(open["scene"].is_null(), "{open}");
    }
}

#[test]
fn a_function_is_called_twice_and_needed() {
    for request in [json!({"domain": "maze", "sketch": "Define"}), karel("Define", json!({"scene": "potholes"}))] {
        let reply = made_sound(request);
        assert!(solution(&reply).uses(Block::Call) >= 2, "{reply}");
        assert!(reply["proof"]["claims"].as_array().unwrap().contains(&json!("needs")));
    }
}

#[test]
fn where_no_job_fits_the_statement_names_the_work_and_no_grid_is_hidden() {
    let reply = made_sound(karel("While(pathAhead) { move putMarker putMarker }", json!({})));
    assert!(
        reply["scene"].is_null()
            && reply["task"]["statement"].as_str().unwrap().contains("put 2 markers on every cell that you step onto"),
        "{reply}"
    );
    assert_eq!(reply["hidden_grids"], json!([]));
}

#[test]
fn a_job_is_recognised_by_its_solution() {
    let reply = made_sound(json!({"domain": "karel", "scene": "stairs", "chore": "tidy"}));
    let job = Catalog::in_use().recognise(Domain::Karel, &solution(&reply)).unwrap();
    assert_eq!((&*job.scene.name, &*job.chore.name), ("stairs", "tidy"));
}

#[test]
fn a_function_with_a_construct_in_it_is_a_job() {
    for (sketch, seed) in ["Define{Repeat}", "Define{While}"].into_iter().cartesian_product(0..4) {
        let reply = made_sound(json!({"domain": "bee", "sketch": sketch, "seed": seed}));
        assert!(reply["scene"].is_string() && reply["solution"]["blocks"].as_u64() <= Some(10), "{reply}");
    }
}

/// The share is printed for the manual, with each program that the shown grids let through.
#[test]
#[ignore = "takes a minute"]
fn hardly_any_program_within_the_limits_passes_the_shown_grids_and_fails_the_hidden_ones() {
    let (mut tasks, mut unfair) = (0, 0);
    for (concept, domain, seed) in itertools::iproduct!(["while", "if", "if_else"], &Domain::ALL[1..], 0..40) {
        let level = ["easy", "medium", "hard"][seed % 3];
        let request = json!({"domain": domain.name(), "concept": concept, "level": level, "seed": seed});
        let reply = call("/synthesize", &merged(request, json!({"deadline_ms": 30_000}))).unwrap();
        if reply["hidden_grids"].as_array().is_none_or(Vec::is_empty) {
            continue;
        }
        let (shown, hidden, mut wrong) = (task(&reply["task"]), task(&hidden_task(&reply)), None);
        let mut grade = |program: &Program| {
            if !Bytecode::compile(program).unwrap().solves(&hidden, GoalRule::End) {
                wrong.get_or_insert_with(|| program.clone());
            }
        };
        let list = |budget: &mut _| each_solution(&shown, None, budget, &mut grade);
        Budget::unlimited().capped(200 * MS, list);
        tasks += 1;
        if let Some(wrong) = wrong {
            unfair += 1;
            println!("{} {}: {:?} for {}", reply["scene"], reply["chore"], wrong.one_line(), reply["solution"]["code"]);
        }
    }
    println!("{unfair} of {tasks} tasks let such a program through");
    assert!(100 * unfair <= 3 * tasks);
}

//! Long programs that are right but for two slips. With `--nocapture` this prints the figures of docs/benchmarks.md.

use std::time::Instant;

use itertools::Itertools;
use rand::SeedableRng;
use serde_json::{Value, json};
use tasksmith::blocks::{Program, Task};
use tasksmith::generate::Random;
use tasksmith::tutor;

use crate::common::api::{call, merged};
use crate::promises::{projects, slipped};
use crate::{ask, read};

/// Projects and hard tasks on functions, as a student would solve them who was given no function and no limit: with
/// functions of their own, and with those written out.
fn long_programs() -> Vec<(Value, Task, Program)> {
    let on_functions = (0..40).map(|seed| {
        let domain = ["karel", "collector", "farmer", "bee", "harvester"][seed % 5];
        let request = json!({"concept": "function", "domain": domain, "level": "hard", "seed": seed});
        call("/synthesize", &merged(request, json!({"deadline_ms": 30_000}))).unwrap()
    });
    let wholes = projects(0).map(|steps| steps.last().unwrap().clone()).chain(on_functions).flat_map(|made| {
        let (task, solution) = (made["task"].clone(), made["solution"]["code"].as_str().unwrap());
        let solution = format!("{} {solution}", task["given"].as_str().unwrap_or(""));
        let actions = task["allowed_blocks"].as_array().unwrap().iter().map(|block| block.as_str().unwrap());
        let blocks = actions.chain(["Repeat", "While", "If", "IfElse", "Define"]).unique().collect_vec();
        let free = json!({
            "domain": task["domain"], "grids": task["grids"], "must_match": task["must_match"],
            "allowed_blocks": blocks, "allowed_conditions": task["allowed_conditions"],
        });
        let (task, whole) = read(&json!({"task": free, "solution": solution}));
        let written_out = (0..4).fold(whole.clone(), |program, _| inlined(&program, &whole));
        [whole, written_out].map(|program| (free.clone(), task.clone(), program))
    });
    wholes.filter(|(_, task, program)| (20..=50).contains(&program.blocks()) && tutor::passes(task, program)).collect()
}

/// With the functions of `whole` in place of their calls.
fn inlined(program: &Program, whole: &Program) -> Program {
    let is_definition = |own: &&tasksmith::blocks::Statement| own.block() == Some(tasksmith::blocks::Block::Define);
    let main = program.0.iter().filter(|own| !is_definition(own));
    Program(whole.0.iter().filter(is_definition).chain(main).cloned().collect()).without_functions()
}

#[test]
#[ignore = "slow"]
fn nine_in_ten_are_mended_in_two_steps_without_a_solution() {
    let (mut random, mut times, mut mended) = (Random::seed_from_u64(1), Vec::new(), 0);
    let programs = long_programs();
    for (json, task, program) in programs.iter().cycle().take(200) {
        let mut slip = |program: &Program| {
            std::iter::repeat_with(|| slipped(task, program, &mut random))
                .find(|own| own.check_functions().is_ok() && !tutor::passes(task, own))
                .unwrap()
        };
        let once = slip(program);
        let attempt = slip(&once);
        let hint = |attempt: &Program| {
            let reply = ask("/hint", &json!({"task": json}), json!({"attempt": attempt.to_string()})).ok()?;
            Program::parse(reply["next"].as_str()?, task.domain).ok()
        };
        let started = Instant::now();
        let first = hint(&attempt);
        times.push(started.elapsed());
        let last = first.and_then(|next| if tutor::passes(task, &next) { Some(next) } else { hint(&next) });
        match last.is_some_and(|last| tutor::passes(task, &last)) {
            true => mended += 1,
            false => println!("not mended: {}\n      from: {}", attempt.one_line(), program.one_line()),
        }
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{mended} of {} mended in {} programs; median {median:.0?}, slowest {slowest:.0?}",
        times.len(),
        programs.len()
    );
    assert!(mended * 10 >= times.len() * 9);
}

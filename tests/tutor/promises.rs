//! What holds of every hint, on made tasks and random attempts.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::blocks::edits::{Edit, Palette};
use tasksmith::blocks::{Bytecode, GoalRule, Program, Statement, Task};
use tasksmith::generate::Random;
use tasksmith::tutor::Trace;

use crate::common::api::{call, merged};
use crate::{as_level, ask, read};

const WORLDS: [&str; 6] = ["maze", "karel", "collector", "farmer", "bee", "harvester"];
const CONCEPTS: [&str; 6] = ["loop", "nested_loop", "while", "if", "if_else", "function"];

/// One task for each concept, in worlds that take turns.
pub fn made_tasks(seed: usize) -> impl Iterator<Item = Value> {
    CONCEPTS.into_iter().enumerate().map(move |(index, concept)| {
        let domain = WORLDS[(index + seed) % WORLDS.len()];
        let request = json!({"domain": domain, "concept": concept, "seed": seed, "deadline_ms": 30_000});
        call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}"))
    })
}

/// A kind of edit is drawn first, since most edits are wraps.
pub fn slipped(task: &Task, program: &Program, random: &mut Random) -> Program {
    let palette = Palette::new(&task.toolbox, program, 2..=10);
    let edits: Vec<Edit> = palette.edits(program, usize::MAX).collect();
    let mut kinds: Vec<_> = edits.iter().map(std::mem::discriminant).collect();
    kinds.dedup();
    let kind = *itertools::Itertools::unique(kinds.into_iter()).collect::<Vec<_>>().choose(random).unwrap();
    let alike: Vec<&Edit> = edits.iter().filter(|edit| std::mem::discriminant(*edit) == kind).collect();
    alike.choose(random).unwrap().applied_to(program)
}

/// The solution or its route written out, with up to four slips.
fn attempt(task: &Task, solution: &Program, random: &mut Random) -> Program {
    let route = Trace::on_grid(solution, &task.grids[0]).unwrap();
    let route = Program(route.actions().take(random.random_range(0..24)).map(Statement::Action).collect());
    let start = if random.random_bool(0.2) { route } else { solution.clone() };
    (0..random.random_range(1..=4)).fold(start, |program, _| slipped(task, &program, random))
}

fn assert_promises(seeds: std::ops::Range<usize>, attempts: usize) {
    let (mut random, mut steps) = (Random::seed_from_u64(seeds.start as u64), 0);
    for made in seeds.flat_map(made_tasks) {
        let ((task, solution), level) = (read(&as_level(&made)), as_level(&made));
        let toolbox = &task.toolbox;
        for round in 0..attempts {
            let level = if round % 2 == 0 { level.clone() } else { merged(level.clone(), json!({"solution": null})) };
            let (mut program, mut edits) = (attempt(&task, &solution, &mut random), u64::MAX);
            while !(toolbox.admits(&program) && Bytecode::compile(&program).unwrap().solves(&task, GoalRule::End)) {
                let reply = ask("/hint", &level, json!({"attempt": program.to_string()}));
                let reply = reply.unwrap_or_else(|error| panic!("{program} in {level}: {error}"));
                let next =
                    Program::parse(reply["next"].as_str().unwrap(), task.domain).unwrap().with_given(&toolbox.given);
                let about = format!("{} to {} in {level}", program.one_line(), next.one_line());
                for kind in solution.each_construct().map(|construct| construct.head.block()) {
                    assert!(program.uses(kind) == 0 || next.uses(kind) > 0, "{kind} is lost from {about}");
                }
                assert!(next.blocks() <= program.blocks().max(toolbox.limit_for(&next)), "no room from {about}");
                for (&block, &limit) in &toolbox.block_limits {
                    assert!(next.uses(block) <= program.uses(block).max(limit), "no {block} is left from {about}");
                }
                assert!(reply["edits"].as_u64().unwrap() < edits, "no fewer edits from {about}");
                (program, edits, steps) = (next, reply["edits"].as_u64().unwrap(), steps + 1);
            }
            let graded =
                json!({"task": made["task"], "hidden_grids": made["hidden_grids"], "code": program.to_string()});
            assert_eq!(call("/run", &graded).unwrap()["passed"], true, "{graded}");
        }
    }
    assert!(steps > 6 * attempts, "{steps}");
    println!("{steps} hints kept their promises");
}

#[test]
fn hints_keep_needed_constructs_and_the_limits_and_end_in_a_pass() {
    assert_promises(0..3, 4);
}

#[test]
#[ignore = "slow"]
fn they_do_so_on_many_tasks() {
    assert_promises(3..43, 8);
}

//! What holds of every hint, quiz and simpler task, on made tasks and random attempts.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::blocks::edits::{Edit, Palette};
use tasksmith::blocks::{Block, Domain, Program, Statement, Task};
use tasksmith::generate::Random;
use tasksmith::generate::catalog::Project;
use tasksmith::tutor::{Trace, passes};

use crate::common::api::{call, merged};
use crate::quizzes::{KINDS, assert_sound};
use crate::simpler::{assert_progression, assert_simpler};
use crate::{as_level, ask, read};

const WORLDS: [&str; 6] = ["maze", "karel", "collector", "farmer", "bee", "harvester"];
const CONCEPTS: [&str; 7] = ["sequence", "loop", "nested_loop", "while", "if", "if_else", "function"];

fn on_grids() -> Vec<&'static Project> {
    Project::all().iter().filter(|project| project.domain() != Domain::Turtle).collect()
}

/// The steps of each project on grids.
pub fn projects(seed: usize) -> impl Iterator<Item = Vec<Value>> {
    on_grids().into_iter().map(move |project| steps_of(project, seed))
}

fn steps_of(project: &Project, seed: usize) -> Vec<Value> {
    let reply = call("/project", &json!({"name": project.name, "seed": seed, "deadline_ms": 30_000})).unwrap();
    reply["steps"].as_array().unwrap().clone()
}

/// One task for each concept, in worlds and at levels that take turns, and the steps of one project.
fn made_tasks(seed: usize) -> impl Iterator<Item = Value> {
    let for_concepts = CONCEPTS.into_iter().enumerate().map(move |(index, concept)| {
        let (domain, level) = (WORLDS[(index + seed) % WORLDS.len()], ["easy", "medium", "hard"][seed / 2 % 3]);
        // A maze teaches no functions.
        let domain = if (concept, domain) == ("function", "maze") { "karel" } else { domain };
        let request =
            json!({"domain": domain, "concept": concept, "level": level, "seed": seed, "deadline_ms": 30_000});
        call("/synthesize", &request).unwrap_or_else(|error| panic!("{request}: {error}"))
    });
    for_concepts.chain(steps_of(on_grids()[seed % on_grids().len()], seed))
}

fn assert_graded_as_passed(made: &Value, code: &str) {
    let graded = json!({"task": made["task"], "hidden_grids": made["hidden_grids"], "code": code});
    assert_eq!(call("/run", &graded).unwrap()["passed"], true, "{graded}");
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
            while !passes(&task, &program) {
                let reply = ask("/hint", &level, json!({"attempt": program.to_string()}));
                let reply = reply.unwrap_or_else(|error| panic!("{program} in {level}: {error}"));
                let next = Program::parse_with(reply["next"].as_str().unwrap(), task.domain, &toolbox.given).unwrap();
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
            assert_graded_as_passed(&made, &program.to_string());
        }
    }
    assert!(steps > 6 * attempts, "{steps}");
    println!("{steps} hints kept their promises");
}

#[test]
fn hints_keep_needed_constructs_and_the_limits_and_end_in_a_pass() {
    assert_promises(0..2, 4);
}

#[test]
#[ignore = "slow"]
fn they_do_so_on_many_tasks() {
    (2..20).for_each(|seed| assert_promises(seed..seed + 1, 8));
}

fn assert_served_without_a_solution(seeds: std::ops::Range<usize>) {
    let mut tasks = 0;
    for made in seeds.flat_map(made_tasks) {
        let (level, bare) = (as_level(&made), json!({"task": made["task"], "seed": 1}));
        let hint = ask("/hint", &json!({"task": made["task"]}), json!({"attempt": ""}));
        hint.unwrap_or_else(|error| panic!("{level}: {error}"));
        // Two or three blocks leave too few wrong choices for some kinds.
        for kind in KINDS.into_iter().filter(|_| read(&level).1.blocks() > 3) {
            let quiz = ask("/quiz", &bare, json!({"kind": kind})).unwrap_or_else(|error| panic!("{level}: {error}"));
            assert_sound(&quiz, &level);
            quiz["key"]["code"].as_str().into_iter().for_each(|key| assert_graded_as_passed(&made, key));
        }
        tasks += 1;
    }
    println!("{tasks} made tasks got a hint and quizzes without `solution`");
}

#[test]
fn a_made_task_needs_no_solution_and_its_quiz_keys_pass_the_hidden_grids() {
    assert_served_without_a_solution(0..2);
}

#[test]
#[ignore = "slow"]
fn that_holds_of_many_tasks() {
    assert_served_without_a_solution(2..38);
}

#[test]
fn a_progression_starts_plain_and_keeps_a_function_and_each_spec_makes_more() {
    for made in (2..4).flat_map(made_tasks).filter(|made| made["concept"] != "sequence") {
        let level = as_level(&made);
        let reply = ask("/progression", &level, json!({"seed": 1})).unwrap_or_else(|error| panic!("{level}: {error}"));
        assert_progression(&reply, &level, 3);
        let results = reply["results"].as_array().unwrap();
        let calls = |made: &Value| read(&as_level(made)).1.uses(Block::Call) > 0;
        assert_eq!(calls(results.last().unwrap()), calls(&made), "{level}: {reply}");
        for result in results {
            ask("/synthesize", &result["spec"], json!({"seed": 1})).unwrap_or_else(|error| panic!("{result}: {error}"));
        }
        assert_simpler(&ask("/simplify", &level, json!({"seed": 1})).unwrap(), &level, &level);
    }
}

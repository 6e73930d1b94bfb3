//! The hint search against a plain enumeration of edits, which is written apart from the library's.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::blocks::edits::Palette;
use tasksmith::blocks::program::COUNTS;
use tasksmith::blocks::{Block, Head, Program, Statement, Task};
use tasksmith::generate::Random;
use tasksmith::tutor::passes;

use crate::common::api::merged;
use crate::{follow, maze, read};

type Body = Vec<Statement>;

/// Every body that `change` makes of this one, or of one inside it.
fn anywhere(body: &[Statement], change: &dyn Fn(&[Statement]) -> Vec<Body>) -> Vec<Body> {
    let mut all = change(body);
    for (index, statement) in body.iter().enumerate() {
        let Some(old) = statement.as_construct() else { continue };
        let mut put = |inner, otherwise| {
            all.push(spliced(body, index, index + 1, &[Statement::construct(old.head, inner, otherwise)]))
        };
        anywhere(&old.body, change).into_iter().for_each(|inner| put(inner, old.otherwise.clone()));
        if old.head.block() == Block::IfElse {
            anywhere(&old.otherwise, change).into_iter().for_each(|otherwise| put(old.body.clone(), otherwise));
        }
    }
    all
}

fn spliced(body: &[Statement], from: usize, to: usize, new: &[Statement]) -> Body {
    [&body[..from], new, &body[to..]].concat()
}

/// Every program that one edit makes of this one, within the limits or not.
pub fn one_edit_from(program: &Program, task: &Task) -> Vec<Program> {
    let Palette { leaves, heads } = Palette::new(&task.toolbox, program, COUNTS);
    let adding = |body: &[Statement], leaf: &Statement| {
        anywhere(body, &|body| (0..=body.len()).map(|at| spliced(body, at, at, std::slice::from_ref(leaf))).collect())
    };
    let mut all = Vec::new();
    for leaf in &leaves {
        all.extend(adding(&program.0, leaf));
        let each = |body: &[Statement], new: &[Statement]| {
            (0..body.len()).filter(|&at| body[at] == *leaf).map(|at| spliced(body, at, at + 1, new)).collect()
        };
        leaves.chunks(1).for_each(|new| all.extend(anywhere(&program.0, &|body| each(body, new))));
        for without in anywhere(&program.0, &|body| each(body, &[])) {
            all.extend(adding(&without, leaf));
            all.push(without);
        }
    }
    all.extend(anywhere(&program.0, &|body| construct_edits(body, &heads)));
    let mut seen = HashSet::from([program.0.clone()]);
    all.into_iter().filter(|body| seen.insert(body.clone())).map(Program).collect()
}

fn construct_edits(body: &[Statement], heads: &[Head]) -> Vec<Body> {
    let make = |head, inner: &[Statement], otherwise: &[Statement]| {
        [Statement::construct(head, inner.to_vec(), otherwise.to_vec())]
    };
    let mut all = Vec::new();
    for (from, &head) in itertools::iproduct!(0..body.len(), heads) {
        let has_else = head.block() == Block::IfElse;
        for to in from + 1..=body.len() {
            for split in if has_else { from } else { to }..=to {
                all.push(spliced(body, from, to, &make(head, &body[from..split], &body[split..to])));
            }
        }
        let Some(old) = body[from].as_construct() else { continue };
        let mut put = |new: &[Statement]| all.push(spliced(body, from, from + 1, new));
        put(&[&old.body[..], &old.otherwise].concat());
        if old.head.block() == Block::IfElse {
            put(&make(old.head, &old.otherwise, &old.body));
        }
        let conditions_differ = old.head.condition().zip(head.condition()).is_some_and(|(old, new)| old != new);
        if head.block() == old.head.block() {
            put(&make(head, &old.body, &old.otherwise));
        } else if !conditions_differ && !has_else {
            put(&[&make(head, &old.body, &[])[..], &old.otherwise].concat());
        } else if !conditions_differ {
            all.extend(
                (from + 1..=body.len()).map(|to| spliced(body, from, to, &make(head, &old.body, &body[from + 1..to]))),
            );
        }
    }
    all
}

fn levels() -> Vec<Value> {
    let row = json!({"task": {
        "domain": "karel", "max_blocks": 4, "block_limits": {"While": 1},
        "allowed_blocks": ["move", "pickMarker", "While", "If"], "allowed_conditions": ["pathAhead", "markerPresent"],
        "grids": [{"start": ["> 1 . 1"], "end": [". . . >"]}, {"start": ["> . 1"], "end": [". . >"]}],
    }, "solution": "While(pathAhead) { move If(markerPresent) { pickMarker } }"});
    let flowers = json!({"task": {
        "domain": "bee", "allowed_blocks": ["move", "getNectar", "Repeat"], "max_repeat": 4, "grids": [{"start": ["> f2 f2"]}],
    }, "solution": "Repeat(2) { move getNectar getNectar }"});
    let hook = maze(&["> . .", "# # .", "# * ."], "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }");
    vec![row, flowers, hook, maze(&["# . *", "> . #"], "move turnLeft move turnRight move")]
}

fn mutant(task: &Task, solution: &Program, edits: usize, random: &mut Random) -> Program {
    (0..edits).fold(solution.clone(), |program, _| {
        // Most neighbours have one more construct, so a size is drawn first.
        let (neighbours, most) = (one_edit_from(&program, task), program.blocks() + random.random_range(0..2));
        neighbours
            .into_iter()
            .filter(|next| next.blocks() <= most)
            .collect::<Vec<_>>()
            .choose(random)
            .unwrap_or(&program)
            .clone()
    })
}

#[test]
fn the_library_lists_the_same_edits_and_undoes_each() {
    let mut random = Random::seed_from_u64(1);
    for (level, edits) in itertools::iproduct!(levels(), 0..12) {
        let (task, solution) = read(&level);
        let program = mutant(&task, &solution, edits % 4, &mut random);
        let mut listed = HashSet::new();
        for edit in Palette::new(&task.toolbox, &program, COUNTS).edits(&program, usize::MAX) {
            let mut edited = program.clone();
            let undo = edit.apply(&mut edited);
            assert_eq!(undo.applied_to(&edited), program);
            listed.insert(edited);
        }
        listed.remove(&program);
        assert_eq!(listed, one_edit_from(&program, &task).into_iter().collect(), "{program}");
    }
}

#[test]
fn exact_means_that_no_fewer_edits_pass() {
    let mut random = Random::seed_from_u64(2);
    let mut exact_by_edits = [0; 4];
    for (level, round) in itertools::iproduct!(levels(), 0..40) {
        let (task, solution) = read(&level);
        let attempt = mutant(&task, &solution, 1 + round % 4, &mut random);
        if passes(&task, &attempt) {
            continue;
        }
        let level = if round % 3 == 0 { merged(level, json!({"solution": null})) } else { level };
        let reply = follow(&level, &json!(attempt.to_string()));
        let neighbours = one_edit_from(&attempt, &task);
        let is_one_away = |program: &Program| one_edit_from(program, &task).iter().any(|next| passes(&task, next));
        let fewest = if is_one_away(&attempt) {
            1
        } else if neighbours.iter().any(is_one_away) {
            2
        } else {
            3
        };
        let edits = reply["edits"].as_u64().unwrap() as usize;
        // A nearer program that passes may be passed over for being odd.
        assert!(edits >= fewest && (edits > 2 || edits > fewest || reply["exact"] == true), "{attempt}: {reply}");
        if reply["exact"] == true {
            assert_eq!(edits.min(3), fewest, "{attempt}: {reply}");
            exact_by_edits[fewest] += 1;
        }
    }
    assert!(exact_by_edits[1..].iter().all(|&count| count >= 10), "{exact_by_edits:?}");
}

#[test]
fn far_attempts_arrive_too() {
    let mut random = Random::seed_from_u64(3);
    for (level, edits) in itertools::iproduct!(levels(), 5..15) {
        let (task, solution) = read(&level);
        let attempt = mutant(&task, &solution, edits, &mut random);
        if !passes(&task, &attempt) {
            follow(&level, &json!(attempt.to_string()));
        }
    }
}

#[test]
fn attempts_with_functions_and_holes_arrive_too() {
    let level = json!({"task": {
        "domain": "collector", "allowed_blocks": ["move", "turnLeft", "collect", "Define", "Repeat"], "max_blocks": 10,
        "grids": [{"start": ["1 . 1", "# # .", "> . 1"]}],
    }, "solution": "Define walk { move move } Define side { walk collect turnLeft } Repeat(3) { side }"});
    let (task, mut random) = (read(&level).0, Random::seed_from_u64(4));
    let starts = [
        "Repeat(?) { side } Define side { walk A } Define walk { move }",
        "move Define hop { move collect } hop Define walk { hop walk } A walk",
        "Define { move } Define x { } Define y { x } Define z { y } z",
        "move move collect turnLeft move move collect",
    ];
    for (start, edits) in itertools::iproduct!(starts, 0..8) {
        let attempt = (0..edits).fold(Program::parse(start, task.domain).unwrap(), |program, _| {
            let palette = Palette::new(&task.toolbox, &program, 2..=2);
            palette.edits(&program, 14).collect::<Vec<_>>().choose(&mut random).unwrap().applied_to(&program)
        });
        follow(&level, &json!(attempt.to_string()));
    }
}

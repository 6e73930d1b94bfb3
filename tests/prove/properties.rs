//! The pruned search against plain enumeration, and against planted rivals too large to enumerate.

use std::collections::BTreeMap;

use rand::RngExt;
use tasksmith::blocks::{Action, Bytecode, GoalRule, Head, Program, Statement, Task};
use tasksmith::budget::Budget;
use tasksmith::prove::{Objective, Proof, Rival, prove, solve};

use crate::random::Dice;

/// The seeds to try. Set TASKSMITH_TEST_EFFORT to a factor for a longer hunt.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TASKSMITH_TEST_EFFORT").map_or(1, |factor| factor.parse().unwrap())
}

/// The objective that the search refutes, once the plain interpreter has confirmed the rival.
fn failed_objective(task: &Task, solution: &Rival) -> Option<Objective> {
    match prove(task, solution.program(), &mut Budget::unlimited()) {
        Proof::Refuted { objective, rival } => {
            assert_eq!(Rival::new(rival.clone()).offends(task, solution), Some(objective), "{rival}");
            Some(objective)
        }
        proof => {
            assert_eq!(proof, Proof::Proved);
            None
        }
    }
}

#[test]
fn the_search_agrees_with_plain_enumeration() {
    let mut verdicts = BTreeMap::new();
    for seed in seeds(40) {
        let mut dice = Dice::new(seed);
        let programs = dice.all_programs(20_000);
        let limit = programs.len() - 1;
        let rivals: Vec<Rival> = programs.into_iter().flatten().map(Rival::new).collect();
        let codes: Vec<Bytecode> = rivals.iter().filter_map(|rival| Bytecode::compile(rival.program())).collect();
        let exercises = (0..600).filter_map(|index| dice.exercise(limit + 1 - index % 3, GoalRule::End, limit));
        for (solution, task) in exercises.take(25) {
            let solution = Rival::new(solution);
            let context = format!("seed {seed}: {}", solution.program().one_line());

            let offences = rivals.iter().chain([&solution]).filter_map(|rival| rival.offends(&task, &solution));
            let expected = offences.min();
            assert_eq!(failed_objective(&task, &solution), expected, "{context}");
            *verdicts.entry((task.domain.name(), task.grids.len() > 1, expected)).or_insert(0) += 1;

            let smallest = codes.iter().find(|code| code.solves(&task, GoalRule::End));
            let solved = solve(&task, &mut Budget::unlimited());
            assert!(solved.exhaustive, "{context}");
            assert_eq!(solved.program.as_ref().map(Program::blocks), smallest.map(Bytecode::blocks), "{context}");
            if let Some(program) = solved.program {
                assert!(rivals.iter().any(|rival| *rival.program() == program), "{context}: {program}");
                assert!(Bytecode::compile(&program).unwrap().solves(&task, GoalRule::End), "{context}");
            }
        }
    }
    // Both domains, on one grid and on several, each proved and refuted; and some of them for `trace`.
    assert!(verdicts.len() >= 10, "{verdicts:?}");
}

#[test]
fn planted_rivals_are_never_lost() {
    let mut found = BTreeMap::new();
    for seed in seeds(12_000) {
        let mut dice = Dice::new(seed);
        let size = dice.rng.random_range(4..=7);
        let Some((planted, task)) = dice.exercise(size, GoalRule::Touch, size) else { continue };
        let planted = Rival::new(planted);
        // The search reads only the structure of a solution, so these need not solve the task.
        let shell = emptied(&planted.program().0);
        let extra = |body| Statement::construct(Head::Repeat(Some(2)), body, Vec::new());
        let longer = [&[extra(emptied(&[]))], &shell[..]].concat();
        for stand_in in [vec![extra(shell.clone())], longer, shell].map(Program).map(Rival::new) {
            if let Some(offence) = planted.offends(&task, &stand_in) {
                let objective = failed_objective(&task, &stand_in);
                assert!(objective.is_some_and(|first| first <= offence), "seed {seed}: {}", planted.program());
                *found.entry(objective).or_insert(0) += 1;
            }
        }
    }
    assert!(found[&Some(Objective::Trace)] > 20, "{found:?}");
}

/// The constructs of a body, with nothing but left turns for actions.
fn emptied(body: &[Statement]) -> Vec<Statement> {
    let constructs = body.iter().filter_map(Statement::as_construct).map(|construct| {
        let mut construct = construct.clone();
        construct.bodies_mut().for_each(|body| *body = emptied(body));
        Statement::Construct(construct)
    });
    std::iter::once(Statement::Action(Action::TurnLeft)).chain(constructs).collect()
}

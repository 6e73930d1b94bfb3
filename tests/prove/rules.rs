//! No pruning rule changes a verdict. The `slow` tests do the same, and plant rivals, in proofs that take up to seconds.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use tasksmith::blocks::{Block, Bytecode, GoalRule, Grid, Program, Task, Toolbox};
use tasksmith::budget::Budget;
use tasksmith::prove::{Objective, Proof, Prover, Pruning, Rule};

use crate::plain::Graded;
use crate::properties::{MOST_WORK, described, failed_claim, seeds, stand_ins};
use crate::random::Dice;

/// The proof, and what it cost.
fn attempt(pruning: &Pruning, task: &Task, solution: &Program, most_units: u64) -> (Proof, u64) {
    let mut budget = Budget::unlimited();
    let proof = budget.capped(most_units, |budget| Prover::USUAL.prove_with(pruning, task, solution, budget));
    (proof, budget.spent())
}

/// Every third toolbox has `Repeat` as its only construct, as several rules need that.
fn exercise(seed: u64) -> Option<(Program, Task)> {
    let mut dice = Dice::new(seed);
    if dice.rng.random_ratio(1, 3) {
        let blocks = dice.domain.default_actions().map(Block::Action).chain([Block::Repeat]);
        dice.toolbox = Toolbox { max_repeat: dice.toolbox.max_repeat, ..Toolbox::new(blocks, [], None) };
    }
    let size = dice.rng.random_range(5..=10);
    dice.exercise(size, GoalRule::End, size)
}

/// Most random tasks fall to a small rival at once. These have a whole toolbox, and much work on their grids.
fn large_exercise(seed: u64) -> Option<(Program, Task)> {
    let mut dice = Dice::new(seed);
    let has_functions = dice.toolbox.has(Block::Define);
    let blocks = dice.domain.default_blocks().chain(has_functions.then_some(Block::Define));
    let toolbox = Toolbox::new(blocks, dice.domain.default_conditions(), None);
    let max_repeat = dice.rng.random_bool(0.8).then_some(10);
    dice.toolbox = Toolbox { max_repeat, empty_bodies: dice.toolbox.empty_bodies, ..toolbox };
    let size = dice.rng.random_range(9..=11);
    let changed_cells = |grid: &Grid| grid.start.board.cells().filter(|&cell| grid.wanted_change(cell) != 0).count();
    let has_much_work = |(_, task): &(Program, Task)| task.grids.iter().any(|grid| changed_cells(grid) >= 3);
    dice.exercise(size, GoalRule::End, size).filter(has_much_work)
}

/// Proves each task whose cost is in the range again without each rule that applied, until a rule has been tried so often.
/// Gives how often each was.
fn compare(
    tasks: impl Iterator<Item = (Program, Task)>,
    costs: RangeInclusive<u64>,
    often: usize,
) -> HashMap<Rule, usize> {
    let mut tries = HashMap::new();
    for (solution, task) in tasks {
        let all = Pruning::all();
        let (proof, cost) = attempt(&all, &task, &solution, costs.end() + 1);
        for rule in Rule::ALL.into_iter().filter(|&rule| costs.contains(&cost) && all.count(rule) > 0) {
            if tries.get(&rule) == Some(&often) {
                continue;
            }
            let (without, most_units) = (Pruning::without(rule), 4 * cost + 100_000);
            let (other, other_cost) = attempt(&without, &task, &solution, most_units);
            assert_eq!(without.count(rule), 0);
            if other_cost < most_units {
                assert_eq!(failed_claim(&other), failed_claim(&proof), "{rule:?}: {solution} on {}", described(&task));
                *tries.entry(rule).or_default() += 1;
            }
        }
    }
    println!("{:?}", Rule::ALL.map(|rule| (rule, tries.get(&rule).unwrap_or(&0))));
    tries
}

#[test]
fn the_verdict_is_the_same_with_each_rule_off() {
    let seeds = seeds(6_000);
    let often = seeds.clone().count() / 200;
    let tries = compare(seeds.filter_map(exercise), 0..=MOST_WORK, often);
    let untried = Rule::ALL.into_iter().filter(|rule| !tries.contains_key(rule)).collect_vec();
    assert!(untried.is_empty(), "{untried:?}");
}

#[test]
#[ignore = "takes a minute"]
fn slow_verdicts_are_the_same_with_each_rule_off() {
    let tasks = seeds(30_000).filter_map(large_exercise);
    let tries = compare(tasks, MOST_WORK..=10 * MOST_WORK, 3);
    assert!(tries.len() * 4 >= Rule::ALL.len() * 3);
}

#[test]
#[ignore = "takes a minute"]
fn slow_proofs_lose_no_planted_rival() {
    let (most_units, mut costs) = (60 * MOST_WORK, Vec::new());
    for (planted, task) in seeds(10_000).filter_map(large_exercise) {
        let graded = Graded::new(&planted, &Bytecode::compile(&planted).unwrap(), &task, GoalRule::Touch).unwrap();
        for (stand_in, offence) in stand_ins(&graded, &task, GoalRule::Touch) {
            let (proof, cost) = attempt(&Pruning::all(), &task, &stand_in.program, most_units);
            let is_lost = proof.claims().contains(offence)
                || (cost < most_units && failed_claim(&proof).is_none_or(|first: Objective| first > offence));
            assert!(!is_lost, "{planted} offends {offence:?} on {}", described(&task));
            costs.extend((MOST_WORK..most_units).contains(&cost).then_some(cost));
        }
    }
    println!("{} proofs past the quick tests' limit, the longest of {:?} units", costs.len(), costs.iter().max());
    assert!(costs.len() > 10 && costs.iter().any(|&cost| cost > most_units / 3), "{costs:?}");
}

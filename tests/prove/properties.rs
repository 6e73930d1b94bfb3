//! The pruned search against plain enumeration, and against planted rivals too large to enumerate.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use tasksmith::blocks::{Action, Block, Bytecode, Domain, GoalRule, Head, Program, Statement, Task, Toolbox};
use tasksmith::budget::Budget;
use tasksmith::prove::{Objective, Proof, Prover, Solved, prove_concepts, prove_or_tighten, prove_under, solve};

use crate::plain::{Graded, MOST_ROUNDS, all_programs};
use crate::random::Dice;

/// Without `max_repeat`, some searches take long. A test leaves those out, and checks that they are few.
pub const MOST_WORK: u64 = 3_000_000;

/// The seeds to try. Set TASKSMITH_TEST_EFFORT to a factor for a longer hunt, on other seeds.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let factor: u64 = std::env::var("TASKSMITH_TEST_EFFORT").map_or(1, |factor| factor.parse().unwrap());
    count * (factor - 1) * factor..count * factor * factor
}

pub fn described(task: &Task) -> String {
    let grids =
        task.grids.iter().map(|grid| (grid.start_rows(task.domain), grid.end_rows(task.domain), grid.start.bag));
    format!("{:?} with {:?}", grids.collect_vec(), task.toolbox)
}

fn graded(program: &Program, task: &Task, rule: GoalRule) -> Option<Graded> {
    Graded::new(program, &Bytecode::compile(program).unwrap(), task, rule)
}

/// The proof, with any rival confirmed. `None` if it is unfinished.
fn confirmed_proof(task: &Task, solution: &Graded, rule: GoalRule) -> Option<Proof> {
    let mut budget = Budget::unlimited();
    let proof = budget
        .capped(MOST_WORK, |budget| Prover { goal_rule: rule, ..Prover::USUAL }.prove(task, &solution.program, budget));
    if let Proof::Refuted { objective, rival, .. } = &proof {
        let first = graded(rival, task, rule).and_then(|rival| rival.offences(solution).next());
        assert_eq!(first, Some(*objective), "{rival}");
    }
    (budget.spent() < MOST_WORK).then_some(proof)
}

pub fn failed_claim(proof: &Proof) -> Option<Objective> {
    match proof {
        Proof::Proved => None,
        Proof::Refuted { objective, .. } => Some(*objective),
        Proof::Partial { .. } => panic!("the budget was not spent"),
    }
}

/// The smallest solution, confirmed. `None` if the search is unfinished.
fn confirmed_solution(task: &Task) -> Option<Option<Program>> {
    let Solved { program, exhaustive } = Budget::unlimited().capped(MOST_WORK, |budget| solve(task, budget));
    assert!(
        program.iter().all(|program| graded(program, task, GoalRule::End).is_some_and(|graded| graded.ends_solved))
    );
    exhaustive.then_some(program)
}

fn is_enumerated(program: &Program, task: &Task) -> bool {
    let counts = || program.each_construct().filter_map(|construct| construct.head.count());
    program.uses(Block::Define) < 2 && (task.toolbox.max_repeat.is_some() || counts().all(|count| count <= MOST_ROUNDS))
}

/// What a comparison with plain enumeration has covered.
#[derive(Debug, Default)]
struct Coverage {
    verdicts: BTreeMap<Option<Objective>, usize>,
    /// Each world, with whether it had several grids and whether it was proved.
    worlds: BTreeSet<(&'static str, bool, bool)>,
    unfinished: usize,
}

impl Coverage {
    /// Draws tasks with this toolbox, and holds the search against all programs of up to some size.
    fn compare(&mut self, seed: u64, mut dice: Dice, rule: GoalRule) {
        let (programs, limit) = all_programs(&dice.toolbox, 40_000);
        let codes: Vec<Bytecode> = programs.iter().map(|program| Bytecode::compile(program).unwrap()).collect();
        let exercises = (0..200).filter_map(|index| match index % 5 {
            0 | 1 => dice.exercise(limit + 1 - index % 3, rule, limit),
            2 if !dice.toolbox.empty_bodies => {
                let (padded, task) = dice.padded_exercise(limit - 2)?;
                Some((padded, task.changed(|setup| setup.toolbox.max_blocks = Some(limit)).ok()?))
            }
            _ => dice.exercise(limit + 1 - index % 3, GoalRule::End, limit),
        });
        for (_, task) in exercises.take(6) {
            let context = format!("seed {seed}: {}", described(&task));
            let rivals =
                programs.iter().zip(&codes).filter_map(|(program, code)| Graded::new(program, code, &task, rule));
            let rivals: Vec<Graded> = rivals.collect();

            let smallest = rivals.iter().filter(|rival| rival.ends_solved).map(|rival| rival.blocks).min();
            match confirmed_solution(&task) {
                Some(Some(found)) if !is_enumerated(&found, &task) => {
                    assert!(smallest.is_none_or(|smallest| found.blocks() <= smallest), "{context}");
                }
                Some(found) => assert_eq!(found.as_ref().map(Program::blocks), smallest, "{context}"),
                None => self.unfinished += 1,
            }

            // Every rival can be taken for the solution. One of each structure and size will do.
            let solutions = rivals.iter().unique_by(|rival| (&rival.structure, rival.blocks));
            for solution in solutions.sorted_by_key(|solution| solution.program.constructs()).take(25) {
                let context = format!("{context}, as solved by {}", solution.program.one_line());
                let failed: BTreeSet<Objective> = rivals.iter().flat_map(|rival| rival.offences(solution)).collect();
                let Some(proof) = confirmed_proof(&task, solution, rule) else {
                    self.unfinished += 1;
                    continue;
                };
                assert!(proof.claims().iter().all(|claim| !failed.contains(&claim)), "{context}: {proof:?}");
                if !matches!(&proof, Proof::Refuted { rival, .. } if !is_enumerated(rival, &task)) {
                    assert_eq!(failed_claim(&proof), failed.first().copied(), "{context}");
                }
                let hasty = prove_under(rule, &task, &solution.program, &mut Budget::unlimited());
                assert_eq!(hasty == Proof::Proved, proof == Proof::Proved, "{context}");
                // So little is allowed for the first try that the proof is put aside, and taken up again.
                if rule == GoalRule::Touch {
                    let units = 500 * (seed % 50);
                    let (resumed, _) = prove_or_tighten(&task, &solution.program, units, &mut Budget::unlimited());
                    assert_eq!(failed_claim(&resumed), failed_claim(&proof), "{context}");
                }
                *self.verdicts.entry(failed_claim(&proof)).or_insert(0) += 1;
                self.worlds.insert((task.domain.name(), task.grids.len() > 1, proof == Proof::Proved));
            }
        }
    }

    fn assert_has_every_verdict(&self) {
        println!("{:?}, and {} unfinished", self.verdicts, self.unfinished);
        assert_eq!(self.verdicts.len(), 1 + Objective::ALL.len());
        assert!(self.unfinished * 100 < self.verdicts.values().sum());
    }
}

#[test]
fn the_search_agrees_with_plain_enumeration() {
    let mut coverage = Coverage::default();
    seeds(90).for_each(|seed| coverage.compare(seed, Dice::new(seed), GoalRule::Touch));
    coverage.assert_has_every_verdict();
    assert_eq!(coverage.worlds.len(), 4 * Domain::ALL.len(), "{coverage:?}");
}

/// The toolboxes are small, so that the enumeration gets to programs with an idle branch.
#[test]
fn it_agrees_where_no_branch_may_be_empty() {
    let mut coverage = Coverage::default();
    for seed in seeds(60) {
        let mut dice = Dice::new(seed);
        dice.narrow_to_if_else();
        coverage.compare(seed, dice, GoalRule::Touch);
    }
    coverage.assert_has_every_verdict();
}

#[test]
fn it_agrees_where_each_move_may_end_the_run() {
    let mut coverage = Coverage::default();
    seeds(60).for_each(|seed| coverage.compare(seed, Dice::new(seed), GoalRule::EachMove));
    coverage.assert_has_every_verdict();
}

#[test]
fn it_agrees_where_functions_are_given() {
    let mut coverage = Coverage::default();
    for seed in seeds(90) {
        let mut dice = Dice::new(seed);
        if seed % 4 == 0 {
            dice.narrow_to_if_else();
        }
        dice.give_functions();
        coverage.compare(seed, dice, if seed % 5 == 0 { GoalRule::EachMove } else { GoalRule::Touch });
    }
    coverage.assert_has_every_verdict();
}

#[test]
fn rivals_that_call_given_functions_are_never_lost() {
    let refuted = seeds(20_000).flat_map(|seed| {
        let mut dice = Dice::new(seed);
        dice.give_functions();
        let size = dice.rng.random_range(3..=7);
        claims_refuted_by_planting(&mut dice, size, seed)
    });
    let found = refuted.counts();
    assert!(found.len() == Objective::ALL.len() && found.values().all(|&count| count > 5), "{found:?}");
}

/// Draws a program and a task for it, and gives the claims that were refuted for solutions that it offends.
fn claims_refuted_by_planting(dice: &mut Dice, size: usize, seed: u64) -> Vec<Objective> {
    let made_for = *[GoalRule::Touch, GoalRule::End, GoalRule::EachMove].choose(&mut dice.rng).unwrap();
    let rule = if made_for == GoalRule::End && dice.rng.random_bool(0.9) { GoalRule::Touch } else { made_for };
    let exercise = dice.exercise(size, made_for, size);
    exercise.map_or_else(Vec::new, |(planted, task)| claims_refuted_by(&planted, task, rule, seed))
}

fn claims_refuted_by(planted: &Program, task: Task, rule: GoalRule, seed: u64) -> Vec<Objective> {
    let context = format!("seed {seed}, {rule:?}: {}", planted.one_line());
    let planted = graded(planted, &task, rule).unwrap();
    if let Some(smallest) = planted.ends_solved.then(|| confirmed_solution(&task)).flatten() {
        assert!(smallest.is_some(), "{context} solves {}", described(&task));
    }
    let refuted = |(stand_in, offence): (Graded, Objective)| {
        let first = failed_claim(&confirmed_proof(&task, &stand_in, rule)?);
        assert!(first.is_some_and(|first| first <= offence), "{context} offends {offence:?} on {}", described(&task));
        first
    };
    stand_ins(&planted, &task, rule).into_iter().filter_map(refuted).collect()
}

/// Solutions that a planted rival offends, each with the first claim. The search reads only the structure and size of a
/// solution, so these need not solve the task.
pub fn stand_ins(planted: &Graded, task: &Task, rule: GoalRule) -> Vec<(Graded, Objective)> {
    let shell = padded(&planted.program.0, planted.blocks);
    let other = |head, body| Statement::construct(head, body, Vec::new());
    let deeper = vec![other(Head::Repeat(Some(2)), shell.clone())];
    let longer = [&shell[..], &[other(Head::Repeat(Some(2)), Vec::new())]].concat();
    let offended = |stand_in: Program| {
        let code = Bytecode::compile(&stand_in).filter(|code| !code.solves(task, rule))?;
        let stand_in = Graded::regardless(&stand_in, &code, task, rule);
        let offence = planted.offences(&stand_in).next()?;
        Some((stand_in, offence))
    };
    [deeper, longer, with_other_loops(&shell), shell].map(Program).into_iter().filter_map(offended).collect()
}

#[test]
fn planted_rivals_are_never_lost() {
    let refuted = seeds(30_000).flat_map(|seed| {
        let mut dice = Dice::new(seed);
        let size = dice.rng.random_range(4..=8);
        claims_refuted_by_planting(&mut dice, size, seed)
    });
    let found = refuted.counts();
    assert!(found.len() == Objective::ALL.len() && found.values().all(|&count| count > 20), "{found:?}");
}

#[test]
fn rivals_with_an_idle_branch_are_never_lost() {
    let refuted = seeds(20_000).flat_map(|seed| {
        let mut dice = Dice::new(seed);
        dice.narrow_to_if_else();
        let size = dice.rng.random_range(3..=7);
        let exercise = dice.padded_exercise(size);
        exercise.map_or_else(Vec::new, |(planted, task)| claims_refuted_by(&planted, task, GoalRule::Touch, seed))
    });
    let found = refuted.counts();
    println!("{found:?}");
    assert!(found.len() == Objective::ALL.len() && found.values().all(|&count| count > 5), "{found:?}");
}

/// Where every loop is a `Repeat`, large searches have bounds of their own.
#[test]
fn large_counted_rivals_are_never_lost() {
    let refuted = seeds(6_000).flat_map(|seed| {
        let mut dice = Dice::new(seed);
        let constructs = [Block::Repeat, Block::If].into_iter().take(dice.rng.random_range(1..=2));
        let blocks = dice.toolbox.actions().map(Block::Action).chain(constructs);
        dice.toolbox = Toolbox::new(blocks, dice.toolbox.conditions.clone(), None);
        dice.toolbox.max_repeat = Some(dice.rng.random_range(2..=6));
        let size = dice.rng.random_range(8..=12);
        claims_refuted_by_planting(&mut dice, size, seed)
    });
    let found = refuted.counts();
    println!("{found:?}");
    assert!(found[&Objective::Tight] > 20, "{found:?}");
}

#[test]
fn large_flat_rivals_are_never_lost() {
    let nested = Program::parse("Repeat(2) { Repeat(2) { move } }", Domain::Maze).unwrap();
    let mut found = 0;
    for seed in seeds(4_000) {
        let mut dice = Dice::new(seed);
        dice.nests = false;
        let size = dice.rng.random_range(8..=12);
        let Some((planted, task)) = dice.exercise(size, GoalRule::End, size) else { continue };
        let proof = Budget::unlimited().capped(MOST_WORK, |budget| prove_concepts(&task, &nested, budget));
        found += usize::from(matches!(proof, Proof::Refuted { .. }));
        assert!(!proof.claims().contains(Objective::Concepts), "seed {seed}: {planted} solves {}", described(&task));
    }
    assert!(found > 100, "{found}");
}

/// The search does not write such loops out, but charges for them by a table.
#[test]
fn repeats_on_one_cell_cost_no_more_than_they_do_as_written() {
    let spots = [
        "Repeat(X) { WORK }",
        "Repeat(X) { WORK turnLeft }",
        "Repeat(X) { turnRight WORK WORK }",
        "Repeat(X) { Repeat(X) { WORK } }",
        "Repeat(X) { Repeat(X) { WORK turnLeft } }",
        "Repeat(X) { Repeat(X) { WORK } turnRight } WORK",
    ];
    let loops = ["Repeat(X) { SPOT move }", "Repeat(X) { move SPOT } WORK", "While(pathAhead) { SPOT move }"];
    let mut solved = BTreeMap::new();
    for seed in seeds(1_500) {
        let mut dice = Dice::new(seed);
        let works = dice.domain.default_actions().filter(|action| action.is_work()).collect_vec();
        let (spot, most) = (spots[seed as usize / 9 % spots.len()], *[3, 6, 10].choose(&mut dice.rng).unwrap());
        let mut text = loops.choose(&mut dice.rng).unwrap().replace("SPOT", spot);
        while let Some(work) = works.choose(&mut dice.rng).filter(|_| text.contains("WORK") || text.contains("(X)")) {
            text = text.replacen("WORK", Block::Action(*work).name(), 1);
            text = text.replacen("(X)", &format!("({})", dice.rng.random_range(2..=most)), 1);
        }
        let Ok(planted) = Program::parse(&text, dice.domain) else { continue };
        let blocks =
            dice.domain.default_actions().map(Block::Action).chain(planted.statements().filter_map(Statement::block));
        dice.toolbox = Toolbox::new(blocks, dice.domain.default_conditions(), None);
        dice.toolbox.max_repeat = dice.rng.random_bool(0.8).then_some(most);
        let Some(task) = dice.task_for(&planted, GoalRule::End, planted.blocks()) else { continue };
        if let Some(smallest) = confirmed_solution(&task) {
            assert!(smallest.is_some(), "seed {seed}: {planted} solves {}", described(&task));
            *solved.entry(spot).or_insert(0) += 1;
        }
    }
    println!("{solved:?}");
    assert!(solved.len() == spots.len() && solved.values().all(|&count| count > 5), "{solved:?}");
}

/// The constructs of a body, behind so many left turns.
fn padded(body: &[Statement], turns: usize) -> Vec<Statement> {
    let constructs = body.iter().filter_map(Statement::as_construct).map(|construct| {
        let mut construct = construct.clone();
        construct.bodies_mut().for_each(|body| *body = padded(body, 1));
        Statement::Construct(construct)
    });
    std::iter::repeat_n(Statement::Action(Action::TurnLeft), turns).chain(constructs).collect()
}

/// With each top-level loop exchanged for another kind.
fn with_other_loops(body: &[Statement]) -> Vec<Statement> {
    let exchange = |statement: &Statement| match statement.as_construct().filter(|own| own.head.block().is_loop()) {
        Some(own) if own.head == Head::RepeatUntil => {
            Statement::construct(Head::Repeat(Some(2)), own.body.clone(), vec![])
        }
        Some(own) => Statement::construct(Head::RepeatUntil, own.body.clone(), vec![]),
        None => statement.clone(),
    };
    body.iter().map(exchange).collect()
}

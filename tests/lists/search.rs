//! The pruned searches, held to plain enumeration and to programs known to fit.

use std::collections::{HashMap, HashSet};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::budget::{Budget, Cancel, Stop};
use tasksmith::lists::enumerate::{Enumerator, Halt};
use tasksmith::lists::interpret::{Interpreter, Value, run};
use tasksmith::lists::library::Prior;
use tasksmith::lists::op::{CONSTANTS, Type};
use tasksmith::lists::program::Expr;
use tasksmith::lists::prove::{Proof, prove};
use tasksmith::lists::solve::{Solved, Solver};
use tasksmith::lists::task::{Example, Task, longest_list_searched};
use tasksmith::models::{ModelSettings, Models};

use crate::programs::{all, examples_of, names, program, random, random_inputs};

/// The least weight that fits, and the programs reported there.
fn lightest(examples: &[Example], most: u32) -> Option<Result<(u32, Vec<Expr>), Halt>> {
    let mut enumerator = Enumerator::complete(examples, &CONSTANTS);
    (1..=most).find_map(|weight| {
        let mut fits = Vec::new();
        let searched = enumerator.each_fit(weight, &mut Budget::unlimited(), |program, _| {
            assert_eq!(program.weight(), weight);
            fits.push(program);
            Ok(())
        });
        searched.map(|()| (!fits.is_empty()).then_some((weight, fits))).transpose()
    })
}

fn behaviour(program: &Expr, inputs: &[Vec<Value>]) -> Vec<Option<Value>> {
    inputs.iter().map(|inputs| run(program, inputs).ok()).collect()
}

/// The program's outputs, if it has them without making a longer list than a search covers.
fn covered_outputs(program: &Expr, inputs: &[Vec<Value>], longest_list: usize) -> Option<Vec<Value>> {
    let mut interpreter = Interpreter::with_longest_list(longest_list);
    inputs.iter().map(|inputs| interpreter.run(program, inputs).ok()).collect()
}

#[test]
fn the_enumerator_finds_what_trying_every_program_finds() {
    const WEIGHT: u32 = 5;
    const LEAST_COVERED: usize = 24;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let hidden: Vec<_> = (0..8).map(|_| random_inputs(1, &mut rng)).collect();
    let sizes =
        (1..=WEIGHT as usize).flat_map(|nodes| [Type::Int, Type::Bool, Type::List].map(|kind| all(kind, 0, nodes)));
    let mut programs: Vec<Expr> = sizes.flatten().filter(|program| program.weight() <= WEIGHT).collect();
    programs.sort_by_cached_key(Expr::weight);

    for lists in [vec![vec![3, -2, 5, 0], vec![7], vec![1, 4]], vec![vec![2, 9, -4], vec![]]] {
        let shown: Vec<_> = lists.into_iter().map(|list| vec![Value::List(list)]).collect();
        let mut best: HashMap<Vec<Value>, (u32, HashSet<_>)> = HashMap::new();
        for program in &programs {
            let outputs = covered_outputs(program, &shown, LEAST_COVERED);
            // Longer outputs would widen what the search covers.
            let Some(outputs) = outputs.filter(|all| all.iter().all(|each| 3 * each.items().len() <= LEAST_COVERED))
            else {
                continue;
            };
            let (weight, behaviours) = best.entry(outputs).or_insert((program.weight(), HashSet::new()));
            if *weight == program.weight() {
                behaviours.insert(behaviour(program, &hidden));
            }
        }
        assert!(best.len() > 300, "{}", best.len());
        for (outputs, expected) in best {
            let examples: Vec<_> =
                shown.iter().cloned().zip(outputs).map(|(inputs, output)| Example { inputs, output }).collect();
            let (weight, fits) = lightest(&examples, WEIGHT).unwrap().unwrap();
            assert_eq!((weight, fits.iter().map(|fit| behaviour(fit, &hidden)).collect()), expected, "{examples:?}");
        }
    }
}

/// Something no heavier must be found; and if nothing is lighter, something that behaves like the program itself.
fn check_is_not_lost(known: &Expr, examples: &[Example], hidden: &[Vec<Value>]) -> bool {
    let (text, inputs) = (known.text(&names()), Vec::from_iter(examples.iter().map(|example| example.inputs.clone())));
    if covered_outputs(known, &inputs, longest_list_searched(examples)).is_none() {
        return false;
    }
    let (weight, fits) = match lightest(examples, known.weight()).unwrap_or_else(|| panic!("{text} on {examples:?}")) {
        // A search that says that it ran out of memory has claimed nothing.
        Err(Halt::Full) => return false,
        found => found.unwrap(),
    };
    let is_alike = |fit: &Expr| behaviour(fit, hidden) == behaviour(known, hidden);
    assert!(weight < known.weight() || fits.iter().any(is_alike), "{text} on {examples:?}");
    weight == known.weight()
}

#[test]
fn the_enumerator_loses_no_random_program() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let wanted = std::env::var("TASKSMITH_LIST_TRIALS").map_or(250, |trials| trials.parse().unwrap());
    let mut lightest_of_their_kind = 0;
    while lightest_of_their_kind < wanted {
        let (kind, inputs) =
            ([Type::Int, Type::List, Type::List, Type::Bool][rng.random_range(0..4)], rng.random_range(1..=3));
        let known = random(kind, inputs, 0, rng.random_range(2..=5), &mut rng);
        let examples = examples_of(&known, inputs, rng.random_range(2..=6), &mut rng);
        if (6..=if kind == Type::List { 9 } else { 7 }).contains(&known.weight()) && !examples.is_empty() {
            let hidden: Vec<_> = (0..6).map(|_| random_inputs(inputs, &mut rng)).collect();
            lightest_of_their_kind += u32::from(check_is_not_lost(&known, &examples, &hidden));
        }
    }
}

#[test]
fn the_enumerator_loses_no_awkward_program() {
    let (mut rng, mut lightest_of_their_kind) = (Xoshiro256PlusPlus::seed_from_u64(5), 0);
    for text in [
        // These fail in a part that the empty or one-item example never runs.
        "Map(lambda a: Subtract(a, Head(x)), x)",
        "Scanl1(lambda a, b: Add(a, Access(1, x)), x)",
        "Map(lambda a: Sum(Take(a, x)), x)",
        "Map(lambda a: Square(Square(Square(a))), x)",
        "Reverse(Map(lambda a: IntDivide(Sum(x), a), x))",
        "Choose(Contains(2, x), Index(2, x), -1)",
        "Choose(IsOdd(Length(x)), [Head(x)], x)",
        "Reverse(Concat(Drop(2, x), Range(1, Length(x))))",
        "FlatMap(lambda a: Range(a, 4), x)",
        "FlatMap(lambda a: Sort(x), Take(2, x))",
        "Take(Count(lambda a: IsOdd(a), x), Sort(x))",
        "Filter(lambda a: Equal(IsOdd(a), Less(a, 3)), x)",
        "If(IsEven(Sum(x)), Head(x), Last(x))",
    ] {
        let known = program(text);
        let mut examples = examples_of(&known, 1, 10, &mut rng);
        for inputs in [vec![], vec![5]].map(|list| vec![Value::List(list)]) {
            examples.extend(run(&known, &inputs).map(|output| Example { inputs, output }));
        }
        let hidden: Vec<_> = (0..6).map(|_| random_inputs(1, &mut rng)).collect();
        lightest_of_their_kind += u32::from(check_is_not_lost(&known, &examples, &hidden));
    }
    assert!(lightest_of_their_kind >= 10, "{lightest_of_their_kind}");
}

fn examples(text: &str, lists: &[&[i64]]) -> Vec<Example> {
    let inputs = lists.iter().map(|list| vec![Value::List(list.to_vec())]);
    inputs.map(|inputs| Example { output: run(&program(text), &inputs).unwrap(), inputs }).collect()
}

#[test]
fn a_proof_names_the_rival_or_says_how_far_it_got() {
    const POSITIVES: &str = "Count(lambda a: Greater(a, 0), x)";
    let vague: [&[i64]; 5] = [&[5, -2, 7], &[-3, -6], &[8, 6, 9, -4, 12], &[-5, 4], &[6, 6, -7, -1, 5]];
    let hidden = examples(POSITIVES, &[&[1, 0, 2]]);
    let proof = |lists: &[&[i64]], budget: &mut Budget| {
        prove(&program(POSITIVES), &examples(POSITIVES, lists), &hidden, budget)
    };
    assert_eq!(proof(&vague[..1], &mut Budget::unlimited()), Proof::Lighter(vec![Expr::Int(2)]));
    let Proof::Ambiguous { rivals, are_all: true } = proof(&vague, &mut Budget::unlimited()) else {
        panic!("not ambiguous")
    };
    assert!(rivals.iter().all(|rival| rival.weight() == 6 && !hidden[0].passes(rival)));
    let exact = [&vague[..], &[&[0, 1, 1]]].concat();
    assert_eq!(proof(&exact, &mut Budget::unlimited()), Proof::Proved);
    let starved = Budget::unlimited().capped(2000, |budget| proof(&exact, budget));
    assert!(matches!(starved, Proof::Partial { checked_weight: 1..=5 }), "{starved:?}");
}

/// Solves fresh examples of a program, and holds the answer to more of them.
fn solve(solver: &mut Solver, text: &str, shown: usize) -> Solved {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let examples = examples_of(&program(text), 3, shown + 10, &mut rng);
    let task = Task::new(names(), examples[..shown].to_vec()).unwrap();
    let solved = Budget::unlimited().capped(150_000_000, |budget| solver.solve(&task, budget));
    let best = solved.programs.first().unwrap_or_else(|| panic!("{text} was not solved"));
    assert!(examples.iter().all(|example| example.passes(best)), "{text} gave {}", best.text(&names()));
    solved
}

#[test]
fn the_solver_reaches_far_past_the_enumerator() {
    let mut models = Models::embedded().unwrap();
    let mut solver = models.lists.solver();
    assert!(solve(&mut solver, "Sum(Take(k, Sort(x)))", 8).is_lightest());
    for text in [
        "Sort(Scanl1(lambda a, b: Add(a, b), Filter(lambda a: IsOdd(a), x)))",
        "Sum(Filter(lambda a: IsEven(a), ZipWith(lambda a, b: Multiply(a, b), x, y)))",
        "Scanl1(lambda a, b: If(Less(b, k), Add(a, b), Multiply(a, b)), x)",
    ] {
        assert!(!solve(&mut solver, text, 40).is_lightest());
    }
}

#[test]
fn the_solver_builds_lists_and_finds_its_own_constants() {
    for text in [
        "Concat([Last(x), 17], Concat(Drop(1, Take(-1, x)), [k, Head(x)]))",
        "FlatMap(lambda a: [Abs(a), Modulo(a, 3)], Unique(y))",
        "FlatMap(lambda i: [Access(i, Sort(x)), Access(i, Reverse(x)), k], Range(0, Length(x)))",
        "Map(lambda a: Add(a, 1000), x)",
        "Sum(Filter(lambda a: Less(a, 7), y))",
        "Choose(Contains(k, x), Reverse(x), Concat(x, [k]))",
        "ZipWith(lambda a, b: Multiply(a, b), x, Range(0, Length(x)))",
    ] {
        solve(&mut Models::embedded().unwrap().lists.solver(), text, 30);
    }
}

#[test]
fn the_learned_search_takes_lists_that_are_too_long_to_join() {
    let lists = [7, 11].map(|step| Vec::from_iter((0..80).map(|at| at * step % 97)));
    let examples = examples("Map(lambda a: Add(a, 2), Reverse(x))", &lists.each_ref().map(Vec::as_slice));
    let (mut search, mut fits) = (Enumerator::learned(&examples, None, &Prior::default()), Vec::new());
    for cost in 1..=12 {
        let searched = search.each_fit(cost, &mut Budget::unlimited(), |program, _| {
            fits.push(program);
            Ok(())
        });
        assert_eq!(searched, Ok(()));
    }
    assert!(fits.iter().any(|fit| examples.iter().all(|example| example.passes(fit))));
}

#[test]
fn the_shipped_policy_solves_tasks_by_itself() {
    assert!(!Models::embedded().unwrap().inventory.versions.contains_key("lists-selector.onnx"));
    let mut models = Models::load(&ModelSettings { list_policy_percent: Some(100), ..Default::default() }).unwrap();
    let mut solver = models.lists.solver();
    for text in
        ["Take(k, Reverse(Sort(x)))", "Sum(Filter(lambda a: IsEven(a), x))", "Map(lambda a: Square(a), Sort(x))"]
    {
        assert_eq!(solve(&mut solver, text, 12).checked_weight, 0);
    }
}

#[test]
fn a_cancelled_solver_says_so() {
    let cancel = Cancel::default();
    cancel.raise();
    let task = Task::new(names()[..1].to_vec(), examples("Sort(x)", &[&[3, 1, 2]])).unwrap();
    let solved = Solver::default().solve(&task, &mut Budget::new(None, cancel));
    assert_eq!((solved.programs.len(), solved.stopped), (0, Some(Stop::Cancelled)));
}

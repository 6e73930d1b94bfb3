use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::budget::Budget;
use tasksmith::lists::exercise::{Sketch, Spec, generate};
use tasksmith::lists::library::{Abstraction, Library, LibraryFile, Prior, Proposal, to_stitch};
use tasksmith::lists::op::{CONSTANTS, Op, Type};
use tasksmith::lists::policy::{Decision, EPISODE_VALUES, Episode, SIGNATURE};
use tasksmith::lists::program::Expr;
use tasksmith::lists::solve::Solver;
use tasksmith::lists::task::Task;
use tasksmith::models::{ModelSettings, Models};

use crate::programs::{examples_of, names, program, random};

/// A folder that the first release's `tasksmith lists learn` wrote. The second release shipped it too.
const RELEASED_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/list-models");

fn released_library() -> Library {
    let settings =
        ModelSettings { model_dir: Some(RELEASED_FOLDER.into()), list_policy_percent: Some(10), ..Default::default() };
    Models::load(&settings).unwrap().lists.library().clone()
}

fn library_of(codes: &[&str]) -> Library {
    let abstractions = codes.iter().map(|&code| Abstraction { code: code.into(), tasks: 9 }).collect();
    Library::new(LibraryFile { version: 1, abstractions, ..Default::default() }).unwrap()
}

#[test]
fn a_released_folder_loads_and_only_such_a_one_steers_exercises() {
    // The second release also counted the uses of operations and constants.
    let second = r#"{"version": 1, "abstractions": [{"code": "Drop(1, a)", "tasks": 8}], "uses": {"Sum": 3, "7": 2}}"#;
    assert_eq!(Library::new(serde_json::from_str(second).unwrap()).unwrap().tasks_using(Op::Sum), 3);
    assert_eq!(released_library().learned().count(), 24);
    assert_eq!(Models::embedded().unwrap().lists.library().learned().count(), 0);
}

#[test]
fn an_abstraction_brings_a_task_within_reach() {
    for (hard, abstractions) in [
        (
            "Sort(Map(lambda a: Modulo(Add(Multiply(Square(a), 7), a), 9), Reverse(Every(2, Drop(1, y)))))",
            &["Map(lambda u: Modulo(Add(Multiply(Square(u), 7), u), 9), a)", "Every(2, Drop(1, a))"][..],
        ),
        (
            "Accumulate(lambda a, b: Subtract(b, a), Sort(Concat(Drop(1, x), Every(2, Unique(y)))))",
            &["Accumulate(?, Sort(Concat(Drop(1, a), Every(2, Unique(b)))))"],
        ),
    ] {
        let examples = examples_of(&program(hard), 3, 12, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let task = Task::new(names(), examples).unwrap();
        let is_solved = |library| {
            let mut solver = Solver { prior: Prior { libraries: vec![library] }, ..Solver::default() };
            !Budget::unlimited().capped(20_000_000, |budget| solver.solve(&task, budget)).programs.is_empty()
        };
        assert_eq!([Library::empty(), &library_of(abstractions)].map(is_solved), [false, true], "{hard}");
    }
}

#[test]
fn a_library_steers_the_exercises() {
    let running_totals = |library| {
        let solution = |seed| {
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            generate(&Spec::of(Sketch::open()), library, rng, &mut Budget::unlimited()).unwrap().solution
        };
        (0..30).map(solution).filter(|solution| solution.operations().any(|op| op.lenient() == Op::Accumulate)).count()
    };
    let library = library_of(&["Scanl1(lambda u1, u2: Add(u1, u2), a)"]);
    let [plain, steered] = [Library::empty(), &library].map(running_totals);
    assert!(plain <= 3 && steered >= 8, "{plain} {steered}");
}

#[test]
fn stitch_gets_de_bruijn_indices_and_inputs_of_one_task() {
    let text = to_stitch(&program("Scanl1(lambda a, b: Subtract(a, -1), x)"), 7);
    assert_eq!(text, "(Scanl1 (lam (lam (Subtract $1 -1))) input0_7)");
}

#[test]
fn proposals_are_uncurried_written_out_and_sifted() {
    let bodies = [
        (0, "(lam (lam (Add $1 $0)))"),
        (0, "(Scanl1 fn_0)"),
        (1, "(Count (lam (Less $0 #0)))"),
        (2, "(fn_2 #1 (fn_1 #0))"),
        (2, "(Sum (Map #0 #1))"),
        (0, "(Add 1 1)"),
        (1, "(Reverse (Sort #0))"),
        (0, "(Sort input0_1)"),
    ];
    let proposal = |(index, (arity, body)): (usize, (usize, &str))| Proposal {
        name: format!("fn_{index}"),
        arity,
        body: body.into(),
    };
    let proposals: Vec<_> = bodies.into_iter().enumerate().map(proposal).collect();
    let solutions = [
        vec!["Count(lambda a: Less(a, k), Scanl1(lambda a, b: Add(a, b), x))", "Sum(Map(lambda a: Add(1, 1), x))"],
        vec!["Count(lambda a: Less(a, Add(1, 1)), Scanl1(lambda a, b: Add(a, b), y))"],
        vec!["Sum(Map(lambda a: Square(a), Reverse(Sort(x))))", "Head(Reverse(Sort(x)))"],
    ];
    let solutions = solutions.map(|texts| texts.into_iter().map(program).collect());
    let library = Library::empty().extended(&proposals, &solutions, 10);
    let codes: Vec<_> = library.file().abstractions.iter().map(|abstraction| abstraction.code.as_str()).collect();
    let expected = [
        "Scanl1(lambda u1, u2: Add(u1, u2), a)",
        "Count(lambda u1: Less(u1, a), b)",
        "Count(lambda u1: Less(u1, a), Scanl1(lambda u1, u2: Add(u1, u2), b))",
        "Sum(Map(?, a))",
        "Add(1, 1)",
    ];
    assert_eq!((library.file().version, codes), (1, expected.to_vec()));
    assert_eq!(library.extended(&proposals, &solutions, 10).learned().count(), expected.len());
    assert_eq!([Op::Count, Op::Scanl1, Op::Reverse, Op::Take].map(|op| library.tasks_using(op)), [2, 2, 1, 0]);
}

#[test]
fn a_damaged_library_is_refused() {
    for code in ["Sum(", "a", "Add(?, 1)", "Add(Sum(a), a)"] {
        let file = LibraryFile {
            version: 1,
            abstractions: vec![Abstraction { code: code.into(), tasks: 2 }],
            ..Default::default()
        };
        assert!(Library::new(file).unwrap_err().starts_with("abstractions[0].code: "), "{code}");
    }
}

#[test]
fn taking_a_program_apart_and_expanding_it_gives_it_back() {
    let library = released_library();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut learned_uses = 0;
    for _ in 0..3000 {
        for node in random(Type::Int, 3, 0, 7, &mut rng).nodes() {
            let Some((operator, args)) = library.decompose(node) else { continue };
            let lenient =
                |program: &Expr| program.text(&names()).replace("If(", "Choose(").replace("Scanl1", "Accumulate");
            if node.vars() == 0 {
                assert_eq!(
                    lenient(&library.operators()[operator].apply(&args.iter().collect::<Vec<_>>())),
                    lenient(node)
                );
            }
            learned_uses += usize::from(operator >= Op::PAPER.len());
        }
    }
    assert!(learned_uses > 10, "{learned_uses}");
}

#[test]
fn episodes_point_at_values_that_their_selector_takes() {
    let mut models = Models::load(&ModelSettings { list_policy_percent: Some(10), ..Default::default() }).unwrap();
    let (mut policy, mut rng) = (models.lists.solver().policy.unwrap(), Xoshiro256PlusPlus::seed_from_u64(8));
    let episodes: Vec<_> =
        std::iter::repeat_with(|| Episode::play(&mut policy, &CONSTANTS, &mut rng)).flatten().take(30).collect();
    for episode in &episodes {
        assert_eq!(episode.signatures.len(), EPISODE_VALUES * SIGNATURE);
        for &Decision { values, classes, right, .. } in &episode.decisions {
            assert!(right < values && classes >> (episode.values[right] % 16) & 1 == 1);
        }
    }
    let selectors = episodes.iter().flat_map(|episode| &episode.decisions).map(|decision| decision.selector);
    assert!(selectors.max().unwrap() >= 3 * Op::PAPER.len(), "no episode used the library");
}

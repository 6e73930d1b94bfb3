use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::lists::library::{Abstraction, Library, LibraryFile, Proposal, to_stitch};
use tasksmith::lists::op::{CONSTANTS, Op, Type};
use tasksmith::lists::policy::{EPISODE_VALUES, Episode, SIGNATURE};
use tasksmith::models::Models;

use crate::programs::{program, random};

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
    let library = Library::default().extended(&proposals, &solutions, 10);
    let codes: Vec<_> = library.file().abstractions.iter().map(|abstraction| abstraction.code.as_str()).collect();
    let expected = [
        "Scanl1(lambda u1, u2: Add(u1, u2), a)",
        "Count(lambda u1: Less(u1, a), b)",
        "Count(lambda u1: Less(u1, a), Scanl1(lambda u1, u2: Add(u1, u2), b))",
        "Sum(Map(?, a))",
        "Add(1, 1)",
    ];
    assert_eq!((library.file().version, codes), (1, expected.to_vec()));
    assert_eq!(library.extended(&proposals, &solutions, 10).learned().len(), expected.len());
    assert_eq!(library.learned()[3].outermost, Op::Sum);
}

#[test]
fn a_damaged_library_is_refused() {
    for code in ["Sum(", "a", "Add(?, 1)", "Add(Sum(a), a)"] {
        let file = LibraryFile { version: 1, abstractions: vec![Abstraction { code: code.into(), tasks: 2 }] };
        assert!(Library::new(file).unwrap_err().starts_with("abstractions[0].code: "), "{code}");
    }
}

#[test]
fn taking_a_program_apart_and_expanding_it_gives_it_back() {
    let library = Models::embedded().unwrap().lists.library;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut learned_uses = 0;
    for _ in 0..3000 {
        for node in random(Type::Int, 3, 0, 7, &mut rng).nodes() {
            let Some((operator, args)) = library.decompose(node) else { continue };
            assert_eq!(library.operators()[operator].apply(&args.iter().collect::<Vec<_>>()), *node);
            learned_uses += usize::from(operator >= Op::ALL.len());
        }
    }
    assert!(learned_uses > 50, "{learned_uses}");
}

#[test]
fn episodes_point_at_values_that_their_selector_takes() {
    let mut models = Models::embedded().unwrap();
    let (mut policy, mut rng) = (models.lists.policy(), Xoshiro256PlusPlus::seed_from_u64(8));
    let episodes: Vec<_> =
        std::iter::repeat_with(|| Episode::play(&mut policy, &CONSTANTS, &mut rng)).flatten().take(30).collect();
    for episode in &episodes {
        assert_eq!(episode.signatures.len(), EPISODE_VALUES * SIGNATURE);
        for &[_, size, classes, target, ..] in &episode.decisions {
            assert!(target < size && classes >> (episode.values[target as usize] % 16) & 1 == 1);
        }
    }
    let selectors = episodes.iter().flat_map(|episode| &episode.decisions).map(|decision| decision[0] as usize);
    assert!(selectors.max().unwrap() >= 3 * Op::ALL.len(), "no episode used the library");
}

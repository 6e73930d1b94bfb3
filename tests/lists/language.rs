use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tasksmith::lists::interpret::{Value, run};
use tasksmith::lists::op::Type;
use tasksmith::lists::parse::parse_program;

use crate::programs::{examples_of, names, program, random};

#[test]
fn programs_mean_what_the_rules_say() {
    let inputs = [Value::List(vec![3, -7, 4]), Value::Int(i64::MAX), Value::List(vec![])];
    for (text, expected) in [
        ("IntDivide(Access(1, x), 2)", "-4"),
        ("IntDivide(3, -1)", "-3"),
        ("IsOdd(Minimum(x))", "True"),
        ("Take(-1, x)", "[3, -7]"),
        ("Drop(-1, x)", "[4]"),
        ("Drop(k, x)", "[]"),
        ("Access(-1, x)", "4"),
        ("Sum(y)", "0"),
        ("Scanl1(lambda a, b: Subtract(a, b), x)", "[3, 10, 6]"),
        ("ZipWith(lambda a, b: Subtract(a, b), x, Drop(1, x))", "[10, -11]"),
        ("Map(lambda a: Count(lambda b: Less(b, a), x), x)", "[1, 0, 2]"),
        ("Map(lambda a: Head(y), y)", "[]"),
        ("Equal(IsEven(1), IsOdd(2))", "True"),
        ("[Modulo(-7, 3), Modulo(7, -3), Abs(-100)]", "[2, -2, 100]"),
        ("Choose(Contains(9, x), Take(Head(y), x), Every(-2, x))", "[4, 3]"),
        ("And(Greater(Length(y), 0), IsOdd(Head(y)))", "False"),
        ("Or(Not(All(lambda a: IsOdd(a), x)), IsOdd(Head(y)))", "True"),
        ("If(IsOdd(1), x, y)", "[3, -7, 4]"),
        ("FlatMap(lambda a: Range(2, a), Unique(Concat(x, x)))", "[2, 2, 3]"),
        ("Accumulate(lambda a, b: a, y)", "[]"),
        ("Product([k, k, 0])", "0"),
        ("Index(5, x)", "it looks for 5 in a list that does not hold it"),
        ("Range(0, k)", "it makes a list of over 10000 items"),
        ("Access(3, x)", "it asks for position 3 of a list of length 3"),
        ("If(IsOdd(1), 1, IntDivide(1, 0))", "it divides by zero"),
        ("Scanl1(lambda a, b: a, y)", "Scanl1 got an empty list"),
        ("Add(k, 1)", "the result of Add is too large for 64 bits"),
        ("Add(IsOdd(1), 1)", "Add needs an integer, but gets a boolean"),
        ("Equal(IsOdd(1), 1)", "Equal needs a boolean, but gets an integer"),
        ("Equal(x, x)", "Equal needs an integer, but gets a list"),
        ("Map(lambda a: IsOdd(a), x)", "Map needs an integer, but gets a boolean"),
    ] {
        let result = run(&program(text), &inputs).map_or_else(|error| error.to_string(), |value| value.to_string());
        assert_eq!(result, expected, "{text}");
    }
}

#[test]
fn an_operation_pays_for_each_free_variable_below_it() {
    for (text, weight) in [
        ("Map(lambda u1: Multiply(u1, Square(u1)), x)", 8),
        ("ZipWith(lambda u1, u2: Add(u1, u2), x, y)", 8),
        ("Map(lambda a: Count(lambda b: IsOdd(b), x), x)", 7),
        ("Map(lambda a: Count(lambda b: Less(b, a), x), x)", 10),
    ] {
        assert_eq!(program(text).weight(), weight, "{text}");
    }
}

#[test]
fn text_is_read_as_people_type_it() {
    let clean = program("Sum(ZipWith(lambda u1, u2: Subtract(u2, -1), x, y))");
    for text in [
        "\u{feff}\r\n sum( zipwith(LAMBDA a,b :\r\n\tsubtract(b,- 1),x,y) )\r\n\r\n",
        "(Sum(ZipWith((lambda x, k: (Subtract(k, -1))), x, y)))",
        "Sum(ZipWith(lambda u1, u2: (lambda v1: Subtract(v1, -1))(u2), x, y))",
    ] {
        assert_eq!(program(text), clean, "{text}");
    }
}

#[test]
fn bad_text_is_refused_at_its_place() {
    for (text, start) in [
        ("", "line 1, column 1: expected an operation, an input or a constant, but found the end"),
        ("Sum(\n z)", "line 2, column 2: `z` is an unknown name; the inputs are x, k, y"),
        ("Total(x)", "line 1, column 1: `Total` is an unknown operation; use Add, "),
        ("Add(1)", "line 1, column 6: expected a comma (Add takes 2 arguments), but found ')'"),
        ("Add(k, 99999999999999999999)", "line 1, column 8: expected a whole number within 64 bits"),
        ("Scanl1(lambda a: a, x)", "line 1, column 8: Scanl1 takes a lambda first; write `lambda u1, u2: …`"),
        ("Sum(x) x", "line 1, column 8: expected the end of the program"),
        (&"Sort(".repeat(100_000), "line 1, column 156: a program may have 200 parts, nested 30 deep"),
    ] {
        let error = parse_program(text, &names()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn printed_programs_read_back_and_tidying_changes_no_result() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // These names collide with those of lambda variables and operations.
    let names = ["u1", "sum", "v2"].map(String::from);
    for round in 0..2000 {
        let program = random(Type::ALL[round % 3], 3, 0, rng.random_range(0..9), &mut rng);
        assert_eq!(parse_program(&program.text(&names), &names).unwrap(), program);
        assert_eq!(program.tidied().weight(), program.weight());
        assert!(examples_of(&program, 3, 2, &mut rng).iter().all(|example| example.passes(&program.tidied())));
    }
}

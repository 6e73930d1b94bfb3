//! The text of list programs and sketches, in both notations. What parses must print as itself, translate and run.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::lists::exercise::statement;
use tasksmith::lists::interpret::{Interpreter, Value};
use tasksmith::lists::parse::{parse_program, parse_sketch};
use tasksmith::lists::python::{read_sketch, to_loop, to_python};
use tasksmith::lists::types::input_types;

fuzz_target!(|text: &str| {
    let (program, names) = match (parse_sketch(text), read_sketch(text)) {
        (Ok((program, names)), _) => {
            assert_eq!(parse_program(&program.text(&names), &names).as_ref(), Ok(&program));
            (program, names)
        }
        (_, Ok(function)) => (function.body, function.names),
        _ => return,
    };
    assert!(!to_python(&program, &names).is_empty());
    if let Ok(types) = input_types(&program, names.len()) {
        statement(&program, &names, &types);
        assert!(program.has_hole() || to_loop(&program, &names).contains("return"));
    }
    let inputs = [Value::List(vec![3, -1, 0, i64::MAX]), Value::Int(-i64::MAX), Value::List(Vec::new())];
    Interpreter::with_limit(100_000).run(&program, &inputs[..names.len()]).ok();
});

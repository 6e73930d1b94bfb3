//! The text of list programs and sketches. What parses must print as itself, translate and run.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::lists::interpret::{Value, run};
use tasksmith::lists::parse::{parse_program, parse_sketch};
use tasksmith::lists::python::to_python;

fuzz_target!(|text: &str| {
    let Ok((program, names)) = parse_sketch(text) else { return };
    assert_eq!(parse_program(&program.text(&names), &names).as_ref(), Ok(&program));
    if !program.has_hole() {
        assert!(!to_python(&program, &names).is_empty());
    }
    let inputs = [Value::List(vec![3, -1, 0, i64::MAX]), Value::Int(i64::MIN), Value::List(Vec::new())];
    run(&program, &inputs[..names.len()]).ok();
});

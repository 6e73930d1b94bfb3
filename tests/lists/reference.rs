//! The LambdaBeam benchmark, the deep tasks and Rule's functions.

use serde_json::Value;
use tasksmith::api::lists::wire::{ListExample, read_task};
use tasksmith::budget::Budget;
use tasksmith::lists::parse::parse_program;
use tasksmith::lists::task::Task;
use tasksmith::models::Models;

use crate::common::reference_lines;

fn task(line: &Value, field: &str) -> Task {
    read_task(&serde_json::from_value::<Vec<ListExample>>(line[field].clone()).unwrap(), field).unwrap()
}

#[test]
#[ignore = "reads the reference data"]
fn published_solutions_give_their_outputs_and_weights() {
    for file in ["handwritten", "synthetic", "deep"] {
        for line in reference_lines(&format!("lists/{file}.jsonl")) {
            let (task, text) = (task(&line, "examples"), line["solution"].as_str().unwrap());
            let program = parse_program(text, task.names()).unwrap();
            assert!(task.examples().iter().all(|example| example.passes(&program)), "{text}");
            assert_eq!(line["weight"], program.weight(), "{text}");
        }
    }
}

/// The work is about a second's, counted in units so that the result does not depend on the machine.
#[test]
#[ignore = "reads the reference data"]
fn solutions_pass_the_held_out_cases() {
    let mut models = Models::embedded().unwrap();
    let mut solver = models.lists.solver();
    for (file, least) in [("handwritten", 97), ("synthetic", 95), ("rule", 112)] {
        let mut passed = 0;
        for line in reference_lines(&format!("lists/{file}.jsonl")) {
            let solved =
                Budget::unlimited().capped(90_000_000, |budget| solver.solve(&task(&line, "examples"), budget));
            assert!(line["weight"].as_u64().is_none_or(|weight| u64::from(solved.checked_weight) < weight), "{line}");
            let held_out = task(&line, "held_out");
            let best = solved.programs.first();
            passed +=
                u32::from(best.is_some_and(|best| held_out.examples().iter().all(|example| example.passes(best))));
        }
        assert!(passed >= least, "{file}: {passed}");
    }
}

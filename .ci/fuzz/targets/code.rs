//! The text of block programs and sketches, in every world. What parses must survive both round trips.
#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use tasksmith::api::wire::{Code, Solution};
use tasksmith::blocks::{Domain, Program};

fuzz_target!(|text: &str| {
    for domain in Domain::EVERY {
        let Ok(program) = Program::parse(text, domain) else { continue };
        let Solution { code, ast, .. } = Solution::from(&program);
        for form in [Code::Text(code), Code::Ast(ast)] {
            assert_eq!(form.read(domain, "code").as_ref(), Ok(&program));
        }
        let start = if domain == Domain::Maze { ["> . .", ". # *"] } else { ["> . 2", ". # 1"] };
        let end = (domain == Domain::Karel).then_some(["1 . 2", ". # v"]);
        let figure = json!({"start": {"x": 0, "y": 0, "heading": 90}, "lines": [[0, 0, 50, 0], [50, 0, 50, 50]]});
        let task = match domain {
            Domain::Turtle => json!({"domain": "turtle", "figure": figure}),
            _ => json!({"domain": domain.name(), "grids": [{"start": start, "end": end}]}),
        };
        let request = json!({"task": task, "code": text}).to_string();
        tasksmith::api::endpoint("/run").accept(request.as_bytes(), Default::default()).ok();
    }
});

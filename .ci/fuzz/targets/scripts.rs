//! Students' Python and JavaScript. The first line is `python`, `javascript` or `turtle`. What is read must be written
//! back as text that can be read again. A function may be renamed on the way.
#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::{from_value, json};
use tasksmith::api::wire::{Code, TaskJson};
use tasksmith::blocks::Block;

fuzz_target!(|input: &str| {
    let blocks = ["move", "turnLeft", "turnRight", "turnAround", "moveWest", "pickMarker", "putMarker"];
    let karel = json!({"domain": "karel", "grids": [{"start": ["> 2"], "end": ["1 >1"]}], "allowed_blocks": blocks});
    let figure = json!({"start": {"x": 0, "y": 0, "heading": 90}, "lines": [[0, 0, 50, 0]]});
    let (syntax, task, text) = match input.split_once('\n') {
        Some((syntax @ ("python" | "javascript"), text)) => (syntax, karel, text),
        Some(("turtle", text)) => ("python", json!({"domain": "turtle", "figure": figure}), text),
        _ => return,
    };
    let task = from_value::<TaskJson>(task).unwrap().read().unwrap();
    let read = |text: &str| from_value::<Code>(json!({syntax: text})).unwrap().read_for(&task, "code");
    let Ok(written) = read(text) else { return };
    let again = written.rewrite(&written.program);
    let blocks = read(&again).map(|written| written.program.blocks());
    // An action that the toolbox lacks is written as a function, and comes back as one.
    if written.program.actions().all(|action| task.toolbox.has(Block::Action(action))) {
        assert_eq!(blocks, Ok(written.program.blocks()), "{again}");
    }
});

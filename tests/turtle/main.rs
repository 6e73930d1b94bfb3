//! The turtle's world, through the endpoints.

#[path = "../common/mod.rs"]
mod common;
mod formats;
mod making;
mod proving;
mod reference;
mod running;
mod tutoring;

use common::api::{call, merged};
use serde_json::{Value, json};
use tasksmith::api::wire::FigureJson;
use tasksmith::blocks::turtle::{Figure, Point, Turtle};
use tasksmith::blocks::{Bytecode, Domain, Program};

const START: Turtle = Turtle { at: Point { x: 200.0, y: 200.0 }, heading: 90.0 };
const SQUARE: &str = "Repeat(4) { forward(100) right(90) }";

fn program(code: &str) -> Program {
    Program::parse(code, Domain::Turtle).unwrap()
}

fn figure_from(start: Turtle, code: &str) -> Figure {
    Figure::drawn(start, Bytecode::compile(&program(code)).unwrap().draw(start).strokes()).unwrap()
}

/// The task of drawing what the code draws, with more fields.
fn task(code: &str, more: Value) -> Value {
    merged(json!({"domain": "turtle", "figure": FigureJson::from(&figure_from(START, code))}), more)
}

fn run(task: &Value, code: impl Into<Value>) -> Value {
    call("/run", &json!({"task": task, "code": code.into()})).unwrap()
}

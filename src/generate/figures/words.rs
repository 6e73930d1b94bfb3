//! The words of a figure that no recipe gives.

use itertools::Itertools;

use crate::blocks::{Menus, Name, Program};
use crate::messages::{Language, Message};

/// Gives the solution's lengths, which the picture cannot.
pub fn plain_statement(solution: &Program) -> Message {
    let Menus { lengths, counters, .. } = Menus::of(solution);
    let lengths = lengths.unwrap_or_default();
    let statement = Message::new("figure-any").with("count", lengths.len()).with("lengths", lengths.iter().join(", "));
    counters.into_iter().flatten().fold(statement, |statement, counter| {
        let numbers = ["from", "to", "step"].into_iter().zip(counter.numbers());
        let frame = Message::new("figure-any-counter");
        statement.framed(numbers.fold(frame, |frame, (name, number)| frame.with(name, number.to_string())))
    })
}

/// What a student sees a shape's function called.
pub fn function_name(shape: Name, language: Language) -> Name {
    Name::new(&language.say(&Message::new("figure-function").with("shape", shape.as_str()))).unwrap_or(shape)
}

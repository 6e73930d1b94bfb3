//! What a solution teaches: its concept, and its idea.

use itertools::Itertools;

use super::program::statements_in;
use super::{Action, Block, Condition, Construct, Given, Head, Name, Program, Sensor, Statement};

/// In the order in which they are taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Concept {
    Sequence,
    Loop,
    NestedLoop,
    While,
    If,
    IfElse,
    Function,
    Counter,
}

impl Concept {
    pub const ALL: [Self; 8] = [
        Self::Sequence,
        Self::Loop,
        Self::NestedLoop,
        Self::While,
        Self::If,
        Self::IfElse,
        Self::Function,
        Self::Counter,
    ];

    /// The latest that the program uses.
    pub fn of(program: &Program) -> Self {
        let is_repeat = |inner: &Statement| inner.block() == Some(Block::Repeat);
        let of_construct = |Construct { head, body, .. }: &Construct| match head {
            Head::Repeat(_) if statements_in(body).any(is_repeat) => Self::NestedLoop,
            Head::Repeat(_) => Self::Loop,
            Head::While(_) | Head::RepeatUntil => Self::While,
            Head::If(_) => Self::If,
            Head::IfElse(_) => Self::IfElse,
            Head::Define(_) => Self::Function,
            Head::For(..) | Head::RepeatBy(_) => Self::Counter,
        };
        let calls = program.given_calls().map(|_| Self::Function);
        program.each_construct().map(of_construct).chain(calls).max().unwrap_or(Self::Sequence)
    }
}

/// Equal for solutions that differ only in numbers, in names, in the plain actions outside their constructs, in how
/// often an action is written in a row, in the things that they clear, or as mirror images.
///
/// Users store it, so the words that are hashed must never change.
pub fn idea(solution: &Program) -> u64 {
    let spelt = |program: &Program| {
        let own = program.definitions().map(|(name, _)| name);
        let functions = own.chain(program.given_calls().map(Given::name)).unique().collect_vec();
        let is_plain = |statement: &Statement| matches!(statement, Statement::Action(_) | Statement::Draw(..));
        let is_kept = |statement: &&Statement| program.constructs() == 0 || !is_plain(statement);
        spelling(program.0.iter().filter(is_kept), &functions)
    };
    xxhash_rust::xxh3::xxh3_64(spelt(solution).min(spelt(&solution.mirrored())).as_bytes())
}

fn spelling<'a>(body: impl IntoIterator<Item = &'a Statement>, functions: &[Name]) -> String {
    let word = |statement: &Statement| match statement {
        Statement::Action(Action::Work(work)) if work.change < 0 || !work.is_bounded => "clear".to_owned(),
        Statement::Action(action) => Block::Action(*action).to_string(),
        Statement::Draw(pen, _) => pen.name().to_owned(),
        Statement::Call(_) | Statement::Given(_) => {
            format!("call{}", functions.iter().take_while(|&&other| Some(other) != statement.callee()).count())
        }
        Statement::Construct(Construct { head, body, otherwise }) => {
            let (body, otherwise) = (spelling(body, functions), spelling(otherwise, functions));
            format!("{}({}){{{body}}}{{{otherwise}}}", head.block(), head.condition().map_or(String::new(), test))
        }
        Statement::AnyActions => "A".to_owned(),
    };
    // Two like constructs in a row are two things to see, unlike two moves.
    body.into_iter().map(word).dedup_by(|a, b| a == b && !a.ends_with('}')).join(" ")
}

fn test(Condition { sensor, negated }: Condition) -> String {
    let name = if matches!(sensor, Sensor::Look(_)) { "thing" } else { sensor.name() };
    format!("{}{name}", if negated { "no-" } else { "" })
}

//! Quizzes on the loop that solves a task: find its bug, or say what it returns.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::exercise::Candidates;
use super::grade::{Attempt, Runner, Ungraded};
use super::hint::Usual;
use super::interpret::Value;
use super::program::Expr;
use super::python::to_loop;
use super::slips::{Slip, slips};
use super::task::{Example, Task, output};
use crate::budget::{Budget, Stop};

const CHOICES: usize = 4;
const PATIENCE: usize = 4;
/// An input that can be followed by hand has this many numbers.
const FOLLOWED_NUMBERS: std::ops::RangeInclusive<usize> = 3..=9;

/// Bugs as a change to the text of one line.
const BUGS: [(Slip, &str, &str); 24] = [
    (Slip::WrongBound, " < ", " <= "),
    (Slip::WrongBound, " <= ", " < "),
    (Slip::WrongBound, " > ", " >= "),
    (Slip::WrongBound, " >= ", " > "),
    (Slip::WrongCondition, " < ", " > "),
    (Slip::WrongCondition, " > ", " < "),
    (Slip::WrongCondition, "% 2 == 0", "% 2 == 1"),
    (Slip::WrongCondition, "% 2 == 1", "% 2 == 0"),
    (Slip::WrongCondition, " != ", " == "),
    (Slip::WrongCondition, " not in ", " in "),
    (Slip::StartsFromZero, "est = None", "est = 0"),
    (Slip::StartsFromZero, "product = 1", "product = 0"),
    (Slip::OffByOne, "total = 0", "total = 1"),
    (Slip::OffByOne, "count = 0", "count = 1"),
    (Slip::KeepsOnlyLast, " += ", " = "),
    (Slip::KeepsOnlyLast, " *= ", " = "),
    (Slip::SkipsFirst, "in range(len", "in range(1, len"),
    (Slip::SkipsFirst, "in range(1, ", "in range(2, "),
    (Slip::WrongOperation, " ** 2", " * 2"),
    (Slip::WrongOperation, " // ", " % "),
    (Slip::WrongOperation, " + ", " - "),
    (Slip::WrongOperation, " - ", " + "),
    (Slip::MissingStep, "sorted(", "list("),
    (Slip::MissingStep, ", reverse=True", ""),
];

pub struct Bug {
    pub slip: Slip,
    /// The solution's loop with one line changed. It fails one of the task's examples.
    pub python: String,
}

/// A bug of the `wanted` kind if there is one, and otherwise of any kind.
pub fn debug(
    solution: &Expr,
    wanted: Option<Slip>,
    rng: &mut impl Rng,
    runner: &mut Runner,
) -> Result<Option<Bug>, Ungraded> {
    let right = to_loop(solution, runner.task.names());
    let lines = right.lines().collect_vec();
    let mut bugs = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let with_line = |changed: &str| [&lines[..at], &[changed], &lines[at + 1..], &[""]].concat().join("\n");
        bugs.extend(bugs_in(line).into_iter().map(|(slip, changed)| Bug { slip, python: with_line(&changed) }));
    }
    bugs.shuffle(rng);
    bugs.sort_by_key(|bug| Some(bug.slip) != wanted);
    for bug in bugs {
        match runner.grade(&Attempt::Python(bug.python.clone(), None)) {
            Ok(grade) if grade.first_failure.is_some() => return Ok(Some(bug)),
            Ok(_) | Err(Ungraded::Refused(_)) => {}
            Err(ungraded) => return Err(ungraded),
        }
    }
    Ok(None)
}

fn bugs_in(line: &str) -> Vec<(Slip, String)> {
    let mut bugs = BUGS
        .iter()
        .filter(|bug| line.contains(bug.1))
        .map(|&(slip, meant, written)| (slip, line.replacen(meant, written, 1)))
        .collect_vec();
    let walked = line.trim_start().starts_with("for ").then(|| line.trim_end_matches(':'));
    match walked {
        Some(header) if header.contains(" in range(") => {
            bugs.push((Slip::SkipsLast, format!("{} - 1):", &header[..header.len() - 1])))
        }
        Some(header) if !header.ends_with(')') => {
            bugs.extend([(Slip::SkipsLast, format!("{header}[:-1]:")), (Slip::SkipsFirst, format!("{header}[1:]:"))]);
        }
        _ if line.starts_with("    return ") => bugs.push((Slip::EarlyReturn, format!("    {line}"))),
        _ => bugs.extend(
            line.split_once("est = ")
                .filter(|(_, first)| first.ends_with("[0]"))
                .map(|(name, _)| (Slip::StartsFromZero, format!("{name}est = 0"))),
        ),
    }
    bugs
}

pub struct Prediction {
    pub inputs: Vec<Value>,
    /// Each wrong one is what the loop would return if it had that slip.
    pub choices: Vec<(Value, Option<Slip>)>,
}

/// An input that is not among the task's examples, on which the most slips give answers of their own.
pub fn predict(
    task: &Task,
    solution: &Expr,
    rng: &mut impl Rng,
    budget: &mut Budget,
) -> Result<Option<Prediction>, Stop> {
    let (types, usual) = (task.input_types(), Usual(task.examples()));
    let (slips, candidates) =
        (slips(solution, &types), Candidates::draw(solution, &types, usual.numbers(), PATIENCE, rng, budget)?);
    let is_fair = |example: &&Example| {
        let numbers = example.inputs.iter().map(|input| input.items().len()).sum();
        (FOLLOWED_NUMBERS.contains(&numbers) || numbers == types.len())
            && usual.admits(&example.inputs)
            && task.examples().iter().all(|shown| shown.inputs != example.inputs)
    };
    let mut best: Option<Prediction> = None;
    for Example { inputs, output: answer } in candidates.all().iter().filter(is_fair) {
        let mut choices = vec![(answer.clone(), None)];
        for (slip, program) in &slips {
            let wrong =
                output(program, inputs, budget)?.filter(|value| choices.iter().all(|(known, _)| known != value));
            choices.extend(wrong.map(|value| (value, Some(*slip))));
            if choices.len() == CHOICES {
                break;
            }
        }
        if choices.len() > best.as_ref().map_or(1, |best| best.choices.len()) {
            best = Some(Prediction { inputs: inputs.clone(), choices });
        }
    }
    best.iter_mut().for_each(|best| best.choices.shuffle(rng));
    Ok(best)
}

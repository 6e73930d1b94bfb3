//! Finds a small input on which an attempt goes wrong, and the slip that explains it.

use itertools::Itertools;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::exercise::Candidates;
use super::grade::{Attempt, CrashKind, Run, Runner, Ungraded, named_inputs};
use super::interpret::Value;
use super::program::Expr;
use super::slips::{Slip, slips};
use super::task::{Example, Task, output};
use crate::budget::{Budget, Stop};
use crate::messages::Message;

/// How many inputs are drawn for each one that is kept, at most.
const PATIENCE: usize = 4;
/// Each round of making an input smaller runs the attempt once more.
const MOST_ROUNDS: usize = 24;
/// A longer input is left as it is, since it has very many smaller ones.
const LARGEST_SHRUNK: usize = 60;

/// What the attempt is held to, besides the examples.
#[derive(Clone, Copy)]
pub enum Reference<'a> {
    None,
    /// A program that fits the examples. It can name a slip, but on other inputs it may not be what the task means.
    Guess(&'a Expr),
    Solution(&'a Expr),
}

pub struct Diagnosis {
    pub slip: Slip,
    /// The attempt fails this, as `run` shows.
    pub example: Example,
    pub run: Run,
}

/// `examples` are all that are known to be right. `None` if no input was found on which the attempt goes wrong.
pub fn diagnose(
    attempt: &Attempt,
    examples: &[Example],
    reference: Reference,
    runner: &mut Runner,
) -> Result<Option<Diagnosis>, Ungraded> {
    let (types, usual) = (runner.task.input_types(), Usual(examples));
    let (program, solution) = match reference {
        Reference::None => (None, None),
        Reference::Guess(program) => (Some(program), None),
        Reference::Solution(program) => (Some(program), Some(program)),
    };
    let mut drawn = Vec::new();
    if let Some(program) = program {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let candidates = Candidates::draw(program, &types, usual.numbers(), PATIENCE, rng, runner.budget);
        drawn = candidates?.all().to_vec();
    }
    let shown = drawn.iter().filter(|probe| solution.is_some() && usual.admits(&probe.inputs));
    let shown = examples.iter().chain(shown.sorted_by_key(|probe| size(probe))).cloned().collect_vec();
    let runs = runner.run(attempt, &shown)?;
    let reached = shown.iter().zip(&runs).take_while_inclusive(|(_, run)| !run.is_endless());
    let failures = reached.filter(|(example, run)| !run.gives(example));
    let Some((example, run)) = failures.min_by_key(|(example, _)| size(example)) else { return Ok(None) };
    let mut found = Diagnosis { slip: Slip::Unknown, example: example.clone(), run: run.clone() };
    if run.is_endless() {
        return Ok(Some(Diagnosis { slip: Slip::Endless, ..found }));
    }
    let [first, second] = &runner.run(attempt, &[example.clone(), example.clone()])?[..] else { unreachable!() };
    if first.gives(example) || first.value() != second.value() {
        return Ok(Some(Diagnosis { slip: Slip::KeptState, ..found }));
    }
    if let Some(solution) = solution {
        shrink(&mut found, attempt, solution, &usual, runner)?;
    }
    // The drawn inputs may be outside what the task allows, so a refusal there only loses evidence.
    let further = runner.run(attempt, &drawn).unwrap_or_default();
    let evidence = shown.iter().zip(&runs).chain(drawn.iter().zip(&further)).collect_vec();
    let slips = program.map(|program| slips(program, &types)).unwrap_or_default();
    found.slip = matching_slip(slips, &evidence, runner.budget)?.unwrap_or_else(|| slip_in_ending(&found));
    Ok(Some(found))
}

/// The slip that gives the attempt's results wherever both have one, and so explains the most of its failures.
fn matching_slip(
    slips: Vec<(Slip, Expr)>,
    evidence: &[(&Example, &Run)],
    budget: &mut Budget,
) -> Result<Option<Slip>, Stop> {
    let results = evidence.iter().filter_map(|(example, run)| Some((example, run.value()?))).collect_vec();
    let wrong = results.iter().filter(|(example, value)| example.output != **value).count();
    let (mut best, mut most_explained) = (None, wrong / 2);
    'slips: for (slip, program) in slips {
        let mut explained = 0;
        for (example, value) in &results {
            match output(&program, &example.inputs, budget)? {
                Some(slipped) if slipped != **value => continue 'slips,
                Some(slipped) => explained += usize::from(slipped != example.output),
                None => {}
            }
        }
        if explained > most_explained {
            (best, most_explained) = (Some(slip), explained);
        }
    }
    Ok(best)
}

fn slip_in_ending(Diagnosis { example, run, .. }: &Diagnosis) -> Slip {
    match &run.result {
        Ok(returned) if returned.shown == "None" => Slip::NoReturn,
        Ok(_) if run.value().map(Value::kind) != Some(example.output.kind()) => Slip::WrongType,
        Ok(_) => Slip::Unknown,
        Err(crash) => match crash.kind {
            CrashKind::Hole => Slip::NoReturn,
            CrashKind::OutOfRange => Slip::PastTheEnd,
            CrashKind::Endless => Slip::Endless,
            CrashKind::Other => Slip::Crash,
        },
    }
}

/// Drops items and moves numbers towards zero, for as long as the attempt still fails.
fn shrink(
    found: &mut Diagnosis,
    attempt: &Attempt,
    solution: &Expr,
    usual: &Usual,
    runner: &mut Runner,
) -> Result<(), Ungraded> {
    for _ in 0..if found.example.size() <= LARGEST_SHRUNK { MOST_ROUNDS } else { 0 } {
        let mut probes = Vec::new();
        for inputs in smaller(&found.example.inputs).into_iter().filter(|inputs| usual.admits(inputs)) {
            probes.extend(output(solution, &inputs, runner.budget)?.map(|output| Example { inputs, output }));
        }
        probes.sort_by_key(size);
        let runs = runner.run(attempt, &probes)?;
        let Some((example, run)) = probes.into_iter().zip(runs).find(|(example, run)| !run.gives(example)) else {
            break;
        };
        (found.example, found.run) = (example, run);
        if found.run.is_endless() {
            break;
        }
    }
    Ok(())
}

fn size(example: &Example) -> (usize, u64) {
    let numbers = || example.inputs.iter().flat_map(Value::items);
    (numbers().count(), numbers().map(|number| number.unsigned_abs()).fold(0, u64::saturating_add))
}

/// The inputs that are one step smaller.
fn smaller(inputs: &[Value]) -> Vec<Vec<Value>> {
    let changed = |is_changed: &dyn Fn(usize) -> bool, change: &dyn Fn(&mut Vec<i64>)| {
        let changed = |(position, input): (usize, &Value)| {
            let mut items = input.items().to_vec();
            if is_changed(position) {
                change(&mut items);
            }
            if matches!(input, Value::List(_)) { Value::List(items) } else { Value::Int(items[0]) }
        };
        inputs.iter().enumerate().map(changed).collect_vec()
    };
    let mut found = Vec::new();
    for (position, input) in inputs.iter().enumerate() {
        for (at, &number) in input.items().iter().enumerate() {
            if let Value::List(_) = input {
                let remove = |items: &mut Vec<i64>| drop(items.drain(at..=at));
                let has_item = |other: usize| matches!(&inputs[other], Value::List(items) if at < items.len());
                found.extend([changed(&|other| other == position, &remove), changed(&has_item, &remove)]);
            }
            let nearer = [number.signum(), number / 2, number - number.signum(), number - 2 * number.signum()];
            let nearer = nearer.into_iter().filter(|nearer| nearer.unsigned_abs() < number.unsigned_abs());
            found.extend(nearer.map(|nearer| changed(&|other| other == position, &|items| items[at] = nearer)));
        }
    }
    found.into_iter().unique().collect()
}

/// What all the examples keep to. A statement may promise any of it, so an input that is shown keeps to it too.
pub(super) struct Usual<'a>(pub &'a [Example]);

impl Usual<'_> {
    pub fn numbers(&self) -> std::ops::RangeInclusive<i64> {
        let numbers = self.0.iter().flat_map(|example| &example.inputs).flat_map(Value::items).copied();
        let (least, most) = numbers.minmax().into_option().unwrap_or_default();
        let bounded = |number: i64| number.clamp(i32::MIN.into(), i32::MAX.into());
        bounded(least)..=bounded(most)
    }

    pub fn admits(&self, inputs: &[Value]) -> bool {
        let keeps =
            |holds: &dyn Fn(&[Value]) -> bool| holds(inputs) || !self.0.iter().all(|example| holds(&example.inputs));
        let size = |input: &Value| if let Value::Int(number) = input { *number } else { input.items().len() as i64 };
        (0..inputs.len()).all(|own| {
            let least_size = self.0.iter().map(|example| size(&example.inputs[own])).min();
            Some(size(&inputs[own])) >= least_size
                && [0, 1].iter().all(|least| keeps(&|inputs| inputs[own].items().iter().all(|item| item >= least)))
                && keeps(&|inputs| inputs[own].items().is_sorted())
                && (0..inputs.len()).all(|other| keeps(&|inputs| size(&inputs[own]) <= size(&inputs[other])))
                && (0..inputs.len()).all(|other| keeps(&|inputs| size(&inputs[own]) < size(&inputs[other])))
        })
    }
}

impl Diagnosis {
    /// A question to think about, an input to try, and what to change.
    pub fn hints(&self, task: &Task) -> [Message; 3] {
        let tried = |id| {
            let message = Message::new(id).with("inputs", named_inputs(task, &self.example.inputs));
            message.with("expected", self.example.output.abridged())
        };
        let input = match &self.run.result {
            Ok(returned) if self.slip == Slip::KeptState => {
                tried("lists-try-again").with("output", returned.shown.as_str())
            }
            Ok(returned) => tried("lists-try-wrong").with("output", returned.shown.as_str()),
            Err(crash) => match crash.line {
                Some(line) => tried("lists-try-crash-at").with("cause", crash.cause.clone()).with("line", line),
                None => tried("lists-try-crash").with("cause", crash.cause.clone()),
            },
        };
        [self.slip.message("ask"), input, self.slip.message("mend")]
    }
}

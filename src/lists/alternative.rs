//! Looks for a sign that the examples leave the function open: another light program that fits them, and an input
//! on which it differs from the best one.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::enumerate::{Enumerator, Halt};
use super::interpret::{Interpreter, Value};
use super::program::Expr;
use super::slips::near_misses;
use super::solve::Solved;
use super::task::{Example, Task, first_failure};
use crate::budget::Budget;

/// How much more than the best program an alternative may weigh.
const HEAVIER_BY: u32 = 2;
const PROBES: usize = 80;
const LONGEST_PROBE: usize = 12;
/// About 15 ms.
const WORK: u64 = 1_500_000;

#[derive(Clone, Debug)]
pub struct Alternative {
    pub program: Expr,
    /// Both programs have a value here, and the values differ.
    pub inputs: Vec<Value>,
}

pub fn alternative(task: &Task, solved: &Solved) -> Option<Alternative> {
    let best = solved.programs.first()?;
    // The solver may have used up the deadline, and this is brief.
    Budget::unlimited().capped(WORK, |budget| {
        let (mut rng, mut interpreter) = (Xoshiro256PlusPlus::seed_from_u64(0), Interpreter::with_limit(WORK));
        let probe = |inputs: Vec<Value>| Some(Example { output: interpreter.run(best, &inputs).ok()?, inputs });
        let mut probes: Vec<Example> = (0..PROBES).map(|_| varied(task, &mut rng)).filter_map(probe).collect();
        probes.sort_by_key(Example::size);

        let (heaviest, mut found) = (best.weight() + HEAVIER_BY, None);
        let mut consider = |program: Expr, budget: &mut Budget| {
            if program.weight() > heaviest || first_failure(&program, task.examples(), budget)?.is_some() {
                return Ok(());
            }
            for probe in &probes {
                let differs = interpreter.run(&program, &probe.inputs).is_ok_and(|output| output != probe.output);
                budget.spend(interpreter.work())?;
                if differs {
                    found = Some(Alternative { program: program.tidied(), inputs: probe.inputs.clone() });
                    return Err(Halt::ByCaller);
                }
            }
            Ok(())
        };
        let known = solved.programs[1..].iter().cloned().chain(near_misses(best, &task.input_types()));
        let _ = known.into_iter().try_for_each(|program| consider(program, budget)).and_then(|()| {
            let mut enumerator = Enumerator::complete(task.examples(), &solved.constants).with_spelling_limit(4);
            let unsearched = if solved.is_lightest() { best.weight() + 1 } else { heaviest + 1 };
            (unsearched..=heaviest).try_for_each(|weight| enumerator.each_fit(weight, budget, &mut consider))
        });
        found
    })
}

/// Inputs like those of the examples: as long, and within the same numbers.
fn varied(task: &Task, rng: &mut impl Rng) -> Vec<Value> {
    let model = task.examples().choose(rng).expect("a task has an example");
    let vary = |(position, input): (usize, &Value)| {
        let seen = || {
            task.examples()
                .iter()
                .flat_map(|example| example.inputs[position].items().iter().take(LONGEST_PROBE))
                .copied()
        };
        let range = seen().min().unwrap_or(0)..=seen().max().unwrap_or(0);
        let mut items: Vec<i64> = input.items().iter().copied().take(LONGEST_PROBE).collect();
        items.shuffle(rng);
        for item in &mut items {
            if rng.random_bool(0.5) {
                *item = rng.random_range(range.clone());
            }
        }
        if matches!(input, Value::List(_)) { Value::List(items) } else { Value::Int(items[0]) }
    };
    model.inputs.iter().enumerate().map(vary).collect()
}

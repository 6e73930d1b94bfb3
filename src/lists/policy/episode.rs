//! Training episodes: a random program is built step by step, among the values that the current policy explores.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::pool::accepted_classes;
use super::signature::SIGNATURE;
use super::{Choice, Policy, PolicySearch};
use crate::budget::Budget;
use crate::lists::exercise::random_program;
use crate::lists::library::{Library, MAX_PARAMS, Operator};
use crate::lists::mutate::type_of;
use crate::lists::op::Type::{self, Int, List};
use crate::lists::program::Expr;
use crate::lists::random;

/// Every episode is padded to this many values.
pub const EPISODE_VALUES: usize = 160;
const MAX_STEPS: usize = 16;

pub struct Episode {
    /// A row of [`SIGNATURE`] for each value, in 255ths.
    pub signatures: Vec<u8>,
    /// For each value its class (15 for padding), plus 16 if the solution contains it.
    pub values: Vec<u8>,
    /// The selector, the number of values, a bit for each class that it takes, the right value, and the two
    /// arguments before it (-1 for none).
    pub decisions: Vec<[i16; 6]>,
}

impl Episode {
    /// `None` if the random task was a poor one.
    pub fn play(policy: &mut Policy, constants: &[i64], rng: &mut impl Rng) -> Option<Self> {
        let (program, inputs) = draw_program(policy.library, constants, rng)?;
        let examples = random::examples(&program, inputs, rng.random_range(3..=5), rng)?;
        let steps = Some(count_steps(policy.library, &program)).filter(|&steps| steps <= MAX_STEPS)?;
        let search =
            PolicySearch::new(&examples, constants, policy.library, rng.random(), &mut Budget::unlimited()).ok()?;
        let distractors = EPISODE_VALUES.checked_sub(search.leaves + steps)? / steps.max(1);
        let mut teacher = Teacher { search, distractors, decisions: Vec::new(), parts: Vec::new() };
        teacher.build(&program, policy)?;

        let Teacher { search: PolicySearch { pool, .. }, decisions, parts, .. } = teacher;
        let mut signatures: Vec<u8> = pool.signatures.iter().map(|share| (share * 255.0).round() as u8).collect();
        let label = |index: usize| {
            pool.values.get(index).map_or(15, |value| value.class + 16 * u8::from(parts.contains(&index)))
        };
        signatures.resize(EPISODE_VALUES * SIGNATURE, 0);
        let is_whole = !decisions.is_empty() && pool.values.len() <= EPISODE_VALUES;
        is_whole.then(|| Self { signatures, values: (0..EPISODE_VALUES).map(label).collect(), decisions })
    }
}

fn count_steps(library: &Library, expr: &Expr) -> usize {
    library.decompose(expr).map_or(0, |(_, args)| 1 + args.iter().map(|arg| count_steps(library, arg)).sum::<usize>())
}

struct Teacher {
    search: PolicySearch,
    /// How many of its own choices the policy may add before each right one.
    distractors: usize,
    decisions: Vec<[i16; 6]>,
    parts: Vec<usize>,
}

impl Teacher {
    /// Gets an expression into the pool, arguments first, and records each choice that this takes.
    fn build(&mut self, expr: &Expr, policy: &mut Policy) -> Option<usize> {
        let budget = &mut Budget::unlimited();
        let Some((operator, args)) = policy.library.decompose(expr).filter(|(_, args)| !args.is_empty()) else {
            return self.search.pool.add(expr.clone(), 0, budget).ok()?;
        };
        let choice: Choice = (operator, args.iter().map(|arg| self.build(arg, policy)).collect::<Option<_>>()?);
        let mut own = self.search.sample(policy, (1, 1 + self.distractors / 20), budget).ok()?;
        own.shuffle(&mut self.search.rng);
        let full = self.search.pool.values.len() + self.distractors;
        for distractor in own {
            if self.search.pool.values.len() < full {
                self.search.execute(policy.library, &distractor, budget).ok()?;
            }
        }
        let values = &self.search.pool.values;
        for (position, &arg) in choice.1.iter().enumerate() {
            let classes = Some(accepted_classes(&policy.library.operators()[operator], position));
            let classes = classes.filter(|classes| classes >> values[arg].class & 1 == 1)?;
            let before = |at: usize| choice.1[..position].get(at).map_or(-1, |&earlier| earlier as i16);
            let selector = operator * MAX_PARAMS + position;
            self.decisions.push([
                selector as i16,
                values.len() as i16,
                classes as i16,
                arg as i16,
                before(0),
                before(1),
            ]);
        }
        let made = self.search.execute(policy.library, &choice, budget).ok()??;
        self.parts.push(made);
        Some(made)
    }
}

/// A random program of the current language, learned abstractions included.
fn draw_program(library: &Library, constants: &[i64], rng: &mut impl Rng) -> Option<(Expr, &'static [Type])> {
    const INPUTS: [&[Type]; 6] = [&[List], &[List], &[List, Int], &[List, List], &[Int, Int], &[List, List, Int]];
    let (mut program, inputs) = if rng.random_bool(0.15) {
        (random::pipeline(rng.random_range(1..=3), rng), INPUTS[5])
    } else {
        let inputs = *INPUTS.choose(rng)?;
        (random_program(&Expr::Hole, inputs, 5, rng)?, inputs)
    };
    if let Some(operator) = library.learned().choose(rng).filter(|_| rng.random_bool(0.5)) {
        program = with_use_of(operator, &program, inputs, rng)?;
    }
    let program = program.map_leaves(&mut |leaf, _| match leaf {
        Expr::Int(value) if !constants.contains(value) => {
            constants.choose(rng).map_or(leaf.clone(), |&value| Expr::Int(value))
        }
        _ => leaf.clone(),
    });
    Some((program, inputs))
}

/// Puts a call of `operator` in the place of one node of the same type.
fn with_use_of(operator: &Operator, program: &Expr, inputs: &[Type], rng: &mut impl Rng) -> Option<Expr> {
    let marker = operator.apply(&[&Expr::Hole; MAX_PARAMS]);
    let fits =
        |node: &Expr, _| Vec::from_iter((type_of(node, inputs) == operator.outermost.result()).then(|| marker.clone()));
    let sketch = program.edits(&fits).choose(rng)?.clone();
    (0..8).find_map(|_| random_program(&sketch, inputs, 1, rng))
}

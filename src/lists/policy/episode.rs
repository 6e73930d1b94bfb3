//! Training episodes: a random program is built step by step, among the values that the current policy explores.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::signature::SIGNATURE;
use super::values::accepted_classes;
use super::{Application, Breadth, Policy, PolicySearch};
use crate::budget::Budget;
use crate::lists::fill::random_program;
use crate::lists::library::{Library, MAX_PARAMS};
use crate::lists::op::Type::{self, Int, List};
use crate::lists::program::Expr;
use crate::lists::random;
use crate::lists::template::Template;
use crate::lists::types::type_of;

/// Every episode is padded to this many values.
pub const EPISODE_VALUES: usize = 160;
const MAX_STEPS: usize = 16;
/// The share of the random programs that call a learned abstraction.
const WITH_ABSTRACTION: f64 = 0.5;
/// In a value's label: the class of padding, and the bit that says that the solution contains the value.
const PADDING: u8 = 15;
const IN_SOLUTION: u8 = 16;
/// A round of the narrowest sampling yields about this many new values.
const VALUES_PER_ROUND: usize = 20;

/// One right choice of an argument.
#[derive(Clone, Copy)]
pub struct Decision {
    pub selector: usize,
    /// How many values there were to choose from.
    pub values: usize,
    /// A bit for each class that the selector takes.
    pub classes: u16,
    pub right: usize,
    /// The arguments chosen before it.
    pub earlier: [Option<usize>; 2],
}

impl Decision {
    /// As the trainer reads it, with -1 for no argument.
    pub fn row(&self) -> [i16; 6] {
        let [first, second] = self.earlier.map(|value| value.map_or(-1, |value| value as i16));
        [self.selector as i16, self.values as i16, self.classes as i16, self.right as i16, first, second]
    }
}

pub struct Episode {
    /// A row of [`SIGNATURE`] for each value, in 255ths.
    pub signatures: Vec<u8>,
    /// For each value its class or `PADDING`, and `IN_SOLUTION`.
    pub values: Vec<u8>,
    pub decisions: Vec<Decision>,
}

impl Episode {
    /// `None` if the random task was a poor one.
    pub fn play(policy: &mut Policy, constants: &[i64], rng: &mut impl Rng) -> Option<Self> {
        let (program, inputs) = draw_program(policy.library, constants, rng)?;
        let examples = random::examples(&program, inputs, rng.random_range(3..=5), rng)?;
        let steps = Some(count_steps(policy.library, &program)).filter(|&steps| steps <= MAX_STEPS)?;
        let search =
            PolicySearch::new(&examples, constants, policy.library, rng.random(), &mut Budget::unlimited()).ok()?;
        // The room that the solution leaves is shared equally among its steps.
        let distractors = EPISODE_VALUES.checked_sub(search.leaves + steps)? / steps.max(1);
        let mut teacher = Teacher { search, distractors, decisions: Vec::new(), parts: Vec::new() };
        teacher.build(&program, policy)?;

        let Teacher { search: PolicySearch { pool, .. }, decisions, parts, .. } = teacher;
        let mut signatures: Vec<u8> = pool.signatures.iter().map(|share| (share * 255.0).round() as u8).collect();
        let label = |index: usize| {
            pool.values.get(index).map_or(PADDING, |value| value.class + IN_SOLUTION * u8::from(parts.contains(&index)))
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
    decisions: Vec<Decision>,
    parts: Vec<usize>,
}

impl Teacher {
    /// Gets an expression into the pool, arguments first, and records each choice that this takes.
    fn build(&mut self, expr: &Expr, policy: &mut Policy) -> Option<usize> {
        let budget = &mut Budget::unlimited();
        let Some((operator, args)) = policy.library.decompose(expr).filter(|(_, args)| !args.is_empty()) else {
            return self.search.pool.add(expr.clone(), 0, budget).ok()?;
        };
        let choice: Application = (operator, args.iter().map(|arg| self.build(arg, policy)).collect::<Option<_>>()?);
        let mut own = self
            .search
            .sample(policy, Breadth { leading: 1, last: 1 + self.distractors / VALUES_PER_ROUND }, budget)
            .ok()?;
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
            let earlier = [0, 1].map(|at| choice.1[..position].get(at).copied());
            let selector = operator * MAX_PARAMS + position;
            self.decisions.push(Decision { selector, values: values.len(), classes, right: arg, earlier });
        }
        let made = self.search.execute(policy.library, &choice, budget).ok()??;
        self.parts.push(made);
        Some(made)
    }
}

/// A random program of the current language, learned abstractions included.
fn draw_program(library: &Library, constants: &[i64], rng: &mut impl Rng) -> Option<(Expr, &'static [Type])> {
    const INPUTS: [&[Type]; 6] = [&[List], &[List], &[List, Int], &[List, List], &[Int, Int], &[List, List, Int]];
    let inputs = *INPUTS.choose(rng)?;
    let mut program = random_program(&Expr::Hole, inputs, 5, rng)?;
    if let Some(operator) =
        library.learned().map(|(operator, _)| operator).choose(rng).filter(|_| rng.random_bool(WITH_ABSTRACTION))
    {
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
fn with_use_of(operator: &Template, program: &Expr, inputs: &[Type], rng: &mut impl Rng) -> Option<Expr> {
    let marker = operator.apply(&[&Expr::Hole; MAX_PARAMS]);
    let fits = |node: &Expr, _| Vec::from_iter((type_of(node, inputs) == operator.result).then(|| marker.clone()));
    let sketch = program.edits(&fits).choose(rng)?.clone();
    (0..8).find_map(|_| random_program(&sketch, inputs, 1, rng))
}

//! LambdaBeam's search: a network chooses the arguments of each operation from the values explored so far.

mod episode;
mod signature;
mod values;

pub use episode::{Decision, EPISODE_VALUES, Episode};
pub use signature::SIGNATURE;

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashSet;

use self::values::{ExploredValues, accepted_classes};
use super::library::{Library, MAX_OPERATORS, MAX_PARAMS};
use super::program::Expr;
use super::task::Example;
use crate::budget::{Budget, Stop};

pub const EMBEDDING: usize = 32;
/// One for each parameter of each operator.
pub const SELECTORS: usize = MAX_OPERATORS * MAX_PARAMS;
/// The mean of the pool's embeddings, those of the arguments chosen so far, and which selector is asked.
pub const SELECTOR_STATE: usize = MAX_PARAMS * EMBEDDING + SELECTORS;

/// The search starts afresh at this many values, because it cannot back out of a bad start.
const RESTART_AT: usize = 900;
const BREADTH: Breadth = Breadth { leading: 2, last: 3 };

/// In one round each operator gets so many draws of its leading arguments, each with so many last ones.
#[derive(Clone, Copy)]
struct Breadth {
    leading: usize,
    last: usize,
}

/// The two networks. Batches are row-major.
pub trait Guide {
    /// For each signature, an embedding followed by a number that only training uses.
    fn embed(&mut self, signatures: &[f32]) -> &[f32];
    /// For each selector state, a query. Its product with an embedding is that value's logit.
    fn select(&mut self, states: &[f32]) -> &[f32];
}

/// Prefers nothing. It plays the first episodes, before there is a model.
#[derive(Default)]
pub struct Uniform(Vec<f32>);

impl Guide for Uniform {
    fn embed(&mut self, signatures: &[f32]) -> &[f32] {
        self.0.resize(signatures.len() / SIGNATURE * (EMBEDDING + 1), 0.0);
        &self.0
    }

    fn select(&mut self, states: &[f32]) -> &[f32] {
        self.0.resize(states.len() / SELECTOR_STATE * EMBEDDING, 0.0);
        &self.0
    }
}

pub struct Policy<'a> {
    pub guide: &'a mut dyn Guide,
    pub library: &'a Library,
}

/// An operator, and the pool indices of some of its arguments.
type Application = (usize, ArrayVec<usize, MAX_PARAMS>);

pub struct PolicySearch {
    pool: ExploredValues,
    /// How many values a restart keeps: the inputs, constants and variables.
    leaves: usize,
    tried: FxHashSet<Application>,
    rng: Xoshiro256PlusPlus,
}

impl PolicySearch {
    pub fn new(
        examples: &[Example],
        constants: &[i64],
        library: &Library,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut pool = ExploredValues::new(examples);
        let learned = library.learned().map(|(operator, _)| operator).filter(|operator| operator.params.is_empty());
        let names = (0..pool.input_count()).map(Expr::Input).chain([Expr::Var(0), Expr::Var(1)]);
        for leaf in
            names.chain(constants.iter().copied().map(Expr::Int)).chain(learned.map(|constant| constant.apply(&[])))
        {
            pool.add(leaf, 0, budget)?;
        }
        Ok(Self {
            leaves: pool.values.len(),
            pool,
            tried: FxHashSet::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        })
    }

    /// Applies every operator to a few arguments that it has not had since the last restart, and gives what fits.
    pub fn round(&mut self, policy: &mut Policy, budget: &mut Budget) -> Result<Vec<Expr>, Stop> {
        if self.pool.values.len() >= RESTART_AT || self.tried.len() >= 8 * RESTART_AT {
            self.pool.truncate(self.leaves);
            self.tried.clear();
        }
        let known = if self.tried.is_empty() { 0 } else { self.pool.values.len() };
        for choice in self.sample(policy, BREADTH, budget)? {
            self.execute(policy.library, &choice, budget)?;
        }
        Ok(self.pool.values[known..].iter().filter(|value| value.fits).map(|value| value.expr.clone()).collect())
    }

    fn execute(
        &mut self,
        library: &Library,
        (operator, args): &Application,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        let values = args.iter().map(|&index| &self.pool.values[index]);
        let steps = 1 + values.clone().map(|value| value.steps).sum::<u32>();
        let expr = library.operators()[*operator].apply(&values.map(|value| &value.expr).collect::<Vec<_>>());
        self.pool.add(expr, steps, budget)
    }

    /// Draws arguments one position at a time, with one call of the network for all operators together.
    fn sample(
        &mut self,
        policy: &mut Policy,
        Breadth { leading, last }: Breadth,
        budget: &mut Budget,
    ) -> Result<Vec<Application>, Stop> {
        self.pool.embed(policy.guide);
        let operators = policy.library.operators();
        let with_params = (0..operators.len()).filter(|&index| !operators[index].params.is_empty());
        let mut open: Vec<Application> = with_params.map(|index| (index, ArrayVec::new())).collect();
        let (mut complete, context) = (Vec::new(), self.context());
        while !open.is_empty() {
            let states: Vec<f32> = open.iter().flat_map(|choice| self.state(&context, choice)).collect();
            let queries = policy.guide.select(&states).chunks_exact(EMBEDDING);
            for (choice, query) in std::mem::take(&mut open).into_iter().zip(queries) {
                let (operator, position) = (&operators[choice.0], choice.1.len());
                let mut odds = self.odds(query, accepted_classes(operator, position));
                budget.spend(120 + self.pool.values.len() as u64 / 8 + odds.len() as u64)?;
                let is_last = position + 1 == operator.params.len();
                let mut wanted = if is_last {
                    last
                } else if position == 0 {
                    leading
                } else {
                    1
                };
                while wanted > 0
                    && let Some(value) = self.draw(&mut odds)
                {
                    let mut longer = choice.clone();
                    longer.1.push(value);
                    budget.spend(4 + odds.len() as u64 / 16)?;
                    if !is_last {
                        open.push(longer);
                    } else if self.tried.insert(longer.clone()) {
                        complete.push(longer);
                    } else {
                        continue;
                    }
                    wanted -= 1;
                }
            }
        }
        Ok(complete)
    }

    fn context(&self) -> [f32; EMBEDDING] {
        let embeddings = &self.pool.embeddings;
        let sum = |total: [f32; EMBEDDING], row: &[f32; EMBEDDING]| std::array::from_fn(|at| total[at] + row[at]);
        embeddings.iter().fold([0.0; EMBEDDING], sum).map(|total| total / embeddings.len() as f32)
    }

    fn state(&self, context: &[f32], (operator, args): &Application) -> [f32; SELECTOR_STATE] {
        let mut state = [0.0; SELECTOR_STATE];
        let rows = [context].into_iter().chain(args.iter().map(|&arg| &self.pool.embeddings[arg][..]));
        state.chunks_exact_mut(EMBEDDING).zip(rows).for_each(|(slot, row)| slot.copy_from_slice(row));
        state[MAX_PARAMS * EMBEDDING + operator * MAX_PARAMS + args.len()] = 1.0;
        state
    }

    /// The values of the accepted classes, each with its unscaled chance.
    fn odds(&self, query: &[f32], classes: u16) -> Vec<(usize, f32)> {
        let logit = |embedding: &[f32; EMBEDDING]| {
            // Eight separate sums, so that the loop vectorises.
            let mut sums = [0.0; 8];
            for (left, right) in embedding.chunks_exact(8).zip(query.chunks_exact(8)) {
                (0..8).for_each(|at| sums[at] += left[at] * right[at]);
            }
            sums.iter().sum::<f32>()
        };
        let accepted =
            (0..self.pool.embeddings.len()).filter(|&index| classes >> self.pool.values[index].class & 1 == 1);
        let mut odds: Vec<_> = accepted.map(|index| (index, logit(&self.pool.embeddings[index]))).collect();
        let best = odds.iter().fold(f32::MIN, |best, &(_, logit)| best.max(logit));
        odds.iter_mut().for_each(|(_, logit)| *logit = (*logit - best).max(-30.0).exp());
        odds
    }

    /// Draws one value and takes it out, so that it cannot come again.
    fn draw(&mut self, odds: &mut Vec<(usize, f32)>) -> Option<usize> {
        let mut left = self.rng.random::<f32>() * odds.iter().map(|&(_, odds)| odds).sum::<f32>();
        let passed = odds.iter().take_while(|&&(_, odds)| {
            left -= odds;
            left > 0.0
        });
        let at = passed.count().min(odds.len().checked_sub(1)?);
        Some(odds.swap_remove(at).0)
    }
}

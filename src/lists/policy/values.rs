//! The values that the policy has explored since its last restart.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::signature::{Landmarks, SIGNATURE, Signer};
use super::{EMBEDDING, Guide};
use crate::budget::{Budget, Stop};
use crate::lists::interpret::Interpreter;
use crate::lists::op::Type;
use crate::lists::program::Expr;
use crate::lists::task::Example;
use crate::lists::template::Template;
use crate::lists::types::type_of;

/// A signature looks at the start of a list only, which keeps its cost flat.
const SIGNED_ITEMS: usize = 16;
const LAMBDA_CALLS: usize = 6;
/// A value that takes longer on one example is dropped.
const MAX_STEPS: u64 = 500_000;
const HEAVIEST: u32 = 48;

/// A closed term, or the body of a lambda over the de Bruijn indices 0 and 1.
pub struct Explored {
    pub expr: Expr,
    /// Its type and its variables, as a number below 12.
    pub class: u8,
    pub steps: u32,
    pub fits: bool,
}

fn class(kind: Type, vars: u64) -> u8 {
    kind as u8 * 4 + vars as u8
}

/// A bit for each class that the parameter takes. Only scalars are built inside lambdas.
pub fn accepted_classes(operator: &Template, position: usize) -> u16 {
    let param = &operator.params[position];
    let is_scalar = operator.result != Type::List && !operator.takes_lambda() && param.kind != Type::List;
    let most_vars = if is_scalar { 3 } else { (1 << param.binds) - 1 };
    (0..=most_vars).map(|vars| 1 << class(param.kind, vars)).sum()
}

pub struct ExploredValues {
    pub values: Vec<Explored>,
    /// A row for each value.
    pub signatures: Vec<f32>,
    /// For each value that the network has seen.
    pub embeddings: Vec<[f32; EMBEDDING]>,
    by_hash: FxHashMap<u64, usize>,
    examples: Vec<Example>,
    types: Vec<Type>,
    signer: Signer,
    results: Vec<Vec<i64>>,
}

impl ExploredValues {
    pub fn new(examples: &[Example]) -> Self {
        let types: Vec<Type> = examples[0].inputs.iter().map(|input| input.kind()).collect();
        let first_list = types.iter().position(|&kind| kind == Type::List).unwrap_or(0);
        let start = |items: &[i64]| items[..items.len().min(SIGNED_ITEMS)].to_vec();
        let landmarks = |example: &Example| Landmarks {
            input: start(example.inputs[first_list].items()),
            output: start(example.output.items()),
        };
        Self {
            values: Vec::new(),
            signatures: Vec::new(),
            embeddings: Vec::new(),
            by_hash: FxHashMap::default(),
            signer: Signer::new(examples.iter().map(landmarks).collect()),
            results: vec![Vec::new(); examples.len()],
            examples: examples.to_vec(),
            types,
        }
    }

    pub fn input_count(&self) -> u8 {
        self.types.len() as u8
    }

    pub fn truncate(&mut self, len: usize) {
        self.values.truncate(len);
        self.signatures.truncate(len * SIGNATURE);
        self.embeddings.truncate(len);
        self.by_hash.retain(|_, index| *index < len);
    }

    /// Runs an expression, and gives the index of the value that behaves like it. `None` if it fails.
    pub fn add(&mut self, expr: Expr, steps: u32, budget: &mut Budget) -> Result<Option<usize>, Stop> {
        let (kind, vars) = (type_of(&expr, &self.types), expr.vars());
        let mut fits = vars == 0;
        if expr.weight() > HEAVIEST {
            return Ok(None);
        }
        for (index, example) in self.examples.iter().enumerate() {
            let (mut interpreter, result) = (Interpreter::with_limit(MAX_STEPS), &mut self.results[index]);
            result.clear();
            if vars == 0 {
                let value = interpreter.run(&expr, &example.inputs);
                budget.spend(interpreter.work())?;
                let Ok(value) = value else { return Ok(None) };
                fits &= value == example.output;
                result.extend(value.items());
            } else {
                let mut body = |vars: [i64; 2]| interpreter.run_body(&expr, &example.inputs, &vars);
                call_lambda(
                    |vars| body(vars).map_or(0, |value| value.items().first().copied().unwrap_or(0)),
                    kind,
                    &self.signer.examples[index],
                    result,
                );
                budget.spend(LAMBDA_CALLS as u64 * interpreter.work())?;
            }
        }
        let class = class(kind, vars);
        let index = *self.by_hash.entry(FxBuildHasher.hash_one((class, &self.results))).or_insert(self.values.len());
        if index == self.values.len() {
            self.results.iter_mut().for_each(|result| result.truncate(SIGNED_ITEMS));
            self.signer.sign(&expr, kind, steps, &self.results, &mut self.signatures);
            self.values.push(Explored { expr, class, steps, fits });
            budget.spend(100 + 35 * self.examples.len() as u64)?;
        }
        Ok(Some(index))
    }

    /// Shows the network the values that it has not seen, in one batch.
    pub fn embed(&mut self, guide: &mut dyn Guide) {
        let rows = guide.embed(&self.signatures[self.embeddings.len() * SIGNATURE..]).chunks_exact(EMBEDDING + 1);
        self.embeddings.extend(rows.map(|row| std::array::from_fn(|at| row[at])));
    }
}

/// Nobody knows yet where a lambda will be used. It is tried as if it scanned, mapped or filtered the first list.
fn call_lambda(mut body: impl FnMut([i64; 2]) -> i64, kind: Type, landmarks: &Landmarks, result: &mut Vec<i64>) {
    for (position, &item) in landmarks.input.iter().enumerate().take(LAMBDA_CALLS) {
        let made_before = position.checked_sub(1).and_then(|before| landmarks.output.get(before));
        let previous = made_before.copied().unwrap_or(3 * position as i64 - 7);
        let value = body([previous, item]);
        result.extend(if kind == Type::Bool { (value != 0).then_some(item) } else { Some(value) });
    }
}

//! Examples for the code model: good codes, spelled token by token for requests that they fit.

use std::path::Path;

use anyhow::Result;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::archive::{Pool, Record};
use super::curriculum::{is_held_out, sketch_of};
use super::mutation::tokens_of;
use super::tensors::{self, Table};
use crate::blocks::{Head, Program};
use crate::generate::propose::prefix::Prefix;
use crate::generate::spec::MAX_SOLUTION_BLOCKS;
use crate::generate::{CODE_FEATURES, Random, Ranking, Spec, Token, Wishes};

const EXAMPLES_PER_REQUEST: usize = 8;
/// Without and with a conditional. Code without one has few routes, so all the variety must come from the codes.
const LEAST_VARIETY: [f64; 2] = [70.0, 4.0];
const LEAST_VARIETY_IN_PAPERS_MODE: [f64; 2] = [200.0, 20.0];

#[derive(Default)]
struct Examples {
    features: Vec<u8>,
    allowed: Vec<u8>,
    targets: Vec<u8>,
    lengths: Vec<u8>,
}

/// Writes about `count` examples.
pub fn write_examples(pools: &[Pool], count: usize, seed: u64, path: &Path) -> Result<()> {
    let total_weight: f64 = pools.iter().map(|pool| pool.lesson.weight).sum();
    let of_pool = |(index, pool): (usize, &Pool)| {
        let share = (count as f64 * pool.lesson.weight / total_weight).ceil() as usize;
        examples_of(pool, share, &mut Random::seed_from_u64(seed << 20 | index as u64))
    };
    let parts: Vec<Examples> = pools.par_iter().enumerate().map(of_pool).collect();
    let joined = |table: fn(&Examples) -> &[u8]| parts.iter().map(table).collect::<Vec<_>>().concat();
    tensors::write(
        path,
        &[
            Table::Bytes("features", &joined(|part| &part.features), CODE_FEATURES),
            Table::Bytes("allowed", &joined(|part| &part.allowed), Token::ROLES),
            Table::Bytes("targets", &joined(|part| &part.targets), 1),
            Table::Bytes("lengths", &joined(|part| &part.lengths), 1),
        ],
    )
}

fn examples_of(pool: &Pool, count: usize, random: &mut Random) -> Examples {
    let mut examples = Examples::default();
    let records = pool.records.iter().filter(|record| !is_held_out(&record.program));
    let codes =
        records.flat_map(|record| [record.program.clone(), record.program.mirrored()].map(|code| (code, record)));
    let codes: Vec<(Program, &Record)> = codes.collect();
    for _ in 0..count.div_ceil(EXAMPLES_PER_REQUEST) {
        let Some((exemplar, _)) = codes.choose(random) else { break };
        let sketch = sketch_of(exemplar, if random.random_bool(0.3) { 0.6 } else { 0.0 }, random);
        let heads: Vec<Head> = sketch.each_construct().map(|construct| construct.head).collect();
        let Ok(spec) = Spec::new(pool.lesson.domain, sketch, draw_bounds(pool.lesson.wishes(), random)) else {
            continue;
        };
        let fits = |(code, record): &&(Program, &Record)| {
            spec.blocks.contains(&record.blocks)
                && (!spec.sketch.fixes_details
                    || code.each_construct().zip(&heads).all(|(own, head)| head.is_hole() || own.head == *head))
        };
        let (fitting, records): (Vec<&Program>, Vec<&Record>) = codes.iter().filter(fits).map(|(a, b)| (a, *b)).unzip();
        let variety = if spec.ranking == Ranking::Score { LEAST_VARIETY_IN_PAPERS_MODE } else { LEAST_VARIETY };
        let Ok(weights) =
            WeightedIndex::new(varied_weights(&records, variety[usize::from(spec.sketch.program.conditionals() > 0)]))
        else {
            continue;
        };
        (0..EXAMPLES_PER_REQUEST).for_each(|_| examples.add(fitting[random.sample(&weights)], &spec));
    }
    examples
}

/// The records' worths, flattened until they are as varied as an even draw from `variety` codes, or nearly flat.
fn varied_weights(records: &[&Record], variety: f64) -> Vec<f64> {
    let parts: Vec<(f64, f64)> = records.iter().map(|record| (record.log_worth(), record.log_polish())).collect();
    let mut weights = Vec::new();
    for flattening in [0.0, 0.3, 0.5, 0.65, 0.75, 0.82] {
        let logs = parts.iter().map(|(worth, polish)| worth - flattening * polish);
        let best = logs.clone().fold(f64::MIN, f64::max);
        weights = logs.map(|log| (log - best).exp()).collect();
        if weights.iter().sum::<f64>().powi(2) >= variety * weights.iter().map(|weight| weight * weight).sum::<f64>() {
            break;
        }
    }
    weights
}

fn draw_bounds(wishes: Wishes, random: &mut Random) -> Wishes {
    let max_blocks = match random.random_range(0..10) {
        0..3 => None,
        3..6 => Some(random.random_range(3..=9)),
        6..9 => Some(random.random_range(10..=14)),
        _ => Some(random.random_range(15..=MAX_SOLUTION_BLOCKS)),
    };
    let min_blocks = random.random_bool(0.15).then(|| random.random_range(1..=max_blocks.unwrap_or(10).min(16)));
    Wishes { min_blocks, max_blocks, ..wishes }
}

impl Examples {
    fn add(&mut self, program: &Program, spec: &Spec) {
        let mut prefix = Prefix::default();
        let mut features = Vec::new();
        for token in tokens_of(program) {
            let choices = prefix.choices(spec);
            let Some(&choice) = choices.iter().find(|choice| choice.token == token) else { break };
            prefix.encode(spec, &mut features);
            self.allowed.extend(
                (0..Token::ROLES).map(|kind| u8::from(choices.iter().any(|choice| choice.token.role() == kind))),
            );
            self.targets.push(token.role() as u8);
            prefix.take(choice);
            if prefix.finish_if_forced(spec) {
                break;
            }
        }
        self.lengths.push((features.len() / CODE_FEATURES) as u8);
        self.features.extend(features.iter().map(|&flag| flag as u8));
    }
}

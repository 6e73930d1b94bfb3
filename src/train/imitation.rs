//! Examples for the code model: good codes, spelled token by token for requests that they fit.

use std::path::Path;

use anyhow::Result;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::archive::Pool;
use super::curriculum::is_held_out;
use super::mutation::mirrored;
use super::tensors::{self, Table};
use crate::blocks::Program;
use crate::generate::code::draft::Draft;
use crate::generate::code::sketch::tokens_of;
use crate::generate::spec::MAX_SOLUTION_BLOCKS;
use crate::generate::{CODE_FEATURES, Random, Spec, Token, Wishes};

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
            Table::Bytes("allowed", &joined(|part| &part.allowed), Token::KINDS),
            Table::Bytes("targets", &joined(|part| &part.targets), 1),
            Table::Bytes("lengths", &joined(|part| &part.lengths), 1),
        ],
    )
}

fn examples_of(pool: &Pool, count: usize, random: &mut Random) -> Examples {
    let mut examples = Examples::default();
    let usable = pool.records.iter().zip(pool.weights(1.0)).filter(|(record, _)| !is_held_out(&record.program));
    let usable: Vec<_> = usable.collect();
    for _ in 0..count {
        let Some(spec) = pool.lesson.spec(draw_bounds(random)) else { continue };
        let weights =
            usable.iter().map(|(record, weight)| if spec.blocks.contains(&record.blocks) { *weight } else { 0.0 });
        let Ok(weights) = WeightedIndex::new(weights) else { continue };
        let program = &usable[random.sample(weights)].0.program;
        examples.add(&if random.random() { mirrored(program) } else { program.clone() }, &spec);
    }
    examples
}

fn draw_bounds(random: &mut Random) -> Wishes {
    let max_blocks = match random.random_range(0..10) {
        0..3 => None,
        3..6 => Some(random.random_range(3..=9)),
        6..9 => Some(random.random_range(10..=14)),
        _ => Some(random.random_range(15..=MAX_SOLUTION_BLOCKS)),
    };
    let min_blocks = random.random_bool(0.15).then(|| random.random_range(1..=max_blocks.unwrap_or(10).min(16)));
    Wishes { min_blocks, max_blocks, ..Wishes::default() }
}

impl Examples {
    fn add(&mut self, program: &Program, spec: &Spec) {
        let mut draft = Draft::default();
        let mut features = Vec::new();
        for token in tokens_of(program) {
            let choices = draft.choices(spec);
            let Some(&choice) = choices.iter().find(|choice| choice.token == token) else { break };
            draft.encode(spec, &mut features);
            self.allowed.extend(
                (0..Token::KINDS).map(|kind| u8::from(choices.iter().any(|choice| choice.token.index() == kind))),
            );
            self.targets.push(token.index() as u8);
            draft.take(choice);
            if draft.finish_if_forced(spec) {
                break;
            }
        }
        self.lengths.push((features.len() / CODE_FEATURES) as u8);
        self.features.extend(features.iter().map(|&flag| flag as u8));
    }
}
